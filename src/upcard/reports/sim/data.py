"""A simulation as plain data, for JSON. Beside each figure stands its `_stderr`."""

from collections.abc import Sequence

from upcard.sim.figures import AtCount, Figure, Performance
from upcard.sim.result import Simulation


def sim_data(result: Simulation) -> dict[str, object]:
    count, best = result.count, result.best
    return {
        "table": result.table.name,
        "rounds": result.rounds,
        "complete": result.complete,
        "raw": result.luck is None,
        "seed": result.seed,
        "seconds": result.seconds,
        **_with_errors(result.figures, Performance._fields),
        "unit": result.unit_asked or result.unit,
        "bankroll": result.bankroll,
        "rounds_per_hour": result.rounds_per_hour,
        "spots": result.spots,
        "others": result.others,
        "chart": result.played_by,
        "count": count and count.system.name,
        "tags": count and count.system.spelled,
        "convention": count and count.convention,
        "start_count": count and count.start,
        "miscounts": result.miscounts,
        "index_plays": len(result.indices),
        "ramp": None if result.own_bets else str(result.ramp),
        "sit_out_below": result.ramp.sit_out_below,
        "leave_below": result.ramp.leave_below,
        "walk": None if result.ramp.leave_below is None else result.ramp.walk,
        "rounds_walked": result.rounds_walked,
        "best_ramp": best
        and {
            "ramp": str(best.ramp),
            "spread": best.spread,
            "unit": best.unit,
            **_with_errors(best.figures, Performance._fields),
        },
        "by_count": [
            {
                "count": row.lowest,
                "rounds": row.rounds,
                "units": None if result.own_bets else float(result.ramp.units(row.lowest)),
                "spots": result.ramp.spots(row.lowest, result.spots),
                **_with_errors(row, ("frequency", "advantage", "sd")),
            }
            for row in result.by_count()
        ],
        "notes": result.notes,
    }


def _with_errors(figures: Performance | AtCount, names: Sequence[str]) -> dict[str, float | None]:
    """The value and the error of each of these figures, under keys of their own."""
    data: dict[str, float | None] = {}
    for name in names:
        figure: Figure | None = getattr(figures, name)
        error = "stderr" if name == "ev" else f"{name}_stderr"
        data[name], data[error] = figure or (None, None)
    return data
