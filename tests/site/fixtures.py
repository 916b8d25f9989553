"""One build of the site, for these tests and for the page's."""

import os
import pickle
import shutil

import pytest
from filelock import FileLock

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


def build_site(folder):
    """To save time, only two tables come with their answers."""
    from upcard.site.build import kernels_for_site, site_files
    from upcard.site.runtime import fetch_runtime
    from upcard.site.tables import answers_for_site

    need("npm")
    (folder / "Our Club.toml").write_text('extends = "vegas"\ntitle = "Our club"\nmin_bet = 7')
    own = {"our club.toml": load_table(folder / "Our Club.toml")}
    solved = BUILT_IN if os.environ.get("UPCARD_ALL_ON_SITE") else ["vegas", "spanish"]
    answers = answers_for_site([*map(load_table, solved)])
    return site_files(fetch_runtime(), own, answers, kernels_for_site())


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, worker_id, pytestconfig):
    """The site's files. One of pytest's workers builds them, and the downloads are kept."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with FileLock(shared / "site.lock"), pytest.MonkeyPatch.context() as patch:
        if not (shared / "site.pickle").exists():
            patch.setenv("UPCARD_HOME", str(pytestconfig.cache.mkdir("site")))
            (shared / "site.pickle").write_bytes(pickle.dumps(build_site(shared)))
    return pickle.loads((shared / "site.pickle").read_bytes())


@pytest.fixture
def files(built_site):
    return dict(built_site)


@pytest.fixture
def host(files, tmp_path):
    host = Host(tmp_path / "www")
    host.publish(files)
    yield host
    host.stop()


@pytest.fixture
def site(host):
    return SiteGame(host)
