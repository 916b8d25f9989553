"""A profile's settings, described so that any interface can show and change them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from upcard.counting import SYSTEMS, load_indices, parse_ramp, parse_system
from upcard.engine import BadInput
from upcard.engine.errors import quoted, way_out
from upcard.engine.money import parse_money
from upcard.sheets.reading import WORKBOOKS
from upcard.solver.answers import can_solve
from upcard.store import Profile, Store
from upcard.system.files import home_folder

# Seconds from one beat of the deal to the next.
BEATS = {"slow": 0.6, "normal": 0.3, "fast": 0.12, "instant": 0.0}

HILO_RAMP = "1:2,2:4,3:8,4:12"

_TOPIC = "settings"


class Settings(Struct, frozen=True):
    speed: str = "normal"
    others: str = "chart"
    mistakes: str = "off"
    judge: str = "chart"
    count: str = "hidden"
    quiz: str = "never"
    system: str = "hilo"
    indices: str = "auto"
    ramp: str = "auto"
    unit: str = "10"
    flash: str = "1"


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
    "others": Option(
        "Other players",
        "The other players follow the table's chart, or play as the dealer does.",
        ("chart", "dealer"),
    ),
    "mistakes": Option("Flag mistakes", "The coach speaks up after each mistake.", ("off", "on")),
    "judge": Option(
        "Judge by",
        "The table's basic chart, perfect play for the cards seen, or your ramp and indices.",
        ("chart", "perfect", "count"),
    ),
    "count": Option("The count", "Show the running and true counts.", ("hidden", "shown")),
    "quiz": Option(
        "Ask the count",
        "How often the coach asks you for the count between rounds.",
        ("never", "sometimes", "often"),
    ),
    "system": Option("Counting system", f"{', '.join(SYSTEMS)}, or your own ten tags from A to T."),
    "indices": Option(
        "Index plays",
        "Auto suits the table and system. Files in your indices folder are listed too.",
        ("auto", "i18", "none"),
    ),
    "ramp": Option(
        "Bet ramp", f"The units to bet from each count up, like {HILO_RAMP}. Auto suits the system."
    ),
    "unit": Option("Betting unit", "The dollars in one unit of your bet ramp."),
    "flash": Option(
        "Seconds a card",
        "The seconds that the running count drill shows each card.",
        ("2", "1.5", "1", "0.7", "0.5", "0.3"),
    ),
}


def load_settings(store: Store, profile: Profile) -> Settings:
    settings = store.note(profile, _TOPIC, Settings())
    # Only damage can leave a value that is not on offer.
    unknown = {
        name: getattr(Settings(), name)
        for name, option in _OPTIONS.items()
        if option.choices and name != "indices" and getattr(settings, name) not in option.choices
    }
    return replace(settings, **unknown)


def settings_page(settings: Settings) -> list[Setting]:
    page = [
        Setting(name, option.label, option.help, getattr(settings, name), _choices(name))
        for name, option in _OPTIONS.items()
    ]
    return page if can_solve() else [*map(_without_solver, page)]


def _without_solver(setting: Setting) -> Setting:
    if setting.name != "judge":
        return setting
    help = "The table's basic chart, or your ramp and indices. Perfect play needs the solver."
    return replace(setting, help=help, value=setting.value.replace("perfect", "chart"))


def change_setting(store: Store, profile: Profile, name: str, value: str) -> Settings:
    return change_settings(store, profile, {name: value})


def change_settings(store: Store, profile: Profile, typed: Mapping[str, str]) -> Settings:
    """All of them, or none."""
    values = {name: _checked(name, value) for name, value in typed.items()}

    def changed(old: Settings) -> Settings:
        new = replace(old, **values)
        if values.keys() & {"system", "indices"} and (source := indices_source(new)):
            load_indices(source, parse_system(new.system))  # refuses another system's numbers
        return new

    return store.change_note(profile, _TOPIC, Settings(), changed)


def _checked(name: str, value: str) -> str:
    if name not in _OPTIONS:
        raise BadInput(f"There is no setting {quoted(name)}. {way_out(name, _OPTIONS)}")
    value = " ".join(value.split())
    if choices := _choices(name):
        chosen = [choice for choice in choices if choice.lower() == value.lower()]
        if not chosen:
            raise BadInput(f"{name} cannot be {quoted(value)}. {way_out(value, choices)}")
        value = chosen[0]
    elif (name, value.lower()) == ("ramp", "auto"):
        value = "auto"
    else:
        _READERS[name](value)
    return value


def indices_folder() -> Path:
    return home_folder() / "indices"


def indices_source(settings: Settings) -> str | None:
    """As `load_indices` takes it. None if no set of index plays is named."""
    if settings.indices in ("auto", "none"):
        return None
    return "i18" if settings.indices == "i18" else str(indices_folder() / settings.indices)


def _choices(name: str) -> tuple[str, ...]:
    """Index files are chosen by name, so that no request can name a path."""
    if name == "judge" and not can_solve():
        return ("chart", "count")
    files = indices_folder().glob("*.*") if name == "indices" else ()
    names = (path.name for path in files if path.suffix.lower() in (".csv", *WORKBOOKS))
    return (*_OPTIONS[name].choices, *sorted(filter(str.isprintable, names)))


def _read_unit(text: str) -> None:
    if not parse_money(text):
        raise BadInput("A betting unit must be more than $0.")


_READERS: dict[str, Callable[[str], object]] = {
    "system": parse_system,
    "ramp": parse_ramp,
    "unit": _read_unit,
}
