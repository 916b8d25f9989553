"""Other players, several spots, side bets and the three variations, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    assert_apart,
    assert_fits,
    assert_no_sideways_scroll,
    press,
    resize,
    stop_the_clock,
    touch,
)
from tests.web.tables import REFUSED, assert_every_index_shows

pytestmark = pytest.mark.usefixtures("instant")


def test_company_comes_with_one_tap_stays_and_can_be_watched(game, visit):
    game.stack("vegas", "Ks Qs Js Kd Qd Jd 7h  9s 9d 9h 9c Ts Td Kc")
    page = visit("play/vegas", "phone")
    expect(page.locator(".seat")).to_have_count(0)
    press(page, "Company")
    page.reload()
    expect(page.locator(".seat.taken .pile")).to_have_count(6)
    expect(page.locator(".seat")).to_have_count(7)
    press(page, "Watch")
    expect(page.get_by_role("group", name="Seat 1")).to_contain_text("king of spades, 9 of spades")
    assert_every_index_shows(page, 14, 22)
    expect(page.locator(".cash")).to_have_text("$1,000")
    press(page, "Play alone")
    expect(page.locator(".seat")).to_have_count(0)


@pytest.mark.on_site
def test_each_spot_has_its_bet_and_a_side_bets_win_is_announced(game, visit):
    game.stack("vegas", "Ks 8h Td 7c  Qd 8d 9s Kc")
    page = visit("play/vegas", "phone", allow=REFUSED)
    press(page, "Seats")
    for name, choice in [("Other players", "1"), ("Your spots", "2")]:
        page.get_by_role("radiogroup", name=name).get_by_text(choice).click()
        expect(page.locator(".seat:not(.empty)")).to_have_count(int(choice) + 1)
    press(page, "Close", "Spot 2: $10", "Add $25")
    touch(page, page.get_by_role("button", name="Perfect Pairs: no bet").first)
    expect(page.locator(".coach")).to_contain_text("25 to 1")
    page.get_by_role("textbox").fill("500")
    press(page, "Deal")
    expect(page.locator(".coach")).to_contain_text("$1 to $100")
    expect(page.locator(".cash")).to_have_text("$1,000")
    page.get_by_role("textbox").fill("5")
    press(page, "Deal")
    expect(page.get_by_role("log")).to_contain_text("wins $60")
    expect(page.locator(".extra[data-verdict=win]")).to_contain_text("+$60")
    expect(page.get_by_role("group", name="Spot 1")).to_have_attribute("aria-current", "true")
    press(page, "Stand", "Stand")
    expect(page.locator(".banner")).to_contain_text("You win $70")
    page.goto(f"{game.url}/#/history")
    expect(page.locator(".rounds li")).to_contain_text(
        re.compile("Bet \\$10 \\+ \\$25.*Seat . ?K♠Q♦")
    )
    assert_no_sideways_scroll(page)


def test_three_split_spots_stay_readable_and_the_players_cards_the_largest(game, visit):
    game.set(others="dealer")  # by the chart, one of them would split nines
    deal = "Ks 9h 8s 8h 8c Ah 7d 6c  Ts 9d 8d 8s 8h 9c Kh Td"
    game.stack("vegas", f"{deal}  Tc Jh  8d Kc 9c Qc  Ad 9s  Qs")
    player = game.player("vegas")
    player.act("company", others="4", spots="3", seat="3")
    player.act("bet", sides={"21+3": "5"})
    for move in ["split", "stand", "stand", "split", "split", *["stand"] * 3, "split", "stand"]:
        player.act("play", move=move)
    page = visit("play/vegas")
    for window in [(320, 568), (667, 320), (1280, 800)]:
        resize(page, *window)
        assert_every_index_shows(page, 24, 19)
        assert_apart(page, ".total, .extra, .seat > span")
        widths = page.locator(".card").evaluate_all("(cards) => cards.map((it) => it.offsetWidth)")
        assert min(widths[6:20]) > max(widths[2:6] + widths[20:])


def test_a_tap_hurries_the_others(game, visit):
    game.set(speed="slow")
    game.stack("vegas", "Ks Qs Js Kd Qd Jd 6h 7h  9s 9d 9h 9c Ts Td 5c Kc")
    game.player("vegas").act("company")
    page = visit("play/vegas", "phone")
    stop_the_clock(page)
    page.keyboard.press("Enter")
    expect(page.locator(".banner")).to_contain_text("shuffles")
    page.locator(".felt").tap()
    expect(page.locator(".prompt")).to_contain_text("You have 11 against a 7")


def test_the_variations_show_their_bonuses_tokens_and_both_dealers_cards(game, visit):
    game.stack("freebet", "8s 6h 8d Tc 3d")
    game.stack("exposure", "Ks 6h 5d Tc")
    page = visit("play/spanish", "phone")
    expect(page.locator(".small-print")).to_contain_text("Undoubled 678")
    assert_apart(page, ".small-print li, .print, .circle")
    page.goto(f"{game.url}/#/play/freebet")
    expect(page.locator(".small-print")).to_contain_text("22")
    press(page, "Deal", "Free split")
    expect(page.get_by_role("img", name="A free bet")).to_have_count(1)
    page.goto(f"{game.url}/#/play/exposure")
    expect(page.locator(".small-print")).to_contain_text("ties")
    press(page, "Deal")
    expect(page.locator(".card.up")).to_have_count(4)


def test_a_typed_bet_outlasts_a_change_of_company_and_a_watched_round(game, visit):
    game.stack("vegas", "Ks Qs Js Kd Qd Jd 7h  9s 9d 9h 9c Ts Td Kc")
    page = visit("play/vegas")
    page.get_by_role("textbox").fill("250")
    press(page, "Company", "Watch")
    expect(page.get_by_role("textbox")).to_have_value("250")
    expect(page.locator(".card")).to_have_count(14)


def test_after_a_watched_round_every_stake_is_still_in_sight(game, visit):
    game.stack("vegas", "Ks As Ah 7h  Qs Kd Kh Kc  Ks 7h Qs Kc")
    player = game.player("vegas")
    player.act("company", others="1", spots="2")
    player.act("bet", bets=["10", "25"], sides={"21+3": "100"})
    page = visit("play/vegas", "phone")
    press(page, "Watch")
    expect(page.locator(".stakes")).to_have_text("Bets $10 + $25 21+3 $100 × 2")
    expect(page.get_by_role("button", name="Deal")).to_contain_text("$235")
    assert_fits(page)
