"""Real processes: killed at random moments, and racing each other."""

from random import Random

import pytest

from benchmarks.kills import check_records, kill_at_random, start
from tests.support import examples


@pytest.mark.parametrize("table", ["vegas", "ti83"])
def test_the_money_adds_up_after_kill_9(home, table):
    random = Random(1)
    for _ in range(examples(2)):
        kill_at_random(home, table, random)
        played = check_records(home, table)
    assert played


@pytest.mark.parametrize("table", ["vegas", "ti83"])
def test_two_programs_on_one_profile(home, table):
    games = [start(home, table, Random(seed), lines=400) for seed in range(2)]
    for game in games:
        game.communicate()
    assert [game.returncode for game in games] == [0, 0]
    assert check_records(home, table) > 8
