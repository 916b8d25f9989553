import pytest

from upcard import BadInput, load_table
from upcard.game import records
from upcard.game.seat import Seat
from upcard.game.settings import change_setting, load_settings
from upcard.store import NoProfile, Store


@pytest.fixture
def store():
    with Store.open() as store:
        yield store


def with_a_round(store, profile):
    seat = Seat(store, profile, load_table("vegas"))
    view = seat.bet("10")
    while view.offers:
        view = seat.play(view.offers[1].move)
    change_setting(store, profile, "speed", "fast")
    return seat


def test_a_name_that_exists_is_refused(store):
    ann, bob = store.add_profile("Ann"), store.add_profile("Bob")
    for attempt in (lambda: store.add_profile(" ANN"), lambda: store.rename_profile(bob, "ann")):
        with pytest.raises(BadInput, match="already a profile called Ann"):
            attempt()
    assert store.rename_profile(ann, "ANN").name == "ANN"


def test_a_renamed_profile_keeps_its_games_and_stays_the_default(store):
    seat = with_a_round(store, store.profile())
    renamed = store.rename_profile(seat.profile, "Ann")
    assert store.profile_with_id(seat.profile.id) == store.profile("ann") == renamed
    assert records.totals_at(store, renamed, seat.table).played == 1
    store.rename_profile(store.add_profile("player"), "Bob")
    assert store.profile() == renamed
    store.delete_profile(renamed)
    assert store.profile().name == "player"


def test_a_deleted_profile_leaves_nothing_and_its_window_plays_for_nobody(store):
    kept = with_a_round(store, store.add_profile("Ann"))
    gone = with_a_round(store, store.add_profile("Bob"))
    store.delete_profile(gone.profile)
    newcomer = store.add_profile("Bob")
    gone.view()
    for attempt in (gone.bet, lambda: change_setting(store, gone.profile, "speed", "slow")):
        with pytest.raises(NoProfile):
            attempt()
    assert records.history_page(store, newcomer, None, 5).lines == []
    assert load_settings(store, newcomer).speed == "normal"
    assert len(records.history_page(store, kept.profile, None, 5).lines) == 1
    assert store.database.sql.execute("PRAGMA foreign_key_check").fetchall() == []


@pytest.mark.parametrize("name", ["علی\u200cرضا", "👩\u200d🚀", "李", "O'Neil <b>"])
def test_names_as_people_write_them(store, name):
    assert store.add_profile(name) == store.profile(name)
    assert store.profile(name).name == name


@pytest.mark.parametrize("name", ["", "\u200c", "\u200d \u200c", "a\x1b[2J", "a\u202eb", "x" * 41])
def test_names_that_cannot_be_shown(store, name):
    with pytest.raises(BadInput, match="cannot be a profile's name"):
        store.add_profile(name)


def test_the_command_deletes_only_when_told_twice(cli):
    assert cli("profiles", "--add", "Ann").status == 0
    assert "already a profile" in cli("profiles", "--add", "ann").err
    assert cli("profiles", "--rename", "ann", "Annie").out == "Ann is now Annie.\n"
    assert "--yes" in cli("profiles", "--delete", "annie").err
    assert cli("profiles").out == "Annie\n"
    cli("profiles", "--delete", "annie", "--yes")
    assert cli("profiles").out == "player\n"
