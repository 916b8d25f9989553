"""Using the page as a player does."""

import json
from itertools import combinations
from pathlib import Path

# Until a test stops this clock, the player looks at the page before each key and tap.
TEST_CLOCK = Path(__file__).with_name("clock.js").read_text("utf-8")

_AT_REST = """new Promise((rested) => {
    const check = () => {
        if (!document.querySelector("main:not([data-busy], [data-asking], [inert])")) return;
        watcher.disconnect();
        rested();
    };
    const watcher = new MutationObserver(check);
    watcher.observe(document, { attributes: true, childList: true, subtree: true });
    check();
})"""
_SETTLED = f"{_AT_REST}.then(testClock.look)"
# The browser makes a click of a tap in its own time. This also gives whether it is a phone.
_LISTEN_FOR_A_CLICK = """(
    window.clicked = new Promise((done) => addEventListener("click", done, true)),
    navigator.maxTouchPoints > 0
)"""


def come_to_rest(page):
    page.evaluate(_AT_REST)


def settle(page):
    """The page comes to rest, and is told that the player has looked at it for two seconds."""
    page.evaluate(_SETTLED)


def keys(page, *pressed):
    for key in pressed:
        settle(page)
        page.keyboard.press(key)
    settle(page)


def touch(page, target):
    """A tap on a phone, or else a click."""
    target.wait_for()
    settle(page)
    _click(page, target)
    page.evaluate(f"clicked.then(() => {_SETTLED})")


def touch_at_once(page, target):
    _click(page, target)
    page.evaluate(f"clicked.then(() => {_AT_REST})")


def _click(page, target):
    if page.evaluate(_LISTEN_FOR_A_CLICK):
        target.tap()
    else:
        target.click()


def next_frame(page):
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    while page.evaluate("[innerWidth, innerHeight]") != [width, height]:
        next_frame(page)
    next_frame(page)


def is_phone(page):
    return page.evaluate("navigator.maxTouchPoints") > 0


def press(page, *names):
    for name in names:
        touch(page, page.get_by_role("button", name=name, exact=True))


def assert_fits(page, selector="main button"):
    """Nothing scrolls, all of these are wholly in sight, and no two buttons overlap."""
    outside = page.evaluate(
        """(selector) => [document.documentElement, ...document.querySelectorAll(selector)]
            .filter((node) => {
                const {left, top, right, bottom} = node.getBoundingClientRect();
                return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
            }).map((node) => node.outerHTML.slice(0, 80))""",
        selector,
    )
    assert outside == [], (page.url, outside)
    assert_no_sideways_scroll(page)
    assert_apart(page, "main button")


def assert_apart(page, selector):
    # As JSON, which Playwright carries much faster than it does objects.
    boxes = page.evaluate(
        """(selector) => JSON.stringify(
            [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect()))""",
        selector,
    )
    overlaps = [pair for pair in combinations(json.loads(boxes), 2) if _overlap(*pair)]
    assert overlaps == [], (page.viewport_size, overlaps[0])


def _overlap(one, other):
    return all(
        one[start] + 1 < other[start] + other[size] and other[start] + 1 < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def double_click(page, target, **where):
    """With the server's reply between the two clicks, and no time passing on the page."""
    target.hover(**where)
    pass_time(page, 2000)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        come_to_rest(page)


def stop_the_clock(page):
    page.evaluate("testClock.stop()")


def pass_time(page, milliseconds):
    page.evaluate(f"testClock.pass({milliseconds})")


def pass_time_until(page, selector):
    """With the clock stopped, it is moved on by a second at a time."""
    page.evaluate("(selector) => testClock.passUntil(selector)", selector)
