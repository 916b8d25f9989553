"""The automaton's events: choices by the count, and rounds of several hands."""

from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.jit.bits import BYTES
from upcard.jit.compiled import inner
from upcard.sim.kernel.lanes import (
    BET_AT,
    CLAIM,
    DEALER_HAS,
    FINISHED,
    HANDS,
    HOLE_CARD,
    LUCK,
    NET,
    PAIR_CLAIM,
    POINTS,
    RECENT,
    RESULTS,
    REUSED,
    SPLITS,
    SPLITS_WAITING,
    SPOT_NODES,
    SQUARES,
    TURN,
    WON,
    CountTable,
)
from upcard.sim.kernel.luck import Worths, luck_of
from upcard.tabulate.automaton import layout as to
from upcard.tabulate.automaton.layout import EVEN, EVENT, KIND, NO_CARD, Automaton

NOW = RECENT  # the place in `unseen` after those of the recent cards


class Lanes(NamedTuple):
    notes: NDArray[np.int64]  # [note, lane]
    recent: NDArray[np.uint8]  # [cards dealt, modulo RECENT, lane]: the last of them
    unseen: NDArray[np.uint8]  # [the same or NOW, lane, value]: what was then in the shoe
    dealt: int
    size: int  # of a full shoe
    drain: int
    luck_until: int  # luck is taken out while no more than this many cards are dealt


@inner
def follow(
    automaton: Automaton,
    count: CountTable,
    worths: Worths,
    lanes: Lanes,
    lane: Any,
    node: Any,
    tally: Any,
) -> Any:
    """From an event, on to the next state or the end of the round."""
    events, notes = automaton.events, lanes.notes
    while node & uint64(EVENT):
        event = node - uint64(EVENT)
        kind = events[event, KIND]
        if kind <= to.INSURANCE:
            node = _choose(events, count, worths, lanes, lane, event)
            continue
        if kind == to.HAND_OVER or kind == to.INSURED:
            _finish(automaton, notes, lane, event)
            if kind == to.INSURED:
                node = _node(events, event, to.NEXT)
                continue
            node = _next_hand(automaton, notes, lane)
            if node:
                continue
            dealer = uint64(events[event, to.DEALER])
            value = notes[HOLE_CARD, lane] * automaton.dealers[dealer, to.HAS_HOLE]
        elif kind == to.SPLIT:
            notes[HOLE_CARD, lane] |= events[event, to.HOLE]
            notes[HANDS, lane] = events[event, to.HELD]
            notes[uint64(SPLITS + notes[SPLITS_WAITING, lane]), lane] = event
            notes[SPLITS_WAITING, lane] += 1
            node = _node(events, event, to.FIRST)
            continue
        elif kind == to.OPENED:
            _open(automaton, count, worths, lanes, lane, event)
            node = uint64(notes[SPOT_NODES, lane])
            continue
        elif kind == to.DEALER_DREW:
            dealer, value = uint64(notes[DEALER_HAS, lane]), int64(events[event, to.VALUE])
        else:
            _clear_table(notes, lane)
            return uint64(EVEN)
        node = _dealer_shows(automaton, worths, lanes, lane, dealer, value, tally)
    return node


@inner
def _choose(
    events: Any, count: CountTable, worths: Worths, lanes: Lanes, lane: Any, event: Any
) -> Any:
    notes, left = lanes.notes, lanes.size - lanes.dealt
    hole = events[event, to.HOLE] | notes[HOLE_CARD, lane]  # face down, so not yet counted
    points = notes[POINTS, lane] - count.tags[uint64(hole)]
    unseen = left + notes[REUSED, lane] + (hole != NO_CARD)
    above = count.counts[uint64(unseen), uint64(points)] >= events[event, to.INDEX]
    if lanes.dealt <= lanes.luck_until and events[event, to.BELOW_BY_HOLE] != to.IDLE:
        # The event was valued as if the hole card were unknown, but what follows it knows.
        row, barred = events[event, to.BELOW_BY_HOLE + above], events[event, to.NOT_HOLE]
        luck = luck_of(worths.states, row, hole, barred, left, lanes.unseen, NOW, lane)
        notes[LUCK, lane] += luck * _share(worths, lanes, lane, left, barred)
    return _node(events, event, to.BELOW + above)


@inner
def _open(
    automaton: Automaton, count: CountTable, worths: Worths, lanes: Lanes, lane: Any, event: Any
) -> None:
    """Finds where each spot begins, from its two cards and the dealer's."""
    events, notes, spots = automaton.events, lanes.notes, len(automaton.openings)
    steps = 2 + events[event, to.DEALER_CARDS]
    first = lanes.dealt - 2 * spots - events[event, to.DEALER_CARDS] + 1
    last = lanes.recent[uint64(lanes.dealt) % uint64(RECENT), lane]
    notes[HOLE_CARD, lane] = automaton.values[last] * events[event, to.FACE_DOWN]
    for spot in range(spots):
        node = uint64(automaton.openings[spot])
        times = first + spot, first + spots, first + spots + 1 + spot, lanes.dealt
        for step in range(len(times)):
            if step < steps:
                at = uint64(times[step]) % uint64(RECENT)
                card = lanes.recent[at, lane]
                if spot >= automaton.others and times[step] <= lanes.luck_until:
                    left, value = lanes.size - times[step] * lanes.drain, automaton.values[card]
                    luck = luck_of(worths.states, node, value, None, left, lanes.unseen, at, lane)
                    notes[LUCK, lane] += luck * worths.shares[uint64(left + lanes.drain)]
                node = uint64(automaton.after[node + card])
        notes[SPOT_NODES + spot, lane] = node
    for spot in range(automaton.others, spots):
        node = uint64(notes[SPOT_NODES + spot, lane])
        if node & uint64(EVENT) and events[node - uint64(EVENT), KIND] == to.INSURANCE:
            chosen = _choose(events, count, worths, lanes, lane, node - uint64(EVENT))
            notes[SPOT_NODES + spot, lane] = chosen


@inner
def _finish(automaton: Automaton, notes: Any, lane: Any, event: Any) -> None:
    result = uint64(automaton.events[event, to.RESULT])
    with_another = automaton.claims[result, to.WITH_ANOTHER]
    claim = automaton.claims[result, to.ALONE] | with_another & notes[PAIR_CLAIM, lane]
    notes[CLAIM, lane] |= claim
    notes[PAIR_CLAIM, lane] |= with_another
    place = uint64(RESULTS + 2 * notes[FINISHED, lane])
    notes[place, lane], notes[place + uint64(1), lane] = result, notes[TURN, lane]
    notes[FINISHED, lane] += automaton.events[event, to.OWN]


@inner
def _next_hand(automaton: Automaton, notes: Any, lane: Any) -> Any:
    """Its node, or 0 if it is the dealer's turn."""
    if notes[SPLITS_WAITING, lane]:
        notes[SPLITS_WAITING, lane] -= 1
        split = uint64(notes[uint64(SPLITS + notes[SPLITS_WAITING, lane]), lane])
        since = notes[HANDS, lane] - automaton.events[split, to.HELD]
        return _node(automaton.events, split, to.SECOND + since)
    turn = notes[TURN, lane] + 1
    notes[TURN, lane], notes[PAIR_CLAIM, lane] = turn, 0
    return uint64(notes[uint64(SPOT_NODES + turn), lane] if turn < len(automaton.openings) else 0)


@inner
def _dealer_shows(
    automaton: Automaton,
    worths: Worths,
    lanes: Lanes,
    lane: Any,
    dealer: Any,
    value: Any,
    tally: Any,
) -> Any:
    """His hole card, or one that he drew, or none. Then he draws again, or the hands are paid."""
    dealers, notes = automaton.dealers, lanes.notes
    if value != NO_CARD:
        barred, left = dealers[dealer, to.RULED_OUT], lanes.size - lanes.dealt * lanes.drain
        if lanes.dealt <= lanes.luck_until:
            luck = 0
            for hand in range(notes[FINISHED, lane]):
                result = notes[uint64(RESULTS + 2 * hand), lane]
                row = (result * len(dealers) + int64(dealer)) * BYTES
                luck += luck_of(worths.results, row, value, barred, left, lanes.unseen, NOW, lane)
            notes[LUCK, lane] += luck * _share(worths, lanes, lane, left, barred)
        dealer = uint64(dealers[dealer, uint64(value)])
    if notes[CLAIM, lane] >> min(int64(dealer), to.NEVER_DRAWS) & 1:
        notes[DEALER_HAS, lane] = dealer
        return uint64(automaton.dealer_draws)
    net = _settle(automaton, notes, lane, dealer)
    _clear_table(notes, lane)
    notes[NET, lane] = net
    tally[uint64(notes[BET_AT, lane]), WON] += net
    tally[uint64(notes[BET_AT, lane]), SQUARES] += float(net) ** 2
    return uint64(EVEN)


@inner
def _settle(automaton: Automaton, notes: Any, lane: Any, dealer: Any) -> Any:
    net = lost = spot = 0
    for hand in range(notes[FINISHED, lane]):
        place = uint64(RESULTS + 2 * hand)
        paid = automaton.pays[uint64(notes[place, lane]), dealer]
        before = lost * (notes[place + uint64(1), lane] == spot)
        lost = max(before + min(paid, 0), automaton.dealers[dealer, to.MOST_LOST])
        net, spot = net + max(paid, 0) + lost - before, notes[place + uint64(1), lane]
    return net


@inner
def _clear_table(notes: Any, lane: Any) -> None:
    notes[HOLE_CARD, lane] = notes[CLAIM, lane] = notes[PAIR_CLAIM, lane] = 0
    notes[TURN, lane] = notes[SPLITS_WAITING, lane] = notes[FINISHED, lane] = 0


@inner
def _share(worths: Worths, lanes: Lanes, lane: Any, left: int, barred: Any) -> Any:
    """For a card that could have been any unseen one but those of the value `barred`."""
    could_be = left + lanes.drain - int64(lanes.unseen[NOW, lane, uint64(barred)])
    return worths.shares[uint64(could_be)]


@inner
def _node(events: Any, event: Any, column: Any) -> Any:
    return uint64(events[event, uint64(column)])
