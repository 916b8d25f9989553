"""What the trainer has measured of a player: their own chart, and how often they miscount."""

from collections.abc import Mapping
from typing import NamedTuple

from upcard.engine import Move, Rules
from upcard.game.scores import load_scores
from upcard.game.training.drills import DRILLS, Drill
from upcard.game.training.memory import Memory, memory_topic
from upcard.game.training.syllabus import topic_name
from upcard.store import Profile, Store
from upcard.strategy.chart import Chart, cell_of
from upcard.strategy.rows import Column, Row

ENOUGH_CELLS = 30  # of the chart that have been asked
ENOUGH_COUNTS = 10  # running counts given in check-outs and quizzes

_DRILL_OF_KIND = {"hard": "hard", "soft": "soft", "pair": "pairs"}

WrongMoves = Mapping[tuple[Row, Column], Move]


class Skill(NamedTuple):
    chart: Chart  # the last answer where that was wrong, and the right move elsewhere
    chart_by_drill: dict[str, Chart]  # with only the errors that one drill would mend
    cells_asked: int
    miscounts: float | None  # in 100 rounds; None with too few answers
    counts_asked: int
    first_drill: Drill | None  # the one to do first, if there are too few answers


def measured_skill(store: Store, profile: Profile, rules: Rules, chart: Chart) -> Skill:
    """The profile's skill at a table with these rules, whose basic strategy is `chart`."""
    memory = store.note(profile, memory_topic(rules), Memory())
    recalls = {
        (row, column): recall
        for row in chart.rows
        for column in chart.columns
        if (recall := memory.topics.get(topic_name(row, column)))
    }
    wrong = {cell: recall.wrong for cell, recall in recalls.items() if recall.wrong}
    by_drill: dict[str, dict[tuple[Row, Column], Move]] = {}
    for cell, move in wrong.items():
        by_drill.setdefault(_drill_for(chart, *cell, move), {})[cell] = move

    counts = load_scores(store, profile).counts
    miscounts = _miscounts(counts) if len(counts) >= ENOUGH_COUNTS else None
    wanted = "all" if len(recalls) < ENOUGH_CELLS else "checkout" if miscounts is None else None
    return Skill(
        chart_with(chart, wrong),
        {drill: chart_with(chart, errors) for drill, errors in by_drill.items()},
        len(recalls),
        miscounts,
        len(counts),
        next((drill for drill in DRILLS if drill.name == wanted), None),
    )


def chart_with(chart: Chart, moves: WrongMoves) -> Chart:
    """The chart with these moves in their cells. Where one is not on offer, the cell decides."""
    rows = {row: list(cells) for row, cells in chart.rows.items()}
    for (row, column), move in moves.items():
        rows[row][chart.columns.index(column)] = cell_of([move, chart.cell(row, column)[-1]])
    return Chart(rows, chart.columns)


def _drill_for(chart: Chart, row: Row, column: Column, made: Move) -> str:
    if Move.SURRENDER in (made, chart.cell(row, column)[0]):
        return "surrender"
    return _DRILL_OF_KIND.get(row.kind, "all")


def _miscounts(counts: list[tuple[int, bool]]) -> float:
    """The errors in 100 rounds at which as many answers would be wrong as were.

    An answer after several rounds is right only if none of them went wrong. Two errors that cancel
    are too rare to allow for.
    """
    rights = sum(is_right for _, is_right in counts)

    def expected_rights(chance: float) -> float:
        return sum((1 - chance) ** rounds for rounds, _ in counts)

    tenths = min(range(1001), key=lambda tenths: abs(expected_rights(tenths / 1000) - rights))
    return tenths / 10
