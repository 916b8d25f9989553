from random import Random, SystemRandom

import pytest

from upcard import BadInput, Round, Rules, Shoe, load_table, replay


@pytest.mark.parametrize(
    ("keys", "cards", "moves", "net"),
    [
        # Where keys meet.
        ("hole_card=unchecked dealer_blackjack_beats_21=false", "A T K A", "", 0),
        ("hole_card=unchecked dealer_blackjack_beats_21=false", "5 A 6 K T", "insure hit", 1000),
        ("blackjack_pays=none", "A A K K", "", 0),
        ("blackjack_pays=none", "5 A 6 K T", "hit", 0),
        ("blackjack_always_wins=true", "A A K K", "", 1500),
        ("blackjack_always_wins=true hole_card=none", "A A K", "", 1500),
        ("dealer_always_plays=true surrender=true", "T 6 6 5", "surrender", -500),
        ("dealer_always_plays=true", "A 6 K 5", "", 1500),
        ("dealer_always_plays=true charlie=5", "2 6 2 5 2 3 3 T", "hit hit hit", 1000),
        (
            "charlie=5 charlie_pays=3:2 double_any_cards=true",
            "2 6 2 5 2 3 3",
            "hit hit double",
            3000,
        ),
        # Without a hole card, a second card is taken only if it could change the money.
        ("hole_card=none original_bets_only=true", "T T 6 K", "hit", -1000),
        ("hole_card=none original_bets_only=true", "T T 6 K A", "double", -1000),
        ("hole_card=none original_bets_only=true", "T T 6 K 5", "double", -2000),
        ("hole_card=none original_bets_only=true", "T 9 6 K", "double", -2000),
        ("hole_card=none original_bets_only=true free_double=true", "T T 6 K", "double", -1000),
        ("hole_card=none surrender=true", "T A 6 K", "insure surrender", 500),
        (
            "hole_card=none original_bets_only=true charlie=5 charlie_pays=2:1",
            "2 T 2 3 2 3 4 9 T A",
            "split hit hit hit double",
            1000,
        ),
        (
            "hole_card=none original_bets_only=true dealer_blackjack_beats_21=false",
            "6 T 5 9 A",
            "double",
            -2000,
        ),
        ("hit_split_aces=true", "A 6 A T A 9 T", "split stand stand", 2000),
    ],
)
def test_worked_rounds(keys, cards, moves, net):
    assert replay(load_table("vegas", keys).rules, cards, moves, bet=1000).net == net


def test_a_fraction_of_a_cent_is_dropped_from_what_the_player_gets():
    assert replay(Rules(), "A 9 K 7", bet=501).net == 751
    assert replay(Rules(surrender=True), "T 9 6 7", "surrender", bet=501).net == -251


def test_split_aces_stand_when_another_split_cannot_be_paid_for():
    round = replay(Rules(resplit_aces=True), "A 6 A T A 9 K", "split", bet=100, cash=200)
    assert round.net == 200


def test_the_hole_card_is_shown_only_once_the_round_ends():
    round = replay(Rules(), "T 9 6 7")
    assert round.dealer_shown.values == [9]
    assert replay(Rules(), "T 9 6 7 K", "hit").dealer_shown.values == [9, 7]


@pytest.mark.parametrize("keys", [{"decks": 9}, {"charlie": 4}, {"blackjack_pays": "3:0"}])
def test_rules_made_in_python_are_checked(keys):
    with pytest.raises(BadInput, match=next(iter(keys))):
        Rules(**keys)


def test_real_games_shuffle_from_the_operating_system():
    assert isinstance(Shoe(Rules()).random, SystemRandom)


@pytest.mark.parametrize(("dealt", "shuffles"), [(233, False), (234, True)])
def test_the_cut_card(dealt, shuffles):
    shoe = Shoe(Rules(), Random(1))
    for _ in range(dealt):
        shoe.draw()
    shoe.clear_table()
    assert len(shoe.cards) == (312 if shuffles else 312 - dealt)


def test_a_shoe_that_runs_out_carries_on_from_its_discards():
    shoe = Shoe(Rules(decks=1, penetration=0.9), Random(1))
    first = [shoe.draw() for _ in range(46)]
    shoe.clear_table()
    second = [shoe.draw() for _ in range(10)]
    assert len(set(second)) == 10
    assert set(second[6:]) <= set(first)
    assert shoe.needs_shuffle


def test_the_hole_card_is_not_seen_until_it_is_turned():
    shoe = Shoe(Rules(), Random(3))
    round = shoe.deal(Round(shoe.rules))
    assert not round.is_over
    assert sorted(shoe.seen(round)) == sorted([*round.hand.cards, round.upcard])
    round = shoe.deal(round.play("stand"))
    assert shoe.seen(round) == shoe.on_table
