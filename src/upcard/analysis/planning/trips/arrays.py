"""The trip kernel's arrays: the table, every player's moves, the bets and the side bets."""

from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from upcard.analysis.planning.progressions import PROGRESSIONS
from upcard.analysis.planning.request import PlanRequest, SideStake
from upcard.analysis.planning.trips import kernel
from upcard.analysis.planning.trips.kernel import Betting, Floats, SideBets, TripArrays
from upcard.engine import Hand, Move, Rules, SideBet
from upcard.engine.money import DOLLAR
from upcard.engine.moves import is_blackjack
from upcard.sim.game import Game, arrays_for
from upcard.sim.result import Simulation
from upcard.sim.stepper.arrays import ACTIONS, SteppedTable
from upcard.sim.stepper.choices import decisions_at, table_and_choices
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
    table, choices = table_and_choices(game, by_card=bool(request.sides))
    return TripArrays(
        table.arrays,
        table.shoe,
        choices,
        _move_values(game, by_card=bool(request.sides)),
        arrays_for(game).count,
        _betting(request, simulation, dollars),
        _side_bets(request.sides, table, game.rules),
    )


def _betting(request: PlanRequest, simulation: Simulation, dollars: Floats) -> Betting:
    setup = request.setup
    spots = np.array([setup.spots_at(count) for count in simulation.counts], np.int64)
    rounds, won = simulation.tallies.sum(axis=0).T[:2]
    progression = PROGRESSIONS[request.progression]
    next_bets = [progression.after_loss, *progression.after_wins]
    if request.progression == "flat":
        next_bets = []  # which spares the kernel the work
    return Betting(
        bets=np.rint(dollars * DOLLAR),
        spots=spots,
        times=np.resize(simulation.stakes.round_lengths, len(spots)),
        edges=won / np.maximum(1, rounds * spots),
        progression=np.array(next_bets, np.int64).reshape(-1, 2),
    )


@lru_cache(8)
def _move_values(game: Game, *, by_card: bool) -> Floats:
    """What each move is worth, at the decisions where a want of cash can rule one out."""
    table, choices = table_and_choices(game, by_card=by_card)
    answers = answers_for(game.rules)
    chart, cells = answers.chart, answers.cells
    values = np.zeros((*choices.rows.shape[1:3], len(ACTIONS)))
    for hand, dealer, _, legal in decisions_at(table, game.rules):
        if Move.DOUBLE in legal or Move.SPLIT in legal:
            row = chart.row_for(table.hands[hand], legal)
            cell = cells.get((row, chart.column_for(table.dealers[dealer])))
            if cell and cell.values.keys() >= set(legal):
                for move in legal:
                    values[hand, dealer, ACTIONS.index(move)] = cell.values[move]
    # The solver's last digits differ between processors, and a seeded plan must not.
    return values.round(9)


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
