"""The search for the best few rules: take some out, put the best back in, and keep what gains."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

import numpy as np

from upcard.analysis.short_chart.decisions import MOVES, Decisions
from upcard.engine import Move, Rules
from upcard.solver.arrays.hands import Floats
from upcard.strategy.rows import UPCARDS
from upcard.strategy.short_chart import RuleKind, ShortChart, ShortRule

RuleList = tuple[ShortRule, ...]

_TRIES = 200
_SHARE_OF_RUNS = 0.12  # of the runs of upcards, those that a rule picked by chance may have
_STEP_BACK = 2e-4  # the search goes on from a list that is up to this much worse
_CANDIDATES = 3
_NO_GAIN = 1e-9
_TOTALS = 22  # a grid has a line for each total from 0 to 21, or for each pair's card

# What a rule can say. The splits come first.
_FORMS: tuple[tuple[Move, RuleKind], ...] = (
    (Move.SPLIT, "pair"),
    (Move.SURRENDER, "hard"),
    (Move.SURRENDER, "soft"),
    (Move.DOUBLE, "hard"),
    (Move.DOUBLE, "soft"),
    (Move.STAND, "hard"),
    (Move.STAND, "soft"),
)
# Each run of upcards, as its first and last column, and as a column of ones and zeros.
_RUNS = list(combinations_with_replacement(range(len(UPCARDS)), 2))
_IN_RUN = np.array([[first <= at <= last for first, last in _RUNS] for at in range(10)], float)


def best_candidates(table_rules: Rules, size: int) -> list[ShortChart]:
    """The few lists of up to `size` rules that lose the least, by the estimate."""
    decisions = Decisions(table_rules)
    scores = _Search(decisions).run(size)
    # Lists with one score play alike, so one of them is enough.
    by_score = {round(score, 12): rules for rules, score in scores.items()}
    best = [by_score[score] for score in sorted(by_score, reverse=True)[:_CANDIDATES]]
    return [ShortChart(_tidied(decisions, rules)) for rules in best]


class _Search:
    def __init__(self, decisions: Decisions) -> None:
        self._decisions, self._random = decisions, Random(0)
        is_of_kind = {
            "pair": decisions.pair > 0,
            "hard": ~decisions.is_soft,
            "soft": decisions.is_soft,
        }
        # Each of the following has a row for each form, and in it a place for each decision.
        self._move = np.array([[MOVES.index(move)] for move, _ in _FORMS], np.intp)
        self._worth = decisions.worth[self._move[:, 0]]
        self._can_decide = decisions.is_legal[self._move[:, 0]] & np.array(
            [is_of_kind[kind] for _, kind in _FORMS]
        )
        lines = np.array(
            [decisions.pair if kind == "pair" else decisions.total for _, kind in _FORMS], np.intp
        )
        forms = np.arange(len(_FORMS), dtype=np.intp)[:, None]
        self._cell = (lines * len(_FORMS) + forms) * len(UPCARDS) + decisions.column

    def run(self, size: int) -> dict[RuleList, float]:
        """Every list that was tried, with its score."""
        random, current = self._random, self._filled((), size)
        scores = {current: self._decisions.score(current)}
        for _ in range(_TRIES if current else 0):
            # Rules of one form share its hands out among them, so they are taken out together.
            out = [_form_of(rule) for rule in random.choices(current, k=2)]
            kept = tuple(rule for rule in current if _form_of(rule) not in out)
            # Adding the best rule each time comes back to the same few lists. Two rules often do
            # better together than the best one and another, so some are picked by chance.
            tried = kept
            while len(tried) < size and len(more := self._with_one_of(tried, out)) > len(tried):
                tried = more
            # Then each in turn gives way to the best that goes with the others.
            for _ in range(len(tried) - len(kept)):
                tried = self._filled((*kept, *tried[len(kept) + 1 :]), size)
            scores[tried] = self._decisions.score(tried)
            if scores[tried] >= scores[current] - _STEP_BACK * random.random():
                current = tried
        return scores

    def _filled(self, rules: RuleList, size: int) -> RuleList:
        """The rules, with the best next one added until there are `size` or none gains."""
        while len(rules) < size:
            by_hand = self._gains_by_hand(rules)
            gains = _gains_of_best_hands(by_hand)
            if gains.max() < _NO_GAIN:
                break
            rules += (_best_rule(by_hand, gains),)
        return rules

    def _with_one_of(self, rules: RuleList, forms: list[int]) -> RuleList:
        """The rules and one more: the best of these forms, among some runs of upcards."""
        by_hand = self._gains_by_hand(rules)
        is_allowed = np.zeros((len(_FORMS), len(_RUNS)), bool)
        is_allowed[forms] = [self._random.random() < _SHARE_OF_RUNS for _ in _RUNS]
        gains = np.where(is_allowed, _gains_of_best_hands(by_hand), 0.0)
        return (*rules, _best_rule(by_hand, gains)) if gains.max() > _NO_GAIN else rules

    def _gains_by_hand(self, rules: RuleList) -> Floats:
        """What one more rule gains, by hand, form and run of upcards."""
        moves = self._decisions.moves(rules)
        would_decide = self._can_decide & (self._move < moves)
        gains = np.where(would_decide, self._worth - self._decisions.worths(moves), 0.0)
        grid = np.bincount(self._cell.ravel(), gains.ravel(), _TOTALS * len(_FORMS) * len(UPCARDS))
        by_hand: Floats = grid.reshape(_TOTALS, len(_FORMS), len(UPCARDS)) @ _IN_RUN
        return by_hand


def _form_of(rule: ShortRule) -> int:
    return _FORMS.index((rule.move, rule.kind))


def _gains_of_best_hands(by_hand: Floats) -> Floats:
    """What each form gains against each run with its best hands: a run of totals, or any pairs."""
    sums = by_hand.cumsum(axis=0)
    best: Floats = (sums - np.minimum.accumulate(sums)).max(axis=0)
    best[0] = by_hand[:, 0].clip(min=0).sum(axis=0)
    return best


def _best_rule(by_hand: Floats, gains: Floats) -> ShortRule:
    """The rule that has the greatest of these gains."""
    form, run = divmod(int(gains.argmax()), len(_RUNS))
    (move, kind), (first, last) = _FORMS[form], _RUNS[run]
    hands = _best_hands(kind, by_hand[:, form, run])
    return ShortRule(move, kind, hands, UPCARDS[first : last + 1])


def _best_hands(kind: RuleKind, gains: Floats) -> tuple[int, ...]:
    """The pairs that gain, or the shortest run of totals that gains most."""
    if kind == "pair":
        return tuple(np.flatnonzero(gains > 0).tolist())
    sums = gains.cumsum()
    last = int((sums - np.minimum.accumulate(sums)).argmax())
    before_first = last - int(sums[last::-1].argmin())
    return tuple(range(before_first + 1, last + 1))


def _tidied(decisions: Decisions, rules: Sequence[ShortRule]) -> tuple[ShortRule, ...]:
    """The same play, in the rules that are easiest to learn.

    Each rule gets all the upcards that it can, and only the hands that no other rule covers.
    """
    tidy, moves = sorted(rules, key=lambda rule: len(rule.upcards)), decisions.moves(rules)

    def plays_alike_with(place: int, *instead: ShortRule) -> bool:
        changed = [*tidy[:place], *instead, *tidy[place + 1 :]]
        return np.array_equal(decisions.moves(changed), moves)

    for place in reversed(range(len(tidy))):
        if plays_alike_with(place):
            del tidy[place]
    for variants in (_with_fewer_hands, _with_more_upcards, _with_fewer_hands, _up_to_21):
        for place in range(len(tidy)):
            while alike := [
                it
                for it in variants(tidy[place])
                if decisions.is_on_offer(it) and plays_alike_with(place, it)
            ]:
                tidy[place] = alike[0]
    return tuple(sorted(tidy, key=_reading_order))


def _with_more_upcards(rule: ShortRule) -> Iterator[ShortRule]:
    start = UPCARDS.index(rule.upcards[0])
    end = start + len(rule.upcards)
    if start > 0:
        yield replace(rule, upcards=UPCARDS[start - 1 : end])
    if end < len(UPCARDS):
        yield replace(rule, upcards=UPCARDS[start : end + 1])


def _with_fewer_hands(rule: ShortRule) -> Iterator[ShortRule]:
    if len(rule.hands) > 1:
        for dropped in rule.hands if rule.kind == "pair" else (rule.hands[0], rule.hands[-1]):
            yield replace(rule, hands=tuple(hand for hand in rule.hands if hand != dropped))


def _up_to_21(rule: ShortRule) -> Iterator[ShortRule]:
    """At most tables 21 needs no rule, but "17 or more" is easier than "17 to 20"."""
    if rule.move is Move.STAND and rule.hands[-1] == 20:
        yield replace(rule, hands=(*rule.hands, 21))


def _reading_order(rule: ShortRule) -> tuple[int, ...]:
    """By move, with hard before soft, and then the rule that holds against the most upcards."""
    return MOVES.index(rule.move), rule.kind == "soft", -len(rule.upcards), -rule.hands[0]
