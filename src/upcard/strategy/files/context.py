"""Labels whose meaning shows only beside the rest of the chart, such as a bare `18` or `22`."""

import re

from upcard.sheets.cards import card_value
from upcard.sheets.grids import GridLine
from upcard.sheets.hands import Kind, hands_in, kind_of
from upcard.sheets.moves import code_in

_SOFT_TOTALS = set(range(13, 19))  # that no chart may leave out


def labels_in_context(rows: list[GridLine]) -> list[GridLine]:
    """The same rows, each with a label and a section that name its hand by themselves."""
    if any(re.fullmatch(r"a1[2-9]", row.label.lower()) for row in rows):
        # Where a12 is soft 12, s8 is split eights.
        rows = [row._replace(label=re.sub("^[sS](?=(1[01]|.)$)", "p", row.label)) for row in rows]
    rows = _end_spelled_sections(_name_soft_by_other_card(_without_busts(rows)))
    rows = _name_pairs_by_card(_add_missing_sections(rows))
    return [_name_two_aces(row) for row in rows if not _needs_no_move(row)]


def _without_busts(rows: list[GridLine]) -> list[GridLine]:
    """A row that stands on 22 is no pair of twos, unless the pair of threes stands too."""
    standing = [row for row in rows if _codes(row) == {"S"}]
    if any(row.label == "33" for row in standing):
        return rows
    busts = {row.line for row in standing if re.fullmatch(r"(2[2-9]|3[0-2])\+?", row.label)}
    return [row for row in rows if row.line not in busts]


def _name_soft_by_other_card(rows: list[GridLine]) -> list[GridLine]:
    """Soft hands that run from 2 upwards are named by the card beside the ace."""
    labels = {row.label for row in rows if kind_of(row.section) == "soft"}
    if "7" not in labels or labels & {"13", "18", "A7", "A,7"}:
        return rows
    return [
        row._replace(label=f"A,{row.label}")
        if kind_of(row.section) == "soft" and card_value(row.label)
        else row
        for row in rows
    ]


def _end_spelled_sections(rows: list[GridLine]) -> list[GridLine]:
    """In a section whose hands are named in full, like 8,8, a bare number is a hard total."""
    # Two of a kind are looked for, because a merged cell spells out only its first row.
    samples: dict[Kind, set[int]] = {"soft": {13, 18}, "pair": {2, 8}}
    ended = [
        kind
        for kind, numbers in samples.items()
        if numbers <= _numbers([row for row in rows if kind_of(row.section) == kind], kind)
    ]
    return [
        row._replace(section="")
        if kind_of(row.section) in ended and _numbers([row], "hard")
        else row
        for row in rows
    ]


def _add_missing_sections(rows: list[GridLine]) -> list[GridLine]:
    """Single cards or even totals that split are pairs. A second block of 13 to 18 is soft."""
    blocks = _blocks(rows)
    has_soft = _numbers(rows, "soft") or any(kind_of(row.section) == "soft" for row in rows)
    has_hard = any(_numbers(block, "hard") >= {11, 13} for block in blocks)
    headed = []
    for block in blocks:
        totals, section = _numbers(block, "hard"), ""
        are_even = all(re.fullmatch(r"[12]?[02468]", row.label) for row in block)
        are_cards = all(card_value(row.label) for row in block)
        if (are_even or are_cards) and any(map(_splits, block)):
            section = "pairs"
        elif has_hard and not has_soft and totals >= _SOFT_TOTALS and min(totals) >= 12:
            section = "soft"
        headed += [row._replace(section=row.section or section) for row in block]
    return headed


def _name_pairs_by_card(rows: list[GridLine]) -> list[GridLine]:
    """Where there is a pair 16, all pairs are named by their totals. Aces are 2, 22 or soft 12."""

    def pairs_total(row: GridLine) -> int:
        found = re.fullmatch(r"(.*?) ?(\d{1,2})", row.label.lower())
        if not found or not ("pair" in found[1] if found[1] else kind_of(row.section) == "pair"):
            return 0
        return 2 if "soft" in found[1] else int(found[2])

    totals = list(map(pairs_total, rows))
    if 16 not in totals or any(total % 2 for total in totals):
        return rows
    return [
        row._replace(label=f"pair {total // 2}") if total else row
        for row, total in zip(rows, totals, strict=True)
    ]


def _name_two_aces(row: GridLine) -> GridLine:
    """Among the soft hands, or written A,1, two aces are the pair only if they split."""
    kind = kind_of(row.section)
    hands = [hand[:2] for hand in hands_in(row.label, kind) or () if not (hand.cards or hand.free)]
    is_soft = kind == "soft" or re.fullmatch(r"a.?1", row.label.lower())
    if hands == [("soft", 12)] or (is_soft and hands == [("pair", 1)]):
        return row._replace(label="A,A" if _splits(row) else "soft 12")
    return row


def _needs_no_move(row: GridLine) -> bool:
    """Whether the row is for a lone ace, or for a 21 and holds only blanks or dashes."""
    kind = kind_of(row.section)
    if {hand.number for hand in hands_in(row.label, kind) or ()} == {21}:
        return not any(text.strip("-") for _, text in row.cells)
    return row.label.lower() == "soft 11" or (row.label, kind) == ("11", "soft")


def _blocks(rows: list[GridLine]) -> list[list[GridLine]]:
    """The runs of rows that have no heading or blank line between them."""
    blocks: list[list[GridLine]] = []
    for row in rows:
        last = blocks[-1][-1].line if blocks else None
        if not last or last.source != row.line.source or abs(row.line.number - last.number) > 1:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _numbers(rows: list[GridLine], kind: Kind) -> set[int]:
    """The hands of this kind that the labels name, without regard to their sections."""
    return {hand.number for row in rows for hand in hands_in(row.label) or () if hand.kind == kind}


def _codes(row: GridLine) -> set[str | None]:
    return {code_in(text) for _, text in row.cells}


def _splits(row: GridLine) -> bool:
    return bool(_codes(row) & {"P", "Y"})
