"""The trainer's menu."""

from functools import partial

from textual.content import Content
from textual.geometry import Region

from upcard.game.training import Trainer
from upcard.game.training.drills import drills_at
from upcard.tables import Table, list_tables
from upcard.tables.describe import summary
from upcard.terminal.screens.chooser import Chooser
from upcard.terminal.screens.form import SettingsPage
from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.screens.training.drill import DrillPage
from upcard.terminal.screens.training.progress import ProgressPage
from upcard.terminal.toolkit.canvas import Canvas, centred, clip
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import GOLD, MUTED
from upcard.terminal.toolkit.widgets import ACCENT, BOLD, QUIET, Menu, column

_KEY_COLUMNS, _TITLE_COLUMNS = 5, 20


class TrainerPage(SessionPage):
    short_name = "Menu"
    widget: Menu
    _trainer: Trainer | None

    def __init__(self, session: TerminalSession, table: Table) -> None:
        super().__init__(session)
        self.widget = Menu(self._row)
        self._train_for(table)

    def keys(self) -> list[Shortcut]:
        drills = enumerate(self._drills)
        return [
            Shortcut("enter", "Start", partial(self._start, self.widget.index)),
            *(Shortcut(drill.key, "", partial(self._start, index)) for index, drill in drills),
            Shortcut("tab", "Progress", self._progress),
            Shortcut("t", "Table", self._choose_table),
            Shortcut("o", "Settings", self._settings, also=("ctrl+o",)),
            *super().keys(),
        ]

    def paint(self, canvas: Canvas) -> Region:
        roomy = len(self._drills) + 2 * len({drill.group for drill in self._drills}) + 1
        area = centred(self.draw_frame(canvas, "Trainer").grow((1, 0, 1, 0)), 76, roomy)
        drills = area.shrink((2 if area.height == roomy else 1, 0, 0, 0))
        self.widget.fit(drills.height)
        x = canvas.text(area.x + 1, area.y, "For ", MUTED)
        x = canvas.text(x, area.y, clip(self._table.title, 40), GOLD, bold=True)
        canvas.text(x, area.y, clip(f": {summary(self._table)}", area.right - x), MUTED)
        canvas.clickable(area._replace(height=1), "t")
        return drills

    def _open_trainer(self) -> Trainer:
        if not self._trainer:
            session = self.session
            self._trainer = Trainer(session.store, session.profile, self._table, session.solver)
        return self._trainer

    def _row(self, index: int, width: int) -> Content:
        drill = self._drills[index]
        return (
            column(f"  {drill.key.upper()}", _KEY_COLUMNS, ACCENT, BOLD)
            + column(drill.title, _TITLE_COLUMNS, BOLD)
            + column(drill.blurb, width - _KEY_COLUMNS - _TITLE_COLUMNS, QUIET)
        )

    def _start(self, index: int) -> None:
        self.widget.index = index
        self.visit(DrillPage(self.session, self._open_trainer(), self._drills[index]))

    def _progress(self) -> None:
        self.visit(ProgressPage(self.session, self._open_trainer()))

    def _settings(self) -> None:
        self.visit(SettingsPage(self.session))

    def _train_for(self, table: Table) -> None:
        self._table, self._drills = table, drills_at(table)
        self.widget.fill([drill.group for drill in self._drills])
        self._trainer = None
        # A new trainer sets the solver going, which can wait until the menu is on the screen.
        self.call_after_refresh(self.attempt, self._open_trainer)

    def _choose_table(self) -> None:
        tables, now = list_tables()[0], self._table
        if now not in tables:
            tables.append(now)
        about = "Drill for which table? Each has a chart of its own."
        page = Chooser(self.session, "Trainer", about, lambda at: self._train_for(tables[at]))
        page.show_rows([(table.title, summary(table)) for table in tables], tables.index(now))
        self.visit(page)
