"""Luck or skill: where a player's result came from."""

from functools import partial

from textual.geometry import Region

from upcard.game.coach.review import Review, start_review
from upcard.game.view import words
from upcard.terminal.screens.records.tabs import RecordsPage
from upcard.terminal.screens.session import WORKING
from upcard.terminal.toolkit.canvas import Canvas, centred, clip
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import GOLD, MUTED, RULE, TEXT, VERDICTS


class ReviewPage(RecordsPage):
    label = "Luck or skill"

    def load(self) -> None:
        session, self.awaited = self.session, WORKING
        self._review: Review | None = None
        self._asked = start_review(session.store, session.profile, self.scope, session.solver)
        self.when_done(self._asked, partial(self._hear, self._asked))

    def keys(self) -> list[Shortcut]:
        return [self.scope_key(), *super().keys()]

    def _hear(self, asked: object, review: Review) -> None:
        if asked is self._asked:
            self._review = review

    def paint(self, canvas: Canvas) -> None:
        area, review = self.tabs(canvas), self._review
        if not review or not review.rounds:
            canvas.paragraph(area, area.y, review.verdict if review else self.awaited, MUTED)
            return
        area = centred(area.grow((0, 0, 1, 0)), 100, area.height + 1)
        y = canvas.paragraph(area, _sum(canvas, area, review) + 1, review.verdict) + 1
        if not review.habits:
            canvas.text(area.x, y, "No costly habits were found.", GOLD, bold=True)
            return
        rows = [("Costliest habits", "You chose", "Right play", "Times", "Cost")]
        rows += [(*(h.spot, h.made, h.right), f"{h.times:,}", h.cost.text) for h in review.habits]
        for place, (spot, made, right, times, cost) in enumerate(rows[: area.bottom - y]):
            figures = f"{made:<11}{right:<11}{times:>7}{clip(cost, 12):>14}"
            ink, room = TEXT if place else GOLD, area.width - len(figures) - 1
            canvas.text(area.x, y + place, clip(spot, room), ink, bold=not place)
            canvas.right(area.right, y + place, figures, ink, bold=not place)


def _sum(canvas: Canvas, area: Region, review: Review) -> int:
    """The parts, added up. Gives the row after them."""
    rule = area.y + len(review.parts)
    rows = [*enumerate(review.parts, area.y), (rule + 1, review.result)]
    end = area.x + max(len(part.label) + len(part.amount.text) for _, part in rows) + 3
    for y, part in rows:
        ink = VERDICTS[words.verdict(part.amount.cents)]
        canvas.text(area.x, y, part.label, TEXT, bold=part is review.result)
        canvas.right(end, y, part.amount.text, ink, bold=True)
        canvas.text(end + 3, y, clip(part.note, area.right - end - 3), MUTED)
    canvas.text(area.x, rule, "─" * (end - area.x), RULE)
    return rule + 2
