"""A spot: one betting circle, with its hands, insurance and side bets."""

from typing import NamedTuple

from msgspec import Struct

from upcard.engine import payout
from upcard.engine.cards import Card, card_of
from upcard.engine.errors import BadInput
from upcard.engine.hand import Hand
from upcard.engine.money import DOLLAR
from upcard.engine.moves import dealer_draws, is_blackjack
from upcard.engine.payout import Payout
from upcard.engine.rules import Rules
from upcard.engine.side_bets import Lines, SideBet

MAX_SPOTS = 7
MAX_OWN_SPOTS = 3  # that one player may take


class SidePayout(NamedTuple):
    side_bet: SideBet
    won: Lines
    net: int


class Settlement(NamedTuple):
    """What a spot won and lost, in cents."""

    hands: tuple[Payout, ...]
    insurance: int
    sides: tuple[SidePayout, ...]

    @property
    def net(self) -> int:
        hands = sum([paid.net for paid in self.hands])
        return hands + self.insurance + sum([paid.net for paid in self.sides])


class Spot(Struct, frozen=True, repr_omit_defaults=True):
    bet: int = DOLLAR
    sides: tuple[tuple[SideBet, int], ...] = ()  # each with its stake
    own: bool = True  # False: another player's, whose money is not counted
    hands: tuple[Hand, ...] = (Hand(),)
    insured: bool = False
    first_cards: tuple[Card, ...] = ()  # kept for side bets, which outlast a split

    def check_bets(self) -> None:
        for cents in (self.bet, *(cents for _, cents in self.sides)):
            if not isinstance(cents, int) or cents <= 0:
                raise BadInput("A bet must be more than $0, in whole cents.")
        if len({side_bet.name for side_bet, _ in self.sides}) < len(self.sides):
            raise BadInput("A spot makes each side bet once. Leave the second out.")

    @property
    def staked(self) -> int:
        """Its player's money on the table."""
        staked = payout.insurance_cost(self.bet) if self.insured else 0
        for hand in self.hands:
            staked += hand.own_stakes * self.bet
        for _, cents in self.sides:
            staked += cents
        return staked

    def settle(self, rules: Rules, dealer: Hand) -> Settlement:
        sides = []
        for side_bet, cents in self.sides:
            won = side_bet.won(rules, self.first_cards, dealer)
            sides.append(SidePayout(side_bet, won, side_bet.net(won, cents)))
        insurance = payout.insurance_net(rules, dealer, self.bet) if self.insured else 0
        hands = payout.settle(rules, self.hands, dealer, self.bet)
        return Settlement(hands, insurance, tuple(sides))

    def refund(self) -> Settlement:
        """For a void round."""
        sides = tuple(SidePayout(side_bet, (), 0) for side_bet, _ in self.sides)
        return Settlement((Payout(payout.VOID, 0),) * len(self.hands), 0, sides)

    def needs_dealer_card(self, rules: Rules, dealer: Hand) -> bool:
        """Once all hands are played. The dealer draws for as long as any spot needs it."""
        return dealer_draws(rules, dealer) and (
            self._needs_dealer_to_play(rules)
            or (len(dealer.cards) == 1 and self._needs_second_card(rules, dealer))
        )

    def _needs_dealer_to_play(self, rules: Rules) -> bool:
        for hand in self.hands:
            if payout.awaits_dealer(rules, hand):
                return True
        if rules.dealer_always_plays and not all(
            hand.surrendered or is_blackjack(rules, hand) for hand in self.hands
        ):
            return True
        return any(side_bet.needs_dealer_to_play for side_bet, _ in self.sides)

    def _needs_second_card(self, rules: Rules, dealer: Hand) -> bool:
        """Without a hole card: could the dealer's second card change what is paid?"""
        lucky = dealer.add(card_of(11 - dealer.cards[0].value))
        return self.insured or self.settle(rules, dealer) != self.settle(rules, lucky)
