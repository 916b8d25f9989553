"""What is written under a hand, in the longest words that fit."""

from textual.geometry import Region

from upcard.game.view.model import HandView
from upcard.terminal.toolkit.canvas import Canvas, first_to_fit, shortened
from upcard.terminal.toolkit.palette import BAD, GOLD, INK, SHADE, TEXT, VERDICTS


def draw_total(canvas: Canvas, area: Region, y: int, hand: HandView, *, marked: bool) -> None:
    """`marked` shows that the hand is the one in play."""
    brief = "BJ" if hand.words == "blackjack" else str(hand.total or "")
    if marked:
        words = hand.words or "next"
        said = first_to_fit(area.width, f" ▶ {words} ", f"▶{words}", f" ▶ {brief} ", f"▶{brief}")
        canvas.centre(area, y, said, INK, GOLD, bold=True)
    elif hand.words:
        # "Bust" or "Blackjack" is not said again over the result that says it.
        outcome = hand.result.partition(" ")[0].lower()
        is_said_below = outcome in hand.words.split() and len(hand.result) <= area.width
        words = str(hand.total) if is_said_below else hand.words
        said = first_to_fit(area.width, f" {words} ", words, f" {brief} ", brief)
        is_unsaid_bust = hand.total > 21 and hand.words not in said
        canvas.centre(area, y, said, BAD if is_unsaid_bust else TEXT, SHADE, bold=True)


def draw_result(canvas: Canvas, area: Region, y: int, hand: HandView) -> None:
    """Short of room it gives the amount alone, or else the outcome."""
    assert hand.verdict
    result, sign = (
        shortened(hand.result) if len(hand.result) > area.width else hand.result,
        {"win": "✓", "push": "=", "lose": "✗"}[hand.verdict],
    )
    last, verdict = result.rpartition(" ")[2], hand.verdict.capitalize()
    amounts = (f" {last} ", last) if "$" in last else ()
    said = first_to_fit(area.width, f" {result} ", result, *amounts, verdict, sign)
    canvas.centre(area, y, said, VERDICTS[hand.verdict], SHADE, bold=True)
