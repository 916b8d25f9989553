import pytest

from tests.site.browsers import Chromium, Firefox
from tests.site.fixtures import built_site, files, host, need, site  # noqa: F401
from tests.web.conftest import QUIET


@pytest.fixture(scope="module")
def playwright():
    """For one module only: its event loop would break other modules' asyncio tests."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def start_browser(playwright, tmp_path):
    """Each start has the same profile. All are killed at the end."""
    started = []

    def launch(profile):
        names = ("chromium", "chromium-browser", "google-chrome", "chrome")
        program = need(*names, playwright.chromium.executable_path)
        return playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=QUIET
        )

    def start(name="chromium"):
        if name == "chromium":
            started.append(Chromium(launch, tmp_path / "profile"))
        else:
            started.append(Firefox(need("firefox", "firefox-esr"), tmp_path / "profile"))
        return started[-1]

    yield start
    for browser in started:
        browser.kill()
