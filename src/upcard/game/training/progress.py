"""Progress: the chart, coloured by what the player knows, and the edge that it would give them."""

from collections import Counter
from collections.abc import Container
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine import Hand, Move, Rules, dealer_draws
from upcard.game.coach.lookup import FULL_SHOE, Lookup
from upcard.game.training.memory import KNOWN_FROM_BOX, Memory, Recall
from upcard.game.training.strategy_drills import topics_for
from upcard.game.training.syllabus import Syllabus, syllabus, table_mistakes, topic_name
from upcard.store.verdicts import Record
from upcard.strategy.chart import LETTERS, Cell, Chart, cell_of, code_of
from upcard.strategy.rows import Column, Row, column_label

Knowledge = Literal["new", "missed", "learning", "known"]

_LABELS: dict[Knowledge, str] = {
    "known": "known",
    "learning": "learning",
    "missed": "missed",
    "new": "not asked yet",
}
_KINDS = {"hard": "Hard", "soft": "Soft", "pair": "Pairs", "rescue": "After a double"}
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
    parts: list[ChartPart]
    tally: dict[Knowledge, int]
    labels: dict[Knowledge, str]  # the key to the colours
    codes: str  # and to the letters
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
    """`memories` has the table's own, and those of drills that add a rule to it."""
    course = syllabus(lookup, rules)
    memory = memories[rules].feed(table_mistakes(lookup, records, rules))
    parts = _parts(course, memory, course.hands)
    tally = Counter(dict.fromkeys(_LABELS, 0))
    tally.update(cell.knowledge for part in parts for row in part.rows for cell in row.cells)
    for changed, its_memory in memories.items():
        if changed != rules and its_memory.asked:
            parts += _added_parts(syllabus(lookup, changed), its_memory, rules)
    own, best = _own_chart(course, memory), course.answers.basic
    exact = lookup.chart_return(rules, own)
    today = best - _cell_by_cell_loss(course, own) if exact is None else exact
    figure = f"about {today:+.1%}" if exact is None else f"{today:+.2%}"
    fresh = f" {FULL_SHOE}" * bool(rules.shoe_size)
    unasked = " Hands not asked yet count as played the dealer's way." * bool(tally["new"])
    return Progress(
        parts,
        dict(tally),
        _LABELS,
        f"{_LETTERS}. A small letter: if you may not.",
        today,
        best,
        f"Your edge today is {figure}{fresh}; the whole chart gives {best:+.2%}.{unasked}",
        drills,
    )


def _parts(course: Syllabus, memory: Memory, rows: Container[Row]) -> list[ChartPart]:
    chart, parts = course.answers.chart, dict[str, list[ChartRow]]()
    for row, cells in chart.rows.items():
        if row in rows:
            recalls = (memory.topics.get(topic_name(row, column)) for column in chart.columns)
            coloured = list(map(ChartCell, map(code_of, cells), map(_knowledge, recalls)))
            parts.setdefault(_title(row), []).append(ChartRow(_label(row), coloured))
    columns = list(map(_heading, chart.columns))
    return [ChartPart(title, columns, its_rows) for title, its_rows in parts.items()]


def _added_parts(course: Syllabus, memory: Memory, own: Rules) -> list[ChartPart]:
    """The rows of a drill that the table itself has no rule for."""
    drill = "surrender" if course.rules.surrender != own.surrender else "pairs"
    parts = _parts(course, memory, {topic.row for topic in topics_for(drill, course)})
    return [replace(part, title=f"{part.title} ({drill} drill)") for part in parts]


def _own_chart(course: Syllabus, memory: Memory) -> Chart:
    chart = course.answers.chart
    played = {
        row: [
            _played(course.rules, hands[0], cell, memory.topics.get(topic_name(row, column)))
            for column, cell in zip(chart.columns, chart.rows[row], strict=True)
        ]
        for row, hands in course.hands.items()
    }
    return Chart({**chart.rows, **played}, chart.columns)


def _cell_by_cell_loss(course: Syllabus, own: Chart) -> float:
    """An estimate, for want of a solver: it takes each error as if it were the only one."""
    answers, loss = course.answers, 0.0
    for (row, column), (frequency, values) in answers.cells.items():
        right, made = (
            next((values[move] for move in chart.cell(row, column) if move in values), 0)
            for chart in (answers.chart, own)
        )
        loss += frequency * (right - made)
    return loss


def _played(rules: Rules, hand: Hand, right: Cell, recall: Recall | None) -> Cell:
    """What the player would do today."""
    if not recall:
        return (Move.HIT if dealer_draws(rules, hand) and not hand.doubled else Move.STAND,)
    if not recall.wrong:
        return right
    return cell_of([recall.wrong, right[-1]])


def _knowledge(recall: Recall | None) -> Knowledge:
    if not recall:
        return "new"
    if recall.wrong:
        return "missed"
    return "known" if recall.box >= KNOWN_FROM_BOX else "learning"


def _title(row: Row) -> str:
    kind = "Bonus hands" if row.bonus else _KINDS[row.kind]
    cards = f", {row.cards} cards" if row.cards and not row.bonus else ""
    return f"{kind}{cards}{', free hands' * row.free}"


def _label(row: Row) -> str:
    """`6,7♠` for a bonus hand in spades, and `6,7s` in another one suit."""
    return str(row).split()[0] + _SUITS.get(row.bonus, "") if row.bonus else row.label


def _heading(column: Column) -> str:
    return column_label(column).replace("hard ", "").replace("soft ", "s")
