"""Random rules and random moves."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules, examples
from upcard import Move, Outcome, Round, Shoe

seeds = st.integers(0, 2**32)


def play_out(shoe, round, random):
    round = shoe.deal(round)
    for _ in range(100):
        if round.is_over:
            return round
        moves = round.legal_moves
        move = Move.SPLIT if Move.SPLIT in moves else random.choice(moves)
        round = shoe.deal(round.play(move))
    raise AssertionError("the round did not end")


@settings(max_examples=examples(150))
@given(any_rules(variations=True), seeds)
def test_rounds_end_and_cards_and_money_are_conserved(rules, seed):
    random = Random(seed)
    shoe = Shoe(rules, random)
    for _ in range(25):
        bet = random.randint(1, 2001)
        cash = bet + random.randrange(4 * bet)
        round = play_out(shoe, Round(rules, bet, cash), random)

        on_felt = [card for hand in (*round.hands, round.dealer) for card in hand.cards]
        assert Counter(on_felt) == Counter(shoe.on_table)
        if rules.shoe_size:
            everywhere = shoe.cards + shoe.discards + on_felt
            assert Counter(everywhere) == Counter(rules.deck * rules.decks)

        assert -cash <= -round.staked <= round.net
        assert len(round.hands) <= rules.max_hands
        for hand, (outcome, net) in zip(round.hands, round.payouts, strict=True):
            if outcome is Outcome.WIN:
                assert net == bet * 2**hand.doubles
            elif outcome is Outcome.PUSH:
                assert net == 0
            elif outcome in (Outcome.LOSE, Outcome.BUST) and not rules.original_bets_only:
                assert net == -hand.own_stakes * bet


@given(any_rules(variations=True), seeds)
def test_a_repr_can_be_pasted_back(rules, seed):
    import upcard.engine

    round = Shoe(rules, Random(seed)).deal(Round(rules))
    again = eval(repr(round), vars(upcard.engine))
    assert again == round
    assert hash(again) == hash(round)
