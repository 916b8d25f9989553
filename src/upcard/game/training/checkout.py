"""The check-out: a whole shoe at a full table, marked on plays, counts and bets.

It is saved with each answer, and each question is worked out afresh from what is saved. So it
outlasts a reload, and takes up new settings where it stands.
"""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from upcard.counting import CardCounter, signed
from upcard.engine import Move, Round, Rules, Shoe, parse_cards
from upcard.engine.cards import spell
from upcard.engine.errors import counted
from upcard.game.coach.advice import Decision
from upcard.game.counter import Betting, added_to_true, start_of
from upcard.game.scores import change_scores
from upcard.game.training.question import (
    Mark,
    Posed,
    Question,
    ask_move,
    ask_number,
    move_for,
    move_question,
)
from upcard.game.training.shoes import MOST_ON_A_TABLE, dealt_into, full_table
from upcard.game.training.tray_drills import ask_bet
from upcard.game.view.felt import felt_of, paid_felt
from upcard.store import Profile, Store
from upcard.strategy.player import observe
from upcard.tables import Table


class _State(Struct, frozen=True):
    """A check-out under way. With no cards, none is."""

    cards: str = ""  # in the shoe as this round began, the next one last
    discards: str = ""
    round: int = 1
    has_bet: bool = False
    moves: tuple[Move, ...] = ()  # the player's, in this round
    has_counted: bool = False  # the running count has been given, and the aces are still to be
    tally: dict[str, tuple[int, int]] = field(default_factory=dict)  # right and asked, by skill

    @property
    def score(self) -> str:
        right = sum(right for right, _ in self.tally.values())
        asked = sum(asked for _, asked in self.tally.values())
        return f"{right} of {asked} right" if asked else ""


class _Step(NamedTuple):
    skill: str  # "Plays", "Counts", "Aces" or "Bets"
    posed: Posed
    after: Callable[[str], _State]  # where the check-out stands after an answer


class SavedCheckout(NamedTuple):
    """Where a profile's check-out for one table is kept."""

    store: Store
    profile: Profile
    table: Table

    def load(self) -> _State:
        return self.store.note(self.profile, self._topic, _State())

    def change(self, change: Callable[[_State], _State]) -> None:
        self.store.change_note(self.profile, self._topic, _State(), change)

    def give_up(self) -> None:
        self.change(lambda _: _State())

    @property
    def _topic(self) -> str:
        return f"check-out {self.table.name}"


class Checkout:
    """The next question of a check-out. The decks left are given, so that it has one answer."""

    def __init__(
        self,
        saved: SavedCheckout,
        rules: Rules,
        counter: CardCounter,
        betting: Betting,
        random: Random,
    ) -> None:
        self._saved, self._counter, self._betting = saved, counter, betting
        self._count = counter.count
        self._loaded = self._state = saved.load()
        self._shoe = shoe = Shoe(rules, random)
        shoe.cards = list(parse_cards(self._state.cards))
        shoe.discards = list(parse_cards(self._state.discards))
        all_cards = Counter(rules.deck * rules.decks_in_shoe)
        if Counter(shoe.cards + shoe.discards) != all_cards or shoe.needs_shuffle:
            self._shoe = dealt_into(rules, random, 0)  # none was begun, or the table has changed
            self._state = _State(spell(self._shoe.cards))

    def pose(self, *, is_taken_up: bool) -> Posed:
        """The question. A player who takes it up after a break is told the count again."""
        reminder = self._reminder() if is_taken_up and self._state.tally else ""
        step = self._next_step()
        question = replace(
            step.posed.question,
            note=f"{reminder} {step.posed.question.note}".strip(),
            score=self._state.score,
            can_restart=bool(self._state.tally),
        )
        return Posed(question, lambda given: self._mark(step, given))

    def _mark(self, step: _Step, given: str) -> Mark:
        """Marks the answer and saves the next state. The shoe's last answer gets the results."""
        mark, tally = step.posed.mark(given), self._state.tally
        right, asked = tally.get(step.skill, (0, 0))
        tally = tally | {step.skill: (right + 1 if mark.right else right, asked + 1)}
        after = replace(step.after(given), tally=tally)
        mark = replace(mark, score=after.score, ends=not after.cards)
        if self._saved.load() != self._loaded:  # another window has answered this question
            return replace(mark, ends=False)
        self._saved.change(lambda _: _State() if mark.ends else after)
        store, profile, _ = self._saved
        if step.skill == "Counts":
            change_scores(store, profile, lambda scores: scores.add_count(1, mark.right))
        if not mark.ends:
            return mark
        results = " ".join(f"{skill}: {right} of {of}." for skill, (right, of) in tally.items())
        verdict = "To pass, make no errors."
        if all(right == asked for right, asked in tally.values()):
            change_scores(store, profile, lambda scores: scores.add_pass(self._count.system))
            verdict = "You pass."
        return replace(mark, text=f"{mark.text} The shoe is over. {results} {verdict}")

    def _next_step(self) -> _Step:
        """Plays the round again from its saved moves, up to what has yet to be asked."""
        state, shoe = self._state, self._shoe
        if not state.has_bet:
            return _Step("Bets", self._bet(), lambda _: replace(state, has_bet=True))
        round, made = full_table(shoe), 0
        while not round.is_over:
            if not round.spot.own:
                move = self._counter.strategy.chart.choose(observe(round))
            elif made < len(state.moves) and state.moves[made] in round.legal_moves:
                move, made = state.moves[made], made + 1
            else:
                break
            round = shoe.deal(round.play(move))
        if not round.is_over:
            moves = state.moves[:made]
            return _Step(
                "Plays",
                self._play(round),
                lambda key: replace(state, moves=(*moves, move_for(key))),
            )
        if state.has_counted:
            return _Step("Aces", self._aces(round), lambda _: self._next_round())
        if self._count.system.per_surplus_ace:
            return _Step("Counts", self._running(round), lambda _: replace(state, has_counted=True))
        return _Step("Counts", self._running(round), lambda _: self._next_round())

    def _next_round(self) -> _State:
        """Where the next round begins, with no cards if the shoe is over."""
        shoe = self._shoe
        if shoe.needs_shuffle or len(shoe.cards) < MOST_ON_A_TABLE:
            return _State()
        discards = spell(shoe.discards + shoe.on_table)
        return _State(spell(shoe.cards), discards, self._state.round + 1)

    def _bet(self) -> Posed:
        count, reading = self._count, self._count.read(self._shoe)
        lead = ""
        if self._state.round == 1:
            lead = f"A new shoe, and {count.system.title} starts at {signed(reading.running)}."
        return ask_bet(Question(prompt=lead, note=self._note(None)), count, self._betting, reading)

    def _play(self, round: Round) -> Posed:
        observation, count = observe(round, self._shoe), self._count
        decision = Decision(observation, stand_word=self._saved.table.stand_word)
        right, play = self._counter.decide(observation)
        note = self._note(round)
        if added := added_to_true(count):
            note += f" Add {float(added):g} to the true count."
        question = move_question(decision, felt_of(round, active=round.active), note=note)
        reason = decision.index_reason(play, count) if play else "No index applies."
        return ask_move(question, right, f"{decision.label(right)}. {reason}")

    def _running(self, round: Round) -> Posed:
        shoe, note = self._shoe, f"Round {self._state.round} is over."
        running = self._count.after(shoe.rules, shoe.discards + shoe.on_table).running
        if start := start_of(self._count, shoe.rules):
            note += f" The shoe started at {signed(start)}."
        question = Question(prompt="What is the running count?", note=note, felt=paid_felt(round))
        return ask_number(question, lambda given: given == running, f"It is {signed(running)}.")

    def _aces(self, round: Round) -> Posed:
        shoe = self._shoe
        aces = self._count.after(shoe.rules, shoe.discards + shoe.on_table).aces_seen
        question = Question(
            prompt="How many aces have been dealt from this shoe?",
            note=f"Round {self._state.round} is over.",
            felt=paid_felt(round),
        )
        return ask_number(question, lambda given: given == aces, f"{counted(aces, 'ace')} so far.")

    def _note(self, round: Round | None) -> str:
        """The round's number and the decks left: in the round, or with None, before it."""
        reading = self._count.read(self._shoe, round)
        left = f"Decks left: {float(reading.decks):.3g}"
        if self._count.system.per_surplus_ace or self._count.deck_estimate == "exact":
            left += f" ({reading.unseen} cards)"  # these go by the very number
        return f"Round {self._state.round}. {left}."

    def _reminder(self) -> str:
        """The counts as this round began. Call it before the round is dealt."""
        system, reading = self._count.system, self._count.read(self._shoe)
        aces = f", with {counted(reading.aces_seen, 'ace')}" if system.per_surplus_ace else ""
        return (
            f"Before this round, {system.for_plays.title} stood at {signed(reading.running)}{aces}."
        )
