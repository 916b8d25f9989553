"""A simulation as plain data, for JSON. Beside each figure stands its `_stderr`."""

from upcard.sim.figures import AtCount, Figure, Performance
from upcard.sim.result import Simulation


def sim_data(result: Simulation) -> dict[str, object]:
    count, best = result.count, result.best
    return {
        "table": result.table,
        "rounds": result.rounds,
        "complete": result.complete,
        "raw": result.luck is None,
        "seed": result.seed,
        "seconds": result.seconds,
        **_flat(result.figures),
        **result.stakes._asdict(),
        "others": result.others,
        "chart": result.played_by,
        "count": count and count.system.name,
        "tags": count and count.system.spelled,
        "convention": count and count.convention,
        "index_plays": len(result.indices),
        "ramp": None if result.own_bets else str(result.ramp),
        "sit_out_below": result.ramp.sit_out_below,
        "best_ramp": best
        and {
            "ramp": str(best.ramp),
            "spread": best.spread,
            "unit": best.unit,
            **_flat(best.figures),
        },
        "by_count": [
            {
                "count": row.lowest,
                "rounds": row.rounds,
                "units": None if result.own_bets else float(result.ramp.units(row.lowest)),
                **_flat(row, AtCount._fields[3:]),
            }
            for row in result.by_count()
        ],
        "notes": result.notes,
    }


def _flat(
    figures: Performance | AtCount, names: tuple[str, ...] = Performance._fields
) -> dict[str, float | None]:
    data: dict[str, float | None] = {}
    for name in names:
        figure: Figure | None = getattr(figures, name)
        error = "stderr" if name == "ev" else f"{name}_stderr"
        data[name], data[error] = figure or (None, None)
    return data
