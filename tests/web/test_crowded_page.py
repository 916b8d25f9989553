"""Rounds with much to say: long results, large amounts, many side bets and a long dealer's hand."""

from pathlib import Path

from playwright.sync_api import expect

import upcard.site
from tests.web.driving import assert_apart, assert_fits, resize
from tests.web.tables import assert_every_index_shows

SIDE_BETS = ["21+3", "perfect-pairs", "lucky-ladies", "buster", "match-the-dealer"]
HIGH_STAKES = f"""
extends = "vegas"
starting_cash = 25000000
max_bet = 500000
side_bets = {SIDE_BETS}
"""
WINDOWS = [(320, 568), (390, 844), (667, 320), (863, 360), (1280, 800)]


def test_no_words_hide_a_card_or_each_other(game, visit):
    game.add_table("salon", HIGH_STAKES)
    game.set(count="shown")
    game.stack("salon", "2s Kh 2d 2h  2s Qh 9d 2c  Kd Ks Kc  2d 2h 2c 3s 4d")
    player = game.player("salon")
    player.act("company", others="0", spots="3")
    player.act("bet", bets=["123456"] * 3, sides=dict.fromkeys(SIDE_BETS, "100"))
    for move in ["hit", "stand", "hit", "hit"]:
        player.act("play", move=move)
    page = visit("play/salon")
    for window in WINDOWS:
        resize(page, *window)
        assert_every_index_shows(page, 16, 19)
        assert_apart(page, ".total, .outcome, .extra, .seat > span, .banner, .count, .who, .tool")
    assert page.locator(".stakes").inner_text().count("$100") == 5
    page.keyboard.press("b")
    for window in WINDOWS:
        resize(page, *window)
        assert_fits(page)


def test_on_the_smallest_phones_a_split_rounds_result_is_whole_and_in_words(game, visit):
    game.set(others="dealer")
    game.stack("vegas", "Ks Qh 8s Kd 9c  Ts 9d 8d 9s Td  Tc Qs")
    player = game.player("vegas")
    player.act("company", others="2", spots="2")
    player.act("bet", sides={"21+3": "5", "perfect-pairs": "5"})
    for move in ["split", "stand", "stand", "stand"]:
        player.act("play", move=move)
    page = visit("play/vegas", "phone")
    for window in [(320, 568), (320, 454)]:
        resize(page, *window)
        assert_every_index_shows(page, 12, 20)
        assert_fits(page, ".said")
        assert page.locator(".said").evaluate("(it) => it.scrollHeight <= it.clientHeight + 1")
        shown = page.locator(".caption:not(.others) :is(.outcome, .result)").all_inner_texts()
        assert [words.split()[0] for words in shown] == ["Lose", "Lose", "Push"]


def test_the_sites_notice_that_the_solver_is_loading_covers_nothing(server, visit):
    page = visit("play/vegas", "phone")
    own_files = Path(upcard.site.__file__).with_name("static")
    for name in ("site/site.css", "site/notices.js"):
        page.route(f"**/{name}", lambda route, _, name=name: route.fulfill(path=own_files / name))
    page.add_style_tag(url="site/site.css")
    page.evaluate("import('/site/notices.js').then((it) => it.showProgress('solver', 0.5))")
    for window in [(320, 454), *WINDOWS]:
        resize(page, *window)
        expect(page.get_by_role("progressbar", name="Loading the solver")).to_be_in_viewport()
        assert_apart(page, ".site-notice, .cash, .tool .icon")
    page.evaluate("document.querySelector('.coach').classList.add('waiting')")
    added = "getComputedStyle(document.querySelector('.waiting'), '::after').content"
    assert "The solver is loading" in page.evaluate(added)
    page.evaluate("import('/site/notices.js').then((it) => it.showProgress('solver', null))")
    assert page.evaluate(added) == "none"
