"""Files saved by a release must open, whole, in every later one. Never regenerate them."""

import shutil
from pathlib import Path

import pytest

from benchmarks.kills import check_records
from upcard import load_table
from upcard.game.coach.review import start_review
from upcard.game.seat import Seat
from upcard.game.settings import load_settings
from upcard.game.training import Trainer
from upcard.store import Store
from upcard.vintage import machine_for

TABLES = ("vegas", "atlantic", "downtown", "single", "european", "hp48", "ti83", "ts2068")


@pytest.fixture
def store(home):
    home.mkdir()
    shutil.copyfile(Path(__file__).parent / "saved" / "format-1.db", home / "upcard.db")
    with Store.open() as store:
        yield store


def sit(store, table, *keys, profile=None):
    return Seat(store, store.profile(profile), load_table(table, keys))


def test_cash_and_history(store, home):
    cash = [sit(store, table).totals.cash // 100 for table in TABLES]
    assert cash == [965, 990, 950, 910, 950, 895, 925, 0]
    assert [check_records(home, table) for table in TABLES] == [12] * 6 + [13, 12]
    assert sit(store, "ti83", f"starting_cash={10**30}", profile="ann").totals.cash == 9 * 10**31


def test_games_in_progress(store):
    seat = sit(store, "vegas")
    assert [str(card) for card in seat.view().felt.hands[0].cards] == ["Q♦", "Q♣"]
    assert seat.play("stand").result
    assert sit(store, "ti83").view().result.forfeited
    assert "Your bet is $110" in machine_for(sit(store, "hp48")).look().screen.spoken


def test_settings_training_and_review(store, solver):
    profile = store.profile()
    assert load_settings(store, profile).system == "zen"
    progress = Trainer(store, profile, load_table("vegas"), solver).progress().result()
    assert progress.drills[0] == ("Hard hands", "2 of 8 right")
    assert progress.tally["learning"] == 2
    page = start_review(store, profile, None, solver).result()
    assert (page.rounds, page.cents("mistakes"), page.cents("counting")) == (85, -40358, 0)
    assert page.habits[0].spot == "hard 20 v T at hp48"
