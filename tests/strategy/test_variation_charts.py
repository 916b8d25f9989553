"""The variations' charts: following them, and laying them out."""

import json
import warnings

import pytest
from msgspec.structs import replace

from upcard import BadInput, Hand, Move, Rules, basic_chart, load_table, parse_cards
from upcard.reports.chart.layout import lay_out
from upcard.reports.chart.picture import card_figure
from upcard.reports.chart.text import chart_lines
from upcard.reports.pictures import _font_with, figure_bytes
from upcard.strategy.chart import Chart
from upcard.strategy.loading import load_policy
from upcard.strategy.rows import Row

HIT, STAND, SURRENDER = Move.HIT, Move.STAND, Move.SURRENDER
VARIATIONS = ["spanish", "freebet", "exposure"]


def held(cards, **keys):
    return Hand(parse_cards(cards), **keys)


@pytest.mark.parametrize(
    ("table", "hand", "dealer", "move"),
    [
        ("spanish", held("9 5"), "6", STAND),
        ("spanish", held("6h 8h"), "6", STAND),
        ("spanish", held("6s 8s"), "6", HIT),
        ("spanish", held("6 8"), "4", HIT),
        ("spanish", held("2 3 4 5"), "4", HIT),
        ("spanish", held("6 5 5", doubled=True), "T", SURRENDER),
        ("spanish", held("6 5 5", doubled=True), "7", STAND),
        ("spanish", held("6 5 5", doubled=True, free_split=True, free_double=True), "T", STAND),
        ("freebet", held("9 8"), "8", STAND),
        ("freebet", held("9 8", split=True, free_split=True), "8", HIT),
        ("exposure", held("T 9"), "T 9", HIT),
        ("exposure", held("T 9"), "T 8", STAND),
    ],
)
def test_following_a_variations_chart(table, hand, dealer, move):
    legal = (STAND, SURRENDER) if hand.doubled else (HIT, STAND)
    assert basic_chart(table).move(hand, held(dealer), legal) is move


@pytest.mark.parametrize("name", VARIATIONS)
def test_a_chart_survives_json_and_is_laid_out_whole_in_80_columns(name):
    chart = basic_chart(name)
    assert Chart.from_data(json.loads(json.dumps(chart.to_data()))) == chart
    layout = lay_out(load_table(name), chart)
    blocks = [block for part in layout.parts for block in part.blocks]
    shown = {(r, c) for b in blocks for line in b.lines for r in line.rows for c in b.columns}
    assert shown == {(row, column) for row in chart.rows for column in chart.columns}
    assert max(map(len, chart_lines(layout, 80))) <= 80


def test_a_possible_bonus_is_a_mark_or_else_a_line_of_its_own():
    table, chart = load_table("spanish"), basic_chart("spanish")
    text = "\n".join(map(str, chart_lines(lay_out(table, chart), 80)))
    assert "14     H  H  S† S‡ S♠ H" in text
    assert "S‡ stand, but hit for a 6-7-8 in one suit" in text
    odd = Chart({**chart.rows, Row("hard", 13, 2, "spades"): [(STAND,)] * 10})
    labels = [line.label for line in lay_out(table, odd).parts[0].blocks[0].lines]
    assert labels[5:10] == ["13", "6,7", "6,7♥♥", "6,7♠♠", "14"]


@pytest.mark.parametrize(
    ("name", "titles"), [("spanish", ["Total"]), ("spanish max_doubles=3", ["Hard", "Soft"])]
)
def test_doubled_totals_are_called_hard_where_the_soft_ones_are_apart(name, titles):
    after_doubling = lay_out(load_table(name), basic_chart(name)).parts[-1]
    assert [block.title for block in after_doubling.blocks] == titles


def test_a_chart_is_checked_against_the_table():
    with pytest.raises(BadInput, match="this dealer shows one card"):
        load_policy(basic_chart("exposure"), Rules(), basic_chart)
    without_bonus = load_policy(basic_chart("spanish"), Rules(), basic_chart)
    assert without_bonus.move(held("6s 8s"), 6, (HIT, STAND)) is STAND
    assert without_bonus.move(held("7 7"), 6, (HIT, STAND, Move.SPLIT)) is Move.SPLIT


def test_a_chinese_title_is_printed_in_a_font_that_has_it():
    if not _font_with("赌"):
        pytest.skip("no font with Chinese is installed")
    table = load_table("ts2068")
    table = replace(table, house=replace(table.house, title="赌场"))
    with warnings.catch_warnings(action="error"):  # Matplotlib warns of each box that it draws
        assert figure_bytes(card_figure(table, basic_chart(table)), "svg")
