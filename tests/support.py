"""What many tests share: the reference files, random rules, and running the command line."""

import csv
import gc
import io
import json
import os
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import strategies as st

from upcard import Rules

ROOT = Path(__file__).parent.parent
UPCARD = [sys.executable, "-m", "upcard"]
VARIATION_KEYS = (
    *("spanish_decks", "player_21_wins", "bonus_21", "double_rescue", "max_doubles"),
    *("free_double_on", "free_split", "dealer_22_pushes", "dealer_wins_ties"),
)


def examples(usual):
    """How many random cases a test tries. UPCARD_TEST_EFFORT=10 makes it ten times as many."""
    return usual * int(os.environ.get("UPCARD_TEST_EFFORT", "1"))


def reference(name):
    with (ROOT / "tests" / "reference" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


# The values that random tables give each key that is not true or false.
CHOICES = {
    "decks": [1, 2, 3, 4, 5, 6, 7, 8, "infinite"],
    "penetration": [0.0, 0.25, 0.5, 0.75, 0.9],
    "hole_card": ["peek", "unchecked", "none", "exposed"],
    "free_double_on": ["any", "9-11", "10-11"],
    "blackjack_pays": ["3:2", "6:5", "1:1", "7:3", "none"],
    "double_on": ["any", "any", "9-11", "10-11", "none", "8-14", "9-11, soft 17-20"],
    "max_doubles": [1, 1, 2, 3],
    "max_hands": [4, 3, 2, 1],
    "charlie": [0, 5, 6, 7],
    "charlie_pays": ["1:1", "3:2", "5:2"],
}


def any_rules(variations=False, **fixed):
    """Any mix of rules that the engine accepts. Keywords pin keys.

    The keys of Spanish 21, Free Bet and Double Exposure come up only with `variations`.
    """
    return st.integers(0, 2**32).map(lambda seed: random_rules(seed, variations, **fixed))


def random_rules(seed, variations=False, **fixed):
    """Each key has a generator of its own, so a new key leaves the others' values as they were."""
    choices = dict(CHOICES)
    if not variations:
        choices |= {key: [getattr(Rules(), key)] for key in VARIATION_KEYS}
        choices["hole_card"] = ["peek", "unchecked", "none"]
    keys = {
        key: Random(f"{seed} {key}").choice(choices.get(key, [False, True]))
        for key in Rules.__struct_fields__
    }
    keys |= fixed
    if keys["hole_card"] == "peek" and keys["blackjack_pays"] != "none":
        keys["dealer_blackjack_beats_21"] = True
    keys["player_21_wins"] |= keys["bonus_21"]
    return Rules(**keys)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def run_cli(args, stdin, monkeypatch, capsys):
    from upcard.cli.main import main

    monkeypatch.setattr(sys, "argv", ["upcard", *map(str, args)])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
    monkeypatch.setattr(gc, "freeze", lambda: None)  # this process goes on
    with pytest.raises(SystemExit) as stop:
        main()
    return Ran(stop.value.code or 0, *capsys.readouterr())
