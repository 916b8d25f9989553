"""Holding the engine to its word on which hands are alike, before anything is built on it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from upcard.classes.memo import by_keys_read
from upcard.classes.premises import HUGE_BET, check_offers, check_round, offers_to
from upcard.classes.watching import HandOutline, outlines, regardless
from upcard.engine import BadInput, Card, Hand, Move, Rules, card_of, moves, payout
from upcard.engine.cards import spell
from upcard.engine.classes import dealer_class, player_class
from upcard.tables.values import written

Answer = TypeVar("Answer")

_ClassOf = Callable[[Rules, Hand], Hashable]


class UnlikeHands(BadInput):
    """A rule tells apart two hands that `engine.classes` calls alike, or breaks a premise."""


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
    """Raises `UnlikeHands` if two hands of a class behave differently, or a premise fails."""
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
    """What is wrong, in words; empty if nothing is. So it is with each check."""
    why, starts = _check_cards(rules) or _check_draws(rules), [Hand()]
    for start in starts:  # a hand with no cards, for each mix of stakes and marks
        if why:
            return why
        why, later = _check_moves(rules, start)
        starts += [each for each in later if each not in starts]
        if not why and _check_pays(rules, start, _final_totals(rules)):
            why = _check_pays(rules, start, None)
    return why or check_round(rules)


@by_keys_read
def _check_cards(rules: Rules) -> str:
    plain = outlines(Hand(), rules.deck)
    for class_of in dealer_class, player_class:
        found = _answers(rules, class_of, plain, partial(_after_a_card, rules, class_of))
        if why := _disagreement(rules, class_of, "take a card", found):
            return why
    return ""


@by_keys_read
def _check_draws(rules: Rules) -> str:
    plain = outlines(Hand(), rules.deck)
    found = _answers(rules, dealer_class, plain, partial(moves.dealer_draws, rules))
    return _disagreement(rules, dealer_class, "are drawn to", found)


@by_keys_read
def _check_moves(rules: Rules, start: Hand) -> tuple[str, list[Hand]]:
    """And the stakes and marks that those moves lead to."""
    hands, later = outlines(start, rules.deck), list[Hand]()
    found = [*_answers(rules, player_class, hands, partial(offers_to, rules))]
    if why := check_offers(found) or _disagreement(rules, player_class, "may move", found):
        return why, []
    for (hand, *_), offers in found:
        offered = offers.ever
        later += moves.split(rules, hand) if Move.SPLIT in offered else ()
        later += [moves.doubled(rules, hand)] if Move.DOUBLE in offered else ()
        later += [moves.surrendered(hand)] if Move.SURRENDER in offered else ()
    return "", [*dict.fromkeys(replace(each, cards=()) for each in later)]


@by_keys_read
def _final_totals(rules: Rules) -> frozenset[int]:
    hands = (each.sizes[0] for each in outlines(Hand(), rules.deck))
    return frozenset(hand.total for hand in hands if not moves.dealer_draws(rules, hand))


@by_keys_read
def _check_pays(rules: Rules, start: Hand, final_totals: frozenset[int] | None) -> str:
    """`final_totals` takes in a soft 17 that is drawn to, so that more tables share the check."""
    dealers, hands = outlines(Hand(), rules.deck, whose="dealer"), outlines(start, rules.deck)
    if final_totals:
        endings = [each for each in dealers if each.sizes[0].total in final_totals]
    else:
        endings = [each for each in dealers if not moves.dealer_draws(rules, each.sizes[0])]
    found = _answers(rules, player_class, hands, partial(_pays, rules, endings, dealers))
    try:
        return _disagreement(rules, player_class, "are paid", found)
    except UnlikeHands as of_dealer:
        return str(of_dealer)


def _answers(
    rules: Rules, class_of: _ClassOf, hands: Iterable[HandOutline], ask: Callable[[Hand], Answer]
) -> Iterable[tuple[Sequence[Hand], Answer]]:
    its_class = partial(class_of, rules)
    return (each for outline in hands for each in outline.answers(ask, its_class))


def _disagreement(
    rules: Rules, class_of: _ClassOf, how: str, answers: Iterable[tuple[Sequence[Hand], object]]
) -> str:
    first: dict[Hashable, tuple[Hand, object]] = {}
    for hands, answer in answers:
        for hand in (hands[0], hands[-1]) if len(hands) > 1 else hands:
            example, expected = first.setdefault(class_of(rules, hand), (hand, answer))
            if answer != expected:
                return (
                    f"{spell(example.cards)} and {spell(hand.cards)} differ in how they {how}, but "
                    f"{class_of.__name__} in engine/classes.py calls them alike"
                )
    return ""


def _after_a_card(rules: Rules, class_of: _ClassOf, hand: Hand) -> Hashable:
    cards = () if hand.is_bust else card_kinds(rules)
    return tuple([class_of(rules, hand.add(kind.card)) for kind in cards])


def _pays(
    rules: Rules, endings: list[HandOutline], dealers: list[HandOutline], hand: Hand
) -> Hashable:
    """However the dealer ends. For a hand that does not wait, he may stop anywhere."""

    def net(dealer: Hand) -> int:
        return payout.settle(rules, (hand,), dealer, HUGE_BET)[0].net

    awaits = payout.awaits_dealer(rules, hand)
    if (paid := regardless(net)) is not None:
        return paid, awaits
    found = _answers(rules, dealer_class, endings if awaits else dealers, net)
    nets = tuple([(each[0], each[-1], net) for each, net in found])
    return _by_dealer_class(rules, nets, awaits), awaits


@lru_cache(1024)
def _by_dealer_class(
    rules: Rules, paid: tuple[tuple[Hand, Hand, int], ...], awaits: bool
) -> Hashable:
    if why := _disagreement(rules, dealer_class, "pay", ((each, net) for *each, net in paid)):
        raise UnlikeHands(why)
    if not awaits and len({net for dealer, _, net in paid if not dealer.is_natural}) > 1:
        raise UnlikeHands("a hand that does not wait for the dealer is paid by the dealer's total")
    by_class = {dealer_class(rules, dealer): net for dealer, _, net in paid}
    return frozenset(by_class.items()) if len({*by_class.values()}) > 1 else paid[0][-1]
