"""One step for all the live shoes: a card each, the choices that it brings, the rounds it ends.

Each loop has no branch that depends on a card. A word with a bit for each place in the `queue`
tells the next loop which shoes it is needed for.
"""

from typing import Any

from numpy import uint16, uint64

from upcard.jit.bits import lowest_one, seldom
from upcard.jit.compiled import inner
from upcard.sim.automaton.layout import EVENT, EVENT_BIT, OVER_BIT
from upcard.sim.kernel.events import Given, choose, follow
from upcard.sim.kernel.generator import PICKS, fair_word, next_pick
from upcard.sim.kernel.lanes import LUCK_WON, NOW
from upcard.sim.kernel.luck import luck_of
from upcard.sim.kernel.shoes import Shoes

_GROUP = uint64(2**PICKS - 1)


@inner
def deal(given: Given, shoes: Shoes, live: int, left: int, random: Any, takes_luck: bool) -> Any:
    """Returns the generator's state, the shoes that met an event, and those whose round is over."""
    automaton, _, worths, dealt = given
    cards, queue, span = shoes.cards, shoes.queue, uint64(left)
    ways = span ** uint64(PICKS)
    top, share = span - uint64(1), worths.shares[span] if takes_luck else 0
    at = stopped = over = uint64(0)
    while at < uint64(live):
        random, word = fair_word(random, ways)
        marks = uint64(0)
        for place in range(PICKS):
            word, pick = next_pick(word, span)
            shoe = queue[at + uint64(place)]
            node, lane = shoe.node, shoe.lane
            card = cards[pick, lane]
            cards[pick, lane], cards[top, lane] = cards[top, lane], card
            after = automaton.after[node + card]
            if takes_luck:
                value = automaton.values[card]
                shoe.luck += share * luck_of(
                    worths.states, node, value, left, dealt.unseen, NOW, lane
                )
                dealt.unseen[NOW, lane, value] -= dealt.drain
            shoe.node = after
            marks |= uint64(after) << uint64(place)
        stopped |= (marks >> uint64(EVENT_BIT) & _GROUP) << at
        over |= marks >> uint64(OVER_BIT) << at
        at += uint64(PICKS)
    return random, stopped, over


@inner
def make_choices(given: Given, queue: Any, stopped: Any, over: Any) -> Any:
    """Most of a counter's events are choices. Returns the two words again, without those."""
    choosing = stopped & over
    stopped, over = stopped ^ choosing, over ^ choosing
    while choosing:
        at = lowest_one(choosing)
        choosing &= choosing - uint64(1)
        shoe = queue[at]
        shoe.node = node = choose(given, shoe, uint64(shoe.node))
        if seldom(node & uint64(EVENT) != 0):
            stopped |= uint64(1) << at
        else:
            over |= node >> uint64(OVER_BIT) << at
    return stopped, over


@inner
def follow_events(given: Given, queue: Any, tables: Any, stopped: Any, tally: Any) -> Any:
    """Returns the shoes whose round is then over."""
    over = uint64(0)
    while stopped:
        at = lowest_one(stopped)
        stopped &= stopped - uint64(1)
        shoe = queue[at]
        shoe.node = node = follow(given, shoe, tables[shoe.lane], tally)
        over |= node >> uint64(OVER_BIT) << at
    return over


@inner
def end_rounds(given: Given, queue: Any, over: Any, again: int, ends: Any, tally: Any) -> None:
    """Tallies the rounds that are `over`, and takes the next bets."""
    _, count, _, dealt = given
    left = uint64(max(0, dealt.size - dealt.cards))
    while over:
        shoe, bet_at = queue[lowest_one(over)], uint64(0)
        over &= over - uint64(1)
        if len(count.counts):
            bet_at = uint64(shoe.bet_at)
            shoe.bet_at = count.counts[left, uint64(dealt.points[shoe.lane])]
        if dealt.luck_until >= 0:
            tally[bet_at, LUCK_WON] += shoe.luck
            shoe.luck = 0
        ends[bet_at, uint16(shoe.node)] += 1  # the low bits are its place in `nets`
        shoe.node, shoe.began = again, dealt.cards
