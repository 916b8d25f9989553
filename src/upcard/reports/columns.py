"""Rows of text lined up in columns, for a terminal of the usual width."""

from collections.abc import Container, Sequence

WIDTH = 79


def lined_up(rows: Sequence[Sequence[str]], flush_left: Container[int] = (0,)) -> list[str]:
    """A line for each row. Columns are flush right unless named, and nothing is ever cut."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= WIDTH else " "

    def padded(column: int, text: str) -> str:
        return text.ljust(widths[column]) if column in flush_left else text.rjust(widths[column])

    return [gap.join(padded(column, text) for column, text in enumerate(row)) for row in rows]
