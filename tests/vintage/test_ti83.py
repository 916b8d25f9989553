import pytest

from tests.vintage.playing import LOSE, WIN, press, shown, sit, soft_keys


def typed(text):
    return " ".join(text)


def all_pages(machine, key):
    first = shown(machine.press(key))
    pages = [first]
    while (page := shown(machine.press("F2"))) != first:
        pages.append(page)
    return " ".join(pages)


def test_the_menu_leads_to_play_statistics_help_and_quit():
    assert soft_keys(sit("ti83").look()) == ("PLAY", "STATS", "HELP", "", "QUIT")
    for keys, heading in [("F1 1", "YOUR BET"), ("F2 2", "STATISTICS"), ("F3 3", "HELP")]:
        for key in keys.split():
            assert shown(sit("ti83").press(key)).startswith(heading)
    assert sit("ti83").press("F5").left
    assert not sit("ti83").press("F1").left


@pytest.mark.parametrize(
    ("keys", "bet"),
    [
        ("", "$10"),
        (typed("250"), "$250"),
        (typed("$1,000"), "$1,000"),
        (typed("007"), "$7"),
        ("2 5 9 backspace", "$25"),
        ("9 9 F2 3", "$3"),
        ("F3", "$1,000"),
    ],
)
def test_the_bet_is_typed(keys, bet):
    assert press(sit("ti83", WIN), f"F1 {keys} enter").view.felt.hands[0].stake.text == bet


def test_enter_repeats_the_last_bet_and_digits_start_a_new_one():
    machine = sit("ti83", f"{WIN} {WIN} {WIN}")
    assert press(machine, "F1 3 7 enter F2 enter enter").view.felt.hands[0].stake.text == "$37"
    assert press(machine, "F2 4 2 enter").view.felt.hands[0].stake.text == "$42"


@pytest.mark.parametrize(
    ("bet", "way_out"),
    [
        ("0", "The least you can bet is $1."),
        ("1001", "The most you can bet is $1,000."),
        ("9" * 150, "The most you can bet is $1,000."),
        ("7.50", "Try $7."),
        (".5", "The least you can bet is $1."),
    ],
)
def test_a_bad_bet_gets_the_nearest_good_one_and_costs_nothing(bet, way_out):
    machine = sit("ti83", WIN)
    scene = press(machine, f"F1 {typed(bet)} enter")
    assert way_out in shown(scene)
    assert way_out in scene.screen.spoken
    assert (scene.view.stage, machine.seat.totals.cash) == ("betting", 100_000)
    assert press(machine, "5 enter").view.felt.hands[0].stake.text == "$5"


def test_a_second_enter_after_a_bad_bet_only_clears_the_message():
    scene = press(sit("ti83", WIN), "F1 0 enter enter")
    assert scene.view.stage == "betting"
    assert "ENTER alone: $10" in shown(scene)


def test_double_and_surrender_are_for_the_first_decision_only():
    machine = sit("ti83", "2h 9c 3s 8d 4d")
    assert soft_keys(press(machine, "F1 F3 enter")) == ("HIT", "STAND", "DBL", "SURR", "")
    assert soft_keys(machine.press("F1")) == ("HIT", "STAND", "", "", "")


@pytest.mark.parametrize(
    ("cards", "keys", "heading", "advice"),
    [
        ("Ah Ac Ks Kd", "", "WON $15 $1015", "Blackjack!"),
        ("5h 9c 6s 8d Kd", "F3", "WON $20 $1020", "Press ENTER"),
        ("5h 9c 6s 8d 2d", "F3", "LOST $10 $990", "Press ENTER"),
        (LOSE, "F4", "LOST $5 $995", "Gave up."),
        ("Ah 9c 2s 8d 3d 5c Kh", "F1 F1 F1", "WON $25 $1025", "Charlie!"),
        ("5h Ac 6s Kd Kh", "F1 F2", "DRAW $1000", "Press ENTER"),
    ],
)
def test_results(cards, keys, heading, advice):
    words = shown(press(sit("ti83", cards), f"F1 enter {keys}"))
    assert words.startswith(heading)
    assert advice in words


def test_on_leaves_and_forfeits_and_the_player_is_told_on_return():
    machine = sit("ti83", WIN)
    scene = press(machine, "F1 2 5 enter")
    assert scene.view.leaving_forfeits
    assert "CASH $975" in shown(scene)
    scene = machine.press("on")
    assert scene.left and scene.view.leaving_forfeits
    machine.seat.leave()
    assert (machine.seat.totals.cash, machine.seat.totals.lost) == (97_500, 1)
    assert "lost it and your $25 bet" in shown(machine.look())
    assert soft_keys(machine.press("enter"))[0] == "PLAY"


def test_on_between_rounds_costs_nothing_and_comes_back_to_the_menu():
    machine = sit("ti83", WIN)
    assert press(machine, "F1 enter F2 on").left
    assert machine.seat.totals.cash == 101_000
    assert soft_keys(machine.look())[0] == "PLAY"


def test_a_broke_player_starts_again_and_keeps_the_statistics():
    machine = sit("ti83", LOSE, starting_cash=1000.5)
    assert "BROKE" in shown(press(machine, "F1 F3 enter F2 enter"))
    assert "CASH $1000.50" in shown(machine.press("enter"))
    assert machine.seat.totals.lost == 1


def test_the_statistics_pages_show_every_figure():
    blackjack, double, charlie = "Ah 9c Ks 8d", "5h 9c 6s 8d Kd", "2h 9c 2s 8d 2d 3c 3h"
    machine = sit("ti83", f"{blackjack} {double} {charlie} {LOSE} Kh Kc Ks Kd")
    for moves in ("", "F3", "F1 F1 F1", "F4", "F2"):
        press(machine, f"enter enter {moves}")
    machine.press("F5")
    words = all_pages(machine, "F2")
    assert "Cash $1055 Top score $1060 Games played 5 Won 3 Drawn 1 Lost 1" in words
    assert "Money bet $50 Money lost $5 Money won $60" in words
    assert "- by blackjacks $15 - by doubles $20 - by Charlies $25" in words


def test_help_claims_the_edge_for_the_original_rules_only():
    assert "favour you by about 20%" in all_pages(sit("ti83"), "F3")
    other = all_pages(sit("ti83", charlie=6), "F3")
    assert "20%" not in other
    assert "6 cards without busting" in other


def test_amounts_stay_exact_past_64_bits_and_are_shortened():
    machine = sit("ti83", WIN, starting_cash=10**24 + 1)
    assert shown(press(machine, "F1 F3 enter F2")).startswith("WON $1.0e24 $2.00e24")
    assert machine.seat.totals.cash == 2 * (10**24 + 1) * 100
