"""All that the solver knows of a table's rules, and its refusal of those that it cannot do."""

from functools import cache, cached_property, lru_cache

import numpy as np

from upcard.classes.checker import check_classes, plainest, refusal
from upcard.engine import VALUES, Hand, Rules, card_of
from upcard.engine.moves import is_blackjack, is_charlie
from upcard.engine.payout import may_insure
from upcard.solver.arrays.classes import DealerClasses, Legal, PlayerClasses, Unsolvable
from upcard.solver.arrays.dealer import DealerTerms, terms_from
from upcard.solver.arrays.hands import EMPTY, SLOTS, Bytes, Floats, Ints
from upcard.solver.arrays.layout import ClassTable
from upcard.solver.arrays.pays import Pays
from upcard.solver.arrays.plans import Offered, legal_at, legal_plan, policy_plan
from upcard.solver.questions import ends_the_round
from upcard.strategy.policy import Policy
from upcard.strategy.rows import parts_of


class Tabulation:
    def __init__(self, rules: Rules, depth: int) -> None:
        self.rules = rules
        self.player, self.dealer = PlayerClasses(rules, depth), DealerClasses(rules)
        self.kinds, self.hands = self.player.kinds, self.player.hands
        self.pays = Pays(self.player, self.dealer)
        self.table = self.split_table = self.pays.table
        self.shared_loss = 0.0
        if rules.blackjack_ends_round:  # no play meets one: such deals count for nothing
            self.table = self.split_table = self.table._replace(on_blackjack=0 * self.table.on_bust)
        elif rules.max_hands > 1 and (shared_loss := self.pays.shared_loss()):
            self.shared_loss = shared_loss
            self.split_table = self.table._replace(on_blackjack=self.pays.beside_a_loss())
            self._check_spared()
        self._offered: dict[tuple[Legal, ...], Offered] = {}
        self.terms, self.legal = cache(self._terms), cache(self._legal)
        self.node_of = lru_cache(4096)(self._node_of)
        self._plans_of = lru_cache(8)(lambda policy: dict[object, Bytes]())

    def plan(self, dealer: Hand, policy: Policy | None, can_pay: bool) -> Bytes:
        """The policy's move, or else every legal one."""
        if ends_the_round(self.rules, dealer):
            return legal_plan(self.player, Offered(((),) * len(self.player.examples)))
        offered, plans = self.legal(dealer.cards[0].value, can_pay), self._plans_of(policy)
        if (alike := (offered, policy and policy.column_for(dealer))) not in plans:
            plans[alike] = (
                policy_plan(self.player, offered, policy, dealer)
                if policy
                else legal_plan(self.player, offered)
            )
        return plans[alike]

    def _node_of(self, hand: Hand) -> tuple[int, int]:
        """And its class."""
        its_class, kinds = self.player.find(hand), [self.kinds.of(card) for card in hand.cards]
        return int(self.table.layer[its_class]) + self.hands.place(kinds), its_class

    def against_blackjack(self) -> ClassTable:
        """For a blackjack that is face up. It takes the place of the ending that is left over."""
        table = self.pays.table
        return table._replace(on_bust=table.on_blackjack, depth=0 * table.depth)

    @cached_property
    def one_card_hands(self) -> Ints:
        """[value], in one of the suits."""
        return np.array([EMPTY, *(self.hands.place(self.kinds.of_value[v][:1]) for v in VALUES)])

    @cached_property
    def first_hands(self) -> Ints:
        return np.flatnonzero(self.hands.graph.size == 2)

    @cached_property
    def insurable(self) -> Floats:
        """[class], against an ace."""
        return np.array([may_insure(self.rules, hand, 1) for hand in self.player.examples], float)

    def _terms(self, dealer: Hand) -> DealerTerms:
        holes = (value for value in VALUES if is_blackjack(self.rules, dealer.add(card_of(value))))
        return terms_from(self.pays.graph, self.dealer.find(dealer), next(holes, 0))

    def _legal(self, upcard: int, can_pay: bool) -> Offered:
        """Upcards that are offered the same moves share one object."""
        legal = legal_at(self.player, upcard, can_pay)
        return self._offered.setdefault(legal, Offered(legal))

    def _check_spared(self) -> None:
        """The chance that no split hand loses is known only where the winners are Charlies.

        A free hand needs no such chance: the first hand, which has the bet, then always loses.
        """
        is_free = any(hand.free_split for hand in self.player.examples)
        is_plain = len(self.kinds.cards) == SLOTS and not is_free
        for hand, net in zip(self.player.examples, self.table.on_blackjack.tolist(), strict=True):
            is_spared = hand.split and len(hand.cards) > 1 and net >= 0 and not hand.free_split
            if is_spared and not (is_plain and is_charlie(self.rules, hand)):
                raise Unsolvable("split hands share one loss, and some may escape it")


def tabulation_of(rules: Rules, policy: Policy | None = None) -> Tabulation:
    return checked_tabulation(rules, max(3, parts_of(rules)[-1], policy.depth if policy else 0))


@lru_cache(32)
def checked_tabulation(rules: Rules, depth: int) -> Tabulation:
    check_classes(rules)
    try:
        return Tabulation(rules, depth)
    except Unsolvable as obstacle:
        raise Unsolvable(*refusal(plainest(rules, _is_solvable), str(obstacle)).args) from None


def _is_solvable(rules: Rules) -> bool:
    try:
        Tabulation(rules, 3)
    except Unsolvable:
        return False
    return True
