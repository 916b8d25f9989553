"""The chart in a few rules."""

from random import Random

import pytest

from upcard import BadInput, Move, edge, load_table, short_chart, simulate
from upcard.analysis.short_chart import short_chart_for
from upcard.analysis.short_chart.search import best_candidates
from upcard.solver.study import chart_cells
from upcard.strategy.rows import UPCARDS

pytestmark = pytest.mark.usefixtures("solved_once")


def following(found):
    """The rules as a strategy function, written again from their definition."""

    def play(hand):
        for rule in found.rules:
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
    found = short_chart("vegas", size)
    assert len(found.rules) == size
    assert 0 < found.chart_ev - found.ev < picked_by_eye


@pytest.mark.parametrize("table", ["vegas", "atlantic", "spanish", "ti83"])
def test_the_return_is_that_of_the_rules_as_listed(table):
    found = short_chart(table)
    assert found.ev == pytest.approx(edge(table, following(found)), abs=1e-12)
    assert found.ev == pytest.approx(edge(table, found), abs=1e-12)
    assert found.ev == pytest.approx(edge(table, found.to_chart()), abs=1e-12)
    assert found.chart_ev == pytest.approx(edge(table, "basic"), abs=1e-12)
    for rule in found.rules:
        first = UPCARDS.index(rule.upcards[0])
        assert rule.upcards == UPCARDS[first : first + len(rule.upcards)]
        assert rule.kind == "pair" or rule.hands == tuple(range(rule.hands[0], rule.hands[-1] + 1))


def test_more_rules_cost_less_where_the_chart_rescues_its_doubles():
    assert short_chart("spanish", 14).ev > short_chart("spanish").ev


def test_the_solvers_last_digits_do_not_change_the_rules(monkeypatch):
    rules, random = load_table("strip").rules, Random(1)
    usual = best_candidates(rules, 10)
    cells = {
        cell: (frequency * random.uniform(1 - 1e-15, 1 + 1e-15), values)
        for cell, (frequency, values) in chart_cells(rules).items()
    }
    monkeypatch.setattr("upcard.analysis.short_chart.decisions.chart_cells", lambda _: cells)
    assert best_candidates(rules, 10) == usual


def test_the_rules_read_as_sentences():
    assert {"Split aces and 8s.", "Stand on hard 17 or more."} <= {
        worded.text for worded in short_chart("vegas").rules
    }


def test_the_cost_in_cents_agrees_with_the_percentage():
    assert "about 6 cents for every $100 that you bet (0.058%)" in short_chart("vegas").cost


def test_the_timex_stops():
    said = str(short_chart("ts2068"))
    assert "Stop on hard 17 or more." in said
    assert "Stand" not in said and "$" not in said


def test_the_rules_can_be_simulated():
    found = short_chart("vegas")
    assert simulate("vegas", 2000, chart=found, seed=1).rounds == 2000


def test_rules_that_would_gain_nothing_are_left_out():
    found = short_chart("ts2068", 20)
    assert len(found.rules) < 10
    assert found.ev == pytest.approx(found.chart_ev, abs=1e-12)


@pytest.mark.parametrize(
    ("table", "size", "said"), [("exposure", 10, "face up"), ("vegas", 0, "1 to 30")]
)
def test_refusals(table, size, said):
    with pytest.raises(BadInput, match=said):
        short_chart(table, size)


@pytest.mark.parametrize(
    ("args", "size"),
    [
        ("vegas --short --json", 10),
        ("--json --short vegas", 10),
        ("--json vegas --short", 10),
        ("--short 5 vegas --json", 5),
        ("vegas --json --short=5", 5),
    ],
)
def test_the_number_of_rules_may_be_left_out(cli, args, size):
    data = cli("chart", *args.split()).json
    assert len(data["rules"]) == size
    assert data["ev"] == short_chart("vegas", size).ev < data["chart_ev"]
    first = {key: data["rules"][0][key] for key in ("move", "kind", "hands", "upcards", "text")}
    assert first["text"].startswith(first["move"].capitalize())


def test_the_csv_plays_as_the_rules_do(cli, tmp_path):
    cli("chart", "atlantic", "--short", "-o", str(tmp_path / "rules.csv"))
    assert edge("atlantic", tmp_path / "rules.csv") == pytest.approx(short_chart("atlantic").ev)


def test_the_whole_chart_as_json(cli):
    data = cli("chart", "vegas", "--json").json
    (eleven,) = (row for row in data["rows"] if (row["kind"], row["hand"]) == ("hard", 11))
    assert dict(zip(data["columns"], eleven["cells"], strict=True))[1] == "H"
    assert data["ev"] == pytest.approx(edge("vegas", "basic"))


def test_no_rule_surrenders_against_an_ace_where_that_is_not_offered():
    rules = short_chart_for(load_table("6D S17 DAS ENHC ES10")).rules
    assert [rule.upcards for rule in rules if rule.move is Move.SURRENDER] == [(10,)]
