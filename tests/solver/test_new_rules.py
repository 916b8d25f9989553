"""A rule is written in the engine alone. The solver then has it right, or refuses."""

import pytest

from tests.solver.brute import Brute, gone, shoe_of
from upcard import BadInput, Rules, load_table
from upcard.classes import checker as checked
from upcard.classes import memo
from upcard.engine import Outcome, Payout, Ruling, classes, payout
from upcard.solver import study
from upcard.solver.arrays import classes as solver_classes
from upcard.solver.arrays import tabulation
from upcard.solver.arrays.kinds import kinds_at

RULES = Rules(decks=8, max_hands=2, penetration=0.321)
SHOE = shoe_of({1: 2, 4: 5, 7: 3, 10: 6})


@pytest.fixture
def add_rule(monkeypatch):
    """Pays triple if `lucky`, and lets the classes see what `of_player` and `of_dealer` say."""

    def forget():
        memo.forget()
        for cached in (
            checked.check_classes,
            checked.card_kinds,
            kinds_at,
            tabulation.checked_tabulation,
            study.exact_return,
        ):
            cached.cache_clear()

    def add(lucky, of_player=lambda hand: None, of_dealer=lambda dealer: None):
        def pay(rules, hand, dealer, bet, usual=payout.pay):
            paid = usual(rules, hand, dealer, bet)
            return Payout(Ruling(Outcome.WIN, ""), 3 * bet) if lucky(hand, dealer, paid) else paid

        monkeypatch.setattr(payout, "pay", pay)
        for name, more in (("player_class", of_player), ("dealer_class", of_dealer)):

            def class_of(rules, hand, usual=getattr(classes, name), more=more):  # noqa: B008
                return usual(rules, hand), more(hand)

            for module in (checked, solver_classes):
                monkeypatch.setattr(module, name, class_of)
        forget()

    yield add
    forget()


def check_round(shoe=SHOE):
    ev = study.edge(RULES, seen=gone(RULES, shoe))
    assert ev == pytest.approx(Brute(RULES, shoe).edge(), abs=1e-12)


def four_card_win(hand, dealer, paid):
    return paid.outcome is Outcome.WIN and len(hand.cards) >= 4


def test_a_rule_about_the_players_cards(add_rule):
    add_rule(four_card_win, of_player=lambda hand: len(hand.cards) >= 4 and not hand.is_bust)
    check_round()


def test_a_rule_about_the_dealers_cards(add_rule):
    add_rule(
        lambda hand, dealer, paid: paid.outcome is Outcome.WIN and dealer.total == 24,
        of_dealer=lambda dealer: min(dealer.total, 25),
    )
    check_round()


def test_a_rule_about_suits_that_pairs_forget(add_rule):
    """A suited blackjack. A lone ace keeps its suit, but every pair of aces is of one class."""

    def is_suited(hand):
        return hand.is_natural and "" != hand.cards[0].suit == hand.cards[1].suit

    def of_player(hand):
        return hand.cards[0].suit if hand.values in ([1], [10]) else is_suited(hand)

    add_rule(lambda hand, dealer, paid: is_suited(hand), of_player)
    check_round(shoe_of({"As": 3, "Ah": 1, 7: 2, "10s": 3, "10h": 5}))


def test_a_rule_that_the_classes_cannot_see_is_refused(add_rule):
    add_rule(four_card_win)
    with pytest.raises(BadInput, match=r"\(the defaults\).*calls them alike"):
        study.edge(RULES)


def test_a_rule_about_the_order_of_cards_is_refused(add_rule):
    add_rule(lambda *_: False, of_player=lambda hand: not hand.is_bust and hand.values[:1] == [4])
    with pytest.raises(BadInput, match="order"):
        study.edge(RULES)


@pytest.mark.parametrize(
    ("name", "blamed"), [("spanish", {"player_21_wins"}), ("freebet", {"free_split", "charlie"})]
)
def test_a_mix_with_no_exact_method_is_refused_with_just_its_keys(name, blamed):
    overrides = ["hole_card=none", "original_bets_only=true", "double_rescue=false"]
    with pytest.raises(BadInput) as refusal:
        study.edge(load_table(name, overrides + ["charlie=7"] * ("charlie" in blamed)))
    keys = {key for key in Rules.__struct_fields__ if key in str(refusal.value)}
    assert keys == {"hole_card", "original_bets_only", *blamed}
