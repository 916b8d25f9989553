"""Times each feature through each interface, at a usual size and at ten times that size.

    python -m benchmarks.sizes OUT [--only WORD]

OUT is from `upcard site`. Each interface starts with nothing solved, but for the site's own
answers, and the two sizes are at different tables, so that the first cannot help the second.
"""

import argparse
import base64
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

import upcard
from benchmarks.commands import run
from benchmarks.saved_rounds import fill
from tests.site.fixtures import need
from tests.site.hosting import Host
from upcard.site.packing import files_under
from upcard.store.backup import back_up

SIZES = {"downtown": 1, "atlantic": 10}
SAVED_ROUNDS = 5_000

# Gives the text of a reply. On the site, the same module sends it to a worker.
SEND = """async ([method, path, query, body, isFile]) => {
    const { send } = await import(new URL("transport.js", document.querySelector("script").src));
    const bytes = isFile && new Uint8Array(await (await fetch(body)).arrayBuffer());
    const { status, text } = await send(method, path, query, bytes || body);
    if (status !== 200) throw new Error(text);
    return text.length > 1e5 ? "{}" : text;
}"""


class Feature(NamedTuple):
    """The same work in each interface that has it."""

    command: str | None = None
    call: object = None  # of the library
    ask: object = None  # of a `Page`


class Page:
    def __init__(self, tab, table):
        self.tab, self.table = tab, table

    def get(self, path, **query):
        return self.tab.evaluate(SEND, ["GET", path, {"table": self.table, **query}, None, False])

    def post(self, path, **body):
        sent = ["POST", path, {"table": self.table}, json.dumps(body), False]
        return json.loads(self.tab.evaluate(SEND, sent))

    def plan(self, **keys):
        ticket = self.post("study/plan", keys=urlencode({"tables": self.table} | keys))["ticket"]
        while "share" in json.loads(self.get("study/plan", ticket=ticket)):
            time.sleep(0.03)

    def restore(self, backup):
        """The backup must be in the site's folder."""
        self.tab.evaluate(SEND, ["POST", "saves/restore", {"name": backup.name}, backup.name, True])


def write_journal(path, table, visits):
    rows = ["Date,Game,Hours,Bet,Result"]
    for days_ago in range(visits):
        day, hours = date(2026, 1, 1) - timedelta(days_ago), random.randint(1, 6)
        rows.append(f"{day},{table},{hours},{random.choice([25, 50])},{random.randint(-500, 500)}")
    path.write_text("\n".join(rows))


def features(table, size, folder):
    seen = " ".join(random.sample([*"A23456789TJQK"] * 4, 5 * size))
    rounds, hours, journal = 10**7 * size, 4 * size, folder / "journal.csv"
    write_journal(journal, table, 200 * size)
    upload = {"name": journal.name, "content": base64.b64encode(journal.read_bytes()).decode()}
    counter = {"bankroll": 20_000, "count": "hilo", "hours": hours}
    return {
        "a chart": Feature(
            f"chart {table}",
            lambda: upcard.basic_chart(table),
            lambda page: page.get("study/chart"),
        ),
        "a hand, 5 cards seen": Feature(
            f"hand {table} '8 8' T --seen '{seen}'",
            lambda: upcard.hand_values(table, "8 8", "T", seen=seen),
            lambda page: page.get("study/values", hand="8 8", dealer="T", seen=seen),
        ),
        "the edge, 5 cards seen": Feature(
            f"edge {table} --seen '{seen}'", lambda: upcard.edge(table, seen=seen)
        ),
        "the chart in 3 rules": Feature(
            f"chart {table} --short {3 * size}", lambda: upcard.short_chart(table, 3 * size)
        ),
        "the chart in ten rules": Feature(ask=lambda page: page.get("study/rules")),
        "10 million rounds": Feature(
            f"sim {table} --rounds {rounds}", lambda: upcard.simulate(table, rounds)
        ),
        "a log of 100,000 rounds": Feature(f"sim {table} --rounds {10**5 * size} --log log.csv"),
        "5 index plays": Feature(
            f"indices {table} --top {5 * size}",
            lambda: upcard.generate_indices(table, "hilo"),
        ),
        "a side bet by count": Feature(
            f"edge {table} --side lucky-ladies --count hilo",
            lambda: upcard.side_bet_by_count(table, "lucky-ladies"),
            lambda page: page.get("study/side-counts", side="lucky-ladies", count="hilo"),
        ),
        "what to bring for 4 hours": Feature(
            f"plan {table} --bet 25 --hours {hours}",
            lambda: upcard.plan(table, bet=25, hours=hours),
            lambda page: page.plan(bet=25, hours=hours),
        ),
        "a counter's 4 hours": Feature(
            f"plan {table} --bankroll 20000 --count hilo --hours {hours}",
            lambda: upcard.plan(table, **counter),
            lambda page: page.plan(**counter),
        ),
        "importing 200 visits": Feature(
            f"journal import {journal}",
            ask=lambda page: page.post("journal/import", defaults={}, **upload),
        ),
        "that journal": Feature("journal", ask=lambda page: page.get("journal")),
        "the review of 5,000 rounds": Feature("review", ask=lambda page: page.get("review")),
        "their statistics": Feature(f"stats {table}", ask=lambda page: page.get("statistics")),
        "their CSV": Feature(
            "history --csv",
            lambda: upcard.history(table).to_frame(),
            lambda page: page.get("history.csv"),
        ),
    }


@contextmanager
def served(home):
    command = [sys.executable, "-m", "upcard", "serve", "--port", "0", "--no-open"]
    environment = os.environ | {"UPCARD_HOME": str(home)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield next(url for line in server.stdout for url in re.findall(r"http://\S+", line))
        finally:
            server.terminate()


def seconds(work, *args):
    began = time.perf_counter()
    work(*args)
    return time.perf_counter() - began


def open_page(browser, url, table):
    """The page's solver has started, at another table."""
    tab = browser.new_page(service_workers="block")
    tab.goto(url)
    tab.wait_for_selector("main")
    Page(tab, "vegas").plan(hours=0.1)
    return Page(tab, table)


def measure(browser, host, table, size, only):
    """Yields each feature's name, and its seconds by command, library, server and site."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, homes = Path(scratch), [Path(scratch, name) for name in ("shell", "python", "web")]
        os.environ["UPCARD_HOME"] = str(folder / "played")
        fill(folder / "played", SAVED_ROUNDS * size, table)
        backup = host.folder / f"{table}.db"
        back_up(folder / "played" / "upcard.db", backup)
        for home in homes:
            run(f"restore '{backup}'", home)
        os.environ["UPCARD_HOME"] = str(homes[1])
        with served(homes[2]) as server_url:
            pages = [open_page(browser, url, table) for url in (server_url, host.url)]
            yield (
                "restoring 5,000 rounds",
                [None] * 3 + [seconds(pages[1].restore, backup)],
            )
            for name, (command, call, ask) in features(table, size, folder).items():
                if only in name:
                    by_command, by_call = (
                        command and run(command, homes[0])[0],
                        call and seconds(call),
                    )
                    yield name, [by_command, by_call, *(ask and seconds(ask, it) for it in pages)]
            for page in pages:
                page.tab.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--only", default="", help="a word in the names of the features to time")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Host(Path(folder, "www"))
        host.publish(files_under(args.out))
        with playwright.chromium.launch(executable_path=need("chromium")) as browser:
            usual, large = (dict(measure(browser, host, *it, args.only)) for it in SIZES.items())
        host.stop()
    interfaces = "".join(f"{name:>14}" for name in ("command", "library", "server", "site"))
    print(f"{'seconds: usual; ten times':30}{interfaces}")
    for name in usual:
        pairs = zip(usual[name], large[name], strict=True)
        cells = (f"{one:.2f}; {ten:.2f}" if one else "" for one, ten in pairs)
        print(f"{name:30}" + "".join(f"{cell:>14}" for cell in cells))


if __name__ == "__main__":
    main()
