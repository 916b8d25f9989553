"""The three machines, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    assert_apart,
    assert_no_sideways_scroll,
    double_click,
    is_phone,
    keys,
    next_frame,
    pass_time,
    press,
    resize,
    settle,
    stop_the_clock,
    touch,
)

SIZES = pytest.mark.parametrize("size", ["desktop", "phone"])
COVERED = """(keys) => keys.filter((key) => {
    const {x, y, width, height} = key.getBoundingClientRect();
    return !key.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((key) => key.dataset.key)"""


pytestmark = pytest.mark.usefixtures("instant")


def work(page, *names):
    """The machine's own keys on a phone, and the keyboard at a desk."""
    for name in names:
        if is_phone(page):
            touch(page, page.locator(f'button[data-key="{name}"]').first)
        else:
            keys(page, name.capitalize() if name == "enter" else name)


def shows(page, words):
    expect(page.locator(".vm-screen")).to_have_attribute("alt", re.compile(re.escape(words)))
    expect(page.get_by_role("log")).to_contain_text(words)


def assert_crisp(page):
    scale, rendering = page.locator(".vm-screen").evaluate(
        """async (screen) => (await screen.decode(), [
            screen.getBoundingClientRect().width * devicePixelRatio / screen.naturalWidth,
            getComputedStyle(screen).imageRendering,
        ])"""
    )
    assert scale == pytest.approx(round(scale), abs=0.01) and rendering == "pixelated"
    assert_no_sideways_scroll(page)


@SIZES
def test_a_whole_game_at_the_hp48(game, visit, size):
    game.stack("hp48", "5s 9h 4d Kc 2c Td")
    page = visit("play/hp48", size)
    page.evaluate("window.neverReloaded = true")
    work(page, "F1", "F6", "F4", "F5", "F1", "F2")  # about, on, +50, bet, hit, double
    shows(page, "You win $120")
    assert page.evaluate("window.neverReloaded")
    page.reload()
    shows(page, "You win $120")
    assert_crisp(page)
    work(page, "F6")
    shows(page, "Final total: $1,120")


@SIZES
def test_a_whole_game_at_the_ti83(game, visit, size):
    game.stack("ti83", "2s 9h 3d Kc 2c 4d 5s")
    page = visit("play/ti83", size)
    work(page, "F1", "5", "0", "enter", "F1", "F1", "F1")
    shows(page, "You win $125")
    assert_crisp(page)
    work(page, "F5", "F2")
    shows(page, "Games played 1")
    work(page, "F5", "F5")
    expect(page.get_by_role("link", name="TI-83")).to_contain_text("$1,125")


def test_a_whole_game_at_the_ts2068(game, visit):
    game.stack("ts2068", "5s 9h 4d Kc 9c")
    game.player("ts2068").press("enter")
    page = visit("play/ts2068")
    press(page, "Hint")
    expect(page.locator(".coach")).to_contain_text("Hit.")
    work(page, "x")
    shows(page, "19")
    assert_crisp(page)
    stop_the_clock(page)
    game.stack("ts2068", "9c 2s 3s 4s")
    work(page, "s")
    assert game.saved("ts2068")[1].totals.won == 1
    pass_time(page, 10_000)
    expect(page.locator(".vm-screen")).to_have_attribute("alt", re.compile("Hit or Stop"))


@pytest.mark.parametrize("table", ["hp48", "ti83", "ts2068"])
def test_the_coach_covers_no_key_and_leaves_the_screen_where_it_was(game, visit, table):
    game.set(count="shown")
    game.stack(table, "Ks 9h 6d Kc")
    game.player(table).press(*["enter"] * (1 if table == "ts2068" else 2))
    page = visit(f"play/{table}", "phone", device_scale_factor=3)
    screen, hint = page.locator(".vm-screen"), page.locator(".coach .words")
    for window in [
        (360, 640),
        (320, 568),
        (750, 342),
        (734, 343),
        (863, 360),
        (802, 293),
        (667, 320),
    ]:
        resize(page, *window)
        before = screen.bounding_box()
        page.keyboard.press("/")
        expect(hint).to_contain_text("Hit -")
        next_frame(page)
        assert screen.bounding_box() == before
        assert page.locator("button.vm-cap:visible").evaluate_all(COVERED) == [], window
        assert_apart(page, ".vm-screen, .coach .words")
        expect(screen).to_be_in_viewport(ratio=0.99)
        hint.click()


def test_beside_a_hint_the_ti83s_moves_stay_large_enough_on_a_short_phone(game, visit):
    game.stack("ti83", "Ks 9h 6d Kc")
    game.player("ti83").press("enter", "enter")
    page = visit("play/ti83", "phone", device_scale_factor=2)
    resize(page, 320, 454)
    page.keyboard.press("/")
    expect(page.locator(".coach .words")).to_contain_text("Hit -")
    assert page.locator('button[data-key="F1"]').bounding_box()["height"] >= 24


def test_a_key_cuts_a_pause_short_and_takes_no_card(game, visit):
    game.set(speed="normal")
    game.stack("ts2068", "2s 9h 4d 3c 3d")
    game.player("ts2068").press("enter")
    page = visit("play/ts2068")
    stop_the_clock(page)
    page.keyboard.press("h")
    shows(page, "You get the 3 of clubs")
    page.keyboard.press("h")
    settle(page)
    assert game.saved("ts2068")[1].round.moves == "hit"


def test_a_double_click_may_type_twice_but_moves_once(game, visit):
    game.stack("ti83", "2s 9h 3d Kc 2c 4d 5s")
    page = visit("play/ti83")
    stop_the_clock(page)
    for key in ("F1", "1", "F1", "F1"):  # play, the bet, deal, hit
        double_click(page, page.locator(f'button[data-key="{key}"]'))
    round = game.saved("ti83")[1].round
    assert (round.bet, round.moves) == (1100, "hit")


def test_a_double_click_on_play_does_not_press_the_tab_that_takes_its_place(game, visit):
    game.stack("hp48", "5s 9h 4d Kc")
    page = visit("play/hp48")
    stop_the_clock(page)
    for key in ("F2", "F4", "F5"):  # play, where +10 comes; +50 twice; bet
        double_click(page, page.locator(f'button[data-key="{key}"]'))
    assert game.saved("hp48")[1].round.bet == 11000


def test_only_the_way_to_the_lobby_forfeits_and_it_warns_first(game, visit):
    game.stack("ti83", "2s 9h 3d Kc")
    page = visit()
    page.get_by_role("link", name="TI-83").click()
    page.wait_for_selector(".vm-screen")
    keys(page, "Enter", "Enter")
    page.reload()
    press(page, "Statistics", "Close")
    keys(page, "Escape")
    press(page, "Stay")
    touch(page, page.locator('button[data-key="on"]'))
    press(page, "Stay")
    for _ in range(3):
        page.evaluate("history.back()")
        press(page, "Stay")
    assert game.saved("ti83")[1].round.is_open and page.url.endswith("ti83")
    page.get_by_role("link", name="Lobby").click()
    press(page, "Leave and lose")
    expect(page.get_by_role("link", name="TI-83")).to_contain_text("$990")
    page.get_by_role("link", name="TI-83").click()
    shows(page, "You left in the middle")


def test_upright_the_timex_fills_the_width_and_has_keys_for_a_finger(game, visit):
    game.stack("ts2068", "Ks 9h 9d 9c")
    game.player("ts2068").press("enter")
    page = visit("play/ts2068", "phone", device_scale_factor=2)
    assert page.locator(".vm-screen").bounding_box()["width"] > 330
    stop = page.locator(".legend").get_by_role("button", name="Stop")
    assert stop.bounding_box()["height"] >= 44
    touch(page, stop)
    assert game.saved("ts2068")[1].totals.won == 1


def test_a_bet_typed_at_the_ti83_during_the_deal_is_kept_whole(game, visit):
    game.set(speed="slow")
    game.stack("ti83", "Ks 2h 9d 2c 2d 3s 3h 9c")
    game.player("ti83").press("enter", "enter")
    page = visit("play/ti83")
    stop_the_clock(page)
    page.keyboard.press("s")
    shows(page, "The dealer turns over")
    page.keyboard.type("250")
    shows(page, "Bet $250")
