"""What every table has, casino or vintage: the deal's timing, the coach, and the way out."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from textual.geometry import Region

from upcard.engine import UpcardError
from upcard.game.coach.advice import Advice
from upcard.game.coach.coach import Coach
from upcard.game.seat import Seat
from upcard.game.view.model import View
from upcard.terminal.screens.session import WORKING, SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas
from upcard.terminal.toolkit.dialogs import Confirm
from upcard.terminal.toolkit.keys import Shortcut, action_for, draw_button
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


class TimedFrame(Protocol):
    @property
    def pause(self) -> float:
        """The seconds until the next frame."""


F = TypeVar("F", bound=TimedFrame)


class Speech(NamedTuple):
    """What the coach says."""

    heading: str
    text: str


class ForfeitWarning(Confirm):
    def __init__(self, verb: str, leave: Callable[[], object]) -> None:
        heading = f"{verb} in the middle of a round?"
        text = "At this table, leaving now loses your bet and counts as a lost game."
        super().__init__(heading, text, f"{verb} and lose it", "Play on", leave)


class TablePage(SessionPage, Generic[F]):
    """A subclass gives `look_again`, `own_keys`, `is_bet_begun`, its keys and its painting."""

    short_name = "Table"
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
        self.frames: deque[F] = deque()  # of the deal that leads to the View; the first is in sight

    def look_again(self) -> None:
        """Show the table as it is saved."""
        raise NotImplementedError

    def own_keys(self) -> Sequence[tuple[str, str]]:
        """This table's keys and what they do, for the help page."""
        raise NotImplementedError

    def is_bet_begun(self) -> bool:
        """Whether some of the next bet has been typed."""
        raise NotImplementedError

    @property
    def is_dealing(self) -> bool:
        return bool(self.frames)

    @property
    def is_quizzing(self) -> bool:
        """Whether keys answer the quiz. A bet begun before it could be seen takes its place."""
        return bool(self.quiz) and not self.is_bet_begun() and not self.is_dealing

    @property
    def speech(self) -> Speech | None:
        return self.reply or (Speech("Coach", self._remarks) if self._remarks else None)

    @property
    def escape_label(self) -> str:
        return "Lobby" if self.lobby else super().escape_label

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
            Shortcut("escape", self.escape_label, self.leave),
        ]

    def is_harmless(self, key: str) -> bool:
        return bool(action_for(key, self.keys()))

    def on_mount(self) -> None:
        self.set_interval(_LOOK_AGAIN, self._watch_other_window)
        # The app's own: while the program starts, a screen's does not wait for the first frame.
        self.app.call_after_refresh(self.attempt, self._ask_coach)

    def visit(self, page: Page) -> None:
        self.skip_deal()
        super().visit(page)

    def returned(self) -> None:
        if not self.is_dealing:
            self.look_again()

    def failed(self) -> None:
        self.reply = None
        with suppress(UpcardError):  # the first problem is the one to show
            self.look_again()

    def show(self, view: View, frames: Iterable[F] = ()) -> None:
        """Show these frames in turn, and then the View."""
        self.view, self.frames = view, deque(frames)
        if view.events:  # a bet or a move has been made, and what the coach said is out of date
            self.reply, self._remarks = None, ""
        self.hold_frame()

    def hold_frame(self) -> None:
        """Wait for the time of the frame that is in sight. After the last comes the View."""
        if self.frames:
            self.schedule(self.frames[0].pause, self.next_frame)
            return
        self.unschedule()
        self.shut_gate()
        if self.is_running:
            self._ask_coach()

    def next_frame(self) -> None:
        self.frames.popleft()
        self.hold_frame()

    def skip_deal(self) -> None:
        if self.frames:
            self.frames.clear()
            self.hold_frame()

    def answer_quiz(self, key: str) -> None:
        if key != "enter":
            self._answer.edit(key)
            return
        self._answer.suggest(self._answer.typed)  # it stays if it is refused
        self.reply = Speech("The count", self.coach.answer(self._answer.typed))
        self._answer.typed = ""
        self.hold_frame()

    def paint_quiz(self, canvas: Canvas, y: int) -> None:
        canvas.fill_row(y, COACH)
        x = canvas.text((canvas.width - len(self.quiz) - 28) // 2, y, self.quiz, bold=True)
        self._answer.draw(canvas, Region(x + 2, y, 8, 1))
        draw_button(canvas, x + 12, y, "enter", "Answer" if self._answer.typed else "Pass")

    def leave(self) -> None:
        """Get up, after a warning if that loses the round."""
        if self.view.leaving_forfeits:
            self.visit(ForfeitWarning("Leave", self._get_up))
        else:
            self._get_up()

    def _get_up(self) -> None:
        try:
            self.session.get_up()
        except UpcardError as error:  # the round is entered as lost the next time it can be
            self.back(str(error))
        else:
            self.back()

    def _ask_coach(self) -> None:
        """Show what the coach has to say, but not during a deal, when the count would run ahead."""
        if self.is_dealing:
            return
        pending, steps = self.coach.pending(), self.coach.steps()
        said = {step.kind: step.text for step in steps}
        self.count, self.quiz = said.get("count", ""), said.get("quiz", "")
        self._remarks = " ".join(it.text for it in steps if it.kind in ("mistake", "note"))
        if pending:
            self.when_done(pending, lambda _: self._ask_coach())

    def _watch_other_window(self) -> None:
        if self.view.stage == "elsewhere":
            self.attempt(self.look_again)

    def _records(self) -> None:
        from upcard.terminal.screens.records import StatisticsPage

        self.visit(StatisticsPage(self.session, self.seat.table))

    def _settings(self) -> None:
        from upcard.terminal.screens.form import SettingsPage

        self.visit(SettingsPage(self.session))

    def _help(self) -> None:
        from upcard.terminal.screens.help import HelpPage

        keys = ("Keys", [*self.own_keys(), *_COMMON_KEYS])
        rules = (self.seat.table.title, " ".join(self.view.rules))
        self.visit(HelpPage(self.session, "Help", [keys, rules]))

    def _hint(self) -> None:
        self.skip_deal()
        future = self.coach.hint()
        self.reply = Speech("Coach", f"{WORKING} You can play on.")
        self.when_done(future, partial(self._show_hint, self.view.step))

    def _show_hint(self, step: int, advice: Advice) -> None:
        if step == self.view.step:
            values = "  ".join(f"{worth.label} {worth.text}" for worth in advice.values)
            basis = f"  ({advice.basis})" if values and advice.basis else ""
            text = f"{advice.why}\n{values}{basis}".strip()
            self.reply = Speech(f"Coach: {advice.headline}", text)
