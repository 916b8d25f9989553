"""The log as CSV: its columns, its rows, and where they are written."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.system.extras import require
from upcard.system.files import check_writable, writing

COLUMNS = ("bet", "cards", "moves", "net", "count", "bets", "cards_seen")
MOST_ROUNDS_IN_MEMORY = 5 * 10**6

LogLike = bool | str | PathLike[str]


class Log:
    """Where a run's rows go: to a file, or for `True` to memory."""

    def __init__(self, target: LogLike, rounds: int | None) -> None:
        self.path: Path | None = None
        if target is True:
            require("pandas", extra="notebook", needed_for="A log as a data frame")
            if rounds and rounds > MOST_ROUNDS_IN_MEMORY:
                raise BadInput(
                    f"A log in memory holds up to {MOST_ROUNDS_IN_MEMORY:,} rounds, not "
                    f'{rounds:,}. Stream them to a file, with log="rounds.csv".'
                )
        elif isinstance(target, str | PathLike):
            self.path = Path(target).expanduser()
            check_writable(self.path)
        else:
            raise BadInput(f"The log cannot be {quoted(target)}. Give True, or a file's path.")
        self._memory = BytesIO()
        self._file: BinaryIO = self._memory

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Starts the log with its header. Only now is a file of that name replaced."""
        if self.path:
            with writing(self.path):
                self._file = self.path.open("wb")
        try:
            self.write(",".join(COLUMNS) + "\n")
            yield
        finally:
            if self.path:
                with writing(self.path):
                    self._file.close()

    def write(self, rows: str) -> None:
        with writing(self.path or Path()):
            self._file.write(rows.encode())

    @property
    def in_memory(self) -> bytes | None:
        """The CSV so far, unless it goes to a file."""
        return None if self.path else self._memory.getvalue()


def log_row(
    units: float,
    spots: int,
    others: int,
    cards: str,
    moves: str,
    net: float,
    count: int | None,
    cards_seen: int,
) -> str:
    """One round, with `units` on each of the player's `spots`. `net` is for a bet of 1 on each.

    A round that goes by on the walk to another shoe has no spots, cards or moves.
    """
    bet, bets = _bets(units, spots, others)
    won = f"{units * net:.12g}" if units else "0"
    return f"{bet},{cards},{moves},{won},{'' if count is None else count},{bets},{cards_seen}\n"


@lru_cache(1024)
def _bets(units: float, spots: int, others: int) -> tuple[str, str]:
    """All that the player bets, and each spot's bet as `upcard replay` takes it.

    A spot that the player sits out is dealt and played as if it were another player's.
    """
    own = f"{units:.12g}" if units else "other"
    return f"{units * spots:.12g}", " ".join(["other"] * others + [own] * spots)
