"""Sitting down, betting, moving and leaving. Every action names the step that it answers."""

from collections.abc import Callable

from msgspec import Struct

from upcard.engine import BadInput, Move
from upcard.game.seat import Seat
from upcard.game.view.model import View
from upcard.vintage import machine_for
from upcard.web.api.table_json import casino_json, vintage_json
from upcard.web.api.visitor import Visitor


class AtStep(Struct, forbid_unknown_fields=True):
    step: int


class BetsAsked(AtStep):
    """Dollars, as typed. None repeats the last."""

    bets: str | list[str] | None = None  # one for all of the player's spots, or one for each
    sides: dict[str, str] | None = None


class MoveAsked(AtStep):
    move: Move


class KeyPressed(AtStep):
    key: str


class CompanyAsked(AtStep):
    """With nothing named, the other players come or go."""

    others: str | None = None
    spots: str | None = None
    seat: str | None = None


def sit(visitor: Visitor) -> object:
    connection = visitor.open_seats.sit(visitor.profile, visitor.table_name)
    seat = connection.seat
    if seat.screen == "casino":
        drawn = casino_json(connection, seat.view())
    else:
        drawn = vintage_json(connection, machine_for(seat).look())
    return {"table": {"title": seat.table.title, "screen": seat.screen}, **drawn}


def bet(visitor: Visitor, asked: BetsAsked) -> object:
    return _act(visitor, asked, lambda seat: seat.bet(asked.bets, asked.sides))


def play(visitor: Visitor, asked: MoveAsked) -> object:
    return _act(visitor, asked, lambda seat: seat.play(asked.move))


def watch(visitor: Visitor, asked: AtStep) -> object:
    return _act(visitor, asked, Seat.watch)


def buy_in(visitor: Visitor, asked: AtStep) -> object:
    return _act(visitor, asked, Seat.buy_in)


def company_choices(visitor: Visitor) -> object:
    return visitor.connection.seat.company_choices()


def change_company(visitor: Visitor, asked: CompanyAsked) -> object:
    wanted = (asked.others, asked.spots, asked.seat)
    if wanted == (None, None, None):
        return _act(visitor, asked, Seat.toggle_company)
    return _act(visitor, asked, lambda seat: seat.set_company(*wanted))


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
    return casino_json(connection, action(connection.seat))
