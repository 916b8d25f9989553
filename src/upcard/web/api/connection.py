"""A seat in use, with its coach."""

from concurrent.futures import Future

from upcard.game.coach.coach import Coach
from upcard.game.coach.solver_process import SolverProcess, at_once
from upcard.game.seat import Seat


class Connection:
    def __init__(self, seat: Seat, solver: SolverProcess) -> None:
        self.seat = seat
        self.coach = Coach(seat, solver)
        self.remark: Future[str] = at_once("")
        self._step = seat.step

    @property
    def is_at_risk(self) -> bool:
        """Giving up this seat would forfeit a round."""
        return self.seat.view().leaving_forfeits

    def coaching(self) -> dict[str, object]:
        """What goes with a View. The solver is never waited for here."""
        if self._step != self.seat.step:
            self._step, self.remark = self.seat.step, self.coach.remark()
        said = {
            "mistake": self.remark.result() if self.remark.done() else "",
            "quiz": self.coach.quiz(),
            "count": self.coach.count_line(),
        }
        steps = [{"kind": kind, "text": text} for kind, text in said.items() if text]
        return {"steps": steps, "is_pending": not self.remark.done()}
