"""Who is asking, and about which table. Every request says both in its query."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from upcard.game.settings import Settings, load_settings
from upcard.store import Profile, Store
from upcard.tables import Table, load_listed
from upcard.web.api.open_seats import Connection, OpenSeats


class WhoAndWhere(Struct):
    player: int | None = None
    table: str = ""


@dataclass
class Visitor:
    open_seats: OpenSeats
    player: int | None  # a profile's id; None is the default profile
    table_name: str

    @property
    def store(self) -> Store:
        return self.open_seats.store

    @cached_property
    def profile(self) -> Profile:
        if self.player is None:
            return self.store.profile()
        return self.store.profile_with_id(self.player)

    @property
    def settings(self) -> Settings:
        return load_settings(self.store, self.profile)

    @property
    def table(self) -> Table:
        return load_listed(self.table_name)

    @property
    def table_or_all(self) -> Table | None:
        return self.table if self.table_name else None

    @property
    def connection(self) -> Connection:
        return self.open_seats.connection(self.profile, self.table_name)

    def connection_at(self, step: int) -> Connection:
        """The connection, if its seat is still as the page last saw it."""
        connection = self.connection
        connection.seat.expect(step)
        return connection
