"""Other players, several spots and side bets, at a seat."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules, examples, reference
from upcard import BadInput, Table, load_table, parse_cards
from upcard.engine.side_bets import SIDE_BETS
from upcard.game import records
from upcard.game.seat import Seat
from upcard.game.settings import change_setting
from upcard.solver.answers import answers_for
from upcard.store import Store
from upcard.tables import House

EVERY_SIDE_BET = House(starting_cash=20_000, side_bets=tuple(SIDE_BETS))


def practice(table, cards, *keys, **company):
    seat = Seat.practice(load_table(table, keys), 1, parse_cards(cards))
    change_setting(seat.store, seat.profile, "others", "dealer")
    seat.set_company(**company)
    return seat


def texts(view):
    return [event.text for event in view.events]


def cards_on(felt):
    hands = [felt.dealer, *(hand for spot in felt.spots for hand in spot.hands)]
    return [card for hand in hands for card in hand.cards]


@settings(max_examples=examples(8))
@given(any_rules(variations=True), st.integers(0, 2**32))
def test_money_and_cards_add_up_at_any_table(rules, seed):
    random = Random(seed)
    seat = Seat.practice(Table("any", rules, EVERY_SIDE_BET), seed)
    view = seat.set_company(others=random.randint(1, 4), spots=random.randint(1, 3))
    for _ in range(25):
        if view.offers:
            view = seat.play(random.choice(view.offers).move)
        elif view.stage == "broke":
            view = seat.buy_in()
        elif random.random() < 0.2:
            view = seat.watch()
        else:
            sides = {name: "1" for name in SIDE_BETS if random.random() < 0.3}
            view = seat.bet(None, sides if view.felt.cash.cents > 10_000 else {})
        own = [spot for spot in view.felt.spots if spot.own and view.offers]
        stakes = [spot.insurance for spot in own]
        stakes += [thing.stake for spot in own for thing in (*spot.hands, *spot.sides)]
        on_felt = sum(stake.cents for stake in stakes if stake)
        assert view.felt.cash.cents == seat.totals.deposits + seat.totals.winnings - on_felt
        for felt in (event.felt for event in view.events if event.felt.tray):
            tray = felt.tray
            is_reshuffled = seat.position.shoe.ran_out
            assert is_reshuffled or tray.left + tray.discarded + len(cards_on(felt)) == tray.size
    rounds = records.all_rounds(seat.store, seat.profile, None)
    assert sum(past.net for past in rounds) == seat.totals.winnings


@settings(max_examples=examples(15))
@given(any_rules(variations=True, hole_card="peek"), st.integers(0, 2**32))
def test_nothing_shown_depends_on_the_hole_card(rules, seed):
    cards = Random(seed).sample(rules.deck, len(rules.deck))
    opening, holes, rest = cards[:9], cards[9:11], cards[11:]
    seats = [
        Seat.practice(Table("any", rules, EVERY_SIDE_BET), 1, [*opening, hole, *rest])
        for hole in holes
    ]
    for seat in seats:
        seat.set_company(others=2, spots=2, seat=2)
    one, two = (seat.bet("10", dict.fromkeys(SIDE_BETS, "1")) for seat in seats)
    while one.offers and two.offers:
        assert one == two
        move = one.offers[1].move if len(one.offers) > 2 else one.offers[0].move
        one, two = (seat.play(move) for seat in seats)
    assert one.result or two.result


@pytest.mark.parametrize("case", reference("table_rounds.csv"), ids=lambda case: case["case"])
def test_worked_rounds_pay_the_same_at_a_seat(case):
    bets, sides = case["bets"].split(), dict(side.split("=") for side in case["sides"].split())
    table = load_table(case["table"], case["set"].split())
    seat = Seat.practice(Table("any", table.rules, EVERY_SIDE_BET), 1, parse_cards(case["cards"]))
    view = seat.bet(bets, sides)
    for move in case["moves"].split():
        view = seat.play(move)
    assert view.result.net.cents == float(case["net"]) * 100


@pytest.mark.parametrize(
    ("company", "own", "others"),
    [
        ({}, [4], []),
        ({"others": 6}, [7], [1, 2, 3, 4, 5, 6]),
        ({"others": 2}, [5], [3, 4]),
        ({"others": 2, "seat": 1}, [1], [2, 3]),
        ({"others": 4, "spots": 3, "seat": "2"}, [2, 3, 4], [1, 5, 6, 7]),
    ],
)
def test_who_sits_where(company, own, others):
    spots = practice("vegas", "", **company).bet().felt.spots
    assert [spot.seat for spot in spots] == sorted(own + others)
    assert [spot.seat for spot in spots if spot.own] == own


def test_others_play_before_and_after_the_player():
    seat = practice("vegas", "Th 9s 5c 7d 6h 9c 5d Ts 2s 9d", others=2, seat=2)
    assert texts(seat.bet("10"))[-3:] == [
        "Seat 1 hits.",
        "Seat 1 gets the 2 of spades: 18.",
        "Seat 1 stands.",
    ]
    view = seat.play("stand")
    assert texts(view)[:3] == ["You stand.", "Seat 3 hits.", "Seat 3 gets the 9 of diamonds: 19."]
    assert view.result.headline == "You win $10"
    assert len(seat.position.seen) == 10


def test_the_others_take_their_time_at_the_chosen_speed():
    seconds = {}
    for speed in ("slow", "normal", "instant"):
        seat = practice("vegas", "T 9 7 6 9 T 2", others=1)
        change_setting(seat.store, seat.profile, "speed", speed)
        *_, before_move, _, _, _ = seat.bet().events
        seconds[speed] = before_move.seconds
    assert seconds["slow"] == pytest.approx(2 * seconds["normal"])
    assert seconds["normal"] > 0.5
    assert seconds["instant"] == 0


def test_watching_costs_nothing_and_the_cards_are_seen():
    seat = practice("vegas", "T 9 7 K 9 T", others=2)
    view = seat.watch()
    assert view.result.headline == "You sat that one out"
    assert (view.felt.cash.text, view.played, len(seat.position.seen)) == ("$1,000", 0, 6)
    assert records.history_page(seat.store, seat.profile, None, 5).lines == []
    with pytest.raises(BadInput, match="nobody to watch"):
        practice("vegas", "").watch()


def test_company_is_remembered_with_the_same_cash():
    def sit(store):
        return Seat(store, store.profile(), load_table("vegas"))

    with Store.open() as store:
        seat = sit(store)
        view = seat.bet("10")
        assert seat.toggle_company().felt == view.felt or view.result
        while view.offers:
            view = seat.play(view.offers[1].move)
        seat.set_company(others=3, spots=2)
    with Store.open() as store:
        seat = sit(store)
        assert seat.view().company.words == "With 3 others, 2 spots"
        assert (seat.view().felt.cash, seat.view().played) == (view.felt.cash, 1)
        assert seat.toggle_company().company.words == "Alone"
        assert seat.toggle_company().company.words == "With 3 others, 2 spots"


@pytest.mark.parametrize(
    ("bets", "sides", "said"),
    [
        (["10"] * 4, {}, "1 to 3 spots"),
        (["10"] * 3, {}, "room for 4 others"),
        (["60", "50"], {}, "come to .110, and you have only .100"),
        (["45", "45"], {"21+3": "6"}, "With side bets, those come to .102"),
        (["10", "4"], {}, "least you can bet"),
        ([], {}, "Bet .5 to .100"),
        ("10", {"21+4": "5"}, "Did you mean 21.3"),
        ("10", {"buster": "5"}, "does not offer buster"),
        ("10", {"21+3": "101"}, "takes .1 to .100"),
        ("10", {"21+3": "five"}, "not an amount"),
    ],
)
def test_bad_bets_stake_nothing(bets, sides, said):
    seat = practice("vegas", "", "starting_cash=100", others=5)
    before = seat.view()
    with pytest.raises(BadInput, match=said):
        seat.bet(bets, sides)
    assert seat.view() == before


def test_a_vintage_machine_has_one_spot():
    seat = practice("hp48", "")
    for attempt in (seat.toggle_company, lambda: seat.bet(["10", "10"])):
        with pytest.raises(BadInput, match="one spot"):
            attempt()


def test_the_bets_offered_again_fit_the_cash():
    seat = practice("vegas", "T T T T 7 7 7 T", "starting_cash=42", spots=3)
    seat.bet("10")
    for _ in range(3):
        view = seat.play("stand")
    assert [spot.stake.text for spot in view.slip.spots] == ["$6", "$6"]
    assert seat.bet().events[0].felt.cash.text == "$0"


def test_the_bet_offered_again_leaves_cash_for_its_side_bet():
    seat = practice("vegas", "Th 9s 7d Ks", "starting_cash=50")
    seat.bet("30", {"21+3": "5"})
    assert seat.play("stand").slip.spots[0].stake.text == "$10"


def test_the_others_follow_the_chart_once_the_table_is_solved(monkeypatch):
    def first_move():
        seat = Seat.practice(load_table("vegas"), 1, parse_cards("6 T 6 5 9 T 9"))
        seat.set_company(others=1)
        return next(event.text for event in seat.bet().events if event.kind == "move")

    answers_for(load_table("vegas").rules)
    assert first_move() == "Seat 3 doubles."
    monkeypatch.setattr("upcard.game.seat.seat.saved_summary", lambda rules: None)
    assert first_move() == "Seat 3 hits."


def test_a_move_that_the_cash_cannot_cover_is_explained():
    view = practice("vegas", "8 6 8 T", "starting_cash=15").bet("10")
    assert view.lines == ("You have too little cash to double or split.",)


def test_a_side_bet_is_announced_as_soon_as_the_cards_decide_it():
    seat = practice("atlantic", "9h 6h 2h Ts Kd")
    view = seat.bet("10", {"21+3": "5", "buster": "2"})
    assert [event.text for event in view.events if event.kind == "side"] == [
        "21+3 wins $25: flush."
    ]
    assert [side.result for side in view.felt.spots[0].sides] == ["Flush +$25", ""]
    view = seat.play("stand")
    assert [event.text for event in view.events if event.kind == "side"] == [
        "Buster wins $4: bust with 3 cards."
    ]
    assert view.result.headline == "You win $39"
    assert [side.stake.text for side in view.slip.sides] == ["$5", "$2"]


def test_two_queens_of_hearts_wait_for_the_hole_card():
    seat = practice("downtown", "Qh As Qh Kd")
    assert seat.bet("10", {"lucky ladies": "1"}).felt.spots[0].sides[0].verdict is None
    assert seat.play("decline").result.net.text == "+$990"


def test_a_table_that_uses_up_the_deck_is_void():
    for seed in range(200):
        seat = Seat.practice(load_table("single", ["stand_on_21=false"]), seed, SMALL_PAIRS)
        view = seat.set_company(others=4, spots=3, seat=1) and seat.bet("10")
        while view.offers:
            moves = [offer.move for offer in view.offers]
            view = seat.play(next(move for move in ("split", "hit", "decline") if move in moves))
        if view.result.headline == "The round is void":
            break
    assert view.result.headline == "The round is void"
    assert (seat.totals.cash, seat.totals.money_bet) == (100_000, 0)
    assert seat.bet().events[0].kind == "shuffle"


SMALL_PAIRS = parse_cards("8 9 T 2 2 3 3 4 8 9 T 2 2 3 3 4 8 8")


def test_the_last_count_of_a_shoe_can_be_read():
    seat = practice("vegas", "T 9 K 8", "penetration=0")
    seat.bet()
    seat.play("stand")
    assert seat.position.shuffle_next
    assert [card.value for card in seat.position.seen] == [10, 9, 10, 8]


@pytest.mark.parametrize(
    ("table", "cards", "moves", "said"),
    [
        ("spanish", "6s 9 7s 9 8s", "hit", "Your 6-7-8 in spades wins a bonus: it pays 3:1."),
        ("spanish", "5 9 6 9 K", "hit", "Your 21 wins at once."),
        ("spanish", "5 6 6 K 2", "double surrender", "You took a rescue"),
        ("freebet", "T 6 9 T 6", "stand", "The dealer has 22, which pushes your 19."),
        ("exposure", "9 9 K K", "stand", "both have 19, and the dealer wins ties."),
    ],
)
def test_the_variations_are_said_in_words(table, cards, moves, said):
    seat = practice(table, cards)
    view = seat.bet()
    for move in moves.split():
        view = seat.play(move)
    assert said in view.result.reason


def test_a_free_stake_is_a_token_and_none_of_the_cash():
    seat = practice("freebet", "8 6 8 T 3 9 T")
    seat.bet("10")
    assert "Free double" in [offer.label for offer in seat.play("split").offers]
    felt = seat.play("double").felt
    stakes = [(hand.stake and hand.stake.text, hand.free) for hand in felt.spots[0].hands]
    assert (stakes, felt.cash.text) == ([("$10", 1), (None, 1)], "$990")


def test_an_exposed_hole_card_is_face_up_from_the_deal():
    view = practice("exposure", "9 Ks 7 6d").bet()
    assert view.events[-1].felt.dealer.words == "16"
    assert view.prompt == "You have 16 against the dealer's 16."


@pytest.mark.parametrize(
    ("table", "limits"),
    [("vegas", "$5 to $500 a spot"), ("strip", "from $15 a spot, to $1,000 in all")],
)
def test_the_prompt_for_several_bets_names_no_bet_that_the_cash_rules_out(table, limits):
    view = Seat.practice(load_table(table)).set_company(spots=3)
    assert view.prompt == f"Place your 3 bets: {limits}."
