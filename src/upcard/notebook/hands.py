"""A hand's values, as a notebook wants them."""

from typing import TYPE_CHECKING

from upcard.engine.cards import CardsLike, spell
from upcard.notebook.display import frame, html_table, html_text, new_axes, shown
from upcard.reports.chart.squares import COLOURS, INK
from upcard.solver import study
from upcard.solver.results import HandValues
from upcard.tables import TableLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class ShownHandValues(HandValues):
    """The values of a hand's moves, which show themselves as a table, a frame or a plot."""

    __slots__ = ()

    def to_frame(self) -> "DataFrame":
        """A row for each move, the best first: its `ev`, and its `cost` against the best."""
        rows = (
            {"move": str(move), "ev": ev, "cost": self.value - ev} for move, ev in self.ev.items()
        )
        return frame(rows, ["move"], ["move", "ev", "cost"])

    def plot(self) -> "Figure":
        """A bar for the value of each move."""
        figure, axes = new_axes(self._title, 1.2 + 0.45 * len(self.ev))
        colours = [COLOURS[move] for move in self.ev]
        bars = axes.barh([*map(str, self.ev)], [*self.ev.values()], color=colours, edgecolor=INK)
        axes.bar_label(bars, fmt="%+.3f", padding=3)
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.invert_yaxis()
        axes.margins(x=0.2)
        axes.set_xlabel("Won on average, in bets")
        return shown(figure)

    def _repr_html_(self) -> str:
        moves = [(move, f"{ev:+.4f}") for move, ev in self.ev.items()]
        endings = [f"{chance:.1%}" for chance in self.dealer.values()]
        return (
            f"<p><b>{html_text(self._title)}</b></p>"
            + html_table(moves or [("no move", f"{self.value:+.4f}")], ["Move", "Won on average"])
            + html_table([["Chance", *endings]], ["The dealer ends on", *self.dealer])
        )

    def __repr__(self) -> str:
        moves = ", ".join(f"{move} {ev:+.4f}" for move, ev in self.ev.items())
        return f"<{self._title}: {moves or f'{self.value:+.4f}'}>"

    @property
    def _title(self) -> str:
        dealer = [card for card in (self.upcard, self.hole_card) if card]
        return f"{spell(self.hand.cards)} against {spell(dealer)}"


def hand_values(
    table: TableLike,
    hand: CardsLike,
    upcard: CardsLike,
    seen: CardsLike = (),
    *,
    doubles: int = 0,
    **keys: object,
) -> ShownHandValues:
    """The exact value of each legal move, and the dealer's chances, with `seen` cards gone too.

    A card may be its value alone, as a strategy function is given it: 1 is an ace. `doubles` is
    how many of the hand's last cards were drawn by doubling.
    """
    return ShownHandValues(*study.hand_values(table, hand, upcard, seen, doubles=doubles, **keys))
