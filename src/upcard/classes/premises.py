"""What the solver and the simulator take for granted about a round, besides the classes of hands.

Each check raises an `Obstacle` that says which premise a rule breaks.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from upcard.classes.hand_groups import hand_groups
from upcard.classes.memo import by_keys_read
from upcard.classes.offers import Offers
from upcard.classes.refusal import Obstacle
from upcard.engine import VALUES, Hand, Move, Phase, Round, Rules, Spot, card_of, moves, payout
from upcard.engine.cards import spell
from upcard.engine.classes import marks_of
from upcard.engine.payout import HUGE_BET

SPLIT_BUST = Hand.of(10, 9, 8, split=True)  # a hand that loses its bet whatever the dealer holds

_TWO = card_of(2)
_FINEST_ODDS = 10_000
_KNOWN_MOVES = {Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER}
# Sample split hands: those that stand, and with them a double and a bust.
_STANDING = tuple(
    Hand.of(*values, split=True) for values in [(8, 4), (8, 9), (8, 10), (8, 1), (10, 10), (10, 1)]
)
_FINISHED = (*_STANDING, replace(Hand.of(8, 3, 10, split=True), doubled=True), SPLIT_BUST)


def net_of(rules: Rules, hand: Hand, dealer: Hand) -> int:
    """What a hand that is alone at its spot wins or loses on `HUGE_BET`."""
    return Spot(HUGE_BET, hands=(hand,)).settle(rules, dealer).net


@lru_cache(256)
def denominator_of(net: int) -> int:
    """The parts of a bet that this pay on `HUGE_BET` comes in: 5 for a pay of 6:5."""
    share = Fraction(net, HUGE_BET).limit_denominator(_FINEST_ODDS)
    if abs(share * HUGE_BET - net) > 1:
        raise Obstacle("a pay is not in proportion to the bet")
    return share.denominator


def check_offers(offered: Iterable[tuple[Hand, Offers]]) -> None:
    """Only pairs split, each value's alike, and a spot's number of hands decides nothing else.

    The hands must all have the same marks.
    """
    splits_by_value: dict[int, list[bool]] = {}
    for hand, offers in offered:
        if unknown := offers.ever - _KNOWN_MOVES:
            raise Obstacle(f"{min(unknown)} is a move of a new sort")
        cases = offers.with_cash + offers.without_cash
        for by_held in set(cases):
            if len({frozenset(legal) - {Move.STAND, Move.SPLIT} for legal in by_held}) > 1:
                raise Obstacle("the number of split hands changes more than whether they may split")
        if hand.is_pair:
            splits = [Move.SPLIT in legal for by_held in cases for legal in by_held]
            if splits_by_value.setdefault(hand.values[0], splits) != splits:
                raise Obstacle(f"{spell(hand.cards)} does not split as other pairs of its value do")
        elif Move.SPLIT in offers.ever:
            raise Obstacle(f"{spell(hand.cards)} is no pair, and may be split")


def check_round(rules: Rules) -> None:
    """Checks the premises on how a round puts hands and the dealer together."""
    _check_marks(rules)
    _check_peek(rules)
    _check_play(rules)
    _check_dealer_plays(rules)
    _check_spots(rules)


def first_decision(rules: Rules, upcard: int, hole: int) -> Round:
    """A round where a plain hand has its first move to make, unless the dealer has ended it."""
    return _dealt(rules, (9, upcard, 7, hole))


def _dealt(rules: Rules, values: Iterable[int]) -> Round:
    """A round that has been dealt as many of these cards as it takes, with no insurance."""
    round = Round(rules)
    for value in values:
        if round.needs_card:
            round = round.deal(card_of(value))
    return round.play(Move.DECLINE) if round.phase is Phase.INSURANCE else round


@by_keys_read
def _check_marks(rules: Rules) -> None:
    """A card changes nothing in a hand but its cards."""
    for group in hand_groups(Hand(), rules.deck, "player"):
        for value in VALUES:
            if marks_of(group.by_size[0].add(card_of(value))) != marks_of(Hand()):
                raise Obstacle("a card changes more of a hand than its cards")


@by_keys_read
def _check_peek(rules: Rules) -> None:
    """A round ends before play just when `blackjack_ends_round` says that it does."""
    for value in VALUES:
        for upcard, hole in (value, 10), (10, value):
            round = first_decision(rules, upcard, hole)
            if round.is_over != (rules.blackjack_ends_round and round.dealer.is_natural):
                cards = spell(round.dealer.cards)
                raise Obstacle(f"blackjack_ends_round is wrong about a dealer's {cards}")


@by_keys_read
def _check_play(rules: Rules) -> None:
    """A round offers the moves of `legal_moves`, and does to a hand only what `moves` does."""
    first_hands = (4, 5), (8, 8), (1, 6), (10, 6)
    waiting = [_dealt(rules, (one, up, two, 7)) for one, two in first_hands for up in (1, 6, 10)]
    for round in waiting:  # the list grows as moves are made
        hand, upcard = round.hands[0], round.upcard.value
        offered = round.legal_moves if round.active == 0 else ()
        if offered != moves.legal_moves(rules, hand, upcard, hands=len(round.hands)):
            raise Obstacle(f"a round gives {spell(hand.cards)} other moves than legal_moves does")
        if upcard != 6 or len(hand.cards) > 3:
            continue
        for move in offered:
            after = round.play(move)
            if after.phase is Phase.PLAYER_CARD and after.active == 0:
                after = after.deal(_TWO)
                waiting.append(after)
            if after.hands[0] != _after_move(rules, hand, move):
                raise Obstacle(f"a round does more to a hand than the move {move} calls for")


def _after_move(rules: Rules, hand: Hand, move: Move) -> Hand:
    """What a move should make of a hand, if any card that it calls for is a two."""
    match move:
        case Move.HIT:
            return hand.add(_TWO)
        case Move.DOUBLE:
            return moves.doubled(rules, hand).add(_TWO)
        case Move.SPLIT:
            return moves.split(rules, hand)[0].add(_TWO)
        case Move.SURRENDER:
            return moves.surrendered(hand)
    return hand


@by_keys_read
def _check_dealer_plays(rules: Rules) -> None:
    """The dealer draws by `dealer_draws` alone for any hand that waits."""
    waiting = [hand for hand in _STANDING if payout.awaits_dealer(rules, hand)]
    for dealer in _dealers(rules):
        draws = moves.dealer_draws(rules, dealer)
        if any(Spot(hands=(hand,)).needs_dealer_card(rules, dealer) != draws for hand in waiting):
            raise Obstacle("the dealer's draws hang on the player's hand")


@by_keys_read
def _check_spots(rules: Rules) -> None:
    """Each hand is paid on its own, but a dealer's blackjack may take just one bet from all."""
    if rules.max_hands == 1:
        return
    spots = [(hand,) * held for hand in _FINISHED for held in {2, rules.max_hands}]
    spots += [(hand, SPLIT_BUST) for hand in _FINISHED] + [_FINISHED]

    def net(dealer: Hand, hands: tuple[Hand, ...]) -> int:
        return Spot(HUGE_BET, hands=hands).settle(rules, dealer).net

    for dealer in _dealers(rules):
        if not 17 <= dealer.total <= 23:
            continue
        alone = {hand: net_of(rules, hand, dealer) for hand in _FINISHED}
        is_shared = dealer.is_natural and net(dealer, (SPLIT_BUST,) * 2) == alone[SPLIT_BUST]
        for hands in spots:
            nets = [alone[hand] for hand in hands]
            lost = sum(each for each in nets if each < 0)
            spared = max(0, alone[SPLIT_BUST] - lost) if is_shared else 0
            if net(dealer, hands) != sum(nets) + spared:
                raise Obstacle("a spot's hands are not settled one by one")


def _dealers(rules: Rules) -> Iterable[Hand]:
    """The shortest dealer's hand of each total, hard and soft."""
    hands = [group.by_size[0] for group in hand_groups(Hand(), rules.deck, "dealer")]
    return {(hand.total, hand.is_soft): hand for hand in reversed(hands)}.values()
