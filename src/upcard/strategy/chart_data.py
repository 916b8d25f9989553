"""The lines of a chart that a program holds: a dict, a list, an array or a data frame."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.sheets.sheet import Line, cells_of, headed_rows, sheet_of, tidy
from upcard.strategy.card_names import upcards_in
from upcard.strategy.codes import letters_of
from upcard.strategy.files.layouts import chart_lines, dealer_columns
from upcard.strategy.grid import GridLine, Section, label_of
from upcard.strategy.hand_names import is_qualifier
from upcard.strategy.rows import UPCARDS

_KeyedMove = tuple[tuple[Any, ...], Any]


def data_lines(chart: Mapping[Any, Any] | Iterable[Any]) -> list[GridLine]:
    """From a dict by hand, or by hand and upcard, or from a list of a spreadsheet's rows."""
    if isinstance(chart, Mapping):
        entries = list(_entries(chart, ()))
        if all(upcards_in(tidy(key)) for key in chart):  # by upcard first
            entries = [((*keys[1:], keys[0]), move) for keys, move in entries]
    else:
        rows = headed_rows(chart) or [cells_of(row) for row in chart]
        if found := chart_lines([sheet_of("The chart", rows)]):
            return found
        entries = [(tuple(row[:-1]), row[-1]) for row in rows if row]
    if {keys[2:] for keys, _ in entries} == {(0,), (1,)}:  # Gymnasium's usable ace
        entries = [((*keys[:2], bool(keys[2])), move) for keys, move in entries]
    return [_line(number, *entry) for number, entry in enumerate(entries, 1)]


def _entries(chart: Mapping[Any, Any], keys: tuple[Any, ...]) -> Iterator[_KeyedMove]:
    for key, value in chart.items():
        inner = (*keys, *cells_of(key))
        if isinstance(value, Mapping):
            yield from _entries(value, inner)
        elif len(moves := _moves(value)) == len(UPCARDS):
            yield from (((*inner, up), move) for up, move in zip(UPCARDS, moves, strict=True))
        elif len(moves) == 1:
            yield inner, moves[0]
        else:
            raise BadInput(f"The chart needs ten moves for {quoted(key)}, against 2 to A.")


def _moves(value: object) -> list[Any]:
    """Text can hold a whole row, as in `H D D D D H H H H H` or `HDDDDHHHHH`."""
    if isinstance(value, str) and not letters_of(value):
        for moves in (value.replace(",", " ").split(), list(value) * value.isupper()):
            if len(moves) == len(UPCARDS):
                return moves
    return cells_of(value)


def _line(number: int, keys: tuple[Any, ...], move: object) -> GridLine:
    """The keys are a hand and then an upcard. A True or False among them is whether it is soft."""
    line = Line(f"The chart, at {quoted(keys)}", number, ())
    soft = [("", "soft")] * any(key is True for key in keys)
    names = [tidy(key) for key in keys if not isinstance(key, bool)]
    kinds = [("", name) for name in names if is_qualifier(name)]
    *hand, dealer = [name for name in names if not is_qualifier(name)] or [""]
    with line.blamed():
        if not hand:
            raise BadInput('Give a hand and an upcard, like {(16, 10): "hit"}.')
        label, section = label_of([*soft, *kinds, ("", ",".join(hand))], Section(), strict=True)
        return GridLine(line, section, label, [(up, tidy(move)) for up in dealer_columns(dealer)])
