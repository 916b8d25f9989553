import pytest

from upcard import BadInput, Rules, load_table
from upcard.analysis.indices.kept import kept_plays, path_of
from upcard.counting import I18, SYSTEMS, Count, indices_csv, parse_system
from upcard.engine.money import parse_money
from upcard.game.coach.handover import hand_over
from upcard.game.coach.lookup import LiveLookup
from upcard.game.counter import chosen_plays, ramp_of
from upcard.game.settings import Settings, change_setting, indices_folder, load_settings
from upcard.store import Store


@pytest.fixture
def store():
    with Store(None) as store:
        yield store


@pytest.mark.parametrize(
    ("name", "value"),
    [("speed", "warp"), ("ramp", "1"), ("unit", "0"), ("indices", "../x.csv"), ("system", "x")],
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
        ("ko", 2, "1:2,2:4,3:8,4:12"),
        ("1 -1 -1 -1 -1 -1 0 0 0 1", 6, ""),
    ],
)
def test_the_first_ramp_suits_the_system(system, decks, ramp):
    assert str(ramp_of(Settings(system=system), Rules(decks=decks))) == ramp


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


def test_generated_indices_are_kept_for_the_next_program(home, monkeypatch):
    rules, zen = Rules(decks=5), Count(SYSTEMS["zen"])
    monkeypatch.setattr("upcard.analysis.indices.kept._most_valuable", lambda *_: I18[:3])
    assert kept_plays(rules, zen) is None
    assert LiveLookup().plays(rules, zen) == kept_plays(rules, zen) == I18[:3]
    assert kept_plays(rules, Count(SYSTEMS["omega2"])) is None
    path = path_of(rules, zen)
    path.write_bytes(path.read_bytes()[:-9])
    assert kept_plays(rules, zen) is None


@pytest.mark.parametrize(
    "bets",
    [
        [(0, 25), (2, 100)],
        [(0, 15), (1, 40), (3, 1250)],
        [(0, 0), (1, 25), (2, 110)],
        [(-1, 7.5), (4, 20)],
        [(0, 10)],
    ],
)
def test_a_plans_bets_become_the_ramp_to_the_cent(store, bets):
    hand_over(store, store.profile(), Count(), "i18", bets)
    settings = load_settings(store, store.profile())
    ramp, unit = ramp_of(settings, Rules()), parse_money(settings.unit)
    assert (settings.judge, settings.indices) == ("count", "i18")
    for true in range(-30, 30):
        dollars = next((bet for at, bet in reversed(bets) if true >= at), bets[0][1])
        assert ramp.units(true) * unit == dollars * 100


def test_a_plans_own_tags_and_index_file_are_handed_over(store, tmp_path):
    count, path = Count(parse_system("A:-1 2-4:0 5:1 6-9:0 T:0")), tmp_path / "mine.csv"
    for plays in (I18[:2], I18[:3]):
        path.write_text(indices_csv(plays, count))
        hand_over(store, store.profile(), count, path, [(0, 10)])
        settings = load_settings(store, store.profile())
        assert parse_system(settings.system).tags == count.system.tags
        assert chosen_plays(settings, Rules(), None) == plays
    assert len([*indices_folder().iterdir()]) == 2
    hand_over(store, store.profile(), Count(), None, [(0, 10)])
    assert load_settings(store, store.profile()).indices == "none"
