"""What the TI-83 game's statistics and help pages say."""

from collections.abc import Iterator

from upcard.game.records import AMOUNTS, COUNTS
from upcard.store import Totals
from upcard.tables import Table, load_table
from upcard.tables.describe import describe
from upcard.vintage.art import font
from upcard.vintage.ti83_screens import PROSE_LINES, PROSE_WIDTH
from upcard.vintage.wording import dollars

_FIGURES = (
    ("cash", "top_score", "played", "won", "drawn", "lost"),
    ("money_bet", "money_won", "money_lost"),
    ("won_by_blackjack", "won_by_double", "won_by_charlie"),
)
_AIM = (
    "Get closer to 21 than the dealer without going over.",
    "J, Q and K count 10. An ace counts 11 if that fits, or else 1.",
    "Type a bet and press ENTER. ENTER alone repeats the last bet.",
    "HIT takes a card. STAND ends your turn.",
)
_OWN_RULES = (
    "On your first two cards:\nDBL is free. Take one card: win twice the bet, or lose just the bet."
    "\nSURR gives up half the bet.",
    "Blackjack wins 3:2 at once.",
    "Five cards of 21 or less, a Charlie, win 5:2 at once.",
    "Every card is random. The dealer does not peek, and stands on all 17s.",
    "A dealer's two-card 21 is just 21.",
    "These rules favour you by about 20%. No casino would offer them!",
    "Leaving mid-game loses the bet.",
)


def statistics_pages(totals: Totals) -> list[list[tuple[str, str]]]:
    return [[_figure(totals, key) for key in page] for page in _FIGURES]


def help_pages(table: Table) -> list[str]:
    """The 20% is true of the original's rules only; any other table is described as it is."""
    original = load_table("ti83")
    is_original = table.rules == original.rules and table.house.leaving_forfeits
    return list(_paged([*_AIM, *(_OWN_RULES if is_original else describe(table))]))


def _figure(totals: Totals, key: str) -> tuple[str, str]:
    value = getattr(totals, key)
    return (COUNTS[key], str(value)) if key in COUNTS else (AMOUNTS[key], dollars(value, 10))


def _paged(paragraphs: list[str]) -> Iterator[str]:
    page = paragraphs[0]
    for paragraph in paragraphs[1:]:
        longer = f"{page}\n{paragraph}"
        if len(font("small").wrapped(longer, PROSE_WIDTH)) > PROSE_LINES:
            yield page
            longer = paragraph
        page = longer
    yield page
