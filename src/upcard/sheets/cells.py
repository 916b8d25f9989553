"""The text of one cell: tidying it, setting aside its remark, and saying why it is refused."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from upcard.engine import BadInput
from upcard.engine.errors import quoted

MAX_CHARACTERS = 1000

# What a spreadsheet leaves in place of a value: an error, such as `#REF!`, or a formula's text.
NO_VALUE = re.compile(r"#[A-Z/0_]+[!?]|#N/A|Err:\d+|=(?![<>]|[ +-]*\d+$).+")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# What it makes of 1-2 or of 1:2, such as `2025-01-02`, `1/2/25`, `1:02:00`, `2-Jan` or `Jan-2`.
DATE = re.compile(
    rf"(?i)\d{{4}}-\d\d-\d\d|\d[/.]\d\d?[/.]\d\d|\d:\d\d:\d\d|\d[.-] ?{_MONTH}\b|\b{_MONTH}-\d"
)

_PLAIN_PUNCTUATION = str.maketrans("−–—‐‑’‘", "-----''")
_JOINERS = "\u200c\u200d"  # invisible, but part of an emoji or a Persian word in a note
_WHOLE = re.compile(r"([+-]?\d{1,9})[.,](?!000$)0{1,20}", re.ASCII)  # 1.000 may be a thousand
_SCIENTIFIC = re.compile(r"[+-]?\d([.,]\d{1,20})?e[+-]0\d", re.ASCII | re.IGNORECASE)  # 1.0E+00
_REMARK = re.compile(r"([^(\[]+?) ?[(\[]([^()\[\]]*)[)\]]")
_NAMES_A_MOVE = re.compile(r"(?i)(?<!no )\b(hit|stand|double(?! deck| after)|split|surrender)\b")


def tidy(value: object) -> str:
    """The value as text, with single spaces and plain dashes, and `2` for `2.0`."""
    if value is None or value != value:  # only NaN differs from itself
        return ""
    return _tidy(f"{value:.12g}" if isinstance(value, float) else str(value)[:MAX_CHARACTERS])


@lru_cache(2**15)
def _tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub(r"(\d*) ?½", r"\1.5", text))
        visible = (char for char in text if unicodedata.category(char) != "Cf" or char in _JOINERS)
        text = "".join(visible).translate(_PLAIN_PUNCTUATION)
    text = " ".join(text.split()).lstrip("'")
    text = re.sub(r"^\*\*(.+)\*\*$", r"\1", text)  # bold, in Markdown
    text = re.sub(r'^=?"([^"]*)"$', r"\1", text)  # in quotes, as ="1-2" is to stop it being a date
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')).normalize():f}"
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def split_remark(text: str) -> tuple[str, str]:
    """The text before a remark in brackets, and the remark: `+4` and `H17` for `+4 (H17)`."""
    found = _REMARK.fullmatch(text)
    return (found[1], found[2].strip()) if found else (text, "")


def without_remark(text: str) -> str:
    """The text before its remark. A remark that names a move stays, as it changes the meaning."""
    before, remark = split_remark(text)
    return text if _NAMES_A_MOVE.search(remark) or remark in [*"HSDPR"] else before


def readings(text: str) -> list[str]:
    """The ways to try reading the text: as it is, and then without any remark."""
    return list(dict.fromkeys([text, without_remark(text)]))


def refusal(text: str, wanted: str, advice: str) -> BadInput:
    """The error for a cell that is not what is `wanted`, such as "a count"."""
    if DATE.search(text):
        return BadInput(
            f"{quoted(text)} is a date or a time, not {wanted}. A spreadsheet makes one of text "
            "such as 2-6: write 2 to 6, or format the cell as text and type it again."
        )
    if NO_VALUE.fullmatch(text) and text.startswith("="):
        return BadInput(
            f"The formula {quoted(text)} has not been worked out. Type its value, or open the "
            "file in a spreadsheet program, recalculate it, and save it."
        )
    if NO_VALUE.fullmatch(text):
        return BadInput(f"{quoted(text)} is a spreadsheet's error. Mend the cell.")
    return BadInput(f"{quoted(text)} is not {wanted}. {advice}")
