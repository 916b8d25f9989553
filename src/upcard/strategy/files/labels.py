"""Labels whose meaning shows only beside the rest of the chart, such as a bare `18` or `22`."""

import re

from upcard.strategy.card_names import card_value
from upcard.strategy.codes import letters_of
from upcard.strategy.grid import GridLine, Section
from upcard.strategy.hand_names import hands_in
from upcard.strategy.rows import Kind, Row

_SOFT_TOTALS = set(range(13, 19))  # that no chart may leave out
_SAMPLES = {"soft": (13, 18), "pair": (2, 8)}  # two, as a merged cell spells out only its first
_BUST = re.compile(r"(2[2-9]|3[0-2])\+?")
_NUMBERED = re.compile(r"(?i)(.*?) ?(\d+)")


def labels_in_context(lines: list[GridLine]) -> list[GridLine]:
    """The same lines, each with a label and a section that name its hand by themselves."""
    if any(re.fullmatch(r"a1[2-9]", each.label.lower()) for each in lines):
        # Where a12 is soft 12, s8 is split eights.
        lines = [
            each._replace(label=re.sub("^[sS](?=(1[01]|.)$)", "p", each.label)) for each in lines
        ]
    lines = _without_headings_run_on(_soft_by_kicker(_without_busts(lines)))
    lines = _pairs_by_card(_with_missing_headings(lines))
    return [_soft_twelve(each) for each in lines if not _needs_no_move(each)]


def _without_busts(lines: list[GridLine]) -> list[GridLine]:
    """A row that stands on 22 is no pair of twos, unless every pair stands."""
    if any(each.label == "33" and _codes(each) == {"S"} for each in lines):
        return lines
    return [each for each in lines if not (_BUST.fullmatch(each.label) and _codes(each) == {"S"})]


def _pairs_by_card(lines: list[GridLine]) -> list[GridLine]:
    """Where there is a pair 16, all pairs are named by their totals. Aces are 2, 22 or soft 12."""

    def total(each: GridLine) -> int:
        found = _NUMBERED.fullmatch(each.label)
        if not found or not ("pair" in found[1].lower() if found[1] else _is_in(each, "pair")):
            return 0
        return 2 if "soft" in found[1].lower() else int(found[2])

    totals = [total(each) for each in lines]
    if 16 not in totals or any(number % 2 for number in totals):
        return lines
    return [
        each._replace(label=f"pair {number // 2}") if number else each
        for each, number in zip(lines, totals, strict=True)
    ]


def _soft_by_kicker(lines: list[GridLine]) -> list[GridLine]:
    """Soft hands from 2 upwards are named by the card beside the ace."""
    labels = {each.label for each in lines if _is_in(each, "soft")}
    if "7" not in labels or labels & {"13", "18", "A7", "A,7"}:
        return lines
    return [
        each._replace(label=f"A,{each.label}")
        if _is_in(each, "soft") and card_value(each.label)
        else each
        for each in lines
    ]


def _without_headings_run_on(lines: list[GridLine]) -> list[GridLine]:
    """Under a heading whose hands are named in full, like 8,8, a bare number is a hard total."""
    spelled = {
        (row.kind, row.hand)
        for each in lines
        for row in hands_in(each.label) or ()
        if row.kind != "hard" and _is_in(each, row.kind)
    }
    ended = {kind for kind, hands in _SAMPLES.items() if {(kind, n) for n in hands} <= spelled}
    return [
        each._replace(section=Section())
        if each.section.kind in ended and _hands([each], None, "hard")
        else each
        for each in lines
    ]


def _with_missing_headings(lines: list[GridLine]) -> list[GridLine]:
    """Single cards or even totals that split are pairs. A second block of 13 to 18 is soft."""
    blocks = _blocks(lines)
    has_soft = any(_hands([each], each.section.kind, "soft") for each in lines)
    has_hard = any(_hands(block, None, "hard") >= {11, 13} for block in blocks)
    headed = []
    for block in blocks:
        totals, heading = _hands(block, None, "hard"), ""
        are_even = all(re.fullmatch(r"[12]?[02468]", each.label) for each in block)
        if (are_even or all(card_value(each.label) for each in block)) and _splits(block):
            heading = "pairs"
        elif has_hard and not has_soft and totals >= _SOFT_TOTALS and min(totals) >= 12:
            heading = "soft"
        headed += [
            each._replace(section=Section(heading))
            if heading and not each.section.heading
            else each
            for each in block
        ]
    return headed


def _soft_twelve(each: GridLine) -> GridLine:
    """Among the soft hands, or written A,1, two aces are the pair only if they split."""
    rows = hands_in(each.label, each.section.kind)
    is_soft = _is_in(each, "soft") or re.fullmatch(r"a.?1", each.label.lower())
    if rows == (Row("soft", 12),) or (is_soft and rows == (Row("pair", 1),)):
        return each._replace(label="A,A" if _splits([each]) else "soft 12")
    return each


def _needs_no_move(each: GridLine) -> bool:
    """A 21 whose cells are blank or dashes, or a lone ace."""
    rows = hands_in(each.label, each.section.kind)
    if rows and {row.hand for row in rows} == {21}:
        return not any(text.strip("-") for _, text in each.cells)
    return each.label.lower() == "soft 11" or (each.label == "11" and _is_in(each, "soft"))


def _blocks(lines: list[GridLine]) -> list[list[GridLine]]:
    """Lines with no heading or blank line between them."""
    blocks: list[list[GridLine]] = []
    for each in lines:
        last = blocks[-1][-1].line if blocks else None
        if not last or last.source != each.line.source or abs(each.line.number - last.number) > 1:
            blocks.append([])
        blocks[-1].append(each)
    return blocks


def _hands(lines: list[GridLine], section: Kind | None, kind: Kind) -> set[int]:
    rows = (row for each in lines for row in hands_in(each.label, section) or ())
    return {row.hand for row in rows if row.kind == kind}


def _is_in(each: GridLine, kind: Kind) -> bool:
    return each.section.kind == kind


def _codes(each: GridLine) -> set[str | None]:
    return {letters_of(text) for _, text in each.cells}


def _splits(lines: list[GridLine]) -> bool:
    return any(_codes(each) & {"P", "Y"} for each in lines)
