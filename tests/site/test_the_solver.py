"""The solver's worker: its figures beside native ones, and the game beside it."""

import os

import pytest
from msgspec import to_builtins

from tests.site import figures
from tests.site.playing import opened
from tests.support import random_rules
from upcard import load_table
from upcard.tables import BUILT_IN

pytestmark = pytest.mark.site

IS_THOROUGH = bool(os.environ.get("UPCARD_ALL_ON_SITE"))
SIMULATIONS = [
    ("vegas", {}),
    ("spanish", {"spots": 2, "others": 2}),
    ("downtown", {"count": "hilo", "indices": "i18", "ramp": "1:2,3:8"}),
]
PLANS = [
    ("vegas", {"bankroll": 300, "bet": 10, "hours": 1, "progression": "martingale"}),
    ("vegas", {"bankroll": 20_000, "count": "hilo", "hours": 1}),
]


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_the_figures_are_the_native_ones(start_browser, host, name):
    tab = opened(start_browser(name), host, "guide")
    # In a quick run, the two browsers share the work.
    share = slice(None) if IS_THOROUGH else slice(name == "firefox", None, 2)
    tables = [load_table(table).rules for table in BUILT_IN]
    tables += [random_rules(seed, seed % 3 == 0) for seed in range(40 if IS_THOROUGH else 6)]
    for keys in map(to_builtins, tables[share]):
        native = figures.exact(keys)
        assert tab.solve(figures.exact, keys) == pytest.approx(native, abs=1e-12, rel=0), keys
    for table in ["downtown", "single"][share]:
        keys = to_builtins(load_table(table).rules)
        assert tab.solve(figures.kept, keys) == pytest.approx(figures.kept(keys), abs=1e-12, rel=0)
    seeded = [(figures.simulated, *each) for each in SIMULATIONS]
    seeded += [(figures.planned, *each) for each in PLANS]
    seeded += [(figures.indices, "downtown", "zen")]
    for function, *arguments in seeded[share]:
        assert tab.solve(function, *arguments) == function(*arguments), arguments
