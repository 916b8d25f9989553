"""The positions and the suits' bytes here are those of the original's listing."""

import pytest

from tests.vintage.playing import lines, press, shown, sit
from upcard.vintage import Timer
from upcard.vintage.art import font
from upcard.vintage.pixels import INK, PAPER, RED, raster_of

SUIT_BYTES = {
    "h": [102, 255, 255, 126, 60, 24, 24, 0],
    "d": [16, 56, 124, 254, 124, 56, 16, 0],
    "s": [16, 56, 124, 254, 254, 102, 16, 0],
    "c": [16, 56, 16, 84, 254, 84, 16, 0],
}


def pixels_of(screen):
    raster = raster_of(screen)
    assert (raster.width, raster.height) == (256, 192)
    inked = ((x, y) for x in range(256) for y in range(192))
    return {(x, y): colour for x, y in inked if (colour := raster.rows[y][x]) != PAPER}


def printed(row, column, text):
    return {
        (8 * (column + place) + x, 8 * row + y): INK
        for place, character in enumerate(text)
        for y, line in enumerate(font("timex").glyphs[character])
        for x, pixel in enumerate(line)
        if pixel == "#"
    }


def card(p, k, name):
    rank, suit = name[:-1], name[-1]
    left, top, right, bottom = 48 * k + 3, 80 * p + 7, 48 * k + 43, 80 * p + 63
    outline = {(x, y): INK for x in range(left, right + 1) for y in (top, bottom)}
    outline |= {(x, y): INK for x in (left, right) for y in range(top, bottom + 1)}
    symbol = {
        (8 * (6 * k + 1) + x, 8 * (10 * p + 2) + y): RED if suit in "hd" else INK
        for y, byte in enumerate(SUIT_BYTES[suit])
        for x in range(8)
        if byte & 128 >> x
    }
    return outline | symbol | printed(10 * p + 1, 6 * k + 1, rank)


def hand(p, names, total):
    expected = printed(10 * p + 8, 0, total)
    for k, name in enumerate(names.split()):
        expected |= card(p, k, name)
    return expected


def totals(scene):
    return [
        (lines(frame.screen)[8].strip(), lines(frame.screen)[18].strip(), frame.pause)
        for frame in scene.frames
    ]


def test_every_pixel_of_the_question():
    scene = press(sit("ts2068", "10h Ks 4d"), "enter")
    expected = hand(0, "10h 4d", "TOTAL=14") | hand(1, "Ks", "TOTAL=10")
    assert pixels_of(scene.screen) == expected | printed(21, 0, "Hit or Stop?")


def test_every_pixel_of_two_full_hands_with_no_winner_declared():
    scene = press(sit("ts2068", "Ah 2c 2d 3s 5c Ac 3h 4d 5s Qh"), "enter h h h s")
    expected = hand(0, "Ah 2d 3s 5c Ac", "TOTAL=12") | hand(1, "2c 3h 4d 5s Qh", "##BUSTED##")
    assert pixels_of(scene.screen) == expected
    assert "win" not in scene.screen.spoken


def test_the_deal_is_player_dealer_player_with_a_second_after_each():
    assert totals(press(sit("ts2068", "10h Ks 4d"), "enter")) == [
        ("TOTAL=10", "", 1),
        ("TOTAL=10", "TOTAL=10", 1),
        ("TOTAL=14", "TOTAL=10", 1),
        ("TOTAL=14", "TOTAL=10", 0),
    ]


def test_busted_overwrites_the_total_after_the_pause_and_the_dealer_plays_on():
    machine = sit("ts2068", "10h Ks 4d Qc 6h 9s")
    scene = press(machine, "enter h")
    assert totals(scene) == [
        ("TOTAL=24", "TOTAL=10", 1),
        ("##BUSTED##", "TOTAL=16", 1),
        ("##BUSTED##", "TOTAL=25", 1),
        ("##BUSTED##", "##BUSTED##", 0),
    ]
    assert not any("Hit" in "".join(lines(frame.screen)) for frame in scene.frames)
    assert machine.seat.totals.lost == 1


def test_the_question_is_asked_on_21_too():
    assert "Hit or Stop?" in shown(press(sit("ts2068", "Ah 5s Kd"), "enter"))


@pytest.mark.parametrize(
    ("key", "cards", "stage"),
    [
        *((key, 3, "playing") for key in ("h", "x", "7", " ", "é", "enter")),
        *((key, 2, "betting") for key in "sS"),
        *((key, 2, "playing") for key in ("?", "/", "F1", "up", "\x1b", "", "next")),
    ],
)
def test_s_stops_and_any_other_character_hits(key, cards, stage):
    machine = sit("ts2068", "2h Ks 3d 7c")
    machine.press("enter")
    view = machine.press(key).view
    assert (len(view.felt.hands[0].cards), view.stage) == (cards, stage)


@pytest.mark.parametrize("speed", ["slow", "normal", "instant"])
def test_a_finished_round_stays_for_ten_seconds_at_any_speed(speed):
    machine = sit("ts2068", "Kh Ks Qd 7c")
    assert press(machine, "enter", speed).timer is None
    timer = machine.press("s").timer
    assert timer == machine.look().timer == Timer(10, timer.key)
    assert machine.press(timer.key).view.stage == "playing"


def test_instant_drops_the_pauses_between_cards():
    assert len(press(sit("ts2068"), "enter", "instant").frames) == 1


def test_a_key_cuts_the_ten_seconds_short():
    assert press(sit("ts2068", "Kh Ks Qd 7c"), "enter s s").view.stage == "playing"


def test_the_first_round_deals_itself_but_not_by_being_looked_at():
    machine = sit("ts2068")
    scene = machine.look()
    assert machine.look().view.step == scene.view.step == 0
    assert machine.press(scene.timer.key).view.stage == "playing"
