"""From each move's sums at each count to index plays, and to what each play is worth."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from upcard.analysis.indices.by_count import PLACES, ByCount, moves_by_count
from upcard.analysis.indices.decisions import Floats
from upcard.counting import COUNTS, IndexPlay, Strategy
from upcard.counting.indices import QUESTIONS
from upcard.engine import Move
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Column, Row, dealer_hands, example_of, total_row

Worths = dict[IndexPlay, float]  # in units a round, the most valuable first

_RARE_COUNT = 0.002  # each side of an index has at least this share of the hand's decisions
_PAIR_GAIN = 1e-3  # a pair departs from its total's index only for this much of its bet
_LEAST_BET = 1e-4  # units; it gives a risk-averse index a meaning at counts that are sat out


def find_plays(chart: Chart, cells: Sequence[ByCount], *, by_worth: bool) -> list[IndexPlay]:
    """Every index play.

    An index is where another move starts to win more with a flat bet. `by_worth`, it is where
    that move starts to be worth more with the ramp, allowing for risk.
    """
    by_column: dict[Column, list[IndexPlay]] = defaultdict(list)
    # Totals come before pairs, which follow their total's index unless they have their own.
    for sums in sorted(cells, key=lambda sums: Move.SPLIT in sums.cell.legal):
        plays = by_column[sums.cell.column]
        plays += _plays_of_cell(Strategy(chart, plays), sums, by_worth)
    return [play for plays in by_column.values() for play in plays]


def _plays_of_cell(so_far: Strategy, sums: ByCount, by_worth: bool) -> Iterator[IndexPlay]:
    """A counter asks about one move at a time, for the hands not yet decided, and so does this."""
    cell, wins, bets = sums.cell, sums.value, sums.chance
    if by_worth:
        wins, bets = sums.worth + _LEAST_BET * wins, sums.bets + _LEAST_BET * bets
    undecided, moves = np.ones_like(sums.chance, np.bool), list(cell.legal)
    for question in [move for move in QUESTIONS if move in cell.legal]:
        others = [cell.legal.index(move) for move in moves if move is not question]
        if not others:
            break
        has_move = np.array([question in deals.legal for deals in cell.deals])
        asked = undecided & has_move[:, None]
        chances, by_move = (sums.chance * asked).sum(axis=0), (wins * asked).sum(axis=1)

        # At each count: what the move gains over the best other one, and whether it is made now.
        own = cell.legal.index(question)
        gains = by_move[own] - by_move[others].max(axis=0)
        is_made = moves_by_count(so_far, cell, cell.example, moves) == own

        met = np.flatnonzero(chances)
        cut, is_made_above = _best_cut(gains[met])
        below, above = met[:cut], met[cut:]
        if min(chances[below].sum(), chances[above].sum()) > _RARE_COUNT * chances.sum():
            should_be_made = (above[0] <= PLACES) == is_made_above
            follows_total = Move.SPLIT in cell.legal and question is not Move.SPLIT
            least_gain = _PAIR_GAIN * bets.sum() if follows_total else 0
            if gains[should_be_made].sum() - gains[is_made].sum() > least_gain:
                # The best over its whole side, so that the play is sound without any other.
                on_other_side = by_move[others][:, below if is_made_above else above].sum(axis=1)
                other = cell.legal[others[int(on_other_side.argmax())]]
                choices = (question, other) if is_made_above else (other, question)
                yield IndexPlay(cell.row, cell.column, COUNTS[above[0]], *choices)
                is_made = should_be_made
        undecided &= ~(asked & is_made)
        moves.remove(question)


def _best_cut(gains: Floats) -> tuple[int, bool]:
    """The best place to start or stop making a move with these gains, and whether to start."""
    below = np.concatenate([[0], gains.cumsum()])  # the gain from all the counts below each place
    start, stop = int(below.argmin()), int(below.argmax())
    if below[-1] - below[start] >= below[stop]:
        return start, True
    return stop, False


def worths_of(plays: Sequence[IndexPlay], chart: Chart, cells: Sequence[ByCount]) -> Worths:
    """What each play adds to the others, in units a round."""
    # A play bears only on hands of its total, which may be in several cells: 10 takes in 5,5.
    cells_of_total: dict[object, list[ByCount]] = defaultdict(list)
    for sums in cells:
        cells_of_total[_total_and_column(sums.cell.row, sums.cell.column)].append(sums)
    plays_of_total: dict[object, list[IndexPlay]] = defaultdict(list)
    for play in plays:
        plays_of_total[_total_and_column(play.row, play.upcard)].append(play)

    worths = {}
    for total, together in plays_of_total.items():
        with_all = _win(Strategy(chart, together), cells_of_total[total])
        for play in together:
            without = Strategy(chart, [other for other in together if other != play])
            worths[play] = with_all - _win(without, cells_of_total[total])
    return {play: worths[play] for play in sorted(worths, key=worths.__getitem__, reverse=True)}


def exceptions_for_pairs(
    plays: Sequence[IndexPlay], chart: Chart
) -> dict[IndexPlay, list[IndexPlay]]:
    """For each play on a total, the plays by which a pair that is not split departs from it."""
    exceptions = defaultdict(list)
    for own in plays:
        if not own.row or own.row.kind != "pair" or own.question is Move.SPLIT:
            continue
        pair, dealer = example_of(own.row), dealer_hands(own.upcard)[0]
        if chart.move(pair, dealer, (Move.SPLIT, Move.HIT, Move.STAND)) is Move.SPLIT:
            continue
        total = total_row(pair)
        for play in plays:
            is_of_total = play.row and (play.row.kind, play.row.hand) == (total.kind, total.hand)
            if is_of_total and (play.upcard, play.question) == (own.upcard, own.question):
                exceptions[play].append(own)
    return dict(exceptions)


def _total_and_column(row: Row | None, column: Column) -> tuple[int | None, Column]:
    return example_of(row).total if row else None, column


def _win(strategy: Strategy, cells: Sequence[ByCount]) -> float:
    """What the strategy's moves in these cells win in a round, with the ramp."""
    win = 0.0
    for sums in cells:
        for place, deals in enumerate(sums.cell.deals):
            moves = moves_by_count(strategy, sums.cell, deals.example, deals.legal)
            win += float(sums.worth[moves, place, PLACES].sum())
    return win
