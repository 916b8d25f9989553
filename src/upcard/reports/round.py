"""One round as lines of text."""

from upcard.engine import Round, Settlement, Spot
from upcard.engine.cards import spell
from upcard.engine.errors import one_of
from upcard.engine.money import format_money
from upcard.game.view import results, words

_DOUBLED = ("", ", doubled", ", doubled twice", ", doubled three times")


def round_lines(round: Round) -> list[str]:
    """The dealer's cards, each spot's, and then the result or the choice that is to be made."""
    rules, dealer = round.rules, round.dealer_shown
    lines = [f"Dealer  {spell(dealer.cards)}: {words.dealer_words(rules, dealer)}"]
    for number, (spot, settled) in enumerate(settled_spots(round), 1):
        who = "You" if len(round.spots) == 1 else f"{'Spot' if spot.own else 'Other'} {number}"
        for hand in spot.hands:
            total = words.total_words(rules, hand) + _DOUBLED[hand.doubles]
            lines.append(f"{who:<8}{spell(hand.cards)}: {total}")
        for side_bet, won, net in settled.sides if settled else ():
            line_won = f"{side_bet.label(won).lower()}, " if won else ""
            lines.append(f"{'':<8}{side_bet.title}: {line_won}{format_money(net, signed=True)}")
    told = words.side_losses(round) if round.is_over else []  # each spot's are listed already
    lines += [line for line in words.lines(round) if line not in told]
    if not round.is_over:
        return [*lines, f"{words.prompt(round)} The choice is {one_of(round.legal_moves)}."]
    ending = results.result(round)
    return [*lines, f"{ending.reason} {ending.headline}."]


def settled_spots(round: Round) -> list[tuple[Spot, Settlement | None]]:
    """Each spot, with what it won and lost if the round is over."""
    settlements = round.settlements if round.is_over else [None] * len(round.spots)
    return list(zip(round.spots, settlements, strict=True))
