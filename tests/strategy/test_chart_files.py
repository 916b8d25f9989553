"""Charts as people write them. Every layout here holds the same chart."""

import csv
import re
from itertools import zip_longest

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.writing import FILES, joined, write_ods, write_xlsx
from tests.support import ROOT, examples
from upcard import BadInput, Rules
from upcard.sheets.hands import hands_in
from upcard.sheets.moves import code_in
from upcard.strategy.chart import code_of
from upcard.strategy.files.reading import parse_rows, read_chart
from upcard.strategy.loading import load_policy
from upcard.strategy.rows import Row, rows_of

S17, H17 = (ROOT / "tests" / "reference" / f"chart_6d_{n}17_das_ls.csv" for n in "sh")
CHART = read_chart(S17)
TEXT = S17.read_text(encoding="utf-8")
ROWS = [line.split(",") for line in TEXT.splitlines()]
UPCARDS, BODY = ROWS[0][2:], ROWS[1:]
SURRENDER = Rules(surrender=True)
CARD_WORDS = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Ace"]
MOVE_WORDS = {
    "H": "Hit", "S": "stay", "P": "SP", "Dh": "Double if allowed, otherwise hit",
    "Ds": "double down/stand", "Rh": "Sr",
}  # fmt: skip


@pytest.fixture
def read(tmp_path):
    def read(text, rules=SURRENDER, basic=CHART):
        (tmp_path / "chart.csv").write_text(text, encoding="utf-8", newline="")
        return read_chart(tmp_path / "chart.csv", rules, lambda rules: basic)

    return read


def labelled(hard="{n}", soft="A{other}", pair="{card}{card}", ace="A", ten="10", kinds=None):
    def label(kind, hand):
        if kind == "pair":
            return pair.format(card={"T": ten, "A": ace}.get(hand, hand))
        return (hard if kind == "hard" else soft).format(n=hand, other=int(hand) - 11)

    return [[label(kind, hand), *moves] for kind, hand, *moves in BODY if kind in (kinds or kind)]


def grid(header=UPCARDS, **labels):
    return [["", *header], *labelled(**labels)]


def section(title, kind):
    return [[title], ["Your hand", *UPCARDS], *labelled(soft="{n}", pair="{card}", kinds=kind), []]


HARD, SOFT = section("Hard hands (no ace)", "hard"), section("Soft totals", "soft")
PAIRS = section("When to split", "pair")
OBVIOUS = re.compile("[5-8]|1[7-9]|2[01]|A8|A9|A10|55|1010")
LAYOUTS = {
    "saved by Excel": "\ufeffsep=;\r\n" + joined(ROWS, ";").replace("\n", "\r\n"),
    "shouted, with tabs": joined(ROWS, "\t").upper(),
    "padded": joined(ROWS, " , ").lower(),
    "titled": "Mine, mark 2\n\n" + joined([["", *row, "", ""] for row in ROWS]) + "\n,,,\n",
    "backwards": joined([row[::-1] for row in (ROWS[0], *ROWS[:0:-1])]),
    "decimals": joined([[cell + ",0" * cell.isdigit() for cell in row] for row in ROWS], ";"),
    "header repeated": TEXT.replace("soft,13", f"\nSoft totals\n{joined(ROWS[:1])}\nsoft,13"),
    "merged kinds": re.sub(r"(?m)^(hard|soft|pair)(?!,(5|13),H,H,H,[HD].*H$|,2,)", "", TEXT)
    .replace("\n,13,H,H,H,D", "\nsoft,13,H,H,H,D"),
    "colons": joined(grid(soft="A:{other}", pair="{card}:{card}")),
    "letters": joined(grid(hard="H{n}", soft="S{n}", pair="P{card}")),
    "letters after": joined(grid(soft="{n}s", pair="{card}s")),
    "1111": joined(grid([*UPCARDS[:9], "11"], ace="11")),
    "dashes": joined(grid(soft="A-{other}", pair="{card}-{card}", ten="T")),
    "unquoted commas": joined(grid(soft="A,{other}", pair="{card},{card}")).replace('"', ""),
    "both names": joined(grid(soft="Soft {n} (A,{other})", pair="({card}, {card})")),
    "words above": joined(grid([f"Dealer {word}" for word in CARD_WORDS])),
    "court cards": joined([[*row[:10], *[row[9]] * 3, row[10]] for row in grid()])
    .replace("10,10,10,10,A", "10,J,Q,K,A", 1),
    "ace first": joined([[row[0], row[10], *row[1:10]] for row in grid([*UPCARDS[:9], "1"])]),
    "moves in words": joined([[MOVE_WORDS.get(cell, cell) for cell in row] for row in grid()]),
    "spaces": "#" + joined(grid(hard="h{n}", soft="s{n}", pair="p{card}"), " ").lower(),
    "no corner": joined([UPCARDS, *labelled(soft="A,{other}")], "\t"),
    "markdown": "|" + joined([grid()[0], ["---"] * 11, *labelled()], "|").replace("\n", "|\n|"),
    "no header": joined(labelled()).lower().replace("rh", "uh"),
    "sections of numbers": joined([["6 decks, split to 4 hands"], *PAIRS, *SOFT, *HARD]),
    "side by side": joined(
        [cell for part in (HARD, SOFT, PAIRS) for cell in [*(part + [[]] * 20)[n], *[""] * 12][:12]]
        for n in range(len(HARD))
    ),
    "turned": joined(zip(*grid(), strict=True)),
    "a key beside and below": joined(
        [[*row, "", "S", "Stand"] for row in grid()] + [["Key"], ["H", "Hit"], ["Dh", "Double"]]
    ),
    "numbered lines": joined([n or "", *row] for n, row in enumerate(grid())),
    "a cell a line": joined(
        [["hand_type", "player_total", "dealer_up", "ev_hit", "best_move"]]
        + [[k, n, up, "0.1", m] for k, n, *ms in BODY for up, m in zip(UPCARDS, ms, strict=True)]
    ),
    "aces as 11": joined(grid(soft="11{other}", ace="11")),
    "odd corners": joined(
        row
        for corner, kind in [("Cards", "hard"), ("Aces", "soft"), ("X", "pair")]
        for row in [[corner, *UPCARDS], *labelled(kinds=kind)]
    ),
    "surrender under any heading": joined(grid()).replace("Rh", "H")
    + "\nRendición\n16,,,,,,,,R,R,R\n15,,,,,,,,,R",
    "a row for insurance": joined([*grid(), ["Insurance", *"N" * 10]]),
    "titled Late surrender": "Late surrender\n" + joined(grid()).replace(",P", ",Y"),
    "headings that say nothing": joined(
        row for part in (HARD, SOFT, PAIRS) for row in [["Aces"], *part[1:]]
    ),
    "headings in one word": joined([["SoftTotals"], *SOFT[1:], *HARD, *PAIRS]),
    "a heading that runs on": joined([["Pairs", *UPCARDS], *labelled()[::-1]]),
    "a key above": "S = Stand\nP = Split\n" + joined(grid()),
    "a key on the left": joined(["P", "Split", *row] for row in grid()),
    "labels on both sides": joined([*row, row[0]] for row in [["Hand", *UPCARDS], *labelled()]),
    "ranks numbered to 14": joined(
        [["", *range(2, 15)]] + [[*row[:10], *[row[9]] * 3, row[10]] for row in labelled()]
    ),
    "sections turned": joined(
        row for part in (HARD, SOFT, PAIRS) for row in [part[0], *zip(*part[1:-1], strict=True)]
    ),
    "side by side, out of step": joined(
        [*left, *[""] * (12 - len(left)), *right]
        for left, right in zip_longest(HARD, [[], [], *SOFT, *PAIRS], fillvalue=[])
    ),
    "pairs by their totals": joined(
        [*HARD, *SOFT, *PAIRS[:2]] + [[2 * n, *row[1:]] for n, row in enumerate(PAIRS[2:-1], 2)]
    ),
    "a cell a line, with no header": joined(
        [up, label, m] for label, *ms in labelled() for up, m in zip(UPCARDS, ms, strict=True)
    ),
    "soft hands by the other card": joined(
        [*HARD, *SOFT[:2], *labelled(soft="{other}", kinds="soft"), *PAIRS]
    ),
    "a key on one line": joined([*grid(), ["Key", *sum(MOVE_WORDS.items(), ())]]),
    "bars in the hands": joined(grid(soft="A|{other}", pair="{card}|{card}")),
    "run together": joined(grid(hard="hard{n}", soft="soft{n}", pair="split{card}", ten="T"))
    .replace("Rh", "H") + "\nsurrender16,N,N,N,N,N,N,N,Y,Y,Y\nsurrender15,N,N,N,N,N,N,N,N,Y,N",
    "a lone ace": TEXT + "soft,11" + ",H" * 10,
    "no move for 21": re.sub(r"(?m)^(\w+,21),.*", r"\1" + ",-" * 10, TEXT),
    "the kind in brackets": joined(grid(soft="{n} (soft)")),
    "the cards in brackets": joined(grid(soft="{n} (A and {other})", pair="({card}, {card})")),
    "totals in blocks, and soft 12 for aces": joined(
        [*HARD[1:], *SOFT[2:-1], [12, *"P" * 10], []]
        + [[2 * n, *row[1:]] for n, row in enumerate(PAIRS[2:-2], 2)]
    ),
    "bold": joined(grid(hard="**{n}**")),
    "obvious rows left out": joined(
        row for row in grid() if not OBVIOUS.fullmatch(row[0])
    ),
}  # fmt: skip


# Layouts that could be read only by guessing, and what is said of each.
REFUSED = {
    "a row for insurance": "'Insurance' is not a hand",
    "backwards": "line 2: ",
    "letters after": "'13s' is not a hand",
    "aces as 11": "'112' is not a hand",
    "odd corners": "The hand is missing",
    "a heading that runs on": "'21' is not a hand",
    "a key on the left": "is not understood",
    "ranks numbered to 14": "more cells than the header",
    "soft hands by the other card": "'2' is not a hand",
    "run together": "'splitT' is not a hand",
    "a lone ace": "'soft 11' is not a hand",
    "no move for 21": "For hard 21 against 2",
    "totals in blocks, and soft 12 for aces": "For soft 12 against 2",
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_layout_that_needs_a_guess_is_refused(name, read):
    with pytest.raises(BadInput, match=REFUSED[name]):
        read(LAYOUTS[name])


@pytest.mark.parametrize("name", [name for name in LAYOUTS if name not in REFUSED])
def test_any_layout_gives_the_same_chart(name, read):
    assert read(LAYOUTS[name]) == CHART


@pytest.mark.parametrize("path", sorted(FILES.glob("chart*.csv")), ids=lambda path: path.stem)
@pytest.mark.parametrize("write", [None, write_xlsx, write_ods])
def test_the_reference_layouts_in_any_format(path, write, tmp_path):
    if write:
        text = path.read_text("utf-8")
        rows = list(csv.reader(text.splitlines(), delimiter=";" if ";" in text else ","))
        path = write(tmp_path / f"chart.{write.__name__.partition('_')[2]}", {"Sheet1": rows})
    assert read_chart(path, SURRENDER, lambda rules: CHART) == CHART


def test_a_charts_workings_do_not_count_towards_the_limit_on_different_cells(tmp_path):
    values = [[-(100 * row + column) / 10**5 for column in range(100)] for row in range(102)]
    sheets = {"Mine": list(csv.reader(TEXT.splitlines())), "Values": values}
    assert read_chart(write_xlsx(tmp_path / "mine.xlsx", sheets)) == CHART


def test_a_workbook_may_have_a_sheet_for_each_kind(tmp_path):
    sheets = {"Notes": [["Mine"]], "Soft": SOFT[1:], "Pairs": PAIRS[1:], "Hard": HARD[1:]}
    workings = {"Hit": [["", *UPCARDS], ["16", *["-0.5"] * 10]]}
    assert read_chart(write_xlsx(tmp_path / "mine.XLSX", sheets | workings)) == CHART
    sheets["Pairs"] = [["", *UPCARDS], ["8", *"X" * 10]]
    with pytest.raises(BadInput, match="'X' is not a move"):
        read_chart(write_xlsx(tmp_path / "marked.xlsx", sheets))


def test_pairs_that_look_the_same_both_ways_turn_with_the_other_sheets(tmp_path):
    sheets = {part[0][0]: [*zip(*part[1:-1], strict=True)] for part in (HARD, SOFT, PAIRS)}
    assert read_chart(write_ods(tmp_path / "mine.ods", sheets)) == CHART


def test_a_merged_cell_fills_its_places(tmp_path):
    rows = [["Hard totals"], grid()[0], ["5", "Hit"], ["6"], *grid()[3:]]
    path = write_xlsx(tmp_path / "mine.xlsx", {"Sheet1": rows}, merged=["A1:K1", "B3:K4"])
    assert read_chart(path) == CHART


def test_a_bare_double_or_surrender_falls_back_on_the_tables_best_other_move(read):
    h17 = read_chart(H17)
    bare = re.sub(r",([DR])[hsp]", r",\1", H17.read_text("utf-8"))
    assert read(bare, basic=h17) == h17
    assert read(H17.read_text("utf-8").replace("Rp", "Usp")) == h17
    cells = [(Row("soft", 18), 3), (Row("hard", 17), 1), (Row("pair", 8), 1)]
    assert [code_of(h17.cell(*cell)) for cell in cells] == ["Ds", "Rs", "Rp"]


@pytest.mark.parametrize(
    ("code", "instead"),
    [("SPh", "H"), ("Ph", "H"), ("Y/N", "H"), ("P/S", "S"), ("Split if DAS", "H")],
)
def test_some_splits_need_double_after_split(code, instead, read):
    text = TEXT.replace("pair,2,P", f"pair,2,{code}")
    assert read(text) == CHART
    assert code_of(read(text, Rules(double_after_split=False)).cell(Row("pair", 2), 2)) == instead


def test_a_remark_is_passed_over_unless_it_names_a_move(read):
    assert read(TEXT.replace("hard,9,H", "hard,9,H (six decks)")) == CHART
    with pytest.raises(BadInput, match=r"line 6: .* is not a move"):
        read(TEXT.replace("hard,9,H", "hard,9,H (double at one deck)"))


@pytest.mark.parametrize("cell", ["H (Sur)", "S (Dbl)", "S [DD]", "H (R)"])
def test_a_second_move_in_brackets_is_no_remark(cell, read):
    with pytest.raises(BadInput, match=r"line 6: .* is not a move"):
        read(TEXT.replace("hard,9,H", f"hard,9,{cell}"))


@pytest.mark.parametrize("key", ["ST = Stand, S = Split", "S,Surrender", "d: draw"])
def test_a_key_that_gives_a_letter_another_meaning_is_refused(key, read):
    assert read(f"{TEXT}\nH = Hit, S = Stand, P: Split, D - Double, R = Surrender") == CHART
    with pytest.raises(BadInput, match="The key says that"):
        read(f"{TEXT}\n{key}")


def test_rows_for_doubled_hands_read_back(read):
    cells = {"rescue,11": "Drs", "rescue,16": "Rs", "doubled soft,13": "Ds", "doubled soft,20": "S"}
    text = TEXT + "".join(f"{row}{f',{code}' * 10}\n" for row, code in cells.items())
    assert read(text).to_csv() == text


def test_a_row_for_a_bust_is_no_pair_of_twos(read):
    totals = grid(kinds="hard soft")
    for bust in ("22", "22+"):
        assert read(joined([*totals, [bust, *"S" * 10]])) == read(joined(totals))


def test_without_pairs_each_goes_by_its_total(read):
    assert not [row for row in read(joined(ROWS[:27])).rows if row.kind == "pair"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hard,9,H", "hard,9,Xq", "line 6: For hard 9 against 2, 'Xq' is not a move"),
        ("hard,9,H", "hard,9,H*", r"line 6: .*'H\*' is not a move"),
        ("hard,9,H", "hard,9,1", "line 6: .*'1' is not a move"),
        ("hard,9,H", "hard,9,", "line 6: For hard 9 against 2, the cell is empty"),
        ("pair,8,P", "pair,8,", "line 34: .*the cell is empty"),
        ("hard,9,H", "hard,9,P", "line 6: .*only a pair's row"),
        ("hard,9,H", "hard,9,N", "line 6: .*only a pair's row"),
        ("hard,9,", "hard,29,", "line 6: 'hard 29' is not a hand"),
        ("hard,9,", "hard,8-May,", "line 6: .* is a date"),
        ("soft,18,", "soft,7,", "line 24: 'soft 7' is not a hand .* like 18 or A,7"),
        ("hard,9,", "hrad,9,", "line 6: .*Did you mean hard"),
        ("hard,9,", "hard,8,", "line 6: Line 5 has other moves for hard 8"),
        ("hard,9,H", "hard,9,H,H", "line 6: .*more cells than the header"),
        ("hard,9,", "#", "no row for hard 9"),
        ("hard,12,", "#", "no row for hard 12"),
        ("soft,18,", "#", "no row for soft 18"),
        ("pair,T", "pair,Z", "line 36: 'pair Z' is not a hand .* like 8, T, A"),
        (",10,A", ",10", "line 2: .*more cells"),
        (",10,A", ",10,Z", "line 2: .*more cells than the header has cards"),
        (",9,10,A", ",T,10,A", "line 7: This line has other moves for hard 10 against 10"),
        (",10,A", ",10,A" + ",note" * 89, "line 1: .*the limit is 100"),
        (TEXT, "", "no header"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_chart_names_the_line_and_the_cause(old, new, message, read):
    with pytest.raises(BadInput, match=message):
        read(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("5-8", "hard 5; hard 6; hard 7; hard 8"),
        ("5 or less", "hard 5; hard 4"),
        ("<6", "hard 5; hard 4"),
        ("20 and up", "hard 20; hard 21"),
        ("13, 14", "hard 13; hard 14"),
        ("A,2-A,3", "soft 13; soft 14"),
        ("A2/A3", "soft 13; soft 14"),
        ("A,4-5", "soft 15; soft 16"),
        ("A9+", "soft 20; soft 21"),
        ("8/18", "soft 18"),
        ("2,2 3,3", "2,2; 3,3"),
        ("2-2, 3-3", "2,2; 3,3"),
        ("Eights", "8,8"),
        ("KK", "T,T"),
        ("T,6", "hard 16"),
        ("16 (3+ cards)", "hard 16 of 3 cards"),
        ("6,8 suited", "6,8 suited"),
    ],
)
def test_names_of_hands(text, hands):
    assert "; ".join(map(str, parse_rows(text))) == hands


def test_every_row_reads_back_from_its_name():
    keys = {"player_21_wins": True, "bonus_21": True, "double_rescue": True, "free_split": True}
    for row in rows_of(Rules(**keys)):
        if row.bonus != "mixed":
            (found,) = parse_rows(str(row))
            assert found in (row, row._replace(cards=0))


@pytest.mark.parametrize(
    "chart",
    [
        grid(),
        {label: moves for label, *moves in labelled()},
        {(n, up): m for n, *ms in labelled() for up, m in zip([*range(2, 11), 1], ms, strict=True)},
        [(n, up, m) for n, *ms in labelled() for up, m in zip(UPCARDS, ms, strict=True)],
        {
            kind: {n: dict(zip(UPCARDS, ms, strict=True)) for k, n, *ms in BODY if k == kind}
            for kind in ("hard", "soft", "pair")
        },
        np.array(grid()),
        {label: np.array(moves) for label, *moves in labelled()},
        {up: {row[0]: row[at] for row in labelled()} for at, up in enumerate(UPCARDS, 1)},
        [dict(zip(["hand", *UPCARDS], row, strict=True)) for row in labelled()],
        pd.DataFrame(labelled(), columns=["Player", *UPCARDS]),
        pd.DataFrame(labelled(), columns=["Player", *UPCARDS]).set_index("Player").T,
    ],
    ids=range(11),
)
def test_a_chart_from_a_dict_or_a_list(chart):
    assert load_policy(chart, SURRENDER, None) == CHART


def test_a_table_by_gymnasiums_observations_needs_headings():
    rows = {"4-16": ["H"] * 10, "soft 12-16": ["H"] * 10, "soft 17+": ["S"] * 10}
    hands = [(n, 0) for n in range(4, 22)] + [(n, 1) for n in range(12, 22)]
    moves = {(n, up, soft): "SH"[n < 17] for n, soft in hands for up in range(1, 11)}
    table = [("player", "dealer", "usable_ace", "action"), *((*k, m) for k, m in moves.items())]
    assert load_policy(table, SURRENDER, None) == load_policy(rows, SURRENDER, None)
    with pytest.raises(BadInput, match=r"entry 1, .* not under a heading"):
        load_policy(moves, SURRENDER, None)


@pytest.mark.parametrize("bad", [7, {}, [], [1, 2], {16: "hit"}, {(16, 10): 1}, {16: ["HH"]}])
def test_other_things_are_no_strategy(bad):
    with pytest.raises(BadInput):
        load_policy(bad, SURRENDER, None)


JUNK = st.text(',;"\n\r\0.-+/:()HSDPRYN019AT é²', max_size=6)


@settings(max_examples=examples(40))
@given(st.sampled_from(list(LAYOUTS.values())), st.floats(0, 1), st.integers(0, 9), JUNK)
def test_a_damaged_chart_is_read_or_refused(tmp_path_factory, text, where, cut, junk):
    path, at = tmp_path_factory.getbasetemp() / "damaged.csv", int(where * len(text))
    path.write_text(text[:at] + junk + text[at + cut :], encoding="utf-8")
    try:
        chart = read_chart(path, SURRENDER, lambda rules: CHART)
    except BadInput as error:
        assert str(path) in str(error)
    else:
        path.write_text(chart.to_csv(), encoding="utf-8")
        assert read_chart(path) == chart


@given(JUNK | st.text(max_size=8), st.sampled_from([None, "hard", "soft", "pair", "rescue"]))
def test_any_text_names_real_hands_and_moves_or_none(text, kind):
    assert all(1 <= row.number <= 21 for row in hands_in(text, kind) or ())
    assert set(code_in(text) or "") <= set("HSDPRYN")


def test_a_section_on_pairs_may_mark_only_its_splits(read):
    marked = (ROOT / "tests/reference/files/chart-yes-no.csv").read_text("utf-8")
    blank = re.sub(r",N(?=[,\n])", ",", marked)
    assert blank != marked
    assert read(blank) == read(marked)


def test_a_row_of_moves_in_one_cell_is_not_passed_over(read):
    with pytest.raises(BadInput, match="8P"):
        read(joined(grid()) + "\n8P,PPPPPPPPPP")
