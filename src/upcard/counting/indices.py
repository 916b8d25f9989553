"""Index plays, and the move that a counter makes."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from upcard.counting.numbers import MAX_COUNT, signed
from upcard.counting.systems import SYSTEMS, System
from upcard.engine import Hand, Move, Rules, card_of
from upcard.strategy.chart import Chart, Row, total_row

# A counter asks these in turn. The last is the choice between standing and hitting.
QUESTIONS = (Move.INSURE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND)


class IndexPlay(NamedTuple):
    """`move` at or above `index`, and `otherwise` below. Insurance has no row."""

    row: Row | None  # with `cards`, for exactly that many
    upcard: int
    index: int  # type: ignore[assignment]
    move: Move
    otherwise: Move

    @property
    def question(self) -> Move:
        return next(move for move in QUESTIONS if move in (self.move, self.otherwise))

    @property
    def label(self) -> str:
        """`16 v T`, `soft 19 v 6`, `T,T v 5` or `insurance`."""
        if not self.row:
            return "insurance"
        return f"{str(self.row).removeprefix('hard ')} v {card_of(self.upcard)}"

    def at(self, count: int) -> Move:
        return self.move if count >= self.index else self.otherwise

    def __str__(self) -> str:
        return f"{self.label}: {self.move} at {signed(self.index)} or more, else {self.otherwise}"


class Decision(NamedTuple):
    move: Move
    play: IndexPlay | None  # the index that decided; None if the chart did


class Strategy:
    """A chart, and the index plays that depart from it. Hashable and picklable."""

    def __init__(self, chart: Chart, indices: Iterable[IndexPlay] = ()) -> None:
        self.chart, self.indices = chart, tuple(indices)
        self._plays: dict[tuple[Row | None, int], dict[Move, IndexPlay]] = {}
        for play in self.indices:
            self._plays.setdefault((play.row, play.upcard), {})[play.question] = play

    def decide(self, hand: Hand, upcard: int, legal: Collection[Move], count: int) -> Decision:
        """Always one of `legal`. `count` is the true count as it stands at this decision."""
        plays = self._plays_for(hand, upcard, legal, count)
        wanted, decided_by = self.chart.move(hand, upcard, legal), None
        remaining = list(legal)
        for question in filter(legal.__contains__, QUESTIONS):
            play = plays.get(question)
            if question is not Move.STAND:
                remaining.remove(question)
            if play:
                verdict = play.at(count)
                if verdict is not question and verdict not in remaining:
                    verdict = self.chart.move(hand, upcard, remaining)
                if verdict is not wanted or not decided_by:
                    wanted, decided_by = verdict, play
            if wanted is question:
                break
        return Decision(wanted, decided_by)

    def plan(self, hand: Hand, upcard: int, legal: Collection[Move]) -> list[tuple[int, Move]]:
        """The move at the lowest counts, then each count at which the move changes, in order."""
        rows = [None, *_rows(hand, total_row(hand)), *_rows(hand, Row("pair", hand.values[0]))]
        found = [self._plays.get((row, upcard), {}) for row in rows]
        plan: list[tuple[int, Move]] = []
        for count in sorted({-MAX_COUNT - 1} | {p.index for on in found for p in on.values()}):
            move = self.decide(hand, upcard, legal, count).move
            if not plan or move is not plan[-1][1]:
                plan.append((count, move))
        return plan

    @property
    def depth(self) -> int:
        """Hands of this many cards or more are played alike."""
        exact = [play.row.cards + 1 for play in self.indices if play.row]
        return max(*self.chart.parts, *exact, 2)

    def _plays_for(
        self, hand: Hand, upcard: int, legal: Collection[Move], count: int
    ) -> dict[Move, IndexPlay]:
        """A pair that is split has only its own indices. Any other hand has its total's too."""
        if Move.INSURE in legal:
            return self._plays.get((None, upcard), {})
        of_total = self._on(hand, total_row(hand), upcard)
        if Move.SPLIT not in legal:
            return of_total
        of_pair = self._on(hand, Row("pair", hand.values[0]), upcard)
        if play := of_pair.get(Move.SPLIT):
            usual = play.at(count)
        else:
            usual = self.chart.move(hand, upcard, set(legal) - {Move.SURRENDER})
        return of_pair if usual is Move.SPLIT else of_total | of_pair

    def _on(self, hand: Hand, row: Row, upcard: int) -> dict[Move, IndexPlay]:
        general, exact = (self._plays.get((each, upcard), {}) for each in _rows(hand, row))
        return general | exact

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Strategy) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.chart, self.indices))


def _rows(hand: Hand, row: Row) -> tuple[Row, Row]:
    return row, row._replace(cards=len(hand.cards))


def _hard(move: Move, *plays: tuple[int, int, int]) -> list[IndexPlay]:
    return [IndexPlay(Row("hard", total), up, index, move, Move.HIT) for total, up, index in plays]


# Don Schlesinger's Illustrious 18 and Fab 4: Hi-Lo, six decks, dealer stands on soft 17.
I18 = (
    IndexPlay(None, 1, 3, Move.INSURE, Move.DECLINE),
    *_hard(Move.STAND, (16, 10, 0), (15, 10, 4), (16, 9, 5), (12, 2, 3), (12, 3, 2)),
    *_hard(Move.STAND, (12, 4, 0), (12, 5, -2), (12, 6, -1), (13, 2, -1), (13, 3, -2)),
    *_hard(Move.DOUBLE, (11, 1, 1), (10, 10, 4), (10, 1, 4), (9, 2, 1), (9, 7, 3)),
    IndexPlay(Row("pair", 10), 5, 5, Move.SPLIT, Move.STAND),
    IndexPlay(Row("pair", 10), 6, 4, Move.SPLIT, Move.STAND),
    *_hard(Move.SURRENDER, (14, 10, 3), (15, 10, 0), (15, 9, 2), (15, 1, 1)),
)


def i18_suits(rules: Rules, system: System) -> bool:
    """This is the count, and near enough the game, that the published plays were made for."""
    return (
        system.tags == SYSTEMS["hilo"].tags
        and rules.shoe_size >= Rules(decks=4).shoe_size
        and rules.peeks
        and not (rules.hit_soft_17 or rules.charlie or rules.free_double)
    )
