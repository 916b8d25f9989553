"""Every drill, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    assert_fits,
    assert_no_sideways_scroll,
    keys,
    pass_time,
    pass_time_until,
    press,
    resize,
    settle,
    stop_the_clock,
    touch,
)
from tests.web.network import HeldRequest
from upcard.counting import signed
from upcard.game.training import DRILLS

VERDICT = re.compile(r"^(Right|Not quite)\. \S")


def hilo_tag(card_name):
    return 1 if card_name[0] in "23456" else 0 if card_name[0] in "789" else -1


def answer(page):
    """Rightly or not. It does not wait for the page to rest, as a right answer lingers."""
    if page.locator(".keypad").count():
        keys(page, "2")
        page.keyboard.press("Enter")
    else:
        settle(page)
        page.keyboard.press(page.locator(".moves kbd").first.text_content())
    expect(page.locator(".mark")).to_contain_text(VERDICT)


def test_every_drill_asks_marks_and_goes_on(game, visit):
    game.set(flash="0.3")
    page = visit("train", "phone")
    resize(page, 320, 568)
    stop_the_clock(page)
    offered = page.locator("[data-drill]").evaluate_all("(all) => all.map((a) => a.dataset.drill)")
    assert {drill.name for drill in DRILLS} - set(offered) == {"differences"}
    offered.remove("countdown")  # which has a test of its own
    for drill in offered:
        page.evaluate(f"location.hash = '#/train/vegas/{drill}'")
        page.wait_for_selector("[data-question='1']")
        if page.locator("[name=Start]").count():
            settle(page)
            page.keyboard.press("Enter")
            pass_time_until(page, ".keypad")
        assert_fits(page)
        answer(page)
        assert_fits(page)
        if page.locator("[name=Next], [name='Try again']").count():
            keys(page, "Enter")
        pass_time_until(page, "[data-question='2']")
        expect(page.locator(".mark")).to_be_empty()
    page.keyboard.press("Escape")
    expect(page.locator(".known-so-far")).to_contain_text("Your edge today")
    assert page.locator(".chart td:is(.learning, .known, .missed)").count() > 0
    assert_no_sideways_scroll(page)


def test_a_deck_is_counted_down_against_the_clock(visit):
    page = visit("train/vegas/countdown")
    page.get_by_role("button", name="Start").wait_for()
    settle(page)
    page.keyboard.press("Enter")
    count = 0
    while card := page.evaluate("document.querySelector('.flashed [role=img]')?.ariaLabel"):
        count += hilo_tag(card)
        page.keyboard.press("Space")
    page.get_by_role("textbox").fill(str(count))
    keys(page, "Enter")
    expect(page.locator(".mark.right")).to_contain_text(re.compile(r"\d s"))


def test_a_key_just_after_a_right_answer_does_not_answer_the_next(visit):
    page = visit("train/vegas/tags")
    tag = signed(hilo_tag(page.locator(".stage [role=img]").get_attribute("aria-label")))
    key = page.get_by_role("button", name=tag, exact=True).get_attribute("aria-keyshortcuts")
    stop_the_clock(page)
    page.keyboard.press(key)
    expect(page.locator(".mark.right")).to_be_visible()
    pass_time(page, 150)
    page.keyboard.press(key)  # it cuts the verdict short
    page.wait_for_selector("[data-question='2']:not([data-busy])")
    page.keyboard.press(key)
    expect(page.locator("main")).not_to_have_attribute("data-busy", "")
    expect(page.locator(".score")).to_have_text("1 of 1 right")


@pytest.mark.on_site
def test_a_newcomer_is_led_through_the_lesson_to_a_table(visit):
    page = visit()
    page.get_by_role("link", name="First lesson").press("Enter")
    page.wait_for_selector("[data-question]")
    for move in "shsshhdpssn":
        keys(page, move)
        expect(page.locator(".mark.right")).to_be_visible()
        keys(page, "Enter")
    expect(page.get_by_role("button", name="Deal")).to_be_visible()
    keys(page, "Escape")
    expect(page.get_by_role("heading", name="Casino tables")).to_be_visible()
    expect(page.get_by_role("link", name="First lesson")).to_have_count(0)


def test_a_look_at_the_settings_keeps_the_question_and_a_change_asks_anew(visit):
    page = visit("train/vegas/tags")
    touch(page, page.locator(".moves button").first)
    press(page, "Settings", "Close")
    press(page, "Settings")
    expect(page.locator(".score")).to_contain_text("of 1 right")
    touch(page, page.get_by_text("More for card counters"))
    page.get_by_label("Counting system").fill("zen")
    page.keyboard.press("Escape")
    expect(page.locator(".question")).to_contain_text("Zen")


def test_a_check_out_goes_on_after_a_reload_a_setting_and_a_lost_reply(server, visit):
    page = visit("train/vegas/checkout")
    press(page, "9", "Answer")
    page.reload()
    expect(page.locator(".note")).to_contain_text("Before this round")
    asked = page.locator(".question").inner_text()
    press(page, "Settings")
    page.get_by_role("radiogroup", name="Speed", exact=True).get_by_text("slow").click()
    page.keyboard.press("Escape")
    settle(page)
    expect(page.locator(".question")).to_have_text(asked)

    if page.locator(".keypad").count():
        press(page, "9")
    answering = page.locator(".keypad [name=answer], .moves button").first
    HeldRequest(page, "train/answer", answering.click).reach_the_server().lose()
    expect(page.locator(".score")).to_contain_text("of 2 right")
    expect(page.locator("#connection")).to_be_empty()
    press(page, "Start again", "Give it up")
    expect(page.locator(".question")).to_contain_text("A new shoe")


def test_another_system_is_seen_to_reset_the_starting_count(game, visit):
    game.set(count="shown", system="ko", start_count="7")
    page = visit("settings")
    page.get_by_label("Counting system").fill("hilo")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Starting count")).to_have_value("auto")


def test_a_drill_that_cannot_start_says_why_and_not_that_it_is_getting_ready(game, visit):
    game.set(system="ko", indices="none")
    page = visit("train/vegas/indices", allow=["status of 4"])
    expect(page.locator(".mark.problem")).to_be_visible()
    expect(page.locator(".question")).to_be_empty()


def test_the_chart_is_that_of_the_chosen_table(visit):
    page = visit("train/ti83", "phone")
    expect(page.get_by_role("table", name="Hard, 4 cards")).to_be_visible()
    page.get_by_label("Table").select_option("exposure")
    expect(page.locator(".chart.wide").first).to_be_visible()
    assert_no_sideways_scroll(page)
    page.locator("[data-drill=differences]").click()
    expect(page.locator(".question")).to_contain_text("face up")
