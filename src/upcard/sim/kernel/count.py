"""A player's count in compiled code, for the kernel and the stepper alike."""

from collections.abc import Sequence

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.counting import COUNTS, Count
from upcard.engine import VALUES, Card, Rules
from upcard.jit.bits import Integer, Word
from upcard.jit.compiled import inner
from upcard.sim.kernel.lanes import CERTAIN, CountTable

_FEWEST_CARDS = 3  # in a round


def count_table(
    count: Count | None, rules: Rules, kinds: Sequence[Card], miscounts: float = 0
) -> CountTable:
    """Every count that the shoe can show, from the functions that the game itself uses.

    `kinds` has a card of each kind in the shoe, and `miscounts` are in 100 rounds.
    """
    if not count or not rules.shoe_size:
        tags, kind_tags = np.zeros(len(VALUES) + 1, np.int64), tags_in_points(None, kinds)
        return CountTable(tags, kind_tags, False, 0, np.zeros((0, 0), np.uint8), 0, tags, 0)
    count, size = count.at(rules), rules.shoe_size
    system, scale, decks = count.system, count.system.scale, rules.decks_in_shoe
    start, aces = int(count.running_count((), decks) * scale), decks * count.deck[0]
    per_ace = system.per_surplus_ace * scale

    in_deck = tags_in_points(count, rules.deck).tolist()
    margin = per_ace * aces + (size // _FEWEST_CARDS + 1 if miscounts else 0)
    least = start + decks * sum(tag for tag in in_deck if tag < 0) - margin
    most = start + decks * sum(tag for tag in in_deck if tag > 0) + margin
    points = np.arange(least, most + 1, dtype=np.int64)
    counts = np.empty((size + 1, len(points)), np.uint8)
    for unseen in range(size + 1):
        true = count.true_counts(points, scale, unseen)
        counts[unseen] = true.clip(COUNTS[0], COUNTS[-1]) - COUNTS[0]
    surplus = [aces - count.usual_aces(unseen) for unseen in range(size + 1)]
    return CountTable(
        tags=np.array([0, *(int(tag * scale) for tag in system.tags)], np.int64),
        kind_tags=tags_in_points(count, kinds),
        by_colour=system.red_sevens,
        start=start - least,
        counts=counts,
        per_ace=per_ace,
        ace_points=per_ace * np.array(surplus, np.int64),
        miscount_chance=round(miscounts / 100 * CERTAIN),
    )


def tags_in_points(count: Count | None, cards: Sequence[Card]) -> NDArray[np.int64]:
    """The cards' tags, in the system's smallest step. With no count they are all 0."""
    if not count:
        return np.zeros(len(cards), np.int64)
    return np.array([int(count.system.tag(card) * count.system.scale) for card in cards], np.int64)


@inner
def points_for_bet(
    count: CountTable, unseen: Integer, points: Integer, aces_seen: Integer
) -> Integer:
    """The running count in points, with what any side count of aces adds to it."""
    return points + count.ace_points[uint64(unseen)] - count.per_ace * aces_seen


@inner
def miscount_from(count: CountTable, word: Word) -> Integer:
    """What a random word makes the running count go wrong by: 1, -1 or, most often, 0."""
    happens = int64(word >> uint64(32)) < count.miscount_chance
    return (2 * int64(word & uint64(1)) - 1) * happens
