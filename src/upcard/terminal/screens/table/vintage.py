"""A vintage table: the machine has the keys and the screen, and this is what surrounds it."""

import re
from collections.abc import Sequence
from functools import partial

from textual.geometry import Region, Size

from upcard.game.seat import Seat
from upcard.terminal.draw.machines import draw_machine, least_size
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.screens.table.base import TablePage
from upcard.terminal.toolkit.canvas import Canvas, wrap
from upcard.terminal.toolkit.keys import Shortcut, draw_legend
from upcard.terminal.toolkit.palette import COACH, GOLD, MUTED, NIGHT, TEXT
from upcard.terminal.toolkit.typed_line import NUMBER
from upcard.vintage import Frame, Screen, Timer, machine_for
from upcard.vintage.cells import CellRow, cells

_SPEECH_ROWS = 4
_ROWS_UNDER = 4  # the legend, two for the coach, and the key bar


class VintagePage(TablePage[Frame]):
    def __init__(self, session: TerminalSession, seat: Seat) -> None:
        super().__init__(session, seat)
        self._machine = machine_for(seat)
        self._display = self._machine.display
        self._is_bet_begun = False  # since the last cards were dealt
        self.look_again()

    def on_mount(self) -> None:
        self.hold_frame()

    def look_again(self) -> None:
        self._scene = self._machine.look()
        self.show(self._scene.view)

    def is_bet_begun(self) -> bool:
        return self._is_bet_begun

    def hold_frame(self) -> None:
        super().hold_frame()
        if self._scene.timer and self.is_running and not self.is_dealing:
            self._start_timer(self._scene.timer)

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
        if self.is_quizzing:
            self.answer_quiz(key)
        else:
            self._send(key)

    def early_key(self, key: str) -> None:
        """A key skips a calculator's whole deal, but only one of the Timex's pauses."""
        if self._display.is_calculator:
            self.skip_deal()
        if self.is_dealing:
            self.next_frame()
        elif self._changes_only_the_bet(key):
            self._send(key)

    def may_repeat(self, key: str) -> bool:
        if self.is_quizzing:
            return key in (*NUMBER, "backspace")
        return self._changes_only_the_bet(key)

    def paste(self, text: str) -> None:
        self.skip_deal()
        is_amount = re.fullmatch(r"\$?[\d,.]{1,20}", text)
        if is_amount and self._display.name == "ti83" and not self.is_quizzing:
            for key in filter(self._changes_only_the_bet, text):
                self._send(key)
            self.shut_gate()

    def _changes_only_the_bet(self, key: str) -> bool:
        return _machine_key(key) in self._scene.screen.harmless_keys

    def _send(self, key: str) -> None:
        step, is_betting = self.view.step, self._changes_only_the_bet(key)
        self.seat.expect(step)
        self._scene = scene = self._machine.press(_machine_key(key))
        self.view = scene.view
        if scene.view.step != step:
            self.reply = None
        if scene.view.events:
            self._is_bet_begun = False
        elif is_betting:
            self._is_bet_begun = True
        if scene.left:
            self.leave()
        elif scene.is_new:
            self.show(scene.view, scene.frames[:-1])

    def _start_timer(self, timer: Timer) -> None:
        self.schedule(timer.seconds, partial(self._time_up, timer))

    def _time_up(self, timer: Timer) -> None:
        """The machine waits while the player is looking at something else."""
        if self.is_active and self.fits() and not self.is_quizzing:
            self._send(timer.key)
        else:
            self._start_timer(timer)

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
        screen = self.frames[0].screen if self.frames else self._scene.screen
        rows_under = _ROWS_UNDER if canvas.height >= 26 else _ROWS_UNDER - 1
        room = canvas.area.shrink((0, 0, rows_under, 0))
        below = draw_machine(canvas, room, self._display, self._rows(screen), self.who).bottom
        lead, text = self.speech or ("", "")
        lines = wrap(f"{lead}. {text}", min(canvas.width - 2, 110), _SPEECH_ROWS) if lead else ()
        # In a small window the coach takes the key bar's row, and the legend moves up.
        gap = 1 if below + _ROWS_UNDER < canvas.height else 0
        y = min(below + gap, canvas.height - 1 - len(lines))
        canvas.fill_row(y, NIGHT)
        if self.is_quizzing:
            self.paint_quiz(canvas, y)
        else:
            draw_legend(canvas, y, [(key.key, key.label) for key in screen.legend], TEXT)
        if lines:
            _paint_speech(canvas, y + 1, lead, lines)
        elif y + 2 < canvas.height:
            aside = "Nothing is saved." if self.seat.is_practice else ""
            canvas.centre(canvas.area, y + 1, self.count or aside, MUTED)


def _machine_key(key: str) -> str:
    """The machines write F1 where Textual writes f1."""
    return key.upper() if re.fullmatch(r"f\d", key) else key


def _paint_speech(canvas: Canvas, y: int, lead: str, lines: Sequence[str]) -> None:
    area = Region(0, y, canvas.width, len(lines))
    canvas.fill(area, COACH)
    canvas.clickable(area, lambda: None)  # it hides what could be clicked under it
    x = (canvas.width - max(map(len, lines))) // 2
    for row, line in enumerate(lines, y):
        canvas.text(x, row, line)
    canvas.text(x, y, f"{lead}.", GOLD, bold=True)
