"""A chart laid out for reading: what the screen, the page and the printed card share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from upcard.counting import Count, IndexPlay, signed
from upcard.engine import Move, Rules
from upcard.reports.chart.squares import Square, legend_of, rows_with_lines, square_of
from upcard.strategy.chart import Chart
from upcard.strategy.rows import BONUS_HANDS, KINDS, UPCARDS, Column, Row, column_heading, parts_of
from upcard.tables import Table
from upcard.tables.describe import summary

_BLOCK_TITLES = {
    "hard": "Hard",
    "soft": "Soft",
    "pair": "Pairs",
    "rescue": "Hard",
    "doubled soft": "Soft",
}
_SUIT_SIGNS = {"mixed": "", "suited": "♥♥", "spades": "♠♠"}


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
        """The columns in two letters at most. The part's title says if they are hard or soft."""
        return [column_heading(column).split()[-1] for column in self.columns]


class LayoutPart(NamedTuple):
    title: str  # such as "With 3 cards"; empty where the chart has one part
    blocks: list[Block]


class Strip(NamedTuple):
    """A row of boxes under the chart, such as the bets. Each box has a heading and a value."""

    title: str
    boxes: list[tuple[str, str]]


class Layout(NamedTuple):
    title: str
    rules: str
    parts: list[LayoutPart]
    legend: list[tuple[Square, str]]
    notes: list[str]
    strips: list[Strip]
    has_indices: bool  # some squares carry them, so all need more room

    @property
    def subtitle(self) -> str:
        return f"{'With indices' if self.has_indices else 'Basic strategy'}: {self.rules}"


def lay_out(
    table: Table,
    chart: Chart,
    plays: Sequence[IndexPlay] = (),
    bets: Iterable[tuple[str, str]] = (),
    count: Count | None = None,
) -> Layout:
    """The chart, with a counter's index plays and tags. Each of `bets` is when, and how much."""
    rules = table.rules
    count = count.at(rules) if count else None
    plays = [play for play in plays if play.comes_up(rules)]
    row_groups = [list(alike) for _, alike in groupby(chart.rows, _part_of)]
    column_groups = [tuple(alike) for _, alike in groupby(chart.columns, _dealers_kind)]
    parts = [
        LayoutPart(
            _title(rules, chart, rows[0], columns[0]), _blocks(rules, chart, rows, columns, plays)
        )
        for rows in row_groups
        for columns in column_groups
    ]
    lines = [line for part in parts for block in part.blocks for line in block.lines]
    squares = [square for line in lines for square in line.squares]
    notes = _notes(rules)
    if count or plays:
        notes += _counters_notes(rules, count, plays, squares)
    elif rules.offers_insurance:
        notes.append("Never take insurance.")
    return Layout(
        table.title,
        made_for(table),
        parts,
        legend_of(squares),
        notes,
        _strips(rules, list(bets), count),
        has_indices=any(square.plays for square in squares),
    )


def _part_of(row: Row) -> tuple[bool, bool, int]:
    return row.free, row.is_doubled, row.cards


def _dealers_kind(column: Column) -> str:
    """`hard` or `soft` for a dealer's exposed hand, and nothing for an upcard."""
    return column.split()[0] if isinstance(column, str) else ""


def _title(rules: Rules, chart: Chart, row: Row, column: Column) -> str:
    """The title of the part that holds this row and column."""
    or_more = " or more" if row.cards == chart.parts[-1] and not rules.charlie else ""
    phrases = {
        "after doubling": row.is_doubled,
        f"with {row.cards}{or_more} cards": row.cards,
        "on a free bet, after a free split": row.free,
        "on your own bet": not row.free and any(each.free for each in chart.rows),
        f"against the dealer's {_dealers_kind(column)} total": chart.is_exposed,
    }
    return ", ".join(phrase for phrase, holds in phrases.items() if holds).capitalize()


def _blocks(
    rules: Rules,
    chart: Chart,
    rows: list[Row],
    columns: tuple[Column, ...],
    plays: Sequence[IndexPlay],
) -> list[Block]:
    blocks = []
    for kind in KINDS:
        lines: list[ChartLine] = []
        for row, bonuses in rows_with_lines(chart, [row for row in rows if row.kind == kind]):
            squares = tuple(square_of(rules, chart, row, each, bonuses, plays) for each in columns)
            line = ChartLine(_label(row), squares, (row, *bonuses))
            if lines and _continues(lines[-1], line):
                above = lines.pop()
                line = ChartLine(
                    f"{above.rows[0].label}-{row.label}", squares, above.rows + line.rows
                )
            lines.append(line)
        if lines:
            blocks.append(Block(_block_title(kind, rows), lines, columns))
    return blocks


def _block_title(kind: str, rows: list[Row]) -> str:
    serves_soft_too = kind == "rescue" and not any(row.kind == "doubled soft" for row in rows)
    return "Total" if serves_soft_too else _BLOCK_TITLES[kind]


def _continues(above: ChartLine, line: ChartLine) -> bool:
    """Whether the line is the next total, played just as the one above."""
    row, last = line.rows[0], above.rows[-1]
    are_totals = row.kind != "pair" and not row.bonus and not above.rows[0].bonus
    return are_totals and row.hand == last.hand + 1 and above.squares == line.squares


def _label(row: Row) -> str:
    if row.bonus:
        first, second = BONUS_HANDS[row.kind, row.hand]
        return f"{first},{second}{_SUIT_SIGNS[row.bonus]}"
    return f"{row.label},{row.label}" if row.kind == "pair" else row.label


def _notes(rules: Rules) -> list[str]:
    notes = {
        "A pair that cannot be split goes by its total.": rules.max_hands > 1,
        "No splitting: a pair goes by its total.": rules.max_hands == 1,
        f"A double on hard {rules.free_double_on} is free.": (
            rules.free_double and rules.free_double_on != "any"
        ),
        "A split is free, except of tens.": rules.free_split and rules.max_hands > 1,
    }
    return [note for note, holds in notes.items() if holds]


def _counters_notes(
    rules: Rules, count: Count | None, plays: Sequence[IndexPlay], squares: list[Square]
) -> list[str]:
    """How to read the indices in the squares, then the plays that no square can hold."""
    noun = count.noun if count else "count"
    marked = {play for square in squares for play in square.plays}
    notes = []
    if marked:
        notes.append(f"S≥4: stand at a {noun} of +4 or more. H<0: hit below 0.")
    if marked and rules.surrender:
        notes.append("R≥2: surrender only from +2. That comes first: an S is for a kept hand.")
    most_cards, sizes = parts_of(rules)[-1], {play.row.cards for play in marked if play.row}
    if most_cards and most_cards in sizes and not rules.charlie:
        notes.append(f"An index under “{most_cards} or more cards” is for exactly {most_cards}.")
    if any(square.stands_only_undoubled for square in squares):
        notes.append("Doubling comes before standing: an S is for a hand that you do not double.")
    for play in plays:
        if play.move is Move.INSURE:
            notes.append(f"Take insurance at {signed(play.index)} or more.")
        elif play not in marked:
            notes.append(f"{play}.")
    if count:
        notes.append(f"Go by the {count.convention}.")
    if count and (worth := count.system.per_surplus_ace):
        notes.append(
            f"For the bet alone, first add {worth} to the running count for each surplus ace."
        )
    return notes


def _strips(rules: Rules, bets: list[tuple[str, str]], count: Count | None) -> list[Strip]:
    strips = []
    if bets:
        strips.append(Strip(f"Bets, by the {count.noun}" if count else "Bets", bets))
    if count:
        strips.append(Strip(count.system.title, _tags(rules, count)))
    return strips


def _tags(rules: Rules, count: Count) -> list[tuple[str, str]]:
    """The cards of each tag, and where the count starts if that is not 0."""
    system = count.system
    tagged = [(column_heading(value), system.tag(value)) for value in UPCARDS]
    if system.red_sevens:  # the black one goes last, or "black" would seem to cover 8 and 9 too
        low, (eight, nine), high = tagged[:5], tagged[6:8], tagged[8:]
        tagged = [*low, ("red 7", 2 * system.tag(7)), eight, nine, ("black 7", Fraction(0)), *high]
    boxes = [
        (", ".join(name for name, _ in alike), signed(tag))
        for tag, alike in groupby(tagged, lambda pair: pair[1])
    ]
    if start := count.after(rules, ()).running:
        boxes.append(("Start at", signed(start)))
    return boxes


def made_for(table: Table) -> str:
    """The table's summary, and the other rules that a carried chart must be checked against."""
    rules = table.rules
    found_late = not rules.blackjack_ends_round and rules.dealer_blackjack_beats_21
    after_split = "double" if rules.double_after_split else "no double"
    parts = {
        summary(table): True,
        "stands on soft 17": not rules.hit_soft_17,
        "no peek": rules.has_blackjacks and rules.hole_card == "unchecked",
        "original bets only": rules.has_blackjacks and found_late and rules.original_bets_only,
        f"{after_split} after split": {Move.DOUBLE, Move.SPLIT} <= table.moves,
    }
    return ", ".join(part for part, holds in parts.items() if holds)
