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
# These are younger than users' own tables, so a user's file may have had the name first.
_YOUNGER_BUILT_IN = ("strip", "shoe")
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
_Values = dict[str, Any]
_Files = dict[str, Path]  # by the table's name

_CHANGED = ", changed"
_BUILT_IN_FOLDER = Path(__file__).resolve().with_name("builtin")


def load_table(table: str | Path, overrides: Overrides = (), **keys: object) -> Table:
    """A built-in table, one in the user's folder, a TOML file, or a game in shorthand.

    `overrides` change its keys as `--set` does, and so do keywords: `load_table("vegas", decks=2)`.
    """
    files, name, settings = _files(), str(table), ""
    if not _find(name, Path(), files):
        name, settings = split_name(name)
    changes = read_overrides(settings) | read_overrides(overrides) | read_keys(keys.items())
    if path := _find(name, Path(), files):
        return _load_file(path, files, changes, called=name)
    return _load_shorthand(name, files, changes)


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
        return _build(base, values, read_overrides(settings))
    if is_shorthand(base):
        return _load_shorthand(base, _files(), read_overrides(settings))
    if problems:
        raise BadInput(f"There is no table {quoted(base)} that can be played. {' '.join(problems)}")
    raise BadInput(f"There is no table {quoted(base)}. {way_out(base, tables)}")


def table_of(table: TableLike, **keys: object) -> Table:
    """The table that a public function is given, with any of its keys changed.

    Bare rules get the usual money keys.
    """
    if isinstance(table, str | Path):
        return load_table(table, keys)
    if isinstance(table, Rules):
        table = Table(repr(table), table, House(title="Your table"))
    if not isinstance(table, Table):
        raise BadInput(f'{quoted(table)} is not a table. Give a name, like "vegas".')
    if not keys:
        return table
    return _build(table.name, asdict(table.rules) | asdict(table.house), read_keys(keys.items()))


def rules_of(table: TableLike, **keys: object) -> Rules:
    """The rules of the table that a public function is given, with any of its keys changed."""
    return table if isinstance(table, Rules) and not keys else table_of(table, **keys).rules


def split_name(name: str) -> tuple[str, str]:
    """Part a changed table's name, such as `vegas decks=2`, into `vegas` and `decks=2`."""
    change = re.search(r"\s[\w-]{1,40}=", name)
    return (name[: change.start()], name[change.start() :].strip()) if change else (name, "")


def list_tables() -> tuple[list[Table], list[str]]:
    """Every table for a lobby, and a message for each file that cannot be used."""
    tables, problems, files = [], [], _files()
    for path in files.values():
        try:
            tables.append(_load_file(path, files, {}, called=str(path)))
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
        if name in _YOUNGER_BUILT_IN:
            name += ".toml"  # in lower case, as its saved games are filed
        files[printable(path.name) if name in files or name in BUILT_IN else name] = path
    return files


def extending(name: str) -> list[str]:
    """The user's tables whose files extend this one directly."""
    files, names = _files(), []
    for other in own_files():
        try:
            parent = _parse(files[other]).get("extends")
        except BadInput:
            continue
        if parent and _find_parent(str(parent), files[other], files) == files[name]:
            names.append(other)
    return names


def _files() -> _Files:
    built_in = {name: _BUILT_IN_FOLDER / f"{name}.toml" for name in BUILT_IN}
    return built_in | {name: Path(os.path.realpath(path)) for name, path in own_files().items()}


def _find(table: str, beside: Path, files: _Files) -> Path | None:
    name = table.strip().lower()
    # Path's own expanduser raises on an unknown user, and both do on a NUL.
    path = beside / (table if "\0" in table else os.path.expanduser(table))  # noqa: PTH111
    if name not in BUILT_IN and os.path.isfile(path):  # noqa: PTH113 - Path's raises on a long name
        return path.resolve()
    for spelling in (table, name, name.replace("-", "").replace(" ", "")):
        if spelling in files:
            return files[spelling]
    return None


def _find_parent(parent: str, child: Path, files: _Files) -> Path | None:
    """The file that `extends` names. The user's own strip or shoe comes before the built-in one."""
    name = parent.strip().lower()
    own = files.get(f"{name}.toml") if name in _YOUNGER_BUILT_IN else None
    return own if own and own != child else _find(parent, child.parent, files)


def _load_file(path: Path, files: _Files, changes: _Values, called: str) -> Table:
    spelled = str(path)  # quicker to compare than paths
    names = (name for name, known in files.items() if str(known) == spelled)
    values = {"title": printable(path.stem)[:MAX_TITLE]} | _read(path, (), files)
    try:
        return _build(next(names, printable(spelled)), values, changes)
    except BadInput as error:
        raise BadInput(f"{called}: {error}") from None


def _load_shorthand(text: str, files: _Files, changes: _Values) -> Table:
    """It is named in one spelling however it was typed, so that it keeps its cash and records."""
    values = _without_texts(_read_shorthand(text, files))
    return _build(shorthand(_build("", values, {})), values, changes)


def _read_shorthand(text: str, files: _Files) -> _Values:
    """The keys of a table that no file holds. It is refused if it is not shorthand either."""
    name = text.strip().lower()
    if is_shorthand(text) and not name.endswith(".toml"):
        return _read(files["vegas"], (), files) | read_shorthand(text)
    if name.endswith(".toml") or os.sep in name:
        raise BadInput(f"There is no table file {text[-200:]!r}. Check the path.")
    raise BadInput(f"There is no table {quoted(text)}. {way_out(name, files)}")


def _build(name: str, values: _Values, changes: _Values) -> Table:
    """The changes become part of its name, so that they never touch the table's own cash."""
    for key in sorted(changes.keys() - TEXT_KEYS):
        if changes[key] != values.get(key, KEYS[key].default):
            name += f" {as_setting(key, changes[key])}"
    values = values | changes
    rules = Rules(**{key: values[key] for key in keys_of(Rules) if key in values})
    house = House(**{key: values[key] for key in keys_of(House) if key in values})
    return Table(name, rules, house)


def _read(path: Path, children: tuple[Path, ...], files: _Files) -> _Values:
    """A file's keys, with those that it inherits. `children` are the files that led to it."""
    if path in children or len(children) > MAX_EXTENDS:
        raise BadInput(f"extends goes in a circle, or more than {MAX_EXTENDS} deep, at {path}.")
    typed = _parse(path)
    try:
        parent = typed.pop("extends", None)
        own = read_keys(typed.items())
        if parent is None:
            return own
        if parent_path := _find_parent(str(parent), path, files):
            inherited = _read(parent_path, (*children, path), files)
        else:
            inherited = _read_shorthand(str(parent), files)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return _without_texts(inherited) | own


def _without_texts(values: _Values) -> _Values:
    """A table does not inherit a title or a blurb."""
    return {key: value for key, value in values.items() if key not in TEXT_KEYS}


def _parse(path: Path) -> _Values:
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
