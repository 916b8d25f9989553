"""What is simulated, and its arrays for the kernel."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.classes.cards import card_kinds
from upcard.counting import MAX_COUNT, Count, Strategy
from upcard.engine import VALUES, Hand, Move, Rules
from upcard.sim.automaton.build import Habits, build
from upcard.sim.automaton.layout import Automaton
from upcard.sim.automaton.play import Turns
from upcard.sim.kernel.generator import seeded
from upcard.sim.kernel.lanes import LUCK_WON, SQUARES, WON, CountTable, Dealing
from upcard.sim.kernel.loop import play
from upcard.sim.kernel.luck import Worths
from upcard.sim.worths import NO_WORTHS, worths_of
from upcard.solver.arrays.hands import Floats
from upcard.strategy.policy import Policy

COUNTS = range(-MAX_COUNT - 1, MAX_COUNT + 2)  # the ends stand for all that lies beyond
NO_LOG = np.zeros((0, 0, 0), np.int64)

_ENDLESS_SHOE = 240  # infinite decks are dealt in stretches of this many cards
_NO_COUNT = CountTable(np.zeros(len(VALUES) + 1, np.int64), 0, np.zeros((0, 0), np.uint8))


class Game(NamedTuple):
    """Small enough to send to another machine. Bets never change the cards, so it has no ramp."""

    rules: Rules
    strategy: Strategy
    count: Count | None  # type: ignore[assignment]
    spots: int = 1
    others: int = 0
    their_chart: Policy | None = None
    raw: bool = False  # leaves the luck in

    @property
    def counts(self) -> range:
        return counts_at(self.rules, self.count)


class KernelArrays(NamedTuple):
    automaton: Automaton
    dealing: Dealing
    count: CountTable  # type: ignore[assignment]
    worths: Worths


def counts_at(rules: Rules, count: Count | None) -> range:
    """Those that the tallies are kept by."""
    return COUNTS if count and rules.shoe_size else range(1)


@lru_cache(8)
def arrays_for(game: Game) -> KernelArrays:
    rules, counting = game.rules, len(game.counts) > 1
    theirs = _habits(Strategy(game.their_chart), counting=False) if game.their_chart else None
    own = _habits(game.strategy, counting=counting)
    automaton = build(rules, own, game.spots, theirs, game.others)
    cards, cut = full_shoe(rules), rules.cut if rules.shoe_size else _ENDLESS_SHOE
    fewest_cards = 2 * (game.spots + game.others) + 1  # in a round
    return KernelArrays(
        automaton,
        Dealing(cards, cut, min(1, rules.shoe_size), max(1, -(-cut // fewest_cards))),
        count_table(game.count, rules) if game.count and counting else _NO_COUNT,
        NO_WORTHS if game.raw else worths_of(automaton, cards),
    )


def full_shoe(rules: Rules) -> NDArray[np.uint8]:
    """As places in `card_kinds`. One deck stands for infinitely many."""
    copies = [len(kind.cards) for kind in card_kinds(rules)]
    deck = np.repeat(np.arange(len(copies), dtype=np.uint8), copies)
    return np.resize(deck, rules.shoe_size or len(deck))


def count_table(count: Count, rules: Rules) -> CountTable:
    """Every true count that the shoe can show, from the functions that the game itself uses."""
    count, size = count.at(rules), rules.shoe_size
    scale, decks = count.system.scale, size // count.deck_size
    tags = np.array([0, *(int(tag * scale) for tag in count.system.tags)], np.int64)
    start, in_shoe = int(count.running_count((), decks) * scale), tags[1:] * count.deck * decks
    least, most = start + in_shoe[in_shoe < 0].sum(), start + in_shoe[in_shoe > 0].sum()
    points = np.arange(least, most + 1)
    counts = np.empty((size + 1, len(points)), np.uint8)
    for unseen in range(size + 1):
        true = count.true_counts(points, scale, unseen)
        counts[unseen] = true.clip(COUNTS[0], COUNTS[-1]) - COUNTS[0]
    return CountTable(tags, int(start - least), counts)


def play_chunk(
    game: Game, seed: int, number: int, rounds: int, batches: int, log: NDArray[np.int64] = NO_LOG
) -> Floats:
    """One piece of a run: the kernel's tallies, in bets. Nothing but its arguments decides it."""
    arrays = arrays_for(game)
    tallies = np.zeros((batches, len(game.counts), LUCK_WON + 1))
    play(*arrays, seeded(seed, number), rounds, tallies, log)
    bet = arrays.automaton.bet
    tallies[..., WON] /= bet
    tallies[..., SQUARES] /= bet**2
    tallies[..., LUCK_WON] *= arrays.worths.unit / bet
    return tallies


def _habits(strategy: Strategy, *, counting: bool) -> Habits:
    def turns(hand: Hand, dealer: Hand, legal: tuple[Move, ...]) -> Turns:
        if not counting:
            return [(0, strategy.decide(hand, dealer, legal, 0).move)]
        return [(count - COUNTS[0], move) for count, move in strategy.plan(hand, dealer, legal)]

    return Habits(turns, strategy.column_for, strategy.depth)
