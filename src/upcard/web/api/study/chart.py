"""The chart, what a cell means, the chart in ten rules, and the card that the page prints."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from upcard.analysis.short_chart import has_short_chart
from upcard.engine import BadInput, Move, Rules, legal_moves
from upcard.engine.errors import quoted
from upcard.game.coach.lookup import Figures, Lookup, ask, full_shoe_basis
from upcard.game.coach.reasons import dealer_words, why
from upcard.game.counter import betting_of
from upcard.game.records.edges import edge_in_words
from upcard.game.settings import Settings
from upcard.game.view.words import move_label, one_in
from upcard.reports.chart.layout import Block, Layout, lay_out, made_for
from upcard.reports.chart.squares import COLOURS, Square
from upcard.solver.answers import answers_for, saved_answers
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation
from upcard.strategy.rows import Column, Row, column_heading, dealer_hands, example_of
from upcard.tables import Table
from upcard.web.api.study.answering import move_bars, note_on_bars, pictured
from upcard.web.api.visitor import Visitor


class CellAsked(Struct):
    rows: str  # a line of the chart may stand for several, with commas between
    column: str


def chart(visitor: Visitor) -> object:
    return _from_answers(visitor, _chart_page)


def cell(visitor: Visitor, asked: CellAsked) -> object:
    return _from_answers(visitor, _explained, asked)


def counters_card(visitor: Visitor) -> object:
    """The card with the count, index plays and bets of the player's settings."""
    return ask(visitor.solver, _counters_card, visitor.table, visitor.settings)


def ten_rules(visitor: Visitor) -> object:
    return ask(visitor.solver, _rules_page, visitor.table)


def chart_data(
    table: Table, chart: Chart, ringed: Iterable[tuple[Row, Column]] = ()
) -> dict[str, object]:
    """A plain chart as the page draws it, with a ring round some cells."""
    names = [f"{_row_id(row)} v {column_heading(column)}" for row, column in ringed]
    return card_data(lay_out(table, chart)) | {"ringed": names}


def card_data(layout: Layout) -> dict[str, object]:
    """A layout as the page draws it, on the screen or on paper."""
    return {
        "title": layout.title,
        "rules": layout.rules,
        "subtitle": layout.subtitle,
        "parts": [
            {"title": part.title, "blocks": [*map(_block, part.blocks)]} for part in layout.parts
        ],
        "legend": [_square(square) | {"meaning": meaning} for square, meaning in layout.legend],
        "notes": layout.notes,
        "strips": [strip._asdict() for strip in layout.strips],
    }


def _from_answers(visitor: Visitor, page: Callable[..., object], *args: object) -> object:
    """Calls `page(table, *args)`: here if the table has been solved, or else in the solver."""
    table = visitor.table
    if saved_answers(table.rules):
        return page(table, *args)
    return visitor.study.ask(page, table, *args)


def _chart_page(table: Table) -> dict[str, object]:
    answers = answers_for(table.rules)
    return {
        "chart": chart_data(table, answers.chart),
        "edge": edge_in_words(answers.basic),
        "can_be_counted": table.rules.cut > 0,
        "has_short_chart": has_short_chart(table.rules),
    }


def _counters_card(lookup: Lookup, table: Table, settings: Settings) -> dict[str, object]:
    rules = table.rules
    if not rules.cut:
        raise BadInput("The cards are shuffled for every round here, so there is nothing to count.")
    basic, (strategy, count) = lookup.answers(rules).chart, lookup.counter(rules, settings)
    bets = betting_of(settings, rules).within(table.house).lines() if table.house.money else []
    return card_data(lay_out(table, basic, strategy.indices, bets, count))


def _rules_page(lookup: Lookup, table: Table) -> dict[str, object]:
    found = lookup.short_chart(table)
    *rules, otherwise = (
        {"colour": COLOURS[Move(move)], "text": text, "reason": reason}
        for move, text, reason in found.lines
    )
    return {
        "title": table.title,
        "heading": found.heading,
        "made_for": made_for(table),
        "rules": rules,
        "otherwise": otherwise,
        "notes": found.notes,
        "cost": found.cost,
    }


def _block(block: Block) -> dict[str, object]:
    lines = [
        {"label": label, "rows": [*map(_row_id, rows)], "squares": [*map(_square, squares)]}
        for label, squares, rows in block.lines
    ]
    columns = [*map(column_heading, block.columns)]
    return {"title": block.title, "columns": columns, "headings": block.headings, "lines": lines}


def _square(square: Square) -> dict[str, object]:
    return {
        "code": square.code,
        "colour": square.colour,
        "changed": square.changed,
        "indices": square.indices,
        "said": square.meaning,
        "exception": f"{square.code} means: {square.meaning}." if square.hits_for else "",
    }


def _row_id(row: Row) -> str:
    """The row's name in an address, such as `free-hard-12-of3`."""
    free, cards = "free" if row.free else "", f"of{row.cards}" if row.cards else ""
    return "-".join(filter(None, (free, row.kind, row.label, cards, row.bonus)))


def _explained(table: Table, asked: CellAsked) -> dict[str, object]:
    """A cell's move, the reason and the values, shown by the commonest row of its line."""
    rules, answers = table.rules, answers_for(table.rules)
    rows = [row for row in answers.chart.rows if _row_id(row) in asked.rows.split(",")]
    columns = [each for each in answers.chart.columns if column_heading(each) == asked.column]
    if not rows or not columns:
        raise BadInput(f"This chart has no cell {quoted(f'{asked.rows} v {asked.column}')}.")
    column, cells = columns[0], answers.cells
    dealt = {row: cells[row, column] for row in rows if (row, column) in cells}
    row = max(dealt, key=lambda row: dealt[row].frequency, default=rows[0])
    hand, dealer = example_of(row), dealer_hands(column)[0]
    legal = legal_moves(rules, hand, dealer.cards[0].value)
    legal = tuple(move for move in legal if move is not Move.SPLIT or row.kind == "pair")
    observation, name = Observation(rules, hand, dealer, legal), str(row)
    shown = {
        "title": f"{name[0].upper()}{name[1:]} against {dealer_words(observation)}",
        "hand": pictured(hand.cards, rules),
        "dealer": pictured(dealer.cards, rules),
    }
    if not legal:
        reason = "This hand has no move left."
        return shown | {"move": "Stand", "why": reason, "values": [], "notes": []}
    values = dict(dealt[row].values) if dealt else answers.move_values(hand, dealer, legal)
    moves = answers.chart.cell(row, column)
    best = next((move for move in moves if move in values), max(values, key=values.__getitem__))
    figures = Figures(values, answers.dealer_chances(dealer)["bust"], full_shoe_basis(rules))
    fallback = f", or else {moves[1]}" if len(moves) > 1 and not hand.doubled else ""
    return shown | {
        "move": move_label(rules, hand, best) + fallback,
        "why": why(observation, best, figures),
        "values": move_bars(rules, hand, values, best),
        "notes": _notes(rules, row, dealt[row].frequency if dealt else 0),
    }


def _notes(rules: Rules, row: Row, frequency: float) -> list[str]:
    averaged = "" if row.kind == "pair" else "averaged over the hands of this row"
    notes = [note_on_bars(averaged, full_shoe_basis(rules))]
    if frequency:
        notes.append(f"It comes up about once in {one_in(frequency)} rounds.")
    return notes
