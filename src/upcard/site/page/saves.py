"""What only the site answers: backing up its saved games, and restoring them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from upcard.engine import BadInput, UpcardError
from upcard.system.files import saves_path
from upcard.tables.loading import own_files
from upcard.web.api import Reply, Request
from upcard.web.api.messages import json_reply

_SQLITE = "application/vnd.sqlite3"


def saves_reply(request: Request, close_saves: Callable[[], None]) -> Reply | None:
    """The reply, or None for another route. These routes work even if the saves will not open."""
    name = request.query.get("name", "")
    match request.method, request.path:
        case "GET", "saves/backup":
            return _backup()
        case "GET", "saves/copies":
            return json_reply(list(_copies()))
        case "GET", "saves/copy":
            return _copy(name)
        case "POST", "saves/restore":
            close_saves()
            return _restore(name, request.body)
        case "POST", "study/delete" if _came_with_site(request.query.get("table", "")):
            raise BadInput("That table comes with this site, so it cannot be deleted.")
    return None


def _came_with_site(table: str) -> bool:
    return table in own_files() and own_files()[table].is_symlink()


def _backup() -> Reply:
    from upcard.store.backup import back_up

    with _scratch_file(f"upcard-{date.today()}.db") as file:
        back_up(saves_path(), file)
        return Reply(200, file.read_bytes(), _SQLITE, file.name)


def _restore(name: str, content: bytes) -> Reply:
    from upcard.game.restoring import restore_backup

    with _scratch_file("backup") as file:
        file.write_bytes(content)
        try:
            restored = restore_backup(file)
        except UpcardError as error:
            raise BadInput(str(error).replace(str(file), name)) from None
    return json_reply({"replaced_files": restored.replaced_files})


def _copies() -> dict[str, Path]:
    """What restores and migrations have replaced."""
    return {path.name: path for path in sorted(saves_path().parent.glob("upcard-*.db"))}


def _copy(name: str) -> Reply:
    if name not in _copies():
        raise BadInput("There is no such copy.")
    return Reply(200, _copies()[name].read_bytes(), _SQLITE, name)


@contextmanager
def _scratch_file(name: str) -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        yield Path(folder, name)
