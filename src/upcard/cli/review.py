"""`upcard review`."""

import sys
from contextlib import closing
from textwrap import fill
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from upcard.cli.options import (
    JsonOption,
    OptionalTable,
    ProfileOption,
    SetOption,
    optional_table,
    print_json,
)
from upcard.engine.money import in_dollars
from upcard.store import Store

if TYPE_CHECKING:
    from upcard.game.coach.review import Review

_PARTS = ("edge", "counting", "mistakes", "side_bets", "luck")
_PATIENCE = 3  # seconds


def review(
    table: OptionalTable = None,
    profile: ProfileOption = None,
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Luck or skill: what your result is made of."""
    from concurrent.futures import wait

    from upcard.game.coach.review import start_review
    from upcard.game.coach.solver.process import SolverProcess

    chosen = optional_table(table, overrides)
    with Store.open() as store, closing(SolverProcess()) as solver:
        asked = start_review(store, store.profile(profile), chosen, solver)
        if wait([asked], timeout=_PATIENCE).not_done:
            print("Valuing your rounds. Each is done only once.", file=sys.stderr)
        page = asked.result()
    if json:
        print_json(_as_data(page))
    else:
        _print(page)


def _as_data(page: "Review") -> dict[str, object]:
    return {
        "rounds": page.rounds,
        "unit": "dollars" if page.has_money else "bets",
        **{name: in_dollars(page.cents(name)) for name in _PARTS},
        "result": in_dollars(page.result.amount.cents),
        "deviations": page.deviations,
        "habits": [asdict(habit) | {"cost": in_dollars(habit.cost.cents)} for habit in page.habits],
    }


def _print(page: "Review") -> None:
    parts = [*page.parts, page.result]
    width = max(len(part.amount.text) for part in parts)
    if page.rounds:
        for part in parts:
            print(f"{part.label:18}{part.amount.text:>{width}}  {part.note}")
        print()
    print(fill(page.verdict, 79))
    if page.habits:
        print("\nYour costliest habits")
    for habit in page.habits:
        print(
            f"{habit.cost.text:>{width}}  {habit.spot}: {habit.right}, not {habit.made} "
            f"({habit.times:,}×)"
        )
