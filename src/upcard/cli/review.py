"""`upcard review`."""

from textwrap import fill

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


def review(
    table: OptionalTable = None,
    profile: ProfileOption = None,
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Luck or skill: what your result is made of."""
    from upcard.game.coach import review as reviewing

    chosen = optional_table(table, overrides)
    with Store.open() as store:
        page = reviewing.review(reviewing.records_of(store, store.profile(profile), chosen))
    parts = {name: getattr(page, name) for name in ("edge", "mistakes", "luck", "result")}
    if json:
        habits = [
            {"spot": habit.spot, "made": habit.made, "right": habit.right, "times": habit.times}
            | {"cost": in_dollars(habit.cost.cents)}
            for habit in page.habits
        ]
        amounts = {name: in_dollars(part.amount.cents) for name, part in parts.items()}
        print_json(
            {"rounds": page.rounds, **amounts, "deviations": page.deviations, "habits": habits}
        )
        return
    width = max(len(part.amount.text) for part in parts.values())
    for part in parts.values() if page.rounds else ():
        print(f"{part.label:18}{part.amount.text:>{width}}  {part.note}")
    print("\n" * bool(page.rounds) + fill(page.verdict, 79))
    if page.habits:
        print("\nYour costliest habits")
    for habit in page.habits:
        print(
            f"{habit.cost.text:>{width}}  {habit.spot}: {habit.right}, not {habit.made} "
            f"({habit.times:,}×)"
        )
