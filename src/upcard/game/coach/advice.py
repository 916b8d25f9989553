"""Hints, and what is said of a move, in words."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from upcard.counting import signed
from upcard.engine import Move
from upcard.engine.money import DOLLAR
from upcard.game.coach.judge import Judge, Ruling, weigh
from upcard.game.coach.lookup import CARDS_SEEN, FULL_SHOE, Figures, Lookup
from upcard.game.coach.reasons import insurance_reason, matchup, why
from upcard.game.counter import count_of, notes_on_plays
from upcard.game.settings import Settings
from upcard.game.view import words
from upcard.game.view.model import Amount
from upcard.solver.results import TIE, best_move
from upcard.strategy.player import Observation

_FAVOURING = {
    FULL_SHOE: f"{FULL_SHOE}, these very cards",
    CARDS_SEEN: "the cards seen",
    "": "these very cards",
}


class Worth(Struct, frozen=True):
    move: Move | None  # None for a side bet
    label: str
    text: str  # what it wins on average: "-$5.40"


class Advice(Struct, frozen=True):
    move: Move | None  # None between rounds
    headline: str
    why: str
    values: tuple[Worth, ...] = ()  # the advised move first
    basis: str = ""  # of the values, to be shown with them: "from a full shoe"


class CoachStep(Struct, frozen=True):
    kind: Literal["mistake", "note", "count", "quiz"]
    text: str


def advise(lookup: Lookup, observation: Observation, settings: Settings, bet: int | None) -> Advice:
    """`bet` is None at a table without money."""
    judge = Judge(lookup, settings)
    ruling = judge.rule(observation)
    figures = judge.figures(observation, ruling)
    reason = explain(observation, ruling, figures, settings.system)
    if ruling.play:
        reason = " ".join([reason, *notes_on_plays(settings, observation.rules)])
    if settings.judge == "perfect" and ruling.by == "chart":
        lack = "Too few cards are left" if lookup.has_solver else "There is no solver here"
        reason += f" {lack} for perfect play, so this is the chart's move."
    values = worths(observation, figures, ruling.move, bet)
    return Advice(ruling.move, label_of(observation, ruling.move), reason, values, figures.basis)


def criticise(
    lookup: Lookup, observation: Observation, settings: Settings, bet: int | None, made: Move
) -> list[CoachStep]:
    """Nothing, if the judge called for the move."""
    ruling = Judge(lookup, settings).rule(observation)
    if made is ruling.move:
        return []
    is_mistake, cost, figures = weigh(lookup, observation, ruling, made, settings.system)
    price = f"{worth(abs(cost), bet)} {figures.basis}".strip()
    spot = "on insurance" if Move.INSURE in figures.values else f"with {matchup(observation)}"
    right, chosen = name_of(observation, ruling.move), name_of(observation, made)
    if is_mistake:
        reason = explain(observation, ruling, figures, settings.system)
        said = f"Mistake: {spot}, the play was {right}, not {chosen}. It cost {price}."
        return [CoachStep("mistake", f"{said} {reason}")]
    if abs(cost) < TIE:
        return []
    off = f"{spot.capitalize()}, {chosen} was off {'your indices' if ruling.play else 'the chart'}"
    if cost < 0:
        return [CoachStep("note", f"{off}, but better than {right} by {price}.")]
    if ruling.play:
        return [CoachStep("note", f"{off}, but it is the chart's move.")]
    return [CoachStep("note", f"{off}, but the count called for it.")]


def explain(
    observation: Observation, ruling: Ruling, figures: Figures, system: str = "hilo"
) -> str:
    """Why the judge calls for its move. If the figures favour another, it says so."""
    move, best = ruling.move, best_move(figures.values)
    is_best = figures.values[best] <= figures.values[move] + TIE
    favour = f"{_FAVOURING[figures.basis]} favour {name_of(observation, best)}"
    if ruling.play:
        noun = count_of(system, observation.rules).noun
        but = "" if is_best or figures.basis == FULL_SHOE else f" But {favour}."
        return f"The {noun} is {signed(ruling.true)} ({ruling.play}).{but}"
    if is_best:
        return why(observation, move, figures)
    if move is Move.DECLINE:
        return f"{insurance_reason(observation)} The chart never insures, but {favour}."
    guide = "No index applies, and the chart" if ruling.by == "count" else "The chart"
    return f"{guide} goes by the total and says {name_of(observation, move)}; {favour}."


def label_of(observation: Observation, move: Move) -> str:
    return words.move_label(observation.rules, observation.hand, move)


def name_of(observation: Observation, move: Move) -> str:
    """In a sentence."""
    return "rescue" if observation.hand.doubled and move is Move.SURRENDER else move


def worths(
    observation: Observation, figures: Figures, first: Move, bet: int | None
) -> tuple[Worth, ...]:
    values = figures.values
    ranked = sorted(values, key=lambda move: (move is not first, -values[move]))
    return tuple(
        Worth(move, label_of(observation, move), worth(values[move], bet, plus=True))
        for move in ranked
    )


def worth(value: float, bet: int | None, *, plus: bool = False) -> str:
    """A value in dollars; without money, in bets."""
    if bet is None:
        return f"{value:{'+' * plus}.3f}" + " of a bet" * (not plus)
    cents = round(Fraction(value) * bet)
    if not cents and not plus:
        return "under a cent"
    text = Amount.of(cents, signed=plus).text
    return text + ".00" if not cents % DOLLAR and abs(cents) < 10**6 * DOLLAR else text
