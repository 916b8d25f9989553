"""Putting a spot's finished hands together, one at a time, for the kernel and the stepper."""

from typing import Any

from upcard.jit.compiled import inner
from upcard.sim.automaton.layout import ALONE, WITH_ANOTHER


@inner
def add_claim(claims: Any, result: Any, claim: Any, pair_claim: Any) -> tuple[Any, Any]:
    """The table's `claim` on the dealer, and what one more hand at this spot could add to it."""
    alone, with_another = claims[result, ALONE], claims[result, WITH_ANOTHER]
    return claim | alone | with_another & pair_claim, pair_claim | with_another


@inner
def add_pay(paid: Any, most_lost: Any, net: Any, lost: Any) -> tuple[Any, Any]:
    """The round's `net`, and what this spot has `lost`, which the rules may limit."""
    now_lost = max(lost + min(paid, 0), most_lost)
    return net + max(paid, 0) + now_lost - lost, now_lost
