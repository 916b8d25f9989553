"""A table's side bets and its own pays for them, as people write them."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.engine.side_bets import SIDE_BETS, line_name, side_bet_name

MAX_PAYS = 1_000_000

# A name may be written with spaces for its hyphens, so the line begins where the name ends.
_NAMES = "|".join(re.escape(name).replace(r"\-", "[ _-]?") for name in SIDE_BETS)
_PAYS = re.compile(
    rf"(?P<bet>{_NAMES}|\S+)[ .:]+(?P<line>[^:=]+?)(?: pays)?:?[ =]+"
    r"(?P<wins>\d{1,9}(?:\.\d{1,2})?)(?: ?(?::|/|to) ?(?P<staked>[1-9]\d{0,2}))?"
)


def read_side_bets(value: object) -> tuple[str, ...]:
    """Read the names of side bets from a list, or from a text with commas between them."""
    return tuple(dict.fromkeys(map(side_bet_name, _entries(value))))


def read_pays(value: object) -> tuple[str, ...]:
    """Read a table's own pays, and write each as `21+3 flush 9` or `21+3 pair 5:2`.

    They come as a list, as a text with commas, or as a TOML table of lines for each side bet.
    """
    pays: dict[str, Fraction] = {}
    for entry in _entries(value):
        match = _PAYS.fullmatch(entry) if len(entry) < 100 else None
        odds = Fraction(match["wins"]) / int(match["staked"] or 1) if match else Fraction(0)
        if not match or not 0 < odds <= MAX_PAYS:
            raise BadInput(
                f"side_bet_pays cannot hold {quoted(entry)}. Write a side bet, its line, and what "
                f'it pays, up to {MAX_PAYS:,} to 1, like "21+3 flush 9" or "21+3 pair 5:2".'
            )
        name = side_bet_name(match["bet"])
        line = f"{name} {line_name(name, match['line'])}"
        if pays.setdefault(line, odds) != odds:
            raise BadInput(f"side_bet_pays gives {line} twice. Keep one.")
    return tuple(f"{line} {str(odds).replace('/', ':')}" for line, odds in sorted(pays.items()))


def _entries(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (f"{name} {entry}" for name, inner in value.items() for entry in _entries(inner))
    elif isinstance(value, list | tuple):
        yield from (entry for each in value for entry in _entries(each))
    else:
        for entry in re.split(r"[;,](?!\d{3}\b)", str(value).lower()):
            entry = " ".join(entry.replace(",", "").strip("[]\"' ").split())
            if entry not in ("", "none"):
                yield entry
