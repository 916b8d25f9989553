"""What the line game says."""

from collections.abc import Iterator

from upcard.engine.errors import all_of, counted
from upcard.game.coach.advice import Advice
from upcard.game.seat import Seat
from upcard.game.settings import load_settings, settings_page
from upcard.game.view.model import HandView, Offer, Slip, View
from upcard.tables.describe import summary
from upcard.vintage.wording import spoken_hand

HELP = (
    "bet 10: deal a round. bet alone, or Enter, repeats the last bet.",
    "bet 10 25: play two spots, with a bet on each.",
    "hit, stand, double, split, surrender, insure, decline: the moves. Or h, s, d, p, r, i, n.",
    "hint: the coach's move, and why.",
    "side: the side bets. side 21+3 5: make one each round, until side off.",
    "others 3, spots 2, seat 1: change the company. company: with them, or alone.",
    "watch: sit one round out.",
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
    if not view.company.is_alone:
        yield company(view)
    if view.result and view.result.forfeited:
        yield from outcome(view)
    elif view.stage == "playing":
        yield "Your round is as you left it."
        yield from table(view)


def company(view: View) -> str:
    seats = view.company.seats
    if not view.company.others:
        return f"You play alone, on {counted(len(seats), 'spot')}."
    own = f"seats {all_of(seats)}" if len(seats) > 1 else f"seat {seats[0]}"
    others = view.company.other_seats
    who = "Others have seats" if len(others) > 1 else "Another player has seat"
    return f"You have {own}. {who} {all_of(others)}."


def side_bets(view: View) -> Iterator[str]:
    if not view.side_bets:
        yield "This table has no side bets."
    for offer in view.side_bets:
        yield f"{offer.name}, {offer.least.text} to {offer.most.text}. {offer.about}"
        yield "; ".join(f"{line} pays {pays}" for line, pays in offer.pays) + "."


def table(view: View) -> Iterator[str]:
    if view.felt.spots:
        yield f"Dealer: {spoken_hand(view.felt.dealer)}."
    for spot in view.felt.spots:
        for number, hand in enumerate(spot.hands, 1):
            name = spot.name
            if len(spot.hands) > 1:
                name = f"Hand {number}" if name == "You" else f"{name}, hand {number}"
            yield f"{name}: {spoken_hand(hand)}.{_stakes(hand) if spot.own else ''}"
        yield from (f"{side.title}: {side.stake.text}." for side in spot.sides if not side.verdict)
    yield from view.lines
    yield from outcome(view)


def outcome(view: View) -> Iterator[str]:
    if view.result:
        yield from view.result.sides
        yield f"{view.result.reason} {view.result.headline}."


def prompt(view: View, slip: Slip, quiz: str) -> str:
    """The question of the moment. Between rounds, it says what `bet` alone would stake."""
    if view.offers:
        return f"{view.prompt} Moves: {', '.join(map(_move, view.offers))}."
    cash = f"Cash: {view.felt.cash.text}. " if view.felt.cash else ""
    if view.stage in ("broke", "bank_broken"):
        return f"{cash}{view.prompt} Type buy."
    again = f" Enter bets {slip.words}." if slip.words else ""
    asked = f" {quiz} Type count and your answer." if quiz else ""
    return f"{cash}{view.prompt}{again}{asked}"


def advice(hint: Advice) -> Iterator[str]:
    yield f"Hint: {hint.headline.lower() if hint.move else hint.headline}. {hint.why}"
    if hint.values:
        worths = (
            f"{(worth.move and worth.label.lower()) or worth.label} {worth.text}"
            for worth in hint.values
        )
        basis = f", {hint.basis}" if hint.basis else ""
        yield f"On average{basis}: {', '.join(worths)}."


def rules(seat: Seat) -> list[str]:
    return [seat.table.house.blurb, *seat.view().rules]


def settings(seat: Seat, only: str) -> Iterator[str]:
    for setting in settings_page(load_settings(seat.store, seat.profile)):
        if only in ("", setting.name):
            choices = f" ({', '.join(setting.choices)})" if setting.choices else ""
            yield f"{setting.name} is {setting.value}. {setting.help}{choices}"


def _move(offer: Offer) -> str:
    """A move as it is typed."""
    return offer.move if offer.move == "decline" else offer.label.lower()


def _stakes(hand: HandView) -> str:
    own = f" Bet {hand.stake.text}." if hand.stake else ""
    free = f" The house has put up {counted(hand.free, 'free bet')}." if hand.free else ""
    return own + free
