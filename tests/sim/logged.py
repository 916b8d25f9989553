"""Running the kernel with its log, and giving the engine the same cards."""

import numpy as np

from upcard import Round, Shoe
from upcard.classes.cards import card_kinds
from upcard.engine import Spot
from upcard.sim.game import arrays_for, play_chunk
from upcard.sim.kernel.lanes import LANES, WIDTH

NOTHING = -(2**62)


def kernel_log(game, rounds, seed=0, batches=1):
    """The tallies, and each lane's kinds of card and its rounds as (count at the bet, net)."""
    spots = game.spots + game.others
    log = np.full((spots * min(30 * rounds, rounds // 2 + 20_000), WIDTH, 3), NOTHING)
    tallies = play_chunk(game, seed, 0, rounds, batches, log)
    lanes = []
    for cards, places, nets in np.moveaxis(log[:, :LANES], 0, -1):
        counts = places[places != NOTHING] + game.counts[0]
        ended = list(zip(counts.tolist(), nets[nets != NOTHING].tolist(), strict=True))
        lanes.append((cards[cards != NOTHING].tolist(), ended))
    return tallies, lanes


class StackedShoe(Shoe):
    """The engine's shoe, with the given kinds brought to the top. Each must still be in it."""

    def __init__(self, rules, kinds):
        super().__init__(rules)
        self.kinds, self.run_outs = iter(kinds), 0
        self.random.shuffle = lambda cards: None

    def draw(self):
        alike = card_kinds(self.rules)[next(self.kinds)].cards
        if not self.rules.shoe_size:
            self.random.choice = lambda deck: alike[-1]
            return super().draw()
        if not self.cards:
            self.run_outs += 1
            self.shuffle_discards_in()
        place = next(place for place, card in enumerate(self.cards) if card in alike)
        self.cards.append(self.cards.pop(place))
        return super().draw()


def engine_rounds(game, shoe, rounds):
    """Yields the count at the bet and the finished `Round`, played by `Strategy` and `Count`."""
    bet, count = arrays_for(game).automaton.bet, game.count
    spots = [Spot(bet, own=False)] * game.others + [Spot(bet)] * game.spots
    for _ in range(rounds):
        at_bet = count.read(shoe).true if count else 0
        round = shoe.deal(Round.at(game.rules, spots))
        while not round.is_over:
            asked = round.hand, round.dealer_shown, round.legal_moves
            if round.spot.own:
                move = game.strategy.decide(
                    *asked, count.read(shoe, round).true if count else 0
                ).move
            else:
                move = game.their_chart.move(*asked)
            round = shoe.deal(round.play(move))
        if round.is_void:
            next(shoe.kinds)  # the kernel finds out by asking for a card
        yield at_bet, round
