"""Asking the engine, and any strategy, how pairs split, to set the kernel its jobs."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from upcard.engine import Card, Hand, Move, legal_moves
from upcard.engine.moves import split
from upcard.solver.kernel import MIDDLE, ORIGINS, SplitJobs
from upcard.solver.splits import most_extras, weights_of
from upcard.solver.tabulation import Tabulation
from upcard.strategy.policy import Policy
from upcard.tabulate.hands import Bytes, Floats
from upcard.tabulate.solver_classes import Unsolvable
from upcard.tabulate.solver_plans import bits


class SplitJob(NamedTuple):
    half: Hand  # one of its hands, before its second card
    plan: Bytes
    weights: Floats  # [limit, origin, part, extra]


class PairSplit(NamedTuple):
    rank: int
    limits: tuple[int, ...]  # the most hands, for each way of splitting that is tried
    jobs: list[SplitJob]


class Splitting(NamedTuple):
    pairs: list[PairSplit]
    by_stake: dict[Hand, SplitJobs]  # by the unsplit hand, with no cards, that guides their play


def unsplit(half: Hand) -> Hand:
    return replace(half, cards=(), split=False)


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
    splits = [asker.split_of(pair) for pair in pairs]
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

    def split_of(self, pair: Hand) -> PairSplit:
        """Perfect play tries splitting as often as it may, and splitting only once."""
        rules, card = self.tabulation.rules, pair.cards[0]
        first, last = split(rules, replace(pair, cards=(card, card)))
        halves = first, last, split(rules, last.add(card))[1]
        most = 2
        while Move.SPLIT in self._legal(last.add(card), most):
            most += 1
        if most > 2 and any(split(rules, h.add(card)) != (h, halves[MIDDLE]) for h in halves):
            raise Unsolvable("The solver has no exact figure where each resplit has other stakes.")
        plan = self.tabulation.plan(self.dealer, self.policy, self.can_pay)
        kept = [self._kept(half, plan) if most > 2 else None for half in halves]
        resplits = tuple(each is None for each in kept)
        limits = (most, most if self.policy else 2)
        extras = most_extras(max(2, rules.max_hands))
        weights = np.array([weights_of(limit, resplits, extras) for limit in limits])
        jobs: dict[tuple[Hand, bytes], SplitJob] = {}
        for origin, keeps in product(ORIGINS, range(2)):
            if (own := weights[:, keeps, origin]).any():
                own_plan = keeping if keeps and (keeping := kept[origin]) is not None else plan
                job = SplitJob(halves[origin], own_plan, np.zeros_like(weights[:, 0]))
                jobs.setdefault((job.half, own_plan.tobytes()), job).weights[:, origin] += own
        return PairSplit(card.value, limits if any(resplits) else (2, 2), list(jobs.values()))

    def _legal(self, hand: Hand, hands: int) -> tuple[Move, ...]:
        """When the pair has become that many `hands`."""
        rules, upcard = self.tabulation.rules, self.dealer.cards[0].value
        return legal_moves(rules, hand, upcard, hands=self.held + hands - 1, can_pay=self.can_pay)

    def _kept(self, half: Hand, plan: Bytes) -> Bytes | None:
        """The plan of a hand that could split again and does not. None if it does."""
        if not self.policy:
            return None
        suits = _suits_of(self.tabulation, half.cards[0].value)
        pairs = [replace(half, cards=cards) for cards in product(suits, suits)]
        moves = [self.policy.move(pair, self.dealer, self._legal(pair, 2)) for pair in pairs]
        if {*moves} == {Move.SPLIT}:
            return None
        if Move.SPLIT in moves:
            raise Unsolvable(
                f"The strategy splits {half.cards[0].rank}s in some suits only, and the solver has "
                "no exact figure for splitting those again. Split them in all suits or in none."
            )
        plan = plan.copy()
        plan[list(map(self.tabulation.player.find, pairs))] = [bits([move]) for move in moves]
        return plan


def _suits_of(tabulation: Tabulation, rank: int) -> list[Card]:
    return [tabulation.kinds.cards[kind] for kind in tabulation.kinds.of_value[rank]]


def _packed(tabulation: Tabulation, jobs: list[SplitJob]) -> SplitJobs:
    of_value = tabulation.kinds.of_value
    ranks = [job.half.cards[0].value for job in jobs]
    kind = np.zeros((len(jobs), max(map(len, of_value))), np.int64)
    root, root_class = np.zeros((2, *kind.shape), np.uint16)
    for place, (job, rank) in enumerate(zip(jobs, ranks, strict=True)):
        for suit, card in enumerate(_suits_of(tabulation, rank)):
            kind[place, suit] = of_value[rank][suit]
            root[place, suit], root_class[place, suit] = tabulation.node_of(
                replace(job.half, cards=(card,))
            )
    weights = np.array([job.weights for job in jobs])
    extras = (weights.any(axis=(1, 2, 3)) * np.arange(1, weights.shape[-1] + 1)).max(axis=1)
    suits = np.array([len(of_value[rank]) for rank in ranks])
    plans = np.array([job.plan for job in jobs])
    return SplitJobs(np.array(ranks), plans, suits, kind, root, root_class, extras, weights)
