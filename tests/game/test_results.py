"""What a round's end says."""

import pytest

from upcard import Outcome, Rules, load_table, replay
from upcard.engine import Ruling, payout
from upcard.engine.bonus import one_suit
from upcard.game.view import results, words


def played(table, cards, moves=""):
    return replay(load_table(table).rules, cards, moves, bet=1000, cash=100_000)


def test_a_new_pay_is_announced_at_its_own_odds(monkeypatch):
    def with_a_suited_blackjack(rules, hand, dealer, usual=payout.ruling_on):
        ruling = usual(rules, hand, dealer)
        is_suited = ruling.outcome is Outcome.BLACKJACK and one_suit(hand)
        return Ruling(ruling.outcome, ruling.reason, "2:1") if is_suited else ruling

    monkeypatch.setattr(payout, "ruling_on", with_a_suited_blackjack)
    ending = results.result(replay(Rules(), "As 9h Ks 8d", bet=1000, cash=1000))
    assert (ending.reason, ending.headline) == ("Blackjack pays 2:1.", "You win $20")


@pytest.mark.parametrize(
    ("table", "cards", "moves", "said"),
    [
        ("spanish", "6s 9h 7d 9c 8h", "double", "a doubled hand gets no bonus"),
        ("exposure", "9 T 9 9 T A", "split stand stand", "both have 19, and the dealer wins ties"),
        ("freebet", "8 T 8 T T T", "split stand stand", "The free split cost you nothing"),
        ("vegas", "A A K 9", "insure", "Even money"),
        ("vegas", "A A K K", "insure", "Even money"),
        ("strip", "A A K 9", "insure", "Blackjack pays 6:5"),
    ],
)
def test_what_the_totals_do_not_show_is_explained(table, cards, moves, said):
    assert said in results.result(played(table, cards, moves)).reason


@pytest.mark.parametrize(
    ("table", "cards", "label"),
    [
        ("vegas", "A A K 9", "Even money"),
        ("vegas", "9 A K 9", "Insure"),
        ("strip", "A A K 9", "Insure"),
    ],
)
def test_only_a_blackjack_at_three_to_two_is_offered_even_money(table, cards, label):
    round = played(table, cards)
    assert words.offers(round)[0].label == label
    assert words.prompt(round).startswith("Even money?") == (label == "Even money")


def test_a_blackjack_that_a_new_rule_pays_more_is_not_offered_even_money(engine):
    engine.pays_triple_if(lambda hand, dealer: hand.is_natural and not dealer.is_natural)
    assert words.offers(played("vegas", "A A K 9"))[0].label == "Insure"


@pytest.mark.parametrize(
    ("cards", "moves", "before"),
    [
        ("8 T 8 T T A", "split stand stand", "The dealer has blackjack. Your hands: 2 lost. "),
        ("6 T 5 9 A", "double", ""),
    ],
)
def test_losing_only_the_original_bet_is_said_once(cards, moves, before):
    rules = Rules(hole_card="none", original_bets_only=True)
    ending = results.result(replay(rules, cards, moves, bet=1000, cash=100_000))
    assert ending.reason == f"{before}Only your original bet is lost to the dealer's blackjack."
    assert ending.headline == "You lose $10"
