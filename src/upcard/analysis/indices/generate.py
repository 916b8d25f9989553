"""Generating index plays: for each hand, the count at which another move becomes the best."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.indices.decisions import Chances, dealers_of, decisions, moves_for
from upcard.analysis.indices.shoes import Met, SampledShoes
from upcard.counting import MAX_COUNT, Count, IndexPlay, Strategy
from upcard.counting.indices import QUESTIONS
from upcard.engine import BadInput, Hand, Move, Rules
from upcard.sim.options import CountLike, OnProgress, read_count
from upcard.solver.arrays.hands import Floats
from upcard.solver.study import basic_chart
from upcard.strategy.rows import Row, column_of
from upcard.tables import TableLike, rules_of

_RARE_CELL = 2e-5  # of rounds
_RARE_COUNT = 0.002  # each side of an index has at least this share of the hand's decisions
_PAIR_GAIN = 1e-3  # a pair departs from its total's index only for this much, each time it comes
_USUAL_BETS = [0.65, 0.96], [1, 8]  # by the share of counts that are lower; for the order alone


def generate_indices(
    table: TableLike = "vegas",
    count: CountLike = "hilo",
    *,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    progress: OnProgress = lambda done, hands: None,
) -> tuple[IndexPlay, ...]:
    """The departures from the table's basic chart, the most valuable first."""
    rules, counted = rules_of(table), read_count(count, deck_estimate, rounding)
    if not rules.shoe_size:
        raise BadInput("Infinite decks have nothing to count. Try --set decks=6.")
    return plays_against(rules, counted, dealers_of(rules), progress)


def plays_against(
    rules: Rules, count: Count, dealers: Chances, progress: OnProgress
) -> tuple[IndexPlay, ...]:
    chart = basic_chart(rules)
    shoes = SampledShoes(rules, count)
    cells = [
        (row, dealer, hands)
        for dealer, chance in dealers.items()
        for row, hands in decisions(rules, chart, dealer).items()
        if chance * sum(hands.values()) > _RARE_CELL
    ]
    # Totals come before pairs, which follow their total's index unless they have their own.
    cells.sort(key=lambda cell: bool(cell[0] and cell[0].kind == "pair"))
    worth: dict[IndexPlay, float] = {}
    for done, (row, dealer, hands) in enumerate(cells, 1):
        for play, gain in _plays(shoes, Strategy(chart, worth), row, dealer, hands):
            worth[play] = gain * sum(hands.values()) * dealers[dealer]
        progress(done, len(cells))
    return tuple(sorted(worth, key=worth.__getitem__, reverse=True))


def _plays(
    shoes: SampledShoes, so_far: Strategy, row: Row | None, dealer: Hand, hands: Chances
) -> Iterator[tuple[IndexPlay, float]]:
    """The row's index plays, each with what it gains whenever the hand comes up."""
    insurance = Move.INSURE, Move.DECLINE
    legal = {hand: moves_for(shoes.rules, hand, dealer) if row else insurance for hand in hands}
    example = max(hands, key=lambda hand: (len(legal[hand]), hands[hand]))
    model = shoes.model(example, dealer, legal[example])
    if not model:
        return
    met = shoes.meet(list(hands), np.array(list(hands.values())), dealer)
    undecided, moves = met.weight / len(met.weight), list(legal[example])
    for question in filter(model.__contains__, QUESTIONS):
        if len(moves) == 1:  # a doubled hand that is not rescued can only stand
            break
        asked = np.array([question in legal[hand] for hand in hands])[met.hand]
        counts, chances, values = _by_count(met, undecided * asked, [model[m] for m in moves])
        if not counts:
            moves.remove(question)
            continue
        now = np.array([so_far.decide(example, dealer, moves, c).move is question for c in counts])
        own = values.pop(moves.index(question))
        moves.remove(question)
        gains = own - np.max(values, axis=0)
        place, taken = _crossing(gains)
        smaller_side = min(chances[:place].sum(), chances[place:].sum()) / chances.sum()
        gained = gains * taken - gains * now
        follows_total = row and row.kind == "pair" and question is not Move.SPLIT
        if smaller_side > _RARE_COUNT and gained.sum() > (_PAIR_GAIN if follows_total else 0):
            near = place - 1 if taken[place] else place
            other = moves[int(np.argmax([value[near] for value in values]))]
            above, below = (question, other) if taken[place] else (other, question)
            bets = np.interp(chances.cumsum() / chances.sum(), *_USUAL_BETS)
            column = column_of(shoes.rules, dealer)
            yield IndexPlay(row, column, counts[place], above, below), float(gained @ bets)
            now = taken
        undecided = undecided * ~(asked & np.isin(met.counts, np.compress(now, counts)))


def _by_count(
    met: Met, weight: Floats, models: list[Floats]
) -> tuple[list[int], NDArray[Any], list[NDArray[Any]]]:
    """The counts that come up, their chances, and each move's value times that chance."""
    place = met.counts.clip(-MAX_COUNT, MAX_COUNT) + MAX_COUNT
    chances = np.bincount(place, weight)
    (found,) = chances.nonzero()
    # einsum, because a matrix product would start threads that cost more than they save
    values = [
        np.bincount(place, weight * np.einsum("f,fs", m, met.features))[found] for m in models
    ]
    return (found - MAX_COUNT).tolist(), chances[found], values


def _crossing(gains: Floats) -> tuple[int, NDArray[np.bool]]:
    """Where to start or stop making a move with these gains, and at which counts it is made."""
    below = np.concatenate([[0], gains.cumsum()])
    start, stop = int(below.argmin()), int(below.argmax())
    places = np.arange(len(gains))
    if below[-1] - below[start] >= below[stop]:
        return start, places >= start
    return stop, places < stop
