import re
from concurrent.futures import Future

import pytest
from textual import events

from upcard.game.coach.advice import Advice
from upcard.game.seat import Seat
from upcard.game.settings import QUIZ_CHANCES
from upcard.store import SaveError, Store
from upcard.tables import load_table
from upcard.terminal.screens.table import table_page

LOW = "2h 9s 3d 8c 2c 2d 3s 4h"
BLACKJACK = "Ah 9s Kd 8c"


def cards_held(game):
    return len(game.page.seat.view().felt.hands[0].cards)


def test_a_round_is_played_and_explained(practice):
    game = practice("vegas", "Ah Ks 5d 8c 4h")
    game.press("enter")
    assert "The dealer peeked under the king: no blackjack." in game.text
    assert "soft 16" in game.text
    game.press("H", "s")
    assert "You win $10 Your 20 beats the dealer's 18." in game.words
    assert "Cash $1,010" in game.text


def test_only_legal_moves_are_offered_and_other_keys_do_nothing(practice):
    game = practice("vegas", LOW)
    game.press("enter", "h")
    assert game.text.splitlines()[-2].split() == ["H", "Hit", "S", "Stand"]
    before = game.text
    game.press("d", "p", "r", "i", "z", "enter", "f1", "up", "ctrl+h", "é", " ")
    assert game.text == before


def test_a_key_with_alt_held_is_not_that_key(practice):
    game = practice("vegas", LOW)
    game.press("enter")
    game.clock.now += 1
    game.send(events.Key("alt+h", "h"))
    assert cards_held(game) == 2


def test_moves_and_chips_can_be_clicked(practice):
    game = practice("vegas", LOW)
    for label in ("($25)", "($25)", "($100)", "Deal", "Hit"):
        game.click(label)
    assert game.stake == "$150"
    assert cards_held(game) == 3


@pytest.mark.parametrize(
    ("keys", "bet"),
    [
        ([*"$1,000"], "$1,000"),
        ([*"7.50"], "$7.50"),
        ([*"259", "backspace"], "$25"),
        (["h", "s", *"20"], "$20"),
        ([*"1,500", "down"], "$1,495"),
        (["up", "up"], "$20"),
        (["right", "up", "left", "left", "down"], "$34"),
        (["down"] * 4, "$5"),
        ([*"40", "up"], "$45"),
        (["right"] * 9 + ["up"] * 3, "$1,000"),
    ],
)
def test_bets_are_typed_or_stepped(practice, keys, bet):
    game = practice(
        "vegas", LOW, ["max_bet=1000" if "$1,000" in bet else "max_bet=2000", "starting_cash=5000"]
    )
    game.type_ahead(*keys)
    game.press("enter")
    assert game.stake == bet


def test_a_pasted_bet(practice):
    game = practice("vegas", LOW)
    game.send(events.Paste("$125\n"))
    game.press("enter")
    assert game.stake == "$125"


def test_a_bad_bet_is_refused_and_changes_nothing(practice):
    game = practice("vegas")
    for typed, message in [
        ("0", "The least you can bet is $5."),
        ("600", "The most you can bet is $500."),
        ("-5", "'-5' is not an amount."),
        ("1e3", "'1e3' is not an amount."),
        ("$nan", "'$nan' is not an amount."),
        ("nan", "'nan' is not an amount."),
        ("Ten", "'Ten' is not an amount."),
    ]:
        game.type_ahead(*typed, "enter")
        assert message in game.words
        assert game.page.seat.view().step == 0


@pytest.mark.parametrize(("typed", "bet"), [("x", "$10"), ("hhhs", "$10"), ("xx25", "$25")])
def test_stray_letters_do_not_spoil_a_bet(practice, typed, bet):
    game = practice("vegas", LOW)
    game.type_ahead(*typed, "enter")
    assert game.stake == bet


def test_enter_repeats_the_last_bet(practice):
    game = practice("vegas", f"{BLACKJACK} {LOW}")
    game.type_ahead(*"35", "enter")
    game.press("enter")
    assert (game.page.view.played, game.stake) == (1, "$35")


def test_one_key_buys_in_again(practice):
    game = practice("vegas", "Kh As Qd Kc", ["starting_cash=10"])
    game.press("enter", "enter")
    assert "Buy in again" in game.text.splitlines()[-2]
    game.press("b")
    assert "Cash $10" in game.text
    assert game.page.view.stage == "betting"


def test_a_table_without_money_or_an_end_to_its_shoe(practice):
    game = practice("vegas", BLACKJACK, ["money=false", "decks=infinite"])
    game.press("5", "enter")
    assert "You win" in game.text
    assert "Endless shoe" in game.text
    assert "$" not in game.text


def test_cards_come_one_by_one_and_give_nothing_away(practice):
    game = practice("vegas", "Ah 9s Kd 8c", speed="fast")
    game.press("enter")
    seen = []
    game.wait_for(lambda: seen.append(game.text) or not game.page.is_dealing)
    assert "The dealer shuffles." in seen[0]
    order = [next(n for n, text in enumerate(seen) if c in text) for c in ("A♥", "9♠", "K♦", "8♣")]
    assert order == sorted(set(order))
    assert not any("Cash $1,015" in text or "You win" in text for text in seen[:-1])
    assert "Cash $1,015" in seen[-1]


def test_a_key_during_the_deal_only_cuts_it_short(practice):
    game = practice("vegas", LOW, speed="slow")
    game.press("enter", "h")
    assert "You have 5 against a 9." in game.text
    game.press("d", gap=0.05)
    assert cards_held(game) == 2
    game.press("h")
    assert cards_held(game) == 3


@pytest.mark.parametrize("speed", ["instant", "normal"])
def test_keys_typed_ahead_make_no_unseen_move(practice, speed):
    game = practice("vegas", LOW, speed=speed)
    game.type_ahead("enter", "h", "d", "h", "s", "enter")
    assert cards_held(game) == 2
    assert game.page.view.stage == "playing"


@pytest.mark.parametrize("delay", [0.03, 0.5, 0.66])
def test_a_key_held_down_makes_one_move(practice, delay):
    game = practice("vegas", LOW)
    game.press("enter")
    game.hold("h", delay)
    assert cards_held(game) == 3


def test_a_second_press_as_quick_as_a_repeat_still_counts(practice):
    game = practice("vegas", LOW)
    game.press("enter", "h")
    game.press("h", gap=0.55)
    game.wait_for(lambda: cards_held(game) == 4)
    game.press("h", "s", gap=0.55)
    assert cards_held(game) == 5


@pytest.mark.parametrize("key", ["s", "enter"])
def test_a_key_just_after_a_card_appears_does_nothing(practice, key):
    game = practice("vegas", LOW if key == "s" else BLACKJACK)
    game.press("enter")
    game.press("x", key, gap=0.075)
    assert game.page.view.step == 1


def test_a_triple_click_on_deal_makes_no_move(practice):
    game = practice("vegas", "8h 9s 8d 8c", ["surrender=true"])
    row = game.text.splitlines()[-2]
    for _ in range(3):
        game.clock.now += 0.3
        game.click_at(row.index("Enter"), 22)
    assert game.page.canvas.target_at(row.index("Enter"), 22) in ("p", "r")
    assert game.page.view.step == 1


def test_a_refused_bet_stays_to_be_mended_or_typed_over(practice):
    game = practice("vegas", f"{BLACKJACK} {LOW}")
    game.type_ahead(*"2500", "enter")
    assert "[2500" in game.text
    game.press("backspace", "enter")
    assert game.stake == "$250"
    game.press(*"1", "enter", *"30", "enter")
    assert game.stake == "$30"


def test_the_felt_prints_the_rules_of_the_round_that_lies_on_it(session, window, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("decks = 2")
    seat = Seat(session.store, session.profile, load_table(file))
    while seat.bet().stage != "playing":
        pass
    file.write_text("hit_soft_17 = true")
    edited = load_table(file)
    game = window(table_page(session, Seat(session.store, session.profile, edited)))
    assert "Dealer stands on all 17s" in game.text
    game.press("?", " ")
    assert "stands on every 17" in game.words


def test_a_bet_typed_during_the_deal_loses_no_digit(practice):
    game = practice("vegas", f"{BLACKJACK} {LOW}", speed="slow")
    game.press("enter", "2", "5", "enter")
    assert game.stake == "$25"


def test_a_bet_typed_during_the_opening_deal_is_the_next_bet(practice):
    game = practice("vegas", f"Kh 9s Qd 9c {LOW}", speed="slow")
    game.press("enter", *"150")
    assert "Next bet: 150" in game.text
    game.press("s", " ", "enter")
    assert game.stake == "$150"


def test_a_late_click_to_hurry_the_dealer_adds_no_chip(practice):
    game = practice("vegas", f"Kh 9s Qd 9c {LOW}")
    game.press("enter", "s")
    game.clock.now += 0.155
    game.click_at(game.text.splitlines()[22].index("$500"), 22)
    game.press("enter")
    assert game.stake == "$10"


def test_a_small_window_asks_for_room_and_takes_no_move(practice):
    game = practice("vegas", LOW)
    game.press("enter")
    before = game.text
    game.resize(60, 20)
    assert "this one is 60×20" in game.words
    game.press("h")
    game.resize(3, 2)
    game.resize(80, 24)
    assert game.text == before


def test_the_speed_setting_applies_at_once(practice):
    game = practice("vegas", LOW, speed="slow")
    game.press("ctrl+o", "left", "escape", "enter")
    assert not game.page.is_dealing


def test_a_move_made_in_another_window_is_not_made_twice(lobby, session):
    game = lobby()
    game.press("enter")
    with Store.open() as store:
        step = Seat(store, store.profile(), load_table("vegas")).bet(2500).step
    game.press("enter")
    assert "moved on in another window" in game.words
    assert (game.page.view.step, game.stake) == (step, "$25")


def test_a_failed_save_is_shown_and_play_goes_on(practice, monkeypatch):
    game = practice("vegas", LOW)
    game.press("enter")

    def full(*_):
        raise SaveError("Cannot save: the disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "save_seat", full)
        game.press("h")
    assert "the disk is full" in game.text
    assert cards_held(game) == 2
    game.press("h")
    assert cards_held(game) == 3


def test_a_hint_gives_the_move_its_values_and_a_reason(practice):
    game = practice("vegas", "6h 6s 5d 8c 9h")
    game.press("enter", "/")
    game.wait_for("Coach: Double")
    assert re.search(r"Double \+\$6\.\d\d +Hit \+\$3\.\d\d +Stand -\$1\.\d\d", game.text)
    game.press("d")
    assert "Coach" not in game.text


def test_a_long_hint_keeps_off_the_cards(practice):
    game = practice("vegas", "Th 6s 6d 8c")
    game.press("enter")
    before = game.text.splitlines()
    game.press("/")
    game.wait_for("Coach: Stand")
    changed = [y for y, row in enumerate(game.text.splitlines()) if row != before[y]]
    assert changed == [8, 9, 10]
    assert "…" not in game.text


def test_huge_amounts_are_shortened_and_never_cut(practice):
    rules = ["starting_cash=999999999999", "max_bet=999999999999", "opening_bet=123456789012"]
    game = practice("vegas", "8 6 8 T 8 8 3 3 3 3 T T T T T", rules)
    for key in ["enter", *"pppdddd"]:
        game.press(key)
        assert re.search(r"\$(123\.4B|246\.9B|123,456,789,012)", game.text)
        assert not re.search(r"[\d,]…", game.text)
    assert "+$246.9B" in game.text


def test_a_hint_that_comes_late_is_dropped(practice, monkeypatch):
    game, late = practice("vegas", LOW), Future()
    monkeypatch.setattr(game.page.coach, "hint", lambda: late)
    game.press("enter")
    game.press("/")
    assert "You can play on" in game.text
    game.press("h")
    late.set_result(Advice(None, "Hit", "No card can bust 5."))
    game.send()
    assert "Coach" not in game.text


@pytest.mark.parametrize("cards", ["2 4 3 8", "T 4 3 8"])
def test_a_hint_says_what_its_figures_go_by(practice, cards):
    game = practice("atlantic", cards)
    game.press("enter", "/")
    game.wait_for("Surrender -$5.00")
    assert re.search(r"\$\d\.\d\d +\(from a full shoe\)", game.text)


def test_a_mistake_is_flagged_beside_the_result(practice):
    game = practice("vegas", "Kh 6s Qd 8c 9h", mistakes="on")
    game.press("enter", "h")
    game.wait_for("Mistake")
    assert "You bust with 29" in game.text
    assert " 29 Bust -$10 " in game.words


@pytest.mark.parametrize("system", ["hiopt1+aces", "hiopt2+aces", "omega2+aces"])
def test_a_side_count_at_spanish_decks_is_shown_whole_and_so_is_the_cash(practice, system):
    game = practice("spanish", "Kh 9s Qd Kc", ["decks=8"], count="shown", system=system)
    game.press("enter")
    lines = game.text.splitlines()
    assert lines[0].strip() == game.page.count
    assert "added), to bet " in lines[0]
    assert "$990" in lines[-1]


def test_the_count_is_shown_and_asked_for(practice):
    game = practice("vegas", "2h 9s 3d 8c", count="shown", quiz="often")
    game.press("enter")
    assert "running +2" in game.text.splitlines()[0]
    for _ in range(40):
        if "What is the running count?" in game.text:
            break
        game.press({"playing": "s", "betting": "enter"}[game.page.view.stage], "n")
    played = game.page.view.played
    assert "running +" not in game.text
    game.press("9", "9", "enter")
    assert "No. Hi-Lo: running" in game.words
    assert game.page.seat.view().played == played
    assert "Place your bet" in game.text


def test_a_bet_typed_before_the_quiz_is_seen_is_not_taken_for_its_answer(practice, monkeypatch):
    monkeypatch.setitem(QUIZ_CHANCES, "often", 1)
    game = practice("vegas", "T 9 T 8", quiz="often")
    game.press("enter")
    game.type_ahead("s", "2")
    game.press("5", "enter")
    assert game.stake == "$25"
