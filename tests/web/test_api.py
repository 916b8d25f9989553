"""Playing through the API."""

import csv
import io
import mimetypes
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.web.serving import Player
from upcard.game.coach.coach import Coach


def test_a_round_is_played_and_recorded(server):
    server.stack("vegas", "Ks 9h Qd 9c")
    player = Player(server, "vegas")
    player.act("bet", bets=["$25"])
    player.act("play", move="stand")
    assert player.view["result"]["headline"] == "You win $25"
    assert ["Cash", "$1,025"] in player.get("statistics").json()["statistics"]["figures"]
    (held,) = player.get("history").json()["lines"][0]["own"]
    assert held == {"who": "You", "hands": [["K♠", "Q♦"]]}
    (row,) = csv.DictReader(io.StringIO(player.get("history.csv").content.decode("utf-8-sig")))
    assert (row["table"], row["net"]) == ("vegas", "25")


@pytest.mark.parametrize("table", ["vegas", "hp48", "ti83"])
def test_no_reply_depends_on_the_hole_card_or_the_shoe(server, home, table):
    def replies(hole):
        for file in home.glob("upcard.db*"):
            file.unlink()
        server.start()
        server.set(count="shown")
        server.stack(table, f"5s 9h 4d {hole} 2c")
        player = Player(server, table)
        seen = [
            player.act("bet").text,
            player.act("play", move="hit").text,
            player.send("sit").text,
        ]
        seen += [player.get(path).text for path in ("lobby", "history", "history.csv")]
        return [*seen, player.get("hint", step=player.view["step"]).text]

    server.stop()
    first = replies("Kc")
    server.stop()
    assert replies("3h") == first


def test_a_repeated_request_makes_one_move(server):
    server.stack("vegas", "2s 9h 2d 9c 2c 2h 3s")
    player = Player(server, "vegas")
    player.act("bet")
    with ThreadPoolExecutor(8) as pool:
        sent = pool.map(lambda _: player.send("play", step=1, move="hit").status_code, range(8))
    assert sorted(sent) == [200] + [409] * 7
    assert server.saved("vegas")[1].round.moves == "hit"


def test_a_bad_bet_says_the_way_out(server):
    player = Player(server, "vegas")
    for amount, said in [("0", "least you can bet is $5"), ("nan", "$5 to $500"), ("501", "$500")]:
        refused = player.send("bet", step=0, bets=[amount])
        assert refused.status_code == 400 and said in refused.text


def test_a_bet_stakes_only_the_amounts_that_it_names(server):
    server.stack("vegas", "As Ah 9h Kd Kh 9c " * 2)
    player = Player(server, "vegas")
    player.act("company", spots="2")
    player.act("bet", sides={"21+3": "100"})
    for body in ({}, {"bets": ["10"]}):
        refused = player.send("bet", step=player.view["step"], **body)
        assert refused.status_code == 400 and "Nothing was staked" in refused.text
    assert player.send("bet", step=player.view["step"], bets=["10", "25"]).is_success
    round = server.saved("vegas")[1].round
    assert (round.bets, round.sides) == ((1000, 2500), ())


def test_huge_bets_stay_exact(server):
    server.add_table("rich", f'starting_cash = "{10**30}"\nmax_bet = "none"')
    player = Player(server, "rich")
    chips = [{"circles": ["spot 1"], "cents": 100}]
    slip = player.send("slip", typed={"spot 1": str(10**25)}, chips=chips).json()
    player.act("bet", bets=[slip["spots"][0]["typed"]])
    assert server.saved("rich")[1].last_bets == ((10**25 + 1) * 100,)


def open_ti83_round(server):
    server.stack("ti83", "5s 9h 4d Kc")
    player = Player(server, "ti83")
    player.press("enter", "5", "0", "enter")
    assert player.view["leaving_forfeits"]
    return player


def test_a_ti83_round_survives_a_reload_but_not_leaving(server):
    open_ti83_round(server)
    reloaded = Player(server, "ti83")
    assert reloaded.get("statistics").is_success and reloaded.get("lobby").is_success
    assert reloaded.send("leave", step=0).status_code == 409  # a stale tab
    assert server.saved("ti83")[1].round.is_open
    reloaded.act("leave")
    totals = server.saved("ti83")[1].totals
    assert (totals.lost, totals.cash) == (1, 95_000)


def test_a_restart_forfeits_ti83_and_resumes_the_rest(server):
    open_ti83_round(server)
    server.stack("vegas", "5s 9h 4d Kc")
    before = Player(server, "vegas").act("bet").json()["view"]["felt"]
    server.stop()
    server.start()
    assert Player(server, "vegas").view["felt"] == before
    assert "You left" in Player(server, "ti83").reply["frames"][-1]["spoken"]


def test_idle_seats_are_given_up_before_one_with_a_round_at_risk(server, monkeypatch):
    monkeypatch.setattr("upcard.web.api.open_seats.MAX_SEATS", 3)
    open_ti83_round(server)
    first, profile = Player(server, "vegas"), server.store.profile()
    idle = server.open_seats.sitting(profile, "vegas")
    for table in ("atlantic", "single", "downtown", "european"):
        Player(server, table)
    assert server.open_seats.sitting(profile, "vegas") is not idle
    assert Player(server, "ti83").view["stage"] == "playing"
    first.act("bet")


def test_an_edited_table_is_noticed(server):
    server.add_table("mine", "decks = 2")
    assert Player(server, "mine").view["felt"]["tray"]["size"] == 104
    server.add_table("mine", "decks = 4")
    assert Player(server, "mine").view["felt"]["tray"]["size"] == 208
    server.add_table("mine", "decks = 99")
    assert "decks" in server.http.get("/api/lobby").json()["problems"][0]
    assert "mine.toml: decks" in server.http.post("/api/sit?table=mine", json={}).text


def test_an_edit_does_not_forfeit_an_open_round(server):
    server.add_table("mine", 'extends = "ti83"')
    server.stack("mine", "5s 9h 4d Kc")
    Player(server, "mine").press("enter", "enter")
    server.add_table("mine", 'extends = "ti83"\nhit_soft_17 = true')
    assert Player(server, "mine").view["stage"] == "playing"


def test_profiles_keep_their_own_cash(server):
    server.stack("vegas", "As 9h Kd 9c")
    Player(server, "vegas").act("bet")
    ann = server.http.post("/api/profiles", json={"name": " Ann "}).json()
    assert ann["name"] == "Ann"
    assert Player(server, "vegas", ann["id"]).view["felt"]["cash"]["text"] == "$1,000"
    assert Player(server, "vegas").view["felt"]["cash"]["text"] == "$1,015"


def test_play_goes_on_while_the_coach_thinks(server, monkeypatch):
    asked, answer = Future(), Future()
    monkeypatch.setattr(Coach, "hint", lambda _: asked.set_result(True) or answer)
    player = Player(server, "vegas")
    with ThreadPoolExecutor(1) as pool:
        hint = pool.submit(player.get, "hint", step=0)
        asked.result(60)
        try:
            player.act("bet")
            assert not hint.done()
        finally:
            answer.set_result("at last")
    assert hint.result().json() == "at last"


def test_one_tab_cannot_answer_anothers_question(server):
    player = Player(server, "vegas")
    one, other = (player.send("train/open").json()["ticket"] for _ in range(2))
    number = player.get("train/question", ticket=one, drill="tags").json()["number"]

    def answer(ticket):
        body = {"ticket": ticket, "number": number, "given": "0"}
        return server.http.post("/api/train/answer", json=body).status_code

    assert [answer(other), answer(one)] == [400, 200]


def test_the_api_needs_no_server_and_no_compiled_library():
    script = """
import sys
from upcard.store import Store
from upcard.web.api import Api, Request
reply = Api(Store(None), None).answer(Request("GET", "lobby", {}))
heavy = {"starlette", "numpy", "numba", "PIL"}
print(reply.status, *heavy.intersection(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "200", done.stderr


def test_media_types_do_not_depend_on_the_system(server, monkeypatch):
    mimetypes.init()
    expected = {"js/main.js": "text/javascript", "css/base.css": "text/css"}
    expected["art/icon.svg"] = "image/svg+xml"
    for path in expected:
        monkeypatch.setitem(mimetypes.types_map, Path(path).suffix, "text/plain")
    server.stop()
    server.start()
    for path, media_type in expected.items():
        assert server.http.get(path).headers["Content-Type"].startswith(media_type)
