"""A profile's settings, described so that any interface can show and change them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from upcard.counting import (
    DECK_ESTIMATES,
    ROUNDINGS,
    SYSTEMS,
    Count,
    load_indices,
    parse_ramp,
    parse_system,
)
from upcard.counting.usual_ramp import HILO_RAMP
from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted, way_out
from upcard.engine.money import parse_money
from upcard.sheets.numbers import parse_count
from upcard.sheets.reading import WORKBOOKS
from upcard.store import Profile, Store
from upcard.system.files import home_folder

# Seconds from one beat of the deal to the next.
BEATS = {"slow": 0.6, "normal": 0.3, "fast": 0.12, "instant": 0.0}
# The chance that the coach asks for the count after a round.
QUIZ_CHANCES = {"never": 0.0, "sometimes": 0.15, "often": 0.5}

_TOPIC = "settings"


class Settings(Struct, frozen=True):
    """A profile's settings, each as it was chosen or typed. `_OPTIONS` says what they mean."""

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
    start_count: str = "auto"
    leave_below: str = "never"
    deck_estimate: str = "half"
    rounding: str = "floor"

    @property
    def keeps_count(self) -> bool:
        return self.judge == "count" or self.count == "shown" or self.quiz != "never"

    @property
    def plays_indices(self) -> bool:
        """Whether an index play is this player's right move, and so never a mistake."""
        return self.keeps_count and self.judge != "perfect"


class _Option(NamedTuple):
    """How a setting is described, whatever its value."""

    label: str
    help: str
    choices: tuple[str, ...] = ()  # none: it is typed


class Setting(Struct, frozen=True):
    """One line of a settings page."""

    name: str
    label: str
    help: str
    value: str
    choices: tuple[str, ...]
    is_tucked_away: bool = False  # it is for counters, and this player keeps no count


_OPTIONS = {
    "speed": _Option("Speed", "How fast the cards are dealt.", tuple(BEATS)),
    "others": _Option(
        "Other players",
        "The other players follow the table's chart, or play as the dealer does.",
        ("chart", "dealer"),
    ),
    "mistakes": _Option("Flag mistakes", "The coach speaks up after each mistake.", ("off", "on")),
    "judge": _Option(
        "Judge by",
        "The table's basic chart, perfect play for the cards seen, or your ramp and indices.",
        ("chart", "perfect", "count"),
    ),
    "count": _Option("The count", "Show the running and true counts.", ("hidden", "shown")),
    "quiz": _Option(
        "Ask the count",
        "How often the coach asks you for the count between rounds.",
        tuple(QUIZ_CHANCES),
    ),
    "system": _Option(
        "Counting system", f"{', '.join(SYSTEMS)}, or your own ten tags from A to T."
    ),
    "indices": _Option(
        "Index plays",
        "Auto suits the table and system. Files in your indices folder are listed too.",
        ("auto", "i18", "none"),
    ),
    "ramp": _Option(
        "Bet ramp",
        f"The units to bet from each count up, like {HILO_RAMP}. 2:2x4 is two spots of 4 units. "
        "Auto suits the system.",
    ),
    "unit": _Option("Betting unit", "The dollars in one unit of your bet ramp."),
    "flash": _Option(
        "Seconds a card",
        "The seconds that the running count drill shows each card.",
        ("2", "1.5", "1", "0.7", "0.5", "0.3"),
    ),
    "start_count": _Option(
        "Starting count",
        "Where an unbalanced count starts after a shuffle. Auto is the system's usual start.",
    ),
    "leave_below": _Option(
        "Leave below", "The coach says to leave a shoe whose count is below this one, or never."
    ),
    "deck_estimate": _Option(
        "Decks left", "How finely you judge the decks left for a true count.", tuple(DECK_ESTIMATES)
    ),
    "rounding": _Option(
        "Rounding",
        "How a true count is made whole: down, toward zero, or to the nearest.",
        tuple(ROUNDINGS),
    ),
}
_FOR_EVERYONE = ("speed", "others", "mistakes", "judge", "count", "quiz")
# The word that may be typed in place of a value.
_BLANKS = {"ramp": "auto", "start_count": "auto", "leave_below": "never"}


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
    page = []
    for name, option in _OPTIONS.items():
        is_tucked_away = name not in _FOR_EVERYONE and not settings.keeps_count
        value = getattr(settings, name)
        page.append(Setting(name, option.label, option.help, value, _choices(name), is_tucked_away))
    return page


def change_setting(store: Store, profile: Profile, name: str, value: str) -> Settings:
    return change_settings(store, profile, {name: value})


def change_settings(store: Store, profile: Profile, typed: Mapping[str, str]) -> Settings:
    """Changes all of these settings, or none if one is refused."""
    values = {name: _checked(name, value) for name, value in typed.items()}

    def changed(old: Settings) -> Settings:
        new = replace(old, **values)
        if "system" in values and not _is_same_system(new.system, old.system):
            # These were on the scale of the old system.
            new = replace(new, **{"start_count": "auto", "leave_below": "never"} | values)
        count = chosen_count(new)
        if count.system.is_balanced or count.start is not None:  # it starts alike at every table
            count.check_leaving(Rules(), leaving_count(new))
        if values.keys() & {"system", "indices"} and (source := indices_source(new)):
            load_indices(source, count)  # refuses another count's numbers
        return new

    return store.change_note(profile, _TOPIC, Settings(), changed)


def chosen_count(settings: Settings) -> Count:
    """The player's system and way of counting, at no table in particular."""
    start = None if settings.start_count == "auto" else parse_count(settings.start_count)
    system = parse_system(settings.system)
    return Count(system, settings.deck_estimate, settings.rounding, start=start)


def leaving_count(settings: Settings) -> int | None:
    """The count below which the player leaves a shoe, if they ever do."""
    return None if settings.leave_below == "never" else parse_count(settings.leave_below)


def _is_same_system(typed: str, saved: str) -> bool:
    try:
        return parse_system(typed) == parse_system(saved)
    except BadInput:  # a damaged one must not keep the player from choosing another
        return False


def _checked(name: str, value: str) -> str:
    """The value as it is to be saved. It raises BadInput for one that cannot be used."""
    if name not in _OPTIONS:
        raise BadInput(f"There is no setting {quoted(name)}. {way_out(name, _OPTIONS)}")
    value = " ".join(value.split())
    if choices := _choices(name):
        chosen = [choice for choice in choices if choice.lower() == value.lower()]
        if not chosen:
            raise BadInput(f"{name} cannot be {quoted(value)}. {way_out(value, choices)}")
        value = chosen[0]
    elif name in _BLANKS and value.lower() in ("", _BLANKS[name]):
        value = _BLANKS[name]
    else:
        _READERS[name](value)
    return value


def indices_folder() -> Path:
    return home_folder() / "indices"


def indices_source(settings: Settings) -> str | None:
    """The set of index plays that is named, if one is, as `load_indices` takes it."""
    if settings.indices in ("auto", "none"):
        return None
    return "i18" if settings.indices == "i18" else str(indices_folder() / settings.indices)


def _choices(name: str) -> tuple[str, ...]:
    """A setting's choices. Index files are chosen by name, so that no request can name a path."""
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
    "start_count": parse_count,
    "leave_below": parse_count,
}
