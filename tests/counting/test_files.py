"""Ramps, tags and index files, as people write them."""

import csv
from contextlib import suppress
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.writing import FILES, joined, write_xlsx
from tests.support import ROOT, examples
from upcard import BadInput, Move, Rules, load_table
from upcard.counting import (
    I18,
    SYSTEMS,
    Count,
    IndexPlay,
    Ramp,
    Step,
    index_notes,
    indices_csv,
    load_indices,
    load_ramp,
    load_system,
    parse_ramp,
    parse_system,
)
from upcard.strategy.files.reading import read_chart
from upcard.strategy.rows import Row

HEADER = "kind,hand,upcard,index,play,otherwise\n"
JUNK = st.text("0123456789+-−.,:;=/ ½ATe\n\x00", max_size=30) | st.text(max_size=10)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "mine.csv"
        path.write_bytes(text.encode())
        return path

    return save


def test_a_ramp_is_one_below_its_first_step():
    ramp = parse_ramp("1:2,2:4,4:12")
    assert [ramp.units(count) for count in range(-1, 6)] == [1, 1, 2, 4, 4, 12, 12]


RAMP = parse_ramp("1:2,2:4,3:8,4:12")


@pytest.mark.parametrize(
    "text",
    [
        (FILES / "ramp.csv").read_text("utf-8"),
        "1,2\n2,4\n3,8\n4,12",
        "1:2,2:4,3:8,4:12",
        "My bets\n\nBet ($);Units;TC\n10;1;below 1\n20;2x;1\n40;4;2\n80;8;3\n120;12 units;4+",
        "True count,≤0,1,2,3,4+\nUnits,1,2,4,8,12",
        "Conteo,Apuesta\nTC 1,2\nTC 2,4\nTC 3,8\n4 to 9,12",
        "TC +1: 2\nTC +2: 4\n3 -> 8\n4 = 12",
        "From,To,Units,Hands\n1,1,2,1\n2,2,4,1\n3,3,8,1\n4,99,12,1",
    ],
    ids=range(8),
)
def test_a_ramp_in_any_layout(saved, text):
    assert load_ramp(saved(text)) == RAMP


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Count,Bet\n1,$25", "line 2: .* is money"),
        ("Count,Bet ($)\n1,25", "line 2: 'Bet ...' is money"),
        ("Count,Units\n1,1.000", "line 2: .* two ways"),
        ("Count,Units\n1,2\ntwo,4", "line 3: 'two' is not a count"),
        ("Count,Units\n1,2\n2,", "line 3: '2' is not understood"),
        ("1,2,50\n2,4,100", "line 1: Two columns could be the bet"),
        ("Count,Units,Hands\n1,2,1\n2,4,4", "line 3: A step plays 1 to 3 hands"),
        ("Count,Units", "has no bets"),
        ("Count,Units\n<=-2,leave\n2,4", "line 2: A ramp does not say when to leave"),
        ("Count,Units\n1,2\n2,4 (x2)", "line 3: The hands in .* are unclear"),
        ("Count,Units\n1,2\n2,4 (both hands)", "line 3: The hands in .* are unclear"),
        ("Count,Units,Notes\n1,2,\n2,4,play two hands", "line 3: Put 'play two hands' in a col"),
    ],
)
def test_a_bad_ramp_file(saved, text, message):
    with pytest.raises(BadInput, match=message):
        load_ramp(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "TC,Units,Hands\n2,4,2\n3,6,3\nbelow 0,sit out,\n0 to 1,min,",
        "TC,Bet per hand,Total bet,Spots\nnegative,0,0,0\n0,1,1,\n2,4,8,2\n3+,6,18,3 spots",
        "TC,Bet\n<0,don't play\nzero,1 unit\n2,2 hands of 4\nat or above 3,6 units (3 spots)",
        "TC,<0,0,2,3\nUnits,0,1,2x4,3 × 6",
        "<0:0 0:1 2:2x4 3:3x6",
        "TC,Bet\n<0,0\n0,1\n2,4 (two hands)\n3,three spots of 6",
    ],
    ids=range(6),
)
def test_a_ramp_with_spots(saved, text):
    assert str(load_ramp(saved(text))) == "-99:0,0:1,2:2x4,3:3x6"


def test_a_typed_step_may_give_its_spots():
    ramp = parse_ramp("1:2, 2: 2 x 4.5")
    assert [(ramp.spots(count), ramp.units(count)) for count in (1, 2)] == [(1, 2), (2, 4.5)]
    assert parse_ramp(str(ramp)) == ramp


def test_only_a_table_of_large_bets_is_taken_for_dollars(saved):
    ramp = parse_ramp("0:10,2:40")
    assert load_ramp({0: 10, 2: 40}) == load_ramp(saved("TC,Units\n0,10\n2,40")) == ramp
    with pytest.raises(BadInput, match="look like dollars"):
        load_ramp(pd.DataFrame({"TC": [-1, 0, 2], "Bet": [0, 10, 40]}))


def test_a_ramp_may_be_a_function_of_the_count():
    assert load_ramp(lambda count: min(max(1, 2 * count), 6)) == parse_ramp("1:2,2:4,3:6")
    assert load_ramp(lambda count: "2x4" if count > 1 else 1.0, -1) == parse_ramp("2:2x4", -1)
    with pytest.raises(BadInput, match="at a count of -99: A bet is from 0 units"):
        load_ramp(lambda count: count)
    with pytest.raises(BadInput, match="at a count of 0: ZeroDivisionError"):
        load_ramp(lambda count: abs(1 / count))


def test_a_short_ramp_across_the_page(saved):
    assert load_ramp(saved("TC,1,2\nBet,2,4")) == parse_ramp("1:2,2:4")


def test_a_ramp_from_a_dict_or_a_list():
    steps = {1: 2, 2: 4.0, 3: "8", "4+": 12}
    assert load_ramp(steps) == load_ramp(list(steps.items())) == load_ramp(RAMP) == RAMP
    with pytest.raises(BadInput, match="The ramp, row 1"):
        load_ramp([1, 2, 4, 8])


def test_where_the_first_step_sits_out_so_does_every_lower_count():
    assert [parse_ramp("0:0,1:2,2:4").units(count) for count in (-100, -1, 0, 1)] == [0, 0, 0, 2]
    assert [parse_ramp("<=0:2,1:4").units(count) for count in (-100, 0, 1)] == [2, 2, 4]


def test_sitting_out():
    assert [parse_ramp("1:2", -1).units(count) for count in (-2, -1, 1)] == [0, 1, 2]


@pytest.mark.parametrize(
    "text", ["2:4,-1:1.5", " −1 : 1½ ; +2 = 4 ", "-1:3/2 2+:4.0,", "-1:1.5\n2:4"]
)
def test_a_ramp_however_it_is_typed(text):
    assert parse_ramp(text) == Ramp((Step(-1, Fraction(3, 2)), Step(2, 4)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1:2,2", "The ramp, entry 2, '2': The bet is missing"),
        ("1:2,1:4", "entry 2,.* already has another bet"),
        ("1:-2", "from 0 units"),
        ("1:nan", "not a number of units"),
        ("1.5:2", "Write a whole number"),
        ("100:2", "from -99 to 99"),
        ("1:2," * 2000, "too long"),
    ],
)
def test_a_bad_ramp(text, message):
    with pytest.raises(BadInput, match=message):
        parse_ramp(text)


@given(st.dictionaries(st.integers(-99, 99), st.integers(0, 10**6), max_size=9))
def test_a_ramp_reads_back(steps):
    ramp = Ramp(tuple(sorted(Step(count, Fraction(units, 100)) for count, units in steps.items())))
    assert parse_ramp(str(ramp)) == ramp


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hi-Lo", "hilo"),
        ("Zen Count", "zen"),
        ("Knock-Out", "ko"),
        ([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], "hilo"),
        ({"A": -1, "2-7": 1, 8: 0, 9: 0.0, 10: -1, "K": -1}, "ko"),
        ([(11, -1), ("2-7", 1), ("8-9", 0), ("T", -1)], "ko"),
        ("Hi-Opt I", "hiopt1"),
        ("Red Seven", "red7"),
        ("Hi-Opt II + aces", "hiopt2+aces"),
        ("omega 2 with an ace side count", "omega2+aces"),
        ("omega ii", "omega2"),
        ("Wong Halves", "halves"),
        ("-1,1,1,1,1,1,0,0,0,-1.00E+00", "hilo"),
        ("a=-1, 2-7=+1, 8-9=0, 10-K=−1", "ko"),
        ("-1 ½ 1 1 1½ 1 .5 0 -1/2 -1", "halves"),
    ],
)
def test_a_system_however_it_is_typed(text, name):
    assert load_system(text) == SYSTEMS[name]


@pytest.mark.parametrize("scale", [2, 3, 7, 128])
@given(st.lists(st.integers(-100, 100), min_size=10, max_size=10).filter(any))
def test_tags_read_back(scale, steps):
    tags = tuple(Fraction(step, scale) for step in steps)
    assert parse_system(SYSTEMS["hilo"]._replace(tags=tags).spelled).tags == tags


def test_tags_from_a_spreadsheet(saved):
    path = saved("\ufeffMy count\r\n\r\nCard;Tag\r\nAce;0\r\n2-8;0\r\n9;-0,5\r\n10;-1\r\nK;-1\r\n")
    assert load_system(path).tags == (0,) * 8 + (-0.5, -1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hiloo", "Did you mean hilo"),
        ("0 0 0 1 0 0 0 0 0 -1", "seem to start from the two"),
        ("-1 1 1 1 1 1 0 0 oops 0 -1", "Ten tags are needed"),
        ("1,1,1", "Ten tags are needed"),
        ("1 1 1 1 1 0 0 0 -1 -1", "seem to start from the two"),
        ("0 1 1 1 1 0 0 0 -1 0", "seem to start from the two"),
        ("A:-1 2-6:1 T:-1", "no tag for 7, 8 or 9"),
        ("A:-1 2-9:1 T:-1 K:-2", "entry 4,.* already has another tag"),
        ("A:x 2-T:1", "entry 1,.* is not a tag"),
        ("A-T:0", "nothing to count"),
        ("A:0.001 2-T:1", "too large or too fine"),
        ("missing.csv", "Cannot read missing.csv"),
    ],
)
def test_bad_tags(text, message):
    with pytest.raises(BadInput, match=message):
        load_system(text)


ZEN = [*zip([*range(2, 11), "A"], [1, 1, 2, 2, 2, 1, 0, 0, -2, -1], strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        (FILES / "tags-across.csv").read_text("utf-8"),
        (FILES / "tags-down.csv").read_text("utf-8"),
        joined(ZEN),
        joined(zip(*ZEN, strict=True), "\t"),
        joined((tag, card) for card, tag in ZEN),
        joined(ZEN, ": "),
        "Rank,Value,Zen\n" + joined((card, 11 if card == "A" else card, tag) for card, tag in ZEN),
        'Count,2-3,4 to 6,7,"8, 9","10, J, Q, K",Ace\nZen,+1,+2,+1,0,−2,−1',
        "Cards;Count\n2,3,7;1\n4-6;2\n8-9;0\nTens;-2\nAces;-1\nTotal;0",
        "+2: 4 5 6\n+1: 2 3 7\n0: 8 9\n-1: A\n-2: T J Q K",
        joined(row for row in ZEN if row[1]),
        joined(zip(*((card, tag or "") for card, tag in ZEN), strict=True)),
        "Card,Tag\n2-3,plus 1\n4-6,2\n7,1\n8-9,zero\n10,minus 2\nA,-1",
        "Low cards (2-3),1\n4-6,2\n7,1\nNeutral (8-9),0\nHigh (10-K),-2\nAce,-1",
        SYSTEMS["zen"].spelled,
    ],
    ids=range(15),
)
def test_tags_in_any_layout(saved, text):
    assert load_system(saved(text)) == SYSTEMS["zen"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*ZEN[:9], (11, -2), (12, -2), (13, -2), (14, -1)], "line 11: '12' is not a card"),
        (zip(*ZEN, ("BC", 0.96), strict=True), "column 11: 'BC' is not a card"),
        ([("2-6", 1), (7, "1 (red only)"), ("8-9", 0), ("10-A", -1)], "line 2: .* colour"),
    ],
)
def test_what_is_no_card_among_the_tags_is_refused(saved, rows, message):
    with pytest.raises(BadInput, match=message):
        load_system(saved(joined(rows)))


@pytest.mark.parametrize("left_out", [{7, 8, 9}, {8}])
def test_a_card_left_out_of_a_file_is_0_only_if_that_is_sure(saved, left_out):
    with pytest.raises(BadInput, match="has no tag for"):
        load_system(saved(joined(row for row in ZEN if row[0] not in left_out)))


def test_a_file_of_several_systems_is_not_guessed(saved):
    text = (FILES / "tags-across.csv").read_text("utf-8") + "KO,1,1,1,1,1,1,0,0,-1,-1"
    with pytest.raises(BadInput, match="Keep only 'Zen Count' or 'KO'"):
        load_system(saved(text))


def test_one_workbook_can_hold_tags_a_ramp_and_indices(tmp_path):
    names = {"Tags": "tags-across", "Bets": "ramp", "Indices": "indices"}
    sheets = {
        sheet: list(csv.reader((FILES / f"{name}.csv").read_text("utf-8").splitlines()))
        for sheet, name in names.items()
    }
    path = write_xlsx(tmp_path / "mine.xlsx", sheets)
    assert load_system(path) == SYSTEMS["zen"]
    assert load_ramp(path) == RAMP
    assert set(load_indices(path)) == set(EIGHTEEN)


def test_a_bad_tag_file_names_the_line(saved):
    with pytest.raises(BadInput, match=r"line 3: 'one' is not a tag"):
        load_system(saved("card,tag\nA,-1\n2,one\n"))


def test_indices_read_back(saved):
    plays = (*I18, IndexPlay(Row("soft", 18, 3), 1, -4, Move.HIT, Move.STAND))
    assert load_indices(saved(indices_csv(plays))) == plays
    assert load_indices(saved(indices_csv(I18))) == load_indices("I18") == I18


def test_insurance_may_name_both_its_moves_with_only_spaces_between(saved):
    assert load_indices(saved("Insurance 3 insure decline")) == I18[:1]


def test_indices_from_a_spreadsheet(saved):
    lines = [HEADER.title().strip(), "Insurance,,,+3,,", ",,,,,", "Hard,16,10,0.0,S,H"]
    text = "\r\n".join(lines).replace(",", ";").replace(".", ",")
    assert load_indices(saved("\ufeffMy plays\r\nDecks;6\r\n" + text)) == I18[:2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hard,16,T,1,stand,hit", "Line 2 already has 16 v T"),
        ("hard,22,T,0,stand,hit", "not a hand"),
        ("hard,15,Z,0,stand,hit", "not a card"),
        ("hard,15,T,,stand,hit", "under 'index' is empty"),
        ("pair,T,T,high,split,stand", "'high' is not a count"),
        ("insurance,,A,,insure,decline", "under 'index' is empty"),
        ("hard,15,T,1.5,stand,hit", "Write a whole number"),
        ("hard,15,T,0,sty,hit", "not a move"),
        (",10-6,T,0,stand,hit", "two cards, or a range"),
        ("hard,15 (3+ cards),T,0,stand,hit", "one number of cards"),
        ("hard,11,A,1+ (S17) / -1+ (H17),double,hit", "not a count"),
        ("hard,15,T,0,hit,hit", "the same on both sides"),
        ("hard,14,T,0,split,hit", "Only a pair"),
        ("hard,14,A,0,insure,decline", "kind 'insurance'"),
        ("insurance,,T,3,insure,decline", "against an ace"),
    ],
)
def test_a_bad_index_file_names_the_line(saved, line, message):
    with pytest.raises(BadInput, match=f"line 3: .*{message}"):
        load_indices(saved(f"{HEADER}hard,16,T,0,stand,hit\n{line}\n"))


def test_a_running_count_is_an_index_only_where_it_is_not_divided(saved):
    path = saved(f"{HEADER}hard,16,T,RC>0,stand,hit")
    assert load_indices(path, Count(SYSTEMS["ko"]))[0].index == 1
    with pytest.raises(BadInput, match="line 2: This index is a running count"):
        load_indices(path, Count(SYSTEMS["hilo"]))


def test_indices_for_another_system_are_refused(saved):
    path = saved(indices_csv(I18, Count(SYSTEMS["hilo"])))
    assert load_indices(path, Count(SYSTEMS["hilo"])) == I18
    with pytest.raises(BadInput, match="line 2: This play is for the system 'hilo'"):
        load_indices(path, Count(SYSTEMS["ko"]))


def test_a_side_count_shares_its_systems_indices_but_another_start_does_not(saved):
    path = saved(indices_csv(I18, Count(SYSTEMS["hiopt2"])))
    assert load_indices(path, Count(SYSTEMS["hiopt2+aces"])) == I18
    path = saved(indices_csv(I18, from_ten := Count(SYSTEMS["ko"], start=10)))
    assert load_indices(path, from_ten) == I18
    with pytest.raises(BadInput, match=r"Use .*--start-count 10"):
        load_indices(path, Count(SYSTEMS["ko"]))


def test_indices_for_the_usual_start_are_refused_with_another(saved):
    ko = SYSTEMS["ko"]
    path = saved(indices_csv(I18, Count(ko)))
    assert load_indices(path, Count(ko, start=-20)) == I18
    with pytest.raises(BadInput, match=r"from -20, but .* from 0\. Use .*--start-count -20"):
        load_indices(path, Count(ko, start=0))
    assert load_indices(saved(indices_csv(I18, Count(ko, start=-20))), Count(ko)) == I18


@pytest.mark.parametrize(
    ("line", "play"),
    [
        ("Stand 16 vs 10 at 0 or higher", "16 v T: stand at 0 or more, else hit"),
        ("- 12 v 4: hit below 0", "12 v 4: stand at 0 or more, else hit"),
        ("1. 16 vs 10 0", "16 v T: stand at 0 or more, else hit"),
        ("Split tens against a six at +4", "T,T v 6: split at +4 or more, else stand"),
        ("Take insurance at +3", "insurance: insure at +3 or more, else decline"),
        ("Fab 4\n14 v 10: 3", "14 v T: surrender at +3 or more, else hit"),
        ("14 v 10,3 (surrender)", "14 v T: surrender at +3 or more, else hit"),
        ("14 v 10 (surrender),3", "14 v T: surrender at +3 or more, else hit"),
        ("13 v 2,at or below -2,Hit (else stand)", "13 v 2: stand at -1 or more, else hit"),
        ("16 v 10 (3 cards),0,Stand (S17)", "16 of 3 cards v T: stand at 0 or more, else hit"),
        ("Hand,Index\nInsurance,never", "insurance: insure at +99 or more, else decline"),
    ],
)
def test_remarks_and_plain_words_in_a_play(saved, line, play):
    assert list(map(str, load_indices(saved(line)))) == [play]


def test_i18_is_for_hilo_at_ordinary_blackjack():
    for source in ("i18", I18):
        for system in ("ko", "zen"):
            with pytest.raises(BadInput, match="Hi-Lo's numbers"):
                load_indices(source, Count(SYSTEMS[system]), Rules())
        for table in ("spanish", "freebet", "exposure"):
            with pytest.raises(BadInput, match="ordinary blackjack"):
                load_indices(source, Count(), load_table(table).rules)
    assert index_notes("i18", Count(), Rules()) == []
    assert "another table" in index_notes("i18", Count(), Rules(decks=1))[0]


def test_a_file_records_its_convention_and_its_table(saved):
    single, exact = load_table("single"), Count(deck_estimate="exact")
    path = saved(indices_csv(I18, exact, single))
    assert load_indices(path, exact, single.rules) == load_indices(path, exact, Rules()) == I18
    assert index_notes(path, exact, single.rules) == []
    assert "another table, 'single' (decks=1 " in index_notes(path, exact, Rules())[0]
    for other in (Count(), Count(deck_estimate="exact", rounding="round")):
        with pytest.raises(BadInput, match="Use --deck-estimate exact --rounding floor"):
            load_indices(path, other, single.rules)


def test_a_file_that_records_nothing_is_taken_as_it_is(saved):
    path, count = saved(indices_csv(I18)), Count(SYSTEMS["zen"], "exact")
    assert load_indices(path, count, Rules(decks=1)) == I18
    assert index_notes(path, count, Rules(decks=1)) == []


def test_ones_own_tags_are_recorded_in_full(saved):
    own, other = (load_system(f"A:-1 2-4:0 5:{tag} 6-T:0") for tag in (1, 2))
    path = saved(indices_csv(I18, Count(own)))
    assert load_indices(path, Count(own)) == I18
    with pytest.raises(BadInput, match="is for the system"):
        load_indices(path, Count(other))


def test_indices_by_upcard_are_refused_where_the_dealer_shows_both(saved):
    with pytest.raises(BadInput, match="shows both cards"):
        load_indices(saved(indices_csv(I18[1:])), Count(), load_table("exposure").rules)


def test_a_bare_index_against_both_cards_is_refused_where_the_dealer_shows_one():
    with pytest.raises(BadInput, match="shows one card"):
        load_indices([("Hand", "Dealer", "Index"), (16, "hard 12", 0)], Count(), Rules(), CHART)


def test_the_variations_rows_and_columns_read_back(saved):
    plays = (
        IndexPlay(Row("hard", 14, 2, "spades"), 4, 2, Move.STAND, Move.HIT),
        IndexPlay(Row("rescue", 16), 10, 3, Move.STAND, Move.SURRENDER),
        IndexPlay(Row("doubled soft", 18), 4, 1, Move.DOUBLE, Move.STAND),
        IndexPlay(Row("pair", 9, free=True), "soft 13", 1, Move.SPLIT, Move.STAND),
        IndexPlay(Row("hard", 12, 4), "hard 10", -1, Move.STAND, Move.HIT),
    )
    assert load_indices(saved(indices_csv(plays))) == plays


CHART = read_chart(ROOT / "tests" / "reference" / "chart_6d_s17_das_ls.csv")
EIGHTEEN = I18[:18]


def name(play):
    return play.label.replace("T", "10").replace(" v ", " vs. ").title()


def hand(play):
    return name(play).split(" Vs. ") if play.row else ["Insurance", ""]


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Order", "Play", "Index"],
            *([n, name(p), f"{p.index:+}"] for n, p in enumerate(EIGHTEEN, 1)),
        ],
        [
            ["TC", "Do", "Against", "Holding"],
            *([f">= {p.index}", p.move, *hand(p)[::-1]] for p in EIGHTEEN),
        ],
        [["Mano", "Banca", "Conteo", "Jugada"], *([*hand(p), p.index, p.move] for p in EIGHTEEN)],
        [[name(p), f"<{p.index}", p.otherwise] for p in EIGHTEEN],
        [
            ["Situation", "True count", "Basic strategy", "Deviation", "Notes"],
            *([name(p), p.index, p.otherwise, p.move, "See page 3"] for p in EIGHTEEN),
        ],
        [
            ["hand", "dealer", "direction", "threshold", "action"],
            *([*hand(p), "<=", p.index - 1, p.otherwise] for p in EIGHTEEN),
        ],
        [
            ["hand", "dealer", "comparison", "threshold", "action"],
            *([*hand(p), "lt", p.index, p.otherwise] for p in EIGHTEEN),
        ],
        [
            ["Hand", "Dealer", "Index", "TC < index", "TC >= index"],
            *([*hand(p), p.index, p.otherwise, p.move] for p in EIGHTEEN),
        ],
        [
            ["Hand", "Dealer", "Index", "Play at or below"],
            *([*hand(p), p.index - 1, p.otherwise] for p in EIGHTEEN),
        ],
        [["Situation", "Action"], *([name(p), f"{p.move} at {p.index} or more"] for p in EIGHTEEN)],
        [["Deviation", "Index"], *([f"{p.move} {name(p)}", p.index] for p in EIGHTEEN)],
        [
            ["Hand", *range(2, 11), "A"],
            [16, *"SSSSSHH", "5+", "0+", "H"],
            [15, *[""] * 8, 4],
            [13, "S>=-1", "H<-2"],
            [12, 3, 2, "-1-", -2, -1],
            [11, *[""] * 9, 1],
            [10, *[""] * 8, 4, 4],
            [9, 1, "", "", "", "", 3],
            ["T,T", "", "", "", 5, 4],
            ["Take insurance at 3+"],
        ],
    ],
    ids=range(12),
)
def test_indices_in_any_layout(saved, rows):
    path = saved(joined(rows))
    assert set(load_indices(path, Count(), Rules(), CHART)) == set(EIGHTEEN)


def test_the_reference_indices_are_the_illustrious_18():
    for chart in (None, CHART):
        assert set(load_indices(FILES / "indices.csv", Count(), Rules(), chart)) == set(EIGHTEEN)


@pytest.mark.parametrize(
    "text",
    [
        "Hand,Dealer,Index\n10,10,6,4\n10,10,4\n9,7,3",
        "Hand,Dealer,Index,Notes\n10,10,6,4,rare\n10,10,4.0E+00\n9,7,3",
        "10,10,6,4,Split\n10,10,4,Double\n9,7,3,Double",
    ],
)
def test_a_pair_without_its_quotes_is_not_taken_for_a_total(saved, text):
    plays = [(play.label, play.index, play.move) for play in load_indices(saved(text))]
    assert plays == [("T,T v 6", 4, "split"), ("10 v T", 4, "double"), ("9 v 7", 3, "double")]


def test_a_key_beside_the_plays_is_passed_over(saved):
    text = "Hand,Dealer,Index,Play,,Key\nTT,6,4,P,,+,at or above\n10,10,4,D,,-,at or below\n9,7,3,D"
    plays = [(play.label, play.index, play.move) for play in load_indices(saved(text))]
    assert plays == [("T,T v 6", 4, "split"), ("10 v T", 4, "double"), ("9 v 7", 3, "double")]


def test_a_bare_index_doubles_a_soft_hand_against_a_weak_card(saved):
    (play,) = load_indices(saved("Hand,Dealer,Index\nA8,6,1"))
    assert str(play) == "soft 19 v 6: double at +1 or more, else stand"


def test_a_heading_can_name_the_move(saved):
    rows = [["Fab 4"], ["Play", "Index"], *([name(play), play.index] for play in I18[18:])]
    assert load_indices(saved(joined(rows))) == I18[18:]
    with pytest.raises(BadInput, match="Which move is the index of hard 14 for"):
        load_indices(saved(joined(rows[1:])))
    assert load_indices(saved(joined([["Hand", "Surrender at"], *rows[2:]]))) == I18[18:]


def test_two_columns_of_indices_are_not_chosen_between(saved):
    with pytest.raises(BadInput, match="Two columns could be the index"):
        load_indices(saved("Hand,Dealer,Hi-Lo,Zen,Play\n16,10,0,0,Stand\n15,10,4,6,Stand"))


def test_the_chart_supplies_the_other_move(saved):
    path = saved("Hand,Dealer,Index,Play\n9,3,-2-,Hit\nA7,3,<-2,Stand\n88,T,6+,Stand\nA8,6,1+,D")
    assert [str(play) for play in load_indices(path, Count(), Rules(), CHART)] == [
        "9 v 3: double at -1 or more, else hit",
        "soft 18 v 3: double at -2 or more, else stand",
        "8,8 v T: stand at +6 or more, else split",
        "soft 19 v 6: double at +1 or more, else stand",
    ]


def test_a_bare_index_for_a_low_counts_move_is_not_guessed(saved):
    with pytest.raises(BadInput, match="line 2: Is it hit at -1 and below, or only below -1"):
        load_indices(saved("Hand,Dealer,Index,Play\n13,2,-1,Hit"))


@pytest.mark.parametrize(
    "plays",
    [
        {"insurance": 3, "16 v T": (0, "stand")},
        {("insurance", "A"): 3, (16, 10): (0, Move.STAND)},
        [("insurance", "A", 3, "insure", "decline"), (16, 10, 0, "stand", "hit")],
        [
            {"hand": "insurance", "index": 3},
            {"hand": 16, "upcard": 10, "index": 0, "play": "stand"},
        ],
    ],
)
def test_indices_from_a_dict_or_a_list(plays):
    assert load_indices(plays) == I18[:2]


@pytest.mark.parametrize(
    ("load", "name"), [(load_ramp, "ramp"), (load_system, "tags-down"), (load_indices, "indices")]
)
def test_a_data_frame_or_its_records_read_like_the_file(load, name):
    frame = pd.read_csv(path := FILES / f"{name}.csv")
    assert load(frame) == load(frame.to_dict("records")) == load(path)


def test_keys_may_be_grouped_or_nested():
    assert load_system({range(2, 7): 1, (7, 8, 9): 0, (10, "A"): -1}) == SYSTEMS["hilo"]
    assert load_indices({12: {2: 3, 3: 2}}) == load_indices({(12, 2): 3, (12, 3): 2})


def test_too_many_indices(saved):
    with pytest.raises(BadInput, match="the limit is 5,000"):
        load_indices(saved(HEADER + "hard,4-21,2-A,0,stand,hit\n" * 30))


def test_no_indices(saved):
    with pytest.raises(BadInput, match="has no index plays"):
        load_indices(saved(HEADER))
    with pytest.raises(BadInput, match="Use i18"):
        load_indices("i19")


@given(JUNK)
def test_junk_is_read_or_refused(text):
    with suppress(BadInput):
        assert parse_ramp(text).units(0) >= 0
    with suppress(BadInput):
        assert len(load_system(text).tags) == 10


@given(st.integers(0, 5), JUNK)
def test_junk_in_any_cell_is_read_or_refused(tmp_path, column, junk):
    cells = ["pair", "8", "T", "1", "surrender", "split"]
    cells[column] = junk
    path = tmp_path / "junk.csv"
    path.write_text(HEADER + ",".join(cells), encoding="utf-8")
    with suppress(BadInput):
        plays = load_indices(path)
        assert len(plays) == 1 or (plays and column in (1, 2))  # a hand or a card may be a range


@settings(max_examples=examples(60))
@given(
    st.sampled_from(["ramp", "tags-across", "tags-down", "indices"]),
    st.floats(0, 1),
    st.integers(0, 9),
    JUNK,
)
def test_a_damaged_file_is_read_or_refused(tmp_path, name, where, cut, junk):
    text, path = (FILES / f"{name}.csv").read_text("utf-8"), tmp_path / "damaged.csv"
    at = int(where * len(text))
    path.write_text(text[:at] + junk + text[at + cut :], encoding="utf-8", errors="replace")
    for load in (load_ramp, load_system, load_indices):
        try:
            assert load(path)
        except BadInput as error:
            assert str(path) in str(error)
