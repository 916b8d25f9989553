"""The drill on the chart in ten rules. It leaves what is known of the whole chart as it was."""

from collections import defaultdict
from random import Random

from upcard.analysis.short_chart import FoundRules
from upcard.engine import Move
from upcard.game.coach.advice import Decision
from upcard.game.training.question import Mark, Posed, move_for, move_question
from upcard.game.training.shoes import felt_for
from upcard.game.training.syllabus import Syllabus
from upcard.strategy.player import Observation

_HANDS_WITH_NO_RULE = 3  # in each pass
_ASKED_AGAIN_AFTER = 3  # other hands
_LEAST_FREQUENCY = 1e-6
_FINISHED = "That is every rule. When they come easily, go on to the whole chart."


class RulesDrill:
    """One pass through the rules, in any order. A rule that is missed comes back."""

    def __init__(self, syllabus: Syllabus, found: FoundRules, random: Random) -> None:
        self._chart, self._found, self._random = syllabus.answers.chart, found, random
        # By place in the list of rules: the hands that each decides, and how often they come.
        self._hands: dict[int, dict[Observation, float]] = defaultdict(dict)
        for topic in syllabus.topics:
            if not (topic.row.is_doubled or topic.row.free):
                hand = random.choice(syllabus.hands[topic.row])
                for observation in syllabus.observations([hand], topic.column):
                    frequency = max(topic.frequency, _LEAST_FREQUENCY)
                    self._hands[self._place_of(observation)][observation] = frequency
        self._to_ask: list[int] = []

    def pose(self) -> Posed:
        if not self._to_ask:
            self._to_ask = self._new_pass()
        hands = self._hands[self._to_ask[0]]
        (observation,) = self._random.choices(list(hands), list(hands.values()))
        decision = Decision(observation, stand_word=self._found.table.stand_word)
        left = len(self._to_ask)
        note = "The last hand" if left == 1 else f"{left} hands to go"
        question = move_question(decision, felt_for(observation, self._random), note=note)
        return Posed(question, lambda key: self._mark(decision, move_for(key)))

    def _place_of(self, shown: Observation) -> int:
        """The place of the rule that is followed. "Otherwise, hit" comes after the last."""
        rules = self._found.rules
        rule = self._found.rule_for(shown.hand, shown.dealer, shown.legal_moves)
        return next((place for place, each in enumerate(rules) if each is rule), len(rules))

    def _new_pass(self) -> list[int]:
        places = list(self._hands)
        if (otherwise := len(self._found.rules)) in places:
            places += [otherwise] * (_HANDS_WITH_NO_RULE - 1)
        return self._random.sample(places, len(places))

    def _mark(self, decision: Decision, made: Move) -> Mark:
        """The whole chart's move is never called wrong, but it does not pass the rule."""
        place, observation = self._to_ask.pop(0), decision.observation
        by_rules, by_chart = self._found.choose(observation), self._chart.choose(observation)
        if made is not by_rules:
            self._to_ask.insert(_ASKED_AGAIN_AFTER, place)
        _, text, reason = self._found.lines[place]
        rule = (
            f"Rule {place + 1}: {text}" if place < len(self._found.rules) else "No rule fits: hit."
        )
        if by_chart is by_rules:
            said = f"{rule} {reason}"
        elif made is by_chart:
            said = f"That is the whole chart's move, which the short rules leave out. {rule}"
        else:
            said = f"{rule} Here the whole chart does better: it says {decision.name(by_chart)}."
        if self._to_ask:
            return Mark(made in (by_rules, by_chart), said, stays=True)
        return Mark(True, f"{said} {_FINISHED}", ends=True, next_drill="all")
