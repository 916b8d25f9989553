"""The plain, slow check of the classes: it deals every hand, and asks the engine about each.

It shares no code with `upcard.classes`, whose checker is held to it.
"""

from collections import Counter
from itertools import product

from upcard.engine import VALUES, Hand, Move, classes, moves, payout

BET = 60


def unlike_hands(rules, shoe, in_every_order=True):
    """Two hands of one class that behave differently, or None. `shoe` lists cards, with copies."""
    deal = _dealer_of(shoe, in_every_order)
    dealers = _walk(Hand(), lambda hand: deal(hand) if moves.dealer_draws(rules, hand) else [])
    endings = [dealer for dealer in dealers if not moves.dealer_draws(rules, dealer)]
    one_of_each = {classes.dealer_class(rules, dealer): dealer for dealer in endings}.values()

    def next_hands(hand):
        if len(hand.cards) < 2:
            return deal(hand)
        after = _after_moves(rules, hand)
        drawing = [*after.get(Move.HIT, []), *after.get(Move.DOUBLE, [])]
        others = [*after.get(Move.SPLIT, []), *after.get(Move.SURRENDER, [])]
        return [longer for each in drawing for longer in deal(each)] + others

    players = _walk(Hand(), next_hands)
    finished = {classes.player_class(rules, h): h for h in players if len(h.cards) > 1}.values()

    def of_player(hand):
        if len(hand.cards) < 2:
            return _classes_after(rules, classes.player_class, hand, shoe)
        after = _after_moves(rules, hand)
        return (
            _legal(rules, hand),
            {move: [classes.player_class(rules, h) for h in after[move]] for move in after},
            _classes_after(rules, classes.player_class, hand, shoe) if Move.HIT in after else None,
            [_net(rules, hand, dealer) for dealer in one_of_each],
        )

    def of_dealer(dealer):
        if moves.dealer_draws(rules, dealer):
            return _classes_after(rules, classes.dealer_class, dealer, shoe)
        return {hand: _net(rules, hand, dealer) for hand in finished}

    return _first_unlike(rules, classes.player_class, players, of_player) or _first_unlike(
        rules, classes.dealer_class, dealers, of_dealer
    )


def _first_unlike(rules, class_of, hands, behaviour):
    first = {}
    for hand in hands:
        its = behaviour(hand)
        example, expected = first.setdefault(class_of(rules, hand), (hand, its))
        if its != expected:
            return example, hand
    return None


def _walk(start, next_hands):
    hands, met = [start], {start}
    for hand in hands:
        for later in next_hands(hand):
            if later not in met:
                met.add(later)
                hands.append(later)
    return hands


def _dealer_of(shoe, in_every_order):
    copies = Counter(shoe)

    def deal(hand):
        cards = [card for card in copies if hand.cards.count(card) < copies[card]]
        if not in_every_order and len(hand.cards) > 2:
            cards = [card for card in cards if card.value <= hand.cards[-1].value]
        return [hand.add(card) for card in cards]

    return deal


def _legal(rules, hand):
    held = range(2, rules.max_hands + 1) if hand.split else [1]
    return [
        moves.legal_moves(rules, hand, upcard, hands=hands, can_pay=can_pay)
        for upcard, hands, can_pay in product(VALUES, held, (True, False))
    ]


def _after_moves(rules, hand):
    """What each move on offer makes of the hand, before any card."""
    after = {
        Move.STAND: lambda: [hand],
        Move.HIT: lambda: [hand],
        Move.DOUBLE: lambda: [moves.doubled(rules, hand)],
        Move.SURRENDER: lambda: [moves.surrendered(hand)],
        Move.SPLIT: lambda: moves.split(rules, hand),
    }
    return {move: after[move]() for legal in set(_legal(rules, hand)) for move in legal}


def _classes_after(rules, class_of, hand, shoe):
    return [class_of(rules, hand.add(card)) for card in dict.fromkeys(shoe)]


def _net(rules, hand, dealer):
    return payout.settle(rules, (hand,), dealer, BET)[0].net
