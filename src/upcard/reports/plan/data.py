"""A plan as plain data, for JSON. Beside each estimate stands its `_stderr`."""

from collections.abc import Sequence

from upcard.analysis.planning import words
from upcard.analysis.planning.plan import SHARES, Estimate, Plan
from upcard.analysis.planning.typed import Bet


def plans_data(plans: Sequence[Plan]) -> dict[str, object]:
    return {
        "summary": words.lead(plans),
        "seed": plans[0].request.seed,
        "plans": [plan_data(plan) for plan in plans],
    }


def plan_data(plan: Plan) -> dict[str, object]:
    trip = plan.trip
    data: dict[str, object] = {"table": plan.table.name, "rounds": plan.rounds}
    data |= {"bets": _bets(plan.bets), "safest_bets": _bets(plan.safest_bets)}
    for key, estimate in estimates_of(plan).items():
        data[key] = None if estimate is None else float(estimate)
        data[f"{key}_stderr"] = None if estimate is None else estimate.stderr
    shares = [f"{share:.0%}" for share in SHARES]
    return data | {
        "percentiles": dict(zip(shares, trip.percentiles, strict=True)) if trip else None,
        "trips": trip.trips if trip else 0,
        "differences": [{"rule": rule, "worth": worth} for rule, worth in plan.differences],
    }


def estimates_of(plan: Plan) -> dict[str, Estimate | None]:
    own = "win_per_hour", "sd_per_hour", "risk_of_ruin", "bankroll_needed", "flat_return"
    of_trip = "broke", "ahead", "reached_goal", "result", "money_bet", "return_on_bets"
    return {key: getattr(plan, key) for key in own} | {
        key: getattr(plan.trip, key, None) for key in of_trip
    }


def _bets(bets: Sequence[Bet] | None) -> list[dict[str, float]] | None:
    if bets is None:
        return None
    return [
        {"count": count, "dollars": int(bet) if bet == int(bet) else bet} for count, bet in bets
    ]
