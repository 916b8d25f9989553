"""Playing many trips on every core, and summing them up."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.planning import trip_kernel as kernel
from upcard.analysis.planning.plan import SHARES, Estimate, Trip
from upcard.analysis.planning.progressions import steps_of
from upcard.analysis.planning.request import PlanRequest
from upcard.analysis.planning.trip_kernel import Betting, Choices, Terms
from upcard.counting import Strategy
from upcard.engine import VALUES
from upcard.engine.money import DOLLAR
from upcard.jit.threads import cores, thread_pool
from upcard.sim.game import Game, arrays_for
from upcard.sim.kernel.generator import seeded
from upcard.sim.options import OnProgress
from upcard.sim.stepper.arrays import ACTIONS, SteppedTable, moves_in, stepped_table
from upcard.sim.stepper.shoe import new_state
from upcard.tables import Table

_MARKS = 48  # moments of a trip at which the cash is noted
_PATHS = 12  # trips kept whole, for the plot
_BARS = 30
_CHUNK_HANDS = 2**21
_STREAM = 2**32  # past those of the simulator, which has the same seed

_Floats = NDArray[np.float64]


def play_trips(
    request: PlanRequest, table: Table, game: Game, bets: _Floats, progress: OnProgress
) -> Trip:
    """`bets` are the dollars for each of the game's counts."""
    theirs = Strategy(game.their_chart or game.strategy.chart)
    stepped = stepped_table(game.rules, max(game.strategy.depth, theirs.depth))
    house, rounds, trips = table.house, request.rounds, request.trips
    terms = Terms(
        float(round(request.bankroll * DOLLAR)),
        float(round(request.goal * DOLLAR)) if request.goal else np.inf,
        float(house.min_bet),
        np.inf if house.max_bet == "none" else float(house.max_bet),
        *(rounds, game.spots, game.others),
    )
    betting = Betting(np.rint(bets * DOLLAR), np.array(steps_of(request.progression)))
    choices = _choices(stepped, game, [game.strategy, *[theirs] * bool(game.others)])
    marks = np.unique(np.linspace(0, rounds, _MARKS + 1).round().astype(np.int64))
    totals, paths = np.zeros((trips, kernel.TOTALS)), np.zeros((trips, len(marks)), np.float32)
    size = max(1, _CHUNK_HANDS // (rounds * (game.spots + game.others)))
    fixed = stepped.arrays, choices, arrays_for(game).count, betting, terms

    def play(first: int, last: int) -> int:
        state, shoe = new_state(seeded(request.seed, _STREAM + first)), stepped.shoe.copy()
        kernel.play_trips(*fixed, state, shoe, marks, totals[first:last], paths[first:last])
        return min(last, trips)

    pool = thread_pool(cores())
    try:
        for done in pool.map(play, range(0, trips, size), range(size, trips + size, size)):
            progress(done, trips)
    finally:
        pool.shutdown(cancel_futures=True)
    return _summary(request, terms, totals, paths, marks)


def _choices(stepped: SteppedTable, game: Game, strategies: list[Strategy]) -> Choices:
    """Each strategy's action at every decision and count. The first is the player's."""
    counts, exposed = game.counts, game.rules.exposes_hole_card
    shown = [n for n, dealer in enumerate(stepped.dealers) if len(dealer.cards) == 1 + exposed]
    shape = len(strategies), len(stepped.hands), max(shown) + 1, 1 << len(ACTIONS)
    rows, actions = np.zeros(shape, np.uint16), []

    @cache
    def row_of(*turns: tuple[int, int]) -> int:
        actions.append(row := np.zeros(len(counts), np.uint8))
        for count, action in turns:
            row[count - counts[0] :] = action
        return len(actions) - 1

    for action in range(len(ACTIONS)):
        row_of((counts[0], action))
    for number, hand in enumerate(stepped.hands):
        for dealer, (who, strategy) in product(shown, enumerate(strategies)):
            upcards = VALUES if exposed else stepped.dealers[dealer].values
            for mask in {*stepped.arrays.legal[number, upcards].ravel().tolist()} - {0}:
                turns = strategy.plan(hand, stepped.dealers[dealer], moves_in(mask))
                row = row_of(
                    *((max(count, counts[0]), ACTIONS.index(move)) for count, move in turns)
                )
                rows[who, number, dealer, mask] = row
    return Choices(rows, np.array(actions))


def _summary(
    request: PlanRequest,
    terms: Terms,
    totals: _Floats,
    paths: NDArray[np.float32],
    marks: NDArray[np.int64],
) -> Trip:
    cash, rounds = totals[:, kernel.CASH], totals[:, kernel.ROUNDS]
    results, hours = (cash - terms.bankroll) / DOLLAR, rounds / request.rounds_per_hour
    is_broke, squares = cash < terms.least, _ratio(totals[:, kernel.SQUARES] / DOLLAR**2, hours)
    assert squares is not None
    sd = float(np.sqrt(squares))
    low, high = np.quantile(results, [0.001, 0.995], method="nearest")
    heights, edges = np.histogram(results.clip(low, high), _BARS)
    return Trip(
        trips=len(totals),
        broke=_mean(is_broke),
        ahead=_mean(results > 0),
        reached_goal=_mean(cash >= terms.goal) if request.goal else None,
        result=_mean(results),
        percentiles=np.quantile(results, SHARES, method="nearest").tolist(),
        hours_to_broke=float(np.median(hours[is_broke])) if is_broke.any() else None,
        money_bet=_mean(totals[:, kernel.BET] / DOLLAR),
        win_per_hour=_ratio(results, hours),
        sd_per_hour=Estimate(sd, squares.stderr / (2 * sd or 1)),
        return_on_bets=_ratio(results * DOLLAR, totals[:, kernel.BET]),
        covered_return=_ratio(totals[:, kernel.COVERED_NET], totals[:, kernel.COVERED_BET]),
        hours=(marks / request.rounds_per_hour).tolist(),
        bands=_in_dollars(np.quantile(paths, SHARES, axis=0, method="nearest")),
        paths=_in_dollars(paths[:_PATHS]),
        histogram=list(
            zip(
                edges[:-1].tolist(), edges[1:].tolist(), (heights / len(cash)).tolist(), strict=True
            )
        ),
    )


def _in_dollars(cents: NDArray[np.float32]) -> list[list[float]]:
    return [[each / DOLLAR for each in row] for row in cents.tolist()]


def _mean(values: _Floats | NDArray[np.bool]) -> Estimate:
    return Estimate(float(values.mean()), float(values.std(ddof=1) / np.sqrt(len(values))))


def _ratio(tops: _Floats, bottoms: _Floats) -> Estimate | None:
    """Of their sums, with the error that the trips' own scatter gives it."""
    if not bottoms.any():
        return None
    ratio = float(tops.sum() / bottoms.sum())
    return Estimate(ratio, _mean(tops - ratio * bottoms).stderr / float(bottoms.mean()))
