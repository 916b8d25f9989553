"""What every table has, casino or vintage: the coach, the way out, and pages to look at."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from upcard.engine import UpcardError
from upcard.game.coach.advice import Advice
from upcard.game.coach.coach import Coach
from upcard.game.seat import Seat
from upcard.terminal.screens.session import WORKING, SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.dialogs import Confirm
from upcard.terminal.toolkit.keys import Shortcut, draw_button
from upcard.terminal.toolkit.page import Page
from upcard.terminal.toolkit.palette import COACH
from upcard.terminal.toolkit.typed_line import NUMBER, TypedLine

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


class ForfeitWarning(Confirm):
    def __init__(self, verb: str, leave: Callable[[], object]) -> None:
        heading = f"{verb} in the middle of a round?"
        text = "At this table, leaving now loses your bet and counts as a lost game."
        super().__init__(heading, text, f"{verb} and lose it", "Play on", leave)


class TablePage(SessionPage):
    called = "Table"
    lobby: Callable[[], Page] | None = None  # for a table that the program opened on

    def __init__(self, session: TerminalSession, seat: Seat) -> None:
        super().__init__(session)
        session.seat = self.seat = seat
        self.who = session.who
        self.coach = Coach(seat, session.solver)
        self.reply: Speech | None = None  # to a hint or an answer, until the next move
        self.count = self.quiz = self._remarks = ""
        self._answer = TypedLine(NUMBER)
        self.view = seat.view()

    def cut_short(self) -> None:
        """Go to the end of what is being dealt."""
        raise NotImplementedError

    def look_again(self) -> None:
        """Show the table as it is saved."""
        raise NotImplementedError

    def own_keys(self) -> Sequence[tuple[str, str]]:
        """This table's keys and what they do, for the help page."""
        raise NotImplementedError

    @property
    def speech(self) -> Speech | None:
        return self.reply or (Speech("Coach", self._remarks) if self._remarks else None)

    @property
    def way_back(self) -> str:
        return "Lobby" if self.lobby else super().way_back

    def warning_of_quit(self) -> Page | None:
        return ForfeitWarning("Quit", self.app.exit) if self.view.leaving_forfeits else None

    def back(self, problem: str = "") -> None:
        if self.lobby:
            self.become(lobby := self.lobby())
            lobby.problem = problem
        else:
            super().back(problem)

    def keys(self) -> list[Shortcut]:
        return [
            Shortcut("/", "Hint", self._hint),
            Shortcut("?", "Help", self._help),
            Shortcut("tab", "Stats", self._records),
            Shortcut("ctrl+o", "Settings", self._settings),
            Shortcut("escape", self.way_back, self.leave),
        ]

    def is_harmless(self, key: str) -> bool:
        return any(shortcut.name == key.lower() for shortcut in self.keys())

    def on_mount(self) -> None:
        self.set_interval(_LOOK_AGAIN, self._watch_other_window)
        # The app's own: while the program starts, a screen's does not wait for the first frame.
        self.app.call_after_refresh(self.attempt, self._hear_coach)

    def visit(self, page: Page) -> None:
        if self.is_dealing:
            self.cut_short()
        super().visit(page)

    def returned(self) -> None:
        if not self.is_dealing:
            self.look_again()

    def failed(self) -> None:
        self.reply = None
        with suppress(UpcardError):  # the first problem is the one to show
            self.look_again()

    def moved(self) -> None:
        """A bet or a move has been made."""
        self.reply, self._remarks = None, ""

    def settled(self) -> None:
        """The View is to be drawn, and the coach may speak of it."""
        self.mark_shown()
        if self.is_running:
            self._hear_coach()

    def answer_quiz(self, key: str) -> None:
        if key != "enter":
            self._answer.edit(key)
            return
        self._answer.offer(self._answer.typed)  # it stays if it is refused
        self.reply = Speech("The count", self.coach.answer(self._answer.typed))
        self._answer.typed = ""
        self.settled()

    def paint_quiz(self, canvas: Canvas, y: int) -> None:
        canvas.fill(Region(0, y, canvas.width, 1), COACH)
        x = canvas.text((canvas.width - len(self.quiz) - 28) // 2, y, self.quiz, bold=True)
        self._answer.draw(canvas, Region(x + 2, y, 8, 1))
        draw_button(canvas, x + 12, y, "enter", "Answer" if self._answer.typed else "Pass")

    def leave(self) -> None:
        if self.view.leaving_forfeits:
            self.visit(ForfeitWarning("Leave", self.get_up))
        else:
            self.get_up()

    def get_up(self) -> None:
        try:
            self.session.get_up()
        except UpcardError as error:  # the round is entered as lost the next time it can be
            self.back(str(error))
        else:
            self.back()

    def _hear_coach(self) -> None:
        """Show what the coach has to say, but not during a deal, when the count would run ahead."""
        if self.is_dealing:
            return
        pending, steps = self.coach.pending(), self.coach.steps()
        said = {step.kind: step.text for step in steps}
        self.count, self.quiz = said.get("count", ""), said.get("quiz", "")
        self._remarks = " ".join(it.text for it in steps if it.kind in ("mistake", "note"))
        if pending:
            self.when_done(pending, lambda _: self._hear_coach())

    def _watch_other_window(self) -> None:
        if self.view.stage == "elsewhere":
            self.attempt(self.look_again)

    def _records(self) -> None:
        from upcard.terminal.screens.records import records_page

        self.visit(records_page(self.session, self.seat.table))

    def _settings(self) -> None:
        from upcard.terminal.screens.settings import SettingsPage

        self.visit(SettingsPage(self.session))

    def _help(self) -> None:
        from upcard.terminal.screens.help import HelpPage

        keys = ("Keys", [*self.own_keys(), *_COMMON_KEYS])
        rules = (self.seat.table.title, " ".join(self.view.rules))
        self.visit(HelpPage(self.session, "Help", [keys, rules]))

    def _hint(self) -> None:
        if self.is_dealing:
            self.cut_short()
        future = self.coach.hint()
        self.reply = Speech("Coach", f"{WORKING} You can play on.")
        self.when_done(future, partial(self._hear_hint, self.view.step))

    def _hear_hint(self, step: int, advice: Advice) -> None:
        if step == self.view.step:
            values = "  ".join(f"{worth.label} {worth.text}" for worth in advice.values)
            basis = f"  ({advice.basis})" if values and advice.basis else ""
            text = f"{advice.why}\n{values}{basis}".strip()
            self.reply = Speech(f"Coach: {advice.headline}", text)
