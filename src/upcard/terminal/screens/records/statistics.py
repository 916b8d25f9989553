"""A table's statistics, with a plot of the bankroll."""

from math import ceil

from textual.geometry import Region

from upcard.game import records
from upcard.terminal.draw.plot import draw_bankroll
from upcard.terminal.screens.records.tabs import RecordsPage
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.palette import MUTED, TEXT

_IN_A_COLUMN = 4


class StatisticsPage(RecordsPage):
    label = "Statistics"

    def load(self) -> None:
        self._statistics = records.statistics(self.session.store, self.session.profile, self.table)

    def paint(self, canvas: Canvas) -> None:
        area, statistics = self.tabs(canvas), self._statistics
        widest = max(len(label + value) for label, value in statistics.figures) + 1
        columns = 3 if 3 * widest + 6 <= area.width else 2
        rows = max(ceil(len(statistics.figures) / columns), _IN_A_COLUMN)
        width = min((area.width - 3 * (columns - 1)) // columns, 38)
        for place, (label, value) in enumerate(statistics.figures):
            column, row = divmod(place, rows)
            x, y = area.x + column * (area.width - width) // (columns - 1), area.y + row
            canvas.text(x, y, label, MUTED)
            canvas.right(x + width, y, value, TEXT, bold=True)
        plot = Region(area.x, area.y + rows + 1, area.width, min(area.height - rows, 30))
        draw_bankroll(canvas, plot, statistics, has_money=self.table.house.money)
