"""From each move's sums at each count to index plays, and what they are worth."""

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.indices.by_count import ByCount, CountedTable
from upcard.analysis.indices.decisions import Floats
from upcard.analysis.indices.solved import SolvedCell, SolvedTable
from upcard.counting import COUNTS, IndexPlay, Strategy
from upcard.counting.indices import QUESTIONS
from upcard.engine import Move, Rules
from upcard.strategy.chart import Chart
from upcard.strategy.rows import column_of

Worths = dict[IndexPlay, float]  # in units a round
AtCounts = NDArray[np.bool]  # by place in `COUNTS`

_RARE_COUNT = 0.002  # each side of an index has at least this share of the hand's decisions
_PAIR_GAIN = 1e-3  # a pair departs from its total's index only for this much of its bet
_LEAST_BET = 1e-4  # units; it gives a risk-averse index a meaning at counts that are sat out


def find_plays(rules: Rules, solved: SolvedTable, table: CountedTable, risk_cost: float) -> Worths:
    """Every index play and its worth, the most valuable first.

    Without a `risk_cost`, an index is where another move wins more, whatever the bets.
    """
    chart, worths = Chart.from_data(solved.chart), Worths()
    # Totals come before pairs, which follow their total's index unless they have their own.
    for cell in sorted(solved.cells, key=lambda cell: Move.SPLIT in cell.legal):
        _add_plays(worths, rules, chart, cell, table.by_count(cell, risk_cost), bool(risk_cost))
    return dict(sorted(worths.items(), key=lambda play_and_worth: -play_and_worth[1]))


def _add_plays(
    worths: Worths, rules: Rules, chart: Chart, cell: SolvedCell, sums: ByCount, by_worth: bool
) -> None:
    """Adds the cell's plays. A counter asks about one move at a time, and so does this."""
    column = column_of(rules, cell.dealer)
    so_far = Strategy(chart, [play for play in worths if play.upcard == column])
    merits, stakes = sums.value, sums.chance
    if by_worth:
        merits, stakes = sums.worth + _LEAST_BET * merits, sums.bets + _LEAST_BET * stakes
    undecided, moves = np.ones_like(sums.chance, np.bool), list(cell.legal)
    for question in [move for move in QUESTIONS if move in cell.legal]:
        others = [cell.legal.index(move) for move in moves if move is not question]
        if not others:
            break
        has_move = np.array([question in deals.legal for deals in cell.deals])
        asked = undecided & has_move[:, None]
        chances = (sums.chance * asked).sum(axis=0)
        merit, worth = (merits * asked).sum(axis=1), (sums.worth * asked).sum(axis=1)

        # What the move gains over the best of the others, at each count.
        own, counts = cell.legal.index(question), np.arange(len(COUNTS), dtype=np.int32)
        best_other = np.array(others, np.int32)[merit[others].argmax(axis=0)]
        gains = merit[own] - merit[best_other, counts]
        worth_gains = worth[own] - worth[best_other, counts]

        is_made = _counts_where_made(so_far, cell, moves, question)
        is_of_total = Move.SPLIT in cell.legal and question is not Move.SPLIT
        if is_of_total and (of_total := _play_of_total(so_far, cell, moves, question)):
            by_chart = _counts_where_made(Strategy(chart), cell, moves, question)
            worths[of_total] += _gained(worth_gains, is_made, by_chart)

        met = np.flatnonzero(chances)
        place, is_made_above = _best_index(gains[met])
        smaller_side = min(chances[met[:place]].sum(), chances[met[place:]].sum())
        if smaller_side > _RARE_COUNT * chances.sum():
            should_be_made = (counts >= met[place]) == is_made_above
            least_gain = _PAIR_GAIN * stakes.sum() if is_of_total else 0
            if _gained(gains, should_be_made, is_made) > least_gain:
                other = cell.legal[best_other[met[place - 1 if is_made_above else place]]]
                above, below = (question, other) if is_made_above else (other, question)
                play = IndexPlay(cell.row, column, COUNTS[met[place]], above, below)
                worths[play] = _gained(worth_gains, should_be_made, is_made)
                is_made = should_be_made
        undecided &= ~(asked & is_made)
        moves.remove(question)


def _best_index(gains: Floats) -> tuple[int, bool]:
    """The best place to start or stop making a move with these gains, and whether to start."""
    below = np.concatenate([[0], gains.cumsum()])  # the gain from all the counts below each place
    start, stop = int(below.argmin()), int(below.argmax())
    if below[-1] - below[start] >= below[stop]:
        return start, True
    return stop, False


def _gained(gains: Floats, is_made: AtCounts, was_made: AtCounts) -> float:
    """What is gained by making a move at these counts, in place of those."""
    return float(gains[is_made].sum() - gains[was_made].sum())


def _counts_where_made(
    strategy: Strategy, cell: SolvedCell, moves: list[Move], move: Move
) -> AtCounts:
    """Where the strategy makes this move, given a choice of `moves`."""
    is_made = np.zeros(len(COUNTS), np.bool)
    for count, chosen in strategy.plan(cell.example, cell.dealer, moves):
        is_made[COUNTS.index(count) :] = chosen is move
    return is_made


def _play_of_total(
    strategy: Strategy, pair: SolvedCell, moves: list[Move], question: Move
) -> IndexPlay | None:
    """The play that a pair takes from its total for this question, as 5,5 does from 10."""
    for count in (COUNTS[0], COUNTS[-1]):
        play = strategy.decide(pair.example, pair.dealer, moves, count).play
        if play and play.question is question:
            return play
    return None
