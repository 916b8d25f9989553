"""Drives the real app without a terminal, one key at a time."""

import asyncio
from contextlib import AsyncExitStack, suppress
from time import monotonic

from textual import events
from textual._context import visible_screen_stack

from upcard.terminal.toolkit.app import PagedApp
from upcard.terminal.toolkit.gate import REPEAT_GAP


class Clock:
    """What the key guard tells the time by."""

    now = 0.0

    def __call__(self):
        return self.now


class Beat:
    """In place of a page's timer. It waits for the test, so a busy machine deals no faster."""

    def __init__(self, _seconds, action):
        self.action = action

    def stop(self):
        self.action = None


class Window:
    def __init__(self, pages, size, clock):
        self.app, self.clock = PagedApp(*pages), clock
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self.pilot = self._runner.run(self._stack.enter_async_context(self.app.run_test(size=size)))
        self._runner.run(self._drawn())

    def close(self):
        with self._runner:
            self._runner.run(self._stack.aclose())

    @property
    def page(self):
        return self.app.screen

    @property
    def has_quit(self):
        return self.app.return_code is not None

    @property
    def strips(self):
        return self._runner.run(self._composed())

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def words(self):
        """The text with its line breaks and padding squeezed out."""
        return " ".join(self.text.split())

    def press(self, *keys, gap=2.0):
        """Each `gap` seconds after the last, once the screen has been drawn."""
        for key in keys:
            self.clock.now += gap
            self.send(_key(key))

    def hold(self, key, delay):
        """It repeats after the delay."""
        self.press(key)
        self.clock.now += delay
        self.send(*(_key(key) for _ in range(6)))
        self.wait(2 * REPEAT_GAP)

    def type_ahead(self, *keys):
        """All at once, with no frame between them."""
        self.clock.now += 2
        self.send(*map(_key, keys))

    def click(self, label):
        rows = reversed(list(enumerate(self.text.splitlines())))
        y, row = next((y, row) for y, row in rows if label in row)
        self.clock.now += 2
        x = row.index(label)
        self.click_at(x, y)

    def click_at(self, x, y):
        kinds = (events.MouseDown, events.MouseUp)
        self.send(*(kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds))

    def send(self, *inputs):
        async def post():
            for event in inputs:
                self.app.post_message(event)
            await self._drawn()

        self._runner.run(post())

    def resize(self, width, height):
        self._runner.run(self.pilot.resize_terminal(width, height))
        self.wait(0.03)

    def wait(self, seconds):
        self._runner.run(asyncio.sleep(seconds))

    def beat(self):
        """Do what the pages were waiting to do. Gives whether there was anything."""
        due = [page for page in self.app.pages if page._beat and page._beat.action]
        for page in due:
            page.call_later(page._beat.action)
            page._beat.stop()
        if due:
            self.send()
        return bool(due)

    def wait_for(self, wanted, patience=60):
        """Text, or a test that must come true. It looks after each beat."""
        deadline, pause = monotonic() + patience, 0.02
        while monotonic() < deadline:
            if wanted() if callable(wanted) else wanted in self.words:
                return self._runner.run(self._drawn())
            if not self.beat():
                self.wait(pause)
                pause = min(1.5 * pause, 0.3)
        raise AssertionError(f"No {wanted!r} in:\n{self.text}")

    async def _composed(self):
        """As Textual's own screenshots do, with a dialog over the page under it."""
        with self.app._context():
            visible_screen_stack.set(self.app._background_screens)
            return self.page._compositor.render_strips()

    async def _drawn(self):
        for _ in range(2):
            done = asyncio.Event()
            self.app.call_later(lambda done=done: self.page.call_after_refresh(done.set))
            while not (done.is_set() or self.has_quit):
                with suppress(TimeoutError):
                    await asyncio.wait_for(done.wait(), 0.02)


def _key(key):
    return events.Key(key, key if len(key) == 1 else None)
