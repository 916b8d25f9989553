"""The decisions of a saved round, as the review and the trainer want them."""

from collections.abc import Iterator

from upcard.engine import VALUES, Move, Round, Shoe, parse_cards, parse_moves
from upcard.engine.script import steps
from upcard.game import dealing
from upcard.game.coach.decision import decision_in
from upcard.game.coach.method import count_of
from upcard.game.settings import Settings
from upcard.store import Counted, SavedRound, SavedShoe, Situation


def situations(saved: SavedRound, after: SavedShoe, settings: Settings) -> Iterator[Situation]:
    """Each move made, and the leaving of a forfeited round."""
    round, shoe = Round(saved.table.rules, saved.bet, saved.cash), Shoe(saved.table.rules)
    dealing.restore(shoe, SavedShoe(discards=after.discards))
    for step, next_round in steps(round, parse_cards(saved.cards), parse_moves(saved.moves)):
        if isinstance(step, Move):
            yield _situation(round, step, shoe, settings)
        else:
            shoe.on_table.append(step)
        round = next_round
    if saved.forfeited:
        yield _situation(round, None, shoe, settings)


def _situation(round: Round, move: Move | None, shoe: Shoe, settings: Settings) -> Situation:
    hand, upcard = round.hand, round.upcard.value
    kept_first = 1 if hand.split else 0  # the card that was split
    values = (*hand.values[:kept_first], *sorted(hand.values[kept_first:]))
    basis: Counted | list[int] | None = None
    if move and round.rules.shoe_size and settings.judge == "count":
        true = count_of(settings).read(shoe, round).true
        basis = Counted(settings.system, settings.indices, true)
    elif move and settings.judge == "perfect":
        basis = list(map(decision_in(round, shoe).seen.count, VALUES))
    return Situation(values, hand.split, upcard, len(round.hands), round.legal_moves, move, basis)
