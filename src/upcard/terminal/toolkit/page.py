"""What every screen shares: it takes keys in the order pressed, and shows why one was refused."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from upcard.engine import UpcardError
from upcard.terminal.toolkit.canvas import Canvas, ClickTarget, wrap
from upcard.terminal.toolkit.gate import Gate, now
from upcard.terminal.toolkit.keys import Shortcut, action_for, draw_legend, use_binding
from upcard.terminal.toolkit.palette import ALARM, MUTED, PANEL, TEXT, depth_of

_SMALLEST_WINDOW = Size(80, 23)  # 80×24, less the status line of tmux or screen
_CURSOR_KEYS = ("up", "down", "left", "right", "pageup", "pagedown", "backspace", "delete")

T = TypeVar("T")


class Page(Screen[None], inherit_bindings=False):
    """A screen or a dialog. Its keys and clicks pass its gate, and then it is redrawn."""

    ALLOW_SELECT = False
    short_name = "Back"  # the label of the key that returns to it

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""  # shown until the next key
        self._gate = Gate()
        self._scheduled: Timer | None = None

    @property
    def is_dealing(self) -> bool:
        """Whether cards are moving. The gate is shut while they are."""
        return False

    def keys(self) -> list[Shortcut]:
        """The keys for the key bar, or for a dialog's buttons."""
        return [Shortcut("escape", self.escape_label, self.back)]

    def other_key(self, key: str) -> None:
        """Take a key that has passed the gate, and is not among `keys`."""

    def early_key(self, key: str) -> None:
        """Take a key that the gate has dropped. It may only type, or hurry the cards."""

    def is_harmless(self, key: str) -> bool:
        """Whether the gate lets this key by at any time, as it acts on nothing in particular."""
        return key not in ("enter", " ")

    def may_repeat(self, key: str) -> bool:
        """Whether this key repeats when it is held. Any other counts once."""
        return key in _CURSOR_KEYS

    def paste(self, text: str) -> None:
        """Take pasted text, if the page has a line to type on."""

    def target_at(self, x: int, y: int) -> ClickTarget | None:
        """What a click on this cell does, if anything."""
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def returned(self) -> None:
        """The screen above this one has closed."""

    def failed(self) -> None:
        """An action was refused, and `problem` says why."""

    def warning_of_quit(self) -> "Page | None":
        """A question to ask first, if quitting now would lose something."""
        return None

    @property
    def escape_label(self) -> str:
        pages = pages_of(self.app)
        return pages[pages.index(self) - 1].short_name if self in pages[1:] else "Quit"

    def visit(self, page: "Page") -> None:
        self.app.push_screen(page)

    def become(self, page: "Page") -> None:
        """Put another page in this one's place."""
        self.app.pop_screen()
        self.app.push_screen(page)

    def back(self, problem: str = "") -> None:
        """Close this page. The one underneath shows the problem, if there is one."""
        if len(pages := pages_of(self.app)) == 1:
            self.app.exit()
            return
        self.app.pop_screen()
        pages[-2].shut_gate()
        pages[-2].problem = problem
        pages[-2].attempt(pages[-2].returned)

    def press(self, key: str, pressed_at: float | None = None) -> None:
        if not self.fits():
            return
        if self._is_seen(now() if pressed_at is None else pressed_at) or self.is_harmless(key):
            self.problem = ""
            self.attempt(action_for(key, self.keys()) or partial(self.other_key, key))
        else:
            self.attempt(partial(self.early_key, key))

    def click(self, target: ClickTarget) -> None:
        if isinstance(target, str):
            self.press(target)
        elif self._is_seen(now()):
            self.problem = ""
            self.attempt(target)

    def shut_gate(self) -> None:
        """Something new is to be drawn, and the gate stays shut until it can have been seen."""
        drawn = self._gate.shut()
        if self.is_running:
            # The app's own: while the program starts, a screen's does not wait for the first frame.
            self.app.call_after_refresh(drawn)

    def on_screen_resume(self) -> None:
        self.shut_gate()

    def _is_seen(self, pressed_at: float) -> bool:
        return not self.is_dealing and self._gate.allows(pressed_at)

    def attempt(self, action: Callable[[], object]) -> None:
        """Do an action and redraw, or show why it could not be done."""
        try:
            action()
        except UpcardError as error:
            self.problem = str(error)
            self.failed()
        if self is self.app.screen:
            self.redraw()

    def schedule(self, seconds: float, action: Callable[[], object]) -> None:
        """Do this after so many seconds, in place of whatever was scheduled before."""

        def time_up() -> None:
            if self._scheduled is timer:  # one that was stopped may have been on its way already
                self.attempt(action)

        self.unschedule()
        self._scheduled = timer = self.set_timer(seconds, time_up)

    def unschedule(self) -> None:
        if self._scheduled:
            self._scheduled.stop()
        self._scheduled = None

    def when_done(self, future: Future[T], use: Callable[[T], object]) -> None:
        """Use the answer on the screen's own thread, unless the screen has closed."""

        def bring_back(_: object) -> None:
            if self.is_running and not future.cancelled():
                self.call_later(self.attempt, lambda: use(future.result()))

        if future.done():
            use(future.result())
        else:
            self.call_later(future.add_done_callback, bring_back)

    def fits(self) -> bool:
        return self.app.size.region.contains_region(_SMALLEST_WINDOW.region)


def pages_of(app: App[Any]) -> list[Page]:
    return [screen for screen in app.screen_stack if isinstance(screen, Page)]


class CanvasPage(Page):
    """A page that fills the window: a canvas with the key bar, and perhaps a widget over it.

    A subclass gives `paint` and `keys`. Painting only reads: it never touches a file.
    """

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
        labels = [(key.name, key.label) for key in self.keys() if key.label]
        canvas.fill_row(canvas.height - 1, PANEL)
        draw_legend(canvas, canvas.height - 1, labels, MUTED)
        place = self.paint(canvas)
        lines = wrap(self.problem, canvas.width - 2, canvas.height // 2)
        top = canvas.height - self.problem_above - len(lines)
        for y, line in enumerate(lines, top):
            canvas.fill_row(y, ALARM)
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
    width, height = _SMALLEST_WINDOW
    text = (
        f"Upcard needs a window of {width}×{height}, and this one is "
        f"{canvas.width}×{canvas.height}. Make it larger to go on, or press Ctrl-C to quit. "
        "The line game fits any window:\nupcard play vegas --plain"
    )
    lines = wrap(text, max(min(canvas.width - 2, 50), 1))
    for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
        canvas.centre(canvas.area, y, line)
