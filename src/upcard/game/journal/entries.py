"""From what is typed about a visit to the visit that is saved, with its expected result."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import json
from msgspec.structs import replace

from upcard.analysis.planning.reading import read_hours
from upcard.analysis.planning.request import BadFields, read_requests
from upcard.engine import BadInput
from upcard.engine.money import in_dollars
from upcard.game.journal.values import DateOrder, read_date, read_result, read_words
from upcard.sheets.reading import names_a_file
from upcard.store.visits import Visit
from upcard.tables import Table

T = TypeVar("T")

PLAY_FIELDS = ("bet", "count", "bets", "side", "others", "spots", "rounds_per_hour")
FIELDS = ("date", "table", "hours", "result", "place", "note", *PLAY_FIELDS)
MAX_PLACE = 80
MAX_NOTE = 500

_BETTING = {"bet", "count", "bets"}


class Entry(NamedTuple):
    """A visit that has been read. With a `table`, its hourly figures are yet to be worked out."""

    visit: Visit
    table: Table | None


def read_entry(
    typed: Mapping[str, str],
    open_table: Callable[[str], Table],
    *,
    last: Visit | None = None,
    known: Visit | None = None,
    date_order: DateOrder | None = None,
    reads_files: bool = True,
) -> Entry:
    """Reads the `FIELDS`, or raises BadFields with a message for each that cannot be used.

    With no bet and no count, it was played as the `last` visit was. If it has the table and the
    play of a `known` visit, it takes that one's figures, whatever the table's file now says.
    Only with `reads_files` may the count be the path of a file of tags.
    """
    given = {name: " ".join(text.split()) for name, text in typed.items() if text.strip()}
    problems: dict[str, str] = {}

    def read(name: str, reader: Callable[[str], T], default: str | None = None) -> T | None:
        text = given.get(name, default)
        try:
            if text is None:
                raise BadInput(f"The visit needs its {name}.")
            return reader(text)
        except BadInput as error:
            problems[name] = str(error)
            return None

    day = read("date", lambda text: read_date(text, date_order), "today")
    hours, result = read("hours", read_hours), read("result", read_result)
    place = read("place", lambda text: read_words(text, "place", MAX_PLACE), "")
    note = read("note", lambda text: read_words(text, "note", MAX_NOTE), "")
    play = {name: given[name] for name in PLAY_FIELDS if name in given}
    if last and not _BETTING & play.keys():
        play = last.play | play
    if known and (given.get("table"), play) != (known.table, known.play):
        known = None
    table = None if known else read("table", open_table)
    if table and not reads_files and names_a_file(play.get("count", "")):
        problems["count"] = "Choose one of the built-in counting systems."
    else:
        problems |= _problems_with_play(table, play)
    if problems:
        raise BadFields(problems)
    assert day and hours and result is not None and place is not None and note is not None
    if known:
        changed = replace(known, date=day, hours=hours, result=result, place=place, note=note)
        return Entry(changed, None)
    assert table
    return Entry(Visit(day, table.name, table.title, hours, result, play, 0, 0, place, note), table)


def fields_of(visit: Visit) -> dict[str, str]:
    """The visit as `read_entry` reads it, for editing."""
    return {
        "date": str(visit.date),
        "table": visit.table,
        "hours": f"{visit.hours:.10g}",
        "result": str(in_dollars(visit.result)),
        "place": visit.place,
        "note": visit.note,
        **visit.play,
    }


def with_expectations(
    entries: Sequence[Entry], progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Visit]:
    """The visits, each with what an hour of its play brings. This needs the simulator."""
    hourly: dict[tuple[Table, bytes], tuple[float, float]] = {}
    visits = []
    for visit, table in entries:
        if table:
            from upcard.analysis.planning.planner import hourly_figures

            way = table, json.encode(visit.play)
            if way not in hourly:
                win, sd = hourly_figures(table, **visit.play)
                hourly[way] = float(win), float(sd)
            visit = replace(visit, win_per_hour=hourly[way][0], sd_per_hour=hourly[way][1])
        visits.append(visit)
        progress(len(visits), len(entries))
    return visits


def _problems_with_play(table: Table | None, play: Mapping[str, str]) -> dict[str, str]:
    if not _BETTING & play.keys():
        return {"bet": "Say what you bet. Later visits will take the same, unless you change it."}
    if "count" in play and "bets" not in play:
        return {"bets": "Say what you bet at each count, like 0:25,2:100."}
    try:
        if table:
            read_requests(table, **play)
    except BadFields as error:
        return {name if name in FIELDS else "table": said for name, said in error.problems.items()}
    return {}
