"""The planner: starting a plan, asking after it, trying other stakes, and taking it along.

The work is done in the solver's processes. Nothing here loads NumPy, so what they have simulated
passes through as bytes.
"""

import pickle
import zlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from msgspec import Meta, Struct

from upcard.analysis.planning.plan import Plan
from upcard.analysis.planning.request import BadFields, PlanRequest, read_requests
from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.game.coach.handover import hand_over
from upcard.game.training.as_me import with_my_errors
from upcard.reports.plan import rows, words
from upcard.solver.answers import answers_for
from upcard.strategy.chart import Chart
from upcard.tables import Table, load_listed
from upcard.web.api.messages import Pending
from upcard.web.api.study.answering import AddressAsked
from upcard.web.api.study.chart import card_data
from upcard.web.api.study.planner_form import (
    EXAMPLES,
    FIELDS,
    FIRST_FIELDS,
    MORE_FIELDS,
    options_in,
    problems_by_field,
)
from upcard.web.api.visitor import Visitor

if TYPE_CHECKING:
    from upcard.analysis.planning.planner import Planner

MOST_TABLES = 6
MOST_ROUNDS = 60_000  # in a trip at each table, added up
_PLOTTED = ("hours", "bands", "paths", "histogram")  # of a trip's summary


class PlanAsked(AddressAsked):
    earlier: str = ""  # the ticket of a finished plan, whose simulations may serve again


class Ticket(Struct):
    ticket: str


class OnePlan(Ticket):
    place: Annotated[int, Meta(ge=0)] = 0  # the best is first


class _Finished(NamedTuple):
    plans: list[Plan]
    planner: bytes  # pickled and compressed, as its tallies are mostly zeros


def form(visitor: Visitor) -> object:
    return {"fields": FIRST_FIELDS, "more_fields": MORE_FIELDS, "examples": EXAMPLES}


def start(visitor: Visitor, asked: PlanAsked) -> object:
    """Begins a plan, and gives its ticket."""

    def begin(requests: list[PlanRequest]) -> object:
        study, earlier = visitor.study, _finished_plans(visitor, asked.earlier)
        planner = earlier.planner if earlier else None
        return {"ticket": study.start(visitor.profile.id, _make_plans, requests, planner)}

    return _with_requests(visitor, asked.by_key, begin)


def what_if(visitor: Visitor, asked: PlanAsked) -> object:
    """A counter's bets and dollars at once, with no trips, if only the stakes have changed."""

    def answer(requests: list[PlanRequest]) -> object:
        earlier = _finished_plans(visitor, asked.earlier)
        known = [plan.request.setup for plan in earlier.plans if plan.count] if earlier else []
        if not earlier or any(request.setup not in known for request in requests):
            return {}
        return visitor.study.ask(_plans_without_trips, requests, earlier.planner)

    return _with_requests(visitor, asked.by_key, answer)


def progress(visitor: Visitor, asked: Ticket) -> object:
    """Says how far a plan has got, or gives it. Asking keeps the work going."""
    long_job = visitor.study.long_job(asked.ticket)
    long_job.watch()
    job = long_job.job
    if job.is_stopped:
        return {"is_stopped": True}
    if not job.done():
        return {"share": job.progress}
    return {"result": _plans_data(job.result().plans)}


def stop(visitor: Visitor, asked: Ticket) -> object:
    visitor.study.long_job(asked.ticket).stop()
    return {}


def card(visitor: Visitor, asked: OnePlan) -> object:
    return visitor.study.ask(_card, _one_plan(visitor, asked))


def play_worths(visitor: Visitor, asked: OnePlan) -> object:
    """The plan's index plays, ranked. That may take a second, so a plan does not wait for it."""
    return visitor.study.ask(_play_worths, _one_plan(visitor, asked))


def adopt(visitor: Visitor, asked: OnePlan) -> object:
    return hand_over(visitor.store, visitor.profile, _one_plan(visitor, asked))


def _with_requests(
    visitor: Visitor, keys: dict[str, str], then: Callable[[list[PlanRequest]], object]
) -> object:
    """Hands the form's requests to `then`, or gives the problems with its fields."""
    try:
        requests = _requests(keys)
    except BadFields as error:
        return {"problems": error.problems}
    if not keys.get("as_me"):
        return then(requests)
    charts = visitor.study.ask(_charts, [request.table for request in requests])

    def as_me() -> object:
        pairs = zip(requests, charts.result(), strict=True)
        return then([with_my_errors(visitor.store, visitor.profile, *pair) for pair in pairs])

    return Pending(charts, as_me)


def _requests(keys: dict[str, str]) -> list[PlanRequest]:
    typed = {field.name: keys.get(field.name, "") for field in FIELDS}
    problems = {}
    # Some of these could name a file on the server, so only the form's own choices are taken.
    for field in FIELDS:
        if field.choices and typed[field.name] not in ("", *dict(field.choices)):
            problems[field.name] = f"{quoted(typed[field.name])} is not one of the choices."
            typed[field.name] = ""
    try:
        tables = _tables(keys.get("tables", ""), typed["games"])
        requests = read_requests(tables, **options_in(typed))
    except BadFields as error:
        raise BadFields(problems_by_field(error.problems, typed) | problems) from None
    if sum(request.rounds for request in requests) > MOST_ROUNDS:
        problems["hours"] = f"That is too long. The limit here is {MOST_ROUNDS:,} rounds in all."
    if problems:
        raise BadFields(problems)
    return requests


def _tables(names: str, games: str) -> list[Table]:
    """The tables ticked, with / between them, and the games typed, with ; between them."""
    tables = []
    for field, listed in {"tables": names.split("/"), "games": games.split(";")}.items():
        try:
            tables += [load_listed(name.strip()) for name in listed if name.strip()]
        except BadInput as error:
            raise BadFields({field: str(error)}) from None
    if not 0 < len(tables) <= MOST_TABLES:
        raise BadFields({"tables": f"Choose 1 to {MOST_TABLES} tables."})
    return tables


def _finished_plans(visitor: Visitor, ticket: str) -> _Finished | None:
    try:
        job = visitor.study.long_job(ticket).job
    except BadInput:  # it is no longer kept
        return None
    if job.is_stopped or not job.done() or job.exception():
        return None
    finished: _Finished = job.result()
    return finished


def _one_plan(visitor: Visitor, asked: OnePlan) -> Plan:
    finished = _finished_plans(visitor, asked.ticket)
    if not finished or asked.place >= len(finished.plans):
        raise BadInput("That plan is no longer kept. Work it out again.")
    return finished.plans[asked.place]


def _plans_data(plans: Sequence[Plan]) -> dict[str, object]:
    return {
        "lead": words.answer_in_sentences(plans),
        "gist": words.answer_in_a_line(plans[0]),
        "method": rows.small_print(plans),
        "side_by_side": rows.side_by_side(plans),
        "plans": [
            {
                "table": plan.table.name,
                "title": plan.table.title,
                "at_table": words.at_table(plan),
                "figures": rows.figures(plan),
                "bets": rows.bet_rows(plan),
                "index_plays": rows.index_lines(plan),
                "may_adopt": bool(plan.count and plan.bets),
                "differences": rows.difference_lines(plan),
                "trip": plan.trip and {name: getattr(plan.trip, name) for name in _PLOTTED},
            }
            for plan in plans
        ],
    }


# The rest is run in the solver's processes, which alone may load NumPy.


def _make_plans(requests: list[PlanRequest], earlier: bytes | None) -> _Finished:
    from upcard.analysis.planning.planner import Planner
    from upcard.game.coach.solver.jobs import report_progress

    planner = _unpacked(earlier) if earlier else Planner()
    plans = planner.plans(requests, lambda done, total: report_progress(done / total))
    return _Finished(plans, zlib.compress(pickle.dumps(planner), 1))


def _plans_without_trips(requests: list[PlanRequest], earlier: bytes) -> dict[str, object]:
    return {"result": _plans_data(_unpacked(earlier).plans(requests, with_trips=False))}


def _unpacked(packed: bytes) -> "Planner":
    planner: Planner = pickle.loads(zlib.decompress(packed))
    return planner


def _charts(tables: list[Table]) -> list[Chart]:
    return [answers_for(table.rules).chart for table in tables]


def _play_worths(plan: Plan) -> dict[str, object]:
    from upcard.analysis.planning.planner import play_worths

    return {"plays": rows.worth_rows(play_worths(plan))}


def _card(plan: Plan) -> dict[str, object]:
    from upcard.reports.chart.layout import lay_out
    from upcard.reports.plan.card import card_bets, card_chart

    layout = lay_out(plan.table, card_chart(plan), plan.index_plays, card_bets(plan), plan.count)
    return card_data(layout)
