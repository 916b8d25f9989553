"""Cards, and the dealer's hands, as people name them in a heading."""

import re
from collections.abc import Iterable
from functools import lru_cache

from upcard.strategy.rows import EXPOSED, UPCARDS, Column

_WORDS = "ace two three four five six seven eight nine ten"
_VALUES = (
    {str(value): value for value in range(1, 11)}
    | {word: value for value, word in enumerate(_WORDS.split(), 1)}
    | dict.fromkeys(["t", "j", "q", "k", "x", "jack", "queen", "king", "face", "picture"], 10)
    | {"a": 1, "11": 1, "deuce": 2}
)
_DEALER = re.compile(
    r"^(dealer('?s)?|up ?(card)?|card|vs?\.?|versus|against|show(s|ing)|[\s_:]|d(?=[\s_]?[\dat]))+"
)


def card_value(text: str) -> int | None:
    """Of `7`, `seven`, `K`, `A`, `11` or `aces`. An ace is 1."""
    word = text.lower().strip()
    return _VALUES.get(word) or _VALUES.get(re.sub("('|(?<=x)e)?s$", "", word))


@lru_cache(1024)
def card_values(text: str) -> tuple[int, ...]:
    """Of one card, a range such as `2-6` or `10-A`, or a list of those. Empty if it is not so."""
    plain = re.sub(r"[ -](value[ds]?|cards?)\b|^(low|neutral|high)\b", "", text.lower())
    plain = re.sub(r" ?(-|\.\.+|\bto\b|\bthr(u|ough)\b) ?", "-", plain)
    values: list[int] = []
    for part in re.findall(r"[^\s,;/&()]+", re.sub(r"\b(and|or)\b", " ", plain)):
        ends = [card_value(end) for end in (part if _is_tens(part) else part.split("-"))]
        known = [end for end in ends if end]
        if len(known) < len(ends):
            return ()
        values += _between(*known) if len(known) == 2 else known
    return tuple(dict.fromkeys(values))


def upcards_in(text: str) -> tuple[int, ...]:
    """Also of `Dealer 7` and `vs 7`."""
    return card_values(_DEALER.sub("", text.lower()))


def numbered_ranks(names: Iterable[str]) -> dict[str, str]:
    """What 11 to 14 stand for among these names. Beside a 12 and a 13, an 11 is no ace."""
    ranks = {"11": "J", "12": "Q", "13": "K", "14": "A"}
    return ranks if {"11", "12", "13"} <= set(names) else {}


def exposed_hand(text: str) -> Column | None:
    """`hard 16` for `16` or `H16`, and `soft 17` for `S17` or `A,6`."""
    plain = _DEALER.sub("", text.lower())
    if two := re.fullmatch(r"a[ ,:-]?(10|[2-9at])", plain):
        return f"soft {11 + _VALUES[two[1]]}"
    total = re.fullmatch(r"(h|hard|s|soft)? ?(\d\d?)", plain)
    column = total and f"{'soft' if total[0].startswith('s') else 'hard'} {total[2]}"
    return column if column in EXPOSED else None


def _is_tens(text: str) -> bool:
    return len(text) > 1 and set(text) <= set("tjqk")


def _between(first: int, last: int) -> list[int]:
    """An ace is low at the start of a range, and high at its end."""
    if first == 1:
        return list(range(1, last + 1))
    start, stop = sorted(map(UPCARDS.index, (first, last)))
    return list(UPCARDS[start : stop + 1])
