"""The edge of a table that is being built, in words. `ev` is its return by the chart."""

from upcard.engine import BadInput
from upcard.tables import Table

LEAST_SHOWN = 5e-5  # less is written as 0.00%


def whose_edge(ev: float) -> str:
    return "Your edge" if ev > 0 else "House edge"


def change_in_words(table: Table, ev: float, base: Table) -> str:
    """Beside the table that it began as. It needs the solver."""
    from upcard.solver.study import edge

    if table.rules == base.rules:
        return ""
    try:
        gain = ev - edge(base.rules, "basic")
    except BadInput:  # a mix of rules that cannot be solved, and is being put right
        return ""
    if abs(gain) < LEAST_SHOWN:
        return f"Much the same as {base.title}."
    return f"{abs(gain):.2%} {'better' if gain > 0 else 'worse'} for you than {base.title}."
