"""From the rows of a user's chart to a complete `Chart`."""

import re
from collections import defaultdict
from collections.abc import Callable

from upcard.engine import BadInput, Hand, Move, Rules
from upcard.sheets.cells import refusal
from upcard.sheets.grids import GridLine
from upcard.sheets.hands import hands_in, kind_of
from upcard.sheets.lines import Line
from upcard.sheets.moves import code_in
from upcard.sheets.reading import Source, name_of, read_sheets_of
from upcard.strategy.chart import MOVE_OF, Cell, Chart, cell_from
from upcard.strategy.files.layouts import chart_rows, is_workings
from upcard.strategy.rows import (
    DOUBLED_SOFT_TOTALS,
    EXPOSED,
    HANDS,
    RESCUE_TOTALS,
    UPCARDS,
    Column,
    Row,
    column_heading,
    dealer_hands,
    example_of,
    total_row,
)

BasicChart = Callable[[Rules], Chart]
_Codes = dict[Row, dict[Column, str]]

MAX_PLAYS = 50_000  # a range counts once for each of its hands

_PLAYED = {**HANDS, "rescue": RESCUE_TOTALS, "doubled soft": DOUBLED_SOFT_TOTALS}
_ALWAYS_HIT, _NEVER_BUSTS = 8, 11  # hard totals
_STANDS_FROM = {"hard": 17, "soft": 19}
_KEY = re.compile(r"(?i)(?<![^\s,;(=])([hsdpr]) ?(?:[=:]|- ) ?([a-z]{3,})")  # S = Split
_MOVES_ADVICE = (
    "Write H (hit), S (stand), P (split), Dh or Ds (double, else hit or stand), or Rh, Rs or Rp "
    "(surrender, else hit, stand or split)."
)


def read_chart(
    source: Source, rules: Rules | None = None, basic: BasicChart | None = None
) -> Chart:
    """The chart in a file, dict, list or frame. A bare `D` or `R` falls back on `basic`'s."""
    name, rules = name_of(source, "The chart"), rules or Rules()
    sheets = read_sheets_of("chart", source, name, is_spare=is_workings)
    for line in (line for sheet in sheets for line in sheet.lines if not line.is_comment):
        _check_key(line)
    rows = chart_rows(sheets)
    if not rows:
        raise BadInput(
            f"{name} has no header, or no hands under it. Put the dealer's cards above the "
            "moves, like Hand,2,3,4,5,6,7,8,9,10,A"
        )
    if sum(len(hands_in(row.label) or ()) * len(row.cells) for row in rows) > MAX_PLAYS:
        raise BadInput(f"{name} has too many plays: the limit is {MAX_PLAYS:,}.")
    codes, surrenders = _written_codes(rows, rules)
    columns = _columns(codes, name)
    _fill_obvious_rows(codes, columns, name)
    _fill_pairs_and_surrenders(codes, columns, surrenders)
    cells = {
        row: [_cell(row, column, codes[row][column], rules, basic) for column in columns]
        for row in codes
    }
    return Chart(cells, columns)


def parse_rows(label: str, section: str = "") -> list[Row]:
    """The chart's rows for the hands that a label names, but for those that need no decision."""
    if not label:
        raise BadInput("The hand is missing. Write it before its moves, like 16, A,7 or 8,8.")
    hands = hands_in(label, kind_of(section))
    rows = [Row(*hand) for hand in hands or () if hand.number in _PLAYED[hand.kind]]
    if hands is not None and all(row.can_be_dealt for row in rows):
        return rows
    kind = kind_of(label) or kind_of(section) or ""
    like = {"soft": "18 or A,7", "pair": "8, T, A or 8,8"}.get(kind, "16, 5-8, 17+, A,7 or 8,8")
    raise refusal(label, "a hand that Upcard knows", f"Write it like {like}.")


def _check_key(line: Line) -> None:
    """Refuses a key that gives a letter another meaning than the one that it is read with."""
    text = "=".join(line.filled) if len(line.filled) == 2 else line.text
    for letter, word in _KEY.findall(text):
        if code_in(word) not in (None, "Y", "N", letter.upper()):
            raise line.refusal(
                f"The key says that {letter} is {word}, but Upcard reads it as "
                f"{MOVE_OF[letter.upper()]}. {_MOVES_ADVICE}"
            )


def _written_codes(lines: list[GridLine], rules: Rules) -> tuple[_Codes, set[tuple[Row, Column]]]:
    """The chart's codes as written, and the cells that a part on surrender gives up."""
    codes: _Codes = defaultdict(dict)
    surrenders = set()
    first_lines: dict[tuple[Row, Column], tuple[str, Line]] = {}
    # A heading over doubles only mentions surrender: it is the title of the whole chart.
    titles = {line.section for line in lines if any("D" in code for code in line.codes)}
    blank_pair = "N" if _only_splits_are_marked(lines) else ""
    for written in lines:
        line, section, label, cells = written
        marks = {code[:1] for code in written.codes}
        in_part = ("surrender" in section and section not in titles) or marks == {"R", ""}
        with line.blamed():
            for row in parse_rows(label, section):
                blank = blank_pair if row.kind == "pair" else ""
                for column, text in cells:
                    code = _code(row, column, text or blank, in_part, rules)
                    if in_part and code.startswith("R"):
                        surrenders.add((row, column))
                    if in_part and code.startswith(("R", "N")):
                        continue
                    known, first = first_lines.setdefault((row, column), (code, line))
                    if known != code:
                        raise BadInput(
                            f"{first.named_from(line)} has other moves for {row} against "
                            f"{column_heading(column)}. Keep one."
                        )
                    codes[row][column] = code
            # A note may say again what the whole line says, as in `Always split aces`.
            only_mark = marks.pop().replace("Y", "P") if len(marks) == 1 else ""
            line.check_notes(f"{label} {MOVE_OF.get(only_mark, '')}", is_of_hand=True)
    return dict(codes), surrenders


def _only_splits_are_marked(lines: list[GridLine]) -> bool:
    """Whether a section on pairs marks its splits, and leaves its other cells blank."""
    codes = [code for line in lines if kind_of(line.section) == "pair" for code in line.codes]
    return codes.count("") >= len(UPCARDS) and {code[:1] for code in codes} <= {"P", "Y", ""}


def _code(row: Row, column: Column, text: str, in_surrender_part: bool, rules: Rules) -> str:
    """The code of one cell at this table. Only a pair's, or a surrender's, can still be N."""

    def refused(reason: object) -> BadInput:
        return BadInput(f"For {row} against {column_heading(column)}, {reason}")

    if not text and not in_surrender_part:
        raise refused("the cell is empty. Fill it in.")
    if not (code := code_in(text or "N")):
        raise refused(refusal(text, "a move that Upcard knows", _MOVES_ADVICE))
    if row.is_doubled:
        if "H" in code or "P" in code:
            raise refused("a doubled hand can only stand (S), be rescued (Rs) or double (Ds).")
        return code.replace("Y", "R").rstrip("SN") + "S"
    code = code.replace("Y", "R" if in_surrender_part else "P")
    if row.kind != "pair" and ("P" in code or (code == "N" and not in_surrender_part)):
        raise refused(f"only a pair's row can say whether to split, as {text!r} does.")
    if code.startswith("P") and len(code) > 1:
        return "P" if rules.double_after_split else code[1:]
    return code


def _columns(codes: _Codes, name: str) -> tuple[Column, ...]:
    """The chart's columns. It is refused if a row lacks one."""
    named = {column for cells in codes.values() for column in cells}
    columns: tuple[Column, ...] = UPCARDS
    if any(isinstance(column, str) for column in named):
        columns = EXPOSED if EXPOSED[-1] in named else EXPOSED[:-1]
    for row, cells in codes.items():
        if missing := [column for column in columns if column not in cells]:
            what = "column" if missing[0] not in named else f"move for {row} against"
            raise BadInput(f"{name} has no {what} {column_heading(missing[0])!r}. Add it.")
    return columns


def _fill_obvious_rows(codes: _Codes, columns: tuple[Column, ...], name: str) -> None:
    """Low totals that are left out hit, and high ones stand. Any other is refused as missing."""
    plain = [row for row in codes if not row.bonus and not row.free]
    lowest = min((row.hand for row in plain if row.kind == "hard"), default=0)
    missing = []
    for row in (Row(kind, total) for kind in ("hard", "soft") for total in HANDS[kind]):
        fewest_cards = (0, 2, 3) if row == Row("hard", 21) else (0, 2)
        if row.is_optional or any(row._replace(cards=cards) in plain for cards in fewest_cards):
            continue
        if row.kind == "hard" and row.hand <= max(_ALWAYS_HIT, min(lowest - 1, _NEVER_BUSTS)):
            codes[row] = dict.fromkeys(columns, "H")
        elif row.hand >= _STANDS_FROM[row.kind]:
            codes[row] = dict.fromkeys(columns, "S")
        else:
            missing.append(str(row))
    if missing:
        shown = "; ".join(missing if len(missing) <= 6 else [*missing[:6], "and more"])
        raise BadInput(f"{name} has no row for {shown}. `upcard chart` writes a complete one.")


def _fill_pairs_and_surrenders(
    codes: _Codes, columns: tuple[Column, ...], surrenders: set[tuple[Row, Column]]
) -> None:
    """Gives a pair that is not split its total's move, and adds the surrenders to both."""
    written = {row.hand for row in codes if row.kind == "pair"}
    needed = UPCARDS if written else [row.hand for row, _ in surrenders if row.kind == "pair"]
    for value in set(needed) - written:
        codes[Row("pair", value)] = dict.fromkeys(columns, "N")
    # Totals come first, so that a pair which goes by its total surrenders with it.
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
    """The code's moves. A bare double or surrender falls back on the table's best other move."""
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
    best = chart.row_for(example_of(row), [Move.SPLIT] if row.kind == "pair" else [])
    others = chart.cell(best, chart.column_for(dealer))
    # A hand that may not double may not surrender either, unless cash is short.
    return (*cell, *(move for move in others if move not in (*cell, Move.SURRENDER)))
