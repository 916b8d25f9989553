"""The plays in a sheet of indices, whichever way it is laid out: a play a line, or a grid."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import mode
from typing import NamedTuple

from upcard.engine import BadInput, Move
from upcard.sheets.cards import card_value, upcards_in
from upcard.sheets.cells import split_remark
from upcard.sheets.grids import are_all_upcards, grid_lines, upright
from upcard.sheets.hands import MATCHUP, hands_in, is_qualifier
from upcard.sheets.labels import label_of, section_of
from upcard.sheets.lines import Line, Sheet, account_for
from upcard.sheets.moves import code_in
from upcard.sheets.numbers import is_bound, number_in, side_in
from upcard.sheets.tables import role_of, side_by_side, wanted_sheets
from upcard.strategy.chart import MOVE_OF

INSURANCE = re.compile(r"(?i)\bins(ur(e|ance))?\b")

_VERSUS = re.compile(r"(?i) ?(?:\b|(?<=[\dat]))(?:vs?|versus|against)(?![b-su-z])\.? ?(?=\S)")
_MOVE_FIRST = re.compile(r"(?i)(hit|stand|double(?: down)?|split|surrender)\b[ :]*(?:on )?(.+)")
_ELSE = re.compile(r"(?i)(.+?)[ ,;(]+(?:else|otherwise) ([a-z ]+)\)?")
_SENTENCE = re.compile(
    r"(?i)(.+?(?:vs?\.?|versus|against) ?\w+|(?:\w+ )?ins\w*(?: vs? a\w*)?)[:,]? (.+)"
)
_SHEET_NAME = re.compile("(?i)index|indices|deviation|illustrious|i18|fab")
_ROLES = {
    "system": r"^(count(ing)? )?system$",
    "deck_estimate": r"^deck estimate$",
    "rounding": r"^rounding$",
    "start_count": r"^start count$",
    "table": r"^table$",
    "note": r"^(#|no\.?|rank|order|id|priority|worth)$|note|comment|descr|explan|\bgain|\bev\b|%",
    "otherwise": r"otherwise|else|^(if |when |play |action )?(below|under)|< ?index",
    "usual": r"basic|normal|default|usual|\bbs\b|instead of",
    "play": r"play$|action|move|deviation|decision|^do$|then|above",
    "upcard": r"dealer|up ?card|^up$|^vs?\.?$|against",
    "index": r"index|indices|count|\b[tr]c\b|threshold|trigger",
    "side": r"direction|operator|compar|sign|condition",
    "qualifier": r"kind|type|category|^(is )?(soft|pair)|^cards$|bonus|stake",
    "hand": r"hand|player|total|you|situation",
}


class WrittenPlay(NamedTuple):
    line: Line
    heading: str  # the title above it
    cells: dict[str, str]  # by the keys of `_ROLES`


def written_plays(sheets: list[Sheet]) -> list[WrittenPlay]:
    plays = []
    for sheet in wanted_sheets(sheets, _holds_indices):
        if found := _from_grids(upright([sheet])[0]):
            plays += found
            continue
        for table in side_by_side(sheet.lines, _is_whole_play, bool):
            found = list(_from_list(table, sheet.name))
            account_for(table, (play.line for play in found), _names_a_play, "16 v 10,0,stand")
            plays += found
    return plays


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
    headers = [{role_of(cell, _ROLES) for cell in line.cells} for line in sheet.lines[:20]]
    is_headed = any("index" in roles and roles & {"hand", "play"} for roles in headers)
    has_plays = any(MATCHUP.search(line.text) and _is_play(line) for line in sheet.lines)
    return is_headed or has_plays or bool(_SHEET_NAME.search(sheet.name))


def _from_grids(sheet: Sheet) -> list[WrittenPlay]:
    """Grids with an index in some cells, and perhaps plain moves in the others."""
    if not any(are_all_upcards(line.filled) for line in sheet.lines):
        return []
    sentences = [play for line in sheet.lines for play in _from_sentence(line, "")]
    used = {play.line for play in sentences}
    lines = [line for line in sheet.lines if line not in used]
    titles = [line for line in lines if len(line.filled) < 3]
    plays = []
    rows = grid_lines(Sheet(sheet.name, lines), _is_cell, all_upcards=True)
    for line, section, label, cells in rows:
        above = [title.cells[-1] for title in titles if title.number < line.number]
        heading = section or (above[-1] if above else "")
        for dealer, text in cells:
            if text and not code_in(text):
                found = {"hand": label, "upcard": str(dealer)} | _index_and_moves(text)
                plays.append(WrittenPlay(line, heading, found))
    if plays:
        account_for(lines, (row.line for row in rows), _insures_at, "Insurance,3+")
    return plays and plays + sentences


def _from_sentence(line: Line, heading: str) -> Iterator[WrittenPlay]:
    """A play such as `Take insurance at 3+` or `Stand 16 vs 10 at 0 or more`."""
    found = _SENTENCE.fullmatch(line.text)
    if found and not line.is_comment and _has_index(found[2]):
        with line.blamed():
            cells = _cells(line.with_cells(found.groups()), None, {0: "hand", 1: "index"})
        yield WrittenPlay(line, heading, cells)


def _from_list(table: list[Line], heading: str) -> Iterator[WrittenPlay]:
    top = None
    for are_plays, group in groupby(table, _is_play):
        lines = list(group)
        if are_plays:
            width = len(top.cells) if top else mode(len(line.cells) for line in lines)
            mended = [_rejoined(line) if len(line.cells) > width else line for line in lines]
            roles = _roles(top, [line for line in mended if not _insures_at(line)] or mended)
            for line, whole in zip(lines, mended, strict=True):
                with line.blamed():
                    cells = _cells(whole, top, roles)
                yield WrittenPlay(line, heading, cells)
            continue
        for line in lines:
            words = line.filled
            if sentence := list(_from_sentence(line, heading)):
                yield from sentence
            elif len(words) == 1 or section_of(words[0]):
                heading = words[0]
            may_be_header = len(words) > 1 and not (line.is_comment and len(words[0]) > 1)
            if may_be_header and (not top or sum(bool(role_of(w, _ROLES)) for w in words) > 1):
                top = line


def _rejoined(line: Line) -> Line:
    """Mends a hand such as 10,10 or A,8 that was typed without quotes, and so cut in two."""
    for at in range(len(line.cells) - 2):
        first, second, *rest = line.cells[at:]
        card, *versus = _VERSUS.split(second)
        is_hand = card_value(card) and (first == card or first.upper() == "A")
        if is_hand and (versus or (upcards_in(rest[0]) and any(map(is_bound, rest[1:])))):
            return line.with_cells([*line.cells[:at], f"{first},{second}", *rest])
    return line


def _roles(top: Line | None, lines: list[Line]) -> dict[int, str]:
    """Each column's role: by what it holds, then by its heading, then by the usual order."""
    width = max(len(line.cells) for line in lines)
    headed = [role_of(top.cell(at) if top else "", _ROLES) for at in range(width)]
    roles: dict[int, str] = {}
    unnamed = []
    for at, role in enumerate(headed):
        cells = [line.cell(at) for line in lines if line.cell(at)]
        if not cells and not any(headed[at:]) and {"index", "play"} <= set(roles.values()):
            break  # only notes or a key follow
        is_numbering = at == 0 and len(cells) > 3 and cells == [*map(str, range(1, len(cells) + 1))]
        if role == "note" or is_numbering or {*map(str.lower, cells)} <= {"v", "vs", "vs."}:
            continue
        if _mostly(cells, lambda cell: _VERSUS.search(split_remark(cell)[0][:25])):
            role = "" if "hand" in roles.values() else "hand"
        elif _mostly(cells, move_in):
            role = role if role in ("otherwise", "usual", "qualifier", "hand") else "play"
        elif _mostly(cells, is_qualifier):
            role = "qualifier"
        elif _mostly(cells, side_in):
            role = "side"
        elif role in ("play", "side") and _mostly(cells, _is_cell):
            role = ""
        if role == "play" and "play" in roles.values() and not top:
            role = "otherwise"
        if role:
            roles[at] = role
        elif _mostly(cells, lambda cell: len(cell) < 16 or _is_cell(cell)):
            unnamed.append(at)
    found = set(roles.values())
    if any(_VERSUS.search(line.cell(at)) for line in lines for at in roles if roles[at] == "hand"):
        found.add("upcard")
    wanted = [role for role in ("hand", "upcard", "index") if role not in found]
    for at in unnamed[len(wanted) :] if "index" in wanted else ():
        if all(is_bound(line.cell(at)) for line in lines):
            roles[at] = "index"  # a rival to the first, which is refused if they differ
    return roles | dict(zip(unnamed, wanted, strict=False))


def _cells(line: Line, top: Line | None, roles: dict[int, str]) -> dict[str, str]:
    """The line's cells by role, with what its headings and its remarks add."""
    if not top and _insures_at(line):  # it has no hand, so it may not line up with the others
        moves = [cell for cell in line.filled[1:] if move_in(cell)]
        index = [cell for cell in line.cells if re.search(r"\d", cell)][-1]
        cells = dict(zip(("play", "otherwise"), moves, strict=False))
        return cells | {"hand": "insurance"} | _index_and_moves(index)
    cells, hand = {}, []
    for at, role in sorted(roles.items()):
        heading, text = top.cell(at) if top else "", line.cell(at)
        if role in ("qualifier", "hand"):
            hand.append((heading, text))
        elif cells.setdefault(role, text) != text:
            raise BadInput(f"Two columns could be the {role}. Keep one.")
    said = _index_and_moves(cells.pop("index", ""))
    if found := _ELSE.fullmatch(cells.get("play", "")):
        cells["play"], said["usual"] = found.groups()
    for place, (heading, text) in enumerate(hand):
        if len(parts := _VERSUS.split(text)) == 2:
            upcard, remark = split_remark(parts[1])
            cells["upcard"], text = upcard, parts[0]
            if move_in(remark):
                said["play"] = remark
            elif re.search(r"cards?\b", remark) or is_qualifier(remark):
                text += f" {remark}"
            if found := _MOVE_FIRST.fullmatch(text):
                said["play"], text = found.groups()
            hand[place] = heading, text
    insures = any(INSURANCE.search(text) for _, text in hand)
    cells["hand"] = "insurance" if insures else label_of(hand)[0]
    headings = [top.cell(at) for at in roles if top and roles[at] in ("index", "play")]
    return _from_headings(headings) | said | {r: t for r, t in cells.items() if t or r not in said}


def _from_headings(headings: list[str]) -> dict[str, str]:
    """The move or side that headings give to every line: `Surrender at`, `Play at or below`."""
    said = {}
    for heading in headings:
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
    for pattern in (
        r"(?P<play>[A-Za-z]+(?: down)?):?(?P<index>.+)",
        r"(?P<index>.+?)[ :,(]+(?P<play>[A-Za-z]+)\)?",
    ):
        found = re.fullmatch(pattern, text)
        if found and move_in(found["play"]) and is_bound(found["index"]):
            return parts | {"play": found["play"], "index": found["index"].strip()}
    return parts | {"index": text}


def _has_index(text: str) -> bool:
    return is_bound(_index_and_moves(text)["index"]) or number_in(text) is not None


def _is_cell(text: str) -> bool:
    return _has_index(text) or bool(code_in(text))


def _is_play(line: Line) -> bool:
    """Whether the line is a play, even a faulty one, and not a header or a setting: `Decks,6`."""
    cells = line.filled
    if line.is_comment or len(cells) < 2:
        return False
    if MATCHUP.search(cells[0]):
        return True
    if any(map(move_in, cells)):
        tests = hands_in, is_qualifier, _VERSUS.search, INSURANCE.fullmatch, _has_index
        return any(test(cell) for cell in cells for test in tests)
    names_hand = hands_in(cells[0]) or _VERSUS.search(cells[0]) or INSURANCE.search(cells[0])
    return any(map(_has_index, cells)) and bool(len(cells) > 2 or names_hand)


def _is_whole_play(line: Line) -> bool:
    """Whether the line has a hand, an upcard and an index, or insures at an index."""
    cells = line.filled
    if MATCHUP.search(line.text) or _insures_at(line):
        return any(map(_has_index, cells[1:]))
    return len(cells) > 2 and bool(
        hands_in(cells[0]) and upcards_in(cells[1]) and _has_index(cells[2])
    )


def _insures_at(line: Line) -> bool:
    """Whether the line starts with insurance and has a count, unlike `Insurance pays 2 to 1`."""
    return bool(re.match(r"(?i)[\d. ]*(\w+ )?ins(ur(e|ance))?\b(?! pays).*\d", line.text))


def _names_a_play(line: Line) -> bool:
    first, *others = line.filled
    has_numbers = re.search(r"\d", first) and any(map(_has_index, others))
    return bool(MATCHUP.search(line.text) or hands_in(first) or has_numbers or _insures_at(line))


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)
