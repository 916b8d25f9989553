"""Questions on the chart and on index plays."""

from collections.abc import Callable
from random import Random

from upcard.counting import Count, IndexPlay, Strategy, signed
from upcard.engine import BadInput, Hand, Move
from upcard.engine.money import DOLLAR
from upcard.game.coach.advice import explain, label_of, name_of, worth
from upcard.game.coach.judge import Ruling
from upcard.game.coach.lookup import Figures, kept_figures
from upcard.game.coach.reasons import matchup
from upcard.game.training.question import Mark, Posed, Question, move_choices, move_for
from upcard.game.training.shoes import felt_for
from upcard.game.training.syllabus import Syllabus, Topic
from upcard.solver.results import TIE
from upcard.strategy.player import Observation

_PRICED_AT = 100 * DOLLAR
_NEAR_SURRENDER = 0.12  # hands this close to being given up are asked too, or every answer is R


def topics_for(drill: str, syllabus: Syllabus) -> list[Topic]:
    if drill == "surrender":
        return list(filter(_near_surrender, syllabus.topics)) or syllabus.topics
    kind = drill.removesuffix("s")
    return [topic for topic in syllabus.topics if kind in ("all", topic.row.kind)]


def example_of(syllabus: Syllabus, topic: Topic, random: Random) -> tuple[Observation, Figures]:
    """A hand of the cell. If there is one, a hand whose very cards favour the chart's move."""
    decisions = syllabus.decisions(syllabus.hands[topic.row], topic.column)
    for decision in random.sample(decisions, len(decisions)):
        figures = kept_figures(syllabus.answers, decision)
        right = syllabus.answers.chart.choose(decision)
        if figures.values[right] >= max(figures.values.values()) - TIE:
            break
    return decision, figures


def chart_question(
    syllabus: Syllabus, topic: Topic, random: Random, record: Callable[[Move | None], object]
) -> Posed:
    decision, figures = example_of(syllabus, topic, random)
    right = syllabus.answers.chart.choose(decision)
    reason = explain(decision, Ruling(right, "chart"), figures)

    def mark(key: str) -> Mark:
        made, label = move_for(key), label_of(decision, right)
        cost = figures.values[right] - figures.values[made]
        record(None if cost < TIE else made)
        if cost < TIE:
            alike = f" {label_of(decision, made)} is as good here." * (made is not right)
            return Mark(True, f"{label}. {reason}{alike}")
        price = f"Your answer costs {worth(cost, _PRICED_AT)} on a $100 bet."
        return Mark(False, f"{label}, not {name_of(decision, made)}. {reason} {price}")

    return Posed(_question(decision, random), mark)


def index_question(syllabus: Syllabus, strategy: Strategy, count: Count, random: Random) -> Posed:
    """At, just below, or a little way from an index that can decide a hand at this table."""
    for play in random.sample(strategy.indices, len(strategy.indices)):
        true = play.index + random.choice((-3, -2, -1, -1, 0, 0, 1, 2))
        for decision in _decided_by(syllabus, play, random):
            right, by = strategy.decide(decision.hand, decision.dealer, decision.legal_moves, true)
            if by == play:
                note = f"The {count.noun} is {signed(true)}."
                said = f"{label_of(decision, right)}. {play}."
                return Posed(_question(decision, random, note), move_marker(right, said))
    raise BadInput("None of your index plays comes up at this table. Change them in the settings.")


def move_marker(right: Move, said: str) -> Callable[[str], Mark]:
    return lambda key: Mark(move_for(key) is right, said)


def move_prompt(decision: Observation) -> str:
    hand, spot = decision.hand, matchup(decision)
    if hand.doubled:
        return f"You doubled, and have {spot}. Stand, or rescue?"
    ask = "Insurance?" if Move.INSURE in decision.legal_moves else "Your move?"
    return f"{'On a free hand, you' if hand.free_split else 'You'} have {spot}. {ask}"


def _decided_by(syllabus: Syllabus, play: IndexPlay, random: Random) -> list[Observation]:
    rules = syllabus.rules
    if not play.row:
        hand = Hand.of(random.randint(2, 10), random.randint(2, 10))
        asked = Observation(rules, hand, Hand.of(1), (Move.INSURE, Move.DECLINE))
        return [asked] * rules.offers_insurance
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
    decisions = syllabus.decisions(hands, play.upcard)
    return [each for each in decisions if {play.move, play.otherwise} <= set(each.legal_moves)]


def _near_surrender(topic: Topic) -> bool:
    others = [value for move, value in topic.values.items() if move is not Move.SURRENDER]
    is_near = max(others) - topic.values.get(Move.SURRENDER, -9) < _NEAR_SURRENDER
    return is_near or topic.row.kind == "rescue"


def _question(decision: Observation, random: Random, note: str = "") -> Question:
    return Question(
        prompt=f"{note} {move_prompt(decision)}".strip(),
        felt=felt_for(decision, random),
        choices=move_choices(decision),
    )
