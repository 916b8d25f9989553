"""The coach. Its answers are awaited, so that play goes on meanwhile."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from upcard.game.coach.review import start_review
from upcard.web.visitor import Visitor
from upcard.web.wire import awaited, read, reply

router = APIRouter()


class Answer(Struct):
    typed: str


@router.get("/hint")
async def hint(visitor: Visitor, step: int) -> Response:
    return reply(await awaited(visitor.place_at(step).coach.hint()))


@router.get("/remarks")
async def remarks(visitor: Visitor) -> Response:
    waiting, said = visitor.place.remarks, []
    while waiting:
        said.append(await awaited(waiting.popleft()))
    return reply([remark for remark in said if remark])


@router.post("/quiz")
async def quiz(request: Request, visitor: Visitor) -> Response:
    asked = await read(request, Answer)
    coach = visitor.place.coach
    return reply({"marked": coach.answer(asked.typed), "count": coach.count_line()})


@router.get("/review")
async def review(visitor: Visitor) -> Response:
    table, solver = visitor.table_or_all, visitor.floor.solver
    return reply(await awaited(start_review(visitor.store, visitor.profile, table, solver)))
