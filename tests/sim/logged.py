"""Running the kernel with its log, and giving the engine the same cards."""

from fractions import Fraction

import numpy as np

from upcard import Round, Shoe
from upcard.counting import COUNTS, Ramp
from upcard.engine import Spot
from upcard.sim.game import arrays_for, play_chunk, shoe_kinds
from upcard.sim.kernel.lanes import LANES, WIDTH

NOTHING = -(2**62)


def kernel_log(game, rounds, seed=0, batches=1):
    """The tallies, and each lane's kinds of card and its rounds.

    A round is the count at the bet, the net, and the running count's points after it.
    """
    spots = max(map(game.spots_at, game.counts)) + game.others
    log = np.full((spots * min(30 * rounds, rounds // 2 + 20_000), WIDTH, 4), NOTHING)
    tallies = play_chunk(game, seed, 0, rounds, batches, log)
    lanes = []
    for lane in np.moveaxis(log[:, :LANES], 0, 1):
        cards, ends = lane[lane[:, 0] != NOTHING, 0], lane[lane[:, 1] != NOTHING, 1:]
        lanes.append((cards.tolist(), (ends + np.array([game.counts[0], 0, 0])).tolist()))
    return tallies, lanes


class StackedShoe(Shoe):
    """The engine's shoe, with the given kinds brought to the top. Each must still be in it."""

    def __init__(self, game, kinds):
        super().__init__(game.rules)
        self.kinds, self.run_outs = iter(kinds), 0
        self.cards_of_kind = [kind.cards for kind in shoe_kinds(game.rules, game.count)]
        self.random.shuffle = lambda cards: None

    def draw(self):
        alike = self.cards_of_kind[next(self.kinds)]
        if not self.rules.shoe_size:
            self.random.choice = lambda deck: alike[-1]
            return super().draw()
        if not self.cards:
            self.run_outs += 1
            self.shuffle_discards_in()
        place = next(place for place, card in enumerate(self.cards) if card in alike)
        self.cards.append(self.cards.pop(place))
        return super().draw()


class Replay:
    """Plays a lane's cards through the engine, by `Strategy`, `Count` and the ramp."""

    def __init__(self, game, cards, ramp=None):
        self.game, self.ramp, self.shoe = game, ramp or Ramp(), StackedShoe(game, cards)
        self.error, self.miscounts, self.left_at = 0, [], []

    def reading(self, round=None):
        seen = self.shoe.seen(round)
        return self.game.count.after(self.game.rules, seen, self.error if seen else 0)

    def play(self, points_after):
        """Returns the count at the bet, and the finished round.

        Only the kernel knows when it miscounted, so that is taken from its `points_after`.
        """
        game, shoe, bet = self.game, self.shoe, arrays_for(self.game).automaton.bet
        at_bet = self.reading().for_bet if game.count else 0
        spots = [Spot(bet, own=False)] * game.others
        spots += [Spot(bet)] * self.ramp.spots(at_bet, game.spots)
        round = shoe.deal(Round.at(game.rules, spots))
        while not round.is_over:
            asked = round.hand, round.dealer_shown, round.legal_moves
            if round.spot.own:
                true = self.reading(round).true if game.count else 0
                move = game.strategy.decide(*asked, true).move
            else:
                move = game.their_chart.move(*asked)
            round = shoe.deal(round.play(move))
        if round.is_void:
            next(shoe.kinds)  # the kernel finds out by asking for a card
        if game.count and shoe.seen():
            self._between_rounds(points_after)
        if not shoe.seen():
            self.error = 0
        return min(max(at_bet, COUNTS[0]), COUNTS[-1]), round

    def _between_rounds(self, points):
        system = self.game.count.system
        error = Fraction(points, system.scale) - system.sum_of(self.shoe.seen())
        self.miscounts.append((error - self.error) * system.scale)
        self.error = error
        if self.ramp.leaves(count := self.reading().for_bet):
            self.left_at.append(count)
            self.shoe.ran_out = True
