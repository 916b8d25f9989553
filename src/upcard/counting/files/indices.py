"""Index plays in a file: writing them, reading them, and checking what they were made for."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import asdict, replace

from upcard.counting.count import Count
from upcard.counting.files.plays import WrittenPlay, plays_of, written_plays
from upcard.counting.files.tags import parse_system
from upcard.counting.indices import GENERATE_THEM, I18, IndexPlay, check_i18, i18_suits, names_i18
from upcard.counting.systems import SYSTEMS, System, system_name
from upcard.engine import BadInput, Rules
from upcard.engine.errors import quoted
from upcard.sheets.numbers import parse_count
from upcard.sheets.reading import Source, name_of, read_sheets_of
from upcard.strategy.policy import Policy
from upcard.strategy.rows import column_label, row_headings
from upcard.system.files import csv_text
from upcard.tables import BUILT_IN, Table, load_table
from upcard.tables.values import as_setting

MAX_PLAYS = 5000

_RUNNING = re.compile(r"(?i)(?<![a-z])(rc|running)(?![a-z])")


def indices_csv(
    plays: Sequence[IndexPlay], count: Count | None = None, table: Table | None = None
) -> str:
    """The plays as CSV. Every line says what it was made for, so that sorting loses nothing."""
    return csv_text(index_lines(plays, count, table))


def index_lines(
    plays: Sequence[IndexPlay], count: Count | None, table: Table | None
) -> list[list[str]]:
    """The cells of the CSV: its headings, and then a line for each play."""
    headings = row_headings(play.row for play in plays if play.row)
    made_for = _made_for(count, table)
    lines = [[*headings, "upcard", "index", "play", "otherwise", *made_for]]
    for row, upcard, index, move, otherwise in plays:
        cells = row.cells if row else {"kind": "insurance"}
        hand = [cells.get(heading, "") for heading in headings]
        lines.append([*hand, column_label(upcard), str(index), move, otherwise, *made_for.values()])
    return lines


def load_indices(
    indices: Source,
    count: Count | None = None,
    rules: Rules | None = None,
    chart: Policy | None = None,
) -> tuple[IndexPlay, ...]:
    """The plays of `i18`, a file, or data. They are refused if they were made for another `count`.

    `chart` is what they depart from. It supplies the other move where only one is written.
    """
    made_for: System | None = getattr(indices, "system", None)  # as generated plays have
    if count and made_for and made_for.for_plays.spelled != count.system.for_plays.spelled:
        raise BadInput(
            f"These plays were made for {made_for.title}, but the count is {count.system.title}. "
            "Choose that count, or give list(plays) to use them anyway."
        )
    plays, written = _plays_or_written(indices)
    if plays == I18:
        check_i18(count.system if count else None, rules)
    plays = plays or _read(written, count, rules or Rules(), chart)
    for play in plays:
        if rules and isinstance(play.upcard, str) != rules.exposes_hole_card:
            shows = "both cards" if rules.exposes_hole_card else "one card"
            raise BadInput(
                f"The index for {play.label} cannot be used here, where the dealer shows {shows}. "
                f"{GENERATE_THEM}."
            )
    return plays


def index_notes(indices: Source, count: Count, rules: Rules) -> list[str]:
    """A sentence for each other table that the plays were made for."""
    plays, written = _plays_or_written(indices)
    if plays == I18 and not i18_suits(rules, count.system):
        return [
            "i18 was made for another table: six decks, and a dealer who peeks and stands on soft "
            f"17. {GENERATE_THEM}."
        ]
    tables = {play.cells.get("table", "") for play in written} - {""}
    return [
        f"The indices were made for another table, {quoted(name.partition(' (')[0])}"
        f"{_rules_in(name)}. {GENERATE_THEM}."
        for name in sorted(tables)[:3]
        if _rules_in(name) != _spelled(rules)
    ]


def _plays_or_written(indices: Source) -> tuple[tuple[IndexPlay, ...], list[WrittenPlay]]:
    """The plays if they are ready to use, or else the lines that they are written on."""
    if isinstance(indices, str | Path):
        if names_i18(indices):
            return I18, []
        if not os.path.exists(indices):  # noqa: PTH110 - Path's raises on a long name
            raise BadInput(
                f"There are no indices {str(indices)[-200:]!r}. Use i18, or the path of a file "
                "such as `upcard indices` writes."
            )
    indices = list(indices) if isinstance(indices, Iterator) else indices
    if isinstance(indices, Collection):
        plays = tuple(play for play in indices if isinstance(play, IndexPlay))
        if len(plays) == len(list(indices)):
            return plays, []
    name = name_of(indices, "The list of indices")
    if written := written_plays(read_sheets_of("indices", indices, name)):
        return (), written
    raise BadInput(f"{name} has no index plays. Add one, like hard,16,T,0,stand,hit")


def _read(
    written: list[WrittenPlay], count: Count | None, rules: Rules, chart: Policy | None
) -> tuple[IndexPlay, ...]:
    plays: dict[object, tuple[IndexPlay, WrittenPlay]] = {}
    read_so_far = 0
    for each in written:
        with each.line.blamed():
            if count:
                _check_count(each.cells, count, rules)
            for play in plays_of(each, rules, chart):
                if count and count.is_true and play.index and _RUNNING.search(each.cells["index"]):
                    raise BadInput(
                        f"This index is a running count, and {count.system.title} goes by the true "
                        "count. Write that, like 0+."
                    )
                read_so_far += 1
                if read_so_far > MAX_PLAYS:
                    raise BadInput(f"There are too many plays: the limit is {MAX_PLAYS:,}.")
                situation = (play.row, play.upcard, play.question)
                first, where = plays.setdefault(situation, (play, each))
                if first != play:
                    line = where.line.named_from(each.line)
                    raise BadInput(f"{line} already has {first}. Keep one.")
    return tuple(play for play, _ in plays.values())


def _check_count(cells: dict[str, str], count: Count, rules: Rules) -> None:
    """Refuses a play that was made for another system, convention or starting count."""
    if system := cells.get("system"):
        named = parse_system(system) if ":" in system else SYSTEMS.get(system_name(system))
        if not named or named.for_plays.spelled != count.system.for_plays.spelled:
            raise BadInput(
                f"This play is for the system {quoted(system)}, but the count is "
                f"{count.system.name}. Choose that count, or empty the column 'system' to use the "
                "plays anyway."
            )
    keys = {key: cells[key].lower() for key in ("deck_estimate", "rounding") if cells.get(key)}
    made = replace(count, **keys)
    if start := cells.get("start_count"):
        made = replace(made, start=parse_count(start))
    elif system:  # a play that records its system would record an unusual start too
        made = replace(made, start=None)
    if made != count and made.convention_at(rules) != count.convention_at(rules):
        options = [f"--{key.replace('_', '-')} {value}" for key, value in keys.items()]
        if not made.is_true:
            options.append(f"--start-count {made.after(rules, ()).running}")
        raise BadInput(
            f"This play goes by the {made.convention_at(rules)}, but the convention in use is the "
            f"{count.convention_at(rules)}. Use {' '.join(options)}, or generate the indices again."
        )


def _made_for(count: Count | None, table: Table | None) -> dict[str, str]:
    """The columns that record what plays were made for."""
    made_for = {}
    if count:
        system = count.system
        made_for["system"] = system.name if system.name in SYSTEMS else system.spelled
        made_for |= {"deck_estimate": count.deck_estimate, "rounding": count.rounding}
        if count.start is not None:
            made_for["start_count"] = str(count.start)
    if table:  # only the letters of its name, which a spreadsheet cannot take for a formula
        name = re.sub(r"^\W+|[^\w .=:-]", "", Path(table.name.split(" ")[0]).name)
        rules = _spelled(table.rules)
        made_for["table"] = name if _rules_in(name) == rules else name + rules
    return made_for


def _spelled(rules: Rules) -> str:
    """The decks and whatever differs from the defaults, in brackets, as for `--set`."""
    usual = asdict(Rules()) | {"decks": None}
    changed = (as_setting(key, each) for key, each in asdict(rules).items() if each != usual[key])
    return f" ({' '.join(changed)})"


def _rules_in(name: str) -> str:
    """The rules that a cell under `table` stands for, as `_spelled` writes them."""
    if name.lower() in BUILT_IN:
        return _spelled(load_table(name.lower()).rules)
    return "".join(name.lower().partition(" (")[1:])[:400]
