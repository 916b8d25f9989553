"""Blackjack, as a small typed library."""

from importlib import import_module
from typing import TYPE_CHECKING

from upcard.engine import (
    BadInput,
    Card,
    Hand,
    Move,
    Outcome,
    Round,
    Rules,
    Shoe,
    parse_cards,
    replay,
)
from upcard.tables import Table, load_table

if TYPE_CHECKING:
    from upcard.sim.indices import generate_indices
    from upcard.sim.simulation import simulate
    from upcard.solver.study import basic_chart, edge, hand_values, rule_values

# These need Numba, which is loaded only when one of them is first used.
_COMPILED = {
    "basic_chart": "upcard.solver.study",
    "edge": "upcard.solver.study",
    "hand_values": "upcard.solver.study",
    "rule_values": "upcard.solver.study",
    "simulate": "upcard.sim.simulation",
    "generate_indices": "upcard.sim.indices",
}

__all__ = [
    "BadInput",
    "Card",
    "Hand",
    "Move",
    "Outcome",
    "Round",
    "Rules",
    "Shoe",
    "Table",
    "basic_chart",
    "edge",
    "generate_indices",
    "hand_values",
    "load_table",
    "parse_cards",
    "replay",
    "rule_values",
    "simulate",
]


def __getattr__(name: str) -> object:
    if name not in _COMPILED:
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
    return getattr(import_module(_COMPILED[name]), name)
