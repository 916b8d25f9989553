"""The real server on a free loopback port, in a thread, and a player who uses its API."""

import threading
import time

import httpx

from upcard.engine import parse_cards
from upcard.game.settings import change_setting
from upcard.store import Store
from upcard.system.files import home_folder
from upcard.web.access import Access
from upcard.web.server import listen, server_for


class Server:
    def __init__(self, access=None):
        self.access, self.port = access or Access(), 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        # The server closes an idle connection after 5 s, and must not do so as it is being reused.
        limits = httpx.Limits(keepalive_expiry=1)
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=120, limits=limits)

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.store = Store.open()
        self._uvicorn = server_for(self.store, self.access)
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        while not self._uvicorn.started:
            assert self._thread.is_alive()
            time.sleep(0.005)

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join()
        self.store.close()

    @property
    def open_seats(self):
        return self._uvicorn.config.app.state.api.open_seats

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
