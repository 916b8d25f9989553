"""A user's function as a strategy: it is asked about every position once and for all."""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from msgspec.structs import replace

from upcard.engine import VALUES, BadInput, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.errors import one_of, quoted
from upcard.engine.moves import doubled, split
from upcard.strategy.chart import MOVE_OF
from upcard.strategy.policy import Policy
from upcard.strategy.rows import (
    DealerShown,
    Suits,
    bonus_hands,
    bonus_of,
    columns_of,
    dealer_hands,
    is_free,
    plain_hands,
)

_MOVES = tuple(Move)


class Position(NamedTuple):
    """What a function sees. It holds no cards, so every answer can be priced exactly."""

    total: int
    soft: bool
    pair: int | None  # the value of its card; an ace is 1
    size: int
    upcard: int
    legal_moves: tuple[Move, ...]
    dealer_total: int  # of the face-up cards
    dealer_soft: bool
    doubled: bool  # only a rescue or another double is left to decide
    free: bool  # none of the player's money is on the hand
    bonus: Suits  # the suits of two cards that could make a 6-7-8 or 7-7-7 that pays

    def __str__(self) -> str:
        hand = f"{'soft' if self.soft else 'hard'} {self.total} of {self.size} cards"
        if self.pair:
            hand = f"{card_of(self.pair)},{card_of(self.pair)} ({hand})"
        dealer = str(card_of(self.upcard))
        if Hand.of(self.upcard).total != self.dealer_total:
            dealer = f"{'soft' if self.dealer_soft else 'hard'} {self.dealer_total}"
        if self.free:
            hand = f"free {hand}"
        if self.doubled:
            hand = f"doubled {hand}"
        return f"{hand} against {dealer}"


StrategyFunction = Callable[[Position], Move | str]


class Tabulated(Policy):
    """A strategy function's answer for every position at one table."""

    def __init__(self, function: StrategyFunction, rules: Rules) -> None:
        self._rules = rules
        self._moves: dict[Position, Move] = {}
        self._columns: dict[tuple[int, int], int] = {}
        column_numbers: dict[Hashable, int] = {}  # dealers who are played against alike share one
        answered: dict[Position, Move] = {}
        for dealer in _dealers(rules):
            every = _positions(rules, dealer)
            answered |= _ask(function, rules, dealer, every)
            moves = [answered.get(position, Move.STAND) for position in every]
            self._moves |= zip(every, moves, strict=True)
            played = *moves, *(position.legal_moves for position in every)
            column = column_numbers.setdefault(played, len(column_numbers))
            self._columns[dealer.values[0], dealer.total] = column
        for position, move in reversed(answered.items()):
            _check_repeatable(function, position, move)
        self._hash = hash(tuple(column_numbers))
        self._depth = max([3, *_sizes_that_matter(self._moves)])

    @property
    def depth(self) -> int:
        return self._depth

    def column_for(self, dealer: DealerShown) -> Hashable:
        shown = _shown(dealer)
        return self._columns.get((shown.values[0], shown.total))

    def move(self, hand: Hand, upcard: DealerShown, legal: Collection[Move]) -> Move:
        if Move.DECLINE in legal:
            return Move.DECLINE
        return self._moves.get(_position(self._rules, hand, _shown(upcard), legal), Move.STAND)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return self._hash


def _ask(
    function: StrategyFunction, rules: Rules, dealer: Hand, every: list[Position]
) -> dict[Position, Move]:
    """The function's move in each position. A bad one is refused if its own play leads there."""
    moves: dict[Position, Move] = {}
    waiting = [(hand, 1) for hand in _hands(rules) if len(hand.cards) == 2]
    met = set()
    for hand, hands in waiting:
        legal = legal_moves(rules, hand, dealer.values[0], hands=hands)
        position = _position(rules, hand, dealer, legal)
        if legal and (state := (position, hand.is_split_ace, hands)) not in met:
            met.add(state)
            if position not in moves:
                moves[position] = _answer(function, position)
            waiting += _next_hands(rules, hand, hands, moves[position])
    for position in every:  # only an index play or a want of cash leads to these
        if position not in moves:
            with suppress(BadInput):
                moves[position] = _answer(function, position)
    return moves


def _answer(function: StrategyFunction, position: Position) -> Move:
    try:
        answer = function(position)
    except Exception as error:
        hint = ""
        if isinstance(error, AttributeError) and error.obj is position:
            hint = f" It can ask for {one_of(Position._fields)}."
        raise BadInput(f"The strategy failed on {position}: {error!r}.{hint}") from error
    name = answer.strip().lower() if isinstance(answer, str) else ""
    name = MOVE_OF.get(name.upper(), name)  # a chart's letter
    if name not in position.legal_moves:
        raise BadInput(
            f"The strategy answered {quoted(answer)} for {position}, where it can "
            f"{one_of(position.legal_moves)}. Choose from `legal_moves`."
        )
    return Move(name)


def _check_repeatable(function: StrategyFunction, position: Position, first: Move) -> None:
    for _ in range(2):  # twice running, so that no alternation slips through
        if (again := _answer(function, position)) is not first:
            raise BadInput(
                f"The strategy's answer changes between calls: {first}, then {again}, for "
                f"{position}. It must always answer the same hand in the same way."
            )


def _next_hands(rules: Rules, hand: Hand, hands: int, move: Move) -> list[tuple[Hand, int]]:
    """The hands that the move can lead to, each with how many the player then holds."""
    if move is Move.SPLIT:
        starts = list(product(split(rules, hand), range(hands + 1, rules.max_hands + 1)))
    elif move in (Move.HIT, Move.DOUBLE):
        starts = [(doubled(rules, hand) if move is Move.DOUBLE else hand, hands)]
    else:
        starts = []
    return [(start.add(card_of(value)), held) for start, held in starts for value in VALUES]


def _positions(rules: Rules, dealer: Hand) -> list[Position]:
    decisions = _decisions(rules, dealer.values[0])
    return [
        each._replace(dealer_total=dealer.total, dealer_soft=dealer.is_soft) for each in decisions
    ]


@lru_cache(len(VALUES))
def _decisions(rules: Rules, upcard: int) -> list[Position]:
    """Every hand with every set of moves that it could be left with, against that card alone."""
    found: dict[Position, None] = {}
    for plain, free, is_doubled in product(_hands(rules), {False, rules.free_split}, (False, True)):
        hand = replace(plain, doubled=is_doubled, free_split=free, free_double=free and is_doubled)
        legal = legal_moves(rules, hand, upcard)
        if hand.is_natural and not legal:  # after a split it is no blackjack
            legal = legal_moves(rules, replace(hand, split=True), upcard)
        if legal and len(hand.cards) >= (3 if is_doubled else 2):
            for moves in _choices(legal):
                found[_position(rules, hand, Hand.of(upcard), moves)] = None
        if plain.values == [1, 1] and legal and not is_doubled and rules.resplit_aces:
            found[_position(rules, hand, Hand.of(upcard), (Move.STAND, Move.SPLIT))] = None
    return list(found)


def _choices(legal: tuple[Move, ...]) -> Iterator[list[Move]]:
    """Each choice that a want of cash, or a limit, could leave. It never removes hit or stand."""
    kept = [move for move in legal if move in (Move.HIT, Move.STAND)]
    others = [move for move in legal if move not in kept]
    for number in range(len(others) + 1):
        if len(kept) + number > 1:
            yield from ([*kept, *some] for some in combinations(others, number))


def _sizes_that_matter(moves: dict[Position, Move]) -> Iterator[int]:
    """The sizes at which some answer differs from that for one card fewer."""
    for position, move in moves.items():
        if moves.get(position._replace(size=position.size - 1), move) is not move:
            yield position.size


def _position(rules: Rules, hand: Hand, dealer: Hand, legal: Collection[Move]) -> Position:
    return Position(
        total=hand.total,
        soft=hand.is_soft,
        pair=hand.values[0] if hand.is_pair else None,
        size=len(hand.cards),
        upcard=dealer.values[0],
        legal_moves=tuple(filter(legal.__contains__, _MOVES)),
        dealer_total=dealer.total,
        dealer_soft=dealer.is_soft,
        doubled=hand.doubled,
        free=is_free(hand),
        bonus=bonus_of(hand) if rules.bonus_21 else "",
    )


def _hands(rules: Rules) -> list[Hand]:
    return [*plain_hands(), *(bonus_hands() if rules.bonus_21 else ())]


def _dealers(rules: Rules) -> list[Hand]:
    """Every set of face-up cards that the dealer can show, in each order."""
    shown = [hand.cards for column in columns_of(rules) for hand in dealer_hands(column)]
    return [Hand(cards) for cards in dict.fromkeys([*shown, *(cards[::-1] for cards in shown)])]


def _shown(dealer: DealerShown) -> Hand:
    return dealer if isinstance(dealer, Hand) else dealer_hands(dealer)[0]
