"""A round: an immutable state that advances by one card or one move."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from upcard.engine import moves, payout
from upcard.engine.cards import Card
from upcard.engine.errors import BadInput, one_of
from upcard.engine.hand import Hand
from upcard.engine.money import DOLLAR, format_money
from upcard.engine.moves import Move, is_blackjack, legal_moves, parse_move
from upcard.engine.rules import Rules
from upcard.engine.spot import MAX_SPOTS, Settlement, Spot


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


# Looking a member up on its enum is slow, and every card does it several times.
_PLAYER_CARD, _DEALER_CARD, _INSURANCE, _MOVE, _DEALER_DRAW, _OVER = Phase


class Round(Struct, frozen=True, repr_omit_defaults=True):
    """Start one with `Round(rules, bet, cash)`, in cents; then `deal` cards and `play` moves.

    `Round.at` starts one with several spots. `hand`, `hands`, `insured` and `payouts` are then of
    the spot whose turn it is, and `bet`, `staked` and `net` of all the player's own spots.
    """

    rules: Rules
    bet: int = DOLLAR
    cash: int | None = None  # before the bet; None is without limit
    spots: tuple[Spot, ...] = ()  # from the dealer's left
    turn: int = 0  # the spot being dealt to or played
    active: int = 0  # the hand of that spot that is being played
    dealer: Hand = Hand()  # holds the hole card: show `dealer_shown`
    phase: Phase = Phase.PLAYER_CARD
    is_void: bool = False  # every card of the shoe is on the table, and one more was needed

    def __post_init__(self) -> None:
        if not self.spots:
            force_setattr(self, "spots", (Spot(self.bet),))
            self._check_bets()

    @classmethod
    def at(cls, rules: Rules, spots: Iterable[Spot], cash: int | None = None) -> "Round":
        """A round at these spots. The player's own all draw on the one `cash`."""
        spots = tuple(spots)
        if not 0 < len(spots) <= MAX_SPOTS:
            raise BadInput(f"A table has room for 1 to {MAX_SPOTS} spots, not {len(spots)}.")
        round = cls(rules, sum(spot.bet for spot in spots if spot.own), cash, spots)
        round._check_bets()
        return round

    @property
    def spot(self) -> Spot:
        return self.spots[self.turn]

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.spots[self.turn].hands

    @property
    def hand(self) -> Hand:
        """The hand being played."""
        return self.spots[self.turn].hands[self.active]

    @property
    def insured(self) -> bool:
        return self.spot.insured

    @property
    def upcard(self) -> Card:
        return self.dealer.cards[0]

    @property
    def needs_card(self) -> bool:
        return self.phase in (_PLAYER_CARD, _DEALER_CARD, _DEALER_DRAW)

    @property
    def is_over(self) -> bool:
        return self.phase is _OVER

    @property
    def dealer_shown(self) -> Hand:
        """The dealer's face-up cards."""
        turned = self.phase in (_DEALER_DRAW, _OVER) or self.rules.exposes_hole_card
        return self.dealer if turned else Hand(self.dealer.cards[:1])

    @property
    def peek_is_due(self) -> bool:
        """This deal is one where the dealer checks the hole card before play."""
        rules = self.rules
        at_once = all(payout.wins_at_once(rules, spot.hands[0]) for spot in self.spots)
        return rules.peeks and self.upcard.value in (1, 10) and not at_once

    @property
    def staked(self) -> int:
        """All of the player's money that is on the table."""
        return sum([spot.staked for spot in self.spots if spot.own])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.phase is _INSURANCE:
            return (Move.INSURE, Move.DECLINE)
        return self._hand_moves if self.phase is _MOVE else ()

    @property
    def settlements(self) -> tuple[Settlement, ...]:
        """What each spot won and lost, once the round is over."""
        if not self.is_over:
            raise BadInput("The round is not over yet.")
        if self.is_void:
            return tuple(spot.refund() for spot in self.spots)
        return tuple([spot.settle(self.rules, self.dealer) for spot in self.spots])

    @property
    def payouts(self) -> tuple[payout.Payout, ...]:
        """Each hand's outcome and net, once the round is over."""
        return self.settlements[self.turn].hands

    @property
    def insurance_net(self) -> int:
        """Cents won or lost on insurance, by the dealer's face-up cards."""
        if not self.insured or self.is_void:
            return 0
        return payout.insurance_net(self.rules, self.dealer_shown, self.spot.bet)

    @property
    def net(self) -> int:
        """Cents won, or lost if negative, once the round is over."""
        settled = zip(self.spots, self.settlements, strict=True)
        return sum([settlement.net for spot, settlement in settled if spot.own])

    def deal(self, card: Card) -> "Round":
        """The round after the card that it needs."""
        phase = self.phase
        if phase is _PLAYER_CARD:
            hand = self.hand
            if len(hand.cards) < 2 and not hand.split:
                return self._deal_round_the_table(hand.add(card))
            return self._holding(hand.add(card))._continue()
        if phase is _DEALER_CARD:
            dealt = replace(self, dealer=self.dealer.add(card), turn=0)
            if self.dealer.cards:  # that was the hole card
                return dealt._offer_insurance(0)
            return dealt._next_card(_PLAYER_CARD)
        if phase is _DEALER_DRAW:
            return replace(self, dealer=self.dealer.add(card))._dealer_turn()
        raise BadInput(f"No card is needed: {self._waiting_for}.")

    def play(self, move: Move | str) -> "Round":
        """The round after a legal move."""
        if not isinstance(move, Move):
            move = parse_move(move)
        hand = self.hand
        if move not in self.legal_moves:
            raise BadInput(f"You cannot {move} now: {self._waiting_for}.")
        match move:
            case Move.STAND:
                return self._next_hand()
            case Move.HIT:
                return self._next_card(_PLAYER_CARD)
            case Move.DOUBLE:
                return self._holding(moves.doubled(self.rules, hand))._next_card(_PLAYER_CARD)
            case Move.SPLIT:
                return self._holding(*moves.split(self.rules, hand))._next_card(_PLAYER_CARD)
            case Move.SURRENDER:
                return self._holding(moves.surrendered(hand))._next_hand()
            case Move.INSURE | Move.DECLINE:
                spot = replace(self.spot, insured=move is Move.INSURE)
                return self._with(spot)._offer_insurance(self.turn + 1)

    def _deal_round_the_table(self, hand: Hand) -> "Round":
        """Each spot gets a card, then the dealer the upcard; then again, for the hole card."""
        spot = self.spot
        first_cards = hand.cards if spot.sides else ()
        dealt = self._with(replace(spot, hands=(hand,), first_cards=first_cards))
        if self.turn + 1 < len(self.spots):
            return replace(dealt, turn=self.turn + 1)
        if self.dealer.cards and self.rules.hole_card == "none":
            return dealt._offer_insurance(0)
        return replace(dealt, phase=_DEALER_CARD)

    def _offer_insurance(self, first: int) -> "Round":
        """Offers insurance to the next spot from `first` that may take it, or else begins play."""
        rules, upcard = self.rules, self.upcard.value
        for turn, spot in enumerate(self.spots[first:], first):
            can_pay = self._can_pay(spot, payout.insurance_cost(spot.bet))
            if payout.may_insure(rules, spot.hands[0], upcard, can_pay=can_pay):
                return replace(self, turn=turn, phase=_INSURANCE)
        if is_blackjack(rules, self.dealer) and rules.blackjack_ends_round:
            return replace(self, turn=len(self.spots) - 1, phase=_OVER)
        return (replace(self, turn=0) if self.turn else self)._continue()

    def _continue(self) -> "Round":
        return replace(self, phase=_MOVE) if self._hand_moves else self._next_hand()

    def _next_hand(self) -> "Round":
        if self.active + 1 < len(self.hands):
            return replace(self, active=self.active + 1)._next_card(_PLAYER_CARD)
        if self.turn + 1 < len(self.spots):
            return replace(self, turn=self.turn + 1, active=0)._continue()
        return self._dealer_turn()

    def _dealer_turn(self) -> "Round":
        for spot in self.spots:
            if spot.needs_dealer_card(self.rules, self.dealer):
                return self._next_card(_DEALER_DRAW)
        return replace(self, phase=_OVER)

    def _next_card(self, phase: Phase) -> "Round":
        if len(self.spots) > 1:  # one spot cannot use up a deck
            held = sum([len(hand.cards) for spot in self.spots for hand in spot.hands])
            if held + len(self.dealer.cards) == self.rules.shoe_size:
                return replace(self, phase=_OVER, is_void=True)
        return replace(self, phase=phase)

    @property
    def _hand_moves(self) -> tuple[Move, ...]:
        spot = self.spots[self.turn]
        hand, upcard = spot.hands[self.active], self.dealer.cards[0].value
        can_pay = self._can_pay(spot, hand.stakes * spot.bet)
        return legal_moves(self.rules, hand, upcard, hands=len(spot.hands), can_pay=can_pay)

    @property
    def _waiting_for(self) -> str:
        if self.legal_moves:
            return f"the choice is {one_of(self.legal_moves)}"
        return "the round is over" if self.is_over else "a card is dealt next"

    def _can_pay(self, spot: Spot, cents: int) -> bool:
        return self.cash is None or not spot.own or self.staked + cents <= self.cash

    def _check_bets(self) -> None:
        for spot in self.spots:
            spot.check_bets()
        if self.cash is not None and self.staked > self.cash:
            bet, cash = format_money(self.staked), format_money(self.cash)
            raise BadInput(f"A bet of {bet} is more than the cash. The most is {cash}.")

    def _holding(self, *hands: Hand) -> "Round":
        """The round with `hands` in place of the active one."""
        spot, active = self.spots[self.turn], self.active
        return self._with(
            replace(spot, hands=spot.hands[:active] + hands + spot.hands[active + 1 :])
        )

    def _with(self, spot: Spot) -> "Round":
        """The round with `spot` in place of the one whose turn it is."""
        spots, turn = self.spots, self.turn
        return replace(self, spots=(*spots[:turn], spot, *spots[turn + 1 :]))
