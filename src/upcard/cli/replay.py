"""`upcard replay`."""

from typing import Annotated

import typer

from upcard import engine
from upcard.cli.options import JsonOption, SetOption, TableArgument, print_json
from upcard.engine import BadInput, Hand, Round
from upcard.engine.cards import spell
from upcard.engine.errors import one_of
from upcard.engine.money import DOLLAR, in_dollars, parse_money
from upcard.engine.payout import stake
from upcard.game.view import words
from upcard.tables import load_table


def replay(
    table: TableArgument,
    cards: Annotated[str, typer.Option(help='The cards in the order drawn: "T 6 8 A".')],
    moves: Annotated[str, typer.Option(help='The moves in order: "hit stand".')] = "",
    bet: Annotated[
        str | None,
        typer.Option(metavar="N", help="Dollars. By default, the table's opening bet."),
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
    cents = usual if bet is None else _amount("--bet", bet)
    round = engine.replay(
        chosen.rules,
        cards,
        moves,
        bet=cents,
        cash=cents * 10 if cash is None else _amount("--cash", cash),
    )
    if json:
        print_json(_as_data(round))
        return
    rules, dealer = round.rules, round.dealer_shown
    print(f"Dealer  {spell(dealer.cards)}: {words.dealer_words(rules, dealer)}")
    for hand in round.hands:
        doubled = ", doubled" * hand.doubled
        print(f"You     {spell(hand.cards)}: {words.total_words(rules, hand)}{doubled}")
    for line in words.lines(round):
        print(line)
    if round.is_over:
        result = words.result(round)
        print(f"{result.reason} {result.headline}.")
    else:
        print(f"{words.prompt(round)} The choice is {one_of(round.legal_moves)}.")


def _amount(option: str, typed: str) -> int:
    try:
        return parse_money(typed)
    except BadInput as error:
        raise BadInput(f"{option}: {error}") from None


def _as_data(round: Round) -> dict[str, object]:
    hands = [
        _hand(hand) | {"bet": in_dollars(stake(round.rules, hand, round.bet))}
        for hand in round.hands
    ]
    for hand, paid in zip(hands, round.payouts if round.is_over else (), strict=False):
        hand |= {"outcome": paid.outcome, "net": in_dollars(paid.net)}
    return {
        "finished": round.is_over,
        "net": in_dollars(round.net) if round.is_over else None,
        "legal": sorted(round.legal_moves),
        "hands": hands,
        "dealer": _hand(round.dealer_shown),
    }


def _hand(hand: Hand) -> dict[str, object]:
    return {"cards": list(map(str, hand.cards)), "total": hand.total, "soft": hand.is_soft}
