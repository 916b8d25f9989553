"""All that the stepper knows of the rules: the engine's answers for each class of hand."""

from functools import cache, lru_cache
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.classes.checker import card_kinds
from upcard.engine import VALUES, Hand, Move, Rules, legal_moves
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import may_insure
from upcard.sim.automaton.hands import HandClasses
from upcard.sim.game import full_shoe

# A set of moves is a mask, with a bit for each of these.
ACTIONS = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.INSURE, Move.DECLINE)
STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(len(ACTIONS))
INSURANCE_CHOICE = 1 << INSURE | 1 << DECLINE

# The columns of `hands`: what a move makes of the hand, and what else is known of it.
DOUBLED, FIRST_HALF, SECOND_HALF, SURRENDERED, STAKES, OWN_STAKES, HAS_ONE_CARD, RESULT = range(8)
_HAND_COLUMNS = 8


class StepperArrays(NamedTuple):
    bet: int  # money is in whole parts of this
    most_staked: int  # the most bets of the player's that one spot's hands can come to
    cut: int
    drain: int  # 0 for infinite decks
    has_hole_card: bool
    exposes_hole_card: bool
    insurance: int  # its row of `pays` and `claims`
    values: NDArray[np.uint8]  # [kind of card]
    after: Annotated[NDArray[np.uint16], "hand", "kind"]
    hands: Annotated[NDArray[np.uint16], "hand", "column"]
    legal: Annotated[
        NDArray[np.uint8], "hand", "upcard", "held", "can_pay"
    ]  # [hand, upcard, hands held, can pay]; 0 held asks about insurance
    dealers: Annotated[
        NDArray[np.int64], "dealer", "column"
    ]  # as in the automaton; the upcards are the first rows
    ends_round: NDArray[np.bool]  # [dealer]: before play
    pays: Annotated[NDArray[np.int64], "result", "dealer"]
    claims: Annotated[NDArray[np.int64], "result", "company"]


class SteppedTable(NamedTuple):
    arrays: StepperArrays
    shoe: NDArray[np.uint8]
    hands: list[Hand]  # one for each number
    dealers: list[Hand]


@cache
def mask_of(moves: tuple[Move, ...]) -> int:
    return sum(1 << ACTIONS.index(move) for move in moves)


def moves_in(mask: int) -> tuple[Move, ...]:
    """In the engine's order."""
    return tuple(move for move in Move if mask >> ACTIONS.index(move) & 1)


@lru_cache(8)
def stepped_table(rules: Rules, depth: int) -> SteppedTable:
    """Hands are told apart by their number of cards up to `depth`."""
    classes = HandClasses(rules, depth)
    legal, columns, draws = [], [], set()
    after: dict[int, list[int]] = {}
    for number, hand in enumerate(classes.examples):  # the list grows as hands are met
        legal.append(_legal(rules, hand))
        may = moves_in(int(np.bitwise_or.reduce(legal[-1], axis=None)))
        row = [0] * _HAND_COLUMNS
        row[STAKES] = hand.stakes
        row[OWN_STAKES], row[HAS_ONE_CARD] = hand.own_stakes, len(hand.cards) == 1
        if len(hand.cards) > 1:
            row[RESULT] = classes.result(number)
        if Move.SPLIT in may:
            row[FIRST_HALF], row[SECOND_HALF] = classes.halves(number)
        if Move.SURRENDER in may:
            row[SURRENDERED] = classes.after_move(number, Move.SURRENDER)
        if Move.DOUBLE in may:
            row[DOUBLED] = classes.after_move(number, Move.DOUBLE)
            draws.add(row[DOUBLED])
        if len(hand.cards) < 2 or Move.HIT in may:
            draws.add(number)
        after |= {each: classes.after_each_card(each) for each in draws - after.keys()}
        columns.append(row)
    kinds, results = card_kinds(rules), classes.results
    dealers, pays, claims = results.arrays()
    ends = [rules.blackjack_ends_round and is_blackjack(rules, each) for each in results.dealers]
    arrays = StepperArrays(
        bet=results.bet,
        most_staked=rules.max_hands * max(hand.own_stakes for hand in classes.examples),
        cut=rules.cut,
        drain=min(1, rules.shoe_size),
        has_hole_card=rules.hole_card != "none",
        exposes_hole_card=rules.exposes_hole_card,
        insurance=results.insurance,
        values=np.array([kind.card.value for kind in kinds], np.uint8),
        after=np.array([after.get(n, [0] * len(kinds)) for n in range(len(columns))], np.uint16),
        hands=np.array(columns, np.uint16),
        legal=np.array(legal),
        dealers=dealers,
        ends_round=np.array(ends),
        pays=pays,
        claims=claims,
    )
    return SteppedTable(arrays, full_shoe(rules), classes.examples, results.dealers)


def _legal(rules: Rules, hand: Hand) -> NDArray[np.uint8]:
    masks = np.zeros((len(VALUES) + 1, rules.max_hands + 1, 2), np.uint8)
    if len(hand.cards) < 2 or hand.is_bust:
        return masks
    most_held = rules.max_hands if hand.is_pair else 1  # only a split asks how many
    for upcard, can_pay in product(VALUES, (False, True)):
        insures = may_insure(rules, hand, upcard, can_pay=can_pay)
        masks[upcard, 0, int(can_pay)] = INSURANCE_CHOICE * insures
        for held in range(1, most_held + 1):
            moves = legal_moves(rules, hand, upcard, hands=held, can_pay=can_pay)
            masks[upcard, held:, int(can_pay)] = mask_of(moves)
    return masks
