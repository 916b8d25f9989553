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
from upcard.terminal.toolkit.gate import Gate, now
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
        self._gate = Gate()
        self._beat: Timer | None = None

    @property
    def is_dealing(self) -> bool:
        """Whether cards are moving. The gate is shut while they are."""
        return False

    def keys(self) -> list[Shortcut]:
        return [Shortcut("escape", self.way_back, self.back)]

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
        """Close this page. The one underneath shows the problem, if there is one."""
        if len(pages := pages_of(self.app)) == 1:
            self.app.exit()
            return
        self.app.pop_screen()
        pages[-2].mark_shown()
        pages[-2].problem = problem
        pages[-2].attempt(pages[-2].returned)

    def press(self, key: str, pressed_at: float | None = None) -> None:
        if not self.fits():
            return
        if self._is_seen(now() if pressed_at is None else pressed_at) or self.is_harmless(key):
            self.problem = ""
            known = (it.action for it in self.keys() if it.name == key.lower())
            self.attempt(next(known, partial(self.other_key, key)))
        else:
            self.attempt(partial(self.early_key, key))

    def click(self, target: ClickTarget) -> None:
        if isinstance(target, str):
            self.press(target)
        elif self._is_seen(now()):
            self.problem = ""
            self.attempt(target)

    def mark_shown(self) -> None:
        """Something new is to be drawn, and the gate stays shut until it can have been seen."""
        drawn = self._gate.shut()
        if self.is_running:
            # The app's own: while the program starts, a screen's does not wait for the first frame.
            self.app.call_after_refresh(drawn)

    def on_screen_resume(self) -> None:
        self.mark_shown()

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

    def next_beat(self, seconds: float, action: Callable[[], object]) -> None:
        """Do this after so many seconds, in place of any beat that is due."""

        def beat() -> None:
            if self._beat is timer:  # one that was stopped may have been on its way already
                self.attempt(action)

        self.no_beat()
        self._beat = timer = self.set_timer(seconds, beat)

    def no_beat(self) -> None:
        if self._beat:
            self._beat.stop()
        self._beat = None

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
        return self.app.size.width >= LEAST.width and self.app.size.height >= LEAST.height


def pages_of(app: App[Any]) -> list[Page]:
    return [screen for screen in app.screen_stack if isinstance(screen, Page)]
