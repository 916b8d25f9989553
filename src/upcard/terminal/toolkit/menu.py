"""A list to choose from: Textual's OptionList, with headings and rows that fit its width."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from upcard.terminal.toolkit.text import styled


class Menu(OptionList):
    """`row(index, width)` gives a row's text, and is asked only for the rows in sight."""

    def __init__(self, row: Callable[[int, int], Content]) -> None:
        super().__init__()
        self._row = row
        self._places: list[int] = []  # of each row among the options, which headings are too

    @property
    def index(self) -> int:
        return self._places.index(self.highlighted) if self.highlighted in self._places else 0

    @index.setter
    def index(self, index: int) -> None:
        if self._places:
            self.highlighted = self._places[min(max(index, 0), len(self._places) - 1)]

    def fill(self, groups: Sequence[str], *, lines: int = 1, spaced: bool = False) -> None:
        """A row of `lines` lines for each of `groups`, under a heading where the group changes."""
        index, scrolled, last = self.index, self.scroll_y, ""
        options: list[Option] = []
        self._places = []
        for row, group in enumerate(groups):
            if group != last:
                gap = "\n" if spaced and row > 0 else ""
                options.append(Option(styled(f"{gap} {group.upper()}"), disabled=True))
            self._places.append(len(options))
            options.append(Option(_FittedRow(partial(self._text, row), lines)))
            last = group
        self.set_options(options)
        self.set_reactive(Menu.scroll_y, scrolled)
        self.index = index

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
