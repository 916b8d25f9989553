"""The players and their settings. A page knows its player by id, which outlasts a new name."""

from contextlib import suppress

from msgspec import Struct

from upcard.game.settings import change_setting, settings_page
from upcard.store import Profile, SaveError
from upcard.web.api.visitor import Visitor

_HAS_A_DEVICE = "has a device"


class NewProfile(Struct):
    name: str


class ChosenProfile(Struct):
    id: int


class RenamedProfile(ChosenProfile):
    name: str


class SettingChange(Struct):
    name: str
    value: str


def listed(visitor: Visitor) -> object:
    return [profile._asdict() for profile in _profiles(visitor)]


def first(visitor: Visitor) -> object:
    """The only player, for the first device that asks. Any other device must say who it is."""
    store, profiles = visitor.store, _profiles(visitor)
    profile = profiles[0]
    is_taken = store.note(profile, _HAS_A_DEVICE, False)
    if is_taken or len(profiles) > 1:
        return None
    with suppress(SaveError):  # the records must still open
        store.change_note(profile, _HAS_A_DEVICE, False, lambda _: True)
    return profile._asdict()


def add(visitor: Visitor, asked: NewProfile) -> object:
    return visitor.store.add_profile(asked.name)._asdict()


def rename(visitor: Visitor, asked: RenamedProfile) -> object:
    visitor.store.rename_profile(visitor.store.profile_with_id(asked.id), asked.name)
    return listed(visitor)


def delete(visitor: Visitor, asked: ChosenProfile) -> object:
    profile = visitor.store.profile_with_id(asked.id)
    visitor.open_seats.leave_all(profile)
    visitor.store.delete_profile(profile)
    return listed(visitor)


def settings(visitor: Visitor) -> object:
    return settings_page(visitor.settings)


def save_setting(visitor: Visitor, asked: SettingChange) -> object:
    return settings_page(change_setting(visitor.store, visitor.profile, asked.name, asked.value))


def _profiles(visitor: Visitor) -> list[Profile]:
    return visitor.store.profiles() or [visitor.store.profile()]
