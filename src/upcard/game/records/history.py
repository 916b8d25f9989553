"""Past rounds, and the buy-ins between them."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct

from upcard.engine.errors import all_of
from upcard.engine.side_bets import SIDE_BETS
from upcard.game.seat.saved import SavedSeat
from upcard.game.view.model import Amount, Verdict
from upcard.game.view.words import dollars, verdict
from upcard.store import PastRound, Profile, Store, queries
from upcard.tables import Table

_HAND_VERDICTS: dict[str, Verdict] = {
    "push": "push",
    "lose": "lose",
    "bust": "lose",
    "surrender": "lose",
    "forfeit": "lose",
    "void": "push",
}


class HistoryLine(Struct, frozen=True):
    when: str
    table: str
    number: int
    bet: str = ""  # a bet for each spot: "$10 + $25"
    player: str = ""  # " | " parts split hands, and " / " parts spots
    dealer: str = ""
    moves: str = ""  # the player's own
    result: str = ""
    net: Amount | None = None
    verdict: Verdict | None = None  # as the statistics count it
    sides: str = ""  # "Lost $10 on 21+3 ($5 a spot)"
    others: str = ""  # "Seat 3: K♠ 9♦"
    kind: Literal["round", "buy_in"] = "round"


class HistoryPage(Struct, frozen=True):
    lines: list[HistoryLine]  # newest first
    older: int | None  # the `before` of the next page, if there is one


def settle_left_rounds(store: Store, profile: Profile) -> None:
    """Enter every forfeited round, so that a reader of past rounds finds it."""
    for name in queries.table_names(store, profile):
        SavedSeat(store, profile, name)


def all_rounds(
    store: Store, profile: Profile, table: Table | None, last: int | None = None
) -> Iterator[PastRound]:
    """Oldest first."""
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
    rounds = [
        *queries.past_rounds(
            store, profile, name, newest_first=True, limit=limit + 1, before=before
        )
    ]
    lines = [line for past in rounds[:limit] for line in _lines(past)]
    return HistoryPage(lines, rounds[limit - 1].id if len(rounds) > limit else None)


def result_of(past: PastRound) -> str:
    """The hands' outcomes, unless insurance or a side bet made the round end otherwise."""
    is_insured = "insure" in past.moves
    if not (is_insured or past.sides):
        return past.result
    hands = {_HAND_VERDICTS.get(word, "win") for word in past.result.split()[::2]}
    if len(hands) > 1 or verdict(past.net) in hands:
        return past.result
    by_insurance = is_insured and verdict(past.net - past.side_net) not in hands
    return f"{verdict(past.net)} ({'insured' if by_insurance else 'side bet'})"


def _lines(past: PastRound) -> Iterator[HistoryLine]:
    if past.buy_in:
        said = "bought in" if past.buy_in > 0 else "new game"
        added = Amount.of(past.buy_in, signed=True)
        yield HistoryLine("", past.table, past.number, result=said, net=added, kind="buy_in")
    money = past.cash is not None
    bets = [spot.bet for spot in past.spots if spot.bet] or [past.bet]
    yield HistoryLine(
        datetime.fromtimestamp(past.time).isoformat(" ", "minutes"),
        past.table,
        past.number,
        " + ".join(Amount.of(bet).text for bet in bets) if money else "",
        past.player,
        past.dealer,
        " ".join(spot.moves for spot in past.spots if spot.bet and spot.moves)
        if past.spots
        else past.moves,
        result_of(past),
        Amount.of(past.net, signed=True) if money else None,
        verdict(past.net),
        _side_bets(past, len(bets)),
        other_hands(past),
    )


def _side_bets(past: PastRound, spots: int) -> str:
    if not past.sides:
        return ""
    each, net = " a spot" * (spots > 1), past.side_net
    made = all_of(f"{SIDE_BETS[name].title} ({dollars(cents)}{each})" for name, cents in past.sides)
    ended = f"{'Won' if net > 0 else 'Lost'} {dollars(net)}" if net else "Broke even"
    return f"{ended} on {made}"


def other_hands(past: PastRound) -> str:
    return "; ".join(f"Seat {spot.seat}: {spot.hands}" for spot in past.spots if not spot.bet)
