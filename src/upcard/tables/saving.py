"""A commented copy of a table, in the user's own folder."""

import re
from pathlib import Path

from msgspec.structs import asdict

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.system.files import write_user_file, writing
from upcard.tables.house import TEXT_KEYS
from upcard.tables.loading import BUILT_IN, tables_folder
from upcard.tables.table import Table
from upcard.tables.values import KEYS, written


def save_copy(table: Table, name: str) -> Path:
    """Write the table into the user's folder under a new name, and return its path."""
    name = name.strip().lower().removesuffix(".toml")
    if not re.fullmatch(r"\w[\w -]{0,39}", name):
        raise BadInput(
            f"{quoted(name)} cannot be a table's name. Use up to 40 letters, digits, - and _."
        )
    if name in BUILT_IN:
        raise BadInput(f"{name} is a built-in table. Choose another name, like my-{name}.")
    text = table_text(table, title=name, blurb=f"Based on {table.title}.")
    path = tables_folder() / f"{name}.toml"
    if path.exists():
        raise BadInput(f"{path} is already there. Edit it, or choose another name.")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_user_file(path, text.encode())
    return path


def table_text(table: Table, **changes: object) -> str:
    """A table file that has every key, each with its help. The title and blurb come first."""
    values = dict.fromkeys(TEXT_KEYS) | asdict(table.rules) | asdict(table.house) | changes
    return "\n".join(
        f"# {KEYS[key].help}\n# Values: {KEYS[key].choices}.\n{key} = {written(key, value)}\n"
        for key, value in values.items()
    )
