"""`upcard hand`."""

from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.options import JsonOption, SetOption, TableArgument, print_json
from upcard.engine import Rules
from upcard.engine.cards import spell
from upcard.game.view import words
from upcard.tables import load_table

if TYPE_CHECKING:
    from upcard.solver.study import HandValues


def hand(
    table: TableArgument,
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help='Your cards: "T 6".')],
    upcard: Annotated[str, typer.Argument(metavar="UPCARD", help="The dealer's card.")],
    seen: Annotated[
        str, typer.Option(metavar="CARDS", help="Other cards gone from the shoe.")
    ] = "",
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """The exact value of each legal move for a hand, and the dealer's chances."""
    rules = load_table(table, overrides or ()).rules

    from upcard.solver.study import hand_values

    values = hand_values(rules, " ".join(cards), upcard, seen)
    if json:
        keys = ("best", "ev", "value", "dealer", "insurance")
        print_json({key: getattr(values, key) for key in keys})
    else:
        _show(rules, values)


def _show(rules: Rules, values: "HandValues") -> None:
    up = values.upcard.value
    total = words.total_words(rules, values.hand)
    peeked = ", once the dealer has peeked" * (rules.peeks and up in (1, 10))
    print(f"{spell(values.hand.cards)} ({total}) against {words.an_upcard(up)}{peeked}\n")
    if values.best:
        print("Expected gain, in bets:")
    else:
        print(f"No move is left. The expected gain is {values.value:+.6f} bets.")
    for move, ev in values.ev.items():
        note = "best" if move is values.best else f"costs {values.value - ev:.6f}"
        print(f"  {move:10}{ev:+10.6f}  {note}")
    if values.insurance is not None:
        advice = "take it" if values.insurance > 1e-12 else "decline it"
        print(f"\nInsurance is worth {values.insurance:+.6f} bets: {advice}.")
    print("\nThe dealer ends on:")
    for ending, chance in values.dealer.items():
        if chance or ending != "blackjack":
            print(f"  {ending:10}{chance:10.2%}")
