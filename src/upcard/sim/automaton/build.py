"""Building the automaton. Every move, pay and card that it deals is the engine's."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.classes.cards import card_kinds
from upcard.classes.premises import first_decision
from upcard.classes.table import EMPTY_CLASS, hand_classes
from upcard.engine import VALUES, Hand, Move, Rules
from upcard.engine.payout import may_insure
from upcard.sim.automaton import layout
from upcard.sim.automaton.layout import ALONE, NO_CARD, WITH_ANOTHER, Automaton
from upcard.sim.automaton.nodes import ByHole, Nodes
from upcard.sim.automaton.play import LonePlay, MovesByCount, SharedPlay
from upcard.sim.automaton.results import Results, unsimulable

_INSURANCE = (Move.INSURE, Move.DECLINE)
_MOST_RESULTS_PAIRED = 40  # with more, states for each pair take longer to make than they save


class Decisions(NamedTuple):
    """How one player plays. The dealer is always given as his face-up cards."""

    moves: Callable[[Hand, Hand, tuple[Move, ...]], MovesByCount]
    column_for: Callable[[Hand], Hashable]  # equal for dealers that are played against alike
    depth: int  # hands of this many cards or more are played alike


class _Deal(NamedTuple):
    """What the players see of the dealer once the cards are out."""

    shown: Hand
    ends_round: bool  # he has a blackjack, and has peeked


def build(
    rules: Rules,
    plays_as: Sequence[int],
    own: Decisions,
    spots: Collection[int] = (1,),
    theirs: Decisions | None = None,
    others: int = 0,
) -> Automaton:
    """The automaton for a player who takes any of these numbers of `spots`, after the `others`.

    `plays_as` gives each kind of card in the shoe its place in `card_kinds`.
    """
    results = Results(hand_classes(rules, max(own.depth, (theirs or own).depth)))
    nodes = Nodes([kind.card.value for kind in card_kinds(rules)], plays_as)
    starts, openings = np.zeros(max(spots) + 1, np.uint32), []
    if theirs and others:
        openings += [_Opening(nodes, results, theirs, own=False, alone=False).state()] * others
    if others + max(spots) > 1:
        openings += [_Opening(nodes, results, own, own=True, alone=False).state()] * max(spots)
    for number in sorted(spots):
        if others + number == 1:
            starts[number] = _Opening(nodes, results, own, own=True, alone=True).state()
        else:
            starts[number] = _opening_deal(nodes, rules, others + number)
    drew = {value: nodes.event(layout.DEALER_DREW, {layout.VALUE: value}) for value in VALUES}
    dealer_draws = nodes.state_by_value(drew)
    void = nodes.state_by_value(dict.fromkeys(VALUES, nodes.event(layout.VOID, {})))
    after, events, nets = nodes.arrays()
    dealers, pays, draws_needed = results.arrays()
    _mark_hole_cards(dealers, results)
    loss_is_limited = dealers[:, layout.MOST_LOST] >= -rules.max_hands * np.abs(pays).max()
    needs_more_together = draws_needed[:, WITH_ANOTHER] & ~draws_needed[:, ALONE]
    automaton = Automaton(
        bet=results.bet,
        starts=starts,
        dealer_draws=dealer_draws,
        void=void,
        values=np.array(nodes.values, np.uint8)[list(plays_as)],
        after=after,
        events=events,
        nets=nets,
        openings=np.array(openings, np.uint32),
        others=others,
        dealers=dealers,
        pays=pays,
        draws_needed=draws_needed,
        splits_are_separate=not (loss_is_limited.any() or needs_more_together.any()),
        two_hands=np.zeros((0, 0, 0), np.uint32),
    )
    if not _fits(automaton):
        raise unsimulable(rules, "with this strategy, a round can go too many ways to simulate")
    # States for the dealer's turn against two hands only save time, so they are left out if large.
    is_worth_it = not others and min(spots) <= 2 and len(pays) <= _MOST_RESULTS_PAIRED
    if is_worth_it and _fits(faster := _with_two_hands(automaton)):
        return faster
    return automaton


def _fits(automaton: Automaton) -> bool:
    """Whether the numbers of all of its nodes fit in the bits that they have."""
    return (
        len(automaton.after) <= layout.MOST_NODES
        and len(automaton.events) <= layout.ROW
        and len(automaton.nets) <= layout.MOST_NETS
    )


def _opening_deal(nodes: Nodes, rules: Rules, spots: int) -> int:
    """The first of the states that let the opening cards of several spots go by."""
    dealer_cards, face_down = _dealers_cards(rules)
    columns = {layout.DEALER_CARDS: dealer_cards, layout.FACE_DOWN: face_down}
    node = nodes.event(layout.OPENED, columns)
    for _ in range(2 * spots + dealer_cards):
        node = nodes.state_by_value(dict.fromkeys(VALUES, node))
    return node


def _mark_hole_cards(dealers: NDArray[np.int64], results: Results) -> None:
    """Notes in the upcards' rows that a card lies face down, and what the peek says it is not."""
    rules = results.rules
    if not _dealers_cards(rules)[1]:
        return
    for upcard in VALUES:
        ruled_out = [hole for hole, deal in _deals(rules, upcard).items() if deal.ends_round]
        if len(ruled_out) > 1:
            raise unsimulable(rules, "the peek rules out more than one card")
        row = dealers[results.row_of(Hand.of(upcard))]
        row[layout.HAS_HOLE], row[layout.RULED_OUT] = 1, min(ruled_out, default=NO_CARD)


def _with_two_hands(automaton: Automaton) -> Automaton:
    """Adds states that take the dealer's turn to its end against each pair of finished hands."""
    results, dealers = len(automaton.pays), automaton.dealers
    first, second = np.triu_indices(results)
    draws_needed = automaton.draws_needed[first, ALONE] | automaton.draws_needed[second, ALONE]
    draws = (draws_needed[:, None] & dealers[:, layout.DRAWS_FOR]) != 0  # [pair, dealer]
    paid = (automaton.pays[first] + automaton.pays[second])[~draws]
    nets, net_places = np.unique(paid, return_inverse=True)

    nodes = np.empty(draws.shape, np.int64)
    nodes[~draws] = layout.OVER + len(automaton.nets) + net_places.astype(np.int64)
    new_states = np.arange(np.count_nonzero(draws), dtype=np.int64)
    nodes[draws] = len(automaton.after) + new_states * len(automaton.values)
    pairs, rows = draws.nonzero()
    after = nodes[pairs[:, None], dealers[rows][:, automaton.values]]
    two_hands = np.empty((results, results, len(dealers)), np.uint32)
    two_hands[first, second] = two_hands[second, first] = nodes
    return automaton._replace(
        after=np.append(automaton.after, after.astype(np.uint32)),
        nets=np.append(automaton.nets, nets),
        two_hands=two_hands,
    )


class _Opening:
    """A spot's first two cards and the dealer's, in the order that they are dealt."""

    def __init__(
        self, nodes: Nodes, results: Results, decisions: Decisions, *, own: bool, alone: bool
    ) -> None:
        self.nodes, self.results, self.decisions = nodes, results, decisions
        self.classes = results.classes
        self.own, self.alone = own, alone
        self.deals = {upcard: _deals(results.rules, upcard) for upcard in VALUES}
        self._known: dict[Hashable, MovesByCount] = {}
        self.after_second_card = cache(self._after_second_card)
        self.shared_play, self.lone_play = cache(self._shared_play), cache(self._lone_play)
        self.dealer_turn = cache(self._dealer_turn)

    def state(self) -> int:
        """The state that waits for the spot's first card."""
        return self.nodes.state(map(self._after_first_card, self.classes.after[EMPTY_CLASS]))

    def _after_first_card(self, hand: int) -> int:
        """The state that waits for the upcard."""
        return self.nodes.state_by_value({up: self._after_upcard(hand, up) for up in VALUES})

    def _after_upcard(self, hand: int, upcard: int) -> int:
        """The state that waits for the spot's second card."""
        longer = self.classes.after[hand]
        return self.nodes.state([self.after_second_card(each, upcard) for each in longer])

    def _after_second_card(self, hand: int, upcard: int) -> int:
        """The state that waits for the dealer's second card; with no hole card, the hand's node."""
        holes, moves = list(self.deals[upcard]), [(0, Move.DECLINE)]
        if may_insure(self.classes.rules, self.classes.examples[hand], upcard):
            moves = list(self._moves(Hand.of(upcard), hand, _INSURANCE))
        (_, lowest), *higher = moves
        nodes = self._by_hole(hand, upcard, lowest)
        for index, move in higher:
            above = self._by_hole(hand, upcard, move)
            nodes = self.nodes.choice(layout.INSURANCE, holes, index, nodes, above)
        if holes == [NO_CARD]:
            return nodes[0]
        return self.nodes.state_by_value(dict(zip(holes, nodes, strict=True)))

    def _by_hole(self, hand: int, upcard: int, answer: Move) -> ByHole:
        """The nodes for a hand's first two cards, with this answer to any offer of insurance."""
        insured, nodes = answer is Move.INSURE, []
        for hole, (shown, ended) in self.deals[upcard].items():
            play = self.lone_play(shown, insured) if self.alone else self.shared_play(shown)
            by_hole = play.start(hand, ended=ended)
            node = by_hole[play.holes.index(hole) if hole in play.holes else 0]
            nodes.append(play.insure(node) if insured and not self.alone else node)
        return tuple(nodes)

    def _shared_play(self, shown: Hand) -> SharedPlay:
        moves = partial(self._moves, shown, column=self.decisions.column_for(shown))
        return SharedPlay(self.nodes, self.results, shown, moves, own=self.own)

    def _lone_play(self, shown: Hand, insured: bool) -> SharedPlay:
        deals = self.deals[shown.cards[0].value]
        holes = [hole for hole, deal in deals.items() if deal.shown == shown]
        hidden = holes if len(shown.cards) == 1 else [NO_CARD]
        return LonePlay(self.shared_play(shown), hidden, self.dealer_turn, insured=insured)

    def _moves(
        self, shown: Hand, hand: int, legal: tuple[Move, ...], column: Hashable = None
    ) -> MovesByCount:
        """The player's moves, which are asked for once for each column of the chart."""
        if (column, hand, legal) not in self._known:
            moves = self.decisions.moves(self.classes.examples[hand], shown, legal)
            self._known[column, hand, legal] = moves
        return self._known[column, hand, legal]

    def _dealer_turn(self, result: int, insured: bool, dealer: int) -> int:
        """Where a lone hand's round goes on from, once the hand is finished."""
        results = self.results
        held = [result, results.insurance] if insured else [result]
        if not any(results.draws_needed[each][ALONE] >> dealer & 1 for each in held):
            return self.nodes.over(sum(results.pays[each][dealer] for each in held))
        after = [self.dealer_turn(result, insured, longer) for longer in results.after[dealer]]
        return self.nodes.state_by_value(dict(zip(VALUES, after, strict=True)))


def _deals(rules: Rules, upcard: int) -> dict[int, _Deal]:
    """What is seen for each second card of the dealer's, or for `NO_CARD` if he takes none yet."""
    rounds = {hole: first_decision(rules, upcard, hole) for hole in VALUES}
    if len(rounds[1].dealer.cards) == 1:
        rounds = {NO_CARD: rounds[1]}
    return {hole: _Deal(round.dealer_shown, round.is_over) for hole, round in rounds.items()}


def _dealers_cards(rules: Rules) -> tuple[int, int]:
    """How many cards the dealer has when play begins, and how many of those are face down."""
    round = first_decision(rules, 5, 5)
    return len(round.dealer.cards), len(round.dealer.cards) - len(round.dealer_shown.cards)
