"""Finding the grids in a sheet: the player's hands down the side, the dealer's along the top."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby, zip_longest
from typing import NamedTuple

from upcard.engine import VALUES, BadInput
from upcard.engine.errors import way_out
from upcard.sheets.cards import Dealer, card_value, exposed_hand, upcards_in
from upcard.sheets.cells import NO_VALUE, refusal
from upcard.sheets.hands import Kind, hands_in, is_qualifier, kind_of, section_of
from upcard.sheets.lines import NOTES_HEADING, Line, Sheet, account_for, cut, turned
from upcard.sheets.moves import code_in

_RUN_OF_MOVES = re.compile(r"(?i)([hsdpryn] ?){10,}")  # a whole row in one cell
GRID_EXAMPLE = "12,H,H,S,S,S,H,H,H,H,H under the header Hand,2,3,4,5,6,7,8,9,10,A"

_Test = Callable[[str], object]
_Dealers = dict[int, tuple[Dealer, ...]]  # by column
_CARDS_HEADINGS = ("cards", "size", "number of cards")
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
_FLAG_HEADING = re.compile("soft|pair|(?<![a-z])ace")  # is_soft, usable_ace
_ASIDE_HEADING = re.compile(r"(?i)notes?|comments?|remarks?|id|#.*|no\.?|row")


class GridLine(NamedTuple):
    """A line's hands, and its text against each of the dealer's cards."""

    line: Line
    section: str
    label: str
    cells: list[tuple[Dealer, str]]

    @property
    def codes(self) -> list[str]:
        """The code of each cell's moves: `?` where there is none, and nothing for a blank."""
        return [text and (code_in(text) or "?") for _, text in self.cells]


def grid_lines(sheet: Sheet, is_cell: _Test, all_upcards: bool = False) -> list[GridLine]:
    """Every line of hands in the sheet's grids. `is_cell` knows what a grid may hold.

    If that may be numbers, a header can only be told from a row by having `all_upcards`.
    """
    strips = [_read_strip(lines, sheet.name, is_cell, all_upcards) for lines in _strips(sheet)]
    if found := [row for rows, _ in strips for row in rows]:
        account_for((line for _, others in strips for line in others), names_a_hand, GRID_EXAMPLE)
    return found


def names_a_hand(line: Line) -> bool:
    """Whether the line is a hand and its moves. `H17,Yes` only states a rule."""
    first, *others = [cell for cell in line.filled if not is_qualifier(cell)] or [""]
    if any(map(_RUN_OF_MOVES.fullmatch, others)):
        return True
    has_moves = len(others) > 2 or any(code_in(cell) not in (None, "Y", "N") for cell in others)
    return has_moves and bool(hands_in(first))


def are_all_upcards(cells: list[str]) -> bool:
    """Whether these cells name all ten values. One cell cannot, for `A-10` is a hand."""
    values = {value for cell in cells for value in upcards_in(cell)}
    return len(cells) > 2 and len(values) == len(VALUES)


def upright(sheets: list[Sheet]) -> list[Sheet]:
    """The sheets with no left margin, and with the dealer's cards along the top of each grid.

    Pairs named by one card look the same both ways, so they are turned if any other grid is.
    """
    plain = []
    for name, lines in sheets:
        margin = min((line.cells.index(line.filled[0]) for line in lines), default=0)
        plain.append(Sheet(name, cut(lines, margin)))
    tried = [_turn_grids(sheet.lines) for sheet in plain]
    if not any(had_hands_on_top for _, had_hands_on_top in tried):
        return plain
    return [Sheet(sheet.name, lines) for sheet, (lines, _) in zip(plain, tried, strict=True)]


def label_of(cells: Iterable[tuple[str, str]], section: str = "") -> tuple[str, str]:
    """One name for a hand from the cells that describe it, and the section that it is in.

    Each cell comes after its column's heading. A kind in a merged cell starts a section.
    """
    described = [(heading.lower(), cell) for heading, cell in cells]
    names_hand = any(hands_in(cell, kind_of(section)) for _, cell in described)
    qualifiers, names = [], []
    for heading, cell in described:
        word, is_alone = cell.lower(), len(described) == 1
        if word in ("", "na", "n/a", "nan") or (_ASIDE_HEADING.fullmatch(heading) and not is_alone):
            continue
        if (flag := _FLAG_HEADING.search(heading)) and word in (*_YES, *_NO) and not is_alone:
            if word in _YES:
                qualifiers.append("pair" if flag[0] == "pair" else "soft")
        elif heading in _CARDS_HEADINGS and re.fullmatch(r"\d\d?\+?|any", word) and not is_alone:
            if word not in ("0", "any"):
                qualifiers.append(f"{cell} cards")
        elif word == "surrender":
            section = word
        elif is_qualifier(cell):
            section = section_of(cell) or section
            qualifiers.append(cell)
        elif NO_VALUE.fullmatch(cell) or (heading == "kind" and names_hand):
            raise refusal(cell, "a kind of hand", way_out(cell, ("hard", "soft", "pair", "rescue")))
        else:
            names.append(cell)
    return " ".join([*qualifiers, _one_name(names, kind_of(section))]).strip(), section


def _one_name(names: list[str], kind: Kind | None) -> str:
    """One name from several cells: two cards, two names for a hand, or a name and some words."""
    are_cards = len(names) > 1 and all(map(card_value, names[-2:]))
    if are_cards and (names[-2] == names[-1] or not names[-2].isdigit()):  # not a line's number
        return ",".join(names[-2:])
    known = [name for name in reversed(names) if hands_in(name, kind) is not None]
    return min(known, key=str.isdigit, default=" ".join(names))


def _turn_grids(lines: list[Line]) -> tuple[list[Line], bool]:
    """Turns each grid that has all the upcards down its side, and tells if hands were on top."""
    result: list[Line] = []
    had_hands_on_top = False
    for _, group in groupby(lines, lambda line: bool(upcards_in(line.cells[0]))):
        run = list(group)
        if result and are_all_upcards([line.cells[0] for line in run]):
            top = result.pop()
            hands = [cell for cell in top.cells[1:] if hands_in(cell) and not card_value(cell)]
            had_hands_on_top |= len(hands) > 2 or not all(map(upcards_in, hands))  # not just 10-K
            result += turned([top, *run])
        elif any(hands_in(line.cells[0]) and len(line.cells) > len(VALUES) for line in run):
            return lines, False
        else:
            result += run
    return result, had_hands_on_top


def _strips(sheet: Sheet) -> list[list[Line]]:
    """Cuts apart the grids that stand side by side, though they need not start on one line."""
    spans = set()
    for line in sheet.lines:
        for _, group in groupby(enumerate(line.cells), lambda cell: bool(upcards_in(cell[1]))):
            run = dict(group)
            if are_all_upcards(list(run.values())):
                spans.add((min(run), max(run) + 1))
    edges = [0]
    for start, end in sorted(spans):
        if start >= edges[-1]:
            edges.append(end)
    # What is beyond the last whole header belongs to it, unless it is a grid of surrenders.
    if spans and not any(map(_heads_surrenders, cut(sheet.lines, edges[-1]))):
        edges.pop()
    return [cut(sheet.lines, start, stop) for start, stop in zip_longest(edges, edges[1:])]


def _read_strip(
    lines: list[Line], name: str, is_cell: _Test, all_upcards: bool
) -> tuple[list[GridLine], list[Line]]:
    """The rows of grids that stand one under another, and the lines that are left."""
    rows: list[GridLine] = []
    others = []
    section, section_has_rows = section_of(name), False
    top, dealers = None, {}
    for line in lines:
        heads = _dealers_in(line, is_cell)
        if all_upcards and not are_all_upcards(line.filled):
            heads = {}
        if top and not heads and not line.is_comment:
            with line.blamed():
                row = _grid_line(line, top, dealers, section, is_cell)
            if row:
                rows.append(row)
                section, section_has_rows = row.section, True
                continue
        words = [cell for column, cell in enumerate(line.cells) if cell and column not in heads]
        if words and (heads or len(words) == 1) and (named := section_of(words[0])):
            section, section_has_rows = named, False
        elif heads and section_has_rows:
            section, section_has_rows = section_of(name), False
        if heads:
            top, dealers = line, heads
        else:
            others.append(line)
    return rows, others


def _dealers_in(line: Line, is_cell: _Test) -> _Dealers:
    """The dealer's cards over each column, if this line is a header."""
    cells = dict(enumerate(line.cells))
    dealers: _Dealers = {at: values for at, cell in cells.items() if (values := upcards_in(cell))}
    exposed = {at: hand for at, cell in enumerate(line.cells) if (hand := exposed_hand(cell))}
    if sum(not upcards_in(line.cells[at]) for at in exposed) > len(VALUES) // 2:
        dealers = {at: (hand,) for at, hand in exposed.items()}
    named = {dealer for each in dealers.values() for dealer in each}
    if (len(dealers) >= len(VALUES) and len(named) >= len(VALUES) - 1) or _heads_surrenders(line):
        return dealers
    corner = line.filled[0]
    if re.search(r"\d", corner) and not (upcards_in(corner) or section_of(corner)):
        return {}  # a play, such as `Surrender 16 vs 8,9,10,A`
    has_cells = any(is_cell(cell) for at, cell in cells.items() if at and at not in dealers)
    return dealers if 3 <= len(dealers) <= len(named) and not has_cells else {}


def _heads_surrenders(line: Line) -> bool:
    """Whether the line heads a grid of surrenders, which needs few upcards: `Surrender,10,A`."""
    corner, *cards = line.filled
    return bool(cards) and "surrender" in section_of(corner) and all(map(upcards_in, cards))


def _grid_line(
    line: Line, top: Line, dealers: _Dealers, section: str, is_cell: _Test
) -> GridLine | None:
    """The line as a row under the header `top`, or None for a heading, a note or a key."""
    first, last = min(dealers), max(dealers)
    # The header may have no corner, and a label such as A,7 may have been cut at its comma.
    shift = len(line.cells) - len(top.cells)
    is_longer_label = shift in (1, 2) and not any(map(is_cell, line.cells[first : first + shift]))
    if not (is_longer_label or (first == 0 and shift == 1)):
        shift = 0
    cells = [(each, line.cell(at + shift)) for at, named in dealers.items() for each in named]
    described = zip_longest(top.cells[:first], line.cells[: first + shift], fillvalue="")
    label, section = label_of(described, section)
    texts = [text for _, text in cells]
    if hands_in(label, kind_of(section)) is None:
        is_key = code_in(line.cells[0] or label) or line.cells[0].lower() in ("key", "legend")
        if is_key or 2 * sum(map(bool, map(is_cell, texts))) < len(texts):
            return None
    elif not any(texts) and (label.lower() == "aces" or not hands_in(label, kind_of(section))):
        return None
    if is_cell(line.cell(last + shift + 1)) and not _ASIDE_HEADING.fullmatch(top.cell(last + 1)):
        raise BadInput("It has more cells than the header has cards. Take out the extra one.")
    read = [at for at in range(last + shift + 1) if not NOTES_HEADING.search(top.cell(at))]
    return GridLine(line.with_notes(top, read), section, label, cells)
