"""Who is playing, and the title bar that always names them."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.geometry import Region

from upcard.game.coach.solver.jobs import Solver
from upcard.game.seat import Seat
from upcard.store import Profile, Store
from upcard.terminal.toolkit.canvas import Canvas, clip
from upcard.terminal.toolkit.page import CanvasPage
from upcard.terminal.toolkit.palette import GOLD, MUTED, PANEL, TEXT

WORKING = "Working it out. The first answer takes longest."
_LONGEST_NAME = 20


@dataclass
class TerminalSession:
    """What every screen needs in order to ask the game."""

    store: Store
    profile: Profile
    solver: Solver
    seat: Seat | None = None
    last_built: str = ""  # the name of a table just saved, for the lobby to show
    wants_pixels: bool = False  # on the calculators, wherever the window has room

    @property
    def who(self) -> str:
        """The name in the title bar. Practice is nobody's, as it is never saved."""
        return "practice" if self.seat and self.seat.is_practice else self.profile.name

    def get_up(self) -> None:
        seat, self.seat = self.seat, None
        if seat:
            seat.leave()

    def close(self) -> None:
        self.solver.close()
        self.get_up()


class SessionPage(CanvasPage):
    """A page of the game, which knows who is playing."""

    def __init__(self, session: TerminalSession) -> None:
        super().__init__()
        self.session = session
        self.waiting_note = WORKING  # shown in place of an answer that has not come

    def failed(self) -> None:
        self.waiting_note = self.problem

    def draw_frame(self, canvas: Canvas, title: str, note: str = "") -> Region:
        """Draw the title bar. Gives the room between it and the key bar, with margins."""
        name = clip(self.session.who, _LONGEST_NAME)
        end = canvas.width - cell_len(name) - 4
        draw_title(canvas, title, end - cell_len(note) - 1)
        canvas.right(end, 0, note, TEXT)
        canvas.right(canvas.width - 1, 0, name, MUTED)
        side = max(2, (canvas.width - 130) // 2)
        return canvas.area.shrink((2, side, 2, side))


def draw_title(canvas: Canvas, title: str, end: int) -> int:
    """Draw a title that stops short of column `end`, and give the column after it."""
    canvas.fill_row(0, PANEL)
    x = canvas.text(1, 0, "♠ ", MUTED)
    return canvas.text(x, 0, clip(title, end - x), GOLD, bold=True)
