from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules, examples
from upcard import BadInput, Table, load_table, parse_cards
from upcard.engine import DECK
from upcard.game import records
from upcard.game.seat import Seat
from upcard.tables import House


def practice(table, cards, *keys):
    return Seat.practice(load_table(table, keys), 1, parse_cards(cards))


@settings(max_examples=examples(10))
@given(any_rules(), st.integers(0, 2**32))
def test_the_money_adds_up(rules, seed):
    random = Random(seed)
    seat = Seat.practice(Table("any", rules, House(starting_cash=5000)), seed)
    view = seat.view()
    for _ in range(40):
        if view.stage == "broke":
            view = seat.buy_in()
        elif view.offers:
            view = seat.play(random.choice(view.offers).move)
        else:
            view = seat.bet(random.randint(view.limits.least.cents, view.limits.most.cents))
        totals, felt = seat.totals, view.felt
        staked = [*(hand.stake for hand in felt.hands), *(spot.insurance for spot in felt.spots)]
        on_felt = sum(amount.cents for amount in staked if amount and view.offers)
        assert 0 <= felt.cash.cents == totals.deposits + totals.winnings - on_felt
        assert totals.played == totals.won + totals.drawn + totals.lost


@settings(max_examples=examples(20))
@given(any_rules(), st.integers(0, 2**32))
def test_the_view_does_not_depend_on_an_unseen_card(rules, seed):
    random = Random(seed)
    first, up, second, hole, other_hole, *rest = random.sample(DECK, len(DECK))
    holes = ([], []) if rules.hole_card == "none" else ([hole], [other_hole])
    seats = [
        Seat.practice(Table("any", rules, House()), shuffle, [first, up, second, *hidden, *rest])
        for shuffle, hidden in enumerate(holes)
    ]
    one, two = (seat.bet() for seat in seats)
    while one.offers and two.offers:
        assert one == two
        move = random.choice(one.offers).move
        one, two = (seat.play(move) for seat in seats)
    assert one.result or two.result


def test_events_tell_the_round_in_order():
    seat = practice("vegas", "Th As 6d 5c 2h")
    assert [event.kind for event in seat.bet().events] == [
        *("shuffle", "bet", "player_card", "dealer_card", "player_card", "dealer_card")
    ]
    assert [event.text for event in seat.play("insure").events] == [
        "You insure.",
        "The dealer peeked under the ace: no blackjack.",
        "Insurance loses $5.",
    ]
    assert [event.text for event in seat.play("stand").events] == [
        "You stand.",
        "The dealer turns over the 5 of clubs: soft 16.",
        "The dealer draws the 2 of hearts: soft 18.",
        "The dealer's 18 beats your 16. You lose $15.",
    ]


@pytest.mark.parametrize(
    ("table", "bet", "said"),
    [
        ("vegas", "0", "least you can bet is .5"),
        ("vegas", "nan", "Bet .5 to .500"),
        ("vegas", "501", "most you can bet is .500"),
        ("ti83", "1,001", "most you can bet is .1,000"),
        ("ti83", "7.50", "Try .7"),
    ],
)
def test_a_bad_bet_names_the_nearest_good_one_and_changes_nothing(table, bet, said):
    seat = practice(table, "")
    before = seat.view()
    with pytest.raises(BadInput, match=said):
        seat.bet(bet)
    assert seat.view() == before


def test_a_new_stake_is_not_winnings():
    seat = practice("vegas", "T T 7 K " * 2)
    with pytest.raises(BadInput):
        seat.buy_in()
    for bet in ("500", "497"):
        seat.bet(bet)
        view = seat.play("stand")
    assert view.stage == "broke"
    assert seat.buy_in().felt.cash.text == "$1,000"
    assert (seat.totals.money_won, seat.totals.top_score) == (0, 100_000)
    page = records.statistics(seat.store, seat.profile, seat.table)
    assert page.plot == [(0, 1000), (1, 500), (2, 3)]


def test_charlies_are_left_out_of_the_statistics_where_there_are_none():
    seat = practice("vegas", "T 9 T 9")
    figures = dict(records.statistics(seat.store, seat.profile, seat.table).figures)
    assert "Won by doubles" in figures
    assert "Won by Charlies" not in figures


def test_the_ti83_statistics():
    seat = practice("ti83", "A 9 K 7  6 9 5 8 9  2 A 3 K 2 4 5  T A 6 K  T T K K")
    for moves in ([], ["double"], ["hit"] * 3, ["surrender"], ["stand"]):
        seat.bet("10")
        for move in moves:
            seat.play(move)
    assert dict(records.statistics(seat.store, seat.profile, seat.table).figures) == {
        "Cash": "$1,055",
        "Top score": "$1,060",
        "Games played": "5",
        "Won": "3",
        "Drawn": "1",
        "Lost": "1",
        "Money bet": "$50",
        "Money won": "$60",
        "Money lost": "$5",
        "Won by blackjacks": "$15",
        "Won by doubles": "$20",
        "Won by Charlies": "$25",
    }


def test_the_hp48_lets_a_poor_player_bet_everything_and_a_rich_one_win():
    seat = practice("hp48", "T T 7 K", "starting_cash=17.50")
    seat.bet()
    view = seat.play("stand")
    assert view.limits.least.text == view.limits.most.text == view.slip.words == "$7.50"
    assert practice("hp48", "A 9 K 7", "starting_cash=9985").bet().stage == "bank_broken"


def test_a_dealers_two_card_21_is_not_called_blackjack_where_it_is_just_21():
    seat = practice("ti83", "T A T K")
    seat.bet()
    view = seat.play("stand")
    assert (view.felt.dealer.words, view.result.reason) == ("21", "The dealer's 21 beats your 20.")


def test_reading_statistics_forfeits_no_practice_round():
    seat = practice("ti83", "T 9 6 7")
    seat.bet()
    assert records.history_page(seat.store, seat.profile, None, 5).lines == []
    assert seat.view().stage == "playing"


@pytest.mark.parametrize(
    ("bet", "rack"),
    [("10", [1, 5, 25, 100, 500]), ("1000", [100, 500, 1000, 5000, 25_000])],
)
def test_a_rich_players_chips_follow_the_last_bet(bet, rack):
    view = practice("ti83", "A 9 K 7", "starting_cash=1000000").bet(bet)
    assert [chip.cents // 100 for chip in view.limits.chips] == rack


@pytest.mark.parametrize("seed", range(8))
def test_any_ten_spares_the_kings_that_are_named_later(seed):
    cards = parse_cards("T T T T  T T T T  T T T T  K K K K")
    seat = Seat.practice(load_table("single"), seed, cards)
    for _ in range(4):
        seat.bet()
        view = seat.play("stand")
    assert (view.felt.tray.left, view.felt.tray.shuffle_next) == (36, False)


@pytest.mark.parametrize("decks", ["6", "infinite"])
def test_practice_cards_come_from_the_tables_own_decks(decks):
    with pytest.raises(BadInput, match="no 10s"):
        practice("spanish", "5h Ts 6d 7c", f"decks={decks}")
    hand = practice("spanish", "T 6 T 7", f"decks={decks}").bet().felt.spots[0].hands[0]
    assert {card.rank for card in hand.cards} <= {*"JQK"}
