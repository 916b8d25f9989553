"""The trainer's menu."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from upcard.analysis.short_chart import has_short_chart
from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted, way_out
from upcard.tables import Table

_AS_IF = "This table has no {}: drilled as if it had."
_LEAST_PENETRATION = 0.4  # that is worth counting


class Drill(Struct, frozen=True):
    name: str
    key: str
    group: Literal["Start here", "Strategy", "Counting"]
    title: str
    blurb: str

    def rules_at(self, rules: Rules) -> tuple[Rules, str]:
        """The table's rules, changed as little as the drill needs, and a note if they are."""
        if self.name == "pairs" and rules.max_hands == 1:
            return replace(rules, max_hands=4), _AS_IF.format("splits")
        if self.name == "surrender" and not rules.surrender:
            return replace(rules, surrender=True), _AS_IF.format("surrender")
        needs_shoe = self.group == "Counting" and self.name not in ("tags", "countdown")
        if needs_shoe and (not rules.shoe_size or rules.penetration < _LEAST_PENETRATION):
            counted = replace(rules, decks=rules.decks if rules.shoe_size else 6, penetration=0.75)
            return counted, _AS_IF.format("deep shoe")
        return rules, ""


DRILLS = (
    Drill("lesson", "l", "Start here", "First lesson", "Learn the game in a few guided hands."),
    Drill("casino", "c", "Start here", "At a real table", "The felt, chips and hand signals."),
    Drill("differences", "d", "Start here", "What differs", "This game beside blackjack."),
    Drill("rules", "n", "Strategy", "Ten rules", "Most of the chart, in a few sentences."),
    Drill("hard", "h", "Strategy", "Hard hands", "No ace, or an ace that counts 1."),
    Drill("soft", "s", "Strategy", "Soft hands", "An ace that counts 11."),
    Drill("pairs", "p", "Strategy", "Pairs", "When to split."),
    Drill("surrender", "r", "Strategy", "Surrender", "When to give up half."),
    Drill("all", "a", "Strategy", "All hands", "The whole chart, costliest gaps first."),
    Drill("tags", "1", "Counting", "Card tags", "What each card adds to the count."),
    Drill("running", "2", "Counting", "Running count", "Keep up as the cards go by."),
    Drill("decks", "3", "Counting", "Decks left", "Read the discard tray."),
    Drill("true", "4", "Counting", "True count", "The running count for each deck left."),
    Drill("bets", "5", "Counting", "Bets", "The bet that your ramp calls for."),
    Drill("indices", "6", "Counting", "Index plays", "When the count changes the move."),
    Drill("countdown", "7", "Counting", "Deck countdown", "One deck, against the clock."),
    Drill("twos", "8", "Counting", "Cards in pairs", "Count two cards at a time."),
    Drill("glance", "9", "Counting", "At a glance", "A full table's round, all at once."),
    Drill("checkout", "0", "Counting", "Check-out", "A whole shoe: plays, counts and bets."),
)


def drills_at(table: Table) -> tuple[Drill, ...]:
    is_offered = {"differences": table.is_variation, "rules": has_short_chart(table.rules)}
    return tuple(drill for drill in DRILLS if is_offered.get(drill.name, True))


def drill_named(name: str, table: Table) -> Drill:
    drills = {drill.name: drill for drill in drills_at(table)}
    if name not in drills:
        raise BadInput(f"There is no drill {quoted(name)} here. {way_out(name, drills)}")
    return drills[name]
