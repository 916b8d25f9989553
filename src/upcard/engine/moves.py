"""What the player may do with a hand, and what the dealer must."""

from enum import StrEnum

from upcard.engine.cards import words_in
from upcard.engine.errors import BadInput, quoted, way_out
from upcard.engine.hand import Hand
from upcard.engine.rules import Rules

_DOUBLING_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    def __repr__(self) -> str:
        return f"Move.{self.name}"


def parse_move(word: str) -> Move:
    try:
        return Move(word.strip().lower())
    except ValueError:
        raise BadInput(f"{quoted(word)} is not a move. {way_out(word, Move)}") from None


def parse_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, words_in(text)))


def is_blackjack(rules: Rules, hand: Hand) -> bool:
    return rules.has_blackjacks and hand.is_natural


def is_charlie(rules: Rules, hand: Hand) -> bool:
    return 0 < rules.charlie <= len(hand.cards) and not hand.is_bust


def dealer_draws(rules: Rules, dealer: Hand) -> bool:
    total = dealer.total
    return total < 17 or (total == 17 and rules.hit_soft_17 and dealer.is_soft)


def legal_moves(
    rules: Rules, hand: Hand, upcard: int, *, hands: int = 1, can_pay: bool = True
) -> tuple[Move, ...]:
    """The moves for a hand of two cards or more; none once it is finished.

    `hands` is how many the player holds, and `can_pay` whether there is cash for another bet.
    """
    if _is_finished(rules, hand):
        return ()
    splits = can_pay and _may_split(rules, hand, hands)
    if hand.is_split_ace and not rules.hit_split_aces:
        return (Move.STAND, Move.SPLIT) if splits else ()
    moves = [Move.HIT, Move.STAND]
    if (can_pay or rules.free_double) and _may_double(rules, hand):
        moves.append(Move.DOUBLE)
    if splits:
        moves.append(Move.SPLIT)
    if _may_surrender(rules, hand, upcard):
        moves.append(Move.SURRENDER)
    return tuple(moves)


def _is_finished(rules: Rules, hand: Hand) -> bool:
    return (
        hand.doubled
        or hand.surrendered
        or hand.total >= (21 if rules.stand_on_21 else 22)
        or is_blackjack(rules, hand)
        or is_charlie(rules, hand)
    )


def _may_double(rules: Rules, hand: Hand) -> bool:
    if len(hand.cards) > 2 and not rules.double_any_cards:
        return False
    if hand.split and not rules.double_after_split:
        return False
    # A soft total is 12 or more, so the ranges hold hard totals only.
    return rules.double_on == "any" or hand.total in _DOUBLING_TOTALS[rules.double_on]


def _may_split(rules: Rules, hand: Hand, hands: int) -> bool:
    return (
        hand.is_pair and hands < rules.max_hands and (rules.resplit_aces or not hand.is_split_ace)
    )


def _may_surrender(rules: Rules, hand: Hand, upcard: int) -> bool:
    first_decision = len(hand.cards) == 2 and not hand.split
    return rules.surrender and first_decision and (upcard != 1 or rules.surrender_against_ace)
