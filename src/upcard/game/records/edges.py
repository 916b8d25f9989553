"""What a table keeps of every $100 bet: its edge by the chart, from a full shoe.

A lobby shows the edges that are known, and asks the solver for the rest once it is drawn.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec import Struct, json

from upcard.engine import Rules, UpcardError
from upcard.system import cache as disk

# Only the static site has this file. It is written when the site is built.
SHIPPED = Path(__file__).with_name("edges.json")


class Edge(Struct, frozen=True):
    label: str  # "House edge" or "Your edge"
    figure: str  # "0.41%"
    is_gain: bool  # for the player
    sentence: str
    kept: str  # of every $100 bet: "$0.41", or "-$19.60" where the house loses
    keeps: str  # "Keeps $0.41 per $100 bet"


def edge_in_words(ev: float) -> Edge:
    """The words for a table where the player's return a round, by the chart, is `ev`."""
    dollars, is_gain = f"${abs(ev) * 100:.2f}", ev > 0
    return Edge(
        label="Your edge" if is_gain else "House edge",
        figure=f"{abs(ev):.2%}",
        is_gain=is_gain,
        sentence=f"By the chart you {'win' if is_gain else 'lose'} {dollars} for every $100 that "
        "you bet, on average.",
        kept=f"-{dollars}" if is_gain else dollars,
        keeps=f"{'Gives' if is_gain else 'Keeps'} {dollars} per $100 bet",
    )


def known_edge(rules: Rules) -> Edge | None:
    """The edge, if it has been worked out before. This never needs the solver."""
    if _key_of(rules) in _shipped():
        return edge_in_words(_shipped()[_key_of(rules)])
    saved = disk.load(_path_of(rules))
    return edge_in_words(json.decode(saved)) if saved else None


def solve_edge(rules: Rules) -> Edge | None:
    """Work the edge out and keep it. There is none for rules that the solver refuses."""
    ev = _solved(rules)
    if ev is None:
        return None
    disk.save(_path_of(rules), json.encode(ev))
    return edge_in_words(ev)


def edges_to_ship(tables: Iterable[Rules]) -> bytes:
    """The content of the `SHIPPED` file for a site with these tables."""
    edges = {_key_of(rules): _solved(rules) for rules in tables}
    return json.encode({rules: ev for rules, ev in edges.items() if ev is not None})


def _solved(rules: Rules) -> float | None:
    from upcard.solver.study import edge

    try:
        return edge(rules, "basic")
    except UpcardError:  # the rules are refused, or Numba is missing: the lobby does without
        return None


def _key_of(rules: Rules) -> str:
    """Not `repr`, which differs between equal rules when a file spells a default out."""
    return json.encode(rules).decode()


def _path_of(rules: Rules) -> Path:
    return disk.path_for(rules, code="solver.study", suffix=".edge")


@cache
def _shipped() -> dict[str, float]:
    return json.decode(SHIPPED.read_bytes(), type=dict[str, float]) if SHIPPED.exists() else {}
