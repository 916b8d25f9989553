"""A hand's values, as a notebook wants them."""

from typing import TYPE_CHECKING

from upcard.engine import BadInput, Hand, Move, Rules, legal_moves
from upcard.engine.cards import CardsLike, read_cards, spell
from upcard.engine.errors import quoted
from upcard.engine.moves import doubled
from upcard.notebook.display import frame, html_table, html_text, new_axes, shown
from upcard.reports.chart.squares import COLOURS, INK
from upcard.solver.decision import LiveShoe
from upcard.solver.questions import describe_hand, read_hands
from upcard.solver.results import HandValues
from upcard.tables import TableLike, rules_of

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
    rules, gone = rules_of(table, **keys), read_cards(seen)
    held, dealer = read_hands(rules, hand, upcard, gone)
    held = _after_doubles(rules, held, dealer, doubles)
    return ShownHandValues(*describe_hand(rules, held, dealer, LiveShoe(rules, gone)))


def _after_doubles(rules: Rules, hand: Hand, dealer: Hand, doubles: int) -> Hand:
    """The hand, with its last cards drawn by doubling. The table must allow each double."""
    if doubles not in range(len(hand.cards) - 1):
        raise BadInput(
            f"The doubles cannot be {quoted(doubles)} for {spell(hand.cards)}. Give the first two "
            "cards, and a card for each double."
        )
    before = len(hand.cards) - int(doubles)
    played = Hand(hand.cards[:before])
    for card in hand.cards[before:]:
        if Move.DOUBLE not in legal_moves(rules, played, dealer.values[0]):
            again = " again" if played.doubled else ""
            raise BadInput(f"{spell(played.cards)} may not double{again} at this table.")
        played = doubled(rules, played).add(card)
    return played
