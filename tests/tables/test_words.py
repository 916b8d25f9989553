"""A new key cannot be left out of a table's words."""

import pytest
from msgspec.structs import replace

from upcard import Rules
from upcard.tables import table_of
from upcard.tables.describe import describe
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
