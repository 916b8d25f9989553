"""A plan for the player as they are, with the errors that the trainer has measured."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from upcard.analysis.planning.request import MeasuredErrors, PlanRequest
from upcard.engine import Move
from upcard.game.scores import load_scores
from upcard.game.training.drills import DRILLS
from upcard.game.training.memory import Memory, chart_with, load_memory
from upcard.solver.answers import answers_for
from upcard.store import Profile, Store
from upcard.strategy.chart import Chart
from upcard.strategy.policy import Policy
from upcard.strategy.rows import Column, Row

_ENOUGH_CELLS = 30  # of the chart that have been asked
_ENOUGH_COUNTS = 10  # running counts given in check-outs and quizzes
_TITLES = {drill.name: drill.title for drill in DRILLS}
_DRILL_OF_KIND = {"hard": "hard", "soft": "soft", "pair": "pairs"}

_Moves = dict[tuple[Row, Column], Move]


def with_my_errors(
    store: Store, profile: Profile, request: PlanRequest, chart: Chart
) -> PlanRequest:
    """The request, played with the profile's own chart and miscounts. `chart` is the table's.

    A skill with too few answers to go by is taken as flawless.
    """
    setup, first_drill = request.setup, None
    counts = load_scores(store, profile).counts if setup.count else []
    if setup.count and len(counts) < _ENOUGH_COUNTS:
        counts, first_drill = [], _TITLES["checkout"]
    cells_asked, wrong = _last_answers(load_memory(store, profile, request.table.rules), chart)
    if cells_asked < _ENOUGH_CELLS:
        cells_asked, wrong, first_drill = 0, {}, _TITLES["all"]
    errors = MeasuredErrors(
        moves_asked=cells_asked,
        counts_asked=len(counts),
        charts=_chart_by_drill(chart, wrong),
        counting_drill=_TITLES["checkout"],
        first_drill=first_drill,
    )
    own = chart_with(chart, wrong) if wrong else None
    setup = setup._replace(chart=own, miscounts=_miscounts(counts))
    return replace(request, setup=setup, errors=errors)


def requests_as_me(requests: Sequence[PlanRequest], profile_name: str | None) -> list[PlanRequest]:
    """The requests with the errors of a profile in the user's saves. It solves their tables."""
    with Store.open() as store:
        profile = store.profile(profile_name)
        return [
            with_my_errors(store, profile, request, answers_for(request.table.rules).chart)
            for request in requests
        ]


def _last_answers(memory: Memory, chart: Chart) -> tuple[int, _Moves]:
    """How many of the chart's cells have been asked, and the last answers that were wrong."""
    asked, wrong = 0, {}
    for row, column in product(chart.rows, chart.columns):
        if recall := memory.recall(row, column):
            asked += 1
            if recall.wrong:
                wrong[row, column] = recall.wrong
    return asked, wrong


def _chart_by_drill(chart: Chart, wrong: _Moves) -> dict[str, Policy]:
    """For each drill's title, the chart with only the errors that the drill would mend."""
    by_drill: dict[str, _Moves] = defaultdict(dict)
    for (row, column), made in wrong.items():
        is_on_surrender = Move.SURRENDER in (made, chart.cell(row, column)[0])
        drill = "surrender" if is_on_surrender else _DRILL_OF_KIND.get(row.kind, "all")
        by_drill[drill][row, column] = made
    return {_TITLES[drill]: chart_with(chart, moves) for drill, moves in by_drill.items()}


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
