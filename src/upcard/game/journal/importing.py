"""Visits from a CSV file or a workbook, laid out as people keep them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from upcard.engine import BadInput
from upcard.engine.errors import counted, quoted
from upcard.engine.money import DOLLAR, in_dollars
from upcard.game.journal.reading import BETTING_FIELDS, FIELDS, PLAY_FIELDS, VisitDraft, VisitReader
from upcard.game.journal.values import order_of_dates, read_amount, read_result
from upcard.sheets.cells import NO_VALUE, refusal
from upcard.sheets.lines import Line
from upcard.sheets.lists import role_of
from upcard.sheets.reading import read_sheets
from upcard.store.visits import Visit
from upcard.tables.loading import BUILT_IN

# What a column holds, by the first of these that is found in its heading.
_ROLES = {
    "win_per_hour": r"^win per hour$",
    "sd_per_hour": r"^sd per hour$",
    "rounds_per_hour": r"^(rounds|hands) ?(per|an|/) ?h",
    "unused": r"running|cumul|to date|so far|balance|bankroll|expect|\bev\b|rate|per h|/ ?h|%"
    r"|hourly|\bcomps?\b|\btips?\b|start|\bend\b|\bm(in|ax)(imum)?\b(?!\))|table (no|num|#)",
    "date": r"date|^(day|when)$",
    "note": r"note|comment|remark|memo",
    "minutes": r"minutes|\bmins?\b",
    "hours": r"hour|\bhrs?\b|duration|length|^time( played| spent)?$|^h$",
    "rebuy": r"\bre\W?(buy|load)|\badd\W?on|\btop\W?up",
    "buy_in": r"(buy|bought|cash|money)\W?in|^in$",
    "cash_out": r"(cash|cashed|money)\W?out|^out$",
    "result": r"result|\bnet\b|profit|\bp ?[&/n] ?l\b|\bw ?/ ?l\b|\+ ?/ ?-|outcome|amount"
    r"|w[io]n.*los|gain.*los",
    "won": r"^(won|wins?|winnings)\b",
    "lost": r"^(lost|loss|losses)\b",
    "side": r"\bside",
    "bets": r"^bets$|ramp|bets? by count",
    "bet": r"\bbet\b|stake|wager",
    "count": r"^count|system",
    "others": r"other",
    "spots": r"spots",
    "table": r"table|game|rules",
    "place": r"place|casino|location|where|venue",
}
_WORDS = ("place", "note")  # these may have several columns, which are joined
_OUTCOMES = ("result", "won", "lost", "cash_out")
_TOTAL = re.compile(r"(?i)((grand|sub)\W?)?(totals?|sum|average|avg)\b")
_LEAST_REBUY = 10 * DOLLAR
_LATE_IN_THE_DAY = re.compile(r"(1[3-9]|2[0-3]):\d\d")
_HEADINGS = "Date, Table, Hours, Bet and Result"

_Columns = dict[str, list[int]]  # by role


class Imported(NamedTuple):
    drafts: list[VisitDraft]
    repeated: int  # visits in the file that the journal already has, and that are left out

    def __str__(self) -> str:
        added = f"Added {counted(len(self.drafts), 'visit')}."
        if not self.repeated:
            return added
        were = "was" if self.repeated == 1 else "were"
        return f"{added} {self.repeated:,} {were} in the journal already."


def read_journal_file(
    path: Path, saved: Sequence[Visit], reader: VisitReader, defaults: Mapping[str, str]
) -> Imported:
    """Reads every visit in the file, or refuses the first line that cannot be one.

    `defaults` may give the table and the bet, for rows that do not.
    """
    rows = [row for sheet in read_sheets(path, "") for row in _rows(sheet.lines)]
    if not rows:
        raise BadInput(f"{path} has no visits under headings such as {_HEADINGS}.")
    date_order = order_of_dates(cells.get("date", "") for _, cells in rows)
    last = saved[-1] if saved else None
    not_yet_met = Counter(map(_identity, saved))
    drafts = []
    for line, cells in rows:
        with line.blamed():
            typed = _fields(cells, defaults)
            known = _with_kept_figures(typed, cells)
            draft = reader.read(typed, last=last, known=known, date_order=date_order)
        last = draft.visit
        if not_yet_met[_identity(last)]:
            not_yet_met[_identity(last)] -= 1
        else:
            drafts.append(draft)
    return Imported(drafts, len(rows) - len(drafts))


def _rows(lines: list[Line]) -> Iterator[tuple[Line, dict[str, str]]]:
    """Each line under the headings that is no title and no total, with its cells by role."""
    columns: _Columns = {}
    above: list[Line] = []
    for line in lines:
        if headed := _columns_headed_by(line):
            columns = headed
        elif not columns:
            above.append(line)
        elif not (line.is_comment or _TOTAL.match(line.filled[0]) or _is_title(line, columns)):
            yield line, _cells(line, columns)
    for line in above:
        if len(line.filled) > 2 and re.match(r"\d+[-/.]\d+[-/.]\d", line.text):
            raise line.refusal(f"This visit has no headings above it, such as {_HEADINGS}.")


def _columns_headed_by(line: Line) -> _Columns:
    """The columns of each role, if this line is the headings."""
    roles = [role_of(cell, tuple(_ROLES.items())) for cell in line.cells]
    has_figures = any(re.fullmatch(r"[^a-zA-Z]*\d[^a-zA-Z]*", cell) for cell in line.cells)
    if has_figures or len(set(roles) - {"", "unused"}) < 2 or not set(roles) & set(_OUTCOMES):
        return {}
    columns: _Columns = {}
    for column, role in enumerate(roles):
        if role in (*_OUTCOMES, "buy_in", "bet") and re.search(r"(?i)\bunits\b", line.cell(column)):
            raise line.refusal(f"{quoted(line.cell(column))} is in units. Give it in dollars.")
        if role in columns and role not in _WORDS:
            both = f"{quoted(line.cell(columns[role][0]))} and {quoted(line.cell(column))}"
            raise line.refusal(f"The columns {both} could both be the {role}. Rename one.")
        if role not in ("", "unused"):
            columns.setdefault(role, []).append(column)
    return columns


def _cells(line: Line, columns: _Columns) -> dict[str, str]:
    return {role: ", ".join(filter(None, map(line.cell, columns[role]))) for role in columns}


def _is_title(line: Line, columns: _Columns) -> bool:
    """Whether it is one cell of words, such as a month's name, or only a spreadsheet's workings."""
    if len(line.filled) == 1 and line.cells[0] and not re.match(r"\d+[-/.]", line.text):
        return True
    return not any(_cells(line, columns).values())


def _fields(cells: dict[str, str], defaults: Mapping[str, str]) -> dict[str, str]:
    """A row's cells as the fields of a visit."""
    for role, cell in cells.items():
        if NO_VALUE.fullmatch(cell) and role not in _WORDS:
            raise refusal(cell, f"the {role}", "")
    if cells.get("date") == "":
        raise BadInput("This visit has no date.")
    typed = {name: cells[name] for name in FIELDS if cells.get(name)}
    if "hours" not in typed and cells.get("minutes"):
        typed["hours"] = f"{cells['minutes']} min"
    if duration := re.fullmatch(r"(\d+:\d\d):\d\d", typed.get("hours", "")):
        typed["hours"] = duration[1]
    if _LATE_IN_THE_DAY.fullmatch(typed.get("hours", "")):
        raise BadInput(f"{typed['hours']} could be a time of day. Write the hours, like 2.5.")
    if "result" not in typed and (result := _result_from_parts(cells)) is not None:
        typed["result"] = str(in_dollars(result))
    if "table" not in typed and not defaults.get("table"):
        raise BadInput("This visit names no table. Add a Table column, or give one for all.")
    typed.setdefault("table", defaults.get("table", ""))
    if not typed.keys() & BETTING_FIELDS:
        typed["bet"] = defaults.get("bet", "")
    return typed


def _result_from_parts(cells: dict[str, str]) -> int | None:
    """The result, from columns for the buy-in and the cash-out, or for wins and losses."""
    if cells.get("buy_in") and cells.get("cash_out"):
        rebuy = abs(read_result(cells.get("rebuy") or "0"))
        if 0 < rebuy < _LEAST_REBUY:
            raise BadInput("The rebuy could be a number of times. Write the dollars in all.")
        return read_amount(cells["cash_out"]) - abs(read_result(cells["buy_in"])) - rebuy
    if cells.get("won") or cells.get("lost"):
        return read_result(cells.get("won") or "0") - abs(read_result(cells.get("lost") or "0"))
    return None


def _with_kept_figures(typed: dict[str, str], cells: dict[str, str]) -> Visit | None:
    """A visit with the hourly figures that Upcard exported, for a table that is not built in.

    Its file may have changed since, or be on another computer.
    """
    with suppress(KeyError, ValueError):
        win, sd = (float(cells[role].replace(",", ".")) for role in ("win_per_hour", "sd_per_hour"))
        if typed["table"] not in BUILT_IN and isfinite(win) and 0 <= sd < 1e12:
            play = {name: typed[name] for name in PLAY_FIELDS if typed.get(name)}
            return Visit(date.min, typed["table"], typed["table"], 1, 0, play, win, sd)
    return None


def _identity(visit: Visit) -> tuple[object, ...]:
    """What a row must share with a saved visit to be taken for it."""
    return visit.date, visit.table, round(visit.hours, 3), visit.result, visit.place.casefold()
