import re
from functools import cache
from itertools import combinations_with_replacement
from math import exp, log

import numpy as np
import pytest

import upcard
from tests.support import reference
from upcard import load_table
from upcard.analysis.planning import request as requests
from upcard.analysis.planning.progressions import PROGRESSIONS, steps_of
from upcard.analysis.planning.request import read_request
from upcard.analysis.planning.schedule import best_schedule
from upcard.sim.best_ramp import mean_and_variance


@pytest.fixture(autouse=True)
def fewer_trips(monkeypatch, request):
    if "reference" not in request.node.name:
        monkeypatch.setattr(requests, "_TRIPS", 3000)


@cache
def counted(bankroll, table="vegas", **options):
    return upcard.plan(table, bankroll, count="hilo", hours=1, seed=1, **options)


@pytest.mark.parametrize("row", reference("trips.csv"), ids=lambda row: row["progression"])
def test_reference_trips(row, cli):
    options = {key: row[key] for key in ("bankroll", "bet", "progression", "goal") if row[key]}
    words = [word for key, value in options.items() for word in (f"--{key}", value)]
    length = "--hours", 1, "--rounds-per-hour", row["rounds"]
    ran = cli("plan", "vegas", "--set", "surrender=true", *words, *length, "--seed", 1, "--json")
    (plan,) = ran.json["plans"]
    assert plan["rounds"] == int(row["rounds"])
    for key in ("broke", "ahead", "reached_goal"):
        assert plan[key] == (pytest.approx(float(row[key]), abs=0.012) if row[key] else None)
    assert 0 < plan["broke_stderr"] <= 0.0025
    assert (plan["risk_of_ruin"], plan["bankroll_needed"]) == (1, None)
    assert "losing game" in " ".join(ran.json["summary"])


@pytest.mark.parametrize(
    ("name", "results", "bets"),
    [
        ("flat", "WLL", [1, 1, 1]),
        ("martingale", "LLWL", [2, 4, 1, 2]),
        ("paroli", "WWWWL", [2, 4, 1, 2, 1]),
        ("dalembert", "LLWWW", [2, 3, 2, 1, 1]),
        ("1326", "WWWWWL", [3, 2, 6, 1, 3, 1]),
    ],
)
def test_progressions(name, results, bets):
    steps, bet, wins, made = steps_of(name), 1, 0, []
    for result in results:
        wins = wins % (len(steps) - 1) + 1 if result == "W" else 0
        bet = max(1, steps[wins][0] * bet + steps[wins][1])
        made.append(bet)
    assert made == bets


@pytest.mark.parametrize("name", PROGRESSIONS)
def test_no_progression_changes_the_return_on_money_bet(name):
    plan = upcard.plan("ti83", 100_000, bet=1, hours=1, progression=name, seed=1)
    assert plan.trip.covered_return == pytest.approx(
        upcard.edge("ti83", "basic"), abs=4 * plan.trip.covered_return.stderr
    )
    assert (plan.trip.money_bet > 1.2 * plan.rounds) == (name != "flat")


def test_a_trip_with_ample_cash_agrees_with_the_simulator():
    options = {"count": "hilo", "indices": "i18", "spots": 2, "others": 2}
    plan = upcard.plan("vegas", 10**6, bets="0:0,1:25,3:900", hours=8, seed=1, **options)
    assert plan.bets == [(0, 0), (1, 25), (3, 500)]
    assert re.search(r"from a count of \+1 .*\$900 is cut", " ".join(str(plan).split()))
    assert plan.rounds == 8 * 84
    assert plan.trip.win_per_hour == pytest.approx(
        plan.win_per_hour, abs=4 * plan.trip.win_per_hour.stderr
    )
    assert plan.trip.sd_per_hour == pytest.approx(plan.sd_per_hour, rel=0.03)


def test_one_bet_of_cash_can_neither_double_nor_split():
    plan = upcard.plan("vegas", 10, bet=50, hours=1, rounds_per_hour=1, seed=1)
    assert plan.trip.money_bet == 10
    assert {round(path[-1]) for path in plan.trip.paths} <= {0, 10, 20, 25}
    assert plan.trip.percentiles[-1] <= 15


@pytest.mark.parametrize(
    ("table", "bankroll", "options", "chip"),
    [
        ("vegas", 10_000, {}, 5),
        ("vegas", 10**6, {"spread": 8}, 5),
        (load_table("vegas", "min_bet=3"), 9000, {"risk": "1%", "sit_out_below": 0}, 1),
    ],
)
def test_a_counters_bets_keep_to_every_limit(table, bankroll, options, chip):
    plan = counted(bankroll, table, **options)
    bets = [dollars for _, dollars in plan.bets]
    made = [dollars for dollars in bets if dollars]
    assert bets == sorted(set(bets))
    assert (bets[0] == 0) == ("sit_out_below" in options)
    assert all(dollars % chip == 0 for dollars in made)
    assert plan.table.house.min_bet / 100 <= made[0] <= made[-1] <= 500
    assert made[-1] <= options.get("spread", 12) * made[0]
    assert plan.win_per_hour.sign > 0
    assert plan.risk_of_ruin <= plan.request.risk
    assert plan.bankroll_needed <= bankroll
    per_hour = plan.win_per_hour / plan.sd_per_hour**2
    assert plan.risk_of_ruin == pytest.approx(exp(-2 * bankroll * per_hour))


def test_the_search_finds_what_trying_every_schedule_finds():
    rounds, edges = np.array([0.6, 0.2, 0.12, 0.08]), np.array([-0.01, 0.004, 0.01, 0.02])
    tallies = np.tile(np.stack([rounds, rounds * edges, rounds * 1.3], axis=1), (2, 1, 1))
    every = np.array([*combinations_with_replacement(range(5, 155, 5), 4)], float)
    every = every[every[:, -1] <= 12 * every[:, 0]]
    mean, variance = mean_and_variance(tallies, every)
    for bankroll in (7000, 9000, 15_000, 20_000):
        request = read_request(load_table("vegas", "max_bet=150"), bankroll=bankroll, count="hilo")
        found = best_schedule(request, request.tables[0].house, tallies, range(4))
        best = mean[2 * mean * bankroll >= -log(0.05) * variance].max()
        assert found.keeps_to_risk
        assert mean_and_variance(tallies, found.dollars)[0] >= 0.97 * best


def test_too_small_a_bankroll_is_told_what_it_needs():
    plan = counted(300)
    assert (plan.bets, plan.win_per_hour, plan.broke) == (None, None, None)
    assert "not enough" in str(plan)
    assert counted(round(1.15 * plan.bankroll_needed)).bets


def test_counting_cannot_beat_a_continuous_shuffler():
    plan = counted(10_000, load_table("vegas", "penetration=0"))
    assert (plan.bets, plan.bankroll_needed) == (None, None)
    assert "losing game" in str(plan)


def test_tables_are_compared_best_first_with_the_rules_that_differ(cli):
    command = (
        "plan",
        "single",
        "vegas",
        "atlantic",
        "--bankroll",
        "300",
        "--hours",
        "1",
        "--seed",
        "1",
    )
    plans = cli(*command, "--json").json["plans"]
    assert [plan["table"] for plan in plans] == ["atlantic", "vegas", "single"]
    assert plans[2]["differences"][0] == {
        "rule": "blackjack pays 6:5",
        "worth": pytest.approx(-0.0139, abs=2e-4),
    }
    text = cli(*command).out
    assert text.startswith("Atlantic City is the best table. You lose about $")
    assert re.search(r"Strip and \$\d+ at Single Deck\.", " ".join(text.split()))
    assert max(map(len, text.splitlines())) <= 80
    assert text == cli(*command).out


def test_the_card_and_the_plot(cli, tmp_path):
    files = "-o", tmp_path / "card.svg", "--plot", tmp_path / "plot.png"
    bets = "--bets", "0:25,2:100", "--indices", "i18", "--hours", "1", "--spots", "2"
    assert cli("plan", "vegas", "--bankroll", "10k", *bets, *files).status == 0
    assert re.search(r"(?s)\$100.*on each of 2 spots", (tmp_path / "card.svg").read_text())
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_plan_becomes_the_coachs_settings(cli):
    bets = "--bets", "0:15,2:25,4:100", "--count", "zen", "--hours", "1"
    new = "--profile", "Ann"
    assert cli("plan", "vegas", "--bankroll", "10k", *bets, "--coach", *new).status == 0
    said = cli("play", "vegas", "--plain", *new, stdin="hint\nquit\n").out
    assert "Bet $15" in said


@pytest.mark.parametrize(
    ("bet", "over_limit", "over_cash"), [(100, 0, 0), (400, 0, 1), (600, 1, 1)]
)
def test_a_bet_that_cannot_be_made_is_said_to_be_cut(cli, bet, over_limit, over_cash):
    ran = cli("plan", "vegas", "--bankroll", 300, "--bet", bet, "--hours", 0.1, "--json")
    said = " ".join(ran.json["summary"])
    assert ("table's greatest" in said, "what you have" in said) == (over_limit, over_cash)
