import os
import signal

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


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saved games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("UPCARD_HOME", str(folder))
    return folder


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs `upcard ...` in this process: `cli("edge", "vegas", "--json").json["ev"]`."""
    from tests.support import run_cli

    return lambda *args, stdin="": run_cli(args, stdin, monkeypatch, capsys)
