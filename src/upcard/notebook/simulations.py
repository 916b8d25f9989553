"""A simulation, as a notebook wants it."""

from collections.abc import Callable
from dataclasses import fields
from functools import cached_property, wraps
from io import BytesIO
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

    @cached_property
    def log(self) -> "DataFrame | None":
        """Every round, with the columns of `upcard sim --log`. None unless run with `log=True`."""
        if self.log_csv is None:
            return None
        import pandas

        # A round with no moves has empty text there, and only a count can be missing.
        types = {"bet": float, "cards": str, "moves": str, "net": float, "bets": str}
        return pandas.read_csv(
            BytesIO(self.log_csv), dtype=types, keep_default_na=False, na_values={"count": ""}
        )

    def to_frame(self, *, by_count: bool = False) -> "DataFrame":
        """A row for each figure, with its `value` and `stderr`; or a row for each count."""
        if by_count:
            rows: Any = sim_data(self)["by_count"]
            return frame(rows, ["count"], () if rows else ["count"])
        known = ((name, figure) for name, figure in self.figures._asdict().items() if figure)
        return frame(({"figure": name} | figure._asdict() for name, figure in known), ["figure"])

    def plot(self) -> "Figure":
        """The picture that `upcard sim --plot` draws."""
        from upcard.reports.sim.plot import sim_figure

        return shown(sim_figure(self))

    def _repr_html_(self) -> str:
        return f"<pre>{html_text(str(self))}</pre>"

    def __str__(self) -> str:
        return sim_text(self)


def _shown(result: Simulation) -> ShownSimulation:
    return ShownSimulation(**{field.name: getattr(result, field.name) for field in fields(result)})


def _showing(run: Callable[Options, Simulation]) -> Callable[Options, ShownSimulation]:
    """Wraps `simulate`, so that its result shows itself even when the run is cut short."""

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
