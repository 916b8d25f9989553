"""The coach at a table: hints, flagged mistakes, and the count. It obeys the profile's settings."""

import re
from concurrent.futures import Future
from random import Random

from msgspec.structs import replace

from upcard.counting import signed
from upcard.engine import Move, Round, Rules, UpcardError
from upcard.game.coach.advice import Advice, CoachStep, advise, criticise
from upcard.game.coach.backlog import Backlog
from upcard.game.coach.bets import advise_bet, criticise_bet
from upcard.game.coach.futures import at_once, settle, then
from upcard.game.coach.lookup import Lookup, consult
from upcard.game.coach.solver.jobs import BRIEFLY, LINGER
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.counter import count_of
from upcard.game.seat import Seat
from upcard.game.seat.position import Act, SeatPosition
from upcard.game.settings import Settings, load_settings
from upcard.sheets.numbers import parse_number
from upcard.strategy.player import observe

_QUIZ_CHANCE = {"never": 0.0, "sometimes": 0.15, "often": 0.5}
_STAND = re.compile(r"\b([Ss])tand\b")

Remark = Future[list[CoachStep]]


class Coach:
    def __init__(self, seat: Seat, solver: SolverProcess) -> None:
        self._seat, self._solver = seat, solver
        self._backlog = Backlog(seat.store, seat.profile, solver)
        self._has_asked_to_solve = False
        self._judged: Act | None = None
        self._round = 0  # the number of the round that the remarks are about
        self._unsaid: list[Remark] = []
        self._said: list[CoachStep] = []
        self._quizzed_at = ""

    def steps(self) -> tuple[CoachStep, ...]:
        """What to show now, in order: remarks on the last act, then the quiz or else the count.

        Call it after every action. It never waits, and it keeps the background work going.
        """
        position, settings = self._seat.position, self._settings
        self._hear(position, settings)
        self._work_ahead(position, settings)
        if self._is_quizzing(position, settings):
            return (*self._said, CoachStep("quiz", "What is the running count?"))
        count = _count_in_words(position, settings) if settings.count == "shown" else ""
        return (*self._said, *[CoachStep("count", count)] * bool(count))

    def pending(self) -> Future[None] | None:
        """While a remark is being worked out: call `steps` again once this is done."""
        self._hear(self._seat.position, self._settings)
        if not self._unsaid:
            return None
        done: Future[None] = Future()
        self._unsaid[-1].add_done_callback(lambda _: settle(done, lambda: None))
        return done

    def hint(self) -> Future[Advice]:
        position, settings = self._seat.position, self._settings
        if not (round := position.round):
            return at_once(advise_bet(self._seat.table, position, settings))
        asked = (observe(round, position.shoe), settings, _stake(round))
        return then(consult(self._solver, advise, *asked, linger=_linger(settings)), self._advised)

    def answer(self, typed: str) -> str:
        """Mark the answer to the quiz. An empty one passes."""
        position, settings = self._seat.position, self._settings
        rules = position.shoe.rules
        running = count_of(settings.system, rules).after(rules, position.seen).running
        given = parse_number(typed, "a count") if typed.strip() else None
        self._quizzed_at = self._moment(position)
        verdict = "" if given is None else "Right. " if given == running else "No. "
        return verdict + _count_in_words(position, settings) if rules.shoe_size else ""

    @property
    def _settings(self) -> Settings:
        return load_settings(self._seat.store, self._seat.profile)

    def _hear(self, position: SeatPosition, settings: Settings) -> None:
        """A remark lasts until the next act. One that comes after its round is never made."""
        act, round = self._seat.last_act, self._seat.totals.played + bool(position.round)
        is_new = act is not self._judged
        if round != self._round or (is_new and not act):
            self._unsaid, self._said = [], []
        self._judged, self._round = act, round
        if is_new:
            self._said = []
            if act and settings.mistakes == "on":
                self._unsaid.append(self._remark(act, settings))
        while self._unsaid and self._unsaid[0].done():
            try:
                steps = self._unsaid.pop(0).result()
            except UpcardError as error:
                steps = [CoachStep("note", f"The coach cannot judge that. {error}")]
            self._said += [replace(step, text=self._worded(step.text)) for step in steps]

    def _remark(self, act: Act, settings: Settings) -> Remark:
        table, position = self._seat.table, act.before
        if not (position.round and isinstance(act.choice, Move)):
            sides = [(table.house.side_bet(name), cents) for name, cents in act.sides]
            return at_once(criticise_bet(table, position, settings, act.bets, sides))
        asked = (observe(position.round, position.shoe), settings, _stake(position.round))
        return consult(self._solver, criticise, *asked, act.choice, linger=LINGER)

    def _work_ahead(self, position: SeatPosition, settings: Settings) -> None:
        rules = position.shoe.rules
        if (position.company.others or settings.mistakes == "on") and not self._has_asked_to_solve:
            self._has_asked_to_solve = True
            consult(self._solver, _solve, rules)
        if not position.round:
            self._backlog.catch_up(rules)

    def _is_quizzing(self, position: SeatPosition, settings: Settings) -> bool:
        moment = self._moment(position)
        is_due = not position.round and position.seen and position.shoe.rules.cut
        # Seeded, so that looking twice asks the same.
        is_drawn = Random(moment).random() < _QUIZ_CHANCE[settings.quiz]
        return bool(is_due) and is_drawn and moment != self._quizzed_at

    def _moment(self, position: SeatPosition) -> str:
        """It changes with each round, played or watched."""
        return f"{self._seat.totals.played} {len(position.seen)}"

    def _advised(self, advice: Advice) -> Advice:
        values = tuple(replace(each, label=self._worded(each.label)) for each in advice.values)
        headline, why = self._worded(advice.headline), self._worded(advice.why)
        return replace(advice, headline=headline, why=why, values=values)

    def _worded(self, text: str) -> str:
        """The Timex asks "Hit or Stop?"."""
        return _STAND.sub(r"\1top", text) if self._seat.screen == "ts2068" else text


def _count_in_words(position: SeatPosition, settings: Settings) -> str:
    rules = position.shoe.rules
    if not rules.shoe_size:
        return ""
    count = count_of(settings.system, rules)
    reading = count.after(rules, position.seen)
    line = f"{count.system.title}: running {signed(reading.running)}"
    if position.seen and position.shuffle_next:
        return f"{line}, and a shuffle is next"
    if not count.is_true:
        return line
    return f"{line}, decks left {float(reading.decks):g}, true {signed(reading.true)}"


def _solve(lookup: Lookup, rules: Rules) -> None:
    lookup.answers(rules)


def _stake(round: Round) -> int | None:
    return None if round.cash is None else round.spot.bet


def _linger(settings: Settings) -> float:
    """Hints by the chart need the solver only once, to solve the table."""
    return BRIEFLY if settings.judge == "chart" else LINGER
