"""The solver's functions, taking tables and cards as people name them."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from upcard.engine import VALUES, BadInput, Card, Rules, card_of
from upcard.engine.cards import CardsLike, check_in_shoe, read_cards
from upcard.engine.errors import quoted, way_out
from upcard.engine.keys import keys_of
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.basic import derive_chart
from upcard.solver.cells import chart_cells
from upcard.solver.decision import LiveShoe, dealer_chances, move_values
from upcard.solver.opening import round_value
from upcard.solver.questions import describe_hand, read_hands
from upcard.solver.results import HandValues, RuleValue
from upcard.strategy.chart import Chart
from upcard.strategy.policy import Policy
from upcard.tables import TableLike, rules_of

if TYPE_CHECKING:
    from upcard.strategy.loading import PolicyLike

__all__ = [
    "basic_chart",
    "chart_cells",
    "dealer_chances",
    "edge",
    "hand_values",
    "move_values",
    "removal_effects",
    "rule_values",
]

_NAMES = ("optimal", "basic")


def edge(
    table: TableLike = "vegas",
    strategy: "Literal['optimal', 'basic'] | PolicyLike" = "optimal",
    seen: CardsLike = (),
    **keys: object,
) -> float:
    """The player's exact expected gain on the next round, in bets, with the `seen` cards gone.

    "optimal" is perfect play for those cards, insurance included. "basic" follows the table's
    chart. Any other strategy is a `Chart`, a chart's file, a function, a dict or a list.
    """
    rules, gone = rules_of(table, **keys), read_cards(seen)
    policy = _policy(rules, strategy)
    check_in_shoe(gone, rules.decks, rules.deck)
    return exact_return(rules, policy, gone)


def rule_values(table: TableLike = "vegas", **keys: object) -> list[RuleValue]:
    """What each rule that differs from the defaults is worth with perfect play.

    The rules are applied one after another, so their worths add up to the whole difference.
    """
    rules, so_far = rules_of(table, **keys), Rules()
    edge(rules)  # if it is refused, it is the table that should be named
    before, worths = edge(so_far), []
    waiting = [key for key in keys_of(Rules) if getattr(rules, key) != getattr(so_far, key)]
    while waiting:
        key, so_far = _next_rule(so_far, rules, waiting)
        waiting.remove(key)
        after = edge(so_far)
        worths.append(RuleValue(key, getattr(rules, key), after - before))
        before = after
    return worths


def removal_effects(
    table: TableLike = "vegas", chart: Policy | None = None, **keys: object
) -> tuple[float, ...]:
    """How the return changes when one card of each value leaves the full shoe, aces first.

    Play follows the `chart`, or is perfect without one.
    """
    rules = rules_of(table, **keys)
    full = exact_return(rules, chart, ())
    if not rules.shoe_size:
        return (0.0,) * len(VALUES)
    return tuple(exact_return(rules, chart, (card_of(value),)) - full for value in VALUES)


def basic_chart(table: TableLike = "vegas", **keys: object) -> Chart:
    """Basic strategy, derived for the table."""
    return derive_chart(rules_of(table, **keys))


def hand_values(
    table: TableLike,
    hand: CardsLike,
    upcard: CardsLike,
    seen: CardsLike = (),
    *,
    doubles: int = 0,
    **keys: object,
) -> HandValues:
    """The exact value of each legal move, and the dealer's chances, with `seen` cards gone too.

    `upcard` is both of the dealer's cards where both are face up. At a table with a peek, all but
    the insurance are given that the dealer has no blackjack.
    """
    rules, gone = rules_of(table, **keys), read_cards(seen)
    held, dealer = read_hands(rules, hand, upcard, gone, doubles)
    return describe_hand(rules, held, dealer, LiveShoe(rules, gone))


def _policy(rules: Rules, strategy: "PolicyLike") -> Policy | None:
    if isinstance(strategy, str) and strategy in _NAMES:
        return derive_chart(rules) if strategy == "basic" else None
    if isinstance(strategy, str) and strategy.isalpha() and not Path(strategy).exists():
        raise BadInput(f"There is no strategy {quoted(strategy)}. {way_out(strategy, _NAMES)}")
    from upcard.strategy.loading import load_policy  # it brings in all the readers of files

    return load_policy(strategy, rules, derive_chart)


def _next_rule(so_far: Rules, rules: Rules, waiting: list[str]) -> tuple[str, Rules]:
    """The first waiting key that can be applied and solved now, and the rules with it applied."""
    for key in waiting[:-1]:
        try:
            more = replace(so_far, **{key: getattr(rules, key)})
            edge(more)
        except BadInput:  # it must wait for another
            continue
        return key, more
    return waiting[-1], replace(so_far, **{waiting[-1]: getattr(rules, waiting[-1])})


@lru_cache(64)
def exact_return(rules: Rules, policy: Policy | None, gone: tuple[Card, ...]) -> float:
    """The return of one round with those cards gone. Without a policy, play is perfect."""
    return round_value(rules, shoe_without(rules, gone), policy)
