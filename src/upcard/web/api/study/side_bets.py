"""A side bet's pay table and return, and its return at each count."""

from msgspec import Struct

from upcard.counting import SYSTEMS
from upcard.engine import BadInput
from upcard.engine.errors import quoted, way_out
from upcard.engine.side_bets import SIDE_BETS, odds_in_words
from upcard.solver.side_bets import side_bet_odds
from upcard.tables import Table
from upcard.web.api.study.answering import Bar, with_true_minus
from upcard.web.api.visitor import Visitor


class SideAsked(Struct):
    side: str = ""  # by default, the first that the table offers
    count: str = ""


def odds(visitor: Visitor, asked: SideAsked) -> object:
    """The side bet from a full shoe, which needs no solver."""
    table = visitor.table
    offered = [side_bet.name for side_bet in table.side_bets]
    side_bet = table.house.side_bet(asked.side or [*offered, *SIDE_BETS][0])
    ev, lines = side_bet_odds(table.rules, side_bet)
    return {
        "side": side_bet.name,
        "sides": [(name, kind.title) for name, kind in SIDE_BETS.items()],
        "counts": [(name, system.title) for name, system in SYSTEMS.items()],
        "about": side_bet.kind.about,
        "sentence": f"From a full shoe it {'wins' if ev > 0 else 'loses'} ${abs(ev) * 100:.2f} "
        "for every $100 that you bet on it.",
        "lines": [(line.label, odds_in_words(line.pays), f"{line.chance:.4%}") for line in lines],
    }


def by_count(visitor: Visitor, asked: SideAsked) -> object:
    if asked.count not in SYSTEMS:  # anything else could name a file
        raise BadInput(f"There is no count {quoted(asked.count)}. {way_out(asked.count, SYSTEMS)}")
    return visitor.study.ask(_by_count, visitor.table, asked)


def _by_count(table: Table, asked: SideAsked) -> dict[str, object]:
    from upcard.analysis.side_counts import side_bet_by_count
    from upcard.reports.side_bets import counts_shown, trigger_in_words

    found = side_bet_by_count(table, asked.side, asked.count)
    shown = counts_shown(found)
    longest = max(0.05, *(abs(at.ev) for at in shown))
    bars = [
        Bar(
            label=with_true_minus(f"{at.count:+}") if at.count else "0",
            text=with_true_minus(f"{at.ev:+.1%}"),
            length=at.ev / longest,
            note=f"{at.frequency:.1%} of rounds",
            is_best=at.count == found.trigger,
        )
        for at in reversed(shown)
    ]
    return {
        "trigger": trigger_in_words(found),
        "bars": bars,
        "basis": f"Count: {found.convention}.",
    }
