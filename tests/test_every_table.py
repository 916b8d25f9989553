"""Every command, page and library function, at every built-in table.

Each must answer, unless the table lacks what it needs. Then it must refuse with a message.
"""

import json
import shlex
from urllib.parse import urlencode

import gymnasium
import pytest

import upcard
from tests.solvers import InThisProcess
from tests.web.serving import amounts_shown
from upcard.cli.app import COMMANDS
from upcard.gym import optimal_value
from upcard.store import Store
from upcard.tables import BUILT_IN
from upcard.web.api import Api, Pending, Request
from upcard.web.api.routes import ROUTES

pytestmark = pytest.mark.usefixtures("solved_once", "quick_plans")
ALWAYS = ("european", "ts2068")  # the others take a minute, so they run with `-m sweep`
# The scope brings each table's tests together, while what was worked out for it is in memory.
each_table = pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=() if name in ALWAYS else pytest.mark.sweep) for name in BUILT_IN],
    scope="module",
)

# What each command needs of a table, if anything.
COMMAND_LINES = {
    "tables {table}": "",
    "play {table} --plain": "",
    "stats {table}": "",
    "history {table} --csv": "",
    "review {table}": "",
    "replay {table} --cards {deal}": "",
    "edge {table}": "",
    "edge {table} --side 21+3": "",
    "edge {table} --side lucky-ladies --count hilo": "a shoe",
    "hand {table} 'K 6' {dealer} --seen 5": "",
    "chart {table}": "",
    "chart {table} --short": "one upcard",
    "sim {table} --rounds 2e4 --ramp 1:2,3:4": "",
    "sim {table} --rounds 200 --log {folder}/log.csv": "",
    "indices {table}": "a shoe",
    "systems {table}": "a shoe",
    "plan {table} --hours 0.2": "money",
    "plan {table} --hours 0.2 --bankroll 2000 --count hilo": "money and a shoe",
    "journal add {table} --bet 25 --hours 1 --result 5": "money",
}
COMMANDS_WITH_NO_TABLE = {"serve", "site", "profiles", "backup", "restore"}
FULL_SCREEN = {"train"}  # its drills are asked below, through the page's routes

ROUTES_WITH_NO_TABLE = {
    *("GET pulse", "GET glance", "GET lobby", "GET previews", "GET guide", "GET settings"),
    *("POST settings", "GET profiles", "POST profiles", "POST profiles/first"),
    *("POST profiles/rename", "POST profiles/delete", "GET study/planner", "POST study/stop"),
    *(
        "GET casino/tables",
        "GET journal",
        "GET journal/file",
        "POST journal/remove",
        "POST journal/import",
    ),
}
ROUTES_THAT_WAIT_FOR_AN_EVENT = {"POST buy-in", "POST quiz"}  # going broke, and being quizzed


def has(table, need):
    return all(
        {
            "": True,
            "money": table.house.money,
            "a shoe": table.rules.shoe_size,
            "one upcard": not table.rules.exposes_hole_card,
        }[part]
        for part in need.split(" and ")
    )


def dealer_of(table):
    return "9,7" if table.rules.exposes_hole_card else "9"


def deal_at(table):
    return "Ks,9h,Qd" if table.rules.hole_card == "none" else "Ks,9h,Qd,8c"


def test_no_command_is_left_out():
    tried = {line.split()[0] for line in COMMAND_LINES}
    assert tried | COMMANDS_WITH_NO_TABLE | FULL_SCREEN == set(COMMANDS)


@each_table
def test_commands(cli, name, tmp_path):
    table = upcard.load_table(name)
    for line, need in COMMAND_LINES.items():
        words = shlex.split(
            line.format(table=name, dealer=dealer_of(table), deal=deal_at(table), folder=tmp_path)
        )
        status, out, err = cli(*words, stdin="bet\nhint\ndecline\nstand\n" * 2)
        if has(table, need):
            assert (status, bool(out)) == (0, True), (line, err)
        else:
            assert (status, out, bool(err)) == (2, "", True), line


@each_table
def test_library_functions(name):
    table = upcard.load_table(name)
    shoe = upcard.Shoe(table.rules)
    calls = {
        "edge": (lambda: upcard.edge(name), ""),
        "rule_values": (lambda: upcard.rule_values(name), ""),
        "basic_chart": (lambda: upcard.basic_chart(name), ""),
        "short_chart": (lambda: upcard.short_chart(name), "one upcard"),
        "hand_values": (lambda: upcard.hand_values(name, "K 6", dealer_of(table)), ""),
        "simulate": (lambda: upcard.simulate(name, 2e4), ""),
        "generate_indices": (lambda: upcard.generate_indices(name, "hilo"), "a shoe"),
        "side_bet_by_count": (lambda: upcard.side_bet_by_count(name, "lucky-ladies"), "a shoe"),
        "plan": (lambda: upcard.plan(name, hours=0.2), "money"),
        "history": (lambda: upcard.history(name), ""),
        "replay": (lambda: upcard.replay(table.rules, deal_at(table), ""), ""),
        "observe": (lambda: upcard.observe(shoe.deal(upcard.Round(table.rules, 100)), shoe), ""),
    }
    functions = {name for name in upcard.__all__ if name.islower()}
    assert functions == {*calls, "load_table", "parse_cards"}
    for call, need in calls.values():
        if not has(table, need):
            with pytest.raises(upcard.BadInput):
                call()
            continue
        result = call()
        if hasattr(result, "to_frame"):
            assert len(result.to_frame().columns)
        assert repr(result)

    env = gymnasium.make("upcard/Blackjack-v0", table=name)
    assert env.observation_space.contains(env.reset(seed=1)[0])
    assert env.observation_space.contains(env.step(0)[0])
    assert optimal_value(name) == pytest.approx(upcard.edge(name))


class Page:
    """Sends requests about one table, and notes the routes that it has tried."""

    def __init__(self, api, table):
        self.api, self.table, self.tried = api, table, set()

    def __call__(self, route, is_possible=True, **asked):
        self.tried.add(route)
        method, path = route.split()
        query = {"table": self.table} | (asked if method == "GET" else {})
        reply = self.api.answer(Request(method, path, query, json.dumps(asked).encode()))
        while isinstance(reply, Pending):
            reply.future.exception()
            reply = reply.resume()
        assert reply.status == (200 if is_possible else 400), (route, reply.body)
        is_data = is_possible and reply.media_type == "application/json"
        return json.loads(reply.body) if is_data else list(reply.body)

    @property
    def view(self):
        return self("POST sit")["view"]


@each_table
def test_pages(name, monkeypatch):
    monkeypatch.setattr("upcard.web.api.study_work.SolverProcess", InThisProcess)
    table = upcard.load_table(name)
    with Store.open() as store:
        page = Page(Api(store, InThisProcess()), name)
        play(page, table)
        train(page)
        study(page, table)
        page.api.close()
    untried = set(ROUTES) - ROUTES_WITH_NO_TABLE - ROUTES_THAT_WAIT_FOR_AN_EVENT - page.tried
    assert not untried or table.screen != "casino"


def play(page, table):
    is_casino = table.screen == "casino"
    for _ in range(2):  # which deals at each machine
        page("POST press", not is_casino, step=page.view["step"], key="enter")
    if is_casino:
        page("POST slip", typed={})
        page("GET company")
        page("POST company", step=page.view["step"], others="2")
        page("POST watch", step=page.view["step"])
        while not page.view["offers"]:  # a blackjack leaves no move to make
            page("POST bet", step=page.view["step"], **amounts_shown(page.view))
    page("GET hint", step=page.view["step"])
    while offered := {offer["move"] for offer in page.view.get("offers", ())}:
        page("POST play", step=page.view["step"], move=min(offered & {"stand", "decline"}))
    page("POST leave", step=page.view["step"])
    for path in ("coach", "edge", "review", "statistics", "history", "history.csv"):
        page(f"GET {path}")


def train(page):
    opened = page("POST train/open")
    ticket = opened["ticket"]
    for drill in opened["drills"]:
        question = page("GET train/question", ticket=ticket, drill=drill["name"])
        given = question["choices"][0]["key"] if question["choices"] else "0"
        page("POST train/answer", ticket=ticket, number=question["number"], given=given)
    page("POST train/restart", ticket=ticket)
    page("GET train/progress", ticket=ticket)


def study(page, table):
    block = page("GET study/chart")["chart"]["parts"][0]["blocks"][0]
    page("GET study/cell", rows=block["lines"][2]["rows"][0], column=block["columns"][0])
    for path in ("cards", "side", "form", "preview", "worths"):
        page(f"GET study/{path}")
    page("GET study/rules", has(table, "one upcard"))
    page("GET study/values", hand="K 6", dealer=dealer_of(table), seen="5")
    page("GET study/card", table.rules.cut > 0)
    page("GET study/side-counts", has(table, "a shoe"), side="lucky-ladies", count="hilo")

    can_count = has(table, "money and a shoe")
    counter = {"count": "hilo", "bets": "0:25,2:100"} if can_count else {}
    keys = urlencode({"tables": table.name, "bankroll": 2000, "hours": 0.2} | counter)
    started = page("POST study/plan", keys=keys)
    assert ("problems" in started) == (not table.house.money)
    if ticket := started.get("ticket"):
        assert page("GET study/plan", ticket=ticket)["result"]
        page("POST study/what-if", keys=keys, earlier=ticket)
        page("GET study/plan-card", ticket=ticket)
        page("GET study/plan-plays", ticket=ticket)
        page("POST study/adopt", can_count, ticket=ticket)
    fields = {"table": table.name, "bet": "25", "hours": "1", "result": "won 5"}
    assert ("problems" in page("POST journal", fields=fields)) == (not table.house.money)

    page.table = page("POST study/table", title="My own")["name"]
    page("POST study/delete")
