"""Playing any `Player` through the engine, round by round, into the simulator's tallies."""

import time
from collections import Counter
from contextlib import nullcontext
from fractions import Fraction
from functools import cache
from numbers import Real
from random import Random

import numpy as np

from upcard.counting import Count
from upcard.counting.ramp import MAX_UNITS
from upcard.engine import BadInput, Move, Round, Shoe, Spot
from upcard.engine.cards import spell
from upcard.engine.errors import one_of, quoted
from upcard.engine.payout import exact_bet
from upcard.sim.chunks import BATCHES
from upcard.sim.figures import Floats, Wagers
from upcard.sim.log.rows import Log, log_row
from upcard.sim.options import OnProgress
from upcard.sim.result import OwnBets, Settings, Simulation
from upcard.strategy.player import Player, observe
from upcard.strategy.policy import Policy

_USUAL_ROUNDS = 10**5
_REPORT_EVERY = 1000  # rounds


class EngineRun:
    """Plays a player at the table, with the count, spots and leaving, that the settings describe.

    The player may also have `bet(seen) -> units` and `watch(cards)`. A round that it sits out is
    still dealt and played, with no money on it, as in the kernel.
    """

    def __init__(
        self, settings: Settings, player: Player, their_chart: Policy | None, log: Log | None
    ) -> None:
        self._settings, self._player = settings, player
        self._their_chart, self._log = their_chart, log
        self._bet, self._spots = exact_bet(settings.rules), settings.spots_by_count
        self._shoe, self._seconds = Shoe(settings.rules, Random(settings.seed)), 0.0
        # How many rounds there were of each batch, place of the count, bet and net.
        self._rounds: Counter[tuple[int, int, float, int]] = Counter()

    def play(self, progress: OnProgress) -> None:
        with self._log.opened() if self._log else nullcontext():
            self._play_rounds(self._settings.rounds_asked or _USUAL_ROUNDS, progress)

    def result(self) -> Simulation | None:
        """The result so far, or None before any round is played."""
        if not self._rounds:
            return None
        batch, place, units, net = np.array(list(self._rounds), np.float64).T
        batch, place, net = batch.astype(np.intp), place.astype(np.intp), net / self._bet
        times, ones = np.array([*self._rounds.values()], np.float64), np.ones(len(net))
        tallies = np.zeros((batch.max() + 1, len(self._settings.counts), 3))
        np.add.at(tallies, (batch, place), np.transpose(times * [ones, net, net**2]))

        def by_batch(each: Floats) -> Floats:
            return np.bincount(batch, times * each).astype(float)

        own_bets = None
        if hasattr(self._player, "bet"):
            won, bets = units * net, units * self._settings.spots
            wagers = Wagers(*map(by_batch, (ones, ones, np.sign(units), bets, won, won, won**2)))
            own_bets = OwnBets(wagers, frozenset(units.tolist()))
        return Simulation(
            **vars(self._settings),
            tallies=tallies,
            own_bets=own_bets,
            seconds=self._seconds,
            log_csv=self._log.in_memory if self._log else None,
        )

    def _play_rounds(self, rounds: int, progress: OnProgress) -> None:
        settings, shoe, began = self._settings, self._shoe, time.perf_counter()
        bet, watch = getattr(self._player, "bet", None), getattr(self._player, "watch", None)
        place_of_count, empty_round = cache(self._place_of_count), cache(self._empty_round)
        counts, system = settings.counts, (settings.count or Count()).system
        tags = {card: int(system.tag(card) * system.scale) for card in settings.rules.deck}
        batch, done, points, aces = -1, 0, 0, 0
        while done < rounds:
            seen, done_before = shoe.seen(), done
            if not seen:
                batch, points, aces = (batch + 1) % BATCHES, 0, 0
            place = place_of_count(points, aces, len(seen))
            if settings.ramp.leaves(counts[place]):
                done = min(rounds, done + settings.ramp.walk)
                self._rounds[batch, place, 0, 0] += done - done_before
                if self._log:
                    walked = log_row(0, 0, 0, "", "", 0, counts[place], len(seen))
                    self._log.write(walked * (done - done_before))
                shoe.ran_out = True  # so it is shuffled before the next round
            else:
                units = _units(bet(tuple(seen))) if bet else 1
                round, moves = self._play_out(empty_round(self._spots[place]))
                if self._log:
                    self._log.write(self._log_row(round, moves, units, place, len(seen)))
                self._rounds[batch, place, units, round.net] += 1
                done += 1
                if settings.count:
                    points += sum([tags[card] for card in shoe.on_table])
                if system.per_surplus_ace:
                    aces += sum(card.rank == "A" for card in shoe.on_table)
                if watch:
                    watch(tuple(shoe.on_table))
            self._seconds = time.perf_counter() - began
            if done // _REPORT_EVERY > done_before // _REPORT_EVERY or done == rounds:
                progress(done, rounds)

    def _place_of_count(self, points: int, aces_seen: int, cards_seen: int) -> int:
        """The place among the run's counts of the count for the bet."""
        rules, count, counts = self._settings.rules, self._settings.count, self._settings.counts
        if not count:
            return 0
        tags = Fraction(points, count.system.scale)
        for_bet = count.reading(rules, tags, aces_seen, cards_seen).for_bet
        return min(max(for_bet, counts[0]), counts[-1]) - counts[0]

    def _empty_round(self, spots: int) -> Round:
        theirs = [Spot(self._bet, own=False)] * self._settings.others
        return Round.at(self._settings.rules, theirs + [Spot(self._bet)] * spots)

    def _log_row(self, round: Round, moves: list[Move], units: float, place: int, seen: int) -> str:
        settings, cards = self._settings, spell(self._shoe.on_table)
        if not hasattr(self._player, "bet"):
            units = float(settings.ramp.units(settings.counts[place]))
        count = settings.counts[place] if settings.count else None
        spots, net = self._spots[place], round.net / self._bet
        return log_row(units, spots, settings.others, cards, " ".join(moves), net, count, seen)

    def _play_out(self, empty: Round) -> tuple[Round, list[Move]]:
        """Deals and plays a round, and returns its end with the moves that were made."""
        round, moves = self._shoe.deal(empty), []
        while not round.is_over:
            if self._their_chart and not round.spot.own:
                move = self._their_chart.move(round.hand, round.dealer_shown, round.legal_moves)
            else:
                move = self._choice(round)
            moves.append(move)
            round = self._shoe.deal(round.play(move))
        return round, moves

    def _choice(self, round: Round) -> Move:
        observation = observe(round, self._shoe)
        answer: object = self._player.choose(observation)
        name = answer.strip().lower() if isinstance(answer, str) else ""
        if name not in observation.legal_moves:
            raise BadInput(
                f"The player answered {quoted(answer)} for {spell(round.hand.cards)} against "
                f"{spell(observation.dealer.cards)}, where it can "
                f"{one_of(observation.legal_moves)}. Choose from `legal_moves`."
            )
        return Move(name)


def _units(answer: object) -> float:
    if not isinstance(answer, Real) or not 0 <= float(answer) <= MAX_UNITS:
        raise BadInput(
            f"The player bet {quoted(answer)}. A bet is a number of units, from 0 (sitting out) "
            f"to {MAX_UNITS:,}."
        )
    return float(answer)
