"""What the lobby, the statistics page and the history show."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from upcard.game.saved_seat import SavedSeat
from upcard.game.view.model import Amount
from upcard.store import PastRound, Profile, Store, Totals, queries
from upcard.tables import Table, list_tables
from upcard.tables.describe import describe, summary

PLOT_POINTS = 240

COUNTS = {"played": "Games played", "won": "Won", "drawn": "Drawn", "lost": "Lost"}
AMOUNTS = {
    "cash": "Cash",
    "top_score": "Top score",
    "money_bet": "Money bet",
    "money_won": "Money won",
    "money_lost": "Money lost",
    "won_by_blackjack": "Won by blackjacks",
    "won_by_double": "Won by doubles",
    "won_by_charlie": "Won by Charlies",
}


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


class Lobby(Struct, frozen=True):
    listings: list[Listing]
    problems: list[str]  # users' table files that cannot be used


class Statistics(Struct, frozen=True):
    figures: list[tuple[str, str]]  # label, value
    plot_title: str
    plot: list[tuple[int, float]]  # round, dollars; new stakes are left out


class HistoryLine(Struct, frozen=True):
    when: str
    table: str
    number: int
    bet: str
    player: str  # split hands have " | " between them
    dealer: str
    moves: str
    result: str
    net: Amount | None


def totals_at(store: Store, profile: Profile, table: Table) -> Totals:
    return _saved_seat(store, profile, table).state.totals


def lobby(store: Store, profile: Profile) -> Lobby:
    tables, problems = list_tables()
    return Lobby(
        [_listing(table, _saved_seat(store, profile, table)) for table in tables], problems
    )


def statistics(store: Store, profile: Profile, table: Table) -> Statistics:
    totals, money = totals_at(store, profile, table), table.house.money
    counts = [(label, f"{getattr(totals, key):,}") for key, label in COUNTS.items()]
    amounts = [(label, Amount.of(getattr(totals, key)).text) for key, label in AMOUNTS.items()]
    numbers = {-(-totals.played * point // PLOT_POINTS) for point in range(PLOT_POINTS + 1)}
    winnings = queries.winnings_after(store, profile, table.name, sorted(numbers))
    # The table's starting cash may have been edited since the first round.
    first = [*queries.past_rounds(store, profile, table.name, newest_first=False, limit=1)]
    start = ((first and first[0].cash) or table.house.starting_cash) if money else 0
    return Statistics(
        amounts[:2] + counts + amounts[2:] if money else counts,
        "Bankroll, leaving out new stakes" if money else "Rounds won less rounds lost",
        [(number, (start + won) / 100) for number, won in [(0, 0.0), *winnings]],
    )


def settle_left_rounds(store: Store, profile: Profile) -> None:
    """Enter every forfeited round, so that a reader of past rounds finds it."""
    for name in queries.table_names(store, profile):
        SavedSeat(store, profile, name)


def all_rounds(
    store: Store, profile: Profile, table: Table | None, last: int | None = None
) -> Iterator[PastRound]:
    """Oldest first."""
    settle_left_rounds(store, profile)
    name = table.name if table else None
    if last is None:
        return queries.past_rounds(store, profile, name, newest_first=False)
    return reversed([*queries.past_rounds(store, profile, name, newest_first=True, limit=last)])


def history(
    store: Store, profile: Profile, table: Table | None, limit: int, skip: int = 0
) -> list[HistoryLine]:
    """A page of past rounds, newest first."""
    settle_left_rounds(store, profile)
    name = table.name if table else None
    page = queries.past_rounds(store, profile, name, newest_first=True, limit=limit, skip=skip)
    return [
        HistoryLine(
            datetime.fromtimestamp(past.time).isoformat(" ", "minutes"),
            past.table,
            past.number,
            "" if past.cash is None else Amount.of(past.bet).text,
            past.player,
            past.dealer,
            past.moves,
            past.result,
            None if past.cash is None else Amount.of(past.net, signed=True),
        )
        for past in page
    ]


def _saved_seat(store: Store, profile: Profile, table: Table) -> SavedSeat:
    return SavedSeat(store, profile, table.name, table.house)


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
    )
