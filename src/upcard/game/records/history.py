"""Past rounds, and the buy-ins between them."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from upcard.engine import Move, parse_moves
from upcard.engine.errors import all_of
from upcard.engine.side_bets import SIDE_BETS
from upcard.game.seat.saved import SavedSeat
from upcard.game.view.model import Amount, Verdict
from upcard.game.view.words import dollars, move_name, verdict
from upcard.store import PastRound, PastSpot, Profile, Store, queries
from upcard.tables import Table

_HAND_VERDICTS: dict[str, Verdict] = {
    "push": "push",
    "lose": "lose",
    "bust": "lose",
    "surrender": "lose",
    "forfeit": "lose",
    "void": "push",
}


class HeldCards(Struct, frozen=True):
    """The cards that one spot, or the dealer, ended with."""

    who: str  # "You", "Spot 2", "Seat 3" or "Dealer"
    hands: Sequence[list[str]] = ()  # more than one after a split

    def __str__(self) -> str:
        return " | ".join(" ".join(cards) for cards in self.hands)


class HistoryLine(Struct, frozen=True):
    """A round or a buy-in. A page draws the parts, and the properties join them for a terminal."""

    when: str
    table: str
    number: int
    outcomes: list[list[str]]  # of each hand at each spot, or one for the round as a whole
    bet: str = ""  # a bet for each spot: "$10 + $25"
    own: Sequence[HeldCards] = ()
    dealer: HeldCards = HeldCards("Dealer")
    others: Sequence[HeldCards] = ()
    moves: Sequence[str] = ()  # a line for each of the player's spots: "spot 2: double, rescue"
    sides: Sequence[str] = ()  # likewise: "21+3 won $25, Perfect Pairs lost $5"
    net: Amount | None = None
    verdict: Verdict | None = None  # as the statistics count it
    kind: Literal["round", "buy_in"] = "round"

    @property
    def player(self) -> str:
        return " / ".join(map(str, self.own))

    @property
    def result(self) -> str:
        return " / ".join(" | ".join(spot) for spot in self.outcomes)


class HistoryPage(Struct, frozen=True):
    lines: list[HistoryLine]  # newest first
    older: int | None  # the `before` of the next page, if there is one


def settle_left_rounds(store: Store, profile: Profile) -> None:
    """Enter every forfeited round, so that a reader of past rounds finds it."""
    for name in queries.table_names(store, profile):
        SavedSeat(store, profile, name)  # loading a seat enters its forfeited round


def all_rounds(
    store: Store, profile: Profile, table: Table | None, last: int | None = None
) -> Iterator[PastRound]:
    """A profile's rounds at one table or at all, oldest first: all of them, or the `last` few."""
    settle_left_rounds(store, profile)
    name = table.name if table else None
    if last is None:
        return queries.past_rounds(store, profile, name, newest_first=False)
    return reversed([*queries.past_rounds(store, profile, name, newest_first=True, limit=last)])


def history_page(
    store: Store, profile: Profile, table: Table | None, limit: int, before: int | None = None
) -> HistoryPage:
    """Up to `limit` rounds, with the buy-ins that followed them."""
    settle_left_rounds(store, profile)
    name = table.name if table else None
    rounds = list(
        queries.past_rounds(store, profile, name, newest_first=True, limit=limit + 1, before=before)
    )
    stand_word = table.stand_word if table else "stand"
    with store.database.checking_for_damage():
        lines = [line for past in rounds[:limit] for line in _lines(past, stand_word)]
    return HistoryPage(lines, rounds[limit - 1].id if len(rounds) > limit else None)


def result_of(past: PastRound) -> str:
    """The hands' outcomes, unless insurance or a side bet made the round end otherwise."""
    is_insured = "insure" in past.moves
    if not (is_insured or past.sides):
        return past.result
    hands = {_HAND_VERDICTS.get(word, "win") for word in re.findall(r"\w+", past.result)}
    if len(hands) > 1 or verdict(past.net) in hands:
        return past.result
    by_insurance = is_insured and verdict(past.net - past.side_net) not in hands
    return f"{verdict(past.net)} ({'insured' if by_insurance else 'side bet'})"


def _lines(past: PastRound, stand_word: str) -> Iterator[HistoryLine]:
    """A round's line, after that of any buy-in that followed it."""
    if past.buy_in:
        said = "bought in" if past.buy_in > 0 else "new game"
        added = Amount.of(past.buy_in, signed=True)
        yield HistoryLine("", past.table, past.number, [[said]], net=added, kind="buy_in")
    has_money = past.cash is not None
    spots = [spot for spot in past.spots if spot.bet]
    spots = spots or [PastSpot(0, past.bet, past.player, past.moves)]
    own = [
        _held(f"Spot {number}" if len(spots) > 1 else "You", spot.hands)
        for number, spot in enumerate(spots, 1)
    ]
    moves = [_moves(spot, held, stand_word) for spot, held in zip(spots, own, strict=True)]
    yield HistoryLine(
        when=datetime.fromtimestamp(past.time).isoformat(" ", "minutes"),
        table=past.table,
        number=past.number,
        bet=" + ".join(dollars(spot.bet or 0) for spot in spots) if has_money else "",
        own=own,
        dealer=_held("Dealer", past.dealer),
        others=[_held(f"Seat {spot.seat}", spot.hands) for spot in past.spots if not spot.bet],
        moves=_by_spot(moves),
        outcomes=_outcomes(result_of(past), spots),
        net=Amount.of(past.net, signed=True) if has_money else None,
        verdict=verdict(past.net),
        sides=_side_bets(past, spots),
    )


def _held(who: str, saved: str) -> HeldCards:
    return HeldCards(who, [hand.split() for hand in saved.split(" | ")])


def _by_spot(texts: list[str]) -> list[str]:
    if len(texts) == 1:
        return [text for text in texts if text]
    return [f"spot {number}: {text or 'no moves'}" for number, text in enumerate(texts, 1)]


def _moves(spot: PastSpot, held: HeldCards, stand_word: str) -> str:
    """The spot's moves as their buttons named them, such as `double, redouble, rescue`."""
    # Each hit or double drew one card, so the hands' cards tell which hand made it.
    hand_of_draw = iter([place for place, cards in enumerate(held.hands) for _ in cards[2:]])
    names, hand, doubled = [], None, set()
    for move in parse_moves(spot.moves):
        if move in (Move.HIT, Move.DOUBLE):
            hand = next(hand_of_draw, None)
        name = move_name(move, is_doubled=hand in doubled, stand_word=stand_word)
        names.append("no insurance" if move is Move.DECLINE else name)
        if move is Move.DOUBLE:
            doubled.add(hand)
    return ", ".join(names)


def _outcomes(result: str, spots: list[PastSpot]) -> list[list[str]]:
    """The saved result in parts. A surrender at a spot that doubled was a rescue."""
    by_spot = result.split(" / ")
    if len(by_spot) == len(spots):  # or else it tells of the round as a whole
        by_spot = [
            text.replace(Move.SURRENDER, "rescue") if Move.DOUBLE in spot.moves else text
            for text, spot in zip(by_spot, spots, strict=True)
        ]
    return [text.split(" | ") for text in by_spot]


def _side_bets(past: PastRound, spots: list[PastSpot]) -> list[str]:
    if not past.sides:
        return []
    titles = [SIDE_BETS[name].title for name, _ in past.sides]
    if not spots[0].side_nets:  # earlier versions saved only their sum
        return [f"{all_of(titles)} {_won_or_lost(past.side_net)} in all"]
    texts = []
    for spot in spots:
        nets = zip(titles, spot.side_nets, strict=True)
        texts.append(", ".join(f"{title} {_won_or_lost(net)}" for title, net in nets))
    return _by_spot(texts)


def _won_or_lost(net: int) -> str:
    if not net:
        return "broke even"
    return f"{'won' if net > 0 else 'lost'} {dollars(net)}"


def other_hands(past: PastRound) -> str:
    """The other players' hands, seat by seat."""
    return "; ".join(f"Seat {spot.seat}: {spot.hands}" for spot in past.spots if not spot.bet)
