"""The journal's visits to real casinos. Their shape is part of the file's format."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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


class Journal:
    """A profile's visits as they are now. To change them, get it from `changing_journal`."""

    def __init__(self, store: Store, profile: Profile) -> None:
        self._sql, self._profile = store.database.sql, profile.id
        with store.database.checking_for_damage():
            rows = self._sql.execute("SELECT id, body FROM visits WHERE profile = ?", [profile.id])
            # An id is never used twice, though a visit's number may be.
            self._visits = {id: json.decode(body, type=Visit) for id, body in rows}

    @property
    def by_id(self) -> dict[int, Visit]:
        """The visits, oldest first."""
        return dict(sorted(self._visits.items(), key=lambda row: (row[1].date, row[1].number)))

    @property
    def visits(self) -> list[Visit]:
        return list(self.by_id.values())

    def with_id(self, id: int) -> Visit:
        if id not in self._visits:
            raise BadInput("That visit has been removed from the journal.")
        return self._visits[id]

    def add(self, visits: Sequence[Visit]) -> list[Visit]:
        """Saves the visits, and returns them with their numbers."""
        if len(self._visits) + len(visits) > MAX_VISITS:
            raise BadInput(f"A journal holds up to {MAX_VISITS:,} visits.")
        first = max((visit.number for visit in self._visits.values()), default=0) + 1
        added = [replace(visit, number=number) for number, visit in enumerate(visits, first)]
        for visit in added:
            row = [self._profile, json.encode(visit)]
            inserted = self._sql.execute("INSERT INTO visits VALUES (NULL, ?, ?)", row)
            self._visits[inserted.lastrowid or 0] = visit
        return added

    def change(self, id: int, visit: Visit) -> Visit:
        """Puts the visit in another's place, and returns it with that one's number."""
        visit = self._visits[id] = replace(visit, number=self.with_id(id).number)
        self._sql.execute("UPDATE visits SET body = ? WHERE id = ?", [json.encode(visit), id])
        return visit

    def remove(self, id: int) -> None:
        self.with_id(id)  # which refuses another profile's
        self._sql.execute("DELETE FROM visits WHERE id = ?", [id])
        del self._visits[id]


@contextmanager
def changing_journal(store: Store, profile: Profile) -> Iterator[Journal]:
    """The journal in one transaction, so that all of the changes are saved or none."""
    with store.database.transaction():
        store.profile_with_id(profile.id)
        yield Journal(store, profile)
