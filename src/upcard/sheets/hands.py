"""The player's hands as people name them: `16`, `A,7`, `S18`, `88`, `Pair of 8s`, `5-8`, `17+`."""

import re
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from upcard.engine import Hand
from upcard.sheets.cards import TWO_TO_ACE, card_value
from upcard.sheets.cells import split_remark
from upcard.sheets.numbers import side_in
from upcard.sheets.prose import gives_advice

Kind = Literal["hard", "soft", "pair", "rescue", "doubled soft"]
Suits = Literal["", "mixed", "suited", "spades"]

MAX_CARDS = 21

_KIND_WORDS: dict[Kind, str] = {
    "hard": "hard",
    "soft": "soft",
    "pair": "pairs?|split(?:s|ting|table)?",
    "rescue": "rescues?|doubled",
}
_SUIT_WORDS: dict[Suits, str] = {"mixed": "mixed", "suited": "suited", "spades": "(?:in )?spades|♠"}
_KIND_LETTERS: dict[str, Kind] = {"h": "hard", "s": "soft", "p": "pair"}
_QUALIFIERS = "|".join([*_KIND_WORDS.values(), *_SUIT_WORDS.values(), "free"])
_CARD = r"1[01]|[1-9tjqka]|ace|ten"
_SOFT_CALLS = {f"{total - 10}/{total}" for total in range(12, 22)}  # as dealers say: 8/18
_HOW_MANY_CARDS = re.compile(r"\(?(\d{1,9})(?:\+| or more)?[ -]cards?\)?")
_FILLER = re.compile(r"\b(totals?|hands?|your?|have|player'?s?|of|with|any)\b")
# What makes a line no heading, though it names a kind: `No surrender`, `Split to 4`, `P = Split`.
_RULES_OR_KEY = re.compile(r"\d|,|=|after|\b(no|das|decks?|allowed|dealer hits)\b|^\S{1,3} ?[:-] ")
# A hand with words on either side, as in `at least A,8` or `17 or more`.
_OPEN_RANGE = re.compile(r"(?P<before>[^\d+-]*?)(?P<hand>(\b[ahs][ ,-]?)?\d+)(?P<after>\D*)")


class NamedHand(NamedTuple):
    kind: Kind
    number: int  # the total, or the value of a pair's cards
    cards: int = 0  # how many, if that is said
    suits: Suits = ""
    free: bool = False


@lru_cache(2**15)
def hands_in(text: str, kind: Kind | None = None) -> tuple[NamedHand, ...] | None:
    """The hands that the text names, or None. A bare number is of `kind`, or else hard.

    There are none for a hand that needs no decision, such as a blackjack.
    """
    if len(text) > 80:
        return None
    plain, cards = text.lower().replace("_", " "), 0
    if found := _HOW_MANY_CARDS.search(plain):
        plain, cards = _HOW_MANY_CARDS.sub(" ", plain), int(found[1])
    free = _has_word("free", plain)
    suits = [suits for suits, words in _SUIT_WORDS.items() if _has_word(words, plain)]
    plain = _without_remark(plain.strip())
    kinds = _kinds_named(plain)
    if len(kinds) > 1 or cards == 1 or cards > MAX_CARDS:
        return None
    plain = _without_qualifiers(plain)
    if plain in ("bj", "blackjack", "natural", "bust"):
        return ()
    if kinds:
        plain, kind = plain.removeprefix("-"), kinds[0]
    hands = _listed(plain, kind, is_stated=bool(kinds))
    details = (cards, suits[-1] if suits else "", free)
    return tuple(NamedHand(hand.kind, hand.number, *details) for hand in hands) or None


def _kinds_named(text: str) -> list[Kind]:
    kinds = [kind for kind, words in _KIND_WORDS.items() if _has_word(words, text.lower())]
    if kinds == ["soft", "rescue"]:
        return ["doubled soft"]
    return ["rescue"] if kinds == ["hard", "rescue"] else kinds


@lru_cache(2**15)
def section_of(text: str) -> str:
    """The text in lower case if it heads one kind of hand, or surrenders; else nothing."""
    plain = re.sub(r"\(.*|^\W+|^\d[.)]", "", text.lower()).strip()
    kinds = _kinds_named(plain)
    names_one = len(kinds) == 1 or (not kinds and "surrender" in plain)
    says_more = len(plain.split()) > 6 or _RULES_OR_KEY.search(plain)
    return plain if names_one and not says_more and not gives_advice(plain) else ""


@lru_cache(2**15)
def kind_of(section: str) -> Kind | None:
    """The kind of hand that a bare number is, in this section."""
    return next(iter(_kinds_named(section)), None)


@lru_cache(2**15)
def is_qualifier(text: str) -> bool:
    """Whether the text says what kind of hand, and not which: `Soft totals`, `free`, `suited`."""
    return _has_word(_QUALIFIERS, text.lower()) and not _without_qualifiers(text.lower())


def _has_word(words: str, text: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text))


def _without_qualifiers(text: str) -> str:
    rest = re.sub(rf"(?<![a-z])(?:{_QUALIFIERS})(?![a-z])", " ", text)
    return " ".join(_FILLER.sub(" ", rest).split()).strip(" :,")


def _without_remark(text: str) -> str:
    """The text less its remark, unless that tells a total's kind: `18 (soft)` or `18 (A,7)`."""
    before, remark = split_remark(text)
    if is_qualifier(remark):
        return f"{remark} {before}"
    held = _two_cards(remark, None)
    return remark if before.isdigit() and held and held.kind != "hard" else before.strip("()")


def _listed(text: str, kind: Kind | None, is_stated: bool) -> list[NamedHand]:
    """The hands of one range, or of a list of ranges."""
    if hands := _range(text, kind, is_stated):
        return hands
    for separator in (r" ?[/&;] ?| or | and ", ", ", " ", ","):
        parts = re.split(separator, text)
        if len(parts) > 1 and all(_range(part, kind, is_stated) for part in parts):
            return [hand for part in parts for hand in _range(part, kind, is_stated)]
    return []


@lru_cache(2**15)
def _range(text: str, kind: Kind | None, is_stated: bool) -> list[NamedHand]:
    """One hand, or the hands of `17+`, `8 or less` or `5-8`."""
    if hand := _single(text, kind, is_stated):
        return [hand]
    found = _OPEN_RANGE.fullmatch(text)
    side = side_in(found["before"] + found["after"]) if found else None
    if found and side and (hand := _single(found["hand"], kind, is_stated)):
        hands = _all_of_kind(hand.kind)[:: 1 if ">" in side else -1]
        onward = hands[hands.index(hand) :]
        return onward if "=" in side else onward[1:]
    # The first hand may have a dash of its own, as in `A-2 to A-5`.
    for dash in islice(re.finditer(r" ?(-|\.\.+|to|thru|through) ?", text), 3):
        before, after = text[: dash.start()], text[dash.end() :]
        if first := _single(before, kind, is_stated):
            # The end of `A,2-5` is A,5.
            last = _single(after, first.kind, is_stated) or _single(f"a,{after}", kind, is_stated)
            if last and last.kind == first.kind:
                hands = _all_of_kind(first.kind)
                start, stop = sorted((hands.index(first), hands.index(last)))
                return hands[start : stop + 1]
    return []


def _single(text: str, kind: Kind | None, is_stated: bool) -> NamedHand | None:
    """One hand. `is_stated` is whether its kind was written with it, and not only above it."""
    if lettered := re.fullmatch(r"([hsp]) ?(\d.*|[at](?:,?[at])?)", text):  # H16, S18 or PA
        return _single(lettered[2], _KIND_LETTERS[lettered[1]], is_stated=True)
    if text in _SOFT_CALLS:
        return NamedHand("soft", int(text[-2:]))
    value = card_value(text)
    if value and (kind == "pair" or text.endswith("s")):
        return NamedHand("pair", value)
    if text.isascii() and text.isdecimal() and int(text) <= 21:
        hand = NamedHand(kind or "hard", int(text))
        return hand if kind != "pair" and hand in _all_of_kind(hand.kind) else None
    return _two_cards(text, kind if is_stated else None)


def _two_cards(text: str, kind: Kind | None) -> NamedHand | None:
    """The hand that two cards make, such as `A7`, `T,6` or `8-8`, if it is of this kind."""
    text = re.sub(r"^10[.,]1$", "t,t", text)  # a spreadsheet with decimal commas makes it of 10,10
    two = re.fullmatch(rf"({_CARD})( ?[ ,.:/+&|-]? ?| and )({_CARD})", text)
    if not two:
        return None
    first, second = card_value(two[1]) or 0, card_value(two[3]) or 0
    if two[1].isdigit() and two[3].isdigit():
        is_range_or_list = first != second and two[2].strip() in ("-", "/", "and")
        is_one_number = not two[2] and (first != second or kind in ("hard", "soft"))
        if is_range_or_list or is_one_number:
            return None
    if first == second and kind in (None, "pair"):
        return NamedHand("pair", first)
    held = Hand.of(first, second)
    hand = NamedHand("soft" if held.is_soft else "hard", held.total)
    return hand if kind in (None, hand.kind) else None


def _all_of_kind(kind: Kind) -> list[NamedHand]:
    """Every hand of a kind, in a chart's order. Hard 2 and 3 are no hands, but charts list them."""
    numbers = TWO_TO_ACE if kind == "pair" else range(12 if "soft" in kind else 2, 22)
    return [NamedHand(kind, number) for number in numbers]
