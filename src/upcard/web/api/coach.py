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
    return visitor.connection_at(asked.step).coach.hint()


def steps(visitor: Visitor) -> object:
    """What the coach has to say, once its remark on the last move is in."""
    connection = visitor.connection
    remark = connection.coach.pending()
    return Pending(remark, connection.coaching) if remark else connection.coaching()


def quiz(visitor: Visitor, asked: QuizAnswer) -> object:
    connection = visitor.connection
    return {"marked": connection.coach.answer(asked.typed), **connection.coaching()}


def review(visitor: Visitor) -> object:
    table, solver = visitor.table_or_all, visitor.open_seats.solver
    return start_review(visitor.store, visitor.profile, table, solver)
