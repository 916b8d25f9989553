"""What the TI-83 game's statistics and help pages say."""

from collections.abc import Iterator
from functools import lru_cache

from upcard.game.records import AMOUNTS, COUNTS
from upcard.store import Totals
from upcard.tables import Table, load_table
from upcard.tables.describe import describe
from upcard.vintage.ti83.screens import fits_a_page
from upcard.vintage.wording import dollars

_FIGURES = (
    ("cash", "top_score", "played", "won", "drawn", "lost"),
    ("money_bet", "money_lost", "money_won", "won_by_blackjack", "won_by_double", "won_by_charlie"),
)
_AIM = (
    "Get closer to 21 than the dealer without going over.",
    "J, Q, K count 10. An ace is 11 if that fits, or else 1.",
    "Type a bet, then ENTER. ENTER alone repeats it.",
    "HIT takes a card. STAND ends your turn.",
)
_OWN_RULES = (
    "DBL, on two cards, is free: take one card, and win twice the bet or lose just the bet.",
    "SURR, on two cards, gives up half the bet.",
    "Blackjack wins 3:2 at once. Five cards of 21 or less, a Charlie, win 5:2 at once.",
    "Every card is random.",
    "The dealer does not peek, and stands on every 17.",
    "A dealer's two-card 21 is just 21.",
    "These rules favour you by about 20%. Enjoy it!",
)


def statistics_pages(totals: Totals) -> list[list[tuple[str, str]]]:
    return [[_figure(totals, key) for key in page] for page in _FIGURES]


@lru_cache(maxsize=16)
def help_pages(table: Table) -> list[str]:
    """The help, a page at a time. Only the original's rules are told in its own words."""
    is_original = table.rules == load_table("ti83").rules
    rules = _OWN_RULES if is_original else describe(table)[:-1]  # the last is about money
    leaving = ["Leaving mid-game loses the bet."] if table.house.leaving_forfeits else []
    return list(_paged([*_AIM, *leaving, *rules]))


def _figure(totals: Totals, key: str) -> tuple[str, str]:
    value = getattr(totals, key)
    if key in COUNTS:
        return COUNTS[key], str(value)
    return AMOUNTS[key].replace("Won by", "- by"), dollars(value, 9)


def _paged(paragraphs: list[str]) -> Iterator[str]:
    page = paragraphs[0]
    for paragraph in paragraphs[1:]:
        longer = f"{page}\n{paragraph}"
        if not fits_a_page(longer):
            yield page
            longer = paragraph
        page = longer
    yield page
