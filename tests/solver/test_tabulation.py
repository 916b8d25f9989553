"""The tables ask the engine about one hand of each shape. Here it is asked about the others."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import any_rules
from upcard import Hand
from upcard.engine import VALUES, card_of, legal_moves, settle
from upcard.tabulate import play
from upcard.tabulate.hands import BUST, all_hands


def test_every_hand_leads_where_the_engine_says():
    hands = all_hands()
    assert len(hands.size) == 3083
    for place in range(len(hands.size)):
        hand = hands.hand(place)
        for value in VALUES:
            longer, found = hand.add(card_of(value)), hands.after[place, value]
            assert (found == BUST) == longer.is_bust
            assert found == BUST or hands.counts[found, value] == longer.values.count(value)


@settings(max_examples=60)
@given(any_rules(), st.integers(1, 10), st.booleans(), st.booleans(), st.randoms())
def test_moves_and_pays_hold_for_any_hand(rules, upcard, split, can_pay, random):
    hands, bet, paid = all_hands(), play.exact_bet(rules), play.pays(rules, split=split)
    for _ in range(30):
        hand = Hand.of(random.randint(1, 10), random.randint(1, 10), split=split)
        plan = play.legal_plan(rules, upcard, hand.values[0] * split, can_pay)
        while not hand.is_bust:
            place = hands.place(hand.values)
            legal = legal_moves(rules, hand, upcard, can_pay=can_pay)
            assert plan[place] == (play.bits(legal) or 1 << play.STAND)
            held = {play.STAND: hand} | {play.DOUBLE: replace(hand, doubled=True)}
            for move, ended in held.items():
                nets = [settle(rules, [ended], dealer, bet)[0].net / bet for dealer in play.ENDINGS]
                assert paid.net[paid.row[place], move].tolist() == nets
            if not plan[place] & 1 << play.HIT:
                break
            hand = hand.add(card_of(random.choice([1, 1, 2, 2, 3, 4, 7, 10])))


@settings(max_examples=60)
@given(any_rules(), st.randoms())
def test_every_finished_dealer_pays_like_one_of_the_endings(rules, random):
    """The tables know a dealer only by total or as a natural, and take all busts to be alike."""
    for _ in range(30):
        dealer, hand = Hand(), Hand.of(*random.choices(VALUES, k=random.randint(2, 3)))
        while dealer.total < 17:
            dealer = dealer.add(card_of(random.choice(VALUES)))
        ending = play.DEALER_BUST if dealer.is_bust else play.TOTALS.index(dealer.total)
        stand_in = play.ENDINGS[play.NATURAL if dealer.is_natural else ending]
        assert settle(rules, [hand], dealer, 100) == settle(rules, [hand], stand_in, 100)
