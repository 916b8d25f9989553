"""A chart on the terminal. The letters say everything, so it reads without colour too."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from rich.text import Text

from upcard.analysis.short_chart import FoundRules
from upcard.reports.chart.layout import Block, Layout, made_for
from upcard.reports.chart.squares import INK, Square

_LABEL, _CELL, _GAP = 6, 3, 4
_INDENT, _WIDEST_PROSE = " " * 4, 88


def chart_lines(layout: Layout, width: int) -> Iterator[Text]:
    yield Text.assemble((f"Basic strategy: {layout.title}", "bold"))
    yield from map(Text, wrap(layout.rules, width))
    for part in layout.parts:
        yield Text()
        if part.title:
            yield Text(part.title, "bold")
        step = _LABEL + _CELL * len(part.blocks[0].columns) + _GAP
        stacks = _stacks([_block(block) for block in part.blocks], (width + _GAP) // step)
        for pieces in zip_longest(*stacks, fillvalue=Text()):
            line = Text()
            for place, piece in enumerate(pieces):
                if piece:
                    line.pad_right(place * step - len(line))
                    line.append(piece)
            yield line
    yield Text()
    yield from _legend(layout, width)
    yield from map(Text, wrap(" ".join(layout.notes), width))


def rule_lines(found: FoundRules, width: int) -> Iterator[Text]:
    """The chart in a few rules, each with its reason."""
    width = min(width, _WIDEST_PROSE)
    yield Text(f"{found.heading}: {found.table.title}", "bold")
    yield from map(Text, wrap(made_for(found.table), width))
    yield Text()
    for number, (_, text, reason) in enumerate(found.lines, 1):
        label = f"{number:2}. " if number <= len(found.rules) else _INDENT
        yield Text.assemble(label, (text, "bold"))
        yield from map(Text, wrap(reason, width, initial_indent=_INDENT, subsequent_indent=_INDENT))
    for paragraph in (" ".join(found.notes), found.cost):
        yield Text()
        yield from map(Text, wrap(paragraph, width))


def _stacks(blocks: list[list[Text]], most: int) -> list[list[Text]]:
    """The blocks in at most so many stacks. Those that do not fit go under the first."""
    first, *others = blocks
    while others and len(others) >= most:
        first = [*first, Text(), *others.pop(0)]
    return [first, *others]


def _block(block: Block) -> list[Text]:
    heading = block.title.ljust(_LABEL) + "".join(each.rjust(2) + " " for each in block.headings)
    lines = [Text(heading, "bold")]
    for label, squares, _ in block.lines:
        lines.append(Text.assemble(label.ljust(_LABEL), *map(_square, squares)))
    return lines


def _square(square: Square) -> Text:
    code = square.code + "*" if square.changed else square.code
    if len(square.cell) == 1 and len(code) < _CELL:
        code = " " + code
    return Text(code.ljust(_CELL), f"{INK} on {square.colour}")


def _legend(layout: Layout, width: int) -> Iterator[Text]:
    line = Text()
    for square, meaning in layout.legend:
        entry = Text.assemble("*" if square.changed else _square(square), " ", meaning)
        if line and len(line) + 2 + len(entry) > width:
            yield line
            line = Text()
        line = Text.assemble(line, "  ", entry) if line else entry
    yield line
