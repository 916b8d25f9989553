"""`upcard replay`."""

from typing import Annotated, Any

import typer

from upcard import engine
from upcard.cli.options import JsonOption, SetOption, TableArgument, print_json
from upcard.engine import BadInput, Hand, Round, Settlement, SideBet, Spot
from upcard.engine.errors import quoted
from upcard.engine.money import DOLLAR, in_dollars, parse_money
from upcard.engine.rules import MAX_DOUBLES, MAX_HANDS
from upcard.reports.round import round_lines, settled_spots
from upcard.tables import House, load_table

OTHER = "other"
_AMPLE = MAX_HANDS * 2**MAX_DOUBLES + 1  # times the bets: enough for every move and insurance


def replay(
    table: TableArgument,
    cards: Annotated[
        str, typer.Option(metavar="TEXT", help='The cards in the order drawn: "T 6 8 A".')
    ],
    moves: Annotated[
        str, typer.Option(metavar="TEXT", help='The moves in the order asked: "hit stand".')
    ] = "",
    bets: Annotated[
        list[str] | None,
        typer.Option(
            "--bet",
            metavar="N",
            help="Dollars. By default, the table's opening bet. Repeat it for up to seven spots; "
            f"--bet {OTHER} is another player's.",
        ),
    ] = None,
    sides: Annotated[
        list[str] | None,
        typer.Option(
            "--side", metavar="NAME=N", help="A side bet on each of your spots. Repeatable."
        ),
    ] = None,
    cash: Annotated[
        str | None,
        typer.Option(metavar="N", help="Dollars before the bet. By default, enough for any move."),
    ] = None,
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Play one given round. Nothing is saved."""
    chosen = load_table(table, overrides or ())
    usual = chosen.house.opening_bet if chosen.house.money else DOLLAR
    side_bets = tuple(_side_bet(chosen.house, typed) for typed in sides or ())
    spots = [_spot(typed, side_bets) for typed in bets] if bets else [Spot(usual, side_bets)]
    ample = _AMPLE * sum(spot.staked for spot in spots)
    cents = ample if cash is None else _amount("--cash", cash)
    round = engine.replay(chosen.rules, cards, moves, bet=spots, cash=cents)
    if json:
        print_json(_as_data(round))
    else:
        print(*round_lines(round), sep="\n")


def _spot(typed: str, side_bets: tuple[tuple[SideBet, int], ...]) -> Spot:
    if typed.strip().lower() == OTHER:
        return Spot(own=False)
    return Spot(_amount("--bet", typed), side_bets)


def _side_bet(house: House, typed: str) -> tuple[SideBet, int]:
    name, equals, amount = typed.rpartition("=")
    if not equals:
        raise BadInput(f"Write {quoted(typed)} as a side bet and its dollars, like 21+3=5.")
    return house.side_bet(name), _amount("--side", amount)


def _amount(option: str, typed: str) -> int:
    try:
        return parse_money(typed)
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from None


def _as_data(round: Round) -> dict[str, object]:
    spots = [_spot_data(spot, settled) for spot, settled in settled_spots(round)]
    return {
        "finished": round.is_over,
        "net": in_dollars(round.net) if round.is_over else None,
        "legal": sorted(round.legal_moves),
        "hands": [hand for spot in spots if spot["own"] for hand in spot["hands"]],
        "dealer": _hand(round.dealer_shown),
        "spots": spots,
    }


def _spot_data(spot: Spot, settled: Settlement | None) -> dict[str, Any]:
    """A spot for JSON. Another player's has no money."""
    hands = [_hand(hand) for hand in spot.hands]
    for data, paid in zip(hands, settled.hands if settled else (), strict=False):
        data["outcome"] = paid.outcome
        if spot.own:
            data["net"] = in_dollars(paid.net)
    if not spot.own:
        return {"own": False, "hands": hands}
    for data, hand in zip(hands, spot.hands, strict=True):
        data["bet"] = in_dollars(hand.own_stakes * spot.bet)
        data["free"] = in_dollars(hand.free_stakes * spot.bet)
    sides = [{"name": bet.name, "bet": in_dollars(cents)} for bet, cents in spot.sides]
    for side, (_, won, net) in zip(sides, settled.sides if settled else (), strict=False):
        side |= {"won": won, "net": in_dollars(net)}
    total = in_dollars(settled.net) if settled else None
    return {"own": True, "bet": in_dollars(spot.bet), "net": total, "sides": sides, "hands": hands}


def _hand(hand: Hand) -> dict[str, object]:
    return {"cards": list(map(str, hand.cards)), "total": hand.total, "soft": hand.is_soft}
