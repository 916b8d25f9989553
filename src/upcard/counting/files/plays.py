"""From the cells of one written play to its `IndexPlay`."""

import re

from upcard.counting.files.layouts import INSURANCE, WrittenPlay, move_in
from upcard.counting.indices import IndexPlay
from upcard.engine import BadInput, Move, Rules, legal_moves
from upcard.sheets.cards import parse_dealers
from upcard.sheets.cells import refusal
from upcard.sheets.hands import section_of
from upcard.sheets.moves import code_in
from upcard.sheets.numbers import parse_bound
from upcard.strategy.files.reading import parse_rows
from upcard.strategy.policy import Policy
from upcard.strategy.rows import Column, Row, dealer_hands, example_of

_INSURING = {Move.INSURE, Move.DECLINE}
_ANY = ("", "any", "all", "-", "*")
# A higher count favours the later of two of these.
_BY_COUNT = ("decline", "insure", "hit", "stand", "double", "split", "surrender")
# In a column of their own, these words take in the index itself.
_SIDE_WORDS = {"above": ">=", "over": ">=", "+": ">=", "below": "<=", "under": "<=", "-": "<="}
_MOVE_IN_HEADING = {
    r"surrender|\bfab\b": Move.SURRENDER,
    r"doubl(e|es|ing)\b": Move.DOUBLE,
    r"\bsplit": Move.SPLIT,
    r"\bstand(ing)?\b(?! on)": Move.STAND,
}


def plays_of(
    written: WrittenPlay, rules: Rules, chart: Policy | None, has_twelves: bool
) -> list[IndexPlay]:
    """The plays on one line. `chart` supplies the move that the line leaves out.

    `has_twelves` is whether the file has plays for 12, which a list of surrenders has not.
    """
    cells = written.cells
    if not cells.get("index"):
        raise BadInput("The cell under 'index' is empty. Fill it in.")
    side_cell = cells.get("side", "").lower()
    index, side = parse_bound(f"{_SIDE_WORDS.get(side_cell, side_cell)} {cells['index']}".strip())
    plays = []
    for row, column in _matchups(written):
        named, otherwise, usual = (
            _move(cells.get(n, ""), row) for n in ("play", "otherwise", "usual")
        )
        move = named or _implied_move(written, row, column, has_twelves)
        is_for_low_counts = bool(named) and side == "<="
        other = otherwise or usual
        if not other or (other is move and not otherwise):
            other = _other_move(row, column, move, is_for_low_counts, rules, chart)
        _check_moves(row, {move, other})
        if named and not side and not otherwise and _BY_COUNT.index(move) < _BY_COUNT.index(other):
            raise BadInput(
                f"Is it {move} at {index} and below, or only below {index}? Write the index as "
                f"<={index} or <{index}."
            )
        if is_for_low_counts:
            move, other = other, move
        plays.append(IndexPlay(row, column, index + 1 if side == "<=" else index, move, other))
    return plays


def _matchups(written: WrittenPlay) -> list[tuple[Row | None, Column]]:
    """Each hand of the line with each of its upcards. Insurance has no hand."""
    hand, upcard = written.cells["hand"], written.cells.get("upcard", "")
    says_insure = move_in(written.cells.get("play", "")) in _INSURING
    if INSURANCE.search(hand) or (hand.lower() in _ANY and says_insure):
        if upcard.lower() not in _ANY and parse_dealers(upcard) != (1,):
            raise BadInput("Insurance is against an ace: write insurance,,A,3,insure,decline")
        return [(None, 1)]
    rows = parse_rows(hand, section_of(written.title))
    if not upcard:
        raise BadInput("The dealer's card is missing. Write a line like 16,T,0,stand,hit")
    return [(row, column) for row in rows for column in parse_dealers(upcard)]


def _move(text: str, row: Row | None) -> Move | None:
    """The move in a cell, where yes and no are about insuring or splitting."""
    code = code_in(text)
    if not row and code in ("Y", "N"):
        return Move.INSURE if code == "Y" else Move.DECLINE
    if row and row.kind == "pair" and code == "Y":
        return Move.SPLIT
    if not text or code == "N":
        return None
    if move := move_in(text):
        return move
    raise refusal(text, "a move", "Write hit, stand, double, split or surrender.")


def _implied_move(written: WrittenPlay, row: Row | None, column: Column, has_twelves: bool) -> Move:
    """The move that books mean by a bare index, which is the one for high counts."""
    if not row:
        return Move.INSURE
    heading = written.title.lower()
    headed = [move for words, move in _MOVE_IN_HEADING.items() if re.search(words, heading)]
    if "play" not in written.cells:
        if len(headed) == 1 and not re.search(r"illustrious|\d\d|,", heading):
            return headed[0]
        if row.kind == "pair" and row.hand != 5:
            return Move.SPLIT
        if (row.kind == "hard" and row.hand <= 11) or (
            row.kind == "soft" and column in range(2, 7)
        ):
            return Move.DOUBLE
        if row.kind == "hard" and row.hand < 17 and has_twelves and (row.hand, column) != (14, 10):
            return Move.STAND
    raise BadInput(f"Which move is the index of {row} for? Name it in a column headed Play.")


def _other_move(
    row: Row | None,
    column: Column,
    move: Move,
    is_for_low_counts: bool,
    rules: Rules,
    chart: Policy | None,
) -> Move:
    """The chart's move. Where that is `move` itself, the next best, or the usual opposite."""
    if not row:
        return Move.DECLINE if move is Move.INSURE else Move.INSURE
    hand, dealer = example_of(row), dealer_hands(column)[0]
    legal = {*legal_moves(rules, hand, dealer.values[0]), Move.STAND}
    if row.is_doubled:
        if move is not Move.STAND:
            return Move.STAND
        doubles = chart and chart.move(hand, dealer, legal) is Move.DOUBLE
        return Move.DOUBLE if doubles or legal == {Move.STAND, Move.DOUBLE} else Move.SURRENDER
    if row.kind != "pair":
        legal.discard(Move.SPLIT)
    if move is not Move.HIT:
        legal.discard(Move.SURRENDER)  # it is decided before the other indices
    if move not in (Move.HIT, Move.STAND):
        legal.discard(move)
    if chart and (usual := chart.move(hand, dealer, legal)) is not move:
        return usual
    if is_for_low_counts and move in (Move.HIT, Move.STAND):
        if row.kind == "pair" and row.hand != 5:
            return Move.SPLIT
        if hand.total <= 11 or (hand.is_soft and (hand.total < 18 or move is Move.STAND)):
            return Move.DOUBLE
    if move in (Move.HIT, Move.STAND):
        return Move.STAND if move is Move.HIT else Move.HIT
    return Move.STAND if hand.total >= (18 if hand.is_soft else 17) else Move.HIT


def _check_moves(row: Row | None, moves: set[Move]) -> None:
    if len(moves) == 1:
        raise BadInput("The play is the same on both sides of the index. Change one.")
    if not row:
        if moves != _INSURING:
            raise BadInput("Insurance is taken or not: write insurance,,A,3,insure,decline")
    elif moves & _INSURING:
        raise BadInput("Only a line of the kind 'insurance' can insure or decline.")
    elif Move.SPLIT in moves and row.kind != "pair":
        raise BadInput("Only a pair can be split. Write the pair, like 8,8, or change the play.")
    elif Move.HIT in moves and row.is_doubled:
        raise BadInput("A doubled hand can only stand, surrender or double again.")
