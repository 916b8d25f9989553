"""Handing a counter's plan to the coach and the drills, as a profile's settings."""

from collections.abc import Sequence
from hashlib import sha256
from math import gcd
from pathlib import Path

from upcard.counting import MAX_COUNT, SYSTEMS, Count
from upcard.engine.money import DOLLAR, format_money
from upcard.game.settings import change_settings, indices_folder
from upcard.store import Profile, Store
from upcard.system.files import read_user_bytes, replacing, writing


def hand_over(
    store: Store,
    profile: Profile,
    count: Count,
    indices: str | Path | None,
    bets: Sequence[tuple[int, float]],
) -> str:
    """Gives a sentence that says it is done.

    `bets` are a count and the dollars bet from there up. The first holds below too; 0 sits out.
    """
    system = count.system
    unit, ramp = _unit_and_ramp([(at, round(dollars * DOLLAR)) for at, dollars in bets])
    settings = {
        "judge": "count",
        "system": system.name if system in SYSTEMS.values() else system.spelled,
        "indices": _named(indices),
        "unit": format_money(unit).removeprefix("$"),
        "ramp": ramp,
    }
    change_settings(store, profile, settings)
    return f"The coach and the drills now go by this plan's {system.title} count and bets."


def _unit_and_ramp(bets: list[tuple[int, int]]) -> tuple[int, str]:
    """The least bet is the unit, if the others are whole numbers of it. Otherwise $1 is."""
    amounts = [cents for _, cents in bets if cents] or [DOLLAR]
    unit = gcd(*amounts) if gcd(*amounts) == min(amounts) else gcd(DOLLAR, *amounts)
    if bets[0][1] not in (0, unit):  # a ramp bets one unit below its first step
        bets = [(-MAX_COUNT, bets[0][1]), *bets[1:]]
    return unit, ",".join(f"{at}:{cents // unit}" for at, cents in bets)


def _named(indices: str | Path | None) -> str:
    """A file is copied to the indices folder, and never over another."""
    if indices is None or str(indices).lower() in ("auto", "i18", "none"):
        return str(indices).lower()
    source = Path(indices)
    content, copy = read_user_bytes(source), indices_folder() / source.name
    if copy.exists() and read_user_bytes(copy) != content:
        copy = copy.with_stem(f"{copy.stem}-{sha256(content).hexdigest()[:6]}")
    if not copy.exists():
        with writing(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as draft:
            draft.write_bytes(content)
    return copy.name
