"""The parts that answers are kept in. Each is decoded when it is first wanted."""

import zlib
from array import array
from bisect import bisect_left
from itertools import accumulate
from typing import Any, Self, TypeVar

from msgspec import Struct, msgpack

from upcard.engine import Move, Rules
from upcard.engine.keys import keys_of
from upcard.solver.results import CellValues, RuleValue
from upcard.strategy.rows import Column, Row

Part = TypeVar("Part")

SUMMARY, CELLS, PLACES = "summary", "cells", "places"  # the others are named for a dealer's hand
Cells = list[tuple[Row, Column, CellValues]]
HandPlaces = dict[bytes, int]  # of each hand, by the rising kinds of its cards


class Returns(Struct):
    """A table's expected gain a round, in bets, and what each of its rules adds to that."""

    ev: float  # with perfect play
    basic: float  # with the table's chart
    defaults: float  # with perfect play under the default rules
    worths: dict[str, float]  # by key, in the order that they were applied

    def rule_values(self, rules: Rules) -> list[RuleValue]:
        """What each rule is worth. The cut card, which is worth nothing, is put in its place."""
        keys, order = list(self.worths), list(keys_of(Rules))
        if rules.penetration != Rules().penetration:
            earlier = order[: order.index("penetration")]
            keys.insert(len(self.worths.keys() & earlier), "penetration")
        return [RuleValue(key, getattr(rules, key), self.worths.get(key, 0.0)) for key in keys]


class SummaryPart(Struct):
    """The part of a table's answers that is small enough to stay in memory."""

    chart: dict[str, Any]
    returns: Returns
    removal: tuple[float, ...]
    layers: dict[str, int]  # where the nodes start, by `layer_name`
    totals: list[int]  # of the dealer's endings
    dealers: dict[bytes, str]  # the name of the part, by the kinds of the face-up cards
    endings: dict[str, list[float]]  # by that name: the chances of `totals`, then of a blackjack


class Numbers(Struct, frozen=True, array_like=True):
    """For each of some nodes, a row of floats."""

    nodes: bytes  # rising, in 16 bits
    floats: bytes

    def row(self, node: int) -> list[float]:
        """The node's row. Raises `KeyError` if it has none."""
        nodes, floats = memoryview(self.nodes).cast("H"), memoryview(self.floats).cast("d")
        place, width = bisect_left(nodes, node), len(floats) // max(1, len(nodes))
        if place == len(nodes) or nodes[place] != node:
            raise KeyError(node)
        return floats[place * width : (place + 1) * width].tolist()  # type: ignore[return-value]


class CompactNumbers(Struct):
    """A list of Numbers to seven digits, laid out to deflate well.

    Neighbours differ mostly in their low bytes, so the first byte of every number comes first, then
    the second byte of every number, and so on.
    """

    starts: list[int]  # of each in the list, and then the end. A row has one float.
    nodes: list[bytes]
    floats: list[bytes]

    @classmethod
    def of(cls, numbers: list[Numbers]) -> Self:
        nodes = b"".join(each.nodes for each in numbers)
        floats = array("f", array("d", b"".join(each.floats for each in numbers))).tobytes()
        starts = [*accumulate((len(each.nodes) // 2 for each in numbers), initial=0)]
        return cls(starts, [nodes[at::2] for at in range(2)], [floats[at::4] for at in range(4)])

    def __getitem__(self, place: int) -> Numbers:
        span = slice(*self.starts[place : place + 2])
        floats = array("d", array("f", _interleaved(self.floats, span)))
        return Numbers(_interleaved(self.nodes, span), floats.tobytes())


def _interleaved(strands: list[bytes], span: slice) -> bytes:
    """The numbers in a span, with their bytes put back together."""
    woven = bytearray(len(strands) * (span.stop - span.start))
    for at, strand in enumerate(strands):
        woven[at :: len(strands)] = strand[span]
    return bytes(woven)


class Case(Struct, frozen=True, array_like=True):
    """What a hand's values hang on, besides its cards and its double."""

    by_chart: bool
    can_pay: bool
    free_split: bool
    split_card: int = 0  # the value that the hand was split from, if it was
    hands_held: int = 0  # for the value of a split: how many the spot holds before it


class DealerPart(Struct):
    """The values of hands against one start of the dealer's, once any peek is past."""

    numbers: list[Numbers] | CompactNumbers
    moves: dict[Case, dict[Move, int]]  # a place in `numbers`; left out where cash cannot matter
    splits: dict[Case, dict[bytes, float]]  # by the kinds of the pair's cards, in their order


def packed(part: object, level: int = zlib.Z_NO_COMPRESSION) -> bytes:
    return zlib.compress(msgpack.encode(part), level)


def unpacked(data: bytes, kind: type[Part]) -> Part:
    return msgpack.decode(zlib.decompress(data), type=kind)
