import gc
import weakref

from upcard import Rules
from upcard.solver.arrays.tabulation import tabulation_of
from upcard.solver.study import edge


def test_a_table_is_let_go_once_enough_others_have_been_solved():
    """A server's solver sees new rules at every tick of the builder."""
    first = Rules(decks=3, blackjack_pays="13:10")
    edge(first, "basic")
    tabulation = weakref.ref(tabulation_of(first))
    for percent in range(20):
        edge(Rules(decks=1, penetration=percent / 100, max_hands=1), "basic")
    gc.collect()
    assert tabulation() is None
