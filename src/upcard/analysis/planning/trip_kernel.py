"""Playing trips out, round by round, with the cash in hand. Money is cents."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.engine.money import DOLLAR
from upcard.jit.compiled import compiled, inner
from upcard.sim.kernel.lanes import CountTable
from upcard.sim.stepper.arrays import ACTIONS, StepperArrays
from upcard.sim.stepper.round import AMPLE, DEAL, hand_in_play, step
from upcard.sim.stepper.shoe import (
    NET,
    OTHERS,
    SEEN,
    SHOWN,
    SPARE,
    SPOTS,
    TURN,
    clear_table,
)

# The columns of a trip's totals. A bet is covered if the cash would do for any move.
CASH, ROUNDS, BET, SQUARES, COVERED_BET, COVERED_NET = range(6)
TOTALS = 6


class Terms(NamedTuple):
    bankroll: float
    goal: float
    least: float  # the table's limits
    most: float
    rounds: int
    spots: int
    others: int


class Betting(NamedTuple):
    by_count: NDArray[np.float64]  # the base bet; 0 sits out
    steps: Annotated[
        NDArray[np.int64], "wins", "column"
    ]  # [wins running, times the last bet or base bets more]


class Choices(NamedTuple):
    rows: Annotated[
        NDArray[np.uint16], "player", "hand", "shown", "mask"
    ]  # [1 for another player, hand, dealer shown, mask]
    actions: Annotated[
        NDArray[np.uint8], "row", "count"
    ]  # the first rows are each action, at any count


@compiled("the planner")
def play_trips(
    arrays: StepperArrays,
    choices: Choices,
    count: CountTable,
    betting: Betting,
    terms: Terms,
    state: NDArray[np.int64],
    shoe: NDArray[np.uint8],
    marks: NDArray[np.int64],
    totals: Annotated[NDArray[np.float64], "trip", "column"],
    paths: Annotated[NDArray[np.float32], "trip", "mark"],
) -> None:
    """Fills `totals[trip]`, and `paths[trip]` with the cash after each of `marks` rounds."""
    state[OTHERS] = terms.others
    progresses = False  # a flat bet is spared the test for a push, which is hard to foresee
    for times, more in betting.steps:
        progresses |= times != 0 or more != 1
    for trip in range(len(totals)):
        cash, wanted, wins, mark, dealt = terms.bankroll, 0.0, 0, 0, 0
        while dealt < terms.rounds and terms.least <= cash < terms.goal:
            if dealt == marks[mark]:
                paths[trip, mark], mark = cash, mark + 1
            clear_table(arrays, state, shoe, dealt == 0)
            base = betting.by_count[_count(count, state, shoe)]
            bet, spots = _place_bet(arrays, terms, state, cash, max(wanted, base) if base else 0.0)
            is_covered = state[SPARE] >= 2 * arrays.most_staked * spots
            _play_round(arrays, choices, count, state, shoe)
            net = np.floor(state[NET] * bet / arrays.bet)
            if progresses and net:
                wins = (wins % (len(betting.steps) - 1) + 1) * (net > 0)
                wanted = betting.steps[wins, 0] * bet + betting.steps[wins, 1] * base
                wanted *= wanted > base  # the next base bet may be a smaller one
            cash, dealt = cash + net, dealt + 1
            totals[trip, BET] += bet * spots
            totals[trip, SQUARES] += net * net
            totals[trip, COVERED_BET] += bet * spots * is_covered
            totals[trip, COVERED_NET] += net * is_covered
        for later in range(mark, len(marks)):
            paths[trip, later] = cash
        totals[trip, CASH], totals[trip, ROUNDS] = cash, dealt


@inner
def _place_bet(
    arrays: StepperArrays, terms: Terms, state: Any, cash: float, wanted: float
) -> tuple[float, int]:
    """The bet on each spot, and the spots. Someone else plays them while the player sits out."""
    bet, spots, spare = min(wanted, terms.most), terms.spots, AMPLE
    if cash < bet * spots * (arrays.most_staked + 1):
        spots = min(spots, int(cash / terms.least))
        bet = max(terms.least, min(bet, np.floor(cash / spots / DOLLAR) * DOLLAR))
        spare = int(2 * (cash - bet * spots) / bet)
    state[SPOTS], state[SPARE] = terms.others + spots, spare
    return bet, spots


@inner
def _play_round(
    arrays: StepperArrays, choices: Choices, count: CountTable, state: Any, shoe: Any
) -> None:
    action = np.int64(DEAL)
    while True:  # one call, so that the step is compiled in only once
        mask = step(arrays, state, shoe, action)
        if not mask:
            return
        is_other, hand = state[TURN] < state[OTHERS], state[hand_in_play(state)]
        row = choices.rows[uint64(is_other), uint64(hand), uint64(state[SHOWN]), uint64(mask)]
        place = _count(count, state, shoe) if row >= len(ACTIONS) else uint64(0)
        action = np.int64(choices.actions[row, place])


@inner
def _count(count: CountTable, state: Any, shoe: Any) -> Any:
    """Its place among the counts; 0 for a player who keeps none."""
    if not len(count.counts):
        return uint64(0)
    points, unseen = count.start, len(shoe)
    for value in range(1, 11):
        points += count.tags[value] * state[SEEN + value]
        unseen -= state[SEEN + value]
    # Only a void round, finished with any cards, could fall outside the table.
    unseen, points = max(unseen, 0), min(max(points, 0), count.counts.shape[1] - 1)
    return uint64(count.counts[uint64(unseen), uint64(points)])
