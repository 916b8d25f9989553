"""Cards, and the dealer's two cards, as people name them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from upcard.sheets.cells import refusal, without_remark

Dealer = int | str  # an upcard's value, or two face-up cards such as "soft 13"

TWO_TO_ACE = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)

_WORDS = "ace two three four five six seven eight nine ten"
_VALUES = (
    {str(value): value for value in range(1, 11)}
    | {word: value for value, word in enumerate(_WORDS.split(), 1)}
    | dict.fromkeys(["t", "j", "q", "k", "x", "jack", "queen", "king", "face", "picture"], 10)
    | {"a": 1, "11": 1, "deuce": 2}
)
_DEALER = re.compile(
    r"^(dealer('?s)?|up ?(card)?|card|versus|vs?\.?|against|show(s|ing)|[\s_:]|d(?=[\s_]?[\dat]))+"
)


def card_value(text: str) -> int | None:
    """The value of `7`, `seven`, `K`, `A`, `11` or `aces`. An ace is 1."""
    word = text.lower().strip()
    return _VALUES.get(word) or _VALUES.get(re.sub("('|(?<=x)e)?s$", "", word))


@lru_cache(1024)
def card_values(text: str) -> tuple[int, ...]:
    """The values of a card, a range such as `2-6` or `10-A`, or a list of those; else none."""
    for reading in (text, without_remark(text)):
        parts = [_values_of(part) for part in _parts(reading)]
        if all(parts):
            return tuple(dict.fromkeys(value for part in parts for value in part))
    return ()


def parse_card_values(text: str) -> tuple[int, ...]:
    """As `card_values`, but a refusal names the part that is no card."""
    if values := card_values(text):
        return values
    unknown = [part for part in _parts(text) if not _values_of(part)]
    blamed = unknown[0].upper() if unknown and len(unknown[0]) == 1 else text
    raise refusal(blamed, "a card", "Write A, 2 to 10, J, Q, K, or a range such as 2-6.")


def upcards_in(text: str) -> tuple[int, ...]:
    """As `card_values`, also for `Dealer 7` and `vs 7`."""
    return card_values(_DEALER.sub("", text.lower()))


def exposed_hand(text: str) -> str | None:
    """The dealer's two cards: `hard 16` for `16` or `H16`, and `soft 17` for `S17` or `A,6`."""
    plain = _DEALER.sub("", text.lower())
    if two := re.fullmatch(r"a[ ,:-]?(10|[2-9at])", plain):
        return f"soft {11 + _VALUES[two[1]]}"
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
    raise refusal(text, "a card of the dealer's", "Write 2 to 10, or A.")


def with_court_cards(names: Iterable[str]) -> list[str]:
    """The names, with J, Q, K and A for 11 to 14 if the ranks are numbered that far."""
    names = list(names)
    courts = {"11": "J", "12": "Q", "13": "K", "14": "A"}
    return [courts.get(n, n) for n in names] if {"11", "12", "13"} <= set(names) else names


def _parts(text: str) -> list[str]:
    plain = re.sub(r"[ -](value[ds]?|cards?)\b|^(low|neutral|high)\b", "", text.lower())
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
