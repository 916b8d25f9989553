"""Questions on tags and running counts, dealt from a real shoe and read by the real count."""

from collections.abc import Iterable
from math import ceil
from random import Random
from string import ascii_lowercase

from msgspec.structs import replace

from upcard.counting import Count, Reading, System, signed
from upcard.engine import Card, Rules
from upcard.engine.errors import counted
from upcard.game.counter import asks_for_aces
from upcard.game.training.question import Choice, Mark, Posed, Question, ask_number
from upcard.game.training.shoes import MOST_ON_A_TABLE, dealt_into, full_round
from upcard.game.view import words
from upcard.game.view.felt import paid_felt
from upcard.strategy.player import Player

_GROUPS_IN_A_RUN = 12
_TAG_KEYS = {-1: "-", 0: "0", 1: "1"}
_HELD_BACK = 3  # from a deck that is counted down, so that the answer cannot be guessed
_GLANCE = 0.4  # of the time that its cards would take one by one


def tag_question(rules: Rules, count: Count, random: Random) -> Posed:
    system, card = count.system, random.choice(rules.deck)
    tags = sorted(set(map(system.tag, rules.deck)))
    is_simple = all(tag in _TAG_KEYS for tag in tags)
    keys = [_TAG_KEYS[int(tag)] for tag in tags] if is_simple else ascii_lowercase
    tag_of_key = dict(zip(keys, tags, strict=False))
    said = f"The {words.card_name(card)} is {signed(system.tag(card))}."
    if system.per_surplus_ace and card.value == 1:
        said += " It goes in your side count."

    def mark(key: str) -> Mark:
        is_right = tag_of_key[key] == system.tag(card)
        return Mark(is_right, said if is_right else f"{said} {_all_tags(system)}")

    choices = tuple(Choice(key, signed(tag)) for key, tag in tag_of_key.items())
    prompt = f"What is this card's tag in {system.for_plays.title}?"
    return Posed(Question(prompt=prompt, cards=(card,), choices=choices), mark)


def running_question(
    rules: Rules, count: Count, seconds: float, random: Random, at_once: int = 1
) -> Posed:
    """Twelve cards go by, or twelve pairs of them."""
    size = _GROUPS_IN_A_RUN * at_once
    shoe = dealt_into(rules, random, random.randrange(max(1, rules.cut - size)))
    before = count.read(shoe)
    cards = tuple(shoe.draw() for _ in range(size))
    after = before.running + count.system.sum_of(cards)
    groups = (cards[place : place + at_once] for place in range(0, size, at_once))
    question = Question(
        prompt="What is the running count now?",
        note=_start_note(count, before),
        cards=cards,
        cards_at_once=at_once,
        seconds_a_card=seconds,
    )
    if asks_for_aces(count, random):
        return _aces_question(question, cards)
    said = f"It is {signed(after)}: from {signed(before.running)}, {_sums(count, groups)}."
    return ask_number(question, lambda given: given == after, said)


def countdown_question(rules: Rules, count: Count, random: Random) -> Posed:
    deck = random.sample(rules.deck, len(rules.deck))
    held, cards = deck[:_HELD_BACK], tuple(deck[_HELD_BACK:])
    title, total = count.system.for_plays.title, count.system.sum_of(cards)
    question = Question(
        prompt="What is the running count?",
        note=f"{title}, from 0. One deck, with {_HELD_BACK} cards held back.",
        cards=cards,
        against_clock=True,
    )
    said = f"It is {signed(total)}. Held back: {' '.join(map(str, held))}."
    return ask_number(question, lambda given: given == total, said)


def glance_question(
    rules: Rules, count: Count, player: Player, seconds: float, random: Random
) -> Posed:
    """A full table's finished round is shown for a moment."""
    round = None
    while not round:
        shoe = dealt_into(rules, random, random.randrange(max(1, rules.cut - MOST_ON_A_TABLE)))
        before = count.read(shoe)
        round = full_round(shoe, player)
    question = Question(
        prompt="What is the running count after this round?",
        note=_start_note(count, before),
        felt=paid_felt(round),
        seconds_shown=ceil(_GLANCE * seconds * len(shoe.on_table)),
    )
    if asks_for_aces(count, random):
        return _aces_question(question, shoe.on_table)
    seats = [[card for hand in spot.hands for card in hand.cards] for spot in round.spots]
    after = before.running + count.system.sum_of(shoe.on_table)
    said = (
        f"It is {signed(after)}: from {signed(before.running)}, seats 1 to {len(seats)} add "
        f"{_sums(count, seats)}, and the dealer {_sums(count, [round.dealer.cards])}."
    )
    return ask_number(question, lambda given: given == after, said, question.felt)


def _aces_question(question: Question, cards: Iterable[Card]) -> Posed:
    """The same cards with another question. It comes after them, so both counts must be kept."""
    aces = sum(card.value == 1 for card in cards)
    question = replace(question, prompt="How many aces were among those cards?")
    said = f"They held {counted(aces, 'ace')}."
    return ask_number(question, lambda given: given == aces, said, question.felt)


def _sums(count: Count, groups: Iterable[Iterable[Card]]) -> str:
    """What each group of cards adds to the count: `+1 0 -2`."""
    return " ".join(signed(count.system.sum_of(group)) for group in groups)


def _all_tags(system: System) -> str:
    if system.red_sevens:
        return "2 to 6 and a red 7 are +1, tens and aces -1, and the rest 0."
    return system.for_plays.spelled


def _start_note(count: Count, reading: Reading) -> str:
    system = count.system
    aces = " Count the aces too." if system.per_surplus_ace else ""
    return f"{system.for_plays.title}.{aces} The count starts at {signed(reading.running)}."
