"""The compiled loop. It knows no rule: it deals cards and follows the automaton.

Sixty shoes are dealt side by side, a card to each in turn, so the processor never waits on one
round, nor has to guess how it will go. Each shoe is shuffled as it is dealt, by Fisher-Yates.
Its cards stay in one lane of `cards`, and the `live` shoes stand first in a `queue`.
"""

from typing import Any

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.bits import BYTES, highest_one, ones_in, seldom
from upcard.jit.compiled import compiled, inner
from upcard.sim.kernel import lanes
from upcard.sim.kernel.deal import deal, end_rounds, follow_events, make_choices
from upcard.sim.kernel.generator import PICKS
from upcard.sim.kernel.lanes import LANES, NOW, RECENT, WIDTH, CountTable, Dealing, Dealt
from upcard.sim.kernel.luck import Worths
from upcard.tabulate.automaton.layout import IDLE, OVER, Automaton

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
    counting, alone = len(count.counts) > 0, len(automaton.openings) == 1
    luck_until = (size if drain else _FOR_EVER) if len(worths.states) else -1
    cards = np.empty((size, WIDTH), np.uint8)  # dealt from the last row up
    queue, tables = np.zeros(LANES + PICKS, lanes.SHOE), np.zeros(WIDTH, lanes.TABLE)
    tags, recent = np.zeros(len(automaton.values), np.int32), np.zeros((RECENT, WIDTH), np.uint8)
    unseen, full = np.zeros((NOW + 1, WIDTH, BYTES), np.uint8), np.zeros((WIDTH, BYTES), np.uint8)
    ends = np.zeros((tallies.shape[1], len(automaton.nets)), np.int64)
    for row, card in enumerate(dealing.cards):
        tags[card] = count.tags[automaton.values[card]]
        for lane in range(WIDTH):
            cards[row, lane] = card
            full[lane, automaton.values[card]] += 1
    played = step = 0
    for batch in range(len(tallies)):
        goal, tally = rounds * (batch + 1) // len(tallies), tallies[batch]
        wanted = min(LANES, (goal - played - 1) // dealing.most_rounds + 1)
        while played < goal:
            # Fewer shoes are begun as the end nears, so that only the very last is cut short.
            live, dealt = max(1, min(wanted, (rounds - played) // dealing.most_rounds)), 0
            _begin_shoes(automaton.start, count, size, live, queue)
            if luck_until >= 0:
                _copy(full, unseen[NOW])
            while live and played < rounds:
                left, dealt = size - dealt * drain, dealt + 1
                if seldom(left <= 0):
                    random, left = _run_out(automaton, tags, random, cards, -left, live, queue), 1
                so_far = Dealt(dealt, size, drain, luck_until, recent, unseen)
                given = automaton, count, worths, so_far
                shoes = cards, tags, queue, live, left, random
                # Each call is compiled by itself, without the work that it leaves out.
                if dealt <= luck_until and counting:
                    random, stopped, over = deal(given, shoes, True, True)
                elif dealt <= luck_until:
                    random, stopped, over = deal(given, shoes, False, True)
                elif counting:
                    random, stopped, over = deal(given, shoes, True, False)
                else:
                    random, stopped, over = deal(given, shoes, False, False)
                if not alone:
                    _copy(cards[left - 1], recent[dealt % RECENT])
                    if dealt <= luck_until:
                        _copy(unseen[NOW], unseen[dealt % RECENT])
                stopped, over = make_choices(given, queue, stopped, over)
                again, ended = automaton.start if dealt < dealing.cut else IDLE, uint64(0)
                # The ends come first: the processor has them to work on while it finds out
                # whether there is an event.
                while True:
                    if seldom(len(log) > 0):
                        _log(automaton, cards[left - 1], live, over, queue, tables, log[step])
                    ended |= over
                    end_rounds(given, queue, over, again, ends, tally)
                    if not seldom(stopped != 0):
                        break
                    stopped, over = uint64(0), follow_events(given, queue, tables, stopped, tally)
                played, step = played + ones_in(ended), step + 1
                if seldom(again == IDLE):
                    live = _drop(ended, live, queue)
        _add_up(ends, automaton.nets, tally)


@inner
def _begin_shoes(start: int, count: CountTable, size: int, live: int, queue: Any) -> None:
    fresh = count.counts[size, count.start] if len(count.counts) else 0
    for at in range(LANES):
        shoe = queue[at]
        shoe.node, shoe.points, shoe.lane = start if at < live else IDLE, count.start, at
        shoe.bet_at, shoe.began, shoe.reused, shoe.hole, shoe.luck = fresh, 0, 0, 0, 0


@inner
def _run_out(
    automaton: Automaton, tags: Any, random: Any, cards: Any, reused: int, live: int, queue: Any
) -> Any:
    for at in range(live):
        if queue[at].began > reused:
            random = lanes.reuse_discard(tags, random, cards, reused, queue[at])
        else:
            queue[at].node = automaton.void
    return random


@inner
def _drop(ended: Any, live: int, queue: Any) -> Any:
    """The last live shoe takes the place of each that has ended. Returns how many are left."""
    while ended:
        at, live = highest_one(ended), live - 1
        ended ^= uint64(1) << at
        queue[at] = queue[uint64(live)]
        queue[uint64(live)].node, queue[uint64(live)].lane = IDLE, WIDTH - 1
    return live


@inner
def _add_up(ends: Any, nets: Any, tally: Any) -> None:
    """Whole numbers, added in one order, so the same on any machine."""
    for count in range(len(ends)):
        for end in range(len(nets)):
            if ends[count, end]:
                times, net = float(ends[count, end]), float(nets[end])
                tally[count, lanes.ROUNDS] += times
                tally[count, lanes.WON] += times * net
                tally[count, lanes.SQUARES] += times * net * net
                ends[count, end] = 0


@inner
def _log(
    automaton: Automaton, cards: Any, live: int, over: Any, queue: Any, tables: Any, log: Any
) -> None:
    for at in range(live):
        shoe = queue[at]
        entry, table = log[shoe.lane], tables[shoe.lane]
        entry[lanes.LOGGED_CARD] = cards[shoe.lane]
        if over >> uint64(at) & uint64(1):
            entry[lanes.LOGGED_COUNT] = shoe.bet_at
            entry[lanes.LOGGED_NET], table.net = automaton.nets[shoe.node - OVER] + table.net, 0


@inner
def _copy(source: Any, target: Any) -> None:
    for place in range(source.size):
        target.flat[uint64(place)] = source.flat[uint64(place)]
