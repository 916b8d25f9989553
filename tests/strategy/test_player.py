import gc
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.support import any_rules
from upcard import Card, Move, Round, Rules, Shoe, replay
from upcard.engine import Spot
from upcard.strategy.player import MimicDealer, observe


def test_an_observation_in_the_words_of_a_chart():
    seen = observe(replay(Rules(), "A K A 7"))
    assert (seen.total, seen.soft, seen.pair, seen.size, seen.upcard) == (12, True, 1, 2, 10)
    assert seen.legal_moves == (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)


@given(any_rules(variations=True, decks=1), st.integers(0, 2**32))
def test_no_observation_can_reach_a_face_down_card(rules, seed):
    shoe = Shoe(rules, Random(seed))
    round = shoe.deal(Round.at(rules, [Spot(own=False), Spot()]))
    while not round.is_over:
        observation = observe(round, shoe)
        reached = [observation]
        for thing in reached:
            reached += [] if isinstance(thing, type) else gc.get_referents(thing)
        hidden = set() if rules.exposes_hole_card else set(round.dealer.cards[1:])
        assert {card for card in reached if isinstance(card, Card)} == set(shoe.on_table) - hidden
        round = shoe.deal(round.play(MimicDealer().choose(observation)))
