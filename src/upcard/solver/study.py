"""The solver's functions, taking tables and cards as people name them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from upcard.engine import BadInput, Card, Hand, Move, Rules, legal_moves, parse_cards
from upcard.engine.cards import check_in_shoe, spell
from upcard.engine.errors import quoted, way_out
from upcard.engine.keys import keys_of
from upcard.engine.moves import is_blackjack
from upcard.solver.basic import CellValues, chart_cells, derive_chart
from upcard.solver.decision import (
    best_move,
    dealer_chances,
    move_values,
    ranked,
    standing_value,
)
from upcard.solver.opening import round_value
from upcard.solver.upcard_values import shoe_without
from upcard.strategy.chart import Chart
from upcard.tables import TableLike, rules_of

__all__ = [
    "CellValues",
    "HandValues",
    "RuleValue",
    "basic_chart",
    "best_move",
    "chart_cells",
    "dealer_chances",
    "edge",
    "hand_values",
    "move_values",
    "ranked",
    "rule_values",
]

Cards = str | Card | Iterable[Card]
Strategy = Literal["optimal", "basic"] | Chart


class RuleValue(NamedTuple):
    key: str
    value: object
    worth: float  # what it adds to the return, after the rules before it


class HandValues(NamedTuple):
    hand: Hand
    upcard: Card
    best: Move | None  # None if the hand has no move left
    ev: dict[Move, float]  # each legal move, the best first
    value: float  # of the hand, played perfectly
    dealer: dict[str, float]  # the chances of "17" to "21", "blackjack" and "bust"
    insurance: float | None  # what taking it gains, where it is offered


def edge(table: TableLike = "vegas", strategy: Strategy = "optimal", seen: Cards = ()) -> float:
    """The player's exact expected gain on the next round, in bets, with the `seen` cards gone.

    "optimal" is perfect play for those cards, insurance included. "basic" follows the table's
    chart, and a `Chart` follows that one.
    """
    rules = rules_of(table)
    if not isinstance(strategy, Chart) and strategy not in ("optimal", "basic"):
        hint = way_out(str(strategy), ["optimal", "basic"])
        raise BadInput(f"There is no strategy {quoted(strategy)}. {hint}")
    gone = _cards(seen)
    check_in_shoe(gone, rules.decks)
    chart = derive_chart(rules) if strategy == "basic" else strategy
    values = tuple(card.value for card in gone)
    return _edge(rules, chart if isinstance(chart, Chart) else None, values)


def rule_values(table: TableLike = "vegas") -> list[RuleValue]:
    """What each rule that differs from the defaults is worth with perfect play.

    The rules are applied one after another, so their worths add up to the whole difference.
    """
    rules, so_far = rules_of(table), Rules()
    before, worths = edge(so_far), []
    for key in keys_of(Rules):
        if (value := getattr(rules, key)) != getattr(so_far, key):
            so_far = replace(so_far, **{key: value})
            after = edge(so_far)
            worths.append(RuleValue(key, value, after - before))
            before = after
    return worths


def basic_chart(table: TableLike = "vegas") -> Chart:
    """Basic strategy, derived for the table."""
    return derive_chart(rules_of(table))


def hand_values(table: TableLike, hand: Cards, upcard: Cards, seen: Cards = ()) -> HandValues:
    """The exact value of each legal move, and the dealer's chances, with `seen` cards gone too.

    At a table with a peek, all but the insurance are given that the dealer has no blackjack.
    """
    rules, held, shown, gone = rules_of(table), Hand(_cards(hand)), _cards(upcard), _cards(seen)
    _check_hand(rules, held, shown)
    check_in_shoe([*held.cards, *shown, *gone], rules.decks)
    up, others = shown[0].value, [card.value for card in gone]
    legal = legal_moves(rules, held, up)
    ev = ranked(move_values(rules, held, up, legal, seen=others)) if legal else {}
    best = next(iter(ev), None)
    value = ev[best] if best else standing_value(rules, held, up, others)
    dealer = dealer_chances(rules, up, [*held.values, *others], after_peek=True)
    insurance = None
    paid_at_once = rules.blackjack_always_wins and is_blackjack(rules, held)
    if up == 1 and rules.offers_insurance and len(held.cards) == 2 and not paid_at_once:
        choice = (Move.INSURE, Move.DECLINE)
        insurance = move_values(rules, held, up, choice, seen=others)[Move.INSURE]
    return HandValues(held, shown[0], best, ev, value, dealer, insurance)


@lru_cache(32)
def _edge(rules: Rules, chart: Chart | None, gone: tuple[int, ...]) -> float:
    return round_value(rules, shoe_without(rules, gone), chart)


def _cards(cards: Cards) -> tuple[Card, ...]:
    if isinstance(cards, str):
        return parse_cards(cards)
    listed = (cards,) if isinstance(cards, Card) else cards
    return parse_cards(" ".join(map(str, listed)))


def _check_hand(rules: Rules, hand: Hand, shown: tuple[Card, ...]) -> None:
    if len(shown) != 1:
        raise BadInput(f"The dealer shows one card, not {len(shown)}. Give just the upcard.")
    if len(hand.cards) < 2:
        raise BadInput('A hand has two cards or more. Put them in quotes, like "T 6".')
    cards = quoted(spell(hand.cards))
    if hand.is_bust:
        raise BadInput(f"{cards} is bust, at {hand.total}. Give a hand of 21 or less.")
    if 0 < rules.charlie < len(hand.cards):
        raise BadInput(f"{cards} has too many cards: {rules.charlie} win at once at this table.")
