"""Keys, clicks and resizes at random break nothing."""

from random import Random

import pytest

from tests.support import examples
from upcard.game.settings import change_setting
from upcard.terminal.toolkit.page import CanvasPage, Page

KEYS = [
    *"hsdprinbaeotxymcwl0123456789.$-+[]/? é漢",
    *["enter"] * 12,
    *["escape", "tab"] * 2,
    *("up", "down", "left", "right", "pageup", "pagedown", "home", "end", "backspace"),
    *("f1", "f2", "f3", "f4", "f5", "f6", "ctrl+o", "ctrl+u"),
]
SIZES = [(80, 24), (80, 23), (104, 32), (140, 44), (250, 70), (93, 28), (40, 10)]


@pytest.mark.parametrize("seed", range(examples(5)))
def test_random_input(lobby, session, tmp_path, monkeypatch, seed):
    # Whatever name is typed for an export, it lands in this test's folder.
    monkeypatch.setattr("upcard.terminal.screens.export.Path", lambda _: tmp_path / "export.csv")
    change_setting(session.store, session.profile, "speed", ("instant", "fast")[seed % 2])
    random, game = Random(seed), lobby(colour=seed % 4 < 2)
    monkeypatch.setattr(game.app, "exit", lambda: None)
    game.press(*("4c", "1", "2", "3", "b")[seed % 5])
    for _ in range(25):
        roll = random.random()
        if roll < 0.05:
            game.resize(*random.choice(SIZES))
        elif (
            roll < 0.25 and isinstance(game.page, CanvasPage) and (zones := game.page.canvas.zones)
        ):
            game.click_at(*random.choice(zones)[0].offset)
        else:
            game.type_ahead(*random.choices(KEYS, k=random.choice((1, 1, 2, 5))))
        game.beat()
        if roll > 0.9:
            game.solver.answer()
        assert not game.has_quit
        assert isinstance(game.page, Page)
        assert {strip.cell_length for strip in game.strips} == {game.app.size.width}
