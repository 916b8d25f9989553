"""Questions on decks, true counts and bets, read from the discard tray of a real shoe.

Each is asked where the tray leaves no doubt, so that one answer is right.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import floor
from random import Random

from msgspec.structs import replace

from upcard.counting import MAX_COUNT, Count, Reading, signed
from upcard.engine import Rules
from upcard.engine.errors import counted
from upcard.engine.money import format_money, parse_money
from upcard.game.counter import Betting, added_to_true, start_of
from upcard.game.training.question import Mark, Posed, Question, ask_number
from upcard.game.training.shoes import dealt_into
from upcard.game.view.model import Tray

_OFF_THE_MARK = 3  # cards either side of a half deck
_SHOES_FOR_A_BET = 3
_NEAR_THE_QUOTIENT = Fraction(1, 10)
_ROUND = {"floor": "round down", "truncate": "drop the fraction", "round": "round to the nearest"}


def decks_question(rules: Rules, random: Random) -> Posed:
    reading = next(_clear_readings(rules, Count().at(rules), random))
    question = Question(
        prompt="How many decks are left to deal, to the nearest half?",
        note=_shoe_note(rules),
        tray=_tray(rules, reading),
    )
    said = f"{reading.unseen} cards are left: call it {counted(float(reading.decks), 'deck')}."
    # A finer estimate is right if it comes to the same half.
    return ask_number(question, lambda given: abs(given - reading.decks) < 0.25, said)


def true_question(rules: Rules, count: Count, random: Random) -> Posed:
    if not count.is_true:
        return _start_question(rules, count, random)
    count = replace(count, system=count.system.for_plays)
    reading = next(_clear_readings(rules, count, random))
    added = added_to_true(count)
    add = f" add {float(added):g} for the missing 10s," if added else ""
    question = Question(
        prompt=f"The running count is {signed(reading.running)}. What is the true count?",
        note=f"{_shoe_note(rules)} Divide by the decks left,{add} and {_ROUND[count.rounding]}.",
        tray=_tray(rules, reading),
    )
    exact_decks = Fraction(reading.unseen, count.deck_size)
    quotients = [reading.running / decks + added for decks in (reading.decks, exact_decks)]

    def is_right(given: Fraction) -> bool:
        """The quotient before it is rounded is as good an answer, to one decimal place."""
        if given.denominator == 1:
            return given == reading.true
        return any(
            abs(given - quotient) < _NEAR_THE_QUOTIENT and floor(given) == floor(quotient)
            for quotient in quotients
        )

    return ask_number(question, is_right, _working(count, reading))


def bet_question(rules: Rules, count: Count, betting: Betting, random: Random) -> Posed:
    # Most of a shoe calls for the least bet, which would teach little.
    readings = list(islice(_clear_readings(rules, count, random), _SHOES_FOR_A_BET))
    reading = max(readings, key=lambda reading: reading.for_bet)
    if betting.ramp.leaves(readings[0].for_bet):
        reading = readings[0]
    lead = f"The running count is {signed(reading.running)}"
    if count.system.per_surplus_ace:
        lead += f", with {counted(reading.aces_seen, 'ace')} seen"
    question = Question(prompt=f"{lead}.", note=_shoe_note(rules), tray=_tray(rules, reading))
    return ask_bet(question, count, betting, reading)


def ask_bet(lead: Question, count: Count, betting: Betting, reading: Reading) -> Posed:
    """Asks for the bet in dollars, after the `lead`'s own prompt and note."""
    bet, lines = betting.at(reading.for_bet), betting.lines()
    ask = f"How many dollars do you bet{' in all' if betting.names_spots else ''}?"
    if not betting.at(-MAX_COUNT).cents:
        ask += " 0 is no bet."
    ramp = ", ".join(f"{amount} at {counts}" for counts, amount in lines)
    notes = [lead.note, f"Your bets: {ramp}." if lines[1:] else f"You always bet {bet}."]
    if added := added_to_true(count):
        notes.insert(1, f"Add {float(added):g} to the true count.")
    question = replace(lead, prompt=f"{lead.prompt} {ask}".strip(), note=" ".join(notes))
    total = bet.cents * bet.spots
    if not total:
        outcome = f"So {bet}."
    elif bet.spots > 1:
        outcome = f"So bet {bet}, or {format_money(total)} in all."
    else:
        outcome = f"So bet {bet}."
    said = f"{_working(count, reading)} {outcome}"
    return Posed(question, lambda text: Mark(parse_money(text) == total, said))


def _working(count: Count, reading: Reading) -> str:
    """How the count that the bet goes by is found."""
    if not count.is_true:
        return f"{count.system.title} goes by the running count, {signed(reading.running)}."
    running, aces = reading.running, ""
    if reading.surplus_aces and (worth := count.system.per_surplus_ace):
        running += worth * reading.surplus_aces
        aces = (
            f"The surplus of aces is {signed(reading.surplus_aces)}, which makes "
            f"{signed(reading.running)} into {signed(running)}. "
        )
    added = added_to_true(count)
    plus = f", plus {float(added):g}," if added else ""
    quotient = f"{signed(running)} over {counted(float(reading.decks), 'deck')}{plus}"
    return f"{aces}{quotient} is a true count of {signed(reading.for_bet)}."


def _start_question(rules: Rules, count: Count, random: Random) -> Posed:
    """An unbalanced system has no true count. It is asked where its running count starts."""
    if not start_of(count, rules):  # the question would hold its own answer
        rules = replace(rules, decks=random.choice((2, 4, 6, 8)))
    start, running = start_of(count, rules), count.read(dealt_into(rules, random)).running
    question = Question(
        prompt=f"Since the shuffle, the tags add up to {signed(running - start)}. "
        "What is the running count?",
        note=f"{_shoe_note(rules)} {count.system.title} has no true count. Mind where it starts.",
    )
    said = f"It starts at {signed(start)}, which makes {signed(running)}."
    return ask_number(question, lambda given: given == running, said)


def _clear_readings(rules: Rules, count: Count, random: Random) -> Iterator[Reading]:
    """Readings near a half deck, where the very cards and the player's own estimate agree too."""
    by_halves, exact = (replace(count, deck_estimate=each) for each in ("half", "exact"))
    half = len(rules.deck) // 2
    depths = [
        depth
        for depth in range(1, rules.cut)
        if min(depth % half, -depth % half) <= _OFF_THE_MARK and depth < rules.shoe_size - half / 2
    ]
    while True:
        shoe = dealt_into(rules, random, random.choice(depths))
        readings = [each.read(shoe) for each in (by_halves, exact, count)]
        if len({(each.true, each.for_bet) for each in readings}) == 1:
            yield readings[0]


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
