"""Questions that the solver's worker and this process must answer alike.

The worker is sent this file's text, so it imports nothing of the tests.
"""

from hashlib import sha256

from msgspec import convert

from upcard.analysis.indices.generate import generate_indices
from upcard.analysis.planning.planner import Planner
from upcard.analysis.planning.request import read_requests
from upcard.analysis.short_chart import short_chart_for
from upcard.analysis.side_counts import side_bet_by_count
from upcard.engine import BadInput, Rules
from upcard.sim.simulation import simulate
from upcard.solver.answers import answers_for
from upcard.solver.study import edge, hand_values
from upcard.tables import load_table


def exact(keys):
    """A table's returns, and a pair's values for the cards seen; or else the refusal."""
    rules = convert(keys, Rules)
    dealer = "6 9" if rules.exposes_hole_card else "6"
    try:
        values = hand_values(rules, "8 8", dealer, seen="2 3 K 5" if rules.shoe_size else ())
        return [edge(rules), edge(rules, "basic"), *values.ev.values()]
    except BadInput as error:
        return str(error)


def kept(name):
    """What is worked out once for a table, and kept."""
    table = load_table(name)
    return [*answers_for(table.rules).removal, short_chart_for(table).ev]


def indices(table, system):
    return [str(play) for play in generate_indices(table, system)[:18]]


def side_bet(table, name):
    return [at.ev for at in side_bet_by_count(table, name, "hilo").by_count]


def simulated(table, options):
    """A digest of every tally, as a counter's run to megabytes."""
    result = simulate(table, 600_000, seed=7, **options)
    figures = [result.tallies.tolist(), None if result.luck is None else result.luck.tolist()]
    return sha256(repr(figures).encode()).hexdigest()


def planned(table, options):
    (plan,) = Planner().plans(read_requests(table, seed=7, **options))
    return repr((plan.bets, plan.win_per_hour, plan.risk_of_ruin, plan.trip))
