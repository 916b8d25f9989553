"""Choosing a bet for each spot: typed, or stepped by chips. The game judges it when it is made."""

from functools import partial

from textual.geometry import Region

from upcard.engine import Move
from upcard.game.seat.betting import Typed, add_chip
from upcard.game.seat.company import MAX_OWN_SPOTS
from upcard.game.view import words
from upcard.game.view.model import Chip, Limits
from upcard.terminal.draw.chips import draw_chip
from upcard.terminal.toolkit.canvas import Canvas, clip
from upcard.terminal.toolkit.key_guard import now
from upcard.terminal.toolkit.keys import button_width, draw_button
from upcard.terminal.toolkit.palette import GOLD, MUTED
from upcard.terminal.toolkit.typed_line import MAX_TYPED, TypedLine

OPENERS = "0123456789$.-"
_FIELD_WIDTHS = (13, 10, 8)  # for one spot, two and three
_WITHIN_A_WORD = 1.5  # seconds from one letter to the next
_MOVE_KEYS = {words.offer(move).key for move in Move}


class BetSlip:
    def __init__(self) -> None:
        self._chip, self._letter_time = 0, 0.0
        self.clear()

    def clear(self) -> None:
        self._lines = [TypedLine(OPENERS) for _ in range(MAX_OWN_SPOTS)]  # in the order dealt
        self._spot: int | None = None  # the one being changed; None is all of them
        self._letters = ""  # the last keys, when they were letters that no field took

    @property
    def is_begun(self) -> bool:
        return any(line.typed for line in self._lines)

    @property
    def is_in_a_word(self) -> bool:
        is_recent = now() - self._letter_time < _WITHIN_A_WORD
        return is_recent and not _MOVE_KEYS.issuperset(self._letters.lower())

    def bets(self, limits: Limits) -> list[Typed]:
        """A stray key is passed over, but "ten" must not bet $50."""
        if len(self._letters) > 2 and not _MOVE_KEYS.issuperset(self._letters.lower()):
            return [self._letters] * len(limits.bets)
        return [
            line.typed or bet.cents for line, bet in zip(self._lines, limits.bets, strict=False)
        ]

    def refused(self) -> None:
        """What was typed stays, to be mended or typed over."""
        self._letters = ""
        for line in self._lines:
            line.offer(line.typed)

    def take(self, key: str, limits: Limits) -> None:
        chips, marked = _chips(limits), self._marked(limits)
        is_letter = len(key) == 1 and key.isalpha() and not self._in_hand(limits)[0].is_typing
        before = self._letters * (now() - self._letter_time < _WITHIN_A_WORD)
        self._letters, self._letter_time = (before + key)[:MAX_TYPED] * is_letter, now()
        if key in ("up", "down"):
            self._add(marked if key == "up" else -marked, limits)
        elif key in ("left", "right"):
            place = chips.index(marked) + (1 if key == "right" else -1)
            self._chip = chips[min(max(place, 0), len(chips) - 1)]
        elif key == " ":
            self._next_spot(len(limits.bets))
        else:
            for line in self._in_hand(limits):
                line.edit(key)

    def paste(self, text: str, limits: Limits) -> None:
        for line in self._in_hand(limits):
            line.add(text)

    def draw(self, canvas: Canvas, y: int, limits: Limits) -> None:
        """The fields lie in the order of their spots, the first dealt at the right."""
        count = len(limits.bets)
        field = _FIELD_WIDTHS[count - 1]
        labels = [("$" * (count == 1)) + chip.label for chip in limits.chips]
        rack = sum(len(label) + 4 for label in labels)
        width = len("Bet ") + count * (field + 1) + rack + 3 + button_width("enter", "Deal")
        x = canvas.text((canvas.width - width) // 2, y, "Bet ", MUTED)
        for spot in reversed(range(count)):
            area, line = Region(x, y, field, 1), self._lines[spot]
            standing = clip(limits.bets[spot].text, field - 2)
            line.draw(canvas, area, standing, active=line in self._in_hand(limits))
            canvas.clickable(area, partial(self._go_to, spot))
            x += field + 1
        for chip, label in zip(limits.chips, labels, strict=True):
            end = draw_chip(canvas, x + 2, y, chip, label)
            if chip.cents == self._marked(limits):
                canvas.text(x + 1, y, "▸", GOLD, bold=True)
                canvas.text(end, y, "◂", GOLD, bold=True)
            canvas.clickable(Region(x + 1, y, end - x, 1), partial(self._toss, chip, limits))
            x = end
        draw_button(canvas, x + 3, y, "enter", "Deal")

    def _in_hand(self, limits: Limits) -> list[TypedLine]:
        lines = self._lines[: len(limits.bets)]
        return lines if self._spot is None or self._spot >= len(lines) else [lines[self._spot]]

    def _next_spot(self, count: int) -> None:
        """From left to right, so that "10 25" reads as it lies. After the last comes all again."""
        if count == 1:
            self._lines[0].edit(" ")
        elif self._spot is None:
            self._go_to(count - 1 - self._lines[count - 1].is_typing)
        else:
            self._go_to(min(self._spot, count) - 1 if self._spot else None)

    def _go_to(self, spot: int | None) -> None:
        self._spot = spot
        self.refused()

    def _marked(self, limits: Limits) -> int:
        """The chip that the arrows add: at first, the smallest that can be bet by itself."""
        chips, floor = _chips(limits), self._chip or limits.least.cents
        return next((chip for chip in chips if chip >= floor), chips[-1])

    def _toss(self, chip: Chip, limits: Limits) -> None:
        """The first chip put down starts a new bet, and the rest add to it."""
        self._chip, self._letters = chip.cents, ""
        self._add(chip.cents, limits, afresh=True)

    def _add(self, cents: int, limits: Limits, *, afresh: bool = False) -> None:
        for line, last in zip(self._lines, limits.bets, strict=False):
            if line in self._in_hand(limits):
                stake = add_chip(line.typed or last.cents * (not afresh), cents, limits.most.cents)
                is_short = stake.cents < limits.least.cents and not afresh
                line.offer(limits.least.text if is_short else f"${stake.typed}")


def _chips(limits: Limits) -> list[int]:
    """With under a dollar to bet, the rack is empty."""
    return [chip.cents for chip in limits.chips] or [limits.least.cents]
