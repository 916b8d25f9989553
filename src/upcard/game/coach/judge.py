"""The coach's judges: the move that each calls for, and whether another move is a mistake."""

from contextlib import suppress
from typing import NamedTuple

from upcard.analysis.indices.kept import kept_plays
from upcard.counting import SYSTEMS, CardCounter, Count, IndexPlay, Strategy
from upcard.engine import Move
from upcard.game.coach.lookup import Figures, Lookup, NoSolver
from upcard.game.counter import chosen_plays, count_of
from upcard.game.settings import Settings
from upcard.solver.results import TIE, best_move
from upcard.strategy.player import Observation


class Ruling(NamedTuple):
    move: Move
    by: str  # "chart", "perfect" or "count": the judge that could be applied
    play: IndexPlay | None = None  # the index that decided,
    true: int = 0  # at this count


class Judgement(NamedTuple):
    """Of a move that the judge did not call for."""

    is_mistake: bool
    cost: float  # in bets; negative if it is the better move
    figures: Figures


class Judge:
    """A `Player` who goes by the profile's `judge` setting."""

    def __init__(self, lookup: Lookup, settings: Settings) -> None:
        self._lookup, self._settings = lookup, settings

    def choose(self, observation: Observation) -> Move:
        return self.rule(observation).move

    def rule(self, observation: Observation) -> Ruling:
        """The chart rules where the chosen judge cannot."""
        lookup, settings, rules = self._lookup, self._settings, observation.rules
        chart = lookup.answers(rules).chart
        if settings.judge == "perfect" and (figures := lookup.cards_seen(observation)):
            return Ruling(best_move(figures.values), "perfect")
        if settings.judge == "count" and rules.shoe_size:
            with suppress(NoSolver):
                plays = chosen_plays(settings, rules, chart)
                return by_count(lookup, observation, count_of(settings.system, rules), plays)
        return Ruling(chart.choose(observation), "chart")

    def figures(self, observation: Observation, ruling: Ruling) -> Figures:
        """Those that a hint shows."""
        exact = self._lookup.cards_seen(observation) if ruling.by != "chart" else None
        return exact or self._lookup.full_shoe(observation)


def by_count(
    lookup: Lookup, observation: Observation, count: Count, plays: tuple[IndexPlay, ...] | None
) -> Ruling:
    """`plays` are None for those that suit the table."""
    rules = observation.rules
    plays = lookup.plays(rules, count) if plays is None else plays
    counter = CardCounter(Strategy(lookup.answers(rules).chart, plays), count)
    move, play = counter.decide(observation)
    return Ruling(move, "count", play, count.after(rules, observation.seen).true)


def weigh(
    lookup: Lookup, observation: Observation, ruling: Ruling, made: Move, system: str
) -> Judgement:
    """A move is no mistake if it is as good for the cards seen, or by the figures of a hint.

    Without the solver's word on it, neither is one that the chart or the indices call for.
    """
    full, exact = lookup.full_shoe(observation), lookup.cards_seen(observation)
    shown = exact if exact and ruling.by != "chart" else full
    for figures in (exact or full, shown):
        if (cost := figures.values[ruling.move] - figures.values[made]) < TIE:
            return Judgement(False, cost, figures)
    figures = exact or full
    is_sure = bool(exact) and lookup.has_solver
    is_mistake = is_sure or made not in _called_for(lookup, observation, system)
    return Judgement(is_mistake, figures.values[ruling.move] - figures.values[made], figures)


def _called_for(lookup: Lookup, observation: Observation, system: str) -> set[Move]:
    """By the chart, and by the indices kept for the player's system, or else for Hi-Lo."""
    rules = observation.rules
    moves = {lookup.answers(rules).chart.choose(observation)}
    for count in (count_of(system, rules), Count(SYSTEMS["hilo"]).at(rules)):
        if (plays := kept_plays(rules, count)) is not None:
            return moves | {by_count(lookup, observation, count, plays).move}
    return moves
