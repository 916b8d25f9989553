"""What each class of hands is paid, however the dealer ends."""

import numpy as np

from upcard.classes.memo import by_keys_read
from upcard.classes.premises import HUGE_BET, SPLIT_BUST
from upcard.engine import Hand, Rules, settle
from upcard.engine.moves import is_blackjack
from upcard.engine.payout import awaits_dealer
from upcard.solver.arrays.classes import DealerClasses, PlayerClasses, Unsolvable
from upcard.solver.arrays.dealer import DRAWS, LEFT_OUT, DealerGraph
from upcard.solver.arrays.hands import Floats
from upcard.solver.arrays.layout import NO_CLASS, ClassTable

_PLENTY = 32  # more cards of one value than the dealer ever draws


class Pays:
    """The endings that are summed run from the highest, so good hands need only the first few.

    A dealer's blackjack is kept apart. The bust of the highest total is what chance is left.
    """

    def __init__(self, player: PlayerClasses, dealer: DealerClasses) -> None:
        rules = self.rules = player.rules
        self._examples = player.examples
        # Asking about a soft 17 that is drawn to lets both kinds of table share the answers.
        totals = [hand.total for hand in dealer.examples]
        final = {
            total for total, draws in zip(totals, dealer.draws, strict=True) if total and not draws
        }
        stops = [place for place, total in enumerate(totals) if total in final]
        stops.sort(key=lambda place: -totals[place])
        self.bust = dealer.examples[stops.pop(0)]
        naturals = [place for place in stops if is_blackjack(rules, dealer.examples[place])]
        if len(naturals) > 1:
            raise Unsolvable("the dealer's blackjacks are not all alike")
        self.blackjack = dealer.examples[naturals[0]] if naturals else self.bust
        stops = [place for place in stops if place not in naturals]
        endings = self.bust, self.blackjack, *(dealer.examples[place] for place in stops)
        paid = np.array([_pays_of(rules, hand, endings) for hand in player.examples])
        self.awaits, on_bust, on_blackjack, *by_ending = np.ascontiguousarray(paid.T)
        ending = [DRAWS if draws else LEFT_OUT for draws in dealer.draws]
        columns: dict[tuple[int, bytes], Floats] = {}
        for place, pays in zip(stops, by_ending, strict=True):
            if not dealer.draws[place]:
                columns[alike := (totals[place], pays.tobytes())] = pays - on_bust
                ending[place] = list(columns).index(alike)
        self.totals = [total for total, _ in columns]
        copies = max(player.kinds.in_a_deck[1:10]) if rules.decks == 1 else _PLENTY
        self.graph = DealerGraph(tuple(dealer.after), tuple(ending), len(columns), copies)
        beyond_bust = np.column_stack(list(columns.values()))
        self.table = _class_table(player, on_bust, on_blackjack, beyond_bust)

    def beside_a_loss(self) -> Floats:
        """What a dealer's blackjack pays each class when another hand has lost to it already."""
        rules, dealer, bet = self.rules, self.blackjack, HUGE_BET
        nets = [settle(rules, (SPLIT_BUST, hand), dealer, bet)[-1].net for hand in self._examples]
        return np.array([net / bet for net in nets])

    def shared_loss(self) -> float:
        """What a dealer's blackjack takes once for all the hands, as with `original_bets_only`."""
        first, second = settle(self.rules, [SPLIT_BUST, SPLIT_BUST], self.blackjack, HUGE_BET)
        return (first.net - second.net) / HUGE_BET


@by_keys_read
def _pays_of(rules: Rules, hand: Hand, endings: tuple[Hand, ...]) -> list[float]:
    """Whether it awaits the dealer, then its pays. The first endings are a bust and a blackjack."""
    awaits, bet = awaits_dealer(rules, hand), HUGE_BET
    nets = [
        settle(rules, (hand,), end, bet)[0].net / bet for end in endings[: None if awaits else 2]
    ]
    return [awaits, *nets, *nets[:1] * (len(endings) - len(nets))]


def _class_table(
    player: PlayerClasses, on_bust: Floats, on_blackjack: Floats, beyond_bust: Floats
) -> ClassTable:
    examples, hands = player.examples, len(player.hands.kinds)
    doubled, surrendered, layer = np.zeros((3, len(examples)), np.uint16)
    doubled[list(player.doubled)] = list(player.doubled.values())
    surrendered[list(player.surrendered)] = list(player.surrendered.values())
    stakes = {(0, False): 0}
    layer[:] = [stakes.setdefault((h.doubles, h.free_double), len(stakes)) for h in examples]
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
