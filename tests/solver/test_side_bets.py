from itertools import permutations

import pytest

from tests.support import reference
from upcard import BadInput, Hand, Rules, load_table, parse_cards
from upcard.engine import DECK, SideBet
from upcard.engine.side_bets import SIDE_BETS
from upcard.solver.side_bets import side_bet_odds


@pytest.mark.parametrize("row", reference("side_bets.csv"), ids=lambda row: row["bet"])
def test_returns(row):
    table = load_table(row["table"], row["set"].split())
    odds = side_bet_odds(table.rules, table.house.side_bet(row["bet"]), parse_cards(row["seen"]))
    assert odds.ev == pytest.approx(float(row["ev"]), abs=1e-9)


@pytest.mark.parametrize("name", sorted(SIDE_BETS.keys() - {"buster"}))
def test_a_small_shoe_agrees_with_every_deal(name):
    rules, side_bet = Rules(decks=2), SideBet.named(name)
    left, seen = parse_cards("Qh Qh Qd Kh Ah As 9h Jh"), list(DECK * 2)
    for card in left:
        seen.remove(card)
    deals = list(permutations(left, 4))
    gains = [side_bet.gain(side_bet.won(rules, deal[:2], Hand(deal[2:]))) for deal in deals]
    assert side_bet_odds(rules, side_bet, seen).ev == pytest.approx(sum(gains) / len(deals))


def test_every_line_of_21_plus_3_at_five_to_two():
    side_bet = SideBet.named("21+3", dict.fromkeys(SIDE_BETS["21+3"].lines, "5:2"))
    assert side_bet_odds(Rules(decks=2), side_bet).ev == pytest.approx(-0.027786319905, abs=1e-9)


def test_infinite_decks_and_a_tables_own_pays():
    table = load_table("vegas", {"decks": "infinite", "side_bet_pays": "perfect pairs mixed 5"})
    odds = side_bet_odds(table.rules, table.house.side_bet("perfect-pairs"))
    assert [(line.pays, round(line.chance * 52, 9)) for line in odds.lines] == [
        (25, 1),
        (12, 1),
        (5, 2),
    ]
    assert odds.ev == pytest.approx((26 + 13 + 12) / 52 - 1)


@pytest.mark.parametrize(
    ("name", "seen", "cause"),
    [
        ("21+3", parse_cards("K 5h"), "suit"),
        ("buster", DECK[3:], "thin"),
        ("21+3", DECK[3:], "thin"),
    ],
)
def test_refusals(name, seen, cause):
    with pytest.raises(BadInput, match=cause):
        side_bet_odds(Rules(decks=1), SideBet.named(name), seen)
