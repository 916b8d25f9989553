"""Questions on tags, counts, decks and bets, dealt from a real shoe and read by the real count."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import floor
from random import Random
from string import ascii_lowercase

from msgspec.structs import replace

from upcard.counting import Count, Ramp, Reading, signed
from upcard.counting.numbers import parse_number
from upcard.engine import DECK, Rules, Shoe
from upcard.game.coach.method import Method
from upcard.game.training.question import Choice, Mark, Posed, Question
from upcard.game.view import words
from upcard.game.view.model import Tray

CARDS_IN_A_RUN = 12
_TAG_KEYS = {-1: "-", 0: "0", 1: "1"}


def tag_question(count: Count, random: Random) -> Posed:
    system, card = count.system, random.choice(DECK)
    tags = sorted(set(system.tags))
    is_simple = all(tag in _TAG_KEYS for tag in tags)
    keys = [_TAG_KEYS[int(tag)] for tag in tags] if is_simple else ascii_lowercase
    choices = dict(zip(keys, tags, strict=False))
    tag = system.tag(card.value)

    def mark(key: str) -> Mark:
        said = f"The {words.card_name(card)} is {signed(tag)}."
        return Mark(
            choices[key] == tag, said if choices[key] == tag else f"{said} {system.spelled}"
        )

    offered = tuple(Choice(key, signed(tag)) for key, tag in choices.items())
    prompt = f"What is this card's tag in {system.title}?"
    return Posed(Question(prompt=prompt, cards=(card,), choices=offered), mark)


def running_question(rules: Rules, count: Count, seconds: float, random: Random) -> Posed:
    shoe = _dealt_into(rules, random, spare=CARDS_IN_A_RUN)
    before = count.read(shoe).running
    cards = tuple(shoe.draw() for _ in range(CARDS_IN_A_RUN))
    after = count.read(shoe).running
    tags = " ".join(signed(count.system.tag(card.value)) for card in cards)
    question = Question(
        prompt="What is the running count now?",
        note=f"{count.system.title}. The count starts at {signed(before)}.",
        cards=cards,
        seconds_a_card=seconds,
    )
    return _typed(
        question,
        lambda given: given == after,
        f"It is {signed(after)}: from {signed(before)}, {tags}.",
    )


def decks_question(rules: Rules, count: Count, random: Random) -> Posed:
    reading = count.read(_dealt_into(rules, random))
    fair = [count.decks_left(unseen) for unseen in _near(rules, reading)]
    fair += [Fraction(unseen, len(DECK)) for unseen in _near(rules, reading)]
    question = Question(
        prompt="How many decks are left to deal, to the nearest half?",
        note=_shoe_note(rules),
        tray=_tray(rules, reading),
    )
    said = f"{reading.unseen} cards are left: call it {_decks(reading)}."
    return _typed(question, lambda given: min(fair) <= given <= max(fair), said)


def true_question(rules: Rules, count: Count, random: Random) -> Posed:
    reading = count.read(_dealt_into(rules, random))
    fair = _fair_counts(rules, count, reading)
    asked, how = "What is the true count?", "Divide by the decks left, and round down."
    if not count.system.is_balanced:
        asked, how = "What count do you go by?", f"{count.system.title} is unbalanced."
    question = Question(
        prompt=f"The running count is {signed(reading.running)}. {asked}",
        note=f"{_shoe_note(rules)} {how}",
        tray=_tray(rules, reading),
    )
    # The quotient before it is floored is as good an answer.
    return _typed(question, lambda given: floor(given) in fair, _working(count, reading))


def bet_question(rules: Rules, method: Method, random: Random) -> Posed:
    count, ramp = method.count, method.ramp_at(rules)
    # Most of a shoe calls for the least bet, which would teach little.
    readings = [count.read(_dealt_into(rules, random)) for _ in range(3)]
    reading = max(readings, key=lambda reading: reading.true)
    fair = {ramp.units(true) for true in _fair_counts(rules, count, reading)}
    question = Question(
        prompt=f"The running count is {signed(reading.running)}. How many units do you bet?",
        note=f"{_shoe_note(rules)} Your ramp: {_ramp_in_words(ramp, count)}.",
        tray=_tray(rules, reading),
    )
    said = f"{_working(count, reading)} Your ramp bets {float(ramp.units(reading.true)):g}."
    return _typed(question, fair.__contains__, said)


def _typed(question: Question, accepts: Callable[[Fraction], bool], said: str) -> Posed:
    return Posed(question, lambda text: Mark(accepts(parse_number(text, "a number")), said))


def _dealt_into(rules: Rules, random: Random, spare: int = 0) -> Shoe:
    shoe = Shoe(rules, random)
    shoe.clear_table()
    for _ in range(random.randrange(max(1, rules.cut - spare))):
        shoe.draw()
    return shoe


def _near(rules: Rules, reading: Reading) -> Iterable[int]:
    """Numbers of unseen cards that an eye could not tell from the real one."""
    slack = max(5, rules.shoe_size // 26)
    return range(max(1, reading.unseen - slack), reading.unseen + slack + 1)


def _fair_counts(rules: Rules, count: Count, reading: Reading) -> range:
    """By the usual estimate of the decks left, or by any finer one."""
    counts = [
        way.true_count(reading.running, unseen)
        for way in (count, replace(count, deck_estimate="exact"))
        for unseen in _near(rules, reading)
    ]
    return range(min(counts), max(counts) + 1)


def _working(count: Count, reading: Reading) -> str:
    if not count.system.is_balanced:
        return f"{count.system.title} is unbalanced, so it goes by the running count as it stands."
    return (
        f"{signed(reading.running)} over {_decks(reading)} is a true count of "
        f"{signed(reading.true)}."
    )


def _ramp_in_words(ramp: Ramp, count: Count) -> str:
    steps = ", ".join(f"{float(units):g} at {signed(at)}" for at, units in ramp.steps)
    return f"1 unit, then by {count.noun}, {steps}" if steps else "always 1 unit"


def _decks(reading: Reading) -> str:
    return f"{float(reading.decks):g} deck{'s' * (reading.decks != 1)}"


def _shoe_note(rules: Rules) -> str:
    return f"{'An' if rules.decks == 8 else 'A'} {rules.decks}-deck shoe."


def _tray(rules: Rules, reading: Reading) -> Tray:
    size = rules.shoe_size
    return Tray(size, reading.unseen, size - reading.unseen, rules.cut, shuffle_next=False)
