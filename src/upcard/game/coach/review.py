"""Luck or skill: a result split into the table's edge, counting, mistakes, side bets and luck."""

from collections import Counter, defaultdict
from concurrent.futures import Future
from heapq import nlargest
from math import erfc, sqrt

from msgspec import Struct

from upcard.engine import BadInput
from upcard.engine.errors import counted
from upcard.game.coach.backlog import with_valued
from upcard.game.coach.lookup import FULL_SHOE, Lookup, NoSolver
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.records.history import settle_left_rounds
from upcard.game.view.model import Amount
from upcard.solver.side_bets import side_bet_odds
from upcard.store import Profile, Store, verdicts
from upcard.store.verdicts import PlayUnder, Record
from upcard.store.verdicts_saved import CountingGain, Mistake, ShortOfCash, SideNet, SideStakes
from upcard.strategy.rows import column_label
from upcard.tables import Table

HABITS_LISTED = 8
# A round's mean square return is about 1.3. It counts as this many rounds beside the player's own.
_USUAL_SQUARE, _USUAL_WEIGHT = 1.3, 20
_ENOUGH_ROUNDS = 20


class Part(Struct, frozen=True):
    name: str
    label: str
    amount: Amount
    note: str


class CostlyHabit(Struct, frozen=True):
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

    def cents(self, name: str) -> int:
        """Of one part; 0 if it is not shown."""
        return sum(part.amount.cents for part in self.parts if part.name == name)


def start_review(
    store: Store, profile: Profile, table: Table | None, solver: SolverProcess
) -> Future[Review]:
    """Of one table, or of every table with money; dollars and rounds without money do not add."""
    settle_left_rounds(store, profile)
    records = verdicts.records(store.database, profile.id, table.name if table else None)
    records = [record for record in records if record.has_money] or records
    return with_valued(store, records, solver, _review)


def _review(lookup: Lookup, records: list[Record]) -> Review:
    play = [under for record in records for under in record.play]
    rounds, net = sum(under.rounds for under in play), sum(record.net for record in records)
    bets = sum(under.bets for under in play)
    edge, unsolved = _edge(lookup, play)
    staked = f"{Amount.of(round(bets)).text} of first bets"
    staked += ", at $1 a round" * (not all(record.has_money for record in records))
    habits, times, cost = _habits(records)
    parts = [_part("edge", "The table's edge", edge, f"{edge / (bets or 1):+.2%} of {staked}")]
    if lookup.has_solver:
        gain = _total(play, CountingGain)
        parts.append(_part("counting", "Counting", gain, "what the cards seen were worth"))
    parts.append(
        _part("mistakes", "Your mistakes", -cost, f"{counted(times, 'move')} off the chart")
    )
    parts += _side_bets(play)
    luck = net - sum(part.amount.cents for part in parts)
    spread = sqrt(sum(map(_variance, play)))
    deviations = luck / spread if spread else 0.0
    label = "Luck" if lookup.has_solver else "Counting and luck"
    parts.append(_part("luck", label, luck, f"{deviations:+.1f} standard deviations"))
    # A few large bets swamp many small ones.
    as_if_flat = bets**2 / sum(under.squared_bets for under in play) if play else 0
    verdict = _verdict(rounds, as_if_flat, deviations)
    if unsolved:
        verdict = f"Luck holds all of {counted(unsolved, 'round')} whose rules are not solved."
    result = _part("result", "Your result", net, f"over {counted(rounds, 'round')}")
    return Review(rounds, parts, result, deviations, verdict, habits)


def _edge(lookup: Lookup, play: list[PlayUnder]) -> tuple[float, int]:
    """In cents; and how many rounds are left out, as their table cannot be solved."""
    edge, unsolved = _total(play, ShortOfCash), 0
    for under in play:
        try:
            edge += lookup.answers(under.rules).basic * under.bets
        except (BadInput, NoSolver):
            unsolved += under.rounds
    return edge, unsolved


def _habits(records: list[Record]) -> tuple[list[CostlyHabit], int, float]:
    """The costliest; and the number and cost of all mistakes."""
    costs: dict[tuple[str, str, str], float] = defaultdict(float)
    times: Counter[tuple[str, str, str]] = Counter()
    for record in records:
        # The right play at one table may be wrong at the next.
        where = f" at {record.table}" * (len(records) > 1)
        for item, made, cents in (entry for under in record.play for entry in under.entries):
            if isinstance(item, Mistake):
                costs[habit := _named(item, where)] += cents
                times[habit] += made
    costliest = nlargest(HABITS_LISTED, costs, costs.__getitem__)
    habits = [CostlyHabit(*each, times[each], Amount.of(round(costs[each]))) for each in costliest]
    return habits, times.total(), sum(costs.values())


def _named(mistake: Mistake, where: str) -> tuple[str, str, str]:
    if not mistake.made:
        return f"mid-round{where}", "leave", "finish the round"
    spot = f"{mistake.row} v {column_label(mistake.column)}" if mistake.row else "insurance"
    return spot.replace(" of 2 cards", "") + where, mistake.made.value, mistake.right.value


def _side_bets(play: list[PlayUnder]) -> list[Part]:
    """All that they won and lost. Their rare large wins would swamp the luck of the game."""
    if not (staked := _total(play, SideStakes)):
        return []
    usual = sum(
        side_bet_odds(under.rules, item.bet).ev * cents
        for under in play
        for item, _, cents in under.entries
        if isinstance(item, SideStakes)
    )
    average = Amount.of(round(usual), signed=True).text
    note = f"{Amount.of(round(staked)).text} bet; {FULL_SHOE}, {average} on average"
    return [_part("side_bets", "Side bets", _total(play, SideNet), note)]


def _total(play: list[PlayUnder], kind: type) -> float:
    return sum(cents for under in play for item, _, cents in under.entries if type(item) is kind)


def _variance(under: PlayUnder) -> float:
    squares = under.squared_returns + _USUAL_SQUARE * _USUAL_WEIGHT
    return under.squared_bets * squares / (under.rounds + _USUAL_WEIGHT)


def _verdict(rounds: int, as_if_flat: float, deviations: float) -> str:
    if not rounds:
        return "No rounds have been played here yet."
    if as_if_flat < _ENOUGH_ROUNDS:
        return "So few bets decide this result that luck rules it. Play more to learn more."
    chance = erfc(abs(deviations) / sqrt(2)) / 2
    kind = "lucky" if deviations > 0 else "unlucky"
    if chance > 0.1:
        return f"That is ordinary luck: {chance:.0%} of players would be at least this {kind}."
    odds = f"about 1 player in {float(f'{1 / chance:.2g}'):,.0f}" if chance > 1e-6 else None
    how = "unusual" if chance > 0.005 else "rare"
    return f"That is {how}: {odds or 'under 1 player in a million'} would be at least this {kind}."


def _part(name: str, label: str, cents: float, note: str) -> Part:
    return Part(name, label, Amount.of(round(cents), signed=True), note)
