"""What the results share: frames, figures that Jupyter shows, and small HTML tables."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from upcard.reports.pictures import figure_bytes, find_fonts, put_title
from upcard.system.extras import require

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


def frame(
    rows: Iterable[Mapping[str, object]], index: Sequence[str] = (), columns: Sequence[str] = ()
) -> "DataFrame":
    """A data frame of these rows. `columns` are needed only where there may be no rows."""
    require("pandas", extra="notebook", needed_for="A data frame")
    import pandas

    found = pandas.DataFrame(list(rows), columns=list(columns) or None)
    return found.set_index(list(index)) if index else found


def shown(figure: "Figure") -> "Figure":
    """Returns the figure, made so that Jupyter draws it even if pyplot is not loaded."""
    find_fonts(figure)
    figure._repr_png_ = partial(figure_bytes, figure, "png")  # type: ignore[attr-defined]
    return figure


def new_axes(title: str, height: float = 3.2) -> tuple["Figure", Any]:
    """A figure with one titled, empty plot."""
    from matplotlib.figure import Figure

    figure = Figure((6.4, height), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    put_title(axes, title)
    return figure, axes


def html_text(text: str) -> str:
    """Escapes text for Jupyter, which would read two bare dollar signs as mathematics."""
    return escape(text).replace("$", "<span>$</span>")


def html_table(rows: Iterable[Sequence[object]], headings: Sequence[str] = ()) -> str:
    """A small table, in which the first cell of each row is its label."""
    lines = [_cells("th", headings)] if headings else []
    lines += [_cells("th", row[:1]) + _cells("td", row[1:]) for row in rows]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _cells(tag: str, cells: Iterable[object]) -> str:
    return "".join(
        f'<{tag} style="text-align:left">{html_text(str(cell))}</{tag}>' for cell in cells
    )
