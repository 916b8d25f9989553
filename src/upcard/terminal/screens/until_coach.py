"""Stand-ins until the coach's new interface arrives."""

# ruff: noqa
# mypy: ignore-errors
import upcard.game.training as t

if not hasattr(t, "is_newcomer"):
    from types import SimpleNamespace as N
    from upcard.game.coach.coach import Coach
    from upcard.game.coach.advice import Advice
    from upcard.game.coach.review import Review
    from upcard.game.training.progress import ChartPart

    t.is_newcomer = lambda *a: True
    Coach.pending = lambda s: None
    Coach.steps = lambda s: [
        N(kind=k, text=x) for k, x in (("quiz", s.quiz()), ("count", s.count_line())) if x
    ]
    Advice.basis = "from a full shoe"
    Review.parts = property(lambda r: [r.edge, r.mistakes, r.luck])
    t.Question.cards_at_once = 1
    t.Question.against_clock = False
    t.Question.seconds_shown = 0
    t.Mark.sit_at = ""
    ChartPart.columns = list("23456789TA")
    a = t.Trainer.answer
    t.Trainer.answer = lambda s, n, g, x=None: a(s, n, g)
