"""Amounts as the calculators write them, and the table in words for screen readers."""

from upcard.engine.money import format_money
from upcard.game.view.model import HandView, View
from upcard.game.view.words import card_name


def dollars(cents: int, width: int) -> str:
    """An amount without commas, in at most `width` characters."""
    return format_money(cents, commas=False, width=width)


def spoken_cards(view: View) -> str:
    felt = view.felt
    return f"Dealer: {spoken_hand(felt.dealer)}. You: {spoken_hand(felt.hands[0])}."


def spoken_table(view: View, note: str = "") -> str:
    """The cards, the result or the question, and the cash."""
    news = f"{view.result.reason} {view.result.headline}." if view.result else view.prompt
    cash = f" Cash {view.felt.cash.text}." if view.felt.cash else ""
    aside = f" {note}." if note else ""
    return f"{spoken_cards(view)} {news}{cash}{aside}"


def spoken_hand(hand: HandView) -> str:
    names = ", ".join(card_name(card) if card else "a card face down" for card in hand.cards)
    return f"{names}; {hand.words}"
