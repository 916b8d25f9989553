"""What the player may do with a hand, and what the dealer must."""

from enum import StrEnum

from msgspec.structs import replace

from upcard.engine.cards import words_in
from upcard.engine.errors import BadInput, quoted, way_out
from upcard.engine.hand import Hand
from upcard.engine.rules import Rules
from upcard.engine.totals import parse_totals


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


def is_winning_21(rules: Rules, hand: Hand) -> bool:
    """A 21 that is paid at once. A blackjack goes by its own rules."""
    return rules.player_21_wins and hand.total == 21 and not is_blackjack(rules, hand)


def dealer_draws(rules: Rules, dealer: Hand) -> bool:
    total = dealer.total
    return total < 17 or (total == 17 and rules.hit_soft_17 and dealer.is_soft)


def legal_moves(
    rules: Rules, hand: Hand, upcard: int, *, hands: int = 1, can_pay: bool = True
) -> tuple[Move, ...]:
    """The moves for a hand of two cards or more; none once it is finished.

    `hands` is how many its spot holds, and `can_pay` whether there is cash to match its stakes.
    """
    if _is_finished(rules, hand):
        return ()
    if hand.doubled:
        return _moves_after_double(rules, hand, can_pay)
    splits = _may_split(rules, hand, hands) and (can_pay or splits_free(rules, hand))
    if hand.is_split_ace and not rules.hit_split_aces:
        return (Move.STAND, Move.SPLIT) if splits else ()
    moves = [Move.HIT, Move.STAND]
    if _may_double(rules, hand) and (can_pay or doubles_free(rules, hand)):
        moves.append(Move.DOUBLE)
    if splits:
        moves.append(Move.SPLIT)
    if _may_surrender(rules, hand, upcard):
        moves.append(Move.SURRENDER)
    return tuple(moves)


def doubles_free(rules: Rules, hand: Hand) -> bool:
    """The house would put up the stake for doubling this hand. Only a first double is free."""
    return rules.free_double and not hand.doubled and _is_among(hand, rules.free_double_on)


def splits_free(rules: Rules, pair: Hand) -> bool:
    """The house would put up the stake for splitting this pair."""
    return rules.free_split and pair.total != 20


def doubled(rules: Rules, hand: Hand) -> Hand:
    """The hand once it is doubled, before its card."""
    if hand.doubled:
        return replace(hand, redoubles=hand.redoubles + 1)
    return replace(hand, doubled=True, free_double=doubles_free(rules, hand))


def split(rules: Rules, pair: Hand) -> tuple[Hand, Hand]:
    """The two hands that a pair becomes. The first keeps the stake that the pair had."""
    first, second = pair.cards
    return (
        Hand((first,), split=True, free_split=pair.free_split),
        Hand((second,), split=True, free_split=splits_free(rules, pair)),
    )


def rescue_loses(hand: Hand) -> int:
    """The bets that a rescue gives up: the player's own from before the last double."""
    last_double = 0 if hand.free_double and not hand.redoubles else hand.stakes // 2
    return hand.own_stakes - last_double


def surrendered(hand: Hand) -> Hand:
    """The hand once it is given up. For a doubled hand, that is a rescue."""
    return replace(hand, surrendered=True)


def _is_finished(rules: Rules, hand: Hand) -> bool:
    total = hand.total
    if total == 21 and (rules.stand_on_21 or rules.player_21_wins or is_blackjack(rules, hand)):
        return True
    return total > 21 or hand.surrendered or is_charlie(rules, hand)


def _moves_after_double(rules: Rules, hand: Hand, can_pay: bool) -> tuple[Move, ...]:
    """A doubled hand has a choice only if it may double again or be rescued."""
    if hand.total >= 21:
        return ()
    others = []
    if can_pay and hand.doubles < rules.max_doubles and _is_among(hand, rules.double_on):
        others.append(Move.DOUBLE)
    if rules.double_rescue:
        others.append(Move.SURRENDER)
    return (Move.STAND, *others) if others else ()


def _may_double(rules: Rules, hand: Hand) -> bool:
    if not hand.has_two_cards and not rules.double_any_cards:
        return False
    if hand.split and not rules.double_after_split:
        return False
    return _is_among(hand, rules.double_on)


def _is_among(hand: Hand, totals: str) -> bool:
    return totals == "any" or (hand.is_soft, hand.total) in parse_totals(totals)


def _may_split(rules: Rules, hand: Hand, hands: int) -> bool:
    if not hand.is_pair or hands >= rules.max_hands:
        return False
    return rules.resplit_aces or not hand.is_split_ace


def _may_surrender(rules: Rules, hand: Hand, upcard: int) -> bool:
    first_decision = rules.surrender and hand.has_two_cards and not hand.split
    return first_decision and (upcard != 1 or rules.surrender_against_ace)
