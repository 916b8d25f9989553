"""The coach at a table: hints, flagged mistakes, and the count. It obeys the profile's settings."""

from concurrent.futures import Future
from random import Random
from typing import Literal

from upcard.counting import signed
from upcard.engine import Card, Move, Round, Rules, UpcardError
from upcard.game.coach.advice import Advice, CoachStep, Decision, advise, criticise
from upcard.game.coach.backlog import Backlog
from upcard.game.coach.bets import advise_bet, criticise_bet
from upcard.game.coach.futures import at_once, then
from upcard.game.coach.lookup import Lookup, ask
from upcard.game.coach.solver.jobs import BRIEFLY, LINGER, Solver
from upcard.game.counter import added_to_true, asks_for_aces, count_of, start_of, with_added
from upcard.game.scores import change_scores
from upcard.game.seat import Act, Seat, SeatPosition
from upcard.game.settings import QUIZ_CHANCES, Settings, load_settings
from upcard.sheets.numbers import parse_number
from upcard.strategy.player import observe

_CARDS_A_HAND = 2.7  # on average, the dealer's too

Remark = Future[list[CoachStep]]
_Quiz = Literal["running", "aces"]


class Coach:
    """The coach of one seat. It works its remarks out in the background, and never waits."""

    def __init__(self, seat: Seat, solver: Solver) -> None:
        self._seat, self._solver = seat, solver
        self._backlog = Backlog(seat.store, seat.profile, solver)
        self._has_asked_to_solve = False
        self._last_act_judged: Act | None = None
        self._round_number = 0  # of the round that the remarks are about
        self._awaited_remarks: list[Remark] = []
        self._ready_remarks: list[CoachStep] = []
        self._answered_at = ""  # the `_moment` of the last answer
        self._seen_when_told: list[Card] = []  # the cards seen when the count was last told

    def steps(self) -> tuple[CoachStep, ...]:
        """What to show now, in order: remarks on the last act, then the quiz or else the count.

        Call it after every action. It never waits, and it keeps the background work going.
        """
        position, settings = self._seat.position, self._settings
        self._update_remarks(position, settings)
        self._work_ahead(position, settings)
        rules = position.shoe.rules
        if quiz := self._quiz(position, settings):
            return (*self._ready_remarks, CoachStep("quiz", _quiz_question(quiz, rules, settings)))
        if settings.count == "shown" and rules.shoe_size:
            return (*self._ready_remarks, CoachStep("count", _count_in_words(position, settings)))
        return tuple(self._ready_remarks)

    def pending(self) -> Future[None] | None:
        """While a remark is being worked out, a future after which to call `steps` again."""
        self._update_remarks(self._seat.position, self._settings)
        return then(self._awaited_remarks[-1], lambda _: None) if self._awaited_remarks else None

    def hint(self) -> Future[Advice]:
        """Advice on the move to make, or between rounds, on the bet."""
        position, settings = self._seat.position, self._settings
        if not position.round:
            return at_once(advise_bet, self._seat.table, position, settings)
        # Hints by the chart need the solver only once, to solve the table.
        linger = BRIEFLY if settings.judge == "chart" else LINGER
        decision = self._decision(position.round, position)
        return ask(self._solver, advise, decision, settings, linger=linger)

    def answer(self, typed: str) -> str:
        """Marks an answer to the quiz, and tells the count. An empty answer passes."""
        position, settings = self._seat.position, self._settings
        rules, quiz = position.shoe.rules, self._quiz(position, settings)
        given = parse_number(typed, "a count") if typed.strip() else None
        if not rules.shoe_size:
            return ""
        reading, mark = count_of(settings, rules).after(rules, position.seen), ""
        if given is not None:
            is_right = given == (reading.aces_seen if quiz == "aces" else reading.running)
            mark = "Right. " if is_right else "No. "
            if quiz == "running" and settings.count == "hidden":
                self._record_count(position, is_right)
        self._answered_at, self._seen_when_told = self._moment(position), list(position.seen)
        return mark + _count_in_words(position, settings)

    @property
    def _settings(self) -> Settings:
        return load_settings(self._seat.store, self._seat.profile)

    def _decision(self, round: Round, position: SeatPosition) -> Decision:
        bet = None if round.cash is None else round.spot.bet
        return Decision(observe(round, position.shoe), bet, self._seat.table.stand_word)

    def _update_remarks(self, position: SeatPosition, settings: Settings) -> None:
        """Asks for a remark on a new act, and collects those that are ready.

        A remark lasts until the next act. One that is ready after its round is never made.
        """
        act, round_number = self._seat.last_act, self._seat.totals.played
        if position.round:
            round_number += 1
        is_new_act = act is not self._last_act_judged
        if round_number != self._round_number or (is_new_act and not act):
            self._awaited_remarks, self._ready_remarks = [], []
        self._last_act_judged, self._round_number = act, round_number
        if is_new_act:
            self._ready_remarks = []
            if act and settings.mistakes == "on":
                self._awaited_remarks.append(self._remark(act, settings))
        while self._awaited_remarks and self._awaited_remarks[0].done():
            try:
                self._ready_remarks += self._awaited_remarks.pop(0).result()
            except UpcardError as error:
                self._ready_remarks.append(
                    CoachStep("note", f"The coach cannot judge that. {error}")
                )

    def _remark(self, act: Act, settings: Settings) -> Remark:
        table, position = self._seat.table, act.before
        if position.round and isinstance(act.choice, Move):
            decision = self._decision(position.round, position)
            return ask(self._solver, criticise, decision, settings, act.choice, linger=LINGER)
        sides = [(table.house.side_bet(name), cents) for name, cents in act.sides]
        return at_once(criticise_bet, table, position, settings, act.bets, sides)

    def _work_ahead(self, position: SeatPosition, settings: Settings) -> None:
        """Has the table solved before it is needed, and between rounds, values past moves."""
        rules = position.shoe.rules
        needs_chart = position.company.others or settings.mistakes == "on"
        if needs_chart and not self._has_asked_to_solve:
            self._has_asked_to_solve = True
            ask(self._solver, _solve_ahead, rules, settings)
        if not position.round:
            self._backlog.catch_up(rules)

    def _quiz(self, position: SeatPosition, settings: Settings) -> _Quiz | None:
        """Which count is being asked for just now, if one is."""
        rules, moment = position.shoe.rules, self._moment(position)
        if position.round or not (position.seen and rules.cut) or moment == self._answered_at:
            return None
        random = Random(moment)  # seeded, so that looking twice asks the same
        if random.random() >= QUIZ_CHANCES[settings.quiz]:
            return None
        return "aces" if asks_for_aces(count_of(settings, rules), random) else "running"

    def _moment(self, position: SeatPosition) -> str:
        """A name for the time between two rounds, whether they were played or watched."""
        return f"{self._seat.totals.played} {len(position.seen)}"

    def _record_count(self, position: SeatPosition, is_right: bool) -> None:
        """Saves the answer, with about how many rounds the player had gone without being told."""
        seen, told = position.seen, self._seen_when_told
        is_same_shoe = seen[: len(told)] == told
        cards = len(seen) - len(told) if is_same_shoe else len(seen)
        hands = position.company.others + position.company.spots + 1
        rounds = max(1, round(cards / (_CARDS_A_HAND * hands)))
        change_scores(
            self._seat.store, self._seat.profile, lambda scores: scores.add_count(rounds, is_right)
        )


def _quiz_question(quiz: _Quiz, rules: Rules, settings: Settings) -> str:
    if quiz == "aces":
        return "How many aces have been dealt?"
    if start := start_of(count_of(settings, rules), rules):
        return f"What is the running count, from {signed(start)}?"
    return "What is the running count?"


def _count_in_words(position: SeatPosition, settings: Settings) -> str:
    """The count as one line, such as `Hi-Lo: running +3, decks left 4.5, true 0`."""
    rules = position.shoe.rules
    count = count_of(settings, rules)
    reading, keeps_aces = count.after(rules, position.seen), count.system.per_surplus_ace
    # With more to say, the system's name would push the true count off a terminal's top line.
    lead = "Running" if keeps_aces or added_to_true(count) else f"{count.system.title}: running"
    parts = [f"{lead} {signed(reading.running)}"]
    if start := start_of(count, rules):
        parts[0] += f" (from {signed(start)})"
    if keeps_aces:
        parts.append(f"aces {reading.aces_seen}")
    if position.seen and position.shuffle_next:
        return ", ".join([*parts, "and a shuffle is next"])
    if count.is_true:
        decks = "decks" if keeps_aces and added_to_true(count) else "decks left"  # for 80 columns
        parts.append(f"{decks} {float(reading.decks):.3g}")
        parts.append(f"true {with_added(count, reading.true)}")
    if keeps_aces:
        parts.append(f"to bet {signed(reading.for_bet)}")
    return ", ".join(parts)


def _solve_ahead(lookup: Lookup, rules: Rules, settings: Settings) -> None:
    """Finds what the first remark will need, which may otherwise come too late for its round."""
    lookup.answers(rules)
    if settings.mistakes == "on" and settings.keeps_count and rules.cut:
        lookup.counter(rules, settings)
