"""What there is to learn at a table: the cells of its chart, and hands that show them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from msgspec.structs import replace

from upcard.engine import VALUES, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.moves import doubled
from upcard.game.coach.lookup import Lookup
from upcard.solver.answers import Answers
from upcard.store.review_sums import Record
from upcard.store.saved import Mistake
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation
from upcard.strategy.rows import (
    Column,
    Row,
    bonus_hands,
    bonus_of,
    column_label,
    dealer_hands,
    rows_of,
)

_HANDS_A_ROW = 8
# Ten-values make 16 times as many pairs as any other card, and are no harder to learn.
_PAIRS_OF_TENS = 16

TableMistakes = dict[str, tuple[int, Move]]  # by topic: how often it was misplayed, and a move made


class Topic(NamedTuple):
    """One cell of the chart."""

    row: Row
    column: Column
    frequency: float  # a round
    values: dict[Move, float]
    name: str  # its `topic_name`


class Syllabus(NamedTuple):
    """A table's topics, with the answers that they are marked by."""

    rules: Rules
    answers: Answers
    topics: list[Topic]
    hands: dict[Row, list[Hand]]  # examples for each row

    def observations(self, hands: list[Hand], column: Column) -> list[Observation]:
        """Each of the hands against each dealer's hand of the column, if it could be dealt."""
        rules = self.rules
        pairings = (
            Observation(rules, hand, dealer, _legal(rules, hand, dealer), _hands_held(hand))
            for hand in hands
            for dealer in dealer_hands(column)
        )
        return [each for each in pairings if each.legal_moves and _fits_the_shoe(each)]


def topic_name(row: Row, column: Column) -> str:
    """The name that a cell is saved under, such as `hard 16 v T`."""
    return f"{row} v {column_label(column)}"


def syllabus(lookup: Lookup, rules: Rules) -> Syllabus:
    answers = lookup.answers(rules)
    hands = _examples(rules, answers.chart)
    course = Syllabus(rules, answers, [], hands)
    for (row, column), (frequency, values) in answers.cells.items():
        # One deck cannot deal every cell.
        if row in hands and (rules.decks != 1 or course.observations(hands[row], column)):
            if (row.kind, row.hand) == ("pair", 10):
                frequency /= _PAIRS_OF_TENS
            course.topics.append(Topic(row, column, frequency, values, topic_name(row, column)))
    return course


def table_mistakes(lookup: Lookup, records: list[Record], rules: Rules) -> TableMistakes:
    """The moves made at any table that were wrong there, and would be under these rules too."""
    chart, mistakes = lookup.answers(rules).chart, TableMistakes()
    entries = (entry for record in records for under in record.by_rules for entry in under.entries)
    for item, times, _ in entries:
        if not (isinstance(item, Mistake) and item.made and item.row and item.row in chart.rows):
            continue
        if item.column in chart.columns:
            cell = chart.cell(item.row, item.column)
            if item.made is not next((move for move in cell if move in item.legal), Move.STAND):
                name = topic_name(item.row, item.column)
                earlier = mistakes[name][0] if name in mistakes else 0
                mistakes[name] = (earlier + times, item.made)
    return mistakes


@lru_cache(maxsize=8)
def _examples(rules: Rules, chart: Chart) -> dict[Row, list[Hand]]:
    """The shortest hands of each row."""
    hands: dict[Row, list[Hand]] = defaultdict(list)
    for hand in _hands(rules, max(3, *chart.parts)):
        if legal := _legal(rules, hand, Hand.of(10)):
            known = hands[chart.row_for(hand, legal)]
            if not known or (len(known[0].cards) == len(hand.cards) and len(known) < _HANDS_A_ROW):
                known.append(hand)
    return {row: examples for row, examples in hands.items() if row in chart.rows}


def _hands(rules: Rules, longest: int) -> Iterator[Hand]:
    """Hands to show, the shortest first. Free ones come last, so as to show only their own rows."""
    plain = [
        Hand.of(*reversed(values))
        for cards in range(2, longest + 1)
        for values in combinations_with_replacement(VALUES, cards)
        if sum(values) <= 21
    ]
    if rules.bonus_21:
        plain = bonus_hands() + [hand for hand in plain if not bonus_of(hand)]
    yield from plain
    for hand in sorted(plain, key=_how_odd_to_double):
        if hand.has_two_cards and Move.DOUBLE in _legal(rules, hand, Hand.of(10)):
            yield from (doubled(rules, hand).add(card_of(value)) for value in VALUES)
    if rules.free_split and rules.max_hands > 1:
        for hand in plain:
            # A split ace takes one card, so it leaves a choice only in a new pair.
            splittable = [card for card in hand.cards if 1 < card.value < 10 or hand.is_pair]
            if splittable and splittable[0].value < 10:
                rest = list(hand.cards)
                rest.remove(splittable[0])
                yield replace(hand, cards=(splittable[0], *rest), split=True, free_split=True)
    yield from (hand for hand in rows_of(rules).values() if hand.doubled)  # after a redouble


def _how_odd_to_double(hand: Hand) -> tuple[bool, int]:
    """A sort key, so that a drill shows a doubled 18 that began as 11, and not as 13."""
    can_bust = hand.add(card_of(10)).is_bust
    return can_bust or hand.is_pair, abs(hand.total - 11)


def _legal(rules: Rules, hand: Hand, dealer: Hand) -> tuple[Move, ...]:
    return legal_moves(rules, hand, dealer.cards[0].value, hands=_hands_held(hand))


def _hands_held(hand: Hand) -> int:
    return 2 if hand.split else 1


def _fits_the_shoe(shown: Observation) -> bool:
    """Whether the cards could be dealt together, which only a single deck may rule out."""
    if shown.rules.decks != 1:
        return True
    cards = Counter(card.value for card in (*shown.hand.cards, *shown.dealer.cards))
    named = Counter(card for card in shown.hand.cards if card.suit)
    return max(cards.values()) <= 4 and max(named.values(), default=1) == 1
