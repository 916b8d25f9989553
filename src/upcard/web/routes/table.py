"""Sitting down, betting, moving and leaving. Every action names the step that it answers."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from upcard.engine import BadInput, Move
from upcard.game.seat import Seat
from upcard.game.view.model import View
from upcard.tables.describe import describe, printed_on_felt
from upcard.vintage import machine_for
from upcard.web.sights import casino_sight, vintage_sight
from upcard.web.visitor import Caller, Visitor
from upcard.web.wire import Nothing, read, reply

router = APIRouter()


class Step(Struct, forbid_unknown_fields=True):
    step: int


class Bet(Step):
    amount: str | None = None  # dollars, as typed; None repeats the last bet


class Play(Step):
    move: Move


class Press(Step):
    key: str


@router.post("/sit")
async def sit(request: Request, visitor: Visitor) -> Response:
    await read(request, Nothing)
    place = visitor.floor.sit(visitor.profile, visitor.table_name)
    seat, table = place.seat, place.seat.table
    if seat.screen == "casino":
        sight = casino_sight(place, seat.view(), visitor.settings.speed)
    else:
        sight = vintage_sight(place, machine_for(seat).look())
    about = {
        "title": table.title,
        "screen": seat.screen,
        "printed": printed_on_felt(table),
        "rules": describe(table),
    }
    return reply({"table": about, **sight})


@router.post("/bet")
async def bet(request: Request, visitor: Visitor) -> Response:
    asked = await read(request, Bet)
    return _act(visitor, asked, lambda seat: seat.bet(asked.amount))


@router.post("/play")
async def play(request: Request, visitor: Visitor) -> Response:
    asked = await read(request, Play)
    return _act(visitor, asked, lambda seat: seat.play(asked.move))


@router.post("/buy-in")
async def buy_in(request: Request, visitor: Visitor) -> Response:
    return _act(visitor, await read(request, Step), Seat.buy_in)


@router.post("/press")
async def press(request: Request, visitor: Visitor) -> Response:
    asked = await read(request, Press)
    place = visitor.place_at(asked.step)
    if place.seat.screen == "casino":
        raise BadInput("This table is now played on the casino screen.")
    scene = machine_for(place.seat).press(asked.key, visitor.settings.speed)
    return reply(vintage_sight(place, scene))


@router.post("/leave")
async def leave(request: Request, visitor: Visitor) -> Response:
    asked = await read(request, Step)
    visitor.place_at(asked.step).seat.leave()
    return reply({})


def _act(visitor: Caller, asked: Step, action: Callable[[Seat], View]) -> Response:
    place = visitor.place_at(asked.step)
    return reply(casino_sight(place, action(place.seat), visitor.settings.speed))
