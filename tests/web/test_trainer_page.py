"""Every drill, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.driving import (
    assert_fits,
    assert_no_sideways_scroll,
    keys,
    press,
    settle,
    take_the_clock,
    touch,
)
from upcard.game.training import DRILLS

SIZES = pytest.mark.parametrize("size", ["desktop", "phone"])


def start(page, drill):
    page.locator(f"[data-drill={drill}]").click()
    page.wait_for_selector("[data-question]")
    settle(page)


@SIZES
def test_every_drill_asks_marks_and_goes_on(visit, size):
    page = visit("train", size)
    take_the_clock(page)
    for drill in DRILLS:
        start(page, drill.name)
        if drill.name == "running":
            page.keyboard.press("Enter")
            while not page.locator(".keypad").count():
                page.clock.fast_forward(1000)
        expect(page.locator(".stage svg:visible").first).to_be_visible()
        assert_fits(page)
        if page.locator(".keypad").count():
            press(page, "2", "Answer")
        else:
            touch(page, page.locator(".moves button").first)
        expect(page.locator(".mark")).to_contain_text(re.compile(r"^(Right|Not quite)\. \S"))
        assert_fits(page)
        if page.get_by_role("button", name="Next").count():
            keys(page, "Enter")
        expect(page.locator("main")).to_have_attribute("data-question", "2")
        page.keyboard.press("Escape")
    expect(page.locator(".known-so-far")).to_contain_text("Your edge today")
    assert page.locator(".chart td:is(.learning, .known, .missed)").count() > 0
    assert_no_sideways_scroll(page)


def test_the_first_lesson_can_be_finished_from_the_keyboard(visit):
    page = visit("train")
    page.keyboard.press("l")
    page.wait_for_selector("[data-question]")
    for move in "shsshhdpssn":
        keys(page, move)
        expect(page.locator(".mark.right")).to_be_visible()
        keys(page, "Enter")
    expect(page.get_by_role("heading", name="Your progress")).to_be_visible()


def test_a_look_at_the_settings_keeps_the_question_and_a_change_asks_anew(visit):
    page = visit("train/vegas/tags")
    touch(page, page.locator(".moves button").first)
    press(page, "Settings", "Close")
    press(page, "Settings")
    expect(page.locator(".score")).to_contain_text("of 1 right")
    page.get_by_label("Counting system").fill("zen")
    page.keyboard.press("Escape")
    expect(page.locator(".question")).to_contain_text("Zen")


def test_the_chart_is_that_of_the_chosen_table(visit):
    page = visit("train")
    expect(page.get_by_role("table", name="Pairs")).to_be_visible()
    page.get_by_label("Table").select_option("ti83")
    expect(page.get_by_role("table", name="Hard, 4 cards")).to_be_visible()
    expect(page.get_by_role("table", name="Pairs")).to_have_count(0)
