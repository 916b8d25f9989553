"""Making up a bet. Nothing is staked here."""

from typing import Annotated

from msgspec import Meta, Struct

from upcard.engine import BadInput
from upcard.game.seat import betting
from upcard.game.view.chips import CHIPS
from upcard.web.api.visitor import Visitor


class ChipAdded(Struct):
    typed: str
    chip: Annotated[int, Meta(gt=0, le=CHIPS[-1].cents)]
    side: str | None = None  # the side bet that it goes on


class BetsTyped(Struct):
    bets: list[str]
    sides: dict[str, str]


def add_chip(visitor: Visitor, asked: ChipAdded) -> object:
    view = visitor.connection.seat.view()
    offers = (offer for offer in view.side_bets if offer.name == asked.side)
    if not (limits := next(offers, view.limits)):
        raise BadInput("No bet can be made just now.")
    return betting.add_chip(asked.typed, asked.chip, limits.most.cents)


def preview(visitor: Visitor, asked: BetsTyped) -> object:
    return visitor.connection.seat.preview(asked.bets, asked.sides)
