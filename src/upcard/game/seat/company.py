"""Who sits where. The spots in play lie side by side, as near the middle as the order allows."""

from msgspec.structs import replace

from upcard.engine import BadInput
from upcard.engine.errors import counted, quoted
from upcard.engine.spot import MAX_OWN_SPOTS
from upcard.engine.spot import MAX_SPOTS as SEATS
from upcard.game.seat.betting import bets_for_spots
from upcard.game.settings import Setting
from upcard.game.view.model import Company
from upcard.store import SavedCompany, SeatState

LAST = "last"

Wanted = int | str | None  # a number, as typed or not; None leaves it as it is


def company_of(saved: SavedCompany) -> Company:
    """The seats of the player's spots and of the others."""
    others, spots = saved.others, saved.spots
    first_own = saved.seat or (SEATS - others - spots) // 2 + others + 1
    first = max(first_own - others, 1)
    seats = tuple(range(first_own, first_own + spots))
    other_seats = tuple(seat for seat in range(first, first + others + spots) if seat not in seats)
    words = f"With {counted(others, 'other')}" if others else "Alone"
    if spots > 1:
        words += f", {spots} spots"
    return Company(others, spots, seats, other_seats, words, is_alone(saved))


def changed(old: SavedCompany, others: Wanted, spots: Wanted, seat: Wanted) -> SavedCompany:
    """The company with these changes. What is not named gives way, if it must, to what is."""
    own = old.spots if spots is None else _number(spots, 1, MAX_OWN_SPOTS, "You can play {} spots")
    if others is None:
        other_players = min(old.others, SEATS - own)
    else:
        other_players = _number(others, 0, SEATS - 1, "There can be {} other players")
        if spots is None:
            own = min(own, SEATS - other_players)
    if other_players + own > SEATS:
        raise BadInput(
            f"The table has {SEATS} spots. With {own} of your own, "
            f"there is room for {SEATS - own} others."
        )
    last = SEATS - own + 1
    if seat is None:
        return SavedCompany(other_players, own, old.seat and min(old.seat, last))
    if seat == 0 or str(seat).strip().lower() == LAST:
        return SavedCompany(other_players, own)
    limits = "The seats are {}" if own == 1 else f"Your {own} spots can start at seats {{}}"
    return SavedCompany(other_players, own, _number(seat, 1, last, limits))


def seated(company: SavedCompany, spots: int) -> Company:
    """The seats for one round on so many spots. With fewer than usual, nobody else moves."""
    if spots > company.spots:
        company = changed(company, company.others, spots, None)
    places = company_of(company)
    return replace(places, spots=spots, seats=places.seats[:spots])


def is_alone(company: SavedCompany) -> bool:
    return company.others + company.spots == 1


def with_company(state: SeatState, company: SavedCompany) -> SeatState:
    """The state with new company. A finished round is cleared away; an open one is played out."""
    return replace(
        state,
        company=company,
        last_company=state.last_company if is_alone(company) else company,
        last_bets=bets_for_spots(state.last_bets, company.spots),
        round=state.round if state.round and state.round.is_open else None,
    )


def check_company(company: SavedCompany) -> None:
    """Refuse a saved company that does not fit the table."""
    changed(SavedCompany(), company.others, company.spots, company.seat)


def company_choices(company: SavedCompany) -> list[Setting]:
    """The rows of a form. Each name is a keyword of `Seat.set_company`."""
    seats = (LAST, *_span(1, SEATS - company.spots + 1))
    others, spots = _span(0, SEATS - 1), _span(1, MAX_OWN_SPOTS)
    return [
        Setting("others", "Other players", "The computer plays them.", str(company.others), others),
        Setting("spots", "Your spots", "Each has a bet of its own.", str(company.spots), spots),
        Setting("seat", "Your seat", "Seat 1 is dealt first.", str(company.seat or LAST), seats),
    ]


def _span(least: int, most: int) -> tuple[str, ...]:
    return tuple(map(str, range(least, most + 1)))


def _number(typed: int | str, least: int, most: int, limits: str) -> int:
    """The number typed. `limits` begins the refusal, and its {} is filled with the range."""
    if str(typed).strip() not in _span(least, most):
        raise BadInput(f"{limits.format(f'{least} to {most}')}, not {quoted(typed)}.")
    return int(typed)
