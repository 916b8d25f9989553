"""Why the best move is the best, in one plain sentence.

A claim that rests on figures from a full shoe says so. Shares of the unseen cards are always those
of the shoe in play. No sentence names standing, which the Timex calls stopping.
"""

from upcard.engine import Hand, Move, card_of, dealer_draws
from upcard.engine.bonus import bonus_for
from upcard.engine.moves import doubles_free, splits_free
from upcard.engine.rules import ratio
from upcard.game.coach.lookup import FULL_SHOE, Figures
from upcard.game.coach.unseen import share_making, share_of
from upcard.game.view.words import an_upcard, total_words
from upcard.strategy.player import Observation

_OFTEN_BUSTS = 0.33


def matchup(observation: Observation) -> str:
    """`soft 18 against a 9`."""
    return f"{_total(observation)} against {_dealer(observation)}"


def insurance_reason(observation: Observation) -> str:
    tens = share_of(observation, lambda card: card.value == 10)
    return f"Insurance pays only when over a third of the unseen cards are tens; {tens:.1%} are."


def why(observation: Observation, move: Move, figures: Figures) -> str:
    if move in (Move.INSURE, Move.DECLINE):
        return insurance_reason(observation)
    reasons = _Reasons(observation, figures)
    said = reasons.rescue(move) if observation.hand.doubled else getattr(reasons, move.value)()
    return f"{said[0].upper()}{said[1:]}"


class _Reasons:
    """A method for each move."""

    def __init__(self, observation: Observation, figures: Figures) -> None:
        self.observation, self.values = observation, figures.values
        self.rules, self.hand = observation.rules, observation.hand
        self.total, self.up = _total(observation), _dealer(observation)
        self.fresh = f"{FULL_SHOE}, " * (figures.basis == FULL_SHOE)
        self.is_dealer_weak = figures.dealer_busts > _OFTEN_BUSTS
        self.is_dealer_done = not dealer_draws(self.rules, observation.dealer)
        aside = ", 22 aside" * self.rules.dealer_22_pushes
        self.busts = f"the dealer busts {figures.dealer_busts:.0%} of the time{aside}"
        self.risk = f"{share_making(observation, lambda hand: hand.is_bust):.0%} of unseen cards"
        self.to_charlie = max(0, self.rules.charlie - len(self.hand.cards))

    def surrender(self) -> str:
        played = max(value for move, value in self.values.items() if move is not Move.SURRENDER)
        return (
            f"{self.fresh}playing {self.total} out against {self.up} loses {-played:.1%} of the "
            "bet, and surrender only half."
        )

    def rescue(self, move: Move) -> str:
        kept, rescued = self.values[Move.STAND], self.values[Move.SURRENDER]
        if kept >= 0:
            return f"{self.fresh}a doubled {self.total} gains against {self.up}, so keep it."
        cost = f"{'only ' * (move is Move.SURRENDER)}one" if rescued else "nothing"
        return (
            f"{self.fresh}a doubled {self.total} against {self.up} loses {-kept:.2f} bets on "
            f"average, and a rescue loses {cost}."
        )

    def split(self) -> str:
        card = self.hand.values[0]
        if splits_free(self.rules, self.hand):
            return "the split is free: the new hand can win a bet, and cannot lose one."
        if card == 1:
            return "each ace starts a hand at 11, which is better than one soft 12."
        two, one = f"two hands that start from {card}", f"one hand of {self.total}"
        if self.values[Move.SPLIT] < 0:
            return f"{self.fresh}{two} lose less than {one}."
        if self.is_dealer_weak:
            return f"splitting puts more money out, and {self.fresh}{self.busts}."
        return f"{self.fresh}{two} win more than {one}."

    def double(self) -> str:
        if self.to_charlie == 1:
            return self._charlie_next(f"{self.rules.charlie_pays} on both bets")
        if doubles_free(self.rules, self.hand):
            risks = "only one" if self.hand.own_stakes else "nothing"
            return f"the double is free: it can win two bets, and risks {risks}."
        if self.values[Move.DOUBLE] <= 0:
            return f"{self.fresh}doubling loses the least, as a bad card can be rescued."
        if self.is_dealer_weak:
            return f"one card is enough for {self.total}: {self.fresh}{self.busts}, so bet more."
        return f"{self.fresh}one card on {self.total} gains against {self.up}, so bet more."

    def hit(self) -> str:
        hand, total, up = self.hand, self.total, self.up
        is_made = hand.total >= (19 if hand.is_soft else 17)
        if self.to_charlie == 1:
            return self._charlie_next(self.rules.charlie_pays)
        if self.is_dealer_done and hand.total <= self.observation.dealer.total:
            return self._behind()
        if self.to_charlie == 2 or (self.to_charlie and is_made):
            pays = self.rules.charlie_pays
            return (
                f"{self.to_charlie} more cards without busting make a Charlie, which pays {pays}."
            )
        if bonus := self._bonus_next():
            return bonus
        if not hand.own_stakes and (is_made or hand.total > 11) and not hand.is_soft:
            return f"this hand is free, so a push is worth no more than a bust. Try to beat {up}."
        if hand.is_soft:
            return f"one card cannot bust a soft hand, and {total} is worth improving against {up}."
        if not hand.add(card_of(10)).is_bust:
            if Move.DOUBLE in self.values and hand.total >= 9:
                return f"no card can bust {total}, and {self.fresh}a double is worth less."
            return f"no card can bust {total}, so take one."
        if is_made:
            return f"{self.fresh}{total} is too weak against {up}, though {self.risk} bust it."
        return (
            f"{self.risk} bust you, but {total} wins only on a bust, and {self.fresh}{self.busts}."
        )

    def stand(self) -> str:
        hand, total, up = self.hand, self.total, self.up
        if self.is_dealer_done and hand.total > self.observation.dealer.total:
            return f"the dealer draws no more, so {total} has won already."
        if self.is_dealer_done and hand.total == self.observation.dealer.total:
            return f"the dealer draws no more, and {self.fresh}a tie is the best to be had."
        if not hand.own_stakes:
            return f"this hand is free, and {self.fresh}{total} wins most often as it is."
        if self.values[Move.STAND] > 0:
            return f"{self.fresh}{total} is already the favourite against {up}."
        if hand.is_soft or hand.total < 12:
            return f"{self.fresh}{total} is behind {up}, but loses least as it is."
        if hand.total >= 17:
            even = "" if self.is_dealer_weak else f", even against {up}"
            return f"{self.risk} would bust {total}, so keep it{even}."
        return f"{self.risk} would bust you, and {self.fresh}{self.busts}, so wait for that."

    def _charlie_next(self, pays: str) -> str:
        safe = share_making(self.observation, lambda hand: not hand.is_bust)
        return f"{safe:.0%} of unseen cards make a Charlie, which pays {pays} at once."

    def _behind(self) -> str:
        is_tie = self.hand.total == self.observation.dealer.total
        if is_tie and not self.rules.dealer_wins_ties:
            return f"the dealer draws no more, and {self.fresh}a card is worth more than the push."
        ties = " and wins ties" * is_tie
        return f"the dealer draws no more{ties}, so {self.total} loses unless you improve it."

    def _bonus_next(self) -> str:
        def pays_bonus(hand: Hand) -> bool:
            return bool(bonus_for(self.rules, hand))

        if not self.rules.bonus_21 or not (share := share_making(self.observation, pays_bonus)):
            return ""
        made = (bonus_for(self.rules, self.hand.add(card)) for card in self.rules.deck)
        least, *_, most = sorted([*filter(None, made)] * 2, key=lambda bonus: ratio(bonus.pays))
        more = f", or {most.pays} if the suit matches" * (most != least)
        return f"{share:.0%} of unseen cards make a {least.name}, which pays {least.pays}{more}."


def _total(observation: Observation) -> str:
    return total_words(observation.rules, observation.hand)


def _dealer(observation: Observation) -> str:
    if observation.rules.exposes_hole_card:
        return f"the dealer's {total_words(observation.rules, observation.dealer)}"
    return an_upcard(observation.upcard)
