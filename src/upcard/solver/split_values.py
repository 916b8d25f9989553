"""What splitting is worth: the greater of splitting again whenever allowed, and never."""

from collections.abc import Mapping

import numpy as np

from upcard.engine import Hand
from upcard.solver.played import Played
from upcard.solver.shared_loss import add_shared_loss
from upcard.solver.split_jobs import Splitting
from upcard.solver.suited_resplits import value_by_suits
from upcard.solver.upcard_values import UpcardValues
from upcard.solver.valuing import BEST
from upcard.tabulate.hands import SLOTS, Floats

_EXACT = np.zeros(SLOTS)
# These two only decide how quickly a hopeless split is seen to be one, never what is answered.
_CLEAR_GAP = 0.03
_RAREST_PER_GAP = 0.01


def split_values(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, Played],
    floors: Floats | None = None,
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
        values = against.split(splitting, guides, rarest)
        if (unproven := (rarest > 0) & (values.max(axis=(1, 2, 3)) >= floors)).any():
            exact = against.split(splitting, guides, np.where(unproven, 0.0, np.inf))
            values[unproven] = exact[unproven]
    best: Floats = values.max(axis=-1)
    for pair in splitting.pairs:
        if pair.only_suits:
            best[pair.rank] = value_by_suits(against, pair)
    return best


def _rarest(against: UpcardValues, guides: Mapping[Hand, Played], floors: Floats) -> Floats:
    """A split is worth about two hands of one card. The worse that is, the less proof it takes."""
    nodes, guess = against.tabulation.one_card_hands, np.zeros(SLOTS)
    for guide in guides.values():
        guess += np.where(guide.class_of[nodes], guide.values[nodes, BEST], 1.0) * (2 / len(guides))
    gap = floors - guess
    return np.where(gap > _CLEAR_GAP, gap * _RAREST_PER_GAP / against.table.most_won**2, 0.0)
