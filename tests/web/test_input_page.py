"""One gesture makes one move, nothing acts on what is unseen, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    come_to_rest,
    double_click,
    keys,
    pass_time,
    pass_time_until,
    press,
    resize,
    settle,
    stop_the_clock,
    touch,
    touch_at_once,
)
from tests.web.tables import LOW_CARDS, REFUSED, in_a_round, moves_made
from upcard.game.settings import QUIZ_CHANCES

pytestmark = pytest.mark.usefixtures("instant")


def test_a_double_click_makes_one_move_though_the_reply_comes_between(game, visit):
    page = in_a_round(game, visit)
    stop_the_clock(page)
    double_click(page, page.get_by_role("button", name="Hit"))
    assert moves_made(game) == "hit"


def test_a_double_tap_does_not_bet_the_chip_that_comes_under_it(game, visit):
    page = in_a_round(game, visit, size="phone")
    stop_the_clock(page)
    double_click(page, page.get_by_role("button", name="Stand"), position={"x": 55, "y": 5})
    expect(page.locator(".chip-button:hover")).to_have_count(1)
    expect(page.locator(".banner")).to_contain_text("You lose $10")
    double_click(page, page.get_by_role("button", name="Add $25"))
    expect(page.get_by_role("textbox")).to_have_value("50")


def test_a_held_key_makes_one_move(game, visit):
    page = in_a_round(game, visit)
    for key in ("h", "Enter"):
        for _ in range(3):
            page.keyboard.down(key)
            settle(page)
        page.keyboard.up(key)
        page.get_by_role("button", name="Hit").focus()
    assert moves_made(game) == "hit hit"


def test_a_key_during_the_deal_ends_it_and_makes_no_move(game, visit):
    game.set(speed="slow")
    game.stack("vegas", LOW_CARDS)
    page = visit("play/vegas")
    stop_the_clock(page)
    page.keyboard.press("Enter")
    expect(page.locator(".banner")).to_contain_text("shuffles")
    page.keyboard.press("h")
    settle(page)
    expect(page.locator(".card")).to_have_count(4)
    assert moves_made(game) == ""


def test_a_typed_bet_shows_in_chips_and_a_bad_one_is_explained(game, visit):
    page = visit("play/vegas", allow=REFUSED)
    keys(page, *"12.5")
    expect(page.locator(".circle.main")).to_contain_text("$12.50")
    press(page, "Add $5")
    expect(page.get_by_role("textbox")).to_have_value("17.50")
    keys(page, *"9999", "Enter")
    expect(page.locator(".coach")).to_contain_text("The most you can bet is $500")
    expect(page.get_by_role("textbox")).to_have_value("9999")


def test_a_burst_of_taps_makes_one_move(game, visit):
    page = in_a_round(game, visit, size="phone")
    stop_the_clock(page)
    for pause in (0, 200, 200, 400):
        pass_time(page, pause)
        touch_at_once(page, page.get_by_role("button", name="Hit"))
    assert moves_made(game) == "hit hit"


def test_more_taps_on_deal_do_not_fall_on_the_move_that_takes_its_place(game, visit):
    game.stack("vegas", LOW_CARDS)
    page = visit("play/vegas", "phone")
    stop_the_clock(page)
    box = page.get_by_role("button", name="Deal").bounding_box()
    at = box["x"] + 20, box["y"] + box["height"] - 4
    for _ in range(3):
        pass_time(page, 400)
        page.mouse.click(*at)
        come_to_rest(page)
    expect(page.locator(".move:hover")).to_have_count(1)
    assert moves_made(game) == ""


def test_a_key_waits_until_the_cards_have_been_seen(game, visit):
    page = in_a_round(game, visit)
    stop_the_clock(page)
    for pause, key in [(2000, "h"), (150, "h"), (400, "s")]:
        pass_time(page, pause)
        page.keyboard.press(key)
        come_to_rest(page)
    assert moves_made(game) == "hit stand"


def test_a_bet_typed_while_the_dealer_draws_is_kept_whole(game, visit):
    game.set(speed="slow")
    page = in_a_round(game, visit, "Ks 2h 9d 2c 2d 3s 3h 9c")
    stop_the_clock(page)
    page.keyboard.press("s")
    expect(page.locator(".prompt")).to_contain_text("You stand")
    page.keyboard.type("250")
    expect(page.get_by_role("textbox")).to_have_value("250")
    expect(page.locator(".banner")).to_contain_text("You lose $10")


def test_a_bet_typed_during_the_opening_deal_is_the_next_bet(game, visit):
    game.set(speed="slow")
    game.stack("vegas", "Ks 9h Qd 9c")
    page = visit("play/vegas")
    stop_the_clock(page)
    page.keyboard.press("Enter")
    page.keyboard.type("150")
    expect(page.locator(".prompt")).to_contain_text("Next bet: 150")
    keys_at_once(page, "s", " ")
    expect(page.get_by_role("textbox")).to_have_value("150")


def keys_at_once(page, *pressed):
    pass_time(page, 2000)
    for key in pressed:
        page.keyboard.press(key)


def test_a_late_tap_to_hurry_the_dealer_adds_no_chip(game, visit):
    page = in_a_round(game, visit, size="phone")
    stop_the_clock(page)
    keys_at_once(page, "s")
    chip = page.get_by_role("button", name="Add $500")
    chip.wait_for()
    pass_time(page, 155)
    touch_at_once(page, chip)
    expect(page.get_by_role("button", name="Deal")).to_be_enabled()
    expect(page.get_by_role("textbox")).to_have_value("10")


def test_the_quiz_does_not_take_a_bet_that_was_begun_before_it(server, visit, monkeypatch):
    monkeypatch.setitem(QUIZ_CHANCES, "often", 1)
    server.set(quiz="often")
    page = in_a_round(server, visit, f"Ks 9h Qd 9c {LOW_CARDS}")
    stop_the_clock(page)
    keys_at_once(page, "s")
    expect(page.locator(".quiz")).to_be_visible()
    page.keyboard.press("2")
    keys(page, "5", "Enter")
    assert server.saved("vegas")[1].round.bets == (2500,)


def test_a_chip_adds_to_whatever_was_typed(game, visit):
    game.add_table("rich", "starting_cash = 5000\nmax_bet = 5000")
    page = visit("play/rich", allow=REFUSED)
    field = page.get_by_role("textbox")
    field.fill("1,500")
    press(page, "Add $100")
    expect(field).to_have_value("1,600")
    field.fill("lots")
    press(page, "Add $100")
    expect(page.locator(".coach .problem")).to_contain_text("lots")
    expect(field).to_have_value("lots")


def test_a_hint_asked_for_during_the_deal_comes_when_the_cards_land(game, visit):
    game.set(speed="slow")
    page = in_a_round(game, visit, "Ks 6h 2d 5c 7d")
    stop_the_clock(page)
    page.keyboard.press("h")
    expect(page.locator(".prompt")).to_contain_text("You hit")
    page.keyboard.press("/")
    pass_time_until(page, "main:not([data-busy])")
    expect(page.get_by_role("complementary", name="Coach")).to_contain_text("Stand.")


def test_a_bad_setting_stays_in_its_dialog_until_it_is_undone(visit):
    page = visit("play/vegas", allow=REFUSED)
    press(page, "Settings")
    ramp = page.get_by_label("Bet ramp")
    expect(ramp).to_be_hidden()  # from a player who keeps no count
    touch(page, page.get_by_text("More for card counters"))
    ramp.fill("nonsense")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_contain_text("Not saved")
    page.keyboard.press("Escape")
    expect(ramp).to_have_value("nonsense")
    press(page, "Undo")
    expect(ramp).to_have_value("auto")
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_calculators_keypad_stays_where_it_is(visit):
    page = visit("calculator/vegas", "phone")
    resize(page, 320, 568)
    six = page.get_by_role("button", name="6", exact=True)
    expect(six).to_be_in_viewport(ratio=1)
    place = six.evaluate("(key) => key.getBoundingClientRect().y")
    for count in range(1, 7):
        touch(page, six)
        expect(page.locator(".picked .still-card")).to_have_count(count)
        assert six.evaluate("(key) => key.getBoundingClientRect().y") == place


def test_a_double_tap_starts_the_countdown_and_its_last_taps_type_nothing(visit):
    page = visit("train/vegas/countdown", "phone")
    start = page.get_by_role("button", name="Start")
    box = start.bounding_box()
    at = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    stop_the_clock(page)
    shown = "document.querySelector('.flashed [role=img]')?.ariaLabel"

    def tap_after(pause):
        pass_time(page, pause)
        page.mouse.click(*at)
        return page.evaluate(shown)

    first = tap_after(0)
    assert tap_after(320) == first
    while tap_after(400):
        pass
    for _ in range(2):
        tap_after(200)
    expect(page.locator(".keypad :is(button, input):hover")).to_have_count(1)
    expect(page.get_by_role("textbox")).to_have_value("")
