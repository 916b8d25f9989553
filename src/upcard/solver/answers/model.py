"""Reading a solved table's answers."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache

from msgspec.structs import replace

from upcard.classes.refusal import no_such_hand
from upcard.engine import Hand, Move, Rules
from upcard.solver.answers.on_disk import Parts
from upcard.solver.answers.parts import (
    CELLS,
    PLACES,
    SUMMARY,
    Case,
    Cells,
    DealerPart,
    HandPlaces,
    Numbers,
    SummaryPart,
    unpacked,
)
from upcard.solver.arrays.kinds import kinds_at, layer_name
from upcard.solver.questions import Upcard, face_up, has_cash, insurance_values
from upcard.solver.results import CellValues, RuleValue, name_endings
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Column, Row


class Summary:
    """The small part of a table's answers, which is all that playing a round needs."""

    def __init__(self, rules: Rules, parts: Parts) -> None:
        self.rules, self._parts = rules, parts
        summary = self._summary = parts.read(SUMMARY, SummaryPart)
        self.returns = summary.returns
        self.ev = summary.returns.ev  # the return with perfect play
        self.basic = summary.returns.basic  # the return with the chart
        self.removal = summary.removal  # what losing one card adds to `basic`; aces first

    @property
    def chart(self) -> Chart:
        return _chart_in(self._parts.data[SUMMARY])


class Answers(Summary):
    """What the live solver gives for a full shoe at one table. Values are in bets.

    An `upcard` is its value, or the hand of the dealer's face-up cards.
    """

    def __init__(self, rules: Rules, parts: Parts, by_hand: Parts | None = None) -> None:
        super().__init__(rules, parts)
        self._by_hand = by_hand

    @property
    def cells(self) -> dict[tuple[Row, Column], CellValues]:
        return {(row, column): cell for row, column, cell in self._parts.read(CELLS, Cells)}

    @property
    def rule_values(self) -> list[RuleValue]:
        return self.returns.rule_values(self.rules)

    def move_values(
        self,
        hand: Hand,
        upcard: Upcard,
        legal: Collection[Move],
        *,
        hands: int = 1,
        by_chart: bool = False,
    ) -> dict[Move, float]:
        """The value of each `legal` move after any peek. Later moves are perfect, or `by_chart`."""
        dealer = face_up(self.rules, upcard)
        if Move.INSURE in legal:
            return insurance_values(self.rules, dealer, hand.cards)
        can_pay = has_cash(self.rules, hand, dealer, legal, hands)
        return {move: self._value(hand, dealer, move, hands, by_chart, can_pay) for move in legal}

    def standing_value(self, hand: Hand, upcard: Upcard) -> float:
        """What a hand that is not bust is worth as it is."""
        dealer = face_up(self.rules, upcard)
        return self._value(hand, dealer, Move.STAND, hands=1, by_chart=False, can_pay=True)

    def dealer_chances(self, upcard: Upcard, hand: Hand | None = None) -> dict[str, float]:
        """How the dealer ends, after any peek. Taking a `hand` out needs `by_hand` answers."""
        dealer = face_up(self.rules, upcard)
        chances = self._summary.endings[name := self._part_for(dealer)]
        if hand and hand.cards:
            assert self._by_hand, "these answers were not got by hand"
            with _refusing_if_absent(hand):
                place = self._parts.read(PLACES, HandPlaces)[bytes(sorted(hand.values))]
                chances = self._by_hand.read(name, Numbers).row(place)
        return name_endings(self.rules, dealer, self._summary.totals, chances, after_peek=True)

    def knows_suits_of(self, dealer: Hand) -> bool:
        """Whether these answers heed the dealer's suits, as they do unless two cards show."""
        return self._kinds_of(dealer) in self._summary.dealers

    def _value(
        self, hand: Hand, dealer: Hand, move: Move, hands: int, by_chart: bool, can_pay: bool
    ) -> float:
        """Looks up one move's value."""
        part = self._parts.read(self._part_for(dealer), DealerPart)
        hand = kinds_at(self.rules).in_mixed_suits(hand, dealer.cards)
        # A hand that stops needs no cash, though it may have needed some to get here.
        can_pay = can_pay or move in (Move.STAND, Move.SURRENDER)
        case = Case(by_chart, can_pay, hand.free_split)
        with _refusing_if_absent(hand):
            if move is Move.SPLIT:
                held = max(hands, 2 if hand.free_split else 1)
                return part.splits[replace(case, hands_held=held)][self._kinds_of(hand)]
            if hand.split:
                case = replace(case, split_card=hand.cards[0].value)
            places = self._parts.read(PLACES, HandPlaces)
            kinds = bytes(sorted(self._kinds_of(hand)))
            place = places[kinds if kinds in places else bytes(sorted(hand.values))]
            moves = part.moves.get(case) or part.moves[replace(case, can_pay=True)]
            return part.numbers[moves[move]].row(self._summary.layers[layer_name(hand)] + place)[0]

    def _part_for(self, dealer: Hand) -> str:
        """The name of the part that has the values against these face-up cards."""
        dealers = self._summary.dealers
        return dealers.get(self._kinds_of(dealer)) or dealers[bytes(dealer.values)]

    def _kinds_of(self, hand: Hand) -> bytes:
        return bytes(map(kinds_at(self.rules).of, hand.cards))


@lru_cache(32)
def _chart_in(summary: bytes) -> Chart:
    return Chart.from_data(unpacked(summary, SummaryPart).chart)


@contextmanager
def _refusing_if_absent(hand: Hand) -> Iterator[None]:
    try:
        yield
    except KeyError:
        raise no_such_hand(hand) from None
