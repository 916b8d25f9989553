"""`upcard hand`."""

from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.options import JsonOption, SetOption, TableArgument, print_json
from upcard.engine import Card, Hand, Rules
from upcard.engine.cards import read_cards, spell, words_in
from upcard.tables import load_table

if TYPE_CHECKING:
    from upcard.solver.results import HandValues


def hand(
    table: TableArgument,
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help='Your cards: "T 6".')],
    upcard: Annotated[
        str,
        typer.Argument(metavar="UPCARD", help='The dealer\'s card; "T 6" where both are face up.'),
    ],
    seen: Annotated[
        str, typer.Option(metavar="CARDS", help="Other cards gone from the shoe.")
    ] = "",
    doubles: Annotated[
        int, typer.Option(metavar="N", help="How many of your last cards came by doubling.")
    ] = 0,
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Each move's exact value, and the dealer's chances."""
    rules = load_table(table, overrides or ()).rules
    is_unquoted = all(len(words_in(each)) == 1 for each in (*cards, upcard))
    if rules.exposes_hole_card and is_unquoted and len(cards) > 2:
        cards, upcard = cards[:-1], f"{cards[-1]} {upcard}"

    from upcard.game.coach.hands import values_of_hand

    gone = read_cards(seen)
    values = values_of_hand(rules, cards, upcard, gone, doubles)
    if json:
        keys = ("best", "ev", "value", "dealer", "insurance")
        print_json({key: getattr(values, key) for key in keys})
    else:
        _show(rules, values, gone)


def _show(rules: Rules, values: "HandValues", seen: tuple[Card, ...]) -> None:
    from upcard.game.coach.hands import (
        before_the_peek,
        dealers_endings,
        insurance_verdict,
        is_after_a_peek,
    )
    from upcard.game.view import words

    def named(hand: Hand) -> str:
        return f"{spell(hand.cards)} ({words.total_words(rules, hand)})"

    dealer, unpeeked = words.an_upcard(values.upcard.value), before_the_peek(rules, values, seen)
    if values.hole_card:
        dealer = named(Hand((values.upcard, values.hole_card)))
    elif is_after_a_peek(rules, values):
        dealer += ", once the dealer has peeked"
    print(f"{named(values.hand)} against {dealer}\n")
    if values.hand.doubled:
        print(f"It has doubled, so {values.hand.stakes} bets ride on it.")
    if values.best:
        print("Expected gain, in bets:")
    else:
        print(f"No move is left. The expected gain is {values.value:+.6f} bets.")
    if unpeeked:
        print(f"Before the peek, while the dealer may have one too, it is {unpeeked.value:+.6f}.")
    for move, ev in values.ev.items():
        note = "best" if move is values.best else f"costs {values.value - ev:.6f}"
        name = words.move_name(move, is_doubled=values.hand.doubled)
        print(f"  {name:10}{ev:+10.6f}  {note}")
    if values.insurance is not None:
        advice = insurance_verdict(values.insurance)
        print(f"\nInsurance is worth {values.insurance:+.6f} bets: {advice}.")
    print("\nThe dealer ends on:")
    for ending, chance in dealers_endings(values).items():
        print(f"  {ending:10}{chance:10.2%}")
