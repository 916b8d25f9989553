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
from upcard.solver.splits.suited_resplits import value_by_suits
from upcard.solver.upcard_values import UpcardValues, refuse_if_order_matters

_NO_PRUNING = [0.0] * SLOTS  # as `min_chances`: no hand is too rare to be valued
# These two only decide how quickly a hopeless split is seen to be one, never what is answered.
_CLEAR_GAP = 0.03
_MIN_CHANCE_PER_GAP = 0.01


def split_values(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, Played],
    floors: Sequence[float] | None = None,
) -> Floats:
    """Each split's value by [rank, first card's suit, second's], on the scale of `Played.values`.

    Without a policy, `guides` has the values of unsplit hands with each stake. A split that is
    proven to be worth less than `floors[rank]` gets some value below that.
    """
    if floors is None or against.tabulation.shared_loss:
        values = _run_jobs(against, splitting, guides, _NO_PRUNING)
    else:
        values = _bound_or_run_jobs(against, splitting, guides, floors)
    if against.tabulation.shared_loss:
        # Few tables need it, and its kernels would be compiled along with the others.
        from upcard.solver.splits.shared_loss import add_shared_loss

        add_shared_loss(against, splitting, guides, floors, values)
    best: Floats = np.maximum(values[..., 0], values[..., 1])  # of the two `PairSplit.limits`
    for pair in splitting.pairs:
        if pair.only_suits:
            best[pair.rank] = value_by_suits(against, pair)
    return best


def _bound_or_run_jobs(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, Played],
    floors: Sequence[float],
) -> Floats:
    """Tries a quick upper bound for each hopeless split, and values it in full if that fails."""
    min_chances = _min_chances(against, guides, floors)
    values = _run_jobs(against, splitting, guides, min_chances)
    bounds = values.reshape(SLOTS, -1).tolist()
    unproven = [r for r in range(SLOTS) if min_chances[r] and max(bounds[r]) >= floors[r]]
    if unproven:
        only_those = [0.0 if rank in unproven else inf for rank in range(SLOTS)]
        values[unproven] = _run_jobs(against, splitting, guides, only_those)[unproven]
    return values


def _run_jobs(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, Played],
    min_chances: list[float],
) -> Floats:
    """Values by [rank, first card's suit, second card's suit, limit], less any shared loss.

    Hands that are rarer than `min_chances[rank]` count as the best there is, which gives a bound.
    """
    suits = against.tabulation.kinds.most_suits
    values = np.zeros((SLOTS, suits, suits, 2))
    for start, jobs in splitting.by_stake.items():
        setup = against.kernel_setup(against.split_table, guides[start] if guides else None)
        refuse_if_order_matters(against.rules, split(setup, jobs, np.array(min_chances), values))
    if against.may_run_out(against.rules.max_hands):
        for pair in splitting.pairs:
            if against.shoe.values[pair.rank] > 1:
                trees = [play_split_hands(against, job, guides) for job in pair.jobs]
                check_cannot_run_out(
                    against.tabulation, against.dealer, against.shoe, trees, pair.limits[0]
                )
    return values


def _min_chances(
    against: UpcardValues, guides: Mapping[Hand, Played], floors: Sequence[float]
) -> list[float]:
    """By rank, the chance under which a hand need not be valued to prove that its split loses.

    A split is worth about two hands of one card. The further that is below the floor, the more
    hands can be counted as the best there is, and still leave the split below it.
    """
    nodes, gaps = against.tabulation.one_card_hands, list(floors)
    for guide in guides.values():
        alone = guide.values[nodes, BEST].tolist()
        gaps = [gap - value * 2 / len(guides) for gap, value in zip(gaps, alone, strict=True)]
    per_gap = _MIN_CHANCE_PER_GAP / against.table.most_won**2
    return [gap * per_gap if gap > _CLEAR_GAP else 0.0 for gap in gaps]
