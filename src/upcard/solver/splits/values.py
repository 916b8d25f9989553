"""What splitting is worth: the greater of splitting again whenever allowed, and never."""

from collections.abc import Mapping

import numpy as np

from upcard.engine import Hand
from upcard.solver.arrays.hands import SLOTS, Floats
from upcard.solver.kernel.play import split
from upcard.solver.kernel.valuing import ValuedTree
from upcard.solver.shoe_exhaustion import check_cannot_run_out
from upcard.solver.splits.jobs import Splitting, unsplit
from upcard.solver.splits.suited_resplits import value_by_suits
from upcard.solver.upcard_values import UpcardValues, refuse_if_order_matters


def split_values(
    against: UpcardValues,
    splitting: Splitting,
    guides: Mapping[Hand, ValuedTree],
    *,
    skip_hopeless: bool = False,
) -> Floats:
    """Each split's value by [rank, first card's suit, second's], on the scale of a `ValuedTree`.

    Without a policy, `guides` has the values of unsplit hands with each stake. With
    `skip_hopeless`, a split that is proven to be worse than keeping the pair may get any value
    that is worse too.
    """
    tabulation = against.tabulation
    suits = tabulation.kinds.most_suits
    values = np.zeros((SLOTS, suits, suits, 2))  # the last axis is for `PairSplit.limits`
    is_one_sum = len(splitting.by_stake) == 1 and not tabulation.shared_loss
    may_bound = skip_hopeless and is_one_sum and tabulation.bust_pays_best
    for start, jobs in splitting.by_stake.items():
        setup = against.kernel_setup(against.split_table, guides.get(start))
        refuse_if_order_matters(against.rules, split(setup, jobs, may_bound, values))
    if against.may_run_out(against.rules.max_hands):
        _check_shoe_lasts(against, splitting, guides)
    if tabulation.shared_loss:
        # Few tables need it, and its kernels would be compiled along with the others.
        from upcard.solver.splits.shared_loss import add_shared_loss

        add_shared_loss(against, splitting, guides, skip_hopeless, values)
    best: Floats = np.maximum(values[..., 0], values[..., 1])
    for pair in splitting.pairs:
        if pair.only_suits:
            best[pair.rank] = value_by_suits(against, pair)
    return best


def _check_shoe_lasts(
    against: UpcardValues, splitting: Splitting, guides: Mapping[Hand, ValuedTree]
) -> None:
    """Refuses a shoe that one of these splits could use up."""
    for pair in splitting.pairs:
        if against.shoe.values[pair.rank] > 1:
            trees = [
                against.play(against.in_each_suit(half), plan, guide=guides.get(unsplit(half)))
                for half, plan, _ in pair.jobs
            ]
            check_cannot_run_out(
                against.tabulation, against.dealer, against.shoe, trees, pair.limits[0]
            )
