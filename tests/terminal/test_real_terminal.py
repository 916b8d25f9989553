"""The real program, in a pseudo-terminal."""

import re
import signal
import sys

import pytest

from upcard.game.seat import Seat
from upcard.store import Store
from upcard.tables import load_table

termios = pytest.importorskip("termios", reason="pseudo-terminals need Unix")

from benchmarks.terminal import Program  # noqa: E402

pytestmark = pytest.mark.usefixtures("solved_once")  # or each lobby sets the solver going

CRASHING = """
from upcard.cli.main import main
from upcard.game.seat import Seat
Seat.bet = lambda *_: 1 / 0
main()
"""
FULL_ONCE = """
from upcard.cli.main import main
from upcard.game.seat import Seat
from upcard.store import SaveError
def full(*_, play=Seat.play):
    Seat.play = play
    raise SaveError("The disk is full.")
Seat.play = full
main()
"""
WITHOUT_SOLVER = """
import sys
sys.modules["numba"] = None
from upcard.cli.main import main
main()
"""
TELLING_IMPORTS = """
import atexit, sys
atexit.register(lambda: print("LOADED", *sys.modules))
from upcard.cli.main import main
main()
"""


def assert_left_as_found(program):
    assert termios.tcgetattr(program.terminal) == program.modes_before
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", program.output))
    assert modes[b"1049"] == b"l"  # the other screen
    assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}  # wrap, cursor
    assert len(re.findall(rb"\x1b\[>\d+u", program.output)) == program.output.count(b"\x1b[<u")


def colours_sent(program):
    codes = ";".join(re.findall(r"\x1b\[([\d;]+)m", program.output.decode())) + ";"
    kinds = re.findall(r"[34]8;(2)(?:;\d+){3};|[34]8;(5);\d+;|\b((?:[349]|10)[0-7]);", codes)
    return {true or indexed or "sixteen" for true, indexed, _ in kinds}


@pytest.mark.parametrize(
    ("env", "colours", "stop", "status"),
    [
        ({"NO_COLOR": "1"}, set(), "\x1b[27uq", 0),  # Esc, and Q in the lobby
        ({"TERM": "xterm"}, {"sixteen"}, "\x03", 0),
        ({"TERM": "xterm-256color"}, {"5"}, signal.SIGTERM, 143),
        ({"COLORTERM": "truecolor"}, {"2"}, signal.SIGHUP, 129),
    ],
    ids=["no colour, q", "16 colours, Ctrl-C", "256 colours, SIGTERM", "true colour, SIGHUP"],
)
def test_a_terminal_gets_only_its_own_colours_and_is_left_as_found(env, colours, stop, status):
    with Program(**env) as program:
        for keys, shown in (("", "Quit"), ("pn", "Cancel"), ("Ann\r4", "Place your bet")):
            program.type(keys)
            program.wait_for(shown)
        if isinstance(stop, str):
            program.type(stop)
        else:
            program.process.send_signal(stop)
        assert program.wait_for_exit() == status
        assert_left_as_found(program)
    assert colours_sent(program) == colours


def test_and_after_a_crash():
    with Program("-c", CRASHING, "play", "vegas") as program:
        program.wait_for("Lobby")
        program.look()
        program.type("\r")
        assert program.wait_for_exit() == 1
        assert b"ZeroDivisionError" in program.output.split(b"\x1b[?1049l")[-1]
        assert_left_as_found(program)


@pytest.mark.skipif(sys.platform != "linux", reason="a hang-up is delivered this way on Linux")
def test_closing_the_window_in_mid_deal_ends_the_program_and_keeps_the_round():
    with Program("play", "vegas") as program:
        program.wait_for("Lobby")
        program.press("\r")
        program.hang_up()
        program.process.wait(60)
    with Store.open() as store:
        felt = Seat(store, store.profile(), load_table("vegas")).view().felt
    assert felt.hands[0].stake.text == "$10"


def test_a_named_table_takes_no_key_typed_as_it_starts_and_leads_to_its_row_in_the_lobby():
    with Store.open() as store:
        seat = Seat(store, store.profile(), load_table("atlantic"))
        while "stand" not in (moves := [offer.move for offer in seat.view().offers]):
            seat.play("decline") if moves else seat.bet()
    with Program("play", "atlantic") as program:
        program.type("s")
        program.wait_for("Settings")
        program.type("?")  # keys are taken in order, so the first is done with when this shows
        program.wait_for("Keys")
        program.type("?\x1b")
        program.wait_for("Build")
        assert "8 decks" in program.text
    with Store.open() as store:
        assert Seat(store, store.profile(), load_table("atlantic")).step == seat.step


def test_a_list_is_redrawn_when_the_page_around_it_is():
    with Program("-c", WITHOUT_SOLVER) as program:  # whose answer would redraw it anyway
        program.wait_for("Quit")
        program.type("b\x1b[B")
        program.wait_for("How much of the shoe")
        program.look()
        program.type("\r")  # the title bar changes, and nothing else on this row's line
        program.wait_for("not saved")
        program.wait_for("Cut card at 80%")


def test_a_burst_of_keys_makes_one_move():
    with Program("play", "vegas", "--cards", "2 9 3 8 2 2 3 4") as program:
        program.wait_for("Quit")
        program.look()
        program.type("25\rhhhsdh?")
        program.wait_for("Keys")
        program.type("?")
        program.wait_for("You have")
        assert "You have 5 against" in program.text
        assert "Cash $975" in program.text


@pytest.mark.parametrize("args", [(), ("play", "hp48"), ("train",)], ids=str)
def test_nothing_heavy_is_loaded(args):
    with Program("-c", TELLING_IMPORTS, *args) as program:
        program.wait_for("Settings")
        program.type("\x03")
        program.wait_for_exit()
    loaded = set(program.output.decode().split("LOADED")[1].split())
    assert "textual" in loaded
    assert not loaded & {"numpy", "numba", "PIL", "matplotlib", "starlette"}
    unopened = {f"upcard.terminal.screens.{name}" for name in ("help", "profiles", "form")}
    assert args == ("train",) or not loaded & {*unopened, "upcard.game.training"}


def test_a_person_at_the_line_game_plays_on_after_a_failed_save():
    with Program("-c", FULL_ONCE, "play", "ti83", "--plain", "--cards", "T 9 T 8") as program:
        program.type("bet 10\nstand\nstand\nquit\n")
        assert program.wait_for_exit() == 0
        assert re.search(b"disk is full.*You win", program.output, re.DOTALL)


def test_a_dumb_terminal_gets_the_line_game_in_whole_words():
    with Program("play", "ti83", "--cards", "T 9 T 8", size=(40, 24), TERM="dumb") as program:
        program.type("bet 10\n")
        while b"Moves" not in program.output:
            assert program.read(30)
        program.type("\x03")
        assert program.wait_for_exit() == 130
        text = program.output.decode().replace("^C", "")
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) <= 40
    assert " ".join(text.split()).endswith("forfeits the bet. You lose $10.")
