"""Questions on decks, true counts and bets, read from the discard tray of a real shoe.

Each is asked where the tray leaves no doubt, so that one answer is right.
"""

from collections.abc import Iterator
from itertools import islice
from math import floor
from random import Random

from msgspec.structs import replace

from upcard.counting import MAX_COUNT, Count, Ramp, Reading, signed
from upcard.engine import Rules
from upcard.engine.money import DOLLAR
from upcard.game.training.question import Posed, Question, typed
from upcard.game.training.shoes import dealt_into
from upcard.game.view.model import Amount, Tray

_OFF_THE_MARK = 3  # cards either side of a half deck
_SHOES_FOR_A_BET = 3


def decks_question(rules: Rules, count: Count, random: Random) -> Posed:
    reading = next(_clear_readings(rules, count, random))
    question = Question(
        prompt="How many decks are left to deal, to the nearest half?",
        note=_shoe_note(rules),
        tray=_tray(rules, reading),
    )
    said = f"{reading.unseen} cards are left: call it {_decks(reading)}."
    # A finer estimate is right if it comes to the same half.
    return typed(question, lambda given: abs(given - reading.decks) < 0.25, said)


def true_question(rules: Rules, count: Count, random: Random) -> Posed:
    if not count.is_true:
        return _unbalanced_question(rules, count, random)
    reading = next(_clear_readings(rules, count, random))
    question = Question(
        prompt=f"The running count is {signed(reading.running)}. What is the true count?",
        note=f"{_shoe_note(rules)} Divide by the decks left{_added(count)}, and round down.",
        tray=_tray(rules, reading),
    )
    # The quotient before it is rounded is as good an answer.
    return typed(question, lambda given: floor(given) == reading.true, working(count, reading))


def bet_question(rules: Rules, count: Count, ramp: Ramp, unit: int, random: Random) -> Posed:
    # Most of a shoe calls for the least bet, which would teach little.
    readings = islice(_clear_readings(rules, count, random), _SHOES_FOR_A_BET)
    reading = max(readings, key=lambda reading: reading.true)
    question = Question(
        prompt=f"The running count is {signed(reading.running)}. {how_much(unit)}",
        note=f"{_shoe_note(rules)} {ramp_in_words(ramp, count, unit)}",
        tray=_tray(rules, reading),
    )
    units = ramp.units(reading.true)
    said = f"{working(count, reading)} Your ramp bets {bet_in_words(ramp, reading.true, unit)}."
    return typed(question, units.__eq__, said)


def how_much(unit: int) -> str:
    return f"How many {'dollars' if unit == DOLLAR else 'units'} do you bet?"


def bet_in_words(ramp: Ramp, true: int, unit: int) -> str:
    units = ramp.units(true)
    return Amount.of(int(units * unit)).text if unit == DOLLAR else f"{float(units):g}"


def ramp_in_words(ramp: Ramp, count: Count, unit: int) -> str:
    least = bet_in_words(ramp, -MAX_COUNT, unit)
    steps = [
        f"{bet_in_words(ramp, at, unit)} at {signed(at)}"
        for at, units, _ in ramp.steps
        if at > -MAX_COUNT and units != ramp.units(at - 1)
    ]
    if not steps:
        return f"Your ramp always bets {least}."
    return f"Your ramp: {least}, then by {count.noun}, {', '.join(steps)}."


def working(count: Count, reading: Reading) -> str:
    if not count.is_true:
        return f"{count.system.title} is unbalanced, so it goes by the running count as it stands."
    quotient = f"{signed(reading.running)} over {_decks(reading)}{_added(count)}"
    return f"{quotient}{',' * bool(_added(count))} is a true count of {signed(reading.true)}."


def _unbalanced_question(rules: Rules, count: Count, random: Random) -> Posed:
    """Such a system has no true count. In its place comes a count that starts below zero."""
    decks = rules.shoe_size // len(rules.deck)
    if decks == 1:  # it would start at 0, and the question would hold its answer
        decks = random.choice((2, 4, 6, 8))
    rules = replace(rules, decks=decks)
    start, running = count.running_count((), decks), count.read(dealt_into(rules, random)).running
    question = Question(
        prompt=f"Since the shuffle, the tags add up to {signed(running - start)}. "
        "What is the running count?",
        note=f"{_shoe_note(rules)} {count.system.title} has no true count, nor starts at 0.",
    )
    said = f"With {decks} decks it starts at {signed(start)}, which makes {signed(running)}."
    return typed(question, running.__eq__, said)


def _clear_readings(rules: Rules, count: Count, random: Random) -> Iterator[Reading]:
    """Close to a half deck, where counting the very cards gives the same true count."""
    exact = replace(count, deck_estimate="exact")
    half = len(rules.deck) // 2
    depths = [
        depth
        for depth in range(1, rules.cut)
        if min(depth % half, -depth % half) <= _OFF_THE_MARK and depth < rules.shoe_size - half / 2
    ]
    while True:
        reading = count.read(dealt_into(rules, random, random.choice(depths)))
        if exact.true_count(reading.running, reading.unseen) == reading.true:
            yield reading


def _added(count: Count) -> str:
    """On Spanish decks the tags do not add up to 0, and the true count makes up for it."""
    deck_total = -count.running_count((), 1)
    return f", plus {float(deck_total):g}" if deck_total else ""


def _decks(reading: Reading) -> str:
    return f"{float(reading.decks):g} deck{'s' * (reading.decks != 1)}"


def _shoe_note(rules: Rules) -> str:
    return f"{'An' if rules.decks == 8 else 'A'} {rules.decks}-deck shoe."


def _tray(rules: Rules, reading: Reading) -> Tray:
    size = rules.shoe_size
    return Tray.of(
        size,
        reading.unseen,
        size - reading.unseen,
        rules.cut,
        shuffle_next=False,
        deck=len(rules.deck),
    )
