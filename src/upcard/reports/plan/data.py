"""A plan as plain data, for JSON. Beside each estimate stands its `_stderr`."""

from collections.abc import Sequence

from upcard.analysis.planning.plan import PERCENTILES, Estimate, Plan
from upcard.analysis.planning.reading import Bet
from upcard.reports.plan.words import answer_in_sentences


def plans_data(plans: Sequence[Plan]) -> dict[str, object]:
    return {
        "summary": answer_in_sentences(plans),
        "seed": plans[0].request.setup.seed,
        "plans": [plan_data(plan) for plan in plans],
    }


def plan_data(plan: Plan) -> dict[str, object]:
    trip, setup = plan.trip, plan.request.setup
    data: dict[str, object] = {
        "table": plan.table.name,
        "rounds": plan.rounds,
        "others": setup.others,
        "rounds_per_hour": setup.rounds_per_hour,
        "bets": _bets(plan.bets),
        "safest_bets": _bets(plan.safest_bets),
        "leave_below": setup.flat_ramp.leave_below,
        "index_plays": [str(each) for each in plan.index_plays],
    }
    for key, estimate in _estimates(plan).items():
        data[key] = None if estimate is None else float(estimate)
        data[f"{key}_stderr"] = None if estimate is None else estimate.stderr
    shares = [f"{share:.0%}" for share in PERCENTILES]
    return data | {
        "percentiles": dict(zip(shares, trip.percentiles, strict=True)) if trip else None,
        "trips": trip.trips if trip else 0,
        "differences": [{"rule": rule, "worth": worth} for rule, worth in plan.differences],
        "as_me": _errors(plan),
        "without_sides": plan_data(plan.without_sides) if plan.without_sides else None,
    }


def _estimates(plan: Plan) -> dict[str, Estimate | None]:
    trip = plan.trip
    return {
        "trip_bankroll": plan.trip_bankroll,
        "win_per_hour": plan.win_per_hour,
        "flawless_win_per_hour": plan.error_costs.flawless_win if plan.error_costs else None,
        "sd_per_hour": plan.sd_per_hour,
        "score": plan.score,
        "n0": plan.n0,
        "risk_of_ruin": plan.risk_of_ruin,
        "bankroll_needed": plan.bankroll_needed,
        "flat_return": plan.flat_return,
        "broke": plan.broke,
        "ahead": plan.ahead,
        "reached_goal": plan.reached_goal,
        "result": trip.result if trip else None,
        "money_bet": trip.money_bet if trip else None,
        "return_on_bets": trip.return_on_bets if trip else None,
    }


def _errors(plan: Plan) -> dict[str, object] | None:
    if not (errors := plan.request.errors):
        return None
    return {
        "moves_asked": errors.moves_asked,
        "counts_asked": errors.counts_asked,
        "miscounts": plan.request.setup.miscounts,
        "gain_by_drill": plan.error_costs.gain_by_drill if plan.error_costs else {},
        "first_drill": errors.first_drill,
    }


def _bets(bets: Sequence[Bet] | None) -> list[dict[str, float]] | None:
    if bets is None:
        return None
    return [
        {"count": count, "dollars": dollars if dollars % 1 else int(dollars), "spots": spots}
        for count, dollars, spots in bets
    ]
