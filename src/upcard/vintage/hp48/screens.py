"""How each page of the HP-48 game is laid out."""

from upcard.engine import Outcome
from upcard.game.view.model import Felt, HandView, Result
from upcard.vintage.art import font
from upcard.vintage.screen import Box, CardFan, Picture, Shape, Text
from upcard.vintage.wording import dollars

BACKGROUNDS = ("strip", "riverboat", "still_life", "desert", "riviera")
ENDINGS = {"final_total": "Final total", "game_over": "Game over", "bank_broken": "Bank broken"}
CREDIT = "BlackJack 48, after the game by Ron Dippold, 1990."

_MIDDLE = 65
_REQUEST_WIDTH = 60
_CARDS_BESIDE_PICTURE = 4
_PANEL_MIDDLE = 96  # of the words beside an ending's picture


def start() -> list[Shape]:
    return [
        Picture("start"),
        Text(90, 9, "BlackJack 48", "large", "centre"),
        Text(90, 32, "Press PLAY", align="centre", links=(("PLAY", "F2"),)),
    ]


def title() -> list[Shape]:
    return [
        Picture("title_cards"),
        Box(56, 0, 75, 56, "solid"),
        Picture("title_words", 56, 0, inverse=True),
        Box(0, 54, 131, 10, "solid"),
        Text(_MIDDLE, 56, "After Ron Dippold, 1990", align="centre", inverse=True),
    ]


def betting(cash: int, bet: int, played: int) -> list[Shape]:
    """The page for making a bet. Its picture changes with every round."""
    have, wager = f"You have: {dollars(cash, 10)}", dollars(bet, 9)
    top, bottom = _box_width(have), max(_box_width(wager), _box_width("$500"))
    left = _MIDDLE - (_REQUEST_WIDTH + bottom) // 2
    return [
        Picture(BACKGROUNDS[played % len(BACKGROUNDS)]),
        Box(_MIDDLE - top // 2, 0, top, 11),
        Text(_MIDDLE, 2, have, "large", "centre"),
        Box(left, 44, _REQUEST_WIDTH + bottom, 11),
        Box(left + 2, 46, _REQUEST_WIDTH - 2, 7, "solid"),
        Text(left + 1 + _REQUEST_WIDTH // 2, 47, "PLACE YOUR BET", align="centre", inverse=True),
        Text(left + _REQUEST_WIDTH + bottom // 2, 46, wager, "large", "centre"),
    ]


def table(felt: Felt, note: str = "") -> list[Shape]:
    """The hands, with the bet and the cash between them. A note takes the cash's place."""
    hand = felt.hands[0]
    assert felt.cash and hand.stake
    return [
        *_hands(felt),
        Box(0, 22, 131, 9, "solid"),
        Text(2, 24, f"BET {dollars(hand.stake.cents, 6 if note else 9)}", inverse=True),
        Text(128, 24, note or f"CASH {dollars(felt.cash.cents, 9)}", align="right", inverse=True),
    ]


def banner(felt: Felt, news: str) -> list[Shape]:
    return [
        *_hands(felt),
        Box(0, 22, 131, 9, "solid"),
        Text(_MIDDLE, 23, news, "large", "centre", inverse=True),
    ]


def result(felt: Felt, result: Result) -> list[Shape]:
    amount = dollars(abs(result.net.cents), 9)
    news = {"win": f"You win {amount}", "lose": f"Dealer wins {amount}", "push": "Push: no winner"}
    return banner(felt, f"You left: lost {amount}" if result.forfeited else news[result.verdict])


def ending(page: str, total: int) -> list[Shape]:
    return [
        Picture(page),
        Text(_PANEL_MIDDLE, 10, ENDINGS[page], "large", "centre"),
        Box(64, 24, 65, 11),
        Text(_PANEL_MIDDLE, 26, dollars(total, 9), "large", "centre"),
        Text(_PANEL_MIDDLE, 47, "Press any key", align="centre"),
    ]


def _hands(felt: Felt) -> list[Shape]:
    return [*_hand("DEALER", felt.dealer, 0, "shoe"), *_hand("YOU", felt.hands[0], 33, "chips")]


def _hand(name: str, hand: HandView, y: int, picture: str) -> list[Shape]:
    shapes: list[Shape] = [
        Text(13, y, name, align="centre"),
        Text(13, y + 7, str(hand.total or ""), "large", "centre"),
        Text(13, y + 16, _remark(hand), align="centre"),
        CardFan(28, y, 103, hand.cards, pitch=19),
    ]
    if hand.is_blackjack:
        shapes.append(Text(98, y + 7, "Blackjack!", "large", "centre"))
    elif len(hand.cards) <= _CARDS_BESIDE_PICTURE:
        shapes.append(Picture(picture, 104, y))
    return shapes


def _remark(hand: HandView) -> str:
    """The word under a hand's total, if it needs one."""
    if hand.outcome is Outcome.CHARLIE:
        return "charlie"
    if hand.total > 21:
        return "bust"
    return "soft" if hand.is_soft and len(hand.cards) > 1 and not hand.is_blackjack else ""


def _box_width(text: str) -> int:
    return font("large").width(text) + 8
