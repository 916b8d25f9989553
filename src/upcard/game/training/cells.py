"""A cell of a table's chart, explained."""

from random import Random

from msgspec import Struct

from upcard.engine import BadInput, Rules
from upcard.engine.money import DOLLAR
from upcard.game.coach.advice import Worth, explain, label_of, name_of, worths
from upcard.game.coach.judge import Ruling
from upcard.game.coach.lookup import Lookup
from upcard.game.training.strategy_drills import example_of
from upcard.game.training.syllabus import syllabus, topic_name
from upcard.strategy.rows import Column, Row

_PRICED_AT = 100 * DOLLAR


class CellExplanation(Struct, frozen=True):
    title: str  # "hard 16 v T"
    headline: str  # "Surrender, or else hit"
    why: str
    example: str  # "T,6": the hand that the reason and the values are for
    values: tuple[Worth, ...]  # on a bet of $100
    basis: str
    how_often: str


def explain_cell(lookup: Lookup, rules: Rules, row: Row, column: Column) -> CellExplanation:
    """Ask it through `consult`, which answers at once if the table is solved."""
    course = syllabus(lookup, rules)
    topic = next((each for each in course.topics if each[:2] == (row, column)), None)
    if not topic:
        raise BadInput(f"No move is ever made on {topic_name(row, column)} at this table.")
    decision, figures = example_of(course, topic, Random(0))
    chart = course.answers.chart
    move = chart.choose(decision)
    cell = chart.cell(row, column)
    fallbacks = cell[cell.index(move) + 1 :] if move in cell else ()
    chance = course.answers.cells[row, column].frequency
    return CellExplanation(
        topic.name,
        ", or else ".join([label_of(decision, move), *(name_of(decision, m) for m in fallbacks)]),
        explain(decision, Ruling(move, "chart"), figures),
        ",".join(map(str, decision.hand.cards)),
        worths(decision, figures, move, _PRICED_AT),
        figures.basis,
        f"It comes up about once in {float(f'{1 / chance:.2g}'):,.0f} rounds."
        if chance > 1e-9
        else "It hardly ever comes up if you follow the chart.",
    )
