"""The compiled heart of the solver: what a hand is worth against one upcard.

A job plays one hand from its `root`, with the best of the moves that its plan allows. The chance
of drawing any cards in a given order is a product over their values, divided by a product that
depends only on their number. `odds[j, k]` holds the divisor for `k` cards together with the
factor for the `j` of them that are of the job's `rank`. It is a weighted sum over shoes that
lack more and more cards of that rank, so one job does the work of all the shoes that resplitting
leads to. A plain job has rank 0, which is no card.

A hand's numbers all leave out its own factors for the other values, so they compare directly.
"""

from typing import NamedTuple

import numpy as np

from upcard.jit.compiled import compiled, inner
from upcard.jit.vectors import WIDTH
from upcard.solver.dealer_odds import fill_totals, scratch_rows
from upcard.tabulate.dealer import Dealer
from upcard.tabulate.hands import BUST, SLOTS, Bytes, Floats, Hands, Ints, Places
from upcard.tabulate.play import (
    BUSTED,
    DEALER_BUST,
    DOUBLE,
    HIT,
    NATURAL,
    STAND,
    SURRENDER,
    Pays,
)

TIE = 1e-13  # moves this close are equal, and the first of `MOVES` is the best
_MOST_CARDS = 36  # of a player's hand and the dealer's together

# The columns of `Work.values`, after those of `MOVES`.
BEST, DOUBLED = 4, 5  # the hand's value if played on, and if it was reached by a double
CHANCE, WITH_NATURAL = 6, 7  # of the hand, and of the hand and a dealer's natural
_COLUMNS = 8

# Once glibc has freed a block this big, it stops giving ours back to the system after every run.
np.empty(1 << 19)


class Jobs(NamedTuple):
    root: Ints
    rank: Ints
    mix: Floats  # [job, extra cards of the rank that are gone]: the weight of that shoe
    plan: Ints  # a row of the plans


class Work(NamedTuple):
    """Each job's result, and the working of the last. Hands out of reach have no numbers."""

    results: Floats
    reach: Floats  # [hand, doubled]: its orders from the root, times their factors
    totals: Floats  # [hand, place in TOTALS]
    values: Floats  # [hand, column]; a move outside the plan is worth -inf
    best: Bytes  # [hand]: a bit for the better of hit and stand, and for a double that beats it


@compiled("the solver")
def run(
    hands: Hands, dealer: Dealer, pays: Pays, shoe: Floats, drain: float, plans: Bytes, jobs: Jobs
) -> Work:
    """`shoe` counts the unseen cards and the hand's own. A card drawn takes `drain` from it."""
    count = len(hands.size)
    work = Work(
        np.zeros(len(jobs.root)),
        np.zeros((count, 2)),
        np.zeros((count, DEALER_BUST)),
        np.zeros((count, _COLUMNS)),
        np.full(count, 1 << STAND, np.uint8),
    )
    odds, left = np.empty((_MOST_CARDS, _MOST_CARDS)), np.empty((_MOST_CARDS, SLOTS))
    listed, queue = np.empty(count + 1, np.uint16), np.empty(count + 1, np.uint16)
    depths, scratch = np.empty(count, np.uint16), np.empty((scratch_rows(dealer), WIDTH))
    divisor, reached = np.empty(_MOST_CARDS + jobs.mix.shape[1]), listed[:0]
    for job in range(len(jobs.root)):
        root, rank, plan = jobs.root[job], jobs.rank[job], plans[jobs.plan[job]]
        _fill_odds(shoe, drain, rank, jobs.mix[job], divisor, odds, left)
        for hand in reached:
            work.reach[hand, 0] = work.reach[hand, 1] = 0.0
        if rank and not left[hands.counts[root, rank] - 1, rank]:
            continue  # no shoe of the mix can deal the root
        reached = listed[: _reach(hands, plan, root, rank, left, work.reach, listed)]
        waiting = queue[: _line_up(pays, plan, reached, work.reach, depths, queue)]
        fill_totals(hands, dealer, rank, odds, left, drain, waiting, depths, scratch, work.totals)
        _choose(hands, dealer.natural, pays, plan, rank, odds, left, reached, work)
        work.results[job] = work.values[root, BEST]
    return work


@inner
def _fill_odds(
    shoe: Floats, drain: float, rank: int, mix: Floats, divisor: Floats, odds: Floats, left: Floats
) -> None:
    """`left[n, value]` is the factor for one more card of a value, after `n` of them."""
    size = 0.0
    for card in range(SLOTS):
        size += shoe[card]
        for held in range(_MOST_CARDS):
            left[held, card] = max(shoe[card] - drain * held, 0.0)
    product = 1.0
    for cards in range(len(divisor)):
        divisor[cards] = product
        product = product / (size - drain * cards) if size > drain * cards else 0.0
    for held in range(_MOST_CARDS):
        for cards in range(_MOST_CARDS):
            odds[held, cards] = 0.0
        left[held, rank] = 0.0
    ways = 1.0
    for gone in range(len(divisor)):
        for extra in range(max(0, gone + 1 - _MOST_CARDS), min(gone + 1, len(mix))):
            if mix[extra] * ways:
                for cards in range(_MOST_CARDS):
                    odds[gone - extra, cards] += mix[extra] * ways * divisor[cards + extra]
                if gone > extra:
                    left[gone - extra - 1, rank] = 1.0
        ways *= max(shoe[rank] - drain * gone, 0.0)


@inner
def _reach(
    hands: Hands, plan: Bytes, root: int, rank: int, left: Floats, reach: Floats, reached: Places
) -> int:
    """Lists the hands that the plan can come to, shortest first, and returns their number."""
    reached[0], reach[root, 0] = root, 1.0
    done, found = 0, 1
    while done < found:
        hand = reached[done]
        done += 1
        weight = reach[hand, 0]
        hits, doubles = weight * (plan[hand] >> HIT & 1), weight * (plan[hand] >> DOUBLE & 1)
        if hits + doubles:
            for card in range(1, SLOTS):
                longer = hands.after[hand, card]
                if longer == BUST:
                    break
                ways = _ways(hands, left, hand, card, rank)
                reached[found] = longer
                found += (ways > 0) & (reach[longer, 0] + reach[longer, 1] == 0)
                reach[longer, 0] += hits * ways
                reach[longer, 1] += doubles * ways
    return found


@inner
def _line_up(
    pays: Pays, plan: Bytes, reached: Places, reach: Floats, depths: Places, queue: Places
) -> int:
    """Lists the hands that may meet the dealer, by falling depth, and returns their number."""
    for hand in reached:
        stops = (plan[hand] >> STAND & 1) | (reach[hand, 1] > 0)
        depths[hand] = stops * pays.depth[pays.row[hand]]
    found = 0
    for depth in range(DEALER_BUST, 0, -1):
        for hand in reached:
            queue[found] = hand
            found += depths[hand] == depth
    return found


@inner
def _choose(
    hands: Hands,
    natural: int,
    pays: Pays,
    plan: Bytes,
    rank: int,
    odds: Floats,
    left: Floats,
    reached: Places,
    work: Work,
) -> None:
    """Values each move, longest hands first."""
    counts, net, values, totals = hands.counts, pays.net, work.values, work.totals
    for place in range(len(reached) - 1, -1, -1):
        hand = reached[place]
        held, size, row = counts[hand, rank], hands.size[hand], pays.row[hand]
        naturals = left[counts[hand, natural], natural] if natural else 0.0
        chance, lucky = odds[held, size], naturals * odds[held + (natural == rank), size + 1]
        values[hand, CHANCE], values[hand, WITH_NATURAL] = chance, lucky
        stand = _paid(net, row, STAND, chance, lucky)
        doubled = _paid(net, row, DOUBLE, chance, lucky)
        for total in range(pays.depth[row]):
            stand += totals[hand, total] * (net[row, STAND, total] - net[row, STAND, DEALER_BUST])
            doubled += totals[hand, total] * (
                net[row, DOUBLE, total] - net[row, DOUBLE, DEALER_BUST]
            )
        values[hand, DOUBLED] = doubled
        moves = plan[hand] if work.reach[hand, 0] else 0
        hit = double = bust = bust_lucky = 0.0
        if moves & (1 << HIT | 1 << DOUBLE):
            for card in range(1, SLOTS):
                ways, longer = _ways(hands, left, hand, card, rank), hands.after[hand, card]
                if ways and longer != BUST:
                    hit += ways * values[longer, BEST]
                    double += ways * values[longer, DOUBLED]
                elif ways:
                    more = held + (card == rank)
                    bust += ways * odds[more, size + 1]
                    if natural:
                        ways *= left[counts[hand, natural] + (card == natural), natural]
                        bust_lucky += ways * odds[more + (natural == rank), size + 2]
            hit += _paid(net, BUSTED, STAND, bust, bust_lucky)
            double += _paid(net, BUSTED, DOUBLE, bust, bust_lucky)
        surrender = _paid(net, row, SURRENDER, chance, lucky)
        stand = values[hand, STAND] = stand if moves >> STAND & 1 else -np.inf
        hit = values[hand, HIT] = hit if moves >> HIT & 1 else -np.inf
        double = values[hand, DOUBLE] = double if moves >> DOUBLE & 1 else -np.inf
        surrender = values[hand, SURRENDER] = surrender if moves >> SURRENDER & 1 else -np.inf
        values[hand, BEST] = max(stand, hit, double, surrender)
        tie = TIE * chance
        plain = 1 << HIT if hit > stand + tie else 1 << STAND
        work.best[hand] = plain | (double > max(stand, hit) + tie) << DOUBLE


@inner
def _ways(hands: Hands, left: Floats, hand: int, card: int, rank: int) -> float:
    """The factor for drawing a card. A split card that draws its like is left to another job."""
    ways: float = left[hands.counts[hand, card], card]
    return 0.0 if card == rank and hands.size[hand] == 1 else ways


@inner
def _paid(net: Floats, row: int, move: int, chance: float, lucky: float) -> float:
    """If the dealer either has a natural or busts."""
    paid: float = net[row, move, DEALER_BUST] * (chance - lucky) + net[row, move, NATURAL] * lucky
    return paid
