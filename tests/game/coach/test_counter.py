import pytest

from upcard import BadInput, Rules, load_table
from upcard.analysis.indices.kept import kept_plays, path_of
from upcard.counting import I18, SYSTEMS, Count, indices_csv
from upcard.game.coach.lookup import Lookup
from upcard.game.counter import betting_of, chosen_plays
from upcard.game.settings import (
    Settings,
    change_setting,
    indices_folder,
)
from upcard.store import Store


@pytest.fixture
def store():
    with Store(None) as store:
        yield store


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("speed", "warp"),
        ("ramp", "1"),
        ("unit", "0"),
        ("indices", "../x.csv"),
        ("system", "x"),
        ("leave_below", "1"),
    ],
)
def test_a_bad_setting_is_refused(store, name, value):
    with pytest.raises(BadInput):
        change_setting(store, store.profile(), name, value)


def test_a_setting_names_no_file(store, tmp_path):
    path = tmp_path / "tags.csv"
    path.write_text("card,tag\nA,-1\n2-6,1\n7-9,0\nT,-1\n")
    with pytest.raises(BadInput):
        change_setting(store, store.profile(), "system", str(path))


@pytest.mark.parametrize(
    ("system", "decks", "ramp"),
    [
        ("hilo", 6, "1:2,2:4,3:8,4:12"),
        ("halves", 2, "1:2,2:4,3:8,4:12"),
        ("zen", 6, "2:2,3:4,5:8,7:12"),
        ("ko", 6, "-5:2,-2:4,1:8,4:12"),
        ("red7", 6, "-3:2,0:4,3:8,6:12"),
        ("ko", 2, "1:2,2:4,3:8,4:12"),
        ("1 -1 -1 -1 -1 -1 0 0 0 1", 6, ""),
    ],
)
def test_the_first_ramp_suits_the_system(system, decks, ramp):
    assert str(betting_of(Settings(system=system), Rules(decks=decks)).ramp) == ramp


def test_a_chosen_start_moves_the_first_ramp_and_goes_with_its_system(store):
    profile = store.profile()
    with pytest.raises(BadInput, match="balanced"):
        change_setting(store, profile, "start_count", "5")
    change_setting(store, profile, "system", "ko")
    settings = change_setting(store, profile, "start_count", "0")
    assert str(betting_of(settings, Rules(decks=6)).ramp) == "15:2,18:4,21:8,24:12"
    assert change_setting(store, profile, "system", "KO").start_count == "0"
    assert change_setting(store, profile, "system", "hilo").start_count == "auto"


def test_indices_made_for_another_system_or_game_are_refused():
    indices_folder().mkdir(parents=True)
    (indices_folder() / "mine.csv").write_text(indices_csv(I18, Count()))
    assert chosen_plays(Settings(indices="mine.csv"), Rules(), None) == I18
    for system, indices, table in [
        ("ko", "mine.csv", "vegas"),
        ("zen", "i18", "vegas"),
        ("hilo", "i18", "spanish"),
    ]:
        with pytest.raises(BadInput):
            chosen_plays(Settings(system=system, indices=indices), load_table(table).rules, None)


def test_indices_made_for_the_chosen_start_can_be_chosen(store):
    indices_folder().mkdir(parents=True)
    (indices_folder() / "mine.csv").write_text(indices_csv(I18, Count(SYSTEMS["ko"], start=10)))
    for name, value in ("system", "ko"), ("start_count", "10"), ("indices", "mine.csv"):
        settings = change_setting(store, store.profile(None), name, value)
    assert chosen_plays(settings, Rules(), None) == I18


def test_generated_indices_are_kept_for_the_next_program(home, monkeypatch):
    rules, zen = Rules(decks=5), Count(SYSTEMS["zen"])
    monkeypatch.setattr("upcard.analysis.indices.kept._most_valuable", lambda *_: I18[:3])
    assert kept_plays(rules, zen) is None
    assert Lookup().plays(rules, zen) == kept_plays(rules, zen) == I18[:3]
    assert kept_plays(rules, Count(SYSTEMS["omega2"])) is None
    path = path_of(rules, zen)
    path.write_bytes(path.read_bytes()[:-9])
    assert kept_plays(rules, zen) is None
