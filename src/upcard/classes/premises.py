"""What the solver and the simulator take for granted about a round, besides the classes of hands.

Each check raises an `Obstacle` that says which premise a rule breaks.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from upcard.classes.memo import by_keys_read
from upcard.classes.offers import Offers
from upcard.classes.outlines import outlines
from upcard.classes.refusal import Obstacle
from upcard.engine import VALUES, Hand, Move, Phase, Round, Rules, Spot, card_of, moves, payout
from upcard.engine.cards import spell
from upcard.engine.classes import marks_of

HUGE_BET = 2**64  # on this, a dropped fraction of a cent is far below a float's last digit
SPLIT_BUST = Hand.of(10, 9, 8, split=True)

_STANDING = tuple(
    Hand.of(*values, split=True) for values in [(8, 4), (8, 9), (8, 10), (8, 1), (10, 10), (10, 1)]
)
_FINISHED = (*_STANDING, replace(Hand.of(8, 3, 10, split=True), doubled=True), SPLIT_BUST)


def check_offers(offered: Iterable[tuple[Hand, Offers]]) -> None:
    """Only pairs split, each value's alike, and a spot's number of hands decides nothing else.

    The hands must all have the same marks.
    """
    splits_by_value: dict[int, list[bool]] = {}
    for hand, offers in offered:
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
    round = Round(rules)
    for value in values:
        if round.needs_card:
            round = round.deal(card_of(value))
    return round.play(Move.DECLINE) if round.phase is Phase.INSURANCE else round


@by_keys_read
def _check_marks(rules: Rules) -> None:
    """A card changes nothing in a hand but its cards."""
    for outline in outlines(Hand(), rules.deck, "player"):
        for value in VALUES:
            if marks_of(outline.by_size[0].add(card_of(value))) != marks_of(Hand()):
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
    """A round offers the moves of `legal_moves`, and each draws just one card to its hand."""
    two, upcard = card_of(2), 6
    waiting = [_dealt(rules, (4, upcard, 5, 10)), _dealt(rules, (8, upcard, 8, 10))]
    for round in waiting:  # the list grows as moves are made
        hand = round.hands[0]
        offered = round.legal_moves if round.active == 0 else ()
        if offered != moves.legal_moves(rules, hand, upcard, hands=len(round.hands)):
            raise Obstacle(f"a round gives {spell(hand.cards)} other moves than legal_moves does")
        before_card = {Move.HIT: hand, Move.DOUBLE: moves.doubled(rules, hand)}
        if hand.is_pair:
            before_card[Move.SPLIT] = moves.split(rules, hand)[0]
        for move in offered:
            if move in before_card and len(hand.cards) < 4:
                after = round.play(move)
                waiting.append(after.deal(two) if after.needs_card else after)
                if waiting[-1].hands[0] != before_card[move].add(two):
                    raise Obstacle(f"a round does more to a hand than to {move} it and deal a card")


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
        alone = {hand: payout.settle(rules, (hand,), dealer, HUGE_BET)[0].net for hand in _FINISHED}
        is_shared = dealer.is_natural and net(dealer, (SPLIT_BUST,) * 2) == alone[SPLIT_BUST]
        for hands in spots:
            nets = [alone[hand] for hand in hands]
            lost = sum(each for each in nets if each < 0)
            spared = max(0, alone[SPLIT_BUST] - lost) if is_shared else 0
            if net(dealer, hands) != sum(nets) + spared:
                raise Obstacle("a spot's hands are not settled one by one")


def _dealers(rules: Rules) -> Iterable[Hand]:
    """The shortest dealer's hand of each total, hard and soft."""
    hands = [outline.by_size[0] for outline in outlines(Hand(), rules.deck, "dealer")]
    return {(hand.total, hand.is_soft): hand for hand in reversed(hands)}.values()
