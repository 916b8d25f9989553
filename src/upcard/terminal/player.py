"""Who is playing: what every screen needs in order to ask the game."""

from dataclasses import dataclass

from upcard.game.coach.solver_process import SolverProcess
from upcard.game.seat import Seat
from upcard.store import Profile, Store


@dataclass
class Player:
    store: Store
    profile: Profile
    solver: SolverProcess
    seat: Seat | None = None
    wants_pixels: bool = False  # on the calculators, wherever the window has room

    def get_up(self) -> None:
        seat, self.seat = self.seat, None
        if seat:
            seat.leave()

    def close(self) -> None:
        self.solver.close()
        self.get_up()
