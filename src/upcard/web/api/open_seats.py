"""What the API keeps between requests: the tables, the seats in use, and open trainers."""

import time
from collections import OrderedDict
from contextlib import suppress
from secrets import token_urlsafe

from upcard.engine import BadInput
from upcard.game.coach.coach import Coach
from upcard.game.coach.solver.jobs import Solver
from upcard.game.seat import Seat
from upcard.game.training import Trainer
from upcard.store import Profile, SaveError, Store
from upcard.tables import load_listed
from upcard.web.api.study_work import StudyWork

MAX_SEATS = 200
MAX_TRAINERS = 64


class Sitting:
    """A player's time at a table: the seat, with its coach."""

    def __init__(self, seat: Seat, solver: Solver) -> None:
        self.seat = seat
        self.coach = Coach(seat, solver)

    @property
    def is_at_risk(self) -> bool:
        """Whether giving up this seat would forfeit a round."""
        return self.seat.view().leaving_forfeits

    def coaching(self) -> dict[str, object]:
        """What the coach adds to a View. The solver is never waited for here."""
        is_pending = self.coach.pending() is not None  # first, or a verdict could slip between
        return {"steps": self.coach.steps(), "is_pending": is_pending}


class OpenSeats:
    def __init__(self, store: Store, solver: Solver, study: StudyWork) -> None:
        self.store = store
        self.solver = solver
        self.study = study
        self.opened_at = time.time()
        # The longest unused come first.
        self._sittings: OrderedDict[tuple[int, str], Sitting] = OrderedDict()
        self._trainers: OrderedDict[str, Trainer] = OrderedDict()

    def sitting(self, profile: Profile, name: str) -> Sitting:
        if (profile.id, name) not in self._sittings:
            return self.sit(profile, name)
        self._sittings.move_to_end((profile.id, name))
        return self._sittings[profile.id, name]

    def sit(self, profile: Profile, name: str) -> Sitting:
        """Sit down under the table's file as it is now, unless that would forfeit a round."""
        sitting = self._sittings.get((profile.id, name))
        if not (sitting and sitting.is_at_risk):
            seat = Seat(self.store, profile, load_listed(name))
            if (
                not sitting
                or sitting.seat.table != seat.table
                or sitting.seat.screen != seat.screen
            ):
                self._sittings[profile.id, name] = Sitting(seat, self.solver)
        if len(self._sittings) > MAX_SEATS:
            self._free_a_seat()
        return self.sitting(profile, name)

    def open_trainer(self, profile: Profile, name: str) -> str:
        """Gives the ticket of a new trainer. Each tab has its own, so none answers another's."""
        ticket = token_urlsafe(9)
        self._trainers[ticket] = Trainer(self.store, profile, load_listed(name), self.solver)
        if len(self._trainers) > MAX_TRAINERS:
            self._trainers.popitem(last=False)
        return ticket

    def trainer(self, ticket: str) -> Trainer:
        if ticket not in self._trainers:
            raise BadInput("This drill has been closed. Reload the page: your progress is saved.")
        self._trainers.move_to_end(ticket)
        return self._trainers[ticket]

    def leave_all(self, profile: Profile) -> None:
        for key in [key for key in self._sittings if key[0] == profile.id]:
            self._sittings.pop(key).seat.leave()

    def close(self) -> None:
        self.solver.close()
        self.study.close()
        for sitting in self._sittings.values():
            with suppress(SaveError):  # the lock is free, so the next program enters the loss
                sitting.seat.leave()

    def _free_a_seat(self) -> None:
        """Give up the seat longest unused, sparing those with a round at risk if it can."""
        *older, _ = self._sittings
        safe = (key for key in older if not self._sittings[key].is_at_risk)
        self._sittings.pop(next(safe, older[0])).seat.leave()
