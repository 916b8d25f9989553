"""Keys: their names, and how they are shown so that they can be clicked too."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from rich.cells import cell_len
from textual import actions, events
from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from upcard.terminal.toolkit.canvas import Canvas, clip
from upcard.terminal.toolkit.palette import BUTTON, GOLD, INK, TEXT, Colour

_CAPS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", " ": "Space"}
_CAPS |= {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class Shortcut(NamedTuple):
    """A key, and what it does."""

    name: str
    label: str  # without one, the key works but is not shown
    action: Callable[[], object]
    also: tuple[str, ...] = ()  # other keys that do the same, which are not shown


def action_for(key: str, shortcuts: Iterable[Shortcut]) -> Callable[[], object] | None:
    """What this key does, in either letter case, if it is among the shortcuts."""
    return next((it.action for it in shortcuts if key.lower() in (it.name, *it.also)), None)


def name_of(event: events.Key) -> str:
    """The character typed, or else Textual's name for the key."""
    is_chord = any(held in event.key for held in ("ctrl+", "alt+", "super+", "meta+"))
    return event.character if event.character and event.is_printable and not is_chord else event.key


def use_binding(widget: Widget, key: str) -> None:
    """Do at once what the widget's own bindings say of this key."""
    for binding in Binding.make_bindings(widget.BINDINGS):
        if binding.key == key:
            _, name, arguments = actions.parse(binding.action)
            with suppress(actions.SkipAction):  # it has nothing to do
                getattr(widget, f"action_{name}")(*arguments)


def cap(name: str) -> str:
    """A key's name as it is printed on the keyboard."""
    if name.startswith("ctrl+"):
        return "^" + name[-1].upper()
    return _CAPS.get(name, name.capitalize())


def legend_width(keys: Sequence[tuple[str, str]]) -> int:
    """The least width of a legend of these keys, with its margins."""
    return 2 + sum(cell_len(cap(name) + label) + 2 for name, label in keys)


def draw_legend(
    canvas: Canvas, y: int, keys: Sequence[tuple[str, str]], ink: Colour, lead: str = ""
) -> None:
    """A centred row of keys with their labels, quieter than buttons. `lead` is said first."""
    lead = clip(lead, canvas.width - legend_width(keys))
    used = sum(cell_len(cap(name) + label) + 1 for name, label in keys) + cell_len(lead)
    gaps = len(keys) if lead else len(keys) - 1
    gap = min(3, max(1, (canvas.width - 2 - used) // max(gaps, 1)))
    x = (canvas.width - used - gap * gaps) // 2
    if lead:
        x = canvas.text(x, y, lead, TEXT, bold=True) + gap
    for name, label in keys:
        end = canvas.text(x, y, cap(name), GOLD, bold=True)
        end = canvas.text(end + 1, y, label, ink)
        canvas.clickable(Region(x, y, end - x, 1), name)
        x = end + gap


def button_width(name: str, label: str) -> int:
    return cell_len(cap(name) + label) + 4


def draw_button(canvas: Canvas, x: int, y: int, name: str, label: str) -> int:
    """Draw a key with its label, and give the column after it."""
    end = canvas.text(x, y, f" {cap(name)} ", INK, GOLD, bold=True)
    end = canvas.text(end, y, f" {label} ", TEXT, BUTTON, bold=True)
    canvas.clickable(Region(x, y, end - x, 1), name)
    return end


def draw_buttons(canvas: Canvas, y: int, buttons: Sequence[tuple[str, str]]) -> None:
    """A centred row of keys with their labels."""
    used = sum(button_width(*button) for button in buttons)
    gap = min(2, (canvas.width - used) // max(len(buttons) - 1, 1))
    x = (canvas.width - used - gap * (len(buttons) - 1)) // 2
    for name, label in buttons:
        x = draw_button(canvas, x, y, name, label) + gap
