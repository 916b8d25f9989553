"""Why the best move is the best, in one plain sentence.

Whoever shows a reason says, once, which shoe its figures are for. Shares of the unseen cards are
always those of the shoe in play, so beside them a full shoe's dealer busts "normally". No sentence
names standing, which the Timex calls stopping.
"""

from upcard.engine import Hand, Move, card_of, dealer_draws
from upcard.engine.bonus import bonus_for
from upcard.engine.moves import doubles_free, rescue_loses, splits_free
from upcard.engine.rules import ratio
from upcard.game.coach.lookup import Basis, Figures
from upcard.game.coach.unseen import share_making, share_of_tens
from upcard.game.view.words import an_upcard, total_words
from upcard.strategy.player import Observation
from upcard.strategy.reasons import FREE_SPLIT, SOFT_IS_SAFE, sentence, what_a_ten_makes, why_split

_OFTEN_BUSTS = 0.33
_NUMBERS = {0: "nothing", 1: "one", 2: "two", 4: "four"}
_PLURALS = {1: "aces", 10: "tens"}


def matchup(observation: Observation) -> str:
    """The decision in words: `soft 18 against a 9`, or where it may be split, `a pair of 8s`."""
    hand = total_words(observation.rules, observation.hand)
    if Move.SPLIT in observation.legal_moves:
        card = observation.hand.values[0]
        hand = f"a pair of {_PLURALS.get(card, f'{card}s')}"
    return f"{hand} against {dealer_words(observation)}"


def dealer_words(observation: Observation) -> str:
    """What the dealer shows: `a 9`, or where both cards are face up, `the dealer's 16`."""
    if observation.rules.exposes_hole_card:
        return f"the dealer's {total_words(observation.rules, observation.dealer)}"
    return an_upcard(observation.upcard)


def insurance_reason(observation: Observation) -> str:
    tens = share_of_tens(observation)
    return f"Insurance gains only when over a third of the unseen cards are tens; {tens:.1%} are."


def why(observation: Observation, move: Move, figures: Figures) -> str:
    """The reason for `move`, which must be the best by these figures."""
    if move in (Move.INSURE, Move.DECLINE):
        return insurance_reason(observation)
    reasons = _Reasons(observation, figures)
    if observation.hand.doubled:
        said = reasons.after_a_double(move)
    else:
        said = {
            Move.HIT: reasons.hit,
            Move.STAND: reasons.stand,
            Move.DOUBLE: reasons.double,
            Move.SPLIT: reasons.split,
            Move.SURRENDER: reasons.surrender,
        }[move]()
    return sentence(said)


class _Reasons:
    """A method for each move, and the phrases that they share. Each gives a bare clause."""

    def __init__(self, observation: Observation, figures: Figures) -> None:
        self.observation, self.values = observation, figures.values
        self.rules, self.hand = observation.rules, observation.hand
        self.total = total_words(self.rules, self.hand)
        self.dealer = dealer_words(observation)
        self.is_dealer_weak = figures.dealer_busts > _OFTEN_BUSTS
        self.is_dealer_done = not dealer_draws(self.rules, observation.dealer)
        normally = "normally " if figures.basis is Basis.FULL_SHOE else ""
        self.dealer_busts = f"the dealer {normally}busts {figures.dealer_busts:.0%} of the time"
        if self.rules.dealer_22_pushes:
            self.dealer_busts += " (22 aside)"
        self.bust_share = share_making(observation, lambda hand: hand.is_bust)
        self.bust_cards = f"{self.bust_share:.0%} of unseen cards"
        self.cards_to_charlie = max(0, self.rules.charlie - len(self.hand.cards))

    def surrender(self) -> str:
        played = max(value for move, value in self.values.items() if move is not Move.SURRENDER)
        return (
            f"playing {self.total} out against {self.dealer} loses {-played:.1%} of "
            "the bet, and surrender only half"
        )

    def after_a_double(self, move: Move) -> str:
        kept, held = self.values[Move.STAND], f"a doubled {self.total}"
        if move is Move.DOUBLE:
            return f"{held} does better against {self.dealer} with a card, even at twice the stake"
        if kept >= 0:
            return f"{held} is the favourite against {self.dealer}, so keep it"
        loses = f"{held} against {self.dealer} loses {-kept:.2f} bets on average"
        if Move.SURRENDER not in self.values:
            return f"{loses}, and doubling again loses more"
        if move is Move.STAND and Move.DOUBLE in self.values:
            loses += ", less than by doubling again"
        lost = rescue_loses(self.hand)
        only = "only " if move is Move.SURRENDER and lost else ""
        return f"{loses}, and a rescue loses {only}{_NUMBERS.get(lost, lost)}"

    def split(self) -> str:
        card = self.hand.values[0]
        if splits_free(self.rules, self.hand):
            return FREE_SPLIT
        if card not in (1, 8) and self.is_dealer_weak and self.values[Move.SPLIT] >= 0:
            return f"splitting puts more money out, and {self.dealer_busts}"
        return why_split(card)

    def double(self) -> str:
        if self.cards_to_charlie == 1:
            return self._charlie_next(f"{self.rules.charlie_pays} on both bets")
        if doubles_free(self.rules, self.hand):
            risks = "only one" if self.hand.own_stakes else "nothing"
            return f"the double is free: it can win two bets, and risks {risks}"
        if self.values[Move.DOUBLE] <= 0:
            return f"doubling loses the least, as {self._what_softens_a_double()}"
        if self.is_dealer_weak:
            return f"one card is enough for {self.total}: {self.dealer_busts}, so bet more"
        if self.hand.is_soft:
            return f"{SOFT_IS_SAFE}, and you are the favourite, so bet more"
        if self.hand.total <= 11:
            return f"{what_a_ten_makes([self.hand])}, so bet more"
        return "with one more card you are the favourite, so bet more"

    def hit(self) -> str:
        hand, total, dealer = self.hand, self.total, self.dealer
        is_made = hand.total >= (19 if hand.is_soft else 17)
        if self.cards_to_charlie == 1:
            return self._charlie_next(self.rules.charlie_pays)
        if self.is_dealer_done and hand.total <= self.observation.dealer.total:
            return self._behind()
        if self.cards_to_charlie == 2 or (self.cards_to_charlie and is_made):
            return (
                f"{self.cards_to_charlie} more cards without busting make a Charlie, "
                f"which pays {self.rules.charlie_pays}"
            )
        if bonus := self._bonus_next():
            return bonus
        if hand.is_soft:
            return f"{SOFT_IS_SAFE}, and {total} is too weak to keep against {dealer}"
        if not hand.add(card_of(10)).is_bust:
            if Move.DOUBLE in self.values and hand.total >= 9:
                return f"no card can bust {total}, but against {dealer} you may need more than one"
            return f"no card can bust {total}, so take one"
        if not hand.own_stakes:
            return "this hand is free, so a push is worth no more than a bust: try for a win"
        if is_made:
            return f"{total} is too weak against {dealer}, though {self.bust_cards} bust it"
        return (
            f"{self.bust_cards} bust you, but {total} wins only on a bust, and {self.dealer_busts}"
        )

    def stand(self) -> str:
        hand, total, dealer = self.hand, self.total, self.dealer
        if self.is_dealer_done and hand.total > self.observation.dealer.total:
            return f"the dealer draws no more, so {total} has won already"
        if self.is_dealer_done and hand.total == self.observation.dealer.total:
            return "the dealer draws no more, and a tie is the best to be had"
        if not hand.own_stakes:
            return f"this hand is free, and {total} wins most often as it is"
        if self.values[Move.STAND] > 0:
            return f"{total} is already the favourite against {dealer}"
        if hand.is_soft or hand.total < 12:
            return f"{total} is the underdog against {dealer}, but loses least as it is"
        if hand.total >= 17:
            even = "" if self.is_dealer_weak else f", even against {dealer}"
            return f"{self.bust_cards} would bust {total}, so keep it{even}"
        return f"{self.bust_cards} would bust you, and {self.dealer_busts}, so wait for that"

    def _what_softens_a_double(self) -> str:
        """The rule that can make a double best, though the hand loses on average."""
        if self.rules.double_rescue:
            return "you can rescue the hand after a bad card"
        if self.rules.original_bets_only and self.observation.upcard in (1, 10):
            return "a dealer's blackjack takes only your first bet"
        return "you can double again after a bad card"

    def _charlie_next(self, pays: str) -> str:
        safe = 1 - self.bust_share
        return f"{safe:.0%} of unseen cards make a Charlie, which pays {pays} at once"

    def _behind(self) -> str:
        """Why to hit a hand that does not beat a dealer who has finished."""
        loses = f"{self.total} loses unless you improve it"
        if self.hand.total < self.observation.dealer.total:
            return f"the dealer draws no more, so {loses}"
        if self.rules.dealer_wins_ties:
            return f"the dealer draws no more and wins ties, so {loses}"
        return "the dealer draws no more, and a card is worth more than the push"

    def _bonus_next(self) -> str:
        """The chance of a bonus with the next card, or nothing if there is none."""

        def pays_bonus(hand: Hand) -> bool:
            return bool(bonus_for(self.rules, hand))

        if not self.rules.bonus_21 or not (share := share_making(self.observation, pays_bonus)):
            return ""
        made = (bonus_for(self.rules, self.hand.add(card)) for card in self.rules.deck)
        bonuses = sorted(filter(None, made), key=lambda bonus: ratio(bonus.pays))
        least, most = bonuses[0], bonuses[-1]
        more = "" if most == least else f", or {most.pays} if the suit matches"
        return f"{share:.0%} of unseen cards make a {least.name}, which pays {least.pays}{more}"
