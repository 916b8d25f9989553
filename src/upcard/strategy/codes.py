"""The moves in a chart's cell, as people abbreviate them."""

import re
from functools import lru_cache

from upcard.engine import BadInput
from upcard.engine.errors import quoted

# A code is letters: those of a `Cell`, and Y and N. It may stop at D or R, with no fallback.
# A letter after P is the move where there is no double after split.
_CODE = re.compile("(RD?|DR?)[HSP]?|[HSPYN]|P([HSN]|D[HS]?)")
_LETTERS = {
    "H": "hit draw twist",
    "S": "stand stay stick st std",
    "D": "double dbl dd db fd doubledown",
    "P": "split sp spl fp",
    "R": "surrender sur surr su sr rescue",
    "Y": "y yes true",
    "N": "n no false",
    "": "if else or otherwise allowed possible permitted offered available down then free only is",
}
_WORDS = {word: letter for letter, words in _LETTERS.items() for word in words.split()}
_RUN_TOGETHER = re.compile("(surr?|sr|dbl|dd|sp(?=h)|[urd](?=sp))(sp|[hsp])")
_IF_DAS = re.compile(r"\b(das|double (down )?after (a )?split(ting)?)\b")
_NO = re.compile(r"(don'?t|do not|no|never) ?(split|surrender)|-+")


@lru_cache(256)
def letters_of(text: str) -> str | None:
    """`Dh`, `D/H` and `Double, else hit` are all `DH`. None if it is no code."""
    if _NO.fullmatch(text.lower()):
        return "N"
    plain, if_das = _IF_DAS.subn(" ", words_apart(text))
    words = re.findall(r"[^\s/,.;()_>-]+", plain)
    letters = "".join(map(_letters, words))
    if letters == "YN" or (if_das and letters in ("P", "Y")):
        return "PN"
    return letters if _CODE.fullmatch(letters) else None


def _letters(word: str) -> str:
    """Of a word, or of two run together, as in `SURh` and `Usp`."""
    if word not in _WORDS and (two := _RUN_TOGETHER.fullmatch(word)):
        return "".join(map(_letters, two.groups()))
    return _WORDS.get(word, word.upper().replace("U", "R"))


def words_apart(text: str) -> str:
    """In lower case, with a space where a program's `DoubleOrHit` or `SoftTotals` has none."""
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text).lower()


def parse_code(text: str) -> str:
    if letters := letters_of(text):
        return letters
    raise BadInput(
        f"{quoted(text)} is not a move that Upcard knows. Write H (hit), S (stand), P (split), "
        "Dh or Ds (double, else hit or stand), or Rh, Rs or Rp (surrender, else hit, stand or "
        "split)."
    )
