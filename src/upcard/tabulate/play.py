"""What the engine lets a hand do, and what it pays, as arrays over `all_hands()`."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from upcard.engine import Hand, Move, Rules, legal_moves, settle
from upcard.engine.payout import awaits_dealer, outcome
from upcard.engine.rules import ratio
from upcard.tabulate.hands import Bytes, Floats, Ints, all_hands, shapes

# The moves of a single hand. A plan holds, for each hand, a bit for each move that it may make.
MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)
STAND, HIT, DOUBLE, SURRENDER = range(len(MOVES))

# How the dealer can end. The player's best totals need only the first few told from a bust.
TOTALS = (21, 20, 19, 18, 17)
DEALER_BUST, NATURAL = len(TOTALS), len(TOTALS) + 1
ENDINGS = (
    *(Hand.of(10, 5, total - 15) for total in TOTALS),
    Hand.of(10, 6, 10),
    Hand.of(10, 1),
)

BUSTED = 0  # the row of `Pays.net` for a bust hand
_BUST_HAND = Hand.of(10, 6, 10)


def bits(moves: Iterable[Move]) -> int:
    return sum(1 << MOVES.index(move) for move in moves if move in MOVES)


def plan_of(choose: Callable[[Hand], Iterable[Move]], most_cards: int, split: int) -> Bytes:
    """Tabulates `choose`. A hand of under two cards draws, and one with no move stands."""
    examples, shape = _examples(most_cards, split)
    chosen = [1 << HIT if len(hand.cards) < 2 else bits(choose(hand)) for hand in examples]
    return np.array([moves or 1 << STAND for moves in chosen], np.uint8)[shape]


def legal_plan(rules: Rules, upcard: int, split: int = 0, can_pay: bool = True) -> Bytes:
    """Every legal move but a split. `split` is the value that was split, if any."""
    return _legal_plan(rules, split_kind(upcard) if split else upcard, split_kind(split), can_pay)


@lru_cache(256)
def _legal_plan(rules: Rules, upcard: int, split: int, can_pay: bool) -> Bytes:
    return plan_of(
        lambda hand: legal_moves(rules, hand, upcard, can_pay=can_pay), rules.charlie, split
    )


def split_kind(value: int) -> int:
    """No rule for split hands tells one card from another, aces apart. So they share tables."""
    return min(value, 2)


class Pays(NamedTuple):
    row: Bytes  # [hand]
    net: Floats  # [row, the last move, ending], in bets
    depth: Ints  # [row]: how many of `TOTALS` it takes to cover those that pay unlike a bust
    awaits: Bytes  # [row]: 1 if the dealer plays out for it


@lru_cache(64)
def pays(rules: Rules, *, split: bool = False, beside_a_loss: bool = False) -> Pays:
    """What each hand is paid: alone, or as one of several when another has already lost."""
    examples, shape = _examples(rules.charlie, 2 * split)
    others = [_BUST_HAND] * beside_a_loss
    # Hands that await the dealer differ only by total, and the rest only by their outcome.
    kinds = [
        hand.total if awaits_dealer(rules, hand) else outcome(rules, hand, ENDINGS[0])
        for hand in (_BUST_HAND, *examples)
    ]
    unlike = dict(zip(kinds, (_BUST_HAND, *examples), strict=True))
    row = np.array([list(unlike).index(kind) for kind in kinds[1:]])[shape]
    net = np.zeros((len(unlike), len(MOVES), len(ENDINGS)))
    for place, hand in enumerate(unlike.values()):
        net[place, STAND] = _nets(rules, [*others, hand])
        net[place, DOUBLE] = _nets(
            rules, [*others, replace(hand, doubled=True, free_double=rules.free_double)]
        )
    net[:, SURRENDER] = _nets(rules, [Hand(surrendered=True)])
    matters = (net[:, :, :DEALER_BUST] != net[:, :, [DEALER_BUST]]).any(axis=1)
    depth = (matters * np.arange(1, len(TOTALS) + 1)).max(axis=1)
    awaits = np.array([awaits_dealer(rules, hand) for hand in unlike.values()], np.uint8)
    return Pays(row.astype(np.uint8), net, depth, awaits)


def exact_bet(rules: Rules) -> int:
    """A bet on which no payout drops a fraction of a cent."""
    blackjack = ratio(rules.blackjack_pays).denominator if rules.has_blackjacks else 1
    return 2 * blackjack * ratio(rules.charlie_pays).denominator


def _nets(rules: Rules, hands: list[Hand]) -> list[float]:
    bet = exact_bet(rules)
    return [settle(rules, hands, dealer, bet)[-1].net / bet for dealer in ENDINGS]


@cache
def _examples(most_cards: int, split: int) -> tuple[list[Hand], Ints]:
    first, shape = shapes(most_cards)
    return [all_hands().hand(place, split=split) for place in first], shape
