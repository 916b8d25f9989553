"""Statistics and history."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from upcard.game import records
from upcard.reports.history import history_csv
from upcard.store import Store
from upcard.web.api.messages import Reply
from upcard.web.api.visitor import Visitor

PAGE = 50


class HistoryAsked(Struct):
    before: Annotated[int, Meta(ge=0, le=2**53)] | None = None  # the last page's `older`


def statistics(visitor: Visitor) -> object:
    table = visitor.table
    found = records.statistics(visitor.store, visitor.profile, table)
    return {"statistics": found, "has_money": table.house.money}


def history(visitor: Visitor, asked: HistoryAsked) -> object:
    table = visitor.table_or_all
    return records.history_page(visitor.store, visitor.profile, table, PAGE, asked.before)


def download(visitor: Visitor) -> object:
    profile, table = visitor.profile, visitor.table_or_all

    def chunks() -> Iterator[str]:
        # A server runs this on other threads while play goes on, so it needs its own Store.
        with Store(visitor.store.database.path) as store:
            yield from history_csv(records.all_rounds(store, profile, table), bom=True)

    return Reply(200, chunks(), "text/csv", "upcard-history.csv")
