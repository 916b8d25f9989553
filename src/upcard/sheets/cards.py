"""Cards, and the dealer's two cards, as people name them."""

import re
from functools import lru_cache

from upcard.sheets.cells import readings, refusal

Dealer = int | str  # an upcard's value, or two face-up cards such as "soft 13"

TWO_TO_ACE = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)

_VALUES = (
    {str(value): value for value in range(1, 11)}
    | {"a": 1, "11": 1, "ace": 1, "two": 2, "deuce": 2, "three": 3, "four": 4, "five": 5}
    | {"six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
    | dict.fromkeys(["t", "j", "q", "k", "x", "jack", "queen", "king", "face", "picture"], 10)
)
# The words before the card in `Dealer's upcard: 7` or `vs. 7`.
_DEALER = re.compile(r"^(dealer('?s)?|up|card|versus|vs?\.?|against|show(s|ing)|[\s_:])+")


@lru_cache(2**15)
def card_value(text: str) -> int | None:
    """The value of `7`, `seven`, `K`, `A`, `11` or `aces`. An ace is 1."""
    return _VALUES.get(re.sub("('|(?<=x)e)?s$", "", text.lower().strip()))


@lru_cache(2**15)
def card_values(text: str) -> tuple[int, ...]:
    """The values of a card, a range such as `2-6` or `10-A`, or a list of those; else none."""
    for parts in map(_parts, readings(text)):
        if all(map(_values_of, parts)):
            return tuple(dict.fromkeys(value for part in parts for value in _values_of(part)))
    return ()


def parse_card_values(text: str) -> tuple[int, ...]:
    """As `card_values`, but a refusal names the part that is no card."""
    if values := card_values(text):
        return values
    unknown = next((part for part in _parts(text) if not _values_of(part)), text)
    raise refusal(unknown.upper(), "a card", "Write A, 2 to 10, J, Q, K, or a range such as 2-6.")


@lru_cache(2**15)
def upcards_in(text: str) -> tuple[int, ...]:
    """As `card_values`, also for `Dealer 7` and `vs 7`."""
    return card_values(_DEALER.sub("", text.lower()))


@lru_cache(2**15)
def exposed_hand(text: str) -> str | None:
    """The dealer's two cards: `hard 16` for `16` or `H16`, and `soft 17` for `S17`."""
    plain = _DEALER.sub("", text.lower())
    if hard := re.fullmatch(r"(?:h|hard)? ?([4-9]|1[0-9]|20)", plain):
        return f"hard {hard[1]}"
    soft = re.fullmatch(r"(?:s|soft) ?(1[2-9]|2[01])", plain)
    return f"soft {soft[1]}" if soft else None


def parse_dealers(text: str) -> tuple[Dealer, ...]:
    """The upcards that the text names, or else the dealer's two cards."""
    if upcards := upcards_in(text):
        return upcards
    if hand := exposed_hand(text):
        return (hand,)
    raise refusal(text, "a card of the dealer's", "Write 2 to 10 or A, after the hand.")


def _parts(text: str) -> list[str]:
    """The cards and ranges of a list: `2-6` and `ten` for `Low cards 2 to 6 and ten-valued`."""
    plain = re.sub(r"(\(\d\+?)?[ -](value[ds]?|cards?)\b|^(low|neutral|high)\b", "", text.lower())
    plain = re.sub(r" ?(-|\.\.+|\bto\b|\bthr(u|ough)\b) ?", "-", plain)
    return re.findall(r"[^\s,;/&()]+", re.sub(r"\b(and|or)\b", " ", plain))


def _values_of(part: str) -> list[int]:
    """The values of `7`, `TJQK` or a range. An ace is low at a range's start, else high."""
    if set(part) <= set("tjqk"):
        return [10]
    ends = [card_value(end) or 0 for end in part.split("-")]
    if 0 in ends:
        return []
    if len(ends) != 2:
        return ends
    if ends[0] == 1:
        return list(range(1, ends[1] + 1))
    start, stop = sorted(map(TWO_TO_ACE.index, ends))
    return list(TWO_TO_ACE[start : stop + 1])
