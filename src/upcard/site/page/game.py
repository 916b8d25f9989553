"""The game's worker: it answers the page's requests, and hands jobs to the solver's worker."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import DecodeError, json

from upcard.engine import UpcardError
from upcard.site.page.saves import saves_reply
from upcard.site.page.scheduling import Lane, Scheduler, SolverWorker
from upcard.store import Store
from upcard.store.errors import SaveError
from upcard.web.api import Api, Pending, Reply, Request
from upcard.web.api.messages import refusal
from upcard.web.api.study_work import StudyWork
from upcard.web.api.visitor import Visitor, WhoAndWhere

# What a first visit asks in order to draw the lobby. The build records the replies.
FIRST_REQUESTS = ("profiles", "glance", "lobby", "previews", "guide")

_INTERRUPTED = "The saved games changed while that was being worked out. Ask again."


class Game:
    """What the game's worker calls: requests go to `ask`, and replies come from `take_replies`."""

    def __init__(self, solver: SolverWorker) -> None:
        self.scheduler = Scheduler(solver)
        self._api: Api | None = None
        self._unsent: dict[int, Reply | Pending[Any]] = {}  # by the request's number

    @property
    def api(self) -> Api:
        """The API, opened late so that a backup can replace saved games that will not open."""
        if not self._api:
            urgent, can_wait = Lane(self.scheduler), Lane(self.scheduler, can_wait=True)
            self._api = Api(Store.open(), urgent, study=StudyWork(urgent, can_wait))
        return self._api

    def forget(self) -> None:
        """Closes the saved games before they are changed from outside. No round is forfeited."""
        self.scheduler.drop_all()
        self._unsent = dict.fromkeys(self._unsent, refusal(400, _INTERRUPTED))
        if self._api:
            self._api.open_seats.store.close()
        self._api = None

    def ask(self, number: int, method: str, path: str, query: str, body: bytes) -> None:
        """Takes a request, whose `query` is JSON. Its reply comes from `take_replies`."""
        asked = {key: str(value) for key, value in json.decode(query).items()}
        self._unsent[number] = self.answer(Request(method, path, asked, bytes(body)))

    def take_replies(self) -> list[tuple[object, ...]]:
        """The replies that no longer wait for the solver, each after its request's number."""
        ready = []
        for number, reply in list(self._unsent.items()):
            while isinstance(reply, Pending) and reply.future.done():
                reply = self._unsent[number] = _whole(reply.resume)
            if isinstance(reply, Reply):
                ready.append((number, *self._unsent.pop(number)))
        return ready

    def answer(self, request: Request) -> Reply | Pending[Any]:
        return _whole(partial(self._route, request))

    def needs_answers(self, path: str, query: str) -> bool:
        """Whether a request must wait for its table's answers to be fetched.

        Play need not, as its rounds can be valued when they come. But other players follow the
        chart, and so does a coach who flags mistakes.
        """
        if path not in ("sit", "bet", "play", "press"):
            return True
        try:
            who = json.decode(query, type=WhoAndWhere, strict=False)
            visitor = Visitor(self.api.open_seats, who.player, who.table)
            others = visitor.sitting.seat.position.company.others
            return bool(others) or visitor.settings.mistakes == "on"
        except (UpcardError, DecodeError):  # the request will be refused
            return False

    def first_replies(self) -> dict[str, str]:
        """Asks `FIRST_REQUESTS` of empty saved games, which then hold the first player."""
        replies = {}
        for path in FIRST_REQUESTS:
            reply = self.answer(Request("GET", path, {}))
            assert isinstance(reply, Reply) and reply.status == 200, (path, reply)
            assert isinstance(reply.body, bytes)
            replies[path] = reply.body.decode()
        return replies

    def _route(self, request: Request) -> Reply | Pending[Any]:
        return saves_reply(request, self.forget) or self.api.answer(request)


def _whole(work: Callable[[], Reply | Pending[Any]]) -> Reply | Pending[Any]:
    """The work's reply, with its body as bytes, or else its refusal."""
    try:
        reply = work()
        if isinstance(reply, Reply) and not isinstance(reply.body, bytes):
            return reply._replace(body="".join(reply.body).encode())
        return reply
    except UpcardError as error:
        return refusal(507 if isinstance(error, SaveError) else 400, str(error))
