"""The compiled loop. It knows no rule: it deals cards and follows the machine.

Sixty shoes are dealt side by side, a card to each in turn, so the processor never waits on one
round, nor has to guess how it will go. Each shoe is shuffled as it is dealt, by Fisher-Yates.
Indexes are unsigned throughout, because Numba checks a signed one for being negative.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy import uint64
from numpy.typing import NDArray

from upcard.sim.generator import PICKS, fair_word, fairness, inlined, next_pick
from upcard.states.compiled import compiled
from upcard.states.machine import (
    AWAITS,
    CHOICE,
    EVENT,
    EVENT_BIT,
    HAND_OVER,
    IDLE,
    SPLIT,
    SPLIT_OVER,
    Machine,
)

LANES = 60  # a multiple of PICKS, with a bit each in one word
WIDTH = 64  # of a row of `shoes`; the last lane is a spare, to pad a word's picks
ROUNDS, WON, SQUARES = range(3)  # the sums in a tally

# What a lane remembers: its count and its round, then its split.
POINTS, BET_AT, BEGAN, REUSED, HOLE, ORIGIN, HANDS, DONE, CLAIMS, FINISHED = range(10)
NOTES = 16


class Dealing(NamedTuple):
    cards: NDArray[np.uint8]  # a full shoe; an ace is 0
    cut: int  # a round that ends with this many cards dealt is the shoe's last
    drain: int  # 0 for infinite decks, where a card goes back at once
    most_rounds: int  # that one shoe can hold


class Counter(NamedTuple):
    """A running count is held in whole points above the least that it can be."""

    tags: NDArray[np.int64]
    start: int
    counts: NDArray[np.uint8]  # [cards unseen, points]: the true count, less `lowest`
    lowest: int


@compiled("the simulator")
def play(
    machine: Machine,
    dealing: Dealing,
    counter: Counter | None,
    seed: NDArray[np.uint64],
    rounds: int,
    tallies: NDArray[np.float64],
    log: NDArray[np.int64] | None,
) -> None:
    """Plays exactly `rounds` into `tallies[batch, count at the bet]`. No shoe spans two batches.

    `log[step, lane]`, for tests, takes each card, and the count and net of each round that ends.
    """
    shoes = np.empty(len(dealing.cards) * WIDTH, np.uint8)  # a row for each depth
    for place in range(len(shoes)):
        shoes[place] = dealing.cards[place // WIDTH]
    nodes, lanes = np.zeros(WIDTH, np.uint32), np.zeros(WIDTH, np.uint32)  # by place in the queue
    notes = np.zeros((WIDTH, NOTES), np.int64)
    seen = np.zeros((tallies.shape[1], len(machine.nets)), np.int64)
    random, size = (seed[0], seed[1], seed[2], seed[3]), len(dealing.cards)
    played = step = 0
    for batch in range(len(tallies)):
        goal = rounds * (batch + 1) // len(tallies)
        wanted = min(LANES, (goal - played - 1) // dealing.most_rounds + 1)
        while played < goal:
            # Fewer shoes are begun as the end nears, so that only the very last is cut short.
            live = max(1, min(wanted, (rounds - played) // dealing.most_rounds))
            _seat(machine.start, counter, size, live, nodes, lanes, notes)
            dealt = 0
            while live and played < rounds:
                if dealt == size and dealing.drain:
                    random = _reuse_discards(counter, random, shoes, live, lanes, notes)
                top, span = dealt * dealing.drain, size - dealt * dealing.drain
                if span <= 0:
                    top, span = -span, 1  # the discards lie shuffled already
                random, stopped, last = _deal(
                    machine.after, counter, random, shoes, top, span, live, nodes, lanes, notes
                )
                dealt += 1
                if log is not None:
                    for place in range(live):
                        log[step, lanes[place], 0] = shoes[top * WIDTH + lanes[place]] + 1
                again = machine.start if dealt < dealing.cut else IDLE
                while stopped:
                    at = last - uint64(trailing_zeros(stopped))
                    stopped &= stopped - uint64(1)
                    lane, event = lanes[at], nodes[at] - uint64(EVENT)
                    if event >= uint64(len(machine.nets)):
                        nodes[at] = _follow(machine, counter, size - dealt, notes, lane, event)
                        if nodes[at] < EVENT:
                            continue
                        event = nodes[at] - uint64(EVENT)
                    bet_at = uint64(0 if counter is None else notes[lane, BET_AT])
                    seen[bet_at, event] += 1
                    played += 1
                    if log is not None:
                        log[step, lane, 1], log[step, lane, 2] = bet_at, machine.nets[event]
                    nodes[at] = again
                    _begin_round(counter, size, min(dealt, size), notes, lane)
                if dealt >= dealing.cut:
                    live = _drop_idle(live, nodes, lanes)
                step += 1
        _add_up(seen, machine.nets, tallies[batch])


@inlined
def _deal(
    after: Any,
    counter: Counter | None,
    random: Any,
    shoes: Any,
    top: int,
    span: int,
    live: int,
    nodes: Any,
    lanes: Any,
    notes: Any,
) -> Any:
    """A card to each live lane. `stopped` gets a bit for each that met an event, last lowest."""
    ways, spare = fairness(uint64(span))
    stopped = place = uint64(0)
    while place < uint64(live):
        random, word = fair_word(random, ways, spare)
        for _ in range(PICKS):
            word, pick = next_pick(word, uint64(span))
            lane = lanes[place]
            here = uint64(top * WIDTH) + lane
            there = here + pick * uint64(WIDTH)
            card = shoes[there]
            shoes[there], shoes[here] = shoes[here], card
            nodes[place] = node = after[nodes[place] + card]
            stopped += stopped + (node >> uint64(EVENT_BIT))
            if counter is not None:
                notes[lane, POINTS] += counter.tags[card]
            place += uint64(1)
    return random, stopped, place - uint64(1)


@inlined
def _follow(
    machine: Machine, counter: Counter | None, left: int, notes: Any, lane: Any, event: Any
) -> Any:
    """From an event, on to the next state or the end of the round."""
    events = machine.events
    while True:
        kind, a, b, c = events[event, 0], events[event, 1], events[event, 2], events[event, 3]
        if counter is not None and kind == CHOICE:
            hole = a + notes[lane, HOLE]  # still face down, so not counted
            points = notes[lane, POINTS] - (counter.tags[uint64(hole - 1)] if hole else 0)
            unseen = left + notes[lane, REUSED] + (hole > 0)
            count = counter.counts[uint64(unseen), uint64(points)] + counter.lowest
            node = uint64(events[event, 3 + (count >= b)])
        elif kind == SPLIT_OVER:
            won = lost = notes[lane, HOLE] = 0
            for hand in range(notes[lane, HANDS]):
                net = machine.pays[uint64(notes[lane, FINISHED + hand]), uint64(a)]
                won, lost = won + max(net, 0), lost + min(net, 0)
            node = uint64(EVENT)
            for place in range(len(machine.nets)):
                node += uint64(machine.nets[place] < won + max(lost, b) + c)
        else:
            if kind == SPLIT:
                notes[lane, HOLE], notes[lane, ORIGIN] = a, event
                notes[lane, HANDS], notes[lane, DONE], notes[lane, CLAIMS] = 1, 0, 0
            if kind == HAND_OVER:
                notes[lane, uint64(FINISHED + notes[lane, DONE])] = a
                notes[lane, DONE] += 1
                notes[lane, CLAIMS] = min(AWAITS, notes[lane, CLAIMS] + b)
            else:
                notes[lane, HANDS] += 1
            origin = uint64(notes[lane, ORIGIN])
            next_hand = events[origin, 2] + notes[lane, HANDS]
            dealer = events[origin, 3] + notes[lane, CLAIMS]
            more = notes[lane, DONE] < notes[lane, HANDS]
            node = uint64(machine.after[uint64(next_hand if more else dealer)])
        if node < uint64(EVENT + len(machine.nets)):
            return node
        event = node - uint64(EVENT)


@inlined
def _seat(
    start: int, counter: Counter | None, size: int, live: int, nodes: Any, lanes: Any, notes: Any
) -> None:
    for place in range(WIDTH):
        nodes[place], lanes[place] = start if place < live else IDLE, place
        if counter is not None:
            notes[place, POINTS], notes[place, REUSED] = counter.start, 0
            _begin_round(counter, size, 0, notes, place)


@inlined
def _begin_round(counter: Counter | None, size: int, dealt: int, notes: Any, lane: Any) -> None:
    notes[lane, BEGAN] = dealt
    if counter is not None:
        notes[lane, BET_AT] = counter.counts[uint64(size - dealt), uint64(notes[lane, POINTS])]


@inlined
def _drop_idle(live: int, nodes: Any, lanes: Any) -> int:
    kept = uint64(0)
    for place in range(live):
        node = nodes[place]
        nodes[kept], lanes[kept] = node, lanes[place]
        kept += uint64(node != IDLE)
    for place in range(PICKS - 1):
        nodes[kept + uint64(place)], lanes[kept + uint64(place)] = IDLE, WIDTH - 1
    return int(np.int64(kept))


@inlined
def _reuse_discards(
    counter: Counter | None, random: Any, shoes: Any, live: int, lanes: Any, notes: Any
) -> Any:
    """The shoe has run out mid-round. The cards of earlier rounds are shuffled, and unseen."""
    for place in range(live):
        lane = np.int64(lanes[place])
        notes[lane, REUSED] = discards = notes[lane, BEGAN]
        for top in range(discards):
            span = uint64(discards - top)
            random, word = fair_word(random, span, (uint64(0) - span) % span)
            here = top * WIDTH + lane
            there = here + np.int64(next_pick(word, span)[1]) * WIDTH
            shoes[there], shoes[here] = shoes[here], shoes[there]
            if counter is not None:
                notes[lane, POINTS] -= counter.tags[shoes[here]]
    return random


@inlined
def _add_up(seen: Any, nets: Any, tally: Any) -> None:
    """The sums are whole numbers, and made in one order, so every machine gets the same."""
    for count in range(len(seen)):
        for outcome in range(len(nets)):
            if seen[count, outcome]:
                times, net = float(seen[count, outcome]), float(nets[outcome])
                tally[count, ROUNDS] += times
                tally[count, WON] += times * net
                tally[count, SQUARES] += times * net * net
                seen[count, outcome] = 0
