"""Several spots, side bets, and the rules of the variations."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules, examples, reference
from upcard import BadInput, Move, Outcome, Round, Rules, Shoe, load_table, replay
from upcard.engine import SideBet, Spot
from upcard.engine.side_bets import SIDE_BETS


@pytest.mark.parametrize("row", reference("table_rounds.csv"), ids=lambda row: row["case"])
def test_worked_rounds(row, cli):
    repeated = {"--set": row["set"], "--bet": row["bets"], "--side": row["sides"]}
    options = [
        word for name, all in repeated.items() for one in all.split() for word in (name, one)
    ]
    command = "replay", row["table"], "--cards", row["cards"], "--moves", row["moves"], *options
    data = cli(*command, "--json").json
    assert data["net"] == sum(spot["net"] for spot in data["spots"]) == float(row["net"])
    assert cli(*command).status == 0


@pytest.mark.parametrize(
    ("table", "keys", "cards", "moves", "net"),
    [
        ("spanish", "", "2 9 2 K 2 3 4 8", "hit hit hit hit", 2000),
        ("spanish", "", "2 9 2 K 2 3 4 4 4", "hit hit hit hit hit", 3000),
        ("spanish", "", "7h 9 7h K 7h", "hit", 2000),
        ("spanish", "", "6 9 7 K 8", "hit", 1500),
        ("spanish", "charlie=5 charlie_pays=2:1", "2 9 3 K 4 5 7", "hit hit hit", 2000),
        ("spanish", "charlie=5", "2 9 3 K 4 5 7", "hit hit hit", 1500),
        ("spanish", "", "8 9 8 K 3 2 K", "split double surrender stand", -2000),
        ("vegas", "player_21_wins=true", "A K K A", "", 0),
        ("european", "player_21_wins=true", "5 K 6 T", "hit", 1000),
        ("freebet", "double_rescue=true", "8 9 8 K T 3 2", "split stand double surrender", -1000),
        ("freebet", "double_rescue=true", "5 9 6 K 2", "double surrender", -1000),
        ("freebet", "dealer_wins_ties=true", "T 6 9 T 6", "stand", 0),
        ("exposure", "blackjack_always_wins=false", "A A K K", "", 0),
        (
            "exposure",
            "dealer_blackjack_beats_21=false dealer_wins_ties=false",
            "5 A 6 K T",
            "hit",
            0,
        ),
    ],
)
def test_where_keys_meet(table, keys, cards, moves, net):
    rules = load_table(table, keys.split()).rules
    assert replay(rules, cards, moves, bet=1000).net == net


def test_free_moves_need_no_cash():
    rules = load_table("freebet").rules
    assert Move.SPLIT in replay(rules, "8 9 8 K", bet=100, cash=100).legal_moves
    assert Move.DOUBLE in replay(rules, "5 9 6 K", bet=100, cash=100).legal_moves
    assert replay(rules, "K 9 K K", bet=100, cash=100).legal_moves == (Move.HIT, Move.STAND)


def test_a_double_on_one_spot_can_put_a_split_out_of_reach():
    spots = [Spot(100), Spot(100)]
    assert (
        Move.SPLIT
        not in replay(Rules(), "5 8 9 6 8 K T", "double", bet=spots, cash=399).legal_moves
    )
    assert Move.SPLIT in replay(Rules(), "5 8 9 6 8 K T", "double", bet=spots, cash=400).legal_moves


def test_the_dealer_plays_for_another_players_hand_whose_money_is_not_counted():
    spots = [Spot(own=False), Spot(100)]
    round = replay(Rules(), "5 T 6 6 6 T 9 K 5", "double hit", bet=spots, cash=100)
    assert (round.dealer.total, round.staked, round.net) == (21, 100, -100)


def test_without_a_hole_card_the_dealer_takes_one_for_a_side_bet():
    rules = load_table("european").rules
    spot = Spot(100, ((SideBet.named("lucky-ladies"), 100),))
    assert replay(rules, "Qh Kd Qh 5c As", "hit", bet=[spot]).net == 100_000 - 100
    assert replay(rules, "Qh Kd Qs 5c", "hit", bet=[spot]).net == 400 - 100


def test_a_round_that_uses_up_every_card_is_void():
    rules = Rules(decks=1, hit_split_aces=True, resplit_aces=True, stand_on_21=False)
    shoe = Shoe(rules, Random(0))
    shoe.cards = sorted(rules.deck, key=lambda card: card.value)
    round = Round.at(rules, [Spot(100, ((SideBet.named("buster"), 100),))] * 7, 10_000)
    while not round.is_over:
        legal = round.legal_moves
        wanted = next(
            (move for move in (Move.SPLIT, Move.HIT, Move.DECLINE) if move in legal), None
        )
        round = round.play(wanted) if wanted else round.deal(shoe.draw())
    assert (round.is_void, round.net, len(shoe.on_table)) == (True, 0, 52)
    assert {paid.outcome for each in round.settlements for paid in each.hands} == {Outcome.VOID}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--bet", "5"] * 8, "1 to 7 spots"),
        (["--bet", "10", "--bet", "10", "--cash", "15"], "more than the cash"),
        (["--side", "royal=5"], "no side bet"),
        (["--side", "21+3"], "21+3=5"),
        (["--side", "21+3=0"], "more than $0"),
        (["--side", "buster=5", "--side", "Buster=5"], "once"),
        (["--side", "21+3=5"], "suit"),
        (["--set", "bonus_21=true"], "player_21_wins"),
    ],
)
def test_bad_input(options, cause, cli):
    status, out, err = cli("replay", "vegas", "--cards", "K 9 Q 7", *options)
    assert (status, out) == (2, "")
    assert cause in err


def test_spanish_decks_have_twelve_tens_and_no_10():
    rules = Rules(decks=1, spanish_decks=True)
    with pytest.raises(BadInput, match="no 10s"):
        replay(rules, "Th 9 Q 7")
    with pytest.raises(BadInput, match="only 12"):
        replay(rules, "T " * 13)


@settings(max_examples=examples(60))
@given(any_rules(variations=True), st.integers(0, 2**32))
def test_full_tables_keep_their_cards_and_money_and_replay(rules, seed):
    random = Random(seed)
    shoe = Shoe(rules, random)
    for _ in range(8):
        sides = [(SideBet.named(name), 100) for name in random.sample(sorted(SIDE_BETS), 2)]
        spots = [
            Spot(
                random.randint(1, 999), tuple(sides[: random.randint(0, 2)]), random.random() < 0.5
            )
            for _ in range(random.randint(1, 7))
        ]
        cash = Round.at(rules, spots).staked + random.randrange(2000)
        round, moves = shoe.deal(Round.at(rules, spots, cash)), []
        while not round.is_over:
            assert len(round.dealer_shown.cards) == 1 + rules.exposes_hole_card
            legal = round.legal_moves
            moves.append(Move.SPLIT if Move.SPLIT in legal else random.choice(legal))
            round = shoe.deal(round.play(moves[-1]))

        hands = [round.dealer, *(hand for spot in round.spots for hand in spot.hands)]
        on_felt = [card for hand in hands for card in hand.cards]
        assert Counter(on_felt) == Counter(shoe.on_table)
        if rules.shoe_size:
            assert Counter(shoe.cards + shoe.discards + on_felt) == Counter(
                rules.deck * rules.decks
            )
        assert -cash <= -round.staked <= round.net
        assert all(len(spot.hands) <= rules.max_hands for spot in round.spots)
        assert replay(rules, shoe.on_table, moves, bet=spots, cash=cash) == round
