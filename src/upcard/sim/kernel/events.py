"""The automaton's events: choices by the count, and rounds of several hands.

`shoe` is a record of `lanes.SHOE`, and `table` the record of `lanes.TABLE` for its lane.
These are inlined beside the dealing loop. `seldom` keeps them from taking its registers.
"""

from typing import Any

from numpy import int64, uint64

from upcard.jit.bits import BYTES, seldom
from upcard.jit.compiled import inner
from upcard.sim.automaton import layout as to
from upcard.sim.automaton.layout import EVEN, EVENT, IDLE, KIND, NO_CARD, ROW, Automaton
from upcard.sim.kernel.lanes import RECENT, SQUARES, WON, CountTable, Dealt
from upcard.sim.kernel.luck import Worths, luck_of, luck_of_shown
from upcard.sim.settling import add_claim, add_pay

Given = tuple[Automaton, CountTable, Worths, Dealt]


@inner
def choose(given: Given, shoe: Any, node: Any) -> Any:
    """Where a choice leads, at the count as it stands."""
    automaton, count, worths, dealt = given
    event = automaton.events[node & uint64(ROW)]
    hole = event[to.HOLE] | shoe.hole  # face down, so not yet counted
    unseen = dealt.size - dealt.cards + shoe.reused + (hole != NO_CARD)
    points = dealt.points[shoe.lane] - count.tags[hole]
    above = count.counts[uint64(unseen), uint64(points)] >= event[to.INDEX]
    if dealt.cards <= dealt.luck_until:
        # The event was valued as if the hole card were unknown, but what follows it knows.
        row = event[uint64(to.BELOW_BY_HOLE + above)]
        luck = luck_of_shown(worths, worths.states, row, hole, event[to.NOT_HOLE], dealt, shoe.lane)
        shoe.luck += luck * (row != IDLE)
    return uint64(event[uint64(to.BELOW + above)])


@inner
def follow(given: Given, shoe: Any, table: Any, tally: Any) -> Any:
    """From an event, on to the next state or the end of the round."""
    automaton, node = given[0], uint64(shoe.node)
    while node & uint64(EVENT):
        event = automaton.events[node & uint64(ROW)]
        kind = event[KIND]
        if kind == to.HAND_OVER:
            _finish(automaton, table, event)
            node = _next_hand(automaton, table)
            if node != IDLE:
                continue
            table.dealer = event[to.DEALER]
            value = uint64(shoe.hole * automaton.dealers[table.dealer, to.HAS_HOLE])
        elif kind == to.DEALER_DREW:
            value = uint64(event[to.VALUE])
        else:
            node = _before_the_dealer(given, shoe, table, node)
            continue
        node = _dealer_shows(given, shoe, table, value, tally)
    return node


@inner
def _before_the_dealer(given: Given, shoe: Any, table: Any, node: Any) -> Any:
    event = given[0].events[node & uint64(ROW)]
    if seldom(event[KIND] == to.OPENED):
        _open(given, shoe, table, event)
        return uint64(table.starts[0])
    if event[KIND] == to.SPLIT:
        shoe.hole |= event[to.HOLE]
        table.held, table.splits[table.splits_waiting] = event[to.HELD], node & uint64(ROW)
        table.splits_waiting += 1
        return uint64(event[to.FIRST])
    if seldom(event[KIND] == to.INSURED):
        _finish(given[0], table, event)
        return uint64(event[to.NEXT])
    if event[KIND] == to.VOID:
        _clear(shoe, table)
        return uint64(EVEN)
    return choose(given, shoe, node)


@inner
def _open(given: Given, shoe: Any, table: Any, event: Any) -> None:
    """Finds where each spot begins, from its two cards and the dealer's."""
    automaton, count, worths, dealt = given
    spots, dealers = len(automaton.openings), int64(event[to.DEALER_CARDS])
    first, lane = shoe.began + 1, uint64(shoe.lane)
    upcard = _recent(dealt, first + spots, lane)
    last = _recent(dealt, shoe.began + 2 * spots + dealers, lane)
    shoe.hole = automaton.values[last] * event[to.FACE_DOWN]
    for spot in range(spots):
        node = automaton.after[
            automaton.openings[uint64(spot)] + _recent(dealt, first + spot, lane)
        ]
        node = automaton.after[node + upcard]
        node = automaton.after[node + _recent(dealt, first + spots + 1 + spot, lane)]
        table.starts[uint64(spot)] = automaton.after[node + last] if dealers > 1 else node
    for spot in range(automaton.others, spots if dealt.luck_until >= 0 else 0):
        node = automaton.openings[uint64(spot)]
        for step, time in enumerate((spot, spots, spots + 1 + spot, 2 * spots + 1)):
            if step < 2 + dealers and first + time <= dealt.luck_until:
                card, at = _recent(dealt, first + time, lane), (first + time) & RECENT - 1
                left, value = dealt.size - (first + time) * dealt.drain, automaton.values[card]
                luck = luck_of(worths.states, node, value, left, dealt.unseen, at, lane)
                shoe.luck += luck * worths.shares[uint64(left + dealt.drain)]
                node = automaton.after[node + card]
    for spot in range(automaton.others, spots if len(count.counts) else 0):
        start = uint64(table.starts[uint64(spot)])
        while start & uint64(EVENT) and automaton.events[start & uint64(ROW), KIND] == to.INSURANCE:
            table.starts[uint64(spot)] = start = choose(given, shoe, start)


@inner
def _recent(dealt: Dealt, number: Any, lane: Any) -> Any:
    """The card that was dealt as that `number`, counting from 1."""
    return dealt.recent[uint64(number & RECENT - 1), lane]


@inner
def _finish(automaton: Automaton, table: Any, event: Any) -> None:
    claims, result = automaton.claims, event[to.RESULT]
    table.claim, table.pair_claim = add_claim(claims, result, table.claim, table.pair_claim)
    table.results[table.finished], table.spots[table.finished] = result, table.turn
    table.finished += event[to.OWN]


@inner
def _next_hand(automaton: Automaton, table: Any) -> Any:
    """Its node, or IDLE if it is the dealer's turn."""
    if table.splits_waiting:
        table.splits_waiting -= 1
        split = automaton.events[table.splits[table.splits_waiting]]
        return uint64(split[uint64(to.SECOND) + table.held - split[to.HELD]])
    table.turn, table.pair_claim = table.turn + 1, 0
    return uint64(table.starts[table.turn])


@inner
def _dealer_shows(given: Given, shoe: Any, table: Any, value: Any, tally: Any) -> Any:
    """His hole card, or one that he drew, or none. Then he draws again, or the hands are paid."""
    automaton, _, worths, dealt = given
    dealers = automaton.dealers
    if value != NO_CARD:
        barred = dealers[table.dealer, to.RULED_OUT]
        for hand in range(table.finished if seldom(dealt.cards <= dealt.luck_until) else 0):
            row = (table.results[uint64(hand)] * len(dealers) + table.dealer) * BYTES
            shoe.luck += luck_of_shown(worths, worths.results, row, value, barred, dealt, shoe.lane)
        table.dealer = dealers[table.dealer, value]
    if table.claim & dealers[table.dealer, to.DRAWS_FOR]:
        return uint64(automaton.dealer_draws)
    table.net = net = _settle(automaton, table)
    tally[shoe.bet_at, WON] += net
    tally[shoe.bet_at, SQUARES] += float(net) ** 2
    _clear(shoe, table)
    return uint64(EVEN)


@inner
def _settle(automaton: Automaton, table: Any) -> Any:
    net, lost, spot, most_lost = 0, 0, int64(0), automaton.dealers[table.dealer, to.MOST_LOST]
    for hand in range(uint64(table.finished)):
        paid = automaton.pays[table.results[hand], table.dealer]
        net, lost = add_pay(paid, most_lost, net, lost * (table.spots[hand] == spot))
        spot = int64(table.spots[hand])
    return net


@inner
def _clear(shoe: Any, table: Any) -> None:
    table.claim = table.pair_claim = shoe.hole = 0
    table.turn = table.splits_waiting = table.finished = 0
