"""Blackjack, as a small typed library."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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
    from upcard.indices.generate import generate_indices
    from upcard.sim.simulation import simulate
    from upcard.solver.study import basic_chart, edge, hand_values, rule_values
    from upcard.tables import Table, load_table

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

# Lightest first: Numba is loaded only for a name that needs it.
_HOMES = ("engine", "tables", "solver.study", "sim.simulation", "indices.generate")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
    homes = (import_module(f"upcard.{home}") for home in _HOMES)
    globals()[name] = found = next(getattr(home, name) for home in homes if hasattr(home, name))
    return found


def __dir__() -> list[str]:
    return __all__
