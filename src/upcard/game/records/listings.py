"""What the lobby shows of each table."""

from msgspec import Struct

from upcard.game.saved_seat import SavedSeat
from upcard.game.view.model import Amount
from upcard.store import Profile, Store
from upcard.tables import BUILT_IN, Table, list_tables
from upcard.tables.describe import describe, summary

GROUPS = MACHINES, CASINO, OTHER_GAMES, YOURS = (
    "Vintage machines",
    "Casino tables",
    "Other games",
    "Your tables",
)


class Listing(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    screen: str
    summary: str  # the rules in one line
    rules: list[str]  # and in sentences
    cash: Amount | None
    played: int
    in_round: bool
    group: str


class Lobby(Struct, frozen=True):
    listings: list[Listing]  # group by group
    problems: list[str]  # users' table files that cannot be used


def lobby(store: Store, profile: Profile) -> Lobby:
    tables, problems = list_tables()
    listings = [_listing(table, SavedSeat.at(store, profile, table)) for table in tables]
    return Lobby(sorted(listings, key=lambda listing: GROUPS.index(listing.group)), problems)


def _group(table: Table) -> str:
    if table.name not in BUILT_IN:
        return YOURS
    if table.screen != "casino":
        return MACHINES
    return OTHER_GAMES if table.is_variation else CASINO


def _listing(table: Table, saved_seat: SavedSeat) -> Listing:
    totals = saved_seat.state.totals
    return Listing(
        table.name,
        table.title,
        table.house.blurb,
        table.screen,
        summary(table),
        describe(table),
        Amount.of(totals.cash) if table.house.money else None,
        totals.played,
        in_round=bool(saved_seat.open_round),
        group=_group(table),
    )
