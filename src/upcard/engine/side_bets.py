"""Side bets. Each reads a spot's first two cards and the dealer's hand, and changes neither."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct

from upcard.engine.cards import RANKS, Card, spell
from upcard.engine.errors import BadInput, quoted, way_out
from upcard.engine.hand import Hand
from upcard.engine.moves import is_blackjack
from upcard.engine.rules import Rules

Lines = tuple[str, ...]  # the lines of the pay table that were won; none for a loss


class PayLine(NamedTuple):
    label: str
    pays: int  # to 1


class SideBetKind(NamedTuple):
    title: str
    about: str
    reads_dealer: Literal["nothing", "upcard", "blackjack", "final hand"]
    lines: dict[str, PayLine]  # by name, the highest first
    won: Callable[[Rules, Sequence[Card], Hand], Lines]


def _poker(rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
    (first, suit), (second, other), (third, last) = *cards, dealer.cards[0]
    return _poker_hand(first, second, third, suit == other == last)


@cache
def _poker_hand(first: str, second: str, third: str, flush: bool) -> Lines:
    places = sorted(map(RANKS.index, (first, second, third)))
    if places[0] == places[2]:
        return ("suited-three-of-a-kind" if flush else "three-of-a-kind",)
    if places == [*range(places[0], places[0] + 3)] or {first, second, third} == {"Q", "K", "A"}:
        return ("straight-flush" if flush else "straight",)
    return ("flush",) * flush


def _pair(rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
    first, second = cards
    if first.rank != second.rank:
        return ()
    if first.suit == second.suit:
        return ("same-suit",)
    return ("same-colour" if first.is_red == second.is_red else "mixed",)


def _twenty(rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
    first, second = cards
    if Hand((first, second)).total != 20:
        return ()
    if first == second == Card("Q", "♥"):
        return ("queens-and-blackjack" if is_blackjack(rules, dealer) else "queens",)
    return ("matched" if first == second else "suited" if first.suit == second.suit else "any",)


def _bust(rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
    return (f"{min(len(dealer.cards), 8)}-cards",) * dealer.is_bust


def _matches(rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
    upcard = dealer.cards[0]
    matching = [card for card in cards if card.rank == upcard.rank]
    return tuple(sorted("suited" if card == upcard else "unsuited" for card in matching))


SIDE_BETS = {
    "21+3": SideBetKind(
        "21+3",
        "Your first two cards and the dealer's upcard make a poker hand.",
        "upcard",
        {
            "suited-three-of-a-kind": PayLine("Suited three of a kind", 100),
            "straight-flush": PayLine("Straight flush", 40),
            "three-of-a-kind": PayLine("Three of a kind", 30),
            "straight": PayLine("Straight", 10),
            "flush": PayLine("Flush", 5),
        },
        _poker,
    ),
    "perfect-pairs": SideBetKind(
        "Perfect Pairs",
        "Your first two cards are of one rank.",
        "nothing",
        {
            "same-suit": PayLine("Pair of one suit", 25),
            "same-colour": PayLine("Pair of one colour", 12),
            "mixed": PayLine("Mixed pair", 6),
        },
        _pair,
    ),
    "lucky-ladies": SideBetKind(
        "Lucky Ladies",
        "Your first two cards total 20.",
        "blackjack",
        {
            "queens-and-blackjack": PayLine("Two queens of hearts, dealer's blackjack", 1000),
            "queens": PayLine("Two queens of hearts", 125),
            "matched": PayLine("20 of one rank and suit", 19),
            "suited": PayLine("20 of one suit", 9),
            "any": PayLine("Any other 20", 4),
        },
        _twenty,
    ),
    "buster": SideBetKind(
        "Buster",
        "The dealer busts. More cards pay more.",
        "final hand",
        {
            "8-cards": PayLine("Bust with 8 cards or more", 250),
            "7-cards": PayLine("Bust with 7 cards", 50),
            "6-cards": PayLine("Bust with 6 cards", 12),
            "5-cards": PayLine("Bust with 5 cards", 4),
            "4-cards": PayLine("Bust with 4 cards", 2),
            "3-cards": PayLine("Bust with 3 cards", 2),
        },
        _bust,
    ),
    "match-the-dealer": SideBetKind(
        "Match the Dealer",
        "Each of your first two cards that has the upcard's rank is paid.",
        "upcard",
        {"suited": PayLine("Suited match", 9), "unsuited": PayLine("Unsuited match", 4)},
        _matches,
    ),
}


def side_bet_name(typed: str) -> str:
    """From any letter case, with or without the hyphens."""
    return _chosen(typed, SIDE_BETS, "There is no side bet")


def line_name(side_bet: str, typed: str) -> str:
    return _chosen(typed, SIDE_BETS[side_bet].lines, f"{side_bet} has no line")


def _chosen(typed: str, names: Mapping[str, object], refusal: str) -> str:
    bare = re.sub(r"[\s_-]", "", typed.lower()).replace("color", "colour")
    for name in names:
        if name.replace("-", "") == bare:
            return name
    raise BadInput(f"{refusal} {quoted(typed)}. {way_out(typed, names)}")


class SideBet(Struct, frozen=True):
    """One of `SIDE_BETS`, with a table's pays. Make one with `SideBet.named`."""

    name: str
    pays: tuple[int, ...]  # to 1, for each line in order

    @classmethod
    def named(cls, typed: str, own_pays: Mapping[str, int] = {}) -> "SideBet":
        """With the usual pays, but for the lines in `own_pays`."""
        name = side_bet_name(typed)
        own = {line_name(name, line): pays for line, pays in own_pays.items()}
        usual = SIDE_BETS[name].lines
        return cls(name, tuple(own.get(line, usual[line].pays) for line in usual))

    @property
    def kind(self) -> SideBetKind:
        return SIDE_BETS[self.name]

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def pay_table(self) -> dict[str, PayLine]:
        lines = zip(self.kind.lines.items(), self.pays, strict=True)
        return {name: PayLine(line.label, pays) for (name, line), pays in lines}

    @property
    def needs_dealer_to_play(self) -> bool:
        return self.kind.reads_dealer == "final hand"

    def won(self, rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
        self.check_suits(cards, dealer)
        return self.kind.won(rules, cards, dealer)

    def gain(self, won: Lines) -> int:
        """In bets."""
        return sum(self.pay_table[line].pays for line in won) if won else -1

    def label(self, won: Lines) -> str:
        """Empty for a loss."""
        return " and ".join(self.pay_table[line].label for line in won).capitalize()

    def check_suits(self, cards: Sequence[Card], dealer: Hand = Hand()) -> None:  # noqa: B008
        read = [*cards, *dealer.cards[: self.kind.reads_dealer == "upcard"]]
        if not self.needs_dealer_to_play and (bare := [card for card in read if not card.suit]):
            raise BadInput(
                f"{self.title} goes by suits, and {quoted(spell(bare))} has none. "
                "Write each card with its suit, like Kh or 7s."
            )
