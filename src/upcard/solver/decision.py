"""What each move is worth at one decision of a round, and how the dealer will end."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from upcard.engine import BadInput, Hand, Move, Rules, legal_moves
from upcard.solver.kernel import BEST, CHANCE, TIE, WITH_NATURAL, Work
from upcard.solver.upcard_values import UpcardValues, shoe_without
from upcard.strategy.chart import Chart
from upcard.tabulate.hands import EMPTY, all_hands
from upcard.tabulate.play import MOVES, STAND, TOTALS, bits

_ON_A_TIE = (*MOVES, Move.SPLIT, Move.DECLINE, Move.INSURE)


def move_values(
    rules: Rules,
    hand: Hand,
    upcard: int,
    legal: Collection[Move],
    *,
    hands: int = 1,
    seen: Iterable[int] = (),
    chart: Chart | None = None,
) -> dict[Move, float]:
    """The expected gain of each `legal` move, in bets, given that any peek found no blackjack.

    `seen` are the values of the cards gone besides this hand and the upcard, and `hands` is how
    many the player holds. Later decisions follow `chart`, or are perfect without one.

    A split hand is valued on its own. Insurance is too: declining it is worth 0.
    Raises `BadInput` if the cards are impossible, or the shoe could run out.
    """
    facing = _facing(rules, hand, upcard, seen, chart)
    if Move.INSURE in legal:
        return {Move.INSURE: _insurance(facing, hand), Move.DECLINE: 0.0}
    with_cash = legal_moves(rules, hand, upcard, hands=hands)
    if not legal or not set(legal) <= set(with_cash):
        raise BadInput(f"The moves for that hand are: {', '.join(with_cash) or 'none'}.")
    uncut = len(legal) == len(with_cash)
    can_pay = uncut or not {*legal} <= {*legal_moves(rules, hand, upcard, can_pay=False)}
    rank, place = hand.cards[0].value, all_hands().place(hand.values)
    plan, work, unsplit = facing.plan(rank * hand.split, can_pay).copy(), None, None
    if Move.SPLIT in legal and not chart:
        unsplit = facing.play(all_hands().place([rank]), facing.plan())
        # The pair is among those hands: if it plays on as they do, its values are there too.
        work = None if (plan != facing.plan())[all_hands().size > 2].any() else unsplit
    if not work:
        plan[place] = bits(legal) or 1 << STAND
        work = facing.play(place, plan, split=hand.split)
    played = _played(facing, work, place)
    values = dict(zip(MOVES, (work.values[place] / played).tolist(), strict=False))
    if Move.SPLIT in legal:
        (value,) = facing.split_values(facing.splits([rank], unsplit, hands))
        chance = facing.chance_of(rank, rank) * played / work.values[place, CHANCE]
        values[Move.SPLIT] = float(value / chance)
    return {move: values[move] for move in legal}


def best_move(values: Mapping[Move, float]) -> Move:
    """Of moves worth the same, the plainest."""
    top = max(values.values())
    return next(move for move in _ON_A_TIE if values.get(move, -np.inf) >= top - TIE)


def ranked(values: Mapping[Move, float]) -> dict[Move, float]:
    """The same values, the best first."""
    if not values:
        return {}
    best = best_move(values)
    return {best: values[best]} | ranked({m: value for m, value in values.items() if m != best})


def standing_value(rules: Rules, hand: Hand, upcard: int, seen: Iterable[int] = ()) -> float:
    """What a hand that is not bust is worth as it is, such as one with no move left."""
    facing, place = _facing(rules, hand, upcard, seen), all_hands().place(hand.values)
    work = _stand(facing, place, hand.split)
    return float(work.values[place, BEST] / _played(facing, work, place))


def dealer_chances(
    rules: Rules, upcard: int, seen: Iterable[int] = (), *, after_peek: bool = False
) -> dict[str, float]:
    """The chances of "17" to "21", "blackjack" and "bust", if the dealer plays the hand out.

    `seen` are the values of all the cards gone but the upcard. With `after_peek`, they are
    the chances once any peek has found no blackjack.
    """
    facing = _facing(rules, Hand(), upcard, seen)
    work = _stand(facing, EMPTY)
    natural, totals = float(work.values[EMPTY, WITH_NATURAL]), work.totals[EMPTY].tolist()
    chances = {str(total): chance for total, chance in sorted(zip(TOTALS, totals, strict=True))}
    chances |= {"blackjack": 0.0, "bust": max(0.0, 1 - natural - sum(totals))}
    if after_peek and rules.peeks:
        played = _played(facing, work, EMPTY)
        return {ending: chance / played for ending, chance in chances.items()}
    chances["blackjack" if rules.has_blackjacks else "21"] += natural
    return chances


def _facing(
    rules: Rules, hand: Hand, upcard: int, seen: Iterable[int], chart: Chart | None = None
) -> UpcardValues:
    return UpcardValues(rules, upcard, shoe_without(rules, [upcard, *seen], hand.values), chart)


def _stand(facing: UpcardValues, place: int, split: bool = False) -> Work:
    return facing.play(place, np.full_like(facing.plan(), 1 << STAND), split=split)


def _played(facing: UpcardValues, work: Work, place: int) -> float:
    played = float(facing.played(work, place))
    if played <= TIE * work.values[place, CHANCE]:
        raise BadInput(
            "Every card left would give the dealer blackjack, so the hand is never played. "
            "List fewer cards as seen."
        )
    return played


def _insurance(facing: UpcardValues, hand: Hand) -> float:
    unseen = facing.shoe - facing.drain * all_hands().counts[all_hands().place(hand.values)]
    if not unseen.any():
        raise BadInput("The shoe has no card left for the dealer. List fewer cards as seen.")
    return float(facing.insurance(1.0, unseen[facing.dealer.natural] / unseen.sum()))
