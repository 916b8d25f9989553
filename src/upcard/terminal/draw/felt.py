"""The casino table: its rail and printed felt, the dealer's hand and the player's."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from rich.cells import cell_len
from textual.geometry import Offset, Region

from upcard.game.view.model import Amount, Felt, HandView, Tray
from upcard.terminal.draw import palette
from upcard.terminal.draw.canvas import Canvas, Cell, centred, clip, wrap
from upcard.terminal.draw.cards import LARGE, NORMAL
from upcard.terminal.draw.chips import STACK_WIDTH, draw_chip, draw_stack
from upcard.terminal.draw.fan import Flight, draw_fan, least_width
from upcard.terminal.draw.palette import FAINT, FELT, GOLD, INK, PRINT, SHADE, TEXT, Colour
from upcard.terminal.draw.shoe import SHOE_WIDTH, draw_shoe, draw_shuffle, draw_tray

DEALER = -1  # in place of a hand's number

_MIDDLE_ROWS = 3
_LABEL_ROWS = 2
_LEAST_HAND_WIDTH = 17


class Baize:
    """The table, laid out for the window. It is drawn empty; the methods put things on it."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        is_roomy = canvas.height >= 38 or 28 <= canvas.height < 32
        area = canvas.area.shrink((1, 0, 4 + 2 * is_roomy, 0))
        other_rows = _MIDDLE_ROWS + _LABEL_ROWS
        is_large = area.width >= 104 and area.height >= 2 * LARGE.height + other_rows
        self.size = size = LARGE if is_large else NORMAL
        needed = 2 * size.height + other_rows
        area = centred(area, 160, needed + 10)
        # The rows under the table: for a note, for the prompt, and for the choices.
        y = area.bottom + (area.bottom + 4 + 2 * is_roomy < canvas.height)
        self.note_row, self.prompt_row, self.choice_row = y, y + 1, y + 2 + is_roomy
        spare = area.height - needed
        has_rail = spare >= 2 and area.width >= 92
        if canvas.has_colour:
            for y, row in enumerate(_cloth(area.width, area.height, has_rail), area.y):
                canvas.rows[y][area.x : area.right] = row
        spare -= 2 * has_rail
        gap, side = max(spare, 0) // 4, 6 if has_rail else 0
        x, width = area.x + side, area.width - 2 * side
        self.top = Region(x, area.y + gap, width, size.height)
        rows = _MIDDLE_ROWS + min(spare, 0) + (spare % 4 >= 2 and spare > 0)
        self.middle = Region(x, self.top.bottom + gap, width, rows)
        self.bottom = Region(x, self.middle.bottom + gap, width, size.height)
        self._dealer = self.top.shrink((0, SHOE_WIDTH + 2, 0, SHOE_WIDTH + 2))

    def printed(self, lines: Sequence[str]) -> None:
        first, *others = lines
        heading = " ".join(first.upper())
        self.canvas.centre(self.middle, self.middle.y, heading, PRINT, bold=True)
        self.canvas.centre(self.middle, self.middle.y + 1, "  ♦  ".join(others), FAINT)
        if self.middle.height > 2:
            rule = "─" * (min(self.middle.width, 100) - 24)
            self.canvas.centre(self.middle, self.middle.y + 2, f"╰{rule}╯", FAINT)

    def banner(self, heading: str, text: str, ink: Colour, ground: Colour = SHADE) -> None:
        """Across the middle, in place of what is printed there."""
        room = min(self.middle.width - 4, 96)
        lines = (heading, *wrap(text, room, 4))
        if len(lines) > self.middle.height:  # run the heading in, to keep off the cards
            heading += "." * heading[-1].isalnum()
            lines = wrap(f"{heading} {text}", room + 2, 5)
        width = max(40, *map(cell_len, lines)) + 4
        top = self.middle.y + (self.middle.height - len(lines)) // 2
        area = centred(self.middle._replace(y=top, height=len(lines)), width, len(lines))
        self.canvas.fill(area, ground)
        is_clear = self.top.bottom + 1 <= area.y and area.bottom < self.bottom.y
        for x in area.column_range if is_clear and self.canvas.has_colour else ():
            self.canvas.dot(x, 2 * area.y - 1, ground)
            self.canvas.dot(x, 2 * area.bottom, ground)
        for y, line in enumerate(lines, area.y):
            self.canvas.centre(area, y, line)
        x = area.x + (area.width - cell_len(lines[0])) // 2
        self.canvas.text(x, area.y, lines[0][: len(heading)], ink, bold=True)

    def clear_for_exhibit(self) -> Region:
        """Move the banner to the top, and give all the room under it."""
        self.middle = self.middle._replace(y=self.top.y + 1)
        return self.top.union(self.bottom).grow((-_MIDDLE_ROWS - 2, 0, _LABEL_ROWS, 0))

    def shoe(self, tray: Tray | None) -> None:
        top, rows = self.top, min(self.top.height - 1, 7)
        draw_shoe(
            self.canvas, Region(top.right - SHOE_WIDTH - 1, top.y + 1, SHOE_WIDTH, rows), tray
        )
        if tray:
            place = Region(top.x + 1, top.y + 1, SHOE_WIDTH, rows - 1)
            draw_tray(self.canvas, place.shrink((0, 2, 1, 2)), tray.discarded / tray.size)
            self.canvas.centre(place, place.bottom - 1, f"Discards {tray.discarded}", FAINT)

    def shuffle(self, progress: float) -> None:
        draw_shuffle(self.canvas, self._dealer, self.size, progress)

    def betting_spot(self, bet: Amount | None) -> None:
        spot = centred(self.bottom, 19, 7)
        self.canvas.box(spot, FAINT)
        if bet:
            x = spot.x + (spot.width - STACK_WIDTH) // 2
            draw_stack(self.canvas, x, spot.bottom - 3, bet.cents, spot.height - 3)
            self.canvas.centre(spot, spot.bottom - 2, bet.text, TEXT, bold=True)

    def hands(self, felt: Felt, flying_to: int | None = None, progress: float = 1) -> None:
        """The last card of hand `flying_to` is still on its way."""
        flight = Flight(Offset(self.top.right - SHOE_WIDTH - 2, self.top.y), progress)
        if flying_to != DEALER:
            self._dealers_hand(felt.dealer, None)
        for place, (hand, area) in enumerate(zip(felt.hands, self._places(felt), strict=True)):
            mine = flight if place == flying_to else None
            taken = draw_fan(
                self.canvas, area, hand.cards, self.size, mine, close=len(felt.hands) > 1
            )
            self._label(hand, area, is_one_of_many=len(felt.hands) > 1)
            stack = taken.x - STACK_WIDTH - 3
            if hand.stake and (len(felt.hands) == 1 or stack > area.x):
                self._stake(stack, hand.stake, "")
            elif hand.stake and not hand.verdict:
                label = clip(hand.stake.text, area.width - 2)
                x = area.x + (area.width - len(label) - 2) // 2
                draw_chip(self.canvas, x, area.bottom + 1, hand.stake.cents, label)
            if felt.insurance and len(felt.hands) == 1:
                self._stake(taken.right + 3, felt.insurance, "Insurance")
        if flying_to == DEALER:
            self._dealers_hand(felt.dealer, flight)

    def _dealers_hand(self, hand: HandView, flight: Flight | None) -> None:
        # Room is kept for the total on both sides, so that the cards stay in the middle.
        room = self._dealer.shrink((0, 11, 0, 11))
        if least_width(len(hand.cards), self.size) > room.width:
            room = self._dealer.shrink((0, 0, 0, 11))
        taken = draw_fan(self.canvas, room, hand.cards, self.size, flight)
        if hand.words:
            y, badge = self.top.y + self.top.height // 2, f" {hand.words} "
            self.canvas.right(taken.x - 1, y - 1, "Dealer", FAINT)
            self.canvas.text(taken.x - 1 - len(badge), y, badge, TEXT, SHADE, bold=True)

    def _places(self, felt: Felt) -> list[Region]:
        """Equal shares, unless a long hand needs some of its neighbours' room."""
        row, count = self.bottom, len(felt.hands)
        if count < 2:
            return [row.shrink((0, STACK_WIDTH + 6, 0, STACK_WIDTH + 6))] * count
        needs = [
            max(least_width(len(hand.cards), self.size) + 2, _LEAST_HAND_WIDTH)
            for hand in felt.hands
        ]
        if max(needs) <= row.width // count:
            needs = [_LEAST_HAND_WIDTH] * count
        extra = [need - _LEAST_HAND_WIDTH for need in needs]
        free = row.width - count * _LEAST_HAND_WIDTH
        given = [min(more, more * free // max(sum(extra), 1)) for more in extra]
        share = _LEAST_HAND_WIDTH + (free - sum(given)) // count
        places, x = [], row.x
        for more in given:
            places.append(Region(x + 1, row.y, share + more - 2, row.height))
            x += share + more
        return places

    def _label(self, hand: HandView, area: Region, *, is_one_of_many: bool) -> None:
        canvas, y, wide = self.canvas, area.bottom, area.grow((0, 1, 0, 1))
        if hand.active and is_one_of_many:
            canvas.centre(wide, y, f" ▶ {hand.words or 'next'} ", INK, GOLD, bold=True)
        elif hand.words:
            canvas.centre(wide, y, f" {hand.words} ", TEXT, SHADE, bold=True)
        if hand.verdict:
            ink = palette.VERDICTS[hand.verdict]
            canvas.centre(wide, y + 1, f" {hand.result} ", ink, SHADE, bold=True)

    def _stake(self, x: int, amount: Amount, caption: str) -> None:
        floor = self.bottom.bottom - 3
        draw_stack(self.canvas, x, floor, amount.cents, self.bottom.height - 3)
        width = min(max(len(amount.text), len(caption)), STACK_WIDTH + 4)
        under = Region(max(x + (STACK_WIDTH - width + 1) // 2, 0), floor + 1, width, 2)
        self.canvas.centre(under, under.y, amount.text, TEXT, bold=True)
        self.canvas.centre(under, under.y + 1, caption, FAINT)


@lru_cache(maxsize=2)
def _cloth(width: int, height: int, has_rail: bool) -> list[list[Cell]]:
    """Straight on the dealer's side, and round on the player's."""
    canvas = Canvas(width, height)
    if not has_rail:
        canvas.fill(canvas.area, FELT)
        return canvas.rows
    radius = 18
    for half_row in range(2 * height):
        for x in range(width):
            across = max(radius - min(x, width - 1 - x) - 0.5, 0)
            down = max(radius - (2 * height - half_row) + 0.5, 0)
            depth = radius - sqrt(across**2 + down**2)
            if depth > 0:
                colour = FELT if depth > 3 else palette.RAIL_EDGE if depth > 2 else palette.RAIL
                canvas.dot(x, half_row, colour)
    return canvas.rows
