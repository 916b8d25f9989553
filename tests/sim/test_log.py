"""The log of every round, held to the engine and to the run's own report."""

import csv
import os
import signal
from fractions import Fraction
from io import StringIO

import pandas
import pytest

import upcard
from upcard import BadInput, Move, Spot
from upcard.counting import Strategy
from upcard.engine.cards import parse_cards
from upcard.engine.moves import parse_moves
from upcard.engine.script import steps
from upcard.sim.simulation import Stopped
from upcard.strategy.player import MimicDealer

pytestmark = pytest.mark.usefixtures("solved_once")

UNIT = 1200  # cents, on which no payout is rounded
COUNTER = {"count": "hilo", "ramp": "1:1.5,2:2x4", "sit_out_below": -1, "leave_below": -3}


def rows_of(result):
    return list(csv.DictReader(StringIO(result.log_csv.decode())))


def spots_of(row):
    return [
        Spot(UNIT, own=False) if bet == "other" else Spot(int(Fraction(bet) * UNIT))
        for bet in row["bets"].split()
    ]


def check_replays(result):
    """Holds each row to the engine, and the report to the rows. Returns the rounds dealt."""
    rows, rounds = rows_of(result), []
    for row in rows:
        if not row["cards"]:
            assert (row["bet"], row["net"], row["moves"], row["bets"]) == ("0", "0", "", "")
            continue
        round = upcard.replay(result.rules, row["cards"], row["moves"], bet=spots_of(row))
        assert (round.net, round.bet) == (Fraction(row["net"]) * UNIT, Fraction(row["bet"]) * UNIT)
        rounds.append(round)
    assert (len(rows), len(rows) - len(rounds)) == (result.rounds, result.rounds_walked)
    assert result.ev == pytest.approx(result.log.net.mean())
    assert result.sd == pytest.approx(result.log.net.std(ddof=0))
    return rounds


def eager(seen):
    """Splits and doubles whenever it can, for rounds of many cards."""
    if "insure" in seen.legal_moves:
        return "insure" if seen.count >= 0 else "decline"
    if seen.doubled and seen.total < 14 and "surrender" in seen.legal_moves:
        return "surrender" if seen.total > 11 or "double" not in seen.legal_moves else "double"
    wanted = ["split", "double" if seen.total < 11 else "", "hit" if seen.total < 19 else ""]
    return next(move for move in [*wanted, "stand"] if move in seen.legal_moves)


@pytest.mark.parametrize("table", ["atlantic", "european", "ti83", "freebet", "exposure"])
def test_every_row_replays_to_its_net(table):
    assert len(check_replays(upcard.simulate(table, 500, seed=1, log=True))) == 500


def test_redoubles_rescues_and_insurance_replay():
    options = {"chart": eager, "count": "hilo", "max_doubles": 3, "double_rescue": True}
    rounds = check_replays(upcard.simulate("vegas", 600, seed=1, log=True, **options))
    hands = [hand for round in rounds for hand in round.hands]
    assert any(hand.redoubles for hand in hands) and any(hand.surrendered for hand in hands)
    assert any(round.insured for round in rounds)


def test_a_round_that_uses_up_the_shoe_replays():
    def greedy(seen):
        return next(move for move in ("split", "hit", "stand") if move in seen.legal_moves)

    options = {"chart": greedy, "spots": 3, "others": 4, "decks": 1, "spanish_decks": True}
    result = upcard.simulate("vegas", 40_000, seed=1, log=True, **options)
    longest = [row for row in rows_of(result) if len(row["cards"].split()) >= 44]
    rounds = [
        upcard.replay(result.rules, row["cards"], row["moves"], bet=spots_of(row))
        for row in longest
    ]
    assert [round.net for round in rounds] == [Fraction(row["net"]) * UNIT for row in longest]
    assert {round.is_void for round in rounds} == {False, True}


@pytest.mark.parametrize("who", [{"indices": "i18"}, {"player": MimicDealer()}])
def test_a_counters_rows_have_the_count_of_the_cards_before_them(who):
    result = upcard.simulate("vegas", 1200, seed=2, log=True, others=2, **COUNTER, **who)
    check_replays(result)
    rows, seen = rows_of(result), []
    assert {"", "other other other", "other other 1.5", "other other 4 4"} < {
        row["bets"] for row in rows
    }
    for row in rows:
        if row["cards_seen"] == "0":
            seen = []
        assert int(row["cards_seen"]) == len(seen)
        assert int(row["count"]) == result.count.after(result.rules, seen).for_bet
        seen += parse_cards(row["cards"])


def test_each_move_is_the_functions_at_the_count_of_the_cards_face_up():
    def function(seen):
        if "insure" in seen.legal_moves:
            return "insure" if seen.count > 0 else "decline"
        return "hit" if "hit" in seen.legal_moves and seen.total < 15 + seen.count else "stand"

    result = upcard.simulate("vegas", 500, seed=3, log=True, chart=function, count="hilo")
    strategy, seen = Strategy(result.game.strategy.chart), []
    for row in rows_of(result):
        if row["cards_seen"] == "0":
            seen = []
        before = upcard.Round(result.rules)
        for step, after in steps(before, parse_cards(row["cards"]), parse_moves(row["moves"])):
            if isinstance(step, Move):
                face_up = seen.copy()
                face_up.remove(before.dealer.cards[1])
                count = result.count.after(result.rules, face_up).true
                wanted = strategy.decide(
                    before.hand, before.dealer_shown, before.legal_moves, count
                )
                assert step is wanted.move
            else:
                seen.append(step)
            before = after


def test_the_command_writes_the_frame_on_any_number_of_workers(tmp_path, cli):
    result, texts = upcard.simulate("vegas", 21_000, seed=4, count="hilo", log=True), set()
    for workers in "1", "3":
        path = tmp_path / f"{workers}.csv"
        options = f"--rounds 21k --seed 4 --count hilo --json --workers {workers}".split()
        ran = cli("sim", "vegas", *options, "--log", path)
        assert ran.json["ev"] == pytest.approx(result.log.net.mean())
        texts.add(path.read_bytes())
    assert texts == {result.log_csv}
    read = pandas.read_csv(path, keep_default_na=False)
    assert (
        read.drop(columns="bets").values.tolist() == result.log.drop(columns="bets").values.tolist()
    )


def test_with_no_count_that_column_is_empty_and_with_no_log_there_is_no_frame():
    assert upcard.simulate("vegas", 9, log=True).log["count"].isna().all()
    assert upcard.simulate("vegas", 9).log is None


def test_ctrl_c_leaves_the_whole_rows_that_the_report_is_of(tmp_path):
    def interrupt(done, rounds):
        os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(Stopped) as stopped:
        upcard.simulate("vegas", 1e9, log=tmp_path / "log.csv", progress=interrupt)
    log = pandas.read_csv(tmp_path / "log.csv")
    assert len(log) == stopped.value.result.rounds
    assert log.net.mean() == pytest.approx(stopped.value.result.ev)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rounds": 6e6, "log": True}, "up to 5,000,000 rounds"),
        ({"log": "no/such/folder.csv"}, "Cannot write"),
        ({"log": 1}, "Give True, or a file"),
        ({"log": True, "scheduler": ""}, "Leave out the scheduler"),
    ],
)
def test_a_log_that_cannot_be_kept_is_refused(options, message):
    with pytest.raises(BadInput, match=message):
        upcard.simulate("vegas", **options)


def test_a_refused_run_leaves_an_older_log_alone(tmp_path):
    (path := tmp_path / "log.csv").write_text("kept")
    with pytest.raises(BadInput, match="answered"):
        upcard.simulate("vegas", log=path, chart=lambda seen: "fold")
    assert path.read_text() == "kept"
