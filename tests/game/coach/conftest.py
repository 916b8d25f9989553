import pytest


@pytest.fixture(autouse=True)
def kept_answers(shared_cache, monkeypatch):
    """Each table is solved once for all of these tests."""
    monkeypatch.setattr("upcard.system.cache.cache_folder", lambda: shared_cache)
