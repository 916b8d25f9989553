"""A drill: one question after another. A wrong answer stays until the player has read why."""

from textual.geometry import Region

from upcard.game.training import Drill, Mark, Question, Trainer
from upcard.terminal.controls import NUMBER, Field
from upcard.terminal.draw.canvas import Canvas, wrap
from upcard.terminal.draw.exhibits import draw_discards, draw_one_card, draw_run
from upcard.terminal.draw.felt import Baize
from upcard.terminal.draw.palette import BAD, COACH, GOLD, GOOD, MUTED, TEXT, Colour
from upcard.terminal.gate import Gate
from upcard.terminal.keys import Key, draw_button, draw_buttons
from upcard.terminal.page import WORKING, Page
from upcard.terminal.player import Player
from upcard.terminal.screens.settings import SettingsPage

_LEAD_IN = 2.0  # seconds to read where the count starts


class DrillPage(Page):
    problem_above = 2

    def __init__(self, player: Player, trainer: Trainer, drill: Drill) -> None:
        super().__init__()
        self._player, self._trainer, self._drill = player, trainer, drill
        self.question: Question | None = None
        self.mark: Mark | None = None  # of the question in sight
        self._praise = ""  # for the one before it
        self._flashed: int | None = None  # cards shown so far, until all have been
        self._field, self._gate = Field(openers=NUMBER), Gate()

    def on_mount(self) -> None:
        self.attempt(self.returned)

    def returned(self) -> None:
        """The settings may call for another kind of question."""
        self.question = self.mark = None
        self.no_beat()
        self.when_done(self._trainer.ready(self._drill.name), lambda _: self._ask())

    def keys(self) -> list[Key]:
        return [
            Key("ctrl+o", "Settings", lambda: self.visit(SettingsPage(self._player))),
            Key("escape", "Menu", self.back),
        ]

    def other_key(self, key: str) -> None:
        self._gate.note(key)
        question, goes_on = self.question, key in ("enter", " ") and self._gate.is_open
        if not question:
            return
        if self.mark:
            if goes_on:
                (self.back if self.mark.ends else self._ask)()
        elif self._flashed is not None:
            if goes_on and not self._flashed:
                self._flash()
        elif question.choices:
            key = "1" if key in ("+", "=") else key.lower()  # the tag +1
            if self._gate.is_open and any(choice.key == key for choice in question.choices):
                self._answer(question, key)
        elif key != "enter":
            self._field.edit(key)
        elif goes_on and self._field.typed:
            self._answer(question, self._field.typed)

    def _ask(self) -> None:
        self.question, self.mark = self._trainer.ask(self._drill.name), None
        self._field.typed = ""
        self._flashed = 0 if self.question.seconds_a_card else None
        self.next_beat(_LEAD_IN, self._flash)
        self.open_when_drawn(self._gate)

    def _flash(self) -> None:
        if self.question and self._flashed is not None:
            is_over = self._flashed == len(self.question.cards)
            self._flashed = None if is_over else self._flashed + 1
            self.next_beat(self.question.seconds_a_card, self._flash)

    def _answer(self, question: Question, given: str) -> None:
        mark = self._trainer.answer(question.number, given)
        if mark.right and not mark.felt:
            self._praise = mark.text
            self._ask()
        else:
            self._praise, self.mark = "", mark
            self.open_when_drawn(self._gate)

    def paint(self, canvas: Canvas) -> None:
        question, mark = self.question, self.mark
        score = mark.score if mark else question.score if question else ""
        # The lesson's hands are the same whatever the table.
        table = f": {self._trainer.table.title}" * (self._drill.name != "lesson")
        self.frame(canvas, self._drill.title + table, score)
        baize = Baize(canvas)
        if not question:
            baize.banner(self._drill.title, WORKING, GOLD, COACH)
            return
        self._paint_question(canvas, baize, question)
        y = baize.choice_row
        if self._praise:
            _paint_note(canvas, baize, f"✓ {self._praise}", GOOD)
        if mark:
            _paint_note(canvas, baize, "" if mark.felt else question.prompt, MUTED)
            label = "Finish" if mark.ends else "Go on"
            draw_buttons(canvas, canvas.area, y, [("enter", label)])
        elif question.choices:
            choices = [(choice.key, choice.label) for choice in question.choices]
            draw_buttons(canvas, canvas.area, y, choices)
        elif self._flashed is None:
            x = canvas.text(canvas.width // 2 - 19, y, "Your answer ", TEXT, bold=True)
            self._field.draw(canvas, Region(x, y, 9, 1))
            draw_button(canvas, x + 11, y, "enter", "Answer")

    def _paint_question(self, canvas: Canvas, baize: Baize, question: Question) -> None:
        mark, flashed = self.mark, self._flashed
        if felt := (mark and mark.felt) or question.felt:
            baize.hands(felt)
        else:
            room = baize.clear_for_exhibit()
            if question.tray:
                draw_discards(canvas, room, question.tray)
            elif not question.seconds_a_card:
                draw_one_card(canvas, room, question.cards[0])
            elif mark:
                draw_run(canvas, room, question.cards)
            else:
                card = question.cards[flashed - 1] if flashed else None
                draw_one_card(canvas, room, card, flashed or 0)
        if mark:
            heading = "✓ Right" if mark.right else "✗ Not quite"
            baize.banner(heading, mark.text, GOOD if mark.right else BAD)
        elif flashed is not None:
            heading = f"Card {flashed} of {len(question.cards)}" if flashed else "Get ready"
            baize.banner(heading, question.note, GOLD)
        elif self._drill.name == "lesson":
            baize.banner(question.note, question.prompt, GOLD, COACH)
        else:
            baize.banner(question.prompt, question.note, TEXT)


def _paint_note(canvas: Canvas, baize: Baize, text: str, ink: Colour) -> None:
    lines = wrap(text, canvas.width - 2, 2)
    for y, line in enumerate(lines, baize.prompt_row + 1 - len(lines)):
        canvas.centre(canvas.area, y, line, ink)
