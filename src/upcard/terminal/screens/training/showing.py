"""What a counting question shows before it is asked: cards in turn, or a round for a moment."""

from upcard.engine import Card
from upcard.game.training import Question
from upcard.terminal.toolkit.gate import now

_LEAD_IN = 2.0  # seconds to read where the count starts


class Showing:
    def __init__(self, question: Question) -> None:
        cards, size = question.cards, question.cards_at_once
        is_in_turn = question.seconds_a_card or question.against_clock
        self.groups = [cards[at : at + size] for at in range(0, len(cards), size) if is_in_turn]
        self.length = 1 if question.seconds_shown else len(self.groups)
        self.shown = 0  # so far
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
    def wait(self) -> float | None:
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
        self._started = self._started if self.shown else self._ended
        self.shown += 1
