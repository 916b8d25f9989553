"""A card's luck: what the round is worth after it, less the mean of that over the cards left.

The worths are those for cards drawn from a full shoe, rounded to bytes. They need only be close:
whatever they are, a card's luck is a whole number whose mean is exactly 0. So an error in them
leaves some luck in, and can never move a result.
"""

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.engine import VALUES
from upcard.jit.bits import BYTES, Bytes, Integer, dot_bytes
from upcard.jit.compiled import inner
from upcard.sim.automaton import layout
from upcard.sim.automaton.layout import EVENT, IDLE, OVER, ROW, Automaton
from upcard.sim.figures import Floats
from upcard.sim.kernel.lanes import NOW, WIDTH, Context, Worths

_LARGEST = 255  # that a byte holds
_SHARE = 2**24  # `Worths.shares` are this over a number of cards, so that luck stays a whole number
_MOST_DEALER_CARDS = 16
_MOST_PASSES = 40
_CLOSE = 1e-4  # the worths have settled when a pass changes none by this much, in bets

NO_WORTHS = Worths(np.zeros(0, np.uint8), np.zeros(0, np.uint8), np.zeros(0, np.int64), 0.0)


@inner
def luck_of(
    rows: Bytes,
    row: Integer,
    value: Integer,
    left: Integer,
    unseen: Bytes,
    at: Integer,
    lane: Integer,
) -> Integer:
    """A card's luck, times the number of cards that it could have been.

    `unseen[at, lane]` holds the `left` cards of the shoe by value, with this card or without.
    """
    place = (uint64(at) * uint64(WIDTH) + lane) * uint64(BYTES)
    return int64(rows[row + value]) * left - dot_bytes(rows, row, unseen, place)


@inner
def luck_of_shown(
    context: Context, rows: Bytes, row: Integer, value: Integer, ruled_out: Integer, lane: Integer
) -> Integer:
    """The luck of a card already dealt, which could have been any unseen one but `ruled_out`."""
    dealt, unseen = context.dealt, context.shoes.unseen
    row, value, ruled_out = uint64(row), uint64(value), uint64(ruled_out)
    left, barred = dealt.size - dealt.cards * dealt.drain, int64(unseen[NOW, lane, ruled_out])
    luck = luck_of(rows, row, value, left, unseen, NOW, lane)
    luck -= barred * (int64(rows[row + value]) - int64(rows[row + ruled_out]))
    return luck * context.worths.shares[uint64(left + dealt.drain - barred)]


def worths_of(automaton: Automaton, cards: NDArray[np.uint8]) -> Worths:
    """The worth of each of the automaton's states, for cards drawn from this full shoe."""
    of_kind = np.bincount(cards, minlength=len(automaton.values)) / len(cards)
    kinds_by_value = np.where(automaton.values[:, None] == np.array(VALUES), of_kind[:, None], 0.0)
    of_value = kinds_by_value.sum(axis=0)
    by_dealer = _by_dealer(automaton, of_value)
    after = _after_each_card(automaton, of_kind, by_dealer) @ (kinds_by_value / of_value)
    shown = by_dealer[:, automaton.dealers[:, VALUES]].reshape(-1, len(VALUES))
    step = max(np.ptp(after, axis=1).max(), np.ptp(shown, axis=1).max()) / _LARGEST
    return Worths(
        states=_packed(after / step, len(of_kind)),
        results=_packed(shown / step, BYTES),
        shares=_SHARE // np.arange(len(cards) + 2, dtype=np.int64).clip(1),
        unit=float(step / _SHARE),
    )


def _by_dealer(automaton: Automaton, of_value: Floats) -> Floats:
    """What a finished hand is worth against the dealer's face-up cards, by [result, dealer]."""
    dealers, worth = automaton.dealers, automaton.pays.astype(float)
    chances = _without(of_value, np.array(VALUES), dealers[:, layout.RULED_OUT])
    for _ in range(_MOST_DEALER_CARDS):
        worth = (worth[:, dealers[:, VALUES]] * chances).sum(axis=2)
    return worth


def _after_each_card(automaton: Automaton, of_kind: Floats, by_dealer: Floats) -> Floats:
    """The worths by [state, kind of card]. Each pass carries the pays one card further back."""
    kinds, events = len(of_kind), automaton.events.astype(np.int64)
    after = _places(automaton, automaton.after).reshape(-1, kinds)
    worth = np.concatenate([np.zeros(len(after) + len(events)), automaton.nets])
    of_states, of_events, _ = np.split(worth, [len(after), len(after) + len(events)])
    kind, places = events[:, layout.KIND], _places(automaton, events)

    finished = np.isin(kind, [layout.HAND_OVER, layout.INSURED])
    result, dealer, own = events[finished][:, [layout.RESULT, layout.DEALER, layout.OWN]].T
    settled = np.zeros(len(events))
    settled[finished] = own * by_dealer[result, dealer]
    insured, split = kind == layout.INSURED, kind == layout.SPLIT
    halves = places[split][:, [layout.FIRST, layout.SECOND]]

    # A choice is worth the better of its moves, over every hole card that it could be made with.
    choice = np.isin(kind, [layout.CHOICE, layout.INSURANCE])
    moves = places[choice][:, [layout.BELOW, layout.ABOVE], None]
    by_hole = places[choice][:, [layout.BELOW_BY_HOLE, layout.ABOVE_BY_HOLE]]
    moves = np.where(by_hole[..., None] == IDLE, moves, after[by_hole])
    holes = _without(of_kind, automaton.values, events[choice, layout.NOT_HOLE])[:, None]

    for _ in range(_MOST_PASSES):
        before = worth.copy()
        of_events[finished] = settled[finished]
        of_events[insured] += worth[places[insured, layout.NEXT]]
        of_events[split] = worth[halves].sum(axis=1)
        of_events[choice] = (worth[moves] * holes).sum(axis=2).max(axis=1)
        of_states[:] = (worth[after] * of_kind).sum(axis=1)
        if np.abs(worth - before).max() < _CLOSE * automaton.bet:
            break
    return worth[after].astype(float, copy=False)


def _places(automaton: Automaton, nodes: NDArray[np.integer]) -> NDArray[np.int64]:
    """Numbers the nodes from 0: the states, then the events, then the ends."""
    numbers, kinds = nodes.astype(np.int64), len(automaton.values)
    states = len(automaton.after) // kinds
    ends, events = numbers - OVER + states + len(automaton.events), (numbers & ROW) + states
    return np.select([numbers & EVENT > 0, numbers >= OVER], [events, ends], numbers // kinds)


def _without(chances: Floats, values: NDArray[np.integer], barred: NDArray[np.integer]) -> Floats:
    """For each value in `barred`, the chances once cards of that value are ruled out."""
    allowed: Floats = np.where(values == barred[:, None], 0.0, chances)
    allowed /= allowed.sum(axis=1, keepdims=True)
    return allowed


def _packed(rows: Floats, stride: int) -> NDArray[np.uint8]:
    """The rows as bytes at `row × stride + value`, with room to read `BYTES` from any row."""
    packed = np.zeros(len(rows) * stride + BYTES, np.uint8)
    body = packed[1 : 1 + len(rows) * stride].reshape(len(rows), stride)
    body[:, : len(VALUES)] = np.rint(rows - rows.min(axis=1, keepdims=True))
    return packed
