"""Questions on tags and running counts, dealt from a real shoe and read by the real count."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from random import Random
from string import ascii_lowercase

from upcard.counting import Count, signed
from upcard.engine import Card, Rules
from upcard.engine.cards import DECK
from upcard.game.training.question import Choice, Mark, Posed, Question, typed
from upcard.game.training.shoes import MOST_ON_A_TABLE, dealt_into, full_round
from upcard.game.view import words
from upcard.game.view.felt import paid_felt
from upcard.strategy.player import Player

CARDS_IN_A_RUN = 12
_TAG_KEYS = {-1: "-", 0: "0", 1: "1"}
_HELD_BACK = 3  # from a deck that is counted down, so that the answer cannot be guessed
_GLANCE = 0.4  # of the time that its cards would take one by one


def tag_question(rules: Rules, count: Count, random: Random) -> Posed:
    system, card = count.system, random.choice(rules.deck)
    tags = sorted(set(map(system.tag, DECK)))
    is_simple = all(tag in _TAG_KEYS for tag in tags)
    keys = [_TAG_KEYS[int(tag)] for tag in tags] if is_simple else ascii_lowercase
    choices = dict(zip(keys, tags, strict=False))
    tag = system.tag(card)

    def mark(key: str) -> Mark:
        said = f"The {words.card_name(card)} is {signed(tag)}."
        return Mark(
            choices[key] == tag, said if choices[key] == tag else f"{said} {system.spelled}"
        )

    offered = tuple(Choice(key, signed(tag)) for key, tag in choices.items())
    prompt = f"What is this card's tag in {system.title}?"
    return Posed(Question(prompt=prompt, cards=(card,), choices=offered), mark)


def running_question(
    rules: Rules, count: Count, seconds: float, random: Random, at_once: int = 1
) -> Posed:
    """Twelve cards, or twelve pairs of them."""
    size = CARDS_IN_A_RUN * at_once
    shoe = dealt_into(rules, random, random.randrange(max(1, rules.cut - size)))
    before = count.read(shoe).running
    cards = tuple(shoe.draw() for _ in range(size))
    after = count.read(shoe).running
    groups = (cards[place : place + at_once] for place in range(0, size, at_once))
    tags = " ".join(signed(_total(count, group)) for group in groups)
    question = Question(
        prompt="What is the running count now?",
        note=_start_note(count, before),
        cards=cards,
        cards_at_once=at_once,
        seconds_a_card=seconds,
    )
    return typed(question, after.__eq__, f"It is {signed(after)}: from {signed(before)}, {tags}.")


def countdown_question(rules: Rules, count: Count, random: Random) -> Posed:
    deck = random.sample(rules.deck, len(rules.deck))
    held, cards = deck[:_HELD_BACK], tuple(deck[_HELD_BACK:])
    question = Question(
        prompt="What is the running count?",
        note=f"{count.system.title}, from 0. One deck, with {_HELD_BACK} cards held back.",
        cards=cards,
        against_clock=True,
    )
    total, ranks = _total(count, cards), " ".join(card.rank for card in held)
    return typed(question, total.__eq__, f"It is {signed(total)}. Held back: {ranks}.")


def glance_question(
    rules: Rules, count: Count, player: Player, seconds: float, random: Random
) -> Posed:
    round = None
    while not round:
        shoe = dealt_into(rules, random, random.randrange(max(1, rules.cut - MOST_ON_A_TABLE)))
        before = count.read(shoe).running
        round = full_round(shoe, player)
    spots = [[card for hand in spot.hands for card in hand.cards] for spot in round.spots]
    *seats, dealer = (signed(_total(count, cards)) for cards in (*spots, round.dealer.cards))
    after = before + _total(count, shoe.on_table)
    felt = paid_felt(round)
    question = Question(
        prompt="What is the running count after this round?",
        note=_start_note(count, before),
        felt=felt,
        seconds_shown=ceil(_GLANCE * seconds * len(shoe.on_table)),
    )
    said = (
        f"It is {signed(after)}: from {signed(before)}, "
        f"seats 1 to {len(seats)} add {' '.join(seats)}, and the dealer {dealer}."
    )
    return typed(question, after.__eq__, said, felt)


def _total(count: Count, cards: Iterable[Card]) -> Fraction:
    return sum((count.system.tag(card) for card in cards), Fraction(0))


def _start_note(count: Count, running: Fraction) -> str:
    return f"{count.system.title}. The count starts at {signed(running)}."
