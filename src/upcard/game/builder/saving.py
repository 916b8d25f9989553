"""Saving the builder's table among the user's own."""

import re
from pathlib import Path

from msgspec.structs import asdict, replace

from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted
from upcard.system.files import draft_beside, writing
from upcard.tables import BUILT_IN, House, Table, load_table
from upcard.tables.loading import tables_folder
from upcard.tables.values import KEYS, written

MAX_TITLE = 40


class TableExists(BadInput):
    """Ask the user, and then save again with `over=error.name`."""

    def __init__(self, name: str) -> None:
        super().__init__(f"You already have a table called {name}.")
        self.name = name


def is_own(table: Table) -> bool:
    """It is a file in the user's tables folder, so the builder may change it."""
    return table.name not in BUILT_IN and table.name in _own_files()


def save_table(table: Table, title: str, over: str = "") -> Table:
    """As a new table, named after its title, or else `over` the user's table of that name."""
    title = " ".join(title.split())
    name = "-".join(re.findall(r"\w+", re.sub("['’]", "", title.lower())))
    if not name or len(title) > MAX_TITLE or not title.isprintable():
        raise BadInput(f"Give the table a name of up to {MAX_TITLE} letters, digits and spaces.")
    own = _own_files()
    if over and over not in own:
        raise BadInput(f"You have no table called {quoted(over)} to replace.")
    if not over and name in BUILT_IN:
        raise BadInput(f"{name} is a built-in table. Choose another name, like My {title}.")
    if not over and name in own:
        raise TableExists(name)
    path = own[over] if over else tables_folder() / f"{name}.toml"
    blurb = table.house.blurb if over == table.name else ""
    text = _file_text(table.rules, replace(table.house, title=title, blurb=blurb))
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_beside(path) as new:
            new.write_text(text, "utf-8")
            new.replace(path)  # a link is replaced, and what it points to is left alone
    return load_table(path)


def _own_files() -> dict[str, Path]:
    paths = sorted(tables_folder().glob("*.[tT][oO][mM][lL]"), reverse=True)
    return {path.stem.lower(): path for path in paths}


def _file_text(rules: Rules, house: House) -> str:
    return "\n".join(
        f"# {KEYS[key].help}\n{key} = {written(key, value)}\n"
        for key, value in (asdict(house) | asdict(rules)).items()
        if value != KEYS[key].default
    )
