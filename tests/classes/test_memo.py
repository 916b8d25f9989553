from upcard import Rules
from upcard.classes.memo import by_keys_read


def test_only_a_key_that_was_read_makes_it_ask_again():
    asked = []

    @by_keys_read
    def against(rules, upcard):
        asked.append(upcard)
        return rules.surrender and (upcard != 1 or rules.surrender_against_ace)

    @by_keys_read
    def both(rules):
        return against(rules, 1), against(rules, 10)

    assert both(Rules()) == both(Rules(decks=1, surrender_against_ace=False)) == (False, False)
    assert both(Rules(surrender=True)) == (True, True)
    assert both(Rules(surrender=True, surrender_against_ace=False)) == (False, True)
    assert both(Rules(surrender=True, decks=2)) == (True, True)
    assert asked == [1, 10, 1, 10, 1]
