"""The checker, with its stand-ins and its memo, held to the plain exhaustive check."""

from random import Random

import pytest
from hypothesis import given, settings

from tests.classes.exhaustive import unlike_hands
from tests.support import any_rules, examples, random_rules
from upcard import Hand, Move, load_table, parse_cards
from upcard.classes import memo
from upcard.classes.cards import card_kinds
from upcard.classes.checker import check_classes
from upcard.classes.refusal import Obstacle
from upcard.classes.table import HandClasses
from upcard.engine import VALUES, card_of
from upcard.engine.payout import exact_bet

SMALL_SHOE = parse_cards("As 3h 3h 7s 7h 7h Kd Qs")

# What a made-up rule may ask of a hand. Its answer is compared with that of a dealt hand.
QUESTIONS = [
    lambda hand: hand.stakes,
    lambda hand: hand.split,
    lambda hand: len(hand.cards),
    lambda hand: hand.values[0],
    lambda hand: hand.values[-1],
    lambda hand: hand.values.count(7),
    lambda hand: hand.cards[-1].rank,
    lambda hand: hand.cards[0].suit,
    lambda hand: len({card.suit for card in hand.cards}),
]


def made_up_condition(random):
    """It holds for one hand that the small shoe can deal, and for those that answer alike."""
    hand = Hand()
    for card in random.sample(SMALL_SHOE, random.randint(3, 4)):
        if hand.add(card).total < 21:
            hand = hand.add(card)
    asked = [lambda each: each.total, *random.sample(QUESTIONS, random.randint(1, 2))]
    return lambda other: all(ask(other) == ask(hand) for ask in asked)


def is_refused(rules):
    try:
        check_classes(rules)
    except Obstacle:
        return True
    return False


@pytest.mark.parametrize("sort", ["pay", "dealer's pay", "move"])
def test_any_made_up_rule_that_the_plain_check_refuses_is_refused(sort, engine):
    refused = 0
    for seed in range(examples(5)):
        holds = made_up_condition(Random(f"{sort} {seed}"))
        if sort == "pay":
            engine.pays_triple_if(lambda hand, dealer, holds=holds: holds(hand))
        elif sort == "move":
            engine.offers(Move.SURRENDER, lambda hand, *_, holds=holds: holds(hand))
        else:
            engine.pays_triple_if(lambda h, dealer, holds=holds: h.total == 18 and holds(dealer))
        rules = engine.rules(max_hands=2)
        if unlike_hands(rules, SMALL_SHOE):
            assert is_refused(rules), seed
            refused += 1
        engine.monkeypatch.undo()
    assert refused >= 2


def test_the_plain_check_passes_every_hand_of_a_whole_deck():
    rules = load_table("vegas", "decks=1 max_hands=1 surrender=true").rules
    deck = [card_of(value) for value in VALUES for _ in range(4)]
    assert unlike_hands(rules, deck, in_every_order=False) is None


@pytest.mark.parametrize("name", ["spanish", "freebet", "exposure", "ti83"])
def test_the_plain_check_passes_the_built_in_tables(name):
    rules = load_table(name, "max_doubles=2").rules
    assert unlike_hands(rules, parse_cards("As 2h 6s 7s 7h 7s 8s Kd")) is None


@settings(max_examples=examples(3))
@given(any_rules(variations=True))
def test_the_engines_own_rules_keep_to_the_classes(rules):
    assert exact_bet(rules) % check_classes(rules).exact_bet == 0  # or a round drops fractions
    kinds = card_kinds(rules)
    assert len(kinds) == (19 if rules.bonus_21 else 10)
    assert sorted(card for kind in kinds for card in kind.cards) == sorted(rules.deck)


def test_the_memo_changes_no_table():
    def tabulated(rules):
        table = HandClasses(rules, 3)
        return table.examples, table.offers, table.after, table.doubled, table.halves, table.dealer

    tables = [random_rules(seed, charlie=0) for seed in range(5)]
    remembered = [tabulated(rules) for rules in tables]
    for rules, expected in zip(tables[1:], remembered[1:], strict=True):
        memo.forget()
        assert tabulated(rules) == expected
