"""Asking the engine, and any strategy, how pairs split, to set the kernel its jobs."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from upcard.classes.offers import Legal
from upcard.classes.refusal import refusal
from upcard.engine import Hand, Move, legal_moves
from upcard.engine.moves import split
from upcard.solver.arrays.hands import Bytes, Floats
from upcard.solver.arrays.plans import bits
from upcard.solver.arrays.tabulation import Tabulation
from upcard.solver.kernel.play import MIDDLE, ORIGINS, Played, SplitJobs
from upcard.solver.splits.weights import Resplits, most_extras, weights_of
from upcard.solver.upcard_values import UpcardValues
from upcard.strategy.policy import Policy


class SplitJob(NamedTuple):
    half: Hand  # one of its hands, before its second card
    plan: Bytes
    weights: Floats  # [limit, origin, part, extra]


class PairSplit(NamedTuple):
    pair: Hand
    limits: tuple[int, int]  # the most hands, for each way of splitting that is tried
    jobs: list[SplitJob]
    plan: Bytes
    keeping: Bytes  # the plan while it could still split again
    # The pairs that it splits again, if that is in some suits only. The jobs then take all.
    only_suits: frozenset[Hand]

    @property
    def rank(self) -> int:
        return self.pair.cards[0].value


class Splitting(NamedTuple):
    pairs: list[PairSplit]
    by_stake: dict[Hand, SplitJobs]  # by the unsplit hand, with no cards, that guides their play


def unsplit(half: Hand) -> Hand:
    return replace(half, cards=(), split=False)


def play_split_hands(against: UpcardValues, job: SplitJob, guides: Mapping[Hand, Played]) -> Played:
    """Values the hands of a job, as if the pair's other cards were still in the shoe."""
    guide = guides.get(unsplit(job.half))
    return against.play(against.in_each_suit(job.half), job.plan, guide=guide)


@lru_cache(1024)
def splitting_of(
    tabulation: Tabulation,
    dealer: Hand,
    policy: Policy | None,
    pairs: tuple[Hand, ...],
    held: int = 1,
    can_pay: bool = True,
) -> Splitting:
    """`pairs` are of different ranks. `held` is how many hands the player has with one of them."""
    asker = _Asker(tabulation, dealer, policy, held, can_pay)
    plan = tabulation.plan(dealer, policy, can_pay)
    splits = [asker.split_of(pair, plan) for pair in pairs]
    by_stake = defaultdict(list)
    for job in (job for each in splits for job in each.jobs):
        by_stake[unsplit(job.half)].append(job)
    return Splitting(splits, {start: _packed(tabulation, jobs) for start, jobs in by_stake.items()})


class _Asker(NamedTuple):
    tabulation: Tabulation
    dealer: Hand
    policy: Policy | None
    held: int
    can_pay: bool

    def split_of(self, pair: Hand, plan: Bytes) -> PairSplit:
        """Perfect play tries splitting as often as it may, and splitting only once."""
        tabulation, halves = self.tabulation, _halves(self.tabulation, pair)
        most, again = 2, halves[MIDDLE].add(pair.cards[0])
        while Move.SPLIT in self._legal(again, most):
            most += 1
        moves = self._resplit_moves(halves) if self.policy and most > 2 else {}
        kept = {pair: move for pair, move in moves.items() if move is not Move.SPLIT}
        keeping, splits = plan, frozenset(moves.keys() - kept.keys())
        if kept:
            keeping = plan.copy()
            keeping[[tabulation.node_of(p)[1] for p in kept]] = [bits([m]) for m in kept.values()]
        again_by_stake = {unsplit(pair) for pair in splits}
        resplits = tuple(not moves or unsplit(half) in again_by_stake for half in halves)
        limits = most, most if self.policy else 2
        by_job = _weights_by_job(halves, limits, resplits, tabulation.rules.max_hands)
        jobs = [
            SplitJob(half, keeping if keeps else plan, w) for (half, keeps), w in by_job.items()
        ]
        by_suit = any(unsplit(pair) in again_by_stake for pair in kept)
        limits = limits if any(resplits) else (2, 2)
        return PairSplit(pair, limits, jobs, plan, keeping, splits if by_suit else frozenset())

    def _legal(self, hand: Hand, hands: int) -> Legal:
        """When the pair has become that many `hands`."""
        rules, upcard = self.tabulation.rules, self.dealer.cards[0].value
        return legal_moves(rules, hand, upcard, hands=self.held + hands - 1, can_pay=self.can_pay)

    def _resplit_moves(self, halves: tuple[Hand, ...]) -> dict[Hand, Move]:
        """The policy's move with each pair that could be split again."""
        assert self.policy
        suits = self.tabulation.kinds.suits_of(halves[0].cards[0].value)
        pairs = [replace(half, cards=two) for half in {*halves} for two in product(suits, suits)]
        return {pair: self.policy.move(pair, self.dealer, self._legal(pair, 2)) for pair in pairs}


@lru_cache(256)
def _halves(tabulation: Tabulation, pair: Hand) -> tuple[Hand, ...]:
    """By origin, all in the suit of the first card."""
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
    """By the hand that is played, and whether it keeps a pair by choice."""
    extras = most_extras(max(2, max_hands))
    weights = np.array([weights_of(limit, resplits, extras) for limit in limits])
    jobs: dict[tuple[Hand, int], Floats] = defaultdict(lambda: np.zeros_like(weights[:, 0]))
    for origin, keeps in product(ORIGINS, range(2)):
        if weights[:, keeps, origin].any():
            jobs[halves[origin], keeps][:, origin] = weights[:, keeps, origin]
    return jobs


def _packed(tabulation: Tabulation, jobs: list[SplitJob]) -> SplitJobs:
    ranks, suits, *roots = _roots(tabulation, tuple(job.half for job in jobs))
    weights = np.array([job.weights for job in jobs])
    extras = (
        weights.any(axis=(1, 2, 3)) * np.arange(1, weights.shape[-1] + 1, dtype=np.int64)
    ).max(axis=1)
    kind, root, root_class = roots
    plans = np.array([job.plan for job in jobs])
    return SplitJobs(ranks, plans, suits, kind, root, root_class, extras, weights)


@lru_cache(256)
def _roots(tabulation: Tabulation, halves: tuple[Hand, ...]) -> tuple[NDArray[Any], ...]:
    """Each job's rank and number of suits; then, by suit, its kind, its node and its class."""
    kinds, ranks = tabulation.kinds, [half.cards[0].value for half in halves]
    kind = np.zeros((len(halves), max(map(len, kinds.of_value))), np.int64)
    root, root_class = np.zeros((2, *kind.shape), np.uint16)
    for job, (half, rank) in enumerate(zip(halves, ranks, strict=True)):
        for suit, card in enumerate(kinds.suits_of(rank)):
            kind[job, suit] = kinds.of(card)
            root[job, suit], root_class[job, suit] = tabulation.node_of(
                replace(half, cards=(card,))
            )
    suits = np.count_nonzero(kind, axis=1).astype(np.int64)
    return np.array(ranks, np.int64), suits, kind, root, root_class
