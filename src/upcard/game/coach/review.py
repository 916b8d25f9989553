"""Luck or skill: a result split into the table's edge, counting, mistakes, side bets and luck."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from heapq import nlargest
from math import erfc, sqrt

from msgspec import Struct

from upcard.engine import BadInput
from upcard.engine.errors import counted
from upcard.engine.money import DOLLAR
from upcard.game.coach.backlog import with_valued
from upcard.game.coach.lookup import Basis, Lookup
from upcard.game.coach.solver.jobs import Solver
from upcard.game.records.history import settle_left_rounds
from upcard.game.view.model import Amount
from upcard.game.view.words import move_name, one_in
from upcard.solver.side_bets import side_bet_odds
from upcard.store import Profile, Store, review_sums
from upcard.store.review_sums import Record, Sums
from upcard.store.saved import (
    CountingGain,
    Entry,
    Mistake,
    ShortOfCash,
    SideNet,
    SideStakes,
)
from upcard.strategy.rows import column_label
from upcard.tables import Table

_HABITS_LISTED = 8
_USUAL_SQUARE = 1.3  # about the mean of a round's squared return
_USUAL_WEIGHT = 20  # the rounds that it counts for beside the player's own, who may have few
_ENOUGH_ROUNDS = 20


class Part(Struct, frozen=True):
    """One line of the review, such as the table's edge."""

    name: str
    label: str
    amount: Amount
    note: str


class CostlyHabit(Struct, frozen=True):
    """A mistake that was made at one cell of the chart, once or more."""

    spot: str  # "hard 16 v T"
    made: str
    right: str
    times: int
    cost: Amount


class Review(Struct, frozen=True):
    rounds: int
    parts: list[Part]  # they add up to the result, to the cent
    result: Part
    deviations: float  # luck, in standard deviations
    verdict: str
    habits: list[CostlyHabit]
    has_money: bool = True  # without it the amounts are bets, and their `cents` hundredths of one

    def cents(self, name: str) -> int:
        """The amount of one part, or 0 if it is not shown."""
        return sum(part.amount.cents for part in self.parts if part.name == name)


def start_review(
    store: Store, profile: Profile, table: Table | None, solver: Solver
) -> Future[Review]:
    """The review of one table, or of all. Rounds without money are never added to dollars."""
    settle_left_rounds(store, profile)
    records = review_sums.records(store.database, profile.id, table.name if table else None)
    wants_money = table.house.money if table else True
    records = [record for record in records if record.has_money == wants_money] or records
    return with_valued(store, records, solver, _review, table.stand_word if table else "stand")


def _review(lookup: Lookup, records: list[Record], stand_word: str) -> Review:
    by_rules = [sums for record in records for sums in record.by_rules]
    rounds, net = sum(sums.rounds for sums in by_rules), sum(record.net for record in records)
    bets = sum(sums.bets for sums in by_rules)
    has_money = all(record.has_money for record in records)
    amount = Amount.of if has_money else _in_bets

    def part(name: str, label: str, cents: float, note: str) -> Part:
        return Part(name, label, amount(round(cents), signed=True), note)

    edge, unsolved = _edge(lookup, by_rules)
    staked = f"{amount(round(bets)).text} of first bets" if has_money else counted(rounds, "bet")
    mistakes = [entry for entry in _entries(by_rules) if isinstance(entry.item, Mistake)]
    off_chart = counted(sum(entry.times for entry in mistakes), "move")
    counting = _total(by_rules, CountingGain)
    parts = [
        part("edge", "The table's edge", edge, f"{edge / (bets or 1):+z.2%} of {staked}"),
        part("counting", "Counting", counting, "what the cards seen were worth"),
        part("mistakes", "Your mistakes", -_total(by_rules, Mistake), f"{off_chart} off the chart"),
    ]
    if _total(by_rules, SideStakes):  # their rare large wins would swamp the luck of the game
        side_net = _total(by_rules, SideNet)
        parts.append(part("side_bets", "Side bets", side_net, _side_bet_note(by_rules)))
    luck = net - sum(each.amount.cents for each in parts)
    spread = sqrt(sum(map(_variance, by_rules)))
    deviations = luck / spread if spread else 0.0
    parts.append(part("luck", "Luck", luck, "how the cards fell"))
    verdict = _verdict(by_rules, deviations)
    if unsolved:
        verdict = f"Luck includes all of {counted(unsolved, 'round')} whose rules are not solved."
    result = part("result", "Your result", net, f"over {counted(rounds, 'round')}")
    habits = _habits(records, amount, stand_word)
    return Review(rounds, parts, result, deviations, verdict, habits, has_money)


def _in_bets(cents: int, *, signed: bool = False) -> Amount:
    """An amount at a table without money, whose rounds are summed as bets of $1."""
    sign = "+" if signed and cents > 0 else ""
    return Amount(cents, f"{sign}{cents / DOLLAR:,.2f} bets")


def _edge(lookup: Lookup, by_rules: list[Sums]) -> tuple[float, int]:
    """The table's edge in cents, and how many rounds are left out as the solver refuses them."""
    edge, unsolved = _total(by_rules, ShortOfCash), 0
    for sums in by_rules:
        try:
            edge += lookup.answers(sums.rules).basic * sums.bets
        except BadInput:
            unsolved += sums.rounds
    return edge, unsolved


def _habits(
    records: list[Record], amount: Callable[[int], Amount], stand_word: str
) -> list[CostlyHabit]:
    """The costliest habits, the worst first."""
    costs: dict[tuple[str, str, str], float] = defaultdict(float)
    times: Counter[tuple[str, str, str]] = Counter()
    for record in records:
        # The right play at one table may be wrong at the next.
        where = f" at {record.table}" if len(records) > 1 else ""
        for entry in _entries(record.by_rules):
            if isinstance(entry.item, Mistake):
                habit = _mistake_in_words(entry.item, where, stand_word)
                costs[habit] += entry.cents
                times[habit] += entry.times
    costliest = nlargest(_HABITS_LISTED, costs, costs.__getitem__)
    return [CostlyHabit(*each, times[each], amount(round(costs[each]))) for each in costliest]


def _mistake_in_words(mistake: Mistake, where: str, stand_word: str) -> tuple[str, str, str]:
    """Where the mistake was made, the move made, and the right one."""
    if not mistake.made:
        return f"mid-round{where}", "leave", "finish the round"
    spot = "insurance"
    if row := mistake.row:
        row = row._replace(cards=0) if row.cards == 2 else row  # two cards go without saying
        spot = f"{row} v {column_label(mistake.column)}"
    is_doubled = bool(row and row.is_doubled)
    made, right = (
        move_name(move, is_doubled=is_doubled, stand_word=stand_word)
        for move in (mistake.made, mistake.right)
    )
    return spot + where, made, right


def _side_bet_note(by_rules: list[Sums]) -> str:
    usual = sum(
        side_bet_odds(sums.rules, entry.item.bet).ev * entry.cents
        for sums in by_rules
        for entry in sums.entries
        if isinstance(entry.item, SideStakes)
    )
    staked, average = Amount.of(round(_total(by_rules, SideStakes))), round(usual)
    return (
        f"{staked.text} bet; {Basis.FULL_SHOE}, {Amount.of(average, signed=True).text} on average"
    )


def _entries(by_rules: list[Sums]) -> Iterator[Entry]:
    return (entry for sums in by_rules for entry in sums.entries)


def _total(by_rules: list[Sums], kind: type) -> float:
    """The cents of all entries of one kind."""
    return sum(entry.cents for entry in _entries(by_rules) if isinstance(entry.item, kind))


def _variance(sums: Sums) -> float:
    """The variance of these rounds' result, in cents squared."""
    squares = sums.squared_returns + _USUAL_SQUARE * _USUAL_WEIGHT
    return sums.squared_bets * squares / (sums.rounds + _USUAL_WEIGHT)


def _verdict(by_rules: list[Sums], deviations: float) -> str:
    """How unusual the luck is, by the normal curve."""
    if not by_rules:
        return "No rounds have been played here yet."
    # A few large bets swamp many small ones, and leave the result as unsure as this many flat ones.
    bets, squares = sum(each.bets for each in by_rules), sum(each.squared_bets for each in by_rules)
    if bets**2 / squares < _ENOUGH_ROUNDS:
        return "This rests on too few bets to say how unusual your luck was."
    chance = erfc(abs(deviations) / sqrt(2)) / 2
    as_lucky = f"would be at least this {'lucky' if deviations > 0 else 'unlucky'}"
    if chance > 0.1:
        return f"That is ordinary luck: {chance:.0%} of players {as_lucky}."
    if chance <= 1e-6:
        return f"That is rare: under 1 player in a million {as_lucky}."
    how = "unusual" if chance > 0.005 else "rare"
    return f"That is {how}: about 1 player in {one_in(chance)} {as_lucky}."
