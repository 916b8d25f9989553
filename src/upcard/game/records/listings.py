"""What the lobby shows of each table."""

from msgspec import Struct

from upcard.game.seat.saved import SavedSeat
from upcard.game.view.model import Amount
from upcard.store import Profile, Store
from upcard.tables import Table, list_tables
from upcard.tables.describe import describe, summary
from upcard.tables.loading import GROUPS, group_of
from upcard.tables.shorthand import shorthand


class Listing(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    screen: str
    summary: str  # the rules in one line
    shorthand: str  # as counters write them, if they would
    rules: list[str]  # all of the rules, in sentences
    cash: Amount | None
    played: int
    in_round: bool
    group: str


class Lobby(Struct, frozen=True):
    listings: list[Listing]  # group by group
    problems: list[str]  # users' table files that cannot be used
    tables: dict[str, Table]  # by name


def lobby(store: Store, profile: Profile) -> Lobby:
    tables, problems = list_tables()
    listings = [_listing(table, SavedSeat.at(store, profile, table)) for table in tables]
    listings.sort(key=lambda listing: GROUPS.index(listing.group))
    return Lobby(listings, problems, {table.name: table for table in tables})


def _listing(table: Table, saved_seat: SavedSeat) -> Listing:
    totals = saved_seat.state.totals
    return Listing(
        table.name,
        table.title,
        table.house.blurb,
        table.screen,
        summary(table),
        shorthand(table),
        describe(table),
        Amount.of(totals.cash) if table.house.money else None,
        totals.played,
        in_round=bool(saved_seat.open_round),
        group=group_of(table),
    )
