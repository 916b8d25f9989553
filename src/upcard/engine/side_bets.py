"""Side bets. Each reads a spot's first two cards and the dealer's hand, and changes neither."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from upcard.engine.bonus import one_suit
from upcard.engine.cards import RANKS, Card, spell
from upcard.engine.errors import BadInput, quoted, way_out
from upcard.engine.hand import Hand
from upcard.engine.moves import is_blackjack
from upcard.engine.rules import Rules, ratio

Lines = tuple[str, ...]  # the lines of the pay table that were won; none for a loss
Pays = int | str  # so many to 1, or a ratio such as "5:2"

LOSES = 0  # the usual pay of a last line that wins only where a table gives it a pay

_NAMED_21S: dict[tuple[int, ...], str] = {(7, 7, 7): "7-7-7", (6, 7, 8): "6-7-8"}


class PayLine(NamedTuple):
    label: str
    pays: Pays

    @property
    def gain(self) -> int | Fraction:
        """What the line wins, in bets."""
        return self.pays if isinstance(self.pays, int) else ratio(self.pays)


def odds_in_words(gain: int | Fraction) -> str:
    """A pay as a felt prints it: `1,000 to 1` or `5 to 2`."""
    return f"{gain.numerator:,} to {gain.denominator}"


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
    if flush:
        return ("flush",)
    return ("pair",) if len({first, second, third}) == 2 else ()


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
    if first == second:
        return ("matched",)
    return ("suited" if first.suit == second.suit else "any",)


def _three_card_total(rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
    hand = Hand((*cards, dealer.cards[0]))
    total = hand.total
    if total != 21:
        return (str(total),) if total in (19, 20) else ()
    line = _NAMED_21S.get(tuple(sorted(hand.values)), "21")
    return (f"suited-{line}" if one_suit(hand) else line,)


def _bust(rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
    return (f"{min(len(dealer.cards), 8)}-cards",) if dealer.is_bust else ()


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
            "pair": PayLine("Pair", LOSES),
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
    "lucky-lucky": SideBetKind(
        "Lucky Lucky",
        "Your first two cards and the dealer's upcard total 19, 20 or 21.",
        "upcard",
        {
            "suited-7-7-7": PayLine("7-7-7 of one suit", 200),
            "suited-6-7-8": PayLine("6-7-8 of one suit", 100),
            "7-7-7": PayLine("7-7-7", 50),
            "6-7-8": PayLine("6-7-8", 30),
            "suited-21": PayLine("21 of one suit", 15),
            "21": PayLine("Total of 21", 3),
            "20": PayLine("Total of 20", 2),
            "19": PayLine("Total of 19", 2),
        },
        _three_card_total,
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
    """The name of a side bet, typed in any letter case and with or without its hyphens."""
    return _name_among(typed, SIDE_BETS, "There is no side bet")


def line_name(side_bet: str, typed: str) -> str:
    return _name_among(typed, SIDE_BETS[side_bet].lines, f"{side_bet} has no line")


def _name_among(typed: str, names: Mapping[str, object], refusal: str) -> str:
    bare = re.sub(r"[\s_-]", "", typed.lower()).replace("color", "colour")
    for name in names:
        if name.replace("-", "") == bare:
            return name
    raise BadInput(f"{refusal} {quoted(typed)}. {way_out(typed, names)}")


class SideBet(Struct, frozen=True):
    """One of `SIDE_BETS`, with a table's pays. Make one with `SideBet.named`."""

    name: str
    pays: tuple[Pays, ...]  # for each line that wins, in order

    @classmethod
    def named(cls, typed: str, own_pays: Mapping[str, Pays] = {}) -> "SideBet":
        """The side bet of this name, with the usual pays except for the lines in `own_pays`."""
        name = side_bet_name(typed)
        pays = {line: usual.pays for line, usual in SIDE_BETS[name].lines.items()}
        pays |= {line_name(name, line): own for line, own in own_pays.items()}
        if list(pays.values())[-1] == LOSES:
            pays.popitem()
        return cls(name, tuple(pays.values()))

    @property
    def kind(self) -> SideBetKind:
        return SIDE_BETS[self.name]

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def pay_table(self) -> dict[str, PayLine]:
        """The lines that win at this table, by name."""
        return _pay_table(self)

    @property
    def needs_dealer_to_play(self) -> bool:
        return self.kind.reads_dealer == "final hand"

    def won(self, rules: Rules, cards: Sequence[Card], dealer: Hand) -> Lines:
        """The lines that a spot's first two cards win against this dealer's hand."""
        self.check_suits(cards, dealer)
        return self.paying(self.kind.won(rules, cards, dealer))

    def paying(self, made: Lines) -> Lines:
        """Those of the lines made that have a pay at this table."""
        return tuple([line for line in made if line in self.pay_table])

    def gain(self, won: Lines) -> int | Fraction:
        """What these lines win, in bets: -1 if there are none."""
        return sum([self.pay_table[line].gain for line in won]) if won else -1

    def net(self, won: Lines, stake: int) -> int:
        """What a stake wins or loses, in cents. A fraction of a cent is dropped."""
        return int(stake * self.gain(won))

    def label(self, won: Lines) -> str:
        """The lines in words, or an empty string for a loss."""
        return " and ".join(self.pay_table[line].label for line in won).capitalize()

    def check_suits(self, cards: Sequence[Card], dealer: Hand = Hand()) -> None:  # noqa: B008
        """Refuse typed cards that lack a suit, if this side bet would read it."""
        if self.needs_dealer_to_play:
            return
        read = [*cards, *dealer.cards[:1]] if self.kind.reads_dealer == "upcard" else cards
        if suitless := [card for card in read if not card.suit]:
            raise BadInput(
                f"{self.title} goes by suits, and {quoted(spell(suitless))} has none. "
                "Write each card with its suit, like Kh or 7s."
            )


@lru_cache(64)
def _pay_table(side_bet: SideBet) -> dict[str, PayLine]:
    lines = zip(side_bet.kind.lines.items(), side_bet.pays, strict=False)  # the last may lose
    return {name: PayLine(line.label, pays) for (name, line), pays in lines}
