"""The index plays of a sheet: the cells that each is written in, and what they mean."""

import re
from functools import lru_cache
from itertools import product
from statistics import mode
from typing import NamedTuple

from upcard.counting.indices import IndexPlay, other_move
from upcard.engine import BadInput, Move, Rules
from upcard.sheets.cards import card_value, exposed_hand, parse_dealers, upcards_in
from upcard.sheets.cells import readings, refusal, split_remark
from upcard.sheets.grids import grid_lines, label_of, upright
from upcard.sheets.hands import hands_in, is_qualifier, section_of
from upcard.sheets.lines import Line, Sheet
from upcard.sheets.lists import (
    HAND_ROLES,
    UNREAD_ROLES,
    Field,
    ListKind,
    Record,
    mostly,
    records,
    role_of,
)
from upcard.sheets.moves import code_in
from upcard.sheets.numbers import bound_in, parse_bound, side_in
from upcard.sheets.prose import MATCHUP
from upcard.strategy.chart import MOVE_OF
from upcard.strategy.files.reading import parse_rows
from upcard.strategy.policy import Policy
from upcard.strategy.rows import Column, Row

_INSURANCE = re.compile(r"(?i)\bins(ur(e|ance))?\b")
# The word between the hand and the upcard in `16 vs. 10`, `16v10` or `TTvA`.
_VS = r"(?<![b-su-z])(?:vs?|versus|against)(?![b-su-z])\.?"  # as in `TTv5`, but not in `level`
_VERSUS = re.compile(rf"(?i) ?{_VS} ?(?:an? (?=\w))?")
_MOVE_FIRST = re.compile(r"(?i)(hit|stand|double(?: down)?|split|surrender)\b[ :]*(?:on )?(.+)")
_ELSE = re.compile(r"(?i)(.+?)[ ,;(]{1,3}(?:else|otherwise) ([a-z ]+)\)?")  # Stand (else hit)
_MOVE_THEN_INDEX = re.compile(r"(?P<play>[A-Za-z]+(?: down)?):? ?(?P<index>.+)")
_INDEX_THEN_MOVE = re.compile(
    r"(?P<index>.+?)[ :,(]{1,3}(?P<play>[A-Za-z]+(?: down)?)(?:\)| decline)?"
)
_LOW_SIDE = re.compile(r"(?i)\b(or|and) (below|under|less|lower)|<=|≤")  # in a heading
_INSURES = r"(?:\w+ )?ins(?:ure|urance)?\b(?: vs?\.?)?(?: a| ace)?"  # Take insurance vs A
_AGAINST = rf".{{1,40}}?{_VS} ?(?:an? (?=\w+ at))?\w+(?: \([^)]*\))?"  # 16 v 10 (H17)
# Perhaps a bullet, then a play, then its index: `2. Stand 16 vs 10 at 0 or more`.
_SENTENCE = re.compile(rf"(?i)(?:[-*•] |\d+[.)] )?({_INSURES}|{_AGAINST})[:,]? (.+)")

_MOVE_ROLES = ("play", "otherwise", "usual")
# A higher count favours the later of two of these.
_BY_COUNT = ("decline", "insure", "hit", "stand", "double", "split", "surrender")
_MOVE_IN_HEADING = {
    r"surrender|\bfab\b": Move.SURRENDER,
    r"doubl(e|es|ing)\b": Move.DOUBLE,
    r"\bsplit": Move.SPLIT,
    r"\bstand(ing)?\b(?! on)": Move.STAND,
}


class WrittenPlay(NamedTuple):
    line: Line
    title: str  # the last one above it
    cells: dict[str, str]  # by role


def written_plays(sheets: list[Sheet]) -> list[WrittenPlay]:
    """Every play that the sheets write down, in grids, lists or sentences."""
    plays: list[WrittenPlay] = []
    for sheet in sheets:
        # Under headings a line's cells go by their columns. Elsewhere they may read as a sentence.
        is_headed = any(map(_PLAYS.is_header, sheet.lines))
        rest, title = [], sheet.name
        for line in sheet.lines:
            may_be_prose = (not is_headed or len(line.filled) == 1) and not line.is_comment
            if may_be_prose and (found := _SENTENCE.fullmatch(line.text)) and _has_index(found[2]):
                cells = [Field("hand", "", found[1]), Field("index", "", found[2])]
                plays.append(_written(Record(line, title, cells)))
            else:
                title = line.text if len(line.filled) < 3 and not _is_play(line) else title
                rest.append(line)
        plays += _from_grids_or_lists(Sheet(sheet.name, rest))
    return plays


def plays_of(written: WrittenPlay, rules: Rules, chart: Policy | None) -> list[IndexPlay]:
    """The plays on one line. `chart` supplies the move that the line leaves out."""
    cells = written.cells
    if not cells.get("index"):
        raise BadInput("The cell under 'index' is empty. Fill it in.")
    index, side = parse_bound(cells["index"])
    plays = []
    for row, column in _matchups(written):
        named, otherwise, usual = (_move(cells.get(role, ""), row) for role in _MOVE_ROLES)
        move = named or _implied_move(written, row, column)
        is_for_low_counts = bool(named) and side == "<="
        other = otherwise or usual
        if not other or (other is move and not otherwise):
            other = other_move(row, column, move, rules, chart, is_for_low_counts)
        play = IndexPlay(row, column, index + 1 if side == "<=" else index, move, other)
        play.check()
        if named and not side and not otherwise and _BY_COUNT.index(move) < _BY_COUNT.index(other):
            raise BadInput(
                f"Is it {move} at {index} and below, or only below {index}? Write the index as "
                f"<={index} or <{index}."
            )
        plays.append(play._replace(move=other, otherwise=move) if is_for_low_counts else play)
    written.line.check_notes(" ".join([*cells.values(), *map(str, plays)]), is_of_hand=True)
    return plays


@lru_cache(2**15)
def _move_in(text: str) -> Move | None:
    """The first move that a cell names, which may be to take or decline insurance."""
    text = found[1] if (found := _ELSE.fullmatch(text)) else text
    plain = split_remark(text)[0].lower()
    if re.fullmatch(r"decline|never|(no|never|don'?t|do not)( take)?( ins\w+|(?<=take))", plain):
        return Move.DECLINE
    if re.fullmatch(r"((take|buy) )?ins(ur(e|ance))?|take( it)?|buy|i", plain):
        return Move.INSURE
    return MOVE_OF.get((code_in(text) or "?")[0])


def _from_grids_or_lists(sheet: Sheet) -> list[WrittenPlay]:
    """The plays of grids, which may have plain moves in some cells, or else of lists."""
    plays = []
    rows = grid_lines(upright([sheet])[0], _is_index_or_move, all_upcards=True)
    for line, section, label, cells in rows:
        for dealer, text in cells:
            if text and not code_in(text):
                found = {"hand": label, "upcard": str(dealer)} | _index_and_moves(text)
                plays.append(WrittenPlay(line, section or sheet.name, found))
    if rows:
        return plays
    widths = [len(line.cells) for line in sheet.lines if _PLAYS.is_header(line)]
    width = mode(widths or [len(line.cells) for line in sheet.lines] or [0])
    lines = [_rejoined(line) if len(line.cells) > width else line for line in sheet.lines]
    return list(map(_written, records(Sheet(sheet.name, lines), _PLAYS)))


def _rejoined(line: Line) -> Line:
    """Mends a hand such as 10,10 or A,8 that was typed without quotes, and so cut in two."""
    for at in range(len(line.cells) - 2):
        first, second, *rest = line.cells[at:]
        card, *versus = _VERSUS.split(second)
        is_hand = card_value(card) and (first == card or first.upper() == "A")
        if is_hand and (versus or (upcards_in(rest[0]) and any(map(bound_in, rest[1:])))):
            return line.with_cells([*line.cells[:at], f"{first},{second}", *rest])
    return line


def _written(record: Record) -> WrittenPlay:
    """The record's cells by role, with what its headings and its remarks add to them."""
    with record.line.blamed():
        second = record.cell("otherwise").heading
        if second and not role_of(second, _PLAYS.headings):
            raise BadInput("Either of two moves could be the play. Head them Play and Otherwise.")
        roles = {cell.role for cell in record.cells} - {*HAND_ROLES, *UNREAD_ROLES}
        cells = {role: record.cell(role).text for role in sorted(roles)}
        if any(cell.role == "remark" and bound_in(cell.text) for cell in record.cells):
            raise BadInput('The note is a count. Is a hand such as "10,10" without its quotes?')
        heading = record.cell("index").heading
        side = "<=" if _LOW_SIDE.search(heading + record.cell("play").heading) else ""
        index = f"{cells.pop('index', '')} {cells.pop('side', side)}".strip()
        if _MOVE_FIRST.fullmatch(heading):  # `Surrender at` starts a sentence that each cell ends
            index = f"{heading} {index}"
        said = _index_and_moves(index) | _hand(record)
    if found := _ELSE.fullmatch(cells.get("play", "")):
        cells["play"], said["usual"] = found.groups()
    said |= {role: text for role, text in cells.items() if text or role not in said}
    return WrittenPlay(record.line, record.title, said)


def _hand(record: Record) -> dict[str, str]:
    """The hand, and the upcard and move if its cell has them too, as `Stand 16 vs 10` does."""
    said, described = {}, []
    for heading, text in record.hand_cells():
        if _INSURANCE.search(text):
            return {"hand": text}
        if len(parts := _VERSUS.split(text)) == 2:
            text, said["upcard"] = parts
            upcard, remark = split_remark(parts[1])
            if _move_in(remark):
                said |= {"upcard": upcard, "play": remark}
            elif remark:
                text += f" ({remark})"  # it may describe the hand, as `3 cards` does
            if found := _MOVE_FIRST.fullmatch(text):
                said["play"], text = found.groups()
        described.append((heading, text))
    return said | {"hand": label_of(described)[0]}


def _index_and_moves(text: str) -> dict[str, str]:
    """The parts of `3+`, `S>=3`, `Stand at 3 or more, else hit` or `3 (surrender)`, by role."""
    parts = {}
    if found := _ELSE.fullmatch(text):
        text, parts["usual"] = found.groups()
    for pattern, reading in product((_MOVE_THEN_INDEX, _INDEX_THEN_MOVE), readings(text)):
        found = pattern.fullmatch(reading)
        if found and _move_in(found["play"]) and bound_in(found["index"]):
            return parts | found.groupdict()
    return parts | {"index": text}


@lru_cache(2**15)
def _has_index(text: str) -> bool:
    return bool(bound_in(_index_and_moves(text)["index"]))


def _is_index_or_move(text: str) -> bool:
    return bool(_has_index(text) or code_in(text) or _move_in(text))


def _is_hand(text: str) -> bool:
    return bool(hands_in(text) or MATCHUP.search(text) or _INSURANCE.search(text))


def _is_play(line: Line) -> bool:
    """Whether the line has a hand, an upcard and an index, or insures at an index."""
    if any(map(MATCHUP.search, line.cells)) or _INSURANCE.search(line.text):
        return any(map(_has_index, line.filled))
    parts = [cell for cell in line.filled if hands_in(cell) or upcards_in(cell) or _has_index(cell)]
    return len(parts) > 2 and any(map(hands_in, parts))


def _starts_a_play(line: Line) -> bool:
    first, *others = line.filled
    has_number = re.search(r"\d", first) and "deck" not in first.lower()
    may_be_hand = _is_hand(first) or is_qualifier(first) or has_number
    return bool(hands_in(first) or (may_be_hand and any(map(_is_index_or_move, others))))


def _matchups(written: WrittenPlay) -> list[tuple[Row | None, Column]]:
    """Each hand of the line with each of its upcards. Insurance has no hand."""
    hand, upcard = written.cells["hand"], written.cells.get("upcard", "")
    if _INSURANCE.search(hand):
        if upcard.lower() not in ("", "any", "all", "-") and parse_dealers(upcard) != (1,):
            raise BadInput("Insurance is against an ace: write insurance,,A,3,insure,decline")
        return [(None, 1)]
    rows = parse_rows(hand, section_of(written.title))
    if len(rows) > 1 and (two := re.fullmatch(r"(10|[2-9]) ?- ?(10|[2-9])", hand)):
        raise BadInput(
            f"{hand} could be two cards, or a range of totals. Write {two[1]}+{two[2]} or "
            f"{two[1]} to {two[2]}."
        )
    if re.search(r"(?i)\d(\+| or more)[ -]cards?", hand):
        raise BadInput("An index is for one number of cards, or for any. Write a line for each.")
    return [(row, column) for row in rows for column in parse_dealers(upcard)]


def _move(text: str, row: Row | None) -> Move | None:
    """The move in a cell, where yes and no are about insuring."""
    code = code_in(text)
    if not row and code in ("Y", "N"):
        return Move.INSURE if code == "Y" else Move.DECLINE
    if not text or code == "N":
        return None
    if move := _move_in(text):
        return move
    raise refusal(text, "a move", "Write hit, stand, double, split or surrender.")


def _implied_move(written: WrittenPlay, row: Row | None, column: Column) -> Move:
    """The move that books mean by a bare index, which is the one for high counts."""
    if not row:
        return Move.INSURE
    heading = written.title.lower()
    headed = [move for words, move in _MOVE_IN_HEADING.items() if re.search(words, heading)]
    if len(headed) == 1 and not re.search(r"illustrious|\d\d|,", heading):
        return headed[0]
    if "play" not in written.cells:
        if row.kind == "pair" and row.hand != 5:
            return Move.SPLIT
        is_weak_card = column in range(2, 7)
        if (row.kind == "hard" and row.hand <= 11) or (row.kind == "soft" and is_weak_card):
            return Move.DOUBLE
        # Books list 14 v 10 among the surrenders, so its bare index could mean either move.
        if row.kind == "hard" and row.hand < 17 and (row.hand, column) != (14, 10):
            return Move.STAND
    raise BadInput(f"Which move is the index of {row} for? Name it in a column headed Play.")


_PLAYS = ListKind(
    headings=(
        ("system", r"^(count(ing)? )?system$"),
        ("deck_estimate", r"^deck estimate$"),
        ("rounding", r"^rounding$"),
        ("start_count", r"^start count$"),
        ("table", r"^table$"),
        ("note", r"^(#|no\.?|rank|order|id|priority|worth|key|ev)$|gain\b|%"),
        ("remark", r"note|comment|desc|expla"),
        ("otherwise", r"otherwise|else|^(if |when |play |action )?(below|under)|< ?index"),
        ("usual", r"basic|normal|default|usual|\bbs\b|instead of"),
        ("play", r"play$|action|move|deviation|decision|^do$|then|above"),
        ("upcard", r"dealer|up ?card|^up$|^vs?\.?$|against"),
        ("index", r"index|indices|count|\b[tr]c\b|threshold|trigger"),
        ("side", r"direction|operator|compar|sign|condition"),
        ("kind", r"kind|type|category|^(is )?(soft|pair)|^cards$|bonus|stake"),
        ("hand", r"hand|player|total|you|situation"),
    ),
    contents={
        "qualifier": mostly(is_qualifier),
        "hand": mostly(_is_hand),
        "play": mostly(lambda text: _move_in(text) and text.lower() != "insurance"),
        "otherwise": mostly(_move_in),
        "upcard": mostly(lambda text: upcards_in(text) or exposed_hand(text)),
        "index": mostly(_has_index),
        "side": mostly(side_in),
    },
    is_row=_is_play,
    matters=_starts_a_play,
    example="16 v 10,0,stand",
)
