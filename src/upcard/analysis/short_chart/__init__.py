"""A table's chart in a few rules that can be learnt by heart, with their exact cost.

Rules that were found before are read from the disk cache, which needs neither NumPy nor Numba.
"""

from msgspec import Struct, json

from upcard.analysis.short_chart.words import reason_for, sentence_for
from upcard.engine import BadInput, Rules
from upcard.solver.answers import answers_for
from upcard.solver.answers.store import essentials
from upcard.strategy.short_chart import ShortChart, ShortRule
from upcard.system import cache

DEFAULT_RULES = 10
MAX_RULES = 30

HOW_TO_USE = "Follow the first rule that fits and whose move is on offer."
OTHERWISE = "Otherwise, hit."


class WordedRule(Struct, frozen=True):
    rule: ShortRule
    text: str  # "Double hard 10 or 11 against 2 to 9."
    reason: str


class FoundRules(Struct, frozen=True):
    """The best rules that were found for a table, in the order in which they are tried."""

    rules: tuple[WordedRule, ...]
    ev: float  # the exact return from a full shoe, playing by these rules
    chart_ev: float  # and playing by the whole chart

    @property
    def strategy(self) -> ShortChart:
        return ShortChart(tuple(worded.rule for worded in self.rules))


def short_chart_for(rules: Rules, size: int = DEFAULT_RULES) -> FoundRules:
    """The best `size` rules that the search finds, or fewer if more would gain nothing."""
    if rules.exposes_hole_card:
        raise BadInput(
            "With both of the dealer's cards face up, play goes by the dealer's total, and no few "
            "rules about one upcard come near it. Use the whole chart."
        )
    if not 1 <= size <= MAX_RULES:
        raise BadInput(f"A short chart has 1 to {MAX_RULES} rules, not {size}.")
    path = cache.path_for((essentials(rules), size), code="analysis.short_chart", suffix=".short")
    if kept := cache.load(path):
        return json.decode(kept, type=FoundRules)
    found = _find(rules, size)
    cache.save(path, json.encode(found))
    return found


def _find(rules: Rules, size: int) -> FoundRules:
    from upcard.analysis.short_chart.search import best_candidates
    from upcard.solver.study import edge

    answers = answers_for(rules)
    # The search goes by an estimate, so the solver chooses among its best few.
    exact = {chart: edge(rules, chart) for chart in best_candidates(answers, size)}
    best = max(exact, key=exact.__getitem__)
    worded = [
        WordedRule(rule, sentence_for(rule), reason_for(rule, answers)) for rule in best.rules
    ]
    return FoundRules(tuple(worded), exact[best], answers.basic)
