"""The journal's visits to real casinos. Their shape is part of the file's format."""

import datetime
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from upcard.engine import BadInput
from upcard.store.profiles import Profile
from upcard.store.store import Store

MAX_VISITS = 10_000


class Visit(Struct, frozen=True):
    date: datetime.date
    table: str  # as it is named to `upcard plan`
    title: str
    hours: Annotated[float, Meta(gt=0)]
    result: int  # cents
    play: dict[str, str]  # how it was played, as a plan's options: {"bet": "15"}
    # In dollars, as they were worked out when the visit was entered.
    win_per_hour: float
    sd_per_hour: Annotated[float, Meta(ge=0)]
    place: str = ""
    note: str = ""
    number: int = 0  # given when it is saved, and kept when others are removed

    @property
    def expected(self) -> float:
        """What such a visit wins on average, in dollars."""
        return self.win_per_hour * self.hours

    @property
    def variance(self) -> float:
        return self.sd_per_hour**2 * self.hours


def load_visits(store: Store, profile: Profile) -> dict[int, Visit]:
    """The profile's visits, oldest first, by ids that are never used twice."""
    with store.database.checking_for_damage():
        query = "SELECT id, body FROM visits WHERE profile = ?"
        rows = store.database.sql.execute(query, [profile.id])
        visits = [(id, json.decode(body, type=Visit)) for id, body in rows]
    return dict(sorted(visits, key=lambda row: (row[1].date, row[1].number)))


def add_visits(store: Store, profile: Profile, visits: Iterable[Visit]) -> list[Visit]:
    """Saves all of them or none, and returns them with their numbers."""
    with store.database.transaction() as sql:
        store.profile_with_id(profile.id)
        numbers = [visit.number for visit in load_visits(store, profile).values()]
        first = max(numbers, default=0) + 1
        added = [replace(visit, number=number) for number, visit in enumerate(visits, first)]
        if len(numbers) + len(added) > MAX_VISITS:
            raise BadInput(f"A journal holds up to {MAX_VISITS:,} visits.")
        rows = [(profile.id, json.encode(visit)) for visit in added]
        sql.executemany("INSERT INTO visits VALUES (NULL, ?, ?)", rows)
    return added


def replace_visit(store: Store, profile: Profile, id: int, visit: Visit) -> None:
    with store.database.transaction() as sql:
        statement = "UPDATE visits SET body = ? WHERE id = ? AND profile = ?"
        if not sql.execute(statement, [json.encode(visit), id, profile.id]).rowcount:
            raise BadInput("That visit has been removed from the journal.")


def remove_visit(store: Store, profile: Profile, id: int) -> None:
    with store.database.transaction() as sql:
        sql.execute("DELETE FROM visits WHERE id = ? AND profile = ?", [id, profile.id])
