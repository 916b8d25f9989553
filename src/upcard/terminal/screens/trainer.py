"""The trainer's menu."""

from functools import partial

from upcard.game.training import DRILLS, Trainer
from upcard.tables import Table, list_tables
from upcard.tables.describe import summary
from upcard.terminal.controls import Menu
from upcard.terminal.draw.canvas import Canvas, centred
from upcard.terminal.draw.palette import GOLD, INK, MUTED
from upcard.terminal.keys import Key
from upcard.terminal.page import Page
from upcard.terminal.player import Player
from upcard.terminal.screens.chooser import Chooser
from upcard.terminal.screens.drill import DrillPage
from upcard.terminal.screens.progress import ProgressPage
from upcard.terminal.screens.settings import SettingsPage


class TrainerPage(Page):
    def __init__(self, player: Player, table: Table) -> None:
        super().__init__()
        self._player = player
        self._menu = Menu(len(DRILLS), self._start)
        self._train_for(table)

    def keys(self) -> list[Key]:
        picks = enumerate(DRILLS)
        settings = partial(SettingsPage, self._player)
        return [
            *self._menu.keys("Start"),
            *(Key(drill.key, "", partial(self._menu.pick, index)) for index, drill in picks),
            Key("tab", "Progress", lambda: self.visit(ProgressPage(self.trainer()))),
            Key("t", "Table", self._choose_table),
            Key("o", "Settings", lambda: self.visit(settings())),
            Key("ctrl+o", "", lambda: self.visit(settings())),
            Key("escape", "Quit" if self in self.upcard.pages[:1] else "Lobby", self.back),
        ]

    def paint(self, canvas: Canvas) -> None:
        table = self._table
        area = centred(self.frame(canvas, "Trainer", self._player.profile.name), 76, 20)
        x = canvas.text(area.x + 1, area.y, "For ", MUTED)
        x = canvas.text(x, area.y, table.title, GOLD, bold=True)
        canvas.paragraph(
            area.shrink((0, 0, area.height - 1, x - area.x)), area.y, f": {summary(table)}", MUTED
        )
        canvas.clickable(area._replace(height=1), "t")
        groups = [drill.group for drill in DRILLS]
        for index, y, ink, muted in self._menu.rows(canvas, area.shrink((2, 0, 0, 0)), groups):
            drill = DRILLS[index]
            canvas.text(area.x + 2, y, drill.key.upper(), INK if ink == INK else GOLD, bold=True)
            canvas.text(area.x + 5, y, drill.title, ink, bold=True)
            canvas.text(area.x + 23, y, drill.blurb, muted)

    def _start(self) -> None:
        self.visit(DrillPage(self._player, self.trainer(), DRILLS[self._menu.index]))

    def _train_for(self, table: Table) -> None:
        self._table = table
        self._trainer: Trainer | None = None
        # A new trainer sets the solver going, which can wait until the menu is on the screen.
        self.call_after_refresh(self.attempt, self.trainer)

    def trainer(self) -> Trainer:
        if not self._trainer:
            player = self._player
            self._trainer = Trainer(player.store, player.profile, self._table, player.solver)
        return self._trainer

    def _choose_table(self) -> None:
        tables, now = list_tables()[0], self._table
        if now not in tables:
            tables.append(now)
        self.visit(
            Chooser(
                "Trainer",
                "Drill for which table? Each has a chart of its own.",
                [(table.title, summary(table)) for table in tables],
                tables.index(now),
                lambda index: self._train_for(tables[index]),
            )
        )
