"""Past rounds, a page at a time."""

from functools import partial

from upcard.game.records import history as records
from upcard.game.records.history import HistoryLine
from upcard.game.view import words
from upcard.terminal.draw.canvas import Canvas, clip
from upcard.terminal.draw.palette import GOLD, INK, MUTED, RULE, TEXT, VERDICTS
from upcard.terminal.keys import Key
from upcard.terminal.screens.export import ask_to_export
from upcard.terminal.screens.records import RecordsPage

_BLOCK = 200  # rounds. Three are kept: the one with the chosen round, and its neighbours.


class HistoryPage(RecordsPage):
    tab = 1

    def load(self) -> None:
        self._chosen = self._top = 0  # counted from the newest round
        self._rows = 1
        self._fetch(0)

    def keys(self) -> list[Key]:
        steps = {"up": -1, "down": 1, " ": self._rows, "home": -self._chosen}
        return [
            *(Key(name, "", partial(self._move, rows)) for name, rows in steps.items()),
            Key("pagedown", "Older", partial(self._move, self._rows)),
            Key("pageup", "Newer", partial(self._move, -self._rows)),
            self.scope_key(),
            Key("e", "Export", lambda: self.visit(ask_to_export(self.player, self.scope))),
            *super().keys(),
        ]

    def _fetch(self, first: int) -> None:
        store, profile = self.player.store, self.player.profile
        self._lines = records.history(store, profile, self.scope, 3 * _BLOCK, first)
        self._first = first

    def _move(self, rows: int) -> None:
        wanted = max(self._chosen + rows, 0)
        first = max(wanted // _BLOCK - 1, 0) * _BLOCK
        if first != self._first:
            self._fetch(first)
        self._chosen = max(min(wanted, self._first + len(self._lines) - 1), 0)

    def paint(self, canvas: Canvas) -> None:
        area = self.tabs(canvas)
        if not self._lines:
            canvas.text(area.x, area.y, "No rounds have been played here yet.", MUTED)
            return
        self._rows = rows = min(area.height - 3, _BLOCK // 2)
        self._top = max(min(self._top, self._chosen), self._chosen - rows + 1)
        shown = self._lines[self._top - self._first :][:rows]
        heads = ("Table" if self.every_table else "Round", "Bet", "You", "Dealer", "Result", "Net")
        cells = [heads, *map(self._cells, shown)]
        widths = _widths(cells, area.width - 2)
        for place, (row, y) in enumerate(zip(cells, area.line_range, strict=False), self._top - 1):
            inks = [MUTED if row is heads else TEXT] * len(row)
            if row is not heads:
                band = area._replace(y=y, height=1)
                canvas.clickable(band, partial(self._move, place - self._chosen))
                if net := shown[place - self._top].net:
                    inks[-1] = VERDICTS[words.verdict(net.cents)]
                if place == self._chosen:
                    canvas.fill(band, GOLD)
                    inks = [INK] * len(row)
            x = area.x + 1
            for column, (text, width, ink) in enumerate(zip(row, widths, inks, strict=True)):
                text = clip(text, width)
                canvas.text(x, y, text.rjust(width) if column in (1, 5) else text, ink)
                x += width + 2
        line = self._lines[self._chosen - self._first]
        canvas.text(area.x, area.bottom - 2, "─" * area.width, RULE)
        moves = line.moves.replace(" ", ", ") or "no moves"
        detail = f"{line.when}  {line.player} against {line.dealer}: {moves}"
        canvas.paragraph(area.grow((0, -1, 1, -1)), area.bottom - 1, detail, MUTED)

    def _cells(self, line: HistoryLine) -> tuple[str, ...]:
        first = line.table if self.every_table else f"{line.number:,}"
        net = line.net.text if line.net else ""
        return first, line.bet, line.player, line.dealer, line.result, net


def _widths(rows: list[tuple[str, ...]], room: int) -> list[int]:
    """Each column as wide as it needs, with the widest giving way; the hands take what is spare."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    room -= 2 * (len(widths) - 1)
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    spare = room - sum(widths)
    widths[2] += spare - spare // 2
    widths[3] += spare // 2
    return widths
