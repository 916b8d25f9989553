"""Index plays and their worth, as text for 80 columns and as plain data."""

import textwrap

from upcard.analysis.indices.generate import RankedPlays
from upcard.counting import Count, IndexPlay, signed
from upcard.counting.files.indices import index_lines
from upcard.engine.errors import counted
from upcard.reports.columns import WIDTH, lined_up
from upcard.tables import Table
from upcard.tables.describe import summary

_ROUNDS = 100  # the text gives a worth for so many, since that of one round is tiny
_LEAST_SHOWN = 0.001  # of all the plays' worth; lesser plays are listed only when asked for


def indices_data(
    table: Table, count: Count, ranked: RankedPlays, most: int | None = None
) -> dict[str, object]:
    """The first `most` plays, each with the CSV's columns and its worth in units a round."""
    plays, ramp = ranked.top(most), ranked.ramp
    headings, *lines = index_lines(plays, count, table)
    records = []
    for play, cells in zip(plays, lines, strict=True):
        numbers = {
            "hand": play.row.hand if play.row else None,
            "cards": play.row.cards if play.row and play.row.cards else None,
            "upcard": play.upcard,
            "index": play.index,
            "start_count": count.start,
        }
        record = {
            heading: numbers.get(heading, cell)
            for heading, cell in zip(headings, cells, strict=True)
        }
        records.append(record | {"label": play.label, "worth": ranked.worth[play]})
    return {
        "table": table.name,
        "system": count.system.name,
        "convention": count.convention_at(table.rules),
        "ramp": str(ramp),
        "spots": ranked.spots,
        "others": ranked.others,
        "sit_out_below": ramp.sit_out_below,
        "leave_below": ramp.leave_below,
        "walk": None if ramp.leave_below is None else ramp.walk,
        "risk_averse": ranked.risk_averse,
        "plays": records,
    }


def indices_text(table: Table, count: Count, ranked: RankedPlays, most: int | None = None) -> str:
    """The first `most` plays, or else those that are worth learning."""
    in_all = sum(ranked.worth.values())
    if most is None and in_all > 0:
        most = sum(1 for worth in ranked.worth.values() if worth >= _LEAST_SHOWN * in_all)
    plays = ranked.top(most)
    setting = [
        f"{table.title}: {summary(table)}",
        f"{count.system.title}, {count.convention_at(table.rules)}. {_bets(ranked)}",
    ]
    notes = [
        f"Worth is the units that a play adds in {_ROUNDS} rounds, with these bets"
        + (", less the cost of its risk." if ranked.risk_averse else ".")
    ]
    if in_all > 0:
        notes[0] += (
            f" So far is the share that the plays down to it have of all {len(ranked)} plays' "
            f"{_ROUNDS * in_all:.3f} units."
        )
    if ranked.risk_averse:
        notes.append("The indices are risk-averse: each gives the greatest SCORE.")
    if len(plays) < len(ranked):
        notes.append(f"--top {len(ranked)} lists every play.")
    notes.append("-o FILE.csv saves them for sim and plan, and -o FILE.pdf makes a card.")
    parts = [_wrapped(setting), _table(ranked, plays, in_all), _wrapped(notes)]
    return "\n\n".join("\n".join(lines) for lines in parts)


def _bets(ranked: RankedPlays) -> str:
    ramp = ranked.ramp
    words = [f"Bets of {str(ramp).replace(',', ', ')} units" if ramp.steps else "A flat bet"]
    if ranked.spots > 1:
        words.append(counted(ranked.spots, "spot"))
    if ranked.others:
        words.append(counted(ranked.others, "other player"))
    if ramp.sit_out_below is not None:
        words.append(f"sitting out below {signed(ramp.sit_out_below)}")
    if ramp.leave_below is not None:
        words.append(f"leaving below {signed(ramp.leave_below)}")
    return "; ".join(words) + "."


def _table(ranked: RankedPlays, plays: tuple[IndexPlay, ...], in_all: float) -> list[str]:
    rows = [["", "Hand", "Index", "From there", "Below", "Worth", "So far"]]
    so_far = 0.0
    for rank, play in enumerate(plays, 1):
        worth = ranked.worth[play]
        so_far += worth
        moves = signed(play.index), play.move, play.otherwise
        share = f"{so_far / in_all:.0%}" if in_all > 0 else ""
        rows.append([str(rank), play.label, *moves, f"{_ROUNDS * worth:z.4f}", share])
    return lined_up(rows, flush_left=(1, 3, 4))


def _wrapped(paragraphs: list[str]) -> list[str]:
    return [textwrap.fill(text, WIDTH, break_on_hyphens=False) for text in paragraphs]
