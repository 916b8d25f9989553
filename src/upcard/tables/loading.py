"""Finding a table by name or path, and reading its file."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from upcard.engine import BadInput, Rules
from upcard.engine.errors import printable, quoted, way_out
from upcard.engine.keys import keys_of
from upcard.system.files import home_folder, read_user_file
from upcard.tables.house import TEXT_KEYS, House
from upcard.tables.table import Table
from upcard.tables.values import KEYS, key_name, read_keys, read_overrides, written

BUILT_IN = (
    *("vegas", "strip", "shoe", "atlantic", "downtown", "single", "european"),
    *("spanish", "freebet", "exposure", "hp48", "ti83", "ts2068"),
)
MAX_EXTENDS = 20
MAX_KEY_PARTS = 1000  # tomllib's time and memory go with the square of a dotted key's length

TableLike = str | Path | Table | Rules
Overrides = Iterable[str] | Mapping[str, object]


def tables_folder() -> Path:
    return home_folder() / "tables"


def load_table(table: str | Path, overrides: Overrides = ()) -> Table:
    """A built-in table, one in the user's folder, or a TOML file, with `--set` overrides."""
    files = _files()
    return _load(table, _find(str(table), Path(), files), files, overrides)


def _load(table: str | Path, path: Path, files: dict[str, Path], overrides: Overrides) -> Table:
    spelled = str(path)  # quicker to compare than paths
    name = next(
        (name for name, known in files.items() if str(known) == spelled), printable(spelled)
    )
    values = _read(path, (), files)
    changes = {
        key: value
        for key, value in read_overrides(overrides).items()
        if value != values.get(key, KEYS[key].default)
    }
    values.setdefault("title", printable(path.stem)[:40])
    for key in sorted(changes.keys() - TEXT_KEYS):
        name += f" {key}=" + written(key, changes[key]).strip('"')
    values |= changes
    try:
        return Table(name, Rules(**_of(Rules, values)), House(**_of(House, values)))
    except BadInput as error:
        raise BadInput(f"{table}: {error}") from None


def table_of(table: TableLike) -> Table:
    """Bare rules get the usual money keys."""
    if isinstance(table, Rules):
        return Table(repr(table), table, House(title="Your table"))
    return table if isinstance(table, Table) else load_table(table)


def rules_of(table: TableLike) -> Rules:
    return table if isinstance(table, Rules) else table_of(table).rules


def list_tables() -> tuple[list[Table], list[str]]:
    """Every table for a lobby, and a message for each file that cannot be used."""
    tables, problems, files = [], [], _files()
    for path in files.values():
        try:
            tables.append(_load(path, _find(str(path), Path(), files), files, ()))
        except BadInput as error:
            problems.append(str(error))
    return tables, problems


def _files() -> dict[str, Path]:
    folder = Path(__file__).resolve().with_name("builtin")
    files = {name: folder / f"{name}.toml" for name in BUILT_IN}
    for path in sorted(tables_folder().glob("*.[tT][oO][mM][lL]")):
        # A user's vegas.toml goes by its file name, and leaves the built-in table alone.
        name = printable(path.stem.lower())
        files[printable(path.name) if name in files else name] = Path(os.path.realpath(path))
    return files


def _find(table: str, beside: Path, files: dict[str, Path]) -> Path:
    name = table.strip().lower()
    # Path's own expanduser raises on an unknown user, and both do on a NUL.
    path = beside / (table if "\0" in table else os.path.expanduser(table))  # noqa: PTH111
    if name not in BUILT_IN and os.path.isfile(path):  # noqa: PTH113 - Path's raises on a long name
        return path.resolve()
    for spelling in (table, name, name.replace("-", "").replace(" ", "")):
        if spelling in files:
            return files[spelling]
    if name.endswith(".toml") or os.sep in name:
        raise BadInput(f"There is no table file {table[-200:]!r}. Check the path.")
    raise BadInput(f"There is no table {quoted(table)}. {way_out(name, files)}")


def _read(path: Path, children: tuple[Path, ...], files: dict[str, Path]) -> dict[str, object]:
    if path in children or len(children) > MAX_EXTENDS:
        raise BadInput(f"extends goes in a circle, or more than {MAX_EXTENDS} deep, at {path}.")
    keys = _parse(path)
    try:
        typed = {key_name(key): value for key, value in keys.items()}
        if len(typed) < len(keys):
            raise BadInput("A key is given twice, in two spellings. Keep one.")
        parent = typed.pop("extends", None)
        own = read_keys(typed.items())
        if parent is None:
            return own
        inherited = _read(_find(str(parent), path.parent, files), (*children, path), files)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return {key: value for key, value in inherited.items() if key not in TEXT_KEYS} | own


def _parse(path: Path) -> dict[str, Any]:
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
    return keys


def _of(struct: type[Rules | House], values: dict[str, object]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key in keys_of(struct)}
