"""Finding a table by its name, its path or its shorthand, and reading its file."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from upcard.engine import BadInput, Rules
from upcard.engine.errors import printable, quoted, way_out
from upcard.engine.keys import keys_of
from upcard.system.files import home_folder, read_user_file
from upcard.tables.house import MAX_TITLE, TEXT_KEYS, House
from upcard.tables.shorthand import is_shorthand, read_shorthand, shorthand
from upcard.tables.table import Table
from upcard.tables.values import KEYS, as_setting, key_name, read_keys, read_overrides

BUILT_IN = (
    *("vegas", "strip", "shoe", "atlantic", "downtown", "single", "european"),
    *("spanish", "freebet", "exposure", "hp48", "ti83", "ts2068"),
)
# These came after the first release, so a user's file may have had the name first.
_NEWER_BUILT_IN = ("strip", "shoe")
# The groups that tables are listed in. The three machines come first.
GROUPS = MACHINES, CASINO, OTHER_GAMES, YOURS = (
    "Vintage machines",
    "Casino tables",
    "Other games",
    "Your tables",
)
MAX_EXTENDS = 20
MAX_KEY_PARTS = 1000  # tomllib's time and memory go with the square of a dotted key's length

TableLike = str | Path | Table | Rules
Overrides = Iterable[str] | Mapping[str, object]
_Keys = dict[str, Any]
_Files = dict[str, Path]  # by the table's name

_CHANGED = ", changed"
_BUILT_IN_FOLDER = Path(__file__).resolve().with_name("builtin")


def load_table(table: TableLike, overrides: Overrides = (), **keys: object) -> Table:
    """A built-in table, one in the user's folder, a TOML file, or a game in shorthand.

    `overrides` change its keys as `--set` does, and so do keywords: `load_table("vegas", decks=2)`.
    A `Table` is taken as it is, and bare `Rules` get the usual money keys.
    """
    changes = read_overrides(overrides) | read_overrides(keys)
    if isinstance(table, Rules):
        table = Table(repr(table), table, House(title="Your table"))
    if isinstance(table, Table):
        own_keys = asdict(table.rules) | asdict(table.house)
        return _changed_table(table.name, own_keys, changes) if changes else table
    if not isinstance(table, str | Path):
        raise BadInput(f'{quoted(table)} is not a table. Give a name, like "vegas".')
    files, name, settings = _files_by_name(), str(table), ""
    if not _find_file(name, Path(), files):
        name, settings = split_name(name)
    changes = read_overrides(settings) | changes
    if path := _find_file(name, Path(), files):
        return _table_in_file(path, files, changes, called=name)
    return _table_in_shorthand(name, files, changes)


def load_listed(name: str) -> Table:
    """As `load_table`, but never from a path, so that a browser's request cannot name a file.

    A table that is changed says so in its title.
    """
    listed, problems = list_tables()
    tables = {table.name: table for table in listed}
    if name in tables:
        return tables[name]
    base, settings = split_name(name)
    if base in tables:
        house = tables[base].house
        title = f"{house.title[: MAX_TITLE - len(_CHANGED)]}{_CHANGED}"
        values = asdict(tables[base].rules) | asdict(house) | {"title": title}
        return _changed_table(base, values, read_overrides(settings))
    if is_shorthand(base):
        return _table_in_shorthand(base, _files_by_name(), read_overrides(settings))
    if problems:
        raise BadInput(f"There is no table {quoted(base)} that can be played. {' '.join(problems)}")
    raise BadInput(f"There is no table {quoted(base)}. {way_out(base, tables)}")


def rules_of(table: TableLike, **keys: object) -> Rules:
    """The rules of the table that a public function is given, with any of its keys changed."""
    return table if isinstance(table, Rules) and not keys else load_table(table, keys).rules


def split_name(name: str) -> tuple[str, str]:
    """Part a changed table's name, such as `vegas decks=2`, into `vegas` and `decks=2`."""
    change = re.search(r"\s[\w-]{1,40}=", name)
    return (name[: change.start()], name[change.start() :].strip()) if change else (name, "")


def list_tables() -> tuple[list[Table], list[str]]:
    """Every table for a lobby, and a message for each file that cannot be used."""
    tables, problems, files = [], [], _files_by_name()
    for path in files.values():
        try:
            tables.append(_table_in_file(path, files, {}, called=str(path)))
        except BadInput as error:
            problems.append(str(error))
    return tables, problems


def group_of(table: Table) -> str:
    """Which of `GROUPS` a lobby lists the table in."""
    if table.name not in BUILT_IN:
        return YOURS
    if table.screen != "casino":
        return MACHINES
    return OTHER_GAMES if table.is_variation else CASINO


def tables_folder() -> Path:
    return home_folder() / "tables"


def own_files() -> _Files:
    """The files in the user's tables folder, by the name of the table in each."""
    files: _Files = {}
    for path in sorted(tables_folder().glob("*.[tT][oO][mM][lL]")):
        # A user's vegas.toml goes by its file name, and leaves the built-in table alone.
        name = printable(path.stem.lower())
        if name in _NEWER_BUILT_IN:
            name += ".toml"  # in lower case, as its saved games are filed
        files[printable(path.name) if name in files or name in BUILT_IN else name] = path
    return files


def extending(name: str) -> list[str]:
    """The user's tables whose files extend this one directly."""
    files, names = _files_by_name(), []
    for other in own_files():
        try:
            parent = _read_toml(files[other]).get("extends")
        except BadInput:
            continue
        if parent and _find_extended(str(parent), files[other], files) == files[name]:
            names.append(other)
    return names


def _files_by_name() -> _Files:
    """The file of each built-in table, and of each in the user's folder."""
    built_in = {name: _BUILT_IN_FOLDER / f"{name}.toml" for name in BUILT_IN}
    return built_in | {name: Path(os.path.realpath(path)) for name, path in own_files().items()}


def _find_file(table: str, beside: Path, files: _Files) -> Path | None:
    """The file of the table with this name, or at this path from the folder `beside`."""
    name = table.strip().lower()
    # Path's own expanduser raises on an unknown user, and both do on a NUL.
    path = beside / (table if "\0" in table else os.path.expanduser(table))  # noqa: PTH111
    if name not in BUILT_IN and os.path.isfile(path):  # noqa: PTH113 - Path's raises on a long name
        return path.resolve()
    for spelling in (table, name, name.replace("-", "").replace(" ", "")):
        if spelling in files:
            return files[spelling]
    return None


def _find_extended(parent: str, child: Path, files: _Files) -> Path | None:
    """The file that `extends` names. The user's own strip or shoe comes before the built-in one."""
    name = parent.strip().lower()
    own = files.get(f"{name}.toml") if name in _NEWER_BUILT_IN else None
    return own if own and own != child else _find_file(parent, child.parent, files)


def _table_in_file(path: Path, files: _Files, changes: _Keys, called: str) -> Table:
    """The file's table, with these changes. `called` is what a refusal calls it."""
    spelled = str(path)  # quicker to compare than paths
    names = (name for name, known in files.items() if str(known) == spelled)
    values = {"title": printable(path.stem)[:MAX_TITLE]} | _keys_in_file(path, (), files)
    try:
        return _changed_table(next(names, printable(spelled)), values, changes)
    except BadInput as error:
        raise BadInput(f"{called}: {error}") from None


def _table_in_shorthand(text: str, files: _Files, changes: _Keys) -> Table:
    """The game's table. It has one name however it was typed, and so keeps its cash."""
    values = _inheritable(_keys_in_shorthand(text, files))
    return _changed_table(shorthand(_changed_table("", values, {})), values, changes)


def _keys_in_shorthand(text: str, files: _Files) -> _Keys:
    """The keys of a game in shorthand. Other text is refused, as naming no table or file."""
    name = text.strip().lower()
    if is_shorthand(text) and not name.endswith(".toml"):
        return _keys_in_file(files["vegas"], (), files) | read_shorthand(text)
    if name.endswith(".toml") or os.sep in name:
        raise BadInput(f"There is no table file {text[-200:]!r}. Check the path.")
    raise BadInput(f"There is no table {quoted(text)}. {way_out(name, files)}")


def _changed_table(name: str, values: _Keys, changes: _Keys) -> Table:
    """The table with these keys. Changes join its name, so that they have cash of their own."""
    for key in sorted(changes.keys() - TEXT_KEYS):
        if changes[key] != values.get(key, KEYS[key].default):
            name += f" {as_setting(key, changes[key])}"
    values = values | changes
    rules = Rules(**{key: values[key] for key in keys_of(Rules) if key in values})
    house = House(**{key: values[key] for key in keys_of(House) if key in values})
    return Table(name, rules, house)


def _keys_in_file(path: Path, children: tuple[Path, ...], files: _Files) -> _Keys:
    """A file's keys, with those that it inherits. `children` are the files that led to it."""
    if path in children or len(children) > MAX_EXTENDS:
        raise BadInput(f"extends goes in a circle, or more than {MAX_EXTENDS} deep, at {path}.")
    typed = _read_toml(path)
    try:
        parent = typed.pop("extends", None)
        own = read_keys(typed.items())
        if parent is None:
            return own
        if parent_path := _find_extended(str(parent), path, files):
            inherited = _keys_in_file(parent_path, (*children, path), files)
        else:
            inherited = _keys_in_shorthand(str(parent), files)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return _inheritable(inherited) | own


def _inheritable(values: _Keys) -> _Keys:
    """The keys that another table may inherit: all but the title and the blurb."""
    return {key: value for key, value in values.items() if key not in TEXT_KEYS}


def _read_toml(path: Path) -> _Keys:
    """A file's keys in their usual spelling, with their values as written."""
    text = read_user_file(path)
    lines = (line for line in text.split("\n") if not line.lstrip().startswith("#"))
    if sum(line.count("=") + line.count(".") for line in lines) > MAX_KEY_PARTS:
        raise BadInput(
            f"{path} is too long for a table: it has over {MAX_KEY_PARTS:,} keys and dots."
        )
    try:
        keys = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(
            f"{path} is not valid TOML: {error}. Write one key = value a line, with true and "
            'false in lower case, and words and ratios in plain quotes: "3:2".'
        ) from None
    if not keys:
        raise BadInput(f'{path} is empty. Give it at least one key, like extends = "vegas".')
    typed = {key_name(key): value for key, value in keys.items()}
    if len(typed) < len(keys):
        raise BadInput(f"{path}: A key is given twice, in two spellings. Keep one.")
    return typed
