"""A rule that the classes do not tell apart is refused, never tabulated."""

import pytest
from hypothesis import given, settings

import upcard
from tests.support import any_rules
from upcard import Move, Outcome, Rules
from upcard.engine import Payout, classes, moves, payout
from upcard.tabulate import classes as checked
from upcard.tabulate import memo
from upcard.tabulate.classes import UnlikeHands, card_kinds, check_classes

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
        return Payout(Outcome.WIN, 3 * bet) if lucky(hand, dealer) else paid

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
        lambda hand, dealer: is_plain_20(hand) and [c.suit for c in hand.cards] == ["♦"] * 5,
        lambda hand, dealer: dealer.total == 23,
        lambda hand, dealer: dealer.total == 17 and len(dealer.cards) == 7,
        lambda hand, dealer: hand.is_natural and dealer.total == 17 and dealer.values[0] == 7,
    ],
)
def test_a_payout_that_the_classes_cannot_see_is_refused(lucky, monkeypatch):
    pays_triple_if(monkeypatch, lucky)
    with pytest.raises(UnlikeHands, match=r"the defaults.* differ in how they"):
        check_classes(UNUSED)


def test_so_is_a_move(monkeypatch):
    usual = moves.legal_moves

    def legal_moves(rules, hand, upcard, **others):
        may = hand.total == 16 and sorted(hand.values) == [4, 5, 7]
        return usual(rules, hand, upcard, **others) + (Move.SURRENDER,) * may

    monkeypatch.setattr(moves, "legal_moves", legal_moves)
    with pytest.raises(UnlikeHands, match="7 5 4 differ in how they may move"):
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
