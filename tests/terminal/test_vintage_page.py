import pytest

from upcard.game.seat import Seat
from upcard.store import Store
from upcard.tables import load_table
from upcard.terminal.screens.lobby import LobbyPage
from upcard.terminal.screens.table import table_page

LOW = "2h 9s 3d 8c 2c 2d 3s 4h"


def cards_held(game):
    return len(game.page.seat.view().felt.hands[0].cards)


def live_ti83(session, window):
    """A saved round that is still open, with the lobby behind it."""
    seat = Seat(session.store, session.profile, load_table("ti83"))
    while seat.bet().stage != "playing":
        pass
    return window(LobbyPage(session), table_page(session, seat)), seat


@pytest.mark.parametrize("table", ["hp48", "ti83"])
def test_soft_keys_answer_to_f_keys_the_mouse_and_ordinary_keys(practice, table):
    game = practice(table, LOW, ["charlie=0"])
    game.press("enter", "enter")
    assert "H Hit" in game.text
    game.press("f1")
    game.click("HIT")
    game.click("F1")
    game.press("h")
    assert cards_held(game) == 6


def test_a_bet_typed_ahead_keeps_every_digit(practice):
    game = practice("ti83", LOW)
    game.press("enter")
    game.type_ahead(*"100", "enter", "h")
    assert game.stake == "$100"
    assert cards_held(game) == 2


def test_a_held_key_steps_the_bet_but_takes_one_card(practice):
    game = practice("hp48", LOW)
    game.press("enter")
    game.press(*"+++", gap=0.03)
    game.press("enter")
    game.hold("h", 0.6)
    assert (game.stake, cards_held(game)) == ("$40", 3)


def test_a_key_cuts_a_timex_pause_short_and_takes_no_card(practice):
    game = practice("ts2068", LOW, speed="slow")
    game.press("enter")
    assert "TOTAL=2" in game.text
    game.press("z", "z", "z")
    assert "Hit or Stop?" in game.text
    game.press("y", gap=0.05)
    assert cards_held(game) == 2
    game.press("x")
    assert cards_held(game) == 3


def test_the_timex_deals_by_itself_but_not_behind_the_help(practice):
    game = practice("ts2068", LOW)
    timex = game.page
    game.press("?")
    assert game.beat()  # its time comes, and it waits on
    assert timex.seat.view().step == 0
    game.press("escape")
    game.wait_for("Hit or Stop?")


def test_the_timex_hint_says_stop(practice):
    game = practice("ts2068", "Kh 9s Qd")
    game.press("enter", "/")
    game.wait_for("Coach: Stop")
    assert "Stand" not in game.text


def test_any_key_at_the_hp48_takes_an_arrow_but_not_one_typed_ahead(practice):
    game = practice("hp48")
    game.type_ahead("a", "left")
    assert "Ron Dippold" in game.text
    game.press("left")
    assert "PLACE YOUR BET" in game.text


def test_a_bet_typed_while_the_dealer_draws_keeps_its_first_digit(practice):
    game = practice("ti83", f"Kh 2s Qd 3c 4c 9d {LOW}", speed="slow")
    game.press("enter", "enter", " ", "s")
    game.type_ahead(*"250")
    game.press("enter")
    assert game.stake == "$250"


def test_escape_straight_after_the_deal_warns(practice):
    game = practice("ti83", LOW, speed="slow")
    game.press("enter")
    game.type_ahead("enter", "escape", "y")
    assert "loses your bet" in game.words


@pytest.mark.parametrize("table", ["hp48", "ti83", "ts2068"])
def test_the_surround_has_help_statistics_settings_and_the_coach(practice, table):
    game = practice(table, LOW)
    game.press(*["enter"] * (1 if table == "ts2068" else 2))
    for key, shown in (("?", "Keys"), ("tab", "Games played"), ("ctrl+o", "Speed")):
        game.press(key)
        assert shown in game.text
        game.press("escape")
    machine = game.text.splitlines()[:19]
    game.press("/")
    game.wait_for("Coach: ")
    assert game.text.splitlines()[:19] == machine
    assert "H Hit" in game.text
    assert cards_held(game) == 2


@pytest.mark.parametrize(("table", "size"), [("hp48", (139, 40)), ("ti83", (108, 40))])
def test_real_pixels_say_what_window_they_need(practice, table, size):
    game = practice(table)
    game.press("x")
    assert "need a window of {}×{}".format(*size) in game.words
    game.resize(size[0] - 1, size[1])
    assert "X Pixels" in game.text
    game.resize(*size)
    assert "X Characters" in game.text
    assert game.text.count("█") > 200
    game.press("x")
    assert "X Pixels" in game.text


def test_leaving_a_ti83_round_warns_first(session, window):
    game, seat = live_ti83(session, window)
    lost = seat.totals.lost
    game.press("tab", "tab", "escape", "escape")
    assert "loses your bet" in game.words
    game.press("enter", "n")
    assert seat.view().stage == "playing"
    game.press("o")
    assert "loses your bet" in game.words
    game.press("y")
    assert "VINTAGE MACHINES" in game.text
    assert seat.totals.lost == lost + 1


def test_ctrl_c_warns_only_where_it_forfeits_and_a_second_always_quits(session, window):
    game, _ = live_ti83(session, window)
    game.press("?", "ctrl+c")
    assert "Quit in the middle of a round?" in game.text
    assert not game.has_quit
    game.press("ctrl+c")
    assert game.has_quit


@pytest.mark.parametrize("screen", ["ti83", "casino"])
def test_a_round_in_another_window_is_picked_up_when_it_ends(session, window, screen):
    table = load_table("ti83", [f"screen={screen}"])
    with Store.open() as store:
        other = Seat(store, store.profile(), table)
        while other.bet().stage != "playing":
            pass
        game = window(table_page(session, Seat(session.store, session.profile, table)))
        game.press("h", "enter")
        assert "another window" in game.words.lower()
        other.play("stand")
    game.wait_for(lambda: "another window" not in game.words.lower())
    assert game.page.view.stage == "betting"


def test_the_quiz_does_not_take_a_ti83_bet_that_was_begun_before_it(practice):
    game = practice("ti83", "", ["decks=6", "penetration=0.75"], quiz="often")
    while not game.page.quiz:
        while game.page.view.stage != "playing":
            game.press("enter")
        game.type_ahead("s", "2")
        if not game.page.quiz:
            game.press("c")
    game.press("5", "enter")
    assert game.stake == "$25"
