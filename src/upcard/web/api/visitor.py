"""Who is asking, and about which table. Every request says both in its query."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from upcard.game.coach.solver.jobs import Solver
from upcard.game.settings import Settings, load_settings
from upcard.store import Profile, Store
from upcard.tables import Table, load_listed
from upcard.web.api.open_seats import OpenSeats, Sitting
from upcard.web.api.study_work import StudyWork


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

    @property
    def solver(self) -> Solver:
        """The solver of the coach and the trainer."""
        return self.open_seats.solver

    @property
    def study(self) -> StudyWork:
        return self.open_seats.study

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
    def sitting(self) -> Sitting:
        return self.open_seats.sitting(self.profile, self.table_name)

    def sitting_at(self, step: int) -> Sitting:
        """The sitting, if its seat is still as the page last saw it."""
        sitting = self.sitting
        sitting.seat.expect(step)
        return sitting
