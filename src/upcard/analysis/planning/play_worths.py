"""What each of a plan's index plays is worth with the plan's own bets."""

from fractions import Fraction

from upcard.analysis.indices.generate import rank_plays
from upcard.analysis.indices.worth import Worths
from upcard.analysis.planning.plan import Plan
from upcard.counting import MAX_COUNT, Step


def play_worths(plan: Plan) -> Worths:
    """The dollars a round that each play adds, with no errors. The most valuable is first."""
    setup, bets = plan.request.setup, plan.bets or plan.safest_bets
    if not (bets and plan.count and plan.index_plays):
        return {}
    lowest, *higher = (Step(bet.count, Fraction(bet.dollars), bet.spots) for bet in bets)
    in_dollars = setup.flat_ramp._replace(steps=(lowest._replace(count=-MAX_COUNT), *higher))
    return rank_plays(
        plan.index_plays, plan.table.rules, plan.count, in_dollars, setup.fewest_spots, setup.others
    )
