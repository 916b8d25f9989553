"""A vintage table: the machine has the keys and the screen, and this is what surrounds it."""

import re
from collections import deque
from collections.abc import Sequence
from functools import partial

from textual.geometry import Region, Size

from upcard.game.seat import Seat
from upcard.game.settings import load_settings
from upcard.terminal.draw.machines import draw_machine, least_size
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.screens.table.base import TablePage
from upcard.terminal.toolkit.canvas import Canvas, wrap
from upcard.terminal.toolkit.key_guard import GLANCE
from upcard.terminal.toolkit.keys import Shortcut, draw_legend
from upcard.terminal.toolkit.palette import COACH, GOLD, MUTED, NIGHT, TEXT
from upcard.terminal.toolkit.typed_line import NUMBER
from upcard.vintage import Frame, Scene, Screen, Timer, machine_for
from upcard.vintage.cells import CellRow, cells

_SPEECH_ROWS = 4
_ROWS_UNDER = 4  # the legend, two for the coach, and the key bar
# Between rounds these only change a bet or turn a page, so they may repeat and be typed ahead.
_HARMLESS = {*"0123456789.+-=[]", "backspace", "up", "down", "left", "right"}


class VintagePage(TablePage):
    _frames: deque[Frame]  # the first is in sight
    _timer: Timer | None

    def __init__(self, session: TerminalSession, seat: Seat) -> None:
        super().__init__(session, seat)
        self._machine = machine_for(seat)
        self._display = self._machine.display
        self._take_scene(self._machine.look())
        self.settled()

    def on_mount(self) -> None:
        self._hold_frame()

    @property
    def is_dealing(self) -> bool:
        return len(self._frames) > 1

    def cut_short(self) -> None:
        self._frames = deque([self._frames[-1]])
        self._hold_frame(GLANCE)

    def look_again(self) -> None:
        self._take_scene(self._machine.look())
        self._hold_frame()

    def keys(self) -> list[Shortcut]:
        *others, leave = super().keys()
        label = "Characters" if self._shows_pixels() else "Pixels"
        pixels = [Shortcut("x", label, self._switch_pixels)] if self._display.is_calculator else []
        return [*others, *pixels, leave]

    def own_keys(self) -> Sequence[tuple[str, str]]:
        pause = ("Any key", "Cut a pause short.")
        if not self._display.is_calculator:
            return [("S", "Stop."), ("Any other", "Hit: any other character, or Enter."), pause]
        return [
            (
                f"F1-F{len(self._display.soft_keys)}",
                "The soft keys along the bottom of the screen. Click them, or press the ordinary "
                "keys that are shown under the calculator.",
            ),
            ("X", f"Real pixels, in a window of {self._pixel_window_words()} or more."),
            pause,
        ]

    def other_key(self, key: str) -> None:
        is_calculator = self._display.is_calculator
        if self.is_dealing and is_calculator:
            self.cut_short()
        if self.is_dealing:
            self._deal_on(GLANCE)
        elif self.quiz:
            self.answer_quiz(key)
        elif self._is_harmless(key) or self.has_been_seen:
            self._send(key.upper() if re.fullmatch(r"f\d", key) else key)

    def may_repeat(self, key: str) -> bool:
        return self._is_harmless(key) or (bool(self.quiz) and key in (*NUMBER, "backspace"))

    def paste(self, text: str) -> None:
        if self.is_dealing:
            self.cut_short()
        if self._display.name == "ti83" and re.fullmatch(r"\$?[\d,.]{1,20}", text):
            for key in text if self.view.limits and not self.quiz else ():
                self._send(key)

    def _is_harmless(self, key: str) -> bool:
        is_form = self.view.stage != "playing" and not self._frames[-1].screen.any_key
        return self._display.is_calculator and key in _HARMLESS and is_form

    def _send(self, key: str) -> None:
        step = self.view.step
        self.seat.expect(step)
        scene = self._machine.press(key, load_settings(self.seat.store, self.seat.profile).speed)
        self._take_scene(scene)
        if scene.left:
            self.get_up()
        elif scene.view.events:
            self.moved()
            self._hold_frame(GLANCE)
        elif scene.view.step != step:
            self.reply = None
            if not self._is_harmless(key):
                self._hold_frame()

    def _take_scene(self, scene: Scene) -> None:
        self.view, self._frames, self._timer = scene.view, deque(scene.frames), scene.timer

    def _deal_on(self, glance: float = 0) -> None:
        if self.is_dealing:
            self._frames.popleft()
            self._hold_frame(glance)

    def _hold_frame(self, glance: float = 0) -> None:
        if self.is_dealing:
            self.next_beat(self._frames[0].pause, partial(self._deal_on, GLANCE / 2))
            return
        self.settled(glance)
        if self._timer:
            self.next_beat(self._timer.seconds, partial(self._time_up, self._timer.key))
        else:
            self.no_beat()

    def _time_up(self, key: str) -> None:
        """The machine waits while the player is looking at something else."""
        if self.is_active and self.fits() and not self.quiz:
            self._send(key)
        else:
            self._hold_frame()

    def _pixel_window(self) -> Size:
        display = self._display
        width, height = least_size(display, Size(display.width, display.height // 2))
        return Size(width, height + _ROWS_UNDER)

    def _pixel_window_words(self) -> str:
        return "{}×{}".format(*self._pixel_window())

    def _has_room_for_pixels(self) -> bool:
        return self.app.size.region.contains_region(self._pixel_window().region)

    def _shows_pixels(self) -> bool:
        is_wanted = self.session.wants_pixels and self._display.is_calculator
        return is_wanted and self._has_room_for_pixels()

    def _switch_pixels(self) -> None:
        self.session.wants_pixels = not self._shows_pixels()
        if not self._has_room_for_pixels():
            self.problem = (
                f"Real pixels need a window of {self._pixel_window_words()}, and this one is "
                f"{self.app.size.width}×{self.app.size.height}. Enlarge it, or shrink the font."
            )

    def _rows(self, screen: Screen) -> list[CellRow]:
        if not self._shows_pixels():
            return cells(screen)
        from upcard.vintage.pixels import half_blocks

        return half_blocks(screen)

    def paint(self, canvas: Canvas) -> None:
        screen = self._frames[0].screen
        room = canvas.area.shrink((0, 0, _ROWS_UNDER - (canvas.height < 26), 0))
        below = draw_machine(canvas, room, self._display, self._rows(screen), self.who).bottom
        lead, text = self.speech or ("", "")
        lines = wrap(f"{lead}. {text}", min(canvas.width - 2, 110), _SPEECH_ROWS) if lead else ()
        # In a small window the coach takes the key bar's row, and the legend moves up.
        y = min(below + (below + _ROWS_UNDER < canvas.height), canvas.height - 1 - len(lines))
        canvas.fill(Region(0, y, canvas.width, 1), NIGHT)
        if self.quiz and not self.is_dealing:
            self.paint_quiz(canvas, y)
        else:
            draw_legend(canvas, y, [(key.key, key.label) for key in screen.legend], TEXT)
        if lines:
            _paint_speech(canvas, y + 1, lead, lines)
        elif y + 2 < canvas.height:
            canvas.centre(
                canvas.area, y + 1, self.count or "Nothing is saved." * self.seat.is_practice, MUTED
            )


def _paint_speech(canvas: Canvas, y: int, lead: str, lines: Sequence[str]) -> None:
    area = Region(0, y, canvas.width, len(lines))
    canvas.fill(area, COACH)
    canvas.clickable(area, lambda: None)  # it hides what could be clicked under it
    x = (canvas.width - max(map(len, lines))) // 2
    for row, line in enumerate(lines, y):
        canvas.text(x, row, line)
    canvas.text(x, y, f"{lead}.", GOLD, bold=True)
