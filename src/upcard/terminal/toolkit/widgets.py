"""Textual's widgets as we use them: a list to choose from, and something long to read.

Their text is only ever text: no markup is read, and no control code is sent.
"""

from collections.abc import Callable, Sequence
from functools import partial

from rich.console import RenderableType
from textual import events
from textual.containers import VerticalScroll
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from upcard.terminal.toolkit.canvas import clip, printable
from upcard.terminal.toolkit.keys import Shortcut

BOLD, QUIET, ACCENT = "bold", "$up-muted", "$up-gold"


def styled(text: str, *styles: str | Style) -> Content:
    content = Content("".join(char if char == "\n" else printable(char) for char in text))
    for style in styles:
        content = content.stylize(style)
    return content


def column(text: str, width: int, *styles: str | Style) -> Content:
    """The text, cut or padded to be exactly `width` cells wide."""
    content = styled(clip(text, width), *styles)
    return content.pad_right(width - content.cell_length)


class Menu(OptionList):
    """A list to choose from, with headings, whose rows are written to fit its width.

    `row(index, width)` gives a row's text, and is asked only for the rows in sight.
    """

    def __init__(self, row: Callable[[int, int], Content]) -> None:
        super().__init__()
        self._row = row
        self._groups: Sequence[str] = ()
        self._places: list[int] = []  # of each row among the options, which headings are too
        self.row_height, self._is_spaced = 1, False

    @property
    def index(self) -> int:
        return self._places.index(self.highlighted) if self.highlighted in self._places else 0

    @index.setter
    def index(self, index: int) -> None:
        if self._places:
            self.highlighted = self._places[min(max(index, 0), len(self._places) - 1)]

    def fill(self, groups: Sequence[str]) -> None:
        """List a row for each of `groups`, under a heading wherever the group changes."""
        index, scrolled, last = self.index, self.scroll_y, ""
        options: list[Option] = []
        self._groups, self._places = groups, []
        for row, group in enumerate(groups):
            if group != last:
                gap = "\n" if self._is_spaced and row > 0 else ""
                options.append(Option(styled(f"{gap} {group.upper()}"), disabled=True))
            self._places.append(len(options))
            options.append(Option(_FittedRow(partial(self._text, row), self.row_height)))
            last = group
        self.set_options(options)
        self.set_reactive(Menu.scroll_y, scrolled)
        self.index = index

    def fit(self, height: int, tallest_row: int = 1) -> None:
        """Use a tall window for gaps between the groups, and then for taller rows."""
        rows, headings_and_gaps = len(self._groups), 2 * len(set(self._groups)) - 1
        row_height = tallest_row if tallest_row * rows + headings_and_gaps <= height else 1
        is_spaced = rows + headings_and_gaps <= height
        if (row_height, is_spaced) != (self.row_height, self._is_spaced):
            self.row_height, self._is_spaced = row_height, is_spaced
            self.fill(self._groups)

    def extend(self, count: int) -> None:
        """Add more rows at the end, in no group."""
        rows = range(len(self._places), len(self._places) + count)
        self._places += range(self.option_count, self.option_count + count)
        self.add_options(Option(_FittedRow(partial(self._text, row), 1)) for row in rows)

    def scroll_to_highlight(self, top: bool = False) -> None:
        super().scroll_to_highlight(top)
        if self.is_mounted and not self.index:  # the first heading comes back into sight
            self.scroll_home(animate=False, immediate=True)

    def action_page_up(self) -> None:
        self.index -= self.size.height - 1

    def action_page_down(self) -> None:
        self.index += self.size.height - 1

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def on_click(self, event: events.Click) -> None:
        """The first click shows a row, and the second chooses it."""
        event.prevent_default()
        if (place := event.style.meta.get("option")) == self.highlighted:
            self.action_select()
        elif place in self._places:
            self.highlighted = place

    def _text(self, index: int, width: int) -> Content:
        text = self._row(index, width)
        if index != self.index:
            return text
        # Colours meant for the dark ground cannot be read on the highlight.
        return Content(text.plain, [it for it in text.spans if not str(it.style).startswith("$")])


class _FittedRow(Visual):
    def __init__(self, text: Callable[[int], Content], lines: int) -> None:
        self._text, self._lines = text, lines

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return self._text(width).render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._lines


class Reader(VerticalScroll):
    """Something to read that may be longer than the window."""

    def __init__(self, text: RenderableType = "") -> None:
        self.sheet = Static(text, markup=False)
        super().__init__(self.sheet)

    def keys(self) -> list[Shortcut]:
        def by(rows: int) -> Callable[[], None]:
            return partial(self.scroll_relative, y=rows, animate=False, immediate=True)

        page = self.size.height - 1
        return [
            Shortcut("down", "Down", by(1)),
            Shortcut("up", "Up", by(-1)),
            Shortcut(" ", "Next page", by(page), also=("pagedown",)),
            Shortcut("pageup", "", by(-page)),
            Shortcut("home", "", by(-self.max_scroll_y)),
            Shortcut("end", "", by(self.max_scroll_y)),
        ]
