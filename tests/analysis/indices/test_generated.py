import pytest

from upcard import Hand, Move, load_table
from upcard.analysis.indices import solved
from upcard.analysis.indices.decisions import moves_for
from upcard.analysis.indices.generate import generate_indices
from upcard.counting import I18, SYSTEMS, Count, Strategy, indices_csv, load_indices, load_system
from upcard.sim.simulation import simulate
from upcard.solver.study import basic_chart, move_values
from upcard.strategy.rows import example_of


@pytest.fixture
def plays_against(monkeypatch):
    """Generates the plays against one hand of the dealer's, which is a tenth of the work."""

    def generate(rules, count, dealer):
        monkeypatch.setattr(solved, "dealers_of", lambda rules: {dealer: 0.07})
        monkeypatch.setattr("upcard.system.cache.save", lambda *_: None)  # it is not the whole
        return generate_indices(rules, count)

    return generate


def test_six_deck_hilo_is_within_one_of_the_published():
    plays = generate_indices(load_table("vegas", ["surrender=true"]))
    found = {play._replace(index=0): play.index for play in plays}
    for published in I18:
        assert abs(found[published._replace(index=0)] - published.index) <= 1, published
    assert {play.label for play in plays[:2]} == {"insurance", "16 v T"}


@pytest.mark.usefixtures("solved_once")
def test_an_unbalanced_counts_indices_are_written_for_sim_and_pay(cli, tmp_path):
    path = tmp_path / "ko.csv"
    assert cli("indices", "single", "--count", "ko", "--top", 9, "-o", path).status == 0
    assert path.read_bytes().startswith(b"\xef\xbb\xbfkind,hand,upcard,index,play,otherwise,system")
    plays = load_indices(path, Count(SYSTEMS["ko"]))
    assert len(plays) == 9
    assert (plays[0].label, plays[0].index) == ("insurance", pytest.approx(3, abs=1))
    plain, better = (simulate("single", 1e6, seed=1, count="ko", indices=i) for i in (None, path))
    assert better.ev > plain.ev + 4 * plain.stderr


def test_a_file_holds_what_its_name_says(cli, tmp_path):
    keys = "--set", "max_hands=1", "--set", "double_on=none"
    assert cli("indices", "vegas", *keys, "-o", tmp_path / "x.pdf").status == 0
    assert (tmp_path / "x.pdf").read_bytes().startswith(b"%PDF")
    ran = cli("indices", "vegas", "-o", tmp_path / "x.xlsx")
    assert (ran.status, "names no known format" in ran.err) == (2, True)
    assert not (tmp_path / "x.xlsx").exists()


def test_a_shuffle_every_round_still_counts_the_hands_own_cards():
    plays = generate_indices(
        load_table("vegas", ["max_hands=1", "double_on=none", "penetration=0"]), "zen"
    )
    assert str(plays[0]) == "16 v T: stand at 0 or more, else hit"


@pytest.mark.parametrize(
    ("table", "dealer", "label"),
    [
        ("spanish", Hand.of(4), "6,8 v 4"),
        ("freebet", Hand.of(4), "free hard 12 v 4"),
        ("exposure", Hand.of(2, 10), "T,T v hard 12"),
    ],
)
def test_a_variations_index_is_right_on_each_side(table, dealer, label, tmp_path, plays_against):
    rules, path = load_table(table).rules, tmp_path / "plays.csv"
    chart, plays = basic_chart(rules), plays_against(rules, Count(), dealer)
    (play,) = (play for play in plays if play.label == label)
    hand = example_of(play.row)
    legal = [move for move in moves_for(rules, hand, dealer) if move in play[-2:]]
    decks_left, half = rules.decks // 2, list(rules.deck) * (rules.decks // 2)
    for true in (play.index - 3, play.index + 3):
        # Half of the shoe is gone, with so many more low cards than high ones, or fewer.
        low, high = [2, 3, 4, 5, 6] * 9, [10, 10, 1, 10, 10] * 9
        more, fewer = (low, high) if true > 0 else (high, low)
        seen, swaps = [card.value for card in half], abs(true) * decks_left // 2
        for out, back in zip(more[:swaps], fewer, strict=False):
            seen[seen.index(back)] = out
        values = move_values(
            rules, hand, dealer, moves_for(rules, hand, dealer), hands=1 + hand.split, seen=seen
        )
        assert max(legal, key=values.get) is play.at(true)
        assert Strategy(chart, plays).decide(
            hand, dealer, [*legal, Move.STAND], true
        ).move is play.at(true)
    path.write_text(indices_csv(plays, Count(), load_table(table)), "utf-8")
    assert load_indices(path, Count(), rules, chart) == plays


def test_a_rescue_has_an_index_where_the_count_tells_of_the_dealers_busts(plays_against):
    keys = ["double_rescue=true", "double_on=10-11", "max_hands=1", "decks=1"]
    nines = Count(load_system("A:-1 2-5:0 6:1 7:1 8:1 9:-2 T:0"))
    plays = plays_against(load_table("vegas", keys).rules, nines, Hand.of(8))
    assert {play.question for play in plays if play.row.kind == "rescue"} == {Move.SURRENDER}


@pytest.mark.parametrize("rescue", [False, True])
def test_doubling_again_has_indices(rescue, plays_against):
    rules = load_table("vegas", {"max_doubles": 2, "max_hands": 1, "double_rescue": rescue}).rules
    plays = plays_against(rules, Count(), Hand.of(6))
    assert Move.DOUBLE in {play.question for play in plays if play.row.is_doubled}


def test_red_7_has_indices_on_its_own_scale_wherever_that_starts():
    keys = {"max_hands": 1, "double_on": "none", "decks": 2}
    usual = generate_indices("vegas", "red7", **keys)
    moved = generate_indices("vegas", "red7", start_count=6, **keys)
    assert moved == tuple(play._replace(index=play.index + 10) for play in usual)
    # The pivot, 0, is a true count of +2 at any depth, and insurance pays from a little above it.
    assert next(play.index for play in usual if not play.row) in (0, 1)


def test_infinite_decks_have_no_indices(cli):
    ran = cli("indices", "ti83")
    assert (ran.status, ran.out) == (2, "")
    assert "nothing to count" in ran.err
