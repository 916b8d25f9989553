"""The trainer. A page opens a visit, and names it in each later request."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from upcard.game.training import DRILLS
from upcard.web.visitor import Visitor
from upcard.web.wire import Nothing, awaited, read, reply

router = APIRouter(prefix="/train")


class Answer(Struct):
    number: int
    given: str


@router.post("/open")
async def open_visit(request: Request, visitor: Visitor) -> Response:
    await read(request, Nothing)
    visit = visitor.floor.open_trainer(visitor.profile, visitor.table_name)
    return reply({"visit": visit, "drills": DRILLS})


@router.get("/question")
async def question(visitor: Visitor, visit: str, drill: str) -> Response:
    trainer = visitor.floor.trainer(visit)
    await awaited(trainer.ready(drill))
    return reply(trainer.ask(drill))


@router.post("/answer")
async def answer(request: Request, visitor: Visitor, visit: str) -> Response:
    asked = await read(request, Answer)
    return reply(visitor.floor.trainer(visit).answer(asked.number, asked.given))


@router.get("/progress")
async def progress(visitor: Visitor, visit: str) -> Response:
    return reply(await awaited(visitor.floor.trainer(visit).progress()))
