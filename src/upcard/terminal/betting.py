"""Choosing a bet: typed, or stepped by chips. The game judges it when it is placed."""

from functools import partial

from textual.geometry import Region

from upcard.engine import BadInput, Move
from upcard.engine.money import format_money, parse_money
from upcard.game.view import words
from upcard.game.view.model import Amount, Limits
from upcard.terminal.controls import MAX_TYPED, Field
from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.chips import draw_chip
from upcard.terminal.draw.palette import GOLD, MUTED
from upcard.terminal.keys import button_width, draw_button

_FIELD_WIDTH = 13
_MOVE_KEYS = {words.offer(move).key for move in Move}


class BetSlip:
    def __init__(self) -> None:
        self.field = Field(openers="0123456789$.-")
        self._stepped: int | None = None
        self._chip: int | None = None
        self._letters = ""  # the last keys, when they were letters that the field did not take

    def clear(self) -> None:
        self.field.typed, self._stepped, self._letters = "", None, ""

    @property
    def wanted(self) -> int | str | None:
        """As `Seat.bet` takes it. A stray key is passed over, but "ten" must not bet $50."""
        is_word = len(self._letters) > 2 and not _MOVE_KEYS.issuperset(self._letters.lower())
        return self.field.typed or (self._letters if is_word else self._stepped)

    def take(self, key: str, limits: Limits) -> None:
        chips = _chips(limits)
        place = chips.index(self._step(limits))
        is_letter = len(key) == 1 and key.isalpha() and not self.field.typed
        self._letters = (self._letters + key)[:MAX_TYPED] if is_letter else ""
        if key in ("up", "down"):
            self._add(chips[place] if key == "up" else -chips[place], limits)
        elif key in ("left", "right"):
            self._chip = chips[min(max(place + (1 if key == "right" else -1), 0), len(chips) - 1)]
        elif key in ("backspace", "delete", "ctrl+u") and not self.field.typed:
            self.clear()
        else:
            self.field.edit(key)

    def amount(self, limits: Limits) -> Amount | None:
        """None while what is typed is no amount."""
        if not self.field.typed:
            return Amount.of(self._stepped) if self._stepped else limits.again
        try:
            return Amount.of(parse_money(self.field.typed))
        except BadInput:
            return None

    def draw(self, canvas: Canvas, y: int, limits: Limits) -> None:
        labels = [format_money(chip.cents, width=5) for chip in limits.chips]
        rack = sum(len(label) + 4 for label in labels)
        width = len("Bet ") + _FIELD_WIDTH + rack + 4 + button_width("enter", "Deal")
        x = canvas.text((canvas.width - width) // 2, y, "Bet ", MUTED)
        standing = format_money(self._stepped or limits.again.cents, width=_FIELD_WIDTH - 3)
        self.field.draw(canvas, Region(x, y, _FIELD_WIDTH, 1), standing)
        x += _FIELD_WIDTH + 2
        for chip, label in zip(limits.chips, labels, strict=True):
            end = draw_chip(canvas, x + 1, y, chip.cents, label)
            if chip.cents == self._step(limits):
                canvas.text(x, y, "▸", GOLD, bold=True)
                canvas.text(end, y, "◂", GOLD, bold=True)
            canvas.clickable(Region(x, y, end + 1 - x, 1), partial(self._toss, chip.cents, limits))
            x = end + 1
        draw_button(canvas, x + 2, y, "enter", "Deal")

    def _step(self, limits: Limits) -> int:
        """The chip that the arrows add: at first, the smallest that can be bet by itself."""
        chips = _chips(limits)
        floor = self._chip or limits.least.cents
        return next((chip for chip in chips if chip >= floor), chips[-1])

    def _toss(self, chip: int, limits: Limits) -> None:
        """The first chip put down starts a new bet, and the rest add to it."""
        self._chip, self._letters = chip, ""
        self._add(chip - (0 if self.wanted else limits.again.cents), limits)

    def _add(self, cents: int, limits: Limits) -> None:
        now = self.amount(limits) or limits.again
        self.field.typed = ""
        self._stepped = min(max(now.cents + cents, limits.least.cents), limits.most.cents)


def _chips(limits: Limits) -> list[int]:
    """With under a dollar to bet, the rack is empty."""
    return [chip.cents for chip in limits.chips] or [limits.least.cents]
