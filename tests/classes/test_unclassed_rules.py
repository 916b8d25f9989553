"""A rule is written in the engine alone. It is then refused, or its figures are right."""

import pytest
from msgspec.structs import replace

import upcard
from tests.solver.brute import Brute, gone, shoe_of
from upcard import BadInput, Hand, Move, Outcome, Round, Spot, load_table
from upcard.classes.refusal import RulesRefused
from upcard.classes.table import hand_classes
from upcard.engine import Phase, classes, moves, payout
from upcard.engine.payout import Ruling
from upcard.solver.study import basic_chart, edge
from upcard.strategy.rows import Row

SHOE = {1: 2, 4: 4, 7: 3, 10: 6}


def assert_refused(rules, why):
    with pytest.raises(RulesRefused, match=why):
        hand_classes(rules)


def assert_right(rules, counts=SHOE):
    shoe = shoe_of(counts)
    expected = Brute(rules, shoe).edge()
    assert edge(rules, seen=gone(rules, shoe)) == pytest.approx(expected, abs=1e-12)


def suits(hand):
    return [card.suit for card in hand.cards]


def ranks(hand):
    return {card.rank for card in hand.cards}


def is_777(hand, dealer=None):
    return hand.total == 21 and len(hand.cards) == 3 and hand.values == [7, 7, 7]


def is_plain_20(hand):
    is_marked = hand.split or hand.doubled or hand.surrendered
    return hand.total == 20 and not (is_marked or hand.is_soft or hand.has_two_cards)


def is_457(hand):
    return hand.total == 16 and sorted(hand.values) == [4, 5, 7]


UNCLASSED_PAYS = {
    "cards: 7-7-7": is_777,
    "cards: six": lambda hand, dealer: hand.total == 21 and len(hand.cards) == 6,
    "cards: blackjack in diamonds": lambda hand, _: hand.is_natural and suits(hand) == ["♦"] * 2,
    "cards: ace and jack": lambda hand, dealer: hand.is_natural and "J" in ranks(hand),
    "cards: a bust of 22": lambda hand, dealer: hand.total == 22,
    "cards: four diamonds": lambda hand, _: (
        is_plain_20(hand) and len(hand.cards) == 4 and suits(hand) == ["♦"] * 4
    ),
    "cards: king and queen": lambda hand, dealer: hand.is_pair and ranks(hand) == {"K", "Q"},
    "cards: a black pair": lambda hand, dealer: hand.is_pair and {*suits(hand)} == {"♠", "♣"},
    "cards: a 7 against 17": lambda h, d: d.total == 17 and is_plain_20(h) and 7 in h.values,
    "stakes: a split double's 9": lambda h, _: (
        h.doubled and h.split and h.total == 21 and 9 in h.values
    ),
    "stakes: a redouble's 9": lambda h, _: h.redoubles and h.total == 21 and 9 in h.values,
    "order: 7-8-6": lambda hand, dealer: hand.total == 21 and hand.values == [7, 8, 6],
    "order: 5-2-9-4": lambda hand, dealer: (
        is_plain_20(hand) and len(hand.cards) == 4 and hand.values == [5, 2, 9, 4]
    ),
    "order: 2-3-4-5-6": lambda hand, dealer: is_plain_20(hand) and hand.values == [2, 3, 4, 5, 6],
    "order: the ace first": lambda hand, dealer: hand.is_natural and hand.values[0] == 1,
    "dealer: 23": lambda hand, dealer: dealer.total == 23,
    "dealer: seven cards": lambda hand, dealer: dealer.total == 17 and len(dealer.cards) == 7,
    "dealer: a 7 up": lambda h, d: h.is_natural and d.total == 17 and d.values[0] == 7,
    "dealer: hearts": lambda hand, dealer: dealer.is_natural and suits(dealer) == ["♥"] * 2,
}


@pytest.mark.parametrize("name", UNCLASSED_PAYS)
def test_a_payout_that_the_classes_cannot_see_is_refused(name, engine):
    engine.pays_triple_if(UNCLASSED_PAYS[name])
    assert_refused(engine.rules(max_doubles=2), "differ in how they .*calls them alike")


@pytest.mark.parametrize(
    ("move", "when", "why"),
    [
        ("surrender", lambda hand, *_: is_457(hand), "differ in how they may move"),
        ("double", lambda hand, up, _, cash: is_457(hand) and up == 3 and cash, "may move"),
        ("surrender", lambda hand, up, n, cash: is_457(hand) and up == 1 and not cash, "may move"),
        ("split", lambda hand, *_: hand.is_pair and ranks(hand) == {"K", "Q"}, "may move"),
        ("split", lambda hand, *_: hand.has_two_cards and hand.total == 15, "no pair"),
        ("double", lambda hand, _, hands, cash: hand.total == 11 and hands == 3, "number of split"),
    ],
)
def test_a_move_that_the_classes_cannot_see_is_refused(move, when, why, engine):
    engine.offers(Move(move), when)
    assert_refused(engine.rules(), why)


def test_the_pay_of_a_move_that_few_upcards_allow_is_checked(engine):
    engine.offers(Move.SURRENDER, lambda hand, up, *_: hand.total == 16 and up == 9)
    engine.pays_triple_if(lambda hand, dealer: hand.surrendered and hand.values == [9, 7])
    assert_refused(engine.rules(), "are paid")


def test_a_class_that_forgets_a_hands_stakes_is_refused(engine):
    engine.change(
        classes.player_class, lambda usual, rules, hand: usual(rules, replace(hand, redoubles=0))
    )
    assert_refused(engine.rules(max_doubles=2), r"\(max_doubles = 2\).*redoubles=1\) differ")


def test_a_stake_that_hangs_on_the_cards_is_refused(engine):
    engine.change(moves.doubles_free, lambda _, r, h: h.total == 11 and 2 in h.values)
    assert_refused(engine.rules(), "differ in how they may move")


def test_a_split_that_is_free_in_one_suit_is_refused(engine):
    engine.change(moves.splits_free, lambda _, rules, pair: suits(pair) == ["♥", "♥"])
    assert_refused(engine.rules(), "A♥ A♥ differ")


def test_stakes_without_end_are_refused(engine):
    engine.offers(Move.DOUBLE, lambda hand, *_: hand.doubled)
    assert_refused(engine.rules(double_rescue=True, max_hands=1), "too many mixes of stakes")


def test_a_dealers_draw_that_the_classes_cannot_see_is_refused(engine):
    engine.change(moves.dealer_draws, lambda usual, r, h: usual(r, h) and len(h.cards) < 5)
    assert_refused(engine.rules(), "dealer_class")


def is_suited_blackjack(hand):
    return hand.is_natural and "" != hand.cards[0].suit == hand.cards[1].suit


@pytest.mark.parametrize(
    ("of_player", "why"),
    [
        (
            lambda h: h.total == 21 and len(h.cards) == 3 and sorted(h.values) == [6, 7, 8],
            "take a card",
        ),
        (is_suited_blackjack, "the hands that they make"),
        (lambda h: h.doubled and h.has_two_cards and 2 in h.values, "what a move makes"),
    ],
)
def test_a_class_must_also_tell_apart_the_hands_that_lead_to_it(of_player, why, engine):
    engine.tell_apart(player=of_player)
    assert_refused(engine.rules(), why)


def two_21s_pay_double(usual, rules, hands, dealer, bet):
    times = 2 if sum(hand.total == 21 for hand in hands) > 1 else 1
    return tuple(paid._replace(net=paid.net * times) for paid in usual(rules, hands, dealer, bet))


def blackjack_ties_20(usual, rules, hand, dealer):
    ties = hand.is_natural and dealer.total == 20
    return Ruling(Outcome.PUSH, "A new rule.") if ties else usual(rules, hand, dealer)


def insurance_pays_on_20(usual, rules, dealer, bet):
    return bet if dealer.total in (20, 21) else -bet // 2


@pytest.mark.parametrize(
    ("function", "rule", "why"),
    [
        (payout.settle, two_21s_pay_double, "one by one"),
        (payout.ruling_on, blackjack_ties_20, "does not wait"),
        (payout.insurance_net, insurance_pays_on_20, "insurance hangs"),
        (payout.may_insure, lambda _, rules, hand, up, **cash: up in (1, 10), "more than an ace"),
    ],
)
def test_a_payout_that_breaks_a_premise_is_refused(function, rule, why, engine):
    engine.change(function, rule)
    assert_refused(engine.rules(), why)


def test_a_jackpot_of_a_fixed_sum_is_refused(engine):
    def pay(usual, rules, hand, dealer, bet):
        paid = usual(rules, hand, dealer, bet)
        return paid._replace(net=paid.net + 500) if hand.is_natural else paid

    engine.change(payout.pay, pay)
    assert_refused(engine.rules(), "not in proportion to the bet")


def test_a_move_of_a_new_sort_is_refused(engine):
    engine.offers(Move.DECLINE, lambda hand, *_: hand.total == 15)
    assert_refused(engine.rules(), "decline is a move of a new sort")


def test_a_pay_at_new_odds_is_simulated_in_full(engine):
    def ruling_on(usual, rules, hand, dealer):
        ruling = usual(rules, hand, dealer)
        return ruling._replace(odds="7:5") if ruling.outcome is Outcome.WIN else ruling

    engine.change(payout.ruling_on, ruling_on)
    rules = replace(engine.rules(max_hands=1), decks="infinite")
    simulated = upcard.simulate(rules, 100_000, seed=1)
    assert simulated.ev == pytest.approx(edge(rules, "basic"), abs=5 * simulated.stderr)


def spot_pays_for_777(spot, rules, dealer, usual=Spot.settle):
    settled = usual(spot, rules, dealer)
    return settled._replace(insurance=spot.bet) if any(map(is_777, spot.hands)) else settled


def stands_when_ahead(spot, rules, dealer, usual=Spot.needs_dealer_card):
    return dealer.total <= spot.hands[0].total and usual(spot, rules, dealer)


def peeks_under_aces_only(round, card, usual=Round.deal):
    dealt = usual(round, card)
    is_found = dealt.is_over and round.phase is Phase.DEALER_CARD and dealt.upcard.value == 10
    return replace(dealt, phase=Phase.MOVE) if is_found else dealt


def doubles_without_a_card(round, move, usual=Round.play):
    played = usual(round, move)
    return replace(played, phase=Phase.DEALER_DRAW) if move is Move.DOUBLE else played


@pytest.mark.parametrize(
    ("owner", "name", "rule", "why"),
    [
        (Spot, "needs_dealer_card", stands_when_ahead, "draws hang on the player"),
        (Spot, "settle", spot_pays_for_777, "7 7 7 differ in how they are paid"),
        (Round, "deal", peeks_under_aces_only, "blackjack_ends_round"),
        (Round, "play", doubles_without_a_card, "a round does more"),
    ],
)
def test_a_round_that_breaks_a_premise_is_refused(owner, name, rule, why, engine, monkeypatch):
    monkeypatch.setattr(owner, name, rule)
    assert_refused(engine.rules(), why)


@pytest.mark.parametrize(
    "study", [upcard.edge, upcard.basic_chart, lambda rules: upcard.simulate(rules, 1000)]
)
def test_no_figure_is_given_for_a_refused_rule(study, engine):
    engine.pays_triple_if(is_777)
    with pytest.raises(RulesRefused, match=r"\(the defaults\).*7 7 7"):
        study(engine.rules())


def test_the_solver_refuses_a_classed_rule_about_the_order_of_cards(engine):
    engine.tell_apart(player=lambda h: h.total <= 11 and not h.is_soft and h.values[:1] == [4])
    with pytest.raises(RulesRefused, match="order"):
        edge(engine.rules(max_hands=1))


def test_the_solver_refuses_a_move_that_only_split_hands_have(engine):
    engine.offers(Move.SURRENDER, lambda hand, *_: hand.split and not hand.is_split_ace)
    with pytest.raises(RulesRefused, match="the same cards lack unsplit"):
        edge(engine.rules())


@pytest.mark.parametrize("mix", [{"player_21_wins": True}, {"free_split": True, "charlie": 5}])
def test_a_mix_with_no_exact_method_is_refused_with_just_its_keys(mix):
    blamed = {"hole_card": "none", "original_bets_only": True} | mix
    with pytest.raises(BadInput) as refusal:
        edge(upcard.Rules(decks=2, hit_soft_17=True, resplit_aces=True, **blamed))
    assert {key for key in upcard.Rules.__struct_fields__ if key in str(refusal.value)} == {*blamed}


def test_a_rule_about_stakes_is_right_with_no_change_to_the_classes(engine):
    engine.pays_triple_if(lambda hand, dealer: hand.redoubles and hand.total == 21)
    assert_right(engine.rules(max_doubles=3, max_hands=1), {1: 2, 3: 4, 7: 3, 10: 6})


def test_a_classed_rule_about_the_players_cards_is_right(engine):
    engine.pays_triple_if(lambda hand, dealer: len(hand.cards) >= 4 and hand.total in (19, 20))
    engine.tell_apart(player=lambda hand: len(hand.cards) >= 4 and not hand.is_bust)
    assert_right(engine.rules(max_hands=2))


def test_a_classed_rule_about_the_dealers_cards_is_right(engine):
    engine.pays_triple_if(lambda hand, d: hand.total == 18 and d.total == 24)
    engine.tell_apart(dealer=lambda dealer: min(dealer.total, 25))
    assert_right(engine.rules(max_hands=2))


def test_a_classed_rule_about_suits_is_right(engine):
    """A lone ace or ten keeps its suit, but every pair of aces is of one class."""

    def of_player(hand):
        if len(hand.cards) == 1 and hand.total >= 10 and not hand.split:
            return hand.cards[0].suit
        return is_suited_blackjack(hand)

    engine.pays_triple_if(lambda hand, dealer: is_suited_blackjack(hand))
    engine.tell_apart(player=of_player)
    assert_right(engine.rules(max_hands=1), {"As": 3, "Ah": 1, 7: 2, "10s": 3, "10h": 5})


def test_a_new_move_for_doubled_hands_is_solved_and_charted(engine):
    engine.offers(Move.HIT, lambda hand, *_: hand.doubled)
    rules = engine.rules(double_rescue=True, max_hands=1)
    assert_right(rules)
    chart = basic_chart(rules)
    assert chart.cell(Row("rescue", 11), 6) == chart.cell(Row("doubled soft", 15), 6) == ("hit",)
    assert edge(rules, chart) == pytest.approx(edge(rules), abs=2e-4)


def test_a_chart_that_would_pass_over_a_move_is_refused(engine):
    engine.offers(Move.SURRENDER, lambda h, *_: len(h.cards) > 2 and not h.split)
    rules = engine.rules(max_hands=1)
    assert_right(rules)
    with pytest.raises(RulesRefused, match=r"no chart.* may surrender"):
        basic_chart(rules)


def test_the_chart_loses_next_to_nothing_where_hands_double_again():
    table = load_table("vegas", "decks=infinite max_hands=1 max_doubles=2")
    assert edge(table) == pytest.approx(-0.0049, abs=5e-5)
    assert edge(table, "basic") == pytest.approx(edge(table), abs=1e-9)
    doubled = replace(Hand.of(5, 4, 2), doubled=True)
    assert basic_chart(table).move(doubled, 6, (Move.STAND, Move.DOUBLE)) is Move.DOUBLE
