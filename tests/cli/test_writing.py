"""The files that commands write: whole or not at all, and in the place that was named."""

import os
from contextlib import contextmanager

import pytest

resource = pytest.importorskip("resource", reason="needs POSIX files and limits")


@contextmanager
def disk_fills_up():
    """Run the command once before this, or the bytecode of its imports is cut short too."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("chart.csv", ("chart", "vegas")),
        ("chart.svg", ("chart", "vegas")),
        ("plays.csv", ("indices", "ts2068", "--set", "decks=1")),
        ("plot.svg", ("sim", "vegas", "--rounds", "100")),
    ],
)
def test_a_failed_write_keeps_the_old_file(cli, tmp_path, name, command):
    path = tmp_path / "out" / name
    path.parent.mkdir()
    assert cli(*command, "-o", path).status == 0
    whole = path.read_bytes()
    with disk_fills_up():
        status, _, said = cli(*command, "-o", path)
    assert status == 2
    assert f"Cannot write {path}" in said
    assert path.read_bytes() == whole
    assert [*path.parent.iterdir()] == [path]


def test_a_failed_save_leaves_no_table(cli, home):
    cli("tables", "vegas", "--save", "first")
    with disk_fills_up():
        status, _, said = cli("tables", "vegas", "--save", "second")
    assert status == 2
    assert "Cannot write" in said
    assert [path.name for path in (home / "tables").iterdir()] == ["first.toml"]


def test_a_link_and_its_files_permissions_are_kept(cli, tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    cli("chart", "vegas", "-o", link)
    assert link.is_symlink()
    assert real.read_text("utf-8-sig").startswith("kind,hand")
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to(cli, tmp_path):
    pipe = tmp_path / "pipe.csv"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        cli("chart", "vegas", "-o", pipe)
        assert reader.read().decode("utf-8-sig").startswith("kind,hand")
    assert pipe.is_fifo()


def test_a_read_only_folder_is_refused_before_the_work(cli, tmp_path, monkeypatch):
    def read_only(*args, **_):  # permissions would not stop root
        raise PermissionError(13, "Permission denied")

    path = tmp_path / "plays.csv"
    path.write_text("old")
    monkeypatch.setattr(
        "upcard.analysis.indices.generate.generate_indices", lambda *_, **__: pytest.fail("ran")
    )
    monkeypatch.setattr("pathlib.Path.touch", read_only)
    status, _, said = cli("indices", "vegas", "-o", path)
    assert (status, said) == (2, f"Cannot write {path}: Permission denied.\n")
    assert path.read_text() == "old"
