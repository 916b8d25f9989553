"""Where the coach's figures come from: the table's kept answers, or else the live solver."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple, TypeVar

from upcard.analysis.indices.kept import generate_plays, kept_plays
from upcard.counting import Count, IndexPlay
from upcard.engine import BadInput, Card, Move, Rules, UpcardError
from upcard.game.coach.futures import at_once
from upcard.game.coach.solver.jobs import BRIEFLY, Solver
from upcard.game.coach.unseen import insurance_values
from upcard.solver.answers import Answers, answers_for, saved_answers
from upcard.strategy.chart import Chart
from upcard.strategy.player import Observation

T = TypeVar("T")


class Basis(StrEnum):
    """The shoe that figures are for. Each value is how that is said."""

    FULL_SHOE = "from a full shoe"
    CARDS_SEEN = "for the cards seen"
    ANY_SHOE = ""  # with infinite decks they are the same, so nothing need be said


class Figures(NamedTuple):
    values: dict[Move, float]  # in bets, with perfect play afterwards
    dealer_busts: float  # after any peek, and without a 22 that pushes
    basis: Basis


class NoSolver(UpcardError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} needs the solver, which is not part of this copy of Upcard.")


class Lookup:
    """Kept answers alone: all that there is without Numba."""

    has_solver = False

    def answers(self, rules: Rules) -> Answers:
        return saved_answers(rules) or self._solve(rules)

    def plays(self, rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
        """The index plays that suit the table and the count."""
        kept = kept_plays(rules, count)
        return self._generate(rules, count) if kept is None else kept

    def full_shoe(self, observation: Observation) -> Figures:
        """But insurance is simple enough to be valued for the cards seen, always."""
        rules, legal = observation.rules, observation.legal_moves
        if Move.INSURE in legal:
            basis = Basis.CARDS_SEEN if rules.shoe_size else Basis.ANY_SHOE
            return Figures(insurance_values(observation), 0, basis)
        return kept_figures(self.answers(rules), observation)

    def cards_seen(self, observation: Observation) -> Figures | None:
        """None without a solver, or when too few cards are left for an exact answer."""
        if _is_like_a_full_shoe(observation):
            return self.full_shoe(observation)
        return self._exact(observation)

    def by_chart(self, observation: Observation, *, exact: bool) -> dict[Move, float]:
        """Each move's value if the chart is followed afterwards. `exact` is for the cards seen."""
        if Move.INSURE in observation.legal_moves:
            return insurance_values(observation)
        answers = self.answers(observation.rules)
        if exact and not _is_like_a_full_shoe(observation):
            with suppress(BadInput):  # too few cards are left
                return _live_values(observation, answers.chart)
        hand, dealer, legal = observation.hand, observation.dealer, observation.legal_moves
        return answers.move_values(hand, dealer, legal, hands=observation.hands, by_chart=True)

    def chart_return(self, rules: Rules, chart: Chart, seen: Sequence[Card] = ()) -> float | None:
        """None if it cannot be found exactly."""
        return None

    def _solve(self, rules: Rules) -> Answers:
        raise NoSolver("Advice at this table")

    def _generate(self, rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
        raise NoSolver(f"Finding index plays for {count.system.title} at this table")

    def _exact(self, observation: Observation) -> Figures | None:
        return None


class LiveLookup(Lookup):
    """This imports Numba, so the game uses it only in the solver's process."""

    has_solver = True

    def chart_return(self, rules: Rules, chart: Chart, seen: Sequence[Card] = ()) -> float | None:
        from upcard.solver.study import edge

        try:
            return edge(rules, chart, seen)
        except BadInput:  # such as a chart that splits sevens in some suits only
            return None

    def _solve(self, rules: Rules) -> Answers:
        return answers_for(rules)

    def _generate(self, rules: Rules, count: Count) -> tuple[IndexPlay, ...]:
        return generate_plays(rules, count)

    def _exact(self, observation: Observation) -> Figures | None:
        from upcard.solver.study import dealer_chances

        gone = [*observation.other_cards, *observation.hand.cards]
        try:
            chances = dealer_chances(observation.rules, observation.dealer, gone, after_peek=True)
            return Figures(_live_values(observation), chances["bust"], Basis.CARDS_SEEN)
        except BadInput:
            return None


class _NotKeptError(Exception):
    pass


class _KeptFirst(Lookup):
    """Gives up where the solver is needed, so that the question can go to it."""

    has_solver = True

    def _give_up(self, *_: object) -> None:
        raise _NotKeptError

    chart_return = _solve = _generate = _exact = _give_up  # type: ignore[assignment]


def ask(
    solver: Solver, question: Callable[..., T], *args: object, linger: float = BRIEFLY
) -> Future[T]:
    """`question(lookup, *args)`: at once if kept answers are enough, or else in the solver."""
    future = at_once(
        question, _KeptFirst() if getattr(solver, "is_live", True) else Lookup(), *args
    )
    if isinstance(future.exception(), _NotKeptError):
        return solver.submit(question, LiveLookup(), *args, linger=linger)
    return future


def kept_figures(answers: Answers, observation: Observation) -> Figures:
    hand, dealer, legal = observation.hand, observation.dealer, observation.legal_moves
    values = answers.move_values(hand, dealer, legal, hands=observation.hands)
    return Figures(values, answers.dealer_chances(dealer)["bust"], full_shoe_basis(answers.rules))


def full_shoe_basis(rules: Rules) -> Basis:
    return Basis.FULL_SHOE if rules.shoe_size else Basis.ANY_SHOE


def _is_like_a_full_shoe(observation: Observation) -> bool:
    is_insurance = Move.INSURE in observation.legal_moves
    return is_insurance or not observation.rules.shoe_size or not observation.other_cards


def _live_values(observation: Observation, chart: Chart | None = None) -> dict[Move, float]:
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
