"""A chart laid out for reading: what the screen, the page and the printed card share."""

from itertools import groupby
from typing import NamedTuple

from upcard.engine import Move, Rules
from upcard.reports.chart.squares import COLOURS, Square, legend_of, squares_of, unmarked_rows
from upcard.strategy.chart import Chart
from upcard.strategy.rows import BONUS_HANDS, KINDS, Column, Row, column_heading
from upcard.tables import Table
from upcard.tables.describe import summary

__all__ = ["COLOURS", "Square"]

_BLOCK_TITLES = {
    "hard": "Hard",
    "soft": "Soft",
    "pair": "Pairs",
    "rescue": "Total",
    "doubled soft": "Soft",
}


class ChartLine(NamedTuple):
    label: str
    squares: tuple[Square, ...]
    rows: tuple[Row, ...]  # those that it stands for


class Block(NamedTuple):
    """The hard totals, the soft ones or the pairs. Totals that play alike share a line."""

    title: str
    lines: list[ChartLine]
    columns: tuple[Column, ...]

    @property
    def headings(self) -> list[str]:
        """Of two letters at most. The part's title says whether exposed hands are hard or soft."""
        return [column_heading(column).split()[-1] for column in self.columns]


class LayoutPart(NamedTuple):
    title: str  # such as "With 3 cards"; empty where the chart has one part
    blocks: list[Block]


class Layout(NamedTuple):
    title: str
    rules: str
    parts: list[LayoutPart]
    legend: list[tuple[Square, str]]
    notes: list[str]


def lay_out(table: Table, chart: Chart) -> Layout:
    rules = table.rules
    parts = [
        LayoutPart(_title(rules, chart, rows[0], columns[0]), _blocks(rules, chart, rows, columns))
        for rows in ([*alike] for _, alike in groupby(chart.rows, _part_of))
        for columns in (tuple(alike) for _, alike in groupby(chart.columns, _dealers_kind))
    ]
    lines = [line for part in parts for block in part.blocks for line in block.lines]
    legend = legend_of([square for line in lines for square in line.squares])
    return Layout(table.title, _made_for(table), parts, legend, _notes(rules))


def _part_of(row: Row) -> tuple[bool, bool, int]:
    return row.free, row.is_doubled, row.cards


def _dealers_kind(column: Column) -> str:
    return column.split()[0] if isinstance(column, str) else ""


def _title(rules: Rules, chart: Chart, row: Row, column: Column) -> str:
    or_more = " or more" * (row.cards == chart.parts[-1] and not rules.charlie)
    phrases = {
        "after doubling": row.is_doubled,
        f"with {row.cards}{or_more} cards": row.cards,
        "on a free bet, after a free split": row.free,
        "on your own bet": not row.free and any(each.free for each in chart.rows),
        f"against the dealer's {_dealers_kind(column)} total": chart.is_exposed,
    }
    return ", ".join(phrase for phrase, holds in phrases.items() if holds).capitalize()


def _blocks(
    rules: Rules, chart: Chart, rows: list[Row], columns: tuple[Column, ...]
) -> list[Block]:
    blocks = []
    for kind in KINDS:
        lines: list[ChartLine] = []
        for row, marked in unmarked_rows(chart, [row for row in rows if row.kind == kind]):
            line = ChartLine(
                _label(row), squares_of(rules, chart, row, marked, columns), (row, *marked)
            )
            if lines and _continues(lines[-1], line):
                first = lines[-1].rows[0]
                line = line._replace(
                    label=f"{first.label}-{row.label}", rows=lines.pop().rows + line.rows
                )
            lines.append(line)
        if lines:
            blocks.append(Block(_BLOCK_TITLES[kind], lines, columns))
    return blocks


def _continues(above: ChartLine, line: ChartLine) -> bool:
    row, last = line.rows[0], above.rows[-1]
    are_totals = row.kind != "pair" and not row.bonus and not above.rows[0].bonus
    return are_totals and row.hand == last.hand + 1 and above.squares == line.squares


def _label(row: Row) -> str:
    if row.bonus:
        cards = ",".join(map(str, BONUS_HANDS[row.kind, row.hand]))
        return cards + {"mixed": "", "suited": "♥♥", "spades": "♠♠"}[row.bonus]
    return f"{row.label},{row.label}" if row.kind == "pair" else row.label


def _notes(rules: Rules) -> list[str]:
    free_on = "any hand" if rules.free_double_on == "any" else f"hard {rules.free_double_on}"
    notes = {
        "A pair that cannot be split goes by its total.": rules.max_hands > 1,
        "No splitting: a pair goes by its total.": rules.max_hands == 1,
        f"A double on {free_on} is free.": rules.free_double and rules.free_double_on != "any",
        "A split is free, except of tens.": rules.free_split and rules.max_hands > 1,
        "Never take insurance.": rules.offers_insurance,
    }
    return [note for note, holds in notes.items() if holds]


def _made_for(table: Table) -> str:
    """The table's summary, and the other rules that a carried chart must be checked against."""
    rules = table.rules
    found_late = not rules.blackjack_ends_round and rules.dealer_blackjack_beats_21
    after_split = "double" if rules.double_after_split else "no double"
    parts = {
        summary(table): True,
        "no 10s": rules.spanish_decks and "Spanish" not in summary(table),
        "stands on soft 17": not rules.hit_soft_17,
        "no peek": rules.has_blackjacks and rules.hole_card == "unchecked",
        "original bets only": rules.has_blackjacks and found_late and rules.original_bets_only,
        f"{after_split} after split": {Move.DOUBLE, Move.SPLIT} <= table.moves,
    }
    return ", ".join(part for part, holds in parts.items() if holds)
