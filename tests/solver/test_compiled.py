import importlib.util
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


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_damaged_cache_is_replaced(run, tmp_path, ending):
    run()
    file = min(tmp_path.rglob(f"*.{ending}"))
    file.write_bytes(file.read_bytes()[:40])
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


def test_a_change_to_an_imported_module_makes_the_cache_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(compiled, "_SOURCE_ROOT", tmp_path)
    (tmp_path / "upcard").mkdir()
    (tmp_path / "upcard" / "kernel.py").write_text("from upcard.sizes import WIDTH\n")
    digests = set()
    for width in (8, 16):
        (tmp_path / "upcard" / "sizes.py").write_text(f"WIDTH = {width}\n")
        digests.add(compiled._digest("upcard.kernel"))
    assert len(digests) == 2
