"""The classes of a table's hands, numbered, with what each card and move makes of them.

The engine is asked about one example of each class. The solver, the simulator's automaton and the
stepper all lay out their own arrays from this one table.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from upcard.classes.cards import card_kinds
from upcard.classes.checker import check_classes
from upcard.classes.memo import by_keys_read
from upcard.classes.offers import NO_OFFERS, Offers, offers_to
from upcard.classes.premises import net_of
from upcard.classes.refusal import Obstacle, build_or_refuse, no_such_hand
from upcard.engine import VALUES, Hand, Move, Rules, card_of, classes, moves
from upcard.strategy.rows import bonus_of, parts_of

NO_CLASS = 0  # the number that no class has
EMPTY_CLASS = 1  # the class of the hand with no cards


class DealerClasses(NamedTuple):
    """The dealer's classes. Those that draw come first, and the ten upcards first of all."""

    examples: list[Hand]
    drawing: int  # how many of them draw
    after: tuple[tuple[int, ...], ...]  # [class][value - 1]; a class that stands stays as it is
    numbers: dict[Hashable, int]  # by `dealer_class`


class HandClasses:
    """The player's classes, which are the engine's, cut further by all that a strategy can see.

    A strategy counts a hand's cards up to `depth`. Lists and keys go by a class's number.
    """

    def __init__(self, rules: Rules, depth: int) -> None:
        self.exact_bet, self._known_pays = check_classes(rules)
        self.rules, self.depth = rules, depth
        self.kinds = card_kinds(rules)
        self.dealer = _dealer_classes(rules)
        self.examples = [Hand()]  # the first only holds the place of NO_CLASS
        self.offers: list[Offers] = [NO_OFFERS]
        self.after: dict[int, list[int]] = {}  # by kind of card, for the classes that take one
        self.doubled: dict[int, int] = {}  # before the double's card
        self.surrendered: dict[int, int] = {}
        self.halves: dict[int, tuple[int, int]] = {}  # the two hands of one card that a split makes
        self._numbers: dict[Hashable, int] = {}
        self._dealt: list[int] = []  # the classes that a card has led to, in the order met
        self._explore()

    def number_of(self, hand: Hand) -> int:
        """The number of a player's hand's class."""
        number = self._numbers.get(_class_key(self.rules, self.depth, hand))
        if number is None:
            raise no_such_hand(hand)
        return number

    def dealer_number(self, dealer: Hand) -> int:
        """The number of a dealer's hand's class."""
        number = self.dealer.numbers.get(classes.dealer_class(self.rules, dealer))
        if number is None:
            raise no_such_hand(dealer)
        return number

    def final_pays(self, number: int) -> list[int]:
        """What a class is paid on `HUGE_BET` by each class that the dealer stands on, in order."""
        hand, dealer = self.examples[number], self.dealer
        nets = self._known_pays.get(classes.player_class(self.rules, hand))
        if nets is None:  # no round comes to it, though the solver has a use for it
            return [net_of(self.rules, hand, each) for each in dealer.examples[dealer.drawing :]]
        finals = list(dealer.numbers)[dealer.drawing :]
        return [nets] * len(finals) if isinstance(nets, int) else [nets[each] for each in finals]

    def _explore(self) -> None:
        """Finds every class, by giving each hand that is met every card and every move."""
        self._deal_to(Hand())
        for kind in self.kinds:  # the solver can be asked about a split hand at any table
            self._deal_to(Hand((kind.card,), split=True))
        followed = set()
        for number in self._dealt:  # the list grows as hands are met
            if number not in followed:
                followed.add(number)
                self._follow_moves(number)

    def _follow_moves(self, number: int) -> None:
        """Notes a class's legal moves, and the classes that they lead to."""
        rules, hand = self.rules, self.examples[number]
        if len(hand.cards) < 2:
            self._deal_to(hand, number)
            return
        self.offers[number] = _remembered_offers(rules, hand)
        offered = self.offers[number].ever
        # The solver values any first hand that is typed, even one that has drawn to 21.
        is_first_hand = not (hand.split or hand.doubled or hand.is_bust)
        if Move.HIT in offered or is_first_hand:
            self._deal_to(hand, number)
        if Move.DOUBLE in offered:
            self.doubled[number] = self._deal_to(moves.doubled(rules, hand))
        if Move.SURRENDER in offered:
            self.surrendered[number] = self._add(moves.surrendered(hand))
        if Move.SPLIT in offered:
            first, second = moves.split(rules, hand)
            self.halves[number] = self._deal_to(first), self._deal_to(second)
            for half in first, second:  # the solver plays it as it would be played unsplit
                self._deal_to(replace(half, cards=(), split=False))

    def _deal_to(self, hand: Hand, number: int = NO_CLASS) -> int:
        """Notes the class that each kind of card makes of the hand. Returns the hand's own."""
        number = number or self._add(hand)
        if number not in self.after:
            longer = _after_each_card(self.rules, self.depth, hand)
            self.after[number] = [self._add(example, key) for key, example in longer]
            self._dealt += self.after[number]
        return number

    def _add(self, hand: Hand, key: Hashable = None) -> int:
        """The number of the hand's class. If that is new, the hand becomes its example."""
        key = key or _class_key(self.rules, self.depth, hand)
        number = self._numbers.setdefault(key, len(self.examples))
        if number == len(self.examples):
            self.examples.append(hand)
            self.offers.append(NO_OFFERS)
        return number


def hand_classes(rules: Rules, depth: int = 0) -> HandClasses:
    """The table's classes, for its own chart or for a strategy that counts up to `depth` cards.

    Raises `RulesRefused` if a rule tells apart two hands of one class.
    """
    return _hand_classes(rules, max(3, parts_of(rules)[-1], depth))


def seen_by_strategy(hand: Hand, depth: int) -> Hashable:
    """All that a strategy can see of a hand's cards, if it counts them up to `depth`."""
    total, size = hand.total, len(hand.cards)
    if total > 21:
        return None
    if size == 2:
        return total, hand.is_soft, hand.is_pair, bonus_of(hand)
    return total, hand.is_soft, min(size, depth)


@lru_cache(12)
def _hand_classes(rules: Rules, depth: int) -> HandClasses:
    return build_or_refuse(rules, lambda each: HandClasses(each, depth))


def _class_key(rules: Rules, depth: int, hand: Hand) -> Hashable:
    return classes.player_class(rules, hand), seen_by_strategy(hand, depth)


_remembered_offers = by_keys_read(offers_to)


@by_keys_read
def _after_each_card(rules: Rules, depth: int, hand: Hand) -> list[tuple[Hashable, Hand]]:
    """The hand after each kind of card, and the key of its class."""
    longer = [hand.add(kind.card) for kind in card_kinds(rules)]
    return [(_class_key(rules, depth, each), each) for each in longer]


@by_keys_read
def _dealer_classes(rules: Rules) -> DealerClasses:
    """Finds the dealer's classes, by giving every card to each hand that must draw."""
    drawing, standing = [Hand()], list[Hand]()
    leads_to: dict[tuple[Hand, int], Hashable] = {}
    met = set()
    for hand in drawing:  # the list grows as hands are met
        for kind in card_kinds(rules):
            longer = hand.add(card_of(kind.card.value))
            leads_to[hand, kind.card.value] = key = classes.dealer_class(rules, longer)
            if kind.card.suit and key != classes.dealer_class(rules, hand.add(kind.card)):
                raise Obstacle("the dealer's cards count for more than their values")
            if key not in met:
                met.add(key)
                (drawing if moves.dealer_draws(rules, longer) else standing).append(longer)
    del drawing[0]  # the hand with no cards
    examples = drawing + standing
    numbers: dict[Hashable, int]
    numbers = {classes.dealer_class(rules, hand): n for n, hand in enumerate(examples)}
    after = [tuple(numbers[leads_to[hand, value]] for value in VALUES) for hand in drawing]
    after += [(number,) * len(VALUES) for number in range(len(drawing), len(examples))]
    return DealerClasses(examples, len(drawing), tuple(after), numbers)
