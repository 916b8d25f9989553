"""What the kernel is given, and what it keeps for each of the shoes that it deals side by side.

Indexes are unsigned where speed matters, because Numba checks a signed one for being negative.
"""

from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from upcard.engine.rules import MAX_HANDS
from upcard.engine.spot import MAX_OWN_SPOTS, MAX_SPOTS
from upcard.jit.bits import Integer, Word
from upcard.sim.automaton.layout import Automaton

# Shoes side by side. One random word deals to six of them, and a set of them must fit in 64 bits.
LANES = 60
WIDTH = 64  # of a row of the shoes; the last lane is a spare, for picks that are left over
RECENT = 16  # cards that can be looked back at: a full table's opening deal
NOW = RECENT  # the place in `Shoes.unseen` after those of the recent cards
CERTAIN = 2**32  # a chance is held as a whole number out of this

# A shoe in the queue. Every card or round touches these, so they lie together.
SHOE = np.dtype(
    [
        ("lane", np.uint32),
        ("node", np.uint32),  # where its round has got to
        ("bet_at", np.uint32),  # the place of the count when the round began
        ("began", np.int32),  # the cards dealt by then
        ("reused", np.uint32),  # the discards that went back in, if the shoe ran out
        ("hole", np.uint32),  # the face-down card's value, in a round of several hands
        ("luck", np.int64),  # of the round so far
    ],
    align=True,
)

# A lane's table, in a round of several hands.
TABLE = np.dtype(
    [
        ("waiting", np.uint32),  # how many hands are yet to be played
        ("finished", np.uint32),  # how many hands and insurance bets wait for the dealer
        # The nodes of the waiting hands, the next one last. The first place is always IDLE.
        ("next_hands", np.uint32, MAX_SPOTS + MAX_HANDS),
        ("splits", np.uint32, MAX_SPOTS + MAX_HANDS),  # for each of those, any split that made it
        # The events that finished them; in the dealer's turn, the results of the player's own.
        ("hands", np.uint32, MAX_SPOTS * MAX_HANDS + MAX_OWN_SPOTS),
        ("dealer", np.uint32),  # a row of `Automaton.dealers`
        ("needed", np.int64),  # the `Automaton.draws_needed` of all the hands together
        ("net", np.int64),  # of the last such round, for the log
    ],
    align=True,
)

Shoe: TypeAlias = Any  # a record of `SHOE`
Table: TypeAlias = Any  # a record of `TABLE`
ShoeSet: TypeAlias = Word  # with a bit for each place in the queue
Node: TypeAlias = Integer  # one of the automaton's states, events or ends

Tally = Annotated[NDArray[np.float64], "count", "column"]

# The columns of the kernel's tallies.
ROUNDS, WON, SQUARES, LUCK_WON = range(4)
# The columns of its log. All but the card are written only at a round's last card.
LOGGED_CARD, LOGGED_COUNT, LOGGED_NET, LOGGED_POINTS = range(4)


class Dealing(NamedTuple):
    """How the shoe is dealt, and to how many spots."""

    cards: NDArray[np.uint8]  # a full shoe, as kinds of card
    cut: int  # a round that ends with this many cards dealt is the shoe's last
    drain: int  # the cards that a draw takes from the shoe: 1, or 0 for infinite decks
    most_rounds: int  # that one shoe can hold, with the walk from it
    starts: NDArray[np.uint32]  # [count at the bet]: the round's first state; IDLE to leave
    spots: NDArray[np.int64]  # [count at the bet]: those in play, the other players' too
    walk: int  # the rounds that leaving takes
    is_plain: bool  # every round starts alike, and there is no side count


class CountTable(NamedTuple):
    """A player's count. The running count is held in whole points above the least that it can be.

    A true count is held as its place in `counting.COUNTS`.
    """

    tags: NDArray[np.int64]  # [card value]; not used for a seven if `by_colour`
    kind_tags: NDArray[np.int64]  # [kind of card]
    by_colour: bool
    start: int
    counts: Annotated[NDArray[np.uint8], "unseen", "points"]  # empty if no count is kept
    per_ace: int  # with a side count, the points that each ace seen takes off the count for the bet
    ace_points: NDArray[np.int64]  # [cards unseen]: what is added to that, if no ace has been seen
    miscount_chance: int  # after each round, out of `CERTAIN`


class Shoes(NamedTuple):
    """The shoes that are dealt side by side, one to a lane."""

    cards: NDArray[np.uint8]  # [row, lane], dealt from the last row up
    queue: Any  # an array of `SHOE`
    tables: Any  # [lane]: an array of `TABLE`
    small_tags: NDArray[np.int8]  # [kind of card], in whole `BYTES`; empty if one does not fit
    is_ace: NDArray[np.int8]  # [kind of card], in whole `BYTES`; empty without a side count
    points: NDArray[np.int32]  # [lane]: the running count of every card, a face-down one too
    aces: NDArray[np.int32]  # [lane]: the side count
    recent: NDArray[np.uint8]  # [cards dealt modulo RECENT, lane]: the last cards dealt
    unseen: NDArray[np.uint8]  # [as in `recent` or NOW, lane, value]: the shoe at that time
    full: NDArray[np.uint8]  # [lane, value]: `unseen` after a shuffle
    ends: Any  # [count at the bet, net]: rounds that are not yet in the tallies


class Worths(NamedTuple):
    """What a round is worth after each card, as rows of bytes by card value.

    Only the differences within a row matter.
    """

    states: NDArray[np.uint8]  # [state + value]; empty to leave the luck in
    results: NDArray[np.uint8]  # [result, dealer, value], flat: once the dealer shows that card
    shares: NDArray[np.int64]  # [cards]: in proportion to 1/cards
    unit: float  # what one point of luck is, in the automaton's money


class Dealt(NamedTuple):
    """How far the shoes have been dealt. They go in step, so this is the same for all."""

    cards: int
    size: int  # of a full shoe
    drain: int
    luck_until: int  # luck is taken out of this many cards at the most


class Context(NamedTuple):
    """All that the kernel works with, as it deals one card to each shoe."""

    automaton: Automaton
    dealing: Dealing
    count: CountTable  # type: ignore[assignment]
    worths: Worths
    shoes: Shoes
    dealt: Dealt
