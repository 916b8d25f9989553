import pickle
import re
from math import exp

import pytest

import upcard
from upcard.analysis.planning.planner import Planner
from upcard.analysis.planning.request import read_requests
from upcard.reports.plan.card import card_bets
from upcard.reports.plan.text import plans_text
from upcard.reports.plan.words import answer_in_sentences

pytestmark = pytest.mark.usefixtures("solved_once", "quick_plans")


def one_line(text):
    return " ".join(str(text).split())


@pytest.mark.parametrize("table", ["vegas", "hp48"])
def test_a_visitors_answer_has_no_jargon(table):
    text = one_line(upcard.plan(table, hours=0.5))
    assert re.match(r"Bring \$[\d,]+ for 30 minutes at .* rounds an hour\), betting \$", text)
    assert not re.search(r"(?i)\bsd\b|ruin|for ever|±|standard error|win\w* -", text)


def test_the_parts_of_the_cost_add_up():
    plan = upcard.plan("vegas", 1000, bet=10, progression="martingale", side="21+3=5", hours=1)
    text = " ".join(answer_in_sentences([plan]))
    total, without, *parts = map(float, re.findall(r"costs \$([\d.]*\d)", text))
    assert (sum(parts), len(parts)) == (total, 3)
    assert without == round(-plan.without_sides.trip.result) < total
    assert parts[0] == pytest.approx(-plan.flat_return * plan.trip.money_bet, abs=1.5)


def test_a_range_is_left_out_when_nearly_every_trip_ends_alike():
    plan = upcard.plan("vegas", 100, bet=100, hours=8)
    assert plan.broke > 0.9
    assert "half of trips" not in str(plan)


def test_a_trip_with_ample_cash_agrees_with_the_simulator():
    plan = upcard.plan("vegas", 10**6, bets="0:0,1:25,3:900", hours=8, spots=2)
    assert plan.bets == [(0, 0, 2), (1, 25, 2), (3, 500, 2)]
    assert re.search(r"from a count of \+1 .*\$900 is cut", one_line(plan))
    assert "A flat bet, on the hands played +" in one_line(plan)
    assert plan.rounds == 8 * 84
    assert plan.trip.result == pytest.approx(8 * plan.win_per_hour, rel=0.06)
    assert plan.trip.hourly.sd_per_hour == pytest.approx(plan.sd_per_hour, rel=0.03)


def test_bets_at_a_count_that_never_comes_are_no_crash():
    plan = upcard.plan("vegas", bets="0:0,90:25", hours=1)
    assert (plan.win_per_hour, plan.broke) == (0, 0)
    assert "cannot be shown to win" in one_line(plan)
    assert upcard.plan("vegas", 5000, sit_out_below=90).bets is None


@pytest.mark.parametrize(
    ("bankroll", "options", "chip"),
    [
        (12_000, {}, 5),
        (10**6, {"spread": 8, "steps": 2}, 5),
        (90_000, {"min_bet": 25}, 25),
        (9000, {"min_bet": 3, "risk": "1%", "sit_out_below": 0}, 1),
        (9000, {"min_bet": 7.5, "max_bet": 7.75, "sit_out_below": 2}, 7.5),
    ],
)
def test_a_counters_bets_keep_to_every_limit(bankroll, options, chip):
    plan = upcard.plan("vegas", bankroll, count="hilo", hours=1, **options)
    bets, house = [bet.dollars for bet in plan.bets], plan.table.house
    made = [dollars for dollars in bets if dollars]
    assert bets == sorted(set(bets))
    assert (bets[0] == 0) == ("sit_out_below" in options)
    assert len(made) <= options.get("steps", 5)
    assert all(dollars % chip == 0 for dollars in made)
    assert house.min_bet <= 100 * made[0] <= 100 * made[-1] <= house.max_bet
    assert made[-1] <= options.get("spread", 12) * made[0]
    assert plan.win_per_hour.sign > 0
    assert plan.risk_of_ruin <= plan.request.risk
    assert plan.bankroll_needed <= bankroll
    win, sd = plan.win_per_hour, plan.sd_per_hour
    assert plan.risk_of_ruin == pytest.approx(exp(-2 * bankroll * win / sd**2))
    assert plan.n0 == pytest.approx(105 * (sd / win) ** 2) == 1e6 / plan.score
    assert any(not play.row for play in plan.index_plays)  # it insures


@pytest.mark.parametrize("seed", range(3))
def test_the_bankroll_that_is_needed_is_enough_and_a_dollar_less_is_not(seed):
    planner = Planner()

    def plan(bankroll):
        requests = read_requests("vegas", bankroll=bankroll, count="hilo", seed=seed)
        return planner.plans(requests, with_trips=False)[0]

    poor = plan(300)
    assert (poor.bets, poor.win_per_hour) == (None, None)
    assert [bet for _, bet in card_bets(poor)][:-1] == [f"${b.dollars:g}" for b in poor.safest_bets]
    said = re.search(r"not enough .* need \$([\d,]+\d)", answer_in_sentences([poor])[0])[1]
    assert plan(said).bets
    assert plan(poor.bankroll_needed).bets
    assert plan(None).bets == poor.safest_bets
    for bankroll in poor.bankroll_needed - 1, poor.bankroll_needed - 50:
        nearly = plan(bankroll)
        assert nearly.bets or nearly.bankroll_needed > bankroll


def test_a_counter_with_no_bankroll_is_given_both():
    plan = upcard.plan("vegas", count="hilo")
    assert plan.broke <= 0.05
    assert plan.trip_bankroll < plan.bankroll_needed / 4
    assert re.match(r"Bring \$.* for ever at a 5% risk of ruin, you would need \$", one_line(plan))


def test_counting_cannot_beat_a_continuous_shuffler():
    plan = upcard.plan("vegas", 10_000, count="hilo", penetration=0)
    assert (plan.bets, plan.bankroll_needed) == (None, None)
    assert "losing game. Every round is dealt from a fresh shoe" in one_line(plan)


def test_a_bank_that_can_be_broken_is_not_played_for_ever():
    plan = upcard.plan("hp48", 500, bets="0:10,2:50", indices="none", hours=0.5)
    assert plan.risk_of_ruin < 1
    assert "for ever" not in one_line(plan)


def test_a_risk_reads_alike_in_the_answer_and_in_the_figures():
    planner = Planner()

    def planned(bankroll):
        requests = read_requests("vegas", bankroll=round(bankroll), bets="0:5,2:60")
        return planner.plans(requests, with_trips=False)[0]

    needed = planned(1000).bankroll_needed
    assert "is just over 5%; for 5% you" in one_line(plans_text([planned(0.999 * needed)]))
    text = one_line(plans_text([planned(2.5 * needed)]))
    assert "it all is 0.056%." in text
    assert "for ever 0.056% " in text


def test_games_in_shorthand_keep_their_limits_and_their_counts_start():
    games = ["6D S17 DAS 75% min25", "DD H17 DAS 60% min50"]
    text = str(upcard.plan(games, 50_000, count="ko", bets="0:50", indices="none", hours=0.1))
    assert "$5000 go by the running count from -4." in one_line(text)
    assert "$2500 go by the running count from -20." in one_line(text)
    headings = text.partition("Win an hour")[0].rpartition("\n\n")[2]
    assert {"$25-$2500", "$50-$5000"} <= set(headings.split())
    assert "a least bet" not in one_line(text)  # it makes no difference to these bets


def test_tables_are_compared_best_first_with_reasons_that_add_up(cli):
    command = "plan", "single", "vegas", "atlantic", "--bankroll", 300, "--hours", 1
    best, *rest = cli(*command, "--json").json["plans"]
    assert [plan["table"] for plan in (best, *rest)] == ["atlantic", "vegas", "single"]
    assert rest[1]["differences"][0] == {
        "rule": "blackjack pays 6:5",
        "worth": pytest.approx(-0.0139, abs=2e-4),
    }
    for plan in rest:
        assert "cut card" in plan["differences"][-1]["rule"]
        gap = sum(difference["worth"] for difference in plan["differences"])
        assert gap == pytest.approx(plan["flat_return"] - best["flat_return"])
    text = cli(*command).out
    assert text.startswith("Atlantic City is the best table, with two other players (105 rounds")
    assert max(map(len, text.splitlines())) <= 80


def test_a_rule_that_cannot_come_up_at_a_table_is_not_among_its_differences():
    _, plain = upcard.plan(["6D S17 DAS ENHC OBO ES10", "6D S17 DAS"], 300, hours=0.1)
    assert plain.differences[:-1] == (("no surrender", pytest.approx(-0.0024, abs=1e-4)),)


def test_each_game_compared_gets_its_own_bets():
    games = ["6D S17 DAS 75% min10", "6D S17 DAS 85% min25"]
    deep, shallow = plans = upcard.plan(games, 60_000, count="hilo", hours=1)
    assert (deep.bets[0].dollars % 25, deep.table.rules.penetration) == (0, 0.85)
    assert sum(difference.worth for difference in shallow.differences) < 0
    assert str(plans).count("Bet at 6D") == str(plans).count("index plays, each") == 2
    assert "greatest bet" not in shallow.differences[-1].words  # neither plan comes near it


def test_a_plan_can_be_read_where_there_is_no_numpy():
    visit = {"side": "21+3=5", "progression": "paroli", "bankroll": 90}
    for options in {"count": "hilo"}, visit:
        plans = Planner().plans(read_requests(["vegas", "vegas min_bet=10"], hours=0.2, **options))
        assert b"numpy" not in pickle.dumps(plans)


def test_the_card_and_the_plot(cli, tmp_path):
    files = "-o", tmp_path / "card.svg", "--plot", tmp_path / "plot.png"
    bets = "--bets", "0:25,2:100", "--hours", "1", "--spots", "2"
    assert cli("plan", "vegas", "--bankroll", "10k", *bets, *files).status == 0
    card = (tmp_path / "card.svg").read_text()
    assert "2 × $100" in card
    assert "Never take insurance" not in card
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_plan_becomes_the_coachs_settings(cli):
    bets, new = ("--bets", "0:15,2:25,4:100", "--hours", "1"), ("--profile", "Ann")
    assert cli("plan", "vegas", "--bankroll", "10k", *bets, "--coach", *new).status == 0
    assert "Bet $15" in cli("play", "vegas", "--plain", *new, stdin="hint\nquit\n").out


def test_a_plan_that_the_coach_cannot_take_is_refused_before_anything_is_printed(cli):
    ran = cli("plan", "vegas", "--bankroll", 300, "--count", "hilo", "--coach")
    assert (ran.status, ran.out) == (2, "")
    assert re.search(
        r"no bets to hand over. \$300 is not enough .* would need \$", one_line(ran.err)
    )


def test_the_return_that_a_list_of_tables_gives_is_told_apart_from_a_whole_shoes():
    listed = f"{-100 * upcard.edge('vegas', 'basic'):.2f}"
    plan = upcard.plan("vegas", hours=0.1)
    whole = f"${-100 * plan.flat_return:.2f} of every $100 bet over a whole shoe"
    assert f"{whole}, and ${listed} just after a shuffle." in one_line(plan)
    every_round = upcard.plan("vegas", hours=0.1, penetration=0)
    assert f"the house keeps ${listed} of every $100 bet." in one_line(every_round)


def test_a_risk_of_ruin_is_not_given_for_bets_that_may_win_or_lose():
    planner = Planner()

    def planned(top_bet):
        requests = read_requests("vegas", bankroll=10**5, bets={0: 100, 2: round(top_bet)})
        return planner.plans(requests, with_trips=False)[0]

    flat, doubled = planned(100).win_per_hour, planned(200).win_per_hour
    plan = planned(100 + 100 * flat / (flat - doubled))  # which breaks even
    assert "Risk of ruin, playing for ever unknown" in one_line(plans_text([plan]))


@pytest.mark.parametrize(
    ("bet", "over_limit", "over_cash"), [(100, 0, 0), (400, 0, 1), (600, 1, 1)]
)
def test_a_bet_that_cannot_be_made_is_said_to_be_cut(cli, bet, over_limit, over_cash):
    ran = cli("plan", "vegas", "--bankroll", 300, "--bet", bet, "--hours", 0.1, "--json")
    said = " ".join(ran.json["summary"])
    assert ("table's greatest" in said, "what you have" in said) == (over_limit, over_cash)


def test_the_lowest_bet_is_said_to_be_cut_even_where_its_own_count_is_sat_out():
    plan = upcard.plan("vegas", 10**5, bets="0:600", sit_out_below=1, hours=0.1)
    assert "The bet of $600 is cut" in one_line(plan)


def test_the_help_begins_with_a_visitors_three_options(cli):
    first = cli("plan", "--help").out.split("Your visit:")[1].split("\n\n")[0]
    assert re.findall(r"^  (--\w+)", first, re.MULTILINE) == ["--bet", "--hours", "--bankroll"]
    assert "<" not in cli("plan", "--help").out  # as in Typer's own TABLE <list[str]>


@pytest.mark.parametrize(
    ("options", "ev", "sd", "rounds_an_hour"),
    [
        ({"leave_below": -1}, 0.02764, 4.408, (100, 100)),
        ({"miscounts": 30}, 0.01613, 4.303, (100, 100)),
        ({"bets": "0:5,1:10,2:2x15,3:2x30,4:2x45"}, 0.01911, 4.263, (91, 96)),
        ({"count": "red7", "bets": "-4:5,-3:10,0:20,3:40,6:60"}, 0.01272, 3.907, (100, 100)),
        ({"count": "hiopt2+aces", "bets": "1:5,2:10,4:20,6:40,8:60"}, 0.0114, 3.547, (100, 100)),
    ],
)
def test_a_counter_at_work_in_the_figures_and_in_the_trips(options, ev, sd, rounds_an_hour):
    """The figures are those of tests/reference/counter.csv, in units of $5."""
    usual = {"bets": "0:5,1:10,2:20,3:40,4:60", "indices": "none" if "count" in options else "i18"}
    plan = upcard.plan("vegas", 10**6, hours=9, others=0, rounds_per_hour=100, **usual | options)
    pace = plan.n0 * (plan.win_per_hour / plan.sd_per_hour) ** 2
    assert rounds_an_hour[0] <= round(pace) <= rounds_an_hour[1]
    assert plan.win_per_hour == pytest.approx(5 * pace * ev, abs=4 * plan.win_per_hour.stderr)
    assert plan.sd_per_hour == pytest.approx(5 * pace**0.5 * sd, rel=0.02)
    assert plan.trip.hourly.sd_per_hour == pytest.approx(plan.sd_per_hour, rel=0.03)
    assert plan.trip.result == pytest.approx(9 * plan.win_per_hour, rel=0.06)


def test_the_search_keeps_to_the_spots_and_the_leaving_asked_for(cli):
    options = "--spots", 2, "--spots-from", 2, "--leave-below", -1, "--hours", 1
    ran = cli("plan", "vegas", "--bankroll", "20k", *options, "--json")
    (plan,) = ran.json["plans"]
    assert all(bet["spots"] == (2 if bet["count"] >= 2 else 1) for bet in plan["bets"])
    assert 2 in [bet["count"] for bet in plan["bets"]]
    assert (plan["rounds"], plan["leave_below"]) == (105, -1)
    text = cli("plan", "vegas", "--bankroll", "20k", *options).out
    assert re.search(r"-2 or less +leave\n  -1 to .*\n(.*\n)*.* or more +2 × \$", text)


def test_a_card_does_not_pass_the_tables_chart_off_as_a_functions():
    plan = upcard.plan("vegas", 100, hours=0.1, chart=lambda hand: "stand")
    with pytest.raises(upcard.BadInput, match="no cells to print"):
        plan.card()


def test_a_short_trip_says_why_it_wins_under_the_hourly_rate():
    plan = upcard.plan("vegas", 10_000, bets="0:5,2:60", hours=0.25)
    assert plan.trip.result < 0.95 * plan.win_per_hour / 4
    assert "good counts come late" in one_line(plan)


def test_a_counter_who_mostly_goes_broke_is_not_promised_the_hourly_win():
    plan = upcard.plan("vegas", 100, bets="0:25,2:200", hours=1)
    assert plan.trip.result < 0 < plan.win_per_hour
    assert re.search(r"an hour, but only with cash for .* The visit costs \$", one_line(plan))
