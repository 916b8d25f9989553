"""Questions on the chart and on index plays."""

from collections.abc import Callable
from random import Random

from upcard.counting import CardCounter, IndexPlay, signed
from upcard.engine import BadInput, Hand, Move
from upcard.engine.money import DOLLAR
from upcard.game.coach.advice import Decision, explain, price_text
from upcard.game.coach.judge import Judgement
from upcard.game.coach.lookup import Figures, kept_figures
from upcard.game.settings import Settings
from upcard.game.training.question import Mark, Posed, ask_move, move_for, move_question
from upcard.game.training.shoes import felt_for
from upcard.game.training.syllabus import Syllabus, Topic
from upcard.solver.results import TIE
from upcard.strategy.player import Observation

_PRICED_AT = 100 * DOLLAR
_NEAR_SURRENDER = 0.12  # hands this close to being given up are asked too, or every answer is R


def topics_for(drill: str, syllabus: Syllabus) -> list[Topic]:
    """The cells of the chart that a strategy drill asks about."""
    if drill == "surrender":
        return list(filter(_near_surrender, syllabus.topics)) or syllabus.topics
    if drill == "all":
        return syllabus.topics
    kind = "pair" if drill == "pairs" else drill
    return [topic for topic in syllabus.topics if topic.row.kind == kind]


def _hand_for(syllabus: Syllabus, topic: Topic, random: Random) -> tuple[Observation, Figures]:
    """A hand of the cell. If there is one, a hand whose very cards favour the chart's move."""
    hands = syllabus.observations(syllabus.hands[topic.row], topic.column)
    for observation in random.sample(hands, len(hands)):
        figures = kept_figures(syllabus.answers, observation)
        right = syllabus.answers.chart.choose(observation)
        if figures.values[right] >= max(figures.values.values()) - TIE:
            break
    return observation, figures


def chart_question(
    syllabus: Syllabus,
    topic: Topic,
    stand_word: str,
    random: Random,
    record: Callable[[Move | None], object],
) -> Posed:
    """Asks for one cell's move. `record` is given the answer if it is wrong, and else None."""
    observation, figures = _hand_for(syllabus, topic, random)
    decision = Decision(observation, stand_word=stand_word)
    right = syllabus.answers.chart.choose(observation)
    reason = explain(decision, Judgement(right), figures, Settings())

    def mark(key: str) -> Mark:
        made, label = move_for(key), decision.label(right)
        cost = figures.values[right] - figures.values[made]
        record(None if cost < TIE else made)
        if cost < TIE:
            alike = "" if made is right else f" {decision.label(made)} is as good here."
            return Mark(True, f"{label}. {reason}{alike}")
        price = f"Your answer costs {price_text(cost, _PRICED_AT)} on a $100 bet."
        return Mark(False, f"{label}, not {decision.name(made)}. {reason} {price}")

    return Posed(move_question(decision, felt_for(observation, random)), mark)


def index_question(
    syllabus: Syllabus, counter: CardCounter, stand_word: str, random: Random
) -> Posed:
    """Asks for a move at, just below, or a little way from an index that applies here."""
    strategy, count = counter
    for play in random.sample(strategy.indices, len(strategy.indices)):
        true = play.index + random.choice((-3, -2, -1, -1, 0, 0, 1, 2))
        for shown in _decided_by(syllabus, play, random):
            right, deciding = strategy.decide(shown.hand, shown.dealer, shown.legal_moves, true)
            if deciding == play:
                decision = Decision(shown, stand_word=stand_word)
                lead = f"The {count.noun} is {signed(true)}."
                question = move_question(decision, felt_for(shown, random), lead=lead)
                said = f"{decision.label(right)}. {decision.index_words(play)}"
                return ask_move(question, right, said)
    raise BadInput("None of your index plays comes up at this table. Change them in the settings.")


def _decided_by(syllabus: Syllabus, play: IndexPlay, random: Random) -> list[Observation]:
    """Hands that offer both of the play's moves."""
    rules = syllabus.rules
    if not play.row:
        hand = Hand.of(random.randint(2, 10), random.randint(2, 10))
        asked = Observation(rules, hand, Hand.of(1), (Move.INSURE, Move.DECLINE))
        return [asked] if rules.offers_insurance else []
    hands = [
        hand
        for row, examples in syllabus.hands.items()
        if (row.kind, row.hand) == (play.row.kind, play.row.hand)
        for hand in random.sample(examples, len(examples))
    ]
    # Where surrender comes first, a stand index decides only hands of three cards.
    hands += [
        Hand.of(2, hand.values[0] - 2, *hand.values[1:]) for hand in hands if hand.values[0] > 3
    ]
    shown = syllabus.observations(hands, play.upcard)
    return [each for each in shown if {play.move, play.otherwise} <= set(each.legal_moves)]


def _near_surrender(topic: Topic) -> bool:
    """Whether the hand is given up or nearly so, or may be rescued."""
    if Move.SURRENDER not in topic.values:
        return False
    played = max(value for move, value in topic.values.items() if move is not Move.SURRENDER)
    return topic.row.is_doubled or played - topic.values[Move.SURRENDER] < _NEAR_SURRENDER
