"""A rule's words are one record, and no key can be left out of a table's words."""

import pytest
from msgspec.structs import replace

from upcard import BadInput, Rules, load_table
from upcard.counting import SYSTEMS, i18_suits
from upcard.tables import Table
from upcard.tables.describe import describe, differences, printed_extras, summary
from upcard.tables.rule_words import RULE_WORDS, is_another_game, rule_in_words

# Where every other key has something to change.
BASE = Rules(hole_card="unchecked", surrender=True, charlie=6, free_double=True)
SWITCHES = [key for key in Rules.__struct_fields__ if isinstance(getattr(BASE, key), bool)]


def test_every_rule_has_its_words():
    assert set(RULE_WORDS) == set(Rules.__struct_fields__)


@pytest.mark.parametrize("key", SWITCHES)
def test_each_switch_changes_the_sentences_and_has_a_few_words(key):
    rules = replace(BASE, player_21_wins=key == "bonus_21")
    switched = replace(rules, **{key: not getattr(rules, key)})
    assert describe(load_table(rules)) != describe(load_table(switched))
    assert "" != rule_in_words(key, True) != rule_in_words(key, False) != ""


@pytest.mark.parametrize("key", SWITCHES)
def test_another_game_is_another_game_everywhere(key):
    timex = load_table("ts2068")
    rules = replace(Rules(), player_21_wins=key == "bonus_21")
    try:
        rules = replace(rules, **{key: not getattr(rules, key)})
    except BadInput:
        rules = replace(rules, hole_card="none", **{key: not getattr(rules, key)})
    assert bool(differences(rules)) == (is_another_game(rules) or rules.free_double)
    assert not (is_another_game(rules) and i18_suits(rules, SYSTEMS["hilo"]))
    on_timex = replace(rules, double_on="none", max_hands=1, insurance=False, surrender=False)
    is_vintage = Table("t", on_timex, timex.house).screen == "ts2068"
    assert is_vintage != is_another_game(on_timex)


def test_a_summary_leads_with_what_makes_another_game():
    assert summary(load_table("exposure")).startswith("8 decks, dealer's cards face up, ties lose")


@pytest.mark.parametrize(
    ("allowed", "free", "said"),
    [("9-11", "any", "hard 9-11"), ("10-11", "9-11", "hard 10-11"), ("any", "any", "any total")],
)
def test_the_felt_promises_no_free_double_that_is_not_allowed(allowed, free, said):
    rules = Rules(free_double=True, double_on=allowed, free_double_on=free)
    assert printed_extras(rules) == [f"Free double on {said}"]


def test_the_felt_promises_no_bonus_to_a_doubled_hand():
    bonuses = [line for line in printed_extras(load_table("spanish").rules) if "3:1" in line]
    assert [line.split()[0] for line in bonuses] == ["Undoubled", "Undoubled"]
