import pickle

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support import ROOT, any_rules, examples
from upcard import Hand, Move, Rules, load_table
from upcard.engine import legal_moves
from upcard.solver.study import basic_chart, chart_cells, edge, hand_values
from upcard.strategy.chart import code_of
from upcard.strategy.files.reading import read_chart
from upcard.strategy.rows import Row, plain_hands
from upcard.tables import BUILT_IN

H17 = ROOT / "tests" / "reference" / "chart_6d_h17_das_ls.csv"
HIT, STAND, DOUBLE, SPLIT, SURRENDER = list(Move)[:5]


@pytest.fixture
def read(tmp_path):
    def read(text, rules=None):
        (tmp_path / "chart.csv").write_text(text, encoding="utf-8", newline="")
        return read_chart(tmp_path / "chart.csv", rules)

    return read


@pytest.mark.parametrize(
    ("cards", "upcard", "legal", "move"),
    [
        ((8, 8), 1, (HIT, STAND, SPLIT, SURRENDER), SURRENDER),
        ((8, 8), 1, (HIT, STAND, SPLIT), SPLIT),
        ((8, 8), 6, (HIT, STAND), STAND),
        ((8, 8), 7, (HIT, STAND), HIT),
        ((1, 1), 6, (HIT, STAND), HIT),
        ((2, 2), 6, (HIT, STAND, DOUBLE), HIT),
        ((1, 1), 6, (STAND, SPLIT), SPLIT),
        ((1, 7), 6, (HIT, STAND, DOUBLE), DOUBLE),
        ((1, 3, 4), 6, (HIT, STAND), STAND),
        ((1, 2, 4), 6, (HIT, STAND), HIT),
        ((10, 10), 1, (Move.INSURE, Move.DECLINE), Move.DECLINE),
    ],
)
def test_following_a_chart(cards, upcard, legal, move):
    assert read_chart(H17).move(Hand.of(*cards), upcard, legal) is move


@settings(max_examples=examples(4), phases=[Phase.generate])  # shrinking takes minutes
@given(any_rules(), st.randoms())
def test_any_tables_chart_is_legal_and_nearly_perfect(rules, random):
    chart, hands = basic_chart(rules), plain_hands()
    for hand in hands:
        upcard = random.randint(1, 10)
        if legal := legal_moves(rules, hand, upcard, can_pay=random.random() < 0.5):
            assert chart.move(hand, upcard, legal) in legal
    # CDZ- plays a split hand as if it were unsplit, so there a chart can do a little better.
    lead = 1e-4 if rules.max_hands > 1 else 1e-9
    assert -lead < edge(rules) - edge(rules, "basic") < 0.005


def test_with_infinite_decks_a_chart_by_cards_is_perfect():
    assert edge("ti83", "basic") == pytest.approx(edge("ti83"), abs=1e-12)


def test_the_number_of_cards_has_parts_where_it_matters():
    assert [basic_chart(name).parts for name in ("vegas", "hp48", "ti83")] == [
        (0,),
        (2, 3),
        (2, 3, 4),
    ]
    chart = basic_chart("ti83")
    assert [code_of(chart.cell(Row("hard", 17, cards), 10)) for cards in (2, 3, 4)] == [
        "Ds",
        "S",
        "H",
    ]
    assert basic_chart("hp48").move(Hand.of(2, 2, 4, 4, 4), 10, (HIT, STAND, DOUBLE)) is STAND


def test_cells_have_the_values_and_the_frequency_of_their_hands():
    rules = Rules(decks="infinite", max_hands=3)
    cells = chart_cells(rules)
    assert cells[Row("hard", 16), 10].values == pytest.approx(hand_values(rules, "T 6", "T").ev)
    assert cells[Row("pair", 10), 10].frequency == pytest.approx((4 / 13) ** 3 * 12 / 13)
    resplit = 1 - (12 / 13) ** 2
    assert cells[Row("pair", 8), 6].frequency == pytest.approx((1 + resplit) / 13**3)
    # Soft 13 is dealt, or comes of a split 2. Each hand, and each resplit, takes a second card.
    second_cards = 2 + 2 * resplit
    assert cells[Row("soft", 13), 6].frequency == pytest.approx((2 + second_cards / 13) / 13**3)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_chart_survives_csv_and_pickle(name, read):
    chart = basic_chart(name)
    again = read(chart.to_csv(), load_table(name).rules)
    assert again == chart == pickle.loads(pickle.dumps(chart))
    assert hash(again) == hash(chart)


def test_the_chart_of_a_table_without_splits_never_splits_elsewhere(tmp_path):
    unsplit, path = Rules(max_hands=1), tmp_path / "chart.csv"
    path.write_text(basic_chart(unsplit).to_csv(), encoding="utf-8")
    assert edge(Rules(), read_chart(path, Rules())) == pytest.approx(edge(unsplit, "basic"))
