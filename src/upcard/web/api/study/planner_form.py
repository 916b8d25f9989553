"""The planner's form. Each field's name is a keyword of `planning.request.read_request`."""

from typing import Literal

from msgspec import Struct

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.counting import SYSTEMS


class PlanField(Struct, frozen=True):
    name: str
    label: str
    hint: str = ""  # what is taken if nothing is typed
    unit: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # the first is the usual one
    only_for: Literal["", "bettor", "counter"] = ""
    is_extra: bool = False
    is_figure: bool = True  # a phone's number pad, which has no minus, can type it


_OTHERS = (("", "None"), *((str(others), str(others)) for others in range(1, 7)))
_WAYS = tuple(
    (name, way.title.removeprefix("a ").capitalize()) for name, way in PROGRESSIONS.items()
)

FIELDS = (
    PlanField("bankroll", "Money you bring", unit="$"),
    PlanField("hours", "Hours of play", "4"),
    PlanField("bet", "Your bet", "minimum", "$", only_for="bettor"),
    PlanField("progression", "Betting system", choices=_WAYS, only_for="bettor"),
    PlanField(
        "count",
        "Count",
        choices=tuple((name, system.title) for name, system in SYSTEMS.items()),
        only_for="counter",
    ),
    PlanField(
        "indices",
        "Index plays",
        choices=(("", "None"), ("i18", "Illustrious 18")),
        only_for="counter",
    ),
    PlanField("risk", "Risk of ruin", "5%", only_for="counter", is_figure=False),
    PlanField("spread", "Bet spread, 1 to", "12", only_for="counter"),
    PlanField("goal", "Leave once you have", "no goal", "$", is_extra=True),
    PlanField("others", "Other players", choices=_OTHERS, is_extra=True),
    PlanField("spots", "Your spots", choices=(("", "1"), ("2", "2"), ("3", "3")), is_extra=True),
    PlanField("rounds_per_hour", "Rounds an hour", "the usual", is_extra=True),
    PlanField(
        "sit_out_below",
        "Sit out below count",
        "never",
        only_for="counter",
        is_extra=True,
        is_figure=False,
    ),
    PlanField(
        "bets", "Your own bets", "0:25, 2:100", only_for="counter", is_extra=True, is_figure=False
    ),
    PlanField("seed", "Seed", "at random", is_extra=True),
)

EXAMPLES = (
    ("Will $300 last four hours at $15 a hand?", "bankroll=300&hours=4&bet=15&tables=vegas"),
    (
        "Does doubling after a loss work?",
        "bankroll=1000&bet=10&progression=martingale&tables=vegas",
    ),
    ("Which of two tables is better?", "bankroll=500&bet=10&tables=downtown/single"),
    (
        "I count, with $10,000. What do I bet?",
        "bankroll=10000&count=hilo&indices=i18&tables=vegas",
    ),
)
