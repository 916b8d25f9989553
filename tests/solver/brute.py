"""Exact values the slow way: the engine's own `Round`, played through every deal of a shoe.

The player cannot see the hole card, so a state holds one round for each card that it could be.
"""

from collections import Counter
from functools import cache

from msgspec.structs import replace

from upcard import Move, Round
from upcard.engine import Phase, Spot, card_of, legal_moves, parse_cards
from upcard.engine.moves import is_blackjack

BET = 60  # no payout of the test rules drops a fraction of this
TIE = 1e-12
PLAINEST_FIRST = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SURRENDER)


class RanOut(Exception):
    pass


def shoe_of(counts):
    """From counts by value, or by a card's name such as "7s"."""
    cards = (card_of(key) if isinstance(key, int) else parse_cards(key)[0] for key in counts)
    return dict(zip(cards, counts.values(), strict=True))


def gone(rules, shoe):
    """The cards to take from a full shoe to leave this one."""
    suited = {card.value for card in shoe if card.suit}
    full = (card if card.value in suited else card_of(card.value) for card in rules.deck)
    return list((Counter([*full] * rules.decks) - Counter(shoe)).elements())


def tidied(round):
    """Sorts what has no order, so that deals which come to the same are played once."""
    hands = [
        hand
        if hand.has_two_cards
        else replace(hand, cards=(*hand.cards[: hand.split], *sorted(hand.cards[hand.split :])))
        for hand in round.hands
    ]
    done = sorted(hands[: round.active], key=lambda hand: (hand.cards, hand.doubles))
    return replace(round, spots=(replace(round.spot, hands=(*done, *hands[round.active :])),))


class Brute:
    """`shoe` counts each card. With infinite decks it is never used up."""

    def __init__(self, rules, shoe, chart=None):
        self.rules, self.chart = rules, chart
        self.cards, self.shoe = list(shoe), tuple(shoe.values())
        self.worth, self.dealer, self.split_move, self.draws = map(
            cache, (self.worth, self.dealer, self.split_move, self.draws)
        )

    def draws(self, left):
        if not any(left):
            raise RanOut
        return [
            (card, count / sum(left), self.without(left, [card]))
            for card, count in zip(self.cards, left, strict=True)
            if count
        ]

    def without(self, left, cards):
        left = list(left)
        for card in cards if self.rules.shoe_size else ():
            left[self.cards.index(card)] -= 1
        return tuple(left)

    def edge(self):
        return self.opening(Round(self.rules, BET), self.shoe)

    def opening(self, round, left):
        is_hole = round.phase is Phase.DEALER_CARD and round.dealer.cards
        if is_hole and not self.rules.exposes_hole_card:
            return self.worth(tuple((c, round.deal(c)) for c, _, _ in self.draws(left)), left, True)
        if is_hole or not round.hand.has_two_cards:
            return sum(p * self.opening(round.deal(c), rest) for c, p, rest in self.draws(left))
        return self.worth(((None, round),), left, True)

    def move_values(self, hand, dealer, legal=None, cash=None):
        """Given that the dealer's peek found nothing."""
        left = self.without(self.shoe, [*dealer.cards, *hand.cards])
        spots = (Spot(BET, hands=(hand,)),)
        dealt = Round(self.rules, BET, cash, spots, dealer=dealer, phase=Phase.MOVE)
        worlds = ((None, dealt),)
        if self.rules.hole_card in ("peek", "unchecked"):
            worlds = tuple(
                (hole, replace(dealt, dealer=dealer.add(hole)))
                for hole, _, _ in self.draws(left)
                if not (self.rules.peeks and is_blackjack(self.rules, dealer.add(hole)))
            )
        played = sum(self.chance(hole, left) for hole, _ in worlds)
        return {
            move: self.after(worlds, left, move, True) / played if played else 0.0
            for move in legal or dealt.legal_moves
        }

    def chance(self, hole, left):
        return left[self.cards.index(hole)] / sum(left) if hole else 1

    def after(self, worlds, left, move, resplits):
        """The first split is worth the greater of splitting again always, and never."""
        is_first = move is Move.SPLIT and len(worlds and worlds[0][1].hands) == 1
        has_choice = is_first and not self.chart and self.rules.max_hands > 2
        worlds = tuple((hole, round.play(move)) for hole, round in worlds)
        return max(
            self.worth(worlds, left, again) for again in {resplits, not has_choice and resplits}
        )

    def worth(self, worlds, left, resplits):
        total, live = 0.0, []
        for hole, round in worlds:
            if hole and not any(left):
                raise RanOut
            if not (chance := self.chance(hole, left)):
                continue
            if round.phase in (Phase.OVER, Phase.DEALER_DRAW):
                total += chance * self.dealer(round, self.without(left, [hole] * bool(hole)))
            else:
                live.append((hole, round))
        if not live:
            return total
        round = live[0][1]
        if round.needs_card:
            for card, chance, rest in self.draws(left):
                dealt = tuple((hole, tidied(world.deal(card))) for hole, world in live)
                total += chance * self.worth(dealt, rest, resplits)
            return total
        choices = self.choices(round, resplits)
        return total + max(self.after(live, left, move, resplits) for move in choices)

    def dealer(self, round, left):
        if round.is_over:
            return round.net / BET
        return sum(p * self.dealer(round.deal(card), rest) for card, p, rest in self.draws(left))

    def choices(self, round, resplits):
        legal = round.legal_moves
        if self.chart:
            return [self.chart.move(round.hand, round.dealer_shown, legal)]
        if len(round.hands) == 1:
            return legal
        if Move.SPLIT in legal and resplits:
            return [Move.SPLIT]
        others = tuple(move for move in legal if move is not Move.SPLIT)
        return [self.split_move(round.hand, round.dealer_shown, others, round.cash and 0)]

    def split_move(self, hand, dealer, legal, cash):
        """CDZ-: the move that the same cards would make unsplit, with the same stakes."""
        unsplit = replace(hand, split=False)
        if len(legal) == 1 or not legal_moves(self.rules, unsplit, dealer.values[0]):
            return Move.STAND
        values = self.move_values(unsplit, dealer, legal, cash)
        best = max(values.values())
        return next(move for move in PLAINEST_FIRST if values.get(move, -9) > best - TIE)
