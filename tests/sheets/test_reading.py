"""The one reader: every source gives the same cells, and a workbook's formats show in them."""

import json
import sys
from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.writing import joined, rewrite, write_ods, write_xlsx
from tests.support import examples
from upcard import BadInput
from upcard.counting import load_ramp, parse_ramp
from upcard.sheets.reading import read_sheets

ROWS = [["Count", "Units"], ["1", "2"], ["2", "4"]]
RAMP = parse_ramp("1:2,2:4")


def cells(source):
    (sheet,) = read_sheets(source, "The data")
    return [list(line.cells) for line in sheet.lines]


def ods_cell(attributes, text=""):
    paragraph = f"<text:p>{text}</text:p>" if text else ""
    return f"<table:table-cell {attributes}>{paragraph}</table:table-cell>"


@pytest.fixture
def xlsx(tmp_path):
    return lambda rows, **keys: write_xlsx(tmp_path / "mine.xlsx", {"Sheet1": rows}, **keys)


@pytest.fixture
def ods(tmp_path):
    return lambda rows: write_ods(tmp_path / "mine.ods", {"Sheet1": rows})


def test_every_source_gives_the_same_cells(tmp_path, xlsx, ods):
    records = [{"Count": 1, "Units": 2.0}, {"Count": 2, "Units": 4}]
    (tmp_path / "mine.csv").write_text(joined(ROWS, ";"), encoding="utf-8-sig")
    (tmp_path / "mine.json").write_text(json.dumps(records))
    files = tmp_path / "mine.csv", tmp_path / "mine.json", xlsx(ROWS), ods(ROWS)
    for source in (*files, ROWS, iter(ROWS), records, pd.DataFrame(records)):
        assert cells(source) == ROWS


def test_invisible_characters_go_unless_they_join_others():
    assert cells([["\u200e1\u200b6", "👨\u200d🔬"]]) == [["16", "👨\u200d🔬"]]


def test_a_workbook_shows_its_dates_money_and_errors(xlsx, ods):
    shown = [["2025-01-31", "-$120.5", "€25", "5%", "#REF!", "7"]]
    formats = {"B1": '"$"#,##0.00', "C1": "0 [$€-407]", "D1": "0%", "F1": "[$-409]0"}
    assert (
        cells(xlsx([[date(2025, 1, 31), -120.5, 25, 0.05, "#REF!", 7]], formats=formats)) == shown
    )
    row = [
        ods_cell('office:value-type="date" office:date-value="2025-01-31"', "31 Jan"),
        ods_cell('office:value-type="currency" office:value="-120.5"', "($120.50)"),
        ods_cell('office:value-type="currency" office:value="25"', "25 €"),
        ods_cell('office:value-type="percentage" office:value="0.05"', "5%"),
        ods_cell('table:formula="of:=#REF!" office:value-type="string"', "#REF!"),
        "7",
    ]
    assert cells(ods([row])) == shown


@pytest.mark.parametrize(
    ("row", "formats", "message"),
    [
        ([2, 4], {"B3": "$#,##0"}, r"'\$4' is money"),
        (["#REF!", 4], {}, "'#REF!' is a spreadsheet's error"),
        ([2, "=B2*2"], {}, r"The formula '=B2\*2' has not been worked out"),
        (["=A2+1", "=B2*2"], {}, r"The formula '=A2\+1' has not been worked out"),
        ([date(2025, 1, 2), 4], {}, "'2025-01-02' is a date"),
        ([1e300, 4], {"A3": "yyyy-mm-dd"}, "'#VALUE!' is a spreadsheet's error"),
    ],
)
def test_a_cell_that_is_not_what_it_seems_is_refused(xlsx, row, formats, message):
    with pytest.raises(BadInput, match=f"line 3: {message}"):
        load_ramp(xlsx([*ROWS[:2], row], formats=formats))


def test_a_formulas_stored_0_is_believed_only_if_it_was_worked_out(xlsx):
    def saved(first, second, is_stale):
        path = xlsx([ROWS[0], [1, "=C1"], [2, "=C2"]])
        stored = [
            (f"<f>{cell}</f><v />", f"<f>{cell}</f><v>{value}</v>")
            for cell, value in (("C1", first), ("C2", second))
        ]
        return rewrite(path, *stored, ('fullCalcOnLoad="1"', f'fullCalcOnLoad="{is_stale:d}"'))

    assert load_ramp(saved(2, 4, is_stale=True)) == RAMP
    assert load_ramp(saved(0, 4, is_stale=False)) == parse_ramp("1:0,2:4")
    for first, second, is_stale in [(0, 0, False), (0, 4, True)]:
        with pytest.raises(BadInput, match="line 2: The formula '=C1' has not been worked out"):
            load_ramp(saved(first, second, is_stale))


def test_a_merged_cell_of_an_ods_is_refused_as_empty(ods):
    merged = ods_cell('table:number-rows-spanned="2" office:value-type="string"', "2")
    rows = [["Count", "Units"], ["1", merged], ["2", "<table:covered-table-cell/>"]]
    with pytest.raises(BadInput, match="line 3: "):
        load_ramp(ods(rows))


def test_a_hidden_sheet_is_left_out(tmp_path):
    path = write_xlsx(tmp_path / "mine.xlsx", {"Old": [["1", "9"]], "New": ROWS})
    assert (
        cells(rewrite(path, ('sheetId="1" state="visible"', 'sheetId="1" state="hidden"'))) == ROWS
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('<c r="B2"', '<c r="XFD2"', "line 2: .* the limit is 100 columns"),
        ('ref="C9:D9"', 'ref="A1:XFD1048576"', "the limit is 125,000 cells"),
        ("<sheetData>", "<sheetData>" + " " * 9_000_000, "the limit is 8 MB"),
        ("<sheetData>", "<sheetData>" + "<a/>" * 600_000, "the limit is 125,000 cells"),
        ("</sheetData>", "<row><c", "cannot be read as a workbook"),
    ],
    ids=["far", "merged", "large", "tags", "cut"],
)
def test_a_bad_xlsx_is_refused(xlsx, old, new, message):
    with pytest.raises(BadInput, match=message):
        cells(rewrite(xlsx(ROWS, merged=["C9:D9"]), (old, new)))


@pytest.mark.parametrize("part", ["row", "cell"])
def test_an_ods_repeats_count_towards_its_size(ods, part):
    repeats = f'table:number-{"rows" if part == "row" else "columns"}-repeated="999999999"'
    with pytest.raises(BadInput, match="the limit is 125,000 cells"):
        cells(rewrite(ods(ROWS), (f"<table:table-{part}", f"<table:table-{part} {repeats}")))


def test_only_an_xlsx_needs_openpyxl(ods, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert cells(ods(ROWS)) == ROWS


def test_what_pandas_makes_up_is_no_part_of_a_frame(tmp_path):
    unnamed = pd.DataFrame([(1, 2), (2, 4)])
    assert load_ramp(unnamed) == load_ramp(unnamed.set_index(0)) == RAMP
    (tmp_path / "mine.csv").write_text("1,1,\n2,4,\n")
    assert cells(pd.read_csv(tmp_path / "mine.csv")) == [["1", "1"], ["2", "4"]]
    by_count = pd.DataFrame({"Count": [0, 1], "Units": [1, 2]}).set_index("Count")
    assert load_ramp(by_count) == parse_ramp("0:1,1:2")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("mine.json", '{"1": 2, "1": 3}', "the key '1' has two values"),
        ("mine.json", '{"1": 2,', "cannot be read as JSON.* line 1"),
        ("mine.json", "[" * 100_000, "cannot be read as JSON"),
        ("mine.xls", "", "Save it as .xlsx"),
        ("mine.xlsx", "1,2", "cannot be read as a workbook"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(BadInput, match=message):
        cells(tmp_path / name)


PLAIN = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)


@settings(max_examples=examples(30))
@given(st.recursive(PLAIN, lambda inner: st.lists(inner) | st.dictionaries(PLAIN, inner)))
def test_any_data_is_lines_of_text(data):
    for line in read_sheets([data], "The data")[0].lines:
        assert line.cells[-1] and all(isinstance(cell, str) for cell in line.cells)
