"""Small questions, in a box over the screen that asks them."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.style import Style
from textual.widgets import Input, Static

from upcard.terminal.toolkit.keys import Shortcut, cap, use_binding
from upcard.terminal.toolkit.page import Page, pages_of
from upcard.terminal.toolkit.typed_line import MAX_TYPED
from upcard.terminal.toolkit.widgets import BOLD, styled


class Dialog(Page):
    """A box with a heading and some text. By itself, it is a notice."""

    field: Input | None = None

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self.heading, self.text = heading, text
        self._text, self._problem = Static(), Static(id="problem")
        self._buttons = Static(id="buttons")

    def keys(self) -> list[Shortcut]:
        return [Shortcut("enter", "OK", self.back, also=("escape",))]

    def compose(self) -> ComposeResult:
        self.redraw()
        field = [] if self.field is None else [self.field]
        box = Vertical(self._text, *field, self._problem, self._buttons, id="box")
        box.border_title = styled(self.heading)
        yield box
        yield Static(id="bar")

    def redraw(self) -> None:
        buttons = Content("  ").join(_button(key) for key in self.keys() if key.label)
        texts = styled(self.text), styled(self.problem), buttons
        for widget, text in zip((self._text, self._problem, self._buttons), texts, strict=True):
            if widget.content != text:
                widget.update(text)
        self._problem.display = bool(self.problem)

    def target_at(self, x: int, y: int) -> str | None:
        return self.get_style_at(x, y).meta.get("key")


class Confirm(Dialog):
    """Only Y agrees, so that one Enter too many does no harm."""

    def __init__(
        self, heading: str, text: str, yes: str, no: str, action: Callable[[], object]
    ) -> None:
        super().__init__(heading, text)
        self._yes, self._no, self._action = yes, no, action

    def is_harmless(self, key: str) -> bool:
        return key.lower() != "y"

    def keys(self) -> list[Shortcut]:
        return [
            Shortcut("y", self._yes, self._agree),
            Shortcut("n", self._no, self.back, also=("escape",)),
        ]

    def _agree(self) -> None:
        self.back()
        pages_of(self.app)[-1].attempt(self._action)


class Ask(Dialog):
    """A line to type. It stays open for as long as `use` refuses what was typed.

    Typing replaces the `old` text, and an arrow keeps it to be edited. If `use` gives a page,
    that takes the dialog's place.
    """

    field: Input

    def __init__(
        self, heading: str, text: str, use: Callable[[str], object], old: str = ""
    ) -> None:
        super().__init__(heading, text)
        self._use, self._old = use, old
        self.field = Input(old, max_length=MAX_TYPED, select_on_focus=False)
        self.field.cursor_blink = False
        self.field.select_all()

    def keys(self) -> list[Shortcut]:
        return [
            Shortcut("enter", "OK", self._submit),
            Shortcut("ctrl+u", "Clear", self.field.clear),
            Shortcut("escape", "Cancel", self.back),
        ]

    def is_harmless(self, key: str) -> bool:
        """Enter takes what the player has typed at once, but not what the line began with."""
        return key != "enter" or self.field.value != self._old

    def may_repeat(self, key: str) -> bool:
        return len(key) == 1 or super().may_repeat(key)

    def other_key(self, key: str) -> None:
        if len(key) == 1:
            self.paste(key)
        else:
            use_binding(self.field, key)

    def paste(self, text: str) -> None:
        self.field.replace(text, *self.field.selection)

    def _submit(self) -> None:
        then = self._use(self.field.value)
        if isinstance(then, Page):
            self.become(then)
        else:
            self.back()


def _button(key: Shortcut) -> Content:
    button = styled(f" {cap(key.name)} ", "$up-ink on $up-gold")
    button += styled(f" {key.label} ", "on $up-button")
    return button.stylize(BOLD).stylize(Style.from_meta({"key": key.name}))
