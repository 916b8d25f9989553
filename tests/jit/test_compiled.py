import importlib.util
import re
import signal
import sys

import numba
import pytest
from numba.core.codegen import JITCodeLibrary

from upcard.jit import compiled

SOURCE = """
from upcard.jit.compiled import compiled

@compiled("a sum")
def add(one, other):
    return one + other
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Imports a compiled function afresh, calls it, and returns the notices."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "sums.py").write_text(SOURCE)

    def run():
        compiled._announce.cache_clear()
        spec = importlib.util.spec_from_file_location("sums", tmp_path / "sums.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "sums", module)
        spec.loader.exec_module(module)
        assert module.add(2, 3) == 5
        assert module.add(2.0, 0.5) == 2.5  # a second compilation, under the same notice
        return capsys.readouterr().err.splitlines()

    return run


def test_only_a_compilation_is_announced(run):
    assert "Compiling a sum" in run()[0]
    assert run() == []


def cut_short(content):
    return content[:40]


def illegal_instructions(content):
    """It still unpickles, so Numba would run it."""
    start = re.search(b"\x7fELF|\xcf\xfa\xed\xfe|\x64\x86", content).start() + 64
    return content[:start] + b"\x0f\x0b" * 64 + content[start + 128 :]


@pytest.mark.parametrize(
    ("ending", "damage"),
    [("nbi", cut_short), ("nbc", cut_short), ("sha256", cut_short), ("nbc", illegal_instructions)],
)
def test_a_damaged_cache_is_replaced(run, tmp_path, ending, damage):
    run()
    file = min(tmp_path.rglob(f"*.{ending}"))
    file.write_bytes(damage(file.read_bytes()))
    assert len(run()) == 1
    assert run() == []


def test_it_works_with_nowhere_to_keep_the_code(run, monkeypatch):
    def read_only(*args, **kwargs):
        raise PermissionError

    monkeypatch.setattr("os.makedirs", read_only)
    assert len(run()) == len(run()) == 1


def test_ctrl_c_inside_a_callback_from_llvm_is_not_lost(run, monkeypatch):
    hook = JITCodeLibrary._object_compiled_hook

    def pressed(*args):
        signal.raise_signal(signal.SIGINT)
        hook(*args)

    engine = numba.core.registry.cpu_target.target_context.codegen()._engine._ee
    monkeypatch.setattr(engine, "_object_cache_notify", pressed)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run()
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)


def test_it_works_when_the_disk_is_full(run, monkeypatch):
    def full(*args):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.replace", full)
    assert len(run()) == 1


def test_new_code_is_compiled_and_the_old_is_deleted(run, tmp_path, monkeypatch):
    run()
    monkeypatch.setattr(compiled, "code_version", lambda _: "a" * 64)
    assert len(run()) == 1
    assert all("a" * 12 in file.name for file in (tmp_path / "cache").rglob("*.*"))
