"""Whose tab it is."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import assert_no_sideways_scroll, keys, press, touch
from tests.web.tables import REFUSED
from upcard.store import Store

pytestmark = pytest.mark.usefixtures("instant")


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


def add_player(page, name):
    touch(page, page.get_by_role("button", name="Player:"))
    page.get_by_role("textbox").fill(name)
    press(page, "Add")


def test_each_tab_keeps_its_player_whose_name_is_in_sight(game, visit):
    game.stack("vegas", "As 9h Kd 9c")
    first = visit("play/vegas", player=None, allow=REFUSED)
    second = first.context.new_page()
    second.goto(game.url)
    add_player(second, "Ann")
    expect(second.locator(".player")).to_have_text("Ann")
    keys(first, "Enter")
    assert game.saved("vegas")[1].totals.cash == 101_500
    first.reload()
    expect(first.locator(".who")).to_have_text("player")
    expect(second.get_by_role("link", name="Vegas Classic")).to_contain_text("$1,000")

    add_player(second, "PLAYER")
    expect(second.get_by_role("dialog")).to_contain_text("already a profile called player")
    press(second, "Rename player")
    second.get_by_role("textbox", name="A new name").fill("Bob")
    press(second, "Rename")
    expect(second.get_by_role("button", name="Delete Bob")).to_be_visible()
    keys(first, "Escape")
    expect(first.locator(".player")).to_have_text("Bob")

    press(second, "Delete Bob", "Delete")
    expect(second.get_by_role("button", name="Delete Bob")).to_have_count(0)
    first.get_by_role("link", name="Vegas Classic").click()
    expect(first.get_by_role("heading", name="Who is playing?")).to_be_visible()


def test_a_second_device_is_asked_who_it_is(server, visit):
    expect(visit(player=None).locator(".player")).to_have_text("player")
    phone = visit("play/vegas", "phone", player=None)
    phone.get_by_role("textbox", name="A new player's name").fill("Ann")
    press(phone, "Add")
    expect(phone.locator(".who")).to_have_text("Ann")
    expect(phone.locator(".felt")).to_be_visible()


def test_a_device_keeps_its_player_when_the_name_passes_to_another(server, visit):
    phone = visit(size="phone", player=None)
    add_player(phone, "Ann")
    expect(phone.locator(".player")).to_have_text("Ann")
    phone.goto("about:blank")
    with Store.open() as store:
        store.rename_profile(store.profile("Ann"), "Annie")
        store.add_profile("Ann")
    later = phone.context.new_page()
    later.goto(server.url)
    expect(later.locator(".player")).to_have_text("Annie")


def test_the_next_player_is_not_told_that_a_profile_was_deleted(server, visit):
    page = visit("play/vegas", allow=REFUSED)
    expect(page.locator(".felt")).to_be_visible()
    with Store.open() as store:
        store.add_profile("Bob")
        store.delete_profile(store.profile())
    keys(page, "Enter")
    expect(page.locator("main")).to_contain_text("player is no longer among the players")
    page.get_by_role("button", name="Bob", exact=True).click()
    expect(page.locator(".who")).to_have_text("Bob")
    expect(page.locator("#page")).not_to_contain_text("deleted")


def test_a_device_that_knew_its_player_by_name_keeps_them(server, visit):
    with Store.open() as store:
        ann = store.add_profile("Ann")
        page = visit("guide", player=None)
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.evaluate("localStorage[`upcard:${location.pathname}profile`] = 'Ann'")
        page.goto(f"{server.url}?again")
        expect(page.locator(".player")).to_have_text("Ann")
        store.rename_profile(ann, "Annie")
        store.add_profile("Ann")
    another_tab = page.context.new_page()
    another_tab.goto(server.url)
    expect(another_tab.locator(".player")).to_have_text("Annie")
