"""The groups that tables are listed in. The three machines come first."""

from upcard.tables.loading import BUILT_IN
from upcard.tables.table import Table

GROUPS = MACHINES, CASINO, OTHER_GAMES, YOURS = (
    "Vintage machines",
    "Casino tables",
    "Other games",
    "Your tables",
)


def group_of(table: Table) -> str:
    if table.name not in BUILT_IN:
        return YOURS
    if table.screen != "casino":
        return MACHINES
    return OTHER_GAMES if table.is_variation else CASINO
