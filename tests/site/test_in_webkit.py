"""The site in the engine that iPhones run. It has no JSPI, so its solver cannot be paused."""

import pytest

from tests.site.browsers import comes_true
from tests.site.fixtures import need
from tests.site.playing import IS_LOADED, opened, view
from tests.site.webkit import WebKit
from upcard import plan

pytestmark = pytest.mark.site


@pytest.fixture
def webkit(tmp_path):
    browser = WebKit(need("WebKitWebDriver"), need("xvfb-run"), tmp_path / "profile")
    yield browser
    browser.kill()


def click_until(tab, selector, outcome):
    """The page drops a click that comes before its target could be seen."""
    has_come = f"Boolean({outcome})"
    assert comes_true(lambda: tab.evaluate(has_come) or tab.click(selector)), tab.text()


def test_a_hand_a_hint_for_the_cards_seen_a_reload_and_a_plan(webkit, host):
    tab = opened(webkit, host, "guide")
    for name, value in {"judge": "perfect", "speed": "instant"}.items():
        tab.ask("POST", "settings", name=name, value=value)
    tab.ask("POST", "company", "vegas", step=view(tab, "vegas")["step"], others="2")
    tab.goto(f"{host.url}#/play/vegas")
    click_until(tab, "[name=deal], [name=decline]", "document.querySelector('[name=stand]')")
    click_until(tab, "[aria-label=Hint]", "document.querySelector('.coach .words > *')")
    tab.wait_for("document.querySelector('.basis')?.textContent.endsWith('for the cards seen')")

    dealt = view(tab, "vegas")
    tab.reload()
    tab.wait_for(f"{IS_LOADED} && document.querySelector('[name=stand]')")
    assert view(tab, "vegas") == dealt
    click_until(tab, "[name=stand]", "document.querySelector('[name=deal]')")

    tab.goto(f"{host.url}#/planner")
    click_until(tab, "main form .gold", "/Stop|Bring \\$/.test(document.body.innerText)")
    native = plan("vegas", bet=5).trip_bankroll
    tab.wait_for(f"document.body.innerText.includes('Bring ${float(native):.0f} for 4 hours')")
