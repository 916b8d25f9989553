"""A `Player` with memory, played through the engine into the same report."""

import numpy as np
import pytest

from upcard import BadInput, Move, load_table
from upcard.counting import I18, CardCounter, Count, Strategy, parse_ramp
from upcard.reports.sim.data import sim_data
from upcard.reports.sim.plot import sim_figure
from upcard.reports.sim.text import sim_text
from upcard.sim.simulation import Stopped, simulate
from upcard.solver.study import basic_chart
from upcard.strategy.player import MimicDealer

pytestmark = pytest.mark.usefixtures("solved_once")

RAMP = "0:0,1:2,2:4"


class Watcher(MimicDealer):
    def __init__(self):
        self.watched, self.asked = [], []

    def choose(self, observation):
        self.asked.append(observation)
        return super().choose(observation)

    def watch(self, cards):
        self.watched += cards


class Bettor(MimicDealer):
    ramp, rules = parse_ramp(RAMP), load_table("vegas").rules

    def bet(self, seen):
        return self.ramp.units(Count().after(self.rules, seen).true)


def test_a_counter_agrees_with_the_kernel():
    counter = CardCounter(Strategy(basic_chart("downtown"), I18))
    slow = simulate("downtown", 4000, seed=1, chart=counter, count="hilo", spots=2, others=1)
    fast = simulate("downtown", 1e6, seed=1, indices="i18", spots=2, others=1)
    for name in ("ev", "sd"):
        value, error = getattr(slow.figures, name)
        assert value == pytest.approx(getattr(fast.figures, name).value, abs=3.5 * error)
    assert (slow.rounds, slow.luck, sim_data(slow)["chart"]) == (4000, None, "player")


def test_a_player_sees_every_card_and_is_asked_about_insurance():
    player = Watcher()
    simulate("vegas", 30, seed=3, player=player)  # all from one shoe
    last = player.asked[-1]
    assert len(player.watched) - 20 < len(last.seen) < len(player.watched)
    assert set(last.seen) <= set(player.watched)
    assert any(Move.INSURE in each.legal_moves for each in player.asked)


def test_its_own_bets_give_the_figures_of_the_same_ramp():
    own = simulate("vegas", 1500, seed=2, player=Bettor(), count="hilo", spots=2)
    ramped = simulate("vegas", 1500, seed=2, player=MimicDealer(), ramp=RAMP, spots=2)
    assert np.array_equal(own.tallies, ramped.tallies)
    assert 0 < own.figures.played.value < 0.5
    for ours, theirs in zip(own.figures, ramped.figures, strict=True):
        assert ours == (theirs and pytest.approx(theirs))
    assert "as your player chose" in sim_text(own)
    assert sim_data(own)["ramp"] is None
    assert sim_figure(own).axes


def test_an_illegal_answer_names_the_hand():
    class Splitter:
        def choose(self, observation):
            return "split"

    with pytest.raises(BadInput, match=r"answered 'split' for \S+ \S+ against \S+, where it can"):
        simulate("vegas", 100, seed=1, player=Splitter())


@pytest.mark.parametrize("units", [-1, "two", None, float("nan"), 1e9])
def test_a_bet_that_is_none_is_refused(units):
    player = MimicDealer()
    player.bet = lambda seen: units
    with pytest.raises(BadInput, match="The player bet"):
        simulate("vegas", 1, player=player)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": MimicDealer(), "workers": 2, "indices": "i18"}, "out indices and workers"),
        ({"player": Bettor(), "ramp": RAMP}, "makes its own bets"),
        ({"player": lambda hand: "stand"}, "is not a player"),
        ({"chart": MimicDealer}, "is not a player"),
    ],
)
def test_options_that_cannot_apply(options, message):
    with pytest.raises(BadInput, match=message):
        simulate("vegas", 1, **options)


@pytest.mark.parametrize("table", ["vegas", "ts2068"])
def test_ctrl_c_keeps_the_rounds_played(table):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(Stopped) as stop:
        simulate(table, player=MimicDealer(), progress=interrupt)
    assert (stop.value.result.rounds, stop.value.result.complete) == (1000, False)
    assert stop.value.result.stderr > 0
