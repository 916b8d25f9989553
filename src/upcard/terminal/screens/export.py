"""Saving the history as CSV, in a file that is not there yet."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from upcard.engine import BadInput, UpcardError
from upcard.engine.errors import counted
from upcard.game.records import all_rounds
from upcard.reports.history import history_csv
from upcard.system.files import cannot_write, unused_name
from upcard.tables import Table
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.toolkit.dialogs import Ask, Dialog
from upcard.terminal.toolkit.keys import Shortcut


def ask_to_export(session: TerminalSession, table: Table | None) -> Ask:
    return Ask(
        "Export as CSV",
        "Name a new file, in the folder where you started Upcard or by its whole path.",
        lambda typed: Exporting(session, table, typed),
        str(unused_name(Path("upcard-history.csv"))),
    )


class Exporting(Dialog):
    """Writes between keys, so that Esc can stop it. An unfinished file is removed."""

    def __init__(self, session: TerminalSession, table: Table | None, typed: str) -> None:
        super().__init__("Export as CSV", "Starting.")
        if not typed.strip():
            raise BadInput("Type a name for the file.")
        self._chunks = history_csv(all_rounds(session.store, session.profile, table))
        self._path = Path(os.path.expanduser(typed.strip()))  # noqa: PTH111 - Path's can raise
        self._file = _new_file(self._path)
        self._is_done = False

    def keys(self) -> list[Shortcut]:
        return super().keys() if self._file.closed else [Shortcut("escape", "Stop", self.back)]

    def on_mount(self) -> None:
        self.run_worker(self._write())

    def on_unmount(self) -> None:
        self._clear_up()

    async def _write(self) -> None:
        rounds = -1  # the first line is the header
        try:
            with self._file as file:
                for chunk in self._chunks:
                    file.write(chunk)
                    rounds += chunk.count("\n")
                    self.text = f"{rounds:,} rounds written so far."
                    self.redraw()
                    await asyncio.sleep(0.001)
        except OSError as error:
            self.text = f"{cannot_write(self._path, error)} Nothing was saved."
        except UpcardError as error:
            self.text = str(error)
        else:
            self._is_done = True
            self.text = f"Saved {counted(rounds, 'round')} in {self._path}"
        finally:
            self._clear_up()
        self.redraw()

    def _clear_up(self) -> None:
        if not self._is_done:
            self._is_done = True
            with suppress(OSError):  # what could not be written is not wanted
                self._file.close()
            self._path.unlink(missing_ok=True)


def _new_file(path: Path) -> TextIO:
    try:
        # The mark lets a spreadsheet read the suits as UTF-8.
        return path.open("x", encoding="utf-8-sig", newline="")
    except FileExistsError:
        raise BadInput(f"{path} is there already, and is left alone. Give another name.") from None
    except OSError as error:
        raise BadInput(f"{cannot_write(path, error)} Give another name.") from None
