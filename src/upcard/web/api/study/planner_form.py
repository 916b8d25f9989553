"""The planner's form, and the options of a plan that its fields stand for."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.analysis.planning.request import flag_of
from upcard.counting import DECK_ESTIMATES, ROUNDINGS, SYSTEMS
from upcard.engine.side_bets import SIDE_BETS

USUAL_SIDE_DOLLARS = "5"
_LOWER_THE_MINIMUM = "the Builder to save it with a lower “Table minimum”"  # a page has no --set


class PlanField(Struct, frozen=True):
    name: str
    label: str
    hint: str = ""  # shown while it is empty: the default, or an example
    unit: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # the first is the usual one
    only_for: Literal["", "bettor", "counter"] = ""
    is_figure: bool = True  # a phone's number pad, which has no minus, can type it
    is_wide: bool = False


def _counters_text(name: str, label: str, hint: str, *, is_wide: bool = False) -> PlanField:
    return PlanField(name, label, hint, only_for="counter", is_figure=False, is_wide=is_wide)


def _counters_choice(name: str, label: str, choices: dict[str, str]) -> PlanField:
    return PlanField(name, label, choices=tuple(choices.items()), only_for="counter")


_SYSTEMS = tuple((name, system.title) for name, system in SYSTEMS.items())
_PROGRESSIONS = tuple(
    ("" if name == "flat" else name, progression.title.removeprefix("a ").capitalize())
    for name, progression in PROGRESSIONS.items()
)
_SIDE_BETS = (("", "None"), *((name, kind.title) for name, kind in SIDE_BETS.items()))
_OTHERS = (("", "The usual"), ("0", "None"), *((n, n) for n in "123456"))

FIRST_FIELDS = (
    PlanField("bet", "Your bet", "minimum", "$", only_for="bettor"),
    PlanField("count", "Count", choices=_SYSTEMS, only_for="counter"),
    PlanField("hours", "Hours of play", "4"),
    PlanField("bankroll", "Money you bring", "tell me how much", "$", is_wide=True),
    PlanField("risk", "Risk of ruin", "5%", only_for="counter", is_figure=False),
    PlanField("spread", "Bet spread, 1 to", "12", only_for="counter"),
    PlanField("chip", "Smallest chip", "by the table", "$", only_for="counter"),
    PlanField("steps", "Different bets", "5 at most", only_for="counter"),
    _counters_text("games", "Your games, with ; between", "6D H17 DAS 75% $25", is_wide=True),
)
MORE_FIELDS = (  # under "More options"
    PlanField("side", "Side bet", choices=_SIDE_BETS),
    PlanField("side_dollars", "On the side bet", USUAL_SIDE_DOLLARS, "$"),
    PlanField("trip_risk", "Risk of going broke", "5%", only_for="bettor", is_figure=False),
    PlanField("goal", "Leave once you have", "no goal", "$"),
    PlanField(
        "progression", "Betting system", choices=_PROGRESSIONS, only_for="bettor", is_wide=True
    ),
    PlanField("others", "Other players", choices=_OTHERS),
    PlanField("spots", "Your spots", choices=(("", "1"), ("2", "2"), ("3", "3"))),
    _counters_text("spots_from", "More spots from count", "any"),
    PlanField("rounds_per_hour", "Rounds an hour", "the usual"),
    _counters_text("sit_out_below", "Sit out below count", "never"),
    _counters_text("leave_below", "Leave below count", "never"),
    _counters_text("walk", "Leaving takes", "6 rounds"),
    _counters_text("bets", "Your own bets", "0:25, 2:100, 4:2x150", is_wide=True),
    _counters_text("start_count", "Starting count", "the usual"),
    _counters_text("miscounts", "Miscounts", "in 100 rounds"),
    _counters_choice("as_me", "Play", {"": "Flawless", "yes": "As in my drills"}),
    _counters_choice(
        "indices", "Index plays", {"": "The table's", "i18": "Illustrious 18", "none": "None"}
    ),
    _counters_choice(
        "deck_estimate", "Deck estimate", {name: name.capitalize() for name in DECK_ESTIMATES}
    ),
    _counters_choice(
        "rounding", "True count", {name: done.capitalize() for name, done in ROUNDINGS.items()}
    ),
)
FIELDS = FIRST_FIELDS + MORE_FIELDS

EXAMPLES = (
    ("How much should I bring for four hours at $15?", "bet=15&hours=4&tables=strip"),
    ("Will $300 last four hours at $15 a hand?", "bankroll=300&hours=4&bet=15&tables=vegas"),
    (
        "Does doubling after a loss work?",
        "bankroll=1000&bet=10&progression=martingale&tables=vegas",
    ),
    ("Which of two tables is better?", "bet=25&tables=strip/shoe"),
    ("I count, with $10,000. What do I bet?", "bankroll=10000&count=hilo&tables=vegas"),
)


def options_in(typed: Mapping[str, str]) -> dict[str, str]:
    """The options of `planning.request`. Most go by the names of their fields."""
    options = dict(typed)
    del options["games"]  # those are tables
    trip_risk, side_dollars = options.pop("trip_risk"), options.pop("side_dollars")
    options["risk"] = options["risk"] or trip_risk
    if options["side"]:
        options["side"] += f"={side_dollars or USUAL_SIDE_DOLLARS}"
    return options


def problems_by_field(problems: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, str]:
    """A request's problems, beside their fields, with each option called by its field's label."""
    labels = {flag_of(field.name): f"“{field.label}”" for field in FIELDS}
    found = {}
    for option, message in problems.items():
        field = option
        if option == "side" and typed["side_dollars"]:
            field = "side_dollars"
        elif option == "risk" and typed["trip_risk"]:
            field = "trip_risk"
        message = re.sub(r"--set min_bet=[\d.]*\d", _LOWER_THE_MINIMUM, message)
        found[field] = re.sub(r"--[a-z-]+", lambda flag: labels.get(flag[0], flag[0]), message)
    return found
