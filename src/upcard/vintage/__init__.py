"""The three vintage games: keys in, Screens out, and drawing a Screen.

`cells` draws one in characters and `pixels` in the machine's own pixels.
"""

from upcard.game.seat import Seat
from upcard.vintage.hp48.game import HP48
from upcard.vintage.machine import Frame, Machine, Scene, Timer
from upcard.vintage.screen import Display, LegendKey, Screen
from upcard.vintage.ti83.game import TI83
from upcard.vintage.ts2068 import TS2068

__all__ = ["Display", "Frame", "LegendKey", "Machine", "Scene", "Screen", "Timer", "machine_for"]

_MACHINES: dict[str, type[Machine]] = {"hp48": HP48, "ti83": TI83, "ts2068": TS2068}


def machine_for(seat: Seat) -> Machine:
    """The machine for a seat whose screen is not "casino"."""
    return _MACHINES[seat.screen](seat)
