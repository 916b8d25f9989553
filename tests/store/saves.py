from contextlib import closing

from tests.support import ROOT
from upcard.store.opening import connect_to_read

FORMAT_1 = ROOT / "tests" / "game" / "saved" / "format-1.db"
A_ROUND = "bet 10\ndecline\nstand\n"


def play(cli, rounds):
    assert cli("play", "vegas", stdin=A_ROUND * rounds).status == 0


def rounds_in(path):
    with closing(connect_to_read(path)) as sql:
        return sql.execute("SELECT count(*) FROM rounds").fetchone()[0]
