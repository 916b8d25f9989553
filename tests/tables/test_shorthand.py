from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import upcard
from upcard import BadInput, Rules, load_table
from upcard.tables import BUILT_IN
from upcard.tables.shorthand import shorthand

# One word from each list makes a game. Each comes with the rules that it should give.
CHOICES = [
    [("SD", {"decks": 1}), ("DD", {"decks": 2}), ("6D", {"decks": 6}), ("8D", {"decks": 8})],
    [("H17", {"hit_soft_17": True}), ("S17", {})],
    [("DAS", {}), ("NDAS", {"double_after_split": False})],
    [("", {}), ("RSA", {"resplit_aces": True}), ("NRS", {"max_hands": 2})],
    [("", {}), ("HSA", {"hit_split_aces": True})],
    [("DOA", {}), ("DA2", {}), ("D9", {"double_on": "9-11"}), ("D10", {"double_on": "10-11"})],
    [("", {}), ("3:2", {}), ("6:5", {"blackjack_pays": "6:5"})],
    [("", {}), ("CSM", {"penetration": 0}), ("62.5%", {"penetration": 0.625})],
    [("", {}), ("$25", {}), ("min10 max2,000", {}), ("$7.50-$300", {})],
    [
        ("", {}),
        ("LS", {"surrender": True}),
        ("ENHC OBO", {"hole_card": "none", "original_bets_only": True}),
        ("ENHC ES10", {"hole_card": "none", "surrender": True, "surrender_against_ace": False}),
    ],
]
WORDS = [word for choices in CHOICES for text, _ in choices for word in text.split()]


@given(st.tuples(*map(st.sampled_from, CHOICES)), st.randoms(), st.sampled_from([" ", ",", ", "]))
def test_any_order_case_and_separator_give_one_table(chosen, random, between):
    words = " ".join(text for text, _ in chosen).split()
    table = load_table(" ".join(words))
    assert table.rules == Rules(**{key: value for _, keys in chosen for key, value in keys.items()})
    random.shuffle(words)
    assert load_table(between.join(random.choice([w, w.lower()]) for w in words)) == table
    assert load_table(table.name) == table


@given(st.lists(st.sampled_from([*WORDS, *"$%/:.-,= 059", "min", "D"]) | st.text(max_size=3)))
def test_any_text_is_refused_or_reads_back(pieces):
    for text in ("".join(pieces), " ".join(pieces), "6D H17 DAS " + "".join(pieces)):
        table = None
        with suppress(BadInput):
            table = load_table(text)
        assert not table or load_table(table.name) == table


@pytest.mark.parametrize(
    ("limits", "least", "most"),
    [("", 5, 500), ("$25", 25, 2500), ("max2000", 5, 2000), ("$2,000-$5,000", 2000, 5000)],
)
def test_the_limits_are_playable_and_in_the_title(limits, least, most):
    table = load_table(f"6D H17 DAS {limits}")
    assert table.house.bet_range(10**9) == (least * 100, most * 100)
    assert table.house.min_bet <= table.house.opening_bet <= table.house.starting_cash
    assert table.title == f"6D H17 DAS 75% ${least}-${most}"


def test_the_cut_card_falls_after_exactly_the_decks_named():
    table = load_table("6D S17 DAS 5/6")
    assert (table.rules.cut, table.name) == (5 * 52, "6D S17 DAS 5/6 $5-$500")


@pytest.mark.parametrize("name", BUILT_IN[:7])
def test_a_tables_shorthand_gives_its_rules(name):
    table = load_table(name)
    assert load_table(shorthand(table)).rules == table.rules
    assert "=" not in shorthand(table)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6D H17", "Add DAS or NDAS"),
        ("H17 DAS", "Add the decks"),
        ("6D H17 DAS XYZ", "'XYZ' is not a word"),
        ("6D H17 DAS 5", "single quotes"),
        ("6D H17 DAS 5-000", "single quotes"),
        ("6D H17 S17 DAS", "H17 cannot go with S17"),
        ("6D H17 DAS CSM 75%", "CSM cannot go with 75%"),
        ("6D H17 DAS ENHC LS", "ENHC cannot go with LS"),
        ("6D H17 DAS RSA NRS", "RSA cannot go with NRS"),
        ("6D H17 DAS OBO", "Add ENHC"),
        ("6D H17 DAS ES10", "Add ENHC"),
        ("DD H17 DAS 4.5/6", "4.5/6 is of 6 decks"),
        ("9D H17 DAS", "'9D'"),
        ("6D H17 DAS 95%", "'95%'"),
        ("6D H17 DAS $50-$25", "below the least"),
        ("vgas", "Did you mean vegas"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        load_table(text)


def test_a_file_may_extend_a_game_in_shorthand(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "DD H17 DAS"\nmax_hands = 2')
    assert load_table(tmp_path / "mine.toml").rules == Rules(decks=2, hit_soft_17=True, max_hands=2)


@pytest.mark.parametrize("table", ["vegas", "6D S17 DAS", load_table("vegas"), Rules()])
def test_keys_may_follow_any_kind_of_table(table):
    changed = load_table(table, decks=2, min_bet=25)
    assert (changed.rules, changed.house.min_bet) == (Rules(decks=2), 2500)
    assert changed.name.endswith(" decks=2 min_bet=25")


def test_a_key_like_no_other_points_to_the_list():
    with pytest.raises(BadInput, match=r"^There is no key 'zzz'. `upcard tables --keys` lists"):
        upcard.load_table("vegas", zzz=1)


def test_public_functions_take_keys_as_keywords():
    rules = Rules(decks=2)
    round = upcard.replay("vegas", [10, 9, 1, 10], decks=2)
    assert round == upcard.replay(rules, "T 9 A T")
    assert upcard.replay("6D H17 DAS", "T 9 T T", ["Stand"]).net == 100
    assert upcard.replay("vegas", np.array([10.0, 9, 10, 10]), "stand", bet=np.int64(5)).net == 5
    for bet in 10.5, "10", [500], []:
        with pytest.raises(BadInput, match="whole cents"):
            upcard.replay("vegas", "T 9 T", bet=bet)
    assert upcard.edge(rules, seen=[1, 10]) == upcard.edge(rules, seen="A T")
    assert upcard.edge("vegas", decks=2) == upcard.edge(rules)
    assert upcard.rule_values("vegas", decks=2) == upcard.rule_values(rules)
    assert upcard.hand_values("vegas", "T 6", "T", decks=2) == upcard.hand_values(rules, "T 6", "T")
