"""An install without Numba: every job fails, and what is kept on disk still answers."""

import pytest

from tests.game.coach.coaching import coached, play, reviewed, said
from upcard.game.coach.futures import at_once
from upcard.game.training import Trainer
from upcard.jit.compiling import NoNumba
from upcard.solver.answers import answers_for


class FailingSolver:
    is_running = False

    def submit(self, *job, linger=0):
        return at_once(self.fail)

    def fail(self):
        raise NoNumba


def test_a_table_can_be_played_and_the_coach_says_what_it_lacks():
    solver, keys = FailingSolver(), ("decks=7", "blackjack_pays=9:7")
    seat, coach = coached(solver, "vegas", "T 7 6 T", *keys, mistakes="on", count="shown")
    seat.bet()
    with pytest.raises(NoNumba):
        coach.hint().result()
    assert seat.play("stand").result
    assert "Numba, which is not installed" in said(coach, "note")
    assert "running -1" in said(coach, "count")
    with pytest.raises(NoNumba):
        reviewed(seat, solver)
    trainer = Trainer(seat.store, seat.profile, seat.table, solver)
    assert all(trainer.ask(drill).prompt for drill in ("lesson", "running", "glance", "bets"))
    with pytest.raises(NoNumba):
        trainer.ready("hard").result()


def test_kept_answers_need_no_solver():
    solver = FailingSolver()
    seat, coach = coached(solver, "vegas", "T 7 T T  6 6 5 T")
    answers_for(seat.table.rules)
    play(seat, "stand", "")
    assert coach.hint().result().move == "double"
    assert Trainer(seat.store, seat.profile, seat.table, solver).ask("hard").choices
