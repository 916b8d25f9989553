"""A simulation's report, as text for 80 columns."""

import textwrap
from collections.abc import Sequence
from math import floor, log10

from upcard.counting import Ramp, signed
from upcard.engine.errors import counted
from upcard.engine.money import DOLLAR, format_money
from upcard.sim.figures import AtCount, Figure, Performance
from upcard.sim.result import Simulation

RARE = 0.002  # counts beyond this share of the rounds are shown together
_WIDTH = 79
_TINY_RISK = 0.001
_PLAYED_BY = {"basic": "the table's basic chart", "own": "your own chart", "player": "your player"}
_ERRORS = "± is one standard error, from batches of whole shoes."
_LUCK = " The luck of the cards is taken out of the means, and left in the deviations."

# A label, the figure, and its form: + for a sign, $ or % for the unit.
_ROWS = (
    ("Units won a round dealt", "ev", "+"),
    ("Standard deviation a round, units", "sd", ""),
    ("Rounds played, of those dealt", "played", "%"),
    ("Average initial bet, units", "average_bet", ""),
    ("Won, of the initial bets", "advantage", "+%"),
    ("Win per 100 rounds dealt", "win_per_100", "+$"),
    ("Win per hour", "win_per_hour", "+$"),
    ("Standard deviation of an hour", "sd_per_hour", "$"),
    ("N0, in rounds dealt", "n0", ""),
    ("Desirability index", "desirability", "+"),
    ("SCORE", "score", ""),
    ("Risk of ruin, playing for ever", "risk_of_ruin", "%"),
)


def sim_text(result: Simulation) -> str:
    title = f"{result.table}: {rounds_of(result)} in {result.seconds:.2f} s, seed {result.seed}"
    setting = [
        textwrap.fill(text, _WIDTH, initial_indent=f"{label:11}", subsequent_indent=" " * 11)
        for label, text in setting_of(result)
    ]
    notes = [_ERRORS + _LUCK * (result.luck is not None), *result.notes, *_on_the_best(result)]
    parts = [[title], setting, _figures(result), _counts(result)]
    parts.append([textwrap.fill(note, _WIDTH) for note in notes])
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def rounds_of(result: Simulation) -> str:
    return counted(result.rounds, "round")


def setting_of(result: Simulation) -> list[tuple[str, str]]:
    """What was simulated, in labelled lines."""
    count, stakes, best = result.count, result.stakes, result.best
    chart = _PLAYED_BY[result.played_by]
    if plays := len(result.indices):
        chart += f", with {counted(plays, 'index play')}"
    lines = [("Strategy", chart)]
    if stakes.spots + result.others > 1:
        own = f"{stakes.spots} spots, with the same bet on each" if stakes.spots > 1 else "1 spot"
        after = f", after {counted(result.others, 'other player')}" * bool(result.others)
        lines.append(("Seats", own + after))
    if count:
        name = count.system.spelled if count.system.name == "own" else count.system.title
        lines.append(("Count", f"{name}; {count.convention}"))
    chosen = f"as your player chose, in units of {dollars(stakes.unit)}"
    lines.append(("Your bets", chosen if result.own_bets else _bets(result.ramp, stakes.unit)))
    if count:
        wanted = f"for a spread of 1 to {(best or result).spread}"
        found = best and f"{_bets(best.ramp, best.unit)}, {wanted}"
        lines.append(
            ("Best ramp", found or f"none can be shown to win, {wanted} within the limits")
        )
    lines.append(
        ("Bankroll", f"{dollars(stakes.bankroll)}, at {stakes.rounds_per_hour:,} rounds an hour")
    )
    return lines


def dollars(amount: float) -> str:
    return format_money(round(amount * DOLLAR))


def with_error(figure: Figure | None, form: str = "") -> str:
    """`+0.0184 ± 0.0004`: to the second digit of the error."""
    if not figure:
        return "none"
    value, error = figure.times(100) if "%" in form else figure
    if not form and value > 1e6:
        return with_error(figure.times(1e-6), "M")
    places = min(8, max(0, 1 - floor(log10(error)))) if error and error > 1e-9 else 2
    if "$" in form:
        places = 2 * (places > 0)
    before, after = "$" * ("$" in form), form.strip("+$")
    sign = "-" if value < 0 else "+" * ("+" in form)
    shown = f"{sign}{before}{abs(value):,.{places}f}{after}"
    if error is None:
        return f"{shown} ± ?"
    least = 10**-places  # an error is never rounded to nothing
    return f"{shown} ± {before}{max(error, least):,.{places}f}{after}" if error > 1e-9 else shown


def count_label(row: AtCount, rows: Sequence[AtCount]) -> str:
    if row.lowest == row.highest:
        return signed(row.lowest)
    if len(rows) == 1:
        return "any"
    return f"≤ {signed(row.highest)}" if row is rows[0] else f"≥ {signed(row.lowest)}"


def _on_the_best(result: Simulation) -> list[str]:
    """Its risk, and what the table's limits did to it."""
    best, (least, most) = result.best, result.limits
    if not best:
        return []
    notes, (ev, sd) = [], (best.figures.ev.value, best.figures.sd.value)
    kelly, top = result.stakes.bankroll * ev / sd**2, max(map(best.ramp.units, result.counts))
    if best.spread < result.spread:
        limits = f"{dollars(least)} to {dollars(most)}"
        notes.append(f"Bets of {limits} leave no room for a spread of 1 to {result.spread}.")
    if kelly < least:
        notes.append(f"The table's minimum of {dollars(least)} is a large unit for this bankroll.")
    elif floor(kelly) * top > most:
        notes.append(f"The table's maximum of {dollars(most)} holds the best ramp's unit down.")
    risk = best.figures.risk_of_ruin.value
    chance = f"{risk:.1%}" if risk >= _TINY_RISK else f"under {_TINY_RISK:.1%}"
    notes.append(f"Playing the best ramp for ever, the risk of losing the bankroll is {chance}.")
    return [" ".join(notes)]


def _bets(ramp: Ramp, unit: float) -> str:
    steps = f'"{ramp}" in units of {dollars(unit)}' if ramp.steps else f"flat, {dollars(unit)}"
    floor = ramp.sit_out_below
    return steps if floor is None else f"{steps}, sitting out below {signed(floor)}"


def _figures(result: Simulation) -> list[str]:
    columns: dict[str, Performance] = {"Your bets": result.figures}
    if result.best:
        columns["Best ramp"] = result.best.figures
    rows = [["", *columns]] if result.best else []
    for label, name, form in _ROWS:
        figures = [getattr(column, name) for column in columns.values()]
        if result.count or result.own_bets or name not in ("played", "average_bet"):
            rows.append([label, *(with_error(figure, form) for figure in figures)])
    return _table(rows)


def _counts(result: Simulation) -> list[str]:
    counts = result.by_count(RARE)
    if not result.count:
        return []
    rows = [[result.count.noun.capitalize(), "Of all rounds", "Won, of the initial bet", "Units"]]
    for row in counts:
        bets = {result.ramp.units(count) for count in range(row.lowest, row.highest + 1)}
        units = " to ".join(f"{float(bet):g}" for bet in sorted({min(bets), max(bets)}))
        frequency, advantage = with_error(row.frequency, "%"), with_error(row.advantage, "+%")
        rows.append([f"{count_label(row, counts):>6}", frequency, advantage, units])
    return _table([row[:-1] for row in rows] if result.own_bets else rows)


def _table(rows: list[list[str]]) -> list[str]:
    """Labels to the left; figures line up on their ±."""
    labels, *others = zip(*rows, strict=True)
    columns = [[label.ljust(max(map(len, labels))) for label in labels]]
    for cells in others:
        values, _, errors = zip(*(cell.partition(" ± ") for cell in cells), strict=True)
        tails = [error and f" ± {error}" for error in errors]
        tail = max(map(len, tails))
        lined = [value + end.ljust(tail) for value, end in zip(values, tails, strict=True)]
        if cells[0][:1].isalpha():  # a heading
            lined[0] = cells[0].center(max(map(len, lined[1:])))
        columns.append([cell.rjust(max(map(len, lined))) for cell in lined])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
