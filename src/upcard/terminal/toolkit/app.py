"""A stack of pages: handing them keys in order, and leaving the terminal as it was found."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App

from upcard.terminal.toolkit.canvas import ClickTarget
from upcard.terminal.toolkit.gate import REPEAT_GAP, ClickRuns, HeldKeys, now
from upcard.terminal.toolkit.keys import name_of
from upcard.terminal.toolkit.page import Page, pages_of
from upcard.terminal.toolkit.palette import css_variables, depth_of
from upcard.terminal.toolkit.typed_line import MAX_TYPED


class PagedApp(App[None], inherit_bindings=False):
    """It starts on the last of its pages. Going back from the first ends it."""

    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = Path(__file__).with_name("widgets.tcss")

    def __init__(self, *pages: Page) -> None:
        # With ANSI colours Textual leaves ours alone, and sends none at all under NO_COLOR.
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        self._opening = pages
        self._held_keys, self._click_runs = HeldKeys(), ClickRuns()
        self._unsure: Callable[[], None] | None = None  # a press that may be a held key's repeat

    @property
    def pages(self) -> list[Page]:
        return pages_of(self)

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | css_variables(depth_of(self))

    def on_mount(self) -> None:
        for page in self._opening:
            self.push_screen(page)
        if sys.platform != "win32" and not self.is_headless:
            for stop in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, self._signalled, stop)

    async def on_event(self, event: events.Event) -> None:
        """Keys go straight to the top page.

        Textual would queue them for the widget in focus, where a letter can overtake a Backspace,
        and a key typed ahead would miss the page that the key before it opens.
        """
        if not self.pages or self.return_code is not None:
            await super().on_event(event)
            return
        page = self.pages[-1]
        match event:
            case events.Key(key="ctrl+c" | "ctrl+q"):
                self._interrupted()
            case events.Key(key="ctrl+z"):
                self.action_suspend_process()
            case events.Key():
                self._key(name_of(event))
            case events.Paste():
                line = "".join(filter(str.isprintable, " ".join(event.text[:MAX_TYPED].split())))
                page.attempt(partial(page.paste, line))
            case events.MouseDown(button=1, is_forwarded=False):
                target = page.target_at(event.x, event.y)
                if self._click_runs.allows((event.x, event.y), _name_of_target(target)) and target:
                    page.click(target)
                else:
                    await super().on_event(event)
            case _:
                await super().on_event(event)

    def _interrupted(self) -> None:
        """Where quitting would lose something, the first Ctrl-C warns and the second quits."""
        warning = next(filter(None, (page.warning_of_quit() for page in self.pages)), None)
        if warning and type(warning) is not type(self.screen):
            self.push_screen(warning)
        else:
            self.exit()

    def _key(self, key: str) -> None:
        """An unsure press is dropped if a repeat follows it, and otherwise made a little late."""
        page = self.pages[-1]
        stroke = self._held_keys.classify(key, page, may_repeat=page.may_repeat(key))
        unsure, self._unsure = self._unsure, None
        if stroke == "repeat":
            return
        if unsure:
            unsure()
        press = partial(self._press, key, now())
        if stroke == "press":
            press()
        else:
            self._unsure = press
            self.set_timer(REPEAT_GAP, partial(self._not_held, press))

    def _not_held(self, press: Callable[[], None]) -> None:
        if self._unsure is press:
            self._unsure = None
            press()

    def _press(self, key: str, pressed_at: float) -> None:
        if self.return_code is None:
            self.pages[-1].press(key, pressed_at)

    def _signalled(self, stop: int) -> None:
        if not os.isatty(2):  # the terminal has gone, and Textual would wait to write to it
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        self.exit(return_code=128 + stop)


def _name_of_target(target: ClickTarget | None) -> str:
    """Actions are made afresh with each painting, so they cannot be told apart."""
    if callable(target):
        return "an action"
    return target or "nothing"
