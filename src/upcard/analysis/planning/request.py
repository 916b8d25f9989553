"""What a plan is asked for, read as people type it. Loads neither NumPy nor Numba."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.analysis.planning.typed import Bet, read_bets, read_dollars, read_hours, read_risk
from upcard.counting import Count
from upcard.counting.files.indices import names_i18
from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted, way_out
from upcard.engine.money import DOLLAR, format_money
from upcard.sheets.numbers import parse_count
from upcard.sim import options
from upcard.tables import Table, TableLike, table_of

T = TypeVar("T")

MAX_TABLES = 12
MAX_ROUNDS = 500_000  # in one trip
USUAL_HOURS, USUAL_RISK = 4.0, 0.05

# The chances of 40,000 trips are good to half a point. Long trips make do with fewer.
_TRIPS, _FEWEST_TRIPS, _HANDS = 40_000, 2_500, 10**8
_FOR_COUNTERS = ("count", "indices", "spread", "bets", "sit_out_below")


class BadFields(BadInput):
    """`problems` has a message for each field that cannot be used."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(" ".join(problems.values()))
        self.problems = dict(problems)

    def __reduce__(self) -> tuple[Any, ...]:
        return BadFields, (self.problems,)


@dataclass(frozen=True)
class PlanRequest:
    """Money is dollars. A counter has a `count`, and anyone else a `bet`."""

    tables: tuple[Table, ...]
    bankroll: float
    hours: float
    goal: float | None
    bet: float | None
    progression: str
    count: Count | None
    indices: Any
    risk: float
    spread: int
    bets: list[Bet] | None  # the counter's own
    sit_out_below: int | None
    others: int
    spots: int
    rounds_per_hour: int
    seed: int

    @property
    def rounds(self) -> int:
        return max(1, round(self.hours * self.rounds_per_hour))

    @property
    def trips(self) -> int:
        """To play out at each table."""
        return min(_TRIPS, max(_FEWEST_TRIPS, _HANDS // self._trip_hands))

    @property
    def hands(self) -> int:
        """A measure of the work."""
        return len(self.tables) * self.trips * self._trip_hands

    @property
    def _trip_hands(self) -> int:
        return self.rounds * (self.spots + self.others)


def read_request(tables: TableLike | Iterable[TableLike], **typed: Any) -> PlanRequest:
    """The keywords are the fields of `PlanRequest`. None or an empty text takes the default."""
    given = {name: value for name, value in typed.items() if str(value).strip() not in ("None", "")}
    problems: dict[str, str] = {}

    def field(name: str, read: Callable[[Any], T], default: T) -> T:
        try:
            return read(given.pop(name)) if name in given else default
        except BadInput as error:
            problems[name] = str(error)
            return default

    counts = any(name in given for name in _FOR_COUNTERS)
    _check_together(given, problems, counts=counts)
    chosen = _tables(tables)
    spots = field("spots", lambda text: options.read_spots(text, None)[0], 1)
    others = field("others", lambda text: options.read_spots(spots, text)[1], 0)
    pace = options.ROUNDS_PER_HOUR[spots + others]
    least = max(table.house.min_bet for table in chosen) / DOLLAR
    request = PlanRequest(
        tables=chosen,
        bankroll=field("bankroll", lambda text: read_dollars(text, "bankroll"), 0.0),
        hours=field("hours", read_hours, USUAL_HOURS),
        goal=field("goal", lambda text: read_dollars(text, "goal"), None),
        bet=field("bet", lambda text: read_dollars(text, "bet"), None if counts else least),
        progression=field("progression", _progression, "flat"),
        count=field("count", _count, Count() if counts else None),
        indices=field("indices", _indices, None),
        risk=field("risk", read_risk, USUAL_RISK),
        spread=field("spread", options.read_spread, options.USUAL_SPREAD),
        bets=field("bets", read_bets, None),
        sit_out_below=field("sit_out_below", lambda text: parse_count(str(text)), None),
        others=others,
        spots=spots,
        rounds_per_hour=field("rounds_per_hour", options.read_rounds_per_hour, pace),
        seed=field("seed", options.read_seed, secrets.randbits(32)),
    )
    if given:
        raise TypeError(f"A plan has no option {', '.join(given)}.")
    if problems := dict(_clashes(request)) | problems:
        raise BadFields(problems)
    return request


def _tables(tables: TableLike | Iterable[TableLike]) -> tuple[Table, ...]:
    listed = [tables] if isinstance(tables, str | Path | Table | Rules) else list(tables)
    if not 0 < len(listed) <= MAX_TABLES:
        raise BadFields({"tables": f"Name 1 to {MAX_TABLES} tables, not {len(listed)}."})
    chosen: dict[str, Table] = {}
    for table in map(table_of, listed):
        if not table.house.money:
            raise BadFields({"tables": f"{table.title} has no money, so there is nothing to plan."})
        chosen[table.name] = table
    return tuple(chosen.values())


def _check_together(given: Mapping[str, object], problems: dict[str, str], *, counts: bool) -> None:
    """What is missing, and options that another would leave with nothing to do."""
    if "bankroll" not in given:
        problems["bankroll"] = "Say how much money you bring, like 300."
    for name in ("bet", "progression") if counts else ():
        if name in given and str(given[name]).lower() != "flat":
            problems[name] = (
                f"A counter's bets follow the count. Leave out the {name}, or the count."
            )
    if "bets" in given and "spread" in given:
        problems["spread"] = "Your own bets set the spread. Leave out one of the two."


def _clashes(request: PlanRequest) -> Iterable[tuple[str, str]]:
    bankroll = format_money(round(request.bankroll * DOLLAR))
    if request.goal and request.goal <= request.bankroll:
        yield "goal", f"The goal is the cash to leave with, so it must be more than {bankroll}."
    if request.rounds > MAX_ROUNDS:
        yield "hours", f"That is {request.rounds:,} rounds; the limit is {MAX_ROUNDS:,}."
    for table in request.tables:
        least = table.house.min_bet
        under = f"under the least bet at {table.title}, which is {format_money(least)}."
        if request.bankroll * DOLLAR < least:
            yield "bankroll", f"A bankroll of {bankroll} is {under}"
        if request.bet and request.bet * DOLLAR < least:
            yield "bet", f"The bet is {under}"
        for count, dollars in request.bets or ():
            if 0 < dollars * DOLLAR < least:
                yield "bets", f"The bet at a count of {count} is {under}"
        if request.count and not table.rules.shoe_size:
            yield "count", f"{table.title} has infinite decks, so there is nothing to count."


def _progression(typed: str) -> str:
    name = re.sub(r"\W", "", str(typed).lower())
    if name not in PROGRESSIONS:
        raise BadInput(f"There is no progression {quoted(typed)}. {way_out(name, PROGRESSIONS)}")
    return name


def _count(typed: Any) -> Count:
    return options.read_count(typed, None, None)


def _indices(typed: Any) -> Any:
    if str(typed).strip().lower() == "none":
        return None
    return "i18" if names_i18(typed) else typed  # the one spelling that the coach knows
