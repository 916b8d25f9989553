"""A rule that the classes do not tell apart is refused, never tabulated."""

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

import upcard
from tests.support import any_rules
from upcard import Move, Outcome, Round, Rules, Spot
from upcard.classes import checker as checked
from upcard.classes import memo
from upcard.classes.checker import UnlikeHands, card_kinds, check_classes
from upcard.engine import Payout, Phase, Ruling, classes, moves, payout

UNUSED = Rules(decks=7, penetration=0.123)  # so that no cache holds an answer for it


@pytest.fixture(autouse=True)
def nothing_remembered():
    """These tests change the engine."""
    memo.forget()
    yield
    memo.forget()


def pays_triple_if(monkeypatch, lucky):
    usual = payout.pay

    def pay(rules, hand, dealer, bet):
        paid = usual(rules, hand, dealer, bet)
        return Payout(Ruling(Outcome.WIN, ""), 3 * bet) if lucky(hand, dealer) else paid

    monkeypatch.setattr(payout, "pay", pay)


def is_777(hand, dealer):
    return hand.total == 21 and len(hand.cards) == 3 and hand.values == [7, 7, 7]


def is_plain_20(hand):
    is_marked = hand.split or hand.doubled or hand.surrendered
    return hand.total == 20 and not (is_marked or hand.is_soft or hand.has_two_cards)


@pytest.mark.parametrize(
    "lucky",
    [
        is_777,
        lambda hand, dealer: hand.total == 21 and len(hand.cards) == 6,
        lambda hand, dealer: hand.is_natural and hand.cards[0].suit == hand.cards[1].suit == "♦",
        lambda hand, dealer: hand.is_natural and "J" in [card.rank for card in hand.cards],
        lambda hand, dealer: hand.total == 22,
        lambda hand, dealer: hand.doubled and hand.split and hand.total == 21 and 9 in hand.values,
        lambda hand, dealer: dealer.total == 17 and is_plain_20(hand) and 7 in hand.values,
        lambda hand, dealer: is_plain_20(hand) and [c.suit for c in hand.cards] == ["♦"] * 4,
        lambda hand, dealer: dealer.total == 23,
        lambda hand, dealer: dealer.total == 17 and len(dealer.cards) == 7,
        lambda hand, dealer: hand.is_natural and dealer.total == 17 and dealer.values[0] == 7,
        lambda hand, dealer: hand.total == 21 and hand.values == [7, 8, 6],
        lambda hand, dealer: hand.is_pair and {card.rank for card in hand.cards} == {"K", "Q"},
        lambda hand, dealer: hand.is_pair and {card.suit for card in hand.cards} == {"♠", "♣"},
    ],
)
def test_a_payout_that_the_classes_cannot_see_is_refused(lucky, monkeypatch):
    pays_triple_if(monkeypatch, lucky)
    with pytest.raises(UnlikeHands, match=r"the defaults.* differ in how they"):
        check_classes(UNUSED)


def offers(monkeypatch, move, when):
    """Or withholds it, where it is usual."""
    usual = moves.legal_moves

    def legal_moves(rules, hand, upcard, hands=1, can_pay=True):
        legal = usual(rules, hand, upcard, hands=hands, can_pay=can_pay)
        return tuple(sorted({*legal} ^ {move})) if when(hand, upcard, hands, can_pay) else legal

    monkeypatch.setattr(moves, "legal_moves", legal_moves)


def is_457(hand):
    return hand.total == 16 and not hand.surrendered and sorted(hand.values) == [4, 5, 7]


def is_king_and_queen(hand):
    return hand.is_pair and {card.rank for card in hand.cards} == {"K", "Q"}


@pytest.mark.parametrize(
    ("move", "when", "why"),
    [
        ("surrender", lambda hand, *_: is_457(hand), "differ in how they may move"),
        ("double", lambda hand, up, _, cash: is_457(hand) and up == 3 and cash, "may move"),
        ("surrender", lambda hand, up, n, cash: is_457(hand) and up == 1 and not cash, "may move"),
        ("split", lambda hand, *_: is_king_and_queen(hand), "does not split as other pairs"),
        ("split", lambda hand, *_: hand.has_two_cards and hand.total == 15, "no pair"),
        ("double", lambda hand, _, hands, cash: hand.total == 11 and hands == 3, "number of split"),
    ],
)
def test_so_is_a_move(move, when, why, monkeypatch):
    offers(monkeypatch, Move(move), when)
    with pytest.raises(UnlikeHands, match=why):
        check_classes(UNUSED)


def test_and_the_pay_of_a_move_that_few_upcards_allow(monkeypatch):
    offers(monkeypatch, Move.SURRENDER, lambda hand, up, *_: hand.total == 16 and up == 9)
    pays_triple_if(monkeypatch, lambda hand, dealer: hand.surrendered and hand.values == [9, 7])
    with pytest.raises(UnlikeHands, match="are paid"):
        check_classes(UNUSED)


def two_21s_pay_double(rules, hands, dealer, bet, usual=payout.settle):
    both = sum(hand.total == 21 for hand in hands) > 1
    return tuple(paid._replace(net=paid.net << both) for paid in usual(rules, hands, dealer, bet))


def blackjack_ties_20(rules, hand, dealer, usual=payout.ruling_on):
    if hand.is_natural and dealer.total == 20:
        return Ruling(Outcome.PUSH, "A blackjack ties with 20.")
    return usual(rules, hand, dealer)


def insurance_pays_on_20(rules, dealer, bet):
    return bet if dealer.total in (20, 21) else -bet // 2


def stands_when_ahead(spot, rules, dealer, usual=Spot.needs_dealer_card):
    return dealer.total <= spot.hands[0].total and usual(spot, rules, dealer)


def peeks_under_aces_only(round, first, usual=Round._offer_insurance):
    return usual(round, first) if round.upcard.value == 1 else replace(round, phase=Phase.MOVE)


@pytest.mark.parametrize(
    ("owner", "name", "rule", "why"),
    [
        (payout, "settle", two_21s_pay_double, "one by one"),
        (payout, "ruling_on", blackjack_ties_20, "does not wait"),
        (payout, "insurance_net", insurance_pays_on_20, "insurance hangs"),
        (payout, "may_insure", lambda rules, hand, up, **_: up in (1, 10), "more than an ace"),
        (Spot, "needs_dealer_card", stands_when_ahead, "draws hang on the player"),
        (Round, "_offer_insurance", peeks_under_aces_only, "blackjack_ends_round"),
    ],
)
def test_a_rule_that_breaks_a_premise_is_refused(owner, name, rule, why, monkeypatch):
    monkeypatch.setattr(owner, name, rule)
    with pytest.raises(UnlikeHands, match=why):
        check_classes(UNUSED)


def test_and_a_draw(monkeypatch):
    usual = moves.dealer_draws
    monkeypatch.setattr(
        moves, "dealer_draws", lambda rules, hand: usual(rules, hand) and len(hand.cards) < 5
    )
    with pytest.raises(UnlikeHands, match="dealer_class"):
        check_classes(UNUSED)


def test_a_class_must_also_tell_apart_the_hands_that_lead_to_it(monkeypatch):
    def player_class(rules, hand):
        lucky = hand.total == 21 and len(hand.cards) == 3 and sorted(hand.values) == [6, 7, 8]
        return classes.player_class(rules, hand)._replace(cards=lucky)

    monkeypatch.setattr(checked, "player_class", player_class)
    with pytest.raises(UnlikeHands, match="take a card"):
        check_classes(UNUSED)


@pytest.mark.parametrize(
    "study", [upcard.edge, upcard.basic_chart, lambda rules: upcard.simulate(rules, 1000)]
)
def test_no_figure_is_given_for_such_a_rule(study, monkeypatch):
    pays_triple_if(monkeypatch, is_777)
    with pytest.raises(UnlikeHands, match="7 7 7"):
        study(UNUSED)


@settings(max_examples=12)
@given(any_rules(variations=True))
def test_the_engines_own_rules_keep_to_the_classes(rules):
    check_classes(rules)
    kinds = card_kinds(rules)
    assert len(kinds) == (19 if rules.bonus_21 else 10)
    assert sorted(card for kind in kinds for card in kind.cards) == sorted(rules.deck)
