"""The coach. Its answers come as futures, so that play goes on meanwhile."""

from msgspec import Struct

from upcard.game.coach.review import start_review
from upcard.web.api.messages import Pending
from upcard.web.api.visitor import Visitor


class HintAsked(Struct):
    step: int


class QuizAnswer(Struct):
    typed: str


def hint(visitor: Visitor, asked: HintAsked) -> object:
    return visitor.sitting_at(asked.step).coach.hint()


def steps(visitor: Visitor) -> object:
    """What the coach has to say, once its remark on the last move is in."""
    sitting = visitor.sitting
    remark = sitting.coach.pending()
    return Pending(remark, sitting.coaching) if remark else sitting.coaching()


def quiz(visitor: Visitor, asked: QuizAnswer) -> object:
    sitting = visitor.sitting
    return {"marked": sitting.coach.answer(asked.typed), **sitting.coaching()}


def review(visitor: Visitor) -> object:
    table, solver = visitor.table_or_all, visitor.solver
    return start_review(visitor.store, visitor.profile, table, solver)
