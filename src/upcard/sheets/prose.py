"""Telling a sentence that says how to play, bet or count from a title, a key or a note."""

import re
from functools import lru_cache

from upcard.sheets.cards import card_value
from upcard.sheets.moves import code_in

# A hand against a card, such as `16 vs 10` or `tens against a 6`, but not `6 vs 8 decks`.
MATCHUP = re.compile(
    r"(?i)(\ds?|\b[atjqk]{1,2}|\baces|\btens) ?(vs?\.?|versus|against) ?(an? |dealer('?s)? )?"
    r"(?P<upcard>1[01]|[2-9at]|ace|ten)\b(?![ -]?deck|:5)"
)
# What titles say of the table or the list. It has moves and numbers in it, but it is no advice.
_TITLE_PHRASE = re.compile(
    r"(?i)(hits?|stands?)( on)?(( all| a)? soft 17| all 17s)|dealer (hits|stands|must|draws)[^,.;]*"
    r"|(re-?|hit |draw to )split aces|split aces (get|receive)|(late|early|no) surrender"
    r"|double (deck|exposure|after split|(on )?any|(on )?(9|10)\D{1,4}11)|split (up )?to \d"
    r"|\b\d[\d -]{0,5}(decks?|hands|cards?)|\b\d( ?(to|or|and|vs|[,/]) ?\d){1,3} decks"
    r"|3(:| to )2|6(:| to )5|\d[\d.]{0,5} ?%|[$€£][\d.,]+|penetration at|peeks?( \w+)? (10|ten)"
    r"|illustrious 18|sweet 16|fab 4|^\d+[.)] |\b(table|figure|page|chapter|level|version) [\d.]+"
)
_MOVE = re.compile(
    r"(?i)\b(hit|stand|stay|stick|draw|dbl|surrender|insure|insurance|double(?!s)|split(?!s))s?\b"
)
# Other words that give an order, though they name no move.
_ORDER = re.compile(
    r"\b(always|never|should|must|unless|except|don'?t|against|versus|vs|facing|(if|when) you"
    r"|(give|break) up|fold|separate|(a|one|another) card)\b"
)
_RANKS = "aces|twos|threes|fours|fives|sixes|sevens|eights|nines|tens|faces"
_HAND = re.compile(rf"\b(a?([2-9]|1\d|20)s?|([2-9at])\3|{_RANKS}|eleven|twelve|\w{{3,5}}teen)\b")
# These can only be the player's hands. Soft 17 is as likely to be the dealer's, and A4 is paper.
_SURE_HAND = re.compile(r"\b((hard|soft) (?!17)(\d+|\w+teen)|pair of (?!card)\w+|a,?(?!4)[2-9])\b")
_RANGE = re.compile(r"[\w,]{1,4} ?(-|to|thru|through) ?(a,?\d|\d+|a)\b|\d+ (or|and) (less|more|up)")
_COUNT = re.compile(
    r"\b([tr]c|true|counts?|at|below|above)( of| is| as)?( minus| plus)?"  # TC >= 2; at minus two
    r"([ <>=≤≥]*[+-]?1?\d| (zero|one|two|three|four|five|six))\b"
    r"| [+-]\d+(?![.,\d])|\b(negative|positive|always( take)? insur)"  # leave on -2
    r"|\b(count|shoe|deck) (is|goes|gets|turns) (high|low|good|bad|rich|hot|cold)\b"
    rf"|\b({_RANKS}) (are|count|=)|^(\S+:\d\S* ){{2}}"  # aces are neutral; 1:2 2:4 and so on
)
# Beside a bet or a tag, `positive edge` only describes it, as `leave if negative` does not.
_ONLY_A_SIGN = re.compile(r"(?i)(positive|negative)( or neutral)?( (edge|ev|counts?|cards?))?\.?")


@lru_cache(2**15)
def gives_advice(text: str) -> bool:
    """Whether the text says something of one hand, of a card's tag, or of a count."""
    plain = _TITLE_PHRASE.sub(" ", text).lower()
    rest = _RANGE.sub(" ", plain)  # headings name ranges, so only a move makes advice of one
    is_move = (_MOVE.search(plain) and _HAND.search(plain)) or MATCHUP.search(text)
    is_order = (_ORDER.search(rest) and _HAND.search(rest)) or _SURE_HAND.search(rest)
    return bool(is_move or is_order or _COUNT.search(plain))


def adds_advice(note: str, said: str, is_of_hand: bool) -> bool:
    """Whether a note advises more than its line has `said`. Beside a hand, any move is advice."""
    if not is_of_hand and _ONLY_A_SIGN.fullmatch(note):
        return False
    plain = _TITLE_PHRASE.sub(" ", note)
    if not (gives_advice(note) or (is_of_hand and _MOVE.search(plain))):
        return False
    return not _terms(plain) or not _terms(plain) <= _terms(said)


def _terms(text: str) -> set[object]:
    """The moves, cards and numbers that the text names, and the cards that it plays against."""
    words = [word for word in re.findall(r"\d+|[A-Za-z']+", text) if word != "a"]
    numbers = {card_value(word) or word for word in words if card_value(word) or word.isdigit()}
    upcards = {("against", card_value(found["upcard"])) for found in MATCHUP.finditer(text)}
    return numbers | upcards | {code_in(move) or "insure" for move in _MOVE.findall(text)}
