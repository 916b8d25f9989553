"""Sitting down, betting, moving and leaving. Every action names the step that it answers."""

from collections.abc import Callable

from msgspec import Struct

from upcard.engine import BadInput, Move
from upcard.game.seat import Seat
from upcard.game.view.model import View
from upcard.tables.describe import describe, printed_on_felt
from upcard.vintage import machine_for
from upcard.web.api.table_json import casino_json, vintage_json
from upcard.web.api.visitor import Visitor


class AtStep(Struct, forbid_unknown_fields=True):
    step: int


class BetAsked(AtStep):
    amount: str | None = None  # dollars, as typed; None repeats the last bet


class MoveAsked(AtStep):
    move: Move


class KeyPressed(AtStep):
    key: str


def sit(visitor: Visitor) -> object:
    connection = visitor.open_seats.sit(visitor.profile, visitor.table_name)
    seat, table = connection.seat, connection.seat.table
    if seat.screen == "casino":
        drawn = casino_json(connection, seat.view(), visitor.settings.speed)
    else:
        drawn = vintage_json(connection, machine_for(seat).look())
    about = {
        "title": table.title,
        "screen": seat.screen,
        "printed": printed_on_felt(table),
        "rules": describe(table),
    }
    return {"table": about, **drawn}


def bet(visitor: Visitor, asked: BetAsked) -> object:
    return _act(visitor, asked, lambda seat: seat.bet(asked.amount))


def play(visitor: Visitor, asked: MoveAsked) -> object:
    return _act(visitor, asked, lambda seat: seat.play(asked.move))


def buy_in(visitor: Visitor, asked: AtStep) -> object:
    return _act(visitor, asked, Seat.buy_in)


def press(visitor: Visitor, asked: KeyPressed) -> object:
    connection = visitor.connection_at(asked.step)
    if connection.seat.screen == "casino":
        raise BadInput("This table is now played on the casino screen.")
    scene = machine_for(connection.seat).press(asked.key, visitor.settings.speed)
    return vintage_json(connection, scene)


def leave(visitor: Visitor, asked: AtStep) -> object:
    visitor.connection_at(asked.step).seat.leave()
    return {}


def _act(visitor: Visitor, asked: AtStep, action: Callable[[Seat], View]) -> object:
    connection = visitor.connection_at(asked.step)
    return casino_json(connection, action(connection.seat), visitor.settings.speed)
