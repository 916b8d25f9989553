"""A seat in use, with its coach."""

from upcard.game.coach.coach import Coach
from upcard.game.coach.solver.jobs import Solver
from upcard.game.seat import Seat


class Connection:
    def __init__(self, seat: Seat, solver: Solver) -> None:
        self.seat = seat
        self.coach = Coach(seat, solver)

    @property
    def is_at_risk(self) -> bool:
        """Giving up this seat would forfeit a round."""
        return self.seat.view().leaving_forfeits

    def coaching(self) -> dict[str, object]:
        """What goes with a View. The solver is never waited for here."""
        is_pending = self.coach.pending() is not None  # first, or a verdict could slip between
        return {"steps": self.coach.steps(), "is_pending": is_pending}
