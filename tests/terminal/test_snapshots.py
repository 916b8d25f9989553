"""Every screen as it should look. After a change that is meant, run with --snapshot-update."""

import re
from random import Random

import pytest

from upcard.engine import parse_cards
from upcard.game.seat import Seat
from upcard.game.training import Trainer
from upcard.tables import BUILT_IN, load_table
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.screens.table import table_page
from upcard.terminal.toolkit.app import PagedApp

SPLITS = "8h Ks 8c 7d 8s 8d 2h 2c Ah 3d 3c Qh Js 10h"
HAND = "Qh 7s Ac 10d"
LOW = "2h 9s 3d 8c"
# The others stand on these, whether they have the chart yet or play as the dealer does.
FULL = "Kc 9d Qh 10s Jh 9s Ah 6d 9c Qs Js 8c 8d Kd 5s 10c"
THREE = "9c Kd Kh 7s 8h 8s Ah 6d Qd 8c Qs Js 8d 8c As 10c 2c 3h 5s"
ROUNDS = ["enter", "n", "s"] * 6
TABLES = {
    "betting": ("vegas", "", ["up"]),
    "insurance": ("atlantic", "Kh As 6d 5c", ["enter"]),
    "four hands": ("vegas", SPLITS, ["enter", *"ppphh"]),
    "four results": ("vegas", SPLITS, ["enter", *"ppphhsdss"]),
    "full table, betting": ("vegas", "", ["c"]),
    "full table": ("vegas", FULL, ["c", "enter"]),
    "three spots split": ("vegas", THREE, ["+", "4", "down", "3", "enter", "enter", *"pssp"]),
    "side bets": ("vegas", "", ["b", "right"]),
    "side bet won": ("vegas", "8h 9s 8d 8c", ["b", "down", "right", "enter", "enter", "s"]),
    "spanish": ("spanish", LOW, ["enter"]),
    "free split and double": ("freebet", "8h 6s 8d Kc 3c 2d 9h", ["enter", "p", "d"]),
    "exposure": ("exposure", LOW, ["enter"]),
    "refused bet": ("single", "", ["0", "enter"]),
    "help": ("vegas", "", ["?"]),
    "settings": ("vegas", "", ["ctrl+o"]),
    "statistics": ("vegas", "", [*ROUNDS, "tab"]),
    "history": ("vegas", "", [*ROUNDS, "tab", "tab"]),
    "hp48": ("hp48", LOW, ["enter", "enter"]),
    "ti83": ("ti83", LOW, ["enter", "enter"]),
    "ti83 warning": ("ti83", LOW, ["enter", "enter", "escape"]),
    "ts2068": ("ts2068", LOW, ["enter"]),
}
FROM_THE_LOBBY = {
    "lobby": [],
    "how to play": ["?"],
    "profiles": ["p", "n", "Z"],
    "trainer": ["t"],
    "lesson": ["t", "l"],
    "discard tray": ["t", "3"],
}


@pytest.mark.parametrize("name", TABLES)
def test_at_a_table(practice, snapshot, name):
    table, cards, keys = TABLES[name]
    game = practice(table, cards)
    game.press(*keys)
    assert re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "(date and time) ", game.text) == snapshot


@pytest.mark.parametrize("name", FROM_THE_LOBBY)
def test_from_the_lobby(lobby, snapshot, monkeypatch, name):
    seeded = lambda *args: Trainer(*args, Random(1))  # noqa: E731
    monkeypatch.setattr("upcard.terminal.screens.training.menu.Trainer", seeded)
    game = lobby()
    if name == "lobby":
        game.wait_for(lambda: len(re.findall(r"\d\.\d\d", game.text)) == len(BUILT_IN))  # edges
    game.press(*FROM_THE_LOBBY[name])
    assert game.text == snapshot


def test_the_review(practice, snapshot):
    game = practice("vegas")
    game.press(*ROUNDS, "tab", "shift+tab")
    game.wait_for("Your result")
    assert game.text == snapshot


def test_progress(lobby, snapshot):
    game = lobby(size=(120, 32))
    game.press("t", "tab")
    game.wait_for("Your edge today")
    assert game.text == snapshot


@pytest.mark.parametrize("size", [(80, 24), (120, 38)], ids=["small", "large"])
def test_in_colour(snap_compare, solver, monkeypatch, size):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    seat = Seat.practice(load_table("vegas"), 1, parse_cards(HAND))
    seat.bet("135")
    app = PagedApp(table_page(TerminalSession(seat.store, seat.profile, solver), seat))
    assert snap_compare(app, terminal_size=size)
