"""Exact values the slow way: the engine's own `Round`, played through every deal of a shoe.

The player cannot see the hole card, so a state holds one round for each card that it could be.
"""

from functools import cache

from msgspec.structs import replace

from upcard import Hand, Move, Round
from upcard.engine import Phase, Spot, card_of, legal_moves
from upcard.engine.moves import is_blackjack

BET = 60  # no payout of the test rules drops a fraction of this
TIE = 1e-12


class RanOut(Exception):
    pass


def less(left, value):
    return (*left[:value], left[value] - 1, *left[value + 1 :])


def tidied(round):
    """Sorts what has no order, so that deals which come to the same are played once."""
    hands = [
        replace(hand, cards=(*hand.cards[: hand.split], *sorted(hand.cards[hand.split :])))
        for hand in round.hands
    ]
    done = sorted(hands[: round.active], key=lambda hand: (hand.cards, hand.doubled))
    return replace(round, spots=(replace(round.spot, hands=(*done, *hands[round.active :])),))


class Brute:
    """`shoe` counts each value, indexed from 1. With infinite decks it is never used up."""

    bet = BET

    def __init__(self, rules, shoe, chart=None):
        self.rules, self.shoe, self.chart = rules, tuple(shoe), chart
        self.worth, self.dealer, self.split_move = map(
            cache, (self.worth, self.dealer, self.split_move)
        )

    def draws(self, left):
        if not any(left):
            raise RanOut
        return [
            (card_of(value), count / sum(left), self.without(left, [value]))
            for value, count in enumerate(left)
            if count
        ]

    def without(self, left, values):
        for value in values if self.rules.shoe_size else ():
            left = less(left, value)
        return left

    def edge(self):
        return self.opening(Round(self.rules, BET), self.shoe)

    def opening(self, round, left):
        if len(round.hand.cards) < 2 and not (
            round.phase is Phase.PLAYER_CARD and round.dealer.cards
        ):
            return sum(
                p * self.opening(round.deal(card), rest) for card, p, rest in self.draws(left)
            )
        return sum(
            p * self.worth(self.with_holes(round.deal(card), rest), rest)
            for card, p, rest in self.draws(left)
        )

    def with_holes(self, round, left):
        if self.rules.hole_card == "none":
            return ((0, round),)
        return tuple((card.value, round.deal(card)) for card, _, _ in self.draws(left))

    def move_values(self, hand, upcard, legal=None, cash=None):
        """Given that the dealer's peek found nothing."""
        left = self.without(self.shoe, [upcard, *hand.values])
        dealt = Round(
            self.rules,
            BET,
            cash,
            (Spot(BET, hands=(hand,)),),
            dealer=Hand.of(upcard),
            phase=Phase.MOVE,
        )
        worlds = ((0, dealt),)
        if self.rules.hole_card != "none":
            dealers = [dealt.dealer.add(card) for card, _, _ in self.draws(left)]
            worlds = tuple(
                (dealer.values[1], replace(dealt, dealer=dealer))
                for dealer in dealers
                if not (self.rules.peeks and is_blackjack(self.rules, dealer))
            )
        played = sum(self.chance(hole, left) for hole, _ in worlds)
        return {
            move: self.after(worlds, left, move) / played if played else 0.0
            for move in legal or dealt.legal_moves
        }

    def chance(self, hole, left):
        return left[hole] / sum(left) if hole else 1

    def after(self, worlds, left, move):
        return self.worth(tuple((hole, round.play(move)) for hole, round in worlds), left)

    def worth(self, worlds, left):
        total, live = 0.0, []
        for hole, round in worlds:
            if hole and not any(left):
                raise RanOut
            if not self.chance(hole, left):
                continue
            if round.phase in (Phase.OVER, Phase.DEALER_DRAW):
                rest = self.without(left, [hole] * bool(hole))
                total += self.chance(hole, left) * self.dealer(round, rest)
            else:
                live.append((hole, round))
        if not live:
            return total
        round = live[0][1]
        if round.needs_card:
            for card, chance, rest in self.draws(left):
                dealt = tuple((hole, tidied(world.deal(card))) for hole, world in live)
                total += chance * self.worth(dealt, rest)
            return total
        return total + max(self.after(live, left, move) for move in self.choices(round))

    def dealer(self, round, left):
        if round.is_over:
            return round.net / BET
        return sum(p * self.dealer(round.deal(card), rest) for card, p, rest in self.draws(left))

    def choices(self, round):
        legal = round.legal_moves
        if self.chart:
            return [self.chart.move(round.hand, round.upcard.value, legal)]
        if len(round.hands) == 1:
            return legal
        if Move.SPLIT in legal:
            return [Move.SPLIT]
        return [self.split_move(round.hand, round.upcard.value, legal)]

    def split_move(self, hand, upcard, legal):
        """CDZ-: the move that the same cards would make unsplit."""
        unsplit = replace(hand, split=False)
        if not legal_moves(self.rules, unsplit, upcard):
            return Move.STAND
        values = self.move_values(unsplit, upcard, legal)
        best = max(values.values())
        return next(
            m for m in (Move.STAND, Move.HIT, Move.DOUBLE) if values.get(m, -9) > best - TIE
        )
