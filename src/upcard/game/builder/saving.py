"""Saving and deleting the user's own tables. A table goes by the title that the lobby shows."""

import re
from itertools import chain, count
from pathlib import Path

from msgspec.structs import asdict, replace

from upcard.engine import BadInput
from upcard.engine.errors import all_of, quoted
from upcard.system.files import draft_beside, flush_to_disk, read_user_file, writing
from upcard.tables import BUILT_IN, Table, list_tables, load_table
from upcard.tables.house import MAX_TITLE
from upcard.tables.loading import extending, own_files, tables_folder
from upcard.tables.values import KEYS, key_name, written


class TableExists(BadInput):
    """The title is another table's. If the user agrees, save again with `over=error.name`."""

    def __init__(self, table: Table) -> None:
        built_on_it = _titles_built_on(table)
        also = f" {built_on_it} would change with it." if built_on_it else ""
        super().__init__(f"You already have a table called {table.title}.{also}")
        self.name = table.name


def is_own(table: Table) -> bool:
    """Whether the table is a file in the user's tables folder, which the builder may change."""
    return table.name in own_files()


def save_table(table: Table, title: str, over: str = "") -> Table:
    """Save the table under a title, and return it as the lobby will list it.

    One of the user's tables is changed if it keeps its title. Any other that has this title is
    replaced only if it is named in `over`. Otherwise the table is a new one.
    """
    title = " ".join(title.split())
    name = _file_name(title)
    if not name or len(title) > MAX_TITLE or not title.isprintable():
        raise BadInput(f"Give the table a name of up to {MAX_TITLE} letters, digits and spaces.")
    listed, _ = list_tables()
    namesakes = {each.name: each for each in listed if _file_name(each.title) == name}
    own = {key: each for key, each in namesakes.items() if key not in BUILT_IN}
    if table.name in own:
        return _rewrite(own[table.name], _titled(table, title, table.house.blurb))
    if over in own:
        return _rewrite(own[over], _titled(table, title))
    if own:
        raise TableExists(next(iter(own.values())))
    if namesakes or name in BUILT_IN:
        raise BadInput(f"{title} is a built-in table. Choose another name, like My {title}.")
    return _create(name, _titled(table, title))


def delete_table(table: Table) -> None:
    """Delete one of the user's tables. Its rounds stay in the history."""
    if not is_own(table):
        raise BadInput(f"{quoted(table.title)} is not a table of your own, so it stays.")
    if built_on_it := _titles_built_on(table):
        raise BadInput(f"{table.title} cannot be deleted while {built_on_it} is built on it.")
    path = own_files()[table.name]
    with writing(path):
        path.unlink()


def _file_name(title: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", title.lower())))


def _titles_built_on(table: Table) -> str:
    """The titles of the tables that extend this one."""
    names, (listed, _) = extending(table.name), list_tables()
    titles = [each.title for each in listed if each.name in names]
    return all_of(titles) if titles else ""


def _titled(table: Table, title: str, blurb: str = "") -> Table:
    return replace(table, house=replace(table.house, title=title, blurb=blurb))


def _values(table: Table) -> dict[str, object]:
    return asdict(table.house) | asdict(table.rules)


def _create(name: str, table: Table) -> Table:
    """Write a new file that has each key that differs from the defaults, with its help."""
    text = "\n".join(
        f"# {KEYS[key].help}\n{key} = {written(key, value)}\n"
        for key, value in _values(table).items()
        if value != KEYS[key].default
    )
    # A file of that name may hold a table with another title, or one that cannot be read.
    taken, numbered = own_files(), (f"{name}-{number}" for number in count(2))
    free = next(each for each in chain([name], numbered) if each not in taken)
    return _write(tables_folder() / f"{free}.toml", text)


def _rewrite(old: Table, new: Table) -> Table:
    """Change only the keys that differ, so that the file keeps its comments and its `extends`."""
    import tomlkit

    path, old_values = own_files()[old.name], _values(old)
    document = tomlkit.parse(read_user_file(path))
    as_spelled = {key_name(key): key for key in document}
    for key, value in _values(new).items():
        if value != old_values[key]:
            document[as_spelled.get(key, key)] = tomlkit.value(written(key, value))
    return _write(path, tomlkit.dumps(document))


def _write(path: Path, text: str) -> Table:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_beside(path) as draft:
            draft.write_text(text, "utf-8")
            flush_to_disk(draft)
            draft.replace(path)  # a link is replaced, and what it points to is left alone
    return load_table(path)
