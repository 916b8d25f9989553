"""All that the solver knows of a table's rules, and its refusal of those that it cannot do."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from upcard.classes.offers import Legal
from upcard.classes.refusal import Obstacle, build_or_refuse
from upcard.classes.table import HandClasses, hand_classes
from upcard.engine import VALUES, Hand, Rules, card_of, payout
from upcard.engine.moves import is_blackjack, is_charlie
from upcard.solver.arrays.classes import PlayerClasses
from upcard.solver.arrays.dealer import DealerTerms, terms_from
from upcard.solver.arrays.hands import EMPTY_HAND, SLOTS, Bytes, Floats, Ints
from upcard.solver.arrays.layout import ClassTable
from upcard.solver.arrays.pays import Pays
from upcard.solver.arrays.plans import LegalByClass, legal_plan, policy_plan
from upcard.solver.questions import ends_the_round
from upcard.strategy.policy import Policy

Args = ParamSpec("Args")
T = TypeVar("T")
_OfTable = Callable[Concatenate["Tabulation", Args], T]


class Tabulation:
    """A table's classes and pays as the kernel's arrays, and the plans for playing them."""

    def __init__(self, classes: HandClasses) -> None:
        self.classes, self.rules, self.examples = classes, classes.rules, classes.examples
        self.player = PlayerClasses(classes)
        self.kinds, self.hands = self.player.kinds, self.player.hands
        self.pays = Pays(self.player)
        drawn_to = classes.dealer.examples[: classes.dealer.drawing]
        self.most_pips_drawn_to = max(hand.total for hand in drawn_to if not hand.is_soft)
        self.table = self.split_table = self.pays.table  # for unsplit hands, and for split ones
        self.shared_loss = 0.0  # what a dealer's blackjack takes once from all of a split's hands
        if self.rules.blackjack_ends_round:  # no play meets one: such deals count for nothing
            nothing = np.zeros_like(self.table.on_blackjack)
            self.table = self.split_table = self.table._replace(on_blackjack=nothing)
        elif self.rules.max_hands > 1 and (shared_loss := self.pays.shared_loss()):
            self.shared_loss = shared_loss
            self.split_table = self.table._replace(on_blackjack=self.pays.beside_a_loss())
            self._check_shared_loss()
        self._offered: dict[tuple[Legal, ...], LegalByClass] = {}
        self.terms, self.legal = cache(self._terms), cache(self._legal)
        self.node_of = lru_cache(4096)(self._node_of)
        self.caches: dict[object, Callable[..., Any]] = {}  # see `cached_by_table`
        # For each of the last few policies, the plans that have been made for it.
        self._plans_of = lru_cache(8)(lambda policy: dict[object, Bytes]())

    def plan(self, dealer: Hand, policy: Policy | None, can_pay: bool) -> Bytes:
        """For each class, the policy's move against this dealer, or without one, every move."""
        if ends_the_round(self.rules, dealer):
            return legal_plan(self.player, LegalByClass(((),) * len(self.examples)))
        offered, plans = self.legal(dealer.cards[0].value, can_pay=can_pay), self._plans_of(policy)
        case = offered, policy.column_for(dealer) if policy else None
        if case not in plans:
            if policy:
                plans[case] = policy_plan(self.player, offered, policy, dealer)
            else:
                plans[case] = legal_plan(self.player, offered)
        return plans[case]

    def against_blackjack(self) -> ClassTable:
        """The pays when the dealer's blackjack is face up. It takes the place of a bust."""
        table = self.pays.table
        return table._replace(
            on_bust=table.on_blackjack, endings_needed=np.zeros_like(table.endings_needed)
        )

    @cached_property
    def one_card_hands(self) -> Ints:
        """By value, the node of that card alone, in one of its suits."""
        alone = [self.hands.place(self.kinds.of_value[value][:1]) for value in VALUES]
        return np.array([EMPTY_HAND, *alone], np.int64)

    @cached_property
    def first_hands(self) -> Ints:
        """The nodes of the hands of two cards."""
        return np.flatnonzero(self.hands.graph.size == 2).astype(np.int64)

    @cached_property
    def insurable(self) -> Floats:
        """By class, 1 if it is offered insurance against an ace."""
        return np.array([payout.may_insure(self.rules, hand, 1) for hand in self.examples], float)

    def _node_of(self, hand: Hand) -> tuple[int, int]:
        """The node of this hand, and its class."""
        its_class, kinds = self.player.find(hand), [self.kinds.of(card) for card in hand.cards]
        return int(self.table.layer[its_class]) + self.hands.place(kinds), its_class

    def _terms(self, dealer: Hand) -> DealerTerms:
        """The ways that the dealer can draw on from these cards."""
        holes = (value for value in VALUES if is_blackjack(self.rules, dealer.add(card_of(value))))
        return terms_from(self.pays.graph, self.classes.dealer_number(dealer), next(holes, 0))

    def _legal(self, upcard: int, can_pay: bool) -> LegalByClass:
        """Each class's moves. Upcards that are offered the same moves share one object."""
        legal = self.player.legal(upcard, can_pay)
        return self._offered.setdefault(legal, LegalByClass(legal))

    def _check_shared_loss(self) -> None:
        """Refuses rules under which a split could escape its shared loss other than by Charlies.

        The loss is escaped only if no hand loses, and `splits.charlies` alone can find that chance.
        A free hand needs no such chance: the first hand, which has the bet, then always loses.
        """
        has_free_hands = any(hand.free_split for hand in self.examples)
        is_plain = len(self.kinds.cards) == SLOTS and not has_free_hands
        for hand, net in zip(self.examples, self.table.on_blackjack.tolist(), strict=True):
            is_spared = hand.split and len(hand.cards) > 1 and net >= 0 and not hand.free_split
            if is_spared and not (is_plain and is_charlie(self.rules, hand)):
                raise Obstacle("split hands share one loss, and some may escape it")


def cached_by_table(size: int) -> Callable[[_OfTable[Args, T]], _OfTable[Args, T]]:
    """Keeps a function's last results for each table, and only for as long as that table.

    One cache for all would keep every table alive that it still had a result for.
    """

    def decorate(function: _OfTable[Args, T]) -> _OfTable[Args, T]:
        @wraps(function)
        def cached(tabulation: Tabulation, /, *args: Args.args, **kwargs: Args.kwargs) -> T:
            if function not in tabulation.caches:
                tabulation.caches[function] = lru_cache(size)(partial(function, tabulation))
            result: T = tabulation.caches[function](*args, **kwargs)
            return result

        return cached

    return decorate


def tabulation_of(rules: Rules, policy: Policy | None = None) -> Tabulation:
    """The table's arrays, fine enough for the policy. Raises `RulesRefused` if there are none."""
    return _tabulation(hand_classes(rules, policy.depth if policy else 0))


@lru_cache(12)
def _tabulation(classes: HandClasses) -> Tabulation:
    return build_or_refuse(
        classes.rules, lambda rules: Tabulation(hand_classes(rules, classes.depth))
    )
