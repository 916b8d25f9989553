"""From one line of a user's index file to its `IndexPlay`."""

import re

from upcard.counting.files.columns import INSURANCE, IndexLine, move_in
from upcard.counting.indices import IndexPlay
from upcard.engine import BadInput, Move, Rules, legal_moves
from upcard.engine.errors import quoted
from upcard.sheets.numbers import parse_bound
from upcard.strategy.codes import letters_of
from upcard.strategy.files.layouts import dealer_columns
from upcard.strategy.grid import section_of
from upcard.strategy.hand_names import parse_hands
from upcard.strategy.policy import Policy
from upcard.strategy.rows import Column, Row, dealer_hands, example_of

_INSURING = {Move.INSURE, Move.DECLINE}
_WEAK = range(2, 7)  # the upcards against which a soft hand may be worth a double
# A higher count favours the later of two of these.
_BY_COUNT = (
    Move.DECLINE,
    Move.INSURE,
    Move.HIT,
    Move.STAND,
    Move.DOUBLE,
    Move.SPLIT,
    Move.SURRENDER,
)
_MOVE_IN_HEADING = {
    r"surrender|\bfab\b": Move.SURRENDER,
    r"doubl(e|es|ing)\b": Move.DOUBLE,
    r"\bsplit": Move.SPLIT,
    r"\bstand(ing)?\b(?! on)": Move.STAND,
}


def plays_of(
    found: IndexLine, rules: Rules, chart: Policy | None, has_twelves: bool
) -> list[IndexPlay]:
    """`chart` supplies the move that the line leaves out. Without one, it is the usual opposite."""
    cells = found.cells
    if not cells.get("index"):
        raise BadInput("The cell under 'index' is empty. Fill it in.")
    if INSURANCE.search(cells["hand"]) or (_is_any(cells["hand"]) and _says_insure(cells)):
        if not _is_any(cells.get("upcard", "")) and dealer_columns(cells["upcard"]) != (1,):
            raise BadInput("Insurance is against an ace: write insurance,,A,3,insure,decline")
        return [_play(found, None, 1, rules, chart, has_twelves)]
    if not cells.get("upcard"):
        raise BadInput("The dealer's card is missing. Write a line like 16,T,0,stand,hit")
    return [
        _play(found, row, column, rules, chart, has_twelves)
        for row in parse_hands(cells["hand"], section_of(found.heading).kind)
        for column in dealer_columns(cells["upcard"])
    ]


def _play(
    found: IndexLine,
    row: Row | None,
    column: Column,
    rules: Rules,
    chart: Policy | None,
    has_twelves: bool,
) -> IndexPlay:
    cells = found.cells
    index, side = parse_bound(_with_side(cells["index"], cells.get("side", "")))
    named = _move(cells.get("play", ""), row)
    move = named or _implied(found, row, column, has_twelves)
    stated = _move(cells.get("otherwise", ""), row)
    usual = _move(cells.get("usual", ""), row)
    other = (
        stated
        or (usual if usual is not move else None)
        or _other(row, column, move, side if named else 0, rules, chart)
    )
    _check(row, {move, other})
    if named and not side and not stated and _BY_COUNT.index(move) < _BY_COUNT.index(other):
        raise BadInput(
            f"Is it {move} at {index} and below, or only below {index}? Write the index as "
            f"<={index} or <{index}."
        )
    if side < 0 and named:
        move, other = other, move
    return IndexPlay(row, column, index + (side < 0), move, other)


def _with_side(index: str, side: str) -> str:
    """`above` and `below` in a column of their own are at or above, and at or below."""
    words = {"above": ">=", "over": ">=", "below": "<=", "under": "<=", "+": ">=", "-": "<="}
    return f"{words.get(side.lower(), side)} {index}".strip()


def _move(text: str, row: Row | None) -> Move | None:
    if not text or (row and letters_of(text) in ("Y", "N") and text.lower() not in ("y", "yes")):
        return None
    if not row and (letters := letters_of(text)) in ("Y", "N"):
        return Move.INSURE if letters == "Y" else Move.DECLINE
    if row and row.kind == "pair" and letters_of(text) == "Y":
        return Move.SPLIT
    if move := move_in(text):
        return move
    raise BadInput(f"{quoted(text)} is not a move. Write hit, stand, double, split or surrender.")


def _implied(found: IndexLine, row: Row | None, column: Column, has_twelves: bool) -> Move:
    """What books mean by a bare index: the move for high counts."""
    if not row:
        return Move.INSURE
    headed = [move for words, move in _MOVE_IN_HEADING.items() if re.search(words, found.heading)]
    if "play" not in found.cells:
        if len(headed) == 1 and not re.search(r"illustrious|\d\d|,", found.heading):
            return headed[0]
        if row.kind == "pair" and row.hand != 5:
            return Move.SPLIT
        if (row.kind == "hard" and row.hand <= 11) or (row.kind == "soft" and column in _WEAK):
            return Move.DOUBLE
        # A list of high totals alone may be one of surrenders.
        if row.kind == "hard" and has_twelves and (row.hand, column) != (14, 10) and row.hand < 17:
            return Move.STAND
    raise BadInput(f"Which move is the index of {row} for? Name it in a column headed Play.")


def _other(
    row: Row | None, column: Column, move: Move, side: int, rules: Rules, chart: Policy | None
) -> Move:
    """The chart's move. Where that is the one named, the next best, or the usual opposite."""
    if not row:
        return (_INSURING - {move}).pop()
    hand, dealer = example_of(row), dealer_hands(column)[0]
    if hand.doubled:
        return Move.SURRENDER if move is Move.STAND else Move.STAND
    legal = {*legal_moves(rules, hand, dealer.values[0]), Move.STAND}
    legal -= {Move.SPLIT} if row.kind != "pair" else set()
    legal -= {Move.SURRENDER} if move is not Move.HIT else set()  # it comes before other indices
    legal -= set() if move in (Move.HIT, Move.STAND) else {move}
    if chart and (usual := chart.move(hand, dealer, legal)) is not move:
        return usual
    if side < 0 and move in (Move.HIT, Move.STAND):
        if row.kind == "pair" and row.hand != 5:
            return Move.SPLIT
        if hand.total <= 11 or (hand.is_soft and (hand.total < 18 or move is Move.STAND)):
            return Move.DOUBLE
    stands = move is Move.HIT or (move is not Move.STAND and hand.total >= 17 + hand.is_soft)
    return Move.STAND if stands else Move.HIT


def _check(row: Row | None, moves: set[Move]) -> None:
    if len(moves) == 1:
        raise BadInput("The play is the same on both sides of the index. Change one.")
    if not row:
        if moves != _INSURING:
            raise BadInput("Insurance is taken or not: write insurance,,A,3,insure,decline")
    elif moves & _INSURING:
        raise BadInput("Only a line of the kind 'insurance' can insure or decline.")
    elif Move.SPLIT in moves and row.kind != "pair":
        raise BadInput("Only a pair can be split. Write the pair, like 8,8, or change the play.")
    elif row.kind == "rescue" and moves != {Move.STAND, Move.SURRENDER}:
        raise BadInput("A doubled hand can only stand or surrender.")


def _is_any(hand: str) -> bool:
    return hand.lower() in ("", "any", "all", "-", "*")


def _says_insure(cells: dict[str, str]) -> bool:
    return move_in(cells.get("play", "")) in _INSURING
