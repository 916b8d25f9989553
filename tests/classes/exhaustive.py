"""The plain, slow check of the classes: it deals every hand, and asks the engine about each.

It shares no code with `upcard.classes`, whose checker is held to it.
"""

from collections import Counter
from functools import cache, partial
from itertools import product

from msgspec.structs import replace

from upcard.engine import VALUES, Hand, Move, classes, moves, payout

BET = 60


def unlike_hands(rules, shoe, in_every_order=True):
    """Two hands of one class that behave differently, or None. `shoe` lists cards, with copies."""
    copies = Counter(shoe)

    def deal(hand):
        return [hand.add(card) for card in copies if hand.cards.count(card) < copies[card]]

    @cache
    def legal(hand):
        return _legal(rules, hand)

    walk = partial(_walk, in_every_order=in_every_order)
    dealers = walk(lambda hand: deal(hand) if moves.dealer_draws(rules, hand) else [])
    endings = [dealer for dealer in dealers if not moves.dealer_draws(rules, dealer)]
    one_of_each = {classes.dealer_class(rules, dealer): dealer for dealer in endings}.values()

    def next_hands(hand):
        if len(hand.cards) < 2:
            return deal(hand)
        after = _after_moves(rules, hand, legal(hand))
        drawing = [*after.get(Move.HIT, []), *after.get(Move.DOUBLE, [])]
        others = [*after.get(Move.SPLIT, []), *after.get(Move.SURRENDER, [])]
        return [longer for each in drawing for longer in deal(each)] + others

    players = walk(next_hands)
    finished = {classes.player_class(rules, h): h for h in players if len(h.cards) > 1}.values()

    def of_player(hand):
        if len(hand.cards) < 2:
            return _classes_after(rules, classes.player_class, hand, shoe)
        after = _after_moves(rules, hand, legal(hand))
        return (
            legal(hand),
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


def _walk(next_hands, in_every_order):
    """Every hand that can follow an empty one: in every order of its cards, or in just one."""
    hands, met = [Hand()], set()
    for hand in hands:
        for later in next_hands(hand):
            key = later if in_every_order else replace(later, cards=tuple(sorted(later.cards)))
            if key not in met:
                met.add(key)
                hands.append(later)
    return hands


def _legal(rules, hand):
    held = range(2, rules.max_hands + 1) if hand.split else [1]
    return [
        moves.legal_moves(rules, hand, upcard, hands=hands, can_pay=can_pay)
        for upcard, hands, can_pay in product(VALUES, held, (True, False))
    ]


def _after_moves(rules, hand, offers):
    """What each move on offer makes of the hand, before any card."""
    after = {
        Move.STAND: lambda: [hand],
        Move.HIT: lambda: [hand],
        Move.DOUBLE: lambda: [moves.doubled(rules, hand)],
        Move.SURRENDER: lambda: [moves.surrendered(hand)],
        Move.SPLIT: lambda: moves.split(rules, hand),
    }
    return {move: after[move]() for legal in set(offers) for move in legal}


def _classes_after(rules, class_of, hand, shoe):
    return [class_of(rules, hand.add(card)) for card in dict.fromkeys(shoe)]


def _net(rules, hand, dealer):
    return payout.settle(rules, (hand,), dealer, BET)[0].net
