"""Spaced repetition: what a player knows of a chart, and what to ask next."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Annotated

from msgspec import Meta, Struct, field

from upcard.engine import Move, Rules
from upcard.engine.keys import keys_of
from upcard.game.training.syllabus import TableMistakes, Topic, topic_name
from upcard.store import Profile, Store
from upcard.strategy.chart import Chart, cell_of
from upcard.strategy.rows import Column, Row

_DAY = 86_400
# A topic climbs one box with each right answer, and falls to box 0 with a wrong one. It comes back
# after this many questions and this many seconds.
_WAITS = ((3, 0), (12, 0), (40, _DAY), (40, 3 * _DAY), (40, 10 * _DAY), (40, 30 * _DAY))
KNOWN_FROM_BOX = 2
# Nobody hits 20, so an error that has not been made is priced no higher than this.
_LIKELY_COST = 0.2
_LEAST_WEIGHT = 1e-6


class Recall(Struct):
    """How well one cell of the chart is known, and when it is next due."""

    box: Annotated[int, Meta(ge=0, lt=len(_WAITS))] = 0
    due_question: int = 0
    due_time: float = 0
    wrong: Move | None = None  # the last answer, if it was wrong
    at_tables: int = 0  # mistakes at the tables that have been fed in

    @property
    def asked_at(self) -> int:
        return self.due_question - _WAITS[self.box][0]


class Memory(Struct):
    """What a profile knows of one chart. Its methods change it, and return it."""

    asked: int = 0
    topics: dict[str, Recall] = field(default_factory=dict)

    def recall(self, row: Row, column: Column) -> Recall | None:
        """How well this cell is known, or None if it has never been asked."""
        return self.topics.get(topic_name(row, column))

    def record(self, name: str, wrong: Move | None, now: float) -> "Memory":
        """Enters an answer on a topic. `wrong` is the move given, unless that was right."""
        is_new = name not in self.topics
        recall = self.topics.setdefault(name, Recall())
        # Cramming earns nothing, and does not put off the next real test.
        is_crammed = not wrong and recall.box >= KNOWN_FROM_BOX and now < recall.due_time
        if wrong:
            recall.box = 0
        elif is_new:
            recall.box = KNOWN_FROM_BOX
        elif not is_crammed:
            recall.box = min(recall.box + 1, len(_WAITS) - 1)
        questions, seconds = _WAITS[recall.box]
        self.asked += 1
        recall.wrong, recall.due_question = wrong, self.asked + questions
        recall.due_time = recall.due_time if is_crammed else now + seconds
        return self

    def feed(self, mistakes: TableMistakes) -> "Memory":
        """Enters mistakes made at the tables. A new one makes its topic due at once."""
        for name, (times, move) in mistakes.items():
            if times > self.topics.get(name, Recall()).at_tables:
                self.topics[name] = Recall(wrong=move, at_tables=times)
        return self

    def pick(self, topics: Sequence[Topic], now: float, random: Random) -> Topic:
        """The next topic: one missed and due; else one new or due; else any but the latest."""
        recalls = [(topic, self.topics.get(topic.name)) for topic in topics]
        due = [(topic, met) for topic, met in recalls if not met or self._is_due(met, now)]
        missed = [(topic, met) for topic, met in due if met and met.box < KNOWN_FROM_BOX]
        rested = [(topic, met) for topic, met in recalls if met and met.due_question <= self.asked]
        oldest_first = sorted(recalls, key=lambda pair: pair[1].asked_at if pair[1] else 0)
        pool = missed or due or rested or oldest_first[: (len(recalls) + 1) // 2]
        return random.choices(pool, [_weight(*pair) for pair in pool])[0][0]

    def _is_due(self, recall: Recall, now: float) -> bool:
        # Days count even if few questions were asked in between.
        return now >= recall.due_time and (
            recall.box >= KNOWN_FROM_BOX or self.asked >= recall.due_question
        )


def load_memory(store: Store, profile: Profile, rules: Rules) -> Memory:
    return store.note(profile, _saved_name(rules), Memory())


def change_memory(
    store: Store, profile: Profile, rules: Rules, change: Callable[[Memory], Memory]
) -> None:
    store.change_note(profile, _saved_name(rules), Memory(), change)


def chart_with(chart: Chart, moves: Mapping[tuple[Row, Column], Move]) -> Chart:
    """The chart with a player's moves in these cells. Where one is not legal, the cell decides."""
    rows = {row: list(cells) for row, cells in chart.rows.items()}
    for (row, column), move in moves.items():
        rows[row][chart.columns.index(column)] = cell_of([move, chart.cell(row, column)[-1]])
    return Chart(rows, chart.columns)


def _saved_name(rules: Rules) -> str:
    """The name that a Memory is saved under. Tables that play alike share one."""
    changes = (
        f"{key.name}={getattr(rules, key.name)}"
        for key in keys_of(Rules).values()
        if getattr(rules, key.name) != key.default and key.name != "penetration"
    )
    return " ".join(["chart", *sorted(changes)])


def _weight(topic: Topic, recall: Recall | None) -> float:
    """How often the hand comes up, times what the error costs."""
    best, *others = sorted(topic.values.values(), reverse=True)
    cost = min(best - others[0], _LIKELY_COST) if others else 0
    if recall and recall.wrong in topic.values:
        cost = best - topic.values[recall.wrong]
    return max(topic.frequency * cost, _LEAST_WEIGHT)
