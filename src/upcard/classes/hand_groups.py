"""Asking the engine about every hand there is, without asking it millions of times.

Most rules read only a hand's *traits*: its total, and whether it is soft, a pair and so on. So a
question is put about a stand-in that holds its traits ready, and notes any look at its cards.
An answer that took no look holds for every hand with those traits. Otherwise the question is put
again: for each number of cards, then for their values, then for their ranks and suits, as far as
the engine goes on looking.

`tests/classes/exhaustive.py` asks about the hands one by one, and this is held to it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle, permutations, product
from math import ceil
from operator import attrgetter
from typing import Any, Literal, NoReturn, TypeVar

from msgspec.structs import replace

from upcard.engine import VALUES, Card, Hand, card_of
from upcard.engine.cards import SUITS
from upcard.engine.classes import marks_of

Answer = TypeVar("Answer")
Shape = tuple[tuple[Any, ...], int]  # a hand's traits, and its number of cards
Whose = Literal["player", "dealer"]

# How far the engine has looked into a hand's cards.
_NOT_AT_ALL, _THEIR_NUMBER, _THEIR_VALUES, _THEIR_FACES = range(4)
_IN_EVERY_ORDER = 4  # hands of up to this many cards; longer ones come in some orders only
_IN_EVERY_SUIT = 3

_traits_of = attrgetter("total", "is_soft", "is_bust", "is_pair", "has_two_cards", "is_split_ace")


class _Untouchable:
    """An argument that raises a TypeError when it is used in any way."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError

    # Ordering, hashing and arithmetic raise one already.
    __getattr__ = __eq__ = __bool__ = __format__ = _refuse


def answer_if_ignored(ask: Callable[[Any], Answer]) -> Answer | None:
    """What `ask` returns if it never uses its argument, and None if it does."""
    try:
        return ask(_Untouchable())
    except TypeError:
        return None


def answers_by_number(numbers: range, ask: Callable[[int], Answer]) -> tuple[Answer, ...]:
    """The answer for each number. It is asked for just once if it does not use the number."""
    answer = answer_if_ignored(ask) if len(numbers) > 1 else None
    return tuple(map(ask, numbers)) if answer is None else (answer,) * len(numbers)


class _Watcher:
    """Notes how far the engine has looked into a stand-in's cards."""

    looked = _NOT_AT_ALL


class _WatchedCards(Sequence[Card]):
    """A hand's cards, which tell a watcher when they are counted or read."""

    def __init__(self, cards: tuple[Card, ...], watcher: _Watcher) -> None:
        self.unwatched, self.watcher = cards, watcher

    def __len__(self) -> int:
        self.watcher.looked = self.watcher.looked or _THEIR_NUMBER
        return len(self.unwatched)

    def __getitem__(self, place: Any) -> Any:
        self.watcher.looked = _THEIR_FACES
        return self.unwatched[place]

    def __eq__(self, other: object) -> bool:
        return bool(self[:] == other)

    def __hash__(self) -> int:
        return hash(self[:])


class _StandIn(Hand, frozen=True):
    """A hand with watched cards. Its traits are stored, so reading one is no look at the cards."""

    total: int = 0
    is_soft: bool = False
    is_bust: bool = False
    is_pair: bool = False
    has_two_cards: bool = False
    is_split_ace: bool = False

    @property
    def values(self) -> list[int]:
        cards: Any = self.cards
        cards.watcher.looked = max(cards.watcher.looked, _THEIR_VALUES)
        return Hand(cards.unwatched).values

    def add(self, card: Card) -> Hand:
        cards: Any = self.cards
        longer = Hand(cards.unwatched, *marks_of(self)).add(card)
        return _stand_in(longer, _traits_of(longer), cards.watcher)


def _stand_in(hand: Hand, traits: tuple[Any, ...], watcher: _Watcher) -> Hand:
    cards: Any = _WatchedCards(hand.cards, watcher)
    return _StandIn(cards, *marks_of(hand), *traits)


class HandGroup:
    """The hands with the same traits. `by_size` has one of each size, the shortest first."""

    def __init__(self, traits: tuple[Any, ...], by_size: list[Hand], deck: Sequence[Card]) -> None:
        self.by_size, self.traits, self._deck = by_size, traits, tuple(deck)
        self._watcher = _Watcher()
        self._stand_ins = [_stand_in(hand, traits, self._watcher) for hand in by_size]

    def common_answer(self, ask: Callable[[Hand], Answer]) -> Answer | None:
        """The answer for all of these hands, if it takes no look at the cards; or else None."""
        self._watcher.looked = _NOT_AT_ALL
        answer = ask(self._stand_ins[0])
        return answer if self._watcher.looked == _NOT_AT_ALL else None

    def answers(self, ask: Callable[[Hand], Answer]) -> Iterator[tuple[Hand, Answer]]:
        """A hand of each size with its answer, and more hands wherever the cards were read."""
        watcher = self._watcher
        for hand, stand_in in zip(self.by_size, self._stand_ins, strict=True):
            watcher.looked = _NOT_AT_ALL
            answer = ask(stand_in)
            if watcher.looked <= _THEIR_NUMBER:
                yield hand, answer
                continue
            for suitless in _with_each_run_of_values(hand):
                watcher.looked = _NOT_AT_ALL
                yield suitless, ask(_stand_in(suitless, self.traits, watcher))
                if watcher.looked == _THEIR_FACES:
                    for suited in _with_ranks_and_suits(suitless, self._deck):
                        yield suited, ask(suited)


@lru_cache(128)
def hand_groups(start: Hand, deck: tuple[Card, ...], whose: Whose) -> list[HandGroup]:
    """Every hand that has the marks of `start`, busts too, in groups by their traits.

    A group takes one question at a time, so the "player" and the "dealer" each have their own.
    """
    examples, _ = _shapes(start.split)
    by_traits = defaultdict(list)
    for (traits, size), hand in examples.items():
        by_traits[traits, size == 1].append(replace(start, cards=hand.cards))
    return [HandGroup(traits, hands, deck) for (traits, _), hands in by_traits.items()]


def _shape_of(hand: Hand) -> Shape:
    return _traits_of(hand), len(hand.cards)


def shapes_after(hand: Hand) -> list[Shape]:
    """The shape of the hand after a card of each value, aces first. It must not be bust."""
    _, after = _shapes(hand.split)
    return after[_shape_of(hand)]


@cache
def _shapes(split: bool) -> tuple[dict[Shape, Hand], dict[Shape, list[Shape]]]:
    """A hand of each shape, the shortest first, and the shapes that each value leads to."""
    first_cards = [Hand.of(value, split=split) for value in VALUES]
    examples = {_shape_of(hand): hand for hand in first_cards}
    after: dict[Shape, list[Shape]] = {}
    waiting = list(examples.items())
    for shape, hand in waiting:  # the list grows as shapes are met
        after[shape] = []
        for value in VALUES:
            longer = hand.add(card_of(value))
            after[shape].append(next_shape := _shape_of(longer))
            if examples.setdefault(next_shape, longer) is longer and not longer.is_bust:
                waiting.append((next_shape, longer))
    return examples, after


@lru_cache(1024)
def _with_each_run_of_values(hand: Hand) -> list[Hand]:
    """The hands of this one's shape. A long one comes rising and falling, from each value."""
    size, found = len(hand.cards), {hand: None}
    for falling in _falling_runs(sum(hand.values), size, max(VALUES)):
        if size <= _IN_EVERY_ORDER:
            orders = list(permutations(falling))
        else:
            runs = falling, falling[::-1]
            orders = [run[at:] + run[:at] for run in runs for at in map(run.index, run)]
        for order in dict.fromkeys(orders):
            other = replace(hand, cards=tuple(map(card_of, order)))
            if _traits_of(other) == _traits_of(hand):
                found[other] = None
    return list(found)


def _falling_runs(total: int, size: int, highest: int) -> Iterator[tuple[int, ...]]:
    """The runs of `size` values, from `highest` down, that add up to `total`."""
    if size == 0:
        yield ()
        return
    lowest_first = ceil(total / size)
    for first in range(lowest_first, min(highest, total - size + 1) + 1):
        for rest in _falling_runs(total - first, size - 1, first):
            yield first, *rest


@lru_cache(4096)
def _with_ranks_and_suits(hand: Hand, deck: tuple[Card, ...]) -> list[Hand]:
    """The hand with real cards: in every way for a short one, and in patterns for a long one."""
    size = len(hand.cards)
    tens = list(dict.fromkeys(card.rank for card in deck if card.value == 10))
    ten_patterns: list[Sequence[str]]
    suit_patterns: list[Sequence[str]]
    if size <= _IN_EVERY_SUIT:
        ten_patterns = list(product(tens, repeat=max(1, hand.values.count(10))))
        suit_patterns = list(product(SUITS, repeat=size))
    else:
        ten_patterns = [*([ten] for ten in tens), tens, tens[::-1]]
        suit_patterns = [*product(SUITS, repeat=2), SUITS, SUITS[1:]]
    runs_of_ranks = dict.fromkeys(
        tuple(next(ten) if card.value == 10 else card.rank for card in hand.cards)
        for ten in map(cycle, ten_patterns)
    )
    return [
        replace(hand, cards=tuple(map(Card, ranks, cycle(suits))))
        for ranks, suits in product(runs_of_ranks, suit_patterns)
    ]
