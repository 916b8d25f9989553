"""Holding the engine to its word on which hands are alike, before anything is built on it.

The hands of one class must take each card alike, have the same moves, come out of those moves
alike, and be paid alike, whatever their cards and whatever their stakes. Each check raises an
`Obstacle` that names two hands which differ.

A hand's *marks* are all of its fields but its cards, such as `doubled`. A *start* is a hand with no
cards, and with marks that some moves can leave. The checks begin with the unmarked start, try every
hand that has its marks, and go on to the starts that doubling, splitting and surrender lead to.
"""

from collections.abc import Callable, Hashable
from functools import partial
from math import lcm
from threading import RLock
from typing import Any, NamedTuple

from msgspec.structs import replace

from upcard.classes.cards import CardKind, card_kinds
from upcard.classes.hand_groups import Shape, Whose, answer_if_ignored, hand_groups, shapes_after
from upcard.classes.memo import by_keys_read
from upcard.classes.offers import Offers, offers_to
from upcard.classes.premises import check_offers, check_round, denominator_of, net_of
from upcard.classes.refusal import Obstacle
from upcard.engine import VALUES, Hand, Move, Rules, classes, moves, payout
from upcard.engine.cards import spell
from upcard.engine.classes import MARKS, marks_of
from upcard.engine.payout import HUGE_BET

_MOST_STARTS = 100  # mixes of stakes and other marks; today's rules make 42 at the most
_ONE_AT_A_TIME = RLock()  # threads would share the watchers of `hand_groups`

# What a hand is paid on `HUGE_BET`: by the dealer's class, or one number if the dealer is ignored.
Nets = dict[Hashable, int] | int


class Findings(NamedTuple):
    """What the checks have learnt, so that the engine need not be asked again."""

    exact_bet: int  # the least bet on which every pay is a whole number
    nets: dict[Hashable, Nets]  # by `player_class`


class _Answers(dict[Hashable, tuple[Hand, Any]]):
    """For each class, the first hand that was asked a question, and its answer."""

    def __init__(self, whose: Whose, question: str) -> None:
        self.whose, self.question = whose, question

    def add(self, its_class: Hashable, hand: Hand, answer: object) -> None:
        first, expected = self.setdefault(its_class, (hand, answer))
        if answer != expected:
            raise _difference(_named(first), _named(hand), self.question, self.whose)


class _EveryHand:
    """Every hand of the "player" or the "dealer" with the marks of `start`, in any `totals`."""

    def __init__(
        self, rules: Rules, whose: Whose, start: Hand, totals: range | None = None
    ) -> None:
        self.rules, self.whose, self._class_of = rules, whose, _class_function(whose)
        by_group = _classes_by_group(rules, whose, start)
        found = zip(hand_groups(start, rules.deck, whose), by_group, strict=True)
        self._groups = [
            (group, examples)
            for group, examples in found
            if totals is None or group.by_size[0].total in totals
        ]

    def class_of(self, hand: Hand) -> Hashable:
        return self._class_of(self.rules, hand)

    def ask(self, question: str, ask: Callable[[Hand], object]) -> _Answers:
        """Each class's answer. All of its hands must give the same."""
        answers = _Answers(self.whose, question)
        for group, examples in self._groups:
            if (common := group.common_answer(ask)) is not None:
                for its_class, hand in examples.items():
                    answers.add(its_class, hand, common)
                continue
            for hand, (its_class, answer) in group.answers(lambda h: (self.class_of(h), ask(h))):
                answers.add(its_class, hand, answer)
        return answers


def check_classes(rules: Rules) -> Findings:
    """Raises an `Obstacle` if two hands of one class behave differently, or a premise fails."""
    with _ONE_AT_A_TIME:
        _check_cards(rules, "dealer", Hand())
        final_totals = _check_draws(rules)
        exact_bet = _check_insurance(rules)
        starts, found = [Hand()], []
        paid: dict[Hashable, Nets] = {}
        for start in starts:  # the list grows as moves are followed
            if len(starts) > _MOST_STARTS:
                raise Obstacle("a hand can come to too many mixes of stakes")
            pays, its_exact_bet = _check_pays(rules, start, final_totals)
            exact_bet = lcm(exact_bet, its_exact_bet)
            found.append(pays)
            paid |= {its_class: nets for its_class, (_, (_, nets)) in pays.items()}
            if not start.surrendered:
                answers, later_starts = _check_play(rules, start)
                found += answers
                starts += [later for later in later_starts if later not in starts]
        _compare_starts(found)
        check_round(rules)
    return Findings(exact_bet, paid)


def _check_play(rules: Rules, start: Hand) -> tuple[list[_Answers], list[Hand]]:
    """Checks how one start's hands take cards and move. Also returns the starts that follow."""
    after_cards = _check_cards(rules, "player", start)
    offers, marked, splits = _check_moves(rules, start)
    for later in marked:
        _check_new_marks(rules, start, later)
    halves = _check_halves(rules, start) if splits else []
    return [after_cards, offers], marked + halves


def _compare_starts(found: list[_Answers]) -> None:
    """Hands of different stakes that share a class must give the same answers too."""
    by_question: dict[str, _Answers] = {}
    for answers in found:
        so_far = by_question.setdefault(answers.question, _Answers("player", answers.question))
        for its_class, (hand, answer) in answers.items():
            so_far.add(its_class, hand, answer)


@by_keys_read
def _check_cards(rules: Rules, whose: Whose, start: Hand) -> _Answers:
    """Each kind of card takes all the hands of a class to one class."""
    hands, known = _EveryHand(rules, whose, start), _class_of_each_shape(rules, whose, start)
    kinds = [(kind.card.value, kind) for kind in card_kinds(rules)]

    def class_after(hand: Hand, kind: CardKind) -> Hashable:
        found = {hands.class_of(hand.add(card)): card for card in (kind.card, *kind.cards)}
        if len(found) > 1:
            one, other, *_ = found.values()
            raise _difference(str(one), str(other), "the hands that they make", whose)
        return next(iter(found))

    def classes_after(hand: Hand) -> list[Hashable]:
        if hand.is_bust:
            return []
        shapes = shapes_after(hand)
        return [known[shapes[value - 1]] or class_after(hand, kind) for value, kind in kinds]

    return hands.ask("how they take a card", classes_after)


@by_keys_read
def _check_draws(rules: Rules) -> range:
    """The dealer draws to all the hands of a class or none. Returns the totals that can result."""
    dealers = _EveryHand(rules, "dealer", Hand())
    draws = dealers.ask("whether they draw", lambda hand: moves.dealer_draws(rules, hand))
    stood_on = [hand.total for hand, it_draws in draws.values() if not it_draws]
    drawn_to = [sum(hand.values) for hand, it_draws in draws.values() if it_draws]
    return range(min(stood_on), max(drawn_to) + max(VALUES) + 1)


@by_keys_read
def _check_insurance(rules: Rules) -> int:
    """Insurance is offered by class, against an ace only, and is a bet on a blackjack alone.

    Returns the least bet on which its pays are whole numbers.
    """

    def offered(hand: Hand) -> list[bool]:
        if not hand.has_two_cards:
            return []
        if any(payout.may_insure(rules, hand, upcard) for upcard in VALUES[1:]):
            raise Obstacle("insurance is offered against more than an ace")
        return [payout.may_insure(rules, hand, 1, can_pay=can_pay) for can_pay in (True, False)]

    def paid(dealer: Hand) -> tuple[bool, int]:
        return moves.is_blackjack(rules, dealer), payout.insurance_net(rules, dealer, HUGE_BET)

    _EveryHand(rules, "player", Hand()).ask("whether they may insure", offered)
    pays = {
        pay for _, pay in _EveryHand(rules, "dealer", Hand()).ask("how they pay", paid).values()
    }
    if len(pays) > len({is_blackjack for is_blackjack, _ in pays}):
        raise Obstacle("insurance hangs on more than a blackjack")
    return lcm(*(denominator_of(net) for _, net in pays))


@by_keys_read
def _check_moves(rules: Rules, start: Hand) -> tuple[_Answers, list[Hand], bool]:
    """The hands of a class have the same moves, and those leave the same marks on them.

    Also returns the starts that a double or a surrender leads to, and whether any hand may split.
    """

    def moves_and_marks(hand: Hand) -> tuple[Offers, list[tuple[Any, ...]]]:
        offers, marks = offers_to(rules, hand), []
        if Move.DOUBLE in offers.ever:
            marks.append(marks_of(moves.doubled(rules, hand)))
        if Move.SURRENDER in offers.ever:
            marks.append(marks_of(moves.surrendered(hand)))
        return offers, marks

    answers = _EveryHand(rules, "player", start).ask("how they may move", moves_and_marks)
    offers = [(hand, offers) for hand, (offers, _) in answers.values()]
    check_offers(offers)
    later = [Hand((), *each) for _, (_, marks) in answers.values() for each in marks]
    return answers, list(dict.fromkeys(later)), any(Move.SPLIT in its.ever for _, its in offers)


@by_keys_read
def _check_new_marks(rules: Rules, start: Hand, later: Hand) -> None:
    """Hands of one class are still of one class when a move has given them the `later` marks."""
    hands = _EveryHand(rules, "player", start)
    marks = dict(zip(MARKS, marks_of(later), strict=True))
    hands.ask("what a move makes of them", lambda hand: hands.class_of(replace(hand, **marks)))


@by_keys_read
def _check_halves(rules: Rules, start: Hand) -> list[Hand]:
    """Pairs of one class split into the same classes. Returns the starts of those halves."""
    hands = _EveryHand(rules, "player", start)
    marks_by_value: dict[int, list[tuple[Any, ...]]] = {}

    def halves(hand: Hand) -> list[Hashable]:
        if not hand.is_pair:
            return []
        both = moves.split(rules, hand)
        marks = [marks_of(half) for half in both]
        if marks_by_value.setdefault(hand.cards[0].value, marks) != marks:
            raise Obstacle(f"{spell(hand.cards)} does not split as other pairs of its value do")
        return [hands.class_of(half) for half in both]

    hands.ask("how they split", halves)
    every_marks = dict.fromkeys(marks for both in marks_by_value.values() for marks in both)
    return [Hand((), *marks) for marks in every_marks]


@by_keys_read
def _check_pays(rules: Rules, start: Hand, final_totals: range) -> tuple[_Answers, int]:
    """The hands of a class are paid alike, and the dealer's hands of a class pay them alike.

    Also returns the least bet on which all of these pays are whole numbers.
    """
    any_dealer = _EveryHand(rules, "dealer", Hand())
    final_dealer = _EveryHand(rules, "dealer", Hand(), final_totals)
    every_net: set[int] = set()

    def pays(hand: Hand) -> tuple[bool, Nets]:
        net, awaits = partial(net_of, rules, hand), payout.awaits_dealer(rules, hand)
        if (paid := answer_if_ignored(net)) is not None:
            every_net.add(paid)
            return awaits, paid
        # The dealer may stop anywhere if the hand does not wait.
        nets = (final_dealer if awaits else any_dealer).ask("how they pay", net)
        if not awaits and len({net for dealer, net in nets.values() if not dealer.is_natural}) > 1:
            raise Obstacle("a hand that does not wait for the dealer is paid by the dealer's total")
        every_net.update(net for _, net in nets.values())
        return awaits, {its_class: net for its_class, (_, net) in nets.items()}

    answers = _EveryHand(rules, "player", start).ask("how they are paid", pays)
    return answers, lcm(*map(denominator_of, every_net))


@by_keys_read
def _classified_hands(rules: Rules, whose: Whose, start: Hand) -> list[list[tuple[Hand, Hashable]]]:
    """For each `HandGroup`, hands that stand for all of its hands, each with its class."""
    class_of = _class_function(whose)
    return [
        list(group.answers(lambda hand: class_of(rules, hand)))
        for group in hand_groups(start, rules.deck, whose)
    ]


@by_keys_read
def _classes_by_group(rules: Rules, whose: Whose, start: Hand) -> list[dict[Hashable, Hand]]:
    """For each `HandGroup`, the classes of its hands, each with its shortest."""
    return [
        {its_class: hand for hand, its_class in reversed(hands)}
        for hands in _classified_hands(rules, whose, start)
    ]


def _class_of_each_shape(rules: Rules, whose: Whose, start: Hand) -> dict[Shape, Hashable]:
    """The class of all the hands of a shape, or None where they are of several."""
    known: dict[Shape, Hashable] = {}
    classified = _classified_hands(rules, whose, start)
    for group, hands in zip(hand_groups(start, rules.deck, whose), classified, strict=True):
        for hand, its_class in hands:
            shape = group.traits, len(hand.cards)
            if known.setdefault(shape, its_class) != its_class:
                known[shape] = None
    return known


def _class_function(whose: Whose) -> Callable[[Rules, Hand], Hashable]:
    return classes.dealer_class if whose == "dealer" else classes.player_class


def _difference(one: str, other: str, question: str, whose: Whose) -> Obstacle:
    return Obstacle(
        f"{one} and {other} differ in {question}, but {whose}_class in engine/classes.py calls "
        "them alike"
    )


def _named(hand: Hand) -> str:
    """Such as `5 4 2 (doubled=True, redoubles=1)`."""
    marks = [
        f"{name}={mark}"
        for name, mark, usual in zip(MARKS, marks_of(hand), marks_of(Hand()), strict=True)
        if mark != usual
    ]
    return f"{spell(hand.cards)} ({', '.join(marks)})" if marks else spell(hand.cards)
