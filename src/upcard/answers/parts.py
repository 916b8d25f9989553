"""The parts that answers are kept in. Each is decoded when it is first wanted."""

import zlib
from array import array
from bisect import bisect_left
from typing import Any, TypeVar

from msgspec import Struct, msgpack

from upcard.engine import Hand, Move
from upcard.solver.results import CellValues
from upcard.strategy.rows import Column, Row

Part = TypeVar("Part")

SUMMARY, CELLS, PLACES = "summary", "cells", "places"  # the others are named for a dealer's hand
Cells = list[tuple[Row, Column, CellValues]]
HandPlaces = dict[bytes, int]  # of each hand, by the rising kinds of its cards


class Summary(Struct):
    chart: dict[str, Any]
    ev: float
    basic: float
    defaults: float
    worths: dict[str, float]  # by key, in the order that they were applied
    removal: tuple[float, ...]
    layers: dict[tuple[bool, bool], int]  # where the nodes start, by `stakes_of`
    totals: list[int]  # of the dealer's endings
    dealers: dict[bytes, str]  # the name of the part, by the kinds of the face-up cards
    endings: dict[str, list[float]]  # by that name: the chances of `totals`, then of a blackjack


class Numbers(Struct, frozen=True, array_like=True):
    """For each of some nodes, a row of floats."""

    nodes: bytes  # rising, in 16 bits
    floats: bytes

    def row(self, node: int) -> list[float]:
        nodes, floats = memoryview(self.nodes).cast("H"), memoryview(self.floats).cast("d")
        place, width = bisect_left(nodes, node), len(floats) // max(1, len(nodes))
        if place == len(nodes) or nodes[place] != node:
            raise KeyError(node)
        return floats[place * width : (place + 1) * width].tolist()  # type: ignore[return-value]

    def rounded(self) -> "Numbers":
        """To seven digits, which leaves zeros for deflating to take out."""
        return Numbers(self.nodes, array("d", array("f", array("d", self.floats))).tobytes())


class Case(Struct, frozen=True, array_like=True):
    """What a hand's values hang on, besides its cards and its double."""

    by_chart: bool
    can_pay: bool
    free_split: bool
    split: int  # the value that was split, if any; for a split's own value, the hands held


class DealerPart(Struct):
    """The values of hands against one start of the dealer's, once any peek is past."""

    numbers: list[Numbers]
    moves: dict[Case, dict[Move, int]]  # a place in `numbers`; left out where cash cannot matter
    splits: dict[Case, dict[bytes, float]]  # by the kinds of the pair's cards, in their order


def stakes_of(hand: Hand) -> tuple[bool, bool]:
    return hand.doubled, hand.free_double


def packed(part: object, level: int = zlib.Z_NO_COMPRESSION) -> bytes:
    return zlib.compress(msgpack.encode(part), level)


def unpacked(data: bytes, kind: type[Part]) -> Part:
    return msgpack.decode(zlib.decompress(data), type=kind)
