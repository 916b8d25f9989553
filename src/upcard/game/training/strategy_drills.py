"""Questions on the chart and on index plays."""

from collections.abc import Callable
from random import Random

from upcard.counting import Count, IndexPlay, Strategy, signed
from upcard.engine import BadInput, Hand, Move
from upcard.engine.money import DOLLAR
from upcard.game.coach.advice import TIE, worth
from upcard.game.coach.decision import Decision
from upcard.game.coach.reasons import why
from upcard.game.training.question import Mark, Posed, Question, move_choices, move_for, spot_felt
from upcard.game.training.syllabus import Syllabus, Topic
from upcard.game.view import words

_PRICED_AT = 100 * DOLLAR
_NEAR_SURRENDER = 0.12  # hands this close to being given up are asked too, or every answer is R


def topics_for(drill: str, syllabus: Syllabus) -> list[Topic]:
    if drill == "surrender":
        return list(filter(_near_surrender, syllabus.topics)) or syllabus.topics
    kind = drill.removesuffix("s")
    return [topic for topic in syllabus.topics if kind in ("all", topic.row.kind)]


def chart_question(
    syllabus: Syllabus, topic: Topic, random: Random, record: Callable[[Move | None], object]
) -> Posed:
    decision = syllabus.decision(random.choice(syllabus.hands[topic.row]), topic.upcard)
    right = syllabus.chart.move(decision.hand, topic.upcard, decision.legal)
    values = {move: topic.values[move] for move in decision.legal}
    reason = why(decision, right, values, syllabus.dealer_busts[topic.upcard])

    def mark(key: str) -> Mark:
        made, label = move_for(key), words.offer(right).label
        is_right = abs(values[right] - values[made]) < TIE
        record(None if is_right else made)
        if is_right:
            alike = f" {words.offer(made).label} is worth the same." * (made is not right)
            return Mark(True, f"{label}. {reason}{alike}")
        price = worth(max(0, values[right] - values[made]), _PRICED_AT)
        said = f"{label}, not {made}. {reason} Your answer costs {price} on a $100 bet."
        return Mark(False, said)

    return Posed(_question(decision, random), mark)


def index_question(syllabus: Syllabus, strategy: Strategy, count: Count, random: Random) -> Posed:
    """At, just below, or a little way from an index that can decide a hand at this table."""
    for play in random.sample(strategy.indices, len(strategy.indices)):
        true = play.index + random.choice((-3, -2, -1, -1, 0, 0, 1, 2))
        for decision in _spots(syllabus, play, random):
            right, by = strategy.decide(decision.hand, play.upcard, decision.legal, true)
            if by == play:
                note = f"The {count.noun} is {signed(true)}."
                said = f"{words.offer(right).label}. {play}."
                return Posed(_question(decision, random, note), _marker(right, said))
    raise BadInput("None of your index plays comes up at this table. Change them in the settings.")


def _marker(right: Move, said: str) -> Callable[[str], Mark]:
    return lambda key: Mark(move_for(key) is right, said)


def _spots(syllabus: Syllabus, play: IndexPlay, random: Random) -> list[Decision]:
    if not play.row:
        asked = (Move.INSURE, Move.DECLINE)
        hand = Hand.of(random.randint(2, 10), random.randint(2, 10))
        return [Decision(syllabus.rules, hand, 1, asked)] * syllabus.rules.offers_insurance
    hands = [
        hand
        for row, examples in syllabus.hands.items()
        if row[:2] == play.row[:2]
        for hand in random.sample(examples, len(examples))
    ]
    # Where surrender comes first, a stand index decides only hands of three cards.
    hands += [
        Hand.of(2, hand.values[0] - 2, *hand.values[1:]) for hand in hands if hand.values[0] > 3
    ]
    spots = [syllabus.decision(hand, play.upcard) for hand in hands]
    return [spot for spot in spots if {play.move, play.otherwise} <= set(spot.legal)]


def _near_surrender(topic: Topic) -> bool:
    others = [value for move, value in topic.values.items() if move is not Move.SURRENDER]
    return max(others) - topic.values.get(Move.SURRENDER, -9) < _NEAR_SURRENDER


def _question(decision: Decision, random: Random, note: str = "") -> Question:
    rules, hand, upcard = decision.rules, decision.hand, decision.upcard
    spot = f"You have {words.total_words(rules, hand)} against {words.an_upcard(upcard)}."
    ask = "Insurance?" if Move.INSURE in decision.legal else "Your move?"
    return Question(
        prompt=" ".join(filter(None, (note, spot, ask))),
        felt=spot_felt(rules, hand, upcard, random),
        choices=move_choices(decision.legal),
    )
