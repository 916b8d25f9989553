import os
import shutil
from pathlib import Path

import pytest

from tests.site.fixtures import built_site, files, host, site  # noqa: F401
from tests.web.driving import LOOK_BEFORE_ACTING, WAIT_FOR_EVERY_REPLY, remembering, settle
from tests.web.serving import Server
from upcard.game.coach.solver.process import SolverProcess

SIZES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True},
}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # its emulation costs more than plain software drawing
    "--disable-sync",
    "--no-first-run",
]
# The solver may have to compile, on a busy machine.
PATIENCE_MS = int(os.environ.get("UPCARD_TEST_PATIENCE_MS", 90_000))


class SharedSolver(SolverProcess):
    """Its child outlives each job and each test's server, because starting one takes a second."""

    def submit(self, function, *args, linger=None):
        return super().submit(function, *args)

    def close(self):
        pass


@pytest.fixture(scope="session")
def shared_solver():
    solver = SharedSolver()
    yield solver
    SolverProcess.close(solver)


@pytest.fixture
def server(solved_once, shared_solver, monkeypatch):
    monkeypatch.setattr("upcard.web.app.SolverProcess", lambda: shared_solver)
    server = Server()
    yield server
    server.http.close()
    server.stop()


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


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright's event loop would break other modules' asyncio tests."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # The first has no window of its own to draw, and takes half the time.
        names = (
            "chromium-headless-shell",
            "chromium",
            "chromium-browser",
            "google-chrome",
            "chrome",
        )
        paths = [*map(shutil.which, names), playwright.chromium.executable_path]
        found = next((path for path in paths if path and Path(path).exists()), None)
        if not found:
            reason = "No Chromium was found. Install it, or run: playwright install chromium"
            (pytest.fail if os.environ.get("UPCARD_REQUIRE_BROWSER") == "1" else pytest.skip)(
                reason
            )
        browser = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, game):
    """Opens a page. The test fails if the console shows an error that it did not allow."""
    contexts, errors = [], []

    def open_page(place="", size="desktop", allow=(), player="player", **options):
        def note(text):
            if not any(allowed in text for allowed in allow):
                errors.append(text)

        contexts.append(browser.new_context(**SIZES[size], **options))
        page = contexts[-1].new_page()
        page.add_init_script(WAIT_FOR_EVERY_REPLY)
        page.add_init_script(LOOK_BEFORE_ACTING)
        if player:
            contexts[-1].add_init_script(remembering(game.id_of(player)))
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and note(line.text))
        page.on("pageerror", lambda error: note(str(error)))
        game.open(page, place)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
