"""What holds for all three machines, at any table that is sent to them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import any_rules, examples
from tests.vintage.fitting import check_fits
from tests.vintage.playing import TO_A_ROUND, press, shown, sit, soft_keys
from upcard.game.seat import Seat
from upcard.store import Store
from upcard.tables import load_table
from upcard.vintage import machine_for

NAMES = ("hp48", "ti83", "ts2068")
NO_KEYS_FOR = {
    "hp48": {"surrender": False},
    "ti83": {},
    "ts2068": {"surrender": False, "double_on": "none"},
}
KEYS = ["F1", "F2", "F3", "F4", "F5", "F6", "on", "backspace", "up", *["enter"] * 4, *"hhsdrx059.+"]


@pytest.fixture
def opened():
    """Sits at a saved table, as another run of the program would."""
    seats = []

    def machine(name, **keys):
        store = Store.open()
        changes = [f"{key}={value}" for key, value in keys.items()]
        seats.append(Seat(store, store.profile(), load_table(name, changes)))
        return machine_for(seats[-1])

    yield machine
    for seat in seats:
        seat.leave()
        seat.store.close()


@st.composite
def tables(draw):
    name = draw(st.sampled_from(NAMES))
    table = load_table(name)
    cash = draw(st.sampled_from([1000, 1750, 100_000, 98_765_450, 10**23, 10**101]))
    house = replace(
        table.house,
        starting_cash=cash,
        max_bet=draw(st.sampled_from([1250, 50_000, "none"])),
        bank_breaks_at=draw(st.sampled_from([cash + 500, "none"])),
        whole_dollar_bets=draw(st.booleans()),
        all_in_below_minimum=draw(st.booleans()),
        leaving_forfeits=draw(st.booleans()),
    )
    rules = draw(any_rules(max_hands=1, insurance=False, **NO_KEYS_FOR[name]))
    return replace(table, rules=rules, house=house)


@settings(max_examples=examples(12))
@given(tables(), st.integers(0, 999), st.lists(st.sampled_from(KEYS), min_size=25, max_size=40))
def test_any_keys_at_any_table_write_once_at_most_and_every_screen_fits(table, seed, keys):
    seat = Seat.practice(table, seed)
    scene = machine_for(seat).look()
    for key in keys:
        step, scene = scene.view.step, machine_for(seat).press(key)
        assert scene.view.step - step in (0, 1)
        assert scene.screen.legend
        assert scene.screen.spoken
        again = machine_for(seat).look()
        assert (again.screen, again.view.step) == (scene.screen, scene.view.step)
        check_fits(scene.frames[0].screen)
        check_fits(scene.screen)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("key", ["", "?", "/", "F9", "tab", "\x00", "x" * 1000])
def test_an_unknown_key_does_nothing(name, key):
    machine = sit(name, "2h 9c 3s 8d")
    for keys in ("", TO_A_ROUND[name]):
        before = press(machine, keys)
        after = machine.press(key)
        assert (after.frames, after.view.step) == (before.frames[-1:], before.view.step)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        *(("hp48", keys) for keys in ("", "F2 F4", "F2 F5", "F2 F5 F3")),
        *(("ti83", keys) for keys in ("", "F1 2", "F1 enter", "F1 enter F2", "F3")),
    ],
)
def test_a_soft_key_and_its_ordinary_key_do_the_same(name, keys):
    def after(key):
        return press(sit(name, "Kh 9c Qs 8d"), f"{keys} {key}")

    paired = [line for line in after("").screen.legend if line.soft]
    assert paired
    for line in paired:
        assert after(line.key).screen == after(line.soft).screen


@pytest.mark.parametrize(
    ("name", "keys"),
    [("hp48", "F2 F4"), ("hp48", "F2 F5"), ("ti83", "F1 4 2"), ("ti83", "F3 F2"), ("ts2068", "x")],
)
def test_a_restart_finds_the_player_where_they_were(opened, name, keys):
    machine = opened(name)
    screen = press(machine, keys).screen
    machine.seat.leave()
    assert opened(name).look().screen == screen


@pytest.mark.parametrize(("name", "keys", "tab"), [("hp48", "F1", "OK"), ("ti83", "F3", "BET")])
def test_a_round_of_the_line_game_moves_the_machine_on(name, keys, tab):
    machine = sit(name, "Kh 9c Qs 8d")
    press(machine, keys)
    machine.seat.bet("25")
    assert soft_keys(machine.look())[0] == "HIT"
    machine.seat.play("stand")
    assert soft_keys(machine.look())[0] == tab


@pytest.mark.parametrize("name", NAMES)
def test_a_round_held_by_another_program_is_only_watched(opened, name):
    first = opened(name, leaving_forfeits="true")
    while first.seat.view().stage != "playing":
        first.seat.bet()
    second = opened(name, leaving_forfeits="true")
    before = second.look()
    assert "another window" in shown(before)
    check_fits(before.screen)
    assert {second.press(key).view.step for key in KEYS} == {before.view.step}
    first.seat.leave()
    assert "You left" in shown(second.look())
    check_fits(second.look().screen)


@pytest.mark.parametrize(
    ("name", "changes", "keys", "reason"),
    [
        ("hp48", {"starting_cash": 15}, "", "DBL needs more cash"),
        ("hp48", {"starting_cash": 1_000_001, "min_bet": 999_999, "max_bet": "none"}, "", "cash"),
        ("hp48", {"double_any_cards": False}, "h", "DBL: two cards only"),
        ("hp48", {"double_on": "10-11"}, "", "No DBL on this total"),
        ("ti83", {}, "h", "DBL: two cards only"),
    ],
)
def test_a_calculator_says_why_its_double_has_gone(name, changes, keys, reason):
    machine = sit(name, "2h 9s 3d 8c 2c", bank_breaks_at="none", **changes)
    scene = press(machine, f"{TO_A_ROUND[name]} {keys}")
    assert "DBL" not in soft_keys(scene)
    assert reason in shown(scene)
    assert reason in scene.screen.spoken
    check_fits(scene.screen)


def test_an_arrow_takes_no_card_at_the_timex():
    assert len(press(sit("ts2068", "2h 9s 3d"), "enter up left").view.felt.hands[0].cards) == 2
