from playwright.sync_api import expect

from tests.web.driving import come_to_rest, keys, stop_the_clock
from tests.web.tables import LOW_CARDS

NOTE_REQUESTS = """{
    const send = fetch;
    window.asked = [];
    window.fetch = (url, options) => (asked.push(url), send(url, options));
} 0"""


def test_a_chip_tapped_during_the_deal_only_hurries_it(server, visit):
    server.stack("vegas", LOW_CARDS)
    page = visit("play/vegas")
    page.evaluate(NOTE_REQUESTS)
    stop_the_clock(page)
    page.keyboard.press("Enter")
    expect(page.locator(".banner")).to_contain_text("shuffles")
    page.get_by_role("button", name="Add $25").click()
    come_to_rest(page)
    expect(page.locator(".prompt")).to_contain_text("You have 4")
    asked = " ".join(page.evaluate("asked"))
    assert "api/bet" in asked and "api/slip" not in asked


def test_a_bet_and_a_side_bet_are_typed_one_after_the_other(server, visit):
    server.stack("vegas", LOW_CARDS)
    keys(visit("play/vegas"), "2", "5", "b", "5", "Enter")
    (spot,) = server.player("vegas").view["felt"]["spots"]
    assert [bet["stake"]["text"] for bet in (*spot["hands"], *spot["sides"])] == ["$25", "$5"]
