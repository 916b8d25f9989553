"""Index plays as CSV: writing them, and reading them back after a trip through a spreadsheet."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from upcard.counting.indices import I18, IndexPlay
from upcard.counting.numbers import parse_count
from upcard.counting.systems import System
from upcard.counting.tags import system_name
from upcard.engine import BadInput, Move, card_of, parse_move
from upcard.engine.cards import parse_card
from upcard.engine.errors import quoted
from upcard.strategy.chart import LETTERS, Row
from upcard.strategy.chart_csv import parse_row
from upcard.tables.sheet import read_sheet

COLUMNS = ("kind", "hand", "upcard", "index", "play", "otherwise")

_INSURANCE = {Move.INSURE, Move.DECLINE}
_BY_LETTER = {letter.lower(): move for move, letter in LETTERS.items()}


def indices_csv(plays: Sequence[IndexPlay], system: System | None = None) -> str:
    """The text of the file. It has a `cards` column only if some play needs one."""
    parted = any(play.row and play.row.cards for play in plays)
    lines = [[*COLUMNS[:2], *["cards"] * parted, *COLUMNS[2:]]]
    for row, upcard, index, move, otherwise in plays:
        kind, hand, cards = (row.kind, row.label, row.cards) if row else ("insurance", "", 0)
        where = [kind, hand, *[str(cards or "")] * parted, str(card_of(upcard))]
        lines.append([*where, str(index), move, otherwise])
    if system:
        lines = [[*lines[0], "system"], *([*line, system.name] for line in lines[1:])]
    return "".join(",".join(line) + "\n" for line in lines)


def load_indices(
    indices: str | Path | Iterable[IndexPlay], system: System | None = None
) -> tuple[IndexPlay, ...]:
    """`i18`, or a file such as `upcard indices` writes, which must not be for another `system`."""
    if not isinstance(indices, str | Path):
        return tuple(indices)
    if str(indices).strip().lower() == "i18":
        return I18
    if not os.path.exists(indices):  # noqa: PTH110 - Path's raises on a long name
        raise BadInput(
            f"There are no indices {str(indices)[-200:]!r}. Use i18, or the path of a file such "
            "as `upcard indices` writes."
        )
    plays: dict[object, tuple[IndexPlay, int]] = {}
    for line in read_sheet(Path(indices), COLUMNS):
        if not any(line.cells[column] for column in COLUMNS[1:]):
            continue  # a heading or a note
        with line.blamed():
            play = _play(line.cells)
            if system and (made_for := line.cells.get("system")):
                _check_system(made_for, system)
            place = (play.row, play.upcard, play.question)
            first, number = plays.setdefault(place, (play, line.number))
            if first != play:
                raise BadInput(f"Line {number} already has {first}. Keep one.")
    if not plays:
        raise BadInput(f"{indices} has no index plays. Add one, like hard,16,T,0,stand,hit")
    return tuple(play for play, _ in plays.values())


def _play(cells: dict[str, str]) -> IndexPlay:
    insurance = cells["kind"] in ("insurance", "insure")
    if insurance:
        usual = {"upcard": "a", "play": "insure", "otherwise": "decline"}
        cells = cells | {column: cells[column] or cell for column, cell in usual.items()}
    for column in COLUMNS[2:]:
        if not cells[column]:
            raise BadInput(f"The cell under {quoted(column)} is empty. Fill it in.")
    row = None if insurance else parse_row(cells)
    upcard = 1 if cells["upcard"] in ("1", "11", "ace") else parse_card(cells["upcard"]).value
    move, otherwise = (_BY_LETTER.get(cells[key]) or parse_move(cells[key]) for key in COLUMNS[4:])
    _check(row, upcard, {move, otherwise})
    return IndexPlay(row, upcard, parse_count(cells["index"]), move, otherwise)


def _check_system(made_for: str, system: System) -> None:
    if system_name(made_for) != system.name:
        raise BadInput(
            f"This play is for the system {quoted(made_for)}, but the count is {system.name}. "
            "Choose that count, or empty the column 'system' to use the plays anyway."
        )


def _check(row: Row | None, upcard: int, moves: set[Move]) -> None:
    if len(moves) == 1:
        raise BadInput("The play is the same on both sides of the index. Change one.")
    if not row:
        if upcard != 1 or moves != _INSURANCE:
            raise BadInput("Insurance is against an ace: write insurance,,A,3,insure,decline")
    elif moves & _INSURANCE:
        raise BadInput("Only a line of the kind 'insurance' can insure or decline.")
    elif Move.SPLIT in moves and row.kind != "pair":
        raise BadInput("Only a pair can be split. Make the kind 'pair', or change the play.")
