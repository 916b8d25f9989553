import re
import shutil
from functools import partial

import pytest

from tests.site.fixtures import need
from upcard import BadInput, load_table
from upcard.analysis.indices import kept
from upcard.game.counter import count_of
from upcard.game.settings import Settings
from upcard.game.training.shipping import answers_to_ship, indices_to_ship
from upcard.site import runtime, tables
from upcard.site.folder import write_folder
from upcard.site.python import files_under
from upcard.site.tables import own_tables

OLD = {"v-1/js/main.js": b"old", "index.html": b"old"}
NEW = {"v-2/js/main.js": b"new", "index.html": b"new"}


def test_a_new_build_replaces_the_old_one_whole(tmp_path):
    write_folder(tmp_path / "a" / "out", OLD)
    write_folder(tmp_path / "a" / "out", NEW)
    assert files_under(tmp_path / "a" / "out").items() > NEW.items()
    left = sorted(path.name for path in (tmp_path / "a" / "out").iterdir())
    assert left == ["index.html", "upcard-site.json", "v-2"]


@pytest.mark.parametrize("other", ["notes.txt", ".git/HEAD", "v-1/js/mine.js"])
@pytest.mark.parametrize("was_a_site", [False, True])
def test_a_folder_with_other_files_is_refused(cli, tmp_path, other, was_a_site):
    out = tmp_path / "out"
    if was_a_site:
        write_folder(out, OLD)
    (out / other).parent.mkdir(parents=True, exist_ok=True)
    (out / other).write_text("mine")
    before = files_under(out)
    status, _, said = cli("site", out)
    assert (status, "holds other files" in said) == (2, True)
    assert files_under(out) == before


def test_bad_input_is_refused_before_the_work(cli, tmp_path):
    (tmp_path / "file").touch()
    assert "not a folder" in cli("site", tmp_path / "file").err
    assert "Cannot write" in cli("site", tmp_path / "file" / "out").err
    assert "Did you mean vegas?" in cli("site", tmp_path / "out", "vegs").err
    assert not (tmp_path / "out").exists()


def test_tables_go_by_their_files_names(tmp_path):
    for folder, decks in (("a", 2), ("b", 4)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "Club.toml").write_text(f"decks = {decks}")
    one, other = (str(tmp_path / folder / "Club.toml") for folder in "ab")
    assert list(own_tables(["vegas", one, one])) == ["club.toml"]
    with pytest.raises(BadInput, match="Rename one"):
        own_tables([one, other])


def test_a_table_that_the_solver_refuses_is_shipped_without_answers(tmp_path):
    keys = 'hole_card = "none"\noriginal_bets_only = true\nplayer_21_wins = true'
    (tmp_path / "odd.toml").write_text(keys)
    odd = load_table(tmp_path / "odd.toml")
    assert answers_to_ship(odd) == indices_to_ship(odd, "zen") == {}


@pytest.mark.parametrize("missing", ["node", "npm"])
def test_a_missing_tool_is_named(cli, tmp_path, monkeypatch, missing):
    monkeypatch.setattr(shutil, "which", lambda name: None if name == missing else name)
    status, _, said = cli("site", tmp_path / "out")
    assert (status, bool(re.search(f"{missing}(, which)? was not found", said))) == (2, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("script", "said"),
    [("echo other > $1/pyodide.tgz", "hash differs"), ("echo offline >&2; false", "said: offline")],
)
def test_a_wrong_or_failed_download_is_refused(cli, tmp_path, monkeypatch, script, said):
    need("node")
    monkeypatch.setattr(runtime, "_npm_pack", lambda folder: [need("sh"), "-c", script, "", folder])
    status, _, message = cli("site", tmp_path / "out")
    assert (status, said in message) == (2, True)


def test_indices_from_another_process_have_the_name_that_the_coach_looks_for():
    rules = load_table("downtown").rules
    here = rules, count_of(Settings(system="zen"), rules)
    there = next(tables._on_every_core([partial(kept.path_of, *here)]))
    assert there == kept.path_of(*here)
