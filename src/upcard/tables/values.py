"""Keys and values as people type them, turned into the engine's."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal

import msgspec

from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted, way_out
from upcard.engine.keys import Key, keys_of
from upcard.engine.money import in_dollars, parse_money
from upcard.engine.rules import ratio, read_double_on
from upcard.tables.house import AMOUNT_KEYS, TEXT_KEYS, House
from upcard.tables.side_bets import read_pays, read_side_bets

KEYS = keys_of(Rules) | keys_of(House)

_OWN_READERS = {
    "side_bets": read_side_bets,
    "side_bet_pays": read_pays,
    "double_on": read_double_on,
}
_SWITCHES = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def key_name(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip().lower())


def read_keys(typed: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Check keys and values as people type them, and return them as a table holds them."""
    values: dict[str, object] = {}
    for name, value in typed:
        key = KEYS.get(key_name(name))
        if not key:
            advice = way_out(key_name(name), KEYS, "`upcard tables --keys` lists them.")
            raise BadInput(f"There is no key {quoted(name)}. {advice}")
        values[key.name] = _read_value(key, value)
    return values


def read_overrides(overrides: Iterable[str] | Mapping[str, object]) -> dict[str, object]:
    """Read keys from a mapping, or from `key=value` texts. One text may hold several."""
    if isinstance(overrides, Mapping):
        return read_keys(overrides.items())
    pairs = []
    if isinstance(overrides, str):
        overrides = [overrides] if overrides else []
    for text in overrides:
        for setting in re.split(r"(?<![\s,])[\s,]+(?=[\w-]+=)", text.strip()):
            name, equals, value = setting.partition("=")
            if not equals:
                raise BadInput(f"Write {quoted(setting)} as key=value, like decks=2.")
            pairs.append((name, value.strip().strip("\"'")))
    return read_keys(pairs)


def written(name: str, value: object) -> str:
    """A value as it stands in a table file."""
    if name in AMOUNT_KEYS and isinstance(value, int):
        return str(in_dollars(value))
    return msgspec.json.encode(value).decode()


def as_setting(name: str, value: object) -> str:
    """A key and its value as `--set` takes them."""
    return f"{name}=" + written(name, value).strip('"')


def _read_value(key: Key, value: object) -> object:
    if key.name in _OWN_READERS:
        return _OWN_READERS[key.name](value)
    if key.name in TEXT_KEYS:
        spelled: object = value
    else:
        try:
            spelled = _from_usual_spelling(key, str(value).strip().lower())
        except (BadInput, ArithmeticError):
            raise key.refusal(value) from None
    try:
        return msgspec.convert(spelled, key.type, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise key.refusal(value) from None


def _from_usual_spelling(key: Key, text: str) -> object:
    """A value from one of its usual spellings: `yes`, `$25`, `6 to 5`, `9 to 11`, `75%`."""
    if key.name in AMOUNT_KEYS:
        return text if text == "none" else parse_money(text)
    if isinstance(key.default, bool):
        return _SWITCHES.get(text, text)
    if odds := re.fullmatch(r"(\d{1,3}) *(?::|/|to) *(\d{1,3})", text):
        if key.name.endswith("_pays"):
            lowest = ratio(":".join(odds.groups()))
            return f"{lowest.numerator}:{lowest.denominator}"
        return "-".join(odds.groups())
    if text.endswith("%"):
        return float(Decimal(text[:-1]) / 100)
    with suppress(ValueError):
        return int(text)
    with suppress(ValueError):
        return float(text)
    return re.sub(" ?[-–] ?", "-", text)
