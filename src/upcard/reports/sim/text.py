"""A simulation's report, as text for 80 columns."""

import textwrap
from collections.abc import Sequence
from math import ceil, floor, log10

from upcard.counting import Ramp, signed
from upcard.engine.errors import counted
from upcard.reports.columns import WIDTH, lined_up
from upcard.sim.figures import AtCount, Figure, Performance
from upcard.sim.money import bet_limits, limits_in_words, money
from upcard.sim.options import SURE
from upcard.sim.result import Simulation
from upcard.strategy.chart import Chart

RARE = 0.002  # counts beyond this share of the rounds are shown together
_LONG_RAMP = 60  # characters; a longer one gets spaces, so that a line breaks between its steps
_TINY_RISK = 0.001
_EXACT = 1e-9  # an error this small is only that of floating point
_FROM_THE_WIN = ("n0", "score", "risk_of_ruin")  # a small error in it is a large one in these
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
    rounds = counted(result.rounds, "round")
    title = f"{result.table.name}: {rounds} in {result.seconds:.2f} s, seed {result.seed}"
    setting = [
        textwrap.fill(text, WIDTH, initial_indent=f"{label:11}", subsequent_indent=" " * 11)
        for label, text in setting_of(result)
    ]
    errors = _ERRORS if result.luck is None else _ERRORS + _LUCK
    notes = [errors, *result.notes, *_on_the_best(result)]
    parts = [[title], setting, _figures(result), _counts(result)]
    parts.append([textwrap.fill(note, WIDTH) for note in notes])
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def setting_of(result: Simulation) -> list[tuple[str, str]]:
    """What was simulated, in labelled lines."""
    count, best = result.count, result.best
    chart = _PLAYED_BY[result.played_by]
    own = result.game.strategy.chart if result.game and result.played_by == "own" else None
    if isinstance(own, Chart):
        chart += f" of {len(own.rows) * len(own.columns):,} plays"
    if plays := len(result.indices):
        chart += f", with {counted(plays, 'index play')}"
    lines = [("Strategy", chart)]
    if max(result.spots_by_count) + result.others > 1:
        lines.append(("Seats", _seats(result)))
    if count:
        name = count.system.spelled if count.system.name == "own" else count.system.title
        errors = f"; wrong after {result.miscounts:g} rounds in 100" if result.miscounts else ""
        lines.append(("Count", f"{name}; {count.convention_at(result.rules)}{errors}"))
    if result.own_bets:
        unit = f", in units of {money(result.unit)}" if result.unit else ""
        lines.append(("Your bets", f"as your player chose{unit}"))
    else:
        lines.append(("Your bets", _bets(result.ramp, result.unit)))
    if (leave_below := result.ramp.leave_below) is not None:
        walk, share = counted(result.ramp.walk, "round"), result.rounds_walked / result.rounds
        text = f"below {signed(leave_below)}, for a fresh shoe {walk} away"
        lines.append(("Leaving", f"{text}; {share:.1%} of the rounds go by on the way"))
    if count:
        wanted = f"for a spread of 1 to {(best or result).spread}"
        found = f"none can be shown to win, {wanted} within the limits"
        lines.append(("Best ramp", f"{_bets(best.ramp, best.unit)}, {wanted}" if best else found))
    pace = f"at {result.rounds_per_hour:,} rounds an hour"
    if len(set(result.spots_by_count)) > 1:
        pace += f" with {counted(min(result.spots_by_count), 'spot')}"
    lines.append(("Bankroll", f"{money(result.bankroll)}, {pace}"))
    return lines


def with_error(figure: Figure | None, form: str = "") -> str:
    """A figure to the second digit of its error, like `+0.0184 ± 0.0004`.

    The `form` has + for a sign, and $, % or M (for millions) for the unit.
    """
    if not figure:
        return "none"
    if not form and figure.value > 1e6:
        return with_error(figure.times(1e-6), "M")
    value, error = figure.times(100) if "%" in form else figure
    places = 2
    if error and error > _EXACT:
        places = min(8, max(0, 1 - floor(log10(error))))
    if "$" in form and places:
        places = 2

    def written(amount: float) -> str:
        return f"{'$' if '$' in form else ''}{amount:,.{places}f}{form.strip('+$')}"

    plus = "+" if "+" in form else ""
    shown = ("-" if value < 0 else plus) + written(abs(value))
    if error is None:
        return f"{shown} ± ?"
    if error <= _EXACT:
        return shown
    return f"{shown} ± {written(max(error, 10**-places))}"  # it is never rounded to nothing


def count_label(row: AtCount, rows: Sequence[AtCount]) -> str:
    if row.lowest == row.highest:
        return signed(row.lowest)
    if len(rows) == 1:
        return "any"
    return f"≤ {signed(row.highest)}" if row is rows[0] else f"≥ {signed(row.lowest)}"


def _on_the_best(result: Simulation) -> list[str]:
    """A note on the best ramp's risk, and on what the table's limits did to it."""
    best, (least, most) = result.best, bet_limits(result.table.house)
    if not best or not best.figures.risk_of_ruin:
        return []
    notes, top = [], max(map(best.ramp.units, result.counts))
    if best.spread < result.spread:
        limits = limits_in_words(result.table.house)
        notes.append(f"Bets of {limits} leave no room for a spread of 1 to {result.spread}.")
    if best.kelly < least:
        notes.append(f"The table's minimum of {money(least)} is a large unit for this bankroll.")
    elif floor(best.kelly) * top > most:
        notes.append(f"The table's maximum of {money(most)} holds the best ramp's unit down.")
    chance = _risk_in_words(best.figures)
    notes.append(f"Playing the best ramp for ever, the risk of losing the bankroll is {chance}.")
    return [" ".join(notes)]


def _seats(result: Simulation) -> str:
    *fewer, most = sorted(set(result.spots_by_count))
    seats = counted(most, "spot")
    if fewer:
        seats = f"{fewer[0]} to {seats}, by the count"
    if most > 1:
        seats += ", with the same bet on each"
    return f"{seats}, after {counted(result.others, 'other player')}" if result.others else seats


def _bets(ramp: Ramp, unit: float | None) -> str:
    if ramp.steps:
        steps = str(ramp)
        if len(steps) > _LONG_RAMP:
            steps = steps.replace(",", ", ")
        bets = f'"{steps}" ({counted(len(ramp.steps), "step")}) in units'
        bets += f" of {money(unit)}" if unit else ""
    else:
        bets = f"flat, {money(unit)}" if unit else "flat"
    if ramp.sit_out_below is not None:
        bets += f", sitting out below {signed(ramp.sit_out_below)}"
    return bets


def _figures(result: Simulation) -> list[str]:
    columns: dict[str, Performance] = {"Your bets": result.figures}
    if result.best:
        columns["Best ramp"] = result.best.figures
    rows = [["", *columns]] if result.best else []
    is_flat = not (result.count or result.own_bets)
    for label, name, form in _ROWS:
        if not (is_flat and name in ("played", "average_bet")):
            rows.append([label, *(_cell(column, name, form) for column in columns.values())])
    return _table(rows)


def _cell(figures: Performance, name: str, form: str) -> str:
    """A figure with its error, if the run can support it."""
    figure: Figure | None = getattr(figures, name)
    if not figure and ("$" in form or name == "risk_of_ruin"):
        return "not given"
    if name in _FROM_THE_WIN and not figures.ev.is_sure:
        return "unknown"
    if name in _FROM_THE_WIN and figure and not figure.is_sure:
        is_bounded = name == "risk_of_ruin" and figures.ev.value > 0 and figure.stderr is not None
        return _risk_in_words(figures) if is_bounded else "unknown"
    return with_error(figure, form)


def _risk_in_words(figures: Performance) -> str:
    """The risk of ruin in a game that wins. If it is vague, this is the most that it may be."""
    assert figures.risk_of_ruin
    risk, (win, error) = figures.risk_of_ruin.value, figures.ev
    if figures.risk_of_ruin.is_sure and risk >= _TINY_RISK:
        return f"{risk:.1%}"
    # The logarithm of the risk is in proportion to the win.
    most = risk ** max(0, 1 - SURE * (error or win) / win)
    return f"under {max(1, ceil(most / _TINY_RISK)) * _TINY_RISK:.1%}"


def _counts(result: Simulation) -> list[str]:
    if not result.count:
        return []
    counts = result.by_count(RARE)
    rows = [[result.count.noun.capitalize(), "Of all rounds", "Won, of the initial bet", "Units"]]
    for row in counts:
        lowest, highest = _units_at(result, row.lowest), _units_at(result, row.highest)
        units = lowest if lowest == highest else f"{lowest} to {highest}"
        frequency, advantage = with_error(row.frequency, "%"), with_error(row.advantage, "+%")
        rows.append([f"{count_label(row, counts):>6}", frequency, advantage, units])
    return _table([row[:-1] for row in rows] if result.own_bets else rows)


def _units_at(result: Simulation, count: int) -> str:
    units, spots = float(result.ramp.units(count)), result.ramp.spots(count, result.spots)
    varies = len(set(result.spots_by_count)) > 1
    return f"{spots}x{units:g}" if varies and units and spots > 1 else f"{units:g}"


def _table(rows: list[list[str]]) -> list[str]:
    """Lays out rows with their labels to the left, and their figures lined up on the ±."""
    labels, *others = zip(*rows, strict=True)
    columns = [labels, *map(_lined_up_on_the_error, others)]
    return [line.rstrip() for line in lined_up([*zip(*columns, strict=True)])]


def _lined_up_on_the_error(cells: Sequence[str]) -> Sequence[str]:
    """Pads the cells of a column, so that their ± are in line when they are set flush right."""
    parts = [cell.partition(" ± ") for cell in cells]
    width = max(len(sign + error) for _, sign, error in parts)
    lined = [value + (sign + error).ljust(width) for value, sign, error in parts]
    if cells[0][:1].isalpha():  # a heading
        lined[0] = cells[0].center(max(map(len, lined[1:])))
    return lined
