"""The lobby, profiles, settings and the guide."""

from functools import cache

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from upcard.engine import parse_cards
from upcard.game.records import history as records
from upcard.game.seat import Seat
from upcard.game.settings import change_setting, settings_page
from upcard.game.view.guide import HOW_TO_PLAY
from upcard.tables import load_table
from upcard.vintage import machine_for
from upcard.web.sights import picture
from upcard.web.visitor import Visitor
from upcard.web.wire import read, reply

router = APIRouter()


class NewProfile(Struct):
    name: str


class Change(Struct):
    name: str
    value: str


@router.get("/pulse")
async def pulse(request: Request) -> Response:
    """It differs after a restart."""
    return reply(request.app.state.floor.opened_at)


@router.get("/lobby")
async def lobby(visitor: Visitor) -> Response:
    return reply(records.lobby(visitor.store, visitor.profile))


@router.get("/previews")
async def previews() -> Response:
    return reply(_previews())


@router.get("/guide")
async def guide() -> Response:
    return reply(HOW_TO_PLAY)


@router.get("/profiles")
async def profiles(visitor: Visitor) -> Response:
    names = [profile.name for profile in visitor.store.profiles()]
    return reply({"current": visitor.profile.name, "names": names})


@router.post("/profiles")
async def add_profile(request: Request, visitor: Visitor) -> Response:
    asked = await read(request, NewProfile)
    return reply({"name": visitor.store.profile(asked.name, create=True).name})


@router.get("/settings")
async def settings(visitor: Visitor) -> Response:
    return reply(settings_page(visitor.settings))


@router.post("/settings")
async def change(request: Request, visitor: Visitor) -> Response:
    asked = await read(request, Change)
    changed = change_setting(visitor.store, visitor.profile, asked.name, asked.value)
    return reply(settings_page(changed))


@cache
def _previews() -> dict[str, str]:
    """Each machine in the middle of a made-up round, for the lobby."""
    pictures = {}
    for name in ("hp48", "ti83", "ts2068"):
        seat = Seat.practice(load_table(name), cards=parse_cards("As Qd 4h 2c 3d"))
        with seat.store:
            seat.bet()
            seat.play("hit")
            pictures[name] = picture(machine_for(seat).look().screen)
    return pictures
