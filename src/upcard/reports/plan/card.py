"""A plan as a card to take along: the chart, the index plays and the bets."""

from matplotlib.figure import Figure

from upcard.analysis.planning.plan import Plan
from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.counting.bet_lines import bet_lines
from upcard.reports.chart.picture import card_figure
from upcard.solver.study import basic_chart


def plan_card(plan: Plan) -> Figure:
    """Where no bets keep to the risk, the card has none."""
    bets = _bets(plan) if plan.bets else []
    return card_figure(plan.table, basic_chart(plan.table), plan.index_plays, bets, plan.count)


def _bets(plan: Plan) -> list[tuple[str, str]]:
    request, lines = plan.request, bet_lines(plan.bets or ())
    if not plan.count:
        is_flat = request.progression == "flat"
        lines = [("Every round" if is_flat else "Base bet", lines[0][1])]
        lines += [("", PROGRESSIONS[request.progression].title)] * (not is_flat)
    return lines + [("", f"on each of {request.spots} spots")] * (request.spots > 1)
