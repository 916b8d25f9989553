"""Index plays: the counts at which a move departs from the chart."""

import re
from typing import NamedTuple

from upcard.counting.systems import SYSTEMS, System
from upcard.engine import BadInput, Move, Rules, legal_moves
from upcard.sheets.numbers import signed
from upcard.strategy.policy import Policy
from upcard.strategy.rows import Column, Row, column_label, columns_of, dealer_hands, example_of
from upcard.tables.rule_words import is_another_game

GENERATE_THEM = "`upcard indices` generates the right ones"
# A counter asks these in turn. The last is the choice between standing and hitting.
QUESTIONS = (Move.INSURE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND)


class IndexPlay(NamedTuple):
    """`move` at or above `index`, and `otherwise` below. Insurance has no row."""

    row: Row | None  # with `cards`, for exactly that many
    upcard: Column
    index: int  # type: ignore[assignment]
    move: Move
    otherwise: Move

    @property
    def question(self) -> Move:
        """The move that the index says yes or no to."""
        return next(move for move in QUESTIONS if move in (self.move, self.otherwise))

    @property
    def label(self) -> str:
        """The play's name, like `16 v T`, `soft 19 v 6`, `T,T v 5` or `insurance`."""
        if not self.row:
            return "insurance"
        return f"{str(self.row).removeprefix('hard ')} v {column_label(self.upcard)}"

    def comes_up(self, rules: Rules) -> bool:
        """Whether the table offers the move that the index decides on, for that hand."""
        if not self.row:
            return rules.offers_insurance
        upcard = dealer_hands(self.upcard)[0].values[0]
        return self.question in legal_moves(rules, example_of(self.row), upcard)

    def check(self) -> None:
        """Refuses a play whose two moves are not a choice that its hand can have."""
        moves, insuring = {self.move, self.otherwise}, {Move.INSURE, Move.DECLINE}
        if len(moves) == 1:
            raise BadInput("The play is the same on both sides of the index. Change one.")
        if not self.row:
            if moves != insuring:
                raise BadInput("Insurance is taken or not: write insurance,,A,3,insure,decline")
        elif moves & insuring:
            raise BadInput("Only a line of the kind 'insurance' can insure or decline.")
        elif Move.SPLIT in moves and self.row.kind != "pair":
            raise BadInput("Only a pair can be split. Write the pair, like 8,8, or another play.")
        elif Move.HIT in moves and self.row.is_doubled:
            raise BadInput("A doubled hand can only stand, surrender or double again.")

    def at(self, count: int) -> Move:
        return self.move if count >= self.index else self.otherwise

    def __str__(self) -> str:
        return f"{self.label}: {self.move} at {signed(self.index)} or more, else {self.otherwise}"


def other_move(
    row: Row | None,
    column: Column,
    move: Move,
    rules: Rules,
    chart: Policy | None,
    is_for_low_counts: bool,
) -> Move:
    """The move on the other side of an index that names only one.

    It is the chart's. Where that is `move` itself, it is the next best, or the usual opposite.
    """
    if not row:
        return Move.DECLINE if move is Move.INSURE else Move.INSURE
    hand, dealer = example_of(row), dealer_hands(column)[0]
    legal = {*legal_moves(rules, hand, dealer.values[0]), Move.STAND}
    if row.is_doubled:
        raise BadInput("Name a doubled hand's other move, in a column headed Otherwise.")
    if row.kind != "pair":
        legal.discard(Move.SPLIT)
    if move is not Move.HIT:
        legal.discard(Move.SURRENDER)  # it is decided before the other indices
    if move not in (Move.HIT, Move.STAND):
        legal.discard(move)
    is_charted = column in columns_of(rules)  # if not, the play is of no use at this table
    if chart and is_charted and (usual := chart.move(hand, dealer, legal)) is not move:
        return usual
    if is_for_low_counts and move in (Move.HIT, Move.STAND):
        if row.kind == "pair" and row.hand != 5:
            return Move.SPLIT
        if hand.total <= 11 or (hand.is_soft and (hand.total < 18 or move is Move.STAND)):
            return Move.DOUBLE
    if move in (Move.HIT, Move.STAND):
        return Move.STAND if move is Move.HIT else Move.HIT
    return Move.STAND if hand.total >= (18 if hand.is_soft else 17) else Move.HIT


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


def names_i18(name: object) -> bool:
    return re.sub(r"[\s_-]", "", str(name).lower()) in ("i18", "illustrious18")


def i18_suits(rules: Rules, system: System) -> bool:
    """Whether the published plays were made for this count, and for a game near enough this."""
    return (
        system.tags == SYSTEMS["hilo"].tags
        and rules.shoe_size >= Rules(decks=4).shoe_size
        and rules.peeks
        and not (rules.hit_soft_17 or rules.charlie or rules.free_double)
        and not is_another_game(rules)
    )


def check_i18(system: System | None, rules: Rules | None) -> None:
    """Refuses a system or a game for which the published plays are plainly wrong."""
    if system and system.tags != SYSTEMS["hilo"].tags:
        raise BadInput(
            f"i18 holds Hi-Lo's numbers, which are wrong for {system.title}. {GENERATE_THEM}."
        )
    if rules and is_another_game(rules):
        raise BadInput(f"i18 is for ordinary blackjack, and wrong at this table. {GENERATE_THEM}.")
