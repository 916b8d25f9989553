"""Telling a sentence that says how to play, bet or count from a title, a key or a note."""

import re

# A hand against a card, such as `16 vs 10` or `tens against a 6`, but not `6 vs 8 decks`.
MATCHUP = re.compile(
    r"(?i)(\ds?|\b[atjqk]{1,2}|\baces|\btens) ?(vs?\.?|versus|against) ?(an? |dealer('?s)? )?"
    r"(1[01]|[2-9at]|ace|ten)\b(?![ -]?deck|:5)"
)
# What titles say of the table or the list. It has moves and numbers in it, but it is no advice.
_TITLE_PHRASES = (
    r"(hits?|stands?)( on)?( all| a)? soft 17|dealer (hits|stands|must)[^,.;]*",
    r"(re-?|hit )split aces|split aces (get|receive)|(late|early|no) surrender|split (up )?to \d",
    r"double (deck|exposure|after split|(on )?any|(on )?(9|10)\D{1,4}11)",
    r"\b\d[\d -]{0,5}(decks?|hands|cards)|3:2|6:5|\d[\d.]{0,5} ?%|[$€£][\d.,]+",
    r"\b\d( ?(to|or|and|[,/]) ?\d){1,3} decks",
    r"penetration at|peeks?( on| under| for)? (10|ten)",
    r"illustrious 18|sweet 16|fab 4|^\d+[.)] |\b(table|figure|page|chapter|level) [\d.]+",
)
_MOVE = re.compile(r"\b(hits?|stands?|stay|double|split|surrender|insur(e|ance))\b")
_RANKS = "aces|twos|threes|fours|fives|sixes|sevens|eights|nines|tens|faces"
_HAND = re.compile(rf"\b(a?([2-9]|1\d|20)s?|([2-9at])\3|{_RANKS}|eleven|twelve|\w+teen)\b")
_COUNT_PHRASES = (
    r"\b([tr]c|counts?|at|below|above)( of| is| as)?[ <>=≤≥]*[+-]?1?\d\b",  # TC >= 2
    r"\b([tr]c|counts?|at|below|above)( of| is| as)? (zero|one|two|three|four|five|six)\b",
    r" [+-]\d+(?![.,\d])|\b(negative|positive)",  # leave on -2, or when negative
    rf"\b({_RANKS}) (are|count|=)|^(\S+:\d\S* ){{2}}",  # aces are neutral; 1:2 2:4 and so on
)


def gives_advice(text: str) -> bool:
    """Whether the text names a hand and a move, a card and its tag, or a count."""
    plain = re.sub("|".join(_TITLE_PHRASES), " ", text.lower())
    names_play = MATCHUP.search(text) or (_MOVE.search(plain) and _HAND.search(plain))
    return bool(names_play or re.search("|".join(_COUNT_PHRASES), plain))
