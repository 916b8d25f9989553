"""The site in Chromium: its bytes, how soon it plays, its solver's speed, and its memory.

python -m benchmarks.site [OUT] [--only bytes,visits,solver] [--peer COMMAND] [--counting-peer …]

With no OUT from `upcard site`, it times a first build, with nothing compiled or solved. The peers
are those of `benchmarks.solver` and `benchmarks.simulator`, and run natively.
"""

import argparse
import gzip
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlencode

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import site_work
from benchmarks.simulator import COUNTER, peer_rate
from benchmarks.solver import TICKS, ask, time_to_solve
from tests.site.browsers import ChromiumTab
from tests.site.fixtures import need
from tests.site.hosting import Host
from tests.site.playing import IS_LOADED, open_a_round
from upcard import Rules
from upcard.site.packing import files_under
from upcard.site.runtime import fetch_runtime
from upcard.solver.arrays.shoe import shoe_without
from upcard.system.files import cache_folder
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
    const shown = () => view.slip.spots.map((it) => it.typed);
    const taken = [];
    while (taken.length < times) {
        const { step, stage, offers } = view;
        const move = offers?.map((it) => it.move).find((it) => /stand|decline/.test(it));
        const start = performance.now();
        if (table === "ts2068") view = await ask("press", { step, key: "ns"[taken.length % 2] });
        else if (move) view = await ask("play", { step, move });
        else if (stage === "betting") view = await ask("bet", { step, bets: shown() });
        else view = await ask("buy-in", { step });
        taken.push(performance.now() - start);
    }
    return taken;
}"""

# Gives the milliseconds of one reply.
TIMED = """async ([path, query]) => {
    const { send } = await import(new URL("transport.js", document.querySelector("script").src));
    const start = performance.now();
    const { status, text } = await send("GET", path, query);
    if (status !== 200) throw new Error(text);
    return performance.now() - start;
}"""


def first_build(folder: Path) -> Path:
    """Only the downloads are kept from before."""
    fetch_runtime()
    shutil.copytree(cache_folder() / "site", folder / "home" / "cache" / "site")
    empty = {"UPCARD_HOME": str(folder / "home"), "NUMBA_CACHE_DIR": str(folder / "kernels")}
    start, command = time.perf_counter(), [sys.executable, "-m", "upcard", "site", folder / "out"]
    subprocess.run(command, env=os.environ | empty, check=True, capture_output=True)
    print(f"A first build: {time.perf_counter() - start:.0f} s")
    return folder / "out"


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
    lobby = list(takewhile(lambda path: "game-worker" not in path, host.asked))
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
        page.evaluate(TIMED, ["study/chart", {"table": table}])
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
    print(f"A later visit, offline, to a hand dealt: {median(seconds):.2f} s")
    with launch() as browser:
        page = browser.new_page()
        page.goto(host.url)
        for table, others in (("vegas", 0), ("atlantic", 6), ("ts2068", 0)):
            taken = sorted(page.evaluate(PLAY, [table, others, 200]))
            print(
                f"A move at {table} with {others} others, stored: median {taken[100]:.1f} ms, "
                f"99% within {taken[197]:.1f} ms"
            )


def megabytes_in_use() -> float:
    """Of the processes that hold pages and their workers. Shared memory counts in part."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total / 1e6


def measure_solver(browser, host: Host, args) -> None:
    page = browser.new_page(service_workers="block")
    page.goto(f"{host.url}licences.txt")
    empty, tab = megabytes_in_use(), ChromiumTab(page)
    page.goto(f"{host.url}#/guide")
    tab.wait_for(IS_LOADED)
    print(f"The page and the game's worker: {megabytes_in_use() - empty:.0f} MB")
    took = page.evaluate(TIMED, ["study/preview", {"table": "vegas"}])
    print(f"Loading the solver, and its first table: {took / 1e3:.1f} s")
    memory = []
    for measure in (whole_tables, counting, hints, ticks, plans):
        measure(tab, args)
        memory.append(megabytes_in_use() - empty)
    print(f"The page and both workers, at the most: {max(memory):.0f} MB")
    page.close()


def whole_tables(tab, args) -> None:
    rules, rng = Rules(decks=6, insurance=False), random.Random()
    gone = [rng.sample(rules.deck * rules.decks, rng.randint(1, 4)) for _ in range(21)]
    ours = median(tab.solve(time_to_solve, rules, cards) for cards in gone)
    line = f"A whole six-deck table: {ours:.1f} ms"
    if args.peer:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(shlex.split(args.peer), **pipes) as peer:
            theirs = median(ask(peer, shoe_without(rules, cards))[1] for cards in gone)
        line += f"; native peer {theirs:.0f} ms; {theirs / ours:.1f}x"
    print(line)


def counting(tab, args) -> None:
    ours = max(tab.solve(site_work.counting_rate, COUNTER, 20_000_000) for _ in range(2))
    line = f"Counting: {ours / 1e6:.1f} M rounds a second"
    if args.counting_peer:
        theirs = peer_rate(args.counting_peer, 1e7)
        line += f"; native peer {theirs / 1e6:.1f} M; {ours / theirs:.1f}x"
    print(line)


def hints(tab, _) -> None:
    tab.ask("POST", "settings", name="judge", value="perfect")
    taken = []
    while len(taken) < 30:
        view = open_a_round(tab, "vegas")
        while view["offers"]:
            asked = {"table": "vegas", "step": view["step"]}
            taken.append(tab.page.evaluate(TIMED, ["hint", asked]))
            move = "decline" if "decline" in json.dumps(view["offers"]) else "stand"
            view = tab.ask("POST", "play", "vegas", step=view["step"], move=move)["view"]
    print(f"A hint for the cards seen: median {median(taken):.0f} ms, worst {max(taken):.0f} ms")


def ticks(tab, _) -> None:
    rng, keys, taken = random.Random(), {}, {}
    while len(taken) < 30:
        key = rng.choice(list(TICKS))
        keys[key] = str(rng.choice(TICKS[key])).lower()
        if (typed := urlencode(sorted(keys.items()))) not in taken:
            asked = {"table": "vegas", "keys": typed}
            taken[typed] = tab.page.evaluate(TIMED, ["study/preview", asked])
    times = taken.values()
    print(f"A tick in the builder: median {median(times):.0f} ms, worst {max(times):.0f} ms")


def plans(tab, _) -> None:
    """Each side first makes a plan at another table, which loads its code."""
    tables, cores = ("atlantic", "vegas"), os.sched_getaffinity(0)
    _, ours = (tab.solve(site_work.default_plan, table) for table in tables)
    os.sched_setaffinity(0, {min(cores)})
    _, native = map(site_work.default_plan, tables)
    os.sched_setaffinity(0, cores)
    print(
        f"A default plan: {ours:.2f} s; natively on one core {native:.2f} s; {ours / native:.1f}x"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, metavar="OUT")
    parser.add_argument("--only", default="bytes,solver,visits", help="the parts to run")
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--counting-peer", metavar="COMMAND")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        files = files_under(args.out or first_build(Path(folder)))
        print(f"The whole site: {sum(map(len, files.values())) / 1e6:.1f} MB")
        host = Host(Path(folder, "www"))
        host.publish(files)
        chromium, program = playwright.chromium, need("chromium", "chromium-browser")
        with chromium.launch(executable_path=program) as browser:
            if "bytes" in args.only:
                measure_first_visit(browser, host)
                measure_first_hands(browser, host)
            if "solver" in args.only:
                measure_solver(browser, host, args)
        if "visits" in args.only:
            launch = partial(chromium.launch_persistent_context, executable_path=program)
            measure_later_visits(partial(launch, Path(folder, "profile")), host)


if __name__ == "__main__":
    main()
