"""Picking one from a list: a profile, or the table to train for."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from upcard.terminal.controls import Menu
from upcard.terminal.draw.canvas import Canvas, centred, clip
from upcard.terminal.draw.palette import MUTED
from upcard.terminal.keys import Key
from upcard.terminal.page import Page
from upcard.terminal.player import Player
from upcard.terminal.screens.dialogs import Ask


class Chooser(Page):
    def __init__(
        self,
        title: str,
        about: str,
        rows: Sequence[tuple[str, str]],
        current: int,
        use: Callable[[int], object],
    ) -> None:
        super().__init__()
        self._heading, self._about, self._rows, self._use = title, about, rows, use
        self._menu = Menu(len(rows), self._choose)
        self._menu.index = current

    def keys(self) -> list[Key]:
        return [*self._menu.keys("Choose"), *super().keys()]

    def paint(self, canvas: Canvas) -> None:
        area = centred(self.frame(canvas, self._heading), 96, max(len(self._rows) + 2, 12))
        canvas.text(area.x + 1, area.y, self._about, MUTED)
        widest = max(cell_len(name) for name, _ in self._rows)
        x = area.x + min(widest, 40) + 4
        for index, y, ink, muted in self._menu.rows(canvas, area.shrink((2, 0, 0, 0))):
            name, note = self._rows[index]
            canvas.text(area.x + 1, y, clip(name, 40), ink, bold=True)
            canvas.text(x, y, clip(note, area.right - x - 1), muted)

    def _choose(self) -> None:
        self._use(self._menu.index)
        self.back()


class ProfilesPage(Chooser):
    def __init__(self, player: Player) -> None:
        self._player, self._profiles = player, player.store.profiles()
        super().__init__(
            "Profiles",
            "Each profile has its own cash, records, settings and training.",
            [(one.name, "playing now" * (one == player.profile)) for one in self._profiles],
            self._profiles.index(player.profile),
            self._switch,
        )
        self._is_done = False

    def keys(self) -> list[Key]:
        *choosing, back = super().keys()
        return [*choosing, Key("n", "New profile", self._ask_name), back]

    def returned(self) -> None:
        if self._is_done:
            self.back()

    def _switch(self, index: int) -> None:
        self._player.profile = self._profiles[index]

    def _ask_name(self) -> None:
        self.visit(Ask("New profile", "What is its name?", self._create))

    def _create(self, name: str) -> None:
        self._player.profile = self._player.store.profile(name, create=True)
        self._is_done = True
