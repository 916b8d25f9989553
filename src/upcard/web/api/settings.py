"""A player's settings."""

from msgspec import Struct

from upcard.game.settings import change_setting, settings_page
from upcard.web.api.visitor import Visitor


class SettingChange(Struct):
    name: str
    value: str


def listed(visitor: Visitor) -> object:
    return settings_page(visitor.settings)


def change(visitor: Visitor, asked: SettingChange) -> object:
    return settings_page(change_setting(visitor.store, visitor.profile, asked.name, asked.value))
