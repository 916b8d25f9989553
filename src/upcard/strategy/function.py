"""A user's function as a strategy: it is asked about every position once and for all.

Only where it reads `count` is it asked again at every count.
"""

from collections.abc import Callable, Collection, Hashable, Iterator
from itertools import groupby, product

from msgspec.structs import replace

from upcard.engine import VALUES, BadInput, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.errors import one_of, quoted
from upcard.engine.moves import doubled, split
from upcard.strategy.chart import MOVE_OF
from upcard.strategy.policy import Policy
from upcard.strategy.position import (
    FIELDS,
    CountWanted,
    Position,
    dealers_shown,
    first_hands,
    insurance_positions,
    position_of,
    positions_against,
)
from upcard.strategy.rows import DealerShown, dealer_hands

StrategyFunction = Callable[[Position], Move | str]
# The move at the lowest counts, and then each count at which the move changes, with the new one.
Answer = tuple[Move, tuple[tuple[int, Move], ...]]

_STANDS: Answer = Move.STAND, ()
_DECLINES: Answer = Move.DECLINE, ()
_MOVE_NAMED = {str(move): move for move in Move}


class Tabulated(Policy):
    """A strategy function's answer for every position at one table.

    `counts` are those that a counting player can come to. A function that reads `count` is asked
    about insurance too; any other declines it.
    """

    def __init__(
        self, function: StrategyFunction, rules: Rules, counts: range | None = None
    ) -> None:
        asker, dealers = _Asker(function, rules, counts), dealers_shown(rules)
        by_dealer = [asker.moves_against(dealer) for dealer in dealers]
        insurance = [asker.insurance_against(dealer) for dealer in dealers] if counts else []
        if asker.reads_count:
            by_dealer = [moves | more for moves, more in zip(by_dealer, insurance, strict=True)]
        asker.check_repeatable()

        self._rules = rules
        self._answers: dict[Position, Answer] = {}
        self._columns: dict[tuple[int, int], int] = {}
        column_numbers: dict[Hashable, int] = {}  # dealers who are played against alike share one
        for dealer, answers in zip(dealers, by_dealer, strict=True):
            self._answers |= answers
            played = tuple((position.legal_moves, answer) for position, answer in answers.items())
            column = column_numbers.setdefault(played, len(column_numbers))
            self._columns[dealer.values[0], dealer.total] = column
        self._hash = hash(tuple(column_numbers))
        self._depth = max([3, *_sizes_that_matter(self._answers)])
        self._goes_by_count = any(changes for _, changes in self._answers.values())

    @property
    def depth(self) -> int:
        return self._depth

    @property
    def goes_by_count(self) -> bool:
        return self._goes_by_count

    def column_for(self, dealer: DealerShown) -> Hashable:
        shown = _shown(dealer)
        return self._columns.get((shown.values[0], shown.total))

    def move(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> Move:
        return self.move_at(hand, upcard, legal, 0)

    def move_at(self, hand: Hand, upcard: DealerShown, legal: Collection[Move], count: int) -> Move:
        move, changes = self._answer(hand, upcard, legal)
        for index, higher in changes:
            if count >= index:
                move = higher
        return move

    def turning_counts(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> list[int]:
        _, changes = self._answer(hand, upcard, legal)
        return [index for index, _ in changes]

    def _answer(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> Answer:
        position = position_of(self._rules, hand, _shown(upcard), legal)
        return self._answers.get(position, _DECLINES if Move.DECLINE in legal else _STANDS)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return self._hash


class _Asker:
    """Puts positions to a function, and refuses answers that cannot be played."""

    def __init__(self, function: StrategyFunction, rules: Rules, counts: range | None) -> None:
        self.function, self.rules, self.counts = function, rules, counts
        self.reads_count = False
        self._answered: list[tuple[Position, Move]] = []  # to be asked again

    def moves_against(self, dealer: Hand) -> dict[Position, Answer]:
        """The answer in each position. A bad one is refused if the function's play leads there."""
        answers, refusals = {}, {}
        for position in positions_against(self.rules, dealer):
            try:
                answers[position] = self._answer(position)
            except BadInput as refusal:
                answers[position], refusals[position] = _STANDS, refusal
        if refusals:  # it may be that only an index play or a want of cash leads to them
            for position in _positions_reached(self.rules, dealer, answers):
                if position in refusals:
                    raise refusals[position]
        return answers

    def insurance_against(self, dealer: Hand) -> dict[Position, Answer]:
        """The answer to each offer of insurance. A function that fails on one declines it."""
        answers = {}
        for position in insurance_positions(self.rules, dealer):
            try:
                answers[position] = self._answer(position)
            except _Raised:
                answers[position] = _DECLINES
            except BadInput:
                if self.reads_count:
                    raise
        return answers

    def check_repeatable(self) -> None:
        """Refuses a function that answers the same position in two ways."""
        for position, first in reversed(self._answered):
            if Move.INSURE in position.legal_moves and not self.reads_count:
                continue
            # Twice running, so that no alternation slips through.
            for answer in self._call([position, position]):
                if (again := _move_from(answer, position)) is not first:
                    raise BadInput(
                        f"The strategy's answer changes between calls: {first}, then {again}, for "
                        f"{position}. It must always answer the same hand in the same way."
                    )

    def _answer(self, position: Position) -> Answer:
        try:
            (answer,) = self._call([position])
        except CountWanted:
            return self._answer_by_count(position)
        move = _move_from(answer, position)
        self._answered.append((position, move))
        return move, ()

    def _answer_by_count(self, position: Position) -> Answer:
        if not self.counts:
            raise BadInput(
                f"The strategy reads `count` for {position}, but no count is kept here. Give it to "
                'simulate or plan with a count, such as count="hilo".'
            ) from None
        self.reads_count = True
        counted = position.at_counts(self.counts)
        turns: list[tuple[int, Move]] = []
        place = 0
        for answer, alike in groupby(self._call(counted)):
            move = _move_from(answer, counted[place])
            if not turns or move is not turns[-1][1]:
                turns.append((self.counts[place], move))
                self._answered.append((counted[place], move))
            place += len(list(alike))
        (_, lowest), *changes = turns
        return lowest, tuple(changes)

    def _call(self, positions: list[Position]) -> list[object]:
        """Whatever the function returns for each position."""
        answers: list[object] = []
        try:
            for position in positions:
                answers.append(self.function(position))
        except Exception as error:
            hint = ""
            if isinstance(error, AttributeError) and error.obj is position:
                hint = f" It can ask for {one_of(FIELDS)}."
            raise _Raised(f"The strategy failed on {position}: {error!r}.{hint}") from error
        return answers


class _Raised(BadInput):
    """The function raised an exception."""


def _move_from(answer: object, position: Position) -> Move:
    """The legal move that an answer names, in full or by a chart's letter."""
    name = answer.strip().lower() if isinstance(answer, str) else ""
    move = _MOVE_NAMED.get(name) or MOVE_OF.get(name.upper())
    if move is not None and move in position.legal_moves:
        return move
    if Move.DECLINE in position.legal_moves and (move or answer is None):
        return Move.DECLINE  # the function was written without a thought of insurance
    raise BadInput(
        f"The strategy answered {quoted(answer)} for {position}, where it can "
        f"{one_of(position.legal_moves)}. Choose from `legal_moves`."
    )


def _positions_reached(
    rules: Rules, dealer: Hand, answers: dict[Position, Answer]
) -> Iterator[Position]:
    """The positions that a player who gives these answers can come to."""
    waiting, met = [(hand, 1) for hand in first_hands(rules)], set()
    for hand, held in waiting:  # the list grows as hands draw and split
        legal = legal_moves(rules, hand, dealer.values[0], hands=held)
        position = position_of(rules, hand, dealer, legal)
        if not legal or (state := (position, hand.is_split_ace, held)) in met:
            continue
        met.add(state)
        yield position
        lowest, changes = answers.get(position, _STANDS)
        for move in dict.fromkeys([lowest, *(move for _, move in changes)]):
            waiting += _next_hands(rules, hand, held, move)


def _next_hands(rules: Rules, hand: Hand, held: int, move: Move) -> list[tuple[Hand, int]]:
    """The hands that the move can lead to, each with how many the player then holds."""
    if move is Move.SPLIT:
        starts = list(product(split(rules, hand), range(held + 1, rules.max_hands + 1)))
    elif move is Move.DOUBLE:
        starts = [(doubled(rules, hand), held)]
    elif move is Move.HIT:
        starts = [(hand, held)]
    else:
        starts = []
    return [(start.add(card_of(value)), hands) for start, hands in starts for value in VALUES]


def _sizes_that_matter(answers: dict[Position, Answer]) -> Iterator[int]:
    """The sizes at which some answer differs from that for one card fewer."""
    for position, answer in answers.items():
        if answers.get(replace(position, size=position.size - 1), answer) != answer:
            yield position.size


def _shown(dealer: DealerShown) -> Hand:
    return dealer if isinstance(dealer, Hand) else dealer_hands(dealer)[0]
