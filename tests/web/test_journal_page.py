"""The journal in the browser."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import assert_no_sideways_scroll, press, touch
from tests.web.network import HeldRequest
from tests.web.tables import REFUSED


@pytest.mark.on_site
def test_a_visit_is_added_changed_and_removed_on_a_phone(visit):
    page = visit("journal", "phone")
    page.get_by_label("How much").fill("120")
    page.get_by_label("Your usual bet").fill("15")
    page.get_by_label("Casino", exact=True).fill("<b>Reno</b>")
    press(page, "Add the visit")
    expect(page.locator("#problem-result")).to_contain_text("won or lost")
    expect(page.locator("#problem-hours")).to_contain_text("hours")

    page.reload()
    touch(page, page.get_by_text("I lost"))
    page.get_by_label("Hours", exact=True).fill("3")
    press(page, "Add the visit")
    expect(page.locator(".so-far")).to_contain_text("3 hours you lost $120.")
    expect(page.locator(".so-far")).to_contain_text("the price of the game")
    expect(page.locator(".visits li")).to_contain_text("<b>Reno</b>")
    expect(page.get_by_label("Your usual bet")).to_have_value("15")
    assert_no_sideways_scroll(page)

    expect(page.locator(".done")).to_have_text("The visit is added.")
    press(page, "Add the visit")
    expect(page.locator("#problem-hours")).to_contain_text("hours")
    expect(page.locator(".done")).to_be_empty()

    touch(page, page.get_by_role("button", name="Change the visit of"))
    touch(page, page.get_by_text("I won"))
    press(page, "Save")
    expect(page.locator(".so-far")).to_contain_text("you won $120.")

    touch(page, page.get_by_role("button", name="Remove the visit of"))
    press(page, "Remove")
    expect(page.locator(".visits")).to_be_hidden()


def test_a_visit_whose_reply_was_lost_is_not_added_twice(server, visit):
    page = visit("journal")
    touch(page, page.get_by_text("I lost"))
    page.get_by_label("How much").fill("77")
    page.get_by_label("Hours", exact=True).fill("1")
    page.get_by_label("Your usual bet").fill("15")
    HeldRequest(page, "journal", lambda: press(page, "Add the visit")).reach_the_server().lose()
    expect(page.locator(".visits li")).to_have_count(1)
    press(page, "Add the visit")
    expect(page.locator(".done")).to_have_text("The visit is added.")
    expect(page.locator(".visits li")).to_have_count(1)


@pytest.mark.on_site
def test_a_workbook_goes_out_and_a_long_file_comes_in(visit, tmp_path):
    rows = [f"2026-01-{1 + day % 28:02},strip,2,15,{day}" for day in range(200)]
    (tmp_path / "mine.csv").write_text("\n".join(["Date,Table,Hours,Bet,Result", *rows]))
    (tmp_path / "bad.csv").write_text("Date,Table,Hours,Bet,Result\n2026-01-01,../x.toml,1,15,5")
    page = visit("journal", allow=REFUSED)
    page.set_input_files(".files input", tmp_path / "bad.csv")
    expect(page.locator(".files .problem")).to_contain_text("bad.csv, line 2: There is no table")
    page.set_input_files(".files input", tmp_path / "mine.csv")
    expect(page.locator(".done")).to_have_text("Added 200 visits.")
    with page.expect_download() as download:
        press(page, "Save for Excel")
    download.value.save_as(tmp_path / "out.xlsx")
    page.set_input_files(".files input", tmp_path / "out.xlsx")
    expect(page.locator(".done")).to_have_text("Added 0 visits. 200 were in the journal already.")
