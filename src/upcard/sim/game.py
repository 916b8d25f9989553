"""What is simulated, and its tables for the kernel."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting import MAX_COUNT, Count, Strategy
from upcard.engine import DECK, Hand, Move, Rules
from upcard.sim.kernel.generator import seeded
from upcard.sim.kernel.lanes import Counter
from upcard.sim.kernel.loop import Dealing, play
from upcard.tabulate.automaton import Machine
from upcard.tabulate.round_automaton import Plan, walk

Tallies = NDArray[np.float64]  # [batch, count at the bet, rounds or won or squares]

_FEWEST_CARDS = 3  # in a round
_ENDLESS_SHOE = 240  # infinite decks are dealt in stretches of this many cards


class Game(NamedTuple):
    """Small enough to send to another machine. Bets never change the cards, so it has no ramp."""

    rules: Rules
    strategy: Strategy
    count: Count | None  # type: ignore[assignment]


class Tables(NamedTuple):
    machine: Machine
    dealing: Dealing
    counter: Counter | None

    @property
    def counts(self) -> range:
        """Those that the tallies are kept by."""
        if not self.counter:
            return range(1)
        return range(self.counter.lowest, self.counter.lowest + int(self.counter.counts.max()) + 1)


@lru_cache(8)
def tables_for(game: Game) -> Tables:
    rules, strategy, count = game
    counter = counter_for(count, rules) if count and rules.shoe_size else None

    def at_zero(hand: Hand, upcard: int, legal: tuple[Move, ...]) -> Plan:
        return [(0, strategy.decide(hand, upcard, legal, 0).move)]

    machine = walk(rules, strategy.plan if counter else at_zero, strategy.depth)
    cut = rules.cut if rules.shoe_size else _ENDLESS_SHOE
    most_rounds = max(1, -(-cut // _FEWEST_CARDS))
    return Tables(
        machine, Dealing(full_shoe(rules), cut, min(1, rules.shoe_size), most_rounds), counter
    )


def full_shoe(rules: Rules) -> NDArray[np.uint8]:
    """The kernel's cards, where an ace is 0. One deck stands for infinitely many."""
    deck = np.array([card.value - 1 for card in DECK], np.uint8)
    return np.resize(deck, rules.shoe_size or len(DECK))


def counter_for(count: Count, rules: Rules) -> Counter:
    """Every true count that the shoe can show, from the functions that the game itself uses."""
    system, size = count.system, rules.shoe_size
    tags = np.array([int(tag * system.scale) for tag in system.tags])
    start = int(system.running_count((), size // len(DECK)) * system.scale)
    in_shoe = tags[full_shoe(rules)]
    least, most = start + in_shoe[in_shoe < 0].sum(), start + in_shoe[in_shoe > 0].sum()
    points, beyond = np.arange(least, most + 1), MAX_COUNT + 1
    counts = np.empty((size + 1, len(points)), np.uint8)
    for unseen in range(size + 1):
        counts[unseen] = (
            count.true_counts(points, system.scale, unseen).clip(-beyond, beyond) + beyond
        )
    return Counter(tags, int(start - least), counts, -beyond)


def play_chunk(game: Game, seed: int, number: int, rounds: int, batches: int) -> Tallies:
    """One piece of a run. It depends on nothing but its arguments."""
    tables = tables_for(game)
    tallies = np.zeros((batches, len(tables.counts), 3))
    play(*tables, seeded(seed, number), rounds, tallies, None)
    return tallies
