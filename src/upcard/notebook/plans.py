"""Plans, as a notebook wants them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, overload

from upcard.analysis.planning.plan import Plan
from upcard.analysis.planning.planner import Planner
from upcard.analysis.planning.request import BadFields, read_requests
from upcard.notebook.display import frame, html_table, html_text, shown
from upcard.reports.plan import rows
from upcard.reports.plan.card import plan_card
from upcard.reports.plan.data import plan_data
from upcard.reports.plan.text import plans_text
from upcard.reports.plan.words import answer_in_sentences, at_table
from upcard.sim.options import Number, OnProgress, no_progress
from upcard.tables import TableLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class _ShownPlans:
    """Plans that show themselves. Printed, they are the report of `upcard plan`."""

    @property
    def plans(self) -> Sequence[Plan]:
        raise NotImplementedError

    def to_frame(self) -> "DataFrame":
        """A row for each table, with the keys of `upcard plan --json`."""
        return frame(map(plan_data, self.plans), ["table"])

    def plot(self) -> "Figure":
        """Bankrolls over time, and how the trips end."""
        from upcard.reports.plan.plot import plans_figure

        return shown(plans_figure(self.plans))

    def card(self) -> "Figure":
        """The chart, index plays and bets to take along, for the best table."""
        return shown(plan_card(self.plans[0]))

    def _repr_html_(self) -> str:
        parts = [f"<p>{html_text(' '.join(answer_in_sentences(self.plans)))}</p>"]
        for each in self.plans:
            if each.count and (bets := rows.bet_rows(each)):
                headings = [each.count.noun.capitalize(), f"Bet {at_table(each)}"]
                parts.append(html_table(bets, headings))
        titles = ["", *(each.table.title for each in self.plans)]
        return "".join([*parts, html_table(rows.side_by_side(self.plans), titles)])

    def __str__(self) -> str:
        return plans_text(self.plans)


class ShownPlan(_ShownPlans, Plan):
    """The plan for one table."""

    @property
    def plans(self) -> Sequence[Plan]:
        return [self]


class Comparison(_ShownPlans, list[ShownPlan]):
    """A plan for each table, the best first."""

    @property
    def plans(self) -> Sequence[Plan]:
        return self


@overload
def plan(tables: TableLike, bankroll: Number | None = None, **options: Any) -> ShownPlan: ...
@overload
def plan(
    tables: Iterable[TableLike], bankroll: Number | None = None, **options: Any
) -> Comparison: ...
def plan(
    tables: TableLike | Iterable[TableLike],
    bankroll: Number | None = None,
    *,
    profile: str | None = None,
    progress: OnProgress = no_progress,
    **options: Any,
) -> ShownPlan | Comparison:
    """The plan for one table, or a list of them, best first, for a list of tables.

    With no `bankroll`, its `trip_bankroll` says how much to bring. The options are those of
    `upcard plan`, such as bet=15, hours=4, side="21+3=5", count="hilo" or leave_below=-1.
    With as_me=True it prices the errors of the `profile`.
    """
    try:
        requests = read_requests(tables, bankroll=bankroll, **options)
    except BadFields as error:  # here a table's key is a keyword, and needs no --set
        problems = {name: said.replace("--set ", "") for name, said in error.problems.items()}
        raise BadFields(problems) from None
    if options.get("as_me"):
        from upcard.game.training.as_me import requests_as_me

        requests = requests_as_me(requests, profile)
    plans = Comparison(ShownPlan(**vars(made)) for made in Planner().plans(requests, progress))
    return plans[0] if isinstance(tables, TableLike) else plans
