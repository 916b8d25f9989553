"""Running the kernel with its log, and giving the engine the same cards."""

import numpy as np

from upcard import Round, Shoe
from upcard.sim.game import tables_for
from upcard.sim.kernel.generator import seeded
from upcard.sim.kernel.lanes import LANES, WIDTH
from upcard.sim.kernel.loop import play

NOTHING = -(2**62)


def kernel_log(game, rounds, seed=0, batches=1):
    """The tallies, and for each lane its cards and its rounds as (count at the bet, net)."""
    tables = tables_for(game)
    tallies = np.zeros((batches, len(tables.counts), 3))
    log = np.full((min(30 * rounds, rounds // 2 + 20_000), WIDTH, 3), NOTHING)
    play(*tables, seeded(seed, 0), rounds, tallies, log)
    lanes = []
    for cards, places, nets in np.moveaxis(log[:, :LANES], 0, -1):
        counts = places[places != NOTHING] + tables.counts[0]
        ended = list(zip(counts.tolist(), nets[nets != NOTHING].tolist(), strict=True))
        lanes.append((cards[cards != NOTHING].tolist(), ended))
    return tallies, lanes


class StackedShoe(Shoe):
    """The engine's shoe, with the given values brought to the top. Each must still be in it."""

    def __init__(self, rules, values):
        super().__init__(rules)
        self.values, self.run_outs = iter(values), 0
        self.random.shuffle = lambda cards: None

    def draw(self):
        value = next(self.values)
        if not self.rules.shoe_size:
            self.random.choice = lambda deck: next(card for card in deck if card.value == value)
            return super().draw()
        if not self.cards:
            self.run_outs += 1
            self.shuffle_discards_in()
        place = [card.value for card in self.cards].index(value)
        self.cards.append(self.cards.pop(place))
        return super().draw()


def engine_rounds(game, shoe, rounds):
    """Yields the count at the bet and the finished `Round`, played by `Strategy` and `Count`."""
    rules, strategy, count = game
    for _ in range(rounds):
        at_bet = count.read(shoe).true if count else 0
        round = shoe.deal(Round(rules, tables_for(game).machine.bet))
        while not round.is_over:
            true = count.read(shoe, round).true if count else 0
            move = strategy.decide(round.hand, round.upcard.value, round.legal_moves, true).move
            round = shoe.deal(round.play(move))
        yield at_bet, round
