"""How a player counts at a table: the count, the bets and the index plays of their settings."""

from fractions import Fraction
from itertools import groupby
from random import Random
from typing import NamedTuple

from upcard.counting import (
    MAX_COUNT,
    Count,
    IndexPlay,
    Ramp,
    index_notes,
    load_indices,
    parse_ramp,
    signed,
)
from upcard.counting.ramp import counts_in_words
from upcard.counting.usual_ramp import usual_ramp
from upcard.engine import Rules
from upcard.engine.money import format_money, parse_money
from upcard.game.settings import Settings, chosen_count, indices_source, leaving_count
from upcard.strategy.chart import Chart
from upcard.tables import House

_SHARE_ON_ACES = 1 / 3  # of the questions on the count


class RampBet(NamedTuple):
    """What a counter does before a round."""

    cents: int  # on each spot; 0 is sitting out, or leaving
    spots: int
    leaves: bool

    def __str__(self) -> str:
        if not self.cents:
            return "leave" if self.leaves else "sit out"
        amount = format_money(self.cents)
        return f"{self.spots}×{amount}" if self.spots > 1 else amount


class Betting(NamedTuple):
    """A ramp in dollars."""

    ramp: Ramp
    unit: int  # cents
    house: House | None = None  # whose limits the bets are kept within

    def within(self, house: House) -> "Betting":
        return self._replace(house=house)

    @property
    def names_spots(self) -> bool:
        """Whether the ramp says how many spots to play. A step that does not is then one spot."""
        return any(step.spots for step in self.ramp.steps)

    def at(self, count: int, usual_spots: int = 1) -> RampBet:
        """The bet at this count. A ramp that names no spots goes on the player's usual ones."""
        ramp = self.ramp
        spots = ramp.spots(count, 1 if self.names_spots else usual_spots)
        cents = int(ramp.units(count) * self.unit)
        if cents and (house := self.house) and house.money:
            most = cents if house.max_bet == "none" else house.max_bet
            cents = max(min(cents, most), house.min_bet)
        return RampBet(cents, spots, ramp.leaves(count))

    def lines(self) -> list[tuple[str, str]]:
        """Each run of counts with its bet, such as `+2 to +3` and `2×$50`."""
        lines = []
        for bet, run in groupby(range(-MAX_COUNT, MAX_COUNT + 1), lambda at: str(self.at(at))):
            counts = list(run)
            low = None if counts[0] == -MAX_COUNT else counts[0]
            high = None if counts[-1] == MAX_COUNT else counts[-1]
            lines.append((counts_in_words(low, high), bet))
        return lines


def count_of(settings: Settings, rules: Rules) -> Count:
    """The player's count, for the kind of deck that this table deals."""
    return chosen_count(settings).at(rules)


def betting_of(settings: Settings, rules: Rules) -> Betting:
    """The player's bets at this table. It refuses settings that would leave even a fresh shoe."""
    count, leave_below = count_of(settings, rules), leaving_count(settings)
    count.check_leaving(rules, leave_below)
    ramp = usual_ramp(rules, count) if settings.ramp == "auto" else parse_ramp(settings.ramp)
    return Betting(ramp._replace(leave_below=leave_below), parse_money(settings.unit))


def chosen_plays(
    settings: Settings, rules: Rules, chart: Chart | None
) -> tuple[IndexPlay, ...] | None:
    """The index plays that the settings name. None is `auto`: the coach finds those."""
    if source := indices_source(settings):
        return load_indices(source, count_of(settings, rules), rules, chart)
    return None if settings.indices == "auto" else ()


def notes_on_plays(settings: Settings, rules: Rules) -> list[str]:
    """What to know about the chosen index plays, such as that they were made for another table."""
    source = indices_source(settings)
    return index_notes(source, count_of(settings, rules), rules) if source else []


def start_of(count: Count, rules: Rules) -> Fraction:
    """The running count after a shuffle."""
    return count.after(rules, ()).running


def asks_for_aces(count: Count, random: Random) -> bool:
    """Whether a question on the count is on the aces, as some are for one who counts those too."""
    return bool(count.system.per_surplus_ace) and random.random() < _SHARE_ON_ACES


def added_to_true(count: Count) -> Fraction:
    """What is added after dividing. It is 0 but on Spanish decks, whose tags do not add up to 0."""
    return count.drift if count.is_true else Fraction(0)


def with_added(count: Count, true: int) -> str:
    """A count that plays or bets go by, with what was added to it: `+2`, or `+2 (4 added)`."""
    added = added_to_true(count)
    return f"{signed(true)} ({float(added):g} added)" if added else signed(true)
