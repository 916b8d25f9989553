"""Generating index plays: for each hand, the count at which another move becomes the best."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.indices.decisions import Chances, dealers_of, decisions, moves_for
from upcard.analysis.indices.shoes import Floats, Sample, SampledShoes
from upcard.counting import MAX_COUNT, Count, IndexPlay, Strategy
from upcard.counting.indices import QUESTIONS
from upcard.engine import BadInput, Hand, Move, Rules
from upcard.sim.options import CountLike, Number, OnProgress, read_count
from upcard.solver.study import basic_chart
from upcard.strategy.rows import Row, column_of
from upcard.tables import TableLike, rules_of

_RARE_CELL = 2e-5  # of rounds
_RARE_COUNT = 0.002  # each side of an index has at least this share of the hand's decisions
_PAIR_GAIN = 1e-3  # a pair departs from its total's index only for this much, each time it comes
# The plays are ranked by a bet that rises from 1 to 8 as this share of the counts falls below it.
_USUAL_BETS = [0.65, 0.96], [1, 8]


def generate_indices(
    table: TableLike = "vegas",
    count: CountLike = "hilo",
    *,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    start_count: Number | None = None,
    progress: OnProgress = lambda done, hands: None,
    **keys: object,
) -> tuple[IndexPlay, ...]:
    """The departures from the table's basic chart, the most valuable first."""
    rules, counted = (
        rules_of(table, **keys),
        read_count(count, deck_estimate, rounding, start_count),
    )
    if not rules.shoe_size:
        raise BadInput("Infinite decks have nothing to count. Try --set decks=6.")
    return plays_against(rules, counted, dealers_of(rules), progress)


def plays_against(
    rules: Rules, count: Count, dealers: Chances, progress: OnProgress
) -> tuple[IndexPlay, ...]:
    """The index plays against these hands of the dealer's, the most valuable first."""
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
    fit = shoes.fit(example, dealer, legal[example])
    if not fit:
        return
    sample = shoes.sample(list(hands), np.array(list(hands.values())), dealer)
    # A counter asks about one move at a time. Each question is for the hands not yet decided.
    undecided, moves = sample.weight / len(sample.weight), list(legal[example])
    for question in [move for move in QUESTIONS if move in fit]:
        if len(moves) == 1:
            break
        is_asked = np.array([question in legal[hand] for hand in hands])[sample.hand]
        counts, chances, values = _by_count(
            sample, np.where(is_asked, undecided, 0), {move: fit[move] for move in moves}
        )
        made = np.array([so_far.decide(example, dealer, moves, c).move is question for c in counts])
        moves.remove(question)
        if not counts:
            continue
        gains = values[question] - np.max([values[move] for move in moves], axis=0)
        place, should_be_made = _crossing(gains)
        gained = np.where(should_be_made, gains, 0) - np.where(made, gains, 0)
        smaller_side = min(chances[:place].sum(), chances[place:].sum()) / chances.sum()
        follows_total = row and row.kind == "pair" and question is not Move.SPLIT
        if smaller_side > _RARE_COUNT and gained.sum() > (_PAIR_GAIN if follows_total else 0):
            is_made_above = should_be_made[place]
            nearest = place - 1 if is_made_above else place
            other = max(moves, key=lambda move: values[move][nearest])
            above, below = (question, other) if is_made_above else (other, question)
            bets = np.interp(chances.cumsum() / chances.sum(), *_USUAL_BETS)
            column = column_of(shoes.rules, dealer)
            yield IndexPlay(row, column, counts[place], above, below), float(gained @ bets)
            made = should_be_made
        is_decided = is_asked & np.isin(sample.counts, np.compress(made, counts))
        undecided = np.where(is_decided, 0, undecided)


def _by_count(
    sample: Sample, weight: Floats, fit: dict[Move, Floats]
) -> tuple[list[int], NDArray[Any], dict[Move, NDArray[Any]]]:
    """The counts that come up, their chances, and each move's value times that chance."""
    place = sample.counts + MAX_COUNT
    chances = np.bincount(place, weight)
    (found,) = chances.nonzero()
    values = {
        move: np.bincount(place, weight * np.einsum("f,fs", weights, sample.features))[found]
        for move, weights in fit.items()
    }
    return (found - MAX_COUNT).tolist(), chances[found], values


def _crossing(gains: Floats) -> tuple[int, NDArray[np.bool]]:
    """Where to start or stop making a move with these gains, and at which counts it is made."""
    below = np.concatenate([[0], gains.cumsum()])
    start, stop = int(below.argmin()), int(below.argmax())
    places = np.arange(len(gains))
    if below[-1] - below[start] >= below[stop]:
        return start, places >= start
    return stop, places < stop
