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


def remarks(visitor: Visitor) -> object:
    waiting = visitor.connection.remarks
    if waiting and not waiting[-1].done():
        return Pending(waiting[-1], lambda: remarks(visitor))
    said = [waiting.popleft().result() for _ in range(len(waiting))]
    return [remark for remark in said if remark]


def quiz(visitor: Visitor, asked: QuizAnswer) -> object:
    coach = visitor.connection.coach
    return {"marked": coach.answer(asked.typed), "count": coach.count_line()}


def review(visitor: Visitor) -> object:
    table, solver = visitor.table_or_all, visitor.open_seats.solver
    return start_review(visitor.store, visitor.profile, table, solver)
