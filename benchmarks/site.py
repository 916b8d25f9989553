"""What the site fetches before the lobby and the first hand, and how soon it plays, in Chromium.

Run it as `python -m benchmarks.site [OUT]`. With no OUT from `upcard site`, it builds a site
without generated indices, which take minutes to find and weigh 1 kB each.
"""

import argparse
import gzip
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import sync_playwright

from tests.site.fixtures import need
from tests.site.hosting import Host
from upcard.site.build import site_files
from upcard.site.packing import files_under
from upcard.site.runtime import fetch_runtime
from upcard.site.tables import answers_for_site
from upcard.tables.loading import BUILT_IN, load_table

# Bets and stands, or presses keys, as the page would. Gives the milliseconds of each reply.
PLAY = """async ([table, others, times]) => {
    const { send } = await import(new URL("transport.js", document.querySelector("script").src));
    const ask = async (path, body) => {
        const { status, text } = await send("POST", path, { table }, JSON.stringify(body));
        if (status !== 200) throw new Error(text);
        return JSON.parse(text).view;
    };
    let view = await ask("sit", {});
    if (others) view = await ask("company", { step: view.step, others: `${others}` });
    const taken = [];
    while (taken.length < times) {
        const { step, stage, offers } = view;
        const move = offers?.map((it) => it.move).find((it) => /stand|decline/.test(it));
        const start = performance.now();
        if (table === "ts2068") view = await ask("press", { step, key: "ns"[taken.length % 2] });
        else if (move) view = await ask("play", { step, move });
        else if (stage === "betting") view = await ask("bet", { step, bets: ["5"] });
        else view = await ask("buy-in", { step });
        taken.push(performance.now() - start);
    }
    return taken;
}"""

FETCH_ANSWERS = """async (table) => {
    const { send } = await import(new URL("transport.js", document.querySelector("script").src));
    const { status, text } = await send("GET", "study/chart", { table });
    if (status !== 200) throw new Error(text);
}"""


def quick_site() -> dict[str, bytes]:
    answers = answers_for_site([*map(load_table, BUILT_IN)], systems=())
    return site_files(fetch_runtime(), {}, answers)


def size_of(host: Host, paths: list[str], pack=lambda content: content) -> int:
    files = {host.root / unquote(path).lstrip("/") for path in paths}
    files = {file / "index.html" if file.is_dir() else file for file in files}
    return sum(len(pack(file.read_bytes())) for file in files if file.exists())


def deal(page) -> None:
    page.get_by_role("button", name="Deal").wait_for()
    page.evaluate(PLAY, ["vegas", 0, 1])


def measure_first_visit(browser, host: Host) -> None:
    page = browser.new_page(service_workers="block")  # it fetches the rest, for use offline
    page.goto(host.url)
    page.wait_for_selector("main")
    lobby = [path for path in host.asked if "/python/" not in path]
    print(f"The lobby, not compressed: {size_of(host, lobby) / 1e3:.0f} kB")
    page.goto(f"{host.url}#/play/vegas")
    deal(page)
    print(f"The first hand, gzipped: {size_of(host, host.asked, gzip.compress) / 1e6:.2f} MB")
    page.close()


def measure_first_hands(browser, host: Host) -> None:
    """Other players and flagged mistakes need the table's answers, so this is the most."""
    for table in BUILT_IN:
        host.asked.clear()
        page = browser.new_page(service_workers="block")
        page.goto(f"{host.url}#/play/{table}")
        page.wait_for_selector("main")
        if load_table(table).screen == "casino":
            page.evaluate(PLAY, [table, 6, 1])
        page.evaluate(FETCH_ANSWERS, table)
        megabytes = size_of(host, host.asked, gzip.compress) / 1e6
        print(f"The first hand at {table}, with its answers, gzipped: {megabytes:.2f} MB")
        page.close()


def measure_later_visits(launch, host: Host) -> None:
    with launch() as browser:
        page = browser.new_page()
        page.goto(host.url)
        page.wait_for_function("() => navigator.serviceWorker.controller")
    host.stop()
    seconds = []
    for _ in range(5):
        with launch() as browser:
            page = browser.new_page()
            start = time.perf_counter()
            page.goto(f"{host.url}#/play/downtown")
            deal(page)
            seconds.append(time.perf_counter() - start)
    print(f"A later visit, offline, to a hand dealt: {statistics.median(seconds):.2f} s")
    with launch() as browser:
        page = browser.new_page()
        page.goto(host.url)
        for table, others in (("vegas", 0), ("atlantic", 6), ("ts2068", 0)):
            taken = sorted(page.evaluate(PLAY, [table, others, 200]))
            print(
                f"A move at {table} with {others} others, stored: median {taken[100]:.1f} ms, "
                f"99% within {taken[197]:.1f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, metavar="OUT")
    out = parser.parse_args().out
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        host = Host(Path(folder, "www"))
        host.publish(files_under(out) if out else quick_site())
        chromium, program = playwright.chromium, need("chromium", "chromium-browser")
        with chromium.launch(executable_path=program) as browser:
            measure_first_visit(browser, host)
            measure_first_hands(browser, host)
        profile = Path(folder, "profile")
        measure_later_visits(
            lambda: chromium.launch_persistent_context(profile, executable_path=program), host
        )


if __name__ == "__main__":
    main()
