"""The keys of a table that are not rules of play: its money, its screen and its name."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from upcard.engine import BadInput, SideBet
from upcard.engine.errors import one_of
from upcard.engine.keys import about, check_keys
from upcard.engine.money import DOLLAR, format_money
from upcard.engine.side_bets import SIDE_BETS, Pays, side_bet_name

ScreenName = Literal["casino", "hp48", "ti83", "ts2068"]
Cents = Annotated[int, Meta(gt=0)]

# Written in dollars, held in cents.
AMOUNT_KEYS = (
    *("starting_cash", "min_bet", "max_bet", "opening_bet", "bank_breaks_at"),
    *("min_side_bet", "max_side_bet"),
)
TEXT_KEYS = ("title", "blurb")
MAX_TITLE = 40

_DOLLARS = "dollars, more than 0"
_OR_NONE = 'dollars, more than 0, or "none"'


def _one_line(length: int) -> Meta:
    return Meta(max_length=length, pattern=r"^[^\x00-\x1f\x7f-\x9f\ud800-\udfff]*\Z")


class House(Struct, frozen=True, kw_only=True, repr_omit_defaults=True):
    title: Annotated[
        str,
        _one_line(MAX_TITLE),
        about("The name in the lobby.", f"one line of up to {MAX_TITLE} characters"),
    ] = ""
    blurb: Annotated[
        str, _one_line(200), about("A line about the table.", "one line of up to 200 characters")
    ] = ""
    screen: Annotated[
        ScreenName,
        about(
            "Rules that a vintage screen has no keys for are played on the casino screen.",
            '"casino", "hp48", "ti83" or "ts2068"',
        ),
    ] = "casino"
    money: Annotated[bool, about("False: no cash and no bets.")] = True
    starting_cash: Annotated[Cents, about("A new stake.", _DOLLARS)] = 1000 * DOLLAR
    min_bet: Annotated[Cents, about("The least bet.", _DOLLARS)] = 5 * DOLLAR
    max_bet: Annotated[Cents | Literal["none"], about("The greatest bet.", _OR_NONE)] = 500 * DOLLAR
    opening_bet: Annotated[Cents, about("The bet first offered.", _DOLLARS)] = 10 * DOLLAR
    whole_dollar_bets: Annotated[bool, about("Bets have no cents.")] = False
    all_in_below_minimum: Annotated[
        bool, about("A player with less than the least bet may bet it all.")
    ] = False
    bank_breaks_at: Annotated[
        Cents | Literal["none"], about("This much cash wins the game.", _OR_NONE)
    ] = "none"
    leaving_forfeits: Annotated[
        bool, about("Leaving mid-round loses the round. False: it waits for you.")
    ] = False
    side_bets: Annotated[
        tuple[str, ...], about("The side bets on offer.", f"a list of {one_of(SIDE_BETS)}")
    ] = ()
    side_bet_pays: Annotated[
        tuple[str, ...],
        about(
            "Lines of side bets that do not pay as usual.",
            'a list of side bet, line and pay, like ["21+3 flush 9", "21+3 pair 5:2"]',
        ),
    ] = ()
    min_side_bet: Annotated[Cents, about("The least side bet.", _DOLLARS)] = DOLLAR
    max_side_bet: Annotated[Cents, about("The greatest side bet.", _DOLLARS)] = 100 * DOLLAR

    def __post_init__(self) -> None:
        check_keys(self)
        least = f"min_bet ({format_money(self.min_bet)})"
        if self.max_bet != "none" and self.max_bet < self.min_bet:
            raise BadInput(f"max_bet ({format_money(self.max_bet)}) is below {least}. Raise it.")
        cash = f"starting_cash ({format_money(self.starting_cash)})"
        if self.starting_cash < self.min_bet:
            raise BadInput(f"{cash} is below {least}. Raise it.")
        if self.whole_dollar_bets and self.min_bet % DOLLAR:
            raise BadInput(f"{least} has cents, but whole_dollar_bets is true. Round it.")
        if self.breaks_bank(self.starting_cash):
            raise BadInput(f"bank_breaks_at must be more than {cash}. Raise it.")
        if self.max_side_bet < self.min_side_bet:
            most, least = format_money(self.max_side_bet), format_money(self.min_side_bet)
            raise BadInput(f"max_side_bet ({most}) is below min_side_bet ({least}). Raise it.")

    def side_bet(self, typed: str) -> SideBet:
        """The side bet of this name with this table's pays, whether or not it is on offer."""
        name = side_bet_name(typed)
        own_pays: dict[str, Pays] = {}
        for side_bet, line, pays in map(str.split, self.side_bet_pays):
            if side_bet == name:
                own_pays[line] = pays if ":" in pays else int(pays)
        return SideBet.named(name, own_pays)

    def breaks_bank(self, cash: int) -> bool:
        return self.bank_breaks_at != "none" and cash >= self.bank_breaks_at

    def bet_range(self, cash: int) -> tuple[int, int] | None:
        """The least and the most that a player with `cash` may bet; None for one who is broke."""
        most = cash if self.max_bet == "none" else min(cash, self.max_bet)
        if self.whole_dollar_bets:
            most -= most % DOLLAR
        least = min(self.min_bet, most) if self.all_in_below_minimum else self.min_bet
        return (least, most) if 0 < least <= most else None
