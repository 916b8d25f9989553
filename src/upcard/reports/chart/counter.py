"""What a counter carries beside the chart: the tags, the bets and the index plays."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from upcard.counting import Count, IndexPlay, signed
from upcard.engine import Rules
from upcard.strategy.rows import UPCARDS, column_heading


class CardList(NamedTuple):
    title: str
    entries: list[tuple[str, str]]


def counter_listings(
    rules: Rules, count: Count | None, plays: Sequence[IndexPlay], bets: list[tuple[str, str]]
) -> list[CardList]:
    count = count.at(rules) if count else None
    noun = count.noun if count else "count"
    listings = [
        CardList(count.system.title if count else "", _tags(rules, count) if count else []),
        CardList(f"Bets, by the {noun}" if count else "Bets", bets),
        CardList(f"Index plays, by the {noun}", [_play(p) for p in plays if p.comes_up(rules)]),
    ]
    return [listing for listing in listings if listing.entries]


def _tags(rules: Rules, count: Count) -> list[tuple[str, str]]:
    entries = []
    for tag, alike in groupby(UPCARDS, count.system.tag):
        entries.append((" ".join(map(column_heading, alike)), signed(tag)))
    if start := count.running_count((), rules.shoe_size // count.deck_size):
        entries.append(("Start at", signed(start)))
    return [*entries, ("", count.convention)]


def _play(play: IndexPlay) -> tuple[str, str]:
    name = re.sub(r"of (\d+ cards)", r"(\1)", play.label).replace("v hard ", "v ")
    return name, f"{play.move} from {signed(play.index)}, else {play.otherwise}"
