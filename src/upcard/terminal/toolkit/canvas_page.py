"""A page that fills the window: a canvas with the key bar, and perhaps a widget over it."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from upcard.terminal.toolkit.canvas import Canvas, ClickTarget, wrap
from upcard.terminal.toolkit.keys import draw_key_bar, use_binding
from upcard.terminal.toolkit.page import LEAST, Page
from upcard.terminal.toolkit.palette import ALARM, TEXT, depth_of


class CanvasPage(Page):
    """A subclass gives `paint` and `keys`. Painting only reads: it never touches a file."""

    AUTO_FOCUS = ""
    problem_above = 1  # rows at the bottom that a problem must not cover
    widget: Widget | None = None  # it gets the keys that the page has no use for

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)

    def paint(self, canvas: Canvas) -> Region | None:
        """Paint the page, and give the widget's place if it is to be shown."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.redraw()
        if self.widget is not None:
            yield self.widget

    def other_key(self, key: str) -> None:
        if self.widget is not None:
            use_binding(self.widget, key)

    def target_at(self, x: int, y: int) -> ClickTarget | None:
        return self.canvas.target_at(x, y)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.press("enter")

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        """Paint afresh, and send the terminal only the rows that differ."""
        old, new = self.canvas, self._painted()
        self.canvas = new
        if old.area != new.area:
            self.refresh()
        elif rows := [y for y, row in enumerate(new.rows) if row != old.rows[y]]:
            # Once a screen is to be repainted, Textual forgets what its widgets have asked for.
            places = [widget.region for widget in self.children]
            self.refresh(*(Region(0, y, new.width, 1) for y in rows), *places)

    def render_line(self, y: int) -> Strip:
        if self.canvas.area.size != self.app.size:
            self.canvas = self._painted()
        return self.canvas.strip(y) if y < self.canvas.height else Strip.blank(self.size.width)

    def _painted(self) -> Canvas:
        canvas = Canvas(*self.app.size, depth_of(self.app))
        if not self.fits():
            _ask_for_room(canvas)
            self._place_widget(None)
            return canvas
        draw_key_bar(canvas, self.keys())
        place = self.paint(canvas)
        lines = wrap(self.problem, canvas.width - 2, canvas.height // 2)
        top = canvas.height - self.problem_above - len(lines)
        for y, line in enumerate(lines, top):
            canvas.fill(Region(0, y, canvas.width, 1), ALARM)
            canvas.centre(canvas.area, y, line, TEXT, bold=True)
        self._place_widget(place and place.intersection(Region(0, 0, canvas.width, top)))
        return canvas

    def _place_widget(self, place: Region | None) -> None:
        if self.widget is None:
            return
        self.widget.display = bool(place)
        if place:
            styles = self.widget.styles
            styles.offset, styles.width, styles.height = place.offset, place.width, place.height


def _ask_for_room(canvas: Canvas) -> None:
    text = (
        f"Upcard needs a window of {LEAST.width}×{LEAST.height}, and this one is "
        f"{canvas.width}×{canvas.height}. Make it larger to go on, or press Ctrl-C to quit. "
        "The line game fits any window:\nupcard play vegas --plain"
    )
    lines = wrap(text, max(min(canvas.width - 2, 50), 1))
    for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
        canvas.centre(canvas.area, y, line)
