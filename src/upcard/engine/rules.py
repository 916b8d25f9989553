"""The rules of a table. Each field is a key of a table file."""

from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from upcard.engine.errors import BadInput
from upcard.engine.keys import about, check_keys

_RATIO = "[1-9][0-9]{0,2}:[1-9][0-9]{0,2}"


@cache
def ratio(text: str) -> Fraction:
    return Fraction(text.replace(":", "/"))


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True, repr_omit_defaults=True):
    decks: Annotated[
        Annotated[int, Meta(ge=1, le=8)] | Literal["infinite"],
        about("Decks in the shoe. Infinite: each card is drawn afresh.", '1 to 8, or "infinite"'),
    ] = 6
    penetration: Annotated[
        Annotated[float, Meta(ge=0, le=0.9)],
        about("Shuffle once this share is dealt; 0 shuffles every round.", "0 to 0.9"),
    ] = 0.75
    hit_soft_17: Annotated[bool, about("The dealer draws to soft 17.")] = False
    hole_card: Annotated[
        Literal["peek", "unchecked", "none"],
        about(
            "Checked for blackjack before play, dealt but not checked, or not dealt until later.",
            '"peek", "unchecked" or "none"',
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
        Literal["any", "9-11", "10-11", "none"],
        about("The ranges mean hard totals.", '"any", "9-11", "10-11" or "none"'),
    ] = "any"
    double_any_cards: Annotated[bool, about("Doubling is allowed after hitting.")] = False
    double_after_split: Annotated[bool, about("A split hand may double.")] = True
    free_double: Annotated[
        bool, about("A double needs no extra stake: it wins two bets and loses one.")
    ] = False
    max_hands: Annotated[
        Annotated[int, Meta(ge=1, le=4)],
        about("The most hands that splitting can make; 1 is no splitting.", "1 to 4"),
    ] = 4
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

    def __post_init__(self) -> None:
        check_keys(self)
        if self.peeks and not self.dealer_blackjack_beats_21:
            raise BadInput(
                'dealer_blackjack_beats_21 = false cannot go with hole_card = "peek": the peek '
                'ends the round before you could draw to 21. Set hole_card to "unchecked" or '
                '"none", or dealer_blackjack_beats_21 to true.'
            )

    @property
    def has_blackjacks(self) -> bool:
        return self.blackjack_pays != "none"

    @property
    def peeks(self) -> bool:
        return self.hole_card == "peek" and self.has_blackjacks

    @property
    def offers_insurance(self) -> bool:
        return self.insurance and self.has_blackjacks

    @property
    def shoe_size(self) -> int:
        """Cards in a full shoe; 0 for infinite decks."""
        return 0 if self.decks == "infinite" else 52 * self.decks

    @property
    def cut(self) -> int:
        """The shoe is shuffled before a round once this many cards have been dealt."""
        return -(-Fraction(str(self.penetration)) * self.shoe_size // 1)
