import time

import pytest
from playwright.sync_api import expect

from tests.web.driving import assert_no_sideways_scroll, press, touch
from tests.web.tables import REFUSED
from upcard import load_table
from upcard.game.coach.solver.process import SolverProcess


def test_a_cell_explains_itself_and_is_kept_in_the_address(visit):
    page = visit("chart/vegas", "phone")
    touch(page, page.get_by_role("button", name="Soft 18 against 9"))
    page.reload()
    expect(page.locator(".explained h2")).to_have_text("Soft 18 against a 9")
    page.get_by_role("button", name="Soft 18 against 9").press("ArrowLeft")
    expect(page.locator(".explained .upshot")).to_have_text("Stand")
    assert_no_sideways_scroll(page)
    page.emulate_media(media="print")
    expect(page.locator(".explained")).to_be_hidden()
    expect(page.locator(".printed-card")).to_contain_text("Never take insurance")
    expect(page.locator(".printed-card")).to_be_visible()


def test_a_counters_card_is_printed_from_the_page(visit):
    page = visit("chart/vegas")
    page.evaluate("() => { window.print = () => document.body.toggleAttribute('data-printed') }")
    page.get_by_role("button", name="Print with my count").click()
    expect(page.locator("body[data-printed]")).to_be_attached()
    expect(page.locator(".printed-card")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".printed-card [data-indexed]").first).to_have_text("HD≥1")
    expect(page.locator(".printed-card .boxes").first).to_contain_text("$120")
    expect(page.locator(".whole-chart")).to_be_hidden()


def test_every_index_fits_its_cell_on_a_card_of_many_parts(visit):
    page = visit("chart/spanish")
    page.evaluate("() => { window.print = () => document.body.toggleAttribute('data-printed') }")
    page.get_by_role("button", name="Print with my count").click()
    expect(page.locator("body[data-printed]")).to_be_attached()
    page.emulate_media(media="print")
    spills = page.locator(".printed-card [data-indexed]").evaluate_all(
        "(cells) => cells.map((cell) => cell.scrollWidth > cell.clientWidth)"
    )
    assert spills and not any(spills)


def test_cards_are_picked_typed_and_taken_away(visit):
    page = visit("calculator/single", "phone")
    press(page, "10", "6", "K")
    best = page.locator(".worked-out .upshot")
    expect(best).to_have_text("Hit")
    page.get_by_label("Cards seen").fill("5 5 5 4 oops")
    expect(page.locator("#problem-seen")).to_contain_text("'oops' is not a card")
    page.get_by_label("Cards seen").fill("5 5 5 4")
    page.reload()
    expect(best).to_have_text("Stand")
    assert_no_sideways_scroll(page)
    touch(page, page.get_by_role("button", name="Take away the 6"))
    expect(page.locator(".worked-out")).to_have_text("Pick your cards.")


def test_a_table_is_built_saved_edited_and_played(server, visit):
    page = visit("builder", allow=["400"])
    edge = page.locator(".edge-banner")
    expect(edge).to_contain_text("0.41%")
    page.get_by_label("Dealer hits soft 17").check()
    expect(edge).to_contain_text("0.62%")
    expect(page.locator("[data-differs]")).to_have_count(3)
    page.get_by_label("Table minimum").fill("ten")
    expect(page.locator("#problem-min_bet")).to_contain_text("'ten'")
    page.reload()
    expect(page.get_by_label("Dealer hits soft 17")).to_be_checked()
    page.get_by_label("Table minimum").fill("10")
    page.get_by_label("The table's name").fill("Joe's <b>")
    press(page, "Save")
    expect(page.locator(".saved")).to_contain_text("Joe's <b> is saved")
    page.get_by_label("Shuffle").select_option(label="Continuous shuffler")
    page.get_by_label("The table's name").fill("Another")
    page.keyboard.press("Enter")
    expect(page.locator(".saved")).to_contain_text("Another is saved")
    assert load_table("joes-b").rules.penetration == 0.75
    page.get_by_label("The table's name").fill("Joe's <b>")
    press(page, "Save", "Replace it")
    expect(page.locator(".saved")).to_contain_text("Joe's <b> is saved")
    touch(page, page.get_by_role("link", name="Play it"))
    expect(page.locator("main.casino")).to_contain_text("$10 to $500")
    assert load_table("joes-b").rules.penetration == 0


def test_unsaved_rules_go_to_the_chart_and_back_and_a_table_is_deleted(server, visit, home):
    page = visit("builder", allow=REFUSED)  # a question about the table may follow its deletion
    page.get_by_label("The game in shorthand").fill("dd h17 das min25")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Table minimum")).to_have_value("25")
    page.get_by_label("Surrender allowed").check()
    page.get_by_role("link", name="Chart", exact=True).click()
    expect(page.locator(".study-chart .square", has_text="Rh").first).to_be_visible()
    page.get_by_role("link", name="Builder").click()
    expect(page.get_by_label("The game in shorthand")).to_have_value("2D H17 DAS LS 75% $25-$2500")
    page.get_by_label("The table's name").fill("Mine")
    press(page, "Save", "Delete", "Delete it")
    expect(page.locator("[data-table=strip] .keeps")).to_contain_text("per $100 bet")
    expect(page.locator("[data-table=ts2068] .keeps")).to_have_text("House edge 4.66%")
    assert not list((home / "tables").iterdir())


@pytest.mark.on_site
def test_a_plan_leads_with_its_answer_and_keeps_what_was_typed(visit):
    page = visit("planner?bankroll=lots&bet=15&hours=1&tables=vegas/single", "phone")
    expect(page.locator("#problem-bankroll")).to_contain_text("lots")
    expect(page.get_by_role("textbox", name="Your bet")).to_have_value("15")
    page.get_by_label("Money you bring").fill("300")
    press(page, "Work it out")
    expect(page.locator(".lead")).to_contain_text("Vegas Classic is the better table")
    expect(page.locator(".lead")).to_contain_text("losing game")
    expect(page.locator(".plot")).to_have_count(2)
    assert "bankroll=300" in page.url
    assert_no_sideways_scroll(page)


def test_stop_and_leaving_the_page_both_end_the_work(server, visit):
    jobs, endless = [], SolverProcess()
    study = server.open_seats.study
    study._slow.submit = lambda *_, **__: jobs.append(endless.submit(time.sleep, 600)) or jobs[-1]
    page = visit("planner?bankroll=300&tables=vegas")
    with page.expect_response("**/study/stop*"):
        press(page, "Stop")
    expect(page.locator(".answer")).to_contain_text("Stopped.")
    press(page, "Work it out")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_response("**/study/stop*"):
        touch(page, page.get_by_role("link", name="Lobby"))
    assert [job.is_stopped for job in jobs[:2]] == [True, True]  # the lobby asks for more
    page.goto("about:blank")
    endless.close()


def test_a_counters_answer_follows_the_form_with_no_button(server, visit):
    page = visit("planner", "phone")
    expect(page.locator(".plan-form .fields").first.locator(".field:visible")).to_have_count(3)
    page.get_by_text("I count cards").click()
    page.get_by_label("Your games").fill("6D H17 DAS")
    expect(page.locator("[name=tables]:checked")).to_have_count(0)
    page.set_viewport_size({"width": 844, "height": 390})
    page.get_by_label("Your games").fill("6D H17 DAS 25")
    press(page, "Work it out")
    expect(page.locator("#problem-games")).to_contain_text("bare number")
    expect(page.locator("#problem-games")).to_be_in_viewport(ratio=1)
    page = visit("planner?bankroll=9000&count=hilo&hours=1&tables=vegas", "phone")
    expect(page.locator(".plot")).to_have_count(2)
    expect(page.get_by_role("link", name="Drill")).to_be_visible()
    page.locator(".index-plays summary").click()
    expect(page.locator(".index-plays dd").first).to_contain_text("$")
    with page.expect_response("**/study/what-if*"):
        page.get_by_label("Money you bring").fill("300")
    expect(page.locator(".gist")).to_contain_text("That needs a bankroll of $")
    page.get_by_label("Money you bring").fill("1,000,000")
    expect(page.locator(".gist")).to_contain_text("to $500 wins about")
    expect(page.locator(".lead")).to_contain_text("you go broke almost never")
    expect(page.get_by_label("Money you bring")).to_be_focused()
    assert_no_sideways_scroll(page)


def test_a_side_bet_shows_its_pays_and_its_trigger(visit):
    page = visit("sides/strip", "phone")
    expect(page.locator(".side-bet")).to_contain_text("loses $4.62")
    page.locator("[name=side]").select_option(label="Lucky Ladies")
    page.get_by_label("Your count").select_option(label="Hi-Lo")
    expect(page.locator(".side-bet")).to_contain_text("It wins from +7 up")
