import pytest


@pytest.fixture(autouse=True)
def kept_answers(tmp_path_factory, monkeypatch):
    """Each table is solved once for all of these tests."""
    folder = tmp_path_factory.getbasetemp() / "kept"
    monkeypatch.setattr("upcard.answers.store.cache_folder", lambda: folder)
