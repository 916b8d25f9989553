"""The lines of an index file, whichever way it is laid out: a play a line, or a grid."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from statistics import mode
from typing import Any, NamedTuple

from upcard.engine import VALUES, BadInput, Move
from upcard.sheets.numbers import direction_in, number_in, parse_bound
from upcard.sheets.sheet import Line, Sheet, cells_of, sheet_of
from upcard.strategy.card_names import card_value, upcards_in
from upcard.strategy.chart import MOVE_OF
from upcard.strategy.codes import letters_of
from upcard.strategy.files.layouts import hand_cells
from upcard.strategy.grid import grid_lines, label_of, section_of
from upcard.strategy.grid_shapes import upright
from upcard.strategy.hand_names import hands_in, is_qualifier
from upcard.strategy.rows import column_heading

VERSUS = re.compile(r"(?i) ?(?:\b|(?<=[\dat]))(?:vs?|versus|against)(?![b-su-z])\.? ?(?=\S)")
INSURANCE = re.compile(r"(?i)\bins(ur(e|ance))?\b")

_MOVE_FIRST = re.compile(r"(?i)(hit|stand|double(?: down)?|split|surrender)\b[ :]*(.+)")
_AND_BELOW = re.compile(r"(?i)\b(or|and) (below|under|less|lower)|<=|≤")
_INDICES = re.compile("index|indices|deviation|illustrious|i18|fab")
# What a column is, by its heading. The first that fits is taken.
_HEADINGS = {
    "system": r"^(count(ing)? )?system$",
    "deck_estimate": r"^deck estimate$",
    "rounding": r"^rounding$",
    "table": r"^table$",
    "unused": r"^(#|no\.?|rank|order|id|priority)$|note|comment|descr|explan|\bgain|\bev\b|%",
    "otherwise": r"otherwise|else|^(if |when |play |action )?(below|under)|< ?index",
    "usual": r"basic|normal|default|usual|\bbs\b|instead of",
    "play": r"play$|action|move|deviation|decision|^do$|then|above",
    "upcard": r"dealer|up ?card|^up$|^vs?\.?$|against",
    "index": r"index|indices|count|\b[tr]c\b|threshold|trigger",
    "side": r"direction|operator|compar|sign|condition",
    "qualifier": r"kind|type|category|^(is )?(soft|pair)|^cards$|bonus|stake",
    "hand": r"hand|player|total|you|situation",
}


class IndexLine(NamedTuple):
    line: Line
    heading: str  # the title above it
    cells: dict[str, str]  # by the keys of `_HEADINGS`


def index_lines(sheets: Iterable[Sheet]) -> list[IndexLine]:
    sheets = list(sheets)  # a workbook's other sheets may hold other things
    named = [sheet for sheet in sheets if _INDICES.search(sheet.name.lower())]
    headed = [sheet for sheet in sheets if any(map(_heads_indices, sheet.lines[:20]))]
    wanted = [sheet for sheet in sheets if sheet in named or sheet in headed] or sheets
    return [line for sheet in wanted for line in [*_grid(sheet)] or _listed(sheet)]


def data_sheet(plays: Mapping[Any, Any] | Iterable[Any]) -> Sheet:
    """From `{(16, 10): 0}`, `{16: {10: 0}}`, or lists such as a file's lines."""
    rows = _nested(plays) if isinstance(plays, Mapping) else plays
    return sheet_of("The indices", map(cells_of, rows))


def move_in(text: str) -> Move | None:
    plain = text.lower()
    if re.fullmatch(r"decline|(no|don'?t( take)?|do not( take)?) ins\w+|don'?t take", plain):
        return Move.DECLINE
    if re.fullmatch(r"((take|buy) )?ins(ur(e|ance))?|take( it)?|buy|i", plain):
        return Move.INSURE
    letters = letters_of(text) or "?"
    return MOVE_OF.get(letters[0])


def _heads_indices(line: Line) -> bool:
    roles = set(map(_role, line.cells))
    return "index" in roles and bool(roles & {"hand", "play"})


def _nested(value: object) -> list[object]:
    """The keys that lead to each value in dicts within dicts, and that value."""
    if not isinstance(value, Mapping):
        return [value]
    return [[key, rest] for key, inner in value.items() for rest in _nested(inner)]


def _grid(sheet: Sheet) -> Iterator[IndexLine]:
    """An index in some cells, and perhaps plain moves in the others."""
    if not any(_names_upcards(line) for line in sheet.lines):
        return
    titles = [line for line in sheet.lines if sum(map(bool, line.cells)) < 3]
    for line, section, label, cells in grid_lines(upright([sheet])[0], _is_cell, _names_upcards):
        above = [title.cells[-1] for title in titles if title.number < line.number][-1:]
        for column, text in cells:
            if text and not letters_of(text):
                found = {"hand": label, "upcard": column_heading(column)} | _index_cell(text)
                yield IndexLine(line, section.heading or "".join(above).lower(), found)
    for line in titles:
        words = " ".join(line.cells)
        if INSURANCE.search(words) and len(numbers := re.findall(r"[+-]?[\d.]*\d", words)) == 1:
            yield IndexLine(line, "", {"hand": "insurance", "index": numbers[0]})


def _names_upcards(line: Line) -> bool:
    """Indices are numbers too, so only a header of all ten cards can be told from them."""
    return {value for cell in line.cells for value in upcards_in(cell)} == set(VALUES)


def _is_cell(text: str) -> bool:
    return _is_bound(_index_cell(text)["index"]) or bool(letters_of(text))


def _index_cell(text: str) -> dict[str, str]:
    """An index may come after its move, as in `S>=3` or `Stand at 3 or more`."""
    found = re.fullmatch(r"([A-Za-z]+(?: down)?)(.+)", text)
    if found and move_in(found[1]) and _is_bound(found[2]):
        return {"play": found[1], "index": found[2].strip()}
    return {"index": text}


def _listed(sheet: Sheet) -> Iterator[IndexLine]:
    heading, top = sheet.name, None
    for are_plays, group in groupby(sheet.lines, _is_play):
        lines = list(group)
        if not are_plays:
            for line in lines:
                words = [cell for cell in line.cells if cell]
                is_header = len(words) > 1 and not (line.is_comment and len(words[0]) > 1)
                if is_header and (sum(map(bool, map(_role, words))) > 1 or not top):
                    top = line
                if len(words) == 1 or section_of(words[0]).heading:
                    heading = words[0]
            continue
        width = len(top.cells) if top else mode(len(line.cells) for line in lines)
        lines = [_rejoined(line) if len(line.cells) > width else line for line in lines]
        roles = _roles(top, [line for line in lines if not _insures(line)] or lines)
        for line in lines:
            with line.blamed():
                yield IndexLine(line, heading.lower(), _cells(line, top, roles))


def _rejoined(line: Line) -> Line:
    """A hand such as 10,10 or A,8, typed without quotes, was cut at its comma."""
    for at in range(len(line.cells) - 3):
        first, second, upcard, *rest = line.cells[at:]
        is_hand = card_value(second) and (first == second or first.upper() == "A")
        if is_hand and upcards_in(upcard) and any(map(_is_bound, rest)):
            return line._replace(cells=(*line.cells[:at], f"{first},{second}", upcard, *rest))
    return line


def _insures(line: Line) -> bool:
    first = next((cell for cell in line.cells if cell and not cell.isdigit()), "")
    return bool(INSURANCE.search(first)) and any(map(_is_bound, line.cells))


def _is_play(line: Line) -> bool:
    """Even one whose index is missing, so that it is refused and not passed over."""
    cells = [cell for cell in line.cells if cell]
    if line.is_comment or len(cells) < 2:
        return False
    tests = hands_in, is_qualifier, VERSUS.search, INSURANCE.fullmatch
    if any(map(move_in, cells)):
        return any(test(cell) for cell in cells for test in (*tests, _is_bound))
    is_setting = len(cells) == 2 and not (VERSUS.search(cells[0]) or hands_in(cells[0]))
    is_setting &= not INSURANCE.search(cells[0])  # such as Decks,6
    return any(_is_bound(_index_cell(cell)["index"]) for cell in cells) and not is_setting


def _roles(top: Line | None, lines: list[Line]) -> dict[int, str]:
    """By what a column holds, then by its heading, then by the usual order."""
    roles: dict[int, str] = {}
    unnamed = []
    for at in range(max(len(line.cells) for line in lines)):
        cells = [line.cell(at) for line in lines if line.cell(at)]
        role = _role(top.cell(at) if top else "")
        beyond = (cell for line in lines for cell in line.cells[at:])
        is_gap = not cells and not role and {"index", "play"} <= {*roles.values()}
        if is_gap and not any(map(_is_bound, beyond)):
            break  # only notes or a key follow
        ranks = len(cells) > 3 and cells == [str(n) for n in range(1, len(cells) + 1)]
        if role == "unused" or not cells or (ranks and at == 0):
            continue
        if _mostly(cells, lambda cell: VERSUS.search(cell) and len(cell) < 25):
            role = "hand" if "hand" not in roles.values() else ""
        elif _mostly(cells, move_in):
            role = role if role in ("otherwise", "usual", "qualifier", "hand") else "play"
        elif _mostly(cells, is_qualifier):
            role = "qualifier"
        elif _mostly(cells, direction_in):
            role = "side"
        elif role in ("play", "side") and _mostly(cells, _is_cell):
            role = ""
        if role == "play" and "play" in roles.values() and not top:
            role = "otherwise"
        if role:
            roles[at] = role
        elif _mostly(cells, lambda cell: len(cell) < 16 or _is_cell(cell)):
            unnamed.append(at)
    hands = (line.cell(at) for at in roles if roles[at] == "hand" for line in lines)
    found = {*roles.values(), "upcard" * any(map(VERSUS.search, hands))}
    wanted = [role for role in ("hand", "upcard", "index") if role not in found]
    spare = unnamed[len(wanted) :] if "index" in wanted else []
    rivals = [at for at in spare if all(_is_bound(line.cell(at)) for line in lines)]
    return roles | dict(zip(unnamed, wanted, strict=False)) | dict.fromkeys(rivals, "index")


def _cells(line: Line, top: Line | None, roles: dict[int, str]) -> dict[str, str]:
    if not top and _insures(line):  # it has no hand, so its cells may not line up with the others
        moves = [cell for cell in line.cells[1:] if move_in(cell)]
        index = [cell for cell in line.cells if _is_bound(cell)][-1]
        return dict(zip(("play", "otherwise"), moves, strict=False), hand="insurance", index=index)
    cells: dict[str, str] = {}
    places = [at for at, role in roles.items() if role in ("qualifier", "hand")]
    for at in roles.keys() - places:
        if cells.setdefault(roles[at], line.cell(at)) != line.cell(at):
            raise BadInput(f"Two columns could be the {roles[at]}. Keep one.")
    if "index" in cells:
        cells = _from_headings(top, roles, _index_cell(cells.pop("index")) | cells)
    side = hand_cells([top.cell(at) if top else "" for at in places], map(line.cell, places))
    if any(INSURANCE.search(cell) for _, cell in side):
        return cells | {"hand": "insurance"}
    for place, (heading, cell) in enumerate(side):
        if len(parts := VERSUS.split(cell)) == 2:
            hand, cells["upcard"] = parts
            if "play" not in cells and (found := _MOVE_FIRST.fullmatch(hand)):
                cells["play"], hand = found.groups()
            side[place] = heading, hand
    return cells | {"hand": label_of(side, section_of(""), strict=True)[0]}


def _from_headings(
    top: Line | None, roles: dict[int, str], cells: dict[str, str]
) -> dict[str, str]:
    """A heading may give every line's move or side: `Surrender at`, `Play at or below`."""
    said = {}
    for heading in (top.cell(at) for at in roles if top and roles[at] in ("index", "play")):
        if found := _MOVE_FIRST.fullmatch(heading):
            said["play"] = found[1]
        if _AND_BELOW.search(heading):
            said["side"] = "<="
        elif found and re.search(r"(?i)below|under|<", heading):
            said["side"] = "<"
    return said | cells


def _role(heading: str) -> str:
    plain = heading.lower().replace("_", " ")
    return next((role for role, words in _HEADINGS.items() if re.search(words, plain)), "")


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)


@lru_cache(1024)
def _is_bound(text: str) -> bool:
    with suppress(BadInput):
        return bool(parse_bound(text))
    return number_in(text) is not None
