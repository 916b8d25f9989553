"""Times `upcard chart TABLE --short` from the shell, the first time that a table is asked about.

Run it as `python -m benchmarks.short_chart`.
"""

import tempfile
from pathlib import Path

from benchmarks.commands import run
from upcard.analysis.short_chart import has_short_chart
from upcard.tables import load_table
from upcard.tables.loading import BUILT_IN


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        run("chart vegas --set decks=3 --short", home)  # which compiles the solver
        for name in BUILT_IN:
            if has_short_chart(load_table(name).rules):
                first, again = (run(f"chart {name} --short", home)[0] for _ in range(2))
                print(f"{name:10}{first:6.2f} s, and then {again:.2f} s")


if __name__ == "__main__":
    main()
