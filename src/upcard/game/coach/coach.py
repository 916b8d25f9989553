"""The coach at a table: hints, flagged mistakes, and the count. It obeys the profile's settings."""

from concurrent.futures import Future
from random import Random

from upcard.counting import signed
from upcard.counting.numbers import parse_number
from upcard.engine import Move
from upcard.game.coach.advice import Advice, Judge, advise, criticise
from upcard.game.coach.decision import decision_in
from upcard.game.coach.method import count_of, method_of
from upcard.game.coach.solver_process import SolverProcess, at_once
from upcard.game.records.totals import nearest_bet
from upcard.game.seat import Act, Position, Seat
from upcard.game.settings import Settings, load_settings
from upcard.game.view.model import Amount

_QUIZ_CHANCE = {"never": 0.0, "sometimes": 0.15, "often": 0.5}


class Coach:
    def __init__(self, seat: Seat, solver: SolverProcess) -> None:
        self._seat, self._solver = seat, solver
        self._judged: Act | None = None
        self._quizzed_after = -1

    def hint(self) -> Future[Advice]:
        position, settings = self._seat.position, self._settings
        if position.round:
            decision = decision_in(position.round, position.shoe)
            return self._solver.submit(advise, decision, _judge(position, settings))
        if position.limits and _is_counting(position, settings):
            bet, reason = self._ramp_bet(position, settings)
            return at_once(Advice(None, f"Bet {Amount.of(bet).text}", reason))
        return at_once(Advice(None, "No move to make yet", "Ask again once the cards are dealt."))

    def remark(self) -> Future[str]:
        """On the last bet or move, once. Empty when there is nothing to say."""
        act, settings = self._seat.last_act, self._settings
        is_new, self._judged = act is not self._judged, act
        if not act or not is_new or settings.mistakes == "off":
            return at_once("")
        position, choice = act
        if position.round and isinstance(choice, Move):
            decision = decision_in(position.round, position.shoe)
            return self._solver.submit(criticise, decision, _judge(position, settings), choice)
        if position.limits and _is_counting(position, settings):
            bet, reason = self._ramp_bet(position, settings)
            if bet != choice:
                return at_once(f"Mistake: the bet was {Amount.of(bet).text}. {reason}")
        return at_once("")

    def count_line(self) -> str:
        """Empty when the count is hidden, or is about to be asked for."""
        settings = self._settings
        if settings.count == "hidden" or self.quiz():
            return ""
        return self._count_in_words(settings)

    def quiz(self) -> str:
        """A question to put before the next bet, now and then."""
        played, chance = self._seat.totals.played, _QUIZ_CHANCE[self._settings.quiz]
        # Seeded, so that looking twice asks the same.
        if played == self._quizzed_after or Random(played).random() >= chance:
            return ""
        position = self._seat.position
        is_due = not position.round and position.shoe.seen()
        return "What is the running count?" if is_due else ""

    def answer(self, typed: str) -> str:
        """Mark the answer to the quiz. An empty one passes."""
        settings, position = self._settings, self._seat.position
        running = count_of(settings).read(position.shoe, position.round).running
        given = parse_number(typed, "a count") if typed.strip() else None
        self._quizzed_after = self._seat.totals.played
        verdict = "" if given is None else "Right. " if given == running else "No. "
        return verdict + self._count_in_words(settings)

    @property
    def _settings(self) -> Settings:
        return load_settings(self._seat.store, self._seat.profile)

    def _count_in_words(self, settings: Settings) -> str:
        position, count = self._seat.position, count_of(settings)
        if not position.shoe.rules.shoe_size:
            return ""
        reading = count.read(position.shoe, position.round)
        line = f"{count.system.title}: running {signed(reading.running)}"
        if not count.system.is_balanced:
            return line
        return f"{line}, decks left {float(reading.decks):g}, true {signed(reading.true)}"

    def _ramp_bet(self, position: Position, settings: Settings) -> tuple[int, str]:
        """The ramp's bet, as near as the table and the cash allow."""
        method, limits = method_of(settings), position.limits
        assert limits
        count = method.count.read(position.shoe).true
        units = method.ramp_at(position.shoe.rules).units(count)
        wanted = int(units * method.unit)
        bet = nearest_bet(self._seat.table.house, wanted, limits.least.cents, limits.most.cents)
        stake = f"{float(units):g} × {Amount.of(method.unit).text}"
        limited = "" if bet == wanted else ", kept within the limits"
        return bet, f"At a {method.count.noun} of {signed(count)} your ramp bets {stake}{limited}."


def _is_counting(position: Position, settings: Settings) -> bool:
    return settings.judge == "count" and position.shoe.rules.shoe_size > 0


def _judge(position: Position, settings: Settings) -> Judge:
    if not _is_counting(position, settings):
        return Judge(perfect=settings.judge == "perfect")
    method = method_of(settings)
    return Judge(method=method, true_count=method.count.read(position.shoe, position.round).true)
