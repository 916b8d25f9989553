"""How soon the builder's edge and chart follow a tick: `python -m benchmarks.study`."""

import json
import os
import tempfile
import time
from contextlib import closing
from statistics import median
from urllib.parse import urlencode

from upcard.game.coach.solver.process import SolverProcess
from upcard.store import Store
from upcard.web.api import Api, Pending, Request

# Each is added to those before it, so the solver has met none of the tables.
TICKS = {
    "hit_soft_17": "true",
    "surrender": "true",
    "decks": "8",
    "blackjack_pays": "6:5",
    "resplit_aces": "true",
    "double_after_split": "false",
    "penetration": "0",
    "double_on": "10-11",
    "max_hands": "2",
    "hole_card": "none",
}


def milliseconds(api: Api, path: str, **query: str) -> float:
    start = time.perf_counter()
    reply = api.answer(Request("GET", f"study/{path}", {"table": "vegas", **query}))
    while isinstance(reply, Pending):
        reply.future.exception()
        reply = reply.resume()
    assert reply.status == 200 and json.loads(reply.body), reply.body
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UPCARD_HOME"] = folder
        with Store.open() as store, closing(Api(store, SolverProcess())) as api:
            print(f"The builder's first answer: {milliseconds(api, 'preview'):,.0f} ms")
            ticked, times = {}, []
            for key, value in TICKS.items():
                ticked[key] = value
                times.append(milliseconds(api, "preview", keys=urlencode(ticked)))
                print(f"  {key} = {value}: {times[-1]:.0f} ms")
            print(f"A tick: {median(times):.0f} ms, and {max(times):.0f} ms at the worst")
            hands = [milliseconds(api, "values", hand=f"T {card}", dealer="9") for card in "23456"]
            print(f"A hand in the calculator: {median(hands):.0f} ms")


if __name__ == "__main__":
    main()
