"""The move that a counter makes: a chart's, unless an index play departs from it."""

from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from upcard.counting.count import COUNTS, Count
from upcard.counting.indices import QUESTIONS, IndexPlay
from upcard.engine import Hand, Move
from upcard.strategy.player import Observation
from upcard.strategy.policy import Policy
from upcard.strategy.rows import (
    BONUSES,
    Column,
    DealerShown,
    Row,
    Suits,
    bonus_of,
    doubled_rows,
    exposed_column,
    is_free,
    total_row,
    upcard_of,
)

Plays = dict[Move, IndexPlay]  # by the question that each answers


class CountedMove(NamedTuple):
    move: Move
    play: IndexPlay | None  # the index that decided; None if the chart did


class Strategy:
    """A chart, and the index plays that depart from it. Hashable and picklable.

    `upcard` is always a card's value, or the dealer's face-up cards.
    """

    def __init__(self, chart: Policy, indices: Iterable[IndexPlay] = ()) -> None:
        self.chart, self.indices = chart, tuple(indices)
        self._plays: dict[Column, dict[Row | None, Plays]] = {}
        for play in self.indices:
            self._plays.setdefault(play.upcard, {}).setdefault(play.row, {})[play.question] = play

    def decide(
        self, hand: Hand, upcard: DealerShown, legal: Collection[Move], count: int
    ) -> CountedMove:
        """The move to make, which is always one of `legal`, at the true count as it now stands.

        It starts from the chart's move, and asks `QUESTIONS` in turn until one is answered yes.
        """
        plays = self._plays_for(hand, upcard, legal, count)
        wanted, decided_by = self.chart.move_at(hand, upcard, legal, count), None
        remaining = list(legal)
        for question in [move for move in QUESTIONS if move in legal]:
            play = plays.get(question)
            if question is not Move.STAND:
                remaining.remove(question)
            if play:
                move = play.at(count)
                if move is not question and move not in remaining:
                    move = self.chart.move_at(hand, upcard, remaining, count)
                if move is not wanted or not decided_by:
                    wanted, decided_by = move, play
            if wanted is question:
                break
        return CountedMove(wanted, decided_by)

    def plan(
        self, hand: Hand, upcard: DealerShown, legal: Collection[Move]
    ) -> list[tuple[int, Move]]:
        """The move at the lowest counts, then each count at which the move changes, in order."""
        plan: list[tuple[int, Move]] = []
        for count in self._turning_counts(hand, upcard, legal):
            move = self.decide(hand, upcard, legal, count).move
            if not plan or move is not plan[-1][1]:
                plan.append((count, move))
        return plan

    def column_for(self, dealer: DealerShown) -> Hashable:
        """A key that is equal for the dealer's hands that are played against alike."""
        column = _column(dealer)
        return self.chart.column_for(dealer), column if column in self._plays else None

    @property
    def depth(self) -> int:
        """Hands of this many cards or more are played alike."""
        exact = [play.row.cards + 1 for play in self.indices if play.row]
        return max([self.chart.depth, *exact])

    def _turning_counts(
        self, hand: Hand, upcard: DealerShown, legal: Collection[Move]
    ) -> Iterable[int]:
        """The lowest count, and every count at which the hand's move could change."""
        if type(self).decide is not Strategy.decide:  # a subclass may turn at any count
            return COUNTS
        by_row = self._plays.get(_column(upcard), {})
        rows = [None, *chain(*self._rows_for(hand, legal))] if by_row else []
        indices = {play.index for row in rows for play in by_row.get(row, {}).values()}
        if self.chart.goes_by_count:
            # An index play can send the hand back to the chart with any of its moves ruled out.
            for moves in _subsets(legal) if indices else [legal]:
                indices.update(self.chart.turning_counts(hand, upcard, moves))
        return sorted({COUNTS[0], *indices})

    def _plays_for(
        self, hand: Hand, upcard: DealerShown, legal: Collection[Move], count: int
    ) -> Plays:
        """The index plays that apply. A pair has its total's too, unless it is to be split."""
        by_row = self._plays.get(_column(upcard))
        if not by_row:
            return {}
        if Move.INSURE in legal:
            return by_row.get(None, {})
        total_rows, pair_rows = self._rows_for(hand, legal)
        of_total = _merged(by_row, total_rows)
        if Move.SPLIT not in legal:
            return of_total
        of_pair = _merged(by_row, pair_rows)
        if play := of_pair.get(Move.SPLIT):
            usual = play.at(count)
        else:
            usual = self.chart.move_at(hand, upcard, set(legal) - {Move.SURRENDER}, count)
        return of_pair if usual is Move.SPLIT else of_total | of_pair

    def _rows_for(self, hand: Hand, legal: Collection[Move]) -> tuple[list[Row], list[Row]]:
        charted_bonus = self.chart.bonus_for(hand) if bonus_of(hand) else ""
        return _rows_with_plays(hand, Move.DOUBLE in legal, charted_bonus)

    def __eq__(self, other: object) -> bool:
        """A subclass may play otherwise, so it must not find what was cached for this one."""
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.chart, self.indices))


class CardCounter(NamedTuple):
    """A `Player` who keeps the count of the cards seen, and plays by it."""

    strategy: Strategy
    count: Count = Count()  # type: ignore[assignment]

    def decide(self, observation: Observation) -> CountedMove:
        true = self.count.after(observation.rules, observation.seen).true
        return self.strategy.decide(
            observation.hand, observation.dealer, observation.legal_moves, true
        )

    def choose(self, observation: Observation) -> Move:
        return self.decide(observation).move


@lru_cache(4096)  # the same hands are asked about for every upcard and count
def _rows_with_plays(
    hand: Hand, may_double: bool, charted_bonus: Suits
) -> tuple[list[Row], list[Row]]:
    """The rows whose plays apply to the hand as a total, and as a pair; the most particular last.

    A free hand, or one that has a row of its own in the chart for a possible bonus, is worth
    something else, so it does not take the plays of the plain hand.
    """
    bonuses = BONUSES[BONUSES.index(charted_bonus) : BONUSES.index(bonus_of(hand)) + 1]

    def forms_of(plain: Row) -> list[Row]:
        return [
            Row(plain.kind, plain.hand, cards, bonus, is_free(hand))
            for bonus in bonuses
            for cards in (0, len(hand.cards))
        ]

    # Softness matters to a doubled hand only if it may take another card.
    total = doubled_rows(hand)[0 if may_double else -1] if hand.doubled else total_row(hand)
    return forms_of(total), forms_of(Row("pair", hand.values[0])) if hand.is_pair else []


def _column(dealer: DealerShown) -> Column:
    if isinstance(dealer, Hand) and len(dealer.cards) > 1:
        return exposed_column(dealer)
    return upcard_of(dealer)


def _subsets(legal: Collection[Move]) -> list[Collection[Move]]:
    return [moves for size in range(len(legal)) for moves in combinations(legal, size + 1)]


def _merged(by_row: dict[Row | None, Plays], rows: list[Row]) -> Plays:
    return {question: play for row in rows for question, play in by_row.get(row, {}).items()}
