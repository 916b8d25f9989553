"""The coach's judges: the move that each calls for, and what another move costs."""

from typing import NamedTuple

from upcard.counting import Count, IndexPlay, Strategy
from upcard.engine import Move
from upcard.game.coach.lookup import Figures, Lookup
from upcard.game.counter import count_of
from upcard.game.settings import Settings
from upcard.solver.results import TIE, best_move
from upcard.strategy.player import Observation


class Judgement(NamedTuple):
    """The move that a judge calls for."""

    move: Move
    judge: str  # "chart", "perfect" or "count": the judge that could be applied
    play: IndexPlay | None = None  # the index play that decided, if one did
    true_count: int = 0  # the count that an index was compared with


class Judge:
    """A `Player` who goes by the profile's `judge` setting."""

    def __init__(self, lookup: Lookup, settings: Settings) -> None:
        self._lookup, self._settings = lookup, settings

    def choose(self, observation: Observation) -> Move:
        return self.decide(observation).move

    def decide(self, observation: Observation) -> Judgement:
        """The chosen judge's judgement, or the chart's where that judge cannot give one."""
        judge, rules = self._settings.judge, observation.rules
        if judge == "perfect" and (figures := self._lookup.cards_seen(observation)):
            return Judgement(best_move(figures.values), "perfect")
        if judge == "count" and rules.shoe_size:
            return self.by_count(observation)
        return Judgement(self._lookup.answers(rules).chart.choose(observation), "chart")

    def by_count(self, observation: Observation) -> Judgement:
        """The judgement of the player's index plays, whichever judge they have chosen."""
        settings, rules = self._settings, observation.rules
        strategy = self._lookup.strategy(rules, settings)
        return by_count(observation, strategy, count_of(settings, rules))

    def figures(self, observation: Observation, judgement: Judgement) -> Figures:
        """The figures that a hint shows with this judgement."""
        exact = None if judgement.judge == "chart" else self._lookup.cards_seen(observation)
        return exact or self._lookup.full_shoe(observation)


def by_count(observation: Observation, strategy: Strategy, count: Count) -> Judgement:
    """The judgement of a strategy's index plays, at the count of the cards seen."""
    true = count.after(observation.rules, observation.seen).true
    move, play = strategy.decide(
        observation.hand, observation.dealer, observation.legal_moves, true
    )
    return Judgement(move, "count", play, true)


def cost_of(
    lookup: Lookup, observation: Observation, judgement: Judgement, made: Move
) -> tuple[float, Figures]:
    """What a move gives up beside the judgement's, in bets, and the figures that say so.

    It is priced for the cards seen. But a move that a hint would have shown as no worse is priced
    as the hint would have, so that nobody is blamed for trusting one.
    """

    def priced(figures: Figures) -> tuple[float, Figures]:
        return figures.values[judgement.move] - figures.values[made], figures

    full_shoe = lookup.full_shoe(observation)
    cost, figures = priced(lookup.cards_seen(observation) or full_shoe)
    if cost >= TIE and judgement.judge == "chart" and priced(full_shoe)[0] < TIE:
        return priced(full_shoe)
    return cost, figures
