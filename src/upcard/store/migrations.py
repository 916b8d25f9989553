"""Making a new file's tables, and bringing an older file's up to date.

Both run inside the caller's transaction. A migration spells out the shapes of its own day, so that
later changes to the schema or to the saved types cannot change what it does.
"""

from pathlib import Path
from sqlite3 import Connection
from typing import Any

from msgspec import json

_TO_FORMAT_2 = (
    "CREATE TABLE new_profiles ("
    "id INTEGER PRIMARY KEY AUTOINCREMENT, folded TEXT NOT NULL UNIQUE, name TEXT NOT NULL)",
    "INSERT INTO new_profiles SELECT * FROM profiles",
    "DROP TABLE profiles",
    "ALTER TABLE new_profiles RENAME TO profiles",
    "ALTER TABLE rounds ADD COLUMN spots BLOB",
    "ALTER TABLE rounds ADD COLUMN sides BLOB",
    "ALTER TABLE rounds ADD COLUMN side_net TEXT",
)


def _to_format_2(sql: Connection) -> None:
    """Several spots, other players and side bets; profiles that can be deleted."""
    for statement in _TO_FORMAT_2:
        sql.execute(statement)
    _run(sql, "verdicts.sql")
    for seat, body in sql.execute("SELECT id, state FROM seats").fetchall():
        state = json.decode(body, type=dict[str, Any])
        last_bet = state.pop("last_bet", 0)
        state["last_bets"] = [last_bet] if last_bet else []
        if state.get("round"):
            round = dict(state["round"])
            state["round"] = round | {"bets": [round.pop("bet", None)]}
        sql.execute("UPDATE seats SET state = ? WHERE id = ?", [json.encode(state), seat])


def _to_format_3(sql: Connection) -> None:
    """A journal of real visits, and rules that older versions would drop from an open round."""
    _run(sql, "visits.sql")


_MIGRATIONS = (_to_format_2, _to_format_3)
FORMAT = len(_MIGRATIONS) + 1


def create(sql: Connection) -> None:
    for script in ("schema.sql", "verdicts.sql", "visits.sql"):
        _run(sql, script)


def upgrade(sql: Connection, from_format: int) -> None:
    for migrate in _MIGRATIONS[from_format - 1 :]:
        migrate(sql)


def _run(sql: Connection, script: str) -> None:
    """A statement at a time, because `executescript` would commit."""
    for statement in Path(__file__).with_name(script).read_text("utf-8").split(";"):
        sql.execute(statement)
