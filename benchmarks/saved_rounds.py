"""Fills a home folder with rounds, to time the game with a long history."""

from contextlib import closing
from pathlib import Path
from random import Random

from msgspec.structs import asdict, replace

from upcard import Move, load_table
from upcard.game.coach.review import start_review
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.seat import Seat
from upcard.store import Store

REALLY_PLAYED = 2_500


def fill(home: Path, rounds: int, table: str = "vegas") -> None:
    """A sloppy player plays up to 2,500 real rounds, which are then copied to reach `rounds`."""
    random = Random(1)
    with Store(home / "upcard.db") as store:
        seat = Seat(store, store.profile(), load_table(table))
        played = min(rounds, REALLY_PLAYED)
        for _ in range(played):
            if seat.view().stage != "betting":
                seat.buy_in()
            view = seat.bet()
            while view.offers:
                moves = [offer.move for offer in view.offers]
                total = next(hand.total for hand in view.felt.hands if hand.active)
                usual = Move.HIT if total < 16 else Move.STAND
                view = seat.play(
                    usual if usual in moves and random.random() < 0.8 else random.choice(moves)
                )
        with closing(SolverProcess()) as solver:  # so that no move is left waiting to be valued
            start_review(store, seat.profile, None, solver).result()
        _multiply(store, table, played, rounds // played)


def _multiply(store: Store, table: str, played: int, times: int) -> None:
    step, state = store.load_seat(store.profile(), table)
    once = state.totals
    with store.database.transaction() as sql:
        for copy in range(1, times):
            sql.execute(
                "INSERT INTO rounds SELECT NULL, profile, seat, number + ?, time, rules, cash, "
                "bet, cards, moves, player, dealer, result, net, winnings + ?, "
                "spots, sides, side_net FROM rounds WHERE id <= ?",
                [copy * played, copy * once.winnings, played],
            )
        sql.execute("UPDATE verdicts SET times = times * :n, cents = cents * :n", {"n": times})
        sql.execute(
            "UPDATE sums SET rounds = rounds * :n, bets = bets * :n, "
            "squared_bets = squared_bets * :n, squared_returns = squared_returns * :n",
            {"n": times},
        )
    totals = replace(once, **{key: value * times for key, value in asdict(once).items()})
    totals = replace(totals, cash=100_000, top_score=once.top_score)
    totals = replace(totals, deposits=totals.cash - totals.winnings)
    store.save_seat(store.profile(), table, step, replace(state, totals=totals))
