"""The rounds that a player has saved, as a notebook wants them."""

from datetime import datetime
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.engine.errors import BadInput, all_of, counted
from upcard.engine.money import DOLLAR, format_money
from upcard.game import records
from upcard.notebook.display import frame, html_table, new_axes, shown
from upcard.reports.history import COLUMNS, history_row
from upcard.store import PastRound, Store
from upcard.tables import Table, load_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_SHOWN = 10
_DOLLARS = ("cash", "bet", "net", "side_net", "buy_in")


class History(list[PastRound]):
    """Saved rounds, oldest first. A round's amounts are cents; the frame's are dollars."""

    def to_frame(self) -> "DataFrame":
        """The rounds as a frame with the columns of `upcard history --csv`."""
        rows = (dict(zip(COLUMNS, history_row(past), strict=True)) for past in self)
        found = frame(rows, columns=COLUMNS)
        for column in _DOLLARS:
            found[column] = found[column].map(lambda text: float(text or "nan"))
        return found.astype(
            {"time": "datetime64[s]", "round": "int64"} | dict.fromkeys(_DOLLARS, float)
        )

    def plot(self) -> "Figure":
        """The winnings so far, round by round."""
        figure, axes = new_axes("Winnings, in dollars")
        axes.plot([*accumulate((past.net / DOLLAR for past in self), initial=0)])
        axes.axhline(0, color="grey", linewidth=0.8)
        axes.set_xlabel("Rounds")
        return shown(figure)

    def _repr_html_(self) -> str:
        rows = [
            (
                datetime.fromtimestamp(past.time).isoformat(" ", "minutes"),
                past.table,
                format_money(past.bet),
                past.player,
                past.dealer,
                format_money(past.net, signed=True),
            )
            for past in self[-_SHOWN:]
        ]
        last = f", of which the last {_SHOWN}:" if len(self) > _SHOWN else ""
        headings = "When", "Table", "Bet", "You", "Dealer", "Net"
        return f"<p>{counted(len(self), 'round')}{last}</p>{html_table(rows, headings)}"

    def __repr__(self) -> str:
        return f"<History of {counted(len(self), 'round')}>"


def history(
    table: str | Path | Table | None = None, profile: str | None = None, **keys: object
) -> History:
    """A profile's saved rounds, at one table or at all."""
    if keys and table is None:
        raise BadInput(f"{all_of(keys)} would change a table, so name one too.")
    with Store.open() as store:
        chosen = None if table is None else load_table(table, keys)
        return History(records.all_rounds(store, store.profile(profile), chosen))
