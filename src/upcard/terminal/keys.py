"""Keys: their names, and how they are shown so that they can be clicked too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from upcard.terminal.draw.canvas import Canvas
from upcard.terminal.draw.palette import BUTTON, GOLD, INK, MUTED, PANEL, TEXT, Colour

_CAPS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", " ": "Space"}
_CAPS |= {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class Key(NamedTuple):
    name: str
    label: str  # without one, the key works but is not shown
    action: Callable[[], object]


def name_of(event: events.Key) -> str:
    """The character typed, or else Textual's name for the key."""
    is_chord = any(held in event.key for held in ("ctrl+", "alt+", "super+", "meta+"))
    return event.character if event.character and event.is_printable and not is_chord else event.key


def cap(name: str) -> str:
    """As it is printed on the keyboard."""
    if name.startswith("ctrl+"):
        return "^" + name[-1].upper()
    return _CAPS.get(name, name.capitalize())


def draw_key_bar(canvas: Canvas, keys: Sequence[Key]) -> None:
    y = canvas.height - 1
    canvas.fill(Region(0, y, canvas.width, 1), PANEL)
    draw_legend(canvas, y, [(key.name, key.label) for key in keys if key.label], MUTED)


def draw_legend(canvas: Canvas, y: int, keys: Sequence[tuple[str, str]], ink: Colour) -> None:
    """A centred row of keys with their labels, quieter than buttons."""
    used = sum(cell_len(cap(name) + label) + 1 for name, label in keys)
    gap = min(3, max(1, (canvas.width - 2 - used) // max(len(keys) - 1, 1)))
    x = (canvas.width - used - gap * (len(keys) - 1)) // 2
    for name, label in keys:
        end = canvas.text(x, y, cap(name), GOLD, bold=True)
        end = canvas.text(end + 1, y, label, ink)
        canvas.clickable(Region(x, y, end - x, 1), name)
        x = end + gap


def button_width(name: str, label: str) -> int:
    return cell_len(cap(name) + label) + 4


def draw_button(canvas: Canvas, x: int, y: int, name: str, label: str) -> int:
    """Gives the column after it."""
    end = canvas.text(x, y, f" {cap(name)} ", INK, GOLD, bold=True)
    end = canvas.text(end, y, f" {label} ", TEXT, BUTTON, bold=True)
    canvas.clickable(Region(x, y, end - x, 1), name)
    return end


def draw_buttons(canvas: Canvas, area: Region, y: int, buttons: Sequence[tuple[str, str]]) -> None:
    """A centred row of keys with their labels."""
    used = sum(button_width(*button) for button in buttons)
    gap = min(2, (area.width - used) // max(len(buttons) - 1, 1))
    x = area.x + (area.width - used - gap * (len(buttons) - 1)) // 2
    for name, label in buttons:
        x = draw_button(canvas, x, y, name, label) + gap
