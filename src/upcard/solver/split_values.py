"""What splitting is worth: the greater of splitting again whenever allowed, and never."""

from collections.abc import Mapping, Sequence
from math import inf

import numpy as np

from upcard.engine import Hand
from upcard.solver.arrays.hands import SLOTS, Floats
from upcard.solver.played import Played
from upcard.solver.shared_loss import add_shared_loss
from upcard.solver.split_jobs import Splitting
from upcard.solver.suited_resplits import value_by_suits
from upcard.solver.upcard_values import UpcardValues
from upcard.solver.valuing import BEST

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
        values = against.split(splitting, guides, _EXACT)
        add_shared_loss(against, splitting, guides, floors, values)
    elif floors is None:
        values = against.split(splitting, guides, _EXACT)
    else:
        rarest = _rarest(against, guides, floors)
        values = against.split(splitting, guides, np.array(rarest))
        bounds = values.reshape(SLOTS, -1).tolist()
        if unproven := [r for r in range(SLOTS) if rarest[r] and max(bounds[r]) >= floors[r]]:
            only_those = np.array([0 if rank in unproven else inf for rank in range(SLOTS)], float)
            values[unproven] = against.split(splitting, guides, only_those)[unproven]
    best: Floats = np.maximum(values[..., 0], values[..., 1])
    for pair in splitting.pairs:
        if pair.only_suits:
            best[pair.rank] = value_by_suits(against, pair)
    return best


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
