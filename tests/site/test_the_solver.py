"""The solver's worker: its figures beside native ones, and the game beside it."""

import os

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from tests.site import figures
from tests.site.browsers import PATIENCE, comes_true
from tests.site.game import game_worker
from tests.site.playing import IS_LOADED, open_a_round, opened, view
from tests.support import random_rules
from upcard import load_table
from upcard.tables import BUILT_IN

pytestmark = pytest.mark.site

IS_THOROUGH = bool(os.environ.get("UPCARD_ALL_ON_SITE"))
SIMULATIONS = [
    ("vegas", {}),
    ("spanish", {"spots": 2, "others": 2}),
    ("downtown", {"count": "hilo", "indices": "i18", "ramp": "1:2,3:8"}),
    ("shoe", {"count": "hiopt2+aces", "ramp": "1:2,2:2x4", "leave_below": -1, "miscounts": 30}),
    ("vegas", {"count": "red7", "ramp": "0:4"}),
]
PLANS = [
    ("vegas", {"bankroll": 300, "bet": 10, "hours": 1, "progression": "martingale"}),
    ("vegas", {"bankroll": 20_000, "count": "hilo", "hours": 1}),
    ("strip", {"bet": 15, "hours": 1, "side": "21+3=5"}),
    ("shoe", {"count": "hilo", "hours": 1, "leave_below": -1, "spots": 2, "spots_from": 2}),
]


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_the_figures_are_the_native_ones(start_browser, host, name):
    tab = opened(start_browser(name), host, "guide")
    # In a quick run, the two browsers share the work.
    share = slice(None) if IS_THOROUGH else slice(name == "firefox", None, 2)
    tables = [load_table(table).rules for table in BUILT_IN]
    tables += [random_rules(seed, seed % 3 == 0) for seed in range(40 if IS_THOROUGH else 6)]
    for keys in map(to_builtins, tables[share]):
        native = figures.exact(keys)
        assert tab.solve(figures.exact, keys) == pytest.approx(native, abs=1e-12, rel=0), keys
    for table in ["downtown", "single"][share]:
        native = figures.kept(table)
        assert tab.solve(figures.kept, table) == pytest.approx(native, abs=1e-12, rel=0)
    native = figures.side_bet("strip", "lucky-ladies")
    assert tab.solve(figures.side_bet, "strip", "lucky-ladies") == pytest.approx(native, abs=1e-12)
    seeded = [(figures.simulated, *each) for each in SIMULATIONS]
    seeded += [(figures.planned, *each) for each in PLANS]
    seeded += [(figures.indices, "downtown", "zen")]
    for function, *arguments in seeded[share]:
        assert tab.solve(function, *arguments) == function(*arguments), arguments


LONG_PLAN = "tables=vegas/single/spanish/atlantic/european&bankroll=50000&count=hilo&hours=100"


def share_done(tab, ticket):
    return tab.ask("GET", "study/plan", ticket=ticket)["share"]


def test_play_goes_on_beside_a_plan_which_can_be_stopped(start_browser, host):
    tab = opened(start_browser(), host, "guide")
    now = open_a_round(tab, "vegas")
    assert tab.ask("GET", "hint", "vegas", step=now["step"])["move"]
    assert len(tab.page.workers) == 1

    ticket = tab.ask("POST", "study/plan", keys=LONG_PLAN)["ticket"]
    assert comes_true(lambda: share_done(tab, ticket) > 0)
    assert view(tab, "vegas") == now
    assert tab.ask("GET", "study/preview", "vegas", keys="decks=2")["edge"]  # it goes first
    assert "share" in tab.ask("GET", "study/plan", ticket=ticket)
    tab.ask("POST", "study/stop", ticket=ticket)
    assert tab.ask("GET", "study/plan", ticket=ticket) == {"is_stopped": True}
    assert tab.ask("GET", "study/preview", "vegas", keys="decks=4")["edge"]
    has_numpy = """async () => (await import(location.href)).withSaves(
        (_, pyodide) => pyodide.runPython("import sys; 'numpy' in sys.modules"))"""
    assert not game_worker(tab.page).evaluate(has_numpy)

    # This machine has memory to spare, so the worker is refused any more.
    (solver,) = set(tab.page.workers) - {game_worker(tab.page)}
    solver.evaluate(
        "() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError() } }"
    )
    ticket = tab.ask("POST", "study/plan", keys=LONG_PLAN.replace("vegas", "exposure"))["ticket"]
    assert comes_true(lambda: tab.send("GET", "study/plan", ticket=ticket)[0] != 200)
    assert "short of memory" in tab.send("GET", "study/plan", ticket=ticket)[1]
    assert view(tab, "vegas") == now
    assert tab.ask("GET", "study/preview", "vegas", keys="decks=8")["edge"]


def test_a_built_table_is_kept_with_its_answers_and_in_backups(start_browser, host, cli, home):
    tab = opened(start_browser(), host, "builder")
    page = tab.page
    page.set_default_timeout(PATIENCE * 1000)
    page.get_by_label("Dealer hits soft 17").check()
    expect(page.locator(".edge-banner")).to_contain_text("0.62%", timeout=PATIENCE * 1000)
    for minimum in ("10", "15"):  # saving over it keeps the file's comments, with another library
        page.get_by_label("Table minimum").fill(minimum)
        page.get_by_label("The table's name").fill("Mine")
        page.get_by_text("Mine is saved").wait_for(state="detached")
        page.keyboard.press("Enter")
        page.get_by_text("Mine is saved").wait_for()
    assert "comes with this site" in tab.send("POST", "study/delete", "our club")[1]
    chart = tab.ask("GET", "study/chart", "mine")

    tab.goto(f"{host.url}#/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()  # it asks by itself
    assert cli("restore", download.value.path()).status == 0
    assert load_table("mine").house.min_bet == 1500

    page.reload()
    tab.wait_for(IS_LOADED)
    assert tab.ask("GET", "study/chart", "mine") == chart
    assert len(page.workers) == 1
    assert "Download a backup" not in tab.text()
