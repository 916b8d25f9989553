"""The compiled loop. It knows no rule: it deals cards and follows the automaton.

Sixty shoes are dealt side by side, a card to each in turn, so the processor never waits on one
round, nor has to guess how it will go. Each shoe is shuffled as it is dealt, by Fisher-Yates.
Its cards stay in one lane of `cards`, and the `live` shoes stand first in a `queue`.
"""

from typing import Annotated, Any

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from upcard.jit.bits import highest_one, ones_in, seldom
from upcard.jit.compiled import compiled, inner
from upcard.sim.automaton.layout import IDLE, OVER, Automaton
from upcard.sim.kernel import lanes
from upcard.sim.kernel.deal import deal, end_rounds, follow_events, make_choices
from upcard.sim.kernel.lanes import LANES, NOW, RECENT, WIDTH, CountTable, Dealing, Dealt
from upcard.sim.kernel.luck import Worths
from upcard.sim.kernel.shoes import Shoes, count_cards, new_shoes, reuse_discard

_FOR_EVER = 2**62


@compiled("the simulator")
def play(
    automaton: Automaton,
    dealing: Dealing,
    count: CountTable,
    worths: Worths,
    seed: NDArray[np.uint64],
    rounds: int,
    tallies: Annotated[NDArray[np.float64], "batch", "count", "column"],
    log: Annotated[NDArray[np.int64], "step", "lane", "column"],
) -> None:
    """Plays exactly `rounds` into `tallies[batch, count at the bet]`. No shoe spans two batches.

    `log[step, lane]`, unless it is empty, takes each card, and each round's count and net.
    """
    random, played, step = (seed[0], seed[1], seed[2], seed[3]), 0, 0
    game, shoes = (automaton, dealing, count, worths), new_shoes(automaton, dealing, count)
    for batch in range(len(tallies)):
        goal, tally = rounds * (batch + 1) // len(tallies), tallies[batch]
        wanted = min(LANES, (goal - played - 1) // dealing.most_rounds + 1)
        while played < goal:
            # Fewer shoes are begun as the end nears, so that only the very last is cut short.
            live = max(1, min(wanted, (rounds - played) // dealing.most_rounds))
            _begin_shoes(automaton.start, count, live, shoes)
            if len(worths.states):
                _copy(shoes.full, shoes.unseen[NOW])
            random, more, steps = _play_shoes(
                game, shoes, live, random, rounds - played, tally, log[step:]
            )
            played, step = played + more, step + steps
        _add_up(shoes.ends, automaton.nets, tally)


@inner
def _play_shoes(
    game: Any, shoes: Shoes, live: int, random: Any, rounds: int, tally: Any, log: Any
) -> Any:
    """To their ends, or for `rounds`. Returns the generator's state, and the rounds and steps."""
    automaton, dealing, count, worths = game
    cards, queue, size, drain = shoes.cards, shoes.queue, len(dealing.cards), dealing.drain
    luck_until = (size if drain else _FOR_EVER) if len(worths.states) else -1
    played = dealt = 0
    while live and played < rounds:
        left, dealt = size - dealt * drain, dealt + 1
        if seldom(left <= 0):
            random, left = _run_out(automaton, shoes, random, -left, live), 1
        so_far = Dealt(dealt, size, drain, luck_until, shoes.points, shoes.recent, shoes.unseen)
        given = automaton, count, worths, so_far
        # Each call is compiled by itself, without the work that it leaves out.
        if dealt <= luck_until:
            random, stopped, over = deal(given, shoes, live, left, random, True)
        else:
            random, stopped, over = deal(given, shoes, live, left, random, False)
        if len(count.counts):
            count_cards(shoes, cards[left - 1])
        if seldom(len(automaton.openings) > 1):
            _copy(cards[left - 1], shoes.recent[dealt % RECENT])
            if dealt <= luck_until:
                _copy(shoes.unseen[NOW], shoes.unseen[dealt % RECENT])
        stopped, ended = make_choices(given, queue, stopped, over)
        again = automaton.start if dealt < dealing.cut else IDLE
        if seldom(stopped != 0):
            ended |= follow_events(given, queue, shoes.tables, stopped, tally)
        if seldom(len(log) > 0):
            _log(automaton, shoes, left, live, ended, log[dealt - 1])
        end_rounds(given, queue, ended, again, shoes.ends, tally)
        played += ones_in(ended)
        if seldom(again == IDLE):
            live = _drop(ended, live, queue)
    return random, played, dealt


@inner
def _begin_shoes(start: int, count: CountTable, live: int, shoes: Shoes) -> None:
    fresh = count.counts[len(shoes.cards), count.start] if len(count.counts) else 0
    for at in range(LANES):
        shoe = shoes.queue[at]
        shoe.node, shoe.lane, shoes.points[at] = start if at < live else IDLE, at, count.start
        shoe.bet_at, shoe.began, shoe.reused, shoe.hole, shoe.luck = fresh, 0, 0, 0, 0


@inner
def _run_out(automaton: Automaton, shoes: Shoes, random: Any, reused: int, live: int) -> Any:
    for shoe in shoes.queue[:live]:
        if shoe.began > reused:
            random = reuse_discard(shoes, random, reused, shoe)
        else:
            shoe.node = automaton.void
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
    for count in range(len(tally)):
        for end in range(len(nets)):
            if ends[count, end]:
                times, net = float(ends[count, end]), float(nets[end])
                tally[count, lanes.ROUNDS] += times
                tally[count, lanes.WON] += times * net
                tally[count, lanes.SQUARES] += times * net * net
                ends[count, end] = 0


@inner
def _log(automaton: Automaton, shoes: Shoes, left: int, live: int, over: Any, log: Any) -> None:
    for at in range(live):
        shoe = shoes.queue[at]
        entry, table = log[shoe.lane], shoes.tables[shoe.lane]
        entry[lanes.LOGGED_CARD] = shoes.cards[left - 1, shoe.lane]
        if over >> uint64(at) & uint64(1):
            entry[lanes.LOGGED_COUNT] = shoe.bet_at
            entry[lanes.LOGGED_NET], table.net = automaton.nets[shoe.node - OVER] + table.net, 0


@inner
def _copy(source: Any, target: Any) -> None:
    for place in range(source.size):
        target.flat[uint64(place)] = source.flat[uint64(place)]
