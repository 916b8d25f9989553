"""A side bet's return at each count, in words that the command and the page share."""

from upcard.analysis.side_counts import AtCount, SideBetByCount
from upcard.sheets.numbers import signed

_RAREST_SHOWN = 0.001


def counts_shown(found: SideBetByCount) -> list[AtCount]:
    """The counts that come up often enough to matter, and any from there to the trigger."""
    usual = [at.count for at in found.by_count if at.frequency >= _RAREST_SHOWN]
    if found.trigger is not None:
        usual.append(max(found.trigger, min(usual)))
    return [at for at in found.by_count if min(usual) <= at.count <= max(usual)]


def trigger_in_words(found: SideBetByCount) -> str:
    """Whether the side bet is ever worth making, how often, and what it then returns."""
    if found.trigger is None:
        return "There is no count from which it wins."
    winning = [at for at in found.by_count if at.count >= found.trigger]
    often = sum(at.frequency for at in winning)
    gain = sum(at.frequency * at.ev for at in winning) / often
    return (
        f"It wins from {signed(found.trigger)} up. That is {often:.2%} of rounds, in which it "
        f"returns {gain:+.1%} on average."
    )
