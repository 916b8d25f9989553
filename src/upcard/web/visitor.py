"""Who is asking, and about which table. Every request says both in its query."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from upcard.game.settings import Settings, load_settings
from upcard.store import Profile, Store
from upcard.tables import Table
from upcard.web.floor import Floor
from upcard.web.place import Place


class Caller(NamedTuple):
    floor: Floor
    profile: Profile
    table_name: str

    @property
    def store(self) -> Store:
        return self.floor.store

    @property
    def settings(self) -> Settings:
        return load_settings(self.store, self.profile)

    @property
    def table(self) -> Table:
        return self.floor.table(self.table_name)

    @property
    def table_or_all(self) -> Table | None:
        return self.table if self.table_name else None

    @property
    def place(self) -> Place:
        return self.floor.place(self.profile, self.table_name)

    def place_at(self, step: int) -> Place:
        """The place, if its seat is still as the page last saw it."""
        place = self.place
        place.seat.expect(step)
        return place


async def _caller(request: Request) -> Caller:
    floor, query = request.app.state.floor, request.query_params
    return Caller(floor, floor.store.profile(query.get("profile")), query.get("table", ""))


Visitor = Annotated[Caller, Depends(_caller)]
