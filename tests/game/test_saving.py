import sqlite3
from contextlib import ExitStack, closing

import pytest

from upcard import BadInput, load_table
from upcard.game import records
from upcard.game.seat import Seat
from upcard.store import SaveError, Stale, Store


@pytest.fixture
def sit():
    """Each call is like another program."""
    with ExitStack() as stack:

        def sit(table, *keys, profile=None):
            store = stack.enter_context(Store.open())
            return Seat(store, store.profile(profile, create=True), load_table(table, keys))

        yield sit


def open_round(seat):
    while not (view := seat.bet("10")).offers:
        pass
    return view


def finish(seat):
    view = seat.view()
    while view.offers:
        view = seat.play("decline" if view.offers[0].move == "insure" else "stand")
    return view


@pytest.mark.parametrize("table", ["vegas", "hp48", "ts2068"])
def test_a_round_waits_with_the_same_cards(sit, table):
    first = sit(table)
    view = open_round(first)
    shoe = first.position.shoe.cards
    first.leave()
    second = sit(table)
    assert (second.view().felt, second.position.shoe.cards) == (view.felt, shoe)


def test_leaving_the_ti83_forfeits_and_the_player_is_told(sit):
    seat = sit("ti83")
    view = open_round(seat)
    assert view.leaving_forfeits
    seat.leave()
    back = sit("ti83")
    assert back.view().result.forfeited
    assert (back.totals.cash, back.totals.lost) == (view.felt.cash.cents, 1)


def test_another_program_neither_forfeits_nor_plays_a_live_round(sit):
    owner = sit("ti83")
    open_round(owner)
    other = sit("ti83")
    assert other.view().stage == "elsewhere"
    with pytest.raises(BadInput, match="another window"):
        other.play("stand")
    other.leave()
    assert records.totals_at(other.store, other.profile, other.table).lost == 0
    assert not finish(owner).result.forfeited
    assert other.view().stage == "betting"


def test_a_stale_program_changes_nothing(sit):
    one, two = sit("vegas"), sit("vegas")
    view = open_round(one)
    with pytest.raises(Stale):
        two.bet("500")
    assert two.view().felt == view.felt
    finish(two)
    with pytest.raises(Stale):
        one.play("stand")
    assert one.view().played == view.played + 1


def test_changed_rules_and_other_profiles_have_their_own_records(sit):
    view = open_round(sit("vegas"))
    for other in (sit("vegas", "blackjack_pays=9:1"), sit("vegas", profile="Ann")):
        assert other.view().felt.cash.text == "$1,000"
        open_round(other)
        finish(other)
    assert sit("vegas").view().step == view.step
    assert sit("vegas", profile=" ANN ").totals.played > 0


def test_an_edited_file_leaves_its_open_round_alone_and_keeps_its_cash(sit, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("insurance = false")
    before = open_round(sit(path))
    path.write_text('extends = "hp48"\ndouble_on = "none"')
    seat = sit(path)
    assert (seat.view().offers, seat.view().felt.tray) == (before.offers, before.felt.tray)
    assert seat.screen == "casino"
    assert (seat.view().printed, seat.view().rules) == (before.printed, before.rules)
    cash = finish(seat).felt.cash.cents
    assert "No doubling." in seat.view().rules
    view = seat.bet("10")
    assert view.felt.tray.size == 52
    assert view.events[0].felt.cash.cents == cash - 1000


def test_a_full_disk_loses_nothing(sit):
    seat = sit("vegas")
    sql = seat.store.database.sql
    sql.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
    with pytest.raises(SaveError, match="disk is full"):
        for _ in range(2000):
            view = seat.view()
            if view.offers:
                seat.play(view.offers[1].move)
            else:
                seat.bet("5") if view.limits else seat.buy_in()
    assert seat.view() == view


def test_a_folder_that_cannot_be_made(monkeypatch, tmp_path):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("UPCARD_HOME", str(tmp_path / "file" / "home"))
    with pytest.raises(SaveError, match="UPCARD_HOME"):
        Store.open()


def newer(path):
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (newer, "newer version"),
        (foreign, "not an Upcard file"),
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size)),
            "damaged",
        ),
    ],
)
def test_a_spoilt_file_gets_a_message_and_is_left_alone(cli, home, spoil, said):
    cli("play", "vegas", stdin="bet 10\n")
    path = home / "upcard.db"
    spoil(path)
    before = path.read_bytes()
    status, _, err = cli("play", "vegas", stdin="stand\nbet 10\n")
    assert status == 2
    assert said in err
    assert path.read_bytes() == before


def test_a_table_that_gains_money_gives_a_stake_once(sit, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("money = false")
    open_round(sit(path))
    path.write_text("starting_cash = 300")
    seat = sit(path)
    assert finish(seat).felt.cash.text == "$300"
    open_round(seat)
    cash = finish(seat).felt.cash
    path.write_text("starting_cash = 900")
    assert sit(path).view().felt.cash == cash


def test_the_plot_ends_at_the_cash_though_the_stake_is_edited(sit, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("starting_cash = 300")
    open_round(sit(path))
    cash = finish(sit(path)).felt.cash.cents
    path.write_text("starting_cash = 900")
    seat = sit(path)
    assert records.statistics(seat.store, seat.profile, seat.table).plot[-1][1] == cash / 100
