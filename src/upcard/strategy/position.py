"""What a strategy function sees, and all the positions that it can be shown at a table."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations, product

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine import VALUES, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.payout import may_insure
from upcard.sheets.numbers import signed
from upcard.strategy.rows import (
    Suits,
    bonus_hands,
    bonus_of,
    columns_of,
    dealer_hands,
    is_free,
    plain_hands,
)

_MOVES = tuple(Move)


class CountWanted(BaseException):
    """A function read `count` where none was given. Its own `except Exception` lets this by."""


class Position(Struct, frozen=True, repr_omit_defaults=True):
    """What a function sees. It holds no cards, so every answer can be priced exactly."""

    total: int
    soft: bool
    pair: int | None  # the value of its card; an ace is 1
    size: int
    upcard: int
    legal_moves: tuple[Move, ...]
    dealer_total: int  # of the face-up cards
    dealer_soft: bool
    doubled: int  # how many times; then only a rescue or another double is left to decide
    free: bool  # none of the player's money is on the hand
    bonus: Suits  # the suits of two cards that could make a 6-7-8 or 7-7-7 that pays
    _count: int | None = None

    @property
    def count(self) -> int:
        """The count that plays go by, with every card that is now face up."""
        if self._count is None:
            raise CountWanted
        return self._count

    def at_counts(self, counts: Collection[int]) -> list["Position"]:
        """This position at each of the counts."""
        return [replace(self, _count=count) for count in counts]

    def __str__(self) -> str:
        hand = f"{'soft' if self.soft else 'hard'} {self.total} of {self.size} cards"
        if self.pair:
            hand = f"{card_of(self.pair)},{card_of(self.pair)} ({hand})"
        dealer = str(card_of(self.upcard))
        if Hand.of(self.upcard).total != self.dealer_total:
            dealer = f"{'soft' if self.dealer_soft else 'hard'} {self.dealer_total}"
        if self.free:
            hand = f"free {hand}"
        if self.doubled:
            hand = f"doubled {hand}"
        count = "" if self._count is None else f" at a count of {signed(self._count)}"
        return f"{hand} against {dealer}{count}"


FIELDS = tuple(name.removeprefix("_") for name in Position.__struct_fields__)


def position_of(rules: Rules, hand: Hand, dealer: Hand, legal: Collection[Move]) -> Position:
    """The position of a hand against the dealer's face-up cards."""
    return Position(
        total=hand.total,
        soft=hand.is_soft,
        pair=hand.values[0] if hand.is_pair else None,
        size=len(hand.cards),
        upcard=dealer.values[0],
        legal_moves=tuple(move for move in _MOVES if move in legal),
        dealer_total=dealer.total,
        dealer_soft=dealer.is_soft,
        doubled=hand.doubles,
        free=is_free(hand),
        bonus=bonus_of(hand) if rules.bonus_21 else "",
    )


def dealers_shown(rules: Rules) -> list[Hand]:
    """Every set of face-up cards that the dealer can show, in each order."""
    shown = [hand.cards for column in columns_of(rules) for hand in dealer_hands(column)]
    return [Hand(cards) for cards in dict.fromkeys([*shown, *(cards[::-1] for cards in shown)])]


def first_hands(rules: Rules) -> list[Hand]:
    """An example of each hand of two cards that a position tells apart."""
    return [hand for hand in _example_hands(rules) if hand.has_two_cards]


def positions_against(rules: Rules, dealer: Hand) -> list[Position]:
    """Every position in which a hand is played against these face-up cards."""
    return [
        replace(position, dealer_total=dealer.total, dealer_soft=dealer.is_soft)
        for position in _positions_against_upcard(rules, dealer.values[0])
    ]


def insurance_positions(rules: Rules, dealer: Hand) -> list[Position]:
    """Every position in which insurance is offered against these face-up cards."""
    return [
        position_of(rules, hand, dealer, (Move.INSURE, Move.DECLINE))
        for hand in first_hands(rules)
        if may_insure(rules, hand, dealer.values[0])
    ]


@lru_cache(len(VALUES))
def _positions_against_upcard(rules: Rules, upcard: int) -> list[Position]:
    """Every hand with every set of moves that it could be left with, against that card alone."""
    found, dealer = [], Hand.of(upcard)
    stakes = list(product({False, rules.free_split}, range(rules.max_doubles + 1)))
    for plain, (free, doubles) in product(_example_hands(rules), stakes):
        hand = replace(plain, free_split=free)
        if doubles:
            hand = replace(hand, doubled=True, free_double=free, redoubles=doubles - 1)
        legal = legal_moves(rules, hand, upcard)
        if hand.is_natural and not legal:  # after a split it is no blackjack
            legal = legal_moves(rules, replace(hand, split=True), upcard)
        if not legal or len(hand.cards) < 2 + doubles:
            continue
        found += [position_of(rules, hand, dealer, moves) for moves in _narrowed(legal)]
        if hand.values == [1, 1] and rules.resplit_aces:
            found.append(position_of(rules, hand, dealer, (Move.STAND, Move.SPLIT)))
    return list(dict.fromkeys(found))


def _narrowed(legal: tuple[Move, ...]) -> Iterator[list[Move]]:
    """Each choice that a want of cash, or a limit, could leave. It never removes hit or stand."""
    kept = [move for move in legal if move in (Move.HIT, Move.STAND)]
    others = [move for move in legal if move not in kept]
    for number in range(len(others) + 1):
        if len(kept) + number > 1:
            yield from ([*kept, *some] for some in combinations(others, number))


def _example_hands(rules: Rules) -> list[Hand]:
    return [*plain_hands(), *(bonus_hands() if rules.bonus_21 else ())]
