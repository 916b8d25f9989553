"""The classes of a player's hands, and what the engine says of each. A class goes by a number."""

from collections.abc import Hashable
from functools import cache

from upcard.classes.checker import card_kinds, check_classes
from upcard.engine import Hand, Move, Rules, moves
from upcard.engine.classes import player_class
from upcard.sim.automaton.results import Results

EMPTY = 0  # the hand of no cards


class HandClasses:
    """The engine's classes, cut further by the number of cards, up to a strategy's `depth`."""

    def __init__(self, rules: Rules, depth: int) -> None:
        check_classes(rules)
        self.rules, self.depth, self.results = rules, depth, Results(rules)
        self.examples: list[Hand] = []
        self._numbers: dict[Hashable, int] = {}
        self._number(Hand())
        # Each is asked again for every upcard.
        self.after_each_card = cache(self._after_each_card)
        self.legal_moves = cache(self._legal_moves)
        self.after_move = cache(self._after_move)
        self.result = cache(self._result)

    def halves(self, pair: int) -> list[int]:
        return [self._number(half) for half in moves.split(self.rules, self.examples[pair])]

    def _after_each_card(self, hand: int) -> list[int]:
        example = self.examples[hand]
        return [self._number(example.add(kind.card)) for kind in card_kinds(self.rules)]

    def _legal_moves(self, hand: int, upcard: int, held: int) -> tuple[Move, ...]:
        return moves.legal_moves(self.rules, self.examples[hand], upcard, hands=held)

    def _after_move(self, hand: int, move: Move) -> int:
        """Before any card that the move calls for."""
        if move is Move.DOUBLE:
            return self._number(moves.doubled(self.rules, self.examples[hand]))
        if move is Move.SURRENDER:
            return self._number(moves.surrendered(self.examples[hand]))
        return hand

    def _result(self, hand: int) -> int:
        return self.results.result_of(self.examples[hand])

    def _number(self, hand: Hand) -> int:
        size = 0 if hand.is_bust else min(len(hand.cards), self.depth)
        number = self._numbers.setdefault(
            (player_class(self.rules, hand), size), len(self.examples)
        )
        if number == len(self.examples):
            self.examples.append(hand)
        return number
