"""The chart in a few rules."""

import pytest

from upcard import BadInput, edge, load_table
from upcard.analysis.short_chart import short_chart_for
from upcard.strategy.rows import UPCARDS

pytestmark = pytest.mark.usefixtures("solved_once")


def found_at(table, size=10):
    return short_chart_for(load_table(table).rules, size)


def following(found):
    """The rules as a strategy function, written again from their definition."""

    def play(hand):
        for rule in (worded.rule for worded in found.rules):
            if rule.kind == "pair":
                fits = hand.pair in rule.hands
            else:
                fits = hand.soft == (rule.kind == "soft") and hand.total in rule.hands
            is_usable = hand.upcard in rule.upcards and rule.move in hand.legal_moves
            if fits and is_usable and not hand.doubled:
                return rule.move
        return "hit" if "hit" in hand.legal_moves and not hand.doubled else "stand"

    return play


@pytest.mark.parametrize(("size", "picked_by_eye"), [(10, 0.00087), (5, 0.00556)])
def test_the_rules_beat_those_picked_by_eye(size, picked_by_eye):
    found = found_at("vegas", size)
    assert len(found.rules) == size
    assert 0 < found.chart_ev - found.ev < picked_by_eye


@pytest.mark.parametrize("table", ["vegas", "atlantic", "spanish", "ti83"])
def test_the_return_is_that_of_the_rules_as_listed(table):
    found = found_at(table)
    assert found.ev == pytest.approx(edge(table, following(found)), abs=1e-12)
    assert found.chart_ev == pytest.approx(edge(table, "basic"), abs=1e-12)
    for rule in (worded.rule for worded in found.rules):
        first = UPCARDS.index(rule.upcards[0])
        assert rule.upcards == UPCARDS[first : first + len(rule.upcards)]
        assert rule.kind == "pair" or rule.hands == tuple(range(rule.hands[0], rule.hands[-1] + 1))


def test_the_rules_read_as_sentences():
    assert {"Split aces and 8s.", "Stand on hard 17 or more."} <= {
        worded.text for worded in found_at("vegas").rules
    }


def test_rules_that_would_gain_nothing_are_left_out():
    found = found_at("ts2068", 20)
    assert len(found.rules) < 10
    assert found.ev == pytest.approx(found.chart_ev, abs=1e-12)


@pytest.mark.parametrize(
    ("table", "size", "said"), [("exposure", 10, "face up"), ("vegas", 0, "1 to 30")]
)
def test_refusals(table, size, said):
    with pytest.raises(BadInput, match=said):
        found_at(table, size)
