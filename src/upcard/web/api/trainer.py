"""The trainer. A page opens a visit, and names it in each later request."""

from msgspec import Struct

from upcard.web.api.messages import Pending
from upcard.web.api.visitor import Visitor


class TrainerVisit(Struct):
    visit: str


class DrillAsked(TrainerVisit):
    drill: str


class DrillAnswer(TrainerVisit):
    number: int
    given: str
    seconds: float | None = None  # taken against the clock


def open_visit(visitor: Visitor) -> object:
    visit = visitor.open_seats.open_trainer(visitor.profile, visitor.table_name)
    return {"visit": visit, "drills": visitor.open_seats.trainer(visit).drills()}


def question(visitor: Visitor, asked: DrillAsked) -> object:
    trainer = visitor.open_seats.trainer(asked.visit)
    return Pending(trainer.ready(asked.drill), lambda: trainer.ask(asked.drill))


def answer(visitor: Visitor, asked: DrillAnswer) -> object:
    return visitor.open_seats.trainer(asked.visit).answer(asked.number, asked.given, asked.seconds)


def restart(visitor: Visitor, asked: TrainerVisit) -> object:
    visitor.open_seats.trainer(asked.visit).restart_checkout()
    return {}


def progress(visitor: Visitor, asked: TrainerVisit) -> object:
    return visitor.open_seats.trainer(asked.visit).progress()
