"""What every screen shares: it takes keys in the order pressed, and shows why one was refused."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from textual.app import App
from textual.geometry import Size
from textual.screen import Screen
from textual.timer import Timer

from upcard.engine import UpcardError
from upcard.terminal.toolkit.canvas import ClickTarget
from upcard.terminal.toolkit.key_guard import KeyGuard, now
from upcard.terminal.toolkit.keys import Shortcut

LEAST = Size(80, 23)  # 80×24, less the status line of tmux or screen
_CURSOR_KEYS = ("up", "down", "left", "right", "pageup", "pagedown", "backspace", "delete")

T = TypeVar("T")


class Page(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    called = "Back"  # by the key that returns to it

    def __init__(self) -> None:
        super().__init__()
        self.problem = ""  # shown until the next key
        self.guard = KeyGuard()
        self._pressed_at = now()
        self._beat: Timer | None = None

    @property
    def has_been_seen(self) -> bool:
        """Whether what is on the screen was there in time for the key being taken."""
        return self.guard.allows(self._pressed_at)

    def keys(self) -> list[Shortcut]:
        return [Shortcut("escape", self.way_back, self.back)]

    def other_key(self, key: str) -> None:
        """A key that is not among `keys`."""

    def may_repeat(self, key: str) -> bool:
        """Any other key counts once, however long it is held."""
        return key in _CURSOR_KEYS

    def paste(self, text: str) -> None:
        """Only a screen with a line to type on takes it."""

    def target_at(self, x: int, y: int) -> ClickTarget | None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def returned(self) -> None:
        """The screen above this one has closed."""

    def failed(self) -> None:
        """An action was refused, and `problem` says why."""

    def warning_of_quit(self) -> "Page | None":
        return None

    @property
    def way_back(self) -> str:
        pages = pages_of(self.app)
        return pages[pages.index(self) - 1].called if self in pages[1:] else "Quit"

    def visit(self, page: "Page") -> None:
        self.app.push_screen(page)

    def become(self, page: "Page") -> None:
        self.app.pop_screen()
        self.app.push_screen(page)

    def back(self, problem: str = "") -> None:
        """The page underneath shows the problem."""
        if len(pages := pages_of(self.app)) == 1:
            self.app.exit()
            return
        self.app.pop_screen()
        pages[-2].problem = problem
        pages[-2].attempt(pages[-2].returned)

    def press(self, key: str, pressed_at: float | None = None) -> None:
        if self.fits():
            self.problem, self._pressed_at = "", now() if pressed_at is None else pressed_at
            known = (it.action for it in self.keys() if it.name == key.lower())
            self.attempt(next(known, partial(self.other_key, key)))

    def click(self, target: ClickTarget) -> None:
        if isinstance(target, str):
            self.press(target)
        else:
            self.problem, self._pressed_at = "", now()
            self.attempt(target)

    def attempt(self, action: Callable[[], object]) -> None:
        """Do it, or show why it could not be done."""
        try:
            action()
        except UpcardError as error:
            self.problem = str(error)
            self.failed()
        if self is self.app.screen:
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

    def open_when_drawn(self, glance: float = 0) -> None:
        self.call_after_refresh(self.guard.open, self.guard.shut(), glance)

    def when_done(self, future: Future[T], use: Callable[[T], object]) -> None:
        """The answer is used on the screen's own thread, unless the screen has closed."""

        def bring_back(_: object) -> None:
            if self.is_running and not future.cancelled():
                self.call_later(self.attempt, lambda: use(future.result()))

        if future.done():
            use(future.result())
        else:
            self.call_later(future.add_done_callback, bring_back)

    def fits(self) -> bool:
        return self.app.size.width >= LEAST.width and self.app.size.height >= LEAST.height


def pages_of(app: App[Any]) -> list[Page]:
    return [screen for screen in app.screen_stack if isinstance(screen, Page)]
