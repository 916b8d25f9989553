"""From what is typed about a visit to the visit that is saved, with its expected result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from msgspec import json
from msgspec.structs import replace

from upcard.analysis.planning.reading import read_hours
from upcard.analysis.planning.request import BadFields, read_requests
from upcard.engine import BadInput
from upcard.engine.money import in_dollars
from upcard.game.journal.values import MAX_RESULT, DateOrder, read_date, read_result, read_words
from upcard.sheets.reading import names_a_file
from upcard.store.visits import Visit
from upcard.tables import Table, list_tables, load_listed, load_table

T = TypeVar("T")

PLAY_FIELDS = ("bet", "count", "bets", "side", "others", "spots", "rounds_per_hour")
FIELDS = ("date", "table", "hours", "result", "place", "note", *PLAY_FIELDS)
BETTING_FIELDS = {"bet", "count", "bets"}
MAX_PLACE = 80
MAX_NOTE = 500


class VisitDraft(NamedTuple):
    """A visit that has been read. With a `table`, its hourly figures are yet to be worked out."""

    visit: Visit
    table: Table | None


class VisitReader:
    """Reads what is typed about visits. Only with `reads_files` may a table or count be a path."""

    def __init__(self, *, reads_files: bool, overrides: Iterable[str] = ()) -> None:
        self._reads_files, self._overrides = reads_files, overrides
        listed, _ = list_tables()
        # People write a table by its title as often as by its name.
        self._names = {table.title.casefold(): table.name for table in listed}
        self._names |= {table.name.casefold(): table.name for table in listed}
        self._table = cache(self._open_table)

    def read(
        self,
        typed: Mapping[str, str],
        *,
        last: Visit | None = None,
        known: Visit | None = None,
        date_order: DateOrder | None = None,
    ) -> VisitDraft:
        """Reads the `FIELDS`, or raises BadFields with a message for each that cannot be used.

        With no bet and no count, it was played as the `last` visit was, less any side bet at a
        table that has none. If it has the table and the play of a `known` visit, it takes that
        one's figures, whatever the table's file says.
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
        place = read("place", lambda text: read_words(text, "place", MAX_PLACE), "") or ""
        note = read("note", lambda text: read_words(text, "note", MAX_NOTE), "") or ""
        play = {name: given[name] for name in PLAY_FIELDS if name in given}
        if last and not BETTING_FIELDS & play.keys():
            play = last.play | play
        if known and (given.get("table"), play) != (known.table, known.play):
            known = None
        table = None if known else read("table", self._table)
        if table and last and table.name != last.table and not table.side_bets:
            play = {name: play[name] for name in play if name != "side" or name in given}
        problems |= self._problems_with_play(table, play)
        if problems:
            raise BadFields(problems)
        assert day and hours and result is not None
        if known:
            visit = replace(known, date=day, hours=hours, result=result, place=place, note=note)
        else:
            assert table
            visit = Visit(day, table.name, table.title, hours, result, play, 0, 0, place, note)
        return VisitDraft(visit, table)

    def _open_table(self, text: str) -> Table:
        """The table, without its limits: a real one with those rules may have taken any bet."""
        name = self._names.get(text.casefold(), text)
        table = load_table(name, self._overrides) if self._reads_files else load_listed(name)
        house = replace(
            table.house,
            min_bet=1,
            max_bet="none",
            min_side_bet=1,
            max_side_bet=MAX_RESULT,
            whole_dollar_bets=False,
        )
        return replace(table, house=house)

    def _problems_with_play(self, table: Table | None, play: Mapping[str, str]) -> dict[str, str]:
        if table and not self._reads_files and names_a_file(play.get("count", "")):
            return {"count": "Choose one of the built-in counting systems."}
        if not BETTING_FIELDS & play.keys():
            later = "Later visits will take the same, unless you change it."
            return {"bet": f"Say what you bet. {later}"}
        if "count" in play and "bets" not in play:
            return {"bets": "Say what you bet at each count, like 0:25,2:100."}
        try:
            if table:
                read_requests(table, **play)
        except BadFields as error:
            problems = error.problems.items()
            return {name if name in FIELDS else "table": said for name, said in problems}
        return {}


def fields_of(visit: Visit) -> dict[str, str]:
    """The visit as `VisitReader` reads it, for editing."""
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
    drafts: Sequence[VisitDraft], progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Visit]:
    """The visits, each with what an hour of its play brings. This needs the simulator."""
    hourly: dict[tuple[Table, bytes], tuple[float, float]] = {}
    visits = []
    for visit, table in drafts:
        if table:
            from upcard.analysis.planning.planner import hourly_figures

            way = table, json.encode(visit.play)
            if way not in hourly:
                win, sd = hourly_figures(table, **visit.play)
                hourly[way] = float(win), float(sd)
            visit = replace(visit, win_per_hour=hourly[way][0], sd_per_hour=hourly[way][1])
        visits.append(visit)
        progress(len(visits), len(drafts))
    return visits
