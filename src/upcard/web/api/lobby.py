"""The lobby, the guide, and the tables that can be met in a real casino."""

from functools import cache

from upcard.analysis.short_chart import has_short_chart
from upcard.engine import parse_cards
from upcard.engine.money import DOLLAR
from upcard.game import records
from upcard.game.records.edges import known_edge, solve_edge
from upcard.game.scores import is_newcomer
from upcard.game.seat import Seat
from upcard.game.view.guide import HOW_TO_PLAY
from upcard.game.view.pacing import GLANCE
from upcard.tables import Table, list_tables, load_table
from upcard.tables.describe import summary
from upcard.vintage import machine_for
from upcard.web.api.table import picture
from upcard.web.api.visitor import Visitor

_COMMONEST_IN_CASINOS = ("strip", "shoe")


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
    return visitor.study.ask(solve_edge, visitor.table.rules, can_wait=True)


def casino_tables(_: Visitor) -> object:
    """For "Going to a casino?", the commonest first. An edge that is not known yet is null."""
    tables = sorted(real_tables(), key=lambda table: table.name not in _COMMONEST_IN_CASINOS)
    return [
        {
            "name": table.name,
            "title": table.title,
            "blurb": table.house.blurb,
            "summary": summary(table),
            "is_common": table.name in _COMMONEST_IN_CASINOS,
            "edge": known_edge(table.rules),
            "min_bet": table.house.min_bet / DOLLAR,
            "side_bets": [(side_bet.name, side_bet.title) for side_bet in table.side_bets],
            "has_short_chart": has_short_chart(table.rules),
        }
        for table in tables
    ]


def real_tables() -> list[Table]:
    """The tables that a casino could have: those with money, and no vintage machine."""
    listed, _ = list_tables()
    return [table for table in listed if table.screen == "casino" and table.house.money]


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
