"""One build of the site, for these tests and for the page's."""

import os
import shutil

import pytest

from tests.site.game import SiteGame
from tests.site.hosting import Host
from upcard import load_table
from upcard.tables.loading import BUILT_IN


def need(*programs):
    """The path of the first of these that is installed."""
    found = next(filter(None, map(shutil.which, programs)), None)
    if not found:
        stop = pytest.fail if os.environ.get("UPCARD_REQUIRE_BROWSER") == "1" else pytest.skip
        stop(f"{programs[0]} was not found")
    return found


_BUILT = {}


def built_site(folder):
    """Its files. To save minutes, it solves two tables and generates no indices."""
    from upcard.site.build import site_files
    from upcard.site.runtime import fetch_runtime
    from upcard.site.tables import answers_for_site

    if not _BUILT:
        need("npm")
        (folder / "Our Club.toml").write_text('extends = "vegas"\ntitle = "Our club"\nmin_bet = 7')
        own = {"our club.toml": load_table(folder / "Our Club.toml")}
        solved = BUILT_IN if os.environ.get("UPCARD_ALL_ON_SITE") else ["vegas", "spanish"]
        answers = answers_for_site([*map(load_table, solved)], systems=())
        _BUILT.update(site_files(fetch_runtime(), own, answers))
    return dict(_BUILT)


@pytest.fixture
def files(tmp_path):
    return built_site(tmp_path)


@pytest.fixture
def host(files, tmp_path):
    host = Host(tmp_path / "www")
    host.publish(files)
    yield host
    host.stop()


@pytest.fixture
def site(host):
    return SiteGame(host)
