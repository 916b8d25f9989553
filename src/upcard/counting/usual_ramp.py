"""The ramp for a counter who has not chosen one: the setting `auto`."""

from fractions import Fraction
from math import ceil

from upcard.counting.count import Count
from upcard.counting.files.ramps import parse_ramp
from upcard.counting.ramp import Ramp, Step
from upcard.counting.systems import SYSTEMS
from upcard.engine import Rules

HILO_RAMP = "1:2,2:4,3:8,4:12"


def usual_ramp(rules: Rules, count: Count) -> Ramp:
    """The Hi-Lo ramp, with each step moved to the count that means the same in this system."""
    own, hilo = count.system.tag, SYSTEMS["hilo"].tag
    # How far this system's count moves, on average, when the Hi-Lo count moves by 1.
    slope = sum(own(card) * hilo(card) for card in rules.deck) / Fraction(
        sum(hilo(card) ** 2 for card in rules.deck)
    )
    if slope <= 0:  # its high counts are not the good ones
        return Ramp()
    half_shoe = Fraction(rules.shoe_size, 2 * len(rules.deck))  # in decks
    steps = {}
    for step in parse_ramp(HILO_RAMP).steps:
        alike = slope * step.count
        if not count.is_true:  # a running count is read with half of the shoe dealt
            alike = count.after(rules, ()).running + (count.drift + alike) * half_shoe
        steps[ceil(alike - Fraction(1, 2))] = step.units
    return Ramp(tuple(Step(*step) for step in steps.items()))
