import pytest

from upcard import edge, load_table
from upcard.analysis.systems import scores
from upcard.counting import I18, SYSTEMS

# Peter Griffin's effects of removal from one deck, ace first, in percent; and for each system the
# published betting correlation, playing efficiency and insurance correlation (qfit.com).
REMOVAL = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.00, -0.18, -0.51]
PUBLISHED = {
    "hilo": (0.97, 0.51, 0.76),
    "ko": (0.98, 0.55, 0.78),
    "hiopt1": (0.88, 0.61, 0.85),
    "hiopt2": (0.91, 0.67, 0.91),
    "omega2": (0.92, 0.67, 0.85),
    "zen": (0.96, 0.63, 0.85),
    "halves": (0.99, 0.56, 0.72),
    "red7": (0.98, 0.54, 0.78),
}
PLAIN = "vegas", "--set", "max_hands=1", "--set", "double_on=10-11", "--set", "decks=2"

pytestmark = pytest.mark.usefixtures("solved_once")


def test_one_deck_meets_the_published_figures(cli):
    found = cli("systems", "--set", "decks=1", "--count", "A-9:4 T:-9", "--json").json
    assert [100 * effect for effect in found["removal"]] == pytest.approx(REMOVAL, abs=0.04)
    for name, (bc, pe, ic) in PUBLISHED.items():
        merits = found["systems"][name]
        assert merits["bc"] == pytest.approx(bc, abs=0.01)
        assert merits["pe"] == pytest.approx(pe, abs=0.03)
        assert merits["ic"] == pytest.approx(ic, abs=0.015)
    for name in ("hiopt1", "hiopt2", "omega2"):
        plain, with_aces = found["systems"][name], found["systems"][f"{name}+aces"]
        assert (with_aces["pe"], with_aces["ic"]) == (plain["pe"], plain["ic"])
        assert with_aces["bc"] > plain["bc"] + 0.05
    assert found["systems"]["own"]["ic"] == pytest.approx(1)
    deck = load_table("vegas", ["decks=1"])
    assert found["removal"][4] == pytest.approx(edge(deck, "basic", "5") - edge(deck, "basic"))


def test_each_system_is_scored_with_its_own_indices_and_ranked(cli, monkeypatch):
    asked = []
    monkeypatch.setattr(
        scores, "generate_indices", lambda table, system, **_: asked.append(system) or I18[:1]
    )
    options = "--score", "--rounds", "3e5", "--seed", 1, "--spread", 40
    ran = cli("systems", *PLAIN, *options, "--count", "A:1 2-4:0 5:-1 6-T:0")
    assert asked[:-1] == [system for system in SYSTEMS.values() if not system.per_surplus_ace]
    ranking = [
        line.split() for line in ran.out.partition("Best ramp")[2].splitlines() if "±" in line
    ]
    values = [float(words[words.index("±") - 1]) for words in ranking]
    assert len(values) > 3
    assert values == sorted(values, reverse=True)
    assert "12. Your own count" in ran.out  # it bets the wrong way
    assert max(map(len, ran.out.splitlines())) <= 80


def test_no_figure_is_cut_short(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    tags = "-0.61 0.38 0.44 0.55 0.69 0.46 0.28 0 -0.18 -0.51"
    lines = cli("systems", *PLAIN, "--count", tags).out.splitlines()
    own = next(line for line in lines if line.startswith("Your own count")).split()[3:]
    assert [float(figure) for figure in own[:10]] == [float(tag) for tag in tags.split()]
    assert len(own) == 13
    assert "…" not in "".join(lines)


def test_scores_as_json(cli, monkeypatch):
    monkeypatch.setattr(scores, "generate_indices", lambda *_, **__: I18[:1])
    ran = cli("systems", *PLAIN, "--score", "--raw", "--rounds", 1000, "--seed", 1, "--json")
    found = list(ran.json["systems"].values())
    assert [each["rank"] for each in found] == list(range(1, len(SYSTEMS) + 1))
    assert {(each["raw"], each["rounds"]) for each in found} == {(True, 1000)}
    assert [each["score"] is None for each in found] == [not each["best_ramp"] for each in found]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["ti83"], "nothing to count"),
        (["--rounds", "1e6"], "Add --score"),
        (["--score", "--rounds", "many"], "The rounds cannot be"),
        (["--count", "hiloo"], "Did you mean hilo"),
    ],
)
def test_bad_input(cli, args, message):
    ran = cli("systems", *args)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
