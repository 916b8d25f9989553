"""What splitting is worth: the greater of splitting again whenever allowed, and never."""

from collections.abc import Mapping, Sequence
from math import inf

import numpy as np

from upcard.engine import Hand
from upcard.solver.arrays.hands import SLOTS, Floats
from upcard.solver.kernel.play import Played, split
from upcard.solver.kernel.valuing import BEST
from upcard.solver.shoe_exhaustion import check_cannot_run_out
from upcard.solver.splits.jobs import Splitting, play_split_hands
from upcard.solver.splits.shared_loss import add_shared_loss
from upcard.solver.splits.suited_resplits import value_by_suits
from upcard.solver.upcard_values import UpcardValues, check_found

_EXACT = np.zeros(SLOTS)
# These two only decide how quickly a hopeless split is seen to be one, never what is answered.
_CLEAR_GAP = 0.03
_RAREST_PER_GAP = 0.01


def split_values(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, Played],
    floors: Sequence[float] | None = None,
) -> Floats:
    """[rank, first card's suit, second card's suit], on the scale of `Played.values`.

    A split that is proven to be worth less than `floors[rank]` gets some value below it.
    """
    if against.tabulation.shared_loss:
        values = _run_jobs(against, splitting, guides, _EXACT)
        add_shared_loss(against, splitting, guides, floors, values)
    elif floors is None:
        values = _run_jobs(against, splitting, guides, _EXACT)
    else:
        rarest = _rarest(against, guides, floors)
        values = _run_jobs(against, splitting, guides, np.array(rarest))
        bounds = values.reshape(SLOTS, -1).tolist()
        if unproven := [r for r in range(SLOTS) if rarest[r] and max(bounds[r]) >= floors[r]]:
            only_those = np.array([0 if rank in unproven else inf for rank in range(SLOTS)], float)
            values[unproven] = _run_jobs(against, splitting, guides, only_those)[unproven]
    best: Floats = np.maximum(values[..., 0], values[..., 1])
    for pair in splitting.pairs:
        if pair.only_suits:
            best[pair.rank] = value_by_suits(against, pair)
    return best


def _run_jobs(
    against: UpcardValues, splitting: Splitting, guides: Mapping[Hand, Played], min_chance: Floats
) -> Floats:
    """Values by [rank, first card's suit, second card's suit, limit], less any shared loss.

    Hands that are rarer than `min_chance[rank]` are left out, which gives an upper bound.
    """
    suits = max(map(len, against.tabulation.kinds.of_value))
    values = np.zeros((SLOTS, suits, suits, 2))
    for start, jobs in splitting.by_stake.items():
        setup = against.kernel_setup(against.split_table, guides[start] if guides else None)
        check_found(against.rules, split(setup, jobs, min_chance, values))
    if against.may_run_out(against.rules.max_hands):
        for pair in splitting.pairs:
            if against.shoe.values[pair.rank] > 1:
                trees = [play_split_hands(against, job, guides) for job in pair.jobs]
                check_cannot_run_out(
                    against.tabulation, against.dealer, against.shoe, trees, pair.limits[0]
                )
    return values


def _rarest(
    against: UpcardValues, guides: Mapping[Hand, Played], floors: Sequence[float]
) -> list[float]:
    """A split is worth about two hands of one card. The worse that is, the less proof it takes."""
    nodes, gaps = against.tabulation.one_card_hands, list(floors)
    for guide in guides.values():
        alone = guide.values[nodes, BEST].tolist()
        gaps = [gap - value * 2 / len(guides) for gap, value in zip(gaps, alone, strict=True)]
    per_gap = _RAREST_PER_GAP / against.table.most_won**2
    return [gap * per_gap if gap > _CLEAR_GAP else 0.0 for gap in gaps]
