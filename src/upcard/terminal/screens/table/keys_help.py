"""What the help page says of the casino table's keys."""

from collections.abc import Iterator

from upcard.engine import Move
from upcard.game.view import words
from upcard.tables import Table

_MEANINGS = {
    Move.HIT: "take a card.",
    Move.STAND: "keep what you have.",
    Move.DOUBLE: "play for twice the bet, and take exactly one card.",
    Move.SPLIT: "play a pair as two hands, for a second bet.",
    Move.SURRENDER: "give up the hand for half the bet.",
    Move.INSURE: "bet that the dealer's ace hides a blackjack.",
    Move.DECLINE: "play on without that bet.",
}
_BETTING = (
    ("Enter", "Deal, for the bet shown: the last one, unless you change it."),
    ("0-9", "Type a bet, such as 25, 7.50 or $1,000. Backspace rubs out."),
    ("↑ ↓", "Add or take away the marked chip. A click puts down any chip."),
    ("← →", "Mark another chip."),
)


def casino_keys(table: Table) -> Iterator[tuple[str, str]]:
    for offer in (words.offer(move) for move in Move if move in table.moves):
        yield offer.key.upper(), f"{offer.label}: {_MEANINGS[offer.move]}"
    yield from _BETTING if table.house.money else [("Enter", "Deal.")]
    if table.house.money:
        sides = "Side bets: make one, and see what it pays and costs. " * bool(table.side_bets)
        yield "B", f"{sides}When you have too little to bet, buy in again."
    yield "C", "Company: other players join you, or leave you alone again."
    yield "+", "Seats: how many others, how many spots of your own, and where."
    yield "W", "Watch a round, when you have company."
    yield "Space", "Hurry the deal, as any key does. Between rounds, go to your next spot's bet."
