"""A plan's labelled figures and bets, for the terminal, the browser and notebooks."""

from collections.abc import Sequence

from upcard.analysis.planning.plan import Estimate, Plan
from upcard.analysis.planning.request import PlanRequest
from upcard.counting.bet_lines import bet_lines
from upcard.engine.errors import counted
from upcard.engine.money import DOLLAR, format_money


def setting(request: PlanRequest) -> str:
    """Who plays, and for how long."""
    company = counted(request.others, "other player") if request.others else "alone with the dealer"
    spots = f"{request.spots} spots, " * (request.spots > 1)
    pace = f"{counted(request.rounds, 'round')} at {request.rounds_per_hour:,} an hour"
    return f"{pace}, {spots}{company}"


def figures(plan: Plan) -> list[tuple[str, str]]:
    """Each with its standard error. Those that have no meaning for this plan are left out."""
    request, trip = plan.request, plan.trip
    rows = {
        "Go broke on the trip": trip and _chance(trip.broke),
        "End ahead": trip and _chance(trip.ahead),
        f"Reach {money(request.goal or 0)}": trip and _chance(trip.reached_goal),
        "Average result": trip and _dollars(trip.result, plus=True),
        "Half of trips end": trip and _between(*trip.percentiles[1:4:2]),
        "9 trips in 10 end": trip and _between(*trip.percentiles[::4]),
        "Money bet, on average": trip and money(round(trip.money_bet)),
        "Win an hour of play": _dollars(plan.win_per_hour, plus=True),
        "Swing an hour (one sd)": plan.sd_per_hour and money(round(plan.sd_per_hour)),
        "Return of a flat bet": _return(plan.flat_return),
        **_progression_returns(plan),
        "Risk of ruin, playing for ever": _chance(plan.risk_of_ruin),
        f"Bankroll for a {percent(request.risk)} risk": _dollars(plan.bankroll_needed, whole=True),
    }
    return [(label, text) for label, text in rows.items() if isinstance(text, str)]


def side_by_side(plans: Sequence[Plan]) -> list[list[str]]:
    """A row for each of the `figures`: its label, then its text at each table."""
    columns = [dict(figures(plan)) for plan in plans]
    labels = dict.fromkeys(label for each in sorted(columns, key=len)[::-1] for label in each)
    return [[label, *(column.get(label, "-") for column in columns)] for label in labels]


def bet_rows(plan: Plan) -> list[tuple[str, str]]:
    """A counter's counts and bets; without `bets`, those that need the least bankroll."""
    return bet_lines(plan.bets or plan.safest_bets or ()) if plan.count else []


def difference_lines(plan: Plan) -> list[str]:
    return [
        words if worth is None else f"{words} ({worth:+.2%})" for words, worth in plan.differences
    ]


def money(dollars: float, *, plus: bool = False) -> str:
    return format_money(round(dollars * DOLLAR), signed=plus, width=18)


def percent(share: float) -> str:
    return "under 0.01%" if share < 1e-4 else f"{float(f'{100 * share:.2g}'):g}%"


def _progression_returns(plan: Plan) -> dict[str, str | None]:
    if not plan.trip or plan.request.progression == "flat":
        return {}
    return {
        "Return of these bets": _return(plan.trip.covered_return),
        "…with those too big to double": _return(plan.trip.return_on_bets),
    }


def _between(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys(money(round(end), plus=True) for end in (low, high)))


def _chance(chance: Estimate | None) -> str | None:
    if chance is None:
        return None
    return f"{chance:.1%}" + f" ± {100 * chance.stderr:.1f}" * (chance.stderr >= 0.0005)


def _return(share: Estimate | None) -> str | None:
    if share is None:
        return None
    places = 2 if share.stderr >= 1e-4 else 3
    return f"{share:+.{places}%} ± {100 * share.stderr:.{places}f}"


def _dollars(amount: Estimate | None, *, plus: bool = False, whole: bool = False) -> str | None:
    if amount is None:
        return None
    places = 0 if whole or amount.stderr >= 1 else 2
    text = money(round(amount, places), plus=plus)
    return f"{text}{'.00' * (places and '.' not in text)} ± {amount.stderr:,.{places}f}"
