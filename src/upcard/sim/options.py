"""The options of a long run: numbers as people type them, and progress. Loads no NumPy."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import TypeVar

from upcard.counting import Count, Ramp, load_system
from upcard.counting.files.tags import SystemLike
from upcard.counting.ramp import MAX_UNITS
from upcard.engine import BadInput
from upcard.engine.errors import quoted
from upcard.engine.money import DOLLAR, parse_money
from upcard.engine.spot import MAX_OWN_SPOTS, MAX_SPOTS
from upcard.sheets.numbers import number_in, parse_count

MAX_ROUNDS = 10**13
MAX_WORKERS = 1024
MAX_WALK = 1000
MAX_DOLLARS = 10**12
USUAL_SPREAD = 12
SURE = 2  # a gain or a loss is called one only if it is this many standard errors
FINEST = 1e-6  # the least standard error that can be asked for

# For 1 to 7 spots in play. From Kilby, Casino Operations Management, as Wizard of Odds quotes it.
ROUNDS_PER_HOUR = dict(enumerate((209, 139, 105, 84, 70, 60, 52), 1))

T = TypeVar("T")
Number = int | float | str
CountLike = SystemLike | Count
OnProgress = Callable[[int, int], object]  # takes the work done, and the work in all

_NUMBER = re.compile(
    r"((?:\d{1,3}(?:[, ]\d{3}){1,9}|\d{1,40})(?:\.\d{1,20})?(?:e\+?\d{1,3})?) ?([kmbg]?)", re.ASCII
)
_TIMES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def no_progress(done: int, total: int) -> None:
    pass


def split_progress(progress: OnProgress, weights: Sequence[int]) -> list[OnProgress]:
    """A function for each piece of some work to tell its own progress to, when done in turn."""

    def tell(before: int, weight: int, done: int, total: int) -> object:
        return progress(before * total + weight * done, sum(weights) * total)

    return [partial(tell, sum(weights[:piece]), weight) for piece, weight in enumerate(weights)]


def whole_number(typed: Number, name: str, least: int, most: int, like: str) -> int:
    """Reads `1e8`, `100M`, `1,000,000` or a plain number. `like` is an example for a refusal."""
    number = _whole(str(typed))
    if number is not None and least <= number <= most:
        return number
    raise BadInput(
        f"The {name} cannot be {quoted(typed)}. Write a whole number from {least} to {most:,}, "
        f"like {like}."
    )


def _whole(typed: str) -> int | None:
    text = typed.strip().lower().replace("_", "")
    could_be_thousands = re.fullmatch(r"[1-9]\d{0,2}\.000", text)
    if (match := _NUMBER.fullmatch(text)) and not could_be_thousands:
        number = Decimal(re.sub("[, ]", "", match[1])) * _TIMES[match[2]]
        if number == int(number):
            return int(number)
    return None


def read_rounds(typed: Number) -> int:
    return whole_number(typed, "rounds", 1, MAX_ROUNDS, "1e8")


def read_seed(typed: Number) -> int:
    return whole_number(typed, "seed", 0, 2**64 - 1, "7")


def read_workers(typed: Number) -> int:
    return whole_number(typed, "workers", 1, MAX_WORKERS, "4")


def read_spots(
    spots: Number | None, others: Number | None, ramp: Ramp | None = None
) -> tuple[int, int]:
    """The player's usual spots, and the other players'. Any that the `ramp` takes must fit too."""
    own = 1 if spots is None else whole_number(spots, "spots", 1, MAX_OWN_SPOTS, "2")
    theirs = 0 if others is None else whole_number(others, "others", 0, MAX_SPOTS - 1, "3")
    most = max([own, *(step.spots or own for step in ramp.steps)]) if ramp else own
    if most + theirs > MAX_SPOTS:
        raise BadInput(
            f"A table has {MAX_SPOTS} spots, so your {most} leave room for {MAX_SPOTS - most} "
            f"others, not {theirs}."
        )
    return own, theirs


def read_rounds_per_hour(typed: Number) -> int:
    return whole_number(typed, "rounds per hour", 1, 100_000, "100")


def read_precision(typed: Number) -> float:
    """A standard error in units a round: `0.01%`, or the same as `0.0001` or `1e-4`."""
    text = str(typed).strip().removeprefix("±").replace(",", ".")
    number = number_in(text.removesuffix("%")) or 0
    share = float(number / 100 if text.endswith("%") else number)
    if not FINEST <= share < 1:
        raise BadInput(
            f"The precision cannot be {quoted(typed)}. Write a share of the unit from "
            f"{FINEST:.4%} up, like 0.01%."
        )
    return share


def read_spread(typed: Number) -> int:
    """The top bet in units: `12`, or `1-12`."""
    top = re.sub(r"^\s*1 ?([-–:]|to) ?", "", str(typed))
    return whole_number(top, "spread", 1, MAX_UNITS, "12")


def read_dollars(typed: Number, name: str, most: int = MAX_DOLLARS) -> float:
    """Reads dollars as money is written, or like `10k` or `1e4`."""
    try:
        dollars = parse_money(typed) / DOLLAR if isinstance(typed, str) else typed
    except BadInput as error:
        if (whole := _whole(str(typed).strip().removeprefix("$"))) is None:
            raise BadInput(f"The {name}: {error}") from None
        dollars = whole
    if not 1 / DOLLAR <= dollars <= most:
        raise BadInput(f"The {name} cannot be {quoted(typed)}. Use $0.01 to ${most:,}.")
    return float(dollars)


def read_chart(chart: T) -> T | None:
    """The user's own chart as it was given, or None for the table's, which is called "basic"."""
    name = chart.strip().lower() if isinstance(chart, str) else None
    if name == "optimal":
        raise BadInput(
            "The simulator follows a chart: basic, or your own file. `upcard edge` gives the "
            "return with perfect play."
        )
    return None if name == "basic" else chart


def read_count(
    count: CountLike | None,
    deck_estimate: str | None,
    rounding: str | None,
    start_count: Number | None = None,
) -> Count:
    """Hi-Lo, by the usual convention, unless the arguments say otherwise."""
    if not isinstance(count, Count):
        count = Count() if count is None else Count(load_system(count))
    if start_count is not None and count.system.is_balanced:
        raise BadInput(
            f"--start-count moves the start of an unbalanced system, and {count.system.title} is "
            "balanced. Leave it out, or add --count ko or --count red7."
        )
    return Count(
        count.system,
        count.deck_estimate if deck_estimate is None else deck_estimate.strip().lower(),
        count.rounding if rounding is None else rounding.strip().lower(),
        start=count.start if start_count is None else parse_count(str(start_count)),
    )


def read_leaving(ramp: Ramp, leave_below: Number | None, walk: Number | None) -> Ramp:
    """The ramp, with the count that the player leaves below, and the rounds that leaving takes."""
    if leave_below is not None:
        ramp = ramp._replace(leave_below=parse_count(str(leave_below)))
    if walk is None:
        return ramp
    if ramp.leave_below is None:
        raise BadInput("--walk is the rounds that leaving a shoe takes. Add --leave-below.")
    return ramp._replace(walk=whole_number(walk, "walk", 0, MAX_WALK, "6"))


def read_miscounts(typed: Number) -> float:
    """How many rounds in 100 are followed by a miscount: `5`, `0.5` or `5%`."""
    number = number_in(str(typed).strip().removesuffix("%"))
    if number is None or not 0 <= number <= 100:
        raise BadInput(
            f"The miscounts cannot be {quoted(typed)}. Write how many there are in 100 rounds, "
            "from 0 to 100, like 5."
        )
    return float(number)
