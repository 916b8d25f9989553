"""A profile's settings, described so that any interface can show and change them."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine import BadInput
from upcard.engine.errors import quoted, way_out
from upcard.store import Profile, Store

# Seconds from one beat of the deal to the next.
BEATS = {"slow": 0.6, "normal": 0.3, "fast": 0.12, "instant": 0.0}

_TOPIC = "settings"


class Settings(Struct, frozen=True):
    speed: str = "normal"
    mistakes: str = "off"
    judge: str = "chart"
    count: str = "hidden"
    quiz: str = "never"
    system: str = "hilo"
    indices: str = "i18"
    ramp: str = "1:2,2:4,3:8,4:12"
    unit: str = "10"


class Option(NamedTuple):
    label: str
    help: str
    choices: tuple[str, ...] = ()  # none: it is typed


class Setting(Struct, frozen=True):
    name: str
    label: str
    help: str
    value: str
    choices: tuple[str, ...]


_OPTIONS = {
    "speed": Option("Speed", "How fast the cards are dealt.", tuple(BEATS)),
    "mistakes": Option("Flag mistakes", "The coach speaks up after each mistake.", ("off", "on")),
    "judge": Option(
        "Judge by",
        "The table's basic chart, perfect play for the cards seen, or your ramp and indices.",
        ("chart", "perfect", "count"),
    ),
    "count": Option("The count", "Show the running and true counts.", ("hidden", "shown")),
    "quiz": Option("Ask the count", "Between rounds.", ("never", "sometimes", "often")),
    "system": Option("Counting system", "A built-in system, or ten tags from A to T."),
    "indices": Option("Index plays", "i18, none, or a file in your indices folder."),
    "ramp": Option("Bet ramp", "True count: units bet. It is 1 unit below the first entry."),
    "unit": Option("Betting unit", "Dollars."),
}


def load_settings(store: Store, profile: Profile) -> Settings:
    return store.note(profile, _TOPIC, Settings())


def settings_page(settings: Settings) -> list[Setting]:
    return [
        Setting(name, option.label, option.help, getattr(settings, name), option.choices)
        for name, option in _OPTIONS.items()
    ]


def change_setting(store: Store, profile: Profile, name: str, value: str) -> Settings:
    if name not in _OPTIONS:
        raise BadInput(f"There is no setting {quoted(name)}. {way_out(name, _OPTIONS)}")
    choices, value = _OPTIONS[name].choices, value.strip()
    if choices and (value := value.lower()) not in choices:
        raise BadInput(f"{name} cannot be {quoted(value)}. {way_out(value, choices)}")
    return store.change_note(profile, _TOPIC, Settings(), lambda old: replace(old, **{name: value}))
