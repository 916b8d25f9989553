import re

import pytest

import upcard
from upcard.game.seat import Seat
from upcard.game.settings import change_setting, load_settings
from upcard.tables import BUILT_IN, load_table
from upcard.tables.describe import describe

ORDER = [
    "hp48",
    "ti83",
    "ts2068",
    "vegas",
    "strip",
    "shoe",
    "atlantic",
    "downtown",
    "single",
    "european",
    "spanish",
    "freebet",
    "exposure",
]


def write_table(home, name, text):
    (home / "tables").mkdir(exist_ok=True)
    (home / "tables" / name).write_text(text, "utf-8")


def test_two_keys_bring_a_first_hand(lobby):
    game = lobby()
    game.press("enter", "enter")
    assert len(game.page.view.felt.hands[0].cards) == 2


def test_a_bet_typed_ahead_from_the_lobby_is_shown_and_not_staked(lobby):
    game = lobby()
    game.type_ahead("enter", *"35", "enter")
    assert "[35" in game.text
    assert game.page.view.step == 0


@pytest.mark.parametrize("height", [23, 24])
def test_every_tables_rules_are_shown_whole(lobby, height):
    game = lobby(size=(80, height))
    game.press("home")
    for name in sorted(BUILT_IN, key=ORDER.index):
        about = " ".join(row[42:].lstrip("♦") for row in game.text.splitlines()).split()
        if "All the rules" in game.text:
            game.press("r")
            about = " ".join(row[:77] for row in game.text.splitlines()).split()
            game.press("escape")
        assert " ".join(describe(load_table(name))) in " ".join(about)
        game.press("down")


def test_the_lobby_shows_the_cash_that_a_table_left(lobby):
    game = lobby()
    game.press("8", "enter")
    cash = game.page.view.felt.cash.text
    game.press("escape")
    assert (
        next(row for row in game.text.splitlines() if "8 Downtown" in row)[:38].split()[-1] == cash
    )


def test_the_lobby_shows_what_each_table_keeps(lobby):
    game = lobby()
    for name in ("ti83", "vegas", "strip", "exposure"):
        table, kept = load_table(name), -100 * upcard.edge(name, "basic")
        game.wait_for(f"{'-' if kept < 0 else ''}${abs(kept):.2f}")
        assert f"{abs(kept):.2f}" in next(
            row for row in game.text.splitlines() if table.title in row[:39]
        )
    game.wait_for("4.66%")  # the Timex has no dollars to keep


def test_users_tables_and_their_problems(lobby, home):
    write_table(home, "mine.toml", 'title = "[b]Mine[/] 漢字 $x"\nblurb = "[/oops] [@click=quit]"')
    write_table(home, "typo.toml", "dekcs = 2")
    game = lobby()
    game.press("end", "enter")
    assert "Did you mean decks?" in game.words
    game.press("up")
    assert "[/oops] [@click=quit]" in game.text
    game.press("enter")
    assert "[b]Mine[/] 漢字 $x" in game.text
    assert {strip.cell_length for strip in game.strips} == {80}


def test_a_table_that_goes_bad_after_it_was_listed(lobby, home):
    write_table(home, "mine.toml", "decks = 2")
    game = lobby()
    write_table(home, "mine.toml", "decks = 99")
    game.press("end", "enter")
    assert "decks" in game.page.problem


def test_a_long_list_scrolls(lobby, home):
    for number in range(40):
        write_table(home, f"own{number:02}.toml", "decks = 2")
    game = lobby()
    assert "own39" not in game.text
    game.press("end")
    game.click("own38")
    assert "Place your bet" not in game.text
    game.click("  own38")
    assert "♠ own38" in game.text


def test_profiles_keep_their_own_cash(lobby, session):
    game = lobby()
    game.press("p", "n", "enter")
    assert "cannot be a profile's name" in game.words
    game.type_ahead(*"[red]Zoë", "enter")
    assert "Playing as [red]Zoë" in game.text
    game.press("enter", "enter", " ", "escape", "p", "down", "enter")
    assert "Playing as player" in game.text
    assert re.search(r"4 Vegas Classic (\S+ )?\$1,000", game.words)


def test_a_profile_is_not_added_twice_and_can_be_renamed_and_deleted(lobby, session):
    session.store.add_profile("Ann")
    game = lobby()
    game.type_ahead("p", "n", *"ANN", "enter")
    assert "already a profile called Ann" in game.words
    game.type_ahead("escape", "r", "ctrl+u", *"Bob", "enter")
    assert [profile.name for profile in session.store.profiles()] == ["Ann", "Bob"]
    assert session.profile.name == "Bob"
    game.type_ahead("d", "y", "enter")
    assert "Delete Bob?" in game.text
    game.press("y", "escape")
    assert [profile.name for profile in session.store.profiles()] == ["Ann"]
    assert "Choose who is playing" in game.text
    game.press("enter")
    assert "Playing as Ann" in game.text


def test_the_players_name_is_always_in_sight(lobby, session):
    session.profile = session.store.add_profile("Zoë")
    change_setting(session.store, session.profile, "count", "shown")
    game = lobby()
    for keys in ("1", "2", "3", "4", "?", "o", "s", "t tab", "t 1", "l", "b", "4 b", "4 +"):
        for key in keys.split():
            game.press(key)
            assert "Zoë" in game.text, keys
        game.press(*["escape"] * len(keys.split()))


def test_the_machines_come_first_and_all_the_tables_fit(lobby):
    rows = [row[:39] for row in lobby(size=(80, 23)).text.splitlines()]
    titles = [load_table(name).title for name in ORDER]
    assert [title for row in rows for title in titles if title in row] == titles


def test_a_newcomer_is_offered_the_lesson_until_a_round_is_played(lobby, session):
    game = lobby()
    game.click("First lesson")
    assert game.page.question
    seat = Seat(session.store, session.profile, load_table("ts2068"))
    seat.bet()
    seat.play("stand")
    game.press("escape")
    assert "First lesson" not in game.text


def test_a_held_enter_sits_down_and_bets_nothing(lobby):
    game = lobby()
    game.hold("enter", 0.5)
    assert game.page.view.step == 0


def test_a_bad_setting_is_not_passed_over_in_silence(lobby):
    game = lobby()
    game.press("o")
    game.click("Bet ramp")
    game.type_ahead("enter", "ctrl+u", *"1:2,x", "enter", "escape")
    assert "Bet ramp was not changed" in game.words
    game.press("enter")
    assert game.page.field.value == "1:2,x"


@pytest.mark.parametrize(
    ("keys", "system"), [([*"ko"], "ko"), (["right", *["backspace"] * 2, *"opt1"], "hiopt1")]
)
def test_typing_replaces_a_setting_and_an_arrow_keeps_it_to_edit(lobby, session, keys, system):
    game = lobby()
    game.press("o")
    game.click("Counting system")
    game.type_ahead("enter", *keys, "enter")
    assert load_settings(session.store, session.profile).system == system


def test_how_to_play_scrolls_to_its_end(lobby):
    game = lobby()
    game.press("?")
    assert "The aim" in game.text
    assert "The result" not in game.text
    game.press(" ", " ")
    assert "The result" in game.text
    game.press("escape")
    assert "CASINO TABLES" in game.text


def test_settings_are_chosen_typed_checked_and_saved(lobby, session):
    game = lobby()
    game.press("o")
    game.click("slow")
    game.click("Bet ramp")
    game.press("enter", "ctrl+u", "x", "enter")
    assert game.page.problem
    game.type_ahead("backspace", *"2:3", "enter")
    settings = load_settings(session.store, session.profile)
    assert (settings.speed, settings.ramp) == ("slow", "2:3")


@pytest.mark.parametrize("keys", [["q"], ["ctrl+c"], ["enter", "enter", "ctrl+c"]])
def test_quitting(lobby, keys):
    game = lobby()
    game.press(*keys)
    assert game.has_quit


def test_leaving_a_practice_table_ends_the_program(practice):
    game = practice("vegas")
    game.press("escape")
    assert game.has_quit


@pytest.mark.parametrize(("number", "table"), [("4", "vegas"), ("1", "hp48"), ("3", "ts2068")])
def test_no_move_is_typed_ahead_into_a_waiting_round(lobby, session, number, table):
    seat = Seat(session.store, session.profile, load_table(table))
    while "s" not in (offer.key for offer in seat.view().offers):
        seat.play("decline") if seat.view().offers else seat.bet()
    step, game = seat.view().step, lobby()
    game.type_ahead(number, "s")
    assert seat.view().step == step
    game.press("s")
    assert seat.view().step == step + 1
