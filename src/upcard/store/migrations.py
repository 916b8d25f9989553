"""Making a new file's tables, and bringing an older file's up to date.

Both run inside the caller's transaction. A migration spells out the shapes of its own day, so that
later changes to the schema or to the saved types cannot change what it does.
"""

import re
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from msgspec import convert, json

from upcard.engine import BadInput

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
    """Adds several spots, other players, side bets, and profiles that can be deleted."""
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
    """Adds the journal of real visits, and files best times and sums anew.

    An open round may now also hold rules that older versions would drop.
    """
    _run(sql, "visits.sql")
    _file_best_times_by_tags(sql)
    _set_apart_sums_without_money(sql)
    _keep_own_tables_from_new_namesakes(sql)


def _file_best_times_by_tags(sql: Connection) -> None:
    """Best times were filed under the text typed, so that "Hi-Lo" and "hilo" each had their own."""
    from upcard.counting import parse_system

    rows = sql.execute("SELECT profile, body FROM notes WHERE topic = 'scores'").fetchall()
    for profile, body in rows:
        scores, merged = json.decode(body, type=dict[str, Any]), dict[str, list[float]]()
        for system, times in convert(scores.get("best_times", {}), dict[str, list[float]]).items():
            with suppress(BadInput):  # what cannot be read stays under its own text
                system = parse_system(system).spelled
            merged[system] = sorted([*merged.get(system, ()), *times])
        sql.execute(
            "UPDATE notes SET body = ? WHERE profile = ? AND topic = 'scores'",
            [json.encode(scores | {"best_times": merged}), profile],
        )


def _set_apart_sums_without_money(sql: Connection) -> None:
    """The review's sums of rounds without money are now filed under rules that say so."""
    for seat, rules, body in sql.execute(
        "SELECT seat, rules, body FROM sums JOIN rules ON id = rules WHERE NOT EXISTS (SELECT 1 "
        "FROM rounds WHERE rounds.seat = sums.seat AND rounds.rules = sums.rules AND cash NOTNULL)"
    ).fetchall():
        body = json.encode(json.decode(body, type=dict[str, Any]) | {"money": False})
        sql.execute("INSERT OR IGNORE INTO rules VALUES (NULL, ?)", [body])
        for table in ("sums", "decisions", "verdicts", "unvalued"):
            sql.execute(
                f"UPDATE {table} SET rules = (SELECT id FROM rules WHERE body = ?) "
                "WHERE seat = ? AND rules = ?",
                [body, seat, rules],
            )


def _keep_own_tables_from_new_namesakes(sql: Connection) -> None:
    """`strip` and `shoe` are now built in, so a user's tables of those names go by their files."""
    for seat, name in sql.execute("SELECT id, table_name FROM seats").fetchall():
        if changed := re.fullmatch(r"(strip|shoe)( \w+=.*)?", name):  # such as `shoe decks=2`
            sql.execute(
                "UPDATE OR IGNORE seats SET table_name = ? WHERE id = ?",
                [changed.expand(r"\1.toml\2"), seat],
            )


_MIGRATIONS = (_to_format_2, _to_format_3)
FORMAT = len(_MIGRATIONS) + 1


def create(sql: Connection) -> None:
    for script in ("schema.sql", "verdicts.sql", "visits.sql"):
        _run(sql, script)


def upgrade(sql: Connection, from_format: int) -> None:
    for migrate in _MIGRATIONS[from_format - 1 :]:
        migrate(sql)


def _run(sql: Connection, script: str) -> None:
    """Runs a script a statement at a time, because `executescript` would commit."""
    for statement in Path(__file__).with_name(script).read_text("utf-8").split(";"):
        sql.execute(statement)
