"""The lobby's "Going to a casino?", from the table to the journal."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import assert_fits, assert_no_sideways_scroll, keys, press, touch


def follow(page, name):
    touch(page, page.get_by_role("link", name=name))


@pytest.mark.on_site
def test_a_tourist_is_led_from_the_table_to_the_journal(visit):
    page = visit("", "phone")
    follow(page, "Going to a casino?")
    expect(page.locator("[data-table=strip] .kept")).to_contain_text("$1.98")
    follow(page, "Six-Deck Shoe")
    page.get_by_label("Hours of play").fill("soon")
    expect(page.locator("#problem-hours")).to_contain_text("soon")
    page.get_by_label("Hours of play").fill("1")
    page.get_by_label("Your bet").fill("50")
    expect(page.locator(".lead:not([aria-busy])")).to_contain_text("$50")
    assert_no_sideways_scroll(page)

    follow(page, "Next: The ten rules")
    expect(page.locator("li.rule")).to_have_count(10)
    expect(page.locator(".printed-card")).to_contain_text("Six-Deck Shoe")
    follow(page, "Next: Drill the rules")
    press(page, "Stand")
    expect(page.locator(".mark")).to_contain_text("rule", ignore_case=True)

    follow(page, "Skip")
    press(page, "Table B")
    expect(page.locator(".mark.right")).to_contain_text("6 to 5")
    assert_fits(page)
    follow(page, "Skip")
    expect(page.locator("select[name=table]")).to_have_value("shoe")
    expect(page.get_by_label("Your usual bet")).to_have_value("50")
    press(page, "Add the visit")
    expect(page.locator("#problem-hours")).to_contain_text("hours")
    page.get_by_label("Hours", exact=True).fill("2")
    expect(page.locator("#problem-hours")).to_be_empty()
    expect(page.locator("#problem-result")).to_contain_text("result")


def test_the_lesson_draws_each_picture_and_ends_at_the_journal(visit):
    page = visit("casino/lesson/strip")
    expect(page.locator(".lesson-picture")).to_be_visible()
    is_last = False
    while not is_last:
        for key in "123":
            keys(page, key)
            verdict = page.locator(".mark:has(strong)").get_attribute("class")
            is_last = page.locator("[name='Next: Your journal']").count()
            keys(page, "Enter")
            if "right" in verdict:
                break
    expect(page.locator(".journal")).to_be_visible()
