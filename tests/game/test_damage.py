"""SQLite keeps no checksums: a file that it finds sound can still hold nonsense."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from upcard import load_table
from upcard.game import records
from upcard.game.coach.coach import Coach
from upcard.game.coach.review import start_review
from upcard.game.seat import Seat
from upcard.game.settings import BEATS, load_settings
from upcard.game.training import Trainer
from upcard.store import SaveError, Store


def damage(home, table, change):
    home.mkdir()
    shutil.copyfile(Path(__file__).parent / "saved" / "format-1.db", home / "upcard.db")
    Store.open().close()  # in the newest format
    with closing(sqlite3.connect(home / "upcard.db")) as sql, sql:
        sql.execute(f"UPDATE OR REPLACE {table} SET {change}")
        assert sql.total_changes


def use_everything(store, solver):
    profile, vegas = store.profile(), load_table("vegas")
    seat = Seat(store, profile, vegas)
    Coach(seat, solver).hint().result()
    seat.play("stand")
    records.statistics(store, profile, vegas)
    records.history_page(store, profile, None, 200)
    start_review(store, profile, vegas, solver).result()
    Trainer(store, profile, vegas, solver).ask("all")


def swapped(column, old, new):
    return f"{column} = replace({column}, '{old}', '{new}')"


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("seats", "state = 7"),
        ("seats", "step = 'x'"),
        ("seats", swapped("state", "Q♦", "Z♦")),
        ("seats", swapped("state", '"discards":"', '"discards":"Z ')),
        ("seats", swapped("state", '"on_table":"', '"on_table":"2♦ ')),
        ("seats", swapped("state", '"moves":"', '"moves":"hit hit ')),
        ("seats", swapped("state", '"is_open":true', '"is_open":false')),
        ("seats", swapped("state", '"bets":[', '"bets":[-')),
        ("seats", swapped("state", '"decks":6', '"decks":66')),
        ("rounds", "net = 'x'"),
        ("rounds", "time = 'x'"),
        ("rounds", "time = 1e18"),
        ("rounds", "winnings = 'x'"),
        ("sums", "bets = 'x'"),
        ("sums", "squared_bets = -1e300"),
        ("decisions", "times = 'x'"),
        ("decisions", swapped("situation", "[[", "[[77,")),
        ("decisions", swapped("situation", "[[", "[[10,10,")),
        ("decisions", swapped("situation", "false,", "false,9")),
        ("notes", "body = 7"),
        ("notes", swapped("body", '"box":', '"box":9')),
    ],
)
def test_nonsense_is_called_damage(home, solver, table, change):
    damage(home, table, change)
    with Store.open() as store, pytest.raises(SaveError, match="damaged"):
        use_everything(store, solver)


def test_a_setting_that_is_not_on_offer_goes_back_to_its_default(home):
    damage(home, "notes", swapped("body", '"speed":"', '"speed":"x'))
    with Store.open() as store:
        settings = load_settings(store, store.profile())
    assert (settings.speed in BEATS, settings.system) == (True, "zen")
