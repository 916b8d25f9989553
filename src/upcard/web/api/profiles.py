"""The players."""

from msgspec import Struct

from upcard.web.api.visitor import Visitor


class NewProfile(Struct):
    name: str


def listed(visitor: Visitor) -> object:
    current = visitor.profile.name
    return {"current": current, "names": [profile.name for profile in visitor.store.profiles()]}


def add(visitor: Visitor, asked: NewProfile) -> object:
    return {"name": visitor.store.profile(asked.name, create=True).name}
