"""A table's side bets and its own pays for them, as people write them."""

import re
from collections.abc import Iterator, Mapping

from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.engine.side_bets import SIDE_BETS, line_name, side_bet_name

MAX_PAYS = 1_000_000

# A name may be written with spaces for its hyphens, so the line begins where the name ends.
_NAMES = "|".join(re.escape(name).replace(r"\-", "[ _-]?") for name in SIDE_BETS)
_PAYS = re.compile(rf"({_NAMES}|\S+)[ .:]+([^:=]+?)(?: pays)?:?[ =]+(\d{{1,9}})(?: ?(?::|to) ?1)?")


def read_side_bets(value: object) -> tuple[str, ...]:
    """From a list, or from names with commas between them."""
    return tuple(dict.fromkeys(map(side_bet_name, _entries(value))))


def read_pays(value: object) -> tuple[str, ...]:
    """Each as `21+3 flush 9`. They may also be a TOML table of lines for each side bet."""
    pays: dict[str, int] = {}
    for entry in _entries(value):
        match = _PAYS.fullmatch(entry) if len(entry) < 100 else None
        if not match or not 0 < int(match[3]) <= MAX_PAYS:
            raise BadInput(
                f"side_bet_pays cannot hold {quoted(entry)}. Write a side bet, its line, and a "
                f'whole number from 1 to {MAX_PAYS:,} that it pays to 1, like "21+3 flush 9".'
            )
        name = side_bet_name(match[1])
        line = f"{name} {line_name(name, match[2])}"
        if pays.setdefault(line, int(match[3])) != int(match[3]):
            raise BadInput(f"side_bet_pays gives {line} twice. Keep one.")
    return tuple(f"{line} {odds}" for line, odds in sorted(pays.items()))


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
