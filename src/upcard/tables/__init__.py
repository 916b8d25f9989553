"""Tables: the built-in TOML files and users' own."""

from upcard.tables.house import House
from upcard.tables.loading import (
    BUILT_IN,
    TableLike,
    list_tables,
    load_listed,
    load_table,
    rules_of,
)
from upcard.tables.table import Table

__all__ = [
    "BUILT_IN",
    "House",
    "Table",
    "TableLike",
    "list_tables",
    "load_listed",
    "load_table",
    "rules_of",
]
