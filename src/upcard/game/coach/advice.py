"""The coach during a round: hints, and what is said of a move."""

from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec import Struct

from upcard.counting import Count, IndexPlay, signed
from upcard.engine import BadInput, Move
from upcard.engine.money import DOLLAR
from upcard.game.coach.judge import Judgement, cost_of, judge
from upcard.game.coach.lookup import Basis, Figures, Lookup
from upcard.game.coach.reasons import insurance_reason, matchup, why
from upcard.game.counter import count_of, notes_on_plays, with_added
from upcard.game.settings import Settings
from upcard.game.view import words
from upcard.game.view.model import Amount
from upcard.solver.results import TIE, best_move
from upcard.strategy.player import Observation
from upcard.strategy.reasons import sentence

_GERUNDS = {
    "hit": "hitting",
    "stand": "standing",
    "stop": "stopping",
    "double": "doubling",
    "redouble": "redoubling",
    "split": "splitting",
    "surrender": "surrendering",
    "rescue": "rescuing",
    "insure": "insuring",
    "decline": "declining",
}


class Worth(Struct, frozen=True):
    """What a move or a side bet wins on average."""

    move: Move | None  # None for a side bet
    label: str
    value: float  # as a share of the bet, or of the side bet's stake
    text: str  # the value as it is shown: "-$5.40"
    side_bet: str = ""  # the name of the side bet, if it is one


class Advice(Struct, frozen=True):
    """A hint. Its `basis` is shown with the values, so the reason does not repeat it."""

    move: Move | None  # None between rounds
    headline: str
    why: str
    values: tuple[Worth, ...] = ()  # the advised move first
    basis: Basis = Basis.ANY_SHOE


class CoachStep(Struct, frozen=True):
    """One thing that the coach says unasked."""

    kind: Literal["mistake", "note", "count", "quiz"]
    text: str


class Decision(NamedTuple):
    """A decision, and how the coach speaks of its moves and its money."""

    observation: Observation
    bet: int | None = None  # cents; None at a table without money
    stand_word: str = "stand"  # the Timex calls it "stop"

    def label(self, move: Move) -> str:
        """The move as its button names it, such as `Free double`."""
        if move is Move.STAND:
            return self.stand_word.capitalize()
        return words.move_label(self.observation.rules, self.observation.hand, move)

    def name(self, move: Move) -> str:
        """The move as a sentence names it."""
        is_doubled = self.observation.hand.doubled
        return words.move_name(move, is_doubled=is_doubled, stand_word=self.stand_word)

    def gerund(self, move: Move) -> str:
        """The move as the subject or object of a sentence, such as `standing`."""
        return _GERUNDS[self.name(move)]

    def index_words(self, play: IndexPlay) -> str:
        """An index play as a sentence: `16 v T: stand at 0 or more, else hit.`"""
        move, otherwise = self.name(play.move), self.name(play.otherwise)
        return sentence(f"{play.label}: {move} at {signed(play.index)} or more, else {otherwise}")

    def index_reason(self, play: IndexPlay, count: Count) -> str:
        """The count of the cards seen, and the index play that it decides."""
        true = count.after(self.observation.rules, self.observation.seen).true
        return f"The {count.noun} is {with_added(count, true)}. {self.index_words(play)}"


def advise(lookup: Lookup, decision: Decision, settings: Settings) -> Advice:
    """A hint: the judge's move, the reason, and each move's value."""
    observation = decision.observation
    judgement = judge(lookup, observation, settings)
    exact = None if judgement.judge == "chart" else lookup.cards_seen(observation)
    figures = exact or lookup.full_shoe(observation)
    reasons = [explain(decision, judgement, figures, settings)]
    if judgement.play:
        reasons += notes_on_plays(settings, observation.rules)
    if settings.judge == "perfect" and judgement.judge == "chart":
        reasons.append("Too few cards are left for perfect play, so this is the chart's move.")
    values = figures.values
    worths = tuple(
        Worth(move, decision.label(move), values[move], gain_text(values[move], decision.bet))
        for move in sorted(values, key=lambda move: (move is not judgement.move, -values[move]))
    )
    headline = decision.label(judgement.move)
    return Advice(judgement.move, headline, " ".join(reasons), worths, figures.basis)


def criticise(
    lookup: Lookup, decision: Decision, settings: Settings, made: Move
) -> list[CoachStep]:
    """What the coach says of a move: nothing, if the judge called for it or it is as good."""
    observation = decision.observation
    judgement = judge(lookup, observation, settings)
    if made is judgement.move:
        return []
    cost, figures = cost_of(lookup, observation, judgement, made)
    if abs(cost) < TIE:
        return []
    price = f"{price_text(abs(cost), decision.bet)} {figures.basis}".strip()
    where = "on insurance" if Move.INSURE in figures.values else f"with {matchup(observation)}"
    guide = "your indices" if judgement.play else "the chart"
    departure = f"{where.capitalize()}, {decision.gerund(made)} was off {guide}"
    if cost < 0:
        better = f"better than {decision.gerund(judgement.move)} by {price}"
        return [CoachStep("note", f"{departure}, but {better}.")]
    index = _index_calling_for(made, lookup, decision, settings)
    if index and settings.plays_indices:
        return [CoachStep("note", f"{departure}, but the count calls for it. {index}")]
    if index:
        reason = f"The count calls for {decision.gerund(made)}, but the cards seen do not. {index}"
    else:
        reason = explain(decision, judgement, figures, settings)
    play = f"the play was {decision.name(judgement.move)}, not {decision.name(made)}"
    return [CoachStep("mistake", f"Mistake: {where}, {play}. It cost {price}. {reason}")]


def explain(decision: Decision, judgement: Judgement, figures: Figures, settings: Settings) -> str:
    """Why the judge calls for its move. If the figures favour another, it says so."""
    observation, move, best = decision.observation, judgement.move, best_move(figures.values)
    is_best = figures.values[best] <= figures.values[move] + TIE
    cards = "the cards seen" if figures.basis is Basis.CARDS_SEEN else "these very cards"
    favour = f"{cards} favour {decision.gerund(best)}"
    if judgement.play:
        index = decision.index_reason(judgement.play, count_of(settings, observation.rules))
        return index if is_best or figures.basis is Basis.FULL_SHOE else f"{index} But {favour}."
    if is_best:
        return why(observation, move, figures)
    if move is Move.DECLINE:
        return f"{insurance_reason(observation)} The chart never insures, but {favour}."
    by_chart = f"The chart goes by the total and says {decision.name(move)}, but {favour}."
    return f"No index applies. {by_chart}" if judgement.judge == "count" else by_chart


def gain_text(value: float, bet: int | None) -> str:
    """What is won, with its sign: `-$5.40`, or without money, `-0.540` of a bet."""
    if bet is None:
        return f"{value:+z.3f}"
    return _to_the_cent(round(Fraction(value) * bet), signed=True)


def price_text(value: float, bet: int | None) -> str:
    """What something costs, for a sentence: `$5.40`, or without money, `0.540 bets`."""
    if bet is None:
        return f"{value:.3f} bets" if round(value, 3) else "under 0.001 bets"
    cents = round(Fraction(value) * bet)
    return _to_the_cent(cents, signed=False) if cents else "under a cent"


def _to_the_cent(cents: int, *, signed: bool) -> str:
    text = Amount.of(cents, signed=signed).text
    is_round_sum = cents % DOLLAR == 0 and abs(cents) < 10**6 * DOLLAR
    return f"{text}.00" if is_round_sum else text


def _index_calling_for(made: Move, lookup: Lookup, decision: Decision, settings: Settings) -> str:
    """The index play that calls for the move, in words, if the player keeps a count and has one."""
    observation = decision.observation
    if not (settings.keeps_count and observation.rules.shoe_size):
        return ""
    try:
        counter = lookup.counter(observation.rules, settings)
    except BadInput:  # their index plays do not suit this table
        return ""
    move, play = counter.decide(observation)
    return decision.index_reason(play, counter.count) if play and move is made else ""
