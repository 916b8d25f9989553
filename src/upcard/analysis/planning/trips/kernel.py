"""The compiled loop that plays trips, round by round, with the cash in hand. Money is cents."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from upcard.engine.money import DOLLAR
from upcard.jit.bits import Bytes, Integer
from upcard.jit.compiled import by_address, compiled, inner
from upcard.sim.automaton.layout import DRAWS_FOR
from upcard.sim.kernel.lanes import CountTable
from upcard.sim.stepper import places
from upcard.sim.stepper.arrays import INSURANCE_CHOICE, STAKES, StepperArrays
from upcard.sim.stepper.choices import Choices, choose
from upcard.sim.stepper.count import count_for_bet, miscount
from upcard.sim.stepper.places import State, of_spot
from upcard.sim.stepper.round import AMPLE, DEAL, dealer_takes_card, hand_in_play, step
from upcard.sim.stepper.shoe import clear_table

Floats = NDArray[np.float64]

# The columns of a trip's totals.
GAIN = 0  # the cash at the end, less the bankroll
TIME = 1  # in rounds with the fewest spots
BET = 2  # first bets
SQUARES = 3  # of each round's net
EXPECTED = 4  # what the first bets win on average, with cash for every move
SHORT_OF_CASH = 5  # what the moves that the cash did not cover take from that
SIDE_SPOTS = 6  # how many times the side bets were made on a spot
SIDE_NET = 7
SIDE_SQUARES = 8  # of each side bet's own net
CASH_NEEDED = 9  # with a bankroll of this much, the cash would never have changed a bet or a move
PEAK = 10  # the greatest gain along the way
COLUMNS = 11

_MOST_REPLAYS = 32  # of a counter's round that stakes the whole bankroll; a smaller bet has fewer

# What a side bet reads of the dealer's hand.
NOTHING, UPCARD, BLACKJACK, FINAL_HAND = range(4)


class Limits(NamedTuple):
    """What bounds a trip and its bets, and when the player leaves a shoe."""

    bankroll: float  # infinite for cash without limit
    goal: float  # the gain at which the player leaves
    least: float  # the table's least bet, and then its greatest
    most: float
    rounds: int
    others: int  # the other players
    leave_below: int  # a place among the counts
    walk: int  # the rounds that leaving takes


class Betting(NamedTuple):
    """The first four have an entry for each count."""

    bets: Floats  # the base bet on each spot; 0 sits out
    spots: NDArray[np.int64]
    times: Floats  # that a round takes
    edges: Floats  # the mean win for each cent bet
    # A `NextBet` for after a loss, and then one for each number of wins running.
    progression: Annotated[NDArray[np.int64], "wins", "field"]


class SideBets(NamedTuple):
    stake: float  # of all of them, on one spot
    reads: NDArray[np.int64]  # for each side bet
    nets: Annotated[NDArray[np.float32], "side bet", "first card", "second card", "what it reads"]
    is_blackjack: NDArray[np.bool]  # for each of the dealer's hands
    is_bust: NDArray[np.bool]


class Results(NamedTuple):
    marks: Floats  # the times at which the gain is noted
    totals: Annotated[Floats, "trip", "column"]
    paths: Annotated[NDArray[np.float32], "trip", "mark"]


class Scratch(NamedTuple):
    """A stepper's state and shoe, for the kernel to work in."""

    state: NDArray[np.int64]
    shoe: NDArray[np.uint8]


class TripArrays(NamedTuple):
    arrays: StepperArrays
    full_shoe: NDArray[np.uint8]
    choices: Choices
    move_values: Annotated[Floats, "hand", "dealer", "action"]  # in bets, from a full shoe
    count: CountTable  # type: ignore[assignment]
    betting: Betting
    sides: SideBets


@compiled("the planner")
def play_trips(
    game: TripArrays,
    limits: Limits,
    seeds: Annotated[NDArray[np.int64], "trip", "word"],
    table: Scratch,
    replay: Scratch,
    results: Results,
) -> None:
    """Plays a trip for each seed, which alone decides its cards."""
    game = by_address(game)
    state, shoe = table
    state[places.OTHERS] = limits.others
    for trip in range(len(seeds)):
        for word in range(seeds.shape[1]):
            state[places.RANDOM + word] = seeds[trip, word]
        for place in range(len(shoe)):
            shoe[place] = game.full_shoe[place]
        totals, path = results.totals[trip], results.paths[trip]
        _play_trip(game, limits, table, replay, results.marks, totals, path)


@inner
def _play_trip(
    game: TripArrays,
    limits: Limits,
    table: Scratch,
    replay: Scratch,
    marks: Floats,
    totals: Floats,
    path: NDArray[np.float32],
) -> None:
    state, shoe = table
    betting = game.betting
    gain, time, mark, is_new_shoe = 0.0, 0.0, 0, True
    raised_bet, wins = 0.0, 0  # by the progression
    has_progression = len(betting.progression) > 0
    while time < limits.rounds and limits.bankroll + gain >= limits.least and gain < limits.goal:
        while marks[mark] <= time:
            path[mark], mark = gain, mark + 1
        clear_table(game.arrays, state, shoe, is_new_shoe)
        count = count_for_bet(game.count, state, shoe)
        is_new_shoe = int(count) < limits.leave_below
        if is_new_shoe:
            time += limits.walk
            continue
        base = betting.bets[count]
        wanted = max(raised_bet, base)
        bet, net = _bet_and_play(game, limits, table, replay, count, wanted, gain, totals)
        miscount(game.count, state, shoe)
        gain, time = gain + net, time + betting.times[count]
        totals[PEAK] = max(totals[PEAK], gain)
        if has_progression and net != 0:
            wins = wins % (len(betting.progression) - 1) + 1 if net > 0 else 0
            raised_bet = betting.progression[wins, 0] * bet + betting.progression[wins, 1] * base
    for later in range(mark, len(marks)):
        path[later] = gain
    totals[GAIN], totals[TIME] = gain, time


@inner
def _bet_and_play(
    game: TripArrays,
    limits: Limits,
    table: Scratch,
    replay: Scratch,
    count: Integer,
    wanted: float,
    gain: float,
    totals: Floats,
) -> tuple[float, float]:
    """Plays a round, and adds it to the totals. Returns the bet on each spot, and the net."""
    state, shoe = table
    cash, bet = limits.bankroll + gain, min(wanted, limits.most)
    spots: Integer = game.betting.spots[count]
    side = game.sides.stake if bet else 0.0
    if cash < (bet + side) * spots:  # the side bets go first, then spots, then some of the bet
        side, spots = 0.0, min(spots, int(cash / limits.least))
        bet = max(limits.least, min(bet, np.floor(cash / spots / DOLLAR) * DOLLAR))
    staked = (bet + side) * spots
    spare = int(min(AMPLE, 2 * (cash - staked) / bet)) if bet else AMPLE  # in half bets
    state[places.SPOTS], state[places.SPARE] = limits.others + spots, spare
    # A double or a split is worth more at a high count than a full shoe's values say, and so is
    # insurance. So a counter with under two bets to spare has the loss measured from this shoe.
    replays, measured = 0, 0.0
    if len(game.count.counts) and spare < 4:
        replays = int(min(_MOST_REPLAYS, np.ceil(_MOST_REPLAYS * bet * spots / limits.bankroll)))
        measured = _gain_from_cash(game, table, replay, replays)
    by_full_shoe = _play_round(game, state, shoe)
    given_up = measured if replays else by_full_shoe
    net = np.floor(state[places.NET] * bet / game.arrays.bet)
    if side:
        net += _settle_side_bets(game, state, shoe, totals)
    added = (spare - state[places.SPARE]) * bet / 2  # by doubles, splits and insurance
    passed_over = added + 2 * bet  # at least the price of any move that was on offer but not made
    totals[CASH_NEEDED] = max(totals[CASH_NEEDED], staked + added + passed_over - gain)
    totals[BET] += bet * spots
    totals[SQUARES] += net * net
    totals[EXPECTED] += bet * spots * game.betting.edges[count]
    totals[SHORT_OF_CASH] -= bet * given_up
    return bet, net


@inner
def _gain_from_cash(game: TripArrays, table: Scratch, replay: Scratch, replays: int) -> float:
    """What ample cash would add to the coming round, in bets, on average over some deals.

    Each deal is played twice on a copy of the table: with the cash in hand, and with ample cash.
    """
    gain = 0
    for _ in range(replays):
        for spare, sign in ((table.state[places.SPARE], -1), (AMPLE, 1)):
            for place in range(len(table.state)):
                replay.state[place] = table.state[place]
            for place in range(len(table.shoe)):
                replay.shoe[place] = table.shoe[place]
            replay.state[places.SPARE] = spare
            _play_round(game, replay.state, replay.shoe)
            gain += sign * replay.state[places.NET]
        for word in range(places.RANDOM, places.LEFT):  # so that the next deal has other cards
            table.state[word] = replay.state[word]
    return float(gain / (replays * game.arrays.bet))


@inner
def _play_round(game: TripArrays, state: State, shoe: Bytes) -> float:
    """Plays a round. Returns what the moves that cash did not cover are worth from a full shoe."""
    action, given_up = int64(DEAL), 0.0
    while True:
        legal = step(game.arrays, state, shoe, action)
        if not legal:
            return given_up
        is_other = state[places.TURN] < state[places.OTHERS]
        hand = uint64(state[hand_in_play(state)])
        action = choose(game.choices, game.count, state, shoe, legal)
        is_short = state[places.SPARE] < 2 * int64(game.arrays.hands[hand, STAKES])
        if is_short and not is_other and legal != INSURANCE_CHOICE:
            held = state[of_spot(places.HELD, state[places.TURN])]
            with_cash = game.arrays.legal[hand, state[places.UPCARD], held, 1]
            wanted = choose(game.choices, game.count, state, shoe, with_cash)
            values = game.move_values[hand, state[places.SHOWN]]
            given_up += values[wanted] - values[action]


@inner
def _settle_side_bets(game: TripArrays, state: State, shoe: Bytes, totals: Floats) -> float:
    """Returns their net on all the player's spots, once the hands are over."""
    sides, net = game.sides, 0.0
    totals[SIDE_SPOTS] += state[places.SPOTS] - state[places.OTHERS]
    if state[places.VOID]:
        return net
    for side in range(len(sides.reads)):
        dealer = _read_dealer(game, state, shoe, sides.reads[side])
        for spot in range(state[places.OTHERS], state[places.SPOTS]):
            first = state[of_spot(places.FIRST_CARD, spot)]
            second = state[of_spot(places.SECOND_CARD, spot)]
            won = float(sides.nets[side, first, second, dealer])
            net += won
            totals[SIDE_SQUARES] += won * won
    totals[SIDE_NET] += net
    return net


@inner
def _read_dealer(game: TripArrays, state: State, shoe: Bytes, reads: int) -> Integer:
    """What a side bet reads of the dealer's hand. He takes any cards that it still needs."""
    if reads == NOTHING:
        return 0
    if reads == UPCARD:
        return state[places.UPCARD_KIND]
    while game.arrays.dealers[state[places.DEALER], DRAWS_FOR]:
        if reads == BLACKJACK and state[places.DEALER_CARDS] > 1:
            break
        dealer_takes_card(game.arrays, state, shoe)
    if reads == BLACKJACK:
        return int64(game.sides.is_blackjack[state[places.DEALER]])
    return state[places.DEALER_CARDS] if game.sides.is_bust[state[places.DEALER]] else 0
