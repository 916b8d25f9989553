"""Using the page as a player does."""

from itertools import combinations

# The page gives up on a slow reply. A busy machine, or a jump of the clock, must not make it.
WAIT_FOR_EVERY_REPLY = "void (AbortSignal.timeout = () => new AbortController().signal)"


# Two seconds pass on the page's clock before each key and tap, until a test takes that clock over.
LOOK_BEFORE_ACTING = """{
    const now = performance.now.bind(performance);
    let looked = 0;
    performance.now = () => now() + looked;
    for (const kind of ["keydown", "click"]) addEventListener(kind, () => (looked += 2000), true);
}"""


def remembering(player_id):
    """A script for a device that has been used before."""
    key = "`upcard:${location.pathname}player`"
    return f"try {{ localStorage[{key}] ??= {player_id} }} catch {{}}"


def come_to_rest(page):
    page.wait_for_selector("main:not([data-busy], [data-asking], [inert])")


def settle(page):
    """The page comes to rest, and is told that the player has looked at it for two seconds."""
    come_to_rest(page)
    page.evaluate(
        "{ const now = performance.now.bind(performance); performance.now = () => now() + 2000 } 0"
    )


def keys(page, *pressed):
    for key in pressed:
        settle(page)
        page.keyboard.press(key)
    settle(page)


def touch(page, target):
    """A tap on a phone, or else a click."""
    target.wait_for()
    settle(page)
    touch_at_once(page, target)
    settle(page)


def touch_at_once(page, target):
    # The browser makes a click of a tap in its own time.
    page.evaluate(
        "void (window.clicked = new Promise((done) => addEventListener('click', done, true)))"
    )
    target.tap() if is_phone(page) else target.click()
    page.evaluate("clicked.then(() => null)")
    come_to_rest(page)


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
    boxes = page.locator(selector).evaluate_all(
        "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    )
    overlaps = [pair for pair in combinations(boxes, 2) if _overlap(*pair)]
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
    page.clock.fast_forward(2000)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        come_to_rest(page)


def take_the_clock(page):
    page.clock.install(time=0)
    page.evaluate(WAIT_FOR_EVERY_REPLY)
    page.clock.fast_forward(1_000_000)  # past any time that the page has noted


def stop_the_clock(page):
    take_the_clock(page)
    page.clock.pause_at(3600)
