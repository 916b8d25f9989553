"""`upcard hand`."""

from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.options import JsonOption, SetOption, TableArgument, print_json
from upcard.engine import Hand, Rules
from upcard.engine.cards import spell, words_in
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
    overrides: SetOption = None,
    json: JsonOption = False,
) -> None:
    """Each move's exact value, and the dealer's chances."""
    rules = load_table(table, overrides or ()).rules
    is_unquoted = all(len(words_in(each)) == 1 for each in (*cards, upcard))
    if rules.exposes_hole_card and is_unquoted and len(cards) > 2:
        cards, upcard = cards[:-1], f"{cards[-1]} {upcard}"
    values = _values(rules, " ".join(cards), upcard, seen)
    if json:
        keys = ("best", "ev", "value", "dealer", "insurance")
        print_json({key: getattr(values, key) for key in keys})
    else:
        _show(rules, values)


def _values(rules: Rules, cards: str, upcard: str, seen: str) -> "HandValues":
    from upcard.solver.answers import answers_for
    from upcard.solver.questions import describe_hand, read_cards, read_hands

    gone = read_cards(seen)
    held, dealer = read_hands(rules, cards, upcard, gone)
    if not gone and (answers := answers_for(rules, by_hand=True)).knows_suits_of(dealer):
        return describe_hand(rules, held, dealer, answers)

    from upcard.solver.study import hand_values

    return hand_values(rules, cards, upcard, gone)


def _show(rules: Rules, values: "HandValues") -> None:
    from upcard.game.view import words

    def named(hand: Hand) -> str:
        return f"{spell(hand.cards)} ({words.total_words(rules, hand)})"

    up = values.upcard.value
    dealer = words.an_upcard(up) + ", once the dealer has peeked" * (rules.peeks and up in (1, 10))
    if values.hole_card:
        dealer = named(Hand((values.upcard, values.hole_card)))
    print(f"{named(values.hand)} against {dealer}\n")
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
    labels = {"bust": "over 22"} if "22" in values.dealer else {}
    for ending, chance in values.dealer.items():
        if chance or ending != "blackjack":
            print(f"  {labels.get(ending, ending):10}{chance:10.2%}")
