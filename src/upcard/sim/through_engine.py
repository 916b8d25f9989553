"""Playing any `Player` through the engine, round by round, into the simulator's tallies."""

import time
from collections import defaultdict
from collections.abc import Callable
from numbers import Real
from random import Random

import numpy as np

from upcard.counting import Count
from upcard.counting.ramp import MAX_UNITS
from upcard.engine import BadInput, Card, Move, Round, Rules, Shoe, Spot
from upcard.engine.cards import spell
from upcard.engine.errors import one_of, quoted
from upcard.engine.payout import exact_bet
from upcard.sim.figures import Floats, Tallies, Wagers
from upcard.sim.game import count_table, counts_at
from upcard.sim.options import OnProgress
from upcard.sim.run import BATCHES
from upcard.strategy.player import Player, observe
from upcard.strategy.policy import Policy

_REPORT_EVERY = 1000  # rounds


class EngineRun:
    """The player may also have `bet(seen) -> units` and `watch(cards)`.

    A round that it sits out is still dealt and played, with no money on it, as in the kernel.
    """

    def __init__(
        self,
        rules: Rules,
        player: Player,
        count: Count | None,
        seed: int,
        spots: int = 1,
        others: int = 0,
        their_chart: Policy | None = None,
    ) -> None:
        self.rules, self.player, self.their_chart = rules, player, their_chart
        self.counts, self.bet, self.seconds = counts_at(rules, count), exact_bet(rules), 0.0
        self.count = count_table(count, rules) if count and len(self.counts) > 1 else None
        self.shoe = Shoe(rules, Random(seed))
        self.start = Round.at(
            rules, [Spot(self.bet, own=False)] * others + [Spot(self.bet)] * spots
        )
        # How many rounds there were of each batch, count, bet and net.
        self.rounds: dict[tuple[int, int, float, int], int] = defaultdict(int)

    def play(self, rounds: int, progress: OnProgress) -> None:
        shoe, count, began = self.shoe, self.count, time.perf_counter()
        bet: Callable[[tuple[Card, ...]], object] | None = getattr(self.player, "bet", None)
        watch = getattr(self.player, "watch", None)
        tags, batch, points, at = count.tags.tolist() if count else [], -1, 0, 0
        for done in range(1, rounds + 1):
            seen = shoe.seen()
            if not seen:
                batch, points = (batch + 1) % BATCHES, count.start if count else 0
            if count:
                at = count.counts.item(self.rules.shoe_size - len(seen), points)
            units = _units(bet(tuple(seen))) if bet else 1
            self.rounds[batch, at, units, self._round().net] += 1
            self.seconds = time.perf_counter() - began
            if count:
                points += sum([tags[card.value] for card in shoe.on_table])
            if watch:
                watch(tuple(shoe.on_table))
            if done % _REPORT_EVERY == 0 or done == rounds:
                progress(done, rounds)

    def tallies(self) -> tuple[Tallies, Wagers | None]:
        """For a bet of 1 at every count; and for the player's own bets, if it makes them."""
        batch, at, units, net = np.array(list(self.rounds)).T
        batch, net, times = batch.astype(int), net / self.bet, np.array([*self.rounds.values()])
        tallies = np.zeros((batch.max() + 1, len(self.counts), 3))
        np.add.at(tallies, (batch, at.astype(int)), np.transpose(times * [net**0, net, net**2]))

        def by_batch(each: Floats) -> Floats:
            return np.bincount(batch, times * each).astype(float)

        won = units * net
        wagers = Wagers(*map(by_batch, (net**0, np.sign(units), units, won, won, won**2)))
        return tallies, wagers if hasattr(self.player, "bet") else None

    def _round(self) -> Round:
        round = self.shoe.deal(self.start)
        while not round.is_over:
            if self.their_chart and not round.spot.own:
                move = self.their_chart.move(round.hand, round.dealer_shown, round.legal_moves)
            else:
                move = self._choice(round)
            round = self.shoe.deal(round.play(move))
        return round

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
