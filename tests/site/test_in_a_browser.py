"""The site as a phone has it: killed, offline, in two tabs, short of room, and updated."""

import json
import re
from urllib.parse import urlsplit

import pytest

from tests.site.browsers import PATIENCE, comes_true
from tests.site.game import game_worker
from tests.site.playing import IS_DRAWN, IS_LOADED, WORKS_OFFLINE, open_a_round, opened, view
from tests.store.saves import play, rounds_in
from tests.web.driving import press

pytestmark = pytest.mark.site


def bet_at_the_ti83(tab):
    now = view(tab, "ti83")
    for key in ["enter", "1", "enter"] * 30:
        if now["leaving_forfeits"]:
            return tab.ask("POST", "sit", "ti83")
        now = tab.ask("POST", "press", "ti83", step=now["step"], key=key)["view"]
    raise AssertionError(now)


def test_the_site_can_be_installed_and_carries_its_licences(files):
    manifest = json.loads(files["manifest.webmanifest"])
    assert manifest["start_url"] == "./"
    assert all(files[icon["src"]].startswith(b"\x89PNG") for icon in manifest["icons"])
    linked = re.findall(r'(?:href|src)="([^"]*)"', files["index.html"].decode())
    assert set(linked) < files.keys()
    for licence in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Jim Crist-Harif"):
        assert licence in files["licences.txt"].decode()


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_a_killed_browser_loses_nothing_and_plays_on_offline(start_browser, host, name):
    browser = start_browser(name)
    tab = opened(browser, host)
    assert "Our club" in tab.text()
    assert all(tab.ask("GET", "lobby")["edges"].values())  # or the lobby would load the solver
    calculator = bet_at_the_ti83(tab)
    tab.wait_for(WORKS_OFFLINE)
    assert comes_true(browser.has_stored_its_service_worker)
    host.stop()
    casino = open_a_round(tab, "vegas")
    browser.kill()

    tab = opened(start_browser(name), host, "play/vegas")
    assert view(tab, "vegas") == casino
    assert tab.ask("POST", "sit", "ti83")["view"] == calculator["view"]
    hint = tab.ask("GET", "hint", "vegas", step=casino["step"])
    assert hint["move"] in [offer["move"] for offer in casino["offers"]]
    values = tab.ask("GET", "study/preview", "vegas", keys="decks=2")  # by the solver
    assert values["edge"]["figure"].endswith("%")
    assert {path.split("/")[1] for path in host.asked} <= {"games", "favicon.ico"}


def test_two_tabs_never_write_over_each_other(start_browser, host):
    browser = start_browser()
    one, other = opened(browser, host), opened(browser, host)
    step = view(other, "vegas")["step"]
    dealt = open_a_round(one, "vegas")
    assert other.send("POST", "bet", "vegas", step=step)[0] == 409
    assert view(other, "vegas") == dealt

    add_players = """(async (tab) => {
        const main = document.querySelector("script").src;
        const { send } = await import(new URL("transport.js", main));
        window.added = Promise.all(Array.from(Array(15), (_, number) =>
            send("POST", "profiles", {}, JSON.stringify({ name: tab + number }))));
    })"""
    for tab, letter in ((one, "a"), (other, "b")):
        tab.evaluate(f"{add_players}('{letter}')")
    statuses = [reply["status"] for tab in (one, other) for reply in tab.evaluate("added")]
    assert set(statuses) == {200}
    assert len(one.ask("GET", "profiles")) == len(other.ask("GET", "profiles")) == 31


def test_a_move_that_cannot_be_stored_is_reported_and_does_not_count(start_browser, host):
    tab = opened(start_browser(), host, "play/vegas")
    before, worker = view(tab, "vegas"), game_worker(tab.page)
    fail_with = """(name) => { self.put ??= IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = name ? () => { throw new DOMException("", name) } : put }"""
    for error, said in (("QuotaExceededError", "storage is full"), ("SecurityError", "refusing")):
        worker.evaluate(fail_with, error)
        press(tab.page, "Deal")
        tab.wait_for(f"document.body.innerText.includes({json.dumps(said)})")
        assert view(tab, "vegas") == before
    worker.evaluate(fail_with, None)
    assert open_a_round(tab, "vegas")["step"] > before["step"]


def test_every_drill_and_record_works(start_browser, host):
    tab = opened(start_browser(), host)
    now = open_a_round(tab, "vegas")
    while now["offers"]:
        move = tab.ask("GET", "hint", "vegas", step=now["step"])["move"]
        now = tab.ask("POST", "play", "vegas", step=now["step"], move=move)["view"]
    parts = {part["name"]: part for part in tab.ask("GET", "review", "vegas")["parts"]}
    assert "luck" in parts
    for path in ("statistics", "history", "history.csv", "study/chart"):
        assert tab.send("GET", path, "vegas")[0] == 200
    trainer = tab.ask("POST", "train/open", "vegas")
    for drill in trainer["drills"]:
        asked = {"ticket": trainer["ticket"], "drill": drill["name"]}
        assert tab.ask("GET", "train/question", "vegas", **asked)["prompt"]


def test_a_first_hand_needs_no_answers_and_the_coach_catches_up(start_browser, host, files, site):
    online_only = {name: files[name] for name in files if name != "service-worker.js"}
    host.publish({name: files[name] for name in online_only if not name.endswith(".answers")})
    tab = start_browser().new_tab()
    site.stack("spanish", "Ks 6h Qd 5c Kd")
    site.open(tab.page, "play/spanish")
    step = open_a_round(tab, "spanish")["step"]
    assert not [path for path in host.asked if path.endswith(".answers")]
    now = tab.ask("POST", "play", "spanish", step=step, move="hit")["view"]
    assert now["played"] == 1
    # Other players would have no chart to follow.
    assert tab.send("POST", "company", "spanish", step=now["step"])[0] == 503

    host.publish(online_only)
    (habit,) = tab.ask("GET", "review", "spanish")["habits"]
    assert (habit["made"], habit["right"]) == ("hit", "stand")
    now = open_a_round(tab, "spanish")
    hint = tab.ask("GET", "hint", "spanish", step=now["step"])
    assert hint["move"] in [offer["move"] for offer in now["offers"]]


def test_a_backup_goes_from_the_installed_game_to_the_site_and_back(
    start_browser, host, cli, home, tmp_path
):
    play(cli, 3)
    cli("tables", "single", "--save", "mine")
    cli("backup", tmp_path / "installed.db")
    (tmp_path / "letter.txt").write_text("Dear Ann")
    tab = opened(start_browser(), host, "settings")
    page = tab.page
    page.set_default_timeout(PATIENCE * 1000)
    page.set_input_files(".saves input", tmp_path / "letter.txt")
    page.get_by_role("button", name="Replace").click()
    page.get_by_text("letter.txt is damaged, or is not a backup").wait_for()
    page.set_input_files(".saves input", tmp_path / "installed.db")
    page.get_by_text("Replace every player's games here with those in installed.db?").wait_for()
    assert tab.ask("GET", "saves/copies") == []
    page.get_by_role("button", name="Replace").click()
    page.get_by_text("The games in installed.db are back.").wait_for()
    page.get_by_role("button", name="Go to the lobby").click()
    page.get_by_text("Based on Single Deck").wait_for()
    assert tab.ask("GET", "saves/copies") == ["upcard-before-restore.db"]
    step = open_a_round(tab, "our club")["step"]

    tab.goto(f"{host.url}#/settings")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    download.value.save_as(tmp_path / "site.db")
    play(cli, 1)
    assert cli("restore", tmp_path / "site.db").status == 0
    assert cli("stats", "vegas", "--json").json["played"] == 3
    assert not (home / "tables" / "our club.toml").exists()  # that one is the publisher's
    assert rounds_in(home / "upcard.db") == 3 + step - 1


def test_a_backup_can_be_restored_over_damaged_saves(start_browser, host, cli, tmp_path):
    play(cli, 1)
    cli("backup", tmp_path / "sound.db")
    tab = opened(start_browser(), host)
    game_worker(tab.page).evaluate(
        """async () => (await import(location.href)).withSaves((game, pyodide) => {
            game.forget();
            pyodide.FS.writeFile("/saves/upcard.db", "nonsense".repeat(999));
        })"""
    )
    tab.page.reload()
    tab.wait_for("document.body.innerText.includes('is damaged')")
    tab.page.get_by_role("button", name="Restore…").click()
    tab.page.set_input_files(".saves input", tmp_path / "sound.db")
    tab.page.get_by_role("button", name="Replace").click()
    tab.page.get_by_role("button", name="Go to the lobby").click()
    tab.wait_for(f"document.body.innerText.includes('Vegas Classic') && {IS_LOADED}")
    assert view(tab, "vegas")["played"] == 1


def next_version(files):
    """The same site in another folder, with one script changed."""
    from upcard.site.build import published

    folder = next(iter(files)).split("/")[0]
    inner = {name.removeprefix(f"{folder}/"): files[name] for name in files if folder in name}
    inner["js/main.js"] += b"\nwindow.isNew = true;"
    return published(inner, files["licences.txt"])


def test_a_new_version_arrives_whole_and_keeps_the_saves(start_browser, host, files):
    tab = opened(start_browser(), host, "guide")
    dealt, new = open_a_round(tab, "vegas"), next_version(files)
    tab.wait_for(WORKS_OFFLINE)
    changed = next(name for name in new if name.endswith("js/main.js"))
    look_for_it = """(async () => {
        const kept = await navigator.serviceWorker.getRegistration();
        const arriving = (await kept.update()).installing;
        return new Promise((done) => (arriving.onstatechange = () => done(arriving.state)));
    })()"""

    host.publish(new | {changed: new[changed][:-9]})  # the upload is not finished
    assert tab.evaluate(look_for_it) == "redundant"
    assert not tab.evaluate("window.isNew")
    host.publish(new)
    assert tab.evaluate(look_for_it) == "installed"
    assert sum("asm.wasm" in path for path in host.asked) == 1
    host.stop()

    tab.goto(f"{host.url}#/statistics/vegas")  # the old version still has all its parts
    tab.wait_for("document.title.includes('Statistics')")
    assert not tab.evaluate("window.isNew")
    tab.goto(f"{host.url}#/")
    tab.wait_for(f"window.isNew && {IS_LOADED}")
    assert view(tab, "vegas") == dealt


def test_the_lobby_is_drawn_before_python_and_a_failed_download_is_reported(
    start_browser, host, files
):
    host.publish({name: files[name] for name in files if "/python/" not in name})
    tab = start_browser().new_tab()
    hosts = set()
    tab.page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    tab.goto(host.url)
    tab.wait_for(f"{IS_DRAWN} && document.body.innerText.includes('could not be loaded')")
    assert "Vegas Classic" in tab.text()
    paths = {re.sub("^/games/up%20card/", "", path) or "index.html" for path in host.asked}
    assert sum(len(files.get(path, b"")) for path in paths if "/python/" not in path) < 300_000

    host.publish(files)
    tab.page.get_by_role("button", name="Try again").click()
    tab.wait_for(f"{IS_DRAWN} && {IS_LOADED}")
    assert hosts <= {f"127.0.0.1:{host.port}", ""}


def test_what_could_not_be_fetched_is_tried_again(start_browser, host, files):
    host.publish({name: files[name] for name in files if not name.endswith("pages/records.js")})
    tab = opened(start_browser(), host, "guide")
    tab.goto(f"{host.url}#/statistics/vegas")
    tab.wait_for("document.body.innerText.includes('could not be loaded')")
    tab.goto(f"{host.url}#/settings")
    tab.wait_for("document.body.innerText.includes('Not ready to work offline')")
    assert "could not be loaded" not in tab.text() and "connection is lost" not in tab.text()
    open_a_round(tab, "vegas")
    assert comes_true(lambda: sum(path.endswith("pages/records.js") for path in host.asked) > 1)

    host.publish(files)
    tab.wait_for("document.body.innerText.includes('Ready to work offline')")
    tab.goto(f"{host.url}#/statistics/vegas")
    tab.wait_for("/Try again|Statistics/.test(document.body.innerText)")
    tab.evaluate("document.querySelector('.site-notice:not([hidden]) button')?.click()")
    tab.wait_for("document.title.includes('Statistics')")


def test_a_host_that_forbids_webassembly_is_named(start_browser, host):
    host.headers["Content-Security-Policy"] = "default-src 'self' data:"
    tab = start_browser().new_tab()
    tab.goto(host.url)
    tab.wait_for("document.body.innerText.includes('needs WebAssembly')")
