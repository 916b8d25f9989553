"""What the study pages share: reading an address, and showing figures and cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl

from msgspec import Struct

from upcard.engine import Card, Hand, Move, Rules
from upcard.game.view.words import move_label


class AddressAsked(Struct):
    keys: str = ""  # as in the page's address: "decks=2&surrender=true"

    @property
    def by_key(self) -> dict[str, str]:
        return dict(parse_qsl(self.keys, keep_blank_values=True))


class Bar(Struct, frozen=True):
    """A labelled figure, drawn to a length."""

    label: str
    text: str
    length: float  # -1 to 1
    note: str = ""
    is_best: bool = False


def move_bars(rules: Rules, hand: Hand, values: Mapping[Move, float], best: Move) -> list[Bar]:
    longest = max(0.25, *map(abs, values.values()))
    return [
        Bar(
            move_label(rules, hand, move),
            with_true_minus(f"{values[move]:+.4f}"),
            values[move] / longest,
            "" if move is best else f"costs {max(values[best] - values[move], 0):.4f}",
            is_best=move is best,
        )
        for move in sorted(values, key=lambda move: (move is not best, -values[move]))
    ]


def note_on_bars(*conditions: str) -> str:
    """The sentence under `move_bars`, with those of the conditions that are not blank."""
    return ", ".join(["What each move wins, in bets", *filter(None, conditions)]) + "."


def with_true_minus(figure: str) -> str:
    """Gives a figure a true minus sign, which is as wide as the plus."""
    return figure.replace("-", "−")


def pictured(cards: Sequence[Card], rules: Rules) -> list[Card]:
    """The cards, each with a suit, so that they can be drawn.

    The solver takes a card that has none to be of mixed suits. So it is given the suit that the
    others have least of, and never seems to make a bonus.
    """
    suits, drawn = Counter(card.suit for card in cards), []
    for card in cards:
        if not card.suit:
            card = min(filter(card.could_be, rules.deck), key=lambda real: suits[real.suit])
            suits[card.suit] += 1
        drawn.append(card)
    return drawn
