from playwright.sync_api import expect

from tests.web.driving import come_to_rest, keys, stop_the_clock
from tests.web.tables import LOW_CARDS


def test_a_chip_tapped_during_the_deal_only_hurries_it(server, visit):
    server.stack("vegas", LOW_CARDS)
    page, asked = visit("play/vegas"), []
    page.on("request", lambda request: asked.append(request.url))
    stop_the_clock(page)
    page.keyboard.press("Enter")
    expect(page.locator(".banner")).to_contain_text("shuffles")
    page.get_by_role("button", name="Add $25").click()
    come_to_rest(page)
    expect(page.locator(".prompt")).to_contain_text("You have 4")
    assert not [url for url in asked if "api/slip" in url]


def test_a_bet_and_a_side_bet_are_typed_one_after_the_other(server, visit):
    server.stack("vegas", LOW_CARDS)
    keys(visit("play/vegas"), "2", "5", "b", "5", "Enter")
    (spot,) = server.player("vegas").view["felt"]["spots"]
    assert [bet["stake"]["text"] for bet in (*spot["hands"], *spot["sides"])] == ["$25", "$5"]
