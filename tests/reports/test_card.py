from matplotlib.text import Text

from upcard import Move, load_table
from upcard.counting import I18, SYSTEMS, Count, IndexPlay
from upcard.reports.chart.layout import lay_out
from upcard.reports.chart.picture import card_figure
from upcard.solver.study import basic_chart
from upcard.strategy.rows import Row

BETS = [("-1 or less", "sit out"), ("0 to +1", "$10"), ("+2 or more", "2 × $100")]


def laid_out(table, plays=I18, system="hilo"):
    return lay_out(load_table(table), basic_chart(table), plays, BETS, Count(SYSTEMS[system]))


def indices_of(layout):
    return {
        f"{line.label} v {heading}": " ".join(square.indices)
        for block in layout.parts[0].blocks
        for line in block.lines
        for heading, square in zip(block.headings, line.squares, strict=True)
        if square.indices
    }


def test_each_index_is_marked_in_its_own_cell_as_a_departure_from_it():
    layout = laid_out("vegas")
    assert indices_of(layout) == {
        **{"9 v 2": "D≥1", "9 v 7": "D≥3", "10 v 10": "D≥4", "10 v A": "D≥4", "11 v A": "D≥1"},
        **{"12 v 2": "S≥3", "12 v 3": "S≥2", "12 v 4": "H<0", "12 v 5": "H<-2", "12 v 6": "H<-1"},
        **{"13 v 2": "H<-1", "13 v 3": "H<-2", "15 v 10": "S≥4", "16 v 9": "S≥5", "16 v 10": "S≥0"},
        **{"5,5 v 10": "D≥4", "5,5 v A": "D≥4", "T,T v 5": "P≥5", "T,T v 6": "P≥4"},
    }
    assert "Take insurance at +3 or more." in layout.notes
    assert "surrender" not in " ".join(layout.notes)  # vegas has none


def test_a_cell_can_hold_a_surrender_and_a_stand():
    marked = indices_of(laid_out("atlantic"))
    assert (marked["14 v 10"], marked["15 v A"]) == ("R≥3", "R≥1")
    assert marked["15 v 10"] == "R≥0 S≥4"


def test_a_play_that_stops_surrendering_is_not_marked_as_one_for_a_kept_hand():
    stops = IndexPlay(Row("hard", 17), 1, 2, Move.STAND, Move.SURRENDER)
    kept = IndexPlay(Row("hard", 16), 1, 3, Move.STAND, Move.HIT)
    marked = indices_of(laid_out("6D H17 DAS LS", [stops, kept]))
    assert marked == {"16 v A": "S≥3", "17 v A": "R<2"}


def test_a_play_that_no_cell_can_hold_is_written_out():
    play = IndexPlay(Row("hard", 16, 3), 10, -2, Move.STAND, Move.HIT)
    layout = laid_out("vegas", [play])
    assert not indices_of(layout) and f"{play}." in layout.notes


def test_only_a_player_who_does_not_count_is_told_never_to_insure():
    never = "Never take insurance."
    assert never in lay_out(load_table("vegas"), basic_chart("vegas")).notes
    assert never not in laid_out("vegas", ()).notes


def test_the_tags_say_where_the_count_starts_and_which_sevens_count():
    _, tags = laid_out("vegas", (), "red7").strips
    assert tags.boxes == [
        ("2, 3, 4, 5, 6, red 7", "+1"),
        ("8, 9, black 7", "0"),
        ("10, A", "-1"),
        ("Start at", "-12"),
    ]


def test_the_bets_are_in_the_charts_own_panel():
    table, chart = load_table("vegas"), basic_chart("vegas")
    with_bets = card_figure(table, chart, I18, BETS, Count())
    words = "|".join(text.get_text() for text in with_bets.findobj(Text))
    assert "-1 or less|sit out|0 to +1|$10|+2 or more|2 × $100" in words
    assert with_bets.get_figwidth() == card_figure(table, chart, I18).get_figwidth()


def test_a_card_says_that_doubling_comes_before_standing():
    stand = IndexPlay(Row("soft", 18), 4, 0, Move.STAND, Move.HIT)
    double = IndexPlay(Row("soft", 18), 4, -3, Move.DOUBLE, Move.HIT)
    layout = laid_out("vegas", [stand, double])
    assert indices_of(layout) == {"18 v 4": "H<-3 H<0"}
    assert "Doubling comes before standing" in " ".join(layout.notes)
    assert "Doubling" not in " ".join(laid_out("vegas").notes)


def test_an_index_for_three_cards_is_not_taken_for_longer_hands_too():
    layout = laid_out("hp48", [IndexPlay(Row("hard", 15, 3), 10, 2, Move.STAND, Move.HIT)])
    assert "An index under “3 or more cards” is for exactly 3." in layout.notes
