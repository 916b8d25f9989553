"""The site, with the methods by which the page's tests set up the server's game."""

from functools import partial

import msgspec

from upcard.store import SeatState

_IS_LOADED = "() => document.querySelector('.site-notice[data-game=loaded]')"
_RUN = """async (source) => {
    const { withSaves } = await import(location.href);
    return withSaves((worker, pyodide) => pyodide.runPython(source)(worker));
}"""
_IN_THE_WORKER = """
def run(worker):
    from msgspec import json
    from upcard.engine import parse_cards
    from upcard.system.files import home_folder
    from upcard.web.api import Request
    from upcard.game.settings import change_setting

    seats = worker.api.open_seats
    store, profile = seats.store, seats.store.profile()

    def post(table, path, body):
        reply = worker.answer(Request("POST", path, {"table": table}, json.encode(body)))
        assert reply.status == 200, reply
        return json.decode(reply.body)

    def sit(table):
        return post(table, "sit", {})

    def act(table, action, body):
        view = sit(table)["view"]
        if action == "bet":
            body = {"bets": [circle["typed"] for circle in view["slip"]["spots"]]} | body
        post(table, action, body | {"step": view["step"]})

    return json.encode(%s).decode()
run
"""


def game_worker(page):
    return next(worker for worker in page.workers[::-1] if worker.url.endswith("game-worker.js"))


class SiteGame:
    """What is asked before a page is open waits for it, as the saves are in the browser."""

    def __init__(self, host):
        self.url = host.url.removesuffix("/")
        self._page, self._waiting, self._stacked = None, [], set()

    def open(self, page, place):
        assert not self._page, "each browser has its own saves, so this test needs the server"
        page.goto(f"{self.url}/#/{'guide' if place != 'guide' else ''}")
        page.wait_for_function(_IS_LOADED)
        self._page, page.reload = page, partial(self._reload, page.reload)
        for expression in self._waiting:
            self._run(expression)
        old = page.wait_for_selector("main")
        page.evaluate("(place) => location.replace(`#/${place}`)", place)
        page.wait_for_function("(old) => !old.isConnected", arg=old)

    def _reload(self, reload):
        """Stacked cards are in the worker's memory, which a reload loses."""
        left = "' '.join(map(str, seats.sitting(profile, %r).seat.known_cards))"
        cards = {table: msgspec.json.decode(self._run(left % table)) for table in self._stacked}
        reload()
        for table in cards:
            self.stack(table, cards[table])

    def stack(self, table, cards):
        self._stacked.add(table)
        self._run(
            f"setattr(seats.sit(profile, {table!r}).seat, 'known_cards', parse_cards({cards!r}))"
        )

    def set(self, **settings):
        for name, value in settings.items():
            self._run(f"bool(change_setting(store, profile, {name!r}, {value!r}))")

    def add_table(self, name, text):
        self._run(f"(home_folder() / 'tables' / {f'{name}.toml'!r}).write_text({text!r})")

    def id_of(self, name):
        assert name == "player", "a new browser has no other"
        return 1

    def player(self, table):
        return _Player(self._run, table)

    def saved(self, table):
        saved = self._run(f"store.load_seat(profile, {table!r})")
        return msgspec.json.decode(saved, type=tuple[int, SeatState | None])

    def _run(self, expression):
        if not self._page:
            return self._waiting.append(expression)
        self._page.wait_for_function(_IS_LOADED)
        return game_worker(self._page).evaluate(_RUN, _IN_THE_WORKER % expression)


class _Player:
    def __init__(self, run, table):
        self._run, self._table = run, table

    @property
    def reply(self):
        return msgspec.json.decode(self._run(f"sit({self._table!r})"))

    @property
    def view(self):
        return self.reply["view"]

    def act(self, action, **body):
        self._run(f"act({self._table!r}, {action!r}, {body!r})")

    def press(self, *keys):
        for key in keys:
            self.act("press", key=key)
