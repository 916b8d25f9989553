"""What the line game says."""

from collections.abc import Iterator

from upcard.game.coach.advice import Advice
from upcard.game.seat import Seat
from upcard.game.settings import load_settings, settings_page
from upcard.game.view.model import HandView, View
from upcard.tables.describe import describe, summary
from upcard.vintage.wording import spoken_hand

HELP = (
    "bet 10: deal a round. bet alone, or Enter, repeats the last bet.",
    "hit, stand, double, split, surrender, insure, decline: the moves. Or h, s, d, p, r, i, n.",
    "hint: the coach's move, and why.",
    "buy: a new stake, when you cannot make the least bet.",
    "look: say the cards again. rules: this table's rules. stats: your statistics.",
    "count: the count. count 3: check yours.",
    "set: your settings. set mistakes on: have the coach flag each mistake.",
    "quit: leave the table.",
)


def welcome(seat: Seat, view: View) -> Iterator[str]:
    yield f"{seat.table.title}: {summary(seat.table)}. Type help for the commands."
    if seat.is_practice:
        yield "This is practice: nothing is saved."
    if seat.table.house.leaving_forfeits:
        yield "Here, leaving in the middle of a round loses it."
    if view.result and view.result.forfeited:
        yield from outcome(view)
    elif view.stage == "playing":
        yield "Your round is as you left it."
        yield from table(view)


def table(view: View) -> Iterator[str]:
    hands = view.felt.hands
    if hands:
        yield f"Dealer: {_hand(view.felt.dealer)}"
    for number, hand in enumerate(hands, 1):
        yield f"{f'Hand {number}' if len(hands) > 1 else 'You'}: {_hand(hand)}"
    yield from view.lines
    yield from outcome(view)


def outcome(view: View) -> Iterator[str]:
    if view.result:
        yield f"{view.result.reason} {view.result.headline}."


def prompt(view: View, quiz: str) -> str:
    if view.offers:
        return f"{view.prompt} Moves: {', '.join(offer.move for offer in view.offers)}."
    cash = f"Cash: {view.felt.cash.text}. " if view.felt.cash else ""
    if view.stage in ("broke", "bank_broken"):
        return f"{cash}{view.prompt} Type buy."
    return f"{cash}{view.prompt}" + f" {quiz} Type count and your answer." * bool(quiz)


def advice(hint: Advice) -> Iterator[str]:
    yield f"Hint: {hint.move or hint.headline}. {hint.why}"
    if hint.values:
        yield f"On average: {', '.join(f'{worth.move} {worth.text}' for worth in hint.values)}."


def rules(seat: Seat) -> list[str]:
    return [seat.table.house.blurb, *describe(seat.table)]


def settings(seat: Seat, only: str) -> Iterator[str]:
    for setting in settings_page(load_settings(seat.store, seat.profile)):
        if only in ("", setting.name):
            choices = f" ({', '.join(setting.choices)})" * bool(setting.choices)
            yield f"{setting.name} is {setting.value}. {setting.help}{choices}"


def _hand(hand: HandView) -> str:
    stake = f" Bet {hand.stake.text}." if hand.stake else ""
    return f"{spoken_hand(hand)}.{stake}"
