"""The decisions that a player of the chart meets, and how often."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from msgspec.structs import replace

from upcard.counting.systems import by_value
from upcard.engine import VALUES, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.moves import doubled, split
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Row, columns_of, dealer_hands, is_free, row_of

Chances = dict[Hand, float]

_RARE_HAND = 2e-5


def dealers_of(rules: Rules) -> Chances:
    """For each column of the chart, its likeliest face-up cards, with the whole column's chance."""
    share, found = _shares(rules), {}
    for column in columns_of(rules):
        chances = {hand: _chance(hand, share) for hand in dealer_hands(column)}
        found[max(chances, key=chances.__getitem__)] = sum(chances.values())
    return found


@lru_cache(64)
def decisions(rules: Rules, chart: Chart, dealer: Hand) -> dict[Row | None, Chances]:
    """The hands with a decision against this dealer, and their chances, the shortest first.

    They are grouped by the row that an index would name, or None for insurance. A split hand
    plays as an unsplit one does, so only those on a free bet are followed.
    """
    rows: dict[Row | None, Chances] = defaultdict(dict)
    share, upcard = _shares(rules), dealer.values[0]
    drawing: Chances = {Hand(): 1.0}
    while drawing:
        longer: Chances = defaultdict(float)
        for (hand, chance), value in product(drawing.items(), VALUES):
            longer[_with_card(hand, value)] += chance * share[value]
        drawing = defaultdict(float)
        for hand, chance in longer.items():
            if len(hand.cards) == 2 and not hand.split and upcard == 1 and rules.offers_insurance:
                rows[None][hand] = chance
            if len(hand.cards) < 2:
                drawing[hand] = chance
            elif chance > _RARE_HAND and (legal := moves_for(rules, hand, dealer)):
                rows[_row(rules, hand, Move.SPLIT in legal)][hand] = chance
                for following in _drawing_after(rules, hand, chart.move(hand, dealer, legal)):
                    drawing[following] += chance
    return rows


def moves_for(rules: Rules, hand: Hand, dealer: Hand) -> tuple[Move, ...]:
    return legal_moves(rules, hand, dealer.values[0], hands=2 if hand.split else 1)


def _drawing_after(rules: Rules, hand: Hand, move: Move) -> Iterator[Hand]:
    """The hands that take another card after this move, and may then have a decision."""
    if move is Move.HIT:
        yield hand
    elif move is Move.DOUBLE and (rules.double_rescue or rules.max_doubles > 1):
        yield doubled(rules, hand)
    elif move is Move.SPLIT and not hand.split:
        yield from filter(is_free, split(rules, hand))


def _row(rules: Rules, hand: Hand, splits: bool) -> Row:
    row = row_of(rules, hand, splits)
    by_cards = (rules.charlie or rules.bonus_21) and row.kind in ("hard", "soft") and not row.bonus
    return row._replace(cards=len(hand.cards) if by_cards else 0)


def _with_card(hand: Hand, value: int) -> Hand:
    """The hand with one more card, sorted so that equal hands meet."""
    kept = 1 if hand.split else 0  # the card that was split stays first
    values = [*hand.values[:kept], *sorted([*hand.values[kept:], value])]
    return replace(hand, cards=tuple(map(card_of, values)))


def _shares(rules: Rules) -> dict[int, float]:
    return {
        value: n / len(rules.deck) for value, n in zip(VALUES, by_value(rules.deck), strict=True)
    }


def _chance(hand: Hand, share: dict[int, float]) -> float:
    """The chance of a hand of one or two cards, in either order."""
    return prod(share[value] for value in hand.values) * len(set(hand.values))
