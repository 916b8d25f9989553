"""The lobby, a casino table and a player's record, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    assert_apart,
    assert_fits,
    assert_no_sideways_scroll,
    double_click,
    keys,
    next_frame,
    press,
    resize,
    settle,
    stop_the_clock,
    touch,
    touch_at_once,
)
from upcard.web.access import Access

LOW_CARDS = "2s 9h 2d 9c 2c 2h 3s 3d"
FOUR_HANDS = "8s Kh 8d Qc 8h 8c 2s 2d 3c Ah 2h Jd Qs 3d Ks"
REFUSED = ["status of 4"]  # Chromium logs every 4xx


@pytest.fixture(autouse=True)
def instant(game):
    game.set(speed="instant")


def moves_made(game):
    return game.saved("vegas")[1].round.moves


def in_a_round(game, visit, cards=LOW_CARDS, **options):
    game.stack("vegas", cards)
    game.player("vegas").act("bet")
    return visit("play/vegas", **options)


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_a_whole_game_from_the_lobby_to_going_broke(game, visit, size):
    game.stack("vegas", "As 9h Kd 9c  9s Ad 9d Kc  6s 9h 5d Kc 2h  Ts 9h 6d 9c Kd")
    page = visit(size=size)
    touch(page, page.get_by_role("link", name="Las Vegas Strip"))
    expect(page.get_by_role("img", name="Blackjack pays 3 to 2")).to_be_visible()
    banner, cash = page.locator(".banner"), page.locator(".cash")
    press(page, "Add $25", "Add $5", "Deal")
    expect(banner).to_contain_text("You win $45")
    press(page, "Deal", "Insure")
    expect(page.locator(".prompt")).to_contain_text("Insurance wins $30")
    press(page, "Add $500", "Deal", "Double")
    expect(cash).to_have_text("$45")
    assert_fits(page)
    press(page, "Deal", "Hit")
    expect(banner).to_contain_text("You bust with 26")
    press(page, "Buy in again")
    expect(cash).to_have_text("$1,000")
    press(page, "Statistics")
    expect(page.get_by_role("img", name="from $1,000 to $0")).to_be_visible()
    touch(page, page.get_by_role("link", name="History"))
    expect(page.locator(".rounds li")).to_have_count(4)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) == 5
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Luck or skill").click()
    expect(page.locator(".parts li").last).to_contain_text("-$1,000")
    expect(page.locator(".habits")).to_contain_text("insure")
    assert_no_sideways_scroll(page)


def test_the_keyboard_alone_plays_and_a_screen_reader_hears_it(game, visit):
    game.stack("vegas", "Ks 9h 5d 9c 5s  As 2d Kd 2c")
    page = visit()
    page.keyboard.press("Enter")
    page.wait_for_selector(".felt")
    keys(page, "1", "2", "Enter", "x", "p", "H")
    expect(page.get_by_role("group", name="Dealer")).to_contain_text("9 of hearts, a face-down")
    while page.evaluate("document.activeElement.name") != "stand":
        page.keyboard.press("Tab")
    keys(page, "Enter")
    expect(page.get_by_role("log")).to_contain_text("Your 20 beats the dealer's 18. You win $12.")
    keys(page, "Enter", "?")
    expect(page.locator(".cash")).to_have_text("$1,030")
    expect(page.get_by_role("dialog")).to_contain_text("6 decks")
    keys(page, "Escape", "Escape")
    expect(page.get_by_role("link", name="Las Vegas Strip")).to_contain_text("$1,030")


def each_window(page):
    for width, height in [(1280, 800), (360, 640), (640, 360), (768, 1024)]:
        resize(page, width, height)
        yield


def test_all_five_moves_fit_any_window(game, visit):
    game.stack("atlantic", FOUR_HANDS)
    game.player("atlantic").act("bet")
    page = visit("play/atlantic")
    expect(page.locator(".moves button")).to_have_count(5)
    for _ in each_window(page):
        assert_fits(page)


def test_four_hands_fit_any_window_with_every_index_in_sight(game, visit):
    game.add_table("rich", 'starting_cash = 1000000\nmax_bet = "none"')
    game.stack("rich", FOUR_HANDS)
    game.player("rich").act("bet", amount="125000")
    page = visit("play/rich")
    keys(page, *"ppphhhhsssd")
    expect(page.locator(".outcome")).to_have_count(4)
    for _ in each_window(page):
        assert_every_index_shows(page)
        assert_apart(page, ".outcome, .total")


def assert_every_index_shows(page):
    assert_fits(page, "main button, .card, .caption span, .banner")
    hidden = page.evaluate(
        """() => {
            const cards = [...document.querySelectorAll(".card")];
            cards.forEach((card) => (card.style.pointerEvents = "auto"));
            return cards.filter((card) => {
                const {x, y, width} = card.getBoundingClientRect();
                const corner = document.elementFromPoint(x + 0.26 * width, y + 0.5 * width);
                return width < 36 || !card.contains(corner);
            }).length;
        }"""
    )
    assert (page.locator(".card").count(), hidden) == (15, 0)


def test_a_double_tap_makes_one_move(game, visit):
    page = in_a_round(game, visit, size="phone")
    stop_the_clock(page)
    for pause in (0, 200, 400):
        page.clock.fast_forward(pause)
        touch_at_once(page, page.get_by_role("button", name="Hit"))
    assert moves_made(game) == "hit hit"


def test_a_double_click_makes_one_move_though_the_reply_comes_between(game, visit):
    page = in_a_round(game, visit)
    stop_the_clock(page)
    double_click(page, page.get_by_role("button", name="Hit"))
    assert moves_made(game) == "hit"


def test_a_double_tap_does_not_bet_the_chip_that_comes_under_it(game, visit):
    page = in_a_round(game, visit, size="phone")
    stop_the_clock(page)
    double_click(page, page.get_by_role("button", name="Stand"), position={"x": 55, "y": 25})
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
    keys(page, "h")
    expect(page.locator(".card")).to_have_count(4)
    assert moves_made(game) == ""


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_cards_slide_unless_motion_is_reduced(game, visit, motion, slides):
    game.set(speed="normal")
    page = in_a_round(game, visit, reduced_motion=motion)
    page.evaluate(
        "addEventListener('transitionrun', (run) => (window.slid ||= run.target.matches('.card')))"
    )
    keys(page, "h")
    next_frame(page)
    assert bool(page.evaluate("window.slid")) == slides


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
    server.access = Access(token="new")
    server.start()
    keys(page, "s")
    expect(page.get_by_role("alert")).to_contain_text("scan its code")
    page.goto(f"{server.url}/?token=new")
    expect(page.locator(".prompt")).to_contain_text("You have 4 against a 9")
    assert "token" not in page.url


def test_the_coach_hints_flags_counts_and_asks(game, visit):
    page = in_a_round(game, visit, "Ks 6h Qd 5c 2d", size="phone")
    press(page, "Settings")
    for setting, choice in [("Flag mistakes", "on"), ("The count", "shown")]:
        page.get_by_role("radiogroup", name=setting, exact=True).get_by_text(choice).click()
    press(page, "Close")
    coach = page.get_by_role("complementary", name="Coach")
    expect(coach).to_contain_text("running -1")
    press(page, "Hint")
    expect(coach).to_contain_text("Stand +$7")
    assert_fits(page)
    press(page, "Hit")
    expect(coach).to_contain_text("Mistake")
    game.set(quiz="often")  # which asks after the first round
    page.reload()
    page.get_by_role("textbox", name="What is the running count?").fill("1")
    keys(page, "Enter")
    expect(coach).to_contain_text("Right.")


def test_names_are_shown_as_text(game, visit):
    name = "<img src=x onerror=alert(1)>"
    game.add_table("a&b #1%", f'title = "{name}"\nblurb = "<b>bold</b>"')
    page = visit(size="phone")
    press(page, "Player: player. Change")
    page.get_by_role("textbox").fill(name)
    press(page, "Add")
    expect(page.locator(".player")).to_have_text(name)
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="<b>bold</b>").click()
    expect(page.locator(".bar h1")).to_contain_text(name)
    assert page.locator("img[src=x]").count() == 0


def test_a_typed_bet_shows_in_chips_and_a_bad_one_is_explained(game, visit):
    page = visit("play/vegas", allow=REFUSED)
    keys(page, *"12.5")
    expect(page.locator(".stake")).to_contain_text("$12.50")
    press(page, "Add $5")
    expect(page.get_by_role("textbox")).to_have_value("17.50")
    keys(page, *"9999", "Enter")
    expect(page.locator(".coach")).to_contain_text("The most you can bet is $500")


def test_the_guide_and_the_first_page_are_small_and_local(server, visit):
    page = visit(size="phone")
    loaded = page.evaluate("performance.getEntries().map((it) => [it.name, it.decodedBodySize])")
    fetched = [(url, size) for url, size in loaded if size]
    assert all(url.startswith(server.url) for url, _ in fetched)
    assert 50_000 < sum(size for _, size in fetched) < 300_000
    page.get_by_role("link", name="How to play").click()
    expect(page.get_by_role("heading", name="The peek")).to_be_visible()
    assert_no_sideways_scroll(page)


def test_a_hint_asked_for_during_the_deal_comes_when_the_cards_land(server, visit):
    page = in_a_round(server, visit, "Ks 6h 2d 5c 7d")
    press(page, "Settings")
    page.get_by_role("radiogroup", name="Speed", exact=True).get_by_text("slow").click()
    with page.expect_response("**/api/sit*"):
        press(page, "Close")
    settle(page)
    with page.expect_response(lambda reply: reply.request.method == "POST") as reply:
        page.keyboard.press("h")
    reply.value.finished()
    page.wait_for_timeout(100)
    page.keyboard.press("/")
    expect(page.get_by_role("complementary", name="Coach")).to_contain_text("19 is already")


def test_a_small_laptop_shows_the_machines_without_scrolling(visit):
    page = visit()
    resize(page, 1024, 720)
    assert_no_sideways_scroll(page)
    for table in ("hp48", "ti83", "ts2068"):
        expect(page.locator(f"[data-table={table}] img")).to_be_in_viewport(ratio=0.5)


def test_a_table_that_is_being_drawn_afresh_makes_no_move(server, visit):
    page, held = in_a_round(server, visit), []
    hit = page.get_by_role("button", name="Hit", exact=True).bounding_box()
    press(page, "Settings")
    page.get_by_role("radiogroup", name="Speed", exact=True).get_by_text("fast").click()
    page.route("**/api/sit*", lambda route: held.append(route))
    page.get_by_role("button", name="Close").click()
    while not held:
        next_frame(page)
    as_it_was = held[0].fetch()
    page.keyboard.press("h")
    page.mouse.click(hit["x"] + 9, hit["y"] + 9)
    page.wait_for_timeout(200)
    assert moves_made(server) == ""
    held[0].fulfill(response=as_it_was)
    settle(page)
    keys(page, "h")
    assert moves_made(server) == "hit"
