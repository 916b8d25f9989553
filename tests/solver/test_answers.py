"""A solved table's saved answers: they equal the live solver's, and survive what disks do."""

import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from upcard import BadInput, Hand, Move, Round, Rules, load_table
from upcard.solver import study
from upcard.solver.answers import (
    answers_for,
    on_disk,
    returns_for,
    saved_answers,
    saved_summary,
    solving,
)
from upcard.system import cache

EXACTLY = {"abs": 1e-12}
SMALL = Rules(decks=1, max_hands=1)


def decisions(rules, rounds):
    """Of random play that splits when it can, often with pairs, long hands or little cash."""
    rng = random.Random(21)
    for number in range(rounds):
        values = rng.choice([range(11), (1, 2, 3), (6, 7, 8), (rng.randint(1, 10), 5)])
        shoe = [card for card in rules.deck * 4 if card.value in values]
        round = Round(rules, 100, [100, 200, None, None][number % 4])
        rng.shuffle(shoe)
        while shoe and not round.is_over:
            if round.needs_card:
                round = round.deal(shoe.pop())
            else:
                yield round
                legal = round.legal_moves
                round = round.play(Move.SPLIT if Move.SPLIT in legal else rng.choice(legal))


@pytest.mark.parametrize(
    ("name", "keys"),
    [("ti83", ()), ("spanish", "max_doubles=2"), ("freebet", ()), ("exposure", ())],
)
def test_every_decision_has_the_live_solvers_values(name, keys, solved_once):
    rules = load_table(name, keys).rules
    answers = answers_for(rules, by_hand=True)
    for round in decisions(rules, 80):
        asked, hands = (round.hand, round.dealer_shown, round.legal_moves), len(round.hands)
        for chart in (None, answers.chart):
            live = study.move_values(rules, *asked, hands=hands, chart=chart)
            kept = answers.move_values(*asked, hands=hands, by_chart=bool(chart))
            assert kept == pytest.approx(live, **EXACTLY)
        live = study.dealer_chances(rules, round.dealer_shown, round.hand.cards, after_peek=True)
        kept = answers.dealer_chances(round.dealer_shown, round.hand)
        assert kept == pytest.approx(live, **EXACTLY)


def test_the_tables_own_figures_come_back_from_disk():
    rules = Rules(decks=1, penetration=0.5, max_hands=1)
    assert saved_answers(rules) is None
    answers_for(SMALL)  # the cut card makes no difference
    answers = pickle.loads(pickle.dumps(saved_answers(rules)))
    assert (answers.ev, answers.basic) == (study.edge(rules), study.edge(rules, "basic"))
    assert answers.chart == study.basic_chart(rules)
    assert answers.cells == study.chart_cells(rules)
    assert answers.rule_values == study.rule_values(rules)
    assert answers.removal[4] == study.edge(rules, "basic", "5") - answers.basic > 0
    assert answers.dealer_chances(1) == pytest.approx(
        study.dealer_chances(rules, 1, after_peek=True)
    )
    assert saved_answers(Rules(decks=2, max_hands=1)) is None


def test_an_unsolved_tables_returns_are_kept_by_themselves(monkeypatch):
    returns = returns_for(SMALL)
    assert saved_answers(SMALL) is None
    assert returns.rule_values(SMALL) == study.rule_values(SMALL)
    with monkeypatch.context() as patch:
        patch.delattr(solving, "solve_returns")
        assert returns_for(SMALL) == returns
    assert answers_for(SMALL).returns == returns


def test_a_summary_stays_in_memory_when_the_bulky_parts_have_gone():
    assert saved_summary(SMALL) is None
    answers = answers_for(SMALL)
    chart = saved_summary(SMALL).chart
    on_disk._load.cache_clear()
    on_disk.path_of(SMALL).unlink()
    assert saved_summary(SMALL).removal == answers.removal
    assert saved_summary(SMALL).chart is chart == answers.chart


def test_a_hand_that_the_shoe_cannot_deal_is_refused():
    with pytest.raises(BadInput, match="No round"):
        answers_for(SMALL).move_values(Hand.of(2, 2, 2, 2), 2, [Move.HIT, Move.STAND])


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-1],
        lambda content: content[:5000] + bytes([content[5000] ^ 1]) + content[5001:],
        lambda content: bytes(len(content)),
    ],
)
def test_a_damaged_file_is_solved_again(damage):
    ev, path = answers_for(SMALL).ev, on_disk.path_of(SMALL)
    path.write_bytes(damage(path.read_bytes()))
    assert saved_answers(SMALL) is None
    assert answers_for(SMALL).ev == saved_answers(SMALL).ev == ev


def test_one_tables_file_cannot_pass_for_anothers():
    answers_for(SMALL)
    on_disk.path_of(SMALL).rename(on_disk.path_of(Rules()))
    assert saved_answers(Rules()) is None


def test_new_code_does_not_read_old_answers(monkeypatch):
    answers_for(SMALL)
    monkeypatch.setattr(cache, "code_version", lambda part: "another")
    assert saved_answers(SMALL) is None


def test_answers_are_given_though_they_cannot_be_saved(home):
    home.mkdir()
    (home / "cache").write_text("a file in the folder's place")
    assert answers_for(SMALL).ev == study.edge(SMALL)
    assert saved_answers(SMALL) is None


def test_a_reader_never_meets_half_a_file():
    answers_for(SMALL)
    path, parts = on_disk.path_of(SMALL), solving.solve(SMALL)[0]
    whole = path.read_bytes()
    with ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(on_disk.save, path, parts) for _ in range(20)]
        while not all(writer.done() for writer in writers):
            assert path.read_bytes() == whole
    assert {file.suffix for file in path.parent.iterdir()} == {".answers", on_disk.BY_HAND}


def test_the_oldest_tables_make_room(monkeypatch):
    answers_for(SMALL)
    folder = on_disk.path_of(SMALL).parent
    monkeypatch.setattr(cache, "MAX_BYTES", sum(file.stat().st_size for file in folder.iterdir()))
    answers_for(newer := Rules(decks=1, max_hands=1, double_on="none"))
    assert on_disk.path_of(newer).exists()
    assert not on_disk.path_of(SMALL).exists()


def test_the_compact_file_keeps_seven_digits():
    rules = load_table("exposure").rules  # the largest, and a site's first hand may wait for it
    exact, smaller = answers_for(rules), on_disk.compact(rules)
    on_disk.path_of(rules).write_bytes(smaller)
    on_disk._load.cache_clear()
    assert len(smaller) < 1_000_000
    for round in decisions(rules, 40):
        asked = round.hand, round.dealer_shown, round.legal_moves
        kept = saved_answers(rules).move_values(*asked)
        assert kept == pytest.approx(exact.move_values(*asked), rel=1e-7)


def test_a_solved_table_needs_neither_numpy_nor_numba():
    answers_for(Rules())
    script = """
import sys
from upcard.cli.app import build_app
for args in (["edge", "vegas"], ["chart", "vegas"], ["hand", "vegas", "8 8", "A"]):
    sys.argv[1:] = args
    build_app()(args, standalone_mode=False)
sys.exit("numpy" in sys.modules or "numba" in sys.modules)
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0, ran.stderr
    assert "Insurance is worth" in ran.stdout
