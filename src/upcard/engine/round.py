"""A round: an immutable state that advances by one card or one move."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine import payout
from upcard.engine.cards import Card, card_of
from upcard.engine.errors import BadInput, one_of
from upcard.engine.hand import Hand
from upcard.engine.money import DOLLAR, format_money
from upcard.engine.moves import Move, dealer_draws, is_blackjack, legal_moves, parse_move
from upcard.engine.rules import Rules


class Phase(StrEnum):
    """What the round is waiting for."""

    PLAYER_CARD = "player_card"
    DEALER_CARD = "dealer_card"  # the upcard or the hole card
    INSURANCE = "insurance"
    MOVE = "move"
    DEALER_DRAW = "dealer_draw"
    OVER = "over"

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


class Round(Struct, frozen=True, repr_omit_defaults=True):
    """Start one with `Round(rules, bet, cash)`, in cents; then `deal` cards and `play` moves."""

    rules: Rules
    bet: int = DOLLAR
    cash: int | None = None  # before the bet; None is without limit
    hands: tuple[Hand, ...] = (Hand(),)
    active: int = 0
    dealer: Hand = Hand()  # holds the hole card: show `dealer_shown`
    insured: bool = False
    phase: Phase = Phase.PLAYER_CARD

    def __post_init__(self) -> None:
        if not isinstance(self.bet, int) or self.bet <= 0:
            raise BadInput("A bet must be more than $0, in whole cents.")
        if self.cash is not None and self.bet > self.cash:
            bet, cash = format_money(self.bet), format_money(self.cash)
            raise BadInput(f"A bet of {bet} is more than the cash. The most is {cash}.")

    @property
    def hand(self) -> Hand:
        """The hand being played."""
        return self.hands[self.active]

    @property
    def upcard(self) -> Card:
        return self.dealer.cards[0]

    @property
    def needs_card(self) -> bool:
        return self.phase in (Phase.PLAYER_CARD, Phase.DEALER_CARD, Phase.DEALER_DRAW)

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def dealer_shown(self) -> Hand:
        """The dealer's face-up cards."""
        turned = self.phase in (Phase.DEALER_DRAW, Phase.OVER)
        return self.dealer if turned else Hand(self.dealer.cards[:1])

    @property
    def peek_is_due(self) -> bool:
        """This deal is one where the dealer checks the hole card before play."""
        return self.rules.peeks and self.upcard.value in (1, 10) and not self._wins_at_once

    @property
    def staked(self) -> int:
        """All of the player's money that is on the table."""
        on_hands = sum(payout.stake(self.rules, hand, self.bet) for hand in self.hands)
        return on_hands + self.insured * payout.insurance_cost(self.bet)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.phase is Phase.INSURANCE:
            return (Move.INSURE, Move.DECLINE)
        return self._hand_moves if self.phase is Phase.MOVE else ()

    @property
    def payouts(self) -> tuple[payout.Payout, ...]:
        """Each hand's outcome and net, once the round is over."""
        if not self.is_over:
            raise BadInput("The round is not over yet.")
        return payout.settle(self.rules, self.hands, self.dealer, self.bet)

    @property
    def insurance_net(self) -> int:
        return self.insured * payout.insurance_net(self.rules, self.dealer_shown, self.bet)

    @property
    def net(self) -> int:
        """Cents won, or lost if negative, once the round is over."""
        return sum(hand.net for hand in self.payouts) + self.insurance_net

    def deal(self, card: Card) -> "Round":
        """The round after the card that it needs."""
        match self.phase:
            case Phase.PLAYER_CARD:
                dealt = self._holding(self.hand.add(card))
                opening = len(self.hand.cards) < 2 and not self.hand.split
                return dealt._open() if opening else dealt._continue()
            case Phase.DEALER_CARD:
                return replace(self, dealer=self.dealer.add(card))._open()
            case Phase.DEALER_DRAW:
                return replace(self, dealer=self.dealer.add(card))._dealer_turn()
        raise BadInput(f"No card is needed: {self._waiting_for}.")

    def play(self, move: Move | str) -> "Round":
        """The round after a legal move."""
        move, hand = parse_move(move), self.hand
        if move not in self.legal_moves:
            raise BadInput(f"You cannot {move} now: {self._waiting_for}.")
        match move:
            case Move.INSURE | Move.DECLINE:
                return replace(self, insured=move is Move.INSURE)._peek()
            case Move.HIT:
                return self._to(Phase.PLAYER_CARD)
            case Move.STAND:
                return self._next_hand()
            case Move.DOUBLE:
                return self._holding(replace(hand, doubled=True))._to(Phase.PLAYER_CARD)
            case Move.SPLIT:
                halves = (Hand((card,), split=True) for card in hand.cards)
                return self._holding(*halves)._to(Phase.PLAYER_CARD)
            case Move.SURRENDER:
                return self._holding(replace(hand, surrendered=True))._next_hand()

    def _open(self) -> "Round":
        """Cards go player, dealer, player, hole card; then insurance is offered."""
        dealt = len(self.hand.cards) + len(self.dealer.cards)
        if dealt < (3 if self.rules.hole_card == "none" else 4):
            return self._to(Phase.DEALER_CARD if dealt % 2 else Phase.PLAYER_CARD)
        if self._wins_at_once:
            return self._to(Phase.OVER)
        offered = self.rules.offers_insurance and self.upcard.value == 1
        if offered and self._can_pay(payout.insurance_cost(self.bet)):
            return self._to(Phase.INSURANCE)
        return self._peek()

    def _peek(self) -> "Round":
        if self.peek_is_due and is_blackjack(self.rules, self.dealer):
            return self._to(Phase.OVER)
        return self._continue()

    def _continue(self) -> "Round":
        return self._to(Phase.MOVE) if self._hand_moves else self._next_hand()

    def _next_hand(self) -> "Round":
        if self.active + 1 < len(self.hands):
            return replace(self, active=self.active + 1, phase=Phase.PLAYER_CARD)
        return self._dealer_turn()

    def _dealer_turn(self) -> "Round":
        if self._dealer_plays_out:
            draws = dealer_draws(self.rules, self.dealer)
        else:
            draws = len(self.dealer.cards) == 1 and self._blackjack_would_matter
        return self._to(Phase.DEALER_DRAW if draws else Phase.OVER)

    @property
    def _dealer_plays_out(self) -> bool:
        if self.hand.surrendered or is_blackjack(self.rules, self.hand):
            return False
        waiting = any(payout.awaits_dealer(self.rules, hand) for hand in self.hands)
        return waiting or self.rules.dealer_always_plays

    @property
    def _blackjack_would_matter(self) -> bool:
        """Without a hole card: could the dealer's second card change what is paid?"""
        lucky = self.dealer.add(card_of(11 - self.upcard.value))
        as_it_stands, if_lucky = (
            payout.settle(self.rules, self.hands, dealer, self.bet)
            for dealer in (self.dealer, lucky)
        )
        return self.insured or as_it_stands != if_lucky

    @property
    def _wins_at_once(self) -> bool:
        return self.rules.blackjack_always_wins and is_blackjack(self.rules, self.hand)

    @property
    def _hand_moves(self) -> tuple[Move, ...]:
        upcard, can_pay = self.upcard.value, self._can_pay(self.bet)
        return legal_moves(self.rules, self.hand, upcard, hands=len(self.hands), can_pay=can_pay)

    @property
    def _waiting_for(self) -> str:
        if self.legal_moves:
            return f"the choice is {one_of(self.legal_moves)}"
        return "the round is over" if self.is_over else "a card is dealt next"

    def _can_pay(self, cents: int) -> bool:
        return self.cash is None or self.staked + cents <= self.cash

    def _holding(self, *hands: Hand) -> "Round":
        """With `hands` in place of the active one."""
        before, after = self.hands[: self.active], self.hands[self.active + 1 :]
        return replace(self, hands=(*before, *hands, *after))

    def _to(self, phase: Phase) -> "Round":
        return replace(self, phase=phase)
