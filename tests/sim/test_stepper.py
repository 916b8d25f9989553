"""The stepper, held to the engine: the same moves on offer, the same cards, the same net."""

from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.typing import NDArray

from tests.sim.wild import five_dealer_cards_push
from tests.support import any_rules, examples
from upcard import Move, Rules, load_table
from upcard.classes.cards import card_kinds
from upcard.counting import COUNTS, SYSTEMS, Count, Strategy
from upcard.engine import Round, Spot
from upcard.engine.script import steps
from upcard.jit.compiled import compiled
from upcard.sim.game import Game, arrays_for, shoe_kinds
from upcard.sim.kernel.generator import seeded
from upcard.sim.kernel.lanes import CountTable
from upcard.sim.stepper import places
from upcard.sim.stepper.arrays import ACTIONS, StepperArrays, moves_in, stepped_table
from upcard.sim.stepper.count import count_for_bet, count_for_play, miscount, stepped_table_for
from upcard.sim.stepper.round import DEAL, step
from upcard.sim.stepper.shoe import clear_table, new_state
from upcard.solver.study import basic_chart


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
        state[[places.OTHERS, places.SPOTS, places.SPARE]] = others, others + own, spare
        offers, moves, action = [], [], DEAL
        while mask := act(table.arrays, state, shoe, action):
            offers.append(moves_in(mask))
            eager = [move for move in offers[-1] if move in (Move.SPLIT, Move.HIT)]
            moves.append(
                eager[-1] if eager and random.random() < 0.6 else random.choice(offers[-1])
            )
            action = ACTIONS.index(moves[-1])
        assert Counter(shoe.tolist()) == Counter(table.shoe.tolist())
        if state[places.VOID]:
            assert state[places.NET] == 0
            yield "void"
            continue
        gone = table.arrays.values[shoe[state[places.LEFT] :]]
        assert state[places.SEEN : places.HELD].tolist() == np.bincount(gone, minlength=11).tolist()
        # Discards that went back in were turned round, which left the round's first cards last.
        drawn = shoe[state[places.LEFT] : state[places.BEGAN]][::-1]
        if state[places.RAN_OUT]:
            first = len(shoe) - state[places.BEGAN]
            drawn = [*shoe[first:], *shoe[state[places.LEFT] : first][::-1]]
        spots = [Spot(bet, own=False)] * others + [Spot(bet)] * own
        start = Round.at(rules, spots, own * bet + spare * bet // 2)
        rounds = [after for _, after in steps(start, [kinds[kind].card for kind in drawn], moves)]
        assert [each.legal_moves for each in rounds if each.legal_moves] == offers
        assert rounds[-1].net == state[places.NET]
        yield "ran out" if state[places.RAN_OUT] else "played"


@pytest.mark.parametrize("table", ["vegas", "european", "spanish", "freebet", "exposure"])
def test_built_in_tables(table):
    assert set(play(load_table(table).rules, 1, 250)) == {"played"}


@settings(max_examples=examples(4))
@given(any_rules(variations=True, decks=2), st.integers(0, 2**32))
def test_any_rules(rules, seed):
    assert "played" in list(play(rules, seed, 80, most_spots=4))


@pytest.mark.parametrize("table", ["spanish", "freebet"])
def test_doubling_again_with_little_cash(table):
    assert set(play(load_table(table, max_doubles=3).rules, 1, 250)) == {"played"}


def test_one_bet_is_lost_for_two_busts_without_a_hole_card():
    rules = Rules(hole_card="none", original_bets_only=True)
    assert set(play(rules, 2, 1500, most_spots=3)) == {"played"}


def test_a_shoe_that_runs_out():
    rules = Rules(decks=1, penetration=0.9, stand_on_21=False, hit_split_aces=True)
    assert {"played", "ran out"} <= set(play(rules, 3, 300))


def test_a_dealer_with_many_classes(engine):
    assert set(play(five_dealer_cards_push(engine), 4, 250)) == {"played"}


@compiled("a test")
def read_count(
    arrays: StepperArrays,
    count: CountTable,
    state: NDArray[np.int64],
    shoe: NDArray[np.uint8],
    for_bet: bool,
) -> int:
    if not for_bet:
        return np.int64(count_for_play(count, state, shoe))
    miscount(count, state, shoe)
    clear_table(arrays, state, shoe, False)
    return np.int64(count_for_bet(count, state, shoe))


@pytest.mark.parametrize(
    ("count", "miscounts", "by_card"),
    [
        (Count(SYSTEMS["red7"], start=3), 0, False),
        (Count(SYSTEMS["red7"]), 0, True),
        (Count(SYSTEMS["hiopt2+aces"], "exact"), 30, False),
    ],
)
def test_its_counts_are_those_of_the_cards_seen(count, miscounts, by_card):
    rules, random = Rules(decks=2), Random(1)
    game = Game(rules, Strategy(basic_chart("vegas")), count, miscounts=miscounts)
    cards = [kind.cards[0] for kind in shoe_kinds(rules, count, by_card=by_card)]
    table, counts = stepped_table_for(game, 3, by_card=by_card), arrays_for(game).count
    state, shoe, errors = new_state(seeded(1, 0)), table.shoe.copy(), set()
    state[[places.SPOTS, places.SPARE]] = 1, 99
    for _ in range(300):
        for_bet = COUNTS[read_count(table.arrays, counts, state, shoe, True)]
        seen = [cards[kind] for kind in shoe[state[places.LEFT] :]]
        error = Fraction(int(state[places.POINTS]), count.system.scale) - count.system.sum_of(seen)
        errors.add(error)
        assert for_bet == count.after(rules, seen, error).for_bet
        action = DEAL
        while mask := act(table.arrays, state, shoe, action):
            dealt = [cards[kind] for kind in shoe[state[places.LEFT] :][::-1]]
            del dealt[len(seen) + 3]  # the hole card
            true = COUNTS[read_count(table.arrays, counts, state, shoe, False)]
            assert true == count.after(rules, dealt, error).true
            action = ACTIONS.index(random.choice(moves_in(mask)))
    assert errors >= {-1, 0, 1} if miscounts else errors == {0}
