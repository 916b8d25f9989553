"""Hands against one upcard, from one shoe. This is what sets the kernel its jobs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from upcard.engine import VALUES, BadInput, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.cards import IN_A_DECK, check_in_shoe
from upcard.engine.payout import insurance_net
from upcard.solver.charlies import Draws, all_charlies, at_most
from upcard.solver.kernel import CHANCE, WITH_NATURAL, Jobs, Work, run
from upcard.solver.shoe_exhaustion import check_thick, may_be_thin
from upcard.solver.splits import most_hands, split_jobs
from upcard.strategy.chart import Chart
from upcard.tabulate.dealer import dealer_of
from upcard.tabulate.hands import SLOTS, Bytes, Floats, Ints, all_hands
from upcard.tabulate.play import (
    BUSTED,
    DEALER_BUST,
    ENDINGS,
    NATURAL,
    STAND,
    Pays,
    bits,
    exact_bet,
    legal_plan,
    pays,
    plan_of,
    split_kind,
)

_ONE_DECK = np.array([IN_A_DECK[value] for value in range(SLOTS)], float)
_TOP_BIT = np.array([1 << max(moves.bit_length() - 1, STAND) for moves in range(8)], np.uint8)


def shoe_without(rules: Rules, gone: Iterable[int], in_hand: Sequence[int] = ()) -> Floats:
    """The count of each value, less the cards `gone`. It must still hold those `in_hand`."""
    gone = list(gone)
    if not {*gone, *in_hand} <= {*VALUES}:
        raise BadInput("A card's value is 1 (an ace) to 10.")
    if rules.decks == "infinite":
        return _ONE_DECK.copy()
    shoe: Floats = rules.decks * _ONE_DECK - np.bincount(np.array(gone, int), minlength=SLOTS)
    if (shoe < np.bincount(np.array(in_hand, int), minlength=SLOTS)).any():
        check_in_shoe(map(card_of, [*gone, *in_hand]), rules.decks)
    return shoe


@lru_cache(64)
def pays_in_play(rules: Rules, split: bool = False, beside_a_loss: bool = False) -> Pays:
    """After a peek, no play meets a natural: such deals count for nothing."""
    paid = pays(rules, split=split, beside_a_loss=beside_a_loss)
    net = paid.net.copy()
    net[:, :, NATURAL] *= not rules.peeks
    return paid._replace(net=net)


@lru_cache(512)
def chart_plan(
    rules: Rules, chart: Chart, upcard: int, split: int = 0, can_pay: bool = True
) -> Bytes:
    """A pair that the chart splits stands in the plan; a split hand is at the limit."""
    held = rules.max_hands if split else 1

    def choose(hand: Hand) -> list[Move]:
        legal = legal_moves(rules, hand, upcard, hands=held, can_pay=can_pay)
        return [chart.move(hand, upcard, legal)] if legal else []

    return plan_of(choose, max(rules.charlie, *chart.parts), split)


def best_plan(best: Bytes) -> Bytes:
    """The one move that each of `Work.best` comes to."""
    return _TOP_BIT.take(best)


@cache
def _plain_job(root: int) -> Jobs:
    return Jobs(np.array([root]), np.array([0]), np.ones((1, 1)), np.array([0]))


class Splits(NamedTuple):
    """Pairs to split: each one's rank, the most hands that it makes, and its row of `plans`."""

    pairs: tuple[tuple[int, int, int], ...]
    plans: Bytes


class UpcardValues:
    """`shoe` lacks the upcard but holds the hand's cards. Play is perfect without a `chart`."""

    def __init__(self, rules: Rules, upcard: int, shoe: Floats, chart: Chart | None = None) -> None:
        self.rules, self.upcard, self.shoe, self.chart = rules, upcard, shoe, chart
        self.dealer = dealer_of(rules, upcard)
        self.drain = float(rules.shoe_size > 0)

    def plan(self, split: int = 0, can_pay: bool = True) -> Bytes:
        """For an unsplit hand, or one from splitting that value."""
        if self.chart:
            return chart_plan(self.rules, self.chart, self.upcard, split_kind(split), can_pay)
        return legal_plan(self.rules, self.upcard, split, can_pay)

    def play(self, root: int, plan: Bytes, *, split: bool = False) -> Work:
        """One hand, and every hand that the plan leads to from it."""
        check_thick(self.rules, self.upcard, self.shoe, plan, root)
        return self._run(pays_in_play(self.rules, split), plan[None], _plain_job(root))

    def played(self, work: Work, hand: int | slice | Ints) -> Floats:
        """What to divide a hand's values by: its chance of getting past any peek."""
        return work.values[hand, CHANCE] - self.rules.peeks * work.values[hand, WITH_NATURAL]

    def insurance(self, chance: Floats | float, with_natural: Floats | float) -> Floats | float:
        """What the side bet gains on hands of this chance."""
        bet = exact_bet(self.rules)
        won, lost = (insurance_net(self.rules, ENDINGS[end], bet) for end in (NATURAL, DEALER_BUST))
        return (won * with_natural + lost * (chance - with_natural)) / bet

    def chance_of(self, *cards: int) -> float:
        """That the shoe gives just these values, in this order."""
        chance, size = 1.0, self.shoe.sum()
        for drawn, card in enumerate(cards):
            if (left := self.shoe[card] - self.drain * cards[:drawn].count(card)) <= 0:
                return 0.0
            chance *= left / (size - self.drain * drawn)
        return float(chance)

    def splits(self, ranks: Iterable[int], unsplit: Work | None, held: int = 1) -> Splits:
        """How these pairs are played once split: by the chart, or else as in `unsplit`."""
        pairs: list[tuple[int, int, int]] = []
        plans: list[Bytes] = []
        rows: dict[int, int] = {}
        for rank in ranks:
            kind, most = split_kind(rank), most_hands(self.rules, rank, self.upcard, held)
            if kind not in rows:
                rows[kind] = len(plans)
                plans.append(self.plan(rank) if self.chart else self._as_unsplit(rank, unsplit))
            row = rows[kind]
            if self.chart and most > 2:
                again = Hand.of(rank, rank, split=True)
                legal = legal_moves(self.rules, again, self.upcard, hands=held + 1)
                if (move := self.chart.move(again, self.upcard, legal)) is not Move.SPLIT:
                    plans.append(plans[row].copy())
                    most, row = 2, len(plans) - 1
                    plans[row][all_hands().place(again.values)] = bits([move])
            pairs.append((rank, most, row))
        return Splits(tuple(pairs), np.array(plans))

    def split_values(self, splits: Splits, floors: Floats | None = None) -> Floats:
        """For each pair, its chance times the value of splitting it.

        A value that is proven to be below its floor may come out lower still.
        """
        hands, natural = all_hands(), self.dealer.natural
        if may_be_thin(self.rules, self.shoe, self.rules.max_hands):
            for rank, most, row in splits.pairs:
                root = hands.after[0, rank]
                check_thick(self.rules, self.upcard, self.shoe, splits.plans[row], root, most)
        each = pays_in_play(self.rules, True, True)
        results = self._run(each, splits.plans, split_jobs(splits.pairs)).results
        values = results[::2] + results[1::2]
        # What a natural takes once for all the hands, as under `original_bets_only`.
        lost = BUSTED, STAND, NATURAL
        if natural and (shared := pays_in_play(self.rules).net[lost] - each.net[lost]):
            for place, (rank, most, row) in enumerate(splits.pairs):
                values[place] += shared * self.chance_of(rank, rank, natural)
                needed = 0.0 if floors is None else (values[place] - floors[place]) / shared
                values[place] -= shared * self._all_spared(rank, most, splits.plans[row], needed)
        return values

    def split_hands(self, splits: Splits) -> Iterator[Work]:
        """Each job of the splits on its own, to count the hands that come up."""
        each, jobs = pays_in_play(self.rules, True, True), split_jobs(splits.pairs)
        for job in range(len(jobs.root)):
            one = Jobs(*(column[job : job + 1] for column in jobs))  # type: ignore[arg-type]
            yield self._run(each, splits.plans, one)

    def _as_unsplit(self, rank: int, unsplit: Work | None) -> Bytes:
        assert unsplit
        return best_plan(unsplit.best & self.plan(rank))

    def _all_spared(self, rank: int, most: int, plan: Bytes, needed: float) -> float:
        """The chance of the pair and a natural that beats no hand; 0 will do below `needed`."""
        hands, each = all_hands(), pays_in_play(self.rules, True, True)
        spared = each.net[each.row, STAND, NATURAL] > 0
        if not spared.any():
            return 0.0
        # With one card of each value that never runs out, a hand's reach is its orders.
        once = UpcardValues(self.rules, self.upcard, np.minimum(self.shoe, 1))
        once.drain = 0.0
        no_dealer = each._replace(depth=np.zeros_like(each.depth))
        free, paired = (
            once._run(no_dealer, plan[None], _plain_job(hands.place(start))).reach @ [1, 1] * spared
            for start in ([rank], [rank, rank])
        )
        charlies = Draws.of(hands.counts, free - paired, free)
        deal = self.dealer.natural, self.shoe, self.drain
        if needed > 0 and at_most(charlies, rank, most, *deal) < needed:
            return 0.0
        return all_charlies(charlies, most, *deal)

    def _run(self, paid: Pays, plans: Bytes, jobs: Jobs) -> Work:
        return run(all_hands(), self.dealer, paid, self.shoe, self.drain, plans, jobs)
