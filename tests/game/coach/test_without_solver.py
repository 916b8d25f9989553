"""As on the static site: shipped answers, and no Numba, NumPy, threads or subprocesses."""

import subprocess
import sys

import pytest

from tests.game.coach.coaching import LOW_ROUND, adds_up, coached, play, reviewed, said
from tests.support import ROOT
from upcard import load_table
from upcard.engine import UpcardError
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.training.shipping import answers_to_ship, indices_to_ship
from upcard.solver.answers import answers_for

EVERYTHING = """
import sys, threading, subprocess
sys.modules.update(dict.fromkeys(["numba", "numpy"]))
threading.Thread.start = subprocess.Popen = None
from tests.game.coach.coaching import *
from upcard.game.coach.solver.process import SolverProcess
from upcard.game.training import Trainer
solver = SolverProcess()
seat, coach = coached(solver, "vegas", "", mistakes="on", judge="count")
seat.set_company(others=3)
for _ in range(10):
    assert coach.hint().result(0).values
    view = seat.bet("10", {"21+3": "1"})
    while view.offers:
        assert coach.hint().result(0).why
        view = seat.play(view.offers[0].move)
        coach.steps()
assert reviewed(seat, solver).habits
trainer = Trainer(seat.store, seat.profile, seat.table, solver)
for drill in trainer.drills():
    question = trainer.ask(drill.name)
    trainer.answer(question.number, question.choices[0].key if question.choices else "1")
print(trainer.progress().result(0).summary)
"""


@pytest.fixture
def no_solver():
    solver = SolverProcess()
    solver.is_live = False
    return solver


def test_the_coach_the_review_and_every_drill_work_from_what_is_shipped(home):
    vegas = load_table("vegas")
    for path, content in (answers_to_ship(vegas) | indices_to_ship(vegas, "hilo")).items():
        shipped = home / "cache" / "answers" / path.name
        shipped.parent.mkdir(parents=True, exist_ok=True)
        shipped.write_bytes(content)
    ran = subprocess.run([sys.executable, "-c", EVERYTHING], capture_output=True, cwd=ROOT)
    assert b"Your edge today is about -" in ran.stdout, ran.stderr.decode()


@pytest.mark.parametrize("judge", ["chart", "count"])
@pytest.mark.parametrize(("move", "is_flagged"), [("hit", 0), ("stand", 0), ("double", 1)])
def test_no_play_is_flagged_that_the_chart_or_the_indices_call_for(
    no_solver, judge, move, is_flagged
):
    answers_for(load_table("vegas").rules)
    seat, coach = coached(
        no_solver, "vegas", f"{LOW_ROUND} T T 6 9 T", judge=judge, mistakes="on", count="shown"
    )
    play(seat, "hit stand", "")
    hint = coach.hint().result()
    assert (hint.move, hint.basis) == ("stand" if judge == "count" else "hit", "from a full shoe")
    seat.play(move)
    assert ("from a full shoe" in said(coach)) == bool(said(coach)) == is_flagged
    page = reviewed(seat, no_solver)
    assert [part.label for part in page.parts][1:] == ["Your mistakes", "Counting and luck"]
    assert any(habit.spot == "hard 16 v T" for habit in page.habits) == is_flagged
    assert adds_up(seat, page)


def test_a_table_that_was_never_solved_can_be_played_and_says_what_it_lacks(no_solver):
    keys = "decks=7", "blackjack_pays=9:7"
    seat, coach = coached(no_solver, "vegas", "T 7 6 T", *keys, mistakes="on")
    seat.bet()
    with pytest.raises(UpcardError, match="needs the solver"):
        coach.hint().result()
    seat.play("stand")
    assert "needs the solver" in said(coach, "note")
    page = reviewed(seat, no_solver)
    assert adds_up(seat, page) and "not solved" in page.verdict
