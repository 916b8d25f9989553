"""A player's statistics at a table."""

from itertools import accumulate
from math import ceil

from msgspec import Struct

from upcard.engine.money import DOLLAR
from upcard.game.seat.saved import SavedSeat
from upcard.game.view.model import Amount
from upcard.store import Profile, Store, Totals, queries, review_sums
from upcard.tables import Table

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


class Statistics(Struct, frozen=True):
    figures: list[tuple[str, str]]  # label, value
    plot_title: str
    plot: list[tuple[int, float]]  # round, dollars; new stakes are left out


def totals_at(store: Store, profile: Profile, table: Table) -> Totals:
    return SavedSeat.at(store, profile, table).state.totals


def bought_in(store: Store, profile: Profile, table: Table, totals: Totals) -> int:
    """What new stakes have added since the first one."""
    if not totals.played:
        return 0
    return totals.deposits - _first_stake(store, profile, table)


def statistics(store: Store, profile: Profile, table: Table) -> Statistics:
    totals = totals_at(store, profile, table)
    counts = [(label, f"{getattr(totals, key):,}") for key, label in COUNTS.items()]
    labels = dict(AMOUNTS)
    if not (table.rules.charlie or totals.won_by_charlie):
        del labels["won_by_charlie"]
    amounts = [(label, Amount.of(getattr(totals, key)).text) for key, label in labels.items()]
    if added := bought_in(store, profile, table, totals):
        amounts.append(("Bought in" if added > 0 else "Cashed out", Amount.of(abs(added)).text))
    if totals.side_bet:
        amounts.append(("Side bets made", Amount.of(totals.side_bet).text))
        amounts.append(("Side bets, net", Amount.of(totals.side_net, signed=True).text))
    winnings = _winnings_to_plot(store, profile, table, totals.played)
    start = _first_stake(store, profile, table)
    plot = [(number, (start + won) / DOLLAR) for number, won in [(0, 0.0), *winnings]]
    if not table.house.money:
        return Statistics(counts, "Rounds won less rounds lost", plot)
    cash, top_score, *others = amounts
    return Statistics([cash, top_score, *counts, *others], "Cash, leaving out buy-ins", plot)


def _winnings_to_plot(
    store: Store, profile: Profile, table: Table, played: int
) -> list[tuple[int, float]]:
    """The net winnings, in cents, after evenly spaced rounds.

    If the table's file has gained or lost its money, only the rounds of today's kind are counted.
    """
    money = table.house.money
    records = review_sums.records(store.database, profile.id, table.name, most_waiting=0)
    if all(record.has_money == money for record in records):
        return queries.winnings_after(store, profile, table.name, _spaced_numbers(played))
    rounds = queries.past_rounds(store, profile, table.name, newest_first=False)
    sums = list(accumulate(past.net for past in rounds if (past.cash is not None) == money))
    return [(number, sums[number - 1]) for number in _spaced_numbers(len(sums))]


def _spaced_numbers(rounds: int) -> list[int]:
    """Up to `PLOT_POINTS` numbers from 1 to `rounds`, evenly spaced."""
    return sorted({ceil(rounds * point / PLOT_POINTS) for point in range(PLOT_POINTS + 1)} - {0})


def _first_stake(store: Store, profile: Profile, table: Table) -> int:
    """The cash before the first round. The table's starting cash may have been edited since."""
    if not table.house.money:
        return 0
    first = list(queries.past_rounds(store, profile, table.name, newest_first=False, limit=1))
    return first[0].cash if first and first[0].cash else table.house.starting_cash
