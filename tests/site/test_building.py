import re
import shutil

import pytest

from tests.site.fixtures import need
from upcard import BadInput, load_table
from upcard.site import runtime
from upcard.site.folder import write_folder
from upcard.site.packing import files_under
from upcard.site.shrinking import shrunk
from upcard.site.tables import answers_for_site, own_tables

OLD = {"v-1/js/main.js": b"old", "index.html": b"old"}
NEW = {"v-2/js/main.js": b"new", "index.html": b"new"}


def test_a_new_build_replaces_the_old_one_whole(tmp_path):
    write_folder(tmp_path / "a" / "out", OLD)
    write_folder(tmp_path / "a" / "out", NEW)
    assert files_under(tmp_path / "a" / "out").items() > NEW.items()
    left = sorted(path.name for path in (tmp_path / "a" / "out").iterdir())
    assert left == ["index.html", "upcard-site.json", "v-2"]


def test_a_folder_with_other_files_is_refused(cli, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "notes.txt").write_text("mine")
    status, _, said = cli("site", tmp_path / "out")
    assert (status, "holds other files" in said) == (2, True)
    assert files_under(tmp_path / "out") == {"notes.txt": b"mine"}


@pytest.mark.parametrize("other", [".DS_Store", "CNAME", ".git/HEAD", ".gitattributes"])
def test_what_a_system_or_a_host_adds_is_left_alone(tmp_path, other):
    (tmp_path / other).parent.mkdir(exist_ok=True)
    (tmp_path / other).write_text("mine")
    write_folder(tmp_path, OLD | {".gitattributes": b"ours"})
    (tmp_path / "v-1" / "js" / ".DS_Store").write_text("mine")
    write_folder(tmp_path, NEW | {".gitattributes": b"ours"})
    assert (tmp_path / other).read_text() == "mine"
    assert (tmp_path / "index.html").read_text() == "new"
    assert not (tmp_path / "v-1" / "js" / "main.js").exists()


def test_a_file_that_the_build_did_not_write_is_never_replaced(tmp_path):
    write_folder(tmp_path, OLD)
    (tmp_path / "licences.txt").write_text("mine")
    with pytest.raises(BadInput, match="is not from upcard site"):
        write_folder(tmp_path, NEW | {"licences.txt": b"ours"})
    assert files_under(tmp_path).items() > OLD.items()


def test_a_checkout_with_windows_line_endings_gives_the_same_files(tmp_path):
    (tmp_path / "main.js").write_bytes(b"one\r\ntwo")
    (tmp_path / "icon.png").write_bytes(b"\x89PNG\r\n")
    assert files_under(tmp_path) == {"main.js": b"one\ntwo", "icon.png": b"\x89PNG\r\n"}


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
    assert answers_for_site([odd]) == {}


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


def test_only_comments_and_indentation_are_left_out():
    script = b'// One.\n/**\n * Two.\n */\nif (a) {\n  go("//b"); /* c */\n}\n'
    assert shrunk("a.js", script) == b'if (a) {\ngo("//b"); /* c */\n}\n'
    style = b"/* One. */\na :hover,\nb {\n  margin: 0\n    1px;\n}\n"
    assert shrunk("a.css", style) == b"a :hover,\nb{margin:0\n1px;}"
    picture = b"const art = `\n  // \\\\\n`;\n"
    assert shrunk("a.js", picture) == picture
