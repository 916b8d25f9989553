"""The rules of a table. Each field is a key of a table file."""

from fractions import Fraction
from functools import cache, lru_cache
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from upcard.engine.cards import DECK, SPANISH_DECK, Card
from upcard.engine.errors import BadInput
from upcard.engine.keys import about, check_keys, keys_of
from upcard.engine.totals import parse_totals, spell_totals

MAX_HANDS = 4  # that splitting can make at one spot, at any table
MAX_DOUBLES = 3  # of one hand

_RATIO = "[1-9][0-9]{0,2}:[1-9][0-9]{0,2}"


@cache
def ratio(text: str) -> Fraction:
    """Odds such as "3:2" as a number."""
    return Fraction(text.replace(":", "/"))


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True, repr_omit_defaults=True):
    decks: Annotated[
        Annotated[int, Meta(ge=1, le=8)] | Literal["infinite"],
        about("Decks in the shoe. Infinite: each card is drawn afresh.", '1 to 8, or "infinite"'),
    ] = 6
    spanish_decks: Annotated[
        bool, about("Decks of 48 cards: the 10s are out, and jacks, queens and kings stay.")
    ] = False
    penetration: Annotated[
        Annotated[float, Meta(ge=0, le=0.9)],
        about("Shuffle once this share is dealt; 0 shuffles every round.", "0 to 0.9"),
    ] = 0.75
    hit_soft_17: Annotated[bool, about("The dealer draws to soft 17.")] = False
    hole_card: Annotated[
        Literal["peek", "unchecked", "none", "exposed"],
        about(
            "Checked for blackjack before play, dealt but not checked, not dealt until later, "
            "or dealt face up.",
            '"peek", "unchecked", "none" or "exposed"',
        ),
    ] = "peek"
    blackjack_pays: Annotated[
        Annotated[str, Meta(pattern=rf"^({_RATIO}|none)\Z")],
        about(
            "None: a two-card 21 is an ordinary 21, for both sides.",
            'a ratio such as "3:2", or "none"',
        ),
    ] = "3:2"
    blackjack_always_wins: Annotated[
        bool, about("The player's blackjack is paid at once, whatever the dealer holds.")
    ] = False
    dealer_blackjack_beats_21: Annotated[
        bool, about("False: a dealer blackjack is an ordinary 21.")
    ] = True
    original_bets_only: Annotated[
        bool, about("A dealer blackjack found after play costs one original bet in all.")
    ] = False
    double_on: Annotated[
        str,
        about(
            "The totals that may double. A bare number is a hard total.",
            '"any", "none", or totals such as "8-11" or "9-11, soft 19-20"',
        ),
    ] = "any"
    double_any_cards: Annotated[bool, about("Doubling is allowed after hitting.")] = False
    double_after_split: Annotated[bool, about("A split hand may double.")] = True
    # Before free_double, so that `edge` gives that key's worth on these totals.
    free_double_on: Annotated[
        Literal["any", "9-11", "10-11"],
        about(
            "The hard totals where free_double applies. Other doubles are paid for.",
            '"any", "9-11" or "10-11"',
        ),
    ] = "any"
    free_double: Annotated[
        bool,
        about(
            "A double needs no extra stake: it wins two bets and loses one. Alone, that gives "
            "the game away; the casino game Free Bet is the table freebet."
        ),
    ] = False
    double_rescue: Annotated[
        bool, about("After a double's card, surrender takes the double back and loses the bet.")
    ] = False
    max_doubles: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_DOUBLES)],
        about(
            "How often one hand may double. Each time matches all that rides on it.",
            f"1 to {MAX_DOUBLES}",
        ),
    ] = 1
    max_hands: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_HANDS)],
        about("The most hands that splitting can make; 1 is no splitting.", f"1 to {MAX_HANDS}"),
    ] = 4
    free_split: Annotated[
        bool, about("Splitting any pair but tens is free: the new hand wins a bet and loses none.")
    ] = False
    resplit_aces: Annotated[bool, about("Split aces may be split again.")] = False
    hit_split_aces: Annotated[bool, about("Split aces are played like other split hands.")] = False
    surrender: Annotated[
        bool, about("As the first decision, give up the hand for half the bet.")
    ] = False
    surrender_against_ace: Annotated[bool, about("Surrender is offered against an ace too.")] = True
    insurance: Annotated[bool, about("Offered against an ace; costs half the bet; pays 2:1.")] = (
        True
    )
    charlie: Annotated[
        Literal[0, 5, 6, 7],
        about("This many cards without busting win at once; 0 is off.", "0, 5, 6 or 7"),
    ] = 0
    charlie_pays: Annotated[
        Annotated[str, Meta(pattern=rf"^{_RATIO}\Z")],
        about("What a Charlie wins.", 'a ratio such as "1:1"'),
    ] = "1:1"
    stand_on_21: Annotated[bool, about("A hand that reaches 21 stands by itself.")] = True
    dealer_always_plays: Annotated[
        bool, about("The dealer draws even when no hand is left to beat.")
    ] = False
    player_21_wins: Annotated[bool, about("A hand of 21 is paid at once.")] = False
    bonus_21: Annotated[
        bool,
        about("An undoubled 21 of five cards or more, 6-7-8 or 7-7-7 pays from 3:2 up to 3:1."),
    ] = False
    dealer_22_pushes: Annotated[bool, about("A dealer's 22 pushes every hand that waits.")] = False
    dealer_wins_ties: Annotated[bool, about("A tie loses, except between two blackjacks.")] = False

    def __post_init__(self) -> None:
        check_keys(self)
        force_setattr(self, "double_on", read_double_on(self.double_on))
        if self.peeks and not self.dealer_blackjack_beats_21:
            raise BadInput(
                'dealer_blackjack_beats_21 = false cannot go with hole_card = "peek": the peek '
                'ends the round before you could draw to 21. Set hole_card to "unchecked" or '
                '"none", or dealer_blackjack_beats_21 to true.'
            )
        if self.bonus_21 and not self.player_21_wins:
            raise BadInput(
                "bonus_21 = true needs player_21_wins = true: the bonus is paid at once. Set "
                "both, or neither."
            )

    @property
    def has_blackjacks(self) -> bool:
        return self.blackjack_pays != "none"

    @property
    def peeks(self) -> bool:
        return self.hole_card == "peek" and self.has_blackjacks

    @property
    def exposes_hole_card(self) -> bool:
        return self.hole_card == "exposed"

    @property
    def blackjack_ends_round(self) -> bool:
        """Whether a dealer's blackjack is found before play, by a peek or in plain sight."""
        found = self.hole_card in ("peek", "exposed")
        return found and self.has_blackjacks and self.dealer_blackjack_beats_21

    @property
    def offers_insurance(self) -> bool:
        return self.insurance and self.has_blackjacks and not self.exposes_hole_card

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards of one deck."""
        return SPANISH_DECK if self.spanish_decks else DECK

    @property
    def decks_in_shoe(self) -> int:
        """0 for infinite decks, which have no shoe."""
        return 0 if self.decks == "infinite" else self.decks

    @property
    def shoe_size(self) -> int:
        """Cards in a full shoe; 0 for infinite decks."""
        return len(self.deck) * self.decks_in_shoe

    @property
    def cut(self) -> int:
        """The shoe is shuffled before a round once this many cards have been dealt."""
        return _cut(self.penetration, self.shoe_size)


def read_double_on(typed: object) -> str:
    """A value of `double_on` as a person may type it, in its one spelling."""
    try:
        return spell_totals(parse_totals(str(typed)))
    except BadInput as error:
        raise BadInput(f"{keys_of(Rules)['double_on'].refusal(typed)} {error}") from None


@lru_cache(256)  # every round asks
def _cut(penetration: float, size: int) -> int:
    return ceil(Fraction(str(penetration)) * size)
