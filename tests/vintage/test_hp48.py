import pytest

from tests.vintage.playing import LOSE, WIN, press, shown, sit, soft_keys
from upcard.vintage.screen import CardFan, Picture

START = ("ABOUT", "PLAY", "", "", "", "")
BETTING = ("-10", "+10", "-50", "+50", "BET", "")
PLAYING = ("HIT", "DBL", "STAND", "", "", "")
RESULT = ("OK", "", "", "", "", "QUIT")


def bet_after(keys, **changes):
    return press(sit("hp48", **changes), f"F2 {keys} F5").view.felt.hands[0].stake.text


def test_each_screen_has_its_soft_keys():
    machine = sit("hp48", WIN)
    assert soft_keys(machine.look()) == START
    assert [soft_keys(machine.press(key)) for key in ("F2", "F5", "F3", "F1")] == [
        BETTING,
        PLAYING,
        RESULT,
        BETTING,
    ]


@pytest.mark.parametrize("key", ["x", " ", "enter", "F6", "up", "left", "backspace"])
def test_about_shows_the_title_and_any_key_then_starts_the_game(key):
    machine = sit("hp48")
    assert "Ron Dippold" in shown(machine.press("F1"))
    words = shown(machine.press(key))
    assert "You have: $1000" in words
    assert "PLACE YOUR BET $10" in words


@pytest.mark.parametrize(
    ("keys", "bet"),
    [
        ("", "$10"),
        ("F1", "$10"),
        ("F2 F2 F1", "$20"),
        ("F4 F2", "$70"),
        ("F2 F3", "$10"),
        ("F4 " * 12, "$500"),
        ("F4 " * 12 + "F3", "$450"),
        ("] + + - up down right", "$80"),
    ],
)
def test_the_bet_steps_and_stops_at_its_limits(keys, bet):
    assert bet_after(keys) == bet


def test_the_bet_is_never_more_than_the_cash():
    assert bet_after("F4 F4", starting_cash=75) == "$75"


def test_the_bet_carries_over():
    assert "BET $60" in shown(press(sit("hp48", WIN), "F2 F4 F5 F3 F1"))


def test_a_player_with_under_ten_dollars_bets_it_all_and_cents_show():
    words = shown(press(sit("hp48", LOSE, starting_cash=17.5), "F2 F5 F3 F1 F2"))
    assert "You have: $7.50" in words
    assert "BET $7.50" in words


def test_one_dealer_card_is_face_down_in_every_frame_of_the_deal():
    for frame in press(sit("hp48", WIN), "F2 F5").frames:
        dealer = next(shape for shape in frame.screen.shapes if isinstance(shape, CardFan))
        assert [str(card) for card in dealer.cards if card] in ([], ["9♣"])
        assert "8 of diamonds" not in frame.screen.spoken
    assert dealer.cards[1] is None


@pytest.mark.parametrize(
    ("cards", "keys", "news"),
    [
        (WIN, "F3", "You win $10"),
        (LOSE, "F3", "Dealer wins $10"),
        ("Ah 9c Ks 8d", "", "You win $15"),
        ("9h Ac 9s Kd", "", "Dealer wins $10"),
        ("Ah Ac Ks Kd", "", "Push"),
        ("2h 9c 3s 8d 4d Kc", "F1 F2", "You win $20"),
        ("5h 9c 6s 8d Kd 2c", "F1 F1", "Dealer wins $10"),
    ],
)
def test_the_result_says_who_won_and_how_much(cards, keys, news):
    assert news in shown(press(sit("hp48", cards), f"F2 F5 {keys}"))


def test_double_is_not_on_offer_without_the_cash():
    machine = sit("hp48", WIN, starting_cash=15)
    scene = press(machine, "F2 F5")
    assert soft_keys(scene) == ("HIT", "", "STAND", "", "", "")
    assert [key.key for key in scene.screen.legend] == ["h", "s"]
    assert press(machine, "F2 d").view.step == scene.view.step


@pytest.mark.parametrize(
    ("cards", "cash", "key", "heading", "total"),
    [
        (WIN, 1000, "F6", "Final total", "$1010"),
        (LOSE, 10, "F1", "Game over", "$0"),
        (WIN, 9990, "F1", "Bank broken", "$10000"),
        (WIN, 10**30, "F6", "Final total", "$1.00e30"),
    ],
)
def test_each_ending_shows_the_total_and_the_next_game_starts_afresh(
    cards, cash, key, heading, total
):
    bank = {"bank_breaks_at": "none"} if cash > 10_000 else {}
    machine = sit("hp48", cards, starting_cash=cash, **bank)
    scene = press(machine, f"F2 F5 F3 {key}")
    assert heading in shown(scene)
    assert f" {total} " in shown(scene)
    assert machine.seat.totals.cash == cash * 100
    assert soft_keys(machine.press("z")) == START
    assert "BET $10 " in shown(machine.press("F2"))


def test_a_second_press_of_double_does_not_end_the_game():
    assert soft_keys(press(sit("hp48", "5h 9c 6s 8d Kd"), "F2 F5 F2 F2")) == RESULT


def test_a_dollar_short_of_the_bank_plays_on():
    assert soft_keys(press(sit("hp48", WIN, starting_cash=9989), "F2 F5 F3 F1")) == BETTING


def test_the_background_changes_from_round_to_round():
    machine = sit("hp48", WIN)
    first, second = (press(machine, keys).screen.shapes[0] for keys in ("F2", "F5 F3 F1"))
    assert isinstance(first, Picture)
    assert first != second


def test_the_speed_sets_the_pauses():
    def pauses(speed):
        return [frame.pause for frame in press(sit("hp48", WIN), "F2 F5", speed).frames]

    assert pauses("normal") == [0.3, 0.3, 0.3, 0.3, 0]
    assert pauses("instant") == [0]
