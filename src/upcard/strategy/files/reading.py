"""From the lines of a user's chart to a complete `Chart`."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from upcard.engine import BadInput, Hand, Move, Rules
from upcard.sheets.sheet import Line, read_sheets
from upcard.strategy.chart import Cell, Chart, cell_from
from upcard.strategy.codes import letters_of, parse_code
from upcard.strategy.files.labels import labels_in_context
from upcard.strategy.files.layouts import chart_lines
from upcard.strategy.grid import GridLine
from upcard.strategy.hand_names import parse_hands
from upcard.strategy.rows import (
    EXPOSED,
    HANDS,
    UPCARDS,
    Column,
    Row,
    column_heading,
    dealer_hands,
    example_of,
    total_row,
)

BasicChart = Callable[[Rules], Chart]
Codes = dict[Row, dict[Column, str]]

_ALWAYS_HIT, _NEVER_BUSTS = 8, 11  # hard totals
_STANDS_FROM = {"hard": 17, "soft": 19}


def read_chart(
    path: str | Path, rules: Rules | None = None, basic: BasicChart | None = None
) -> Chart:
    """`basic` derives the table's own chart, on which a bare `D` or `R` falls back."""
    return chart_from(chart_lines(read_sheets(Path(path))), str(path), rules or Rules(), basic)


def chart_from(lines: list[GridLine], source: str, rules: Rules, basic: BasicChart | None) -> Chart:
    if not lines:
        raise BadInput(
            f"{source} has no header, or no hands under it. Put the dealer's cards above the "
            "moves, like Hand,2,3,4,5,6,7,8,9,10,A"
        )
    codes, surrenders = _codes(labels_in_context(lines), rules)
    columns = _columns(codes, source)
    _fill_obvious(codes, columns, source)
    _fill_pairs(codes, columns, surrenders)
    rows = {
        row: [_cell(row, column, cells[column], rules, basic) for column in columns]
        for row, cells in codes.items()
    }
    return Chart(rows, columns)


def _codes(lines: list[GridLine], rules: Rules) -> tuple[Codes, set[tuple[Row, Column]]]:
    """The cells as written, and those that a part on surrender gives up."""
    codes: Codes = defaultdict(dict)
    spare: Codes = defaultdict(dict)  # other moves in a part on surrender, where nothing else says
    first_on: dict[tuple[Row, Column, bool], tuple[str, Line]] = {}
    surrenders = set()
    blank_is_no = _only_splits_are_marked(lines)
    # A heading over doubles only mentions surrender: it is the title of the whole chart.
    doubling = {each.section for each in lines for _, text in each.cells if _doubles(text)}
    for line, section, label, cells in lines:
        is_part = section.is_surrender and section not in doubling
        surrenders_only = is_part or _only_surrenders_are_marked(cells)
        with line.blamed():
            for row in parse_hands(label, section.kind):
                optional = surrenders_only or (blank_is_no and row.kind == "pair")
                for column, text in cells:
                    code = _code(row, column, text or "N" * optional, surrenders_only, rules)
                    place = row, column, surrenders_only
                    known, first = first_on.setdefault(place, (code, line))
                    if known != code:
                        _refuse_twice(row, column, first, line)
                    if not surrenders_only:
                        codes[row][column] = code
                    elif code.startswith("R"):
                        surrenders.add((row, column))
                    if surrenders_only and code != "N":
                        spare[row][column] = code
    whole = [row for row, cells in spare.items() if len(cells) >= len(UPCARDS)]
    return {row: spare[row] | codes[row] for row in [*codes, *whole]}, surrenders


def _doubles(text: str) -> bool:
    return "D" in (letters_of(text) or "")


def _only_surrenders_are_marked(cells: list[tuple[Column, str]]) -> bool:
    return {(letters_of(text) or text)[:1] for _, text in cells} == {"R", ""}


def _only_splits_are_marked(lines: list[GridLine]) -> bool:
    texts = [text for each in lines if each.section.kind == "pair" for _, text in each.cells]
    marks = {(letters_of(text) or "?")[0] for text in texts if text}
    return texts.count("") >= len(UPCARDS) and marks <= {"P", "Y"}


def _code(row: Row, column: Column, text: str, is_surrender: bool, rules: Rules) -> str:
    try:
        if not text:
            raise BadInput("the cell is empty. Fill it in.")
        code = parse_code(text).replace("Y", "R" if is_surrender or row.kind == "rescue" else "P")
        if row.kind == "rescue" and code not in ("R", "RS", "S", "N"):
            raise BadInput("a doubled hand can only stand (S) or be rescued (Rs).")
        if row.kind in ("hard", "soft") and ("P" in code or (code == "N" and not is_surrender)):
            raise BadInput(f"only a pair's row can say whether to split, as {text!r} does.")
    except BadInput as error:
        raise BadInput(f"For {row} against {column_heading(column)}, {error}") from None
    if row.kind == "rescue":
        return "RS" if code.startswith("R") else "S"
    if code.startswith("P") and len(code) > 1:
        return "P" if rules.double_after_split else code[1:]
    return code


def _refuse_twice(row: Row, column: Column, first: Line, line: Line) -> None:
    where = "This line" if first == line else first.named_from(line)
    raise BadInput(f"{where} has other moves for {row} against {column_heading(column)}. Keep one.")


def _columns(codes: Codes, source: str) -> tuple[Column, ...]:
    named = {column for cells in codes.values() for column in cells}
    columns: tuple[Column, ...] = UPCARDS
    if any(isinstance(column, str) for column in named):
        columns = EXPOSED if EXPOSED[-1] in named else EXPOSED[:-1]
    for row, cells in codes.items():
        if missing := [column for column in columns if column not in cells]:
            where = "column" if missing[0] not in named else f"move for {row} against"
            raise BadInput(f"{source} has no {where} {column_heading(missing[0])!r}. Add it.")
    return columns


def _fill_obvious(codes: Codes, columns: tuple[Column, ...], source: str) -> None:
    """Low totals that are left out hit, and high ones stand. Any other is missed."""
    plain = [row for row in codes if not row.bonus and not row.free]
    lowest = min((row.hand for row in plain if row.kind == "hard"), default=0)
    missing = []
    for row in (Row(kind, total) for kind in ("hard", "soft") for total in HANDS[kind]):
        fewest = (0, 2, 3) if row == Row("hard", 21) else (0, 2)
        if row.is_optional or any(row._replace(cards=cards) in plain for cards in fewest):
            continue
        if row.kind == "hard" and row.hand <= max(_ALWAYS_HIT, min(lowest - 1, _NEVER_BUSTS)):
            codes[row] = dict.fromkeys(columns, "H")
        elif row.hand >= _STANDS_FROM[row.kind]:
            codes[row] = dict.fromkeys(columns, "S")
        else:
            missing.append(row)
    if missing:
        shown = "; ".join(map(str, missing[:6])) + "; and more" * (len(missing) > 6)
        raise BadInput(f"{source} has no row for {shown}. `upcard chart` writes a complete one.")


def _fill_pairs(
    codes: Codes, columns: tuple[Column, ...], surrenders: set[tuple[Row, Column]]
) -> None:
    """Totals surrender first, so that a pair which goes by its total surrenders with it."""
    given = {row.hand for row in codes if row.kind == "pair"}
    wanted = set(UPCARDS) - given if given else set()
    for value in wanted | {row.hand for row, _ in surrenders if row.kind == "pair"} - given:
        codes[Row("pair", value)] = dict.fromkeys(columns, "N")
    for row in sorted(codes, key=lambda row: row.kind == "pair"):
        for column, code in codes[row].items():
            if code == "N":
                total = total_row(Hand.of(row.hand, row.hand))
                by_total = codes.get(total._replace(cards=2)) or codes.get(total) or {}
                code = by_total.get(column, "H")
            if (row, column) in surrenders and not code.startswith("R"):
                code = "R" + code.replace("R", "")
            codes[row][column] = code


def _cell(row: Row, column: Column, code: str, rules: Rules, basic: BasicChart | None) -> Cell:
    """A bare double or surrender falls back on the table's best other move."""
    cell = cell_from(code)
    if cell[-1] not in (Move.DOUBLE, Move.SURRENDER):
        return cell
    if not basic:
        raise BadInput(
            f"For {row} against {column_heading(column)}, say what to do instead of {code}."
        )
    chart, dealer = basic(rules), dealer_hands(column)[0]
    if chart.is_exposed and isinstance(column, int):
        dealer = Hand.of(column, 10 if column > 1 else 9)  # the likeliest that is played against
    best = chart.row_for(example_of(row), [Move.SPLIT] * (row.kind == "pair"))
    others = chart.cell(best, chart.column_for(dealer))
    # A hand that may not double may not surrender either, unless cash is short.
    return (*cell, *(move for move in others if move not in (*cell, Move.SURRENDER)))
