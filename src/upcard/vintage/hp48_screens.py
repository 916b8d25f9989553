"""How each page of the HP-48 game is laid out."""

from upcard.game.view import Felt, HandView, Result
from upcard.vintage.screen import Box, Cards, Picture, Shape, Text
from upcard.vintage.wording import dollars

BACKGROUNDS = ("strip", "riverboat", "still_life", "desert", "riviera")
ENDINGS = {"final_total": "Final total", "game_over": "Game over", "bank_broken": "Bank broken"}
CREDIT = "BlackJack 48, after the game by Ron Dippold, 1990."

_MIDDLE = 65


def start() -> list[Shape]:
    return [
        Picture("start"),
        Text(88, 9, "BlackJack 48", "large", "centre"),
        Text(54, 27, "ABOUT  title first", links=(("ABOUT", "F1"),)),
        Text(54, 39, "PLAY   straight in", links=(("PLAY", "F2"),)),
    ]


def title() -> list[Shape]:
    return [
        Picture("title"),
        Box(0, 56, 131, 8, "solid"),
        Text(_MIDDLE, 58, "After Ron Dippold, 1990", align="centre", inverse=True),
    ]


def betting(cash: int, bet: int, played: int) -> list[Shape]:
    """The picture changes with every round."""
    return [
        Picture(BACKGROUNDS[played % len(BACKGROUNDS)]),
        *_boxed(0, f"You have: {dollars(cash, 10)}"),
        *_boxed(44, f"Your bet? {dollars(bet, 10)}"),
    ]


def table(felt: Felt, news: str = "") -> list[Shape]:
    hand = felt.hands[0]
    assert felt.cash and hand.stake
    return [
        *_hands(felt),
        Box(0, 24, 131, 7, "solid"),
        Text(2, 25, f"BET {dollars(hand.stake.cents, 8)}", inverse=True),
        Text(128, 25, f"CASH {dollars(felt.cash.cents, 8)}", align="right", inverse=True),
    ]


def result(felt: Felt, result: Result) -> list[Shape]:
    amount = dollars(abs(result.net.cents), 8)
    news = {"win": f"You win {amount}", "lose": f"Dealer wins {amount}", "push": "Push: no winner"}
    said = f"Forfeited {amount}" if result.forfeited else news[result.verdict]
    return [
        *_hands(felt),
        Box(0, 23, 131, 9, "solid"),
        Text(_MIDDLE, 24, said, "large", "centre", inverse=True),
    ]


def ending(page: str, total: int) -> list[Shape]:
    return [
        Picture(page),
        Text(95, 9, ENDINGS[page], "large", "centre"),
        Text(95, 33, dollars(total, 9), "large", "centre"),
    ]


def _hands(felt: Felt) -> list[Shape]:
    return [*_hand("DEALER", felt.dealer, 0), *_hand("YOU", felt.hands[0], 34)]


def _hand(name: str, hand: HandView, y: int) -> list[Shape]:
    return [
        Text(12, y + 1, name, align="centre"),
        Text(12, y + 8, str(hand.total or ""), "large", "centre"),
        Cards(28, y, 103, hand.cards, pitch=19),
    ]


def _boxed(y: int, text: str) -> list[Shape]:
    width = 6 * len(text) + 7
    return [
        Box(_MIDDLE - width // 2, y, width, 12),
        Text(_MIDDLE, y + 2, text, "large", "centre"),
    ]
