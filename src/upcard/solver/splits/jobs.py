"""Asking the engine, and any strategy, how pairs split, to set the kernel its jobs."""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from upcard.classes.offers import Legal
from upcard.classes.refusal import refusal
from upcard.engine import Hand, Move, legal_moves
from upcard.engine.moves import split
from upcard.solver.arrays.hands import Bytes, Floats, Ints, Places
from upcard.solver.arrays.plans import move_bits
from upcard.solver.arrays.tabulation import Tabulation, cached_by_table
from upcard.solver.kernel.play import MIDDLE, ORIGINS, SplitJobs
from upcard.solver.splits.weights import Resplits, most_extras, weights_of
from upcard.strategy.policy import Policy


class SplitJob(NamedTuple):
    """The hands of one split that have the same stakes and the same plan."""

    half: Hand  # one of them, before its second card
    plan: Bytes
    weights: Floats  # [limit, origin, part, extra]


class PairSplit(NamedTuple):
    """How one pair is split."""

    pair: Hand
    limits: tuple[int, int]  # the most hands, for each way of splitting that is tried
    jobs: list[SplitJob]
    plan: Bytes  # for a hand at the limit
    plan_below_limit: Bytes  # for one that could split again, and may choose not to
    # The pairs that it splits again, if that is in some suits only. The jobs then take all.
    only_suits: frozenset[Hand]

    @property
    def rank(self) -> int:
        return self.pair.cards[0].value


class Splitting(NamedTuple):
    """How some pairs are split, and all of their jobs as the kernel's arrays."""

    pairs: list[PairSplit]
    by_stake: dict[Hand, SplitJobs]  # by the unsplit hand, with no cards, that guides their play


def unsplit(half: Hand) -> Hand:
    """A hand with no cards that has this one's stakes, but came from no split."""
    return replace(half, cards=(), split=False)


@cached_by_table(256)
def splitting_of(
    tabulation: Tabulation,
    dealer: Hand,
    policy: Policy | None,
    pairs: tuple[Hand, ...],
    held: int = 1,
    can_pay: bool = True,
) -> Splitting:
    """The jobs for `pairs` of different ranks, each one of the `held` hands that a player has."""
    splitter = _Splitter(tabulation, dealer, policy, held, can_pay)
    plan = tabulation.plan(dealer, policy, can_pay)
    splits = [splitter.split_of(pair, plan) for pair in pairs]
    by_stake = defaultdict(list)
    for job in (job for each in splits for job in each.jobs):
        by_stake[unsplit(job.half)].append(job)
    return Splitting(splits, {start: _packed(tabulation, jobs) for start, jobs in by_stake.items()})


class _Splitter(NamedTuple):
    """A player who is about to split."""

    tabulation: Tabulation
    dealer: Hand
    policy: Policy | None
    held: int
    can_pay: bool

    def split_of(self, pair: Hand, plan: Bytes) -> PairSplit:
        """The jobs for one pair. Perfect play tries both splitting to the limit and only once."""
        halves = _halves(self.tabulation, pair)
        limit, paired_again = 2, halves[MIDDLE].add(pair.cards[0])
        while Move.SPLIT in self._legal(paired_again, limit):
            limit += 1
        limits = limit, limit if self.policy else 2

        # A policy may keep a pair that it could split again, by its stake or by its suits.
        moves = self._resplit_moves(halves) if limit > 2 else {}
        kept = {each: move for each, move in moves.items() if move is not Move.SPLIT}
        split_again = frozenset(moves.keys() - kept.keys())
        stakes_split_again = {unsplit(each) for each in split_again}
        resplits = tuple(not moves or unsplit(half) in stakes_split_again for half in halves)
        hangs_on_suits = any(unsplit(each) in stakes_split_again for each in kept)

        plan_below_limit = plan.copy() if kept else plan
        for each, move in kept.items():
            _, its_class = self.tabulation.node_of(each)
            plan_below_limit[its_class] = move_bits([move])

        by_job = _weights_by_job(halves, limits, resplits, self.tabulation.rules.max_hands)
        jobs = [
            SplitJob(half, plan_below_limit if keeps else plan, weights)
            for (half, keeps), weights in by_job.items()
        ]
        only_suits = split_again if hangs_on_suits else frozenset()
        limits = limits if any(resplits) else (2, 2)
        return PairSplit(pair, limits, jobs, plan, plan_below_limit, only_suits)

    def _legal(self, hand: Hand, hands: int) -> Legal:
        """A split hand's moves, once the pair has become that many `hands`."""
        rules, upcard = self.tabulation.rules, self.dealer.cards[0].value
        return legal_moves(rules, hand, upcard, hands=self.held + hands - 1, can_pay=self.can_pay)

    def _resplit_moves(self, halves: tuple[Hand, ...]) -> dict[Hand, Move]:
        """The policy's move with each pair that could be split again. Perfect play has none."""
        if not self.policy:
            return {}
        suits = self.tabulation.kinds.suits_of(halves[0].cards[0].value)
        pairs = [replace(half, cards=two) for half in {*halves} for two in product(suits, suits)]
        return {pair: self.policy.move(pair, self.dealer, self._legal(pair, 2)) for pair in pairs}


@cached_by_table(256)
def _halves(tabulation: Tabulation, pair: Hand) -> tuple[Hand, ...]:
    """The hands of one card that the pair's splits start, by origin, in its first card's suit."""
    rules, card = tabulation.rules, pair.cards[0]
    first, last = split(rules, replace(pair, cards=(card, card)))
    middle = split(rules, last.add(card))[1]
    if any(split(rules, half.add(card)) != (half, middle) for half in (first, last, middle)):
        raise refusal(rules, "each resplit has other stakes")
    return first, last, middle


@cache
def _weights_by_job(
    halves: tuple[Hand, ...], limits: tuple[int, int], resplits: Resplits, max_hands: int
) -> dict[tuple[Hand, int], Floats]:
    """Each job's weights, by the hand that is played and 1 if it keeps a pair by choice."""
    extras = most_extras(max(2, max_hands))
    weights = np.array([weights_of(limit, resplits, extras) for limit in limits])
    jobs: dict[tuple[Hand, int], Floats] = defaultdict(lambda: np.zeros_like(weights[:, 0]))
    for origin, keeps in product(ORIGINS, range(2)):
        if weights[:, keeps, origin].any():
            jobs[halves[origin], keeps][:, origin] = weights[:, keeps, origin]
    return jobs


def _packed(tabulation: Tabulation, jobs: list[SplitJob]) -> SplitJobs:
    """The jobs as the kernel's arrays."""
    kind, root, root_class = _roots(tabulation, tuple(job.half for job in jobs))
    weights = np.array([job.weights for job in jobs])
    counts = np.arange(1, weights.shape[-1] + 1, dtype=np.int64)
    return SplitJobs(
        rank=np.array([job.half.cards[0].value for job in jobs], np.int64),
        plan=np.array([job.plan for job in jobs], np.uint8),
        suits=(kind > 0).sum(axis=1, dtype=np.int64),
        kind=kind,
        root=root,
        root_class=root_class,
        extras=np.where(weights.any(axis=(1, 2, 3)), counts, np.int64(0)).max(axis=1),
        weights=weights,
    )


@cached_by_table(256)
def _roots(tabulation: Tabulation, halves: tuple[Hand, ...]) -> tuple[Ints, Places, Places]:
    """By [job, suit], the kind of a split hand's one card, and that hand's node and class."""
    kinds = tabulation.kinds
    kind = np.zeros((len(halves), kinds.most_suits), np.int64)
    root, root_class = np.zeros((2, *kind.shape), np.uint16)
    for job, half in enumerate(halves):
        for suit, card in enumerate(kinds.suits_of(half.cards[0].value)):
            kind[job, suit] = kinds.of(card)
            alone = replace(half, cards=(card,))
            root[job, suit], root_class[job, suit] = tabulation.node_of(alone)
    return kind, root, root_class
