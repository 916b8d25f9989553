"""What the kernel keeps for each shoe that it deals: its count, and the hands of a split.

Indexes are unsigned where speed matters, because Numba checks a signed one for being negative.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.compiled import inner
from upcard.sim.kernel.generator import fair_word, next_pick
from upcard.tabulate.automaton import AWAITS, CHOICE, EVENT, HAND_OVER, SPLIT, SPLIT_OVER, Machine

LANES = 60  # shoes side by side: a multiple of the picks in a word, with a bit each in another
WIDTH = 64  # of a row of the shoes; the last lane is a spare, for picks that are left over

# A lane's notes.
POINTS = 0  # the running count of every card dealt, a face-down one too
BET_AT = 1  # the count when the round began
BEGAN = 2  # the cards dealt by then
REUSED = 3  # the discards that went back in, if the shoe ran out
ORIGIN, HOLE = 4, 5  # during a split: its event, and the hole card
HANDS, DONE, CLAIMS = 6, 7, 8  # how many there are and are over, and the sum of their claims
FINISHED = 9  # from here on, each finished hand's row of `pays`
NOTES = 16


class Counter(NamedTuple):
    """A running count is held in whole points above the least that it can be."""

    tags: NDArray[np.int64]
    start: int
    counts: NDArray[np.uint8]  # [cards unseen, points]: the true count, less `lowest`
    lowest: int


@inner
def begin_shoe(counter: Counter | None, size: int, notes: Any, lane: Any) -> None:
    if counter is not None:
        notes[lane, POINTS], notes[lane, REUSED] = counter.start, 0
        begin_round(counter, size, 0, notes, lane)


@inner
def begin_round(counter: Counter | None, size: int, dealt: int, notes: Any, lane: Any) -> None:
    notes[lane, BEGAN] = dealt
    if counter is not None:
        notes[lane, BET_AT] = counter.counts[uint64(size - dealt), uint64(notes[lane, POINTS])]


@inner
def follow(
    machine: Machine, counter: Counter | None, left: int, notes: Any, lane: Any, event: Any
) -> Any:
    """From an event, on to the next state or the end of the round."""
    while True:
        kind, a, b = machine.events[event, 0], machine.events[event, 1], machine.events[event, 2]
        if counter is not None and kind == CHOICE:
            hole = a + notes[lane, HOLE]  # still face down, so not counted
            points = notes[lane, POINTS] - (counter.tags[uint64(hole - 1)] if hole else 0)
            unseen = left + notes[lane, REUSED] + (hole > 0)
            count = counter.counts[uint64(unseen), uint64(points)] + counter.lowest
            node = uint64(machine.events[event, 3 + (count >= b)])
        elif kind == SPLIT_OVER:
            node = _settle(machine, notes, lane, event)
        else:
            node = _next_hand(machine, notes, lane, event)
        if node < uint64(EVENT + len(machine.nets)):
            return node
        event = node - uint64(EVENT)


@inner
def _next_hand(machine: Machine, notes: Any, lane: Any, event: Any) -> Any:
    """A pair was split, or a split hand is over. After the last hand comes the dealer."""
    events = machine.events
    if events[event, 0] == SPLIT:
        notes[lane, ORIGIN], notes[lane, HOLE] = event, events[event, 1]
        notes[lane, HANDS], notes[lane, DONE], notes[lane, CLAIMS] = 1, 0, 0
    if events[event, 0] == HAND_OVER:
        notes[lane, uint64(FINISHED + notes[lane, DONE])] = events[event, 1]
        notes[lane, DONE] += 1
        notes[lane, CLAIMS] = min(AWAITS, notes[lane, CLAIMS] + events[event, 2])
    else:
        notes[lane, HANDS] += 1
    origin = uint64(notes[lane, ORIGIN])
    hand, dealer = events[origin, 2] + notes[lane, HANDS], events[origin, 3] + notes[lane, CLAIMS]
    return uint64(machine.after[uint64(hand if notes[lane, DONE] < notes[lane, HANDS] else dealer)])


@inner
def _settle(machine: Machine, notes: Any, lane: Any, event: Any) -> Any:
    """The event that ends a split round with its net."""
    dealer, won, lost = uint64(machine.events[event, 1]), 0, 0
    for hand in range(notes[lane, HANDS]):
        paid = machine.pays[uint64(notes[lane, uint64(FINISHED + hand)]), dealer]
        won, lost = won + max(paid, 0), lost + min(paid, 0)
    net = won + max(lost, machine.events[event, 2]) + machine.events[event, 3]
    notes[lane, HOLE], node = 0, uint64(EVENT)
    for place in range(len(machine.nets)):
        node += uint64(machine.nets[place] < net)
    return node


@inner
def reuse_discard(
    counter: Counter | None, random: Any, shoes: Any, reused: int, notes: Any, lane: Any
) -> Any:
    """The shoe has run out mid-round: any card of an earlier round becomes its one card left."""
    if not reused:
        notes[lane, REUSED] = notes[lane, BEGAN]
        if counter is not None:  # the discards are unseen once more
            for row in range(len(shoes) - notes[lane, BEGAN], len(shoes)):
                notes[lane, POINTS] -= counter.tags[shoes[row, lane]]
    span = uint64(notes[lane, BEGAN] - reused)
    random, word = fair_word(random, span, (uint64(0) - span) % span)
    first = uint64(len(shoes)) - span
    picked = first + next_pick(word, span)[1]
    shoes[picked, lane], shoes[first, lane] = shoes[first, lane], shoes[picked, lane]
    shoes[first, lane], shoes[0, lane] = shoes[0, lane], shoes[first, lane]
    return random
