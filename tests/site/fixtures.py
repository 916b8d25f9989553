"""One build of the site, for these tests and for the page's."""

import os
import shutil

import pytest

from tests.site.game import SiteGame
from tests.site.hosting import Host
from upcard import load_table


def need(*programs):
    """The path of the first of these that is installed."""
    found = next(filter(None, map(shutil.which, programs)), None)
    if not found:
        stop = pytest.fail if os.environ.get("UPCARD_REQUIRE_BROWSER") == "1" else pytest.skip
        stop(f"{programs[0]} was not found")
    return found


_BUILT = {}


def built_site(folder):
    """Its files. To save minutes, only one table is solved, with one system's indices."""
    from upcard.site.build import site_files
    from upcard.site.runtime import fetch_runtime

    if not _BUILT:
        need("npm")
        (folder / "Our Club.toml").write_text('extends = "vegas"\ntitle = "Our club"\nmin_bet = 7')
        own = {"our club.toml": load_table(folder / "Our Club.toml")}
        _BUILT.update(site_files(fetch_runtime(), own, {}))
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
