"""The table of hand classes, with each finished hand's result. A class goes by its number."""

from functools import cache

from upcard.classes.table import hand_classes
from upcard.engine import Move, Rules
from upcard.sim.automaton.results import Results


class HandClasses:
    """What becomes of each class of hands, for a strategy that counts up to `depth` cards."""

    def __init__(self, rules: Rules, depth: int) -> None:
        self.classes = hand_classes(rules, depth)
        self.rules, self.examples = rules, self.classes.examples
        self.results = Results(self.classes)
        self.result = cache(lambda hand: self.results.result_of(self.examples[hand]))

    def halves(self, pair: int) -> tuple[int, int]:
        return self.classes.halves[pair]

    def after_each_card(self, hand: int) -> list[int]:
        return self.classes.after[hand]

    def legal_moves(self, hand: int, upcard: int, held: int) -> tuple[Move, ...]:
        return self.classes.offers[hand].moves(upcard, held)

    def after_move(self, hand: int, move: Move) -> int:
        """The class after a move, before any card that the move calls for."""
        if move is Move.DOUBLE:
            return self.classes.doubled[hand]
        if move is Move.SURRENDER:
            return self.classes.surrendered[hand]
        return hand
