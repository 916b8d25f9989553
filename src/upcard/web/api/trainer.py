"""The trainer. A page opens one, and gives its ticket with each later request."""

from msgspec import Struct

from upcard.web.api.messages import Pending
from upcard.web.api.visitor import Visitor


class TrainerTicket(Struct):
    ticket: str


class DrillAsked(TrainerTicket):
    drill: str


class DrillAnswer(TrainerTicket):
    number: int
    given: str
    seconds: float | None = None  # taken against the clock


def open_trainer(visitor: Visitor) -> object:
    ticket = visitor.open_seats.open_trainer(visitor.profile, visitor.table_name)
    return {"ticket": ticket, "drills": visitor.open_seats.trainer(ticket).drills()}


def question(visitor: Visitor, asked: DrillAsked) -> object:
    trainer = visitor.open_seats.trainer(asked.ticket)
    return Pending(trainer.ready(asked.drill), lambda: trainer.ask(asked.drill))


def answer(visitor: Visitor, asked: DrillAnswer) -> object:
    return visitor.open_seats.trainer(asked.ticket).answer(asked.number, asked.given, asked.seconds)


def restart(visitor: Visitor, asked: TrainerTicket) -> object:
    visitor.open_seats.trainer(asked.ticket).restart_checkout()
    return {}


def progress(visitor: Visitor, asked: TrainerTicket) -> object:
    return visitor.open_seats.trainer(asked.ticket).progress()
