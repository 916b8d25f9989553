"""Ramps, tags and index files, as people write them."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, Move
from upcard.counting import (
    I18,
    SYSTEMS,
    IndexPlay,
    Ramp,
    indices_csv,
    load_indices,
    load_system,
    parse_ramp,
    parse_system,
)
from upcard.strategy.chart import Row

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


def test_sitting_out():
    assert [parse_ramp("1:2", -1).units(count) for count in (-2, -1, 1)] == [0, 1, 2]


@pytest.mark.parametrize(
    "text", ["2:4,-1:1.5", " −1 : 1½ ; +2 = 4 ", "-1:3/2 2+:4.0,", "-1:1.5\n2:4"]
)
def test_a_ramp_however_it_is_typed(text):
    assert parse_ramp(text) == Ramp(((-1, Fraction(3, 2)), (2, 4)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1:2,2", "Entry 2 of the ramp, '2': Write count:units"),
        ("1:2,1:4", "Entry 2 .* already has another bet"),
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
    ramp = Ramp(tuple(sorted((count, Fraction(units, 100)) for count, units in steps.items())))
    assert parse_ramp(str(ramp)) == ramp


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Hi-Lo", "hilo"),
        ("Hi-Opt I", "hiopt1"),
        ("omega ii", "omega2"),
        ("Wong Halves", "halves"),
        ("-1,1,1,1,1,1,0,0,0,-1.00E+00", "hilo"),
        ("a=-1, 2-7=+1, 8-9=0, 10-K=−1", "ko"),
        ("-1 ½ 1 1 1½ 1 .5 0 -1/2 -1", "halves"),
    ],
)
def test_a_system_however_it_is_typed(text, name):
    assert load_system(text) == SYSTEMS[name]


@given(st.lists(st.integers(-100, 100), min_size=10, max_size=10).filter(any))
def test_tags_read_back(halves):
    tags = tuple(Fraction(half, 2) for half in halves)
    assert parse_system(SYSTEMS["hilo"]._replace(tags=tags).spelled).tags == tags


def test_tags_from_a_spreadsheet(saved):
    path = saved("\ufeffMy count\r\n\r\nCard;Tag\r\nAce;0\r\n2-8;0\r\n9;-0,5\r\n10;-1\r\nK;-1\r\n")
    assert load_system(path).tags == (0,) * 8 + (-0.5, -1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hilow", "Did you mean hilo"),
        ("1,1,1", "Ten tags are needed"),
        ("1 1 1 1 1 0 0 0 -1 -1", "seem to start from the two"),
        ("0 1 1 1 1 0 0 0 -1 0", "seem to start from the two"),
        ("A:-1 2-6:1 T:-1", "no tag for 7, 8 or 9"),
        ("A:-1 2-9:1 T:-1 K:-2", "Entry 4 .* already has another tag"),
        ("A:x 2-T:1", "Entry 1 .* is not a tag"),
        ("A-T:0", "nothing to count"),
        ("A:0.001 2-T:1", "too large or too fine"),
        ("missing.csv", "Cannot read missing.csv"),
    ],
)
def test_bad_tags(text, message):
    with pytest.raises(BadInput, match=message):
        load_system(text)


def test_a_bad_tag_file_names_the_line(saved):
    with pytest.raises(BadInput, match=r"line 3: 'one' is not a tag"):
        load_system(saved("card,tag\nA,-1\n2,one\n"))


def test_indices_read_back(saved):
    plays = (*I18, IndexPlay(Row("soft", 18, 3), 1, -4, Move.HIT, Move.STAND))
    assert load_indices(saved(indices_csv(plays))) == plays
    assert load_indices(saved(indices_csv(I18))) == load_indices("I18") == I18


def test_indices_from_a_spreadsheet(saved):
    lines = [HEADER.title().strip(), "Insurance,,,+3,,", ",,,,,", "Hard,16,10,0.0,S,H"]
    text = "\r\n".join(lines).replace(",", ";").replace(".", ",")
    assert load_indices(saved("\ufeffMy plays\r\n" + text)) == I18[:2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hard,16,T,1,stand,hit", "Line 2 already has 16 v T"),
        ("hard,22,T,0,stand,hit", "not a hard total"),
        ("hard,15,X,0,stand,hit", "not a card"),
        ("hard,15,T,,stand,hit", "under 'index' is empty"),
        ("hard,15,T,1.5,stand,hit", "Write a whole number"),
        ("hard,15,T,0,stay,hit", "not a move"),
        ("hard,15,T,0,hit,hit", "the same on both sides"),
        ("hard,14,T,0,split,hit", "Only a pair"),
        ("hard,14,A,0,insure,decline", "kind 'insurance'"),
        ("insurance,,T,3,insure,decline", "against an ace"),
    ],
)
def test_a_bad_index_file_names_the_line(saved, line, message):
    with pytest.raises(BadInput, match=f"line 3: .*{message}"):
        load_indices(saved(f"{HEADER}hard,16,T,0,stand,hit\n{line}\n"))


def test_indices_for_another_system_are_refused(saved):
    path = saved(indices_csv(I18, SYSTEMS["hilo"]))
    assert load_indices(path, SYSTEMS["hilo"]) == I18
    with pytest.raises(BadInput, match="line 2: This play is for the system 'hilo'"):
        load_indices(path, SYSTEMS["ko"])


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
        assert len(load_indices(path)) == 1
