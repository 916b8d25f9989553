"""A table's chart in a few rules that can be learnt by heart, with their exact cost.

Rules that were found before are read from the disk cache, which needs neither NumPy nor Numba.
"""

from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct, json

from upcard.analysis.short_chart import words
from upcard.engine import BadInput, Rules
from upcard.solver.answers.on_disk import with_usual_cut_card
from upcard.strategy.rows import UPCARDS
from upcard.strategy.short_chart import ShortChart, ShortRule
from upcard.system import cache
from upcard.tables import Table

DEFAULT_RULES = 10
MAX_RULES = 30


@dataclass(frozen=True)
class WordedRule(ShortRule):
    text: str  # "Double hard 10 or 11 against 2 to 9."
    reason: str


@dataclass(frozen=True)
class FoundRules(ShortChart):
    """The best rules that were found for a table, in the order in which they are tried."""

    rules: tuple[WordedRule, ...]
    table: Table
    ev: float  # the exact return from a full shoe, playing by these rules
    chart_ev: float  # and playing by the whole chart

    @property
    def heading(self) -> str:
        return words.heading_for(len(self.rules))

    @property
    def lines(self) -> list[tuple[str, str, str]]:
        """The move, the sentence and the reason of each rule, and last of what no rule fits."""
        lines = [(rule.move.value, rule.text, rule.reason) for rule in self.rules]
        return [*lines, ("hit", words.OTHERWISE, words.WHY_OTHERWISE)]

    @property
    def notes(self) -> list[str]:
        return words.notes_for(self.table)

    @property
    def cost(self) -> str:
        """What the rules give up beside the whole chart, in words."""
        return words.cost_in_words(self.ev, self.chart_ev, self.table)


class _Kept(Struct):
    rules: tuple[ShortRule, ...]
    ev: float
    chart_ev: float
    dealer_busts: dict[int, float]  # by upcard


def has_short_chart(rules: Rules) -> bool:
    return not rules.exposes_hole_card


def short_chart_for(table: Table, size: int = DEFAULT_RULES) -> FoundRules:
    """The best `size` rules that the search finds, or fewer if more would gain nothing."""
    if found := kept_short_chart(table, size):
        return found
    kept = _search(table.rules, size)
    cache.save(_path_of(table.rules, size), json.encode(kept))
    return _worded(table, kept)


def kept_short_chart(table: Table, size: int = DEFAULT_RULES) -> FoundRules | None:
    """The rules, if they have been found before. This never needs the solver."""
    if not has_short_chart(table.rules):
        raise BadInput(
            "With both of the dealer's cards face up, play goes by the dealer's total, and no few "
            "rules about one upcard come near it. Use the whole chart."
        )
    if isinstance(size, bool) or not isinstance(size, int) or not 1 <= size <= MAX_RULES:
        raise BadInput(f"A short chart has 1 to {MAX_RULES} rules, not {size!r}.")
    saved = cache.load(_path_of(table.rules, size))
    return _worded(table, json.decode(saved, type=_Kept)) if saved else None


def _path_of(rules: Rules, size: int) -> Path:
    return cache.path_for(
        (with_usual_cut_card(rules), size), code="analysis.short_chart", suffix=".short"
    )


def _search(rules: Rules, size: int) -> _Kept:
    """It asks the solver for just what it needs, as all of a table's answers take far longer."""
    from upcard.analysis.short_chart.search import best_candidates
    from upcard.solver.study import dealer_chances, edge

    # The search goes by an estimate, so the solver chooses among its best few.
    exact = {chart: edge(rules, chart) for chart in best_candidates(rules, size)}
    best = max(exact, key=exact.__getitem__)
    busts = {card: dealer_chances(rules, card, after_peek=True)["bust"] for card in UPCARDS}
    return _Kept(best.rules, exact[best], edge(rules, "basic"), busts)


def _worded(table: Table, kept: _Kept) -> FoundRules:
    rules = tuple(
        WordedRule(
            **vars(rule),
            text=words.sentence_for(rule, table),
            reason=words.reason_for(rule, table.rules, kept.dealer_busts),
        )
        for rule in kept.rules
    )
    return FoundRules(rules, table, kept.ev, kept.chart_ev)
