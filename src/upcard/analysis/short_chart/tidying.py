"""The same play, put in the rules that are easiest to learn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from upcard.analysis.short_chart.decisions import MOVES, Decisions
from upcard.engine import Move
from upcard.strategy.rows import UPCARDS
from upcard.strategy.short_chart import ShortRule


def tidied(decisions: Decisions, rules: Sequence[ShortRule]) -> tuple[ShortRule, ...]:
    """Each rule gets all the upcards that it can, and only the hands that no other rule covers."""
    tidy, moves = sorted(rules, key=lambda rule: len(rule.upcards)), decisions.moves(rules)

    def plays_alike_with(place: int, *instead: ShortRule) -> bool:
        changed = [*tidy[:place], *instead, *tidy[place + 1 :]]
        return np.array_equal(decisions.moves(changed), moves)

    for place in reversed(range(len(tidy))):
        if plays_alike_with(place):
            del tidy[place]
    for variants in (_with_fewer_hands, _with_more_upcards, _with_fewer_hands, _up_to_21):
        for place in range(len(tidy)):
            while alike := [it for it in variants(tidy[place]) if plays_alike_with(place, it)]:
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
