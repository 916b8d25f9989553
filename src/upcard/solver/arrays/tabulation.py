"""All that the solver knows of a table's rules, and its refusal of those that it cannot do."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from upcard.classes.offers import Legal
from upcard.classes.refusal import Obstacle, build_or_refuse
from upcard.classes.table import HandClasses, hand_classes
from upcard.engine import Hand, Rules, payout
from upcard.engine.moves import is_charlie
from upcard.solver.arrays.classes import PlayerClasses
from upcard.solver.arrays.hands import SLOTS, Bytes, Floats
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
        self.legal, self.plan = cache(self._legal), lru_cache(256)(self._plan)
        self.node_of = lru_cache(4096)(self._node_of)
        self.caches: dict[object, Callable[..., Any]] = {}  # see `cached_by_table`
        # Whether a hand that is counted as if the dealer had bust is counted at its best.
        self.bust_pays_best = bool((self.table.beyond_bust <= 0).all())

    def _plan(self, dealer: Hand, policy: Policy | None, can_pay: bool) -> Bytes:
        """For each class, the policy's move against this dealer, or without one, every move."""
        if ends_the_round(self.rules, dealer):
            return legal_plan(self.player, LegalByClass(((),) * len(self.examples)))
        offered = self.legal(dealer.cards[0].value, can_pay=can_pay)
        if policy:
            return policy_plan(self.player, offered, policy, dealer)
        return legal_plan(self.player, offered)

    @cached_property
    def first_hands(self) -> NDArray[np.intp]:
        """The nodes of the hands of two cards."""
        return np.flatnonzero(self.hands.graph.size == 2)

    @cached_property
    def insurable(self) -> Floats:
        """By class, 1 if it is offered insurance against an ace."""
        return np.array([payout.may_insure(self.rules, hand, 1) for hand in self.examples], float)

    def _node_of(self, hand: Hand) -> tuple[int, int]:
        """The node of this hand, and its class."""
        its_class, kinds = self.player.find(hand), [self.kinds.of(card) for card in hand.cards]
        return int(self.table.layer[its_class]) + self.hands.place(kinds), its_class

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
