"""The trainer: one implementation, which the terminal and the browser only draw."""

from upcard.game.training.drills import DRILLS, Drill
from upcard.game.training.progress import Progress
from upcard.game.training.question import Choice, Mark, Question
from upcard.game.training.trainer import Trainer

__all__ = ["DRILLS", "Choice", "Drill", "Mark", "Progress", "Question", "Trainer"]
