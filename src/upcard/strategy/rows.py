"""A chart's rows, which name the player's hands, and its columns, which name the dealer's."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from typing import Literal, NamedTuple

from msgspec.structs import replace

from upcard.engine import VALUES, Card, Hand, Move, Rules, card_of, legal_moves
from upcard.engine.bonus import LONGEST_BONUS, one_suit
from upcard.engine.classes import marks_of
from upcard.engine.moves import doubled

Kind = Literal["hard", "soft", "pair", "rescue", "doubled soft"]
Suits = Literal["", "mixed", "suited", "spades"]
Column = int | str  # an upcard's value, or an exposed hand such as "soft 13"
DealerShown = Column | Hand  # a column, or the dealer's face-up cards

KINDS: tuple[Kind, ...] = ("hard", "soft", "pair", "rescue", "doubled soft")
BONUSES: tuple[Suits, ...] = ("", "mixed", "suited", "spades")  # each narrows the one before
UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)  # in the order of a chart's columns
HANDS = {"hard": range(4, 22), "soft": range(12, 22), "pair": UPCARDS}
RESCUE_TOTALS = range(6, 21)
DOUBLED_SOFT_TOTALS = range(13, 21)
BONUS_HANDS = {
    ("hard", 13): (6, 7),
    ("hard", 14): (6, 8),
    ("hard", 15): (7, 8),
    ("pair", 7): (7, 7),
}
EXPOSED = (*(f"hard {n}" for n in range(4, 21)), *(f"soft {n}" for n in range(12, 22)))

_BONUS_SUITS = {"mixed": "♥♣", "suited": "♥♥", "spades": "♠♠"}


class Row(NamedTuple):
    """A row of a chart. `hand` is a total, or the value of a pair's cards (an ace is 1).

    A row also serves the more particular hands that have no row of their own: longer ones, those in
    better suits, and free ones.

    A `rescue` row is for a hand that has doubled, once or more. It serves soft totals too, unless
    they have `doubled soft` rows, as they do where a doubled hand may take another card.
    """

    kind: Kind
    hand: int
    cards: int = 0  # how many; 0 where that does not matter
    bonus: Suits = ""  # the suits of two cards that could make 6-7-8 or 7-7-7
    free: bool = False  # none of the player's money is on the hand

    @property
    def label(self) -> str:
        """The total, such as `16`, or a pair's card: `8`, `T` or `A`."""
        return str(card_of(self.hand) if self.kind == "pair" else self.hand)

    @property
    def cells(self) -> dict[str, str]:
        """What names the row in a file, by the heading of each column."""
        return {
            "kind": self.kind,
            "hand": self.label,
            "cards": str(self.cards or ""),
            "bonus": self.bonus,
            "stake": "free" if self.free else "",
        }

    @property
    def is_doubled(self) -> bool:
        """The row is for a hand that has doubled."""
        return self.kind in ("rescue", "doubled soft")

    @property
    def can_be_dealt(self) -> bool:
        """Whether any hand fits the row. A pair or a bonus has two cards, and few have a bonus."""
        if self.bonus and (self.kind, self.hand) not in BONUS_HANDS:
            return False
        return self.cards <= 2 or not (self.bonus or self.kind == "pair")

    @property
    def is_optional(self) -> bool:
        """Whether only 2,2 or A,A makes this total. A chart that leaves the row out hits."""
        return (self.kind, self.hand) in (("hard", 4), ("soft", 12))

    def __str__(self) -> str:
        free = "free " if self.free else ""
        if self.bonus:
            first, second = BONUS_HANDS[self.kind, self.hand]
            suits = {"mixed": "", "suited": " suited", "spades": " in spades"}[self.bonus]
            return f"{free}{first},{second}{suits}"
        if self.kind == "pair":
            return f"{free}{self.label},{self.label}"
        kind = "doubled" if self.kind == "rescue" else self.kind
        return f"{free}{kind} {self.hand}" + (f" of {self.cards} cards" if self.cards else "")


def row_headings(rows: Iterable[Row]) -> list[str]:
    """`kind` and `hand`, and whichever of `cards`, `bonus` and `stake` these rows need."""
    used = {heading for row in rows for heading, cell in row.cells.items() if cell}
    return ["kind", "hand", *(each for each in ("cards", "bonus", "stake") if each in used)]


def total_row(hand: Hand, cards: int = 0) -> Row:
    """The row for the hand's total, hard or soft."""
    return Row("soft" if hand.is_soft else "hard", hand.total, cards)


def doubled_rows(hand: Hand) -> list[Row]:
    """The rows that could serve a doubled hand, the more particular first."""
    rescue = Row("rescue", hand.total, free=is_free(hand))
    return [rescue._replace(kind="doubled soft"), rescue] if hand.is_soft else [rescue]


def is_free(hand: Hand) -> bool:
    """None of the player's money is on the hand."""
    return not hand.own_stakes


def bonus_of(hand: Hand) -> Suits:
    """The best suits in which one more card could make 6-7-8 or 7-7-7. No suit counts as mixed."""
    if len(hand.cards) != 2 or tuple(sorted(hand.values)) not in BONUS_HANDS.values():
        return ""
    if not (suit := one_suit(hand)):
        return "mixed"
    return "spades" if suit == "♠" else "suited"


def parts_of(rules: Rules) -> tuple[int, ...]:
    """The numbers of cards that the rules tell apart, the last standing for any more."""
    if rules.charlie or rules.bonus_21:
        return tuple(range(2, rules.charlie or LONGEST_BONUS))
    return (2, 3) if rules.double_any_cards and rules.double_on != "none" else (0,)


def row_of(rules: Rules, hand: Hand, splits: bool = False) -> Row:
    """The hand's row in the table's own chart. `splits` is whether it may be split."""
    free = is_free(hand)
    if hand.doubled:
        rows = doubled_rows(hand)
        return rows[0] if _doubled_hands_draw(rules) else rows[-1]
    cards = min(len(hand.cards), parts_of(rules)[-1])
    row = Row("pair", hand.values[0], cards) if splits else total_row(hand, cards)
    return row._replace(bonus=bonus_of(hand) if rules.bonus_21 else "", free=free)


@lru_cache(32)
def rows_of(rules: Rules) -> dict[Row, Hand]:
    """Every row of the table's own chart, with a hand of the fewest cards that it serves."""
    most_cards = max(3, *parts_of(rules))
    hands = [hand for hand in plain_hands() if len(hand.cards) <= most_cards]
    if rules.bonus_21:
        hands = [hand for hand in hands if not bonus_of(hand)] + bonus_hands()
    if rules.free_split and rules.max_hands > 1:
        hands += [_free(hand) for hand in hands if hand.values != [10, 10]]  # tens are paid for
    for hand, moves in _doubled_decisions(rules).items():
        has_nothing_to_rescue = is_free(hand) and moves == {Move.STAND, Move.SURRENDER}
        if not has_nothing_to_rescue:
            hands.append(hand)
    rows: dict[Row, Hand] = {}
    for hand in sorted(hands, key=lambda hand: (len(hand.cards), hand.is_pair)):
        for splits in {False, hand.is_pair and rules.max_hands > 1}:
            rows.setdefault(row_of(rules, hand, splits), hand)
    return {row: rows[row] for row in sorted(rows, key=place_of)}


def _free(hand: Hand) -> Hand:
    """The same cards, as the new hand of a free split."""
    return replace(hand, split=True, free_split=True)


@lru_cache(32)
def _doubled_decisions(rules: Rules) -> dict[Hand, set[Move]]:
    """Doubled hands of each total and stake that the engine gives a choice, with their moves."""
    waiting = [hand for hand in plain_hands() if len(hand.cards) <= 3]
    if rules.free_split and rules.max_hands > 1:
        waiting += [_free(hand) for hand in waiting]
    decisions, met = {}, set()
    for hand in waiting:  # the list grows as hands double
        total_and_marks = hand.total, hand.is_soft, marks_of(hand)
        if total_and_marks in met:
            continue
        offered = {move for upcard in VALUES for move in legal_moves(rules, hand, upcard)}
        if hand.doubled or Move.DOUBLE in offered:  # or else another hand of the total may double
            met.add(total_and_marks)
        if hand.doubled and offered:
            decisions[hand] = offered
        if Move.DOUBLE in offered:
            before_card = doubled(rules, hand)
            waiting += [before_card.add(card_of(value)) for value in VALUES]
    return decisions


@lru_cache(32)
def _doubled_hands_draw(rules: Rules) -> bool:
    """Whether a doubled hand may take another card, so that it matters whether it is soft."""
    return any(moves & {Move.HIT, Move.DOUBLE} for moves in _doubled_decisions(rules).values())


@lru_cache(1024)
def example_of(row: Row) -> Hand:
    """A hand that the row serves, of its number of cards if there is one."""
    if row.bonus:
        values = list(BONUS_HANDS[row.kind, row.hand])
        hand = next(h for h in bonus_hands() if h.values == values and bonus_of(h) == row.bonus)
    elif row.kind == "pair":
        hand = Hand.of(row.hand, row.hand)
    else:
        kind: Kind = "soft" if row.kind in ("soft", "doubled soft") else "hard"
        cards = 3 if row.is_doubled else row.cards
        hand = min(
            (hand for hand in plain_hands() if total_row(hand) == Row(kind, row.hand)),
            key=lambda hand: (abs(len(hand.cards) - cards), hand.is_pair, bonus_of(hand)),
        )
    if row.free:
        hand = _free(hand)
    return replace(hand, doubled=True, free_double=row.free) if row.is_doubled else hand


def place_of(row: Row) -> tuple[int, ...]:
    """The key that sorts rows as a chart lists them."""
    hand = UPCARDS.index(row.hand) if row.kind == "pair" else row.hand
    kind, bonus = KINDS.index(row.kind), BONUSES.index(row.bonus)
    return row.free, row.is_doubled, row.cards, kind, hand, bonus


@cache
def plain_hands() -> tuple[Hand, ...]:
    """Every hand of two cards, and one of each total, hard and soft, for each greater number."""
    of_one_size = [Hand.of(*two) for two in combinations_with_replacement(UPCARDS, 2)]
    hands: list[Hand] = []
    while of_one_size:
        hands += of_one_size
        longer = (hand.add(card_of(value)) for hand, value in product(of_one_size, VALUES))
        of_one_size = list({total_row(hand): hand for hand in longer if not hand.is_bust}.values())
    return tuple(hands)


def bonus_hands() -> list[Hand]:
    """Two cards of each kind that could make 6-7-8 or 7-7-7."""
    return [
        Hand(tuple(Card(str(value), suit) for value, suit in zip(two, suits, strict=True)))
        for two, suits in product(BONUS_HANDS.values(), _BONUS_SUITS.values())
    ]


def columns_of(rules: Rules) -> tuple[Column, ...]:
    """The columns of the table's own chart."""
    if not rules.exposes_hole_card:
        return UPCARDS
    return EXPOSED[:-1] if rules.blackjack_ends_round else EXPOSED


def column_of(rules: Rules, dealer: Hand) -> Column:
    """The column of the table's own chart for the dealer's face-up cards."""
    return exposed_column(dealer) if rules.exposes_hole_card else dealer.cards[0].value


def exposed_column(dealer: Hand) -> str:
    return f"{'soft' if dealer.is_soft else 'hard'} {dealer.total}"


def upcard_of(dealer: DealerShown) -> Column:
    """The first card's value, or the column as it was given."""
    return dealer.cards[0].value if isinstance(dealer, Hand) else dealer


def column_label(column: Column) -> str:
    """A column in short: `T`, `A` or `soft 13`."""
    return column if isinstance(column, str) else str(card_of(column))


def column_heading(column: Column) -> str:
    """A column as it heads a chart: `10`, `A` or `soft 13`."""
    return "10" if column == 10 else column_label(column)


def dealer_hands(column: Column) -> list[Hand]:
    """The face-up cards that the column stands for, each in one order only."""
    if isinstance(column, int):
        return [Hand.of(column)]
    return [hand for hand in plain_hands() if hand.has_two_cards and exposed_column(hand) == column]
