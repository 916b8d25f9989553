"""The planner: starting a plan, asking after it, stopping it, and taking it along."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.tables import load_listed
from upcard.web.api.messages import Reply
from upcard.web.api.study.answering import AddressAsked, needs_solver
from upcard.web.api.study.planner_form import EXAMPLES, FIELDS
from upcard.web.api.visitor import Visitor

if TYPE_CHECKING:
    from upcard.analysis.planning.plan import Plan
    from upcard.analysis.planning.request import PlanRequest

MOST_TABLES = 6
MOST_HANDS = 600_000_000
LIMIT = (
    f"A plan here compares up to {MOST_TABLES} tables, and plays up to "
    f"{MOST_HANDS // 10**6} million hands."
)
_NO_LIMIT = "For more, run upcard plan in a terminal."


class Ticket(Struct):
    ticket: str


class OnePlan(Ticket):
    place: Annotated[int, Meta(ge=0)] = 0  # the best is first


def form(visitor: Visitor) -> object:
    _check_live(visitor)
    return {"fields": FIELDS, "examples": EXAMPLES, "limit": LIMIT}


def start(visitor: Visitor, asked: AddressAsked) -> object:
    _check_live(visitor)
    from upcard.analysis.planning.request import BadFields

    try:
        request = _request(visitor, asked.by_key)
    except BadFields as error:
        return {"problems": error.problems}
    return {"ticket": visitor.open_seats.study.start(visitor.profile.id, _plans, request)}


def progress(visitor: Visitor, asked: Ticket) -> object:
    """Asking keeps the work going."""
    long_job = visitor.open_seats.study.long_job(asked.ticket)
    long_job.watch()
    job = long_job.job
    if job.is_stopped:
        return {"is_stopped": True}
    if not job.done():
        return {"share": job.progress, "is_waiting": not job.running()}
    return {"result": _worded(job.result())}


def stop(visitor: Visitor, asked: Ticket) -> object:
    visitor.open_seats.study.long_job(asked.ticket).stop()
    return {}


def card(visitor: Visitor, asked: OnePlan) -> object:
    return visitor.open_seats.study.ask(_card, _finished(visitor, asked))


def adopt(visitor: Visitor, asked: OnePlan) -> object:
    from upcard.game.coach.handover import hand_over

    plan = _finished(visitor, asked)
    if not (plan.count and plan.bets):
        raise BadInput("Only a counter's bets can be handed to the coach.")
    indices = None if plan.indices is None else str(plan.indices)
    return hand_over(visitor.store, visitor.profile, plan.count, indices, plan.bets)


def _check_live(visitor: Visitor) -> None:
    if not visitor.open_seats.study.is_live:
        raise needs_solver("The planner")


def _request(visitor: Visitor, keys: dict[str, str]) -> "PlanRequest":
    from upcard.analysis.planning.request import BadFields, read_request

    typed = {field.name: keys.get(field.name, "") for field in FIELDS}
    problems = {}
    # Some of these could name a file on the server, so only the form's own choices are taken.
    for field in FIELDS:
        if field.choices and typed[field.name] not in ("", *dict(field.choices)):
            problems[field.name] = f"{quoted(typed.pop(field.name))} is not one of the choices."
    names = [*dict.fromkeys(filter(None, keys.get("tables", "").split("/")))]
    try:
        if not 0 < len(names) <= MOST_TABLES:
            raise BadInput(f"Choose 1 to {MOST_TABLES} tables.")
        tables = [*map(load_listed, names)]
    except BadInput as error:
        raise BadFields(problems | {"tables": str(error)}) from None
    try:
        request = read_request(tables, **typed)
    except BadFields as error:
        raise BadFields(error.problems | problems) from None
    if request.hands > MOST_HANDS:
        problems["hours"] = f"That is too long. {LIMIT} {_NO_LIMIT}"
    if problems:
        raise BadFields(problems)
    return request


def _plans(request: "PlanRequest") -> "list[Plan]":
    from upcard.analysis.planning.plans import make_plans
    from upcard.game.coach.solver.jobs import report_progress

    return make_plans(request, lambda done, total: report_progress(done / total))


def _finished(visitor: Visitor, asked: OnePlan) -> "Plan":
    job = visitor.open_seats.study.long_job(asked.ticket).job
    if job.is_stopped or not job.done() or asked.place >= len(job.result()):
        raise BadInput("There is no such plan. Work it out again.")
    plan: Plan = job.result()[asked.place]
    return plan


def _worded(plans: "Sequence[Plan]") -> dict[str, object]:
    from upcard.analysis.planning import plan_rows, words

    return {
        "lead": words.lead(plans),
        "setting": plan_rows.setting(plans[0].request),
        "plans": [
            {
                "table": plan.table.name,
                "title": plan.table.title,
                "figures": plan_rows.figures(plan),
                "bets": plan_rows.bet_rows(plan),
                "may_adopt": bool(plan.count and plan.bets),
                "differences": plan_rows.difference_lines(plan),
                "trip": plan.trip
                and {
                    name: getattr(plan.trip, name)
                    for name in ("hours", "bands", "paths", "histogram")
                },
            }
            for plan in plans
        ],
    }


def _card(plan: "Plan") -> Reply:
    from upcard.reports.pictures import figure_bytes
    from upcard.reports.plan.card import plan_card

    return Reply(200, figure_bytes(plan_card(plan), "pdf"), "application/pdf", "upcard-plan.pdf")
