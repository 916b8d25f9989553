"""The program as a process: signals, lost output, and a missing Numba."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.store.saves import A_ROUND, rounds_in
from tests.support import UPCARD

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")

WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
from upcard.cli.main import main
main()
"""
# Once the game is waiting for a line, the signal comes in a way that does not wake it.
SIGNALLED_ON_ANOTHER_THREAD = """
import signal, sys, threading, time
from upcard.cli.main import main
def stop():
    while sys._current_frames()[threading.main_thread().ident].f_code.co_name != "_lines":
        time.sleep(0.01)
    signal.pthread_kill(threading.get_ident(), signal.{stop})
threading.Thread(target=stop).start()
main()
"""


def started(*args, program=UPCARD):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(
        [*program, *args],
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        **pipes,
    )


def assert_closes_cleanly(process, home):
    process.send_signal(signal.SIGHUP)
    assert (process.wait(60), process.stderr.read()) == (143, "")
    assert not (home / "upcard.db-wal").exists()
    return shutil.copy(home / "upcard.db", home / "copy.db")


def test_a_stopped_server_leaves_its_rounds_in_the_one_file(home):
    """A hang-up reaches the server as a SIGTERM, so this tries both."""

    def post(path, **body):
        headers = {"Content-Type": "application/json"}
        request = Request(f"{url}api/{path}?table=ts2068", json.dumps(body).encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)["view"]

    with started("serve", "--port", "0", "--no-open") as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            view = post("sit")
            for key in "ns" * 4:
                view = post("press", step=view["step"], key=key)
            post("sit")
            in_all = rounds_in(home / "upcard.db")
            assert rounds_in(assert_closes_cleanly(server, home)) == in_all > 0
        finally:
            server.kill()


def test_a_line_game_closes_with_its_terminal(home):
    with started("play", "vegas") as game:
        game.stdin.write(A_ROUND * 2 + "nonsense\n")
        game.stdin.flush()
        next(line for line in game.stdout if "nonsense" in line)
        assert rounds_in(assert_closes_cleanly(game, home)) == 2


@pytest.mark.parametrize(("stop", "status"), [("SIGTERM", 143), ("SIGINT", 130)])
def test_a_signal_that_does_not_interrupt_a_read_is_heeded_all_the_same(stop, status):
    program = [sys.executable, "-c", SIGNALLED_ON_ANOTHER_THREAD.format(stop=stop)]
    with started("play", "vegas", program=program) as game:
        assert game.wait(20) == status


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("redirection", "said"), [(">/dev/full", "No space left on device"), (">&-", "it is closed")]
)
def test_lost_output_gets_a_message(redirection, said, unbuffered):
    if "full" in redirection and sys.platform != "linux":
        pytest.skip("needs /dev/full")
    ran = subprocess.run(
        f"{shlex.join(UPCARD)} tables --json {redirection}",
        shell=True,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    )
    assert (ran.returncode, ran.stderr) == (2, f"Cannot write the output: {said}.\n")


def test_a_reader_that_has_gone_is_no_error(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with started("tables") as tables:
        tables.stdout.close()
        assert tables.stderr.read() == ""


def test_without_numba_the_game_runs_and_the_solver_says_what_it_lacks():
    def run(*args):
        command = [sys.executable, "-c", WITHOUT_NUMBA, *args]
        return subprocess.run(command, input=A_ROUND, capture_output=True, text=True)

    game, edge = run("play", "vegas"), run("edge", "vegas", "--seen", "5 5")
    assert (game.returncode, game.stderr) == (0, "")
    assert (edge.returncode, "Numba, which is not installed" in edge.stderr) == (2, True)
