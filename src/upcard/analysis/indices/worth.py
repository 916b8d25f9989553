"""What each index play is worth: the win with all the plays, less the win without that one."""

from collections import defaultdict
from collections.abc import Sequence

from upcard.analysis.indices.by_count import PLACES, ByCount, moves_by_count
from upcard.counting import IndexPlay, Strategy
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Column, Row, example_of

Worths = dict[IndexPlay, float]  # in units a round, the most valuable first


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
