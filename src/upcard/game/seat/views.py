"""Making the View from a seat's saved state."""

from functools import lru_cache

from msgspec.structs import replace

from upcard.engine import Round, Shoe
from upcard.game.seat import betting
from upcard.game.seat.rounds import retrace, seats_of
from upcard.game.seat.saved import SavedSeat
from upcard.game.view import results, words
from upcard.game.view.felt import felt_of, paid_felt
from upcard.game.view.model import Amount, Company, Felt, Limits, Stage, Tray, View
from upcard.store import SavedRound
from upcard.tables import House, Table
from upcard.tables.describe import describe, printed_extras, printed_on_felt

_SIDE_BETS_TOLD = 2  # one by one


def view_of(saved_seat: SavedSeat, table: Table, company: Company, shoe: Shoe, beat: float) -> View:
    state, house, open_round = saved_seat.state, table.house, saved_seat.open_round
    cash = Amount.of(state.totals.cash) if house.money else None
    bets = betting.standing_bets(house, state, company.spots)
    limits = betting.bet_limits(house, state.totals.cash, bets[0]) if bets else None
    stage, prompt = _between_rounds(house, state.totals.cash, limits, len(bets))
    if open_round or stage != "betting" or not house.money:
        limits = None
    slip = betting.standing_slip(table, company, limits, bets, state.last_sides)
    printed, small_print, rules = _rules_in_words(open_round.table if open_round else table)
    view = View(
        step=saved_seat.step,
        stage=stage,
        felt=Felt(cash=cash),
        prompt=prompt,
        limits=limits,
        slip=slip,
        played=state.totals.played,
        leaving_forfeits=saved_seat.is_at_risk and saved_seat.lock.is_held,
        printed=printed,
        small_print=small_print,
        rules=rules,
        company=company,
        can_watch=company.others > 0 and not open_round,
        side_bets=betting.side_offers(table),
        beat=beat,
    )
    if state.round:
        is_elsewhere = saved_seat.is_at_risk and not saved_seat.lock.is_held
        view = _with_round(view, state.round, is_elsewhere=is_elsewhere)
    tray = _tray_of(shoe)
    slip = replace(slip, felt=replace(slip.felt, cash=cash, tray=tray))
    return replace(view, felt=replace(view.felt, tray=tray), slip=slip)


def _with_round(view: View, saved: SavedRound, *, is_elsewhere: bool) -> View:
    """The View with this round on its felt, whether it is open, finished or forfeited."""
    round, seats = retrace(saved), seats_of(saved)
    if saved.forfeited:
        return replace(view, felt=felt_of(round, seats, turned=True), result=results.forfeit(round))
    view = replace(view, lines=words.lines(round))
    if round.is_over:
        felt = replace(paid_felt(round, seats), cash=view.felt.cash)
        return _with_result(replace(view, felt=felt), round)
    view = replace(view, felt=felt_of(round, seats, active=round.active))
    if is_elsewhere:
        return replace(view, stage="elsewhere", prompt="Another window is playing this round.")
    return replace(view, stage="playing", prompt=words.prompt(round), offers=words.offers(round))


def _with_result(view: View, round: Round) -> View:
    """The View with the round's result. Many side bets get one sentence, to fit a small screen."""
    result, losses = results.result(round), words.side_losses(round)
    if len(result.sides) + len(losses) <= _SIDE_BETS_TOLD:
        return replace(view, result=result)
    net = sum(side.net.cents for spot in view.felt.spots for side in spot.sides if side.net)
    told = f"{words.verdict(net)} {words.dollars(net)} in all" if net else "break even"
    lines = tuple(line for line in view.lines if line not in losses)
    return replace(view, lines=lines, result=replace(result, sides=(f"Side bets {told}.",)))


@lru_cache(maxsize=16)
def _rules_in_words(table: Table) -> tuple[tuple[str, ...], ...]:
    return tuple(printed_on_felt(table)), tuple(printed_extras(table.rules)), tuple(describe(table))


def _between_rounds(
    house: House, cash: int, limits: Limits | None, spots: int
) -> tuple[Stage, str]:
    if not house.money:
        return "betting", "Deal the next round."
    stake = Amount.of(house.starting_cash).text
    if house.breaks_bank(cash):
        return "bank_broken", f"You have broken the bank! Start a new game with {stake}."
    if not limits:
        return "broke", f"You have too little to bet. Buy in again to bring you to {stake}."
    least, most = limits.least.text, limits.most.text
    span = least if least == most else f"{least} to {most}"
    if limits.most.cents > cash - (spots - 1) * limits.least.cents:  # the others need some
        in_all = Amount.of(cash).text
        return "betting", f"Place your {spots} bets: from {least} a spot, to {in_all} in all."
    if spots > 1:
        return "betting", f"Place your {spots} bets: {span} a spot."
    return "betting", f"Place your bet: {span}."


def _tray_of(shoe: Shoe) -> Tray | None:
    rules = shoe.rules
    size, deck = rules.shoe_size, len(rules.deck)
    if not size:
        return None
    if len(shoe.cards) + shoe.dealt != size:  # it is new, or the table's file has been edited
        return Tray.of(size, size, 0, rules.cut, False, deck)
    return Tray.of(size, len(shoe.cards), len(shoe.discards), rules.cut, shoe.needs_shuffle, deck)
