"""What every table has, casino or vintage: the coach, the way out, and pages to look at."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from upcard.engine import UpcardError
from upcard.game.coach.advice import Advice
from upcard.game.coach.coach import Coach
from upcard.game.seat import Seat
from upcard.game.settings import BEATS, load_settings
from upcard.tables.describe import describe
from upcard.terminal.controls import NUMBER, Field
from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.palette import COACH
from upcard.terminal.gate import Gate
from upcard.terminal.keys import Key, draw_button
from upcard.terminal.page import WORKING, Page
from upcard.terminal.player import Player
from upcard.terminal.screens.dialogs import Forfeit
from upcard.terminal.screens.help import HelpPage
from upcard.terminal.screens.settings import SettingsPage
from upcard.terminal.screens.statistics import StatisticsPage

_LOOK_AGAIN = 0.5  # seconds, while another window has the round
_COMMON_KEYS = (
    ("/", "Ask the coach for a hint."),
    ("Tab", "Statistics, history, and luck or skill."),
    ("Ctrl-O", "Settings: the speed, flagging mistakes, the count."),
    ("Esc", "Leave the table."),
    ("Ctrl-C", "Quit."),
)


class Speech(NamedTuple):
    heading: str
    text: str


class TablePage(Page):
    def __init__(self, player: Player, seat: Seat) -> None:
        super().__init__()
        self.player, self.seat = player, seat
        player.seat = seat
        self.who = "practice: nothing is saved" if seat.is_practice else player.profile.name
        self.gate = Gate()
        self.speech: Speech | None = None
        self.count = self.quiz = ""
        self._coach = Coach(seat, player.solver)
        self._answer = Field(openers=NUMBER)
        self._read_settings()
        self.view = seat.view()

    @property
    def is_dealing(self) -> bool:
        raise NotImplementedError

    def cut_short(self) -> None:
        """Go to the end of what is being dealt."""
        raise NotImplementedError

    def look_again(self) -> None:
        """Show the table as it is saved."""
        raise NotImplementedError

    def own_keys(self) -> Sequence[tuple[str, str]]:
        """For the help page."""
        raise NotImplementedError

    @property
    def leaving_forfeits(self) -> bool:
        return self.view.leaving_forfeits

    def keys(self) -> list[Key]:
        player, table = self.player, self.seat.table
        return [
            Key("/", "Hint", self._hint),
            Key("?", "Help", self._help),
            Key("tab", "Stats", lambda: self.visit(StatisticsPage(player, table))),
            Key("ctrl+o", "Settings", lambda: self.visit(SettingsPage(player))),
            Key("escape", "Quit" if self.seat.is_practice else "Lobby", self.leave),
        ]

    def on_mount(self) -> None:
        self.set_interval(_LOOK_AGAIN, self._watch_other_window)

    def visit(self, page: Page) -> None:
        if self.is_dealing:
            self.cut_short()
        super().visit(page)

    def returned(self) -> None:
        self._read_settings()
        if not self.is_dealing:
            self.look_again()

    def failed(self) -> None:
        self.speech = None
        with suppress(UpcardError):  # the first problem is the one to show
            self.look_again()

    def take(self, key: str) -> None:
        self.gate.note(key)
        super().take(key)

    def moved(self) -> None:
        """A bet or a move has been made."""
        self.gate.shut()
        self.speech = None
        self.when_done(self._coach.remark(), self._hear_remark)

    def settled(self, glance: float = 0) -> None:
        """The View is drawn. Moves may be made once it has been on the screen for a glance."""
        # Only the bet that a table opens with may be typed ahead, from the lobby.
        if self.is_running or self.view.stage == "playing":
            self.open_when_drawn(self.gate, glance)
        self.quiz = self._coach.quiz() if self.view.stage == "betting" else ""
        self.count = self._coach.count_line()

    def answer_quiz(self, key: str) -> None:
        if key != "enter":
            self._answer.edit(key)
        elif self.gate.is_open:
            typed, self._answer.typed = self._answer.typed, ""
            self.speech = Speech("The count", self._coach.answer(typed))
            self.settled()

    def paint_quiz(self, canvas: Canvas, y: int) -> None:
        canvas.fill(Region(0, y, canvas.width, 1), COACH)
        x = canvas.text((canvas.width - len(self.quiz) - 28) // 2, y, self.quiz, bold=True)
        self._answer.draw(canvas, Region(x + 2, y, 8, 1))
        draw_button(canvas, x + 12, y, "enter", "Answer" if self._answer.typed else "Pass")

    def leave(self) -> None:
        if self.leaving_forfeits:
            self.visit(Forfeit("Leave", self.get_up))
        else:
            self.get_up()

    def get_up(self) -> None:
        try:
            self.player.get_up()
        except UpcardError as error:  # the round is entered as lost the next time it can be
            self.back()
            self.upcard.pages[-1].problem = str(error)
        else:
            self.back()

    def _read_settings(self) -> None:
        self.speed = load_settings(self.seat.store, self.seat.profile).speed
        self.beat = BEATS[self.speed]

    def _watch_other_window(self) -> None:
        if self.view.stage == "elsewhere":
            self.attempt(self.look_again)

    def _help(self) -> None:
        table = self.seat.table
        keys = ("Keys", [*self.own_keys(), *_COMMON_KEYS])
        self.visit(HelpPage("Help", [keys, (table.title, " ".join(describe(table)))]))

    def _hint(self) -> None:
        if self.is_dealing:
            self.cut_short()
        future = self._coach.hint()
        self.speech = Speech("Coach", f"{WORKING} You can play on.")
        self.when_done(future, partial(self._hear_hint, self.view.step))

    def _hear_hint(self, step: int, advice: Advice) -> None:
        if step == self.view.step:
            values = "  ".join(f"{worth.label} {worth.text}" for worth in advice.values)
            self.speech = Speech(f"Coach: {advice.headline}", f"{values}\n{advice.why}".strip())

    def _hear_remark(self, remark: str) -> None:
        if remark:
            self.speech = Speech("Coach", remark)
