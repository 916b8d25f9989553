"""Luck or skill: a result split into the table's edge, the cost of mistakes, and luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import Future
from heapq import nlargest
from math import erfc, sqrt

from msgspec import Struct

from upcard.engine import card_of
from upcard.engine.errors import counted
from upcard.game.coach.mistakes import Slip, hand_in, slips
from upcard.game.coach.solver_process import SolverProcess, at_once
from upcard.game.records.history import settle_left_rounds
from upcard.game.view.model import Amount
from upcard.store import Profile, Store, queries
from upcard.store.queries import PlayUnder, Record
from upcard.tables import Table

HABITS_LISTED = 8
# A round's mean square return is about 1.3. It counts as this many rounds beside the player's own.
_USUAL_SQUARE, _USUAL_WEIGHT = 1.3, 20
_ENOUGH_ROUNDS = 20


class Part(Struct, frozen=True):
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
    """`edge`, `mistakes` and `luck` add up to `result`, to the cent."""

    rounds: int
    edge: Part
    mistakes: Part
    luck: Part
    result: Part
    deviations: float  # luck, in standard deviations
    verdict: str
    habits: list[CostlyHabit]


def records_of(store: Store, profile: Profile, table: Table | None) -> list[Record]:
    """One table, or every table with money; dollars and rounds without money do not add."""
    settle_left_rounds(store, profile)
    records = queries.records(store, profile, table.name if table else None)
    return [record for record in records if record.has_money] or records


def start_review(
    store: Store, profile: Profile, table: Table | None, solver: SolverProcess
) -> Future[Review]:
    records = records_of(store, profile, table)
    return solver.submit(review, records) if records else at_once(review(records))


def review(records: list[Record]) -> Review:
    play = [under for record in records for under in record.play]
    costs: dict[tuple[str, str, str], float] = defaultdict(float)
    times: Counter[tuple[str, str, str]] = Counter()
    for record in records:
        # The right play at one table may be wrong at the next.
        where = f" at {record.table}" * (len(records) > 1)
        for cost, slip in (priced for under in record.play for priced in _priced(under)):
            habit = _named(slip, where)
            costs[habit] += cost
            times[habit] += slip.habit.times
    bets, net = sum(under.bets for under in play), sum(record.net for record in records)
    edge = round(sum(_edge(under) * under.bets for under in play))
    mistakes = -round(sum(costs.values()))
    luck = net - edge - mistakes
    spread = sqrt(sum(map(_variance, play)))
    deviations = luck / spread if spread else 0.0
    rounds = sum(under.rounds for under in play)
    has_money = all(record.has_money for record in records)
    staked = f"{Amount.of(round(bets)).text} of first bets" + ", at $1 a round" * (not has_money)
    # A few large bets swamp many small ones.
    as_if_flat = bets**2 / sum(under.squared_bets for under in play) if play else 0
    return Review(
        rounds,
        _part("The table's edge", edge, f"{edge / (bets or 1):+.2%} of {staked}"),
        _part("Your mistakes", mistakes, f"{counted(times.total(), 'move')} off the basic chart"),
        _part("Luck", luck, f"{deviations:+.1f} standard deviations"),
        _part("Your result", net, f"over {counted(rounds, 'round')}"),
        deviations,
        _verdict(rounds, as_if_flat, deviations),
        [
            CostlyHabit(*habit, times[habit], Amount.of(round(costs[habit])))
            for habit in nlargest(HABITS_LISTED, costs, costs.__getitem__)
        ],
    )


def _priced(under: PlayUnder) -> Iterator[tuple[float, Slip]]:
    """Each slip that cost something, with its cost in cents."""
    from upcard.solver.study import basic_chart, move_values

    rules = under.rules
    for slip in slips(under):
        met = slip.habit.situation
        hand, chart = hand_in(met), basic_chart(rules)
        values = move_values(rules, hand, met.upcard, met.legal, hands=met.hands, chart=chart)
        loss = values[slip.right] - (values[met.move] if met.move else -1)
        if loss > 0:
            yield loss * slip.habit.bets, slip


def _edge(under: PlayUnder) -> float:
    from upcard.solver.study import edge

    return edge(under.rules, "basic")


def _variance(under: PlayUnder) -> float:
    squares = under.squared_returns + _USUAL_SQUARE * _USUAL_WEIGHT
    return under.squared_bets * squares / (under.rounds + _USUAL_WEIGHT)


def _named(slip: Slip, where: str) -> tuple[str, str, str]:
    met = slip.habit.situation
    if not met.move:
        return f"mid-round{where}", "leave", "finish the round"
    spot = f"{slip.row} v {card_of(met.upcard)}" if slip.row else "insurance"
    return spot.replace(" of 2 cards", "") + where, met.move.value, slip.right.value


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


def _part(label: str, cents: int, note: str) -> Part:
    return Part(label, Amount.of(cents, signed=True), note)
