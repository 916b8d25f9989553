"""Counting systems compared, on the terminal and as plain data."""

import textwrap
from collections.abc import Mapping
from fractions import Fraction

from upcard.analysis.systems.compare import SystemComparison
from upcard.analysis.systems.efficiency import CARDS_LEFT
from upcard.counting import signed
from upcard.engine import VALUES, card_of
from upcard.reports.columns import WIDTH, lined_up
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
        systems[name] = {
            "title": system.title,
            "tags": [float(tag) for tag in system.tags],
            "bc": bc,
            "pe": pe,
            "ic": ic,
            "red_sevens": system.red_sevens,
            "per_surplus_ace": system.per_surplus_ace,
        }
    for rank, (name, result) in enumerate(scores.items(), 1):
        data = sim_data(result)
        score, error = (result.best and result.best.figures.score) or (None, None)
        systems[name] |= {"rank": rank, "score": score, "score_stderr": error}
        systems[name] |= {
            key: data[key] for key in ("best_ramp", "index_plays", "rounds", "seed", "raw")
        }
    return {"table": table.name, "removal": found.removal, "systems": systems}


def systems_text(table: Table, found: SystemComparison, scores: Ranking) -> str:
    cards = [str(card_of(value)) for value in VALUES]
    removal = [f"{100 * effect:+.3f}" for effect in found.removal]
    systems = [
        [system.title, *map(_tag, system.tags), *(f"{merit:.2f}" for merit in merits)]
        for system, *merits in found.systems.values()
    ]
    parts = [
        [textwrap.fill(f"{table.title}: {summary(table)}", WIDTH)],
        [
            "Effects of removal",
            "How your return by the chart changes, in percent, when one card is gone.",
            *lined_up([["", *cards], ["", *removal]]),
        ],
        lined_up([["Systems", *cards, "BC", "PE", "IC"], *systems]),
        [
            "BC, betting correlation: how closely the tags follow the effects of removal.",
            "PE, playing efficiency: its share of perfect play's gain, "
            f"with {CARDS_LEFT} cards left.",
            "IC, insurance correlation: how well the tags tell when to insure.",
            "Red 7 counts +1 for a red seven, and 0 for a black one.",
            '"+ aces" keeps a side count of aces, for the bet alone.',
        ],
    ]
    if scores:
        parts += [_ranking(found, scores), [_about_scores(next(iter(scores.values())))]]
    return "\n\n".join("\n".join(lines) for lines in parts)


def _tag(tag: Fraction) -> str:
    """A tag without the zero before its point, to save room: `+.5`."""
    return signed(tag).replace("+0.", "+.").replace("-0.", "-.")


def _ranking(found: SystemComparison, scores: Ranking) -> list[str]:
    rows, ramps = [["Ranked by SCORE", "SCORE", "Indices"]], ["Best ramp"]
    for rank, (name, result) in enumerate(scores.items(), 1):
        best = result.best
        score = with_error(best.figures.score) if best else "no win"
        rows.append(
            [f"{rank}. {found.systems[name].system.title}", score, str(len(result.indices))]
        )
        ramps.append(str(best.ramp).replace(",", ", ") if best else "")
    lines = lined_up(rows)
    indent = " " * (max(map(len, lines)) + 2)
    return [
        textwrap.fill(ramp, WIDTH, initial_indent=f"{line}  ", subsequent_indent=indent) or line
        for line, ramp in zip(lines, ramps, strict=True)
    ]


def _about_scores(result: Simulation) -> str:
    return textwrap.fill(
        "SCORE is the dollars won in 100 rounds with $10,000, bet at the best size. Each system "
        f"played {result.rounds:,} rounds, seed {result.seed}, with its own indices and a spread "
        f"of up to 1-{result.spread}. Systems within two errors of each other are not told apart.",
        WIDTH,
    )
