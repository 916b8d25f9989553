"""The plays in a sheet of indices, whichever way it is laid out: a play a line, or a grid."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from statistics import mode
from typing import NamedTuple

from upcard.engine import Move
from upcard.sheets.cards import card_value, exposed_hand, upcards_in
from upcard.sheets.cells import split_remark, without_remark
from upcard.sheets.grids import are_all_upcards, grid_lines, label_of, upright
from upcard.sheets.hands import MATCHUP, hands_in, is_qualifier
from upcard.sheets.lines import Line, Sheet, account_for, wanted_sheets
from upcard.sheets.moves import code_in
from upcard.sheets.numbers import is_bound, side_in
from upcard.sheets.tables import HAND_ROLES, Cell, Layout, Record, mostly, records
from upcard.strategy.chart import MOVE_OF

INSURANCE = re.compile(r"(?i)\bins(ur(e|ance))?\b")

_VERSUS = re.compile(r"(?i) ?(?:\b|(?<=[\dat]))(?:vs?|versus|against)(?![b-su-z])\.? ?(?=\S)")
_MOVE_FIRST = re.compile(r"(?i)(hit|stand|double(?: down)?|split|surrender)\b[ :]*(?:on )?(.+)")
_ELSE = re.compile(r"(?i)(.+?)[ ,;(]+(?:else|otherwise) ([a-z ]+)\)?")
_INSURES = re.compile(r"(?i)[\d. ]*(\w+ )?ins(ur(e|ance))?\b(?! pays).*\d")
_SENTENCE = re.compile(r"(?i)(.+?(?:vs?\.?|against) ?\w+|(?:\w+ )?ins\w*(?: vs? a\w*)?)[:,]? (.+)")


class WrittenPlay(NamedTuple):
    line: Line
    title: str  # the last one above it
    cells: dict[str, str]  # by role


def written_plays(sheets: list[Sheet]) -> list[WrittenPlay]:
    """Every play that the sheets write down, in grids, lists or sentences."""
    plays: list[WrittenPlay] = []
    for sheet in wanted_sheets(sheets, _holds_indices):
        has_grid = any(are_all_upcards(line.filled) for line in upright([sheet])[0].lines)
        sentences = {line: _sentence(line) for line in sheet.lines if has_grid or _is_prose(line)}
        rest = Sheet(sheet.name, [line for line in sheet.lines if not sentences.get(line)])
        titles = [line for line in rest.lines if len(line.filled) < 3 and not _names_a_play(line)]
        found = list(_from_grids(rest, titles)) if has_grid else []
        plays += found or map(_written, _from_list(rest))
        for line, cells in sentences.items():
            if cells:
                plays.append(_written(Record(line, _title_of(line, titles) or sheet.name, cells)))
    return plays


@lru_cache(256)
def move_in(text: str) -> Move | None:
    """The first move that a cell names, which may be to take or decline insurance."""
    text = found[1] if (found := _ELSE.fullmatch(text)) else text
    plain = split_remark(text)[0].lower()
    if re.fullmatch(r"decline|never|(no|never|don'?t|do not)( take)?( ins\w+|(?<=take))", plain):
        return Move.DECLINE
    if re.fullmatch(r"((take|buy) )?ins(ur(e|ance))?|take( it)?|buy|i", plain):
        return Move.INSURE
    return MOVE_OF.get((code_in(text) or "?")[0])


def _holds_indices(sheet: Sheet) -> bool:
    tops = ({*map(_LAYOUT.role_of, line.cells)} for line in sheet.lines[:20])
    return bool(
        re.search("(?i)index|indices|deviation|illustrious|i18|fab", sheet.name)
        or any("index" in roles and roles & {"upcard", "play"} for roles in tops)
        or any(MATCHUP.search(line.cell(0)) and _is_play(line) for line in sheet.lines)
    )


def _title_of(line: Line, titles: list[Line]) -> str:
    return next((title.text for title in reversed(titles) if title.number < line.number), "")


def _from_grids(sheet: Sheet, titles: list[Line]) -> Iterator[WrittenPlay]:
    """The plays of grids with an index in some cells, and perhaps plain moves in the others."""
    sheet = upright([sheet])[0]
    rows = grid_lines(sheet, lambda text: _has_index(text) or code_in(text), all_upcards=True)
    for line, section, label, cells in rows:
        for dealer, text in cells:
            if text and not code_in(text):
                found = {"hand": label, "upcard": str(dealer)} | _index_and_moves(text)
                yield WrittenPlay(line, section or _title_of(line, titles), found)
    if rows:
        used = [row.line for row in rows]
        account_for(sheet.lines, used, lambda line: _INSURES.match(line.text), "Insurance,3+")


def _is_prose(line: Line) -> bool:
    """Whether the line is one cell, or words that have been cut apart at their spaces."""
    return len(line.filled) == 1 or "at" in line.cells or any(c.endswith(":") for c in line.cells)


def _sentence(line: Line) -> list[Cell]:
    """The cells of a play such as `Take insurance at 3+` or `Stand 16 vs 10 at 0 or more`."""
    found = _SENTENCE.fullmatch(line.text)
    if found and not line.is_comment and _has_index(found[2]):
        return [Cell("hand", "", found[1]), Cell("index", "", found[2])]
    return []


def _from_list(sheet: Sheet) -> list[Record]:
    """The records of tables with a play on each line, without a first column of ranks."""
    widths = [len(line.cells) for line in sheet.lines if _LAYOUT.is_header(line)]
    width = mode(widths or [len(line.cells) for line in sheet.lines] or [0])
    lines = [_rejoined(line) if len(line.cells) > width else line for line in sheet.lines]
    plays = list(filter(_is_play, lines))
    if len(plays) > 3 and all(line.cell(0) == str(rank) for rank, line in enumerate(plays, 1)):
        unranked = {line: line.with_cells(["", *line.cells[1:]]) for line in plays}
        lines = [unranked.get(line, line) for line in lines]
    contents = dict(_LAYOUT.contents)
    if any(_is_matchup(cell) for line in plays for cell in line.cells):
        del contents["upcard"]  # so that a column of indices is not taken for one
    if any(len(line.filled) > 2 for line in takewhile(lambda line: not _is_play(line), lines)):
        del contents["otherwise"]  # under unknown headings, either of two moves could be the play
    return records(Sheet(sheet.name, lines), _LAYOUT._replace(contents=contents))


def _rejoined(line: Line) -> Line:
    """Mends a hand such as 10,10 or A,8 that was typed without quotes, and so cut in two."""
    for at in range(len(line.cells) - 2):
        first, second, *rest = line.cells[at:]
        card, *versus = _VERSUS.split(second)
        is_hand = card_value(card) and (first == card or first.upper() == "A")
        if is_hand and (versus or (upcards_in(rest[0]) and any(map(is_bound, rest[1:])))):
            return line.with_cells([*line.cells[:at], f"{first},{second}", *rest])
    return line


def _written(record: Record) -> WrittenPlay:
    """The record's cells by role, with what its headings and its remarks add to them."""
    line = record.line
    with line.blamed():
        if _INSURES.match(line.text) and not any(cell.heading for cell in record.cells):
            return WrittenPlay(line, record.title, _insurance(line))
        roles = {cell.role for cell in record.cells} - {*HAND_ROLES, "note"}
        cells = {role: record.cell(role).text for role in sorted(roles)}
        said = _from_headings(record) | _index_and_moves(cells.pop("index", "")) | _hand(record)
    if found := _ELSE.fullmatch(cells.get("play", "")):
        cells["play"], said["usual"] = found.groups()
    said |= {role: text for role, text in cells.items() if text or role not in said}
    return WrittenPlay(line, record.title, said)


def _insurance(line: Line) -> dict[str, str]:
    """The parts of an insurance play, whose cells need not line up with the other plays'."""
    if sentence := _sentence(line):
        return {"hand": "insurance"} | _index_and_moves(sentence[1].text)
    moves = [cell for cell in line.filled if move_in(cell) and cell.lower() != "insurance"]
    index = [cell for cell in line.filled if re.search(r"\d", cell)][-1]
    return dict(zip(("play", "otherwise"), moves, strict=False), hand="insurance", index=index)


def _hand(record: Record) -> dict[str, str]:
    """The hand, and the upcard and move if its cell has them too, as `Stand 16 vs 10` does."""
    said, described = {}, []
    for heading, text in record.hand_cells():
        if INSURANCE.search(text):
            return {"hand": "insurance"}
        if len(parts := _VERSUS.split(text)) == 2:
            text = parts[0]
            said["upcard"], remark = split_remark(parts[1])
            if move_in(remark):
                said["play"] = remark
            elif re.search(r"cards?\b", remark) or is_qualifier(remark):
                text += f" {remark}"
            elif without_remark(parts[1]) == parts[1]:
                said["upcard"] = parts[1]  # the remark may change the move, so it is refused
            if found := _MOVE_FIRST.fullmatch(text):
                said["play"], text = found.groups()
        described.append((heading, text))
    return said | {"hand": label_of(described)[0]}


def _from_headings(record: Record) -> dict[str, str]:
    """The move or side that headings give to every line: `Surrender at`, `Play at or below`."""
    said = {}
    for heading in (cell.heading for cell in record.cells if cell.role in ("index", "play")):
        if found := _MOVE_FIRST.fullmatch(heading):
            said["play"] = found[1]
        if re.search(r"(?i)\b(or|and) (below|under|less|lower)|<=|≤", heading):
            said["side"] = "<="
        elif found and re.search(r"(?i)below|under|<", heading):
            said["side"] = "<"
    return said


def _index_and_moves(text: str) -> dict[str, str]:
    """The parts of `3+`, `S>=3`, `Stand at 3 or more, else hit` or `3 (surrender)`, by role."""
    parts = {}
    if found := _ELSE.fullmatch(text):
        text, parts["usual"] = found.groups()
    move = "(?P<play>[A-Za-z]+(?: down)?)"
    for pattern in (rf"{move}:? ?(?P<index>.+)", rf"(?P<index>.+?)[ :,(]+{move}\)?"):
        found = re.fullmatch(pattern, text)
        if found and move_in(found["play"]) and is_bound(found["index"]):
            return parts | found.groupdict()
    return parts | {"index": text}


@lru_cache(1024)
def _has_index(text: str) -> bool:
    return is_bound(_index_and_moves(text)["index"])


def _is_matchup(text: str) -> bool:
    return bool(_VERSUS.search(text)) and len(split_remark(text)[0]) < 25


@lru_cache(1024)
def _is_hand(text: str) -> bool:
    return bool(hands_in(text) or _is_matchup(text) or INSURANCE.search(text))


def _is_play(line: Line) -> bool:
    """Whether the line has a hand, an upcard and an index, or insures at an index."""
    if any(map(MATCHUP.search, line.cells)) or _INSURES.match(line.text):
        return any(map(_has_index, line.filled))
    parts = [cell for cell in line.filled if hands_in(cell) or upcards_in(cell) or _has_index(cell)]
    return len(parts) > 2 and any(map(hands_in, parts))


def _names_a_play(line: Line) -> bool:
    first, *others = line.filled
    has_index = any(map(_has_index, others))
    starts_play = re.search(r"\d", first) and has_index
    is_faulty_play = any(map(move_in, others)) and (_is_hand(first) or is_qualifier(first))
    says_hand = hands_in(first) or MATCHUP.search(line.text) or _INSURES.match(line.text)
    return bool(says_hand or starts_play or is_faulty_play)


_LAYOUT = Layout(
    headings={
        "system": r"^(count(ing)? )?system$",
        "deck_estimate": r"^deck estimate$",
        "rounding": r"^rounding$",
        "start_count": r"^start count$",
        "table": r"^table$",
        "note": r"^(#|no\.?|rank|order|id|priority|worth|key|ev)$|note|comment|desc|expla|gain\b|%",
        "otherwise": r"otherwise|else|^(if |when |play |action )?(below|under)|< ?index",
        "usual": r"basic|normal|default|usual|\bbs\b|instead of",
        "play": r"play$|action|move|deviation|decision|^do$|then|above",
        "upcard": r"dealer|up ?card|^up$|^vs?\.?$|against",
        "index": r"index|indices|count|\b[tr]c\b|threshold|trigger",
        "side": r"direction|operator|compar|sign|condition",
        "kind": r"kind|type|category|^(is )?(soft|pair)|^cards$|bonus|stake",
        "hand": r"hand|player|total|you|situation",
    },
    contents={
        "qualifier": mostly(is_qualifier),
        "hand": mostly(_is_hand),
        "play": mostly(lambda text: move_in(text) and text.lower() != "insurance"),
        "otherwise": mostly(move_in),
        "upcard": mostly(lambda text: upcards_in(text) or exposed_hand(text)),
        "index": mostly(_has_index),
        "side": mostly(side_in),
    },
    is_row=_is_play,
    matters=_names_a_play,
    example="16 v 10,0,stand",
)
