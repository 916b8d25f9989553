"""Making the View from a seat's saved state."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from upcard.game.seat.betting import Sides, bet_limits, side_offers
from upcard.game.seat.rounds import retrace, seats_of
from upcard.game.seat.saved import SavedSeat
from upcard.game.view import results, words
from upcard.game.view.chips import stake_of
from upcard.game.view.felt import felt_of, paid_felt
from upcard.game.view.model import (
    Amount,
    Company,
    Felt,
    HandView,
    Limits,
    SideView,
    SpotView,
    Stage,
    Tray,
    View,
)
from upcard.store import SavedRound
from upcard.tables import House, Table
from upcard.tables.describe import describe, printed_extras, printed_on_felt


def view_of(
    saved_seat: SavedSeat, table: Table, company: Company, tray: Tray | None, beat: float
) -> View:
    state, house = saved_seat.state, table.house
    cash = Amount.of(state.totals.cash) if house.money else None
    limits = bet_limits(house, state, company.spots)
    stage, prompt = _between_rounds(house, state.totals.cash, limits)
    limits = limits if stage == "betting" and house.money else None
    bets = [bet.cents for bet in limits.bets] if limits else [0] * company.spots
    begun = saved_seat.open_round
    printed, small_print, rules = _rules_in_words(begun.table if begun else table)
    view = View(
        step=saved_seat.step,
        stage=stage,
        felt=Felt(cash=cash),
        prompt=prompt,
        lines=(),
        offers=(),
        bet=None,
        limits=limits,
        result=None,
        played=state.totals.played,
        leaving_forfeits=saved_seat.is_at_risk and saved_seat.lock.is_held,
        printed=printed,
        small_print=small_print,
        rules=rules,
        company=company,
        can_watch=company.others > 0 and not begun,
        side_bets=side_offers(table, state.last_sides),
        empty=Felt(cash=cash, spots=empty_spots(table, company, bets, state.last_sides), tray=tray),
        beat=beat,
    )
    if state.round:
        is_elsewhere = saved_seat.is_at_risk and not saved_seat.lock.is_held
        view = _with_round(view, state.round, is_elsewhere=is_elsewhere)
    return replace(view, felt=replace(view.felt, tray=tray))


def empty_spots(
    table: Table, company: Company, bets: Sequence[int], sides: Sides
) -> tuple[SpotView, ...]:
    """The next round's, with these bets on them. A bet of 0 has no chips."""
    stakes = dict(sides)
    made = tuple(
        SideView(bet.name, bet.title, stake_of(stakes[bet.name]))
        for bet in table.side_bets
        if stakes.get(bet.name)
    )
    spots = [
        SpotView(
            *(seat, True, f"Spot {number}" if len(bets) > 1 else "You"),
            (HandView(stake=stake_of(bet) if bet else None),),
            sides=made,
        )
        for number, (seat, bet) in enumerate(zip(company.seats, bets, strict=False), 1)
    ]
    least = replace(stake_of(table.house.min_bet), text="", typed="")
    theirs = (HandView(stake=least if table.house.money else None),)
    spots += [SpotView(seat, False, f"Seat {seat}", theirs) for seat in company.other_seats]
    return tuple(sorted(spots, key=lambda spot: spot.seat))


def _with_round(view: View, saved: SavedRound, *, is_elsewhere: bool) -> View:
    round, seats = retrace(saved), seats_of(saved)
    if saved.bets and round.cash is not None:
        view = replace(view, bet=Amount.of(saved.bets[0]))
    if saved.forfeited:
        return replace(view, felt=felt_of(round, seats, turned=True), result=results.forfeit(round))
    view = replace(view, lines=words.lines(round))
    if round.is_over:
        felt = replace(paid_felt(round, seats), cash=view.felt.cash)
        return replace(view, felt=felt, result=results.result(round))
    view = replace(view, felt=felt_of(round, seats, active=round.active), limits=None)
    if is_elsewhere:
        return replace(view, stage="elsewhere", prompt="Another window is playing this round.")
    return replace(view, stage="playing", prompt=words.prompt(round), offers=words.offers(round))


@lru_cache(maxsize=16)
def _rules_in_words(table: Table) -> tuple[tuple[str, ...], ...]:
    return (*printed_on_felt(table),), (*printed_extras(table.rules),), (*describe(table),)


def _between_rounds(house: House, cash: int, limits: Limits | None) -> tuple[Stage, str]:
    if not house.money:
        return "betting", "Deal the next round."
    stake = Amount.of(house.starting_cash).text
    if house.breaks_bank(cash):
        return "bank_broken", f"You have broken the bank! Start a new game with {stake}."
    if not limits:
        return "broke", f"You have too little to bet. Buy in again to bring you to {stake}."
    span = " to ".join(dict.fromkeys([limits.least.text, limits.most.text]))
    if len(limits.bets) > 1:
        return "betting", f"Place your {len(limits.bets)} bets: {span} a spot."
    return "betting", f"Place your bet: {span}."
