from math import inf

import numpy as np
import pytest

import upcard
from tests.support import reference
from upcard.analysis.planning.planner import hourly_figures
from upcard.analysis.planning.request import read_requests
from upcard.analysis.planning.simulated import dollars_by_count, simulate_setup
from upcard.analysis.planning.trips import kernel
from upcard.analysis.planning.trips.playing import Trips
from upcard.analysis.planning.trips.summary import summarise_trips
from upcard.sim.options import no_progress
from upcard.solver.side_bets import side_bet_odds

pytestmark = pytest.mark.usefixtures("solved_once")


def played(table, trips, **options):
    """The request, and its trips as they fell."""
    (request,) = read_requests(table, **options)
    simulation = simulate_setup(request.setup, no_progress)
    dollars = dollars_by_count(request.setup, request.bets, simulation.counts)
    bankroll = request.bankroll or inf
    return request, Trips(request, simulation, dollars, trips).play(bankroll, no_progress)


def assert_mean(values, expected, allowing=0.0):
    error = values.std() / len(values) ** 0.5
    assert values.mean() == pytest.approx(expected, abs=3.5 * error + allowing)


@pytest.mark.parametrize("row", reference("trips.csv"), ids=lambda row: row["progression"])
def test_reference_trips(row, cli):
    options = {key: row[key] for key in ("bankroll", "bet", "progression", "goal") if row[key]}
    words = [word for key, value in options.items() for word in (f"--{key}", value)]
    length = "--hours", 1, "--rounds-per-hour", row["rounds"], "--others", 0
    ran = cli("plan", "vegas", "--set", "surrender=true", *words, *length, "--json")
    (plan,) = ran.json["plans"]
    assert plan["rounds"] == int(row["rounds"])
    for key in ("broke", "ahead", "reached_goal"):
        assert plan[key] == (pytest.approx(float(row[key]), abs=0.012) if row[key] else None)
    assert 0 < plan["broke_stderr"] <= 0.0025
    assert 2 * plan["result_stderr"] <= max(1, 0.03 * -plan["result"])
    assert (plan["risk_of_ruin"], plan["bankroll_needed"]) == (1, None)
    assert "losing game" in " ".join(ran.json["summary"])


@pytest.mark.usefixtures("quick_plans")
@pytest.mark.parametrize(
    ("name", "after_win", "after_loss"),
    [
        ("flat", lambda bet, wins: 1, lambda bet: 1),
        ("martingale", lambda bet, wins: 1, lambda bet: 2 * bet),
        ("paroli", lambda bet, wins: 2 * bet if wins % 3 else 1, lambda bet: 1),
        ("dalembert", lambda bet, wins: max(1, bet - 1), lambda bet: bet + 1),
        ("1326", lambda bet, wins: (1, 3, 2, 6)[wins % 4], lambda bet: 1),
    ],
)
def test_each_progression_bets_as_it_is_defined(name, after_win, after_loss):
    options = {"bet": 10, "hours": 1, "rounds_per_hour": 40, "max_bet": "none"}
    flat = played("vegas", 20, **options)[1].results
    totals = played("vegas", 20, progression=name, **options)[1].results.totals
    for trip, nets in enumerate(np.diff(flat.paths)):  # the same cards, noted after every round
        bet, wins, gain = 1, 0, 0
        for net in nets:
            gain += bet * net
            if net:
                wins = wins + 1 if net > 0 else 0
                bet = after_win(bet, wins) if net > 0 else after_loss(bet)
        assert totals[trip, kernel.GAIN] == gain


@pytest.mark.usefixtures("quick_plans")
def test_the_average_without_luck_is_that_of_the_trips_when_cash_is_short():
    options = {"bankroll": 20, "bet": 10, "hours": 1, "rounds_per_hour": 4, "others": 0}
    request, trips = played("vegas", 200_000, progression="martingale", **options)
    trip = summarise_trips(request, trips, 0.0)
    assert trip.short_of_cash < 0.5 * trip.result < 0
    assert_mean(trips.results.totals[:, kernel.GAIN] / 100, trip.result)


@pytest.mark.usefixtures("quick_plans")
def test_the_average_of_a_counter_who_bets_the_whole_bankroll_is_that_of_the_trips():
    options = {"bankroll": 200, "bets": "0:0,3:200", "indices": "i18", "hours": 0.1}
    request, trips = played("downtown", 300_000, **options)
    trip = summarise_trips(request, trips, 0.0)
    assert trip.short_of_cash < -2.5  # a full shoe's values make it about -1.8
    assert trip.result.stderr < 0.1
    assert_mean(trips.results.totals[:, kernel.GAIN] / 100, trip.result)


@pytest.mark.usefixtures("quick_plans")
@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("vegas", "21+3"),
        ("ti83", "perfect-pairs"),
        ("european", "lucky-ladies"),
        ("european", "buster"),
        ("vegas spanish_decks=true", "match-the-dealer"),
    ],
)
def test_side_bets_are_settled_as_the_solver_values_them(table, name):
    request, trips = played(table, 1500, side={name: 2}, spots=2, others=0, hours=1)
    totals = trips.results.totals
    assert (totals[:, kernel.SIDE_SPOTS] == 2 * request.rounds).all()
    exact = side_bet_odds(request.table.rules, request.sides[0].bet).ev
    assert_mean(totals[:, kernel.SIDE_NET] / 200 / totals[:, kernel.SIDE_SPOTS], exact)


@pytest.mark.usefixtures("quick_plans")
def test_an_hour_with_a_side_bet():
    plain = hourly_figures("vegas", bet=15)
    with_side = hourly_figures("vegas", bet=15, side="lucky-ladies=5")
    odds = side_bet_odds(upcard.Rules(), upcard.load_table("vegas").house.side_bet("lucky-ladies"))
    assert with_side.win_per_hour - plain.win_per_hour == pytest.approx(105 * 5 * odds.ev)
    square = 1 + sum(line.chance * (line.pays**2 - 1) for line in odds.lines)
    if_unrelated = plain.sd_per_hour**2 + 105 * 25 * square
    assert 1.03 < with_side.sd_per_hour**2 / if_unrelated < 1.2  # a 20 tends to win both bets


@pytest.mark.usefixtures("quick_plans")
@pytest.mark.parametrize(
    ("table", "options", "bet"),
    [
        ("vegas", {"bet": 15}, 15),
        ("vegas", {"bet": 10, "spots": 2, "side": "21+3=5", "risk": "20%"}, 10),
        ("vegas", {"bet": 5, "progression": "martingale"}, 5),
        ("vegas", {"bets": "0:10,2:50"}, 10),
        ("hp48", {"bet": 250}, 250),
    ],
)
def test_how_much_to_bring_is_the_least_that_keeps_to_the_risk(table, options, bet):
    asked = upcard.plan(table, hours=0.5, **options)
    assert asked.trip_bankroll % bet == 0
    assert str(asked).startswith(f"Bring ${asked.trip_bankroll:,.0f} ")
    enough = upcard.plan(table, asked.trip_bankroll, hours=0.5, **options)
    assert enough.trip == asked.trip
    too_little = upcard.plan(table, asked.trip_bankroll - bet, hours=0.5, **options)
    assert enough.broke <= asked.request.risk < too_little.broke


@pytest.mark.usefixtures("quick_plans")
def test_one_bet_of_cash_can_neither_double_nor_split():
    plan = upcard.plan("vegas", 10, bet=50, hours=1, rounds_per_hour=1)
    assert plan.trip.money_bet == 10
    assert {round(path[-1]) for path in plan.trip.paths} <= {0, 10, 20, 25}
    assert plan.trip.percentiles[-1] <= 15


@pytest.mark.usefixtures("quick_plans")
def test_a_trip_ends_when_the_bank_is_broken():
    plan = upcard.plan("hp48", 9500, bet=500)
    assert plan.trip.percentiles[-1] <= 1500
    assert plan.reached_goal > 0.85
    assert plan.risk_of_ruin == pytest.approx(0.05, abs=0.01)
    assert "break the bank" in str(plan)


@pytest.mark.usefixtures("quick_plans")
def test_trips_are_the_same_on_any_number_of_cores(monkeypatch):
    first = upcard.plan("vegas", 300, hours=1).trip
    monkeypatch.setattr("upcard.analysis.planning.trips.playing.cores", lambda: 1)
    monkeypatch.setattr("upcard.analysis.planning.trips.playing._CHUNK_WORK", 5000)
    assert upcard.plan("vegas", 300, hours=1).trip == first
