"""The table builder's form: a table's keys in the words that casinos use, and what is typed."""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from upcard.engine import BadInput, Rules
from upcard.engine.keys import keys_of
from upcard.engine.side_bets import SIDE_BETS
from upcard.tables import House, Table
from upcard.tables.rule_words import RULE_WORDS, RuleWords, Topic
from upcard.tables.values import KEYS, read_keys, written

# tick: "true" or "false". ticks: any of the choices, with commas between. text: it is typed.
FieldKind = Literal["tick", "ticks", "choice", "text"]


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
    """The form as it stands, and the table that it makes."""

    table: Table | None  # None while any field has a problem
    sections: list[FormSection]
    changes: dict[str, str]  # what differs from the table that it began as

    def finished(self) -> Table:
        """The table, or else a refusal that names the first field with a problem."""
        if self.table:
            return self.table
        wrong = next(each for section in self.sections for each in section.fields if each.problem)
        is_named = wrong.label in wrong.problem
        raise BadInput(wrong.problem if is_named else f"{wrong.label}: {wrong.problem}")


class _Control(NamedTuple):
    """How the form asks for one key, whatever its value."""

    section: str
    label: str
    kind: FieldKind
    choices: Mapping[str, str] = {}
    help: str = ""  # if the table file's own help would not do


_DEAL = "The deal"
_DOUBLES = "Doubling and splitting"
_SURRENDER = "Surrender and insurance"
_BETS = "Bets"
_RARE = "Unusual rules"
_SECTIONS = (_DEAL, _DOUBLES, _SURRENDER, _BETS, _RARE)
_SECTION_OF = {Topic.DOUBLING: _DOUBLES, Topic.SPLITTING: _DOUBLES, Topic.OTHER_MOVES: _SURRENDER}


def _rule_control(words: RuleWords) -> _Control:
    section = _RARE if words.is_rare else _SECTION_OF.get(words.topic, _DEAL)
    kind: FieldKind = "choice" if words.choices else "tick"
    return _Control(section, words.label, kind, words.choices, words.help)


_MONEY_CONTROLS = {
    "min_bet": _Control(_BETS, "Table minimum", "text"),
    "max_bet": _Control(_BETS, "Table maximum", "text"),
    "starting_cash": _Control(
        _BETS, "Your buy-in", "text", help="The cash that you start with, and buy in again for."
    ),
    "side_bets": _Control(
        _BETS, "Side bets", "ticks", {name: bet.title for name, bet in SIDE_BETS.items()}
    ),
    "whole_dollar_bets": _Control(_RARE, "Whole-dollar bets", "tick"),
    "bank_breaks_at": _Control(_RARE, "The bank breaks at", "text"),
}
_CONTROLS = {
    **{key: _rule_control(words) for key, words in RULE_WORDS.items()},
    "money": _Control(_BETS, "Play for money", "tick", help="Play money, that is. Off: no bets."),
    **_MONEY_CONTROLS,
}
_KEY_IN_A_MESSAGE = re.compile(rf"\b({'|'.join(key for key in _CONTROLS if '_' in key)})\b")
_SWITCH_WORDS = {
    " = true": " on",
    " = false": " off",
    " to true": " to on",
    " is true": " is on",
    ' = "': ' set to "',
}


def draft(base: Table, typed: Mapping[str, str]) -> Draft:
    """The form for `base` with these keys typed. It never raises: a problem stands by its field."""
    values = asdict(base.rules) | asdict(base.house)
    changes = {
        key: text
        for key, text in typed.items()
        if key in _CONTROLS and text != _as_typed(key, values[key])
    }
    problems = {}
    for key, text in changes.items():
        try:
            values |= read_keys([(key, text)])
        except BadInput as error:
            problems[key] = _in_the_forms_words(re.sub(rf"^{key} ", "It ", str(error)))
    if not values["money"]:
        for key in changes.keys() & _MONEY_CONTROLS.keys():
            problems[key] = _in_the_forms_words(f"{key} needs “Play for money” on.")
    rules, table = base.rules, None
    try:
        rules = Rules(**{key: values[key] for key in keys_of(Rules)})
        table = Table(base.name, rules, House(**{key: values[key] for key in keys_of(House)}))
    except BadInput as error:
        problems.setdefault(_field_to_blame(str(error), changes), _in_the_forms_words(str(error)))
    fields = [_field(key, values, rules, changes, problems.get(key, "")) for key in _CONTROLS]
    sections = [_section(title, fields) for title in _SECTIONS]
    return Draft(None if problems else table, sections, changes)


def field_in_words(key: str, value: object) -> str:
    """One key with its value, as the form says it."""
    if key not in _CONTROLS:
        return f"{key} = {written(key, value)}"
    control = _CONTROLS[key]
    if isinstance(value, bool):
        return control.label if value else f"{control.label}: no"
    text = _as_typed(key, value)
    return f"{control.label}: {control.choices.get(text, text).lower()}"


def _field_to_blame(refusal: str, changes: Mapping[str, str]) -> str:
    """The field to show a clash of keys by: of those that it names, the one changed last."""
    named = _KEY_IN_A_MESSAGE.findall(refusal)
    return next((key for key in reversed(list(changes)) if key in named), list(changes)[-1])


def _section(title: str, fields: list[FormField]) -> FormSection:
    own = [field for field in fields if _CONTROLS[field.key].section == title]
    is_usual = all(field.value == _as_typed(field.key, KEYS[field.key].default) for field in own)
    return FormSection(title, own, is_folded=title == _RARE and is_usual)


def _field(
    key: str, values: Mapping[str, Any], rules: Rules, changes: Mapping[str, str], problem: str
) -> FormField:
    control, value = _CONTROLS[key], values[key]
    is_kept_as_typed = key in changes and (problem or control.kind == "text")
    text = changes[key] if is_kept_as_typed else _as_typed(key, value)
    choices = dict(control.choices)
    if control.kind == "choice" and text not in choices:
        choices[text] = f"Cut card at {value:.0%}" if key == "penetration" and not problem else text
    if key in RULE_WORDS:
        matters = RULE_WORDS[key].matters(rules)
    else:
        matters = values["money"] or key not in _MONEY_CONTROLS
    return FormField(
        key=key,
        label=control.label,
        help=control.help or KEYS[key].help,
        kind=control.kind,
        choices=tuple(choices.items()),
        value=text,
        problem=problem,
        matters=matters or bool(problem),
    )


def _as_typed(key: str, value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(value)
    return f"{value:g}" if isinstance(value, float) else written(key, value).strip('"')


def _in_the_forms_words(message: str) -> str:
    """A refusal, with the form's labels in place of a table file's keys and values."""
    choices = {
        f'"{value}"': f"“{words}”"
        for key in _KEY_IN_A_MESSAGE.findall(message)
        for value, words in _CONTROLS[key].choices.items()
    }
    for in_a_file, in_the_form in (_SWITCH_WORDS | choices).items():
        message = message.replace(in_a_file, in_the_form)
    return _KEY_IN_A_MESSAGE.sub(lambda key: f"“{_CONTROLS[key[0]].label}”", message)
