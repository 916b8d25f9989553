"""Lists of things to set, such as the settings. Each is chosen with the arrows, or typed."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Region
from textual.style import Style

from upcard.engine import BadInput
from upcard.game.settings import Setting, change_setting, load_settings, settings_page
from upcard.terminal.screens.session import SessionPage, TerminalSession
from upcard.terminal.toolkit.canvas import Canvas, ClickTarget, centred
from upcard.terminal.toolkit.dialogs import Ask
from upcard.terminal.toolkit.keys import Shortcut
from upcard.terminal.toolkit.palette import MUTED, RULE
from upcard.terminal.toolkit.widgets import BOLD, QUIET, Menu, column, styled

_LABEL_COLUMNS = 22


class FormPage(SessionPage):
    """A subclass gives `heading` and `change`, and calls `show_rows`."""

    widget: Menu
    heading: str

    def __init__(self, session: TerminalSession) -> None:
        super().__init__(session)
        self.widget = Menu(self.row)
        self.rows: Sequence[Setting] = ()
        self._refused: dict[str, str] = {}  # what was typed, to be mended the next time
        self._warning = ""  # for when the dialog is closed on something refused

    @property
    def chosen(self) -> Setting:
        return self.rows[self.widget.index]

    def change(self, name: str, value: str) -> None:
        """Make the change and show the rows again, or raise BadInput and change nothing."""
        raise NotImplementedError

    def show_rows(self, rows: Sequence[Setting], groups: Sequence[str] = ()) -> None:
        self.rows = rows
        self.widget.fill(groups or [""] * len(rows))

    def keys(self) -> list[Shortcut]:
        return [
            Shortcut("enter", "Change", self._open_row),
            Shortcut(" ", "", self._open_row),
            Shortcut("left", "Previous", partial(self._turn, -1)),
            Shortcut("right", "Next choice", partial(self._turn, 1)),
            *super().keys(),
        ]

    def returned(self) -> None:
        self.problem, self._warning = self._warning, ""

    def target_at(self, x: int, y: int) -> ClickTarget | None:
        meta = self.get_style_at(x, y).meta
        if "choice" in meta:
            return partial(self._pick, meta["row"], meta["choice"])
        return super().target_at(x, y)

    def paint(self, canvas: Canvas) -> Region:
        area = centred(self.draw_frame(canvas, self.heading), 76, len(self.rows) + 4)
        canvas.text(area.x, area.bottom - 3, "─" * area.width, RULE)
        canvas.paragraph(area.shrink((0, 1, 0, 1)), area.bottom - 2, self.chosen.help, MUTED)
        return area.shrink((0, 0, 4, 0))

    def row(self, index: int, width: int) -> Content:
        row, room = self.rows[index], width - _LABEL_COLUMNS
        label = column(f" {row.label}", _LABEL_COLUMNS, BOLD)
        if not row.choices:
            return label + column(row.value, room)
        if sum(len(choice) + 4 for choice in row.choices) > room + 2:
            return label + column(f"◂ {row.value} ▸", room, BOLD)
        return label + Content("  ").join(
            styled(
                f"● {choice}" if choice == row.value else f"○ {choice}",
                BOLD if choice == row.value else QUIET,
                Style.from_meta({"row": index, "choice": choice}),
            )
            for choice in row.choices
        )

    def _open_row(self) -> None:
        if self.chosen.choices:
            self._turn(1)
        else:
            self.ask(self._refused.get(self.chosen.name, self.chosen.value))

    def ask(self, old: str = "") -> Ask:
        """Open a line to type the chosen row's value on."""
        row = self.chosen
        dialog = Ask(row.label, row.help, partial(self._take_typed, row), old)
        self.visit(dialog)
        return dialog

    def _turn(self, step: int) -> None:
        """Go to the chosen row's next choice, or with -1 to the one before."""
        row = self.chosen
        if row.choices:
            now = row.choices.index(row.value) if row.value in row.choices else 0
            self.change(row.name, row.choices[(now + step) % len(row.choices)])

    def _pick(self, index: int, choice: str) -> None:
        self.widget.index = index
        self.change(self.chosen.name, choice)

    def _take_typed(self, row: Setting, typed: str) -> None:
        try:
            self.change(row.name, typed)
        except BadInput as error:
            self._refused[row.name] = typed
            self._warning = f"{row.label} was not changed. {error}"
            raise
        self._refused.pop(row.name, None)
        self._warning = ""


class SettingsPage(FormPage):
    heading = "Settings"

    def __init__(self, session: TerminalSession) -> None:
        super().__init__(session)
        self.show_rows(settings_page(load_settings(session.store, session.profile)))

    def change(self, name: str, value: str) -> None:
        store, profile = self.session.store, self.session.profile
        self.show_rows(settings_page(change_setting(store, profile, name, value)))
