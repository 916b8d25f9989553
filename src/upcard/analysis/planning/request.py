"""What a plan is asked for, and which requests are refused. Loads neither NumPy nor Numba."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from upcard.analysis.planning import reading
from upcard.analysis.planning.reading import Bet
from upcard.counting import MAX_COUNT, Count, Ramp
from upcard.counting.files.indices import names_i18
from upcard.counting.ramp import Step
from upcard.engine import BadInput, Rules, SideBet
from upcard.engine.errors import way_out
from upcard.engine.money import DOLLAR, format_money
from upcard.sheets.numbers import parse_count
from upcard.sim import options
from upcard.sim.money import bank_limit, bet_limits, limits_in_words, money
from upcard.strategy.policy import Policy
from upcard.tables import Table, TableLike, table_of
from upcard.tables.values import KEYS

T = TypeVar("T")
Problems = Iterator[tuple[str, str]]  # an option's name, and what is wrong with it

MAX_TABLES = 12
MAX_ROUNDS = 500_000  # in one trip
MAX_STEPS = 20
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

    def __reduce__(self) -> tuple[Any, ...]:
        return BadFields, (self.problems,)


class Setup(NamedTuple):
    """The table, the company and the player's strategy: all that decides the cards and the moves.

    Money is no part of it, so one simulation of a setup serves for any bankroll and any bets.
    """

    table: Table
    chart: Any  # as `simulate` takes it; None is the table's own
    count: Count | None  # type: ignore[assignment]
    indices: Any  # "auto", None, or as `simulate` takes them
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

    def spots_at(self, count: int) -> int:
        return self.flat_ramp.spots(count, self.fewest_spots)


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
    form.refuse(_clashing_options(form))
    requests = [_read_request(form, table, usual_bet) for table in chosen]
    for request in requests:
        form.refuse(_money_problems(request, "bets" if request.setup.count else "bet"))
    if form.problems:
        raise BadFields(form.problems)
    return requests


class _Form:
    """The options that were given. It gathers every problem, so that all are named at once."""

    def __init__(self, typed: Mapping[str, Any]) -> None:
        self.given = {name: value for name, value in typed.items() if not _is_blank(value)}
        self.counter_options = [name for name in _COUNTER_OPTIONS if name in self.given]
        if "as_me" in self.given and "bet" not in self.given:
            self.counter_options.append("as_me")
        self.problems: dict[str, str] = {}

    def read(self, name: str, reader: Callable[[Any], T], default: T) -> T:
        if name not in self.given:
            return default
        try:
            return reader(self.given[name])
        except BadInput as error:
            self.problems.setdefault(name, str(error))
            return default

    def dollars(self, name: str) -> float | None:
        return self.read(name, lambda text: reading.read_dollars(text, name), None)

    def count(self, name: str) -> int | None:
        return self.read(name, lambda text: parse_count(str(text)), None)

    def refuse(self, problems: Iterable[tuple[str, str]]) -> None:
        for name, message in problems:
            self.problems.setdefault(name, message)


def _is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is False


def _read_tables(tables: TableLike | Iterable[TableLike], keys: dict[str, Any]) -> list[Table]:
    listed = [tables] if isinstance(tables, str | Path | Table | Rules) else list(tables)
    if not 0 < len(listed) <= MAX_TABLES:
        raise BadFields({"tables": f"Name 1 to {MAX_TABLES} tables, not {len(listed)}."})
    chosen: list[Table] = []
    for table in (table_of(each, **keys) for each in listed):
        if not table.house.money:
            raise BadFields({"tables": f"{table.title} has no money, so there is nothing to plan."})
        if table not in chosen:
            chosen.append(table)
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
        chip=form.read("chip", lambda text: _read_chip(text, table), float(usual_chip)),
        steps=form.read("steps", _read_steps, USUAL_STEPS),
    )
    if request.rounds > MAX_ROUNDS:
        form.refuse([("hours", f"That is {request.rounds:,} rounds; the limit is {MAX_ROUNDS:,}.")])
    if "bankroll" not in form.given and request.risk < LEAST_TRIP_RISK:
        form.refuse([("risk", "How much to bring can be found for a risk of 0.1% or more.")])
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
    flat_ramp = Ramp(tuple(changes), form.count("sit_out_below"), form.count("leave_below"))
    if not any(flat_ramp.units(count) for count in range(-MAX_COUNT, MAX_COUNT + 1)):
        form.refuse([("bets", "That sits out or leaves at every count that has a bet.")])
    if flat_ramp.leave_below is None:
        return flat_ramp
    return form.read("walk", lambda text: options.read_leaving(flat_ramp, None, text), flat_ramp)


def _read_setup(form: _Form, table: Table, flat_ramp: Ramp) -> Setup:
    spots = [step.spots or 1 for step in flat_ramp.steps]
    usual_others = USUAL_OTHERS if table.house.screen == "casino" else 0
    others = form.read("others", lambda text: options.read_spots(max(spots), text)[1], usual_others)
    usual_pace = options.ROUNDS_PER_HOUR[min(spots) + others]
    setup = Setup(
        table=table,
        chart=form.given.get("chart"),
        count=_read_count(form).at(table.rules) if form.counter_options else None,
        indices=form.read("indices", _read_indices, "auto") if form.counter_options else None,
        miscounts=form.read("miscounts", options.read_miscounts, 0.0),
        flat_ramp=flat_ramp,
        others=others,
        rounds_per_hour=form.read("rounds_per_hour", options.read_rounds_per_hour, usual_pace),
        seed=form.read("seed", options.read_seed, USUAL_SEED),
    )
    form.refuse(_counting_problems(setup))
    return setup


def _read_count(form: _Form) -> Count:
    """Reads the four options one at a time, so that a problem is put down to the right one."""
    read = options.read_count
    count = form.read("count", lambda text: read(text, None, None), Count())
    count = form.read("deck_estimate", lambda text: read(count, text, None), count)
    count = form.read("rounding", lambda text: read(count, None, text), count)
    return form.read("start_count", lambda text: read(count, None, None, text), count)


def _read_indices(typed: Any) -> Any:
    """Reads "auto", "i18" or "none" in any spelling. A file or plays pass through as they are."""
    name = typed.strip().lower() if isinstance(typed, str) else ""
    if name == "none":
        return None
    if names_i18(name):
        return "i18"
    return "auto" if name == "auto" else typed


def _read_steps(typed: options.Number) -> int:
    return options.whole_number(typed, "steps", 1, MAX_STEPS, "5")


def _read_chip(typed: options.Number, table: Table) -> float:
    chip = reading.read_dollars(typed, "chip")
    _, most = bet_limits(table.house)
    if table.house.whole_dollar_bets and chip % 1:
        raise BadInput(f"Bets at {table.title} are whole dollars, so the chip must be too.")
    cents = round(chip * DOLLAR)
    fewest_chips = ceil(table.house.min_bet / cents)
    if fewest_chips * cents > most * DOLLAR:
        raise BadInput(
            f"No bet in chips of {money(chip)} is within the limits at {table.title}, "
            f"{limits_in_words(table.house)}."
        )
    return chip


def _clashing_options(form: _Form) -> Problems:
    """Options that another one, or the lack of one, would leave with nothing to do."""
    given = form.given
    for name in ("bet", "progression"):
        if form.counter_options and name in given and str(given[name]).lower() != "flat":
            both = f"{_flag(name)}, or {_flag(form.counter_options[0])}"
            yield name, f"A counter's bets follow the count. Leave out {both}."
    for name in _SEARCH_OPTIONS:
        if "bets" in given and name in given:
            both = f"{_flag(name)}, or --bets"
            yield name, f"Your own bets leave nothing to search for. Leave out {both}."
    if form.counter_options and "bets" not in given and "side" in given:
        yield "side", "The best bets are found without side bets. Leave out --side, or give --bets."
    if "spots_from" in given and str(given.get("spots", 1)).strip() == "1":
        yield "spots_from", "--spots-from is the count for playing more spots. Raise --spots."
    for name in ("chart", "miscounts", "progression"):
        if "as_me" in given and name in given:
            yield name, f"--as-me prices the trainer's findings alone. Leave out {_flag(name)}."
    if "walk" in given and "leave_below" not in given:
        yield "walk", "--walk is the rounds that leaving a shoe takes. Add --leave-below."
    if "goal" in given and "bankroll" not in given:
        yield "goal", "--goal is the cash to leave with, so it needs --bankroll too."


def _counting_problems(setup: Setup) -> Problems:
    table, flat_ramp = setup.table, setup.flat_ramp
    if not setup.count:
        return
    if not table.rules.shoe_size:
        yield "count", f"{table.title} has infinite decks, so there is nothing to count."
        return
    alone = f"Sitting out needs someone else at {table.title}, to be dealt to. Raise --others"
    if not setup.others and flat_ramp.sit_out_below is not None:
        yield "sit_out_below", f"{alone}, or leave out --sit-out-below."
    elif not setup.others and not all(step.units for step in flat_ramp.steps):
        yield "bets", f"{alone}, or give --bets with no $0."
    try:
        setup.count.check_leaving(table.rules, flat_ramp.leave_below)
    except BadInput as error:
        yield "leave_below", str(error)


def _money_problems(request: PlanRequest, bet_option: str) -> Problems:
    house, where = request.table.house, request.table.title
    least, bank = house.min_bet / DOLLAR, bank_limit(house)
    is_under = f"is under the least bet at {where}, which is {money(least)}."
    if request.bankroll is not None:
        bankroll = money(request.bankroll)
        if request.bankroll < least:
            yield "bankroll", f"A bankroll of {bankroll} {is_under}"
        if request.bankroll >= bank:
            yield "bankroll", f"The game at {where} ends at {money(bank)}, so bring less."
        elif request.goal and request.goal <= request.bankroll:
            yield "goal", f"The goal is the cash to leave with, so it must be more than {bankroll}."
    if request.goal and request.goal > bank:
        yield "goal", f"The game at {where} ends at {money(bank)}, so the goal cannot be more."
    for bet in request.bets or ():
        if 0 < bet.dollars < least:
            yield bet_option, f"A bet of {money(bet.dollars)} {is_under}"
        if house.whole_dollar_bets and bet.dollars % 1:
            yield bet_option, f"Bets at {where} are whole dollars, unlike {money(bet.dollars)}."
    for side, dollars in request.sides:
        if not house.min_side_bet <= round(dollars * DOLLAR) <= house.max_side_bet:
            span = f"{format_money(house.min_side_bet)} to {format_money(house.max_side_bet)}"
            yield "side", f"{side.title} takes {span} at {where}, not {money(dollars)}."
        if house.whole_dollar_bets and dollars % 1:
            yield "side", f"Bets at {where} are whole dollars, unlike {money(dollars)}."


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")
