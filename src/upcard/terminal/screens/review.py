"""Luck or skill: where a player's result came from."""

from functools import partial

from textual.geometry import Region

from upcard.game.coach.review import Review, start_review
from upcard.game.view import words
from upcard.terminal.draw.canvas import Canvas, centred, clip
from upcard.terminal.draw.palette import GOLD, MUTED, RULE, TEXT, VERDICTS
from upcard.terminal.keys import Key
from upcard.terminal.page import WORKING
from upcard.terminal.screens.records import RecordsPage


class ReviewPage(RecordsPage):
    tab = 2

    def load(self) -> None:
        player = self.player
        self._review: Review | None = None
        self._asked = start_review(player.store, player.profile, self.scope, player.solver)
        self.when_done(self._asked, partial(self._hear, self._asked))

    def keys(self) -> list[Key]:
        return [self.scope_key(), *super().keys()]

    def _hear(self, asked: object, review: Review) -> None:
        if asked is self._asked:
            self._review = review

    def paint(self, canvas: Canvas) -> None:
        area, review = self.tabs(canvas), self._review
        if not review or not review.rounds:
            canvas.text(area.x, area.y, review.verdict if review else WORKING, MUTED)
            return
        area = centred(area.grow((0, 0, 1, 0)), 100, area.height + 1)
        y = canvas.paragraph(area, _sum(canvas, area, review) + 1, review.verdict) + 1
        if not review.habits:
            canvas.text(
                area.x, y, "No costly habits: you have followed the chart.", GOLD, bold=True
            )
            return
        rows = [("Costliest habits", "You chose", "Right play", "Times", "Cost")]
        rows += [(*(h.spot, h.made, h.right), f"{h.times:,}", h.cost.text) for h in review.habits]
        for place, (spot, made, right, times, cost) in enumerate(rows[: area.bottom - y]):
            figures = f"{made:<11}{right:<11}{times:>7}{clip(cost, 12):>14}"
            ink, room = TEXT if place else GOLD, area.width - len(figures) - 1
            canvas.text(area.x, y + place, clip(spot, room), ink, bold=not place)
            canvas.right(area.right, y + place, figures, ink, bold=not place)


def _sum(canvas: Canvas, area: Region, review: Review) -> int:
    """The three parts, added up. Gives the row after them."""
    parts = {0: review.edge, 1: review.mistakes, 2: review.luck, 4: review.result}
    end = area.x + 18 + max(len(part.amount.text) for part in parts.values())
    for row, part in parts.items():
        y, ink = area.y + row, VERDICTS[words.verdict(part.amount.cents)]
        canvas.text(area.x, y, part.label, TEXT, bold=part is review.result)
        canvas.right(end, y, part.amount.text, ink, bold=True)
        canvas.text(end + 3, y, clip(part.note, area.right - end - 3), MUTED)
    canvas.text(area.x, area.y + 3, "─" * (end - area.x), RULE)
    return area.y + 5
