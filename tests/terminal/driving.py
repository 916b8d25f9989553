"""Drives the real app without a terminal, one key at a time."""

import asyncio
from collections import deque
from contextlib import AsyncExitStack, suppress
from contextvars import copy_context
from functools import partial
from time import monotonic

from textual import events
from textual.errors import NoWidget
from textual.geometry import Region
from textual.strip import Strip

from tests.solvers import piped
from upcard.game.coach.futures import settle
from upcard.game.coach.solver.jobs import Job
from upcard.terminal.toolkit.app import PagedApp
from upcard.terminal.toolkit.dialogs import Dialog


class Clock:
    """The gate's time, and the app's timers. They wait for the test, however busy the machine."""

    def __init__(self):
        self.now, self.timers = 0.0, []

    def __call__(self):
        return self.now

    def set_timer(self, owner, action):
        self.timers.append(Timer(owner, action))
        return self.timers[-1]


class Timer:
    def __init__(self, owner, action):
        self.owner, self.action = owner, action

    def stop(self):
        self.action = None


class WaitingSolver:
    """Its jobs wait until the test does, so that none is worked out for nothing."""

    is_running = False

    def __init__(self):
        self._jobs = deque()

    def submit(self, function, *args, linger=0):
        self._jobs.append(Job(function, piped(args), linger))
        return self._jobs[-1]

    def answer(self):
        """Run the oldest job that is still wanted. Gives whether there was one."""
        while self._jobs:
            job = self._jobs.popleft()
            if job.set_running_or_notify_cancel():
                settle(job, partial(_result_of, job))
                return True
        return False


def _result_of(job):
    return piped(job.function(*job.args))


class Window:
    def __init__(self, pages, size, clock, solver):
        self.app, self.clock, self.solver = PagedApp(*pages), clock, solver
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self._context = copy_context()  # Textual keeps the running app there
        self.pilot = self._run(self._stack.enter_async_context(self.app.run_test(size=size)))
        self._run(self._drawn())

    def close(self):
        with self._runner:
            self._run(self._stack.aclose())

    @property
    def page(self):
        return self.app.screen

    @property
    def stake(self):
        """What lies on the player's first hand."""
        return self.page.view.felt.hands[0].stake.text

    @property
    def has_quit(self):
        return self.app.return_code is not None

    @property
    def strips(self):
        return self._run(self._in_the_app(_composed, self.app))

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
        self._fire([self.app])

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

        self._run(post())

    def resize(self, width, height):
        self._run(self.pilot.resize_terminal(width, height))
        self._fire([self.app])  # Textual lays the page out once the resizing has stopped
        self.send()

    def beat(self):
        """Do what the pages were waiting to do. Gives whether there was anything."""
        return self._fire([self.app, *self.app.pages])

    def _fire(self, owners):
        due = [timer for timer in self.clock.timers if timer.action and timer.owner in owners]
        for timer in due:
            self.clock.timers.remove(timer)
            timer.owner.call_later(timer.action)
        if due:
            self.send()
        return bool(due)

    def wait_for(self, wanted, patience=60):
        """Text, or a test that must come true. It looks after each beat or answer."""
        deadline = monotonic() + patience
        while monotonic() < deadline:
            if wanted() if callable(wanted) else wanted in self.words:
                return self._run(self._drawn())
            if self.solver.answer():
                self.send()
            elif not self.beat():
                self._run(asyncio.sleep(0.02))
        raise AssertionError(f"No {wanted!r} in:\n{self.text}")

    def _run(self, coroutine):
        """Not `Runner.run`, whose handling of Ctrl-C takes a repr of every result."""
        loop = self._runner.get_loop()
        return loop.run_until_complete(loop.create_task(coroutine, context=self._context))

    async def _in_the_app(self, function, *args):
        result = asyncio.get_running_loop().create_future()
        self.app.call_later(lambda: result.set_result(function(*args)))
        return await asyncio.wait_for(result, 60)

    async def _drawn(self):
        for _ in range(2):
            done = asyncio.Event()
            self.app.call_later(lambda done=done: self.page.call_after_refresh(done.set))
            while not (done.is_set() or self.has_quit):
                with suppress(TimeoutError):
                    await asyncio.wait_for(done.wait(), 0.02)


def _composed(app):
    """The window's rows: the top page with its widgets, and the page under a dialog."""
    window = app.size.region
    rows = [Strip.blank(window.width)] * window.height
    bottom = max(place for place, page in enumerate(app.pages) if not isinstance(page, Dialog))
    for page in app.pages[bottom:]:
        for widget in page.walk_children(with_self=not isinstance(page, Dialog)):
            _paste(rows, widget)
            if widget.show_vertical_scrollbar:
                _paste(rows, widget.vertical_scrollbar)
    return rows


def _paste(rows, widget):
    with suppress(NoWidget):  # it is not displayed
        place = widget.screen.find_widget(widget)
        shown = place.region.intersection(place.clip).intersection(widget.app.size.region)
        crop = Region(*(shown.offset - place.region.offset), *shown.size)
        for y, strip in enumerate(widget.render_lines(crop) if shown.area else [], shown.y):
            rows[y] = Strip.join([rows[y].crop(0, shown.x), strip, rows[y].crop(shown.right)])


def _key(key):
    return events.Key(key, key if len(key) == 1 else None)
