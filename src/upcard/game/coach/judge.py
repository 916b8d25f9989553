"""The coach's judges: the move that each calls for, and what another move costs."""

from typing import Literal, NamedTuple

from upcard.counting import IndexPlay
from upcard.engine import Move
from upcard.game.coach.lookup import Figures, Lookup
from upcard.game.settings import Settings
from upcard.solver.results import TIE, best_move
from upcard.strategy.player import Observation


class Judgement(NamedTuple):
    """The move that a judge calls for."""

    move: Move
    judge: Literal["chart", "perfect", "count"] = "chart"
    play: IndexPlay | None = None  # the index play that decided, if one did


def judge(lookup: Lookup, observation: Observation, settings: Settings) -> Judgement:
    """The judgement of the player's chosen judge, or the chart's where that cannot give one."""
    rules = observation.rules
    if settings.judge == "perfect" and (figures := lookup.cards_seen(observation)):
        return Judgement(best_move(figures.values), "perfect")
    if settings.judge == "count" and rules.shoe_size:
        move, play = lookup.counter(rules, settings).decide(observation)
        return Judgement(move, "count", play)
    return Judgement(lookup.answers(rules).chart.choose(observation))


def cost_of(
    lookup: Lookup, observation: Observation, judgement: Judgement, made: Move
) -> tuple[float, Figures]:
    """What a move gives up beside the judgement's, in bets, and the figures that say so.

    It is priced for the cards seen. But a move that a hint would have shown as no worse is priced
    as the hint would have, so that nobody is blamed for trusting one.
    """

    def cost_by(figures: Figures) -> float:
        return figures.values[judgement.move] - figures.values[made]

    full_shoe = lookup.full_shoe(observation)
    figures = lookup.cards_seen(observation) or full_shoe
    if judgement.judge == "chart" and cost_by(full_shoe) < TIE <= cost_by(figures):
        figures = full_shoe
    return cost_by(figures), figures
