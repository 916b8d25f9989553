"""What every screen shares: it paints a canvas, and takes keys in the order they were pressed."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer

from upcard.engine import UpcardError
from upcard.terminal.draw.canvas import Canvas, clip, wrap
from upcard.terminal.draw.palette import ALARM, GOLD, MUTED, PANEL, TEXT
from upcard.terminal.gate import Gate
from upcard.terminal.keys import Key, draw_key_bar

if TYPE_CHECKING:
    from upcard.terminal.app import Upcard

LEAST = Size(80, 23)  # 80×24, less the status line of tmux or screen
WORKING = "Working it out. The first answer takes longest."

T = TypeVar("T")


class Page(Screen[None]):
    """A subclass gives `paint` and `keys`. Painting only reads: it never touches a file."""

    ALLOW_SELECT = False
    problem_above = 1  # rows at the bottom that a problem must not cover

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""  # shown until the next key
        self.canvas = Canvas(0, 0)
        self._beat: Timer | None = None

    @property
    def upcard(self) -> "Upcard":
        return cast("Upcard", self.app)

    @property
    def leaving_forfeits(self) -> bool:
        return False

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return [Key("escape", "Back", self.back)]

    def other_key(self, key: str) -> None:
        """A key that is not among `keys`."""

    def paste(self, text: str) -> None:
        """Only a screen with a line to type on takes it."""

    def returned(self) -> None:
        """The screen above this one has closed."""

    def failed(self) -> None:
        """An action was refused, and `problem` says why."""

    def visit(self, page: "Page") -> None:
        self.app.push_screen(page)

    def become(self, page: "Page") -> None:
        self.app.pop_screen()
        self.app.push_screen(page)

    def back(self) -> None:
        if len(self.upcard.pages) == 1:
            self.app.exit()
            return
        self.app.pop_screen()
        below = self.upcard.pages[-1]
        below.attempt(below.returned)

    def press(self, key: str) -> None:
        if self.fits():
            self.problem = ""
            self.attempt(partial(self.take, key))

    def take(self, key: str) -> None:
        if known := next((known for known in self.keys() if known.name == key.lower()), None):
            known.action()
        else:
            self.other_key(key)

    def click(self, x: int, y: int) -> None:
        target = self.canvas.target_at(x, y)
        if isinstance(target, str):
            self.press(target)
        elif target:
            self.problem = ""
            self.attempt(target)

    def wheel(self, key: str) -> None:
        """It stands for the arrow keys, on the screens that have them."""
        if any(known.name == key for known in self.keys()):
            self.press(key)

    def attempt(self, action: Callable[[], object]) -> None:
        """Do it, or show why it could not be done."""
        try:
            action()
        except UpcardError as error:
            self.problem = str(error)
            self.failed()
        self.redraw()

    def next_beat(self, seconds: float, action: Callable[[], object]) -> None:
        """In place of any that is due."""

        def beat() -> None:
            if self._beat is timer:  # one that was stopped may have been on its way already
                self.attempt(action)

        self.no_beat()
        self._beat = timer = self.set_timer(seconds, beat)

    def no_beat(self) -> None:
        if self._beat:
            self._beat.stop()
        self._beat = None

    def open_when_drawn(self, gate: Gate, glance: float = 0) -> None:
        self.call_after_refresh(gate.open, gate.shut(), glance)

    def when_done(self, future: Future[T], use: Callable[[T], object]) -> None:
        """The answer is used on the screen's own thread, unless the screen has closed."""

        def bring_back(_: object) -> None:
            if self.is_running and not future.cancelled():
                self.call_later(self.attempt, lambda: use(future.result()))

        if future.done():
            use(future.result())
        else:
            self.call_later(future.add_done_callback, bring_back)

    def frame(self, canvas: Canvas, title: str, note: str = "") -> Region:
        """Draw the title bar. Gives the room between it and the key bar, with margins."""
        canvas.fill(Region(0, 0, canvas.width, 1), PANEL)
        note = clip(note, canvas.width // 2)
        end = canvas.text(1, 0, "♠ ", MUTED)
        canvas.text(end, 0, clip(title, canvas.width - cell_len(note) - 6), GOLD, bold=True)
        canvas.right(canvas.width - 1, 0, note, MUTED)
        side = max(2, (canvas.width - 130) // 2)
        return canvas.area.shrink((2, side, 2, side))

    def redraw(self) -> None:
        """Paint afresh, and send the terminal only the rows that differ."""
        if self is not self.app.screen:
            return
        old, new = self.canvas, self._painted()
        self.canvas = new
        if old.area != new.area:
            self.refresh()
        elif rows := [y for y, row in enumerate(new.rows) if row != old.rows[y]]:
            self.refresh(*(Region(0, y, new.width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        if self.canvas.area.size != self.app.size:
            self.canvas = self._painted()
        return self.canvas.strip(y) if y < self.canvas.height else Strip.blank(self.size.width)

    def on_screen_resume(self, _: events.ScreenResume) -> None:
        self.redraw()

    def fits(self) -> bool:
        return self.app.size.width >= LEAST.width and self.app.size.height >= LEAST.height

    def _painted(self) -> Canvas:
        canvas = Canvas(*self.app.size, self.upcard.depth)
        if not self.fits():
            _ask_for_room(canvas)
            return canvas
        draw_key_bar(canvas, self.keys())
        self.paint(canvas)
        lines = wrap(self.problem, canvas.width - 2, canvas.height // 2)
        for y, line in enumerate(lines, canvas.height - self.problem_above - len(lines)):
            canvas.fill(Region(0, y, canvas.width, 1), ALARM)
            canvas.centre(canvas.area, y, line, TEXT, bold=True)
        return canvas


def _ask_for_room(canvas: Canvas) -> None:
    text = (
        f"Upcard needs a window of {LEAST.width}×{LEAST.height}, and this one is "
        f"{canvas.width}×{canvas.height}. Make it larger to go on, or press Ctrl-C to quit. "
        "The line game fits any window:\nupcard play vegas --plain"
    )
    lines = wrap(text, max(min(canvas.width - 2, 50), 1))
    for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
        canvas.centre(canvas.area, y, line)
