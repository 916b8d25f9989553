"""Asking the engine about every hand there is, without asking it hundreds of thousands of times.

Most rules look only at a hand's outline: its total, and whether it is soft, a pair and so on. So a
question is first put about one watched hand of each outline. Only if the answer counted the cards,
is it put again for each size. If it looked at their values, it is put for each run of values, and
where it then looks at the very cards, for their ranks and suits.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle, permutations, product
from operator import attrgetter
from typing import Any, Literal, NoReturn, TypeVar

from msgspec.structs import astuple, replace

from upcard.engine import VALUES, Card, Hand, card_of
from upcard.engine.cards import SUITS

Answer = TypeVar("Answer")

_OUTLINE = ("total", "is_soft", "is_bust", "is_pair", "has_two_cards", "is_split_ace")
_outline_of = attrgetter(*_OUTLINE)
_NOTHING, _SIZE, _VALUES, _CARDS = range(4)
_FEW = 3  # hands of up to so many cards come in every order


class _Unknown:
    """Any use of it is a TypeError, as comparing it, hashing it or adding to it is by itself."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError

    __getattr__ = __eq__ = __bool__ = _refuse


def regardless(ask: Callable[[Any], Answer]) -> Answer | None:
    """The answer, if it is found without a look at the argument."""
    try:
        return ask(_Unknown())
    except TypeError:
        return None


def for_each(numbers: range, ask: Callable[[int], Answer]) -> tuple[Answer, ...]:
    answer = regardless(ask)
    return tuple(map(ask, numbers)) if answer is None else (answer,) * len(numbers)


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

    @property
    def values(self) -> list[int]:
        cards: Any = self.cards
        cards.watcher.looked_at = max(cards.watcher.looked_at, _VALUES)
        return Hand(cards.cards).values

    def add(self, card: Card) -> Hand:
        cards: Any = self.cards
        plain = Hand(cards.cards, *astuple(self)[1 : -len(_OUTLINE)])
        return _watched(plain.add(card), cards.watcher)


def _watched(hand: Hand, watcher: _Watcher) -> Hand:
    cards: Any = _WatchedCards(hand.cards, watcher)
    return _WatchedHand(cards, *astuple(hand)[1:], *_outline_of(hand))


class HandOutline:
    """The hands of one outline. `sizes` has one for each number of cards."""

    def __init__(self, sizes: Iterable[Hand], deck: tuple[Card, ...]) -> None:
        self.sizes, self._deck, self._watcher = list(sizes), deck, _Watcher()
        self._shortest = _watched(self.sizes[0], self._watcher)

    def answers(
        self, ask: Callable[[Hand], Answer], class_of: Callable[[Hand], object]
    ) -> Iterator[tuple[Sequence[Hand], Answer]]:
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
                continue
            for plain in _in_each_order(hand):
                watcher.looked_at = _NOTHING
                class_of(watched := _watched(plain, watcher))
                yield [plain], ask(watched)
                if watcher.looked_at == _CARDS:
                    yield from (([each], ask(each)) for each in _suited(plain, self._deck))


@lru_cache(64)
def outlines(
    start: Hand, deck: tuple[Card, ...], whose: Literal["player", "dealer"] = "player"
) -> list[HandOutline]:
    """Of every hand with these stakes and marks, busts too.

    An outline takes one question at a time, and a pay asks about two, so the dealer has his own.
    """
    return [
        HandOutline((replace(start, cards=hand.cards) for hand in sizes), deck)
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
def _in_each_order(hand: Hand) -> list[Hand]:
    """Every set of values of that outline and size, with each of them first and each last."""
    size, like = len(hand.cards), {hand: None}
    for values in _sums(sum(hand.values), size, max(VALUES)):
        turned = [values[place:] + values[:place] for place in map(values.index, values)]
        for order in dict.fromkeys(permutations(values) if size <= _FEW else turned):
            other = replace(hand, cards=tuple(map(card_of, order)))
            if _outline_of(other) == _outline_of(hand):
                like[other] = None
    return list(like)


@cache
def _suited(hand: Hand, deck: tuple[Card, ...]) -> list[Hand]:
    """With real cards: in every way for two, and for more in repeating runs of ranks and suits."""
    size, tens = len(hand.cards), [*dict.fromkeys(card.rank for card in deck if card.value == 10)]
    by_rank = [[ten] for ten in tens] + [tens, tens[::-1]]
    by_suit = [*product(SUITS, repeat=2 if size <= _FEW else 1), SUITS, SUITS[1:]]
    found = {}
    for ten in map(cycle, product(tens, repeat=2) if size == 2 else by_rank):
        ranks = [next(ten) if card.value == 10 else card.rank for card in hand.cards]
        found[tuple(ranks)] = [tuple(map(Card, ranks, cycle(suits))) for suits in by_suit]
    return [replace(hand, cards=cards) for each in found.values() for cards in each]


def _sums(total: int, size: int, highest: int) -> Iterator[tuple[int, ...]]:
    """The falling runs of `size` values that add up to `total`."""
    if not size:
        yield ()
        return
    for first in range(-(-total // size), min(highest, total - size + 1) + 1):
        yield from ((first, *rest) for rest in _sums(total - first, size - 1, first))
