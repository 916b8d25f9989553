"""A seat's shoe: saving it, restoring it, and stacking it for practice."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from upcard.engine import BadInput, Card, Round, Rules, Shoe, parse_cards
from upcard.engine.cards import check_in_shoe, spell
from upcard.game.view.model import Tray
from upcard.store import SavedShoe


class StackedShoe(Shoe):
    """Deals the known cards first, taking each out of the shoe so that counts stay true."""

    def __init__(self, rules: Rules, random: Random | None, known: Sequence[Card]) -> None:
        super().__init__(rules, random)
        self.known = deque(known)

    def draw(self) -> Card:
        if not self.known:
            return super().draw()
        wanted = self.known.popleft()
        if not self.rules.shoe_size:
            card = self._pick(wanted, self.random.sample(self.rules.deck, len(self.rules.deck)))
        else:
            if not any(map(wanted.could_be, self.cards)):
                self.shuffle_discards_in()
            card = self._pick(wanted, self.cards)
            self.cards.remove(card)
        self.on_table.append(card)
        return card

    def _pick(self, wanted: Card, cards: Sequence[Card]) -> Card:
        fitting = list(filter(wanted.could_be, cards))
        if not fitting:
            raise BadInput(f"Impossible cards: every {wanted} is on the table. Change --cards.")
        # Spare the cards that are asked for by name later, and give a 10 for a T.
        later = set(self.known)
        in_stock = Counter(card.rank for card in fitting)
        wanted_ranks = Counter(card.rank for card in self.known)
        return min(
            fitting,
            key=lambda card: (
                in_stock[card.rank] <= wanted_ranks[card.rank],
                card in later,
                card.rank != "10",
            ),
        )


def check_known(cards: Sequence[Card], rules: Rules) -> None:
    """The cards that are sure to come from one shuffle must fit in one shoe."""
    check_in_shoe(cards, "infinite", rules.deck)
    check_in_shoe(cards[: max(rules.cut, 4)], rules.decks, rules.deck)


def check_suits(round: Round, known: Iterable[Card]) -> None:
    """Before the deal. Suits that the shoe made up for the known cards must decide no side bet."""
    for card in known:
        if not round.needs_card:
            break
        round = round.deal(card)
    try:
        for spot in round.spots:
            for side_bet, _ in spot.sides:
                side_bet.check_suits(spot.first_cards, round.dealer)
    except BadInput as error:
        raise BadInput(f"{error} Change --cards, or leave that side bet off.") from None


def restore(shoe: Shoe, saved: SavedShoe) -> None:
    shoe.cards, shoe.discards, shoe.on_table = map(list, _piles(saved))
    shoe.ran_out = saved.ran_out


@lru_cache(4)  # one move looks at its shoe several times
def _piles(saved: SavedShoe) -> tuple[Sequence[Card], ...]:
    return (*map(parse_cards, (saved.cards, saved.discards, saved.on_table)),)


def saved_shoe(shoe: Shoe) -> SavedShoe:
    return SavedShoe(spell(shoe.cards), spell(shoe.discards), spell(shoe.on_table), shoe.ran_out)


def tray_of(shoe: Shoe) -> Tray | None:
    size = shoe.rules.shoe_size
    if not size:
        return None
    is_whole = len(shoe.cards) + shoe.dealt == size
    left, discarded = (len(shoe.cards), len(shoe.discards)) if is_whole else (size, 0)
    return Tray.of(
        size, left, discarded, shoe.rules.cut, is_whole and shoe.needs_shuffle, len(shoe.rules.deck)
    )
