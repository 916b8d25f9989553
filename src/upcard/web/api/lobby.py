"""The lobby and the guide."""

from functools import cache

from upcard.engine import parse_cards
from upcard.game import records
from upcard.game.records.edges import known_edge, solve_edge
from upcard.game.seat import Seat
from upcard.game.training import is_newcomer
from upcard.game.view.guide import HOW_TO_PLAY
from upcard.game.view.pacing import GLANCE
from upcard.tables import load_table
from upcard.vintage import machine_for
from upcard.web.api.table import picture
from upcard.web.api.visitor import Visitor


def pulse(visitor: Visitor) -> object:
    """When the server started, so that a page can tell that it has been restarted."""
    return visitor.open_seats.opened_at


def glance(_: Visitor) -> object:
    """The seconds that the page waits before it takes input on something new."""
    return GLANCE


def lobby(visitor: Visitor) -> object:
    store, profile = visitor.store, visitor.profile
    found = records.lobby(store, profile)
    return {
        "listings": found.listings,
        "problems": found.problems,
        "edges": {name: known_edge(table.rules) for name, table in found.tables.items()},
        "is_newcomer": is_newcomer(store, profile),
    }


def edge(visitor: Visitor) -> object:
    """A table's edge that the lobby did not know. It is null if it cannot be worked out."""
    return visitor.open_seats.study.ask(solve_edge, visitor.table.rules, can_wait=True)


def previews(_: Visitor) -> object:
    return _previews()


def guide(_: Visitor) -> object:
    return HOW_TO_PLAY


@cache
def _previews() -> dict[str, str]:
    """Each machine in the middle of a made-up round, for the lobby."""
    pictures = {}
    for name in ("hp48", "ti83", "ts2068"):
        seat = Seat.practice(load_table(name), cards=parse_cards("As Qd 4h 2c 3d"))
        with seat.store:
            seat.bet()
            seat.play("hit")
            pictures[name] = picture(machine_for(seat).look().screen)
    return pictures
