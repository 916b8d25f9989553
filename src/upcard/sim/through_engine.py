"""Playing any `Player` through the engine, round by round, into the simulator's tallies."""

import time
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from numbers import Real
from random import Random

import numpy as np

from upcard.counting import Count
from upcard.counting.ramp import MAX_UNITS
from upcard.engine import BadInput, Card, Move, Round, Shoe, Spot
from upcard.engine.cards import spell
from upcard.engine.errors import one_of, quoted
from upcard.engine.payout import exact_bet
from upcard.sim.figures import Floats, Tallies, Wagers
from upcard.sim.log.rows import Log, log_row
from upcard.sim.options import OnProgress
from upcard.sim.result import OwnBets, Simulation
from upcard.sim.run import BATCHES
from upcard.strategy.player import Player, observe
from upcard.strategy.policy import Policy

_REPORT_EVERY = 1000  # rounds


class EngineRun:
    """Plays a player at the table, with the count, spots and leaving, that a `setting` describes.

    The player may also have `bet(seen) -> units` and `watch(cards)`. A round that it sits out is
    still dealt and played, with no money on it, as in the kernel.
    """

    def __init__(
        self,
        setting: Simulation,
        player: Player,
        their_chart: Policy | None,
        log: Log | None = None,
    ) -> None:
        self.setting, self.player, self.their_chart, self.log = setting, player, their_chart, log
        self.bet, self.seconds = exact_bet(setting.rules), 0.0
        self.shoe = Shoe(setting.rules, Random(setting.seed))
        # How many rounds there were of each batch, place of the count, bet and net.
        self.rounds: dict[tuple[int, int, float, int], int] = defaultdict(int)
        self._opening, self._place = cache(self._empty_round), cache(self._place_of_count)

    def play(self, rounds: int, progress: OnProgress) -> None:
        setting, shoe, began = self.setting, self.shoe, time.perf_counter()
        bet: Callable[[tuple[Card, ...]], object] | None = getattr(self.player, "bet", None)
        watch = getattr(self.player, "watch", None)
        system = (setting.count or Count()).system
        tags = {card: int(system.tag(card) * system.scale) for card in setting.rules.deck}
        batch, done, points, aces = -1, 0, 0, 0
        while done < rounds:
            seen = shoe.seen()
            if not seen:
                batch, points, aces = (batch + 1) % BATCHES, 0, 0
            place, before = self._place(points, aces, len(seen)) if setting.count else 0, done
            if setting.ramp.leaves(setting.counts[place]):
                done = min(rounds, done + setting.ramp.walk)
                self.rounds[batch, place, 0, 0] += done - before
                if self.log:
                    walked = log_row(0, 0, 0, "", "", 0, setting.counts[place], len(seen))
                    self.log.write(walked * (done - before))
                shoe.ran_out = True  # so it is shuffled before the next round
            else:
                units = _units(bet(tuple(seen))) if bet else 1
                round, moves = self._round(setting.stakes.spots[place])
                if self.log:
                    self.log.write(self._log_row(round, moves, units, place, len(seen)))
                self.rounds[batch, place, units, round.net] += 1
                done += 1
                if setting.count:
                    points += sum([tags[card] for card in shoe.on_table])
                if system.per_surplus_ace:
                    aces += sum(card.rank == "A" for card in shoe.on_table)
                if watch:
                    watch(tuple(shoe.on_table))
            self.seconds = time.perf_counter() - began
            if done // _REPORT_EVERY > before // _REPORT_EVERY or done == rounds:
                progress(done, rounds)

    def tallies(self) -> tuple[Tallies, OwnBets | None]:
        """The tallies for a bet of 1 at every count, and the player's own bets if it makes them."""
        batch, place, units, net = np.array(list(self.rounds), np.float64).T
        batch, place, net = batch.astype(np.intp), place.astype(np.intp), net / self.bet
        times, ones = np.array([*self.rounds.values()], np.float64), np.ones(len(net))
        tallies = np.zeros((batch.max() + 1, len(self.setting.counts), 3))
        np.add.at(tallies, (batch, place), np.transpose(times * [ones, net, net**2]))
        if not hasattr(self.player, "bet"):
            return tallies, None

        def by_batch(each: Floats) -> Floats:
            return np.bincount(batch, times * each).astype(float)

        won, bets = units * net, units * self.setting.spots
        wagers = Wagers(*map(by_batch, (ones, ones, np.sign(units), bets, won, won, won**2)))
        return tallies, OwnBets(wagers, frozenset(units.tolist()))

    def _place_of_count(self, points: int, aces_seen: int, cards_seen: int) -> int:
        """The place among the setting's counts of the count for the bet."""
        rules, count, counts = self.setting.rules, self.setting.count, self.setting.counts
        if not count:
            return 0
        tags = Fraction(points, count.system.scale)
        for_bet = count.reading(rules, tags, aces_seen, cards_seen).for_bet
        return min(max(for_bet, counts[0]), counts[-1]) - counts[0]

    def _empty_round(self, spots: int) -> Round:
        theirs = [Spot(self.bet, own=False)] * self.setting.others
        return Round.at(self.setting.rules, theirs + [Spot(self.bet)] * spots)

    def _log_row(self, round: Round, moves: list[Move], units: float, place: int, seen: int) -> str:
        setting, cards = self.setting, spell(self.shoe.on_table)
        if not hasattr(self.player, "bet"):
            units = float(setting.ramp.units(setting.counts[place]))
        count = setting.counts[place] if setting.count else None
        spots, net = setting.stakes.spots[place], round.net / self.bet
        return log_row(units, spots, setting.others, cards, " ".join(moves), net, count, seen)

    def _round(self, spots: int) -> tuple[Round, list[Move]]:
        """Plays a round, and returns its end with the moves that were made."""
        round, moves = self.shoe.deal(self._opening(spots)), []
        while not round.is_over:
            if self.their_chart and not round.spot.own:
                move = self.their_chart.move(round.hand, round.dealer_shown, round.legal_moves)
            else:
                move = self._choice(round)
            moves.append(move)
            round = self.shoe.deal(round.play(move))
        return round, moves

    def _choice(self, round: Round) -> Move:
        observation = observe(round, self.shoe)
        answer: object = self.player.choose(observation)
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
