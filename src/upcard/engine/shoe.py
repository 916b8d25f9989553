"""The shoe: where a real game's cards come from."""

from collections.abc import Iterable
from random import Random, SystemRandom

from upcard.engine.cards import Card
from upcard.engine.round import Round
from upcard.engine.rules import Rules


class Shoe:
    """Shuffles from the operating system's randomness, unless it is given a `Random`."""

    def __init__(self, rules: Rules, random: Random | None = None) -> None:
        self.rules = rules
        self.random = random or SystemRandom()
        self.cards: list[Card] = []  # the next one is last; always empty with infinite decks
        self.discards: list[Card] = []
        self.on_table: list[Card] = []
        self.ran_out = False

    @property
    def dealt(self) -> int:
        return len(self.discards) + len(self.on_table)

    @property
    def needs_shuffle(self) -> bool:
        """Whether the shoe is shuffled before the next round. Infinite decks never are."""
        size = self.rules.shoe_size
        whole = len(self.cards) + self.dealt == size
        return bool(size) and (not whole or self.ran_out or self.dealt >= self.rules.cut)

    def seen(self, round: Round | None = None) -> list[Card]:
        """The cards shown since the shuffle: within `round`, or else as the next bet finds them."""
        if not self.rules.shoe_size or (not round and self.needs_shuffle):
            return []
        seen = self.discards + self.on_table
        if round:
            for face_down in round.dealer.cards[len(round.dealer_shown.cards) :]:
                seen.remove(face_down)
        return seen

    def clear_table(self) -> None:
        """Make ready for a round: discard the last one, and shuffle if the cut card is out."""
        if self.needs_shuffle or not self.rules.shoe_size:
            self._restock(self.rules.deck * self.rules.decks_in_shoe)
            self.ran_out = False
        else:
            self.discards += self.on_table
        self.on_table = []

    def draw(self) -> Card:
        if not self.rules.shoe_size:
            self.on_table.append(self.random.choice(self.rules.deck))
            return self.on_table[-1]
        if not self.dealt and not self.cards:
            self.clear_table()
        if not self.cards:
            self.shuffle_discards_in()
        self.on_table.append(self.cards.pop())
        return self.on_table[-1]

    def shuffle_discards_in(self) -> None:
        """Carry on mid-round. The whole shoe is shuffled before the next one."""
        self._restock(self.cards + self.discards)
        self.ran_out = True

    def deal(self, round: Round) -> Round:
        """Give the round cards until it needs a move or is over."""
        if not round.spots[0].hands[0].cards:
            self.clear_table()
        while round.needs_card:
            round = round.deal(self.draw())
        return round

    def _restock(self, cards: Iterable[Card]) -> None:
        self.cards, self.discards = list(cards), []
        self.random.shuffle(self.cards)
