"""The bet slip's fields and chips. It keeps what is typed, and the seat says what that comes to."""

from functools import partial

from textual.geometry import Region

from upcard.engine import Move
from upcard.engine.spot import MAX_OWN_SPOTS
from upcard.game.seat import Seat
from upcard.game.view import words
from upcard.game.view.model import Chip, Limits, Slip, View
from upcard.terminal.draw.chips import draw_chip
from upcard.terminal.toolkit.canvas import Canvas, clip
from upcard.terminal.toolkit.gate import now
from upcard.terminal.toolkit.keys import button_width, draw_button
from upcard.terminal.toolkit.palette import GOLD, MUTED
from upcard.terminal.toolkit.typed_line import MAX_TYPED, TypedLine

FIGURES = "0123456789$.-"  # what a bet can begin with
_FIELD_WIDTHS = (13, 10, 8)  # for one spot, two and three
_WITHIN_A_WORD = 1.5  # seconds from one letter to the next
_MOVE_KEYS = {words.offer(move).key for move in Move}


class BetSlip:
    def __init__(self, seat: Seat, view: View) -> None:
        self._seat = seat
        self._marked_cents = 0
        self._letter_time = 0.0
        self.clear()
        self.show(view)

    def clear(self) -> None:
        self._fields = [TypedLine(FIGURES) for _ in range(MAX_OWN_SPOTS)]  # in the order dealt
        self._chosen: int | None = None  # the spot being changed; None is all of them
        self._letters = ""  # the last keys, when they were letters that no field took

    def show(self, view: View) -> None:
        """Put what is typed on this View's slip."""
        self._view = view
        self.slip: Slip = self._seat.slip(self._typed()) if self.typed else view.slip

    @property
    def typed(self) -> str:
        """What is typed in the first field that holds anything."""
        return next((field.typed for field in self._fields if field.typed), "")

    @property
    def is_in_a_word(self) -> bool:
        """Whether the last keys were letters, and not only those of moves pressed too late."""
        return now() - self._letter_time < _WITHIN_A_WORD and self._spells_a_word()

    def deal(self) -> View:
        """Stake what the slip shows. A stray letter is passed over, but "ten" is refused."""
        bets = [circle.typed for circle in self.slip.spots]
        if len(self._letters) > 2 and self._spells_a_word():
            bets = [self._letters for _ in bets]
        view = self._seat.deal(bets, {circle.name: circle.typed for circle in self.slip.sides})
        self.clear()
        return view

    def end_figure(self) -> None:
        """What was typed stays to be mended, and the next figure takes its place."""
        self._letters = ""
        for field in self._fields:
            field.suggest(field.typed)

    def take(self, key: str) -> None:
        """A key that edits the slip. During a round, only the next bet can be typed."""
        if limits := self._view.limits:
            self._note_letter(key)
            self._edit(key, limits)
        elif key in FIGURES or key in (",", "backspace"):
            for field in self._fields:
                field.edit(key)
        self.show(self._view)

    def paste(self, text: str) -> None:
        for spot in self._chosen_spots():
            self._fields[spot].add(text)
        self.show(self._view)

    def draw(self, canvas: Canvas, y: int, limits: Limits) -> None:
        """The fields lie in the order of their spots, the first dealt at the right."""
        spots = self._view.slip.spots
        field_width = _FIELD_WIDTHS[len(spots) - 1]
        labels = [f"${chip.label}" if len(spots) == 1 else chip.label for chip in limits.chips]
        rack_width = sum(len(label) + 4 for label in labels)
        fields_width = len("Bet ") + len(spots) * (field_width + 1)
        width = fields_width + rack_width + 3 + button_width("enter", "Deal")
        x = canvas.text((canvas.width - width) // 2, y, "Bet ", MUTED)
        for spot, circle in reversed(list(enumerate(spots))):
            area = Region(x, y, field_width, 1)
            last_bet = clip(circle.stake.text, field_width - 2) if circle.stake else ""
            self._fields[spot].draw(canvas, area, last_bet, active=spot in self._chosen_spots())
            canvas.clickable(area, partial(self._choose, spot))
            x += field_width + 1
        for chip, label in zip(limits.chips, labels, strict=True):
            end = draw_chip(canvas, x + 2, y, chip, label)
            if chip.cents == self._marked(limits):
                canvas.text(x + 1, y, "▸", GOLD, bold=True)
                canvas.text(end, y, "◂", GOLD, bold=True)
            canvas.clickable(Region(x + 1, y, end - x, 1), partial(self._put_down, chip))
            x = end
        draw_button(canvas, x + 3, y, "enter", "Deal")

    def _typed(self) -> dict[str, str]:
        pairs = zip(self._view.slip.spots, self._fields, strict=False)
        return {circle.name: field.typed for circle, field in pairs if field.typed}

    def _spells_a_word(self) -> bool:
        return not _MOVE_KEYS.issuperset(self._letters.lower())

    def _note_letter(self, key: str) -> None:
        if now() - self._letter_time >= _WITHIN_A_WORD:
            self._letters = ""
        is_in_a_figure = self._fields[self._chosen_spots()[0]].is_typing
        if len(key) == 1 and key.isalpha() and not is_in_a_figure:
            self._letters = (self._letters + key)[:MAX_TYPED]
        else:
            self._letters = ""
        self._letter_time = now()

    def _edit(self, key: str, limits: Limits) -> None:
        marked = self._marked(limits)
        if key in ("up", "down"):
            shown = {circle.name: circle.typed for circle in self.slip.spots}
            self._add_chip(marked if key == "up" else -marked, shown)
        elif key in ("left", "right"):
            chips = _chips(limits)
            place = chips.index(marked) + (1 if key == "right" else -1)
            self._marked_cents = chips[min(max(place, 0), len(chips) - 1)]
        elif key == " " and len(self.slip.spots) > 1:
            self._choose(self._next_spot())
        else:
            for spot in self._chosen_spots():
                self._fields[spot].edit(key)

    def _chosen_spots(self) -> list[int]:
        spots = range(len(self._view.slip.spots))
        return [spot for spot in spots if spot == self._chosen] or list(spots)

    def _next_spot(self) -> int | None:
        """From left to right, so that "10 25" reads as it lies. After the last come all again."""
        leftmost = len(self.slip.spots) - 1
        if self._chosen is None:
            return leftmost - 1 if self._fields[leftmost].is_typing else leftmost
        return min(self._chosen - 1, leftmost) if self._chosen else None

    def _choose(self, spot: int | None) -> None:
        self._chosen = spot
        self.end_figure()

    def _marked(self, limits: Limits) -> int:
        """The chip that the arrows add: at first, the smallest that can be bet by itself."""
        chips, wanted = _chips(limits), self._marked_cents or limits.least.cents
        return next((chip for chip in chips if chip >= wanted), chips[-1])

    def _put_down(self, chip: Chip) -> None:
        self._marked_cents, self._letters = chip.cents, ""
        self._add_chip(chip.cents, self._typed())
        self.show(self._view)

    def _add_chip(self, cents: int, typed: dict[str, str]) -> None:
        chosen = self._chosen_spots()
        slip = self._seat.slip(typed, [(self.slip.spots[spot].name, cents) for spot in chosen])
        for spot in chosen:
            self._fields[spot].suggest(f"${slip.spots[spot].typed or 0}")


def _chips(limits: Limits) -> list[int]:
    """The rack's chips in cents, or the least bet if even $1 is too much."""
    return [chip.cents for chip in limits.chips] or [limits.least.cents]
