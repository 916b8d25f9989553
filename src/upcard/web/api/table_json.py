"""What the page is sent to draw a table: a View at a casino table, and pictures at a machine."""

from base64 import b64encode

from upcard.game.settings import BEATS
from upcard.game.view.model import View
from upcard.vintage import Frame, Scene
from upcard.vintage.layout import zones
from upcard.vintage.screen import Screen
from upcard.web.api.connection import Connection


def casino_json(connection: Connection, view: View, speed: str) -> dict[str, object]:
    limits = view.limits
    # As text, because a JavaScript number stops being exact at 2**53.
    exact = limits and {"again": str(limits.again.cents), "most": str(limits.most.cents)}
    return {"view": view, "exact": exact, "beat": BEATS[speed], "coach": connection.coaching(view)}


def vintage_json(connection: Connection, scene: Scene) -> dict[str, object]:
    view = scene.view
    return {
        "view": {"step": view.step, "stage": view.stage, "leaving_forfeits": view.leaving_forfeits},
        "moved": bool(view.events),
        "frames": [_frame(frame) for frame in scene.frames],
        "timer": scene.timer,
        "left": scene.left,
        "coach": connection.coaching(view),
    }


def picture(screen: Screen) -> str:
    from upcard.vintage.pixels import png

    return f"data:image/png;base64,{b64encode(png(screen)).decode()}"


def _frame(frame: Frame) -> dict[str, object]:
    screen = frame.screen
    return {
        "src": picture(screen),
        "spoken": screen.spoken,
        "legend": screen.legend,
        "zones": zones(screen),
        "pause": frame.pause,
    }
