"""What each class of hands is paid, however the dealer ends."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.engine import Hand, settle
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import awaits_dealer, exact_bet
from upcard.tabulate.dealer import DRAWS, LEFT_OUT, DealerGraph
from upcard.tabulate.hands import Bytes, Floats, Places
from upcard.tabulate.solver_classes import NO_CLASS, DealerClasses, PlayerClasses, Unsolvable

_LOST = Hand.of(10, 10, 10, split=True)
_PLENTY = 32  # more cards of one value than the dealer ever draws


class ClassTable(NamedTuple):
    """The kernel's view of the player's classes. Pays are in bets.

    A node is a hand together with its stakes: `layer[class]` plus the hand's place in the graph.
    """

    after: Places  # [class, kind]
    doubled: Places  # [class]
    surrendered: Places
    busted: Places
    layer: Places
    nodes: int
    on_bust: Floats  # [class]: its pay when the dealer busts
    on_blackjack: Floats
    beyond_bust: Floats  # [class, ending]: what that ending pays, less `on_bust`
    depth: Bytes  # [class]: how many endings it takes to cover all that pay unlike a bust
    most_won: float  # by any hand


class Pays:
    """The endings that are summed run from the highest, so good hands need only the first few.

    A dealer's blackjack is kept apart. The bust of the highest total is what chance is left.
    """

    def __init__(self, player: PlayerClasses, dealer: DealerClasses) -> None:
        rules = self.rules = player.rules
        self._examples, self._bet = player.examples, exact_bet(rules)
        stops = [place for place, draws in enumerate(dealer.draws) if place and not draws]
        stops.sort(key=lambda place: -dealer.examples[place].total)
        self.bust = dealer.examples[stops.pop(0)]
        naturals = [place for place in stops if is_blackjack(rules, dealer.examples[place])]
        if len(naturals) > 1:
            raise Unsolvable("the dealer's blackjacks are not all alike")
        self.blackjack = dealer.examples[naturals[0]] if naturals else self.bust
        self.awaits = np.array([awaits_dealer(rules, hand) for hand in player.examples])
        on_bust = self._against(self.bust, range(len(player.examples)))
        on_blackjack = self._against(self.blackjack, range(len(player.examples)))

        (waiting,) = self.awaits.nonzero()
        ending = [DRAWS if draws else LEFT_OUT for draws in dealer.draws]
        columns: dict[tuple[int, bytes], int] = {}
        beyond_bust = np.zeros((len(on_bust), len(stops)))
        for place in (place for place in stops if place not in naturals):
            hand = dealer.examples[place]
            paid = self._against(hand, waiting.tolist()) - on_bust[waiting]
            ending[place] = columns.setdefault((hand.total, paid.tobytes()), len(columns))
            beyond_bust[waiting, ending[place]] = paid
        self.totals = [total for total, _ in columns]
        copies = max(player.kinds.in_a_deck[1:10]) if rules.decks == 1 else _PLENTY
        self.graph = DealerGraph(tuple(dealer.after), tuple(ending), len(columns), copies)
        beyond_bust = np.ascontiguousarray(beyond_bust[:, : len(columns)])
        self.table = _class_table(player, on_bust, on_blackjack, beyond_bust)

    def beside_a_loss(self) -> Floats:
        """What a dealer's blackjack pays each class when another hand has lost to it already."""
        return self._against(self.blackjack, range(len(self._examples)), _LOST)

    def shared_loss(self) -> float:
        """What a dealer's blackjack takes once for all the hands, as with `original_bets_only`."""
        first, second = settle(self.rules, [_LOST, _LOST], self.blackjack, self._bet)
        return (first.net - second.net) / self._bet

    def _against(self, dealer: Hand, places: Sequence[int], *others: Hand) -> Floats:
        rules, bet, hands = self.rules, self._bet, self._examples
        nets = [settle(rules, (*others, hands[place]), dealer, bet)[-1].net for place in places]
        return np.array(nets) / bet


def _class_table(
    player: PlayerClasses, on_bust: Floats, on_blackjack: Floats, beyond_bust: Floats
) -> ClassTable:
    examples, hands = player.examples, len(player.hands.kinds)
    doubled, surrendered, layer = np.zeros((3, len(examples)), np.uint16)
    doubled[list(player.doubled)] = list(player.doubled.values())
    surrendered[list(player.surrendered)] = list(player.surrendered.values())
    stakes = {(False, False): 0}
    layer[:] = [stakes.setdefault((h.doubled, h.free_double), len(stakes)) for h in examples]
    busts = np.array([hand.is_bust for hand in examples])[player.after] * player.after
    busted = busts.max(axis=1)
    if ((busts != NO_CLASS) & (busts != busted[:, None])).any() or beyond_bust[
        busted[busted > 0]
    ].any():
        raise Unsolvable("a player's busts are not all alike")
    depth = ((beyond_bust != 0) * np.arange(1, beyond_bust.shape[1] + 1)).max(axis=1)
    depth[NO_CLASS] = 0
    return ClassTable(
        player.after,
        doubled,
        surrendered,
        busted,
        layer * np.uint16(hands),
        len(stakes) * hands,
        on_bust,
        on_blackjack,
        beyond_bust,
        np.maximum(depth, depth[surrendered]).astype(np.uint8),
        float(max(0, on_blackjack.max(), (on_bust + beyond_bust.max(axis=1, initial=0)).max())),
    )
