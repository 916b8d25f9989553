"""The automaton's events: choices by the count, and rounds of several hands.

Each common sort of event has a loop of its own over a `ShoeSet`, so that the processor need not
guess which sort comes next. `follow_events` takes whatever those loops leave.
"""

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.jit.bits import BYTES, Integer, Word, lowest_one, seldom
from upcard.jit.compiled import inner
from upcard.sim.automaton import layout
from upcard.sim.automaton.layout import (
    EVEN,
    EVENT,
    FINISHED,
    IDLE,
    KIND,
    NO_CARD,
    OVER,
    OVER_BIT,
    ROW,
)
from upcard.sim.kernel.lanes import RECENT, SQUARES, WON, Context, Node, Shoe, ShoeSet, Table, Tally
from upcard.sim.kernel.luck import luck_of, luck_of_shown
from upcard.sim.kernel.shoes import card_of_round

# A bit on a hand in `TABLE`. On a waiting hand, it says that the hand played before it is at the
# same spot. On a finished hand, it says that the hand played after it is.
_SAME_SPOT = uint64(EVENT >> 1)
_ROW, _ONE = uint64(ROW), uint64(1)


@inner
def make_choices(context: Context, stopped: ShoeSet, over: ShoeSet) -> tuple[ShoeSet, ShoeSet]:
    """Makes the choices by the count, which are most of a counter's events.

    Returns the shoes that are still `stopped` at an event, and those whose round is `over`.
    """
    choosing = stopped & over  # a choice's node has both bits
    stopped, over = stopped ^ choosing, over ^ choosing
    while choosing:
        at = lowest_one(choosing)
        choosing &= choosing - _ONE
        shoe = context.shoes.queue[at]
        shoe.node = node = _choose(context, shoe, uint64(shoe.node))
        if seldom(node & uint64(EVENT) != 0):
            stopped |= _ONE << at
        else:
            over |= node >> uint64(OVER_BIT) << at
    return stopped, over


@inner
def follow_spots(context: Context, stopped: ShoeSet, tally: Tally) -> tuple[ShoeSet, ShoeSet]:
    """Follows the events that every round of several spots has: the deal, and each hand's end.

    Returns the shoes that are still stopped, and those whose round is over.
    """
    queue, tables = context.shoes.queue, context.shoes.tables
    opened = finished = dealers_turn = over = uint64(0)
    batch = stopped
    while batch:
        at = lowest_one(batch)
        batch &= batch - _ONE
        kind = context.automaton.events[queue[at].node & _ROW, KIND]
        opened |= uint64(kind == layout.OPENED) << at
        finished |= uint64(kind == layout.HAND_OVER) << at
    stopped ^= opened | finished
    while opened:
        at = lowest_one(opened)
        opened &= opened - _ONE
        shoe = queue[at]
        shoe.node = node = _read_opening_deal(context, shoe, tables[shoe.lane])
        finished |= _has(node, EVENT | FINISHED) << at
        stopped |= _has(node, EVENT) << at
    while finished:
        batch, stopped, finished = finished, stopped & ~finished, uint64(0)
        while batch:
            at = lowest_one(batch)
            batch &= batch - _ONE
            shoe = queue[at]
            shoe.node = node = _next_hand(tables[shoe.lane], shoe.node)
            finished |= _has(node, EVENT | FINISHED) << at
            stopped |= _has(node, EVENT) << at
            dealers_turn |= uint64(node == IDLE) << at
    while dealers_turn:
        at = lowest_one(dealers_turn)
        dealers_turn &= dealers_turn - _ONE
        shoe = queue[at]
        shoe.node = node = _begin_dealers_turn(context, shoe, tables[shoe.lane], tally)
        over |= node >> uint64(OVER_BIT) << at
    return stopped, over


@inner
def follow_events(context: Context, stopped: ShoeSet, tally: Tally) -> ShoeSet:
    """Takes each stopped shoe on to its next state. Returns those whose round is then over."""
    over = uint64(0)
    while stopped:
        at = lowest_one(stopped)
        stopped &= stopped - _ONE
        shoe = context.shoes.queue[at]
        node = uint64(shoe.node)
        while node & uint64(EVENT):
            node = _follow(context, shoe, context.shoes.tables[shoe.lane], node, tally)
        shoe.node = node
        over |= node >> uint64(OVER_BIT) << at
    return over


@inner
def _has(node: Node, bits: int) -> Word:
    """1 if the node has all these bits, and otherwise 0."""
    return uint64(node & uint64(bits) == uint64(bits))


@inner
def _follow(context: Context, shoe: Shoe, table: Table, node: Node, tally: Tally) -> Node:
    """The node that comes after an event."""
    if node & uint64(FINISHED):
        node = _next_hand(table, node)
        return _begin_dealers_turn(context, shoe, table, tally) if node == IDLE else node
    event = context.automaton.events[node & _ROW]
    if event[KIND] == layout.DEALER_DREW:
        return _dealer_shows(context, shoe, table, uint64(event[layout.VALUE]), tally)
    if event[KIND] == layout.SPLIT:
        shoe.hole |= event[layout.HOLE]
        _add_split_hand(context.automaton.events, table, node)
        return uint64(event[layout.FIRST])
    if seldom(event[KIND] == layout.INSURED):
        table.hands[table.finished] = node
        table.finished += 1
        return uint64(event[layout.NEXT])
    if seldom(event[KIND] == layout.VOID):
        _clear(shoe, table)
        return uint64(EVEN)
    return _choose(context, shoe, node)


@inner
def _add_split_hand(events: NDArray[np.uint32], table: Table, split: Node) -> None:
    """Sets a split's second hand waiting. Those that already wait may now split once less."""
    table.waiting += 1
    place, held = uint64(table.waiting), events[split & _ROW, layout.HELD]
    table.splits[place] = split & _ROW
    table.next_hands[place] = _SAME_SPOT
    while table.next_hands[place] & _SAME_SPOT:
        event = events[table.splits[place]]
        later_splits = held - event[layout.HELD]
        table.next_hands[place] = event[uint64(layout.SECOND) + later_splits] | _SAME_SPOT
        place -= _ONE


@inner
def _choose(context: Context, shoe: Shoe, node: Node) -> Node:
    """The node that a choice leads to, at the count as it stands."""
    count, dealt = context.count, context.dealt
    event = context.automaton.events[node & _ROW]
    hole = event[layout.HOLE] | shoe.hole  # it lies face down, so it is not yet counted
    hole_tag = count.tags[hole]
    if seldom(count.by_colour) and hole != NO_CARD:
        number = 2 * context.dealing.spots[shoe.bet_at] + 2
        hole_tag = count.kind_tags[card_of_round(context.shoes, dealt, shoe, number)]
    unseen = dealt.size - dealt.cards + shoe.reused + (hole != NO_CARD)
    points = context.shoes.points[shoe.lane] - hole_tag
    above = count.counts[uint64(unseen), uint64(points)] >= event[layout.INDEX]
    if dealt.cards <= dealt.luck_until:
        # The event was valued as if the hole card were unknown, but what follows it knows.
        row = event[uint64(layout.BELOW_BY_HOLE + above)]
        ruled_out = event[layout.NOT_HOLE]
        luck = luck_of_shown(context, context.worths.states, row, hole, ruled_out, shoe.lane)
        shoe.luck += luck * (row != IDLE)
    return uint64(event[uint64(layout.BELOW + above)])


@inner
def _read_opening_deal(context: Context, shoe: Shoe, table: Table) -> Node:
    """Finds each spot's node from its two cards and the dealer's. Returns the first spot's."""
    automaton, after, events = context.automaton, context.automaton.after, context.automaton.events
    event = events[shoe.node & _ROW]
    spots, dealer_cards = context.dealing.spots[shoe.bet_at], int64(event[layout.DEALER_CARDS])
    upcard = _recent(context, shoe, spots)
    last = _recent(context, shoe, 2 * spots + dealer_cards - 1)
    shoe.hole = automaton.values[last] * event[layout.FACE_DOWN]
    for spot in range(spots):
        node = after[automaton.openings[uint64(spot)] + _recent(context, shoe, spot)]
        node = after[after[node + upcard] + _recent(context, shoe, spots + 1 + spot)]
        table.next_hands[uint64(spots - spot)] = after[node + last] if dealer_cards > 1 else node
    if context.dealt.luck_until >= 0:
        for spot in range(automaton.others, spots):
            _take_opening_luck(context, shoe, spot, spots, dealer_cards)
    if len(context.count.counts):  # insurance is decided before any spot draws a card
        for place in range(uint64(spots - automaton.others)):
            node = uint64(table.next_hands[place + _ONE])
            while _has(node, EVENT | OVER) and events[node & _ROW, KIND] == layout.INSURANCE:
                table.next_hands[place + _ONE] = node = _choose(context, shoe, node)
    table.waiting = spots - 1
    return uint64(table.next_hands[uint64(spots)])


@inner
def _take_opening_luck(
    context: Context, shoe: Shoe, spot: Integer, spots: Integer, dealer_cards: Integer
) -> None:
    """Adds the luck that the spot's first two cards and the dealer's have brought it."""
    automaton, worths, dealt = context.automaton, context.worths, context.dealt
    node = automaton.openings[uint64(spot)]
    for step, place in enumerate((spot, spots, spots + 1 + spot, 2 * spots + 1)):
        number = shoe.began + 1 + place
        if step < 2 + dealer_cards and number <= dealt.luck_until:
            card, left = _recent(context, shoe, place), dealt.size - number * dealt.drain
            value, then = automaton.values[card], number & RECENT - 1
            luck = luck_of(worths.states, node, value, left, context.shoes.unseen, then, shoe.lane)
            shoe.luck += luck * worths.shares[uint64(left + dealt.drain)]
            node = automaton.after[node + card]


@inner
def _recent(context: Context, shoe: Shoe, place: Integer) -> Integer:
    """The card at that place in the opening deal, counting from 0."""
    return context.shoes.recent[uint64((shoe.began + 1 + place) & RECENT - 1), shoe.lane]


@inner
def _next_hand(table: Table, finished: Node) -> Node:
    """Puts a finished hand by. Returns the next hand's node, or IDLE if none is waiting."""
    following = uint64(table.next_hands[table.waiting])
    table.hands[table.finished] = finished | following & _SAME_SPOT
    table.finished += 1
    table.waiting -= 1
    return following & ~_SAME_SPOT


@inner
def _begin_dealers_turn(context: Context, shoe: Shoe, table: Table, tally: Tally) -> Node:
    """Turns the hole card, once every hand is finished. Returns the node that follows."""
    automaton, events = context.automaton, context.automaton.events
    first = events[table.hands[0] & _ROW]
    dealer = first[layout.DEALER]
    hole = uint64(shoe.hole * automaton.dealers[dealer, layout.HAS_HOLE])
    are_separate = automaton.splits_are_separate or not table.hands[0] & _SAME_SPOT
    if len(automaton.two_hands) and table.finished == 2 and are_separate:
        one, other = first[layout.RESULT], events[table.hands[1] & _ROW, layout.RESULT]
        if hole != NO_CARD:
            if context.dealt.cards <= context.dealt.luck_until:
                _take_dealers_luck(context, shoe, one, dealer, hole)
                _take_dealers_luck(context, shoe, other, dealer, hole)
            dealer = automaton.dealers[dealer, hole]
        _clear(shoe, table)
        return uint64(automaton.two_hands[one, other, uint64(dealer)])

    needed, needed_by_two, own = 0, 0, uint64(0)
    for hand in range(uint64(table.finished)):
        event, same_spot = events[table.hands[hand] & _ROW], table.hands[hand] & _SAME_SPOT
        needed, needed_by_two = add_draws_needed(
            automaton.draws_needed, event[layout.RESULT], needed, needed_by_two
        )
        needed_by_two = needed_by_two if same_spot else 0
        table.hands[own] = event[layout.RESULT] | same_spot
        own += event[layout.OWN]
    table.needed, table.finished, table.dealer = needed, own, dealer
    return _dealer_shows(context, shoe, table, hole, tally)


@inner
def _dealer_shows(context: Context, shoe: Shoe, table: Table, value: Integer, tally: Tally) -> Node:
    """Gives the dealer a card of this value, if any. He draws again, or the hands are paid."""
    automaton, dealers = context.automaton, context.automaton.dealers
    if value != NO_CARD:
        if context.dealt.cards <= context.dealt.luck_until:
            for hand in range(uint64(table.finished)):
                _take_dealers_luck(context, shoe, table.hands[hand] & _ROW, table.dealer, value)
        table.dealer = dealers[table.dealer, value]
    if table.needed & dealers[table.dealer, layout.DRAWS_FOR]:
        return uint64(automaton.dealer_draws)
    net, lost, most_lost = 0, 0, dealers[table.dealer, layout.MOST_LOST]
    for hand in range(uint64(table.finished)):
        paid = automaton.pays[table.hands[hand] & _ROW, table.dealer]
        net, lost = add_pay(paid, most_lost, net, lost)
        lost = lost if table.hands[hand] & _SAME_SPOT else 0
    table.net = net
    tally[shoe.bet_at, WON] += net
    tally[shoe.bet_at, SQUARES] += float(net) ** 2
    _clear(shoe, table)
    return uint64(EVEN)


@inner
def add_draws_needed(
    draws_needed: NDArray[np.int64], result: Integer, needed: Integer, needed_by_two: Integer
) -> tuple[Integer, Integer]:
    """Adds a finished hand's needs to the dealer's draws that are `needed` at the table.

    Returns those, and the new `needed_by_two`: what one more hand at this spot could add to them.
    """
    alone = draws_needed[result, layout.ALONE]
    with_another = draws_needed[result, layout.WITH_ANOTHER]
    return needed | alone | with_another & needed_by_two, needed_by_two | with_another


@inner
def add_pay(
    paid: Integer, most_lost: Integer, net: Integer, lost: Integer
) -> tuple[Integer, Integer]:
    """Adds a hand's pay to the round's `net`, and to what its spot has `lost`. Returns both."""
    now_lost = max(lost + min(paid, 0), most_lost)  # the rules may limit a spot's loss
    return net + max(paid, 0) + now_lost - lost, now_lost


@inner
def _take_dealers_luck(
    context: Context, shoe: Shoe, result: Integer, dealer: Integer, value: Integer
) -> None:
    """Adds the luck that one more card of the dealer's brings to a finished hand."""
    dealers = context.automaton.dealers
    row = (int64(result) * len(dealers) + dealer) * BYTES
    ruled_out = dealers[dealer, layout.RULED_OUT]
    shoe.luck += luck_of_shown(context, context.worths.results, row, value, ruled_out, shoe.lane)


@inner
def _clear(shoe: Shoe, table: Table) -> None:
    table.waiting = table.finished = shoe.hole = 0
