"""Solving a table once and for all. This is the part that needs NumPy and Numba."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, product

import numpy as np
from msgspec.structs import replace

from upcard.classes.refusal import RulesRefused
from upcard.engine import VALUES, Hand, Rules, card_of
from upcard.solver import study
from upcard.solver.answers.on_disk import Parts
from upcard.solver.answers.parts import (
    CELLS,
    PLACES,
    SUMMARY,
    Case,
    DealerPart,
    Numbers,
    Returns,
    SummaryPart,
    packed,
)
from upcard.solver.arrays.hands import EMPTY_HAND, Floats, Ints, Places
from upcard.solver.arrays.kinds import layer_name
from upcard.solver.arrays.layout import HIT, MOVES, STAND
from upcard.solver.arrays.shoe import shoe_without
from upcard.solver.arrays.tabulation import Tabulation, tabulation_of
from upcard.solver.kernel.valuing import ValuedTree
from upcard.solver.splits.jobs import unsplit
from upcard.solver.splits.pairs import pairs_to_split
from upcard.solver.splits.values import split_values
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.chart import Chart


def solve_returns(rules: Rules) -> Returns:
    """Only the table's returns, which take a tenth as long as all of its answers."""
    worths = {rule.key: rule.worth for rule in study.rule_values(rules)}
    return Returns(study.edge(rules), study.edge(rules, "basic"), study.edge(Rules()), worths)


@lru_cache(4)
def solve(rules: Rules) -> tuple[Parts, Parts]:
    """A table's answers, and apart from them the dealer's chances with each hand's cards gone."""
    tabulation, chart = tabulation_of(rules), study.basic_chart(rules)
    parts, by_hand, dealers, endings = {}, {}, {}, {}
    for name, dealer in _dealers(tabulation):
        dealers[bytes(map(tabulation.kinds.of, dealer.cards))] = name
        if name not in parts:
            against = UpcardValues(tabulation, dealer, shoe_without(rules, dealer.cards))
            parts[name] = packed(_DealerSolver(against, chart).part())
            tree, chances = against.ending_chances(1 << STAND | 1 << HIT)
            by_hand[name] = packed(_by_values(tabulation, tree.nodes, chances))
            endings[name] = chances[EMPTY_HAND].tolist()
    layers = zip(tabulation.examples, tabulation.table.layer.tolist(), strict=True)
    parts[SUMMARY] = packed(
        SummaryPart(
            chart=chart.to_data(),
            returns=solve_returns(rules),
            removal=study.removal_effects(rules, chart),
            layers={layer_name(hand): first_node for hand, first_node in layers},
            totals=tabulation.pays.totals,
            dealers=dealers,
            endings=endings,
        )
    )
    parts[CELLS] = packed([(*cell, values) for cell, values in study.chart_cells(rules).items()])
    parts[PLACES] = packed({bytes(kinds): at for kinds, at in tabulation.hands.places.items()})
    return Parts(parts), Parts(by_hand)


def _dealers(tabulation: Tabulation) -> Iterator[tuple[str, Hand]]:
    """Each order of face-up cards, with a name that it shares with those that play alike."""
    if tabulation.rules.exposes_hole_card:
        dealers = [Hand.of(*values) for values in product(VALUES, repeat=2)]
    else:  # each value with no suit, and in each suit that matters
        dealers = [Hand((card,)) for card in tabulation.kinds.cards[1:]]
    names: dict[object, str] = {}
    for dealer in dealers:
        legal = tabulation.legal(dealer.cards[0].value, can_pay=True)
        yield names.setdefault((frozenset(dealer.cards), legal), str(len(names))), dealer


def _by_values(tabulation: Tabulation, nodes: Places, rows: Floats) -> Numbers:
    """The rows of these nodes. Hands that differ only in their suits share one."""
    places, first = np.unique(tabulation.hands.graph.without[nodes, 0], return_index=True)
    return _numbers(places, rows[first])


def _numbers(nodes: Ints, rows: Floats) -> Numbers:
    return Numbers(nodes.astype(np.uint16).tobytes(), rows.tobytes())


class _DealerSolver:
    """Values every hand against one start of the dealer's, in every `Case`.

    Cases whose values agree wherever both have one are kept as one block.
    """

    def __init__(self, against: UpcardValues, chart: Chart) -> None:
        self.perfect, self.tabulation = against, against.tabulation
        self.charted = UpcardValues(against.tabulation, against.dealer, against.shoe, chart)
        self.blocks: list[Floats] = []  # each [node, move]
        self.block_of: dict[Case, int] = {}
        self.splits: dict[Case, dict[bytes, float]] = {}

    def part(self) -> DealerPart:
        """All the values against this dealer: perfect and by the chart, with cash and without."""
        examples = self.tabulation.examples
        halves = set()  # the starts of split hands
        if self.perfect.rules.max_hands > 1:
            halves = {
                replace(each, cards=()) for each in examples if each.split and len(each.cards) == 1
            }
        is_long = np.array([len(hand.cards) > 2 for hand in examples])
        cash_matters = (self.perfect.plan(True) != self.perfect.plan(False))[is_long].any()
        for against, can_pay in product((self.perfect, self.charted), (True, False)):
            if can_pay or cash_matters:
                self._add_hands(against, can_pay, [Hand()])
                for half in halves:
                    self._add_hands(against, can_pay, [half.add(card_of(v)) for v in VALUES])
            self._add_splits(against, can_pay, halves)
        places: dict[Numbers, int] = {}  # equal columns are kept once
        places_by_block = []
        for block in self.blocks:
            by_move = {}
            for move, column in zip(MOVES, block.T, strict=True):
                (nodes,) = np.isfinite(column).nonzero()
                by_move[move] = places.setdefault(_numbers(nodes, column[nodes]), len(places))
            places_by_block.append(by_move)
        moves = {case: places_by_block[block] for case, block in self.block_of.items()}
        return DealerPart(list(places), moves, self.splits)

    def _add_hands(self, against: UpcardValues, can_pay: bool, starts: list[Hand]) -> None:
        """Values every hand that the `starts` lead to, all together if their classes allow."""
        roots = []
        for start in starts:
            roots += against.in_each_suit(start) if start.cards else [start]
        # Any hand can be asked what it is worth as it is, even one that may not stand.
        valued = self.perfect.plan(can_pay)
        valued = np.where(self.tabulation.player.must_draw, valued, valued | 1 << STAND)
        try:
            tree = against.play(roots, against.plan(can_pay), valued=valued)
        except RulesRefused:  # the same cards are of two classes, as split A,2 and split 2,A are
            if len(starts) == 1:
                raise
            self._add_hands(against, can_pay, starts[:1])
            self._add_hands(against, can_pay, starts[1:])
            return
        block = self._keep(tree)
        for start in starts:
            split_card = start.values[0] if start.cards else 0
            case = Case(bool(against.policy), can_pay, start.free_split, split_card)
            self.block_of[case] = block

    def _keep(self, tree: ValuedTree) -> int:
        """Merges the values into the first block that agrees with them. Returns its place."""
        nodes = tree.nodes[~self.tabulation.player.must_draw[tree.class_of[tree.nodes]]]
        values = tree.values[nodes, : len(MOVES)] / self.perfect.past_peek(tree, nodes)[:, None]
        for place, block in enumerate(self.blocks):
            known = block[nodes]
            if not ((known != values) & (np.minimum(known, values) > -np.inf)).any():
                block[nodes] = np.maximum(known, values)
                return place
        self.blocks.append(np.full((len(tree.values), len(MOVES)), -np.inf))
        self.blocks[-1][nodes] = values
        return len(self.blocks) - 1

    def _add_splits(self, against: UpcardValues, can_pay: bool, halves: set[Hand]) -> None:
        """Values the split of every pair, both as a first hand and as a resplit."""
        tabulation, kinds = self.tabulation, self.tabulation.kinds
        guides: dict[Hand, ValuedTree] = {}
        later = product(halves, range(2, against.rules.max_hands))
        for start, held in [(Hand(), 1), *later]:
            pairs = pairs_to_split(tabulation, against.dealer, against.policy, start, held, can_pay)
            if not pairs.hands:
                continue
            for stake in {Hand(), *map(unsplit, halves)} - {*guides}:
                guides[stake] = self.perfect.play([stake], self.perfect.plan(can_pay))
            dealt = pairs.chances(guides[Hand()]) > 0
            values = split_values(against, pairs.splitting, {} if against.policy else guides)
            past_peek = against.past_peek(guides[Hand()], pairs.nodes[dealt])
            gains = (values.take(pairs.places)[dealt] / past_peek).tolist()
            names = (bytes(map(kinds.of, hand.cards)) for hand in compress(pairs.hands, dealt))
            case = Case(bool(against.policy), can_pay, start.free_split, hands_held=held)
            self.splits[case] = dict(zip(names, gains, strict=True))
