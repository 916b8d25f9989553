"""Statistics and history."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from upcard.game.records import history as records
from upcard.reports.history_csv import history_csv
from upcard.store import Store
from upcard.web.api.messages import Reply
from upcard.web.api.visitor import Visitor

PAGE = 50


class HistoryAsked(Struct):
    skip: Annotated[int, Meta(ge=0)] = 0


def statistics(visitor: Visitor) -> object:
    table = visitor.table
    found = records.statistics(visitor.store, visitor.profile, table)
    return {"statistics": found, "has_money": table.house.money}


def history(visitor: Visitor, asked: HistoryAsked) -> object:
    table = visitor.table_or_all
    lines = records.history(visitor.store, visitor.profile, table, PAGE + 1, asked.skip)
    return {"lines": lines[:PAGE], "more": len(lines) > PAGE}


def download(visitor: Visitor) -> object:
    profile, table = visitor.profile, visitor.table_or_all

    def chunks() -> Iterator[str]:
        # A server runs this on other threads while play goes on, so it needs its own Store.
        with Store(visitor.store.database.path) as store:
            yield "\ufeff"  # or Excel garbles the suits
            yield from history_csv(records.all_rounds(store, profile, table))

    return Reply(200, chunks(), "text/csv", "upcard-history.csv")
