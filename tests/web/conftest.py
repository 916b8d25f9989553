import asyncio
import os
from contextlib import closing

import pytest

from tests.site.fixtures import built_site, files, host, need, site  # noqa: F401
from tests.web.devices import SIZES, Device
from tests.web.driving import settle
from tests.web.serving import Server

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # its emulation costs more than plain software drawing
    "--disable-sync",
    "--no-first-run",
]
# The solver may have to compile, on a busy machine.
PATIENCE_MS = int(os.environ.get("UPCARD_TEST_PATIENCE_MS", 90_000))


@pytest.fixture(scope="session")
def shared_server():
    with closing(Server()) as server:
        yield server


@pytest.fixture
def server(shared_server, solved_once, quick_plans):
    shared_server.start()
    yield shared_server
    shared_server.end_test()


def pytest_generate_tests(metafunc):
    """Python takes seconds to start in a page, so by default only some tests run on the site."""
    if "game" in metafunc.fixturenames and "server" not in metafunc.fixturenames:
        is_marked = metafunc.definition.get_closest_marker("on_site")
        if is_marked or os.environ.get("UPCARD_ALL_ON_SITE"):
            site = pytest.param("site", marks=pytest.mark.site)
            metafunc.parametrize("game", ["server", site], indirect=True)


@pytest.fixture
def game(request):
    """What the page talks to. A test that asks for `server` by name cannot run on the site."""
    return request.getfixturevalue(getattr(request, "param", "server"))


@pytest.fixture
def instant(game):
    game.set(speed="instant")


@pytest.fixture(scope="session")
def chromium():
    """The browser, Playwright's event loop, and the devices that go from test to test, by size."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    # The first has no window of its own to draw, and takes half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    with sync_playwright() as playwright:
        program = need(*names, playwright.chromium.executable_path)
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        loop = asyncio.get_running_loop()
        shared = {size: Device(browser, size) for size in SIZES}
        asyncio._set_running_loop(None)  # see `visit`
        yield browser, loop, shared
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def visit(chromium, game):
    """Opens a page, each time on another device. An error in its console fails the test."""
    browser, loop, shared = chromium
    unused = dict(shared) if isinstance(game, Server) else {}
    allowed = {}  # by device

    def open_page(place="", size="desktop", allow=(), player="player", **options):
        is_shared = size in unused and not options
        device = unused.pop(size) if is_shared else Device(browser, size, **options)
        allowed[device] = allow
        if player:
            device.remember(game.id_of(player), game.url)
        device.context.set_default_timeout(PATIENCE_MS)
        game.open(device.page, place)
        settle(device.page)
        return device.page

    # Playwright leaves its loop marked as running, which would break the tests that use asyncio.
    asyncio._set_running_loop(loop)
    yield open_page
    errors = []
    for device, allow in allowed.items():
        errors += [error for error in device.errors if not any(it in error for it in allow)]
        if device in shared.values():
            device.forget(game.url)
        else:
            device.context.close()
    asyncio._set_running_loop(None)
    assert errors == []
