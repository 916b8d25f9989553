"""Asking the engine about every hand there is, without asking it hundreds of thousands of times.

Most rules look only at a hand's outline: its total, and whether it is soft, a pair and so on. So a
question is first put about one watched hand of each outline. Only if the answer counted the cards,
or looked at them, is it put again for each size, or for each set of cards.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle
from operator import attrgetter
from typing import Any, TypeVar, cast

from msgspec.structs import astuple, replace

from upcard.engine import VALUES, Card, Hand, card_of
from upcard.engine.cards import SUITS

Answer = TypeVar("Answer")

_OUTLINE = ("total", "is_soft", "is_bust", "is_pair", "has_two_cards", "is_split_ace")
_outline_of = attrgetter(*_OUTLINE)
_NOTHING, _SIZE, _CARDS = range(3)


class LookedAt(Exception):
    pass


class _NoHand:
    def __getattr__(self, name: str) -> object:
        raise LookedAt


NO_HAND = cast(Hand, _NoHand())  # for a question that may not need its hand at all


class _Watcher:
    looked_at = _NOTHING


class _WatchedCards(Sequence[Card]):
    def __init__(self, cards: tuple[Card, ...], watcher: _Watcher) -> None:
        self.cards, self.watcher = cards, watcher

    def __len__(self) -> int:
        self.watcher.looked_at = self.watcher.looked_at or _SIZE
        return len(self.cards)

    def __getitem__(self, place: Any) -> Any:
        self.watcher.looked_at = _CARDS
        return self.cards[place]

    def __eq__(self, other: object) -> bool:
        return bool(self[:] == other)

    def __hash__(self) -> int:
        return hash(self[:])


class _WatchedHand(Hand, frozen=True):
    """Its outline is stored, so that reading it is not a look at the cards."""

    total: int = 0
    is_soft: bool = False
    is_bust: bool = False
    is_pair: bool = False
    has_two_cards: bool = False
    is_split_ace: bool = False

    def add(self, card: Card) -> Hand:
        cards: Any = self.cards
        plain = Hand(cards.cards, *astuple(self)[1 : -len(_OUTLINE)])
        return _watched(plain.add(card), cards.watcher)


def _watched(hand: Hand, watcher: _Watcher) -> Hand:
    cards: Any = _WatchedCards(hand.cards, watcher)
    return _WatchedHand(cards, *astuple(hand)[1:], *_outline_of(hand))


class Outline:
    """The hands of one outline. `sizes` has one for each number of cards."""

    def __init__(self, sizes: Iterable[Hand], deck: tuple[Card, ...]) -> None:
        self.sizes, self._deck, self._watcher = list(sizes), deck, _Watcher()
        self._shortest = _watched(self.sizes[0], self._watcher)

    def answers(self, ask: Callable[[Hand], Answer]) -> Iterator[tuple[Sequence[Hand], Answer]]:
        """Each answer, with hands that stand for all those that give it."""
        watcher = self._watcher
        for longer, hand in enumerate(self.sizes):
            watcher.looked_at = _NOTHING
            answer = ask(_watched(hand, watcher) if longer else self._shortest)
            if watcher.looked_at == _NOTHING:
                yield self.sizes[longer:], answer
                return
            if watcher.looked_at == _SIZE:
                yield [hand], answer
            else:
                yield from (([each], ask(each)) for each in _all_like(hand, self._deck))


def outlines(start: Hand, deck: tuple[Card, ...]) -> list[Outline]:
    """Of every hand with these stakes and marks, busts too."""
    return [
        Outline((replace(start, cards=hand.cards) for hand in sizes), deck)
        for sizes in _by_outline(start.split)
    ]


@cache
def _by_outline(split: bool) -> list[list[Hand]]:
    found: dict[object, dict[int, Hand]] = defaultdict(dict)
    hands = [Hand.of(value, split=split) for value in VALUES]
    for hand in hands:
        sizes = found[_outline_of(hand), len(hand.cards) == 1]
        if sizes.setdefault(len(hand.cards), hand) is hand and not hand.is_bust:
            hands += [hand.add(card_of(value)) for value in VALUES]
    return [list(sizes.values()) for sizes in found.values()]


@cache
def _all_like(hand: Hand, deck: tuple[Card, ...]) -> list[Hand]:
    """Every set of values of that outline and size, each way round, in each suit and mixed."""
    like = {hand: None}
    for values in _sums(sum(hand.values), len(hand.cards), max(VALUES)):
        for order in (values, values[::-1]):
            if _outline_of(Hand.of(*order, split=hand.split)) == _outline_of(hand):
                like |= dict.fromkeys(replace(hand, cards=cards) for cards in _suited(order, deck))
    return list(like)


def _suited(values: tuple[int, ...], deck: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
    yield tuple(map(card_of, values))
    tens = [*dict.fromkeys(card.rank for card in deck if card.value == 10)]
    for ten in tens if 10 in values else tens[:1]:
        ranks = [ten if value == 10 else card_of(value).rank for value in values]
        for suits in (*SUITS, SUITS, SUITS[1:]):
            yield tuple(map(Card, ranks, cycle(suits)))


def _sums(total: int, size: int, highest: int) -> Iterator[tuple[int, ...]]:
    """The falling runs of `size` values that add up to `total`."""
    if not size:
        yield ()
        return
    for first in range(-(-total // size), min(highest, total - size + 1) + 1):
        yield from ((first, *rest) for rest in _sums(total - first, size - 1, first))
