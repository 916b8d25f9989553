"""`format-1-open.json` is what the release that saved the file printed, once it had played on."""

import json
import shutil
from pathlib import Path

import pytest

from upcard.game import records
from upcard.store import Store

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def old_home(home):
    home.mkdir()
    shutil.copyfile(SAVED / "format-1-open.db", home / "upcard.db")


def test_open_rounds_play_on_as_they_would_have(old_home, cli):
    """One is in the middle of a split, one waits on insurance, and one has no hole card."""
    released = json.loads((SAVED / "format-1-open.json").read_text("utf-8"))
    rows = released.pop("csv")
    for table, figures in released.items():
        cli("play", table, stdin="decline\nstand\n")
        assert figures.items() <= cli("stats", table, "--json").json.items()
    rows[1] = rows[1].replace("lose", "push (insured)")
    printed = cli("history", "--csv").out.splitlines()
    assert [",".join(line.split(",")[1:11]) for line in printed] == rows


def test_old_buy_ins_are_found(old_home):
    with Store.open() as store:
        for name, added in [("player", "+$998"), ("zoë", "+$10")]:
            lines = records.history_page(store, store.profile(name), None, 50).lines
            assert [line.net.text for line in lines if line.kind == "buy_in"] == [added]


def test_a_migrated_file_has_the_tables_of_a_new_one(old_home):
    def shape(store):
        sql = store.database.sql
        named = sql.execute("SELECT type, name FROM sqlite_master").fetchall()
        return {
            (kind, name): sql.execute(f"SELECT * FROM pragma_{kind}_info(?)", [name]).fetchall()
            for kind, name in named
        }

    with Store.open() as migrated, Store(None) as new:
        assert shape(migrated) == shape(new)
        assert migrated.database.sql.execute("PRAGMA foreign_key_check").fetchall() == []
        last = max(migrated.profiles())
        migrated.delete_profile(last)
        assert migrated.add_profile("Ann").id != last.id
