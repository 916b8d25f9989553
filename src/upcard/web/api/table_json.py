"""What the page is sent to draw a table: a View at a casino table, and pictures at a machine."""

from base64 import b64encode

from upcard.game.view.model import View
from upcard.vintage import Frame, Scene
from upcard.vintage.layout import zones
from upcard.vintage.pixels import png
from upcard.vintage.screen import Screen
from upcard.web.api.connection import Connection


def casino_json(connection: Connection, view: View) -> dict[str, object]:
    return {"view": view, "coach": connection.coaching()}


def vintage_json(connection: Connection, scene: Scene) -> dict[str, object]:
    view = scene.view
    wanted = ("step", "stage", "leaving_forfeits", "rules")
    return {
        "view": {name: getattr(view, name) for name in wanted},
        "moved": bool(view.events),
        "is_new": scene.is_new,
        "frames": [_frame(frame) for frame in scene.frames],
        "timer": scene.timer,
        "left": scene.left,
        "coach": connection.coaching(),
    }


def picture(screen: Screen) -> str:
    return f"data:image/png;base64,{b64encode(png(screen)).decode()}"


def _frame(frame: Frame) -> dict[str, object]:
    screen = frame.screen
    return {
        "src": picture(screen),
        "spoken": screen.spoken,
        "legend": screen.legend,
        "harmless_keys": screen.harmless_keys,
        "zones": zones(screen),
        "pause": frame.pause,
    }
