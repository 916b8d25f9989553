"""Making the View from a seat's saved state."""

from msgspec.structs import replace

from upcard.game.betting import bet_limits
from upcard.game.company import company_of
from upcard.game.rounds import retrace
from upcard.game.saved_seat import SavedSeat
from upcard.game.view import words
from upcard.game.view.felt import felt_of, paid_felt
from upcard.game.view.model import Amount, Felt, HandView, Limits, SpotView, Stage, Tray, View
from upcard.tables import House, Table
from upcard.tables.describe import describe, printed_on_felt


def view_of(saved_seat: SavedSeat, table: Table, tray: Tray | None, beat: float) -> View:
    view = _view_of(saved_seat, table, tray, beat)
    return replace(view, felt=replace(view.felt, tray=tray))


def _view_of(saved_seat: SavedSeat, table: Table, tray: Tray | None, beat: float) -> View:
    state, house = saved_seat.state, table.house
    shown = state.round.table if state.round and state.round.is_open else table
    cash = state.totals.cash
    stage, prompt, limits = _between_rounds(house, cash, state.last_bets)
    view = View(
        step=saved_seat.step,
        stage=stage,
        felt=Felt(cash=Amount.of(cash) if house.money else None),
        prompt=prompt,
        lines=(),
        offers=(),
        bet=None,
        limits=limits,
        result=None,
        tray=tray,
        played=state.totals.played,
        leaving_forfeits=saved_seat.is_at_risk and saved_seat.lock.is_held,
        printed=tuple(printed_on_felt(shown)),
        rules=tuple(describe(shown)),
        company=company_of(state.company),
        can_watch=False,
        side_bets=(),
        empty=Felt(
            spots=(SpotView(4, True, "You", (HandView(stake=limits.again if limits else None),)),),
            tray=tray,
        ),
        beat=beat,
    )
    if not (saved := state.round):
        return view
    round = retrace(saved)
    view = replace(view, bet=None if round.cash is None else Amount.of(round.bet))
    if saved.forfeited:
        return replace(view, felt=felt_of(round, turned=True), result=words.forfeit(round))
    view = replace(view, lines=words.lines(round))
    if round.is_over:
        felt = replace(paid_felt(round), cash=view.felt.cash)
        return replace(view, felt=felt, result=words.result(round))
    view = replace(view, felt=felt_of(round, active=round.active), limits=None)
    if saved_seat.is_at_risk and not saved_seat.lock.is_held:
        return replace(view, stage="elsewhere", prompt="Another window is playing this round.")
    offers = tuple(map(words.offer, round.legal_moves))
    return replace(view, stage="playing", prompt=words.prompt(round), offers=offers)


def _between_rounds(
    house: House, cash: int, last_bets: tuple[int, ...]
) -> tuple[Stage, str, Limits | None]:
    if not house.money:
        return "betting", "Deal the next round.", None
    stake = Amount.of(house.starting_cash).text
    if house.breaks_bank(cash):
        return "bank_broken", f"You have broken the bank! Start a new game with {stake}.", None
    if limits := bet_limits(house, cash, last_bets, 1):
        span = " to ".join(dict.fromkeys([limits.least.text, limits.most.text]))
        return "betting", f"Place your bet: {span}.", limits
    return "broke", f"You have too little to bet. Buy in again to bring you to {stake}.", None
