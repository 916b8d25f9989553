"""Finding the grids in a sheet: the player's hands down the side, the dealer's along the top."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from upcard.engine import VALUES, BadInput
from upcard.engine.errors import quoted, way_out
from upcard.sheets.sheet import Line, Sheet
from upcard.strategy.card_names import card_value, exposed_hand, numbered_ranks, upcards_in
from upcard.strategy.codes import letters_of, words_apart
from upcard.strategy.grid_shapes import strips_of
from upcard.strategy.hand_names import hands_in, is_qualifier, kinds_named
from upcard.strategy.rows import KINDS, Column, Kind

Header = dict[int, tuple[Column, ...]]  # by place in the line

_FEWEST_COLUMNS = 3
_SIDE_NOTE = re.compile(r"notes?|comments?|remarks?|id|#|no\.?|row|unnamed.*")
_HAND_HEADING = re.compile(r"kind|type|hand|total|player|bonus|stake")
_RULE_OR_KEY = re.compile(
    r"\d|,|=|after|\b(no|das|decks?|seventeen|allowed|dealer (hits|stands))\b|^[a-z/]{1,3} ?[:-] "
)
_SURRENDER_ROW = re.compile(r"(?i)surrender[ _]?(\d\d)")


class Section(NamedTuple):
    heading: str = ""

    @property
    def kind(self) -> Kind | None:
        return next(iter(kinds_named(self.heading)), None)

    @property
    def is_surrender(self) -> bool:
        return "surrender" in self.heading.lower()


class GridLine(NamedTuple):
    line: Line
    section: Section
    label: str
    cells: list[tuple[Column, str]]


def grid_lines(
    sheet: Sheet, is_cell: Callable[[str], object], may_head: Callable[[Line], bool] = bool
) -> Iterator[GridLine]:
    """Every line of hands. Titles, notes, keys and comments are left out."""
    for lines in strips_of(sheet.lines):
        section, header, top, has_rows = section_of(sheet.name), None, lines[0], False
        for line in lines:
            found = _header(line, is_cell) if may_head(line) else None
            if header and not found and not line.is_comment:
                with line.blamed():
                    row = _grid_line(line, top, header, section, is_cell)
                if row:
                    section, has_rows = row.section, True
                    yield row
                    continue
            words = [cell for at, cell in enumerate(line.cells) if cell and at not in (found or {})]
            named = section_of(words[0] if len(words) == 1 or (found and words) else "")
            if named.heading or (found and has_rows):
                section, has_rows = named if named.heading else section_of(sheet.name), False
            if found:
                header, top = found, line


def section_of(text: str) -> Section:
    """A heading that names one kind of hand. A title that lists the table's rules names none."""
    plain = re.sub(r"\(.*|^\W+|^\d[.)]", "", words_apart(text)).strip()
    names = len(kinds_named(plain)) + ("surrender" in plain and not kinds_named(plain))
    is_heading = names == 1 and len(plain.split()) <= 6 and not _RULE_OR_KEY.search(plain)
    return Section(plain if is_heading else "")


def _header(line: Line, is_cell: Callable[[str], object]) -> Header | None:
    """The dealer's columns, if this line names them."""
    cells = dict(enumerate(line.cells))
    exposed = {at: (hand,) for at, cell in cells.items() if (hand := exposed_hand(cell))}
    header: Header = {at: values for at, cell in cells.items() if (values := upcards_in(cell))}
    if len(exposed.keys() - header.keys()) > len(VALUES) // 2:
        header = {**exposed}
    else:
        ranks = numbered_ranks(line.cells)
        header |= {at: upcards_in(ranks[cell]) for at, cell in cells.items() if cell in ranks}
    if 0 in header and sum(named == header[0] for named in header.values()) == 2:
        del header[0]  # a corner that says Aces, or X
    others = [cell for at, cell in cells.items() if cell and at not in header and at > 0]
    columns = {column for named in header.values() for column in named}
    plenty = len(header) >= len(VALUES) and len(columns) >= len(VALUES) - 1
    if len(header) < _FEWEST_COLUMNS or (not plenty and any(map(is_cell, others))):
        return None
    return header if plenty or len(columns) >= len(header) else None


def _grid_line(
    line: Line, top: Line, header: Header, section: Section, is_cell: Callable[[str], object]
) -> GridLine | None:
    first, last = min(header), max(header)
    extra = len(line.cells) - len(top.cells)
    # The header may have no corner, and a label such as A,7 may have been cut at its comma.
    shift = extra if 0 < extra <= 2 and not any(map(is_cell, line.cells[first:][:extra])) else 0
    shift = max(shift, first == 0 and extra == 1)
    cells = [(column, line.cell(at + shift)) for at, named in header.items() for column in named]
    side = [(top.cell(at) if at < first else "", line.cell(at)) for at in range(first + shift)]
    beyond = [(top.cell(at), line.cell(at + shift)) for at in range(last + 1, len(top.cells))]
    is_key = letters_of(line.cells[0]) or line.cells[0].lower() in ("key", "legend")
    side = _without_key(side)
    side += [pair for pair in beyond if _describes_hand(pair[0]) and pair not in side]
    moves = sum(bool(is_cell(text)) for _, text in cells)
    label, section = label_of(side, section, strict=2 * moves >= len(cells))
    if surrenders := _SURRENDER_ROW.fullmatch(label):
        label, section = surrenders[1], Section("surrender")
    is_note = 2 * moves < len(cells) or is_key or letters_of(label) or label.lower() == "insurance"
    is_heading = label.lower() == "aces" and not any(text for _, text in cells)
    if is_heading or (is_note and not hands_in(label, section.kind)):
        return None
    if not beyond and is_cell(line.cell(last + shift + 1)):
        raise BadInput("It has more cells than the header. Take out the extra one.")
    return GridLine(line, section, label, cells)


def label_of(side: list[tuple[str, str]], section: Section, strict: bool) -> tuple[str, Section]:
    """One name for the hand, from the headings and cells that describe it."""
    qualifiers, names = [], []
    for heading, cell in side:
        if cell.lower() in ("", "na", "n/a", "nan"):
            continue
        if _SIDE_NOTE.fullmatch(heading.lower()) and len(side) > 1:
            continue
        if len(side) > 1 and _is_cards(heading) and re.fullmatch(r"\d\d?\+?|any", cell.lower()):
            qualifiers += [f"{cell} cards"] * (cell.lower() not in ("0", "any"))
        elif is_qualifier(cell) or cell.lower() == "surrender":
            section = named if (named := section_of(cell)).heading else section  # a merged cell
            qualifiers.append(cell * is_qualifier(cell))
        elif heading.lower() == "kind" and strict:
            raise BadInput(f"{quoted(cell)} is not a kind of hand. {way_out(cell, KINDS)}")
        else:
            names.append(cell)
    return " ".join([*qualifiers, _one_name(names, section)]).strip(), section


def _one_name(names: list[str], section: Section) -> str:
    """Several cells are two cards, two names for one hand, or a name and some words."""
    two = ",".join(names[-2:])
    are_cards = len(names) > 1 and card_value(names[-1]) and card_value(names[-2].lstrip("Pp"))
    if are_cards and not (names[-2].isdigit() and names[-2] != names[-1]):
        return two
    known = [name for name in reversed(names) if hands_in(name, section.kind) is not None]
    return min(known, key=str.isdigit, default=" ".join(names))


def _without_key(side: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """`P` beside `Split` explains a code, and says nothing of the hand."""
    codes = [letters_of(cell) for _, cell in side]
    return [
        pair for pair, code in zip(side, codes, strict=True) if not code or codes.count(code) < 2
    ]


def _describes_hand(heading: str) -> bool:
    return bool(_HAND_HEADING.search(heading.lower())) or _is_cards(heading)


def _is_cards(heading: str) -> bool:
    return heading.lower() in ("cards", "size", "number of cards")
