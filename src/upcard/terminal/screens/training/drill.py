"""A drill: one question after another. A wrong answer stays until the player has read why."""

from textual.geometry import Region

from upcard.game.seat import Seat
from upcard.game.training import DRILLS, Drill, Mark, Question, Trainer
from upcard.game.training.drills import drill_named
from upcard.tables import load_table
from upcard.terminal.draw.exhibits import draw_cards, draw_discards, draw_run
from upcard.terminal.draw.felt import FeltCanvas
from upcard.terminal.draw.signals import draw_picture
from upcard.terminal.screens.session import WORKING, SessionPage, TerminalSession
from upcard.terminal.screens.settings import SettingsPage
from upcard.terminal.screens.table import table_page
from upcard.terminal.screens.training.showing import Showing
from upcard.terminal.toolkit.canvas import Canvas, wrap
from upcard.terminal.toolkit.keys import Shortcut, draw_button, draw_buttons
from upcard.terminal.toolkit.palette import BAD, COACH, GOLD, GOOD, MUTED, TEXT
from upcard.terminal.toolkit.typed_line import NUMBER, TypedLine

# Seconds that a right answer stays on its own question: one that was chosen, and one typed.
_PRAISE, _PRAISE_OF_TYPED = 0.6, 1.5
_TICK = 0.1  # of the clock


def lesson_page(session: TerminalSession) -> "DrillPage":
    trainer = Trainer(session.store, session.profile, load_table("vegas"), session.solver)
    return DrillPage(session, trainer, DRILLS[0])


class DrillPage(SessionPage):
    problem_above = 2

    def __init__(self, session: TerminalSession, trainer: Trainer, drill: Drill) -> None:
        super().__init__(session)
        self._trainer, self._drill = trainer, drill
        self.question: Question | None = None
        self.mark: Mark | None = None  # of the question in sight
        self._showing = Showing(Question(prompt=""))
        self._field = TypedLine(NUMBER)

    def on_mount(self) -> None:
        self.attempt(self.returned)

    def returned(self) -> None:
        """The settings may call for another kind of question."""
        self.question, self.mark, self.awaited = None, None, WORKING
        self.when_done(self._trainer.ready(self._drill.name), lambda _: self._ask())

    def failed(self) -> None:
        super().failed()
        self._field.offer(self._field.typed)

    def keys(self) -> list[Shortcut]:
        keys = [Shortcut("ctrl+o", "Settings", self._settings), *super().keys()]
        if self.question and self.question.can_restart:
            keys.insert(0, Shortcut("ctrl+n", "New shoe", self._restart))
        return keys

    def may_repeat(self, key: str) -> bool:
        question = self.question
        if not question or self.mark or question.choices:
            return False
        is_counting_down = question.against_clock and not self._showing.is_over
        return is_counting_down or key in (*NUMBER, "backspace")

    def is_harmless(self, key: str) -> bool:
        return any(shortcut.name == key for shortcut in self.keys())

    def early_key(self, key: str) -> None:
        question, showing = self.question, self._showing
        is_typed = question and not question.choices and not self.mark
        if is_typed and key in (*NUMBER, "backspace") and (showing.is_at_last or showing.is_over):
            self.other_key(key)

    def other_key(self, key: str) -> None:
        question, showing = self.question, self._showing
        goes_on = key in ("enter", " ")
        if not question:
            return
        if self.mark:
            if goes_on:
                self._go_on(self.mark)
        elif showing.is_at_last and key in tuple(NUMBER):  # an answer begun early loses nothing
            self._show_next()
            self._field.edit(key)
        elif not showing.is_over:
            if question.against_clock or (goes_on and not showing.shown):
                self._show_next()
        elif question.choices:
            key = "1" if key in ("+", "=") else key.lower()  # the tag +1
            key = question.choices[0].key if goes_on and _is_reading(question) else key
            if any(choice.key == key for choice in question.choices):
                self._answer(question, key)
        elif key != "enter":
            self._field.edit(key)
        elif goes_on and self._field.typed:
            self._answer(question, self._field.typed)

    def _settings(self) -> None:
        self.no_beat()
        self.visit(SettingsPage(self.session))

    def _restart(self) -> None:
        self._trainer.restart_checkout()
        self._ask()

    def _ask(self) -> None:
        self.question, self.mark = self._trainer.ask(self._drill.name), None
        self._field.typed, self._showing = "", Showing(self.question)
        self._wait()
        self.mark_shown()

    def _show_next(self) -> None:
        self._showing.go_on()
        self._wait()
        if self._showing.shown == 1 or self._showing.is_over:  # between them, the count is a race
            self.mark_shown()

    def _wait(self) -> None:
        showing = self._showing
        if showing.wait:
            self.next_beat(showing.wait, self._show_next)
        elif showing.shown and not showing.is_over:
            self.next_beat(_TICK, self._wait)
        else:
            self.no_beat()

    def _answer(self, question: Question, given: str) -> None:
        seconds = self._showing.seconds if question.against_clock else None
        self.mark = mark = self._trainer.answer(question.number, given, seconds)
        self.mark_shown()
        stays = (
            mark.stays or mark.felt or mark.ends or self._showing.length or _is_reading(question)
        )
        if mark.right and not stays:
            self.next_beat(_PRAISE if question.choices else _PRAISE_OF_TYPED, self._ask)

    def _go_on(self, mark: Mark) -> None:
        session = self.session
        if not mark.ends:
            self._ask()
        elif mark.sit_at:
            seat = Seat(session.store, session.profile, load_table(mark.sit_at))
            self.become(table_page(session, seat))
        elif mark.next_drill:
            drill = drill_named(mark.next_drill, self._trainer.table)
            self.become(DrillPage(session, self._trainer, drill))
        else:
            self.back()

    def paint(self, canvas: Canvas) -> None:
        question, mark = self.question, self.mark
        score = mark.score if mark else question.score if question else ""
        # The lessons are the same whatever the table.
        where = "" if self._drill.name in ("lesson", "casino") else f": {self._trainer.table.title}"
        self.frame(canvas, self._drill.title + where, score)
        if not question:
            FeltCanvas(canvas).banner(self._drill.title, self.awaited, GOLD, COACH)
            return
        table = self._paint_exhibit(canvas, question)
        if mark and _is_reading(question):
            table.banner(question.note, f"{question.prompt}\n\n{mark.text}", GOLD, COACH)
        elif mark:
            heading = "✓ Right" if mark.right else "✗ Not quite"
            table.banner(heading, mark.text, GOOD if mark.right else BAD)
            asked = wrap("" if mark.felt else question.prompt, canvas.width - 2, 2)
            for y, line in enumerate(asked, table.prompt_row + 1 - len(asked)):
                canvas.centre(canvas.area, y, line, MUTED)
        elif not self._showing.is_over:
            table.banner(self._showing.heading, question.note, GOLD)
        elif self._drill.group == "Start here":
            table.banner(question.note, question.prompt, GOLD, COACH)
        else:
            table.banner(question.prompt, question.note, TEXT)
        self._paint_choices(canvas, table.choice_row, question)

    def _paint_exhibit(self, canvas: Canvas, question: Question) -> FeltCanvas:
        mark, showing = self.mark, self._showing
        felt = (mark and mark.felt) or question.felt
        table = FeltCanvas(canvas, felt)
        if felt:
            if mark or not showing.length or showing.shown == 1:
                table.hands(felt)
        elif picture := (mark and mark.picture) or question.picture:
            draw_picture(canvas, table.clear_for_exhibit(), picture.name)
        elif question.tray:
            draw_discards(canvas, table.clear_for_exhibit(), question.tray)
        elif showing.groups and mark:
            draw_run(canvas, table.clear_for_exhibit(), question.cards)
        elif question.cards:
            cards = showing.cards if showing.groups else question.cards
            draw_cards(canvas, table.clear_for_exhibit(), cards, showing.shown)
        return table

    def _paint_choices(self, canvas: Canvas, y: int, question: Question) -> None:
        if mark := self.mark:
            draw_buttons(canvas, canvas.area, y, [("enter", _way_on(mark))])
        elif not self._showing.is_over:
            if question.against_clock:
                label = "Next card" if self._showing.shown else "Start the clock"
                draw_buttons(canvas, canvas.area, y, [(" ", label)])
        elif question.choices:
            draw_buttons(canvas, canvas.area, y, [(it.key, it.label) for it in question.choices])
        else:
            x = canvas.text(canvas.width // 2 - 19, y, "Your answer ", TEXT, bold=True)
            self._field.draw(canvas, Region(x, y, 9, 1))
            draw_button(canvas, x + 11, y, "enter", "Answer")


def _way_on(mark: Mark) -> str:
    if mark.sit_at:
        return "Take a seat"
    if mark.next_drill:
        return "The whole chart"
    return "Finish" if mark.ends else "Go on"


def _is_reading(question: Question) -> bool:
    """With one choice, there is nothing to get right."""
    return len(question.choices) == 1
