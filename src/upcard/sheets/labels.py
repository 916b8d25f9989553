"""What names a line's hand: the cells beside its moves, and the heading above it."""

import re
from collections.abc import Iterable

from upcard.engine import BadInput
from upcard.engine.errors import quoted, way_out
from upcard.sheets.cards import card_value
from upcard.sheets.hands import Kind, hands_in, is_qualifier, kinds_named
from upcard.sheets.moves import words_apart

CARDS_HEADINGS = ("cards", "size", "number of cards")

_NOTE_HEADING = re.compile(r"notes?|comments?|remarks?|id|#|no\.?|row|unnamed.*")
_RULES_OR_KEY = re.compile(
    r"\d|,|=|after|\b(no|das|decks?|seventeen|allowed|dealer (hits|stands))\b|^[a-z/]{1,3} ?[:-] "
)
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")


def section_of(text: str) -> str:
    """The text in lower case if it heads one kind of hand, or surrenders; else nothing."""
    plain = re.sub(r"\(.*|^\W+|^\d[.)]", "", words_apart(text)).strip()
    kinds = kinds_named(plain)
    names_one = len(kinds) == 1 or (not kinds and "surrender" in plain)
    return (
        plain if names_one and len(plain.split()) <= 6 and not _RULES_OR_KEY.search(plain) else ""
    )


def kind_of(section: str) -> Kind | None:
    """The kind of hand that a bare number is, in this section."""
    return next(iter(kinds_named(section)), None)


def label_of(cells: Iterable[tuple[str, str]], section: str = "") -> tuple[str, str]:
    """One name for a hand from the cells that describe it, and the section that it is in.

    Each cell comes after its column's heading. A kind in a merged cell starts a section.
    """
    described = [(heading.lower(), cell) for heading, cell in cells]
    qualifiers, names = [], []
    for heading, cell in described:
        word, is_alone = cell.lower(), len(described) == 1
        flag = re.search("soft|pair|(?<![a-z])ace", heading)
        if word in ("", "na", "n/a", "nan") or (_NOTE_HEADING.fullmatch(heading) and not is_alone):
            continue
        if flag and word in (*_YES, *_NO) and not is_alone:
            if word in _YES:
                qualifiers.append("pair" if flag[0] == "pair" else "soft")
        elif heading in CARDS_HEADINGS and re.fullmatch(r"\d\d?\+?|any", word) and not is_alone:
            if word not in ("0", "any"):
                qualifiers.append(f"{cell} cards")
        elif word == "surrender":
            section = word
        elif is_qualifier(cell):
            section = section_of(cell) or section
            qualifiers.append(cell)
        elif heading == "kind" and any(hands_in(other) for _, other in described):
            kinds = ("hard", "soft", "pair", "rescue")
            raise BadInput(f"{quoted(cell)} is not a kind of hand. {way_out(cell, kinds)}")
        else:
            names.append(cell)
    return " ".join([*qualifiers, _one_name(names, kind_of(section))]).strip(), section


def _one_name(names: list[str], kind: Kind | None) -> str:
    """Several cells are two cards, two names for one hand, or a name and some words."""
    if len(names) > 1 and card_value(names[-1]) and card_value(names[-2].lstrip("Pp")):
        is_line_number = names[-2].isdigit() and names[-2] != names[-1]
        if not is_line_number:
            return ",".join(names[-2:])
    known = [name for name in reversed(names) if hands_in(name, kind) is not None]
    return min(known, key=str.isdigit, default=" ".join(names))
