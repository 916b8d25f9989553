"""A drill: one question after another. A wrong answer stays until the player has read why."""

from textual.geometry import Region

from upcard.engine import Card
from upcard.game.seat import Seat
from upcard.game.training import DRILLS, Drill, Mark, Question, Trainer
from upcard.game.training.drills import drill_named
from upcard.tables import load_table
from upcard.terminal.draw.exhibits import draw_cards, draw_discards, draw_picture, draw_run
from upcard.terminal.draw.felt import FeltCanvas
from upcard.terminal.screens.form import SettingsPage
from upcard.terminal.screens.session import WORKING, SessionPage, TerminalSession
from upcard.terminal.screens.table import table_page
from upcard.terminal.toolkit.canvas import Canvas, wrap
from upcard.terminal.toolkit.gate import now
from upcard.terminal.toolkit.keys import Shortcut, action_for, draw_button, draw_buttons
from upcard.terminal.toolkit.palette import BAD, COACH, GOLD, GOOD, MUTED, TEXT
from upcard.terminal.toolkit.typed_line import NUMBER, TypedLine

# Seconds that a right answer stays on its own question: one that was chosen, and one typed.
_PRAISE, _PRAISE_OF_TYPED = 0.6, 1.5
_TICK = 0.1  # seconds, of the clock that is shown
_LEAD_IN = 2.0  # seconds to read where the count starts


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
        self._slides = SlideShow(Question(prompt=""))
        self._field = TypedLine(NUMBER)

    def on_mount(self) -> None:
        self.attempt(self.returned)

    def returned(self) -> None:
        """The settings may call for another kind of question."""
        self.question, self.mark, self.waiting_note = None, None, WORKING
        self.when_done(self._trainer.ready(self._drill.name), lambda _: self._ask())

    def failed(self) -> None:
        super().failed()
        self._field.suggest(self._field.typed)

    def keys(self) -> list[Shortcut]:
        keys = [Shortcut("ctrl+o", "Settings", self._settings), *super().keys()]
        if self.question and self.question.can_restart:
            keys.insert(0, Shortcut("ctrl+n", "Start again", self._restart))
        return keys

    def may_repeat(self, key: str) -> bool:
        question = self.question
        if not question or self.mark or question.choices:
            return False
        is_counting_down = question.against_clock and not self._slides.is_over
        return is_counting_down or key in (*NUMBER, "backspace")

    def is_harmless(self, key: str) -> bool:
        return bool(action_for(key, self.keys()))

    def early_key(self, key: str) -> None:
        """The figures of an answer are kept, however soon they come."""
        question, slides = self.question, self._slides
        is_typed = question and not question.choices and not self.mark
        if is_typed and key in (*NUMBER, "backspace") and (slides.is_at_last or slides.is_over):
            self.other_key(key)

    def other_key(self, key: str) -> None:
        question, slides = self.question, self._slides
        goes_on = key in ("enter", " ")
        if not question:
            return
        if self.mark:
            if goes_on:
                self._go_on(self.mark)
        elif slides.is_at_last and key in tuple(NUMBER):  # an answer begun early loses nothing
            self._next_slide()
            self._field.edit(key)
        elif not slides.is_over:
            if question.against_clock or (goes_on and not slides.shown):
                self._next_slide()
        elif goes_on and _is_only_to_read(question):
            self._answer(question, question.choices[0].key)
        elif question.choices:
            key = "1" if key in ("+", "=") else key.lower()  # the tag +1
            if any(choice.key == key for choice in question.choices):
                self._answer(question, key)
        elif key != "enter":
            self._field.edit(key)
        elif self._field.typed:
            self._answer(question, self._field.typed)

    def _settings(self) -> None:
        self.unschedule()
        self.visit(SettingsPage(self.session))

    def _restart(self) -> None:
        self._trainer.restart_checkout()
        self._ask()

    def _ask(self) -> None:
        self.question, self.mark = self._trainer.ask(self._drill.name), None
        self._field.typed, self._slides = "", SlideShow(self.question)
        self._wait()
        self.shut_gate()

    def _next_slide(self) -> None:
        self._slides.go_on()
        self._wait()
        if self._slides.shown == 1 or self._slides.is_over:  # between them, the count is a race
            self.shut_gate()

    def _wait(self) -> None:
        """Wait for the next slide, or for the next tick of a clock that is running."""
        slides = self._slides
        if slides.pause:
            self.schedule(slides.pause, self._next_slide)
        elif slides.shown and not slides.is_over:
            self.schedule(_TICK, self._wait)
        else:
            self.unschedule()

    def _answer(self, question: Question, given: str) -> None:
        seconds = self._slides.seconds if question.against_clock else None
        self.mark = mark = self._trainer.answer(question.number, given, seconds)
        self.shut_gate()
        has_more_to_read = mark.stays or mark.felt or mark.ends or _is_only_to_read(question)
        if mark.right and not has_more_to_read and not self._slides.length:
            self.schedule(_PRAISE if question.choices else _PRAISE_OF_TYPED, self._ask)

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
        latest = mark or question
        # The lessons are the same whatever the table.
        where = "" if self._drill.name in ("lesson", "casino") else f": {self._trainer.table.title}"
        self.draw_frame(canvas, self._drill.title + where, latest.score if latest else "")
        if not question:
            FeltCanvas(canvas).banner(self._drill.title, self.waiting_note, GOLD, COACH)
            return
        table = self._paint_exhibit(canvas, question)
        if mark and _is_only_to_read(question):
            table.banner(question.note, f"{question.prompt}\n\n{mark.text}", GOLD, COACH)
        elif mark:
            heading = "✓ Right" if mark.right else "✗ Not quite"
            table.banner(heading, mark.text, GOOD if mark.right else BAD)
            asked = wrap("" if mark.felt else question.prompt, canvas.width - 2, 2)
            for y, line in enumerate(asked, table.prompt_row + 1 - len(asked)):
                canvas.centre(canvas.area, y, line, MUTED)
        elif not self._slides.is_over:
            table.banner(self._slides.heading, question.note, GOLD)
        elif self._drill.group == "Start here":
            table.banner(question.note, question.prompt, GOLD, COACH)
        else:
            table.banner(question.prompt, question.note, TEXT)
        self._paint_choices(canvas, table.choice_row, question)

    def _paint_exhibit(self, canvas: Canvas, question: Question) -> FeltCanvas:
        mark, slides = self.mark, self._slides
        felt = (mark and mark.felt) or question.felt
        table = FeltCanvas(canvas, felt)
        if felt:
            if mark or not slides.length or slides.shown == 1:
                table.hands(felt)
        elif picture := (mark and mark.picture) or question.picture:
            draw_picture(canvas, table.clear_for_exhibit(), picture.name)
        elif question.tray:
            draw_discards(canvas, table.clear_for_exhibit(), question.tray)
        elif slides.groups and mark:
            draw_run(canvas, table.clear_for_exhibit(), question.cards)
        elif question.cards:
            cards = slides.cards if slides.groups else question.cards
            draw_cards(canvas, table.clear_for_exhibit(), cards, slides.shown)
        return table

    def _paint_choices(self, canvas: Canvas, y: int, question: Question) -> None:
        if mark := self.mark:
            draw_buttons(canvas, y, [("enter", _enter_label(mark))])
        elif not self._slides.is_over:
            if question.against_clock:
                label = "Next card" if self._slides.shown else "Start the clock"
                draw_buttons(canvas, y, [(" ", label)])
        elif question.choices:
            draw_buttons(canvas, y, [(it.key, it.label) for it in question.choices])
        else:
            x = canvas.text(canvas.width // 2 - 19, y, "Your answer ", TEXT, bold=True)
            self._field.draw(canvas, Region(x, y, 9, 1))
            draw_button(canvas, x + 11, y, "enter", "Answer")


def _enter_label(mark: Mark) -> str:
    if mark.sit_at:
        return "Take a seat"
    if mark.next_drill:
        return "The whole chart"
    if mark.asks_again:
        return "Try again"
    return "Finish" if mark.ends else "Go on"


def _is_only_to_read(question: Question) -> bool:
    """With one choice, there is nothing to get right."""
    return len(question.choices) == 1


class SlideShow:
    """What a counting question shows before it is asked: cards in turn, or a round for a moment."""

    def __init__(self, question: Question) -> None:
        cards, size = question.cards, question.cards_at_once
        self.groups: list[tuple[Card, ...]] = []  # the cards on each slide
        if question.seconds_a_card or question.against_clock:
            self.groups = [cards[at : at + size] for at in range(0, len(cards), size)]
        self.length = 1 if question.seconds_shown else len(self.groups)
        self.shown = 0  # slides so far
        self._question, self._started, self._ended = question, 0.0, 0.0

    @property
    def is_over(self) -> bool:
        return not self.length or self.shown > self.length

    @property
    def is_at_last(self) -> bool:
        return 0 < self.shown == self.length

    @property
    def cards(self) -> tuple[Card | None, ...]:
        """The cards in sight: one face down before the first, and after the last."""
        is_between = 0 < self.shown <= len(self.groups)
        return self.groups[self.shown - 1] if is_between else (None,)

    @property
    def pause(self) -> float | None:
        """Seconds until it goes on by itself, if it does."""
        question = self._question
        if self.is_over or question.against_clock:
            return None
        return (question.seconds_a_card or question.seconds_shown) if self.shown else _LEAD_IN

    @property
    def seconds(self) -> float:
        """The time from the first card until the last was put away."""
        if not self.shown:
            return 0.0
        return (self._ended if self.is_over else now()) - self._started

    @property
    def heading(self) -> str:
        if not self.shown:
            return "Get ready"
        if not self.groups:
            return "Count the table"
        noun = "Card" if self._question.cards_at_once == 1 else "Pair"
        clock = f"   {self.seconds:.1f} s" if self._question.against_clock else ""
        return f"{noun} {self.shown} of {self.length}{clock}"

    def go_on(self) -> None:
        self._ended = now()
        if not self.shown:
            self._started = self._ended
        self.shown += 1
