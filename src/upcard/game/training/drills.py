"""The trainer's menu."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from upcard.engine import Rules


class Drill(Struct, frozen=True):
    name: str
    key: str
    group: Literal["Start here", "Strategy", "Counting"]
    title: str
    blurb: str

    def rules_at(self, rules: Rules) -> tuple[Rules, str]:
        """The table's rules, changed as little as the drill needs, and a note if they are."""
        if self.name == "pairs" and rules.max_hands == 1:
            return replace(rules, max_hands=4), "This table has no splits: drilled as if it had."
        if self.name == "surrender" and not rules.surrender:
            return replace(
                rules, surrender=True
            ), "This table has no surrender: drilled as if it had."
        if self.group == "Counting" and (not rules.shoe_size or rules.penetration < 0.4):
            counted = replace(rules, decks=rules.shoe_size // 52 or 6, penetration=0.75)
            return counted, "This table has no deep shoe: drilled as if it had."
        return rules, ""


DRILLS = (
    Drill("lesson", "l", "Start here", "First lesson", "Learn the game in a few guided hands."),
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
)
