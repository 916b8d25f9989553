import pytest

from upcard import load_table
from upcard.counting import I18, load_indices
from upcard.indices.generate import generate_indices
from upcard.sim.simulation import simulate


def test_six_deck_hilo_is_within_one_of_the_published():
    plays = generate_indices(load_table("vegas", ["surrender=true"]))
    found = {play._replace(index=0): play.index for play in plays}
    for published in I18:
        assert abs(found[published._replace(index=0)] - published.index) <= 1, published
    assert {play.label for play in plays[:2]} == {"insurance", "16 v T"}


def test_an_unbalanced_counts_indices_are_written_for_sim_and_pay(cli, tmp_path):
    path = tmp_path / "ko.csv"
    assert cli("indices", "single", "--count", "ko", "--top", 30, "-o", path).status == 0
    plays = load_indices(path)
    assert len(plays) == 30
    assert (plays[0].label, plays[0].index) == ("insurance", pytest.approx(3, abs=1))
    plain, better = (simulate("single", 1e7, seed=1, count="ko", indices=i) for i in (None, path))
    assert better.ev > plain.ev + 4 * plain.stderr


def test_a_shuffle_every_round_still_counts_the_hands_own_cards():
    plays = generate_indices(
        load_table("vegas", ["max_hands=1", "double_on=none", "penetration=0"]), "zen"
    )
    assert str(plays[0]) == "16 v T: stand at 0 or more, else hit"


def test_infinite_decks_have_no_indices(cli):
    ran = cli("indices", "ti83")
    assert (ran.status, ran.out) == (2, "")
    assert "nothing to count" in ran.err
