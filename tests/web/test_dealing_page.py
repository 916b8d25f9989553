from playwright.sync_api import expect

from tests.web.driving import come_to_rest, stop_the_clock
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
    assert not [url for url in asked if "add-chip" in url]
