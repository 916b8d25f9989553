"""The page when its server is slow, gone, or ahead of it."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    assert_fits,
    come_to_rest,
    keys,
    next_frame,
    pass_time,
    press,
    stop_the_clock,
)
from tests.web.network import HeldRequest
from tests.web.tables import REFUSED, in_a_round, moves_made
from upcard.web.access import Access

pytestmark = pytest.mark.usefixtures("instant")


def test_a_stale_tab_makes_no_move_and_catches_up(game, visit):
    page = in_a_round(game, visit, allow=REFUSED)
    game.player("vegas").act("play", move="hit")
    keys(page, "h")
    expect(page.locator(".coach")).to_contain_text("another window")
    expect(page.locator(".card")).to_have_count(5)
    assert moves_made(game) == "hit"


def test_a_lost_connection_says_so_and_a_restart_resumes_the_round(server, visit):
    page = in_a_round(server, visit, allow=["net::ERR"])
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("You have 4 against a 9")
    server.stop()
    try:
        keys(page, "s")
        expect(page.get_by_role("alert")).to_contain_text("connection is lost")
    finally:
        server.start()
    expect(page.locator("#connection")).to_be_empty()
    assert moves_made(server) == ""
    keys(page, "s")
    expect(page.locator(".banner")).to_contain_text("You lose $10")


def test_a_new_link_brings_a_phone_back_to_its_table(server, visit):
    page = in_a_round(server, visit, size="phone", allow=["net::ERR", *REFUSED])
    server.stop()
    server.start(Access(token="new"))
    keys(page, "s")
    expect(page.get_by_role("alert")).to_contain_text("scan its code")
    page.goto(f"{server.url}/?token=new")
    expect(page.locator(".prompt")).to_contain_text("You have 4 against a 9")
    assert "token" not in page.url


def test_a_table_that_is_being_drawn_afresh_makes_no_move(server, visit):
    page = in_a_round(server, visit)
    hit = page.get_by_role("button", name="Hit", exact=True).bounding_box()
    press(page, "Settings")
    page.get_by_role("radiogroup", name="The count", exact=True).get_by_text("shown").click()
    sitting = HeldRequest(page, "sit", page.get_by_role("button", name="Close").click)
    sitting.reach_the_server()
    page.keyboard.press("h")
    page.mouse.click(hit["x"] + 9, hit["y"] + 9)
    sitting.arrive()
    keys(page, "s")
    assert moves_made(server) == "stand"


def test_a_hung_connection_soon_says_so_and_leaves_no_gap(server, visit):
    page = in_a_round(server, visit)
    stop_the_clock(page)
    move = HeldRequest(page, "play", lambda: page.keyboard.press("h"))
    pass_time(page, 2000)
    expect(page.locator("#connection")).to_contain_text("Waiting")
    move.arrive()
    expect(page.locator("#connection")).to_be_empty()
    assert_fits(page)


def test_a_setting_changed_in_a_cut_says_so_and_is_saved_after_it(server, visit):
    page = visit("settings", allow=["net::ERR"])
    page.context.set_offline(True)
    page.get_by_role("radiogroup", name="Speed", exact=True).get_by_text("slow").click()
    expect(page.locator(".status.problem")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator(".status.problem")).to_have_count(0)
    speed = server.http.get("/api/settings").json()[0]
    assert (speed["name"], speed["value"]) == ("speed", "slow")


def test_escape_before_the_deals_reply_still_warns(server, visit):
    server.stack("ti83", "2s 9h 3d Kc")
    page = visit("play/ti83")
    keys(page, "Enter")
    deal = HeldRequest(page, "press", lambda: page.keyboard.press("Enter"))
    page.keyboard.press("Escape")
    next_frame(page)
    deal.arrive()
    press(page, "Stay")
    assert server.saved("ti83")[1].round.is_open and page.url.endswith("ti83")


def test_a_chip_whose_request_is_lost_holds_the_deal_back_and_is_not_lost(server, visit):
    page = visit("play/vegas")
    HeldRequest(page, "slip", page.get_by_role("button", name="Add $25").click).lose()
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox")).to_have_value("25")
    assert server.saved("vegas") == (0, None)


@pytest.mark.parametrize("table", ["vegas", "ti83"])
def test_a_bet_typed_across_a_cut_keeps_every_figure(server, visit, table):
    page = visit(f"play/{table}")
    if table == "ti83":
        keys(page, "Enter")
    path = "press" if table == "ti83" else "slip"
    first = HeldRequest(page, path, lambda: page.keyboard.press("1"))
    sitting = HeldRequest(page, "sit", first.lose)
    page.keyboard.press("5")
    sitting.arrive()
    expect(page.locator("#connection")).to_be_empty()
    keys(page, "0", "Enter")
    assert server.saved(table)[1].last_bets == (15_000,)


@pytest.mark.parametrize(("table", "key", "cents"), [("hp48", "]", 6000), ("ti83", "7", 700)])
def test_a_machine_does_not_make_a_bet_that_it_has_not_shown(server, visit, table, key, cents):
    page = visit(f"play/{table}")
    keys(page, "Enter")
    change = HeldRequest(page, "press", lambda: page.keyboard.press(key))
    page.keyboard.press("Enter")
    change.arrive()
    come_to_rest(page)
    assert server.saved(table)[1].round is None
    keys(page, "Enter")
    assert server.saved(table)[1].last_bets == (cents,)
