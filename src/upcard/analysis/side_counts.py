"""A side bet's return at each count, and the count from which it wins.

A count tells apart only a few groups of cards, such as Hi-Lo's low, middle and high ones. Given
how many of each group are left, the side bet's return is exact: each winning deal is as much more
likely than from a full shoe as its groups are. That return is averaged over seeded shoes, dealt
equally often to each depth up to the cut card.
"""

from collections import Counter
from collections.abc import Callable
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.counting import Count
from upcard.counting.count import check_countable
from upcard.engine import Card, Rules
from upcard.sim.options import CountLike, read_count
from upcard.solver.side_bets import paybacks_by_group, side_bet_odds
from upcard.tables import TableLike, load_table

RAREST_TRUSTED = 1e-4  # a count that comes up less often rests on too few shoes for the trigger

_SEED = 1
_MOST_SHOES = 400_000
_SHOES_AT_ONCE = 40_000  # or the arrays would be too large for a phone
_MOST_WORK = 60_000_000  # shoes times kinds of winning deal; it keeps Buster to about a second


class AtCount(NamedTuple):
    count: int  # type: ignore[assignment]
    frequency: float  # the share of bets that are made at this count
    ev: float  # the side bet's expected gain for each unit bet


class SideBetByCount(NamedTuple):
    ev: float  # from a full shoe
    by_count: list[AtCount]  # the lowest count first
    trigger: int | None  # the least count from which it wins, if there is one
    convention: str  # the system, and how its count is worked out, in words


def side_bet_by_count(
    table: TableLike,
    side: str,
    count: CountLike = "hilo",
    *,
    deck_estimate: str | None = None,
    rounding: str | None = None,
    start_count: int | str | None = None,
    **keys: object,
) -> SideBetByCount:
    """The return of the side bet named `side` at each count before the deal, and its trigger."""
    table = load_table(table, keys)
    rules, side_bet = table.rules, table.house.side_bet(side)
    check_countable(rules)
    counted = read_count(count, deck_estimate, rounding, start_count).at(rules)
    group_of = _grouping(rules, counted)
    paybacks = paybacks_by_group(rules, side_bet, group_of)
    shoes = min(_MOST_SHOES, _MOST_WORK // len(paybacks))
    full, left, counts = _deal_shoes(rules, counted, group_of, shoes)
    parts = np.array_split(left, 1 + len(left) // _SHOES_AT_ONCE)
    returns = np.concatenate([_returns(paybacks, full, part) for part in parts])
    by_count = [
        AtCount(int(each), float(np.mean(counts == each)), float(returns[counts == each].mean()))
        for each in np.unique(counts)
    ]
    ev = side_bet_odds(rules, side_bet).ev
    convention = f"{counted.system.title}; {counted.convention_at(rules)}"
    return SideBetByCount(ev, by_count, _trigger(by_count), convention)


def _grouping(rules: Rules, count: Count) -> Callable[[Card], int]:
    """Numbers the groups of cards that this count cannot tell apart."""
    system = count.system
    effects = {
        card: (system.tag(card), system.per_surplus_ace if card.value == 1 else 0)
        for card in rules.deck
    }
    groups = sorted(set(effects.values()))
    return {card: groups.index(effect) for card, effect in effects.items()}.__getitem__


def _deal_shoes(
    rules: Rules, count: Count, group_of: Callable[[Card], int], shoes: int
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The cards of each group in a full shoe and in each dealt one, and each dealt one's count."""
    system, decks = count.system, int(rules.decks)
    sizes = Counter(map(group_of, rules.deck * decks))
    full = np.array([sizes[group] for group in sorted(sizes)], np.int64)
    points = np.zeros(len(full), np.int64)
    for card in rules.deck:
        points[group_of(card)] = int(system.tag(card) * system.scale)
    aces = group_of(Card("A", "♠"))
    start = int(count.running_count((), decks) * system.scale)
    random, depths = np.random.default_rng(_SEED), range(max(1, rules.cut))
    lefts, counts = [], []
    for depth in depths:
        seen = random.multivariate_hypergeometric(full, depth, shoes // len(depths))
        left, unseen = full - seen, rules.shoe_size - depth
        surplus_aces = left[:, aces] - count.usual_aces(unseen)
        running = start + seen @ points + surplus_aces * system.per_surplus_ace * system.scale
        lefts.append(left)
        counts.append(count.true_counts(running, system.scale, unseen))
    return full, np.concatenate(lefts), np.concatenate(counts)


def _returns(
    paybacks: dict[tuple[int, ...], float], full: NDArray[np.int64], left: NDArray[np.int64]
) -> NDArray[np.float64]:
    """The side bet's exact return in each shoe, of which `left` holds each group's cards."""
    longest = max(map(len, paybacks))
    by_group = [_ways_left(left[:, group], size, longest) for group, size in enumerate(full)]
    in_all = _ways_left(left.sum(axis=1), full.sum(), longest)
    paid_back = np.zeros((longest + 1, len(left)))  # by how many cards decide the bet
    for groups, payback in paybacks.items():
        shares = (by_group[group][cards] for group, cards in Counter(groups).items())
        paid_back[len(groups)] += prod(shares, start=payback)
    returns: NDArray[np.float64] = (paid_back / np.where(in_all > 0, in_all, 1)).sum(axis=0) - 1
    return returns


def _ways_left(left: NDArray[np.int64], full: int, longest: int) -> NDArray[np.float64]:
    """Row k holds the ways to draw k of the cards that are left, as a share of a full shoe's."""
    rows = [np.ones(len(left))]
    for drawn in range(longest):
        rows.append(rows[-1] * np.maximum(left - drawn, 0) / max(full - drawn, 1))
    return np.array(rows)


def _trigger(by_count: list[AtCount]) -> int | None:
    """The least count from which the side bet wins at every count that is common enough."""
    trigger = None
    for at in reversed(by_count):
        if at.frequency >= RAREST_TRUSTED:
            if at.ev <= 0:
                break
            trigger = at.count
    return trigger
