import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.coach.coaching import LOW_ROUND, adds_up, coached, decision, play, reviewed, said
from tests.support import any_rules, examples
from upcard import Move, Table, hand_values, load_table
from upcard.game.coach.advice import Decision, advise, gain_text
from upcard.game.coach.coach import Coach
from upcard.game.coach.lookup import Lookup
from upcard.game.seat import Seat
from upcard.game.settings import Settings, change_settings
from upcard.solver.answers import answers_for
from upcard.tables import House

FIRST_BET_ONLY = "original_bets_only=true hit_soft_17=true"
REDOUBLES = "max_doubles=3 double_rescue=true"


def test_a_hint_gives_the_move_its_values_in_dollars_and_a_reason(solver):
    seat, coach = coached(solver, "ti83", "T T 6 9")
    seat.bet("100")
    hint = coach.hint().result()
    assert [(worth.move, worth.text) for worth in hint.values] == [
        ("double", "-$38.43"),
        ("surrender", "-$50.00"),
        ("hit", "-$56.93"),
        ("stand", "-$57.58"),
    ]
    assert (hint.move, "free" in hint.why) == (Move.DOUBLE, True)


@pytest.mark.parametrize("judge", ["chart", "perfect", "count"])
@pytest.mark.parametrize(("hand", "upcard"), [("T T", "T"), ("8 8", "6"), ("7 5", "T")])
def test_a_move_has_the_value_that_the_hand_command_gives(solver, judge, hand, upcard):
    seat, coach = coached(solver, "vegas", f"{hand[0]} {upcard} {hand[2]} 9", judge=judge)
    seat.bet("10")
    values = hand_values("vegas", hand, upcard).ev
    shown = {each.move: each.text for each in coach.hint().result().values}
    assert shown == {move: gain_text(value, 1000) for move, value in values.items()}


@pytest.mark.parametrize("cards", ["6 5 5 T", "A 9 A T"])
def test_a_hint_needs_no_cash_that_the_player_lacks(solver, cards):
    seat, coach = coached(solver, "vegas", cards, "starting_cash=15")
    seat.bet()
    assert coach.hint().result().move == "hit"


@pytest.mark.parametrize(("table", "move"), [("vegas", "hit"), ("strip", "double")])
def test_the_chart_is_the_tables_own(solver, table, move):
    seat, coach = coached(solver, table, "6 A 5 5")
    play(seat, "decline")
    assert coach.hint().result().move == move


@pytest.mark.parametrize("judge", ["chart", "perfect", "count"])
def test_a_hint_does_not_depend_on_the_hole_card(solver, judge):
    hints = []
    for hole in "5T":
        seat, coach = coached(solver, "vegas", f"T T 6 {hole}", judge=judge, count="shown")
        seat.bet()
        hints.append((coach.hint().result(), coach.steps()))
    assert hints[0] == hints[1]


@pytest.mark.parametrize(
    ("judge", "basis"), [("chart", "from a full shoe"), ("perfect", "for the cards seen")]
)
def test_deep_in_a_shoe_each_figure_says_what_it_is_of(solver, judge, basis):
    seat, coach = coached(solver, "downtown", f"{LOW_ROUND}  T 6 3 T", judge=judge)
    play(seat, "hit stand", "")
    hint = coach.hint().result()
    assert hint.basis == basis
    assert "42% of unseen cards" in hint.why  # 8 nines and 31 tens, of 93
    assert ("the dealer normally busts" in hint.why) == (judge == "chart")


def test_the_timex_says_stop(solver):
    seat, coach = coached(solver, "ts2068", "T 6 T 7 T", mistakes="on")
    seat.bet()
    hint = coach.hint().result()
    seat.play("hit")
    assert (hint.headline, hint.values[0].label) == ("Stop", "Stop")
    assert re.search(r"the play was stop, not hit\. It cost 1\.\d{3} bets\.", said(coach))


def test_a_hand_that_may_be_split_is_called_a_pair(solver):
    seat, coach = coached(solver, "vegas", "A 6 A T T", mistakes="on")
    play(seat, "stand")
    assert "with a pair of aces against a 6, the play was split" in said(coach)


def test_a_hint_between_rounds_prices_the_side_bets_for_the_cards_seen(solver):
    seat, coach = coached(solver, "vegas", "Kh 7s Kh Td", mistakes="on")
    hint = coach.hint().result()
    assert [(each.label, each.text) for each in hint.values] == [
        ("21+3", "-4.62%"),
        ("Perfect Pairs", "-6.11%"),
    ]
    seat.bet("10", {"21+3": "5"})
    assert "from a full shoe, $5 on 21+3 costs $0.23 (4.62%)" in said(coach, "note")
    seat.play("stand")
    later = coach.hint().result()
    assert (later.basis, later.values != hint.values) == ("for the cards seen", True)


@pytest.mark.parametrize(
    ("table", "keys", "hand", "dealer", "flags", "move", "reason"),
    [
        ("hp48", "charlie=5 charlie_pays=3:1", "2 3 4 7", "6", {}, "Double", "Charlie"),
        ("hp48", "charlie=5 charlie_pays=3:1", "2 4 7", "6", {}, "Hit", "Charlie"),
        ("hp48", "charlie=7 charlie_pays=50:1", "A 2 3 5", "6", {}, "Hit", "Charlie"),
        ("spanish", "", "6s 8s", "4", {}, "Hit", "6-7-8, which pays 3:2, or 3:1 if"),
        ("spanish", "", "2 3 4 5", "4", {}, "Hit", "five-card 21, which pays 3:2"),
        ("spanish", "", "6 5 3", "T", {"doubled": True}, "Rescue", "a rescue loses only one"),
        ("spanish", "", "6 5 3", "5", {"doubled": True}, "Stand", "a rescue loses one"),
        ("vegas", "max_doubles=2", "3 2 6", "6", {"doubled": True}, "Redouble", "twice the stake"),
        ("vegas", "max_doubles=2", "6 5 5", "6", {"doubled": True}, "Stand", "doubling again"),
        ("vegas", REDOUBLES, "6 5 5", "6", {"doubled": True}, "Stand", "again, and a rescue"),
        ("european", FIRST_BET_ONLY, "6 5", "A", {}, "Double", "takes only your first bet"),
        ("freebet", "", "5 4", "T", {}, "Free double", "risks only one"),
        ("freebet", "", "4 4", "T", {}, "Free split", "cannot lose"),
        ("freebet", "", "T 5", "6", {}, "Stand", "22 aside"),
        ("freebet", "", "8 9", "7", {"split": True, "free_split": True}, "Hit", "a push"),
        ("exposure", "", "T 9", "T 9", {}, "Hit", "wins ties"),
        ("exposure", "", "T 9", "T 8", {}, "Stand", "has won already"),
    ],
)
def test_a_move_made_for_a_tables_own_rule_says_so(table, keys, hand, dealer, flags, move, reason):
    observation = decision(load_table(table, keys.split()).rules, hand, dealer, **flags)
    advice = advise(Lookup(), Decision(observation, 1000), Settings())
    assert advice.headline == move
    assert reason in advice.why


def check_facts(hint, position):
    """Each share of the unseen cards, worked out afresh from the shoe itself."""
    round, shoe = position.round, position.shoe
    hidden = round.dealer.cards[len(round.dealer_shown.cards) :]
    unseen = [*shoe.cards, *hidden] if round.rules.shoe_size else round.rules.deck
    busts = Counter(round.hand.add(card).is_bust for card in unseen)[True] / len(unseen)
    tens = sum(card.value == 10 for card in unseen) / len(unseen)
    for pattern, share in [
        (r"(\d+%) of unseen cards (?:would )?bust", f"{busts:.0%}"),
        (r"(\d+%) of unseen cards make a Charlie", f"{1 - busts:.0%}"),
        (r"are tens; (\S+) are", f"{tens:.1%}"),
    ]:
        assert shoe.ran_out or set(re.findall(pattern, hint.why)) <= {share}, hint.why
    assert "full shoe" not in hint.why  # the values say it, once
    if "% of the time" in hint.why:
        assert ("normally" in hint.why) == (hint.basis == "from a full shoe")


def follow_hints(solver, table, judge, seed, rounds=10):
    random, seat = Random(seed), Seat.practice(table, seed)
    chosen = {"judge": judge, "mistakes": "on", "indices": "none"}
    change_settings(seat.store, seat.profile, chosen)
    seat.set_company(others=random.choice([0, 0, 3]), spots=random.choice([1, 2]))
    coach = Coach(seat, solver)
    for _ in range(rounds):
        limits = seat.view().limits
        view = (
            seat.bet([limits.least.cents] * len(seat.view().slip.spots))
            if limits
            else seat.buy_in()
        )
        while view.offers:
            hint = coach.hint().result()
            offers = {(offer.move, offer.label) for offer in view.offers}
            assert {(worth.move, worth.label) for worth in hint.values} == offers
            check_facts(hint, seat.position)
            move = hint.move if random.random() < 0.7 else random.choice(view.offers).move
            view = seat.play(move)
            assert move is not hint.move or not said(coach) + said(coach, "note")
            assert said(coach).count("full shoe") <= 1
            if said(coach):  # never for a move that was shown as worth more
                values = {worth.move: worth.value for worth in hint.values}
                assert values[move] <= values[hint.move]
    assert adds_up(seat, reviewed(seat, solver))


@settings(max_examples=examples(2))
@given(any_rules(charlie=0), st.sampled_from(["chart", "perfect", "count"]), st.integers(0, 999))
def test_hints_are_legal_and_true_and_following_them_is_no_mistake(solver, rules, judge, seed):
    follow_hints(solver, Table("any", rules, House(starting_cash=5000)), judge, seed)


@pytest.mark.parametrize("name", ["spanish", "freebet", "exposure"])
def test_hints_at_the_variations_are_legal_and_true(solver, name):
    follow_hints(solver, load_table(name), "chart", 1)


def test_a_solved_table_needs_no_solver_for_hints_or_the_charts_moves(solver, monkeypatch):
    seat, coach = coached(solver, "vegas", "", mistakes="on", count="shown")
    answers_for(seat.table.rules)
    monkeypatch.setattr(solver, "submit", None)
    seat.set_company(others=4, spots=2)
    for _ in range(8):
        view = seat.bet()
        while view.offers:
            view = seat.play(coach.hint().result(timeout=0).move)
            assert coach.steps()[0].kind == "count"
    assert reviewed(seat, solver).cents("counting")


def test_the_hand_command_values_a_blackjack_before_the_peek_too(cli):
    before = f"while the dealer may have one too, it is {1.5 * (1 - 95 / 309):+.6f}."
    assert before in cli("hand", "vegas", "A K", "A").out
    assert "Before the peek" not in cli("hand", "vegas", "K K", "A").out
