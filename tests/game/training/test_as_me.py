import re
from itertools import product

import pytest

import upcard
from tests.game.training.test_chart_drills import right_key
from tests.game.training.test_checkout import Candidate
from upcard import Move
from upcard.game.scores import change_scores
from upcard.game.training.as_me import with_my_errors
from upcard.game.training.memory import change_memory
from upcard.game.training.syllabus import topic_name
from upcard.reports.plan.card import card_chart
from upcard.store import Store
from upcard.strategy.rows import Row

pytestmark = pytest.mark.usefixtures("quick_plans")

BETS = "--bankroll", "20k", "--bets", "0:10,2:50,3:100", "--hours", 1


def save_answers(wrong_moves, wrong_counts):
    """The usual profile has been asked 120 cells of the chart at vegas, and 40 counts."""

    def answer_cells(memory):
        hard = [Row("hard", total) for total in range(7, 18)]
        for cell in product([*hard, Row("soft", 13)], range(1, 11)):
            memory.record(topic_name(*cell), wrong_moves.get(cell), 0)
        return memory

    def answer_counts(scores):
        for number in range(40):
            scores.add_count(1, number >= wrong_counts)

    with Store.open() as store:
        change_memory(store, store.profile(), upcard.load_table("vegas").rules, answer_cells)
        change_scores(store, store.profile(), answer_counts)


def test_skill_is_the_last_wrong_answers_and_the_recent_miscounts(train):
    trainer, chart = train(indices="i18"), upcard.basic_chart("vegas")
    flawless = upcard.plan("vegas", 20_000, count="hilo", hours=1).request

    def mine():
        return with_my_errors(trainer.store, trainer.profile, flawless, chart)

    assert (mine().setup.chart, mine().errors.counts_asked) == (None, 0)
    assert mine().errors.first_drill == "All hands"
    for _ in range(30):
        question = trainer.ask("hard")
        trainer.answer(question.number, right_key(trainer, question))
    questions = (trainer.ask("hard") for _ in range(100))
    trainer.answer(next(it for it in questions if right_key(trainer, it) == "h").number, "s")
    own = mine()
    changed = {
        cell
        for row, cells in own.setup.chart.rows.items()
        for cell, right in zip(cells, chart.rows[row], strict=True)
        if cell != right
    }
    assert (changed, own.errors.first_drill) == ({(Move.STAND,)}, "Check-out")
    assert own.errors.charts["Hard hands"].rows != chart.rows

    candidate = Candidate()
    candidate.go_on(trainer)
    assert (mine().setup.miscounts, mine().errors.counts_asked) == (0, candidate.rounds)
    assert mine().errors.first_drill is None
    for number in range(200):  # 19 in 100 go wrong over two rounds, so 10 in 100 over one
        change_scores(trainer.store, trainer.profile, lambda it, n=number: it.add_count(2, n >= 38))
    assert mine().setup.miscounts == 10


def test_with_no_answers_the_plan_is_flawless_and_names_the_first_drill(cli):
    ran = cli("plan", "vegas", *BETS, "--as-me", "--json").json
    assert "too few of your answers" in ran["summary"][-2]
    assert ran["summary"][-1] == "Do the drill “All hands” first."
    (plain,) = cli("plan", "vegas", *BETS, "--json").json["plans"]
    assert ran["plans"][0]["win_per_hour"] == plain["win_per_hour"]


def test_wrong_moves_are_priced_and_the_dearest_drill_is_named(cli):
    never_doubles = {(Row("hard", 11), upcard): Move.HIT for upcard in range(2, 10)}
    save_answers(never_doubles | {(Row("soft", 13), 5): Move.HIT}, wrong_counts=0)
    ran = cli("plan", "vegas", *BETS, "--as-me", "--json").json
    (plan,), said = ran["plans"], " ".join(ran["summary"])
    gains = plan["as_me"]["gain_by_drill"]
    cost = plan["flawless_win_per_hour"] - plan["win_per_hour"]
    assert cost == pytest.approx(sum(gains.values()), rel=0.25)
    assert re.search(r"120 answers on the chart and 40 .* better\. .* most is “Hard hands”", said)
    mine = upcard.plan("vegas", bet=10, hours=1, as_me=True)
    assert "A flawless player" in " ".join(str(mine).split())
    assert card_chart(mine).rows == upcard.basic_chart("vegas").rows


def test_miscounts_are_priced():
    save_answers({(Row("soft", 13), 5): Move.HIT}, wrong_counts=16)
    plan = upcard.plan("vegas", 20_000, hours=1, as_me=True)
    assert plan.request.setup.miscounts == 40
    assert next(iter(plan.error_costs.gain_by_drill)) == "Check-out"
