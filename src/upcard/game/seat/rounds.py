"""A saved round and its shoe: playing the round again from its cards and moves, and playing on."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from upcard.engine import BadInput, Card, Move, Round, Rules, Shoe, Spot, parse_cards, parse_moves
from upcard.engine.cards import check_in_shoe, spell
from upcard.engine.script import Step, steps
from upcard.game.view.events import events, opening_events
from upcard.game.view.model import Event
from upcard.store import SavedRound, SavedShoe
from upcard.strategy.player import Player, observe


def seats_of(saved: SavedRound) -> list[int]:
    """The seat of each spot in play, in the order dealt."""
    return sorted((*saved.seats, *saved.others))


def start(saved: SavedRound) -> Round:
    """The round before its first card. The others bet the least, and no money of theirs is kept."""
    house = saved.table.house
    sides = tuple((house.side_bet(name), cents) for name, cents in saved.sides)
    own = {seat: Spot(bet, sides) for seat, bet in zip(saved.seats, saved.bets, strict=True)}
    other = Spot(house.min_bet, own=False)
    spots = [own.get(seat, other) for seat in seats_of(saved)]
    return Round.at(saved.table.rules, spots, saved.cash)


@lru_cache(maxsize=4)
def walk(saved: SavedRound) -> tuple[tuple[Round, Card | Move, Round], ...]:
    """Each card and move, anyone's, between the round before it and the round after."""
    before, walked = start(saved), []
    for step, after in steps(before, parse_cards(saved.cards), parse_moves(saved.moves)):
        walked.append((before, step, after))
        before = after
    return tuple(walked)


def retrace(saved: SavedRound) -> Round:
    """The round as it stands."""
    _, _, round = walk(saved)[-1]
    return round


def advance(
    saved: SavedRound, move: Move | None, shoe: Shoe, others: Player
) -> tuple[SavedRound, Round, list[Event]]:
    """Make the move, or with none begin the round, and deal up to the player's next decision.

    It gives the round both as it is to be saved and as the engine has it, and what happened.
    """
    seats = seats_of(saved)
    if move:
        before, opening = retrace(saved), []
    else:
        before = start(saved)
        opening = list(opening_events(before, seats, shuffles=shoe.needs_shuffle))
        shoe.clear_table()
    taken = list(_steps_to_next_decision(before, move, shoe, others))
    _, after = taken[-1]
    moves = [*saved.moves.split(), *(step for step, _ in taken if isinstance(step, Move))]
    saved = replace(
        saved, cards=spell(shoe.on_table), moves=" ".join(moves), is_open=not after.is_over
    )
    return saved, after, [*opening, *events(before, taken, seats)]


def _steps_to_next_decision(
    round: Round, move: Move | None, shoe: Shoe, others: Player
) -> Iterator[Step]:
    if move:
        round = round.play(move)
        yield move, round
    while not round.is_over:
        if round.needs_card:
            card = shoe.draw()
            round = round.deal(card)
            yield card, round
        elif round.spot.own:
            return
        else:
            their_move = others.choose(observe(round))
            round = round.play(their_move)
            yield their_move, round


class SeatShoe(Shoe):
    """A shoe as it was saved. In practice it deals some known cards first.

    Each known card is taken out of the shoe, so that counts stay true.
    """

    def __init__(
        self, rules: Rules, saved: SavedShoe, random: Random | None, known: Sequence[Card]
    ) -> None:
        super().__init__(rules, random)
        self.cards, self.discards, self.on_table = map(list, _piles(saved))
        self.ran_out = saved.ran_out
        self.known = deque(known)

    def saved(self) -> SavedShoe:
        piles = spell(self.cards), spell(self.discards), spell(self.on_table)
        return SavedShoe(*piles, self.ran_out)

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
        """One of these cards that fits `wanted`, which may lack a suit or be any ten."""
        fitting = list(filter(wanted.could_be, cards))
        if not fitting:
            raise BadInput(f"Impossible cards: every {wanted} is on the table. Change --cards.")
        # Spare the cards that are asked for by name later, and give a 10 for a T.
        wanted_later = set(self.known)
        in_stock = Counter(card.rank for card in fitting)
        ranks_wanted_later = Counter(card.rank for card in self.known)
        return min(
            fitting,
            key=lambda card: (
                in_stock[card.rank] <= ranks_wanted_later[card.rank],
                card in wanted_later,
                card.rank != "10",
            ),
        )


@lru_cache(4)  # one move looks at its shoe several times
def _piles(saved: SavedShoe) -> tuple[Sequence[Card], ...]:
    return parse_cards(saved.cards), parse_cards(saved.discards), parse_cards(saved.on_table)


def check_known(cards: Sequence[Card], rules: Rules) -> None:
    """Refuse known cards that are sure to come from one shuffle, but do not fit in one shoe."""
    check_in_shoe(cards, "infinite", rules.deck)
    check_in_shoe(cards[: max(rules.cut, 4)], rules.decks, rules.deck)


def check_suits(round: Round, known: Iterable[Card]) -> None:
    """Refuse a deal if a side bet would go by suits that the shoe makes up for known cards."""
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
