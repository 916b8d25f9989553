"""A plan for the player as they are, with the errors that the trainer has measured."""

from collections.abc import Sequence
from dataclasses import replace

from upcard.analysis.planning.request import MeasuredErrors, PlanRequest
from upcard.game.training.drills import drill_named
from upcard.game.training.skill import ENOUGH_CELLS, measured_skill
from upcard.solver.answers import answers_for
from upcard.store import Profile, Store
from upcard.strategy.chart import Chart


def with_my_errors(
    store: Store, profile: Profile, request: PlanRequest, chart: Chart
) -> PlanRequest:
    """The request, played with the profile's own chart and miscounts. `chart` is the table's."""
    table, play = request.table, request.play
    skill = measured_skill(store, profile, table.rules, chart)
    knows_moves = skill.cells_asked >= ENOUGH_CELLS
    charts = skill.chart_by_drill if knows_moves else {}
    miscounts = skill.miscounts if play.count else None
    first_drill = skill.first_drill if play.count or not knows_moves else None
    errors = MeasuredErrors(
        moves_asked=skill.cells_asked if knows_moves else 0,
        counts_asked=0 if miscounts is None else skill.counts_asked,
        charts={drill_named(name, table).title: own for name, own in charts.items()},
        counting_drill=drill_named("checkout", table).title,
        first_drill=first_drill.title if first_drill else None,
    )
    play = play._replace(chart=skill.chart if charts else None, miscounts=miscounts or 0.0)
    return replace(request, play=play, errors=errors)


def requests_as_me(requests: Sequence[PlanRequest], profile_name: str | None) -> list[PlanRequest]:
    """The same for a profile in the user's own saves, solving each table if it must."""
    with Store.open() as store:
        profile = store.profile(profile_name)
        return [
            with_my_errors(store, profile, request, answers_for(request.table.rules).chart)
            for request in requests
        ]
