"""Does the review's luck average zero? Simulated players sit at a deep shoe, with its cut card.

python -m benchmarks.review [--rounds 5000] [--table single]

Luck is measured twice. Directly, it is as noisy as the cards. With each round's result replaced by
its exact expected value for the cards seen, most of that noise goes, and a bias would show.
"""

import argparse
import os
import tempfile
import time
from statistics import fmean, stdev
from typing import NamedTuple

from upcard import Move, load_table
from upcard.counting import I18, CardCounter, Count, Strategy
from upcard.game.coach.futures import at_once
from upcard.game.coach.judge import judge
from upcard.game.coach.lookup import Lookup
from upcard.game.coach.review import start_review
from upcard.game.seat import Seat
from upcard.game.settings import Settings
from upcard.solver.answers import answers_for
from upcard.solver.study import edge
from upcard.store import review_sums
from upcard.strategy.chart import Chart
from upcard.strategy.player import observe

KEYS = ["penetration=0.6", "starting_cash=100000000", "min_bet=1", "max_bet=1000"]
BATCHES = 20


class Gambler(NamedTuple):
    player: object
    strategy: object  # as `edge` takes it; None if it has no exact value
    spreads: bool


class PerfectPlayer:
    def choose(self, observation):
        return judge(Lookup(), observation, Settings(judge="perfect")).move


class InThisProcess:
    """A solver that answers at once, so that a practice seat keeps what has been valued."""

    def submit(self, function, *args, linger):
        return at_once(function, *args)


def gamblers(rules):
    chart = answers_for(rules).chart
    timid = {
        row: [(Move.STAND,)] * len(cells) if row[:2] in (("hard", 15), ("hard", 16)) else cells
        for row, cells in chart.rows.items()
    }
    return {
        "flat, by the chart": Gambler(chart, chart, False),
        "spreads, by the chart": Gambler(chart, chart, True),
        "spreads, with indices": Gambler(CardCounter(Strategy(chart, I18), Count()), None, True),
        "spreads, plays perfectly": Gambler(PerfectPlayer(), "optimal", True),
        "flat, stands on 15 and 16": Gambler(Chart(timid), Chart(timid), False),
    }


def play(seat, gambler, rounds, *, exactly=False):
    """Gives the rounds' exact expected result, in cents, if asked for."""
    expected = 0.0
    for _ in range(rounds):
        shoe = seat.position.shoe
        bet = 1000 * (min(max(2 * Count().read(shoe).true, 1), 10) if gambler.spreads else 1)
        if exactly:
            expected += bet * edge(seat.table, gambler.strategy, shoe.seen())
        view = seat.bet(bet)
        while view.offers:
            position = seat.position
            view = seat.play(gambler.player.choose(observe(position.round, position.shoe)))
    return expected


def reviewed(seat, solver):
    records = review_sums.records(seat.store.database, seat.profile.id, None)
    page = start_review(seat.store, seat.profile, None, solver).result()
    return page, sum(sums.bets for record in records for sums in record.by_rules)


def expected_luck(table, gambler, rounds, solver, batches=BATCHES):
    """As a share of the bets: the mean and its error; and the same with counting left in luck."""
    lucks, countings = [], []
    for seed in range(batches):
        seat = Seat.practice(table, seed)
        expected = play(seat, gambler, rounds // batches, exactly=True)
        page, bets = reviewed(seat, solver)
        lucks.append((expected - page.result.amount.cents + page.cents("luck")) / bets)
        countings.append(page.cents("counting") / bets)
    return fmean(lucks), stdev(lucks) / batches**0.5, fmean(lucks) + fmean(countings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5000)
    parser.add_argument("--table", default="single")
    args = parser.parse_args()
    solver = InThisProcess()
    with tempfile.TemporaryDirectory() as home:
        os.environ["UPCARD_HOME"] = home
        table = load_table(args.table, KEYS)
        print(f"{args.rounds:,} rounds each; shares of the bets")
        for name, gambler in gamblers(table.rules).items():
            seat = Seat.practice(table, 1)
            play(seat, gambler, args.rounds)
            page, bets = reviewed(seat, solver)
            start = time.perf_counter()
            start_review(seat.store, seat.profile, None, solver).result()
            took = time.perf_counter() - start
            parts = ", ".join(f"{part.name} {part.amount.cents / bets:+.2%}" for part in page.parts)
            print(f"{name}\n  {parts} ({page.deviations:+.1f} sd); reviewed in {took * 1e3:.1f} ms")
            if gambler.strategy:
                luck, error, mixed = expected_luck(table, gambler, args.rounds // 5, solver)
                print(f"  expected luck {luck:+.2%} ± {error:.2%}; with counting {mixed:+.2%}")


if __name__ == "__main__":
    main()
