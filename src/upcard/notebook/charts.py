"""Basic strategy, as a notebook wants it."""

from typing import TYPE_CHECKING, Any

from upcard.analysis.short_chart import DEFAULT_RULES, FoundRules, short_chart_for
from upcard.notebook.display import frame, html_text, shown
from upcard.reports.chart.layout import Block, lay_out
from upcard.reports.chart.squares import INK, Square
from upcard.reports.chart.text import chart_lines, rule_lines
from upcard.solver import study
from upcard.strategy.chart import Chart
from upcard.strategy.rows import row_headings
from upcard.tables import Table, TableLike, load_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_WIDTH = 80


class ShownChart(Chart):
    """A `Chart` that knows its table. Printed, it is what `upcard chart` shows."""

    def __init__(self, chart: Chart, table: Table) -> None:
        super().__init__(chart.rows, chart.columns)
        self.table, self._chart = table, chart

    def to_frame(self) -> "DataFrame":
        """A row for each hand and a column for each dealer's card, with codes such as `Dh`."""
        headings, *lines = self.to_lines()
        records = (dict(zip(headings, line, strict=True)) for line in lines)
        return frame(records, row_headings(self.rows))

    def plot(self) -> "Figure":
        """The card that `upcard chart -o` prints."""
        from upcard.reports.chart.picture import card_figure

        return shown(card_figure(self.table, self))

    def _repr_html_(self) -> str:
        layout = lay_out(self.table, self)
        parts = "".join(
            f"<div>{html_text(part.title)}</div>"
            '<div style="display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-start">'
            f"{''.join(map(_block, part.blocks))}</div>"
            for part in layout.parts
        )
        legend = " ".join(
            f"{_square('span', each)} {html_text(says)}" for each, says in layout.legend
        )
        heading = f"<b>{html_text(layout.title)}</b>: {html_text(layout.rules)}"
        return f"<p>{heading}</p>{parts}<p>{legend}</p>"

    def __str__(self) -> str:
        lines = chart_lines(lay_out(self.table, self), _WIDTH)
        return "\n".join(line.plain.rstrip() for line in lines)

    def __eq__(self, other: object) -> bool:
        """It equals the plain chart. A user's subclass does not, as it may play otherwise."""
        return type(self) is ShownChart and self._chart == other

    __hash__ = Chart.__hash__

    def __reduce__(self) -> Any:
        return ShownChart, (self._chart, self.table)


def basic_chart(table: TableLike = "vegas", **keys: object) -> ShownChart:
    """Basic strategy, derived for the table with any of its keys changed, such as `decks=2`."""
    table = load_table(table, keys)
    return ShownChart(study.basic_chart(table), table)


class ShownRules(FoundRules):
    """A few rules, which `edge` and `simulate` take as a strategy. Printed, they are a list."""

    def to_frame(self) -> "DataFrame":
        """A row for each rule, with its move, kind, hands, upcards, text and reason."""
        return frame(map(vars, self.rules))

    def plot(self) -> "Figure":
        """The card that `upcard chart --short -o` prints."""
        from upcard.reports.chart.picture import rules_figure

        return shown(rules_figure(self))

    def _repr_html_(self) -> str:
        *rules, otherwise = (
            f"<b>{html_text(text)}</b> {html_text(reason)}" for _, text, reason in self.lines
        )
        heading = f"<p><b>{html_text(f'{self.heading}: {self.table.title}')}</b></p>"
        paragraphs = (otherwise, html_text(" ".join(self.notes)), html_text(self.cost))
        listed = "".join(f"<li>{rule}</li>" for rule in rules)
        return f"{heading}<ol>{listed}</ol>{''.join(f'<p>{each}</p>' for each in paragraphs)}"

    def __str__(self) -> str:
        return "\n".join(line.plain for line in rule_lines(self, _WIDTH))

    def __repr__(self) -> str:
        return f"<{self.heading}: {self.table.title}>"


def short_chart(table: TableLike = "vegas", n: int = DEFAULT_RULES, **keys: object) -> ShownRules:
    """The table's chart in `n` rules, with their exact return `ev` beside the `chart_ev`."""
    return ShownRules(**vars(short_chart_for(load_table(table, keys), n)))


def _block(block: Block) -> str:
    """One block of the chart, such as its hard totals, as an HTML table."""
    rows = ["".join(f"<th>{html_text(text)}</th>" for text in (block.title, *block.headings))]
    rows += [
        f"<th>{html_text(label)}</th>{''.join(_square('td', square) for square in squares)}"
        for label, squares, _ in block.lines
    ]
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _square(tag: str, square: Square) -> str:
    """One coloured square of the chart, as an HTML element with this tag."""
    style = f"background:{square.colour};color:{INK};text-align:center;padding:2px 6px"
    weight = ";font-weight:bold" if square.changed else ""
    return f'<{tag} style="{style}{weight}">{html_text(square.code)}</{tag}>'
