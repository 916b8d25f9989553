"""How each page of the TI-83 game is laid out."""

from upcard.engine import Outcome
from upcard.engine.money import DOLLAR
from upcard.game.view.model import Felt, HandView, Result
from upcard.vintage.layout import lines_of
from upcard.vintage.screen import Box, CardFan, Picture, Shape, Text
from upcard.vintage.wording import dollars

_PROSE_WIDTH = 94
_LAST_LINE = 50
_MIDDLE = 48
_RIGHT = 94
_MENU = ("1:Play", "2:Stats", "3:Help", "4:Quit")
_DIGITS_SHOWN = 12
_WHY: dict[Outcome | None, str] = {
    Outcome.BLACKJACK: "Blackjack! ",
    Outcome.CHARLIE: "Charlie! ",
    Outcome.BUST: "Bust! ",
    Outcome.SURRENDER: "Gave up. ",
}


def heading(left: str, right: str = "") -> list[Shape]:
    return [
        Box(0, 0, 96, 9, "solid"),
        Text(2, 2, left, inverse=True),
        Text(_RIGHT - 1, 2, right, align="right", inverse=True),
    ]


def menu(cash: int) -> list[Shape]:
    return [
        Picture("ti83_menu"),
        *heading("BLACKJACK", dollars(cash, 10)),
        *(
            Text(3, 12 + 8 * place, item, "large", links=((item, item[0]),))
            for place, item in enumerate(_MENU)
        ),
        Text(3, 48, "Press 1, 2, 3 or 4"),
    ]


def betting(cash: int, again: int, typed: str, refusal: str) -> list[Shape]:
    advice = f"Type a bet, then ENTER.\nENTER alone: {dollars(again, 10)}"
    if typed:
        advice = "ENTER deals.\nDEL erases a digit."
    if len(typed) > _DIGITS_SHOWN:
        advice = f"ENTER bets {dollars(int(typed.partition('.')[0]) * DOLLAR, 10)}."
        typed = "…" + typed[1 - _DIGITS_SHOWN :]
    return [
        *heading("TRY AGAIN" if refusal else "YOUR BET", f"CASH {dollars(cash, 9)}"),
        Box(0, 12, 96, 11),
        Text(4, 14, f"${typed}_", "large"),
        Text(1, 27, refusal or advice, wrap=_PROSE_WIDTH),
    ]


def table(felt: Felt, advice: str) -> list[Shape]:
    hand = felt.hands[0]
    assert felt.cash and hand.stake
    money = heading(f"BET {dollars(hand.stake.cents, 6)}", f"CASH {dollars(felt.cash.cents, 7)}")
    return [*money, *_hands(felt), Text(_MIDDLE, _LAST_LINE, advice, align="centre")]


def result(felt: Felt, result: Result) -> list[Shape]:
    assert felt.cash
    amount = dollars(abs(result.net.cents), 7)
    news = {"win": f"WON {amount}", "lose": f"LOST {amount}", "push": "DRAW"}[result.verdict]
    why = _WHY.get(felt.hands[0].outcome, "")
    return [
        *heading(news, dollars(felt.cash.cents, 9)),
        *_hands(felt),
        Text(_MIDDLE, _LAST_LINE, f"{why}Press ENTER", align="centre"),
    ]


def notice(title: str, text: str, advice: str) -> list[Shape]:
    return [
        *heading(title),
        Text(1, 13, text, wrap=_PROSE_WIDTH),
        Text(_MIDDLE, 48, advice, align="centre"),
    ]


def figures(lines: list[tuple[str, str]]) -> list[Shape]:
    shapes: list[Shape] = []
    for place, (label, value) in enumerate(lines):
        y = 10 + 8 * place
        shapes += [Text(1, y, label), Text(_RIGHT, y, value, align="right")]
    return shapes


def prose(text: str) -> list[Shape]:
    return [_prose(text)]


def fits_a_page(text: str) -> bool:
    return all(y <= _LAST_LINE for _, y, _ in lines_of(_prose(text)))


def _prose(text: str) -> Text:
    return Text(1, 11, text, wrap=_PROSE_WIDTH)


def _hands(felt: Felt) -> list[Shape]:
    return [*_hand("DLR", felt.dealer, 10), *_hand("YOU", felt.hands[0], 30)]


def _hand(name: str, hand: HandView, y: int) -> list[Shape]:
    return [
        Text(6, y + 3, name, align="centre"),
        Text(6, y + 10, str(hand.total or ""), "large", "centre"),
        CardFan(15, y, 81, hand.cards, pitch=16),
    ]
