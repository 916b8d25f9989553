"""What each class of hands is paid, however the dealer ends."""

from collections.abc import Hashable

import numpy as np

from upcard.classes.premises import SPLIT_BUST
from upcard.classes.refusal import Obstacle
from upcard.classes.table import NO_CLASS
from upcard.engine import Hand, payout
from upcard.engine.classes import marks_of
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import HUGE_BET
from upcard.solver.arrays.classes import PlayerClasses
from upcard.solver.arrays.dealer import DRAWS, LEFT_OUT, DealerGraph
from upcard.solver.arrays.hands import Floats, Places
from upcard.solver.arrays.kinds import layer_name
from upcard.solver.arrays.layout import DOUBLE, HIT, MOVE_COUNT, STAND, SURRENDER, ClassTable

_PLENTY = 32  # more cards of one value than the dealer ever draws


class Pays:
    """The dealer's endings, and the kernel's `table` of what they pay each class, in bets.

    The endings that are summed run from the highest, so good hands need only the first few.
    A dealer's blackjack is kept apart, and the highest bust takes whatever chance is left.
    """

    def __init__(self, player: PlayerClasses) -> None:
        rules, dealer = player.rules, player.classes.dealer
        self.rules, self._examples = rules, player.examples
        finals = dealer.examples[dealer.drawing :]
        paid = np.array([*map(player.classes.final_pays, range(len(player.examples)))], np.float64)
        pays_by = dict(zip(finals, np.ascontiguousarray(paid.T) / float(HUGE_BET), strict=True))
        bust, *stops = sorted(finals, key=lambda hand: (-hand.total, hand.cards))
        naturals = [hand for hand in stops if is_blackjack(rules, hand)]
        if len(naturals) > 1:
            raise Obstacle("the dealer's blackjacks are not all alike")
        self.blackjack = naturals[0] if naturals else bust
        on_bust, on_blackjack = pays_by[bust], pays_by[self.blackjack]

        # Classes of the dealer's that have one total and pay alike are one ending.
        ending_of = dict.fromkeys(finals, LEFT_OUT)
        columns: dict[tuple[int, bytes], Floats] = {}
        for hand in stops:
            if hand not in naturals:
                alike = hand.total, pays_by[hand].tobytes()
                columns[alike] = pays_by[hand] - on_bust
                ending_of[hand] = list(columns).index(alike)
        ending = (*[DRAWS] * dealer.drawing, *ending_of.values())
        self.totals = [total for total, _ in columns]
        copies = max(player.kinds.in_a_deck[1:10]) if rules.decks == 1 else _PLENTY
        self.graph = DealerGraph(dealer.after, ending, len(columns), copies)
        beyond_bust = np.column_stack(list(columns.values()))
        self.table = _class_table(player, on_bust, on_blackjack, beyond_bust)

    def beside_a_loss(self) -> Floats:
        """What a dealer's blackjack pays each class when another hand has lost to it already."""
        nets = [
            payout.settle(self.rules, (SPLIT_BUST, hand), self.blackjack, HUGE_BET)[-1].net
            for hand in self._examples
        ]
        return np.array([net / HUGE_BET for net in nets])

    def shared_loss(self) -> float:
        """What a dealer's blackjack takes once for all the hands, as with `original_bets_only`."""
        first, second = payout.settle(self.rules, [SPLIT_BUST] * 2, self.blackjack, HUGE_BET)
        return (first.net - second.net) / HUGE_BET


def _class_table(
    player: PlayerClasses, on_bust: Floats, on_blackjack: Floats, beyond_bust: Floats
) -> ClassTable:
    classes, hands = player.classes, len(player.hands.places)
    after_move = np.zeros((len(classes.examples), MOVE_COUNT), np.uint16)
    after_move[:, STAND] = after_move[:, HIT] = range(len(classes.examples))
    for move, after in (DOUBLE, classes.doubled), (SURRENDER, classes.surrendered):
        after_move[list(after), move] = list(after.values())
    layer = _layers(player)
    ending_numbers = np.arange(1, beyond_bust.shape[1] + 1, dtype=np.uint8)
    needed = np.where(beyond_bust != 0, ending_numbers, 0).max(axis=1).astype(np.uint8)
    needed[NO_CLASS] = 0
    best_pays = np.maximum(on_bust + beyond_bust.max(axis=1, initial=0), on_blackjack).clip(min=0)
    best_pays[NO_CLASS] = 0
    return ClassTable(
        after=player.after,
        after_move=after_move,
        busted=_busted(player, beyond_bust),
        layer=layer,
        nodes=int(layer.max()) + hands,
        on_bust=on_bust,
        on_blackjack=on_blackjack,
        beyond_bust=beyond_bust,
        endings_needed=np.maximum(needed, needed[after_move[:, SURRENDER]]),
        most_won=_most_won(np.hstack([player.after, after_move]), best_pays),
    )


def _layers(player: PlayerClasses) -> Places:
    """For each class, the first node of its layer."""
    numbers = {layer_name(Hand()): 0}
    layers = [numbers.setdefault(layer_name(hand), len(numbers)) for hand in player.examples]
    hands, doubled = len(player.hands.places), player.classes.doubled
    if len(numbers) * hands > np.iinfo(np.uint16).max:
        raise Obstacle("a hand can come to too many mixes of stakes")
    first_nodes = np.array(layers, np.uint16) * np.uint16(hands)
    if (first_nodes[list(doubled.values())] < first_nodes[list(doubled)]).any():
        raise Obstacle("a double can take a hand back to earlier stakes")
    if first_nodes[player.must_draw].any():
        raise Obstacle("splitting marks a hand in a way that the solver does not know")
    return first_nodes


def _busted(player: PlayerClasses, beyond_bust: Floats) -> Places:
    """For each class, the class of a bust that has its marks."""
    busts: dict[Hashable, int] = {}
    for number, hand in enumerate(player.examples):
        if hand.is_bust:
            if marks_of(hand) in busts or beyond_bust[number].any():
                raise Obstacle("a player's busts are not all alike")
            busts[marks_of(hand)] = number
    return np.array([busts.get(marks_of(hand), NO_CLASS) for hand in player.examples], np.uint16)


def _most_won(leads_to: Places, best_pays: Floats) -> Floats:
    """For each class, the best pay of any that it can come to. Each one `leads_to` itself too."""
    while ((better := best_pays[leads_to].max(axis=1)) > best_pays).any():
        best_pays = better
    return best_pays
