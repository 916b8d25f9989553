"""Statistics and history."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from upcard.game.records import history as records
from upcard.reports.history_csv import history_csv
from upcard.store import Store
from upcard.web.visitor import Visitor
from upcard.web.wire import reply

PAGE = 50

router = APIRouter()


@router.get("/statistics")
async def statistics(visitor: Visitor) -> Response:
    table = visitor.table
    found = records.statistics(visitor.store, visitor.profile, table)
    return reply({"statistics": found, "has_money": table.house.money})


@router.get("/history")
async def history(visitor: Visitor, skip: Annotated[int, Query(ge=0)] = 0) -> Response:
    lines = records.history(visitor.store, visitor.profile, visitor.table_or_all, PAGE + 1, skip)
    return reply({"lines": lines[:PAGE], "more": len(lines) > PAGE})


@router.get("/history.csv")
async def download(visitor: Visitor) -> Response:
    table = visitor.table_or_all

    def chunks() -> Iterator[str]:
        # This runs on other threads while play goes on, so it needs a connection of its own.
        with Store(visitor.store.database.path) as store:
            yield "\ufeff"  # or Excel garbles the suits
            yield from history_csv(records.all_rounds(store, visitor.profile, table))

    saved_as = {"Content-Disposition": 'attachment; filename="upcard-history.csv"'}
    return StreamingResponse(chunks(), headers=saved_as, media_type="text/csv")
