"""Building the automaton. Every move, pay and card that it deals is the engine's."""

from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from upcard.classes.cards import card_kinds
from upcard.classes.premises import first_decision
from upcard.classes.table import EMPTY
from upcard.engine import VALUES, Hand, Move, Rules
from upcard.engine.payout import may_insure
from upcard.sim.automaton import layout
from upcard.sim.automaton.hands import HandClasses
from upcard.sim.automaton.layout import ALONE, NO_CARD, Automaton
from upcard.sim.automaton.nodes import ByHole, Nodes
from upcard.sim.automaton.play import LonePlay, SharedPlay, Turns
from upcard.sim.automaton.results import unsimulable

_INSURANCE = (Move.INSURE, Move.DECLINE)


class Habits(NamedTuple):
    """How one player plays. The dealer is always given as his face-up cards."""

    turns: Callable[[Hand, Hand, tuple[Move, ...]], Turns]
    column_for: Callable[[Hand], Hashable]  # equal for dealers that are played against alike
    depth: int  # hands of this many cards or more are played alike


class _Sight(NamedTuple):
    """What the players see of the dealer once the cards are out."""

    shown: Hand
    ended: bool  # by his blackjack


def build(
    rules: Rules, own: Habits, spots: int = 1, theirs: Habits | None = None, others: int = 0
) -> Automaton:
    """The player's `spots` come after the `others`."""
    hands = HandClasses(rules, max(own.depth, (theirs or own).depth))
    nodes = Nodes([kind.card.value for kind in card_kinds(rules)])
    results, everyone = hands.results, spots + others
    openings = [_Opening(nodes, hands, own, own=True, alone=everyone == 1).state()] * spots
    if theirs and others:
        openings[:0] = [_Opening(nodes, hands, theirs, own=False, alone=False).state()] * others
    dealers, pays, claims = results.arrays()
    dealer_cards, face_down = _dealers_cards(rules)
    for upcard in VALUES if face_down else ():
        ruled_out = [hole for hole, sight in _sights(rules, upcard).items() if sight.ended]
        if len(ruled_out) > 1:
            raise unsimulable(rules, "the peek rules out more than one card")
        row = dealers[results.row_of(Hand.of(upcard))]
        row[layout.HAS_HOLE], row[layout.RULED_OUT] = 1, min(ruled_out, default=NO_CARD)
    start = openings[0]
    if everyone > 1:
        columns = {layout.DEALER_CARDS: dealer_cards, layout.FACE_DOWN: face_down}
        start = nodes.event(layout.OPENED, columns)
        for _ in range(2 * everyone + dealer_cards):
            start = nodes.state_by_value(dict.fromkeys(VALUES, start))
    drew = {value: nodes.event(layout.DEALER_DREW, {layout.VALUE: value}) for value in VALUES}
    automaton = Automaton(
        bet=results.bet,
        start=start,
        dealer_draws=nodes.state_by_value(drew),
        void=nodes.state_by_value(dict.fromkeys(VALUES, nodes.event(layout.VOID, {}))),
        values=np.array(nodes.values, np.uint8),
        after=nodes.after(),
        events=nodes.events(),
        nets=nodes.nets(),
        openings=np.array(openings, np.uint32),
        others=others,
        dealers=dealers,
        pays=pays,
        claims=claims,
    )
    if len(automaton.after) > layout.MOST_NODES or len(automaton.nets) > layout.MOST_NETS:
        raise unsimulable(rules, "with this strategy, a round can go too many ways to simulate")
    return automaton


class _Opening:
    """A spot's first two cards and the dealer's, in the order that they are dealt."""

    def __init__(
        self, nodes: Nodes, hands: HandClasses, habits: Habits, *, own: bool, alone: bool
    ) -> None:
        self.nodes, self.hands, self.habits, self.own, self.alone = nodes, hands, habits, own, alone
        self.sights = {upcard: _sights(hands.rules, upcard) for upcard in VALUES}
        self._known: dict[Hashable, Turns] = {}
        self._dealt, self._shared = cache(self._after_second_card), cache(self._shared_play)
        self._lone, self._dealer = cache(self._lone_play), cache(self._dealer_turn)

    def state(self) -> int:
        nodes, after = self.nodes, self.hands.after_each_card
        return nodes.state(
            nodes.state_by_value(
                {up: nodes.state([self._dealt(two, up) for two in after(one)]) for up in VALUES}
            )
            for one in after(EMPTY)
        )

    def _after_second_card(self, hand: int, upcard: int) -> int:
        holes, turns = list(self.sights[upcard]), [(0, Move.DECLINE)]
        if may_insure(self.hands.rules, self.hands.examples[hand], upcard):
            turns = list(self._turns(Hand.of(upcard), hand, _INSURANCE))
        (_, lowest), *higher = turns
        nodes = self._by_hole(hand, upcard, lowest)
        for index, move in higher:
            above = self._by_hole(hand, upcard, move)
            nodes = self.nodes.choice(layout.INSURANCE, holes, index, nodes, above)
        if holes == [NO_CARD]:
            return nodes[0]
        return self.nodes.state_by_value(dict(zip(holes, nodes, strict=True)))

    def _by_hole(self, hand: int, upcard: int, answer: Move) -> ByHole:
        insured, nodes = answer is Move.INSURE, []
        for hole, (shown, ended) in self.sights[upcard].items():
            play = self._lone(shown, insured) if self.alone else self._shared(shown)
            by_hole = play.start(hand, ended=ended)
            node = by_hole[play.holes.index(hole) if hole in play.holes else 0]
            nodes.append(play.insure(node) if insured and not self.alone else node)
        return tuple(nodes)

    def _shared_play(self, shown: Hand) -> SharedPlay:
        turns = partial(self._turns, shown, column=self.habits.column_for(shown))
        return SharedPlay(self.nodes, self.hands, shown, turns, own=self.own)

    def _lone_play(self, shown: Hand, insured: bool) -> SharedPlay:
        sights = self.sights[shown.cards[0].value]
        holes = [hole for hole, sight in sights.items() if sight.shown == shown]
        hidden = holes if len(shown.cards) == 1 else [NO_CARD]
        return LonePlay(self._shared(shown), hidden, self._dealer, insured=insured)

    def _turns(
        self, shown: Hand, hand: int, legal: tuple[Move, ...], column: Hashable = None
    ) -> Turns:
        if (column, hand, legal) not in self._known:
            turns = self.habits.turns(self.hands.examples[hand], shown, legal)
            self._known[column, hand, legal] = turns
        return self._known[column, hand, legal]

    def _dealer_turn(self, result: int, insured: bool, dealer: int) -> int:
        """Where a lone hand's round goes on from, once the hand is finished."""
        results = self.hands.results
        held = [result, results.insurance] if insured else [result]
        if not any(results.claims[each][ALONE] >> dealer & 1 for each in held):
            return self.nodes.over(sum(results.pays[each][dealer] for each in held))
        after = [self._dealer(result, insured, longer) for longer in results.after[dealer]]
        return self.nodes.state_by_value(dict(zip(VALUES, after, strict=True)))


def _sights(rules: Rules, upcard: int) -> dict[int, _Sight]:
    """By the dealer's second card, or `NO_CARD` if he takes none before play."""
    rounds = {hole: first_decision(rules, upcard, hole) for hole in VALUES}
    if len(rounds[1].dealer.cards) == 1:
        rounds = {NO_CARD: rounds[1]}
    return {hole: _Sight(round.dealer_shown, round.is_over) for hole, round in rounds.items()}


def _dealers_cards(rules: Rules) -> tuple[int, int]:
    """How many he has when play begins, and how many of those are face down."""
    round = first_decision(rules, 5, 5)
    return len(round.dealer.cards), len(round.dealer.cards) - len(round.dealer_shown.cards)
