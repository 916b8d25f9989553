"""The moves in a cell, as people abbreviate them."""

import re
from functools import lru_cache

from upcard.sheets.cells import readings, split_remark

# A code is the letters of its moves, each a fallback for the one before, or Y or N for yes or no.
# A letter after P is the move at a table with no double after a split.
_CODE = re.compile("(RD?|DR?)[HSP]?|[HSPYN]|P([HSN]|D[HS]?)")
_WORDS = {
    "H": "hit draw twist",
    "S": "stand stay stick st std",
    "D": "double dbl dd db fd doubledown",
    "P": "split sp spl fp",
    "R": "surrender sur surr su sr rescue",
    "RP": "rsp usp",
    "PH": "sph",
    "Y": "y yes true",
    "N": "n no false",
    "": "if else or otherwise allowed possible permitted offered available down then free only is "
    "always",
}
_LETTER_OF = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_IF_DAS = re.compile(r"\b(das|double (down )?after (a )?split(ting)?)\b")
_NO = re.compile(r"(don'?t|do not|no|never) ?(split|surrender)|never|-+")


@lru_cache(2**15)
def code_in(text: str) -> str | None:
    """The code for a cell's moves: `DH` for `Dh`, `D/H` or `Double, else hit`. None if no code."""
    for reading in readings(text):
        if _NO.fullmatch(reading.lower()):
            return "N"
        plain, if_das = _IF_DAS.subn(" ", reading.lower())
        words = re.findall(r"[^\s/,.;()_>-]+", plain)
        code = "".join(_LETTER_OF.get(word, word.upper().replace("U", "R")) for word in words)
        if code == "YN" or (if_das and code in ("P", "Y")):
            return "PN"
        if _CODE.fullmatch(code):
            return code
        if (remark := split_remark(text)[1]) and code_in(remark):
            return None  # a second move, as in `H (Sur)`, is no mere remark
    return None
