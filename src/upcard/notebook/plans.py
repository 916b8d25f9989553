"""Plans, as a notebook wants them."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from upcard.analysis.planning import plan_rows, words
from upcard.analysis.planning.plan import Plan
from upcard.analysis.planning.plans import make_plans
from upcard.analysis.planning.request import read_request
from upcard.engine import Rules
from upcard.notebook.display import frame, html_table, html_text, shown
from upcard.reports.plan.data import plan_data
from upcard.reports.plan.text import plans_text
from upcard.sim.options import Number, OnProgress
from upcard.tables import Table, TableLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class _ShownPlans:
    """Printed, they are the report of `upcard plan`."""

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
        from upcard.reports.plan.card import plan_card

        return shown(plan_card(self.plans[0]))

    def _repr_html_(self) -> str:
        best, bets = self.plans[0], plan_rows.bet_rows(self.plans[0])
        titles = ["", *(plan.table.title for plan in self.plans)]
        return (
            f"<p>{html_text(' '.join(words.lead(self.plans)))}</p>"
            + (
                html_table(bets, [best.count.noun.capitalize(), "Bet"])
                if best.count and bets
                else ""
            )
            + html_table(plan_rows.side_by_side(self.plans), titles)
        )

    def __str__(self) -> str:
        return plans_text(self.plans)


class ShownPlan(_ShownPlans, Plan):
    @property
    def plans(self) -> Sequence[Plan]:
        return [self]


class Comparison(_ShownPlans, list[ShownPlan]):
    """A plan for each table, the best first."""

    @property
    def plans(self) -> Sequence[Plan]:
        return self


@overload
def plan(tables: TableLike, bankroll: Number, **options: Any) -> ShownPlan: ...
@overload
def plan(tables: Iterable[TableLike], bankroll: Number, **options: Any) -> Comparison: ...
def plan(
    tables: TableLike | Iterable[TableLike],
    bankroll: Number,
    *,
    progress: OnProgress = lambda done, total: None,
    **options: Any,
) -> ShownPlan | Comparison:
    """The plan for one table, or a list of them, best first, for a list of tables.

    The options are those of `upcard plan`: hours, goal, bet, progression, count, indices, risk,
    spread, bets, sit_out_below, others, spots, rounds_per_hour and seed.
    """
    plans = Comparison(
        ShownPlan(**{field.name: getattr(made, field.name) for field in fields(made)})
        for made in make_plans(read_request(tables, bankroll=bankroll, **options), progress)
    )
    return plans[0] if isinstance(tables, str | Path | Table | Rules) else plans
