"""The kernel against the engine: the same cards give the same money, round for round."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.sim.logged import StackedShoe, engine_rounds, kernel_log
from tests.support import any_rules
from upcard import Move, Outcome, Rules, load_table
from upcard.counting import (
    DECK_ESTIMATES,
    I18,
    ROUNDINGS,
    SYSTEMS,
    Count,
    IndexPlay,
    Strategy,
    load_system,
)
from upcard.sim.game import Game, play_chunk, tables_for
from upcard.solver.study import basic_chart
from upcard.strategy.chart import HANDS, UPCARDS, Chart, Row, parse_cell

BEYOND = 100  # the kernel holds counts up to here


def wild_chart(random, parts=(0,)):
    """Splits, doubles and busts far more often than any player, to reach the rare paths."""
    codes = {"hard": "H H S Dh Ds Rh", "soft": "H S Dh Ds Rs", "pair": "P P P P P Rp H"}
    return Chart(
        {
            Row(kind, hand, cards): [
                parse_cell(random.choice(codes[kind].split())) for _ in UPCARDS
            ]
            for kind, hands in HANDS.items()
            for hand in hands
            for cards in parts
        }
    )


def wild_indices(random):
    plays = [IndexPlay(None, 1, random.randint(-2, 2), Move.INSURE, Move.DECLINE)]
    for _ in range(250):
        kind = random.choice(list(HANDS))
        moves = [Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER] + [Move.SPLIT] * (
            kind == "pair"
        )
        row = Row(kind, random.choice(HANDS[kind]), random.choice([0, 0, 0, 2, 3]))
        index = random.randint(-4, 4)
        plays.append(IndexPlay(row, random.choice(UPCARDS), index, *random.sample(moves, 2)))
    return plays


def check(game, rounds, seed=0):
    """Returns the engine's rounds, and how often a shoe ran out."""
    tallies, lanes = kernel_log(game, rounds, seed)
    played, run_outs = [], 0
    for cards, ended in lanes:
        shoe = StackedShoe(game.rules, cards)
        again = list(engine_rounds(game, shoe, len(ended)))
        assert ended == [(np.clip(count, -BEYOND, BEYOND), round.net) for count, round in again]
        assert next(shoe.values, None) is None
        played += [round for _, round in again]
        run_outs += shoe.run_outs
    nets = np.array([round.net for round in played], float)
    assert tallies.sum(axis=(0, 1)).tolist() == [rounds, nets.sum(), (nets**2).sum()]
    assert np.array_equal(tallies, play_chunk(game, seed, 0, rounds, 1))  # as it runs with no log
    return played, run_outs


@settings(max_examples=6, phases=[Phase.generate])
@given(any_rules(), st.integers(0, 2**32))
def test_any_rules_without_a_count(rules, seed):
    random = Random(seed)
    chart = wild_chart(random, random.choice([(0,), (0,), (2, 3, 4)]))
    check(Game(rules, Strategy(chart), None), 1200, seed)


@settings(max_examples=6, phases=[Phase.generate])
@given(any_rules(), st.integers(0, 2**32))
def test_any_rules_with_any_count(rules, seed):
    random = Random(seed)
    choices = SYSTEMS.values(), DECK_ESTIMATES, ROUNDINGS
    count = Count(*(random.choice(list(each)) for each in choices))
    check(Game(rules, Strategy(wild_chart(random), wild_indices(random)), count), 700, seed)


def test_vegas_with_i18():
    rules = load_table("vegas").rules
    played, _ = check(Game(rules, Strategy(basic_chart(rules), I18), Count()), 1500)
    assert any(round.insured for round in played)


@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_a_shoe_that_runs_out_carries_on_from_its_discards(hole_card):
    rules, random = Rules(decks=1, penetration=0.9, hole_card=hole_card), Random(1)
    count = Count(load_system("A:-2 2-6:1.5 7-9:0.5 T:-1"), "exact", "round")
    played, run_outs = check(
        Game(rules, Strategy(wild_chart(random), wild_indices(random)), count), 2500
    )
    assert run_outs > 20
    assert Counter(len(round.hands) for round in played).keys() == {1, 2, 3, 4}


@pytest.mark.parametrize("hole_card", ["unchecked", "none"])
def test_original_bets_only_and_odd_payouts_across_split_hands(hole_card):
    rules = Rules(
        decks="infinite",
        hole_card=hole_card,
        original_bets_only=True,
        blackjack_pays="999:997",
        charlie=5,
        charlie_pays="991:7",
        resplit_aces=True,
        hit_split_aces=True,
    )
    played, _ = check(Game(rules, Strategy(wild_chart(Random(2))), None), 6000)
    splits = [round for round in played if len(round.hands) > 1]
    assert sum(round.dealer.is_natural for round in splits) > 20
    assert any(paid.outcome is Outcome.CHARLIE for round in splits for paid in round.payouts)


@pytest.mark.parametrize("table", ["vegas", "hp48", "ti83"])
def test_exactly_the_rounds_asked_for(table):
    rules = load_table(table).rules
    game = Game(rules, Strategy(basic_chart(rules)), None)
    for rounds in [*range(1, 200), 4_679, 4_680, 4_681, 100_003]:
        assert play_chunk(game, rounds, 0, rounds, 7)[..., 0].sum() == rounds


def test_only_the_last_shoe_is_cut_short():
    rules = load_table("vegas").rules
    game = Game(rules, Strategy(basic_chart(rules)), None)
    cut_short = 0
    for cards, ended in kernel_log(game, 1500, batches=5)[1]:
        shoe = StackedShoe(rules, cards)
        list(engine_rounds(game, shoe, len(ended)))
        cut_short += not shoe.needs_shuffle
    assert cut_short <= 1


def test_the_machine_can_pay_every_net_once():
    rules = load_table("vegas").rules
    machine = tables_for(Game(rules, Strategy(basic_chart(rules)), None)).machine
    assert (machine.nets / machine.bet).tolist() == sorted([*range(-8, 9), 1.5])
