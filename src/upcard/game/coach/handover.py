"""Handing a counter's plan to the coach and the drills, as settings and company at its table."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from math import gcd
from pathlib import Path

from upcard.analysis.planning.plan import Plan
from upcard.analysis.planning.reading import Bet
from upcard.analysis.planning.request import SideStake
from upcard.counting import MAX_COUNT, SYSTEMS, Ramp
from upcard.counting.ramp import Step
from upcard.engine import BadInput
from upcard.engine.errors import counted
from upcard.engine.money import DOLLAR, format_money
from upcard.game.seat import Seat
from upcard.game.settings import change_settings, indices_folder
from upcard.sheets.reading import Source
from upcard.store import Profile, Store
from upcard.system.files import read_user_bytes, replacing, writing


def hand_over(store: Store, profile: Profile, plan: Plan) -> str:
    """Makes a counter's plan the profile's way of playing, and returns words that say so."""
    if not plan.count or not plan.bets:
        raise BadInput("This plan has no counter's bets to hand to the coach.")
    count, system, setup = plan.count, plan.count.system, plan.request.setup
    leave_below = setup.flat_ramp.leave_below
    unit, ramp = _unit_and_ramp(plan.bets)
    settings = {
        "judge": "count",
        "system": system.name if system in SYSTEMS.values() else system.spelled,
        "start_count": "auto" if count.start is None else str(count.start),
        "deck_estimate": count.deck_estimate,
        "rounding": count.rounding,
        "leave_below": "never" if leave_below is None else str(leave_below),
        "indices": _indices_setting(setup.indices),
        "unit": format_money(unit).removeprefix("$"),
        "ramp": str(ramp),
    }
    said = [f"The coach and the drills now go by this plan's {system.title} count, plays and bets."]
    if plan.table.screen == "casino":  # a vintage machine has one spot, no others and no side bets
        seat = Seat(store, profile, plan.table)
        seat.set_company(setup.others, setup.fewest_spots)
        others = counted(setup.others, "other player") if setup.others else "no other players"
        spots = counted(setup.fewest_spots, "spot")
        said.append(f"At {plan.table.title} you start on {spots}, with {others}.")
        said.append(_carry_side_bets(seat, plan.request.sides))
    elif plan.request.sides:
        said.append("Your side bets are not carried over, as this machine takes none.")
    if setup.chart is not None and not plan.request.errors:
        said.append("Your own chart is not carried over: the coach judges by the table's.")
    change_settings(store, profile, settings)
    return " ".join(filter(None, said))


def _carry_side_bets(seat: Seat, sides: Sequence[SideStake]) -> str:
    """Puts the plan's side bets on the table in place of any others, and says how that went."""
    stakes = {side_bet.name: 0 for side_bet in seat.table.side_bets}
    stakes |= {side_bet.name: round(dollars * DOLLAR) for side_bet, dollars in sides}
    try:
        seat.set_sides(stakes)
    except BadInput as error:  # a round is open, or the table does not offer them
        return f"Your side bets are not carried over. {error}" if sides else ""
    return "Your side bets are on the table." if sides else ""


def _unit_and_ramp(bets: Sequence[Bet]) -> tuple[int, Ramp]:
    """The unit, in cents, is the least bet if the others are whole numbers of it, or else $1."""
    cents = [round(bet.dollars * DOLLAR) for bet in bets]
    unit = gcd(*cents)
    if unit not in cents:
        unit = gcd(DOLLAR, unit)
    names_spots = any(bet.spots > 1 for bet in bets)
    steps = [
        Step(bet.count, Fraction(amount, unit), bet.spots if names_spots and amount else None)
        for bet, amount in zip(bets, cents, strict=True)
    ]
    # Below its first step a ramp bets one unit on one spot, or sits out if that step does.
    if steps[0].units > 1 or (steps[0].spots or 1) > 1:
        steps[0] = steps[0]._replace(count=-MAX_COUNT)
    return unit, Ramp(tuple(steps))


def _indices_setting(indices: Source | None) -> str:
    """The name of the plays. A file is copied to the indices folder, and never over another."""
    if indices is None:
        return "none"
    if indices in ("auto", "i18"):
        return str(indices)
    assert isinstance(indices, str | Path)  # the command and the page give nothing else
    source = Path(indices)
    content, copy = read_user_bytes(source), indices_folder() / source.name
    if copy.exists() and read_user_bytes(copy) != content:
        copy = copy.with_stem(f"{copy.stem}-{sha256(content).hexdigest()[:6]}")
    if not copy.exists():
        with writing(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as draft:
            draft.write_bytes(content)
    return copy.name
