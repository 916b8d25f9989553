"""Finding a request's route, reading its input, and turning the outcome into a Reply."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from typing import Any, get_type_hints

import msgspec

from upcard.engine import BadInput, UpcardError
from upcard.game.coach.solver.jobs import Solver
from upcard.store import NoProfile, SaveError, Stale, Store
from upcard.web.api.messages import Pending, Reply, Request, json_reply, refusal
from upcard.web.api.open_seats import OpenSeats
from upcard.web.api.routes import ROUTES, Route
from upcard.web.api.study_work import StudyWork, in_processes
from upcard.web.api.visitor import Visitor, WhoAndWhere

_STATUS: dict[type, int] = {Stale: 409, NoProfile: 410, SaveError: 507}


class Api:
    """Call it from one thread, so that checking a step and acting on it are one act."""

    def __init__(self, store: Store, solver: Solver, study: StudyWork | None = None) -> None:
        self.open_seats = OpenSeats(store, solver, study or in_processes())

    def answer(self, request: Request) -> Reply | Pending[Any]:
        """The reply, or else a Pending whose `resume` gives a Reply or another Pending."""
        if not (route := ROUTES.get(f"{request.method} {request.path}")):
            return refusal(404, "Not Found")
        return _outcome(lambda: self._run(route, request))

    def close(self) -> None:
        self.open_seats.close()

    def _run(self, route: Route, request: Request) -> object:
        shape, query = _shape_asked_by(route), dict(request.query)
        try:
            who = msgspec.convert(query, WhoAndWhere, strict=False)
            if shape and request.method == "GET":
                asked = [msgspec.convert(query, shape, strict=False)]
            else:
                asked = [msgspec.json.decode(request.body, type=shape)] if shape else []
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadInput(f"That request is malformed: {error}.") from None
        return route(Visitor(self.open_seats, who.player, who.table), *asked)


def _outcome(work: Callable[[], object]) -> Reply | Pending[Any]:
    try:
        found = work()
    except UpcardError as error:
        statuses = (status for kind, status in _STATUS.items() if isinstance(error, kind))
        return refusal(next(statuses, 400), str(error))
    if isinstance(found, Future):
        found = Pending(found, found.result)
    if isinstance(found, Pending):
        return Pending(found.future, partial(_outcome, found.resume))
    return found if isinstance(found, Reply) else json_reply(found)


@cache
def _shape_asked_by(route: Route) -> Any:
    """The Struct that the route's `asked` is read as, or None if it has no such parameter."""
    return get_type_hints(route).get("asked")
