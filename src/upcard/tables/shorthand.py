"""A game as counters write it: `6D H17 DAS RSA 75% $25`."""

import re
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import Any

from msgspec.structs import asdict

from upcard.engine import BadInput, Rules
from upcard.engine.errors import all_of, quoted
from upcard.engine.money import format_money
from upcard.tables.house import House
from upcard.tables.table import Table
from upcard.tables.values import as_setting, read_keys

EXAMPLE = "6D H17 DAS RSA 75% min25"
MAX_LENGTH = 400
LIMITS_APART = 100  # the greatest bet is this many times the least, unless it is said

# The words of shorthand, in the order that they are written, with the keys that each gives.
_WORDS: dict[str, dict[str, object]] = {
    "H17": {"hit_soft_17": True},
    "S17": {"hit_soft_17": False},
    "DAS": {"double_after_split": True},
    "NDAS": {"double_after_split": False},
    "D9": {"double_on": "9-11"},
    "D10": {"double_on": "10-11"},
    "RSA": {"resplit_aces": True},
    "NRS": {"max_hands": 2, "resplit_aces": False},
    "HSA": {"hit_split_aces": True},
    "LS": {"surrender": True, "surrender_against_ace": True, "hole_card": "peek"},
    "ENHC": {"hole_card": "none"},
    "OBO": {"original_bets_only": True, "hole_card": "none"},
    "ES10": {"surrender": True, "surrender_against_ace": False, "hole_card": "none"},
    "CSM": {"penetration": 0},
}
# These are read, but never written.
_SYNONYMS: dict[str, dict[str, object]] = {
    "SD": {"decks": 1},
    "DD": {"decks": 2},
    "DOA": {"double_on": "any"},
    "DA2": {"double_on": "any"},
}
# Each group is named for the key that it gives.
_AMOUNT, _NUMBER = r"\d[\d,.]*", r"\d{1,3}(?:\.\d{1,15})?"
_PATTERNS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        r"(?P<decks>\d{1,3})D",
        r"(?P<blackjack_pays>\d{1,3}:\d{1,3})",
        rf"(?P<penetration>{_NUMBER}%)",
        rf"(?:\$|MIN\$?)(?P<min_bet>{_AMOUNT})(?:[-–]\$?(?P<max_bet>{_AMOUNT}))?",
        rf"MAX\$?(?P<max_bet>{_AMOUNT})",
    )
]
_DECKS_DEALT = re.compile(rf"({_NUMBER})/([1-9])", re.ASCII)
_MUST_BE_SAID = {
    "decks": "the decks (6D, DD or SD)",
    "hit_soft_17": "H17 or S17",
    "double_after_split": "DAS or NDAS",
}


def is_shorthand(text: str) -> bool:
    """Whether any of its words is one of shorthand, so that it is not a mistyped name."""
    return any(_keys_of(word) for word in _words_in(text))


def read_shorthand(text: str) -> dict[str, object]:
    """The keys of a table that the words give. What they leave unsaid is not among them."""
    if len(text) > MAX_LENGTH:
        raise BadInput(f"That game is too long: the limit is {MAX_LENGTH} characters.")
    words = _words_in(text)
    values: dict[str, Any] = {}
    said_by: dict[str, str] = {}
    for word in words:
        for key, value in _read_word(word).items():
            if values.setdefault(key, value) != value:
                raise BadInput(f"{said_by[key]} cannot go with {word}. Keep one.")
            said_by.setdefault(key, word)
    if missing := [name for key, name in _MUST_BE_SAID.items() if key not in values]:
        raise BadInput(
            f"Add {all_of(missing)} to {quoted(text)}: people disagree on what silence means."
        )
    for word in words:
        if word.upper() in ("OBO", "ES10") and "ENHC" not in map(str.upper, words):
            raise BadInput(f"{word} is a rule of games with no hole card. Add ENHC.")
        if (dealt := _DECKS_DEALT.fullmatch(word)) and int(dealt[2]) != values["decks"]:
            raise BadInput(f"{word} is of {dealt[2]} decks, but the game is {said_by['decks']}.")
    return values | _money_keys(values)


def shorthand(table: Table) -> str:
    """The table in shorthand, with key=value for any rule that has no word. It reads back.

    It is empty for a game that counters would not write so: a machine's, or another game.
    """
    rules = table.rules
    if table.is_variation or table.screen != "casino" or not table.house.money:
        return ""
    if not rules.shoe_size:
        return ""
    values = asdict(rules)
    words = [f"{rules.decks}D"]
    words += [word for word, keys in _WORDS.items() if keys.items() <= values.items()]
    if rules.blackjack_pays not in ("3:2", "none"):
        words.append(rules.blackjack_pays)
    if rules.penetration:
        words.append(_penetration(rules))
    words.append(_limits(table.house))
    said = asdict(Rules()) | read_shorthand(" ".join(words))
    words += [as_setting(key, value) for key, value in values.items() if value != said[key]]
    if table.house.max_bet == "none":
        words.append("max_bet=none")
    return " ".join(words)


def _words_in(text: str) -> list[str]:
    """The text's words. A comma parts them, unless it parts an amount's thousands."""
    return re.findall(r"(?:[^\s,;]|(?<=\d),(?=\d{3}\b))+", text[: MAX_LENGTH + 1])


def _keys_of(word: str) -> dict[str, object]:
    """The keys that a word gives, as yet unchecked. There are none if it is not shorthand."""
    word = word.upper()
    if dealt := _DECKS_DEALT.fullmatch(word):
        return {"penetration": _share_dealt(dealt[1], int(dealt[2]))}
    for pattern in _PATTERNS:
        if match := pattern.fullmatch(word):
            return {key: value for key, value in match.groupdict().items() if value}
    return _WORDS.get(word) or _SYNONYMS.get(word, {})


def _read_word(word: str) -> dict[str, object]:
    if keys := _keys_of(word):
        try:
            return read_keys(keys.items())
        except BadInput as error:
            raise BadInput(f"In {quoted(word)}: {error}") from None
    if re.fullmatch(r"[-\d.,]+", word):
        raise BadInput(
            f"{quoted(word)} is a bare number. Write decks as 6D, the penetration as 75%, and a "
            "limit as min25 or $25. A shell eats the $2 of $25 unless the game is in single quotes."
        )
    raise BadInput(
        f"{quoted(word)} is not a word of a game in shorthand. The words are 6D, "
        f"{', '.join(_WORDS | _SYNONYMS)}, 6:5, 75%, 4.5/6, min25 and max2000."
    )


def _share_dealt(dealt: str, decks: int) -> float:
    """The penetration, rounded down so that the cut card falls after exactly `dealt` decks."""
    return floor(Fraction(dealt) / decks * 10**12) / 10**12


def _money_keys(values: dict[str, Any]) -> dict[str, object]:
    """The limits, and an opening bet and cash that they allow."""
    usual = House()
    least = values.get("min_bet", usual.min_bet)
    most = values.get("max_bet", least * LIMITS_APART)
    if most < least:
        raise BadInput(
            f"The greatest bet ({format_money(most)}) is below the least ({format_money(least)})."
        )
    return {
        "min_bet": least,
        "max_bet": most,
        "opening_bet": min(max(usual.opening_bet, least), most),
        "starting_cash": usual.starting_cash if least <= usual.starting_cash else 10 * least,
    }


def _penetration(rules: Rules) -> str:
    """The penetration as `75%`, or as `5/6` if it is round in decks and not in hundredths."""
    decks = int(rules.decks)
    percent, dealt = Decimal(str(rules.penetration)) * 100, f"{rules.penetration * decks:.3g}"
    if percent % 1 and float(dealt) >= 0.25 and _share_dealt(dealt, decks) == rules.penetration:
        return f"{dealt}/{decks}"
    return f"{round(percent, 12).normalize():f}%"


def _limits(house: House) -> str:
    least = format_money(house.min_bet, commas=False)
    if house.max_bet == "none":
        return least
    return f"{least}-{format_money(house.max_bet, commas=False)}"
