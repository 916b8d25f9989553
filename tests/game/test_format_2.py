"""A file saved in format 2 must open, whole, in every later release. Never regenerate it."""

import shutil
from pathlib import Path

import pytest

from benchmarks.kills import check_records
from upcard import load_table
from upcard.game.coach.review import start_review
from upcard.game.seat import Seat
from upcard.store import Store

TABLES = ("vegas", "spanish", "freebet", "exposure")


@pytest.fixture
def store(home):
    home.mkdir()
    shutil.copyfile(Path(__file__).parent / "saved" / "format-2.db", home / "upcard.db")
    with Store.open() as store:
        yield store


def sit(store, table):
    return Seat(store, store.profile(), load_table(table))


def test_cash_history_and_company(store, home):
    assert [sit(store, table).totals.cash for table in TABLES] == [86000, 93250, 87250, 103500]
    assert [check_records(home, table) for table in TABLES] == [5] * 4
    view = sit(store, "vegas").view()
    assert (view.company.seats, view.company.other_seats) == ((2, 3), (1, 4, 5))
    assert [offer.again.text for offer in view.side_bets] == ["$5", "$1"]


def test_an_open_round_at_a_full_table(store):
    seat = sit(store, "atlantic")
    assert seat.view().prompt == "Spot 1, hand 1 of 2: you have 11 against a 6."
    for _ in range(3):
        view = seat.play("stand")
    assert view.result.headline == "You win $56"


def test_the_review(store, solver):
    page = start_review(store, store.profile(), load_table("vegas"), solver).result()
    assert (page.rounds, page.cents("mistakes"), page.cents("counting")) == (5, -7007, 80)
