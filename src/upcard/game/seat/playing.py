"""Taking a round from one decision of the player's to the next, and saving it."""

from collections.abc import Iterator

from msgspec.structs import replace

from upcard.engine import Move, Round, Rules, Shoe
from upcard.engine.cards import spell
from upcard.engine.script import Step
from upcard.game.seat import rounds
from upcard.game.seat.dealing import saved_shoe
from upcard.game.seat.saved import SavedSeat
from upcard.game.settings import load_settings
from upcard.game.view.events import events, opening_events
from upcard.game.view.model import Event
from upcard.solver.answers import saved_outline
from upcard.store import SavedRound, SeatState
from upcard.strategy.player import MimicDealer, Player, observe


def advance(
    saved_seat: SavedSeat, state: SeatState, saved: SavedRound, move: Move | None, shoe: Shoe
) -> list[Event]:
    """Make the move, or with none begin the round. `state` is saved with the outcome."""
    seats = rounds.seats_of(saved)
    if move:
        before, opening = rounds.retrace(saved), []
    else:
        before = rounds.start(saved)
        opening = [*opening_events(before, seats, shuffles=shoe.needs_shuffle)]
        shoe.clear_table()
    others = _other_player(saved_seat, before.rules) if saved.others else MimicDealer()
    steps = [*_steps(before, move, shoe, others)]
    round, moves = steps[-1][1], [step for step, _ in steps if isinstance(step, Move)]
    saved = replace(
        saved,
        cards=spell(shoe.on_table),
        moves=" ".join([*saved.moves.split(), *moves]),
        is_open=not round.is_over,
    )
    if round.cash is not None:
        state = replace(state, totals=replace(state.totals, cash=round.cash - round.staked))
    saved_seat.save_round(replace(state, shoe=saved_shoe(shoe)), saved)
    return [*opening, *events(before, steps, seats)]


def _steps(round: Round, move: Move | None, shoe: Shoe, others: Player) -> Iterator[Step]:
    while not round.is_over:
        if round.needs_card:
            card = shoe.draw()
            yield card, (round := round.deal(card))
        elif move or not round.spot.own:
            choice, move = move or others.choose(observe(round)), None
            yield choice, (round := round.play(choice))
        else:
            return


def _other_player(saved_seat: SavedSeat, rules: Rules) -> Player:
    """The table's chart, once it has been solved. The game never waits for that."""
    by_chart = load_settings(saved_seat.store, saved_seat.profile).others == "chart"
    answers = saved_outline(rules) if by_chart else None
    return answers.chart if answers else MimicDealer()
