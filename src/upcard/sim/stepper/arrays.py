"""All that the stepper knows of the rules: the engine's answers for each class of hand."""

from functools import cache, lru_cache
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.classes.offers import Offers
from upcard.classes.table import NO_CLASS, HandClasses, hand_classes
from upcard.engine import VALUES, Hand, Move, Rules
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import may_insure
from upcard.sim.automaton.results import Results
from upcard.sim.game import full_shoe

# A set of moves is a mask, with a bit for each of these.
ACTIONS = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER, Move.INSURE, Move.DECLINE)
STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(len(ACTIONS))
INSURANCE_CHOICE = 1 << INSURE | 1 << DECLINE

# The columns of `hands`: what a move makes of the hand, and what else is known of it.
DOUBLED, FIRST_HALF, SECOND_HALF, SURRENDERED, STAKES, OWN_STAKES, HAS_ONE_CARD, RESULT = range(8)
_HAND_COLUMNS = 8
_ACE = 1  # the only upcard that is insured against


class StepperArrays(NamedTuple):
    bet: int  # money is in whole parts of this
    most_staked: int  # the most bets of the player's that one spot's hands can come to
    cut: int
    drain: int  # the cards that a draw takes from the shoe: 1, or 0 for infinite decks
    has_hole_card: bool
    exposes_hole_card: bool
    insurance: int  # its row of `pays` and `draws_needed`
    values: NDArray[np.uint8]  # [kind of card]
    tags: NDArray[np.int64]  # [kind of card]: what it adds to the player's count, in points
    after: Annotated[NDArray[np.uint16], "hand", "kind"]
    hands: Annotated[NDArray[np.uint16], "hand", "column"]
    # Masks of moves. With 0 hands held, the question is insurance.
    legal: Annotated[NDArray[np.uint8], "hand", "upcard", "held", "can_pay"]
    dealers: Annotated[NDArray[np.int64], "dealer", "column"]  # as in the automaton; upcards first
    ends_round: NDArray[np.bool]  # [dealer]: before play
    pays: Annotated[NDArray[np.int64], "result", "dealer"]
    draws_needed: Annotated[NDArray[np.int64], "result", "alone or not"]


class SteppedTable(NamedTuple):
    arrays: StepperArrays
    shoe: NDArray[np.uint8]
    hands: list[Hand]  # one for each number
    dealers: list[Hand]


@cache
def mask_of(moves: tuple[Move, ...]) -> int:
    return sum(1 << ACTIONS.index(move) for move in moves)


def moves_in(mask: int) -> tuple[Move, ...]:
    """The moves of a mask, in the engine's order."""
    return tuple(move for move in Move if mask >> ACTIONS.index(move) & 1)


@lru_cache(8)
def stepped_table(rules: Rules, depth: int) -> SteppedTable:
    """The stepper's arrays, for a player who counts a hand's cards up to `depth`."""
    classes = hand_classes(rules, depth)
    results = Results(classes)
    numbers = range(len(classes.examples))
    columns = [_columns(classes, results, number) for number in numbers]
    no_card = [NO_CLASS] * len(classes.kinds)
    dealers, pays, draws_needed = results.arrays()
    ends = [rules.blackjack_ends_round and is_blackjack(rules, each) for each in results.dealers]
    arrays = StepperArrays(
        bet=results.bet,
        most_staked=rules.max_hands * max(hand.own_stakes for hand in classes.examples),
        cut=rules.cut,
        drain=1 if rules.shoe_size else 0,
        has_hole_card=rules.hole_card != "none",
        exposes_hole_card=rules.exposes_hole_card,
        insurance=results.insurance,
        values=np.array([kind.card.value for kind in classes.kinds], np.uint8),
        tags=np.zeros(len(classes.kinds), np.int64),
        after=np.array([classes.after.get(number, no_card) for number in numbers], np.uint16),
        hands=np.array(columns, np.uint16),
        legal=_legal_masks(classes),
        dealers=dealers,
        ends_round=np.array(ends, np.bool),
        pays=pays,
        draws_needed=draws_needed,
    )
    return SteppedTable(arrays, full_shoe(rules), classes.examples, results.dealers)


def _columns(classes: HandClasses, results: Results, number: int) -> list[int]:
    """A class's row of `hands`."""
    hand, row = classes.examples[number], [0] * _HAND_COLUMNS
    row[DOUBLED] = classes.doubled.get(number, NO_CLASS)
    row[FIRST_HALF], row[SECOND_HALF] = classes.halves.get(number, (NO_CLASS, NO_CLASS))
    row[SURRENDERED] = classes.surrendered.get(number, NO_CLASS)
    row[STAKES], row[OWN_STAKES] = hand.stakes, hand.own_stakes
    row[HAS_ONE_CARD] = len(hand.cards) == 1
    if len(hand.cards) > 1:
        row[RESULT] = results.of_class(number)
    return row


def _legal_masks(classes: HandClasses) -> NDArray[np.uint8]:
    rules = classes.rules
    masks_of = {offers: _masks_of(offers, rules.max_hands) for offers in set(classes.offers)}
    masks = np.array([masks_of[offers] for offers in classes.offers], np.uint8)
    for number, hand in enumerate(classes.examples):
        for can_pay in False, True:
            if hand.has_two_cards and may_insure(rules, hand, _ACE, can_pay=can_pay):
                masks[number, _ACE, 0, int(can_pay)] = INSURANCE_CHOICE
    return masks


def _masks_of(offers: Offers, max_hands: int) -> NDArray[np.uint8]:
    masks = np.zeros((len(VALUES) + 1, max_hands + 1, 2), np.uint8)
    for upcard, held, can_pay in product(VALUES, range(1, max_hands + 1), (False, True)):
        masks[upcard, held, int(can_pay)] = mask_of(offers.moves(upcard, held, can_pay))
    return masks
