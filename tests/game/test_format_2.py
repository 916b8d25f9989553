"""A file saved in format 2 must open, whole, in every later release. Never regenerate it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.kills import check_records
from upcard import load_table
from upcard.counting import SYSTEMS
from upcard.game.coach.review import start_review
from upcard.game.scores import load_scores
from upcard.game.seat import Seat
from upcard.store import Store

TABLES = ("vegas", "spanish", "freebet", "exposure")


@pytest.fixture
def store(home):
    home.mkdir()
    shutil.copyfile(Path(__file__).parent / "saved" / "format-2.db", home / "upcard.db")
    with Store.open() as store:
        yield store


def sit(store, table):
    return Seat(store, store.profile(), load_table(table))


def test_cash_history_and_company(store, home):
    assert [sit(store, table).totals.cash for table in TABLES] == [86000, 93250, 87250, 103500]
    assert [check_records(home, table) for table in TABLES] == [5] * 4
    view = sit(store, "vegas").view()
    assert (view.company.seats, view.company.other_seats) == ((2, 3), (1, 4, 5))
    assert [side.stake.text for side in view.slip.sides] == ["$5", "$1"]


def test_an_open_round_at_a_full_table(store):
    seat = sit(store, "atlantic")
    assert seat.view().prompt == "Spot 1, hand 1 of 2: you have 11 against a 6."
    for _ in range(3):
        view = seat.play("stand")
    assert view.result.headline == "You win $56"


def test_the_review(store, solver):
    page = start_review(store, store.profile(), load_table("vegas"), solver).result()
    assert (page.rounds, page.cents("mistakes"), page.cents("counting")) == (5, -7007, 80)


@pytest.mark.parametrize("saved", ["format-1.db", "format-2.db"])
def test_best_times_filed_under_typed_text_are_kept_by_the_system(home, saved):
    home.mkdir()
    shutil.copyfile(Path(__file__).parent / "saved" / saved, home / "upcard.db")
    times = {"hilo": [30.0, 41.0], "Hi-Lo": [28.5], "-1 1 1 1 1 1 0 0 0 -1": [35.0], "KO": [50.0]}
    scores = json.dumps({"drills": {"countdown": [5, 6]}, "best_times": times}).encode()
    with closing(sqlite3.connect(home / "upcard.db")) as sql, sql:
        sql.execute("REPLACE INTO notes SELECT id, 'scores', ? FROM profiles", [scores])
    with Store.open() as store:
        scores = load_scores(store, store.profiles()[0])
    assert scores.times(SYSTEMS["hilo"]) == [28.5, 30.0, 35.0, 41.0]
    assert scores.words("countdown", SYSTEMS["ko"]) == "5 of 6 right, best 50.0 s"


def test_own_tables_keep_their_games_when_built_in_ones_take_their_names(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "Shoe.toml").write_text('extends = "atlantic"\nmin_bet = 2')
    (home / "tables" / "small.toml").write_text('extends = "shoe"\nmax_bet = 50')
    shutil.copyfile(Path(__file__).parent / "saved" / "format-2.db", home / "upcard.db")
    with closing(sqlite3.connect(home / "upcard.db")) as sql, sql:
        names = [("shoe", "atlantic"), ("shoe decks=2", "vegas")]
        sql.executemany("UPDATE seats SET table_name = ? WHERE table_name = ?", names)
    with Store.open() as store:
        assert sit(store, "Shoe.toml").view().prompt.startswith("Spot 1, hand 1 of 2")
        assert sit(store, "shoe.toml decks=2").totals.cash == 86000
        assert sit(store, "shoe").totals.played == 0
    assert [load_table(name).house.min_bet for name in ("small", "shoe")] == [200, 2500]
