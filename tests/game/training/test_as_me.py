import re

import pytest

import upcard
from upcard import Move
from upcard.game.training.skill import Skill, chart_with
from upcard.reports.plan.card import card_chart
from upcard.strategy.rows import Row

pytestmark = pytest.mark.usefixtures("quick_plans")

BETS = "--bankroll", "20k", "--bets", "0:10,2:50,3:100", "--hours", 1


@pytest.fixture
def measured(monkeypatch):
    """Gives a function that sets what the trainer has found."""

    def set_skill(miscounts, **wrong_by_drill):
        chart = upcard.basic_chart("vegas")
        wrong = {cell: move for moves in wrong_by_drill.values() for cell, move in moves.items()}
        by_drill = {drill: chart_with(chart, moves) for drill, moves in wrong_by_drill.items()}
        skill = Skill(chart_with(chart, wrong), by_drill, 120, miscounts, 40, None)
        monkeypatch.setattr("upcard.game.training.as_me.measured_skill", lambda *_: skill)

    return set_skill


def test_with_no_answers_the_plan_is_flawless_and_names_the_first_drill(cli):
    ran = cli("plan", "vegas", *BETS, "--as-me", "--json").json
    assert "too few of your answers" in ran["summary"][-2]
    assert ran["summary"][-1] == "Do the drill “All hands” first."
    (plain,) = cli("plan", "vegas", *BETS, "--json").json["plans"]
    assert ran["plans"][0]["win_per_hour"] == plain["win_per_hour"]


def test_wrong_moves_are_priced_and_the_dearest_drill_is_named(cli, measured):
    never_doubles = {(Row("hard", 11), upcard): Move.HIT for upcard in range(2, 10)}
    measured(0.0, hard=never_doubles, soft={(Row("soft", 13), 5): Move.HIT})
    ran = cli("plan", "vegas", *BETS, "--as-me", "--json").json
    (plan,), said = ran["plans"], " ".join(ran["summary"])
    gains = plan["as_me"]["gain_by_drill"]
    cost = plan["flawless_win_per_hour"] - plan["win_per_hour"]
    assert cost == pytest.approx(sum(gains.values()), rel=0.25)
    assert re.search(r"120 answers on the chart and 40 .* better\. .* most is “Hard hands”", said)
    mine = upcard.plan("vegas", bet=10, hours=1, as_me=True)
    assert "A flawless player" in " ".join(str(mine).split())
    assert card_chart(mine).rows == upcard.basic_chart("vegas").rows


def test_miscounts_are_priced(measured):
    measured(40.0, soft={(Row("soft", 13), 5): Move.HIT})
    plan = upcard.plan("vegas", 20_000, hours=1, as_me=True)
    assert plan.request.play.miscounts == 40
    assert next(iter(plan.error_costs.gain_by_drill)) == "Check-out"
