"""Ticking the rules of a table of one's own, and then saving, playing or drilling it."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region

from upcard.engine.side_bets import SIDE_BETS
from upcard.game.builder.form import Draft, FormField, draft
from upcard.game.builder.saving import TableExists, delete_table, is_own, save_table
from upcard.game.seat import Seat
from upcard.game.settings import Setting
from upcard.tables import Table, load_listed
from upcard.tables.shorthand import EXAMPLE, shorthand
from upcard.terminal.draw.chart import BLOCK_WIDTH
from upcard.terminal.screens.builder.preview import Panel, draw_panel, solved_panel
from upcard.terminal.screens.form import FormPage
from upcard.terminal.screens.session import TerminalSession
from upcard.terminal.screens.table import table_page
from upcard.terminal.screens.training.menu import TrainerPage
from upcard.terminal.toolkit.canvas import Canvas, first_to_fit
from upcard.terminal.toolkit.dialogs import Ask, Confirm
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.page import Page
from upcard.terminal.toolkit.palette import BAD, MUTED
from upcard.terminal.toolkit.widgets import BOLD, QUIET, column

PageFor = Callable[[Table], Page]

_FORM_WIDTH = 58
_TICKS = ("false", "true")


class RuleRow(NamedTuple):
    """A row of the form: a tick, a choice or an amount."""

    group: str
    field: FormField
    setting: Setting
    item: str = ""  # the side bet on this row: each has a tick, and they share a field

    def typed_for(self, value: str) -> str:
        """What the field holds once this row has the value."""
        if not self.item:
            return value
        others = [it for it in self.field.value.split(",") if it and it != self.item]
        return ",".join([*others, self.item] if value == "true" else others)

    def text(self, width: int) -> Content:
        field, row = self.field, self.setting
        looks = [] if field.matters else [QUIET]
        if field.problem:
            looks = ["$up-bad"]
        if row.choices == _TICKS:
            tick = "[x]" if row.value == "true" else "[ ]"
            return column(f" {tick} {row.label}", width, *looks)
        label = column(f" {row.label} ", len(row.label) + 2, *looks)
        value, room = dict(field.choices).get(row.value, row.value), width - label.cell_length
        if field.kind == "text" and value[:1].isdigit():
            value = f"${value}"
        with_arrows = f"◂ {value} ▸ " if row.choices else f"{value} "
        value = first_to_fit(room, with_arrows, f"{value} ")
        return label + column(value.rjust(room), room, BOLD, *looks)


def _rule_rows(draft: Draft) -> Iterator[RuleRow]:
    for section in draft.sections:
        for field in section.fields:
            if field.kind == "ticks":
                for item, words in field.choices:
                    value = "true" if item in field.value.split(",") else "false"
                    setting = Setting(item, words, SIDE_BETS[item].about, value, _TICKS)
                    yield RuleRow(field.label, field, setting, item)
            else:
                choices = _TICKS if field.kind == "tick" else tuple(dict(field.choices))
                setting = Setting(field.key, field.label, field.help, field.value, choices)
                yield RuleRow(section.title, field, setting)


class BuilderPage(FormPage):
    short_name = "Builder"

    def __init__(self, session: TerminalSession, base: Table) -> None:
        super().__init__(session)
        self._base = base  # as it was loaded or last saved
        self._compared = base  # as it began, for the preview to compare with
        self._typed: dict[str, str] = {}
        self._panel: Panel | None = None
        self._chart_page = 0
        self._job: Future[Panel] | None = None
        self._list()

    def keys(self) -> list[Shortcut]:
        change, *turning, _escape = super().keys()
        delete = [Shortcut("x", "Delete", self._ask_to_delete)] if is_own(self._base) else []
        return [
            change,
            *(key._replace(label="") for key in turning),
            Shortcut("tab", "Chart", self._turn_page),
            Shortcut("s", "Save", self._ask_name),
            Shortcut("p", "Play", partial(self._use, self._table_page)),
            Shortcut("d", "Drill", partial(self._use, partial(TrainerPage, self.session))),
            Shortcut("g", "Shorthand", self._ask_game),
            *delete,
            Shortcut("escape", self.escape_label, self._leave),
        ]

    def change(self, name: str, value: str) -> None:
        self._typed[self._chosen_rule.field.key] = self._chosen_rule.typed_for(value)
        self._list()

    def row(self, index: int, width: int) -> Content:
        return self._rules[index].text(width)

    def on_mount(self) -> None:
        self.call_after_refresh(self.attempt, self._solve)

    def on_unmount(self) -> None:
        if self._job:
            self._job.cancel()

    def paint(self, canvas: Canvas) -> Region:
        state = "saved" if is_own(self._base) else ""
        if self._draft.changes:
            state = "not saved"
        area = self.draw_frame(canvas, f"Table builder: {self._base.title}", state)
        area, foot = area.grow((1, 1, 1, 1)).split_horizontal(-2)
        form, chart = area.split_vertical(min(area.width - BLOCK_WIDTH - 1, _FORM_WIDTH))
        is_old = bool(self._job and not self._job.done()) or not self._draft.table
        panel = self._panel or Panel("Edge", self.waiting_note)
        draw_panel(canvas, chart.shrink((0, 0, 0, 1)), panel, self._chart_page, is_old)
        row, problem = self.chosen, self._chosen_rule.field.problem
        said, ink = (problem, BAD) if problem else (f"{row.label}. {row.help}", MUTED)
        canvas.paragraph(foot.shrink((0, 0, 0, 1)), foot.y, said, ink)
        return form

    @property
    def _chosen_rule(self) -> RuleRow:
        return self._rules[self.widget.index]

    def _list(self) -> None:
        self._draft = draft(self._base, self._typed)
        self._rules = list(_rule_rows(self._draft))
        self.show_rows([it.setting for it in self._rules], [it.group for it in self._rules])
        if self.is_running:
            self._solve()

    def _solve(self) -> None:
        if table := self._draft.table:
            if self._job:
                self._job.cancel()  # unless it has begun
            self._job = self.session.solver.submit(solved_panel, table, self._compared)
            self.when_done(self._job, self._show_panel)

    def _show_panel(self, panel: Panel) -> None:
        self._panel = panel

    def _turn_page(self) -> None:
        self._chart_page += 1

    def _table(self) -> Table:
        """The table as it stands. If a field has a problem, it is marked and named."""
        if not self._draft.table:
            self.widget.index = [bool(it.field.problem) for it in self._rules].index(True)
        return self._draft.finished()

    def _table_page(self, table: Table) -> Page:
        return table_page(self.session, Seat(self.session.store, self.session.profile, table))

    def _use(self, page: PageFor) -> None:
        """Changes are saved first, as cash and records belong to a table's name."""
        if self._draft.changes:
            self._ask_name(page)
        else:
            self.visit(page(self._base))

    def _ask_name(self, then: PageFor | None = None) -> None:
        """Ask for a name to save the table under, and `then` go on to a page for it."""
        self._table()  # refuses one with a problem
        text, title = "What is it called? It will be in the lobby, under Your tables.", ""
        if is_own(self._base):
            text = "Keep the name to change this table, or give another for a new one."
            title = self._base.title
        self.visit(Ask("Save the table", text, partial(self._save, then), title))

    def _save(self, then: PageFor | None, title: str, over: str = "") -> Page | None:
        try:
            self._base = save_table(self._table(), title, over)
        except TableExists as error:
            again = partial(self._save_over, then, title, error.name)
            return Confirm("Replace it?", str(error), "Replace it", "Keep it", again)
        self._typed = {}
        self.session.last_built = self._base.name
        self._list()
        return then(self._base) if then else None

    def _save_over(self, then: PageFor | None, title: str, over: str) -> None:
        if page := self._save(then, title, over):
            self.visit(page)

    def _ask_game(self) -> None:
        text = f"Type the game as counters write it, like {EXAMPLE}."
        now = shorthand(self._draft.table) if self._draft.table else ""
        self.visit(Ask("The game in shorthand", text, self._start_from, now))

    def _start_from(self, game: str) -> None:
        self._base = self._compared = load_listed(game)
        self._typed = {}
        self._list()

    def _ask_to_delete(self) -> None:
        text = f"Delete {self._base.title}? Its rounds stay in your history."
        self.visit(Confirm("Delete the table?", text, "Delete it", "Keep it", self._delete))

    def _delete(self) -> None:
        delete_table(self._base)
        self.back()

    def _leave(self) -> None:
        if self._draft.changes:
            text = "The rules that you have changed are not saved."
            self.visit(Confirm("Leave the builder?", text, "Leave", "Stay", self.back))
        else:
            self.back()
