"""Building the machine: each kind of round is played through the engine, once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

import numpy as np
from msgspec.structs import replace

from upcard.engine import VALUES, Hand, Move, Phase, Round, Rules, Spot, card_of, settle
from upcard.engine.payout import awaits_dealer, pay
from upcard.tabulate.automaton import (
    AWAITS,
    CHOICE,
    COLUMNS,
    EVENT,
    HAND_OVER,
    IDLE,
    OVER,
    RESPLIT,
    SPLIT,
    SPLIT_OVER,
    Machine,
)
from upcard.tabulate.play import DEALER_BUST, ENDINGS, exact_bet

# For a hand, an upcard and the legal moves: each move and the count where it starts, in order.
Plan = Sequence[tuple[int, Move]]
Player = Callable[[Hand, int, tuple[Move, ...]], Plan]

_CARDS = tuple(map(card_of, VALUES))
_STOOD, _BUST = Hand.of(10, 10, split=True), Hand.of(10, 10, 10, split=True)
_LONG = 3  # only a Charlie tells a hand of this many cards from a longer one


def walk(rules: Rules, player: Player, depth: int) -> Machine:
    """`player` must treat all hands of `depth` cards or more alike."""
    return _Walk(rules, player, max(_LONG, depth, rules.charlie)).machine()


def _kind(hand: Hand, depth: int) -> Hashable:
    """All that the rules or the player can ask of a hand."""
    if hand.is_bust:
        return hand.doubled, hand.split
    cards = len(hand.cards)
    first = hand.cards[:1] if hand.is_pair or hand.is_split_ace else ()
    return hand.total, hand.is_soft, min(cards, depth), first, hand.doubled, hand.split


def _hole(round: Round) -> int:
    """The value of the face-down card; 0 without one."""
    return sum(round.dealer.values[1:])


class _Walk:
    def __init__(self, rules: Rules, player: Player, depth: int) -> None:
        self.rules, self.player, self.depth, self.bet = rules, player, depth, exact_bet(rules)
        # Equal rows and events are kept once, which leaves the smallest machine there is.
        self.rows: dict[tuple[int, ...], int] = {(IDLE,) * len(VALUES): IDLE}
        self.events: dict[tuple[int, ...], int] = {}
        self.split_hands: dict[Hashable, tuple[int, Hand]] = {}
        self.split_dealers: dict[Hashable, tuple[int, Hand]] = {}
        self.reached: dict[Hashable, dict[Hashable, int]] = defaultdict(dict)
        self.plans: dict[Hashable, Plan] = {}
        self.grown: dict[Hashable, list[Hashable]] = {}
        self.fates: dict[Hashable, Hashable] = {}

    def machine(self) -> Machine:
        start = self._node(Round(self.rules, self.bet))
        dealers = [dealer for _, dealer in self.split_dealers.values()]
        pays = [
            [pay(self.rules, hand, dealer, self.bet).net for dealer in dealers]
            for _, hand in self.split_hands.values()
        ]
        for net in self._split_nets(pays):
            self._event(OVER, net)
        # The events that end a round take the first numbers, in the order of their nets.
        order = sorted(self.events)
        numbers = {self.events[event]: EVENT + place for place, event in enumerate(order)}
        events = np.zeros((len(order), COLUMNS), np.int64)
        for row, event in zip(events, order, strict=True):
            row[: len(event)] = event
            if event[0] == CHOICE:
                row[-2:] = [numbers.get(node, node) for node in event[-2:]]
        after = np.array([numbers.get(node, node) for row in self.rows for node in row], np.uint32)
        paid = np.array(pays, np.int64).reshape(len(pays), len(dealers))
        return Machine(self.bet, start, after, events, paid, events[events[:, 0] == OVER, 1])

    def _node(self, round: Round) -> int:
        if round.is_over:
            return self._split_over(round) if round.hand.split else self._event(OVER, round.net)
        if not round.needs_card:
            return self._choice(round)
        if round.active and round.phase is Phase.PLAYER_CARD:
            return self._hand_over(round.hands[0])
        return self._state(round)

    def _state(self, round: Round) -> int:
        """Rounds that a card leaves alike in all that matters share one visit to the engine."""
        hand, dealer, phase = round.hand, round.dealer, round.phase
        unchanged: Hashable
        grown: Sequence[Hashable]
        if phase is Phase.PLAYER_CARD:
            unchanged = dealer, len(round.hands) if len(hand.cards) == 1 else 0
            grown = self._grown(hand, self.depth)
        elif phase is Phase.DEALER_CARD:
            unchanged, grown = (dealer, _kind(hand, self.depth)), _CARDS
        else:
            unchanged = awaits_dealer(self.rules, hand) if hand.split else self._fate(hand)
            grown = self._grown(dealer, _LONG)
        reached = self.reached[phase, round.insured, unchanged]
        for card, kind in zip(_CARDS, grown, strict=True):
            if kind not in reached:
                reached[kind] = self._node(round.deal(card))
        return self._row([reached[kind] for kind in grown])

    def _choice(self, round: Round) -> int:
        hand, upcard, legal = round.hand, round.upcard.value, round.legal_moves
        key = _kind(hand, self.depth), upcard, legal
        if key not in self.plans:
            self.plans[key] = self.player(hand, upcard, legal)
        (_, lowest), *higher = self.plans[key]
        node = self._played(round, lowest)
        for index, move in higher:
            node = self._event(CHOICE, _hole(round), index, node, self._played(round, move))
        return node

    def _played(self, round: Round, move: Move) -> int:
        if move is not Move.SPLIT:
            return self._node(round.play(move))
        if round.hand.split:
            return self._event(RESPLIT)
        # Every hand of a split is walked as if it were the first, and without the hole card.
        half, by_hands = round.play(move).hand, [IDLE] * len(VALUES)
        for held in range(2, self.rules.max_hands + 1):
            first = Round(
                self.rules,
                self.bet,
                spots=(Spot(self.bet, hands=(half,) * held),),
                dealer=round.dealer_shown,
            )
            by_hands[held] = self._node(first)
        charlie = Hand.of(*[2] * max(2, self.rules.charlie), split=True)
        none, one, more, waiting = (
            self._dealer_turn(round, hands)
            for hands in [(charlie,), (_BUST,), (_BUST, _BUST), (_STOOD,)]
        )
        by_claims = [none, one, *[more] * (AWAITS - 2), waiting]
        return self._event(SPLIT, _hole(round), self._row(by_hands), self._row(by_claims))

    def _dealer_turn(self, round: Round, hands: tuple[Hand, ...]) -> int:
        """Where the round goes once a split has ended in these hands."""
        reached = self.reached[round.dealer, round.insured]
        if hands not in reached:
            *others, last = hands
            before = (*others, replace(last, cards=last.cards[:-1]))
            round = replace(
                round,
                spots=(replace(round.spot, hands=before),),
                active=len(others),
                phase=Phase.PLAYER_CARD,
            )
            round = round.deal(last.cards[-1])
            reached[hands] = self._node(round.play(Move.STAND) if round.legal_moves else round)
        return reached[hands]

    def _hand_over(self, hand: Hand) -> int:
        row, _ = self.split_hands.setdefault(self._fate(hand), (len(self.split_hands), hand))
        lost = max(0, -pay(self.rules, hand, ENDINGS[DEALER_BUST], self.bet).net) // self.bet
        return self._event(HAND_OVER, row, AWAITS if awaits_dealer(self.rules, hand) else lost)

    def _split_over(self, round: Round) -> int:
        dealer, known = round.dealer, self.split_dealers
        column, _ = known.setdefault(_kind(dealer, _LONG), (len(known), dealer))
        worst = [
            replace(_BUST, doubled=True, free_double=self.rules.free_double)
        ] * self.rules.max_hands
        most = sum(hand.net for hand in settle(self.rules, worst, dealer, self.bet))
        return self._event(SPLIT_OVER, column, most, round.insurance_net)

    def _split_nets(self, pays: list[list[int]]) -> set[int]:
        nets: set[int] = set()
        for _, column, most, insurance in [e for e in self.events if e[0] == SPLIT_OVER]:
            sums, each = {(0, 0)}, {row[column] for row in pays}
            for _ in range(self.rules.max_hands):
                sums = {(won + max(n, 0), lost + min(n, 0)) for won, lost in sums for n in each}
                nets |= {won + max(lost, most) + insurance for won, lost in sums}
        return nets

    def _grown(self, hand: Hand, depth: int) -> list[Hashable]:
        """The hand's kind after each card."""
        if (hand, depth) not in self.grown:
            self.grown[hand, depth] = [_kind(hand.add(card), depth) for card in _CARDS]
        return self.grown[hand, depth]

    def _fate(self, hand: Hand) -> Hashable:
        """What a finished hand is paid, however the dealer ends."""
        if hand not in self.fates:
            self.fates[hand] = tuple(pay(self.rules, hand, dealer, self.bet) for dealer in ENDINGS)
        return self.fates[hand]

    def _row(self, nodes: list[int]) -> int:
        return self.rows.setdefault(tuple(nodes), len(self.rows) * len(VALUES))

    def _event(self, *columns: int) -> int:
        return self.events.setdefault(columns, EVENT + len(self.events))
