"""Blackjack, as a small typed library."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from upcard.analysis.indices.generate import generate_indices
    from upcard.analysis.side_counts import side_bet_by_count
    from upcard.engine import (
        BadInput,
        Card,
        Hand,
        Move,
        Outcome,
        Round,
        Rules,
        Shoe,
        SideBet,
        Spot,
        parse_cards,
    )
    from upcard.notebook.charts import basic_chart, short_chart
    from upcard.notebook.hands import hand_values
    from upcard.notebook.histories import history
    from upcard.notebook.plans import plan
    from upcard.notebook.rounds import replay
    from upcard.notebook.simulations import simulate
    from upcard.solver.study import edge, rule_values
    from upcard.strategy.player import Observation, Player, observe
    from upcard.tables import Table, load_table

__all__ = [
    "BadInput",
    "Card",
    "Hand",
    "Move",
    "Observation",
    "Outcome",
    "Player",
    "Round",
    "Rules",
    "Shoe",
    "SideBet",
    "Spot",
    "Table",
    "basic_chart",
    "edge",
    "generate_indices",
    "hand_values",
    "history",
    "load_table",
    "observe",
    "parse_cards",
    "plan",
    "replay",
    "rule_values",
    "short_chart",
    "side_bet_by_count",
    "simulate",
]

# A name is loaded when it is first used, so that importing this stays light.
_HOMES = {
    **dict.fromkeys(["Observation", "Player", "observe"], "strategy.player"),
    **dict.fromkeys(["Table", "load_table"], "tables"),
    **dict.fromkeys(["edge", "rule_values"], "solver.study"),
    "generate_indices": "analysis.indices.generate",
    **dict.fromkeys(["basic_chart", "short_chart"], "notebook.charts"),
    "hand_values": "notebook.hands",
    "history": "notebook.histories",
    "plan": "notebook.plans",
    "replay": "notebook.rounds",
    "side_bet_by_count": "analysis.side_counts",
    "simulate": "notebook.simulations",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'upcard' has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"upcard.{_HOMES.get(name, 'engine')}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
