"""The casino table: its printed felt, the shoe, the dealer's hand and the players' spots."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region

from upcard.game.view.model import Felt, HandView, Tray
from upcard.terminal.draw import arc, lone_spot
from upcard.terminal.draw.cards import LARGE, MEDIUM, NORMAL
from upcard.terminal.draw.cloth import cloth
from upcard.terminal.draw.fan import Flight, draw_fan, least_width
from upcard.terminal.draw.shoe import SHOE_WIDTH, draw_shoe, draw_shuffle, draw_tray
from upcard.terminal.toolkit.canvas import Canvas, centred, wrap
from upcard.terminal.toolkit.palette import FAINT, PRINT, SHADE, TEXT, Colour

_MIDDLE_ROWS = 3
_LONGEST_BANNER = 10  # lines
_DEALER_LABEL = 11  # columns
_BETWEEN_PHRASES = "  ♦  "


class Banner(NamedTuple):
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
        is_roomy = canvas.height >= 38 or 28 <= canvas.height < 32
        area = canvas.area.shrink((1, 0, 4 + 2 * is_roomy, 0))
        labels = arc.LABEL_ROWS + 1 if self.is_full else lone_spot.LABEL_ROWS
        for_cards = area.height - _MIDDLE_ROWS - labels
        is_large = area.width >= 104 and for_cards >= 2 * LARGE.height - 4 * self.is_full
        self.size = self._dealers_size = LARGE if is_large else NORMAL
        if self.is_full and for_cards < 2 * self.size.height:
            self._dealers_size = NORMAL if is_large else MEDIUM
        needed = self.size.height + self._dealers_size.height + _MIDDLE_ROWS + labels
        area = centred(area, 160, needed + 10)
        # The rows under the table: for a note, for the prompt, and for the choices.
        y = area.bottom + (area.bottom + 4 + 2 * is_roomy < canvas.height)
        self.note_row, self.prompt_row, self.choice_row = y, y + 1, y + 2 + is_roomy
        spare = area.height - needed
        has_rail = spare >= 2 and area.width >= 92
        spare -= 2 * has_rail
        gap, side = max(spare, 0) // 4, 6 if has_rail else 0
        x, width = area.x + side, area.width - 2 * side
        self.top = Region(x, area.y + gap, width, self._dealers_size.height)
        rows = _MIDDLE_ROWS + min(spare, 0) + (spare % 4 >= 2 and spare > 0)
        self.middle = Region(x, self.top.bottom + gap, width, rows)
        self.bottom = Region(x, self.middle.bottom + gap, width, self.size.height)
        self._heading, self._print = _print_rows(printed, width - 2, rows)
        # The ends of the arc rise onto the middle's last row, if nothing is printed there.
        head = self.middle.bottom - (len(self._print) < rows)
        foot = area.bottom - 2 * has_rail
        self._arc = Region.from_corners(x + 1, head, x + width, foot)
        self._dealer = self.top.shrink((0, SHOE_WIDTH + 2, 0, SHOE_WIDTH + 2))
        if canvas.has_colour:
            rise = arc.rise_of(self._arc, self.size) * self.is_full
            for y, row in enumerate(cloth(*area.size, has_rail, rise), area.y):
                canvas.rows[y][area.x : area.right] = row

    def printed(self) -> None:
        canvas, area, rows = self.canvas, self.middle, list(self._print)
        if len(rows) == 2 and not self.is_full:
            rows.append(f"╰{'─' * (min(area.width, 100) - 24)}╯")
        for y, row in zip(area.line_range, rows, strict=False):
            canvas.centre(area, y, row, FAINT)
        x = area.x + (area.width - cell_len(rows[0])) // 2
        canvas.text(x, area.y, self._heading, PRINT, bold=True)

    def banner(self, heading: str, text: str, ink: Colour, ground: Colour = SHADE) -> None:
        """Across the middle, in place of what is printed there."""
        room = min(self.middle.width - 4, 96)
        lines = (heading, *wrap(text, room, _LONGEST_BANNER))
        hides_cards = len(lines) > self.middle.height and not self._is_bare
        if hides_cards or cell_len(heading) > room:  # run the heading in
            heading += "." * heading[-1].isalnum()
            lines = wrap(f"{heading} {text}", room + 2, _LONGEST_BANNER)
        width = max(40, *map(cell_len, lines)) + 4
        width += width == self.middle.width - 1  # or a sliver of felt shows on one side
        top = max(self.middle.y + (self.middle.height - len(lines)) // 2, self.top.y)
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
        self.middle, self._is_bare = self.middle._replace(y=self.top.y + 1), False
        return self.top.union(self.bottom).grow((-_MIDDLE_ROWS - 2, 0, lone_spot.LABEL_ROWS, 0))

    def shoe(self, tray: Tray | None) -> None:
        top = self.top
        y, rows = top.y + (top.height > MEDIUM.height), min(max(top.height - 2, 5), 6)
        draw_shoe(self.canvas, Region(top.right - SHOE_WIDTH - 1, y, SHOE_WIDTH, rows), tray)
        if tray:
            place = Region(top.x + 1, y, SHOE_WIDTH, rows)
            draw_tray(self.canvas, place.shrink((0, 2, 1, 2)), tray.dealt)
            self.canvas.centre(place, place.bottom - 1, tray.discarded_text, FAINT)

    def shuffle(self, progress: float) -> None:
        draw_shuffle(self.canvas, self._dealer, self._dealers_size, progress)

    def hands(
        self, felt: Felt, flight: Flight | None = None, side_titles: dict[str, str] | None = None
    ) -> None:
        """`side_titles` names the side bets that have a circle on the felt."""
        start = Offset(self.top.right - SHOE_WIDTH - 2, self.top.y)
        flight = flight._replace(start=start) if flight else None
        to_spot = flight if flight and flight.seat else None
        if to_spot or not flight:
            self._dealers_hand(felt.dealer, None)
        if self.is_full:
            arc.draw_arc(self.canvas, self._arc, felt.spots, self.size, side_titles or {}, to_spot)
        elif felt.spots:
            spot, titles = felt.spots[0], side_titles or {}
            lone_spot.draw_lone_spot(self.canvas, self.bottom, spot, self.size, titles, to_spot)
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


def _print_rows(phrases: Sequence[str], width: int, most: int) -> tuple[str, list[str]]:
    """The first phrase is the heading. It is spaced out on its own row, if one can be spared."""
    heading, others = "".join(phrases[:1]).upper(), phrases[1:]
    if len(rows := list(_packed(others, width))) < most:
        heading = " ".join(heading)
        return heading, [heading, *rows]
    return heading, list(_packed([heading, *others], width))


def _packed(phrases: Sequence[str], width: int) -> Iterator[str]:
    row = ""
    for phrase in phrases:
        longer = f"{row}{_BETWEEN_PHRASES}{phrase}" if row else phrase
        if row and cell_len(longer) > width:
            yield row
            longer = phrase
        row = longer
    yield row
