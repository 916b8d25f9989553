"""The search for the best few rules: take some out, put the best back in, and keep what gains."""

from itertools import combinations_with_replacement
from random import Random

import numpy as np

from upcard.analysis.short_chart.decisions import KINDS, MOVES, Decisions
from upcard.engine import Move
from upcard.solver.answers import Answers
from upcard.solver.arrays.hands import Floats
from upcard.strategy.rows import HANDS, UPCARDS
from upcard.strategy.short_chart import RuleKind, ShortChart, ShortRule

RuleList = tuple[ShortRule, ...]

_TRIES = 160
_MOST_TAKEN_OUT = 3
_SHARE_OF_RUNS = 0.3  # of the runs of upcards, those that a rule picked by chance may have
_STEP_BACK = 2e-4  # the search goes on from a list that is up to this much worse
_CANDIDATES = 3
_NO_GAIN = 1e-9
_PAIR = KINDS.index("pair")
_TOTALS = 22  # a grid has a line for each total from 0 to 21, or for each pair's card

# Each run of upcards, as its first and last column, and as a row of ones and zeros.
_RUNS = list(combinations_with_replacement(range(len(UPCARDS)), 2))
_IN_RUN = np.array([[first <= at <= last for first, last in _RUNS] for at in range(10)], float)


def best_candidates(answers: Answers, size: int) -> list[ShortChart]:
    """The few lists of up to `size` rules that lose the least, by the estimate."""
    decisions, random = Decisions(answers), Random(0)
    current = _filled(decisions, (), size)
    scores = {current: decisions.score(current)}
    for _ in range(_TRIES):
        taken_out = random.sample(current, min(len(current), random.randint(1, _MOST_TAKEN_OUT)))
        tried = tuple(rule for rule in current if rule not in taken_out)
        # Adding the best rule each time comes back to the same few lists. Two rules often do
        # better together than the best one and its exception, so the first is picked by chance.
        tried = _with_one_like(decisions, tried, random.choice(taken_out), random)
        tried = _filled(decisions, tried, size)
        scores[tried] = decisions.score(tried)
        if scores[tried] >= scores[current] - _STEP_BACK * random.random():
            current = tried
    # Lists with one score play alike, so one of them is enough.
    by_score = {round(score, 12): rules for rules, score in scores.items()}
    best = [by_score[score] for score in sorted(by_score, reverse=True)[:_CANDIDATES]]
    return [ShortChart(_tidied(decisions, rules)) for rules in best]


def _filled(decisions: Decisions, rules: RuleList, size: int) -> RuleList:
    """The rules, with the best next one added until there are `size` or none gains."""
    while len(rules) < size:
        by_hand = _gains_by_hand(decisions, rules)
        gains = _gains_of_best_hands(by_hand)
        if gains.max() < _NO_GAIN:
            break
        rules = _with_best(rules, by_hand, gains)
    return rules


def _with_one_like(
    decisions: Decisions, rules: RuleList, like: ShortRule, random: Random
) -> RuleList:
    """The rules and one more: the best of the same kind and move as `like`, among some upcards."""
    by_hand = _gains_by_hand(decisions, rules)
    gains = _gains_of_best_hands(by_hand)
    alike = (KINDS.index(like.kind), slice(None), MOVES.index(like.move))
    allowed = np.zeros_like(gains)
    allowed[alike] = gains[alike] * [random.random() < _SHARE_OF_RUNS for _ in _RUNS]
    return _with_best(rules, by_hand, allowed) if allowed.max() > _NO_GAIN else rules


def _with_best(rules: RuleList, by_hand: Floats, gains: Floats) -> RuleList:
    """The rules, with the one that has the greatest of these gains put in its place."""
    kind, place, move, run = (int(at) for at in np.unravel_index(gains.argmax(), gains.shape))
    first, last = _RUNS[run]
    hands = _best_hands(KINDS[kind], by_hand[:, kind, place, move, run])
    rule = ShortRule(MOVES[move], KINDS[kind], hands, UPCARDS[first : last + 1])
    return (*rules[:place], rule, *rules[place:])


def _gains_by_hand(decisions: Decisions, rules: RuleList) -> Floats:
    """What a new rule gains, by hand, kind, place in the list, move and run of upcards."""
    gains = np.where(decisions.is_legal, decisions.worth - decisions.worths(rules), 0.0)
    # A rule decides only what those before it have left.
    covered = [np.zeros_like(decisions.is_soft), *map(decisions.covered_by, rules)]
    is_left = ~np.logical_or.accumulate(covered)
    by_place = (is_left[:, None] * gains).reshape(-1, len(decisions.total))
    lines, columns = len(by_place), len(UPCARDS)
    in_block = np.arange(lines)[:, None] * columns + decisions.column
    grid = np.zeros(_TOTALS * len(KINDS) * lines * columns)
    as_total = decisions.total * len(KINDS) + decisions.is_soft
    as_pair = decisions.pair * len(KINDS) + _PAIR
    for block in (as_total, as_pair):
        cells = block * lines * columns + in_block
        grid += np.bincount(cells.ravel(), by_place.ravel(), grid.size)
    by_run = grid.reshape(-1, columns) @ _IN_RUN
    by_hand: Floats = by_run.reshape(_TOTALS, len(KINDS), len(covered), len(MOVES), len(_RUNS))
    by_hand[0] = 0  # where the hands that are no pair were counted as pairs
    by_hand[:, :_PAIR, :, MOVES.index(Move.SPLIT)] = 0  # a split is said of pairs, never of totals
    return by_hand


def _gains_of_best_hands(by_hand: Floats) -> Floats:
    """What each rule gains with its best hands: a run of totals, or any pairs."""
    best: Floats = np.zeros_like(by_hand[0])
    ending_here = np.zeros_like(best)
    for gains in by_hand:  # Kadane's search for the run with the greatest sum
        ending_here = np.maximum(ending_here + gains, 0)
        best = np.maximum(best, ending_here)
    best[_PAIR] = by_hand[:, _PAIR].clip(min=0).sum(axis=0)
    return best


def _best_hands(kind: RuleKind, gains: Floats) -> tuple[int, ...]:
    """The pairs that gain, or the shortest run of totals that gains most."""
    if kind == "pair":
        return tuple(np.flatnonzero(gains > 0).tolist())
    sums = gains.cumsum()
    last = int((sums - np.minimum.accumulate(sums)).argmax())
    before_first = last - int(sums[last::-1].argmin())
    return tuple(range(before_first + 1, last + 1))


def _tidied(decisions: Decisions, rules: RuleList) -> RuleList:
    """The same play, in the rules that are easiest to learn, and in the order that players ask."""
    tidy, score = list(rules), decisions.score(rules)

    def keep_if_as_good(changed: list[ShortRule]) -> None:
        if decisions.score(changed) > score - _NO_GAIN:
            tidy[:] = changed

    for rule in rules:
        keep_if_as_good([other for other in tidy if other != rule])
    for place, rule in enumerate(tidy):
        if rule.move is Move.STAND and rule.kind != "pair":  # "17 or more"
            to_21 = tuple(range(rule.hands[0], HANDS[rule.kind][-1] + 1))
            longer = ShortRule(rule.move, rule.kind, to_21, rule.upcards)
            keep_if_as_good([*tidy[:place], longer, *tidy[place + 1 :]])
    for _ in tidy:  # a bubble sort that passes over each swap that would change a play
        for place in range(len(tidy) - 1):
            first, second = tidy[place : place + 2]
            if _reading_order(second) < _reading_order(first):
                keep_if_as_good([*tidy[:place], second, first, *tidy[place + 2 :]])
    return tuple(tidy)


def _reading_order(rule: ShortRule) -> tuple[int, ...]:
    """By move and kind, and then the rule that holds against the most upcards first."""
    return MOVES.index(rule.move), KINDS.index(rule.kind), -len(rule.upcards), -rule.hands[0]
