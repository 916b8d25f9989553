import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from tests.jit.kernels import arguments, everything, outcome
from upcard.jit.ahead import kernels_in

SOURCE = """
import numpy as np
from numpy.typing import NDArray
from upcard.jit.compiled import compiled

@compiled("a sum")
def add(one: int, other: float) -> float:
    return one + other

@compiled("a wait")
def wait_for(flags: NDArray[np.int64], other: NDArray[np.int64]) -> None:
    while not flags[0]:
        other[0] += 1
        flags[1] = 1
"""
ADD = "import sys, sums; print(sums.add(2, 0.5), 'numba' in sys.modules)"


@pytest.mark.parametrize("first", [0, 16, 47])
def test_a_kernel_does_what_its_python_does(first):
    assert outcome(everything, first) == outcome(everything.function, first)


@pytest.mark.parametrize(
    ("field", "wrong", "message"),
    [
        ("words", np.ones(50, np.uint32), "given.words as a C-contiguous 1-D array of uint64"),
        ("words", np.ones(50, np.int64), "given.words"),
        ("words", np.ones(50, ">u8"), "given.words"),
        ("words", np.ones(100, np.uint64)[::2], "given.words"),
        ("words", [1] * 50, "given.words"),
        ("rows", np.ones(48), "given.rows as a C-contiguous 2-D array of float64"),
        ("rows", np.ones((16, 3)).T, "given.rows"),
        ("bytes", (np.ones(256, np.uint8),), "given.bytes as a tuple of 2"),
        ("bytes", None, "given.bytes as a tuple of 2"),
        ("bytes", (np.ones(256, np.uint8),) * 2, r"given.bytes\[1\] as .* int8"),
        ("scale", "half", "given.scale as float"),
    ],
)
def test_an_argument_that_is_not_as_annotated_is_refused_by_name(field, wrong, message):
    given, first, sums, found = arguments()
    with pytest.raises(TypeError, match=message):
        everything(given._replace(**{field: wrong}), first, sums, found)
    assert not found.any()


@pytest.mark.parametrize("wrong", [1.5, 2**70])
def test_an_int_must_be_one_that_fits(wrong):
    given, _, sums, found = arguments()
    with pytest.raises(TypeError, match="first as int"):
        everything(given, wrong, sums, found)


@pytest.fixture
def start(tmp_path):
    (tmp_path / "sums.py").write_text(SOURCE[: SOURCE.index('@compiled("a wait")')])

    def start(program=ADD, cache=tmp_path / "cache"):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, "-c", program]
        return subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes)

    return start


def has_compiled(program):
    printed, notices = program.communicate()
    assert printed == "2.5 False\n", notices
    return "Compiling a sum" in notices


def test_code_is_kept_until_it_is_damaged_or_stale(start, tmp_path):
    assert has_compiled(start())
    assert not has_compiled(start())
    (file,) = (tmp_path / "cache").rglob("*.kernel")
    content = file.read_bytes()
    file.write_bytes(content[:100] + bytes([content[100] ^ 1]) + content[101:])
    assert has_compiled(start())
    with (tmp_path / "sums.py").open("a") as source:
        source.write("# changed\n")
    assert has_compiled(start())
    assert not has_compiled(start())
    assert list((tmp_path / "cache").rglob("*.*")) == [file]


def test_it_works_with_nowhere_to_keep_the_code(start, tmp_path):
    assert has_compiled(start(cache=tmp_path / "sums.py" / "cache"))


def test_a_kernel_lets_other_threads_run(start, tmp_path):
    (tmp_path / "sums.py").write_text(SOURCE)
    program = """
import numpy as np, sums, threading
flags = np.zeros(2, np.int64)
thread = threading.Thread(target=sums.wait_for, args=[flags, np.zeros(1, np.int64)])
thread.start()
while not flags[1]:
    thread.join(0.01)
flags[0] = 1
thread.join()
"""
    waiting = start(program)
    waiting.communicate()
    assert waiting.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_does_not_wait_for_the_compiler(start, tmp_path):
    program = start("import signal; signal.signal(2, signal.default_int_handler)\n" + ADD)
    assert "Compiling" in program.stderr.readline()
    program.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in program.communicate()[1]
    assert not list((tmp_path / "cache").rglob("*.kernel"))


def test_a_compiler_stops_once_its_program_has_gone():
    command = [sys.executable, "-m", "upcard.jit.compiler", "native", everything.name]
    compiler = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    assert (compiler.returncode, compiler.stdout, compiler.stderr) == (1, b"", b"")


def test_every_kernel_is_found_and_has_a_signature():
    kernels = kernels_in("solver", "sim", "analysis", "gym")
    assert {kernel.what for kernel in kernels} > {"the solver", "the simulator", "the planner"}
    assert all(kernel.signature.arguments.members for kernel in kernels)
