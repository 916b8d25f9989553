import pytest

from upcard.system import code_version

FILES = {
    "sim/__init__.py": "",
    "sim/kernel/loop.py": "from upcard.sim.kernel import (\n    lanes,\n)\nimport upcard.engine\n",
    "sim/kernel/lanes.py": "def late():\n    from upcard.jit.bits import ones_in\n",
    "sim/report.py": "",
    "jit/bits.py": "",
    "engine/__init__.py": "from upcard.engine.rules import Rules\n",
    "engine/rules.py": "",
    "game/seat.py": "",
}


@pytest.mark.parametrize(
    ("part", "untouched_by"),
    [
        ("sim", {"game/seat.py"}),
        ("sim.kernel.loop", {"game/seat.py", "sim/report.py", "sim/__init__.py"}),
    ],
)
def test_it_follows_subfolders_and_imports_and_no_more(tmp_path, monkeypatch, part, untouched_by):
    monkeypatch.setattr(code_version, "_PACKAGE", tmp_path)
    for name, source in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    for name, source in FILES.items():
        before = code_version.code_version.__wrapped__(part)
        (tmp_path / name).write_text(source + "changed = True\n")
        assert (code_version.code_version.__wrapped__(part) == before) == (name in untouched_by)
