import csv
import re

import pytest

from benchmarks.saved_rounds import fill
from upcard.engine import Move
from upcard.game.coach.futures import at_once
from upcard.game.seat import Seat
from upcard.tables import load_table


@pytest.fixture
def history(lobby, home, tmp_path, monkeypatch):
    """Opens the history after so many rounds, which repeat the first forty."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("benchmarks.saved_rounds.REALLY_PLAYED", 40)
    monkeypatch.setattr("benchmarks.saved_rounds.start_review", lambda *_: at_once(list))

    def after(rounds, **looks):
        fill(home, rounds)
        game = lobby(**looks)
        game.press("s", "tab")
        return game

    return after


def numbers(game):
    return [int(found) for found in re.findall(r"^ +(\d+) +\$", game.text, re.MULTILINE)]


def test_paging_passes_every_round_once_and_stops_at_the_oldest(history):
    game = history(320, size=(80, 60))
    seen = set(numbers(game))
    for _ in range(7):
        game.press("pagedown")
        seen.update(numbers(game))
    assert seen == set(range(1, 321))
    assert numbers(game)[-1] == 1
    game.press("home")
    assert numbers(game)[0] == 320
    game.press("a")
    assert "vegas" in game.text


def test_export_never_overwrites(history, tmp_path):
    (tmp_path / "upcard-history.csv").write_text("mine")
    game = history(30)
    game.press("e", "ctrl+u")
    game.type_ahead(*"upcard-history.csv", "enter")
    assert "is there already" in game.words
    game.type_ahead("ctrl+u", *"no/such/folder.csv", "enter")
    assert "Cannot write" in game.words
    game.press("escape", "e", "enter")
    game.wait_for("Saved 30 rounds in upcard-history-2.csv")
    assert (tmp_path / "upcard-history.csv").read_text() == "mine"
    with (tmp_path / "upcard-history-2.csv").open(encoding="utf-8-sig") as file:
        assert [row["round"] for row in csv.DictReader(file)] == [str(n) for n in range(1, 31)]


@pytest.mark.parametrize("key", ["escape", "ctrl+c"])
def test_an_export_that_is_stopped_leaves_no_file(history, tmp_path, monkeypatch, key):
    monkeypatch.setattr("upcard.terminal.screens.export.history_csv", lambda _: iter(str, None))
    game = history(1)
    game.press("e", "enter")
    assert list(tmp_path.glob("*.csv"))
    game.press(key)
    game.wait_for(lambda: not list(tmp_path.glob("*.csv")))


def test_the_review_adds_up(history):
    game = history(40)
    game.press("tab")
    game.wait_for("Costliest habits")
    found = re.findall(r"(?:edge|ounting|mistakes|Luck|result) +([-+]?)\$([\d.,]+)", game.text)
    *parts, result = (float(sign + amount.replace(",", "")) for sign, amount in found)
    assert len(parts) >= 3
    assert sum(parts) == pytest.approx(result)


def test_habits_at_a_table_with_a_long_name_keep_their_columns(session, lobby):
    for rules in ([], ["hit_soft_17=true", "double_after_split=false"]):
        seat = Seat(session.store, session.profile, load_table("vegas", rules))
        for _ in range(15):
            view = seat.bet("5")
            while view.offers:
                view = seat.play(Move.DECLINE if view.offers[0].key == "i" else Move.STAND)
    game = lobby()
    game.press("s", "shift+tab", "a")
    game.wait_for("Costliest habits")
    head, *rows = game.text[game.text.index("  Costliest") :].splitlines()[:-1]
    assert {row.index(" stand ") for row in rows if row} == {head.index(" You chose")}
    assert {len(row) for row in rows if row} == {len(head)}


def test_the_three_tabs_before_any_round(lobby):
    game = lobby()
    game.press("s")
    assert "starts with your first round" in game.text
    game.press("tab", "pagedown", "up")
    assert "No rounds" in game.text
    game.click("Luck or skill")
    assert "No rounds" in game.text
    game.press("a", "escape")
    assert "CASINO TABLES" in game.text
