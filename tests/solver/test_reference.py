"""The solver against figures that others calculated."""

import pytest
from msgspec.structs import replace

from tests.support import ROOT, reference
from upcard import Hand, Move, Rules, load_table, parse_cards
from upcard.solver.study import (
    basic_chart,
    chart_cells,
    dealer_chances,
    edge,
    hand_values,
    move_values,
    removal_effects,
)


def table(row):
    return load_table(row.get("table", "vegas"), [row["set"]] if row["set"] else [])


def named(row):
    return " ".join(row.get(key, "") for key in ("table", "set", "hand", "up"))


@pytest.mark.parametrize("row", reference("edges.csv"), ids=named)
def test_the_return_with_perfect_play(row):
    assert edge(table(row)) == pytest.approx(float(row["ev"]), abs=1e-11)


@pytest.mark.parametrize("row", reference("hands.csv"), ids=named)
def test_each_move(row):
    expected = {move: float(row[move]) for move in Move if row.get(move)}
    rules, cards = table(row).rules, (row["hand"], row["up"], row["seen"])
    if Move.SPLIT in expected:  # the file has the value with every resplit made
        once = hand_values(replace(rules, max_hands=2), *cards).ev[Move.SPLIT]
        expected[Move.SPLIT] = max(expected[Move.SPLIT], once)
    values = hand_values(rules, *cards)
    assert values.ev == pytest.approx(expected, abs=1e-11)
    assert values.best == max(expected, key=expected.get)


def test_the_dealers_totals():
    for row in reference("dealer.csv"):
        rules = load_table("vegas", {key: row[key] for key in ("decks", "hit_soft_17")}).rules
        columns = {str(total): f"p{total}" for total in range(17, 22)}
        columns |= {"blackjack": "natural", "bust": "bust"}
        expected = {ending: float(row[column]) for ending, column in columns.items()}
        upcard = parse_cards(row["up"])[0].value
        assert dealer_chances(rules, upcard) == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(
    "row", [row for row in reference("basic.csv") if row["method"] == "calculated"], ids=named
)
def test_the_return_with_the_basic_chart(row):
    assert edge(table(row), "basic") == pytest.approx(float(row["ev"]), abs=5e-5)


@pytest.mark.parametrize(("name", "hits"), [("s17", False), ("h17", True)])
def test_the_six_deck_charts(name, hits):
    chart = basic_chart(load_table("vegas", {"surrender": True, "hit_soft_17": hits}))
    published = ROOT / "tests" / "reference" / f"chart_6d_{name}_das_ls.csv"
    assert chart.to_csv() == published.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "ev"),
    [("hp48", -0.000732000722), ("ti83", 0.198319147163), ("ts2068", -0.046555977067)],
)
def test_the_vintage_tables(name, ev):
    assert edge(name) == pytest.approx(ev, abs=1e-11)


def test_every_function_takes_a_tables_name_and_keys():
    rules, sixteen, moves = Rules(decks=1), Hand.of(10, 6), [Move.HIT, Move.STAND]
    assert basic_chart("vegas", decks=1) == basic_chart(rules)
    assert chart_cells("vegas", decks=1) == chart_cells(rules)
    assert removal_effects("vegas", decks=1) == removal_effects(rules)
    assert dealer_chances("vegas", 6, decks=1) == dealer_chances(rules, 6)
    assert hand_values("vegas", "T 6", "T", decks=1) == hand_values(rules, "T 6", "T")
    by_name = move_values("vegas", sixteen, 10, moves, decks=1)
    assert by_name == move_values(rules, sixteen, 10, moves)


def test_the_free_double_is_the_best_move_on_16():
    values = hand_values("ti83", "T 6", "T")
    expected = {"double": -0.384264236874, "hit": -0.569307159881, "stand": -0.575781846765}
    assert values.ev == pytest.approx(expected | {"surrender": -0.5}, abs=1e-11)
    assert values.best is Move.DOUBLE


def test_a_split_is_not_made_again_where_that_would_lose():
    """With every resplit forced, T,T against a ten would be worth -0.363."""
    perfect = hand_values("vegas", "T T", "T").ev[Move.SPLIT]
    chart = basic_chart("vegas")
    by_chart = move_values(Rules(), Hand.of(10, 10), 10, [Move.SPLIT], chart=chart)[Move.SPLIT]
    assert round(perfect, 3) == round(by_chart, 3) == 0.052


@pytest.mark.parametrize("row", reference("variation_edges.csv"), ids=named)
def test_the_variations_returns(row):
    chosen = table(row)
    assert edge(chosen) == pytest.approx(float(row["ev"]), abs=float(row["within"]))
    if row["published"]:  # for a chart, to two decimal places of a percent
        assert edge(chosen, "basic") == pytest.approx(float(row["published"]), abs=3e-4)


@pytest.mark.parametrize("row", reference("variation_hands.csv"), ids=named)
def test_the_variations_moves(row):
    expected = {move: float(row[move]) for move in Move if row.get(move)}
    values = hand_values(table(row), row["hand"], row["up"]).ev
    values.pop(Move.SPLIT, None)
    assert values == pytest.approx(expected, abs=1e-11)


def test_cards_without_suits_are_of_mixed_suits():
    mixed = hand_values("spanish", "6h 8d", "4").ev
    assert hand_values("spanish", "6 8", "4").ev == hand_values("spanish", "6s 8", "4").ev == mixed
    assert hand_values("spanish", "7 7 7", "4").value == pytest.approx(1.5)
    assert hand_values("spanish", "7s 7s 7s", "4").value == pytest.approx(3)


def test_a_suit_that_is_gone_cannot_make_the_bonus():
    """The upcard's suit counts too."""
    spades = hand_values(load_table("spanish", ["decks=1"]), "6s 8s", "7s").ev
    assert spades == hand_values(load_table("spanish", ["decks=1"]), "6h 8d", "7s").ev
