"""Holding the engine to its word on which hands are alike, before anything is built on it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import combinations_with_replacement, cycle
from typing import NamedTuple

from msgspec.structs import asdict, replace

from upcard.engine import VALUES, BadInput, Card, Hand, Move, Rules, card_of, moves, payout
from upcard.engine.cards import spell
from upcard.engine.classes import dealer_class, player_class
from upcard.tables.values import written
from upcard.tabulate.memo import by_keys_read
from upcard.tabulate.watching import NO_HAND, LookedAt, Outline, outlines

HUGE_BET = 2**64  # on this, a dropped fraction of a cent is far below a float's last digit

_Answers = Iterable[tuple[Sequence[Hand], Hashable]]
_ClassOf = Callable[[Rules, Hand], Hashable]


class UnlikeHands(BadInput):
    """A rule tells apart two hands that `engine.classes` calls alike."""


class CardKind(NamedTuple):
    """Cards that no rule tells apart."""

    card: Card  # one of them; suitless where they are all the cards of a value
    cards: tuple[Card, ...]  # those in one deck


@lru_cache(256)
def card_kinds(rules: Rules) -> tuple[CardKind, ...]:
    """By value, aces first. There are ten, unless suits or ranks matter."""
    alike: dict[Hashable, list[Card]] = defaultdict(list)
    for card in sorted(rules.deck, key=lambda card: card.value):
        alone = Hand((card,))
        alike[card.value, player_class(rules, alone), dealer_class(rules, alone)].append(card)
    values = [cards[0].value for cards in alike.values()]
    return tuple(
        CardKind(card_of(value) if values.count(value) == 1 else cards[0], tuple(cards))
        for value, cards in zip(values, alike.values(), strict=True)
    )


@lru_cache(256)
def check_classes(rules: Rules) -> None:
    """Raises `UnlikeHands` if two hands of one class behave differently under these rules."""
    if why := _unlike_hands(rules):
        raise refusal(plainest(rules, lambda each: not _unlike_hands(each)), why)


def plainest(rules: Rules, is_cured: Callable[[Rules], bool]) -> Rules:
    """With each key back at its default, unless that alone cures what was wrong."""
    for key, usual in reversed(asdict(Rules()).items()):  # a key comes after those that it needs
        if getattr(rules, key) != usual:
            with suppress(BadInput):
                plainer = replace(rules, **{key: usual})
                rules = rules if is_cured(plainer) else plainer
    return rules


def refusal(rules: Rules, why: str, lacking: str = "exact figure") -> UnlikeHands:
    """It names the keys that differ from the defaults. The cut card is never to blame."""
    usual = asdict(Rules(penetration=rules.penetration))
    keys = [f"{k} = {written(k, value)}" for k, value in asdict(rules).items() if value != usual[k]]
    return UnlikeHands(
        f"There is no {lacking} for these rules ({', '.join(keys) or 'the defaults'}): {why}. "
        "The table can still be played."
    )


def _unlike_hands(rules: Rules) -> str:
    """Two of them, in words; empty if there are none. So it is with each check."""
    why = _check_cards(rules) or _check_draws(rules)
    for start in _stakes_and_marks(rules):
        why = why or _check_moves(rules, start)
        if not why and _check_pays(rules, start, _final_totals(rules)):
            why = _check_pays(rules, start, None)
    return why


_outlines = lru_cache(32)(outlines)
# An outline takes one question at a time, and a pay asks about the player's and the dealer's.
_dealers_outlines = lru_cache(4)(partial(outlines, Hand()))


@by_keys_read
def _check_cards(rules: Rules) -> str:
    plain = _outlines(Hand(), rules.deck)
    checks = (
        _agree(rules, class_of, "take a card", plain, partial(_after_a_card, rules, class_of))
        for class_of in (dealer_class, player_class)
    )
    return next(filter(None, checks), "")


@by_keys_read
def _check_draws(rules: Rules) -> str:
    plain = _outlines(Hand(), rules.deck)
    return _agree(rules, dealer_class, "are drawn to", plain, partial(moves.dealer_draws, rules))


@by_keys_read
def _check_moves(rules: Rules, start: Hand) -> str:
    hands = _outlines(start, rules.deck)
    return _agree(rules, player_class, "may move", hands, partial(_moves, rules))


@by_keys_read
def _final_totals(rules: Rules) -> frozenset[int]:
    hands = (each.sizes[0] for each in _outlines(Hand(), rules.deck))
    return frozenset(hand.total for hand in hands if not moves.dealer_draws(rules, hand))


@by_keys_read
def _check_pays(rules: Rules, start: Hand, final_totals: frozenset[int] | None) -> str:
    """`final_totals` takes in a soft 17 that is drawn to, so that more tables share the check."""
    plain, hands = _dealers_outlines(rules.deck), _outlines(start, rules.deck)
    if final_totals:
        endings = [each for each in plain if each.sizes[0].total in final_totals]
    else:
        endings = [each for each in plain if not moves.dealer_draws(rules, each.sizes[0])]
    return _agree(rules, player_class, "are paid", hands, partial(_pays, rules, endings))


def _agree(
    rules: Rules,
    class_of: _ClassOf,
    how: str,
    hands: Iterable[Outline],
    ask: Callable[[Hand], Hashable],
) -> str:
    try:
        _one_answer_a_class(rules, class_of, how, (each for o in hands for each in o.answers(ask)))
    except UnlikeHands as found:
        return str(found)
    return ""


def _one_answer_a_class(rules: Rules, class_of: _ClassOf, how: str, answers: _Answers) -> None:
    first: dict[Hashable, tuple[Hand, Hashable]] = {}
    for hands, answer in answers:
        for hand in (hands[0], hands[-1]) if len(hands) > 1 else hands:
            example, expected = first.setdefault(class_of(rules, hand), (hand, answer))
            if answer != expected:
                raise UnlikeHands(
                    f"{spell(example.cards)} and {spell(hand.cards)} differ in how they {how}, but "
                    f"{class_of.__name__} in engine/classes.py calls them alike",
                )


def _after_a_card(rules: Rules, class_of: _ClassOf, hand: Hand) -> Hashable:
    cards = () if hand.is_bust else card_kinds(rules)
    return tuple([class_of(rules, hand.add(kind.card)) for kind in cards])


def _moves(rules: Rules, hand: Hand) -> Hashable:
    """Against each upcard, with cash and without, at spots of few hands and many."""
    if hand.is_bust:
        return ()
    cases = zip(VALUES, cycle(range(1, rules.max_hands + 1)), cycle((True, True, False)))
    legal = [moves.legal_moves(rules, hand, up, hands=n, can_pay=cash) for up, n, cash in cases]
    free = moves.doubles_free(rules, hand), hand.is_pair and moves.splits_free(rules, hand)
    return *legal, free, payout.may_insure(rules, hand, 1)


def _pays(rules: Rules, endings: list[Outline], hand: Hand) -> Hashable:
    """However the dealer ends."""

    def net(dealer: Hand) -> int:
        return payout.settle(rules, (hand,), dealer, HUGE_BET)[0].net

    try:
        paid: Hashable = net(NO_HAND)
    except LookedAt:
        nets = [each for ending in endings for each in ending.answers(net)]
        paid = _by_dealer_class(rules, tuple([(each[0], each[-1], net) for each, net in nets]))
    return paid, payout.awaits_dealer(rules, hand)


@lru_cache(1024)
def _by_dealer_class(rules: Rules, paid: tuple[tuple[Hand, Hand, int], ...]) -> Hashable:
    _one_answer_a_class(rules, dealer_class, "pay", ((dealers, net) for *dealers, net in paid))
    by_class = {dealer_class(rules, dealer): net for dealer, _, net in paid}
    return frozenset(by_class.items()) if len({*by_class.values()}) > 1 else paid[0][-1]


def _stakes_and_marks(rules: Rules) -> set[Hand]:
    """A hand with no cards for each way that splits, doubles and surrender can leave one."""
    found = {Hand()}
    starts = [Hand()]
    for start in starts:
        for values in combinations_with_replacement(VALUES, 2):
            hand = replace(start, cards=Hand.of(*values).cards)
            legal = moves.legal_moves(rules, hand, 10)
            after = [
                *(moves.split(rules, hand) if Move.SPLIT in legal else ()),
                *([moves.doubled(rules, hand)] if Move.DOUBLE in legal else ()),
                *([moves.surrendered(hand)] if Move.SURRENDER in legal else ()),
            ]
            new = {replace(each, cards=()) for each in after} - found
            found |= new
            starts += new
    return found
