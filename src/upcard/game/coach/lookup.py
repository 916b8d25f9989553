"""Where the coach's figures come from: the table's kept answers, or else the solver.

The game never runs the solver itself. A question is a function that takes a `Lookup`. `ask` tries
it on the spot, and hands it to the solver only if it turns out to need more than is kept.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from upcard.analysis.indices.kept import generate_plays, kept_plays
from upcard.counting import CardCounter, Count, IndexPlay, Strategy
from upcard.engine import BadInput, Card, Move, Rules
from upcard.game.coach.futures import at_once
from upcard.game.coach.solver.jobs import BRIEFLY, Solver
from upcard.game.coach.unseen import insurance_values
from upcard.game.counter import chosen_plays, count_of
from upcard.game.settings import Settings
from upcard.solver.answers import Answers, answers_for, saved_answers
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation
from upcard.tables import Table

if TYPE_CHECKING:
    from upcard.analysis.short_chart import FoundRules

T = TypeVar("T")


class Basis(StrEnum):
    """The shoe that figures are for. Each value is how that is said."""

    FULL_SHOE = "from a full shoe"
    CARDS_SEEN = "for the cards seen"
    ANY_SHOE = ""  # with infinite decks they are the same, so nothing need be said


class Figures(NamedTuple):
    """What each move of a decision is worth."""

    values: dict[Move, float]  # in bets, with perfect play afterwards
    dealer_busts: float  # after any peek, and without a 22 that pushes
    basis: Basis


class _NotKeptError(Exception):
    """The question needs the solver, and is being asked where that may not run."""


class Lookup(NamedTuple):
    """The figures that a question may ask for. Unless it `may_solve`, it has only the kept ones."""

    may_solve: bool = True

    def answers(self, rules: Rules) -> Answers:
        if answers := saved_answers(rules):
            return answers
        self._need_solver()
        return answers_for(rules)

    def plays(self, rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
        """The index plays that suit the table and the count."""
        if (plays := kept_plays(rules, count)) is not None:
            return plays
        self._need_solver()
        return generate_plays(rules, count)

    def short_chart(self, table: Table) -> "FoundRules":
        from upcard.analysis.short_chart import kept_short_chart, short_chart_for

        if found := kept_short_chart(table):
            return found
        self._need_solver()
        return short_chart_for(table)

    def counter(self, rules: Rules, settings: Settings) -> CardCounter:
        """A player who follows the table's chart, and the count and index plays of the settings."""
        chart, count = self.answers(rules).chart, count_of(settings, rules)
        if (plays := chosen_plays(settings, rules, chart)) is None:
            plays = self.plays(rules, count)
        return CardCounter(Strategy(chart, plays), count)

    def full_shoe(self, observation: Observation) -> Figures:
        """The figures from a full shoe. Insurance is so simple that it is for the cards seen."""
        rules = observation.rules
        if Move.INSURE in observation.legal_moves:
            basis = Basis.CARDS_SEEN if rules.shoe_size else Basis.ANY_SHOE
            return Figures(insurance_values(observation), 0, basis)
        return kept_figures(self.answers(rules), observation)

    def cards_seen(self, observation: Observation) -> Figures | None:
        """The figures for the cards seen, or None if too few are left for an exact answer."""
        if _is_like_a_full_shoe(observation):
            return self.full_shoe(observation)
        self._need_solver()
        from upcard.solver.study import dealer_chances

        gone = [*observation.other_cards, *observation.hand.cards]
        try:
            chances = dealer_chances(observation.rules, observation.dealer, gone, after_peek=True)
            return Figures(_solved_values(observation), chances["bust"], Basis.CARDS_SEEN)
        except BadInput:
            return None

    def by_chart(self, observation: Observation, *, for_cards_seen: bool) -> dict[Move, float]:
        """Each move's value if the chart is followed afterwards."""
        hand, dealer, legal = observation.hand, observation.dealer, observation.legal_moves
        if Move.INSURE in legal:
            return insurance_values(observation)
        answers = self.answers(observation.rules)
        if for_cards_seen and not _is_like_a_full_shoe(observation):
            self._need_solver()
            with suppress(BadInput):  # too few cards are left
                return _solved_values(observation, answers.chart)
        return answers.move_values(hand, dealer, legal, hands=observation.hands, by_chart=True)

    def chart_return(self, rules: Rules, chart: Chart, seen: Sequence[Card] = ()) -> float | None:
        """A round's exact return by this chart, or None if the solver refuses to give one."""
        self._need_solver()
        from upcard.solver.study import edge

        try:
            return edge(rules, chart, seen)
        except BadInput:  # too few cards are left, or the chart splits sevens in some suits only
            return None

    def _need_solver(self) -> None:
        if not self.may_solve:
            raise _NotKeptError


def ask(
    solver: Solver, question: Callable[..., T], *args: object, linger: float = BRIEFLY
) -> Future[T]:
    """Calls `question(lookup, *args)`: at once if kept answers are enough, else in the solver."""
    future = at_once(question, Lookup(may_solve=False), *args)
    if isinstance(future.exception(), _NotKeptError):
        return solver.submit(question, Lookup(), *args, linger=linger)
    return future


def kept_figures(answers: Answers, observation: Observation) -> Figures:
    """The figures from a full shoe, for any decision but insurance."""
    hand, dealer, legal = observation.hand, observation.dealer, observation.legal_moves
    values = answers.move_values(hand, dealer, legal, hands=observation.hands)
    return Figures(values, answers.dealer_chances(dealer)["bust"], full_shoe_basis(answers.rules))


def full_shoe_basis(rules: Rules) -> Basis:
    return Basis.FULL_SHOE if rules.shoe_size else Basis.ANY_SHOE


def _is_like_a_full_shoe(observation: Observation) -> bool:
    """Whether `full_shoe` gives the figures for the cards seen too."""
    is_insurance = Move.INSURE in observation.legal_moves
    return is_insurance or not observation.rules.shoe_size or not observation.other_cards


def _solved_values(observation: Observation, chart: Chart | None = None) -> dict[Move, float]:
    from upcard.solver.study import move_values

    return move_values(
        observation.rules,
        observation.hand,
        observation.dealer,
        observation.legal_moves,
        hands=observation.hands,
        seen=observation.other_cards,
        chart=chart,
    )
