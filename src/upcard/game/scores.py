"""How a profile has done in each drill. The lobby reads it without loading the trainer."""

from collections.abc import Callable

from msgspec import Struct, field

from upcard.counting import System
from upcard.store import Profile, Store, queries

LESSON_STEPS = 11  # the right answers that finish the first lesson

_TOPIC = "scores"
_TIMES_KEPT = 3
_COUNTS_KEPT = 200


class Scores(Struct):
    """A profile's scores. Times and passes are filed by a system's tags, not by its name."""

    drills: dict[str, tuple[int, int]] = field(default_factory=dict)  # right answers, questions
    best_times: dict[str, list[float]] = field(default_factory=dict)  # of the deck countdown
    passes: dict[str, int] = field(default_factory=dict)  # of the check-out
    # The latest running counts given in check-outs and quizzes: the rounds that each had to be
    # kept for, and whether it was right.
    counts: list[tuple[int, bool]] = field(default_factory=list)

    def add(self, drill: str, is_right: bool) -> None:
        rights, asked = self.drills.get(drill, (0, 0))
        self.drills[drill] = (rights + 1 if is_right else rights, asked + 1)

    def add_time(self, system: System, seconds: float) -> None:
        self.best_times[system.spelled] = sorted([*self.times(system), seconds])[:_TIMES_KEPT]

    def add_pass(self, system: System) -> None:
        self.passes[system.spelled] = self.passes.get(system.spelled, 0) + 1

    def add_count(self, rounds: int, is_right: bool) -> None:
        self.counts = [*self.counts, (rounds, is_right)][-_COUNTS_KEPT:]

    def times(self, system: System) -> list[float]:
        """The best times of the deck countdown with this system, the best first."""
        return self.best_times.get(system.spelled, [])

    def rights(self, drill: str) -> int:
        return self.drills.get(drill, (0, 0))[0]

    def words(self, drill: str, system: System) -> str:
        """A drill's score, such as `3 of 4 right, best 31.5 s`. Lessons have none."""
        rights, asked = self.drills.get(drill, (0, 0))
        if not asked or drill in ("lesson", "casino", "differences"):
            return ""
        score = f"{rights:,} of {asked:,} right"
        if drill == "countdown" and (times := self.times(system)):
            return f"{score}, best {times[0]:.1f} s"
        if drill == "checkout" and (passes := self.passes.get(system.spelled)):
            return f"passed {passes}×, {score}"
        return score


def load_scores(store: Store, profile: Profile) -> Scores:
    return store.note(profile, _TOPIC, Scores())


def change_scores(store: Store, profile: Profile, change: Callable[[Scores], None]) -> Scores:
    """Saves the scores as `change` leaves them, and returns them."""

    def changed(scores: Scores) -> Scores:
        change(scores)
        return scores

    return store.change_note(profile, _TOPIC, Scores(), changed)


def is_newcomer(store: Store, profile: Profile) -> bool:
    """Whether the player has neither played a round nor finished the first lesson."""
    has_learnt = load_scores(store, profile).rights("lesson") >= LESSON_STEPS
    return not has_learnt and not queries.count_rounds(store, profile, None)
