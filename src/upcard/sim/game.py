"""What is simulated, and its arrays for the kernel."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.classes.cards import card_kinds
from upcard.counting import COUNTS, Count, Ramp, Strategy
from upcard.engine import Card, Hand, Move, Rules
from upcard.sim.automaton.build import Decisions, build
from upcard.sim.automaton.layout import IDLE, Automaton
from upcard.sim.automaton.play import MovesByCount
from upcard.sim.figures import Floats
from upcard.sim.kernel.count import count_table
from upcard.sim.kernel.generator import seeded
from upcard.sim.kernel.lanes import LUCK_WON, SQUARES, WON, CountTable, Dealing, Worths
from upcard.sim.kernel.loop import play
from upcard.sim.kernel.luck import NO_WORTHS, worths_of
from upcard.strategy.policy import Policy

NO_LOG = np.zeros((0, 0, 0), np.int64)

_ENDLESS_SHOE = 240  # infinite decks are dealt in stretches of this many cards


class Game(NamedTuple):
    """All that decides the cards and the moves. It is small enough to send to another machine.

    The size of a bet never changes the cards, so the game has no ramp.
    """

    rules: Rules
    strategy: Strategy
    count: Count | None  # type: ignore[assignment]
    spots: int = 1
    others: int = 0
    their_chart: Policy | None = None
    raw: bool = False  # leaves the luck in
    spots_by_count: tuple[int, ...] = ()  # for each of `counts`, if they are not always `spots`
    leave_below: int | None = None
    walk: int = 0
    miscounts: float = 0  # in 100 rounds

    @property
    def counts(self) -> range:
        return counts_at(self.rules, self.count)

    def spots_at(self, count: int) -> int:
        """How many spots are dealt to the player at this count, which is one of `counts`."""
        return self.spots_by_count[count - self.counts[0]] if self.spots_by_count else self.spots

    def following(self, ramp: Ramp) -> "Game":
        """The same game, for a player who takes the spots that this ramp says, and leaves by it."""
        spots = ramp.spots_by_count(self.counts, self.spots)
        return self._replace(
            spots=min(spots),
            spots_by_count=spots if len(set(spots)) > 1 else (),
            leave_below=ramp.leave_below,
            walk=0 if ramp.leave_below is None else ramp.walk,
        )


class ShoeKind(NamedTuple):
    """The cards of one deck that are alike to the rules and to the count."""

    plays_as: int  # a place in `card_kinds`
    cards: tuple[Card, ...]


class KernelArrays(NamedTuple):
    automaton: Automaton
    dealing: Dealing
    count: CountTable  # type: ignore[assignment]
    worths: Worths


def counts_at(rules: Rules, count: Count | None) -> range:
    """The counts that a run's tallies are kept by: only 0, if there is nothing to count."""
    return COUNTS if count and rules.shoe_size else range(1)


def shoe_kinds(rules: Rules, count: Count | None, *, by_card: bool = False) -> list[ShoeKind]:
    """The rules' kinds of card, cut further where the count tells them apart.

    With `by_card`, each card of the deck is a kind, in the deck's order.
    """
    places = {card: place for place, kind in enumerate(card_kinds(rules)) for card in kind.cards}
    if by_card:
        return [ShoeKind(places[card], (card,)) for card in rules.deck]
    alike: dict[tuple[int, Hashable], list[Card]] = defaultdict(list)
    for card, place in places.items():
        alike[place, count.system.tag(card) if count else None].append(card)
    return [ShoeKind(place, tuple(cards)) for (place, _), cards in alike.items()]


def full_shoe(rules: Rules, kinds: Sequence[ShoeKind] | None = None) -> NDArray[np.uint8]:
    """A shoe's cards, as places in `kinds`. One deck stands for infinitely many."""
    copies = [len(kind.cards) for kind in kinds or shoe_kinds(rules, None)]
    deck = np.repeat(np.arange(len(copies), dtype=np.uint8), copies)
    return np.resize(deck, rules.shoe_size or len(deck))


@lru_cache(8)
def arrays_for(game: Game) -> KernelArrays:
    rules, kinds = game.rules, shoe_kinds(game.rules, game.count)
    automaton = _automaton(
        rules,
        tuple(kind.plays_as for kind in kinds),
        game.strategy,
        frozenset(map(game.spots_at, game.counts)),
        game.their_chart,
        game.others,
        counting=len(game.counts) > 1,
    )
    count = count_table(game.count, rules, [kind.cards[0] for kind in kinds], game.miscounts)
    dealing = _dealing(game, automaton, count, full_shoe(rules, kinds))
    worths = NO_WORTHS if game.raw else worths_of(automaton, dealing.cards)
    return KernelArrays(automaton, dealing, count, worths)


def play_chunk(
    game: Game, seed: int, number: int, rounds: int, batches: int, log: NDArray[np.int64] = NO_LOG
) -> Floats:
    """Plays one piece of a run, and returns its tallies in bets. Only its arguments decide them."""
    arrays = arrays_for(game)
    tallies = np.zeros((batches, len(game.counts), LUCK_WON + 1))
    play(*arrays, seeded(seed, number), rounds, tallies, log)
    bet = arrays.automaton.bet
    tallies[..., WON] /= bet
    tallies[..., SQUARES] /= bet**2
    tallies[..., LUCK_WON] *= arrays.worths.unit / bet
    return tallies


@lru_cache(8)
def _automaton(
    rules: Rules,
    plays_as: tuple[int, ...],
    strategy: Strategy,
    spots: frozenset[int],
    their_chart: Policy | None,
    others: int,
    *,
    counting: bool,
) -> Automaton:
    """The slow part of the arrays. It serves again with other rounding, leaving or miscounts."""
    own = _decisions(strategy, counting=counting)
    theirs = _decisions(Strategy(their_chart), counting=False) if their_chart else None
    return build(rules, plays_as, own, spots, theirs, others)


def _dealing(
    game: Game, automaton: Automaton, count: CountTable, cards: NDArray[np.uint8]
) -> Dealing:
    spots = np.array([game.spots_at(each) for each in game.counts], np.int64)
    starts = automaton.starts[spots]
    if game.leave_below is not None:
        starts[np.array(game.counts) < game.leave_below] = IDLE
    cut = game.rules.cut if game.rules.shoe_size else _ENDLESS_SHOE
    fewest_cards = 2 * (int(spots.min()) + game.others) + 1  # in a round
    return Dealing(
        cards,
        cut,
        drain=1 if game.rules.shoe_size else 0,
        most_rounds=max(1, -(-cut // fewest_cards)) + game.walk,
        starts=starts,
        spots=spots + game.others,
        walk=game.walk,
        is_plain=bool((starts == starts[0]).all()) and not count.per_ace,
    )


def _decisions(strategy: Strategy, *, counting: bool) -> Decisions:
    def moves(hand: Hand, dealer: Hand, legal: tuple[Move, ...]) -> MovesByCount:
        if not counting:
            return [(0, strategy.decide(hand, dealer, legal, 0).move)]
        return [(count - COUNTS[0], move) for count, move in strategy.plan(hand, dealer, legal)]

    return Decisions(moves, strategy.column_for, strategy.depth)
