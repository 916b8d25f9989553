"""Kills the game at random moments and checks its records: `python -m benchmarks.kills 1000`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from rich.progress import track

from upcard import load_table, replay
from upcard.engine import Spot
from upcard.game import records
from upcard.game.seat import Seat
from upcard.store import Store
from upcard.tables import BUILT_IN

LINES = ("bet 10", "bet 25", "hit", "stand", "stand", "double", "split", "insure", "buy")
AT_A_FULL_TABLE = (
    *("others 4", "others 4", "spots 3", "spots 2", "seat 1", "seat last", "bet 10 25 5"),
    *("watch", "decline", "side 21+3 5", "side buster 1", "side match-the-dealer 2", "side off"),
)


def start(home: Path, table: str, random: Random, lines: int) -> subprocess.Popen[bytes]:
    """A casino table is played with others, several spots and side bets."""
    is_casino = load_table(table).screen == "casino"
    company = ["--others", "4", "--spots", "3"] if is_casino else []
    with tempfile.TemporaryFile("w+") as script:
        script.write("\n".join(random.choices(LINES * 3 + AT_A_FULL_TABLE * is_casino, k=lines)))
        script.seek(0)
        return subprocess.Popen(
            [sys.executable, "-m", "upcard", "play", table, *company],
            stdin=script,
            stdout=subprocess.PIPE,
            env=os.environ | {"UPCARD_HOME": str(home)},
        )


def kill_at_random(home: Path, table: str, random: Random) -> None:
    """In the thick of play: the script is far longer than the wait."""
    with start(home, table, random, lines=5000) as game:
        for _ in range(random.randint(40, 300)):
            game.stdout.readline()
        time.sleep(random.uniform(0, 0.01))
        game.kill()


def check_records(home: Path, name: str) -> int:
    """Replays every saved round, compares the sums with the seat, and returns the rounds."""
    with Store(home / "upcard.db") as store:
        assert store.database.sql.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        table = load_table(name)
        seat = Seat(store, store.profile(), table)
        totals, (shoe, open_round, *_) = seat.totals, seat.position
        rounds = list(records.all_rounds(store, seat.profile, table))
    assert [past.number for past in rounds] == list(range(1, totals.played + 1))
    for past in rounds:
        sides = tuple((table.house.side_bet(name), cents) for name, cents in past.sides)
        bets = [spot.bet for spot in past.spots] or [past.bet]
        spots = [Spot(bet, sides) if bet else Spot(own=False) for bet in bets]
        round = replay(table.rules, past.cards, past.moves, bet=spots, cash=past.cash)
        assert past.net == (-round.staked if past.result == "forfeit" else round.net)
    assert totals.winnings == sum(past.net for past in rounds)
    assert totals.side_net == sum(past.side_net for past in rounds)
    assert not (open_round and table.house.leaving_forfeits)
    if table.house.money:
        staked = open_round.staked if open_round else 0
        assert totals.cash + staked == totals.deposits + totals.winnings
    if table.rules.shoe_size and (rounds or open_round):
        assert len(shoe.cards) + shoe.dealt == table.rules.shoe_size
    return len(rounds)


def main(kills: int) -> None:
    random = Random()
    with tempfile.TemporaryDirectory() as folder:
        played = {}
        for number in track(range(kills), "Killing"):
            table = BUILT_IN[number % len(BUILT_IN)]
            kill_at_random(Path(folder), table, random)
            played[table] = check_records(Path(folder), table)
    print(f"{kills:,} kills over {sum(played.values()):,} rounds: the money added up every time.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
