import gc
import os
import signal
from contextlib import suppress
from random import Random, SystemRandom

import pytest
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "seeded",
    phases=[Phase.explicit, Phase.generate],  # shrinking a table that fails takes minutes
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[*HealthCheck],
)
settings.load_profile("seeded")

# The programs that the tests start would otherwise compile every module each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A run in the background ignores Ctrl-C, and so would the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compiles the kernels once, where each worker would otherwise do so for itself."""
    from upcard.jit.ahead import kernels_in
    from upcard.jit.native import wait_until_compiled

    wait_until_compiled(kernels_in("solver", "sim", "analysis", "gym"))


def pytest_collection_finish():
    """Spares the garbage collector all that has been imported, as the program itself does."""
    gc.freeze()
    gc.set_threshold(300_000)


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections take seconds


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saved games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("UPCARD_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def same_cards(request, monkeypatch):
    """What this process leaves to chance falls alike in every run with one UPCARD_TEST_SEED."""
    seeded = Random(f"{request.node.nodeid} {os.environ.get('UPCARD_TEST_SEED', '')}")
    monkeypatch.setattr(SystemRandom, "getrandbits", seeded.getrandbits)
    monkeypatch.setattr(SystemRandom, "random", seeded.random)
    monkeypatch.setattr("secrets.randbits", seeded.getrandbits)
    monkeypatch.setattr("upcard.game.training.trainer.Random", lambda: seeded)


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One folder for all of a run's workers."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture
def solved_once(home, shared_cache):
    """Tables that one test solves are kept for the next, where links can be made."""
    home.mkdir(exist_ok=True)
    with suppress(OSError):
        (home / "cache").symlink_to(shared_cache)


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs `upcard ...` in this process: `cli("edge", "vegas", "--json").json["ev"]`."""
    from tests.support import run_cli

    return lambda *args, stdin="": run_cli(args, stdin, monkeypatch, capsys)


@pytest.fixture
def engine(monkeypatch):
    """Adds a rule to the engine for one test."""
    from tests.new_rules import ChangedEngine
    from upcard.classes import memo

    memo.forget()
    yield (changed := ChangedEngine(monkeypatch))
    changed.is_changed = False
    memo.forget()


@pytest.fixture
def quick_plans(monkeypatch):
    """Plans are made from fewer rounds and trips, so their errors are larger."""
    monkeypatch.setattr("upcard.analysis.planning.trips.playing._MOST_TRIPS", 1500)
    monkeypatch.setattr("upcard.analysis.planning.simulated._FLAT_ROUNDS", 3e5)
    monkeypatch.setattr("upcard.analysis.planning.simulated._COUNTED_ROUNDS", 1e6)
    monkeypatch.setattr("upcard.analysis.planning.simulated._PRECISION", float("inf"))
