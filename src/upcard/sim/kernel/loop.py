"""The compiled loop. It knows no rule: it deals cards and follows the machine.

Sixty shoes are dealt side by side, a card to each in turn, so the processor never waits on one
round, nor has to guess how it will go. Each shoe is shuffled as it is dealt, by Fisher-Yates.
The `live` shoes stand first in a queue: `lanes` says which each is, and `nodes` where it has got.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.bits import lowest_one, ones_in
from upcard.jit.compiled import compiled, inner
from upcard.sim.kernel.generator import PICKS, fair_word, fairness, next_pick
from upcard.sim.kernel.lanes import (
    BET_AT,
    LANES,
    NOTES,
    POINTS,
    WIDTH,
    Counter,
    begin_round,
    begin_shoe,
    follow,
    reuse_discard,
)
from upcard.tabulate.automaton import EVENT, EVENT_BIT, IDLE, Machine


class Dealing(NamedTuple):
    cards: NDArray[np.uint8]  # a full shoe; an ace is 0
    cut: int  # a round that ends with this many cards dealt is the shoe's last
    drain: int  # 0 for infinite decks, where a card goes back at once
    most_rounds: int  # that one shoe can hold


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
    random, size = (seed[0], seed[1], seed[2], seed[3]), len(dealing.cards)
    shoes = np.empty((size, WIDTH), np.uint8)  # dealt from the last row up
    for row in range(size):
        shoes[row] = dealing.cards[row]
    nodes, lanes = np.zeros(LANES + PICKS, np.uint32), np.zeros(LANES + PICKS, np.uint32)
    notes = np.zeros((WIDTH, NOTES), np.int64)
    seen = np.zeros((tallies.shape[1], len(machine.nets)), np.int64)
    played = step = 0
    for batch in range(len(tallies)):
        goal = rounds * (batch + 1) // len(tallies)
        wanted = min(LANES, (goal - played - 1) // dealing.most_rounds + 1)
        while played < goal:
            # Fewer shoes are begun as the end nears, so that only the very last is cut short.
            live, dealt = max(1, min(wanted, (rounds - played) // dealing.most_rounds)), 0
            for at in range(WIDTH):
                nodes[at], lanes[at] = machine.start if at < live else IDLE, at
                begin_shoe(counter, size, notes, at)
            while live and played < rounds:
                left = size - dealt * dealing.drain
                if left <= 0:
                    for at in range(live):
                        random = reuse_discard(counter, random, shoes, -left, notes, lanes[at])
                    left = 1
                random, stopped, last = _deal(
                    machine, counter, random, shoes, uint64(left), live, nodes, lanes, notes
                )
                dealt += 1
                if log is not None:
                    for at in range(live):
                        log[step, lanes[at], 0] = shoes[left - 1, lanes[at]] + 1
                again = machine.start if dealt < dealing.cut else IDLE
                played += ones_in(stopped)
                while stopped:
                    spot = last - lowest_one(stopped)
                    stopped &= stopped - uint64(1)
                    lane, event = lanes[spot], nodes[spot] - uint64(EVENT)
                    if event >= uint64(len(machine.nets)):
                        nodes[spot] = follow(machine, counter, size - dealt, notes, lane, event)
                        if nodes[spot] < EVENT:
                            played -= 1  # this round goes on
                            continue
                        event = nodes[spot] - uint64(EVENT)
                    bet_at = uint64(0 if counter is None else notes[lane, BET_AT])
                    seen[bet_at, event] += 1
                    if log is not None:
                        log[step, lane, 1], log[step, lane, 2] = bet_at, machine.nets[event]
                    nodes[spot] = again
                    begin_round(counter, size, min(dealt, size), notes, lane)
                if again == IDLE:
                    live = _drop_idle(live, nodes, lanes)
                step += 1
        _add_up(seen, machine.nets, tallies[batch])


@inner
def _deal(
    machine: Machine,
    counter: Counter | None,
    random: Any,
    shoes: Any,
    left: Any,
    live: int,
    nodes: Any,
    lanes: Any,
    notes: Any,
) -> Any:
    """A card to each live lane. `stopped` gets a bit for each that met an event, last lowest."""
    ways, spare = fairness(left)
    top = left - uint64(1)
    stopped = at = uint64(0)
    while at < uint64(live):
        random, word = fair_word(random, ways, spare)
        for _ in range(PICKS):
            word, pick = next_pick(word, left)
            lane = lanes[at]
            card = shoes[pick, lane]
            node = machine.after[nodes[at] + card]
            shoes[pick, lane], shoes[top, lane], nodes[at] = shoes[top, lane], card, node
            stopped += stopped + (node >> uint64(EVENT_BIT))
            if counter is not None:
                notes[lane, POINTS] += counter.tags[card]
            at += uint64(1)
    return random, stopped, at - uint64(1)


@inner
def _drop_idle(live: int, nodes: Any, lanes: Any) -> Any:
    kept = uint64(0)
    for at in range(live):
        node = nodes[at]
        nodes[kept], lanes[kept] = node, lanes[at]
        kept += uint64(node != IDLE)
    for spare in range(PICKS - 1):
        nodes[kept + uint64(spare)], lanes[kept + uint64(spare)] = IDLE, WIDTH - 1
    return np.int64(kept)


@inner
def _add_up(seen: Any, nets: Any, tally: Any) -> None:
    """Rounds, won and squares: whole numbers, added in one order, so the same on any machine."""
    for count in range(len(seen)):
        for outcome in range(len(nets)):
            if seen[count, outcome]:
                times, net = float(seen[count, outcome]), float(nets[outcome])
                tally[count, 0] += times
                tally[count, 1] += times * net
                tally[count, 2] += times * net * net
                seen[count, outcome] = 0
