"""How a profile has done in each drill. The lobby reads it without loading the trainer."""

from msgspec import Struct, field

from upcard.store import Profile, Store, queries

TOPIC = "scores"
LESSON_STEPS = 11  # the right answers that finish the first lesson
_TIMES_KEPT = 3


class Scores(Struct):
    drills: dict[str, tuple[int, int]] = field(default_factory=dict)  # right answers, questions
    best_times: dict[str, list[float]] = field(default_factory=dict)  # of a countdown, by system

    def add(self, drill: str, right: bool) -> "Scores":
        rights, asked = self.drills.get(drill, (0, 0))
        self.drills[drill] = (rights + right, asked + 1)
        return self

    def add_time(self, system: str, seconds: float) -> "Scores":
        self.best_times[system] = sorted([*self.best_times.get(system, ()), seconds])[:_TIMES_KEPT]
        return self

    def rights(self, drill: str) -> int:
        return self.drills.get(drill, (0, 0))[0]

    def words(self, drill: str, system: str) -> str:
        rights, asked = self.drills.get(drill, (0, 0))
        if not asked or drill in ("lesson", "differences"):
            return ""
        times = self.best_times.get(system) if drill == "countdown" else None
        return f"{rights:,} of {asked:,} right" + (f", best {times[0]:.1f} s" if times else "")

    def time_in_words(self, system: str, seconds: float) -> str:
        """Once it has been added."""
        times = self.best_times[system]
        if seconds == times[0]:
            return f"{seconds:.1f} s is your best time."
        return f"{seconds:.1f} s. Your best: {', '.join(f'{time:.1f}' for time in times)}."


def is_newcomer(store: Store, profile: Profile) -> bool:
    """They have neither played a round nor finished the first lesson."""
    has_learnt = store.note(profile, TOPIC, Scores()).rights("lesson") >= LESSON_STEPS
    return not has_learnt and not queries.count_rounds(store, profile, None)
