"""The kernel against the engine: the same cards give the same money, round for round."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sim.logged import Replay, kernel_log
from tests.sim.wild import CODES, five_dealer_cards_push, wild_chart, wild_indices
from tests.support import any_rules, examples
from upcard import Outcome, Rules, load_table
from upcard.classes.cards import card_kinds
from upcard.counting import (
    DECK_ESTIMATES,
    I18,
    ROUNDINGS,
    SYSTEMS,
    Count,
    Ramp,
    Strategy,
    load_system,
    parse_ramp,
)
from upcard.engine import Ruling, UpcardError
from upcard.engine.payout import Payout, settle
from upcard.sim.automaton.layout import DRAWS_FOR
from upcard.sim.game import Game, arrays_for, play_chunk
from upcard.solver.study import basic_chart

SEATS = [(1, 0), (1, 0), (2, 0), (1, 1), (3, 4), (1, 6)]


def wild_game(rules, seed, count=None, spots=1, others=0, codes=CODES):
    random = Random(seed)
    own, theirs = (wild_chart(random, rules, parts, codes) for parts in ([2, 3][: seed % 3], ()))
    strategy = Strategy(own, wild_indices(random, rules) if count else ())
    return Game(rules, strategy, count, spots, others, theirs if others else None)


def check(game, hands, seed=0, ramp=None):
    """Returns the engine's rounds, and how often a shoe ran out."""
    ramp = ramp or Ramp()
    rounds, followed = hands // (game.spots + game.others), game.following(ramp)
    tallies, lanes = kernel_log(followed, rounds, seed)
    played, run_outs, miscounts, left_at = [], 0, Counter(), Counter()
    for cards, ended in lanes:
        replay = Replay(game, cards, ramp)
        for count, net, points in ended:
            at_bet, round = replay.play(points)
            assert (count, net) == (at_bet, round.net)
            played.append(round)
        assert next(replay.shoe.kinds, None) is None
        run_outs += replay.shoe.run_outs
        miscounts.update(replay.miscounts)
        left_at.update(replay.left_at)

    nets = np.array([round.net for round in played]) / arrays_for(game).automaton.bet
    expected = [rounds, nets.sum(), (nets**2).sum()]
    assert tallies.sum(axis=(0, 1))[:3].tolist() == pytest.approx(expected, abs=1e-6)
    walked = tallies[0, [*map(ramp.leaves, game.counts)], 0].sum()
    assert walked == rounds - len(played)
    assert 0 <= left_at.total() * ramp.walk - walked <= ramp.walk  # the last may be cut short
    assert bool(left_at) is (ramp.leave_below is not None)
    assert miscounts.keys() <= {-1, 0, 1}
    each_way = miscounts.total() * game.miscounts / 200
    assert [miscounts[-1], miscounts[1]] == pytest.approx([each_way] * 2, abs=4 * each_way**0.5)
    return played, run_outs


@settings(max_examples=examples(4))
@given(any_rules(variations=True), st.integers(0, 2**32))
def test_any_rules_at_any_table_with_any_count(rules, seed):
    random = Random(seed)
    choices = SYSTEMS.values(), DECK_ESTIMATES, ROUNDINGS
    count = Count(*(random.choice(list(each)) for each in choices))
    game = wild_game(rules, seed, random.choice([count, count, None]), *random.choice(SEATS))
    check(game, 800, seed)


@pytest.mark.parametrize(("spots", "others"), [(1, 0), (3, 2)])
def test_vegas_with_i18(spots, others):
    rules = load_table("vegas").rules
    chart = basic_chart(rules)
    played, _ = check(Game(rules, Strategy(chart, I18), Count(), spots, others, chart), 2000)
    assert any(round.insured for round in played)


@pytest.mark.parametrize(("spots", "others"), [(1, 0), (2, 1)])
@pytest.mark.parametrize("table", ["spanish", "freebet", "exposure"])
def test_the_variations(table, spots, others):
    check(wild_game(load_table(table).rules, 3, Count(), spots, others), 1200)


@pytest.mark.parametrize(
    ("table", "count", "ramp", "leave_below", "miscounts", "others"),
    [
        ("vegas decks=2", Count(SYSTEMS["red7"]), "", None, 0, 0),
        ("vegas decks=2", Count(SYSTEMS["hiopt2+aces"]), "1:2x1,3:3x1", -2, 0, 0),
        ("vegas decks=2", Count(SYSTEMS["halves"], "exact"), "1:2x1", 0, 40, 0),
        ("european decks=2", Count(SYSTEMS["ko"], start=-1), "1:3x1", -3, 100, 2),
        ("spanish decks=2", Count(SYSTEMS["red7"], start=-3), "0:2x1", None, 10, 0),
        ("exposure decks=2", Count(SYSTEMS["omega2+aces"]), "-1:2x1,2:1x1", -4, 20, 1),
    ],
)
def test_a_counter_at_work(table, count, ramp, leave_below, miscounts, others):
    game = wild_game(load_table(table).rules, 3, count, 1, others)._replace(miscounts=miscounts)
    ramp = parse_ramp(ramp)._replace(leave_below=leave_below, walk=2)
    played, _ = check(game, 1200, ramp=ramp)
    assert {len(round.spots) - others for round in played} == {1, *(s.spots for s in ramp.steps)}


@pytest.mark.parametrize("others", [0, 4])
def test_a_red_seven_in_the_hole_is_not_counted_even_as_the_shoe_runs_out(others):
    game = wild_game(Rules(decks=1, penetration=0.9), 0, Count(SYSTEMS["red7"]), 1, others)
    played, run_outs = check(game, 2500)
    assert run_outs > 10
    assert sum(round.dealer.cards[1].rank == "7" for round in played) > 20


def test_doubling_again():
    rules = load_table("freebet", max_doubles=3, double_rescue=True).rules
    played, _ = check(wild_game(rules, 3, Count()), 1200)
    assert {hand.doubles for round in played for hand in round.hands} == {0, 1, 2, 3}


@pytest.mark.parametrize("spots", [1, 2])
def test_suits_decide_a_bonus(monkeypatch, spots):
    rules = load_table("spanish", ["decks=infinite"]).rules
    middling = [at for at, kind in enumerate(card_kinds(rules)) if 6 <= kind.card.value <= 8]
    monkeypatch.setattr("upcard.sim.game.full_shoe", lambda *_: np.array(middling * 4, np.uint8))
    game = wild_game(rules, 0, spots=spots, codes=CODES | {"hard": "H", "pair": "H P"})
    played, _ = check(game._replace(raw=True), 1500)
    for split in (False, True):
        paid = [each for round in played if round.hand.split is split for each in round.payouts]
        bonuses = {each.net / played[0].spot.bet for each in paid if each.outcome is Outcome.BONUS}
        assert bonuses == {1.5, 2, 3}


@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_a_shoe_that_runs_out_carries_on_from_its_discards(hole_card):
    rules = Rules(decks=1, penetration=0.9, hole_card=hole_card)
    count = Count(load_system("A:-2 2-6:1.5 7-9:0.5 T:-1"), "exact", "round")
    played, run_outs = check(wild_game(rules, 1, count), 2000)
    assert run_outs > 10
    assert Counter(len(round.hands) for round in played).keys() == {1, 2, 3, 4}


def test_a_full_table_that_uses_up_every_card_is_void():
    keys = {"resplit_aces": True, "hit_split_aces": True, "stand_on_21": False}
    rules = Rules(decks=1, spanish_decks=True, penetration=0.9, **keys)
    game = wild_game(rules, 0, Count(), 3, 4, {"hard": "H", "soft": "H", "pair": "P"})
    game = game._replace(strategy=Strategy(game.strategy.chart, I18))
    played, run_outs = check(game, 4000)
    assert run_outs > 100
    assert any(round.is_void for round in played)


@pytest.mark.parametrize(("hole_card", "spots"), [("unchecked", 1), ("none", 1), ("none", 2)])
def test_original_bets_only_and_odd_payouts_across_split_hands(hole_card, spots):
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
    played, _ = check(wild_game(rules, 2, spots=spots), 4000)
    splits = [round for round in played if len(round.hands) > 1]
    assert sum(round.dealer.is_natural for round in splits) > 5
    assert any(paid.outcome is Outcome.CHARLIE for round in played for paid in round.payouts)


def test_original_bets_only_beside_early_surrender():
    rules = load_table("2D S17 DAS ENHC OBO ES10").rules
    played, _ = check(wild_game(rules, 2, spots=2), 1500)
    assert any(paid.outcome is Outcome.SURRENDER for round in played for paid in round.payouts)


@pytest.mark.parametrize(("table", "spots"), [("vegas", 1), ("vegas", 3), ("hp48", 1), ("ti83", 1)])
def test_exactly_the_rounds_asked_for(table, spots):
    rules = load_table(table).rules
    game = Game(rules, Strategy(basic_chart(rules)), None, spots)
    for rounds in [*range(1, 200), 4_679, 4_680, 4_681, 100_003]:
        assert play_chunk(game, rounds, 0, rounds, 7)[..., 0].sum() == rounds


@pytest.mark.parametrize("walk", [0, 6, 1000])
def test_exactly_the_rounds_asked_for_with_those_walked(walk):
    rules = load_table("vegas").rules
    game = Game(rules, Strategy(basic_chart(rules)), Count(), leave_below=0, walk=walk)
    for rounds in [*range(1, 100), 4_679, 100_003]:
        assert play_chunk(game, rounds, 0, rounds, 7)[..., 0].sum() == rounds


def test_a_rule_that_pays_split_hands_together_is_refused(monkeypatch):
    def with_a_prize(rules, hands, dealer, bet):
        return settle(rules, hands, dealer, bet) + (Payout(Ruling(Outcome.BONUS, ""), bet),) * (
            len(hands) == 2
        )

    monkeypatch.setattr("upcard.engine.payout.settle", with_a_prize)
    with pytest.raises(
        UpcardError, match=r"no simulation.*\(decks.*not settled one by one.*still be played"
    ):
        arrays_for(wild_game(Rules(decks=3, penetration=0.123), 0))


def test_only_the_last_shoe_is_cut_short():
    rules = load_table("vegas").rules
    game = Game(rules, Strategy(basic_chart(rules)), None)
    cut_short = 0
    for cards, ended in kernel_log(game, 1500, batches=5)[1]:
        replay = Replay(game, cards)
        for *_, points in ended:
            replay.play(points)
        cut_short += not replay.shoe.needs_shuffle
    assert cut_short <= 1


@pytest.mark.parametrize("spots", [1, 2])
def test_a_dealer_with_many_classes(engine, spots):
    game = wild_game(five_dealer_cards_push(engine), 0, spots=spots)
    played, _ = check(game, 1000)
    assert np.count_nonzero(arrays_for(game).automaton.dealers[:, DRAWS_FOR]) > 63
    assert any(len(round.dealer.cards) >= 5 and round.net == 0 for round in played)


def test_tags_too_large_for_a_byte():
    count = Count(load_system("A:-1.28 2-6:1.27 7-9:0.01 T:-1.28"))
    assert count.system.scale == 100
    for tags in (count.system.tags, [-tag for tag in count.system.tags]):
        system = count.system._replace(tags=tuple(tags))
        check(wild_game(Rules(decks=1), 0, Count(system)), 300)
