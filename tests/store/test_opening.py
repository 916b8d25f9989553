"""Saved games that are old, read-only or on a full disk."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.store.saves import FORMAT_1, play, rounds_in
from tests.support import UPCARD
from upcard.store import SaveError, Store
from upcard.store.migrations import FORMAT
from upcard.store.opening import uri_of

resource = pytest.importorskip("resource", reason="needs POSIX files and limits")

KILLED_IN_MIGRATION = """
import os, signal
from upcard.store import Store, opening

def upgrade_and_die(sql, *args, upgrade=opening.upgrade):
    sql.execute("PRAGMA cache_size = 1")  # so that half-made changes reach the disk
    upgrade(sql, *args)
    sql.execute("DELETE FROM rounds")
    os.kill(os.getpid(), signal.SIGKILL)

opening.upgrade = upgrade_and_die
Store.open()
"""


@pytest.fixture
def old_saves(home):
    home.mkdir()
    return shutil.copyfile(FORMAT_1, home / "upcard.db")


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())


def test_a_kill_in_the_middle_of_a_migration_loses_nothing(old_saves):
    before = contents(old_saves)
    assert subprocess.run([sys.executable, "-c", KILLED_IN_MIGRATION]).returncode == -signal.SIGKILL
    assert contents(old_saves) == before
    Store.open().close()
    assert (contents(old_saves)[0], rounds_in(old_saves)) == (FORMAT, rounds_in(FORMAT_1))
    (copy,) = old_saves.parent.glob("upcard-format-*")
    assert (copy.name, contents(copy)) == ("upcard-format-1.db", before)


def without_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def without_permission(home):
    """The start of a command that may not write there, even as root."""
    for path in [*home.iterdir(), home]:
        path.chmod(0o555)
    if os.geteuid():
        return []
    if not shutil.which("setpriv"):
        pytest.skip("root can write anywhere")
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


@pytest.mark.parametrize("trouble", ["full", "read-only"])
@pytest.mark.parametrize("saves", ["closed", "in the log", "old"])
def test_records_open_where_nothing_can_be_written(cli, home, tmp_path, trouble, saves):
    if saves == "old":
        home.mkdir()
        shutil.copyfile(FORMAT_1, home / "upcard.db")
    else:
        with Store.open():
            play(cli, 3)
            shutil.copytree(home, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
        if saves == "in the log":
            shutil.copytree(tmp_path / "killed", home, dirs_exist_ok=True)
    start, limit = (
        (without_permission(home), None) if trouble == "read-only" else ([], without_room)
    )

    def run(*args, **more):
        return subprocess.run(
            [*start, *UPCARD, *args], capture_output=True, text=True, preexec_fn=limit, **more
        )

    history = run("history", "vegas", "--csv")
    if saves == "closed":
        game = run("play", "vegas", input="bet 10\n")
        assert trouble in game.stdout + game.stderr
    for path in [home, *home.iterdir()]:
        path.chmod(0o755)
    assert (history.stdout, history.stderr) == (cli("history", "vegas", "--csv").out, "")
    assert len(history.stdout.splitlines()) > 3


def test_saving_goes_on_once_there_is_room(cli, home):
    play(cli, 1)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    without_room()
    try:
        store = Store.open()
        with pytest.raises(SaveError, match="full"):
            store.change_note(store.profile(), "topic", 0, lambda _: 7)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    with store:
        assert store.change_note(store.profile(), "topic", 0, lambda _: 7) == 7


def test_an_old_sqlite_is_named(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    status, _, said = cli("history")
    assert (status, "needs SQLite 3.25" in said, "damaged" in said) == (2, True, False)


def test_a_statement_that_sqlite_does_not_know_is_not_damage():
    with (
        Store.open() as store,
        pytest.raises(SaveError, match=r"SQLite .* could not use"),
        store.database.transaction() as sql,
    ):
        sql.execute("SELECT 1 FROM THE FUTURE ON")


def test_an_older_upcard_that_is_open_keeps_its_file(cli, old_saves):
    with closing(sqlite3.connect(old_saves, isolation_level=None)) as older:
        older.execute("PRAGMA journal_mode = WAL")
        before = contents(old_saves)
        older.execute("SELECT * FROM seats").fetchall()
        with Store.open() as store:
            with pytest.raises(SaveError, match="An older Upcard has"):
                store.add_profile("Flo")
            assert len(cli("history", "--csv").out.splitlines()) > 3
            assert contents(old_saves) == before
            older.execute("INSERT INTO profiles VALUES (99, 'bob', 'Bob')")
            older.close()
            store.add_profile("Flo")
            assert {"Flo", "Bob"} <= {profile.name for profile in store.profiles()}
    assert contents(old_saves)[0] == FORMAT


def test_programs_that_start_together_migrate_once(old_saves):
    with ThreadPoolExecutor(4) as pool:
        stores = [*pool.map(lambda _: Store.open(), range(4))]
    for number, store in enumerate(stores):
        with store:
            store.add_profile(f"Player {number}")
    assert [path.name for path in old_saves.parent.glob("*-format-*")] == ["upcard-format-1.db"]


def test_each_write_is_synced_to_the_disk():
    with Store.open() as store:
        assert store.database.sql.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


def test_a_windows_share_is_named_as_sqlite_wants_it(tmp_path):
    assert uri_of(PureWindowsPath(r"\\nas\games\a b.db")) == "file:////nas/games/a%20b.db"
    assert uri_of(PureWindowsPath(r"C:\games\a.db")) == "file:///C:/games/a.db"
    # Two slashes start a path here too, so SQLite can be given that form.
    shutil.copyfile(FORMAT_1, tmp_path / "a b.db")
    share = PureWindowsPath(f"/{tmp_path}/a b.db")
    with closing(sqlite3.connect(f"{uri_of(share)}?immutable=1", uri=True)) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (1,)
