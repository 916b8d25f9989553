"""The lobby, a casino table and a player's record, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    assert_apart,
    assert_fits,
    assert_no_sideways_scroll,
    keys,
    next_frame,
    press,
    resize,
    touch,
)
from tests.web.network import HeldRequest
from tests.web.tables import LOW_CARDS, assert_every_index_shows, in_a_round
from upcard.game.settings import QUIZ_CHANCES

pytestmark = pytest.mark.usefixtures("instant")

FOUR_HANDS = "8s Kh 8d Qc 8h 8c 2s 2d 3c Ah 2h Jd Qs 3d Ks"


def test_a_whole_game_from_the_lobby_to_going_broke(game, visit):
    game.stack("vegas", "As 9h Kd 9c  9s Ad 9d Kc  6s 9h 5d Kc 2h  Ts 9h 6d 9c Kd")
    page = visit(size="phone")
    touch(page, page.get_by_role("link", name="Vegas Classic"))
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
    expect(page.locator(".rounds li")).to_have_count(5)  # with the buy-in
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) == 5
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Luck or skill").click()
    expect(page.locator(".parts li").last).to_contain_text("-$1,000")
    expect(page.locator(".habits")).to_contain_text("insure")
    assert_no_sideways_scroll(page)


@pytest.mark.on_site
def test_the_keyboard_alone_plays_and_a_screen_reader_hears_it(game, visit):
    game.stack("vegas", "Ks 9h 5d 9c 5s  As 2d Kd 2c")
    page = visit()
    page.get_by_role("link", name="Vegas Classic").press("Enter")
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
    expect(page.get_by_role("link", name="Vegas Classic")).to_contain_text("$1,030")


def each_window(page):
    for width, height in [(1280, 800), (320, 568), (667, 320), (768, 1024)]:
        resize(page, width, height)
        yield


def test_all_five_moves_and_the_tallest_discard_pile_fit_any_window(game, visit):
    game.stack("atlantic", FOUR_HANDS)
    game.player("atlantic").act("bet")
    page = visit("play/atlantic")
    expect(page.locator(".moves button")).to_have_count(5)
    for _ in each_window(page):
        assert_fits(page)
        page.locator(".tray").evaluate(
            "(tray) => (tray.classList.remove('empty'), tray.style.setProperty('--share', 1))"
        )
        pile, cloth = (page.locator(it).bounding_box() for it in (".tray .stock", ".area"))
        assert pile["y"] >= cloth["y"] - 1


def test_four_hands_fit_any_window_with_every_index_in_sight(game, visit):
    game.add_table("rich", 'starting_cash = 1000000\nmax_bet = "none"')
    game.stack("rich", FOUR_HANDS)
    game.player("rich").act("bet", bets=["125000"])
    page = visit("play/rich")
    keys(page, *"ppphhhhsssd")
    expect(page.locator(".outcome")).to_have_count(4)
    for _ in each_window(page):
        assert_every_index_shows(page, 15, 24)
        assert_apart(page, ".outcome, .total")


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


def test_the_coach_hints_flags_counts_and_asks(server, visit, monkeypatch):
    page = in_a_round(server, visit, "Ks 6h Qd 5c 2d", size="phone")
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
    server.set(quiz="often")
    monkeypatch.setitem(QUIZ_CHANCES, "often", 1)
    page.reload()
    page.get_by_role("textbox", name="What is the running count?").fill("1")
    keys(page, "Enter")
    expect(coach).to_contain_text("Right.")


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_the_count_can_be_answered_under_a_long_remark(server, visit, monkeypatch, size):
    monkeypatch.setitem(QUIZ_CHANCES, "often", 1)
    server.set(quiz="often", mistakes="on")
    page = in_a_round(server, visit, "Ks 8h 4d Qc", size="phone")
    resize(page, *size)
    press(page, "Stand")
    coach = page.get_by_role("complementary", name="Coach")
    expect(coach).to_contain_text("Mistake")
    coach.locator(".mistake").evaluate("(remark) => remark.append(' More.'.repeat(20))")
    expect(page.get_by_role("button", name="Answer")).to_be_in_viewport(ratio=0.99)


def test_a_hint_that_waits_behind_the_last_one_says_so(server, visit):
    page = in_a_round(server, visit)
    coach = page.get_by_role("complementary", name="Coach")
    first = HeldRequest(page, "hint", lambda: keys(page, "/", "h"))
    expect(coach).not_to_contain_text("thinking")
    keys(page, "/")
    expect(coach).to_contain_text("thinking")
    first.answer({"headline": "Out of date", "why": "", "values": []})
    expect(coach).to_contain_text("from a full shoe")


def test_the_guide_and_the_first_page_are_small_and_local(server, visit):
    page = visit(size="phone")
    loaded = page.evaluate("performance.getEntries().map((it) => [it.name, it.decodedBodySize])")
    fetched = [(url, size) for url, size in loaded if size]
    assert all(url.startswith(server.url) for url, _ in fetched)
    assert 50_000 < sum(size for _, size in fetched) < 300_000
    page.get_by_role("link", name="How to play").click()
    expect(page.get_by_role("heading", name="The peek")).to_be_visible()
    assert_no_sideways_scroll(page)


def test_the_lobby_leads_with_the_machines_and_has_a_way_to_each_study_page(visit):
    page = visit()
    built_in = page.locator("[data-table]").filter(has_not_text="Our club")  # the test site's own
    expect(built_in).to_have_count(13)
    for window in [(1024, 720), (320, 568)]:
        resize(page, *window)
        assert_no_sideways_scroll(page)
        for table in ("hp48", "ti83", "ts2068"):
            expect(page.locator(f"[data-table={table}] img")).to_be_in_viewport(ratio=0.9)
    press(page, "Study")
    for name in ("The chart", "Hand calculator", "Trip planner", "Table builder"):
        expect(page.locator("a.tool-card", has_text=name)).to_be_in_viewport()


def test_older_rounds_repeat_no_row_after_new_play(server, visit, monkeypatch):
    monkeypatch.setattr("upcard.web.api.records.PAGE", 2)
    server.stack("vegas", "As 9h Kd 9c Ah 9d Kh 9s " * 2)
    player = server.player("vegas")
    for _ in range(3):
        player.act("bet")
    page = visit("history")
    player.act("bet")
    press(page, "Older rounds")
    expect(page.locator(".rounds .when")).to_contain_text(["#3", "#2", "#1"])
    expect(page.locator(".rounds li")).to_have_count(3)


def test_the_history_shows_each_split_hand(server, visit):
    server.stack("vegas", "8s 9h 8d 9c Kh 9s")
    player = server.player("vegas")
    player.act("bet")
    for move in ("split", "stand", "stand"):
        player.act("play", move=move)
    page = visit("history")
    expect(page.locator(".held small")).to_have_text(["You", "Dealer"])
    expect(page.locator(".held span")).to_have_text(["8♠K♥", "8♦9♠", "9♥9♣"])
    expect(page.locator(".made small, .net small")).to_have_text(
        ["split, stand, stand", "push, lose"]
    )


def test_the_felt_prints_the_rules_of_the_round_that_is_on_it(server, visit):
    server.add_table("mine", "decks = 2")
    server.stack("mine", LOW_CARDS)
    server.player("mine").act("bet")
    server.add_table("mine", "decks = 2\nhit_soft_17 = true")
    page = visit("play/mine")
    expect(page.get_by_role("img", name="Dealer stands on all 17s")).to_be_visible()
    keys(page, "s", "5")
    expect(page.get_by_role("img", name="Dealer hits soft 17")).to_be_visible()
