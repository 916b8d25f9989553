from collections import defaultdict
from random import Random
from statistics import fmean, stdev

import pytest

import upcard
from tests.support import examples
from upcard import BadInput, SideBet, load_table
from upcard.counting import SYSTEMS, Count
from upcard.engine.side_bets import SIDE_BETS
from upcard.solver.side_bets import paybacks_by_group, side_bet_odds


def test_lucky_ladies_by_hi_lo(cli):
    found = cli("edge", "vegas", "--side", "lucky-ladies", "--count", "hilo", "--json").json
    returns = {at["count"]: at["ev"] for at in found["by_count"]}
    expected = {0: -0.236, 4: -0.088, 6: -0.005, 7: 0.036}
    assert {count: returns[count] for count in expected} == pytest.approx(expected, abs=0.01)
    assert found["trigger"] == 7
    assert sum(at["frequency"] for at in found["by_count"]) == pytest.approx(1)


@pytest.mark.parametrize("table", ["single", "spanish"])
@pytest.mark.parametrize("name", SIDE_BETS)
def test_the_winning_deals_add_up_to_the_exact_return(table, name):
    rules, side_bet = load_table(table).rules, SideBet.named(name)
    paybacks = paybacks_by_group(rules, side_bet, lambda card: int(card.is_red and card.value == 7))
    assert sum(paybacks.values()) - 1 == pytest.approx(side_bet_odds(rules, side_bet).ev, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "system"),
    [("lucky-ladies", "hiopt2+aces"), ("perfect-pairs", "red7"), ("buster", "ko")],
)
def test_it_agrees_with_shoes_dealt_card_by_card(name, system, monkeypatch):
    monkeypatch.setattr("upcard.analysis.side_counts._MOST_SHOES", examples(20_000))
    rules, random, dealt = load_table("downtown").rules, Random(1), defaultdict(list)
    shoes = examples(300)
    for _ in range(shoes):
        seen = random.sample(rules.deck * 2, random.randrange(rules.cut))
        count = Count(SYSTEMS[system]).after(rules, seen).for_bet
        dealt[count].append(side_bet_odds(rules, SideBet.named(name), seen).ev)
    checked = upcard.side_bet_by_count("downtown", name, system).by_count
    checked = [at for at in checked if len(dealt[at.count]) >= 12]
    assert len(checked) > 4
    for count, frequency, ev in checked:
        returns = dealt[count]
        assert ev == pytest.approx(fmean(returns), abs=4 * stdev(returns) / len(returns) ** 0.5)
        assert frequency == pytest.approx(len(returns) / shoes, abs=4 * (frequency / shoes) ** 0.5)


def test_a_shoe_that_cannot_be_counted():
    found = upcard.side_bet_by_count("vegas", "21+3", penetration=0)
    assert (found.by_count, found.trigger) == ([(0, 1, pytest.approx(found.ev))], None)
    with pytest.raises(BadInput, match="nothing to count"):
        upcard.side_bet_by_count("vegas", "21+3", decks="infinite")
