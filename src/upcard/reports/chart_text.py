"""A chart on the terminal. The letters say everything, so it reads without colour too."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.text import Text

from upcard.reports.chart_layout import INK, Block, Layout, Square
from upcard.strategy.chart_csv import COLUMNS

_LABEL, _CELL, _GAP = 6, 3, 4
_BLOCK = _LABEL + _CELL * len(COLUMNS)


def chart_lines(layout: Layout, width: int) -> Iterator[Text]:
    yield Text.assemble((f"Basic strategy: {layout.title}", "bold"))
    yield Text(layout.rules)
    for part in layout.parts:
        yield Text()
        if part.title:
            yield Text(f"With {part.title}", "bold")
        blocks = [_block(block) for block in part.blocks]
        if width >= 3 * _BLOCK + 2 * _GAP:
            columns = blocks
        elif width >= 2 * _BLOCK + _GAP and len(blocks) == 3:
            columns = [[*blocks[0], Text(), *blocks[1]], blocks[2]]
        elif width >= 2 * _BLOCK + _GAP:
            columns = blocks
        else:
            columns = [[line for block in blocks for line in (*block, Text())][:-1]]
        for pieces in zip_longest(*columns, fillvalue=Text()):
            line = Text()
            for place, piece in enumerate(pieces):
                line.pad_right(place * (_BLOCK + _GAP) - len(line) if piece else 0)
                line.append(piece)
            yield line
    yield Text()
    yield from _legend(layout, width)
    yield Text(" ".join(layout.notes))


def _block(block: Block) -> list[Text]:
    heading = block.title.ljust(_LABEL) + "".join(column.rjust(2) + " " for column in COLUMNS)
    lines = [Text(heading, "bold")]
    for label, squares in block.lines:
        lines.append(Text.assemble(label.ljust(_LABEL), *map(_square, squares)))
    return lines


def _square(square: Square) -> Text:
    code = square.code + "*" * square.changed
    return Text(code.rjust(2 + square.changed).ljust(_CELL), f"{INK} on {square.colour}")


def _legend(layout: Layout, width: int) -> Iterator[Text]:
    line = Text()
    for square, meaning in layout.legend:
        entry = Text.assemble("*" if square.changed else _square(square), " ", meaning)
        if line and len(line) + 2 + len(entry) > width:
            yield line
            line = Text()
        line = Text.assemble(line, "  " * bool(line), entry)
    yield line
