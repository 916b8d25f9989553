"""Using the page as a player does."""


def settle(page):
    page.wait_for_selector("main:not([data-busy], [data-asking])")


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)
        settle(page)


def touch(page, target):
    """A tap on a phone, or else a click."""
    # A click far away comes first, so that tests need not wait out the time of a double click.
    page.evaluate("dispatchEvent(new MouseEvent('click', {detail: 1, clientX: -999}))")
    target.tap() if is_phone(page) else target.click()
    settle(page)


def is_phone(page):
    return page.viewport_size["width"] < 700


def press(page, *names):
    for name in names:
        touch(page, page.get_by_role("button", name=name, exact=True))


def assert_fits(page, selector="main button"):
    """Nothing scrolls, and all of these are wholly in sight."""
    outside = page.evaluate(
        """(selector) => [document.documentElement, ...document.querySelectorAll(selector)]
            .filter((node) => {
                const {left, top, right, bottom} = node.getBoundingClientRect();
                return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
            }).map((node) => node.outerHTML.slice(0, 80))""",
        selector,
    )
    assert outside == []
    assert_no_sideways_scroll(page)


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def double_click(page, target):
    """With the server's reply between the two clicks, and no time passing on the page."""
    target.hover()
    page.clock.fast_forward(2000)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
