"""Progress: the chart, coloured by what the player knows, and the edge that it would give them."""

from collections import Counter
from collections.abc import Container
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine import Move, Rules, dealer_draws
from upcard.game.coach.lookup import Lookup, full_shoe_basis
from upcard.game.training.memory import KNOWN_FROM_BOX, Memory, Recall, chart_with
from upcard.game.training.strategy_drills import topics_for
from upcard.game.training.syllabus import Syllabus, syllabus, table_mistakes
from upcard.store.review_sums import Record
from upcard.strategy.chart import LETTERS, Chart, code_of
from upcard.strategy.rows import BONUS_HANDS, Column, Row, column_label, dealer_hands

Knowledge = Literal["new", "missed", "learning", "known"]

_LABELS: dict[Knowledge, str] = {
    "known": "known",
    "learning": "learning",
    "missed": "missed",
    "new": "not asked yet",
}
_KINDS = {
    "hard": "Hard",
    "soft": "Soft",
    "pair": "Pairs",
    "rescue": "After a double",
    "doubled soft": "Soft, after a double",
}
_SUITS = {"suited": "s", "spades": "♠"}
_LETTERS = ", ".join(f"{letter} {move}" for move, letter in LETTERS.items())


class ChartCell(Struct, frozen=True):
    code: str  # "Dh"
    knowledge: Knowledge


class ChartRow(Struct, frozen=True):
    label: str
    cells: list[ChartCell]


class ChartPart(Struct, frozen=True):
    title: str  # "Hard", "Soft, 3 cards"
    columns: list[str]
    rows: list[ChartRow]


class Progress(Struct, frozen=True):
    """The progress page. Its edges are the return a round, in bets."""

    parts: list[ChartPart]
    tally: dict[Knowledge, int]
    labels: dict[Knowledge, str]  # the key to the colours
    codes: str  # the key to the letters
    edge_today: float
    edge_with_chart: float
    summary: str
    drills: list[tuple[str, str]]  # title, score


def progress(
    lookup: Lookup,
    records: list[Record],
    rules: Rules,
    memories: dict[Rules, Memory],
    drills: list[tuple[str, str]],
) -> Progress:
    """The progress page. `memories` has the table's own, and those of drills that add a rule."""
    course = syllabus(lookup, rules)
    memory = memories[rules].feed(table_mistakes(lookup, records, rules))
    parts = _parts(course, memory, course.hands)
    known = Counter(cell.knowledge for part in parts for row in part.rows for cell in row.cells)
    for changed, its_memory in memories.items():
        if changed != rules and its_memory.asked:
            parts += _added_parts(syllabus(lookup, changed), its_memory, rules)
    own, best = _chart_today(course, memory), course.answers.basic
    if (today := lookup.chart_return(rules, own)) is not None:
        figure = f"{today:+.2%}"
    else:
        today = best - _cell_by_cell_loss(course, own)
        figure = f"about {today:+.1%}"
    edge = f"{figure} {full_shoe_basis(rules)}".strip()
    summary = f"Your edge today is {edge}; the whole chart gives {best:+.2%}."
    if known["new"]:
        summary += " Hands not asked yet count as played the dealer's way."
    tally = {knowledge: known[knowledge] for knowledge in _LABELS}
    codes = f"{_LETTERS}. A small letter: the second choice."
    return Progress(parts, tally, _LABELS, codes, today, best, summary, drills)


def _parts(course: Syllabus, memory: Memory, wanted: Container[Row]) -> list[ChartPart]:
    """The wanted rows, by their titles. A dealer's exposed soft hands have parts of their own."""
    chart = course.answers.chart
    by_title: dict[str, list[Row]] = {}
    for row in chart.rows:
        if row in wanted:
            by_title.setdefault(_title(row), []).append(row)

    def cell(row: Row, column: Column) -> ChartCell:
        recall = memory.recall(row, column)
        return ChartCell(code_of(chart.cell(row, column)), _knowledge(recall))

    parts = []
    for title, rows in by_title.items():
        for is_soft, alike in groupby(chart.columns, _is_exposed_soft):
            columns = list(alike)
            parts.append(
                ChartPart(
                    f"{title}, against a soft total" if is_soft else title,
                    [column_label(column).split()[-1] for column in columns],
                    [ChartRow(_label(row), [cell(row, each) for each in columns]) for row in rows],
                )
            )
    return parts


def _added_parts(course: Syllabus, memory: Memory, own: Rules) -> list[ChartPart]:
    """The rows of a drill that the table itself has no rule for."""
    drill = "surrender" if course.rules.surrender != own.surrender else "pairs"
    parts = _parts(course, memory, {topic.row for topic in topics_for(drill, course)})
    return [replace(part, title=f"{part.title} ({drill} drill)") for part in parts]


def _chart_today(course: Syllabus, memory: Memory) -> Chart:
    """The player's own chart: their wrong last answers, and the dealer's way in unasked cells."""
    chart, moves = course.answers.chart, {}
    for row, (hand, *_) in course.hands.items():
        hits = dealer_draws(course.rules, hand) and not hand.doubled
        for column in chart.columns:
            if not (recall := memory.recall(row, column)):
                moves[row, column] = Move.HIT if hits else Move.STAND
            elif recall.wrong:
                moves[row, column] = recall.wrong
    return chart_with(chart, moves)


def _cell_by_cell_loss(course: Syllabus, own: Chart) -> float:
    """What a chart loses, estimated where the solver refuses it, as if each error were alone."""
    answers, loss = course.answers, 0.0
    for (row, column), (frequency, values) in answers.cells.items():
        right, made = (
            next((values[move] for move in chart.cell(row, column) if move in values), 0)
            for chart in (answers.chart, own)
        )
        loss += frequency * (right - made)
    return loss


def _knowledge(recall: Recall | None) -> Knowledge:
    if not recall:
        return "new"
    if recall.wrong:
        return "missed"
    return "known" if recall.box >= KNOWN_FROM_BOX else "learning"


def _title(row: Row) -> str:
    """The title of the part that the row belongs in, such as `Soft, 3 cards`."""
    words = ["Bonus hands" if row.bonus else _KINDS[row.kind]]
    if row.cards and not row.bonus:
        words.append(f"{row.cards} cards")
    if row.free:
        words.append("free hands")
    return ", ".join(words)


def _label(row: Row) -> str:
    """The row's total or card. A bonus hand is `6,7♠` in spades, and `6,7s` in any one suit."""
    if not row.bonus:
        return row.label
    first, second = BONUS_HANDS[row.kind, row.hand]
    return f"{first},{second}{_SUITS.get(row.bonus, '')}"


def _is_exposed_soft(column: Column) -> bool:
    return isinstance(column, str) and dealer_hands(column)[0].is_soft
