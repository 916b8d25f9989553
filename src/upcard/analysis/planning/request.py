"""What a plan is asked for, and which requests are refused. Loads neither NumPy nor Numba."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import Any, NamedTuple, TypeVar

from upcard.analysis.planning import reading
from upcard.analysis.planning.reading import Bet
from upcard.counting import COUNTS, MAX_COUNT, Count, Ramp
from upcard.counting.ramp import Step
from upcard.engine import BadInput, SideBet
from upcard.engine.errors import way_out
from upcard.engine.money import DOLLAR, format_money
from upcard.sheets.numbers import parse_count
from upcard.sheets.reading import Source
from upcard.sim import options
from upcard.sim.money import bank_limit, money
from upcard.strategy.loading import PolicyLike
from upcard.strategy.policy import Policy
from upcard.tables import Table, TableLike, load_table
from upcard.tables.values import KEYS

T = TypeVar("T")

MAX_TABLES = 12
MAX_ROUNDS = 500_000  # in one trip
USUAL_HOURS = 4.0
USUAL_RISK = 0.05
USUAL_STEPS = 5
USUAL_OTHERS = 2  # at a casino table; a vintage machine has none
USUAL_SEED = 21
LEAST_TRIP_RISK = 0.001  # too few trips go broke to measure a smaller one

_CHIPS = (100, 25, 5, 1)  # dollars
_SEARCH_OPTIONS = ("spread", "chip", "steps", "spots_from")
_COUNTER_OPTIONS = (
    *("count", "indices", "bets", "sit_out_below", "leave_below", "walk", "miscounts"),
    *("start_count", "deck_estimate", "rounding", *_SEARCH_OPTIONS),
)
OPTIONS = (
    *("bankroll", "hours", "goal", "risk", "bet", "progression", "side", "chart", "as_me"),
    *("others", "spots", "rounds_per_hour", "seed", *_COUNTER_OPTIONS),
)


class BadFields(BadInput):
    """A request is refused. `problems` has a message for each option that cannot be used."""

    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(" ".join(dict.fromkeys(problems.values())))
        self.problems = dict(problems)

    def __reduce__(self) -> tuple[Any, ...]:  # so that it can come back from another process
        return BadFields, (self.problems,)


class Setup(NamedTuple):
    """The table, the company and the player's strategy: all that decides the cards and the moves.

    Money is no part of it, so one simulation of a setup serves for any bankroll and any bets.
    """

    table: Table
    chart: PolicyLike | None  # None is the table's own
    count: Count | None  # type: ignore[assignment]
    indices: Source | None  # "auto", or as `simulate` takes them
    miscounts: float  # in 100 rounds
    flat_ramp: Ramp  # bets 1 or 0, and so says only when to sit out, leave and take more spots
    others: int
    rounds_per_hour: int  # with the fewest spots
    seed: int

    @property
    def fewest_spots(self) -> int:
        return min(step.spots or 1 for step in self.flat_ramp.steps)

    @property
    def most_spots(self) -> int:
        return max(step.spots or 1 for step in self.flat_ramp.steps)

    def plays_at(self, count: int) -> bool:
        """Whether the player bets at this count, and neither sits out nor leaves."""
        return self.flat_ramp.units(count) > 0

    def spots_at(self, count: int) -> int:
        return self.flat_ramp.spots(count, self.fewest_spots)

    def ramp_of(self, bets: Sequence[Bet]) -> Ramp:
        """A ramp with a dollar as its unit, which makes these bets wherever the player plays."""
        lowest, *higher = (Step(count, Fraction(dollars), spots) for count, dollars, spots in bets)
        return self.flat_ramp._replace(steps=(lowest._replace(count=-MAX_COUNT), *higher))


class SideStake(NamedTuple):
    bet: SideBet
    dollars: float  # on each spot


class MeasuredErrors(NamedTuple):
    """Where a plan's chart and miscounts came from, if they are a profile's own.

    Drills go by their titles. A skill with too few answers to go by is taken as flawless, and its
    number of answers is 0.
    """

    moves_asked: int
    counts_asked: int
    charts: dict[str, Policy]  # for each drill, with only the errors that it would mend
    counting_drill: str
    first_drill: str | None  # the one to do first, if there are too few answers


@dataclass(frozen=True)
class PlanRequest:
    """A question about one table. Money is dollars."""

    setup: Setup
    bankroll: float | None  # None asks how much to bring
    hours: float
    goal: float | None  # the user's, or else the cash that breaks the bank
    risk: float
    bets: list[Bet] | None  # None asks for a counter's best; without a count there is one bet
    progression: str
    sides: tuple[SideStake, ...]
    # These limit the search for a counter's best bets.
    spread: int
    chip: float
    steps: int
    errors: MeasuredErrors | None = None  # whoever has the profile fills these in, for `as_me`

    @property
    def table(self) -> Table:
        return self.setup.table

    @property
    def rounds(self) -> int:
        """How many rounds a trip holds, with the fewest spots."""
        return max(1, round(self.hours * self.setup.rounds_per_hour))


def read_requests(tables: TableLike | Iterable[TableLike], **typed: Any) -> list[PlanRequest]:
    """Reads the `OPTIONS` as a request for each table. None or an empty text takes the default.

    Any other keyword is a key of a table, and changes it at all of them.
    """
    keys = {key: typed.pop(key) for key in KEYS if key in typed}
    for name in typed:
        if name not in OPTIONS:
            raise BadInput(f"A plan has no option {name}. {way_out(name, [*OPTIONS, *KEYS])}")
    chosen, form = _read_tables(tables, keys), _Form(typed)
    # Tables are compared at one bet, so the usual one is the least that all of them take.
    usual_bet = max(table.house.min_bet for table in chosen) / DOLLAR
    _refuse_clashes(form)
    requests = [_read_request(form, table, usual_bet) for table in chosen]
    for request in requests:
        _check_cash(form, request)
        _check_stakes(form, request)
    if form.problems:
        raise BadFields(form.problems)
    return requests


class _Form:
    """The options that were given. It gathers every problem, so that all are named at once."""

    def __init__(self, typed: Mapping[str, Any]) -> None:
        self.given = {name: value for name, value in typed.items() if not _is_blank(value)}
        # Any one of these makes the plan a counter's.
        self.counter_options = [name for name in _COUNTER_OPTIONS if name in self.given]
        if "as_me" in self.given and "bet" not in self.given:
            self.counter_options.append("as_me")
        self.problems: dict[str, str] = {}

    def read(self, name: str, reader: Callable[[Any], T], default: T) -> T:
        """The option's value. It is the default if the option was not given, or is refused."""
        if name not in self.given:
            return default
        try:
            return reader(self.given[name])
        except BadInput as error:
            self.refuse(name, str(error))
            return default

    def dollars(self, name: str) -> float | None:
        return self.read(name, lambda text: reading.read_dollars(text, name), None)

    def count(self, name: str) -> int | None:
        return self.read(name, lambda text: parse_count(str(text)), None)

    def refuse(self, name: str, message: str) -> None:
        """Notes a problem with this option, unless it has one already."""
        self.problems.setdefault(name, message)


def _is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is False


def _read_tables(tables: TableLike | Iterable[TableLike], keys: dict[str, Any]) -> list[Table]:
    listed = [tables] if isinstance(tables, TableLike) else list(tables)
    if not 0 < len(listed) <= MAX_TABLES:
        raise BadFields({"tables": f"Name 1 to {MAX_TABLES} tables, not {len(listed)}."})
    chosen = list(dict.fromkeys(load_table(each, **keys) for each in listed))
    for table in chosen:
        if not table.house.money:
            raise BadFields({"tables": f"{table.title} has no money, so there is nothing to plan."})
    return chosen


def _read_request(form: _Form, table: Table, usual_bet: float) -> PlanRequest:
    house = table.house
    spots = form.read("spots", lambda text: options.read_spots(text, None)[0], 1)
    if form.counter_options:
        bets = form.read("bets", lambda text: reading.read_bets(text, spots), None)
    else:
        bets = [Bet(0, form.dollars("bet") or usual_bet, spots)]
    sides: dict[str, float] = form.read("side", reading.read_sides, {})
    usual_goal = None if house.bank_breaks_at == "none" else bank_limit(house)
    usual_chip = next((chip for chip in _CHIPS if house.min_bet % (chip * DOLLAR) == 0), 1)
    request = PlanRequest(
        setup=_read_setup(form, table, _read_flat_ramp(form, bets, spots)),
        bankroll=form.dollars("bankroll"),
        hours=form.read("hours", reading.read_hours, USUAL_HOURS),
        goal=form.dollars("goal") or usual_goal,
        risk=form.read("risk", reading.read_risk, USUAL_RISK),
        bets=bets,
        progression=form.read("progression", reading.read_progression, "flat"),
        sides=tuple(SideStake(house.side_bet(name), dollars) for name, dollars in sides.items()),
        spread=form.read("spread", options.read_spread, options.USUAL_SPREAD),
        chip=form.read("chip", lambda text: reading.read_chip(text, table), float(usual_chip)),
        steps=form.read("steps", reading.read_steps, USUAL_STEPS),
    )
    if request.rounds > MAX_ROUNDS:
        form.refuse("hours", f"That is {request.rounds:,} rounds; the limit is {MAX_ROUNDS:,}.")
    if "bankroll" not in form.given and request.risk < LEAST_TRIP_RISK:
        form.refuse("risk", "How much to bring can be found for a risk of 0.1% or more.")
    return request


def _read_flat_ramp(form: _Form, bets: list[Bet] | None, spots: int) -> Ramp:
    """On how many spots the player bets at each count, if at all."""
    if bets is None:  # they are to be searched for, so a dollar stands for any bet
        more_from = form.count("spots_from")
        bets = [Bet(0, 1, spots)]
        if more_from is not None:
            bets = [Bet(-MAX_COUNT, 1, 1), Bet(more_from, 1, spots)]
    fewest = min(bet.spots for bet in bets if bet.dollars)
    steps = [
        Step(count, Fraction(1), spots) if dollars else Step(count, Fraction(0), fewest)
        for count, dollars, spots in [bets[0]._replace(count=-MAX_COUNT), *bets[1:]]
    ]
    changes = [next(alike) for _, alike in groupby(steps, lambda step: (step.units, step.spots))]
    ramp = Ramp(tuple(changes), form.count("sit_out_below"), form.count("leave_below"))
    if not any(ramp.units(count) for count in COUNTS):
        form.refuse("bets", "That sits out or leaves at every count that has a bet.")
    if "leave_below" in form.problems:  # or the walk would be refused for the lack of it
        return ramp
    return form.read("walk", lambda text: options.read_leaving(ramp, None, text), ramp)


def _read_setup(form: _Form, table: Table, flat_ramp: Ramp) -> Setup:
    spots = [step.spots or 1 for step in flat_ramp.steps]
    usual_others = USUAL_OTHERS if table.house.screen == "casino" else 0
    others = form.read("others", lambda text: options.read_spots(max(spots), text)[1], usual_others)
    usual_pace = options.ROUNDS_PER_HOUR[min(spots) + others]
    usual_indices: Source | None = "auto" if form.counter_options else None
    setup = Setup(
        table=table,
        chart=form.read("chart", options.read_chart, None),
        count=_read_count(form).at(table.rules) if form.counter_options else None,
        indices=form.read("indices", reading.read_indices, usual_indices),
        miscounts=form.read("miscounts", options.read_miscounts, 0.0),
        flat_ramp=flat_ramp,
        others=others,
        rounds_per_hour=form.read("rounds_per_hour", options.read_rounds_per_hour, usual_pace),
        seed=form.read("seed", options.read_seed, USUAL_SEED),
    )
    _check_counting(form, setup)
    return setup


def _read_count(form: _Form) -> Count:
    """Reads the four options one at a time, so that a problem is put down to the right one."""
    read = options.read_count
    count = form.read("count", lambda text: read(text, None, None), Count())
    count = form.read("deck_estimate", lambda text: read(count, text, None), count)
    count = form.read("rounding", lambda text: read(count, None, text), count)
    return form.read("start_count", lambda text: read(count, None, None, text), count)


def _refuse_clashes(form: _Form) -> None:
    """Refuses the options that another one, or the lack of one, would leave with nothing to do."""
    given = form.given
    for name in ("bet", "progression"):
        if form.counter_options and name in given and str(given[name]).lower() != "flat":
            both = f"{flag_of(name)}, or {flag_of(form.counter_options[0])}"
            form.refuse(name, f"A counter's bets follow the count. Leave out {both}.")
    for name in _SEARCH_OPTIONS:
        if "bets" in given and name in given:
            both = f"{flag_of(name)}, or --bets"
            form.refuse(name, f"Your own bets leave nothing to search for. Leave out {both}.")
    if form.counter_options and "bets" not in given and "side" in given:
        both = "--side, or give --bets"
        form.refuse("side", f"The best bets are found without side bets. Leave out {both}.")
    if "spots_from" in given and str(given.get("spots", 1)).strip() == "1":
        more = "Raise --spots."
        form.refuse("spots_from", f"--spots-from is the count for playing more spots. {more}")
    for name in ("chart", "miscounts", "progression"):
        if "as_me" in given and name in given:
            flag = flag_of(name)
            form.refuse(name, f"--as-me prices the trainer's findings alone. Leave out {flag}.")
    if "goal" in given and "bankroll" not in given:
        form.refuse("goal", "--goal is the cash to leave with, so it needs --bankroll too.")


def _check_counting(form: _Form, setup: Setup) -> None:
    table, ramp = setup.table, setup.flat_ramp
    if not setup.count:
        return
    if not table.rules.shoe_size:
        form.refuse("count", f"{table.title} has infinite decks, so there is nothing to count.")
        return
    alone = f"Sitting out needs someone else at {table.title}, to be dealt to. Raise --others"
    if not setup.others and ramp.sit_out_below is not None:
        form.refuse("sit_out_below", f"{alone}, or leave out --sit-out-below.")
    elif not setup.others and not all(step.units for step in ramp.steps):
        form.refuse("bets", f"{alone}, or give --bets with no $0.")
    try:
        setup.count.check_leaving(table.rules, ramp.leave_below)
    except BadInput as error:
        form.refuse("leave_below", str(error))


def _check_cash(form: _Form, request: PlanRequest) -> None:
    table, bankroll, goal = request.table, request.bankroll, request.goal
    bank = bank_limit(table.house)
    if bankroll is None:
        return
    if bankroll < table.house.min_bet / DOLLAR:
        form.refuse("bankroll", f"A bankroll of {_under_the_least(bankroll, table)}")
    if bankroll >= bank:
        form.refuse("bankroll", f"The game at {table.title} ends at {money(bank)}, so bring less.")
    elif goal and goal <= bankroll:
        more = f"more than {money(bankroll)}"
        form.refuse("goal", f"The goal is the cash to leave with, so it must be {more}.")
    if goal and goal > bank:
        ends = f"The game at {table.title} ends at {money(bank)}"
        form.refuse("goal", f"{ends}, so the goal cannot be more.")


def _check_stakes(form: _Form, request: PlanRequest) -> None:
    table, house = request.table, request.table.house
    option = "bets" if request.setup.count else "bet"
    stakes = [(option, bet.dollars) for bet in request.bets or () if bet.dollars]
    lowest = min((dollars for _, dollars in stakes), default=inf)
    for side, dollars in request.sides:
        stakes.append(("side", dollars))
        if not house.min_side_bet <= round(dollars * DOLLAR) <= house.max_side_bet:
            span = f"{format_money(house.min_side_bet)} to {format_money(house.max_side_bet)}"
            form.refuse(
                "side", f"{side.title} takes {span} at {table.title}, not {money(dollars)}."
            )
    for name, dollars in stakes:
        if house.whole_dollar_bets and dollars % 1:
            form.refuse(name, f"Bets at {table.title} are whole dollars, unlike {money(dollars)}.")
    if lowest < house.min_bet / DOLLAR:
        way_forward = f"For the same game at lower stakes, use --set min_bet={lowest:.12g}."
        form.refuse(option, f"A bet of {_under_the_least(lowest, table)} {way_forward}")


def _under_the_least(dollars: float, table: Table) -> str:
    least = format_money(table.house.min_bet)
    return f"{money(dollars)} is under the least bet at {table.title}, which is {least}."


def flag_of(option: str) -> str:
    """An option's name as a refusal gives it, which is as on the command line."""
    return "--" + option.replace("_", "-")
