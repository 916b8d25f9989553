"""What runs in the browser: the page's API, and routes for the saved games themselves."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from msgspec import DecodeError, json

from upcard.engine import BadInput, UpcardError
from upcard.game.coach.solver.process import SolverProcess
from upcard.store import Store
from upcard.store.errors import SaveError
from upcard.system.files import saves_path
from upcard.web.api import Api, Pending, Reply, Request
from upcard.web.api.messages import json_reply, refusal
from upcard.web.api.visitor import Visitor, WhoAndWhere

# What a first visit asks in order to draw the lobby. The build records the replies.
FIRST_REQUESTS = ("profiles", "glance", "lobby", "previews", "guide")

_SQLITE = "application/vnd.sqlite3"


class Worker:
    def __init__(self) -> None:
        self._api: Api | None = None

    @property
    def api(self) -> Api:
        """Opened late, so that a backup can be restored over saved games that will not open."""
        self._api = self._api or Api(Store.open(), SolverProcess())
        return self._api

    def forget(self) -> None:
        """Before the saved games are changed from outside. No round is left or forfeited."""
        if self._api:
            self._api.open_seats.store.close()
        self._api = None

    def answer(self, method: str, path: str, query: str, body: bytes) -> Reply:
        """`query` is JSON. The reply's body is whole."""
        asked = {key: str(value) for key, value in json.decode(query).items()}
        try:
            reply = self._reply(Request(method, path, asked, bytes(body)))
            if not isinstance(reply.body, bytes):
                reply = reply._replace(body="".join(reply.body).encode())
        except UpcardError as error:
            return refusal(507 if isinstance(error, SaveError) else 400, str(error))
        except ModuleNotFoundError as error:
            if error.name not in ("numba", "numpy"):
                raise
            return refusal(400, "That needs the solver, which only the installed game has.")
        return reply

    def needs_answers(self, path: str, query: str) -> bool:
        """Play need not wait for a table's answers: its rounds can be valued when they come.

        But other players follow the chart, and so does a coach who flags mistakes.
        """
        if path not in ("bet", "play", "press"):
            return path != "sit"
        try:
            who = json.decode(query, type=WhoAndWhere, strict=False)
            visitor = Visitor(self.api.open_seats, who.player, who.table)
            others = visitor.connection.seat.position.company.others
            return bool(others) or visitor.settings.mistakes == "on"
        except (UpcardError, DecodeError):  # the request will be refused
            return False

    def first_replies(self) -> dict[str, str]:
        """On empty saved games, which then hold the first player."""
        replies = {}
        for path in FIRST_REQUESTS:
            reply = self.answer("GET", path, "{}", b"")
            assert reply.status == 200 and isinstance(reply.body, bytes), (path, reply)
            replies[path] = reply.body.decode()
        return replies

    def _reply(self, request: Request) -> Reply:
        match request.method, request.path:
            case "GET", "saves/backup":
                return _backup()
            case "GET", "saves/copies":
                return json_reply(list(_copies()))
            case "GET", "saves/copy":
                return _copy(request.query.get("name", ""))
            case "POST", "saves/restore":
                self.forget()
                return _restore(request.query.get("name", ""), request.body)
        reply = self.api.answer(request)
        while isinstance(reply, Pending):  # with no live solver, every job is already done
            reply = reply.resume()
        return reply


def _backup() -> Reply:
    from upcard.store.backup import back_up

    with _scratch_file(f"upcard-{date.today()}.db") as file:
        back_up(saves_path(), file)
        return Reply(200, file.read_bytes(), _SQLITE, file.name)


def _restore(name: str, content: bytes) -> Reply:
    from upcard.game.restoring import restore_backup

    with _scratch_file("backup") as file:
        file.write_bytes(content)
        try:
            restored = restore_backup(file)
        except UpcardError as error:
            raise BadInput(str(error).replace(str(file), name)) from None
    return json_reply({"replaced_files": restored.replaced_files})


def _copies() -> dict[str, Path]:
    """What restores and migrations have replaced."""
    return {path.name: path for path in sorted(saves_path().parent.glob("upcard-*.db"))}


def _copy(name: str) -> Reply:
    if name not in _copies():
        raise BadInput("There is no such copy.")
    return Reply(200, _copies()[name].read_bytes(), _SQLITE, name)


@contextmanager
def _scratch_file(name: str) -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        yield Path(folder, name)
