"""One player's hands against the dealer's face-up cards, from the second card to the last."""

from collections.abc import Callable, Sequence
from functools import cache

from upcard.engine import Hand, Move
from upcard.sim.automaton import layout
from upcard.sim.automaton.layout import NO_CARD
from upcard.sim.automaton.nodes import ByHole, Nodes
from upcard.sim.automaton.results import Results

# The move at the lowest counts, then each count at which it changes. The counts are places in
# the kernel's table of them, so none is negative.
MovesByCount = Sequence[tuple[int, Move]]
MovesFor = Callable[[int, tuple[Move, ...]], MovesByCount]  # given a class and its legal moves


class SharedPlay:
    """The nodes for a hand that shares the table. It ends in an event, to wait for the dealer.

    A hand goes by the number of its class, and `held` is how many hands its spot holds.
    """

    holes: Sequence[int] = (NO_CARD,)  # the hole cards that its states tell apart

    def __init__(
        self, nodes: Nodes, results: Results, shown: Hand, moves: MovesFor, *, own: bool
    ) -> None:
        self.nodes, self.results, self.classes = nodes, results, results.classes
        self.shown, self.moves, self.own = shown, moves, own
        self.upcard, self.dealer = shown.cards[0].value, results.row_of(shown)
        self.play, self.next_card = cache(self._play), cache(self._next_card)
        self.finish = cache(self._finish)

    def start(self, hand: int, *, ended: bool) -> ByHole:
        """The nodes for a hand's first two cards. `ended` says that the dealer has a blackjack."""
        return self.finish(self.results.of_class(hand)) if ended else self.play(hand, 1)

    def insure(self, node: int) -> int:
        """The event that takes insurance, and goes on to `node`."""
        columns = self._columns(self.results.insurance) | {layout.NEXT: node}
        return self.nodes.event(layout.INSURED, columns)

    def split(self, pair: int, held: int, hole: int) -> int:
        """The event that splits a pair. `held` counts the spot's hands, the new one too."""
        first, second = self.classes.halves[pair]
        columns = {
            layout.HOLE: hole,
            layout.HELD: held,
            layout.FIRST: self.next_card(first, held)[0],
        }
        for later, then_held in enumerate(range(held, self.classes.rules.max_hands + 1)):
            columns[layout.SECOND + later] = self.next_card(second, then_held)[0]
        return self.nodes.event(layout.SPLIT, columns)

    def _play(self, hand: int, held: int) -> ByHole:
        """The nodes that make the hand's move, after a choice by the count if it has several."""
        legal = self.classes.offers[hand].moves(self.upcard, held)
        (_, lowest), *higher = self.moves(hand, legal) if legal else [(0, Move.STAND)]
        nodes = self._move(hand, held, lowest)
        for index, move in higher:
            above = self._move(hand, held, move)
            nodes = self.nodes.choice(layout.CHOICE, self.holes, index, nodes, above)
        return nodes

    def _move(self, hand: int, held: int, move: Move) -> ByHole:
        if move is Move.SPLIT:
            return self._split(hand, held + 1)
        if move is Move.DOUBLE:
            hand = self.classes.doubled[hand]
        elif move is Move.SURRENDER:
            hand = self.classes.surrendered[hand]
        if move in (Move.HIT, Move.DOUBLE):
            # The hand can no longer split, so any number of hands above one plays alike.
            return self.next_card(hand, min(held, 2))
        return self.finish(self.results.of_class(hand))

    def _next_card(self, hand: int, held: int) -> ByHole:
        """The states that wait for the hand's next card."""
        after = [self.play(longer, held) for longer in self.classes.after[hand]]
        return tuple(map(self.nodes.state, zip(*after, strict=True)))

    def _split(self, pair: int, held: int) -> ByHole:
        return (self.split(pair, held, NO_CARD),)

    def _finish(self, result: int) -> ByHole:
        return (self.nodes.event(layout.HAND_OVER, self._columns(result)),)

    def _columns(self, result: int) -> dict[int, int]:
        return {layout.DEALER: self.dealer, layout.RESULT: result, layout.OWN: self.own}


class LonePlay(SharedPlay):
    """The nodes for the only hand on the table. They know the hole card, and run on to the pay."""

    def __init__(
        self,
        shared: SharedPlay,
        holes: Sequence[int],
        dealer_turn: Callable[[int, bool, int], int],
        *,
        insured: bool,
    ) -> None:
        super().__init__(shared.nodes, shared.results, shared.shown, shared.moves, own=True)
        self.shared, self.holes = shared, holes
        self.dealer_turn, self.insured = dealer_turn, insured

    def _split(self, pair: int, held: int) -> ByHole:
        splits = [self.shared.split(pair, held, hole) for hole in self.holes]
        return tuple(map(self.shared.insure, splits) if self.insured else splits)

    def _finish(self, result: int) -> ByHole:
        after = self.results.after[self.dealer]
        dealers = [self.dealer if hole == NO_CARD else after[hole - 1] for hole in self.holes]
        return tuple(self.dealer_turn(result, self.insured, dealer) for dealer in dealers)
