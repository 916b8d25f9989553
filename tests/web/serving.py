"""The real server on a free loopback port, in a thread, and a player who uses its API."""

import threading
import time

import httpx

from tests.solvers import InThisProcess
from upcard.engine import parse_cards
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.settings import change_setting
from upcard.store import Store
from upcard.system.files import home_folder
from upcard.web.access import Access
from upcard.web.api import Api
from upcard.web.api.study_work import StudyWork
from upcard.web.app import create_app
from upcard.web.server import listen, server_for

NO_TOKEN = Access()


class SharedSolver(SolverProcess):
    """Its child outlives each job and each test's game, because starting one takes a second."""

    def submit(self, function, *args, linger=None):
        return super().submit(function, *args)

    def close(self):
        pass


def letting_files_be_cached(app):
    """So that a browser fetches the page's sixty files once, and not in every test."""

    async def serve(scope, receive, send):
        async def send_for_keeping(message):
            if "headers" in message and scope["path"].endswith((".js", ".css", ".svg")):
                headers = dict(message["headers"]) | {b"cache-control": b"max-age=3600"}
                message["headers"] = list(headers.items())
            await send(message)

        await app(scope, receive, send_for_keeping)

    return serve


class Server:
    """It stays on one port from test to test, and each test has a game of its own."""

    def __init__(self):
        self.port, self.access = 0, None  # with no `access`, it is not listening
        self._solver = SharedSolver()
        self._app = create_app(None, NO_TOKEN)
        self._listen(NO_TOKEN)
        self.url = f"http://127.0.0.1:{self.port}"
        # A connection must not be closed for idleness just as it is being reused.
        limits = httpx.Limits(keepalive_expiry=1)
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=120, limits=limits)

    def start(self, access=NO_TOKEN):
        """Opens the saved games in this test's data folder."""
        if access != self.access:
            self._stop_listening()
            self._app = create_app(None, access)
        self.store = Store.open()
        study = StudyWork(InThisProcess(), InThisProcess())
        self._app.state.api = Api(self.store, self._solver, study)
        if not self.access:
            self._listen(access)

    def stop(self):
        self._stop_listening()
        self._close_game()

    def end_test(self):
        if self.access:
            self.http.get("/api/pulse")  # which waits for any request that is under way
            self._close_game()
        self.http.cookies.clear()

    def close(self):
        self.http.close()
        self._stop_listening()
        SolverProcess.close(self._solver)

    def _listen(self, access):
        listener = listen("127.0.0.1", self.port)
        self.port, self.access = listener.getsockname()[1], access
        self._uvicorn = server_for(letting_files_be_cached(self._app))
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        while not self._uvicorn.started:
            assert self._thread.is_alive()
            time.sleep(0.005)

    def _stop_listening(self):
        self._uvicorn.should_exit = True
        self._thread.join()
        self.access = None

    def _close_game(self):
        self._app.state.api.close()
        self.store.close()

    @property
    def open_seats(self):
        return self._app.state.api.open_seats

    def open(self, page, place):
        page.goto(f"{self.url}/#/{place}")

    def stack(self, table, cards):
        """The default player's next cards at this table. Call it while no request is running."""
        self.open_seats.sit(self.store.profile(), table).seat.known_cards = parse_cards(cards)

    def set(self, **settings):
        with Store.open() as store:
            for name, value in settings.items():
                change_setting(store, store.profile(), name, value)

    def add_table(self, name, text):
        folder = home_folder() / "tables"
        folder.mkdir(exist_ok=True)
        (folder / f"{name}.toml").write_text(text)

    def id_of(self, name):
        with Store.open() as store:
            return store.profile(name).id

    def player(self, table):
        """The default player, in another window."""
        return Player(self, table)

    def saved(self, table):
        """The default player's step and state, as they are on disk."""
        with Store.open() as store:
            return store.load_seat(store.profile(), table)


def amounts_shown(view):
    """What the page would name in a bet, if the slip were left as it is."""
    slip = view.get("slip") or {"spots": [{"typed": "10"}], "sides": []}  # a machine sends none
    return {
        "bets": [circle["typed"] for circle in slip["spots"]],
        "sides": {circle["name"]: circle["typed"] for circle in slip["sides"]},
    }


class Player:
    def __init__(self, server, table, player=None):
        self.http = server.http
        self.query = {"table": table} | ({"player": player} if player else {})
        self.reply = self.send("sit").json()

    @property
    def view(self):
        return self.reply["view"]

    def send(self, action, **body):
        return self.http.post(f"/api/{action}", params=self.query, json=body)

    def act(self, action, **body):
        if action == "bet":
            body = amounts_shown(self.view) | body
        response = self.send(action, step=self.view["step"], **body)
        assert response.status_code == 200, response.text
        self.reply = response.json()
        return response

    def press(self, *keys):
        for key in keys:
            self.act("press", key=key)

    def get(self, path, **query):
        return self.http.get(f"/api/{path}", params=self.query | query)
