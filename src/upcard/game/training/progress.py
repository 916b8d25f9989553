"""Progress: the chart, coloured by what the player knows, and the edge that it would give them."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from upcard.engine import Hand, Move, Rules, card_of, dealer_draws
from upcard.game.training.memory import KNOWN_FROM_BOX, Memory, Recall
from upcard.game.training.syllabus import syllabus, table_mistakes, topic_name
from upcard.store.queries import Record
from upcard.strategy.chart import LETTERS, UPCARDS, Cell, Chart, Row, cell_of, code_of

Knowledge = Literal["new", "missed", "learning", "known"]

_LABELS: dict[Knowledge, str] = {
    "known": "known",
    "learning": "learning",
    "missed": "missed",
    "new": "not asked yet",
}
_LETTERS = ", ".join(f"{letter} {move}" for move, letter in LETTERS.items())


class ChartCell(Struct, frozen=True):
    code: str  # "Dh"
    knowledge: Knowledge


class ChartRow(Struct, frozen=True):
    label: str
    cells: list[ChartCell]


class ChartPart(Struct, frozen=True):
    title: str  # "Hard", "Soft, 3 cards"
    rows: list[ChartRow]


class Progress(Struct, frozen=True):
    upcards: list[str]
    parts: list[ChartPart]
    tally: dict[Knowledge, int]
    labels: dict[Knowledge, str]  # the key to the colours
    codes: str  # and to the letters
    edge_today: float
    edge_with_chart: float
    summary: str
    drills: list[tuple[str, str]]  # title, score


def progress(
    rules: Rules, memory: Memory, records: list[Record], drills: list[tuple[str, str]]
) -> Progress:
    """This calls the solver, so it runs in the solver."""
    from upcard.solver.study import edge

    course, memory = syllabus(rules), memory.feed(table_mistakes(rules, records))
    parts: dict[str, list[ChartRow]] = {}
    played = dict(course.chart.rows)
    for row, cells in course.chart.rows.items():
        if row not in course.hands:
            continue
        recalls = [memory.topics.get(topic_name(row, upcard)) for upcard in UPCARDS]
        met = list(zip(cells, recalls, strict=True))
        hand = course.hands[row][0]
        played[row] = tuple(_played(rules, hand, cell, recall) for cell, recall in met)
        coloured = [ChartCell(code_of(cell), _knowledge(recall)) for cell, recall in met]
        parts.setdefault(_title(row), []).append(ChartRow(row.label, coloured))
    tally = Counter(dict.fromkeys(_LABELS, 0))
    tally.update(cell.knowledge for rows in parts.values() for row in rows for cell in row.cells)
    today, best = edge(rules, Chart(played)), edge(rules, "basic")
    unasked = " Hands not asked yet count as played the dealer's way." * bool(tally["new"])
    return Progress(
        [str(card_of(upcard)) for upcard in UPCARDS],
        [ChartPart(*part) for part in parts.items()],
        dict(tally),
        _LABELS,
        f"{_LETTERS}. A small letter: if you may not.",
        today,
        best,
        f"Your edge today is {today:+.2%}; the whole chart gives {best:+.2%}.{unasked}",
        drills,
    )


def _played(rules: Rules, hand: Hand, right: Cell, recall: Recall | None) -> Cell:
    """What the player would do today."""
    if not recall:
        return (Move.HIT if dealer_draws(rules, hand) else Move.STAND,)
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
    kind = "Pairs" if row.kind == "pair" else row.kind.capitalize()
    return f"{kind}, {row.cards} cards" if row.cards else kind
