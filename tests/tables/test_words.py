"""A new key cannot be left out of a table's words."""

import pytest
from msgspec.structs import replace

from upcard import Rules
from upcard.tables import table_of
from upcard.tables.describe import describe, printed_extras
from upcard.tables.rule_words import rule_in_words

# Where every other key has something to change.
BASE = Rules(hole_card="unchecked", surrender=True, charlie=6, free_double=True)
SWITCHES = [key for key in Rules.__struct_fields__ if isinstance(getattr(BASE, key), bool)]


@pytest.mark.parametrize("key", SWITCHES)
def test_each_switch_changes_the_sentences_and_has_a_few_words(key):
    rules = replace(BASE, player_21_wins=key == "bonus_21")
    switched = replace(rules, **{key: not getattr(rules, key)})
    assert describe(table_of(rules)) != describe(table_of(switched))
    assert "=" not in rule_in_words(key, True) + rule_in_words(key, False)


@pytest.mark.parametrize(
    ("allowed", "free", "said"),
    [("9-11", "any", "hard 9-11"), ("10-11", "9-11", "hard 10-11"), ("any", "any", "any hand")],
)
def test_the_felt_promises_no_free_double_that_is_not_allowed(allowed, free, said):
    rules = Rules(free_double=True, double_on=allowed, free_double_on=free)
    assert printed_extras(rules) == [f"Free double on {said}"]
