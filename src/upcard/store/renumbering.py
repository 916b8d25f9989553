"""Renumbering restored games, so that a window left open cannot mistake them for the old ones.

A window knows its profile by an id, and what it last saw by a step. A backup uses the same numbers
for other things.
"""

from itertools import count
from sqlite3 import Connection

from upcard.store.profiles import TABLES_BY_PROFILE


def renumber(restored: Connection, replaced: Connection) -> None:
    """A profile keeps the id that its name has now, or else gets one that was never used."""
    ids_now = dict(replaced.execute("SELECT folded, id FROM profiles"))
    last_id = _last_profile_id(replaced)
    unused = count(max(last_id, _last_profile_id(restored)) + 1)
    new_ids = {
        id: ids_now.get(name) or (id if id > last_id else next(unused))
        for name, id in restored.execute("SELECT folded, id FROM profiles").fetchall()
    }
    changes = [(new, old) for old, new in new_ids.items() if new != old]
    (last_step,) = replaced.execute("SELECT coalesce(max(step), 0) FROM seats").fetchone()
    with restored:
        restored.execute("BEGIN")
        for table, column in [("profiles", "id"), *((it, "profile") for it in TABLES_BY_PROFILE)]:
            # By way of negative ids, as two profiles may swap theirs.
            restored.executemany(f"UPDATE {table} SET {column} = -? WHERE {column} = ?", changes)
            restored.execute(f"UPDATE {table} SET {column} = -{column} WHERE {column} < 0")
        restored.execute("DELETE FROM sqlite_sequence WHERE name = 'profiles'")
        restored.execute("INSERT INTO sqlite_sequence VALUES ('profiles', ?)", [next(unused) - 1])
        restored.execute("UPDATE seats SET step = max(step, ?)", [last_step + 1])


def _last_profile_id(sql: Connection) -> int:
    """A deleted profile's counts too."""
    query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'profiles'"
    return int(sql.execute(query).fetchone()[0])
