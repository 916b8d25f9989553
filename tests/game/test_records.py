"""History, statistics and the CSV tell the same story."""

import csv
import io
import subprocess

import pytest
from msgspec.structs import replace

from tests.support import UPCARD
from upcard import load_table, parse_cards
from upcard.game import records
from upcard.game.seat import Seat
from upcard.game.settings import change_setting
from upcard.reports.history import history_csv
from upcard.store import Store


def practice(table, cards, *keys):
    seat = Seat.practice(load_table(table, keys), 1, parse_cards(cards))
    change_setting(seat.store, seat.profile, "others", "dealer")
    return seat


def play(seat, bet="10", sides=None):
    view = seat.bet(bet, sides)
    while view.offers:
        view = seat.play("insure" if view.offers[0].move == "insure" else "stand")


def page(seat, limit=50, before=None, table=True):
    return records.history_page(seat.store, seat.profile, table and seat.table, limit, before)


def figures(seat):
    return dict(records.statistics(seat.store, seat.profile, seat.table).figures)


def rows(seat):
    text = "".join(history_csv(records.all_rounds(seat.store, seat.profile, None)))
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("table", [True, None])
def test_older_rounds_stay_put_while_more_are_played(table):
    seat = practice("vegas", "")
    for _ in range(5):
        play(seat)
    first = page(seat, 2, table=table)
    play(seat)
    second = page(seat, 2, first.older, table)
    third = page(seat, 2, second.older, table)
    numbers = [line.number for each in (first, second, third) for line in each.lines]
    assert (numbers, third.older) == ([5, 4, 3, 2, 1], None)


@pytest.mark.parametrize(
    ("cards", "sides", "result", "counted"),
    [
        ("T A 9 K", {}, "push (insured)", "Drawn"),
        ("T A 9 8", {}, "lose (insured)", "Lost"),
        ("T A 7 8", {}, "lose", "Lost"),
        ("9h Kh 8h Ks", {"21+3": "5"}, "win (side bet)", "Won"),
    ],
)
def test_a_round_has_one_result_in_every_record(cards, sides, result, counted):
    seat = practice("vegas", cards)
    play(seat, sides=sides)
    (line,) = page(seat).lines
    assert line.result == rows(seat)[0]["result"] == result
    assert result.startswith(line.verdict)
    assert figures(seat)[counted] == "1"


def test_side_bets_that_won_and_lost_are_told_apart():
    seat = practice("vegas", "9h Kh 8h Ks")
    play(seat, sides={"21+3": "5", "perfect-pairs": "25"})
    assert page(seat).lines[0].sides == ["21+3 won $25, Perfect Pairs lost $25"]


def test_a_rescue_is_named_on_screen_and_replays_from_the_csv():
    seat = practice("spanish", "6 9 5 9 2")
    seat.bet("10")
    seat.play("double")
    seat.play("surrender")
    (line,) = page(seat).lines
    assert (line.moves, line.result) == (["double, rescue"], "rescue")
    assert rows(seat)[0]["moves"] == "double surrender"


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        ("3 9 2 9 2 4", "double double surrender"),
        ("4 9 4 9 3 2 9 6 K", "split double double stand double stand"),
        ("4 9 4 9 3 K 6 K", "split double stand double stand"),
    ],
)
def test_only_a_second_double_of_one_hand_is_a_redouble(cards, moves):
    seat = practice("spanish", cards, "max_doubles=3")
    view, buttons = seat.bet("10"), []
    for move in moves.split():
        buttons += [offer.label.lower() for offer in view.offers if offer.move == move]
        view = seat.play(move)
    assert page(seat).lines[0].moves == [", ".join(buttons)]
    assert rows(seat)[0]["moves"] == moves


def test_the_timexs_history_says_stop():
    seat = practice("ts2068", "T 9 K 9")
    seat.bet()
    seat.play("stand")
    assert page(seat).lines[0].moves == ["stop"]
    assert rows(seat)[0]["moves"] == "stand"  # as `replay` takes it


def test_a_buy_in_shows_from_the_moment_it_is_made():
    seat = practice("vegas", "T T 7 K " * 3, "starting_cash=12")
    play(seat)
    assert "Bought in" not in figures(seat)
    for step, kinds in [
        (seat.buy_in, ["buy_in", "round"]),
        (lambda: seat.bet("5"), ["buy_in", "round"]),
        (lambda: seat.play("stand"), ["round", "buy_in", "round"]),
    ]:
        step()
        lines = page(seat).lines
        assert [line.kind for line in lines] == kinds
        assert (lines[-2].net.text, figures(seat)["Bought in"]) == ("+$10", "$10")
    assert [row["buy_in"] for row in rows(seat)] == ["10", ""]


def test_a_full_tables_row_replays(cli):
    seat = practice("atlantic", "")
    seat.set_company(others=3, spots=2, seat=2)
    for _ in range(6):
        play(seat, ["10", "25"], {"21+3": "5", "buster": "1"})
    for row in rows(seat):
        assert (row["bet"], row["bets"]) == ("35", "other 10 25 other other")
        options = [("--bet", bet) for bet in row["bets"].split()]
        options += [("--side", side) for side in row["sides"].split()]
        options += [(f"--{name}", row[name]) for name in ("cards", "moves", "cash")]
        replayed = cli("replay", row["table"], "--json", *sum(options, ())).json
        assert replayed["net"] == float(row["net"])
    line = page(seat).lines[0]
    assert (line.bet, line.player) == ("$10 + $25", rows(seat)[-1]["player"])
    assert "; ".join(f"{held.who}: {held}" for held in line.others) == rows(seat)[-1]["others"]
    assert ([held.who for held in line.own], len(line.others)) == (["Spot 1", "Spot 2"], 3)
    assert [moves.partition(":")[0] for moves in line.moves] == ["spot 1", "spot 2"]
    assert figures(seat)["Side bets made"] == "$72"


@pytest.mark.parametrize("name", ["mine", 'my "best", so far', "=1+1"])
def test_a_tables_name_stays_one_cell_of_text(name):
    seat = Seat.practice(replace(load_table("vegas"), name=name), 1)
    play(seat)
    (row,) = rows(seat)
    assert (row["table"], row["round"]) == (name.replace("=", "'="), "1")


def test_a_file_for_excel_has_a_byte_order_mark_and_a_pipe_has_none(cli, tmp_path):
    assert cli("history", "--csv").out.startswith("time,table,round,cash,bet,cards,moves,")
    with (tmp_path / "rounds.csv").open("wb") as file:
        subprocess.run([*UPCARD, "history", "--csv"], stdout=file, check=True)
    assert (tmp_path / "rounds.csv").read_bytes().startswith(b"\xef\xbb\xbftime,")


def test_the_lobby_groups_its_tables_with_the_machines_first(home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "mine.toml").write_text('extends = "hp48"')
    seat = practice("vegas", "")
    groups = {}
    for listing in records.lobby(seat.store, seat.profile).listings:
        groups.setdefault(listing.group, []).append(listing.name)
    assert list(groups.items()) == [
        ("Vintage machines", ["hp48", "ti83", "ts2068"]),
        ("Casino tables", ["vegas", "strip", "shoe", "atlantic", "downtown", "single", "european"]),
        ("Other games", ["spanish", "freebet", "exposure"]),
        ("Your tables", ["mine"]),
    ]


def test_rounds_without_money_and_rounds_with_it_are_never_plotted_together():
    def plot_after(*cards, money):
        usual = load_table("vegas")
        table = replace(usual, house=replace(usual.house, money=money))  # as if its file is edited
        seat = Seat(store, store.profile(), table)
        for dealt in cards:
            seat.known_cards = parse_cards(dealt)
            play(seat)
        return records.statistics(store, store.profile(), table).plot

    win, loss = "K 9 Q 9", "9 K 9 Q"
    with Store(None) as store:
        assert plot_after(win, win, money=False) == [(0, 0), (1, 1), (2, 2)]
        assert plot_after(money=True) == [(0, 1000)]
        assert plot_after(loss, money=True) == [(0, 1000), (1, 990)]
        assert plot_after(loss, money=False) == [(0, 0), (1, 1), (2, 2), (3, 1)]
