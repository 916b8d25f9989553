"""Counting systems compared, on the terminal and as plain data."""

from collections.abc import Iterator, Mapping

from rich.console import RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from upcard.analysis.systems.compare import SystemComparison
from upcard.analysis.systems.efficiency import CARDS_LEFT
from upcard.counting import signed
from upcard.engine import VALUES, card_of
from upcard.reports.sim.data import sim_data
from upcard.reports.sim.text import with_error
from upcard.sim.result import Simulation
from upcard.tables import Table
from upcard.tables.describe import summary

Ranking = Mapping[str, Simulation]


def systems_data(table: Table, found: SystemComparison, scores: Ranking) -> dict[str, object]:
    systems: dict[str, dict[str, object]] = {}
    for name in scores or found.systems:
        system, bc, pe, ic = found.systems[name]
        tags = [float(tag) for tag in system.tags]
        systems[name] = {"title": system.title, "tags": tags, "bc": bc, "pe": pe, "ic": ic}
    for rank, (name, result) in enumerate(scores.items(), 1):
        data = sim_data(result)
        score, error = (result.best and result.best.figures.score) or (None, None)
        systems[name] |= {"rank": rank, "score": score, "score_stderr": error}
        systems[name] |= {
            key: data[key] for key in ("best_ramp", "index_plays", "rounds", "seed", "raw")
        }
    return {"table": table.name, "removal": found.removal, "systems": systems}


def systems_report(
    table: Table, found: SystemComparison, scores: Ranking
) -> Iterator[RenderableType]:
    yield Text.assemble((table.title, "bold"), f": {summary(table)}\n")
    yield Text("Effects of removal", "bold")
    yield Text("How your return by the chart changes, in percent, when one card is gone.")
    cards = [str(card_of(value)) for value in VALUES]
    yield _grid(cards, [[f"{100 * effect:+.3f}" for effect in found.removal]], left=0)
    yield Text("\nSystems", "bold")
    rows = [
        [
            system.title,
            *(signed(tag).replace("0.", ".") for tag in system.tags),
            *(f"{merit:.2f}" for merit in merits),
        ]
        for system, *merits in found.systems.values()
    ]
    yield _grid(["", *cards, "BC", "PE", "IC"], rows, left=1)
    yield Text(
        "\nBC, betting correlation: how closely the tags follow the effects of removal.\n"
        "PE, playing efficiency: its share of perfect play's gain, "
        f"with {CARDS_LEFT} cards left.\n"
        "IC, insurance correlation: how well the tags tell when to insure."
    )
    yield from _ranking(found, scores) if scores else ()


def _ranking(found: SystemComparison, scores: Ranking) -> Iterator[RenderableType]:
    first = next(iter(scores.values()))
    yield Text("\nRanked by SCORE", "bold")
    rows = []
    for rank, (name, result) in enumerate(scores.items(), 1):
        row = [f"{rank}. {found.systems[name].system.title}", "no win", "", ""]
        if (best := result.best) and (score := best.figures.score):
            row[1:] = [
                with_error(score),
                str(len(result.indices)),
                str(best.ramp).replace(",", ", "),
            ]
        rows.append(row)
    grid = _grid(["", "SCORE", "Indices", "Best ramp"], rows, left=1)
    grid.columns[-1].justify, grid.columns[-1].no_wrap = "left", False
    yield grid
    yield Text(
        "\nSCORE is the dollars won in 100 rounds with $10,000, bet at the best size. Each system "
        f"played {first.rounds:,} rounds, seed {first.seed}, with its own indices and a spread of "
        f"up to 1-{first.spread}. Systems within two errors of each other are not told apart."
    )


def _grid(headings: list[str], rows: list[list[str]], left: int) -> RichTable:
    grid = RichTable(box=None, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(headings):
        grid.add_column(
            heading, justify="left" if place < left else "right", no_wrap=True, min_width=4
        )
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid
