"""The engine's classes of hands, each with an example, and the class that each card leads to."""

from collections.abc import Callable, Hashable
from itertools import compress, product

import numpy as np
from msgspec.structs import replace

from upcard.classes.memo import by_keys_read
from upcard.classes.premises import offers_to
from upcard.classes.watching import for_each
from upcard.engine import VALUES, BadInput, Card, Hand, Move, Rules, legal_moves, moves
from upcard.engine.cards import spell
from upcard.engine.classes import dealer_class, player_class
from upcard.solver.arrays.hands import EMPTY, SLOTS, Multiset, multisets
from upcard.solver.arrays.kinds import kinds_at
from upcard.solver.arrays.layout import NO_CLASS
from upcard.strategy.rows import bonus_of

_MOST_SUITED = 20  # sets of values; Spanish 21 has eleven


Legal = tuple[Move, ...]


class Unsolvable(BadInput):
    """The solver has no exact method for these rules. The message says what stands in its way."""


class _Classes:
    def __init__(self, key: Callable[[Hand], Hashable]) -> None:
        self.examples, self._key = [Hand()], key
        self._places: dict[Hashable, int] = {}

    def find(self, hand: Hand) -> int:
        if (key := self._key(hand)) not in self._places:
            raise BadInput(f"No round at this table comes to that hand: {spell(hand.cards)}.")
        return self._places[key]

    def add(self, hand: Hand, key: Hashable = None) -> int:
        place = self._places.setdefault(key or self._key(hand), len(self.examples))
        if place == len(self.examples):
            self.examples.append(hand)
        return place


class DealerClasses(_Classes):
    def __init__(self, rules: Rules) -> None:
        super().__init__(lambda hand: dealer_class(rules, hand))
        kinds = kinds_at(rules)
        for value in VALUES:
            self.add(Hand.of(value))
        self.after: list[tuple[int, ...]] = []
        self.draws: list[bool] = []
        for place, hand in enumerate(self.examples):
            self.draws.append(place != NO_CLASS and moves.dealer_draws(rules, hand))
            row = [NO_CLASS] * SLOTS
            for value in VALUES if self.draws[-1] else ():
                found = {self.add(hand.add(kinds.cards[kind])) for kind in kinds.of_value[value]}
                if len(found) > 1:
                    raise Unsolvable("the dealer's suits matter")
                row[value] = found.pop()
            self.after.append(tuple(row))
        self.most_pips_drawn_to = max(
            hand.total for hand in compress(self.examples, self.draws) if not hand.is_soft
        )


class PlayerClasses(_Classes):
    """Told apart further by all that a chart can see, with cards counted up to `depth`."""

    def __init__(self, rules: Rules, depth: int) -> None:
        super().__init__(lambda hand: _class_of(rules, depth, hand))
        self.rules, self.depth, self.kinds = rules, depth, kinds_at(rules)
        self.legal: list[tuple[Legal, ...]] = []  # [class][upcard - 1], with cash
        self.doubled: dict[int, int] = {}  # before its card
        self.surrendered: dict[int, int] = {}
        self._after: dict[int, list[int]] = {}
        self.add(Hand())
        for card in self.kinds.dealt:
            self.add(Hand((card,), split=True))
        for place, hand in enumerate(self.examples):
            self._explore(place, hand)
        self.after = np.zeros((len(self.examples), len(self.kinds.cards)), np.uint16)
        self.after[list(self._after)] = list(self._after.values())
        self.hands = multisets(self.kinds.values, self._suited())
        self.is_unfinished = np.array([len(hand.cards) < 2 for hand in self.examples])

    def find(self, hand: Hand) -> int:
        return super().find(self.kinds.plainest(hand))

    def _explore(self, place: int, hand: Hand) -> None:
        rules, legal = self.rules, _legal_by_upcard(self.rules, hand)
        self.legal.append(legal)
        offered = set().union(*legal)
        if place != NO_CLASS and not (hand.is_bust or hand.doubled or hand.surrendered):
            self._deal(place, hand)
        if Move.DOUBLE in offered:
            self.doubled[place] = self.add(doubled := moves.doubled(rules, hand))
            self._deal(self.doubled[place], doubled)
        if Move.SURRENDER in offered:
            self.surrendered[place] = self.add(moves.surrendered(hand))
        if hand.is_pair and _ever_splits(rules, hand):
            for half in moves.split(rules, hand):
                self.add(half)
                self.add(replace(half, cards=(), split=False))  # CDZ- asks how it plays unsplit

    def _deal(self, place: int, hand: Hand) -> None:
        if place in self._after:
            return
        row, kinds = [NO_CLASS] * len(self.kinds.cards), self.kinds
        longer = _after_each(self.rules, self.depth, hand, kinds.dealt)
        for card, (key, example) in zip(kinds.dealt, longer, strict=True):
            row[kinds.of(card)] = self.add(example, key)
        for value, suits in enumerate(kinds.of_value):
            if len(suits) > 1 and len({row[kind] for kind in suits}) == 1:
                row[value] = row[suits[0]]
        self._after[place] = row

    def _suited(self) -> frozenset[Multiset]:
        """The sets of values whose class hangs on their suits."""
        found: dict[Multiset, set[int]] = {(): {self.find(Hand())}}
        waiting: list[Multiset] = [()]
        for values, value in ((each, value) for each in waiting for value in VALUES):
            longer, kinds = tuple(sorted((*values, value))), self.kinds.of_value[value]
            classes = {int(self.after[each]) for each in product(found[values], kinds)}
            if len(classes) > 1 and longer not in found:
                found[longer] = classes
                waiting.append(longer)
            if len(found) > _MOST_SUITED:
                raise Unsolvable("the suits of too many hands matter")
        return frozenset(waiting[EMPTY + 1 :])


def legal_for(rules: Rules, hand: Hand, upcard: int, can_pay: bool = True) -> Legal:
    """A split hand is tabulated at the limit. Splitting again is worked out apart."""
    held = rules.max_hands if hand.split else 1
    return legal_moves(rules, hand, upcard, hands=held, can_pay=can_pay)


@by_keys_read
def _legal_by_upcard(rules: Rules, hand: Hand) -> tuple[Legal, ...]:
    decides = len(hand.cards) > 1 and not hand.is_bust and not hand.surrendered
    return for_each(VALUES, lambda upcard: legal_for(rules, hand, upcard) if decides else ())


@by_keys_read
def _ever_splits(rules: Rules, pair: Hand) -> bool:
    return Move.SPLIT in offers_to(rules, pair).ever


@by_keys_read
def _after_each(
    rules: Rules, depth: int, hand: Hand, cards: tuple[Card, ...]
) -> list[tuple[Hashable, Hand]]:
    return [(_class_of(rules, depth, longer), longer) for longer in map(hand.add, cards)]


def _class_of(rules: Rules, depth: int, hand: Hand) -> Hashable:
    if hand.is_pair:  # which card came first matters only once they are split
        hand = replace(hand, cards=tuple(sorted(hand.cards)))
    return player_class(rules, hand), None if hand.is_bust else shape_of(hand, depth)


def shape_of(hand: Hand, depth: int) -> Hashable:
    """What a policy can see of its cards."""
    size = len(hand.cards)
    return (
        hand.total,
        hand.is_soft,
        (hand.is_pair, bonus_of(hand)) if size == 2 else min(size, depth),
    )
