"""A round, from one decision to the next. It knows whose turn it is, and no rule."""

from numpy import int64, uint64

from upcard.classes.table import EMPTY_CLASS
from upcard.jit.bits import Bytes, Integer
from upcard.jit.compiled import inner
from upcard.sim.automaton.layout import ALONE, DRAWS_FOR, MOST_LOST
from upcard.sim.kernel.events import add_draws_needed, add_pay
from upcard.sim.stepper import arrays as column
from upcard.sim.stepper import places
from upcard.sim.stepper.arrays import (
    DOUBLE,
    HIT,
    INSURANCE_CHOICE,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    StepperArrays,
)
from upcard.sim.stepper.places import (
    ACTIVE,
    DEALER,
    HANDS,
    HELD,
    INSURED,
    SPOTS,
    TURN,
    State,
    of_spot,
)
from upcard.sim.stepper.shoe import draw, draw_face_up, turn_hole_card

DEAL = -1  # in place of a move
AMPLE = 2**20  # as `SPARE`: so many half bets that every move can be paid for


@inner
def step(arrays: StepperArrays, state: State, shoe: Bytes, move: Integer) -> Integer:
    """Makes a legal move, or deals. Returns the mask of the next legal moves, or 0 at the end."""
    if move == DEAL:
        _deal(arrays, state, shoe)
    elif move >= INSURE:
        state[of_spot(INSURED, state[TURN])] = move == INSURE
        if move == INSURE:
            _spend(state, 1)
        state[TURN] += 1
    else:
        _play(arrays, state, shoe, move)
    while state[places.INSURING]:
        if state[TURN] == state[SPOTS]:
            state[places.INSURING] = False
            state[TURN] = state[SPOTS] if arrays.ends_round[uint64(state[DEALER])] else 0
        elif _legal(arrays, state, 0, 1):  # 0 hands held asks about insurance, at half a bet
            return INSURANCE_CHOICE
        else:
            state[TURN] += 1
    while state[TURN] < state[SPOTS]:
        place = hand_in_play(state)
        if arrays.hands[uint64(state[place]), column.HAS_ONE_CARD]:
            _take_card(arrays, state, shoe, place)
        stakes = int64(arrays.hands[uint64(state[place]), column.STAKES])
        mask = _legal(arrays, state, state[of_spot(HELD, state[TURN])], 2 * stakes)
        if mask:
            return mask
        _next_hand(state)
    _finish(arrays, state, shoe)
    return 0


@inner
def hand_in_play(state: State) -> Integer:
    """The place in the state of the hand whose turn it is."""
    return of_spot(HANDS + state[ACTIVE], state[TURN])


@inner
def _deal(arrays: StepperArrays, state: State, shoe: Bytes) -> None:
    for spot in range(state[SPOTS]):
        state[of_spot(HELD, spot)], state[of_spot(INSURED, spot)] = 1, False
        state[of_spot(places.FIRST_CARD, spot)] = kind = draw_face_up(arrays, state, shoe)
        state[of_spot(HANDS, spot)] = arrays.after[EMPTY_CLASS, kind]
    state[places.UPCARD_KIND] = kind = draw_face_up(arrays, state, shoe)
    upcard = int64(arrays.values[kind])
    state[places.UPCARD], state[places.SHOWN], state[DEALER] = upcard, upcard - 1, upcard - 1
    for spot in range(state[SPOTS]):
        place = of_spot(HANDS, spot)
        state[of_spot(places.SECOND_CARD, spot)] = _take_card(arrays, state, shoe, place)
    state[places.DEALER_CARDS] = 1
    if arrays.has_hole_card:
        state[places.DEALER_CARDS] = 2
        kind = draw(arrays, state, shoe)
        state[places.HOLE] = hole = arrays.values[kind]
        state[places.HOLE_TAG] = arrays.tags[kind]
        state[DEALER] = arrays.dealers[uint64(upcard - 1), hole]
    if arrays.exposes_hole_card:
        turn_hole_card(state)
        state[places.SHOWN] = state[DEALER]
    state[TURN], state[ACTIVE], state[places.INSURING] = 0, 0, True


@inner
def _legal(arrays: StepperArrays, state: State, held: int, half_bets: Integer) -> Integer:
    """The mask of the hand's moves, where adding to its stake takes so many `half_bets`."""
    can_pay = (state[TURN] < state[places.OTHERS]) | (state[places.SPARE] >= half_bets)
    hand = uint64(state[hand_in_play(state)])
    return int64(arrays.legal[hand, uint64(state[places.UPCARD]), uint64(held), uint64(can_pay)])


@inner
def _play(arrays: StepperArrays, state: State, shoe: Bytes, move: int) -> None:
    place, hands = hand_in_play(state), arrays.hands
    hand, added = uint64(state[place]), int64(0)
    if move == SPLIT:
        held = of_spot(HELD, state[TURN])
        for later in range(state[held] - state[ACTIVE], 1, -1):
            state[place + uint64(later)] = state[place + uint64(later - 1)]
        state[held] += 1
        state[place + uint64(1)] = second = hands[hand, column.SECOND_HALF]
        state[place] = hands[hand, column.FIRST_HALF]
        added = int64(hands[second, column.OWN_STAKES])
    elif move == DOUBLE:
        state[place] = doubled = hands[hand, column.DOUBLED]
        added = int64(hands[doubled, column.OWN_STAKES]) - int64(hands[hand, column.OWN_STAKES])
    elif move == SURRENDER:
        state[place] = hands[hand, column.SURRENDERED]
    _spend(state, 2 * added)
    if move == STAND:
        _next_hand(state)
    elif move == HIT or move == DOUBLE:  # noqa: SIM109 - compiled
        _take_card(arrays, state, shoe, place)


@inner
def _spend(state: State, half_bets: Integer) -> None:
    if state[TURN] >= state[places.OTHERS]:  # the other players' cash has no end
        state[places.SPARE] -= half_bets


@inner
def _take_card(arrays: StepperArrays, state: State, shoe: Bytes, place: Integer) -> Integer:
    """Deals a card to the hand at this place in the state, and returns its kind."""
    kind = draw_face_up(arrays, state, shoe)
    state[place] = arrays.after[uint64(state[place]), kind]
    return kind


@inner
def dealer_takes_card(arrays: StepperArrays, state: State, shoe: Bytes) -> None:
    value = arrays.values[draw_face_up(arrays, state, shoe)]
    state[DEALER] = arrays.dealers[uint64(state[DEALER]), value]
    state[places.DEALER_CARDS] += 1


@inner
def _next_hand(state: State) -> None:
    state[ACTIVE] += 1
    if state[ACTIVE] == state[of_spot(HELD, state[TURN])]:
        state[ACTIVE], state[TURN] = 0, state[TURN] + 1


@inner
def _finish(arrays: StepperArrays, state: State, shoe: Bytes) -> None:
    """The dealer draws for as long as any spot needs it, and the player's spots are paid."""
    draws_needed, needed = arrays.draws_needed, int64(0)
    for spot in range(state[SPOTS]):
        if state[of_spot(INSURED, spot)]:
            needed |= draws_needed[arrays.insurance, ALONE]
        needed_by_two = 0
        for hand in range(state[of_spot(HELD, spot)]):
            result = _result(arrays, state, spot, hand)
            needed, needed_by_two = add_draws_needed(draws_needed, result, needed, needed_by_two)
    turn_hole_card(state)
    while needed & arrays.dealers[uint64(state[DEALER]), DRAWS_FOR]:
        dealer_takes_card(arrays, state, shoe)
    dealer, net = uint64(state[DEALER]), 0
    for spot in range(state[places.OTHERS], state[SPOTS]):
        lost = 0
        for hand in range(state[of_spot(HELD, spot)]):
            paid = arrays.pays[_result(arrays, state, spot, hand), dealer]
            net, lost = add_pay(paid, arrays.dealers[dealer, MOST_LOST], net, lost)
        if state[of_spot(INSURED, spot)]:
            net += arrays.pays[arrays.insurance, dealer]
    state[places.NET] = 0 if state[places.VOID] else net


@inner
def _result(arrays: StepperArrays, state: State, spot: int, hand: int) -> Integer:
    return arrays.hands[uint64(state[of_spot(HANDS + hand, spot)]), column.RESULT]
