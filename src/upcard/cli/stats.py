"""`upcard stats`."""

from upcard.cli.options import JsonOption, ProfileOption, SetOption, TableArgument, print_json
from upcard.engine.money import in_dollars
from upcard.game import records
from upcard.store import Store
from upcard.tables import load_table

_BARS = "▁▂▃▄▅▆▇█"
_PLOT_WIDTH = 60


def stats(
    table: TableArgument,
    profile: ProfileOption = None,
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Your statistics at a table."""
    chosen = load_table(table, overrides or ())
    with Store.open() as store:
        who = store.profile(profile)
        if json:
            totals = records.totals_at(store, who, chosen)
            counts = {key: getattr(totals, key) for key in records.COUNTS}
            cents = {
                key: getattr(totals, key) for key in (*records.AMOUNTS, "side_bet", "side_net")
            }
            cents["bought_in"] = records.bought_in(store, who, chosen, totals)
            print_json({key: in_dollars(amount) for key, amount in cents.items()} | counts)
            return
        page = records.statistics(store, who, chosen)
    print(f"{chosen.title}: {who.name}\n")
    width = max(len(value) for _, value in page.figures)
    for label, value in page.figures:
        print(f"{label:19}{value:>{width}}")
    if len(page.plot) > 1:
        print(f"\n{page.plot_title}\n{_sparkline([dollars for _, dollars in page.plot])}")


def _sparkline(points: list[float]) -> str:
    low, span = min(points), max(points) - min(points) or 1
    columns = min(len(points), _PLOT_WIDTH)
    shown = (points[column * (len(points) - 1) // (columns - 1)] for column in range(columns))
    return "".join(_BARS[round((point - low) / span * (len(_BARS) - 1))] for point in shown)
