"""A seat in use, with its coach."""

from collections import deque
from concurrent.futures import Future

from upcard.engine import UpcardError
from upcard.game.coach.coach import Coach
from upcard.game.coach.solver_process import SolverProcess, at_once
from upcard.game.seat import Seat
from upcard.game.view.model import View


class Connection:
    def __init__(self, seat: Seat, solver: SolverProcess) -> None:
        self.seat = seat
        self.coach = Coach(seat, solver)
        self.remarks: deque[Future[str]] = deque(maxlen=8)  # until the page collects them

    @property
    def is_at_risk(self) -> bool:
        """Giving up this seat would forfeit a round."""
        return self.seat.view().leaving_forfeits

    def coaching(self, view: View) -> dict[str, object]:
        """What goes with a View. The solver is never waited for here."""
        if view.events:
            try:
                remark = self.coach.remark()
            except UpcardError as error:  # the move is made and saved, so it must be shown
                remark = at_once(str(error))
            if not remark.done() or remark.exception() or remark.result():
                self.remarks.append(remark)
        return {
            "count": self.coach.count_line(),
            "quiz": self.coach.quiz(),
            "has_remarks": bool(self.remarks),
        }
