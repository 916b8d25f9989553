import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.store.saves import FORMAT_1, play, rounds_in
from upcard.game.seat import Seat
from upcard.store import NoProfile, Stale, Store, restore
from upcard.store.migrations import FORMAT
from upcard.tables import load_table


@pytest.fixture
def backup(cli, home, tmp_path):
    """Of three rounds and a table. Two more rounds are played after it."""
    play(cli, 3)
    cli("tables", "single", "--save", "mine")
    assert cli("backup", tmp_path / "my backup").status == 0
    play(cli, 2)
    return tmp_path / "my backup"


def played(cli):
    return cli("stats", "vegas", "--json").json["played"]


def test_restoring_brings_all_back_and_can_be_undone(cli, home, backup):
    table = home / "tables" / "mine.toml"
    original = table.read_text()
    table.write_text("decks = 3")
    said = cli("restore", backup).out
    assert "upcard-before-restore.db" in said
    assert "Your tables/mine.toml was replaced" in said
    assert (played(cli), table.read_text()) == (3, original)
    assert "upcard-before-restore-2.db" in cli("restore", home / "upcard-before-restore.db").out
    assert (played(cli), table.read_text()) == (5, "decks = 3")


def test_it_restores_on_a_new_computer(cli, home, backup):
    shutil.rmtree(home)
    assert cli("restore", backup).out == f"Restored {backup}\n"
    assert played(cli) == 3
    assert cli("tables", "mine", "--json").json["decks"] == 1
    assert sorted(path.name for path in backup.parent.iterdir()) == ["home", "my backup"]


def test_a_running_game_is_backed_up_and_restored_under(cli, home, backup):
    with Store.open() as running:
        running.profile("Ann", create=True)
        play(cli, 1)
        cli("backup", backup.with_name("later"))
        assert rounds_in(backup.with_name("later")) == 6
        cli("restore", backup)
        assert running.database.sql.execute("SELECT count(*) FROM rounds").fetchone() == (3,)


def test_an_open_window_never_plays_for_somebody_in_the_backup(cli, home, tmp_path):
    def sit(store, name, bet):
        seat = Seat(store, store.profile(name, create=True), load_table("vegas"))
        seat.bet(bet)
        return seat

    with Store(tmp_path / "elsewhere.db") as other:
        for name, bet in (("Bob", "30"), ("Cy", "40"), ("Ann", "50")):
            sit(other, name, bet)
    with Store.open() as store:
        ann, di = sit(store, "Ann", "10"), sit(store, "Di", "20")
        assert cli("restore", tmp_path / "elsewhere.db").status == 0
        with pytest.raises(Stale):
            ann.play("stand")
        assert (ann.view().felt.hands[0].stake.text, di.view().felt.hands) == ("$50", ())
        bob = Seat(store, store.profile("Bob"), di.table)
        assert bob.view().felt.hands[0].stake.text == "$30"
        store.add_profile("Ed")
        with pytest.raises(NoProfile):
            di.bet()


KILLED = """
import os, sqlite3, sys
sql = sqlite3.connect(sys.argv[1], isolation_level=None)
sql.execute("DELETE FROM rounds WHERE id = 5")
os._exit(0)
"""


@pytest.mark.parametrize("saves", ["left", "deleted", "ruined"])
def test_a_stale_log_does_not_spoil_a_restore(cli, home, backup, saves):
    subprocess.run([sys.executable, "-c", KILLED, home / "upcard.db"], check=True)
    assert (home / "upcard.db-wal").stat().st_size
    if saves == "deleted":
        (home / "upcard.db").unlink()
    elif saves == "ruined":
        (home / "upcard.db").write_bytes(b"ruined" * 1000)
    assert cli("restore", backup).status == 0
    assert rounds_in(home / "upcard.db") == played(cli) == 3
    if saves == "left":
        assert rounds_in(home / "upcard-before-restore.db") == 4
    elif saves == "ruined":
        assert (home / "upcard-before-restore.db").read_bytes() == b"ruined" * 1000


def test_a_file_of_the_first_format_is_restored_and_left_as_it_is(cli, home, tmp_path):
    old = shutil.copyfile(FORMAT_1, tmp_path / "old.db")
    assert cli("restore", old).status == 0
    assert old.read_bytes() == FORMAT_1.read_bytes()
    assert rounds_in(home / "upcard.db") == rounds_in(old) > 0
    with Store.open() as store:
        assert store.database.sql.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def changed(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as sql, sql:
            sql.execute(statement)

    return change


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.unlink(), "Cannot read"),
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_text("a letter\n" * 99), "not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (changed("PRAGMA application_id = 7"), "not a backup"),
        (changed("DROP TABLE seats"), "damaged"),
        (changed("PRAGMA user_version = 99"), "newer version"),
        (changed("UPDATE user_files SET name = 'tables/../../outside'"), "damaged"),
        (changed("UPDATE rounds SET net = 'much' WHERE number = 2"), "damaged"),
        (changed("UPDATE rounds SET cards = 'Zz' WHERE number = 2"), "damaged"),
        (changed("UPDATE rounds SET moves = 'dance' WHERE number = 1"), "damaged"),
        (changed("UPDATE rounds SET player = x'ff' WHERE number = 1"), "damaged"),
        (changed("UPDATE rounds SET spots = '[[' WHERE number = 1"), "damaged"),
        (changed("UPDATE rounds SET seat = 77 WHERE number = 1"), "damaged"),
        (changed("UPDATE rules SET body = '[1]'"), "damaged"),
        (changed("UPDATE seats SET state = '{}'"), "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(cli, home, backup, spoil, said):
    spoil(backup)
    before = files_in(home)
    status, _, message = cli("restore", backup)
    assert (status, said in message) == (2, True), message
    assert files_in(home) == before


@pytest.mark.parametrize("name", ["upcard.db", "upcard.db-wal", ".", "nowhere/backup"])
def test_a_bad_place_for_a_backup_is_refused(cli, home, name):
    play(cli, 1)
    assert cli("backup", home / name).status == 2
    assert played(cli) == 1


def test_an_earlier_backup_of_the_same_games_is_replaced(cli, backup):
    assert cli("backup", backup).status == 0
    assert rounds_in(backup) == 5


@pytest.mark.parametrize("now", ["an empty folder", "other games", "a table gone"])
def test_a_backup_that_holds_more_is_replaced_only_when_told(cli, home, backup, now):
    if now == "a table gone":
        (home / "tables" / "mine.toml").unlink()
    else:
        shutil.rmtree(home)
    if now == "other games":
        play(cli, 6)
        cli("tables", "single", "--save", "mine")
    before = backup.read_bytes()
    status, _, said = cli("backup", backup)
    assert (status, backup.read_bytes()) == (2, before)
    assert "rounds in it: 3" in said
    assert cli("backup", backup, "--yes").status == 0
    assert rounds_in(backup) == rounds_in(home / "upcard.db")


def test_another_kind_of_file_is_not_replaced(cli, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Ann")
    status, _, said = cli("backup", letter)
    assert (status, letter.read_text(), "--yes" in said) == (2, "Dear Ann", True)


def test_subfolders_are_backed_up(cli, home, backup):
    nested = home / "tables" / "trips" / "reno.toml"
    nested.parent.mkdir()
    nested.write_text("decks = 2")
    cli("backup", backup)
    shutil.rmtree(home)
    cli("restore", backup)
    assert nested.read_text() == "decks = 2"


def test_a_linked_file_is_replaced_and_not_written_through(cli, home, backup, tmp_path):
    table, outside = home / "tables" / "mine.toml", tmp_path / "outside.toml"
    original = table.read_text()
    outside.write_text("decks = 3")
    table.unlink()
    table.symlink_to(outside)
    assert cli("restore", backup).status == 0
    assert (table.read_text(), outside.read_text()) == (original, "decks = 3")


@pytest.mark.parametrize("obstacle", ["a linked folder", "a file", "a folder"])
def test_a_file_with_no_place_changes_nothing(cli, home, backup, tmp_path, obstacle):
    shutil.rmtree(home / "tables")
    if obstacle == "a linked folder":
        (tmp_path / "outside").mkdir()
        (home / "tables").symlink_to(tmp_path / "outside")
    elif obstacle == "a file":
        (home / "tables").touch()
    else:
        (home / "tables" / "mine.toml").mkdir(parents=True)
    before = files_in(tmp_path)
    status, _, said = cli("restore", backup)
    assert (status, "tables/mine.toml" in said, files_in(tmp_path)) == (2, True, before)


def test_a_failure_at_the_last_step_puts_the_files_back(cli, home, backup, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (home / "tables" / "mine.toml").write_text("decks = 3")
    before = files_in(home)
    monkeypatch.setattr(restore, "_put_games", fail)
    status, _, said = cli("restore", backup)
    assert (status, "No space" in said, files_in(home)) == (2, True, before)
