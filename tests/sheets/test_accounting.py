"""A line that names a hand, a card or a count is used, or it is refused by its number."""

import csv
import json

import pytest

from tests.sheets.writing import FILES, write_xlsx
from tests.support import ROOT
from upcard import BadInput, Rules, edge
from upcard.counting import SYSTEMS, load_indices, load_ramp, load_system, parse_ramp
from upcard.strategy.files.reading import read_chart

CHART = ROOT / "tests" / "reference" / "chart_6d_s17_das_ls.csv"
READERS = {
    FILES / "ramp.csv": load_ramp,
    FILES / "tags-down.csv": load_system,
    FILES / "indices.csv": load_indices,
    CHART: read_chart,
}
CLEAN = {path: read(path) for path, read in READERS.items()}


def stands(*plays):
    return [f"{hand}: stand at {index} or more, else hit" for hand, index in plays]


@pytest.mark.parametrize(
    ("name", "plays"),
    [
        ("remark", stands(("16 v T", "0"), ("15 v T", "+4"), ("12 v 3", "+2"))),
        ("never", ["insurance: insure at +3 or more, else decline", *stands(("16 v T", "0"))]),
        ("brackets", stands(("16 v T", "0"))),
        (
            "two-blocks",
            stands(("16 v T", "0"), ("15 v T", "+4"), ("12 v 3", "+2"), ("12 v 2", "+3")),
        ),
    ],
)
def test_the_reference_indices(name, plays):
    assert list(map(str, load_indices(FILES / f"indices-{name}.csv"))) == plays


def test_the_reference_ramps_and_tags():
    assert load_ramp(FILES / "ramp-notes.csv") == parse_ramp("2:3,3:6")
    with pytest.raises(BadInput, match="look like dollars: the least is 25"):
        load_ramp(FILES / "ramp-dollars.csv")
    with pytest.raises(BadInput, match="'B' is not a card"):
        load_system(FILES / "tags-german.csv")


def test_a_chart_in_json_reads_as_its_dict():
    path = FILES / "chart.json"
    assert read_chart(path) == read_chart(json.loads(path.read_text()))
    assert edge("vegas", path) == pytest.approx(-0.023975, abs=5e-7)


@pytest.mark.parametrize("fault", ["#REF!", "=A1+1", "2025-01-02", "??"])
@pytest.mark.parametrize("path", READERS, ids=lambda path: path.stem)
def test_no_faulty_cell_is_passed_over(tmp_path, path, fault):
    lines = path.read_text("utf-8").splitlines()
    for number in (2, 3, len(lines)):
        cells = lines[number - 1].split(",")
        for column in range(min(4, len(cells))):
            faulty = ",".join([*cells[:column], fault, *cells[column + 1 :]])
            (tmp_path / "mine.csv").write_text(
                "\n".join([*lines[: number - 1], faulty, *lines[number:]])
            )
            with pytest.raises(BadInput, match=f"line {number}: "):
                READERS[path](tmp_path / "mine.csv")


@pytest.mark.parametrize(
    ("path", "stray"),
    [
        (FILES / "ramp.csv", "Sit out below -1"),
        (FILES / "ramp.csv", "higher,16"),
        (FILES / "tags-down.csv", "Red 7,1"),
        (FILES / "indices.csv", "Also surrender 15 vs 10 when the shoe is good"),
        (FILES / "indices.csv", "15 x 9,2"),
        (FILES / "indices.csv", "15 v 9,no index,see note"),
        (CHART, "Surrender 17 vs A too"),
        (CHART, "Surrender 16 vs 9, 10, A"),
        (CHART, "Surrender 16 vs 8, 9, 10, A"),
        (CHART, "16,9,10,A"),
        (CHART, "Always split aces"),
        (CHART, "Never split tens or fives"),
        (CHART, "Soft 19 and up stand"),
        (CHART, "Double 11 always"),
        (CHART, "With sixteen facing a picture give up"),
        (CHART, "Eights always get broken up"),
        (CHART, "Take a card on soft 18"),
        (CHART, "A7: leave it alone"),
        (CHART, "16 surrenders to a ten"),
        (CHART, "Splitting aces is a must"),
        (CHART, "Break up aces"),
        (CHART, "Always take insurance"),
        (FILES / "ramp.csv", "Exit the shoe at minus two"),
        (FILES / "indices.csv", "Take even money when the count is high"),
        (FILES / "indices.csv", "Insure above three"),
        (FILES / "indices.csv", "Never split tens"),
        (FILES / "ramp.csv", "Leave when negative"),
        (FILES / "ramp.csv", "Leave at TC -2, or bet the minimum"),
        (FILES / "tags-down.csv", "Red sevens count +1"),
        (FILES / "tags-down.csv", "Aces are side counted"),
    ],
)
def test_a_stray_line_is_refused_unless_it_is_a_comment(tmp_path, path, stray):
    lines, mine = path.read_text("utf-8").splitlines(), tmp_path / "mine.csv"
    mine.write_text("\n".join([*lines, "", stray]))
    with pytest.raises(BadInput, match=f"line {len(lines) + 2}: "):
        READERS[path](mine)
    mine.write_text("\n".join(["6 vs 8 decks (3:2 vs 6:5)", *lines, "", f"# {stray}", "Good luck"]))
    assert READERS[path](mine) == CLEAN[path]


@pytest.mark.parametrize("path", READERS, ids=lambda path: path.stem)
def test_a_side_note_is_refused_only_if_it_gives_advice(path):
    rows = list(csv.reader(path.read_text("utf-8").splitlines()))
    rows[2] += ["", "easy to forget"]
    assert READERS[path](rows) == CLEAN[path]
    rows[2][-1] = "but split aces at +3"
    with pytest.raises(BadInput, match="row 3: 'but split aces"):
        READERS[path](rows)


def with_note(path, start, note, heading):
    """The file's rows, with a note beside the first that starts with these cells."""
    header, *rows = csv.reader(path.read_text("utf-8").splitlines())
    number, row = next(each for each in enumerate(rows, 2) if each[1][: len(start)] == start)
    row += ["", note]
    return [[*header, "", heading], *rows], number


@pytest.mark.parametrize("heading", ["Notes", "Why", ""])
@pytest.mark.parametrize(
    ("path", "start", "note"),
    [
        (CHART, ["hard", "11"], "double the ace too if H17"),
        (CHART, ["hard", "16"], "but stand with three cards"),
        (CHART, ["pair", "8"], "Always split aces and eights"),
        (FILES / "indices.csv", ["16", "10"], "rather surrender if you may"),
        (FILES / "indices.csv", ["15", "10"], "from +3 with two decks"),
        (FILES / "indices.csv", ["12", "2"], "and 12 vs 3 at +2"),
        (FILES / "ramp.csv", ["<=0"], "sit out below -2"),
        (FILES / "ramp.csv", ["<=0"], "sit out negative counts"),
        (FILES / "tags-down.csv", ["7"], "red sevens count +2"),
    ],
)
def test_a_note_that_says_more_than_its_line_is_refused(path, start, note, heading):
    rows, number = with_note(path, start, note, heading)
    with pytest.raises(BadInput, match=f"row {number}: .* is advice"):
        READERS[path](rows)
    for note_and_heading in (f"# {note}", heading), (note, "# Notes"):
        assert READERS[path](with_note(path, start, *note_and_heading)[0]) == CLEAN[path]


def test_one_word_is_a_key_unless_it_is_headed_as_a_note():
    path, start = FILES / "indices.csv", ["16", "10"]
    assert load_indices(with_note(path, start, "Surrender", "Key")[0]) == load_indices(path)
    with pytest.raises(BadInput, match="'Surrender' is advice"):
        load_indices(with_note(path, start, "Surrender", "Notes")[0])


@pytest.mark.parametrize(
    ("path", "start", "note"),
    [
        (CHART, ["pair", "A"], "Always split aces"),
        (CHART, ["hard", "16"], "The worst hand"),
        (FILES / "indices.csv", ["16", "10"], "Stand instead of a hit on 16 vs 10 at 0 or higher"),
        (FILES / "indices.csv", ["Insurance"], "Take insurance at +3; 30% of the gain"),
        (FILES / "ramp.csv", ["+2"], "Bet 4 units at +2"),
        (FILES / "ramp.csv", ["+2"], "positive edge"),
        (FILES / "ramp.csv", ["<=0"], "Negative or neutral count"),
        (FILES / "tags-down.csv", ["10"], "Good for a double"),
        (FILES / "tags-down.csv", ["10"], "Negative"),
    ],
)
def test_a_note_may_say_again_what_its_line_says(path, start, note):
    assert READERS[path](with_note(path, start, note, "Notes")[0]) == CLEAN[path]


@pytest.mark.parametrize("path", READERS, ids=lambda path: path.stem)
def test_more_cells_than_any_such_file_has_are_refused(path):
    with pytest.raises(BadInput, match="the limit is 10,000 different cells"):
        READERS[path]([range(start, start + 100) for start in range(0, 10_100, 100)])


def test_a_chart_that_says_everything_many_times_is_refused():
    with pytest.raises(BadInput, match="the limit is 50,000"):
        read_chart([["Hand", "2-4", "5-8", "9-A"], *[["4-21", *"HHH"]] * 300])


@pytest.mark.parametrize(
    "title",
    [
        "4-8 decks, dealer stands on soft 17",
        "Double Deck 21: Hit Soft 17",
        "Double on 9-11, resplit aces, split to 4 hands",
        "Late surrender at 75% penetration",
        "Illustrious 18 and Fab 4 surrender plays",
        "1 unit = $25",
        "For 4 to 8 decks, surrender allowed",
        "Surrender allowed; peek on 10 and A",
        "Table 5.1 Hit and stand",
        "Zen Count - level 2",
        "Omega II (level 2 count)",
        "Penetration at 5/6",
        "Blackjack always pays 3 to 2",
        "Dealer must draw to 16",
        "From A2 to A9, and 5-21",
        "H17 vs S17",
        "Hi-Lo vs Zen, version 2",
        "Player hand against dealer 2-A",
        "1-8 spread vs 1-12 spread",
        "Printed on A4 paper",
        "5 card Charlie always wins; stand on all 17s",
    ],
)
def test_a_title_may_state_the_rules(tmp_path, title):
    for path, read in READERS.items():
        (tmp_path / "mine.csv").write_text(f"{title}\n{path.read_text('utf-8')}", "utf-8")
        assert read(tmp_path / "mine.csv") == CLEAN[path]


def test_a_sheet_is_left_out_only_if_it_is_named_for_another_kind(tmp_path):
    sheets = {"Ramp": [["TC", "Units"], [1, 2]], "Tags": [[5, 1]], "More": [[2, 4]]}
    assert load_ramp(write_xlsx(tmp_path / "mine.xlsx", sheets)) == parse_ramp("1:2,2:4")


def test_a_hand_above_the_header_is_refused():
    rows = [line.split(",") for line in CHART.read_text("utf-8").splitlines()]
    with pytest.raises(BadInput, match="row 1: "):
        read_chart([rows[1], rows[0], *rows[2:]])


def test_tables_side_by_side_are_all_read():
    ramp = [["TC", "Units", "", "TC", "Units"], [1, 2, "", 3, 8], [2, 4]]
    assert load_ramp(ramp) == load_ramp(ramp[1:]) == parse_ramp("1:2,2:4,3:8")
    tags = [["Card", "Tag", "Card", "Tag"], ["2-6", 1, 10, -1], ["7-9", 0, "A", -1]]
    assert load_system(tags) == SYSTEMS["hilo"]
    rows = [line.split(",") for line in CHART.read_text("utf-8").replace("Rh", "H").splitlines()]
    surrenders = [["Surrender", 9, 10, "A"], [16, "R", "R", "R"], [15, "", "R"]]
    for row, beside in zip(rows, surrenders, strict=False):
        row += ["", *beside]
    assert read_chart(rows, Rules(), lambda rules: read_chart(CHART)) == read_chart(CHART)
