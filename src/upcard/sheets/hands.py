"""The player's hands as people name them: `16`, `A,7`, `S18`, `88`, `Pair of 8s`, `5-8`, `17+`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from upcard.engine import Hand
from upcard.sheets.cards import TWO_TO_ACE, card_value
from upcard.sheets.moves import words_apart

Kind = Literal["hard", "soft", "pair", "rescue", "doubled soft"]
Suits = Literal["", "mixed", "suited", "spades"]

MAX_CARDS = 21

# A hand against a card, anywhere in a line: `16 vs 10`, but not `6 vs 8 decks` or `3:2 vs 6:5`.
MATCHUP = re.compile(
    r"(?i)(\ds?|\b[atjqk]{1,2}|\baces|\btens) ?(vs?\.?|versus|against) ?(an? |dealer('?s)? )?"
    r"(1[01]|[2-9at]|ace|ten)\b(?![ -]?deck|:5)"
)

_KIND_WORDS: dict[Kind, str] = {
    "hard": "hard",
    "soft": "soft",
    "pair": "pairs?|split(?:s|ting|table)?",
    "rescue": "rescues?|doubled",
}
_SUIT_WORDS: dict[Suits, str] = {"mixed": "mixed", "suited": "suited", "spades": "(?:in )?spades|♠"}
_KIND_LETTERS: dict[str, Kind] = {"h": "hard", "n": "hard", "s": "soft", "p": "pair"}
_QUALIFIERS = "|".join([*_KIND_WORDS.values(), *_SUIT_WORDS.values(), "free"])
_CARD = r"1[01]|[1-9tjqka]|ace|ten"
_HOW_MANY_CARDS = re.compile(r"\(?(\d{1,9})(?:\+| or more)?[ -]cards?\)?")
_FILLER = re.compile(r"\b(totals?|hands?|your?|have|player'?s?|of|with|any)\b")
_RUN_TOGETHER = re.compile(r"^(hard|soft|pair|split)(?=(a|t|ace|ten)s?(?![b-su-z]))")  # splitA
_RULES_OR_KEY = re.compile(
    r"\d|,|=|after|\b(no|das|decks?|seventeen|allowed|dealer (hits|stands))\b|^[a-z/]{1,3} ?[:-] "
)
_OR_MORE = re.compile(
    r"(?:>=|≥|at or above|(?P<beyond>>|over|above)) ?(?P<last>.+)"
    r"|(?P<first>.+?) ?(?:\+|up|plus|(?:or|and|&) ?(?:more|higher|above|over|up|greater|better))"
)
_OR_LESS = re.compile(
    r"(?:<=|≤|up to|at or below|(?P<beyond><|under|below)) ?(?P<last>.+)"
    r"|(?P<first>.+?) ?(?:-|(?:or|and|&) ?(?:less|lower|below|under|down|fewer))"
)


class NamedHand(NamedTuple):
    kind: Kind
    number: int  # the total, or the value of a pair's cards
    cards: int = 0  # how many, if that is said
    suits: Suits = ""
    free: bool = False


@lru_cache(1024)
def hands_in(text: str, kind: Kind | None = None) -> tuple[NamedHand, ...] | None:
    """The hands that the text names, or None. A bare number is of `kind`, or else hard.

    There are none for a hand that needs no decision, such as a blackjack.
    """
    if len(text) > 80:
        return None
    plain, cards = _RUN_TOGETHER.sub(r"\g<0> ", text.lower().replace("_", " ")), 0
    if found := _HOW_MANY_CARDS.search(plain):
        plain, cards = _HOW_MANY_CARDS.sub(" ", plain), int(found[1])
    free = _has_word("free", plain)
    suits = [suits for suits, words in _SUIT_WORDS.items() if _has_word(words, plain)]
    plain = _without_remark(plain)
    kinds = kinds_named(plain)
    if len(kinds) > 1 or cards == 1 or cards > MAX_CARDS:
        return None
    plain = _without_qualifiers(plain)
    if plain in ("bj", "blackjack", "natural", "bust"):
        return ()
    if kinds:
        plain, kind = plain.removeprefix("-"), kinds[0]
    hands = _listed(plain, kind, is_stated=bool(kinds))
    return (
        tuple(
            hand._replace(cards=cards, suits=suits[-1] if suits else "", free=free)
            for hand in hands
        )
        or None
    )


def kinds_named(text: str) -> list[Kind]:
    kinds = [kind for kind, words in _KIND_WORDS.items() if _has_word(words, text.lower())]
    if kinds == ["soft", "rescue"]:
        return ["doubled soft"]
    return ["rescue"] if kinds == ["hard", "rescue"] else kinds


@lru_cache(256)
def section_of(text: str) -> str:
    """The text in lower case if it heads one kind of hand, or surrenders; else nothing."""
    plain = re.sub(r"\(.*|^\W+|^\d[.)]", "", words_apart(text)).strip()
    kinds = kinds_named(plain)
    names_one = len(kinds) == 1 or (not kinds and "surrender" in plain)
    return (
        plain if names_one and len(plain.split()) <= 6 and not _RULES_OR_KEY.search(plain) else ""
    )


@lru_cache(256)
def kind_of(section: str) -> Kind | None:
    """The kind of hand that a bare number is, in this section."""
    return next(iter(kinds_named(section)), None)


@lru_cache(1024)
def is_qualifier(text: str) -> bool:
    """Whether the text says what kind of hand, and not which: `Soft totals`, `free`, `suited`."""
    return _has_word(_QUALIFIERS, text.lower()) and not _without_qualifiers(text.lower())


def _has_word(words: str, text: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text))


def _without_qualifiers(text: str) -> str:
    rest = re.sub(rf"(?<![a-z])(?:{_QUALIFIERS})(?![a-z])", " ", text)
    return " ".join(_FILLER.sub(" ", rest).split()).strip(" :,")


def _without_remark(text: str) -> str:
    """What is in brackets is dropped, unless it is all there is or it tells a total's kind."""
    if whole := re.fullmatch(r"\W*[(\[](.*)[)\]]\W*", text):
        return whole[1].replace("'", "")
    if total := re.fullmatch(r"(\d\d?) ?\((.*)\)\W*", text.strip()):
        if kinds_named(total[2]) and is_qualifier(total[2]):
            return f"{total[2]} {total[1]}"
        if (hand := _two_cards(total[2], None)) and hand.kind != "hard":
            return total[2]
    return re.sub(r"\(.*\)|\[.*\]", "", text)


def _listed(text: str, kind: Kind | None, is_stated: bool) -> list[NamedHand]:
    """The hands of one range, or of a list of ranges."""
    if hands := _range(text, kind, is_stated):
        return hands
    for separator in (r" ?[/&;] ?| or | and ", ", ", " ", ","):
        ranges = [_range(part, kind, is_stated) for part in re.split(separator, text)]
        if all(ranges):
            return [hand for hands in ranges for hand in hands]
    return []


def _range(text: str, kind: Kind | None, is_stated: bool) -> list[NamedHand]:
    """One hand, or the hands of `17+`, `8 or less` or `5-8`."""
    if hand := _single(text, kind, is_stated):
        return [hand]
    for pattern, step in ((_OR_MORE, 1), (_OR_LESS, -1)):
        found = pattern.fullmatch(text)
        if found and (hand := _single(found["first"] or found["last"], kind, is_stated)):
            hands = _all_of_kind(hand.kind)[::step]
            onward = hands[hands.index(hand) :]
            return onward[1:] if found["beyond"] else onward
    for dash in re.finditer(r" ?(-|\.\.+|to|thru|through) ?", text):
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
    # `18s` is `s18`, and `8p` is `p8`. But `8s` is a pair as it stands.
    turned = re.sub(r"^((?:1[2-9]|2[01]) ?(?=s)|(?:\d\d?|[at]) ?(?=[hp]))(.)$", r"\2\1", text)
    if lettered := re.fullmatch(r"([hnsp]) ?(\d.*|[at](?:,?[at])?)", turned.strip()):
        return _single(lettered[2], _KIND_LETTERS[lettered[1]], is_stated=True)
    for total in range(12, 22):
        if text in (f"a{total}", f"{total - 10}/{total}"):
            return NamedHand("soft", total)
    value = card_value(text)
    if value and (kind == "pair" or text.endswith("s")):
        return NamedHand("pair", value)
    if text.isascii() and text.isdecimal() and int(text) <= 21:
        hand = NamedHand(kind or "hard", int(text))
        return hand if kind != "pair" and hand in _all_of_kind(hand.kind) else None
    return _two_cards(text, kind if is_stated else None)


def _two_cards(text: str, kind: Kind | None) -> NamedHand | None:
    text = re.sub(r"^10[.,]1$", "t,t", text)  # a spreadsheet with decimal commas makes it of 10,10
    two = re.fullmatch(rf"({_CARD})( ?[ ,.:/+&|-]? ?| and )({_CARD})", text)
    if not two:
        return None
    first, second = card_value(two[1]) or 0, card_value(two[3]) or 0
    if two[1].isdigit() and two[3].isdigit() and two[1] + two[2] != "11":  # 117 is A,7
        is_range_or_list = two[2].strip() in ("-", "/", "and")
        if first != second and (is_range_or_list or not two[2]):
            return None
        if not two[2] and kind in ("hard", "soft"):
            return None
    if first == second and kind in (None, "pair"):
        return NamedHand("pair", first)
    held = Hand.of(first, second)
    hand = NamedHand("soft" if held.is_soft else "hard", held.total)
    return hand if kind in (None, hand.kind) else None


def _all_of_kind(kind: Kind) -> list[NamedHand]:
    """In a chart's order. Hard 2 and 3 are no hands, but charts list them."""
    numbers = TWO_TO_ACE if kind == "pair" else range(12 if "soft" in kind else 2, 22)
    return [NamedHand(kind, number) for number in numbers]
