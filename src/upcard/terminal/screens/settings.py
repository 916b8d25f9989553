"""A profile's settings."""

from functools import partial

from textual.geometry import Region

from upcard.game.settings import change_setting, load_settings, settings_page
from upcard.terminal.controls import Menu
from upcard.terminal.draw.canvas import Canvas, centred, clip
from upcard.terminal.draw.palette import MUTED, RULE
from upcard.terminal.keys import Key
from upcard.terminal.page import Page
from upcard.terminal.player import Player
from upcard.terminal.screens.dialogs import Ask

_LABEL_COLUMNS = 22


class SettingsPage(Page):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._settings = settings_page(load_settings(player.store, player.profile))
        self._menu = Menu(len(self._settings), self._open)

    def keys(self) -> list[Key]:
        return [
            *self._menu.keys("Change"),
            Key("left", "Previous", partial(self._turn, -1)),
            Key("right", "Next choice", partial(self._turn, 1)),
            *super().keys(),
        ]

    def paint(self, canvas: Canvas) -> None:
        room = self.frame(canvas, "Settings", self._player.profile.name)
        area = centred(room, 76, len(self._settings) + 4)
        for index, y, ink, muted in self._menu.rows(canvas, area.shrink((0, 0, 4, 0))):
            setting, x = self._settings[index], area.x + _LABEL_COLUMNS
            canvas.text(area.x + 1, y, setting.label, ink, bold=True)
            if not setting.choices:
                canvas.text(x, y, clip(setting.value, area.right - x - 1), ink)
            fit = sum(len(choice) + 4 for choice in setting.choices) <= area.right - x
            for choice in setting.choices if fit else [clip(setting.value, area.right - x - 3)]:
                is_set = choice == setting.value or not fit
                shown = f"{'○●'[is_set]} {choice}"
                end = canvas.text(x, y, shown, ink if is_set else muted, bold=is_set)
                canvas.clickable(Region(x, y, end - x, 1), partial(self._set, index, choice))
                x = end + 2
        canvas.text(area.x, area.bottom - 3, "─" * area.width, RULE)
        about = self._settings[self._menu.index].help
        canvas.paragraph(area.shrink((0, 1, 0, 1)), area.bottom - 2, about, MUTED)

    def _open(self) -> None:
        index = self._menu.index
        setting = self._settings[index]
        if setting.choices:
            self._turn(1)
        else:
            self.visit(Ask(setting.label, setting.help, partial(self._set, index), setting.value))

    def _turn(self, step: int) -> None:
        setting = self._settings[self._menu.index]
        if choices := setting.choices:
            now = choices.index(setting.value) if setting.value in choices else 0
            self._set(self._menu.index, choices[(now + step) % len(choices)])

    def _set(self, index: int, value: str) -> None:
        self._menu.index = index
        name = self._settings[index].name
        changed = change_setting(self._player.store, self._player.profile, name, value)
        self._settings = settings_page(changed)
