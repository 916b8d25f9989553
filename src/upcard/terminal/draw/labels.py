"""What is written under a hand, in the longest words that fit."""

from textual.geometry import Region

from upcard.game.view.model import HandView
from upcard.terminal.toolkit.canvas import Canvas, first_to_fit, shortened
from upcard.terminal.toolkit.palette import BAD, GOLD, INK, SHADE, TEXT, VERDICTS

_SIGNS = {"win": "✓", "push": "=", "lose": "✗"}


def draw_total(canvas: Canvas, area: Region, y: int, hand: HandView, *, marked: bool) -> None:
    """Draw a hand's total. `marked` shows that the hand is the one in play."""
    brief = "BJ" if hand.is_blackjack else str(hand.total or "")
    if marked:
        words = hand.words or "next"
        said = first_to_fit(area.width, f" ▶ {words} ", f"▶{words}", f" ▶ {brief} ", f"▶{brief}")
        canvas.centre(area, y, said, INK, GOLD, bold=True)
    elif hand.words:
        is_result_whole = hand.result and len(hand.result) <= area.width
        words = hand.words_over_result if is_result_whole else hand.words
        said = first_to_fit(area.width, f" {words} ", words, f" {brief} ", brief)
        is_unsaid_bust = hand.total > 21 and said.strip() != hand.words
        canvas.centre(area, y, said, BAD if is_unsaid_bust else TEXT, SHADE, bold=True)


def draw_result(canvas: Canvas, area: Region, y: int, hand: HandView) -> None:
    """Draw a hand's result. Short of room, it gives the amount alone, or else the verdict."""
    assert hand.verdict
    result = shortened(hand.result) if len(hand.result) > area.width else hand.result
    wordings = [f" {result} ", result]
    if hand.net:
        net = shortened(hand.net.text)
        wordings += [f" {net} ", net]
    said = first_to_fit(area.width, *wordings, hand.verdict.capitalize(), _SIGNS[hand.verdict])
    canvas.centre(area, y, said, VERDICTS[hand.verdict], SHADE, bold=True)
