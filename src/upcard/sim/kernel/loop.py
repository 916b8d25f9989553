"""The compiled loop. It knows no rule: it deals cards and follows the automaton.

Sixty shoes are dealt side by side, a card to each in turn, so the processor never waits on one
round, nor has to guess how it will go. Each shoe is shuffled as it is dealt, by Fisher-Yates.
The `live` shoes stand first in a queue: `queue` has their lanes, and `nodes` where each has got.
"""

from typing import Any

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.jit.bits import BYTES, gather_bit, lowest_one, ones_in
from upcard.jit.compiled import compiled, inner
from upcard.sim.kernel.events import NOW, Lanes, follow
from upcard.sim.kernel.generator import PICKS, fair_word, fairness, next_pick
from upcard.sim.kernel.lanes import (
    BEGAN,
    BET_AT,
    LANES,
    LOGGED_CARD,
    LOGGED_COUNT,
    LOGGED_NET,
    LUCK,
    LUCK_WON,
    NET,
    NOTES,
    POINTS,
    RECENT,
    REUSED,
    ROUNDS,
    SQUARES,
    WIDTH,
    WON,
    CountTable,
    Dealing,
    reuse_discard,
)
from upcard.sim.kernel.luck import Worths, luck_of
from upcard.tabulate.automaton.layout import EVENT_BIT, IDLE, OVER, OVER_BIT, Automaton

_FOR_EVER = 2**62


@compiled("the simulator")
def play(
    automaton: Automaton,
    dealing: Dealing,
    count: CountTable,
    worths: Worths,
    seed: NDArray[np.uint64],
    rounds: int,
    tallies: NDArray[np.float64],
    log: NDArray[np.int64],
) -> None:
    """Plays exactly `rounds` into `tallies[batch, count at the bet]`. No shoe spans two batches.

    `log[step, lane]`, unless it is empty, takes each card, and each round's count and net.
    """
    random, size, drain = (seed[0], seed[1], seed[2], seed[3]), len(dealing.cards), dealing.drain
    counting, has_luck = len(count.counts) > 0, len(worths.states) > 0
    luck_until = (size if drain else _FOR_EVER) if has_luck else -1
    shoes = np.empty((size, WIDTH), np.uint8)  # dealt from the last row up
    nodes, queue = np.zeros(WIDTH + PICKS, np.uint32), np.zeros(WIDTH + PICKS, np.uint32)
    notes, tags = np.zeros((NOTES, WIDTH), np.int64), np.zeros(len(automaton.values), np.int64)
    recent = np.zeros((RECENT, WIDTH), np.uint8)
    unseen, full = np.zeros((NOW + 1, WIDTH, BYTES), np.uint8), np.zeros((WIDTH, BYTES), np.uint8)
    ends = np.zeros((tallies.shape[1], len(automaton.nets)), np.int64)
    for row in range(size):
        card = dealing.cards[row]
        tags[card] = count.tags[automaton.values[card]]
        for lane in range(WIDTH):
            shoes[row, lane] = card
            full[lane, automaton.values[card]] += 1
    played = step = 0
    for batch in range(len(tallies)):
        goal, tally = rounds * (batch + 1) // len(tallies), tallies[batch]
        wanted = min(LANES, (goal - played - 1) // dealing.most_rounds + 1)
        while played < goal:
            # Fewer shoes are begun as the end nears, so that only the very last is cut short.
            live, dealt = max(1, min(wanted, (rounds - played) // dealing.most_rounds)), 0
            _begin_shoes(automaton.start, count, size, live, nodes, queue, notes)
            _copy(full, unseen[NOW])
            while live and played < rounds:
                left = size - dealt * drain
                if left <= 0:
                    for at in range(live):
                        if notes[BEGAN, queue[at]] + left:
                            random = reuse_discard(tags, random, shoes, -left, notes, queue[at])
                        else:
                            nodes[at] = automaton.void
                    left = 1
                dealt += 1
                lanes = Lanes(notes, recent, unseen, dealt, size, drain, luck_until)
                deal = automaton, worths, tags, lanes, shoes, nodes, queue, live, left, random
                # Each call is compiled by itself, without the work that it leaves out.
                if dealt <= luck_until:
                    random = _deal(deal, True, True) if counting else _deal(deal, False, True)
                else:
                    random = _deal(deal, True, False) if counting else _deal(deal, False, False)
                if len(automaton.openings) > 1:
                    _copy(shoes[left - 1], recent[dealt % RECENT])
                    if has_luck:
                        _copy(unseen[NOW], unseen[dealt % RECENT])
                stopped, over = gather_bit(nodes, EVENT_BIT), gather_bit(nodes, OVER_BIT)
                while stopped:
                    at = lowest_one(stopped)
                    stopped &= stopped - uint64(1)
                    lane, node = uint64(queue[at]), uint64(nodes[at])
                    nodes[at] = node = follow(automaton, count, worths, lanes, lane, node, tally)
                    over |= node >> uint64(OVER_BIT) << at
                if len(log):
                    _log(automaton, shoes[left - 1], live, nodes, queue, notes, log[step])
                played += ones_in(over)
                again = automaton.start if dealt < dealing.cut else IDLE
                _end_rounds(count, lanes, over, again, nodes, queue, ends, tally)
                if again == IDLE:
                    live = _drop_idle(live, nodes, queue)
                step += 1
        _add_up(ends, automaton.nets, tally)


@inner
def _begin_shoes(
    start: int, count: CountTable, size: int, live: int, nodes: Any, queue: Any, notes: Any
) -> None:
    fresh = count.counts[size, count.start] if len(count.counts) else 0
    for at in range(WIDTH):
        nodes[at], queue[at] = start if at < live else IDLE, at
        notes[POINTS, at], notes[BET_AT, at] = count.start, fresh
        notes[BEGAN, at] = notes[REUSED, at] = 0


@inner
def _deal(deal: Any, counting: bool, takes_luck: bool) -> Any:
    """A card to each live lane."""
    automaton, worths, tags, lanes, shoes, nodes, queue, live, left, random = deal
    span, notes, unseen = uint64(left), lanes.notes, lanes.unseen
    ways, spare = fairness(span)
    top, at = span - uint64(1), uint64(0)
    share = worths.shares[span] if takes_luck else 0
    while at < uint64(live):
        random, word = fair_word(random, ways, spare)
        for _ in range(PICKS):
            word, pick = next_pick(word, span)
            lane, node = uint64(queue[at]), uint64(nodes[at])
            card = shoes[pick, lane]
            shoes[pick, lane], shoes[top, lane] = shoes[top, lane], card
            nodes[at] = automaton.after[node + card]
            if counting:
                notes[POINTS, lane] += tags[card]
            if takes_luck:
                value = automaton.values[card]
                luck = luck_of(worths.states, node, value, None, left, unseen, NOW, lane)
                notes[LUCK, lane] += luck * share
                unseen[NOW, lane, value] -= lanes.drain
            at += uint64(1)
    return random


@inner
def _end_rounds(
    count: CountTable,
    lanes: Lanes,
    over: Any,
    again: int,
    nodes: Any,
    queue: Any,
    ends: Any,
    tally: Any,
) -> None:
    """Tallies the rounds that are `over`, and takes the next bets."""
    notes, left = lanes.notes, uint64(max(0, lanes.size - lanes.dealt))
    while over:
        at = lowest_one(over)
        over &= over - uint64(1)
        lane, bet_at = queue[at], uint64(0)
        if len(count.counts):
            bet_at = uint64(notes[BET_AT, lane])
            notes[BET_AT, lane] = count.counts[left, uint64(notes[POINTS, lane])]
        if lanes.luck_until >= 0:
            tally[bet_at, LUCK_WON] += notes[LUCK, lane]
            notes[LUCK, lane] = 0
        ends[bet_at, nodes[at] - uint64(OVER)] += 1
        nodes[at], notes[BEGAN, lane] = again, lanes.dealt


@inner
def _drop_idle(live: int, nodes: Any, queue: Any) -> Any:
    kept = uint64(0)
    for at in range(live):
        node = nodes[at]
        nodes[kept], queue[kept] = node, queue[at]
        kept += uint64(node != IDLE)
    for spare in range(PICKS - 1):
        nodes[kept + uint64(spare)], queue[kept + uint64(spare)] = IDLE, WIDTH - 1
    return int64(kept)


@inner
def _add_up(ends: Any, nets: Any, tally: Any) -> None:
    """Whole numbers, added in one order, so the same on any machine."""
    for count in range(len(ends)):
        for end in range(len(nets)):
            if ends[count, end]:
                times, net = float(ends[count, end]), float(nets[end])
                tally[count, ROUNDS] += times
                tally[count, WON] += times * net
                tally[count, SQUARES] += times * net * net
                ends[count, end] = 0


@inner
def _log(
    automaton: Automaton, cards: Any, live: int, nodes: Any, queue: Any, notes: Any, log: Any
) -> None:
    for at in range(live):
        lane = queue[at]
        log[lane, LOGGED_CARD] = cards[lane]
        if nodes[at] >= OVER:
            log[lane, LOGGED_COUNT] = notes[BET_AT, lane]
            log[lane, LOGGED_NET] = automaton.nets[nodes[at] - OVER] + notes[NET, lane]
            notes[NET, lane] = 0


@inner
def _copy(source: Any, target: Any) -> None:
    for place in range(source.size):
        target.flat[uint64(place)] = source.flat[uint64(place)]
