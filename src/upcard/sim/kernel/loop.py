"""The compiled loop. It knows no rule: it deals cards and follows the automaton.

Sixty shoes are dealt side by side, a card to each in turn, so the processor never waits on one
round, nor has to guess how it will go. Each shoe is shuffled as it is dealt, by Fisher-Yates.
Its cards stay in one lane of `cards`, and the `live` shoes stand first in a `queue`.

The busiest loops have no branch that depends on a card. In its place, a word with a bit for each
place in the queue tells the next loop which shoes it is needed for: `lowest_one` finds the next
such shoe, and `word &= word - 1` crosses it off. A function that is given a constant `True` or
`False` is compiled in at each call, without the work that the constant leaves out.
"""

from typing import Annotated, Any

import numpy as np
from numpy import uint16, uint64
from numpy.typing import NDArray

from upcard.jit.bits import Bytes, highest_one, lowest_one, ones_in, seldom
from upcard.jit.compiled import by_address, compiled, inner
from upcard.sim.automaton.layout import EVEN, EVENT_BIT, IDLE, OVER, OVER_BIT, Automaton
from upcard.sim.kernel import lanes
from upcard.sim.kernel.count import miscount_from, points_for_bet
from upcard.sim.kernel.events import follow_events, follow_spots, make_choices
from upcard.sim.kernel.generator import PICKS, RandomState, fair_word, next_pick, next_word
from upcard.sim.kernel.lanes import (
    LANES,
    NOW,
    RECENT,
    WIDTH,
    Context,
    CountTable,
    Dealing,
    Dealt,
    Shoes,
    ShoeSet,
    Tally,
    Worths,
)
from upcard.sim.kernel.luck import luck_of
from upcard.sim.kernel.shoes import count_cards, new_shoes, reuse_discard

_FOR_EVER = 2**62
_GROUP = uint64(2**PICKS - 1)  # a bit for each of the shoes that share a random word
_ONE = uint64(1)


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
    """Plays exactly `rounds` into the tallies, by the count at the bet. No shoe spans two batches.

    The `log`, unless it is empty, takes each card, and how each round ended.
    """
    random, played, step = (seed[0], seed[1], seed[2], seed[3]), 0, 0
    game, shoes = (automaton, dealing, count, worths), new_shoes(automaton, dealing, count)
    for batch in range(len(tallies)):
        goal, tally = rounds * (batch + 1) // len(tallies), tallies[batch]
        wanted = min(LANES, (goal - played - 1) // dealing.most_rounds + 1)
        while played < goal:
            # Fewer shoes are begun as the end nears, so that only the very last is cut short.
            live = max(1, min(wanted, (rounds - played) // dealing.most_rounds))
            _begin_shoes(dealing, count, live, shoes)
            if len(worths.states):
                _copy(shoes.full, shoes.unseen[NOW])
            random, more, steps = _play_shoes(
                game, shoes, live, random, rounds - played, tally, log[step:]
            )
            played, step = played + more, step + steps
        _add_up(shoes.ends, automaton.nets, tally)


@inner
def _begin_shoes(dealing: Dealing, count: CountTable, live: int, shoes: Shoes) -> None:
    """Starts a round with a fresh count in the first `live` shoes, and idles the rest."""
    fresh = count.counts[len(shoes.cards), count.start] if len(count.counts) else 0
    for at in range(LANES):
        shoe = shoes.queue[at]
        shoe.node, shoe.lane = dealing.starts[fresh] if at < live else IDLE, at
        shoe.bet_at, shoe.began, shoe.reused, shoe.hole, shoe.luck = fresh, 0, 0, 0, 0
    for lane in range(WIDTH):
        shoes.points[lane], shoes.aces[lane] = count.start, 0


@inner
def _play_shoes(
    game: tuple[Automaton, Dealing, CountTable, Worths],
    shoes: Shoes,
    live: int,
    random: RandomState,
    rounds: int,
    tally: Tally,
    log: NDArray[np.int64],
) -> tuple[RandomState, int, int]:
    """Deals the shoes to their ends, or for `rounds`.

    Returns the generator's state, and how many rounds and steps that took.
    """
    automaton, dealing, count, worths = game
    size, drain = len(dealing.cards), dealing.drain
    luck_until = (size if drain else _FOR_EVER) if len(worths.states) else -1
    played = dealt = 0
    while live and played < rounds:
        left, dealt = size - dealt * drain, dealt + 1
        so_far = Dealt(dealt, size, drain, luck_until)
        context = by_address(Context(automaton, dealing, count, worths, shoes, so_far))
        if seldom(left <= 0):
            random, left = _run_out(context, random, -left, live), 1
        if dealt <= luck_until:
            random, stopped, over = _deal(context, live, left, random, True)
        else:
            random, stopped, over = _deal(context, live, left, random, False)
        if len(count.counts):
            count_cards(shoes, count, shoes.cards[left - 1])
        stopped, over = make_choices(context, stopped, over)
        if seldom(len(automaton.openings) > 0):
            _copy(shoes.cards[left - 1], shoes.recent[dealt % RECENT])
            if dealt <= luck_until:
                _copy(shoes.unseen[NOW], shoes.unseen[dealt % RECENT])
            stopped, also_over = follow_spots(context, stopped, tally)
            over |= also_over
        if seldom(stopped != 0):
            over |= follow_events(context, stopped, tally)
        if seldom(count.miscount_chance != 0):
            random = _miscount(context, over, random)
        if seldom(len(log) > 0):
            _log(context, left, live, over, log[dealt - 1])
        if not len(count.counts):
            leaving = _end_rounds(context, over, tally, False, True)
        elif dealing.is_plain:
            leaving = _end_rounds(context, over, tally, True, True)
        else:
            leaving = _end_rounds(context, over, tally, True, False)
        played += ones_in(over)
        if seldom(dealt >= dealing.cut):
            live = _drop(over, live, shoes.queue)
        elif seldom(leaving != 0):
            played += _walk(context, leaving, rounds - played)
            live = _drop(leaving, live, shoes.queue)
    return random, played, dealt


@inner
def _deal(
    context: Context, live: int, left: int, random: RandomState, takes_luck: bool
) -> tuple[RandomState, ShoeSet, ShoeSet]:
    """Deals a card from each live shoe, which has `left` cards.

    Returns the generator's state, the shoes that met an event, and those whose round is over.
    """
    automaton, worths, shoes = context.automaton, context.worths, context.shoes
    cards, unseen, span = shoes.cards, shoes.unseen, uint64(left)
    ways, top = span ** uint64(PICKS), span - _ONE
    share = worths.shares[span] if takes_luck else 0
    at = stopped = over = uint64(0)
    while at < uint64(live):
        random, word = fair_word(random, ways)
        marks = uint64(0)
        for place in range(PICKS):
            word, pick = next_pick(word, span)
            shoe = shoes.queue[at + uint64(place)]
            node, lane = shoe.node, shoe.lane
            card = cards[pick, lane]
            cards[pick, lane], cards[top, lane] = cards[top, lane], card
            after = automaton.after[node + card]
            if takes_luck:
                value = automaton.values[card]
                shoe.luck += share * luck_of(worths.states, node, value, left, unseen, NOW, lane)
                unseen[NOW, lane, value] -= context.dealt.drain
            shoe.node = after
            marks |= uint64(after) << uint64(place)
        stopped |= (marks >> uint64(EVENT_BIT) & _GROUP) << at
        over |= marks >> uint64(OVER_BIT) << at
        at += uint64(PICKS)
    return random, stopped, over


@inner
def _run_out(context: Context, random: RandomState, reused: int, live: int) -> RandomState:
    """Gives each empty shoe one of its discards to deal. A round that has none left is void."""
    for shoe in context.shoes.queue[:live]:
        if shoe.began > reused:
            random = reuse_discard(context.shoes, context.count, random, reused, shoe)
        else:
            shoe.node = context.automaton.void
    return random


@inner
def _miscount(context: Context, over: ShoeSet, random: RandomState) -> RandomState:
    """Gives the count its chance to go wrong, in each shoe whose round is `over`."""
    while over:
        lane = context.shoes.queue[lowest_one(over)].lane
        over &= over - _ONE
        random, word = next_word(random)
        context.shoes.points[lane] += miscount_from(context.count, word)
    return random


@inner
def _end_rounds(
    context: Context, over: ShoeSet, tally: Tally, keeps_count: bool, is_plain: bool
) -> ShoeSet:
    """Tallies the rounds that are `over`, and begins the next.

    Returns the shoes that the player leaves, because the count is too low.
    """
    count, shoes, dealt = context.count, context.shoes, context.dealt
    starts = context.dealing.starts
    left, start, leaving = uint64(max(0, dealt.size - dealt.cards)), starts[0], uint64(0)
    while over:
        at = lowest_one(over)
        over &= over - _ONE
        shoe, bet_at = shoes.queue[at], uint64(0)
        if keeps_count:
            bet_at, points = uint64(shoe.bet_at), shoes.points[shoe.lane]
            if not is_plain and dealt.cards < dealt.size:  # else the count is no longer needed
                points = points_for_bet(count, left, points, shoes.aces[shoe.lane])
            shoe.bet_at = place = count.counts[left, uint64(points)]
            if not is_plain:
                start = starts[place]
                leaving |= uint64(start == IDLE) << at
        if dealt.luck_until >= 0:
            tally[bet_at, lanes.LUCK_WON] += shoe.luck
            shoe.luck = 0
        shoes.ends[bet_at, uint16(shoe.node)] += 1  # the low bits are its place in `nets`
        shoe.node, shoe.began = start, dealt.cards
    return leaving


@inner
def _walk(context: Context, leaving: ShoeSet, most: int) -> int:
    """Tallies the walk to a new table, as up to `most` rounds with no bet. Returns how many."""
    walked = 0
    while leaving:
        shoe = context.shoes.queue[lowest_one(leaving)]
        leaving &= leaving - _ONE
        rounds = min(context.dealing.walk, most - walked)
        context.shoes.ends[shoe.bet_at, EVEN - OVER] += rounds
        walked += rounds
    return walked


@inner
def _drop(ended: ShoeSet, live: int, queue: Any) -> int:
    """The last live shoe takes the place of each that has ended. Returns how many are left."""
    while ended:
        at, live = highest_one(ended), live - 1
        ended ^= _ONE << at
        queue[at] = queue[uint64(live)]
        queue[uint64(live)].node, queue[uint64(live)].lane = IDLE, WIDTH - 1
    return live


@inner
def _add_up(ends: NDArray[np.int64], nets: NDArray[np.int64], tally: Tally) -> None:
    """Moves the `ends` into the tally. Whole numbers, added in one order, sum alike anywhere."""
    for count in range(len(tally)):
        for end in range(len(nets)):
            if ends[count, end]:
                times, net = float(ends[count, end]), float(nets[end])
                tally[count, lanes.ROUNDS] += times
                tally[count, lanes.WON] += times * net
                tally[count, lanes.SQUARES] += times * net * net
                ends[count, end] = 0


@inner
def _log(context: Context, left: int, live: int, over: ShoeSet, log: NDArray[np.int64]) -> None:
    shoes = context.shoes
    for at in range(live):
        shoe = shoes.queue[at]
        entry, table = log[shoe.lane], shoes.tables[shoe.lane]
        entry[lanes.LOGGED_CARD] = shoes.cards[left - 1, shoe.lane]
        if over >> uint64(at) & _ONE:
            entry[lanes.LOGGED_COUNT] = shoe.bet_at
            entry[lanes.LOGGED_POINTS] = shoes.points[shoe.lane] - context.count.start
            entry[lanes.LOGGED_NET] = context.automaton.nets[shoe.node - OVER] + table.net
            table.net = 0


@inner
def _copy(source: Bytes, target: Bytes) -> None:
    for place in range(source.size):
        target.flat[uint64(place)] = source.flat[uint64(place)]
