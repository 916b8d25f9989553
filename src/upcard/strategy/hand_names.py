"""The player's hands as people name them: `16`, `A,7`, `S18`, `88`, `Pair of 8s`, `5-8`, `17+`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from upcard.engine import BadInput, Hand
from upcard.engine.errors import quoted
from upcard.strategy.card_names import card_value
from upcard.strategy.rows import (
    BONUS_HANDS,
    HANDS,
    RESCUE_TOTALS,
    UPCARDS,
    Kind,
    Row,
    Suits,
    total_row,
)

MOST_CARDS = 21

_KIND_WORDS: dict[Kind, str] = {
    "hard": "hard",
    "soft": "soft",
    "pair": "pairs?|split(?:s|ting|table)?",
    "rescue": "rescues?|doubled",
}
_SUIT_WORDS: dict[Suits, str] = {"mixed": "mixed", "suited": "suited", "spades": "(?:in )?spades|♠"}
_KIND_LETTERS: dict[str, Kind] = {"h": "hard", "n": "hard", "s": "soft", "p": "pair"}
_CARD = r"1[01]|[1-9tjqka]|ace|ten"
_CARDS = re.compile(r"\(?(\d{1,9})(?:\+| or more)?[ -]cards?\)?")
_FILLER = re.compile(r"\b(totals?|hands?|your?|have|player'?s?|of|with|any)\b")
_RUN_TOGETHER = re.compile(r"^(hard|soft|pair|split)(?=(a|t|ace|ten)s?(?![b-su-z]))")  # splitA
_OR_MORE = re.compile(
    r"(?:>=|≥|(>|over|above)) ?(.+)"
    r"|(.+?) ?(?:\+|up|plus|(?:or|and|&) ?(?:more|higher|above|over|up|greater|better))"
)
_OR_LESS = re.compile(
    r"(?:<=|≤|up to|(<|under|below)) ?(.+)"
    r"|(.+?) ?(?:-|(?:or|and|&) ?(?:less|lower|below|under|down|fewer))"
)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d+/\d+/\d+|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b"
)
_NO_DECISION = ("bj", "blackjack", "natural", "bust")


def kinds_named(text: str) -> list[Kind]:
    return [kind for kind, words in _KIND_WORDS.items() if _take(words, text.lower())[1]]


def is_qualifier(text: str) -> bool:
    """It says what kind of hand, and not which: `Soft totals`, `free`, `suited`."""
    words = "|".join([*_KIND_WORDS.values(), *_SUIT_WORDS.values(), "free"])
    rest, found = _take(words, _FILLER.sub(" ", text.lower()))
    return found and not rest.strip(" :")


def parse_hands(text: str, section: Kind | None = None) -> list[Row]:
    """`section` is the kind that a bare number is of."""
    rows = hands_in(text, section)
    if rows is not None:
        return list(rows)
    if not text:
        raise BadInput("The hand is missing. Write it before its moves, like 16, A,7 or 8,8.")
    if _DATE.search(text.lower()):
        raise BadInput(
            f"{quoted(text)} is a date, not a hand. A spreadsheet makes one of a range such as "
            "5-8: write 5 to 8."
        )
    kind = next(iter(kinds_named(text)), section)
    like = {"soft": "18 or A,7", "pair": "8, T, A or 8,8", "rescue": "16"}.get(kind or "")
    raise BadInput(
        f"{quoted(text)} is not a {kind + ' ' if like and kind else ''}hand that Upcard knows. "
        f"Write it like {like or '16, 5-8, 17+, A,7 or 8,8'}."
    )


@lru_cache(1024)
def hands_in(text: str, section: Kind | None = None) -> tuple[Row, ...] | None:
    """None if the text names no hand; empty for one that needs no decision, such as hard 3."""
    if len(text) > 80:
        return None
    plain, cards = _RUN_TOGETHER.sub(r"\g<0> ", text.lower().replace("_", " ")), 0
    if found := _CARDS.search(plain):
        plain, cards = _CARDS.sub(" ", plain), int(found[1])
    plain, free = _take("free", plain)
    bonus: Suits = ""
    for suits, words in _SUIT_WORDS.items():
        plain, taken = _take(words, plain)
        bonus = suits if taken else bonus
    plain = _without_aside(plain)
    kinds = kinds_named(plain)
    plain = _FILLER.sub(" ", _take("|".join(_KIND_WORDS.values()), plain)[0])
    rows = _rows(
        " ".join(plain.split()).strip(" :,").removeprefix("-" * bool(kinds)),
        kinds[0] if kinds else section,
        bool(kinds),
    )
    if rows is None or len(kinds) > 1 or not (cards == 0 or 2 <= cards <= MOST_CARDS):
        return None
    if bonus and any((row.kind, row.hand) not in BONUS_HANDS for row in rows):
        return None
    if any(cards > 2 and (row.kind == "pair" or bonus) for row in rows):
        return None
    return tuple(Row(row.kind, row.hand, cards, bonus, free) for row in rows)


def _without_aside(text: str) -> str:
    """What is in brackets is dropped, unless it is all there is or it tells a total's kind."""
    if whole := re.fullmatch(r"\W*[(\[](.*)[)\]]\W*", text):
        return whole[1].replace("'", "")
    if total := re.fullmatch(r"(\d\d?) ?\((.*)\)\W*", text.strip()):
        if kinds_named(total[2]) and is_qualifier(total[2]):
            return f"{total[2]} {total[1]}"
        if (row := _two_cards(total[2], None)) and row.kind != "hard":
            return total[2]
    return re.sub(r"\(.*\)", "", text)


def _take(words: str, text: str) -> tuple[str, bool]:
    rest, found = re.subn(rf"(?<![a-z])(?:{words})(?![a-z])", " ", text)
    return rest, bool(found)


def _rows(text: str, kind: Kind | None, insists: bool) -> list[Row] | None:
    if text in _NO_DECISION:
        return []
    if rows := _span(text, kind, insists):
        return [row for row in rows if row.hand in _totals(row.kind)]
    for separator in (r" ?[/&;] ?| or | and ", ", ", " ", ","):
        spans = [_span(part, kind, insists) for part in re.split(separator, text)]
        if all(spans):
            return [row for span in spans for row in span if row.hand in _totals(row.kind)]
    return None


def _span(text: str, kind: Kind | None, insists: bool) -> list[Row]:
    """One hand, or a range of them."""
    if row := _one(text, kind, insists):
        return [row]
    for pattern, sign in ((_OR_MORE, 1), (_OR_LESS, -1)):
        if (found := pattern.fullmatch(text)) and (
            row := _one(found[2] or found[3], kind, insists)
        ):
            order = _order(row.kind)[::sign]
            return [Row(row.kind, n) for n in order[order.index(row.hand) + bool(found[1]) :]]
    for dash in re.finditer(r" ?(-|\.\.+|to|thru|through) ?", text):
        before, after = text[: dash.start()], text[dash.end() :]
        if first := _one(before, kind, insists):
            # The end of `A,2-5` is A,5.
            last = _one(after, first.kind, insists) or _one(f"a,{after}", kind, insists)
            if last and last.kind == first.kind:
                order = _order(first.kind)
                start, stop = sorted((order.index(first.hand), order.index(last.hand)))
                return [Row(first.kind, n) for n in order[start : stop + 1]]
    return []


def _one(text: str, kind: Kind | None, insists: bool) -> Row | None:
    """`insists` is whether the kind was written with the hand, and not just above it."""
    if lettered := re.fullmatch(r"([hnsp]) ?(\d.*|[at](?:,?[at])?)", _letter_first(text)):
        letter, rest = lettered.groups()
        return _one(rest, _KIND_LETTERS[letter], True)
    if soft := re.fullmatch(r"a(1[2-9]|2[01])|(?:[2-9]|1[01])/(1[2-9]|2[01])", text):
        total = int(soft[1] or soft[2])
        return Row("soft", total) if soft[1] or text.startswith(f"{total - 10}/") else None
    value = card_value(text)
    if value and (kind == "pair" or text.endswith("s")):
        return Row("pair", value)
    if text.isascii() and text.isdecimal() and int(text) <= 21:
        wanted = kind or "hard"
        return Row(wanted, int(text)) if wanted != "pair" and int(text) in _order(wanted) else None
    return _two_cards(text, kind if insists else None)


def _letter_first(text: str) -> str:
    """`18s` is `s18`, and `8p` is `p8`. But `8s` is a pair, as it stands."""
    return re.sub(r"^((?:1[2-9]|2[01]) ?(?=s)|(?:\d\d?|[at]) ?(?=[hp]))(.)$", r"\2\1", text).strip()


def _two_cards(text: str, kind: Kind | None) -> Row | None:
    # A spreadsheet with decimal commas turns 10,10 into 10.1.
    two = re.fullmatch(
        rf"({_CARD})( ?[ ,.:/+&|-]? ?| and )({_CARD})", re.sub(r"^10[.,]1$", "t,t", text)
    )
    if not two:
        return None
    first, second = (card_value(two[place]) or 0 for place in (1, 3))
    all_digits = two[1].isdigit() and two[3].isdigit() and two[1] + two[2] != "11"
    if first != second and all_digits and two[2].strip() in ("", "-", "/", "and") and two[2] != " ":
        return None  # a number, a range or a list
    if all_digits and not two[2] and kind in ("hard", "soft"):
        return None
    row = total_row(Hand.of(first, second))
    if first == second and kind in (None, "pair"):
        return Row("pair", first)
    return row if kind in (None, row.kind) else None


def _order(kind: Kind) -> list[int]:
    """Hard 2 and 3 are no hands, but charts list them."""
    return list(UPCARDS if kind == "pair" else range(12 if kind == "soft" else 2, 22))


def _totals(kind: Kind) -> Sequence[int]:
    return RESCUE_TOTALS if kind == "rescue" else HANDS[kind]
