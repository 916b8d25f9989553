"""Refusing rules that have no exact figure, and naming the keys that are to blame."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import asdict, replace

from upcard.engine import BadInput, Hand, Rules
from upcard.engine.cards import spell
from upcard.tables.values import written

Built = TypeVar("Built")


class Obstacle(Exception):
    """Something in the rules stands in the way. The message is a clause that says what."""


class RulesRefused(BadInput):
    """The rules can be played, but not solved or simulated."""


def build_or_refuse(rules: Rules, build: Callable[[Rules], Built]) -> Built:
    """Returns `build(rules)`. An `Obstacle` becomes a refusal that names the keys behind it."""
    try:
        return build(rules)
    except Obstacle as obstacle:
        raise refusal(_simplest_rules(rules, build), str(obstacle)) from None


def refusal(rules: Rules, why: str, lacking: str = "exact figure") -> RulesRefused:
    """An error that names the keys which differ from the defaults, the cut card aside."""
    usual = asdict(Rules(penetration=rules.penetration))
    keys = [
        f"{key} = {written(key, value)}"
        for key, value in asdict(rules).items()
        if value != usual[key]
    ]
    return RulesRefused(
        f"There is no {lacking} for these rules ({', '.join(keys) or 'the defaults'}): {why}. "
        "The table can still be played."
    )


def no_such_hand(hand: Hand) -> BadInput:
    """An error for a hand that has no class, or no saved answer."""
    return BadInput(f"No round at this table comes to that hand: {spell(hand.cards)}.")


def _simplest_rules(rules: Rules, build: Callable[[Rules], object]) -> Rules:
    """The rules with each key back at its default, except those that the obstacle needs."""
    for key, usual in reversed(asdict(Rules()).items()):  # a key comes after those that it needs
        if getattr(rules, key) == usual:
            continue
        try:
            simpler = replace(rules, **{key: usual})
            build(simpler)
        except Obstacle:
            rules = simpler
        except BadInput:  # another key cannot do without this one
            continue
    return rules
