"""A plan as a card to take along: the chart, the index plays and the bets."""

from matplotlib.figure import Figure

from upcard.planning.plan import Plan
from upcard.reports.chart_picture import card_figure
from upcard.solver.study import basic_chart


def plan_card(plan: Plan) -> Figure:
    """Where no bets keep to the risk, the card has none."""
    chart, bets = basic_chart(plan.table), plan.bets or ()
    return card_figure(plan.table, chart, plan.index_plays, bets, plan.count)
