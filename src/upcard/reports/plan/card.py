"""A plan as a card to take along: the chart, the index plays and the bets."""

from typing import TYPE_CHECKING

from upcard.analysis.planning.plan import Plan
from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.engine import BadInput
from upcard.reports.plan.amounts import on_spots, rounded_up
from upcard.reports.plan.rows import Row, bet_rows
from upcard.sim.money import money
from upcard.solver.answers import answers_for
from upcard.strategy.chart import Chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plan_card(plan: Plan) -> "Figure":
    from upcard.reports.chart.picture import card_figure

    return card_figure(plan.table, card_chart(plan), plan.index_plays, card_bets(plan), plan.count)


def card_chart(plan: Plan) -> Chart:
    """The chart that the plan was played by, but never one made of the player's errors."""
    if plan.request.errors:
        return answers_for(plan.table.rules).chart
    if not isinstance(plan.chart, Chart):
        raise BadInput("A function has no cells to print on a card. Plan with a chart instead.")
    return plan.chart


def card_bets(plan: Plan) -> list[Row]:
    """The lines of the card's list of bets: when, and how much. There is always one."""
    request, lines = plan.request, bet_rows(plan)
    if not plan.bets:
        needed = plan.bankroll_needed
        return [*lines, ("Needs", rounded_up(needed))] if needed else [("Any", "no bets win")]
    if not plan.count:
        _, dollars, spots = plan.bets[0]
        bet = on_spots(dollars, spots)
        lines = [("Every round", bet)]
        if request.progression != "flat":
            lines = [("Base bet", bet), ("Then", PROGRESSIONS[request.progression].title)]
    return lines + [(side.title, money(dollars)) for side, dollars in request.sides]
