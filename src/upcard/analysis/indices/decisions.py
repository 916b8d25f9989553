"""The decisions that a player of the chart meets, and how often."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import perm, prod

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from upcard.counting.systems import CardsOfEachValue, by_value
from upcard.engine import VALUES, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.moves import doubled, split
from upcard.engine.payout import may_insure
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Row, columns_of, dealer_hands, is_free, row_of

Floats = NDArray[np.float64]
Cards = NDArray[np.int16]  # how many of each value, aces first; [shoe, value] for several shoes
Chances = dict[Hand, float]
Legal = tuple[Move, ...]

INSURANCE: Legal = Move.INSURE, Move.DECLINE

_RARE_HAND = 2e-5  # against one hand of the dealer's; rarer ones are not followed


def full_shoe(rules: Rules) -> Cards:
    return np.array(by_value(rules.deck), np.int16) * rules.decks_in_shoe


def dealers_of(rules: Rules) -> Chances:
    """For each column of the chart, its likeliest face-up cards, with the whole column's chance."""
    share, found = dict(zip(VALUES, _shares(rules), strict=True)), {}
    for column in columns_of(rules):
        chances = {}
        for hand in dealer_hands(column):
            orders = len(set(hand.values))
            chances[hand] = orders * prod(share[value] for value in hand.values)
        found[max(chances, key=chances.__getitem__)] = sum(chances.values())
    return found


def decisions(rules: Rules, chart: Chart, dealer: Hand) -> dict[Row | None, dict[Legal, Chances]]:
    """The hands with a decision against this dealer, and their chances from infinite decks.

    They are grouped by the row that an index would name (None for insurance), and then by the
    moves on offer.
    """
    rows: dict[Row | None, dict[Legal, Chances]] = defaultdict(lambda: defaultdict(dict))
    shares, upcard = _shares(rules), dealer.values[0]
    drawing: Chances = {Hand(): 1.0}
    while drawing:
        dealt: Chances = defaultdict(float)
        for hand, chance in drawing.items():
            for longer, share in zip(_with_each_card(hand), shares, strict=True):
                dealt[longer] += chance * share
        drawing = defaultdict(float)
        for hand, chance in dealt.items():
            if len(hand.cards) < 2:
                drawing[hand] = chance
                continue
            if chance < _RARE_HAND:
                continue
            if hand.has_two_cards and not hand.split and may_insure(rules, hand, upcard):
                rows[None][INSURANCE][hand] = chance
            legal = moves_for(rules, hand, dealer)
            # What a split is worth already takes in splitting again.
            is_resplit = hand.split and Move.SPLIT in legal and not is_free(hand)
            if not legal or is_resplit:
                continue
            met = rows[_row(rules, hand, Move.SPLIT in legal)][legal]
            met[hand] = met.get(hand, 0) + chance
            for following in _drawing_after(rules, hand, chart.move(hand, dealer, legal)):
                drawing[following] += chance
    return rows


def moves_for(rules: Rules, hand: Hand, dealer: Hand) -> Legal:
    """The hand's legal moves. A split hand is taken to be one of two."""
    return legal_moves(rules, hand, dealer.values[0], hands=2 if hand.split else 1)


@lru_cache(8192)
def finite_shoe_factor(shoe: CardsOfEachValue, cards: CardsOfEachValue) -> float:
    """How many times as likely these cards are from this shoe as from infinite decks."""
    exact = prod(map(perm, shoe, cards)) / perm(sum(shoe), sum(cards))
    infinite: float = prod(map(pow, shoe, cards)) / sum(shoe) ** sum(cards)
    return exact / infinite


def cards_of(*hands: Hand) -> CardsOfEachValue:
    """How many cards of each value the hands hold together."""
    values = [value for hand in hands for value in hand.values]
    return tuple(map(values.count, VALUES))


def _drawing_after(rules: Rules, hand: Hand, move: Move) -> Iterator[Hand]:
    """The hands that take another card after this move, and may then have a decision."""
    if move is Move.SPLIT:
        if not hand.split:
            yield from split(rules, hand)
        return
    if hand.split and not is_free(hand):  # from here on, it plays as an unsplit hand does
        hand = replace(hand, split=False)
    if move is Move.HIT:
        yield hand
    elif move is Move.DOUBLE and (rules.double_rescue or rules.max_doubles > 1):
        yield doubled(rules, hand)


@lru_cache(4096)
def _row(rules: Rules, hand: Hand, splits: bool) -> Row:
    """The row that an index names. It gives the number of cards only where the chart does."""
    row = row_of(rules, hand, splits)
    by_cards = row.cards and row.kind in ("hard", "soft") and not row.bonus
    return row._replace(cards=len(hand.cards) if by_cards else 0)


@lru_cache(4096)
def _with_each_card(hand: Hand) -> list[Hand]:
    """The hand with one more card of each value, sorted so that equal hands meet."""
    unsorted = 1 if hand.split else 0  # the card that was split stays first
    first, rest = hand.values[:unsorted], hand.values[unsorted:]
    return [
        replace(hand, cards=tuple(map(card_of, first + sorted([*rest, value])))) for value in VALUES
    ]


def _shares(rules: Rules) -> list[float]:
    """Each value's share of a deck, aces first."""
    return [cards / len(rules.deck) for cards in by_value(rules.deck)]
