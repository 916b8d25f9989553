"""What lies beside a hand: chips, the token of a free stake, and the circles of side bets."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from upcard.engine.money import format_money
from upcard.game.view.model import Amount, Chip, HandView, SideOffer, SideView, SpotView, Stake
from upcard.game.view.words import verdict
from upcard.terminal.toolkit.canvas import Canvas, first_to_fit
from upcard.terminal.toolkit.palette import (
    BLUE,
    BRASS,
    FAINT,
    GOLD,
    INK,
    PAPER,
    RED,
    SHADE,
    TEXT,
    VERDICTS,
    Colour,
)

STACK_WIDTH = 7

# The clay, and its spots.
_CLAYS = {
    "pink": (Colour("#c9397d", "bright_magenta"), PAPER),
    "teal": (Colour("#17808a", "cyan"), PAPER),
    "brown": (Colour("#7a4a2a", "bright_black"), PAPER),
    "gold": (BRASS, INK),
    "purple": (Colour("#7439b3", "magenta"), PAPER),
    "black": (Colour("#303136", "bright_black"), PAPER),
    "green": (Colour("#3fbf5f", "bright_green"), INK),
    "red": (RED, PAPER),
    "white": (PAPER, BLUE),
}
_TOKEN = (Colour("#ff9d2e", "bright_yellow"), INK)


class SideCircle(NamedTuple):
    title: str
    bet: SideView | None  # None while it is empty


def side_circles(spot: SpotView, offered: Sequence[SideOffer]) -> list[SideCircle]:
    """A circle for each side bet that is offered, or that has been made."""
    circles = {side.name: SideCircle(side.title, None) for side in offered}
    circles.update({side.name: SideCircle(side.title, side) for side in spot.sides})
    return list(circles.values())


def draw_stack(canvas: Canvas, x: int, bottom: int, stake: Stake, most: int) -> None:
    """Chips seen from the side, a row each."""
    for height, chip in enumerate(stake.chips[:most]):
        _edge(canvas, x, bottom - height, chip, ("c.ccc.c", "cc.c.cc")[height % 2])


def draw_chip(canvas: Canvas, x: int, y: int, chip: Chip, label: str) -> int:
    """Draw one chip with a value on it, and give the column after it."""
    return _disc(canvas, x, y, label, *_CLAYS[chip.colour])


def draw_tokens(canvas: Canvas, area: Region, y: int, count: int) -> None:
    label = f"FREE×{count}" if count > 1 else "FREE"
    _disc(canvas, area.x + (area.width - len(label) - 2) // 2, y, label, *_TOKEN)


def draw_stakes(canvas: Canvas, area: Region, y: int, hand: HandView) -> None:
    """Draw the player's money and the house's tokens on one row."""
    stake = hand.stake if hand.stake and hand.stake.chips else None
    token = _token_label(hand.free, area.width - STACK_WIDTH if stake else area.width)
    used = len(token) + 2 if token else 0
    label = _stake_label(stake, area.width - used) if stake else ""
    # Another player's chips have no amount, and a doubled 12 would look like a strange stand.
    is_marked = hand.stakes > 1 and not (label or token) and area.width >= 5
    times = f"×{hand.stakes}" if is_marked else ""
    if stake:
        used += len(label) + 2 if label else 3 + len(times)
    x = area.x + max(area.width - used, 0) // 2
    if stake and label:
        x = draw_chip(canvas, x, y, stake.chips[0], label)
    elif stake:
        x = canvas.text(_edge(canvas, x, y, stake.chips[0], "c.c"), y, times, TEXT)
    if token:
        _disc(canvas, x, y, token, *_TOKEN)


def _token_label(count: int, room: int) -> str:
    if not count:
        return ""
    if room < len("(FREE)"):
        return "F"
    return f"FREE×{count}" if count > 1 else "FREE"


def _stake_label(stake: Stake, room: int) -> str:
    """The amount for a chip that has so much room, or nothing if even a short one would not fit."""
    if len(stake.text) + 2 <= room:
        return stake.text
    return format_money(stake.cents, width=room - 2) if stake.text and room >= STACK_WIDTH else ""


def draw_side_circle(canvas: Canvas, area: Region, circle: SideCircle) -> None:
    """Draw a circle three rows tall. Its name moves to the rim once a bet lies in it."""
    bet = circle.bet
    canvas.box(area, GOLD if bet and bet.verdict == "win" else FAINT)
    inside = area.shrink((0, 1, 0, 1))
    canvas.centre(inside, area.y if bet else area.y + 1, circle.title, FAINT)
    if bet and bet.verdict:
        said = first_to_fit(inside.width, f" {bet.result} ", bet.result, _amount_of([bet]))
        canvas.centre(inside, area.y + 1, said, VERDICTS[bet.verdict], SHADE, bold=True)
    elif bet:
        draw_stakes(canvas, inside, area.y + 1, HandView(stake=bet.stake))


def draw_side_row(canvas: Canvas, area: Region, y: int, circles: Sequence[SideCircle]) -> None:
    """Circles on one row, each with its name. Short of room, one circle holds them all."""
    made = [bet for _, bet in circles if bet]
    apart = [(title, [bet] if bet else []) for title, bet in circles]
    together, unnamed = [("Side" if made else "Side bets", made)], [("", made)]
    for groups in (apart, together, unnamed):
        labels = [_circle_label(title, bets) for title, bets in groups]
        if len("".join(labels)) <= area.width:
            break
    else:
        labels = ["●" if made else "○"]
    x = area.x + (area.width - len("".join(labels))) // 2
    for (_, bets), label in zip(groups, labels, strict=True):
        net = _net_of(bets)
        if bets:
            ink = TEXT if net is None else VERDICTS[verdict(net)]
            x = canvas.text(x, y, label, ink, SHADE, bold=True)
        else:
            x = canvas.text(x, y, label, FAINT)


def _circle_label(title: str, bets: Sequence[SideView]) -> str:
    inside = f"{title} {_amount_of(bets)}".strip()
    return f"({inside or ' '})"


def _net_of(bets: Sequence[SideView]) -> int | None:
    """What these side bets have won or lost, or None until all are decided."""
    nets = [bet.net.cents for bet in bets if bet.net]
    return sum(nets) if len(nets) == len(bets) else None


def _amount_of(bets: Sequence[SideView]) -> str:
    """What these side bets have won or lost, or else what is staked."""
    if not bets:
        return ""
    if (net := _net_of(bets)) is None:
        return Amount.of(sum(bet.stake.cents for bet in bets)).text
    return Amount.of(net, signed=True).text


def _disc(canvas: Canvas, x: int, y: int, label: str, clay: Colour, ink: Colour) -> int:
    left, right = "▐▌" if canvas.has_colour else "()"
    x = canvas.text(x, y, left, clay)
    x = canvas.text(x, y, label, ink, clay, bold=True)
    return canvas.text(x, y, right, clay)


def _edge(canvas: Canvas, x: int, y: int, chip: Chip, pattern: str) -> int:
    """Draw a chip from the side. In the pattern, "c" is its clay and "." one of its spots."""
    clay, spot = _CLAYS[chip.colour]
    for part in pattern:
        block = "▆" if part == "c" or canvas.has_colour else "▁"
        x = canvas.text(x, y, block, clay if part == "c" else spot)
    return x
