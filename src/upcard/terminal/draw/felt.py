"""The casino table: its printed felt, the shoe, the dealer's hand and the players' spots."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import hypot
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region

from upcard.game.view.model import Felt, HandView, SideOffer, Tray
from upcard.terminal.draw import arc, lone_spot
from upcard.terminal.draw.cards import LARGE, MEDIUM, NORMAL, CardSize
from upcard.terminal.draw.hands import Flight, draw_fan, least_width
from upcard.terminal.draw.shoe import SHOE_WIDTH, draw_shoe, draw_shuffle, draw_tray
from upcard.terminal.toolkit.canvas import Canvas, CanvasCell, centred, wrap
from upcard.terminal.toolkit.palette import FAINT, FELT, PRINT, RAIL, RAIL_EDGE, SHADE, TEXT, Colour

_MIDDLE_ROWS = 3
_LONGEST_BANNER = 10  # lines
_DEALER_LABEL = 11  # columns
_BETWEEN_PHRASES = "  ♦  "
_CORNER = 18  # the radius of the table's front corners, in pixels
_RAIL = 3  # pixels


class Banner(NamedTuple):
    """Words to lay across the middle of the felt."""

    heading: str
    text: str
    ink: Colour
    ground: Colour = SHADE


class FeltCanvas:
    """The table, laid out for the window. It is drawn empty; the methods put things on it."""

    def __init__(
        self, canvas: Canvas, felt: Felt | None = None, printed: Sequence[str] = ()
    ) -> None:
        """With more than one spot on `felt`, or another's, it is laid out as a full table."""
        self.canvas, self._is_bare = canvas, felt is None
        self.is_full = bool(felt and [spot.own for spot in felt.spots] not in ([], [True]))
        self._lay_out(printed)

    def _lay_out(self, printed: Sequence[str]) -> None:
        """Share the rows between the dealer, the print and the players, and lay the cloth."""
        canvas = self.canvas
        # From 32 rows to 37, what is spare goes to larger cards instead.
        is_roomy = canvas.height >= 38 or 28 <= canvas.height < 32
        rows_under = 6 if is_roomy else 4
        area = canvas.area.shrink((1, 0, rows_under, 0))
        labels = arc.LABEL_ROWS + 1 if self.is_full else lone_spot.LABEL_ROWS
        for_cards = area.height - _MIDDLE_ROWS - labels
        self.size, self._dealers_size = _card_sizes(area.width, for_cards, is_full=self.is_full)
        needed = self.size.height + self._dealers_size.height + _MIDDLE_ROWS + labels
        area = centred(area, 160, needed + 10)

        # The rows under the table, for the page to write on.
        self.note_row = area.bottom + 1 if area.bottom + rows_under < canvas.height else area.bottom
        self.prompt_row = self.note_row + 1
        self.choice_row = self.prompt_row + (2 if is_roomy else 1)

        has_rail = area.height - needed >= 2 and area.width >= 92
        inside = area.shrink((0, 6, 2, 6)) if has_rail else area
        spare = inside.height - needed
        gap = max(spare, 0) // 4
        rows = _MIDDLE_ROWS + min(spare, 0)
        if spare > 0 and spare % 4 >= 2:
            rows += 1
        x, width = inside.x, inside.width
        # The bands for the dealer's cards, the print or a banner, and the players' cards.
        self.top = Region(x, area.y + gap, width, self._dealers_size.height)
        self.middle = Region(x, self.top.bottom + gap, width, rows)
        self.bottom = Region(x, self.middle.bottom + gap, width, self.size.height)
        self._dealer = self.top.shrink((0, SHOE_WIDTH + 2, 0, SHOE_WIDTH + 2))
        self._heading, self._print = _print_rows(printed, width - 2, rows)
        # The ends of the arc rise onto the middle's last row, if nothing is printed there.
        arc_top = self.middle.bottom - 1 if len(self._print) < rows else self.middle.bottom
        self._arc = Region.from_corners(x + 1, arc_top, inside.right, inside.bottom)

        if canvas.has_colour:
            rise = arc.rise_of(self._arc, self.size) if self.is_full else 0
            for y, row in enumerate(_cloth(*area.size, has_rail, rise), area.y):
                canvas.rows[y][area.x : area.right] = row

    def printed(self) -> None:
        """Draw the rules that are printed across the middle."""
        canvas, area, rows = self.canvas, self.middle, list(self._print)
        if len(rows) == 2 and not self.is_full:
            rows.append(f"╰{'─' * (min(area.width, 100) - 24)}╯")
        for y, row in zip(area.line_range, rows, strict=False):
            canvas.centre(area, y, row, FAINT)
        x = area.x + (area.width - cell_len(rows[0])) // 2
        canvas.text(x, area.y, self._heading, PRINT, bold=True)

    def banner(self, heading: str, text: str, ink: Colour, ground: Colour = SHADE) -> None:
        """Draw words across the middle, in place of what is printed there."""
        room = min(self.middle.width - 4, 96)
        lines = (heading, *wrap(text, room, _LONGEST_BANNER))
        hides_cards = len(lines) > self.middle.height and not self._is_bare
        if hides_cards or cell_len(heading) > room:  # run the heading in
            if heading[-1].isalnum():
                heading += "."
            lines = wrap(f"{heading} {text}", room + 2, _LONGEST_BANNER)
        width = max(40, *map(cell_len, lines)) + 4
        if width == self.middle.width - 1:  # or a sliver of felt shows on one side
            width += 1
        top = max(self.middle.y + (self.middle.height - len(lines)) // 2, self.top.y)
        area = centred(self.middle._replace(y=top, height=len(lines)), width, len(lines))
        self.canvas.fill(area, ground)
        is_clear = self.top.bottom + 1 <= area.y and area.bottom < self.bottom.y
        if is_clear and self.canvas.has_colour:
            for x in area.column_range:
                self.canvas.dot(x, 2 * area.y - 1, ground)
                self.canvas.dot(x, 2 * area.bottom, ground)
        for y, line in enumerate(lines, area.y):
            self.canvas.centre(area, y, line)
        x = area.x + (area.width - cell_len(lines[0])) // 2
        self.canvas.text(x, area.y, lines[0][: len(heading)], ink, bold=True)

    def clear_for_exhibit(self) -> Region:
        """Move the banner to the top, and give all the room under it."""
        self.middle, self._is_bare = self.middle._replace(y=self.top.y + 1), False
        return self.top.union(self.bottom).grow((-_MIDDLE_ROWS - 2, 0, lone_spot.LABEL_ROWS, 0))

    def shoe(self, tray: Tray | None) -> None:
        """Draw the shoe at the dealer's one side, and the discards at the other."""
        top = self.top
        y = top.y + 1 if top.height > MEDIUM.height else top.y
        rows = min(max(top.height - 2, 5), 6)
        draw_shoe(self.canvas, Region(top.right - SHOE_WIDTH - 1, y, SHOE_WIDTH, rows), tray)
        if tray:
            place = Region(top.x + 1, y, SHOE_WIDTH, rows)
            draw_tray(self.canvas, place.shrink((0, 2, 1, 2)), tray.dealt)
            self.canvas.centre(place, place.bottom - 1, tray.discarded_text, FAINT)

    def shuffle(self, progress: float) -> None:
        draw_shuffle(self.canvas, self._dealer, self._dealers_size, progress)

    def hands(
        self, felt: Felt, flight: Flight | None = None, sides: Sequence[SideOffer] = ()
    ) -> None:
        """Draw everyone's hands. Each of the side bets that are offered has a circle."""
        start = Offset(self.top.right - SHOE_WIDTH - 2, self.top.y)
        flight = flight._replace(start=start) if flight else None
        to_spot = flight if flight and flight.seat else None
        if to_spot or not flight:
            self._dealers_hand(felt.dealer, None)
        if self.is_full:
            arc.draw_arc(self.canvas, self._arc, felt.spots, self.size, sides, to_spot)
        elif felt.spots:
            lone_spot.draw_lone_spot(
                self.canvas, self.bottom, felt.spots[0], self.size, sides, to_spot
            )
        if flight and not to_spot:
            self._dealers_hand(felt.dealer, flight)

    def _dealers_hand(self, hand: HandView, flight: Flight | None) -> None:
        # Room is kept for the total on both sides, so that the cards stay in the middle.
        room = self._dealer.shrink((0, _DEALER_LABEL, 0, _DEALER_LABEL))
        if least_width(len(hand.cards), self._dealers_size) > room.width:
            room = self._dealer.shrink((0, 0, 0, _DEALER_LABEL))
        taken = draw_fan(self.canvas, room, hand.cards, self._dealers_size, flight)
        if hand.words:
            y, badge = self.top.y + self.top.height // 2, f" {hand.words} "
            self.canvas.right(taken.x - 1, y - 1, "Dealer", FAINT)
            self.canvas.text(taken.x - 1 - len(badge), y, badge, TEXT, SHADE, bold=True)


def _card_sizes(width: int, rows: int, *, is_full: bool) -> tuple[CardSize, CardSize]:
    """The size of the players' cards and of the dealer's, which share so many rows."""
    least_for_large = LARGE.height + (NORMAL.height if is_full else LARGE.height)
    size, smaller = (
        (LARGE, NORMAL) if width >= 104 and rows >= least_for_large else (NORMAL, MEDIUM)
    )
    return size, smaller if is_full and rows < 2 * size.height else size


@lru_cache(maxsize=2)
def _cloth(width: int, height: int, has_rail: bool, rise: int) -> list[list[CanvasCell]]:
    """The bare table: straight on the dealer's side, and round on the players'.

    A small window has no room for a rail, except in the corners that an arc of spots leaves
    free, as its ends `rise` by so many rows.
    """
    canvas = Canvas(width, height)
    if not (has_rail or rise):
        canvas.fill(canvas.area, FELT)
        return canvas.rows
    for half_row in range(2 * height):
        above_foot = 2 * height - half_row - 0.5
        for x in range(width):
            from_side = min(x, width - 1 - x) + 0.5
            if has_rail:
                depth = _CORNER - hypot(max(_CORNER - from_side, 0), max(_CORNER - above_foot, 0))
            else:
                curve = (2 * min(rise, 2) + 0.6) * max(1 - 3.8 * from_side / width, 0) ** 1.6
                depth = above_foot + _RAIL - curve
            if depth > _RAIL:
                canvas.dot(x, half_row, FELT)
            elif depth > 0:
                canvas.dot(x, half_row, RAIL_EDGE if depth > _RAIL - 1 else RAIL)
    return canvas.rows


def _print_rows(phrases: Sequence[str], width: int, most: int) -> tuple[str, list[str]]:
    """The felt's heading and its rows. The heading has a row to itself, if one can be spared."""
    heading, others = "".join(phrases[:1]).upper(), phrases[1:]
    if len(rows := list(_packed(others, width))) < most:
        heading = " ".join(heading)
        return heading, [heading, *rows]
    return heading, list(_packed([heading, *others], width))


def _packed(phrases: Sequence[str], width: int) -> Iterator[str]:
    """Rows that each hold as many of the phrases as fit."""
    row = ""
    for phrase in phrases:
        longer = f"{row}{_BETWEEN_PHRASES}{phrase}" if row else phrase
        if row and cell_len(longer) > width:
            yield row
            longer = phrase
        row = longer
    yield row
