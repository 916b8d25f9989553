"""The chart, what a cell means, and the printable card."""

from collections.abc import Iterable

from msgspec import Struct

from upcard.engine import BadInput, Move, legal_moves
from upcard.engine.errors import quoted
from upcard.game.coach.lookup import FULL_SHOE, Figures
from upcard.game.coach.reasons import matchup, why
from upcard.game.records.edges import edge_in_words
from upcard.game.view.words import move_label
from upcard.reports.chart.layout import Block, lay_out
from upcard.reports.chart.squares import Square
from upcard.solver.answers import answers_for
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation
from upcard.strategy.rows import Column, Row, column_heading, dealer_hands, example_of
from upcard.tables import Table
from upcard.web.api.messages import Reply
from upcard.web.api.study.answering import from_answers, move_bars, needs_solver
from upcard.web.api.study.pictured import pictured
from upcard.web.api.visitor import Visitor


class CellAsked(Struct):
    rows: str  # a line of the chart may stand for several, with commas between
    column: str


def chart(visitor: Visitor) -> object:
    return from_answers(visitor, _chart_page, visitor.table, visitor.open_seats.study.is_live)


def cell(visitor: Visitor, asked: CellAsked) -> object:
    return from_answers(visitor, _explained, visitor.table, asked)


def card(visitor: Visitor) -> object:
    study = visitor.open_seats.study
    if not study.is_live:
        raise needs_solver("Drawing the card")
    return study.ask(_card, visitor.table)


def chart_data(
    table: Table, chart: Chart, ringed: Iterable[tuple[Row, Column]] = ()
) -> dict[str, object]:
    layout = lay_out(table, chart)
    return {
        "title": layout.title,
        "rules": layout.rules,
        "parts": [
            {"title": part.title, "blocks": [*map(_block, part.blocks)]} for part in layout.parts
        ],
        "legend": [_square(square) | {"meaning": meaning} for square, meaning in layout.legend],
        "notes": layout.notes,
        "ringed": [f"{_row_id(row)} v {column_heading(column)}" for row, column in ringed],
    }


def _chart_page(table: Table, has_card: bool) -> dict[str, object]:
    answers = answers_for(table.rules)
    shown = chart_data(table, answers.chart)
    return {"chart": shown, "edge": edge_in_words(answers.basic), "has_card": has_card}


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
        "said": square.meaning,
        "exception": f"{square.code} means: {square.meaning}." if square.hits_for else "",
    }


def _row_id(row: Row) -> str:
    parts = ("free" * row.free, row.kind, row.label, row.cards and f"of{row.cards}", row.bonus)
    return "-".join(map(str, filter(None, parts)))


def _explained(table: Table, asked: CellAsked) -> dict[str, object]:
    rules, answers = table.rules, answers_for(table.rules)
    rows = [row for row in answers.chart.rows if _row_id(row) in asked.rows.split(",")]
    columns = [each for each in answers.chart.columns if column_heading(each) == asked.column]
    if not rows or not columns:
        raise BadInput(f"This chart has no cell {quoted(f'{asked.rows} v {asked.column}')}.")
    column = columns[0]
    met = {row: answers.cells[row, column] for row in rows if (row, column) in answers.cells}
    row = max(met, key=lambda row: met[row].frequency, default=rows[0])
    hand, dealer = example_of(row), dealer_hands(column)[0]
    legal = legal_moves(rules, hand, dealer.cards[0].value)
    legal = tuple(move for move in legal if move is not Move.SPLIT or row.kind == "pair")
    moves = answers.chart.cell(row, column)
    shown = {"hand": pictured(hand.cards, rules), "dealer": pictured(dealer.cards, rules)}
    seen = Observation(rules, hand, dealer, legal)
    title = matchup(seen)
    if not legal:
        reason = "This hand has no move left."
        return shown | {"title": title, "move": "Stand", "why": reason, "values": [], "notes": []}
    values = dict(met[row].values) if met else answers.move_values(hand, dealer, legal)
    best = next((move for move in moves if move in values), max(values, key=values.__getitem__))
    basis = FULL_SHOE * bool(rules.shoe_size)
    figures = Figures(values, answers.dealer_chances(dealer)["bust"], basis)
    averaged = ", averaged over the hands of this row" * (row.kind != "pair")
    notes = [f"What each move wins, in bets{averaged}{', ' * bool(basis)}{basis}."]
    if often := met and met[row].frequency:
        notes.append(f"It comes up about once in {float(f'{1 / often:.2g}'):,.0f} rounds.")
    fallback = f", or else {moves[1]}" if len(moves) > 1 and not hand.doubled else ""
    return shown | {
        "title": f"{str(row).capitalize()} against {title.partition(' against ')[2]}",
        "move": move_label(rules, hand, best) + fallback,
        "why": why(seen, best, figures),
        "values": move_bars(rules, hand, values, best),
        "notes": notes,
    }


def _card(table: Table) -> Reply:
    from upcard.reports.chart.picture import chart_figure
    from upcard.reports.pictures import figure_bytes

    figure = chart_figure(lay_out(table, answers_for(table.rules).chart))
    return Reply(200, figure_bytes(figure, "pdf"), "application/pdf", "upcard-chart.pdf")
