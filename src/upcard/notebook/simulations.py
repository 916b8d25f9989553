"""A simulation, as a notebook wants it."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec

from upcard.notebook.display import frame, html_text, shown
from upcard.reports.sim.data import sim_data
from upcard.reports.sim.text import sim_text
from upcard.sim import simulation
from upcard.sim.cluster import ClusterLost
from upcard.sim.result import Simulation

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

Options = ParamSpec("Options")


class ShownSimulation(Simulation):
    """Printed, it is the report of `upcard sim`."""

    def to_frame(self, *, by_count: bool = False) -> "DataFrame":
        """A row for each figure, with its `value` and `stderr`; or a row for each count."""
        if by_count:
            rows: Any = sim_data(self)["by_count"]
            return frame(rows, ["count"], () if rows else ["count"])
        known = ((name, figure) for name, figure in self.figures._asdict().items() if figure)
        return frame(({"figure": name} | figure._asdict() for name, figure in known), ["figure"])

    def plot(self) -> "Figure":
        from upcard.reports.sim.plot import sim_figure

        return shown(sim_figure(self))

    def _repr_html_(self) -> str:
        return f"<pre>{html_text(str(self))}</pre>"

    def __str__(self) -> str:
        return sim_text(self)


def _shown(result: Simulation) -> ShownSimulation:
    return ShownSimulation(**{field.name: getattr(result, field.name) for field in fields(result)})


def _showing(run: Callable[Options, Simulation]) -> Callable[Options, ShownSimulation]:
    @wraps(run, assigned=("__name__", "__doc__"))
    def simulate(*args: Options.args, **options: Options.kwargs) -> ShownSimulation:
        try:
            return _shown(run(*args, **options))
        except (simulation.Stopped, ClusterLost) as stop:
            if stop.result:
                stop.result = _shown(stop.result)
            raise

    return simulate


simulate = _showing(simulation.simulate)
