"""The stepper, held to the engine: the same moves on offer, the same cards, the same net."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.typing import NDArray

from tests.sim.wild import five_dealer_cards_push
from tests.support import any_rules
from upcard import Move, Rules, load_table
from upcard.classes.cards import card_kinds
from upcard.engine import Round, Spot
from upcard.engine.script import steps
from upcard.jit.compiled import compiled
from upcard.sim.kernel.generator import seeded
from upcard.sim.stepper import shoe as at
from upcard.sim.stepper.arrays import ACTIONS, StepperArrays, moves_in, stepped_table
from upcard.sim.stepper.round import DEAL, step
from upcard.sim.stepper.shoe import clear_table, new_state


@compiled("a test")
def act(
    arrays: StepperArrays, state: NDArray[np.int64], shoe: NDArray[np.uint8], action: int
) -> int:
    if action == DEAL:
        clear_table(arrays, state, shoe, False)
    return step(arrays, state, shoe, action)


def play(rules, seed, rounds, most_spots=7):
    """Yields how each round ended."""
    random, table, kinds = Random(seed), stepped_table(rules, 3), card_kinds(rules)
    state, shoe, bet = new_state(seeded(seed, 0)), table.shoe.copy(), table.arrays.bet
    for _ in range(rounds):
        own = random.randint(1, 3)
        others, spare = random.randint(0, most_spots - own), random.choice([0, 1, 2, 3, 5, 99])
        state[[at.OTHERS, at.SPOTS, at.SPARE]] = others, others + own, spare
        offers, moves, action = [], [], DEAL
        while mask := act(table.arrays, state, shoe, action):
            offers.append(moves_in(mask))
            eager = [move for move in offers[-1] if move in (Move.SPLIT, Move.HIT)]
            moves.append(
                eager[-1] if eager and random.random() < 0.6 else random.choice(offers[-1])
            )
            action = ACTIONS.index(moves[-1])
        assert Counter(shoe.tolist()) == Counter(table.shoe.tolist())
        if state[at.VOID]:
            assert state[at.NET] == 0
            yield "void"
            continue
        gone = table.arrays.values[shoe[state[at.LEFT] :]]
        assert state[at.SEEN : at.HELD].tolist() == np.bincount(gone, minlength=11).tolist()
        # Discards that went back in were turned round, which left the round's first cards last.
        drawn = shoe[state[at.LEFT] : state[at.BEGAN]][::-1]
        if state[at.RAN_OUT]:
            first = len(shoe) - state[at.BEGAN]
            drawn = [*shoe[first:], *shoe[state[at.LEFT] : first][::-1]]
        spots = [Spot(bet, own=False)] * others + [Spot(bet)] * own
        start = Round.at(rules, spots, own * bet + spare * bet // 2)
        rounds = [after for _, after in steps(start, [kinds[kind].card for kind in drawn], moves)]
        assert [each.legal_moves for each in rounds if each.legal_moves] == offers
        assert rounds[-1].net == state[at.NET]
        yield "ran out" if state[at.RAN_OUT] else "played"


@pytest.mark.parametrize("table", ["vegas", "european", "spanish", "freebet", "exposure"])
def test_built_in_tables(table):
    assert set(play(load_table(table).rules, 1, 250)) == {"played"}


@settings(max_examples=10)
@given(any_rules(variations=True, decks=2), st.integers(0, 2**32))
def test_any_rules(rules, seed):
    assert "played" in list(play(rules, seed, 80, most_spots=4))


def test_one_bet_is_lost_for_two_busts_without_a_hole_card():
    rules = Rules(hole_card="none", original_bets_only=True)
    assert set(play(rules, 2, 1500, most_spots=3)) == {"played"}


def test_a_shoe_that_runs_out():
    rules = Rules(decks=1, penetration=0.9, stand_on_21=False, hit_split_aces=True)
    assert {"played", "ran out"} <= set(play(rules, 3, 300))


def test_a_dealer_with_many_classes(engine):
    assert set(play(five_dealer_cards_push(engine), 4, 250)) == {"played"}
