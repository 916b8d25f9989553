"""A file saved in format 3 must open, whole, in every later release. Never regenerate it."""

import shutil
from pathlib import Path

import pytest

from benchmarks.kills import check_records
from upcard import load_table
from upcard.game.seat import Seat
from upcard.game.settings import load_settings
from upcard.game.training import Trainer
from upcard.store import Store


@pytest.fixture
def store(home):
    home.mkdir()
    shutil.copyfile(Path(__file__).parent / "saved" / "format-3.db", home / "upcard.db")
    with Store.open() as store:
        yield store


def sit(store, table):
    return Seat(store, store.profile(), load_table(table))


def test_cash_history_and_settings(store, home):
    assert [sit(store, table).totals.cash for table in ("strip", "shoe")] == [100_000, 255_000]
    assert [check_records(home, table) for table in ("strip", "shoe", "ts2068")] == [5] * 3
    saved = load_settings(store, store.profile())
    assert (saved.system, saved.start_count, saved.ramp) == ("red7", "0", "12:2,16:2x4")
    assert (saved.leave_below, saved.deck_estimate, saved.rounding) == ("-4", "whole", "truncate")


def test_a_hand_that_has_doubled_twice_plays_on(store):
    seat = sit(store, "spanish max_doubles=3")
    view = seat.view()
    assert view.prompt == "You doubled to 11 against a 6."
    assert [offer.move for offer in view.offers] == ["stand", "double", "surrender"]
    assert seat.play("surrender").result.net.cents == -2000  # half of the $40 that rode on it


def test_a_check_out_goes_on(store, solver):
    question = Trainer(store, store.profile(), load_table("vegas"), solver).ask("checkout")
    assert question.score == "2 of 4 right"
    assert question.note.startswith("Before this round, Red 7 stood at -2. Round 2.")


def test_the_journal(store, cli):
    (visit,) = cli("journal", "--json").json["visits"]
    entered = {"date": "2026-03-14", "place": "Reno", "note": "A cold shoe", "side": "21+3=5"}
    assert entered.items() <= visit.items()
    figures = [visit[key] for key in ("hours", "result", "expected", "sd")]
    assert figures == pytest.approx([3, -120, -103.89, 470.38], abs=0.01)
