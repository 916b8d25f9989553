"""Times `upcard serve` over loopback: python -m benchmarks.web [--rounds N]"""

import argparse
import json
import os
import posixpath
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

from benchmarks.saved_rounds import fill
from upcard import load_table
from upcard.game import records
from upcard.store import Store

PLAYERS, ROUNDS_EACH, ROUNDS_TIMED = 50, 40, 200
CROWDED_TABLES = ("vegas", "atlantic", "single", "hp48", "ti83")
_LINKED = re.compile(r'(?:href="|src="|from "|url\("|asset\(")([\w./-]+\.(?:js|css|svg))"')


class Client:
    """One kept-alive connection, as a browser has. Any refusal is an error."""

    def __init__(self, port: int, **query: str) -> None:
        self._wire, self._query = HTTPConnection("127.0.0.1", port, timeout=120), query
        self.times: dict[str, list[float]] = defaultdict(list)

    def fetch(self, path: str, body: object = None, **query: object) -> bytes:
        sent = None if body is None else json.dumps(body).encode()
        began = time.perf_counter()
        self._wire.request(
            "POST" if sent else "GET", f"{path}?{urlencode(self._query | query)}", sent
        )
        response = self._wire.getresponse()
        content = response.read()
        self.times[path.removeprefix("/api/")].append(time.perf_counter() - began)
        if response.status != 200:
            raise RuntimeError(f"{path}: {response.status} {content.decode()}")
        return content

    def call(self, path: str, body: object = None, **query: object) -> Any:
        return json.loads(self.fetch(f"/api/{path}", body, **query))

    def play(self, rounds: int) -> list[float]:
        """Hit once and stand. Gives the time of each bet and move."""
        reply, taken = self.call("sit", {}), []
        has_hit = False
        while rounds or reply["view"]["stage"] == "playing":
            view = reply["view"]
            is_playing = view["stage"] == "playing"
            move = "hit" if is_playing and not has_hit else "stand"
            if "frames" in reply:
                action, body = "press", {"key": move[0] if is_playing else "enter"}
            elif is_playing:
                offered = [offer["move"] for offer in view["offers"]]
                action, body = "play", {"move": move if move in offered else offered[-1]}
            elif view["stage"] == "betting":
                action, body = "bet", {"bets": [spot["typed"] for spot in view["slip"]["spots"]]}
            else:
                action, body = "buy-in", {}
            reply, has_hit = self.call(action, {"step": view["step"], **body}), is_playing
            if reply.get("moved") or reply["view"].get("events"):
                taken.append(self.times[action][-1])
                rounds -= not is_playing
        return taken


@contextmanager
def serving(home: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "upcard", "serve", "--port", "0", "--no-open"]
    environment = os.environ | {"UPCARD_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.search(r":(\d+)/", server.stdout.readline())[1])
        finally:
            server.terminate()


def report(what: str, times: list[float], target: str = "") -> None:
    slow = quantiles(times, n=100, method="inclusive")[98]
    print(f"  {what:<34}{median(times) * 1e3:8.1f} ms median{slow * 1e3:8.1f} ms p99  {target}")


def first_page(port: int) -> None:
    client, sizes = Client(port), {}
    waiting = ["/index.html", "/js/pages/lobby.js", "/api/profiles", "/api/lobby", "/api/previews"]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            content = client.fetch(path)
            sizes[path] = len(content)
            for link in _LINKED.findall(content.decode()):
                folder = posixpath.dirname(path) if link[0] == "." or ".css" in path else "/"
                waiting.append(posixpath.normpath(posixpath.join(folder, link)))
    print(
        f"The first page: {sum(sizes.values()) / 1e3:.0f} kB in {len(sizes)} files (limit 300 kB)"
    )


def one_player(port: int) -> None:
    for table in ("vegas", "hp48", "ti83", "ts2068"):
        report(f"a move at {table}", Client(port, table=table).play(ROUNDS_TIMED), "(limit 10)")
    full = Client(port, table="atlantic")
    step = full.call("sit", {})["view"]["step"]
    full.call("company", {"step": step, "others": "4", "spots": "3"})
    report("a move at a full table", full.play(ROUNDS_TIMED // 2), "(limit 10)")
    client = Client(port, table="vegas")
    for page in ("lobby", "statistics", "history", "review"):
        for _ in range(6):
            client.call(page)
        report(page, client.times[page][1:])
    opened, by_drill = client.call("train/open", {}), {}
    ticket = opened["ticket"]
    for drill in (drill["name"] for drill in opened["drills"]):
        question = client.call("train/question", ticket=ticket, drill=drill)
        for _ in range(30):
            given = question["choices"][0]["key"] if question["choices"] else "1"
            began = time.perf_counter()
            client.call(
                "train/answer", {"ticket": ticket, "number": question["number"], "given": given}
            )
            question = client.call("train/question", ticket=ticket, drill=drill)
            by_drill.setdefault(drill, []).append(time.perf_counter() - began)
    slowest = max(by_drill, key=lambda name: median(by_drill[name]))
    report(f"next question, slowest ({slowest})", by_drill[slowest], "(limit 50)")


def crowd(port: int, home: Path) -> None:
    seats = [(f"guest {n}", CROWDED_TABLES[n % len(CROWDED_TABLES)]) for n in range(PLAYERS)]

    def play(seat: tuple[str, str]) -> list[float]:
        added = Client(port).call("profiles", {"name": seat[0]})
        return Client(port, player=added["id"], table=seat[1]).play(ROUNDS_EACH)

    began = time.perf_counter()
    with ThreadPoolExecutor(PLAYERS) as pool:
        times = [taken for player in pool.map(play, seats) for taken in player]
    rate = len(times) / (time.perf_counter() - began)
    with Store(home / "upcard.db") as store:
        for name, table in seats:
            seat = store, store.profile(name), load_table(table)
            totals, rounds = records.totals_at(*seat), list(records.all_rounds(*seat))
            net = sum(past.net for past in rounds)
            if (len(rounds), totals.cash) != (ROUNDS_EACH, totals.deposits + net):
                sys.exit(f"The totals of {name} at {table} do not balance.")
    report(f"{PLAYERS} players, never pausing", times, f"{rate:.0f} moves/s, totals balanced")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000, help="saved, for the second run")
    for saved in (0, parser.parse_args().rounds):
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            if saved:
                fill(home, saved)
            with serving(home) as port:
                if not saved:
                    first_page(port)
                print(f"With {saved:,} rounds saved:")
                one_player(port)
                crowd(port, home)


if __name__ == "__main__":
    main()
