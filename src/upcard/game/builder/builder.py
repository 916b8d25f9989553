"""The table builder: a table's keys as a form, and saving the result among the user's tables."""

import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted
from upcard.engine.keys import keys_of
from upcard.game.builder.fields import FORM, HELP, RARE, WORDINGS, FieldKind, Wording
from upcard.system.files import draft_beside, writing
from upcard.tables import BUILT_IN, House, Table, load_table
from upcard.tables.loading import tables_folder
from upcard.tables.values import KEYS, read_keys, written

MAX_TITLE = 40

_KEY = re.compile(rf"\b({'|'.join(key for key in WORDINGS if '_' in key)})\b")
_ON_AND_OFF = {" = true": " on", " = false": " off", " to true": " to on", ' = "': ' set to "'}


class TableExists(BadInput):
    """Ask the user, and then save again with `over=error.name`."""

    def __init__(self, name: str) -> None:
        super().__init__(f"You already have a table called {name}.")
        self.name = name


class FormField(Struct, frozen=True):
    key: str
    label: str
    help: str
    kind: FieldKind
    choices: tuple[tuple[str, str], ...]  # value, words
    value: str  # as typed, even if it is wrong
    problem: str
    matters: bool  # False: the other rules leave it nothing to do


class FormSection(Struct, frozen=True):
    title: str
    fields: list[FormField]
    is_folded: bool  # it holds rare rules, none of which is in use


class Draft(Struct, frozen=True):
    table: Table | None  # None while any field has a problem
    sections: list[FormSection]
    changes: dict[str, str]  # what differs from the table that it began as


def draft(base: Table, typed: Mapping[str, str]) -> Draft:
    """`base`, with the keys that are typed. It never raises: each problem stands by its field."""
    values = asdict(base.rules) | asdict(base.house)
    changes = {key: text for key, text in typed.items() if key in WORDINGS}
    changes = {key: text for key, text in changes.items() if text != _text(key, values[key])}
    problems = {}
    for key, text in changes.items():
        try:
            values |= read_keys([(key, text)])
        except BadInput as error:
            problems[key] = _in_words(re.sub(rf"^{key} ", "It ", str(error)))
    rules, table = base.rules, None
    try:
        rules = Rules(**{key: values[key] for key in keys_of(Rules)})
        table = Table(base.name, rules, House(**{key: values[key] for key in keys_of(House)}))
    except BadInput as error:
        named = _KEY.findall(str(error))
        blamed = next((key for key in reversed(changes) if key in named), [*named, *changes][0])
        problems.setdefault(blamed, _in_words(str(error)))
    sections = []
    for title, wordings in FORM.items():
        fields = [
            _field(key, wording, values[key], changes.get(key), problems.get(key, ""), rules)
            for key, wording in wordings.items()
        ]
        is_usual = all(values[key] == KEYS[key].default and key not in problems for key in wordings)
        sections.append(FormSection(title, fields, title == RARE and is_usual))
    return Draft(None if problems else table, sections, changes)


def rule_in_words(key: str, value: object) -> str:
    """One key with its value, as the form says it."""
    if not (wording := WORDINGS.get(key)):
        return f"{key} = {written(key, value)}"
    if isinstance(value, bool):
        return wording.label + ": no" * (not value)
    text = _text(key, value)
    return f"{wording.label}: {dict(wording.choices).get(text, text).lower()}"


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


def _field(
    key: str, wording: Wording, value: object, typed: str | None, problem: str, rules: Rules
) -> FormField:
    is_as_typed = problem or wording.kind == "text"
    text = typed if typed is not None and is_as_typed else _text(key, value)
    choices = wording.choices
    if wording.kind == "choice" and text not in dict(choices):
        is_depth = isinstance(value, float) and not problem
        choices += ((text, f"Cut card at {value:.0%}" if is_depth else text),)
    return FormField(
        *(key, wording.label, HELP.get(key, KEYS[key].help), wording.kind, choices, text, problem),
        matters=bool(problem) or wording.matters(rules),
    )


def _text(key: str, value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return f"{value:g}" if isinstance(value, float) else written(key, value).strip('"')


def _in_words(message: str) -> str:
    """With the form's labels in place of the file's keys and values."""
    choices = {
        f'"{value}"': f"“{words}”"
        for key in _KEY.findall(message)
        for value, words in WORDINGS[key].choices
    }
    for in_a_file, in_the_form in (_ON_AND_OFF | choices).items():
        message = message.replace(in_a_file, in_the_form)
    return _KEY.sub(lambda key: f"“{WORDINGS[key[0]].label}”", message)
