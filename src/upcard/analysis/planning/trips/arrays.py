"""The trip kernel's arrays: the table, every player's moves, the bets and the side bets."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.analysis.planning.request import PlanRequest, SideStake
from upcard.analysis.planning.trips import kernel
from upcard.analysis.planning.trips.kernel import Betting, Choices, Floats, SideBets, TripArrays
from upcard.counting import Strategy
from upcard.engine import VALUES, Hand, Move, Rules, SideBet
from upcard.engine.money import DOLLAR
from upcard.engine.moves import is_blackjack
from upcard.sim.game import Game, arrays_for
from upcard.sim.result import Simulation
from upcard.sim.stepper.arrays import ACTIONS, SteppedTable, moves_in
from upcard.sim.stepper.count import stepped_table_for
from upcard.solver.answers import answers_for

_READS = {
    "nothing": kernel.NOTHING,
    "upcard": kernel.UPCARD,
    "blackjack": kernel.BLACKJACK,
    "final hand": kernel.FINAL_HAND,
}


def trip_arrays(request: PlanRequest, simulation: Simulation, dollars: Floats) -> TripArrays:
    """`dollars` is the bet on each spot at each of the simulation's counts."""
    game = simulation.game
    assert game
    table, choices = _table_and_choices(game, by_card=bool(request.sides))
    return TripArrays(
        table.arrays,
        table.shoe,
        choices,
        arrays_for(game).count,
        _betting(request, simulation, dollars),
        _side_bets(request.sides, table, game.rules),
    )


def _betting(request: PlanRequest, simulation: Simulation, dollars: Floats) -> Betting:
    play = request.play
    spots = np.array([play.spots_at(count) for count in simulation.counts], np.int64)
    rounds, won = simulation.tallies.sum(axis=0).T[:2]
    progression = PROGRESSIONS[request.progression]
    next_bets = [progression.after_loss, *progression.after_wins]
    return Betting(
        bets=np.rint(dollars * DOLLAR),
        spots=spots,
        times=np.resize(simulation.stakes.round_lengths, len(spots)),
        edges=won / np.maximum(1, rounds * spots),
        progression=np.array([] if request.progression == "flat" else next_bets, np.int64).reshape(
            -1, 2
        ),
    )


@lru_cache(8)
def _table_and_choices(game: Game, *, by_card: bool) -> tuple[SteppedTable, Choices]:
    strategies = [game.strategy]
    if game.their_chart:
        strategies.append(Strategy(game.their_chart))
    table = stepped_table_for(game, max(each.depth for each in strategies), by_card=by_card)
    return table, _choices(table, game, strategies)


def _choices(table: SteppedTable, game: Game, strategies: list[Strategy]) -> Choices:
    """Each strategy's action at every decision and count. The first strategy is the player's."""
    answers, dealers = answers_for(game.rules), _dealers_played_against(table, game.rules)
    chart, cells, lowest = answers.chart, answers.cells, game.counts[0]
    shape = len(table.hands), max(dealers) + 1
    rows = np.zeros((len(strategies), *shape, 1 << len(ACTIONS)), np.uint16)
    values = np.zeros((*shape, len(ACTIONS)))
    # Each row of actions is known by its plan: the counts at which the move changes.
    plans: dict[tuple[tuple[int, Move], ...], int] = {
        ((lowest, move),): row for row, move in enumerate(ACTIONS)
    }

    def row_of(strategy: Strategy, hand: Hand, dealer: Hand, legal: tuple[Move, ...]) -> int:
        if not strategy.indices:
            return ACTIONS.index(strategy.chart.move(hand, dealer, legal))
        turns = strategy.plan(hand, dealer, legal)
        return plans.setdefault(tuple((max(at, lowest), move) for at, move in turns), len(plans))

    for number, shown, mask, legal in _decisions(table, dealers, game.rules):
        hand, dealer = table.hands[number], dealers[shown]
        for player, strategy in enumerate(strategies):
            rows[player, number, shown, mask] = row_of(strategy, hand, dealer, legal)
        if Move.DOUBLE in legal or Move.SPLIT in legal:  # the moves that cash can put out of reach
            cell = cells.get((chart.row_for(hand, legal), chart.column_for(dealer)))
            if cell and cell.values.keys() >= set(legal):
                for move in legal:
                    values[number, shown, ACTIONS.index(move)] = cell.values[move]
    actions = np.zeros((len(plans), len(game.counts)), np.uint8)
    for plan, row in plans.items():
        for count, move in plan:
            actions[row, count - lowest :] = ACTIONS.index(move)
    return Choices(rows, actions, values)


def _decisions(
    table: SteppedTable, dealers: dict[int, Hand], rules: Rules
) -> Iterator[tuple[int, int, int, tuple[Move, ...]]]:
    """Each hand, dealer's hand and set of legal moves that can meet; the set as a mask too."""
    moves = [moves_in(mask) for mask in range(1 << len(ACTIONS))]
    for shown, dealer in dealers.items():
        upcards = VALUES if rules.exposes_hole_card else dealer.values
        by_hand = table.arrays.legal[:, upcards].reshape(len(table.hands), -1)
        for number, masks in enumerate(by_hand.tolist()):
            for mask in sorted(set(masks) - {0}):
                yield number, shown, mask, moves[mask]


def _dealers_played_against(table: SteppedTable, rules: Rules) -> dict[int, Hand]:
    """The dealer's face-up hands that a player can have to decide against, by their rows."""
    face_up = 2 if rules.exposes_hole_card else 1
    return {
        row: dealer
        for row, dealer in enumerate(table.dealers)
        if len(dealer.cards) == face_up and not is_blackjack(rules, dealer)
    }


def _side_bets(sides: tuple[SideStake, ...], table: SteppedTable, rules: Rules) -> SideBets:
    stakes = {side: round(dollars * DOLLAR) for side, dollars in sides}
    nets = np.zeros((len(stakes), *[len(rules.deck)] * 3), np.float32)
    for place, (side, cents) in enumerate(stakes.items()):
        nets[place] = _side_bet_nets(rules, side, cents)
    return SideBets(
        stake=float(sum(stakes.values())),
        reads=np.array([_READS[side.kind.reads_dealer] for side in stakes], np.int64),
        nets=nets,
        is_blackjack=np.array([is_blackjack(rules, dealer) for dealer in table.dealers]),
        is_bust=np.array([dealer.is_bust for dealer in table.dealers]),
    )


@lru_cache(8)
def _side_bet_nets(rules: Rules, side: SideBet, cents: int) -> NDArray[np.float32]:
    """What the engine pays, by the two first cards and by what the bet reads of the dealer."""
    deck = rules.deck
    dealers = {
        "nothing": [Hand.of(10, 10)],
        "upcard": [Hand((card,)) for card in deck],
        "blackjack": [Hand.of(10, 10), Hand.of(1, 10)],
        # Two tens or fewer stand for no bust, and more for a bust with that many cards.
        "final hand": [Hand.of(*[10] * cards) for cards in range(len(deck) // 2)],
    }[side.kind.reads_dealer]
    net_of = lru_cache(lambda lines: side.net(side.paying(lines), cents))
    nets = np.zeros([len(deck)] * 3, np.float32)
    for first, second in combinations_with_replacement(range(len(deck)), 2):
        cards = deck[first], deck[second]
        row = [net_of(side.kind.won(rules, cards, dealer)) for dealer in dealers]
        nets[first, second, : len(row)] = nets[second, first, : len(row)] = row
    return nets
