"""The table builder's form: each key of a table, in the words that casinos use."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from upcard.engine import Rules
from upcard.engine.side_bets import SIDE_BETS

# tick: "true" or "false". ticks: any of the choices, with commas between. text: it is typed.
FieldKind = Literal["tick", "ticks", "choice", "text"]


class Wording(NamedTuple):
    label: str
    kind: FieldKind = "tick"
    choices: tuple[tuple[str, str], ...] = ()  # the value as typed, and in words
    matters: Callable[[Rules], bool] = lambda _: True


def _choice(label: str, choices: dict[str, str]) -> Wording:
    return Wording(label, "choice", tuple(choices.items()))


def _only_if(matters: Callable[[Rules], bool], wording: str | Wording) -> Wording:
    return (Wording(wording) if isinstance(wording, str) else wording)._replace(matters=matters)


def _doubles(rules: Rules) -> bool:
    return rules.double_on != "none"


def _splits(rules: Rules) -> bool:
    return rules.max_hands > 1


_DECKS = {str(decks): str(decks) for decks in range(1, 9)} | {"infinite": "Infinite"}
_DEALT = {f"{share / 100:g}": f"Cut card at {share}%" for share in range(50, 91, 5)}
_TOTALS = {"9-11": "9, 10 or 11 only", "10-11": "10 or 11 only"}
_PAYS = {"3:2": "3 to 2", "6:5": "6 to 5", "7:5": "7 to 5", "1:1": "Even money", "2:1": "2 to 1"}
_HOLE_CARD = {
    "peek": "Dealer peeks",
    "unchecked": "Dealer does not peek",
    "none": "No hole card",
    "exposed": "Both cards face up",
}

FORM: dict[str, dict[str, Wording]] = {
    "The deal": {
        "blackjack_pays": _choice("Blackjack pays", _PAYS | {"none": "No blackjacks"}),
        "decks": _choice("Decks", _DECKS),
        "penetration": _only_if(
            lambda rules: rules.shoe_size > 0,
            _choice("Shuffle", {"0": "Continuous shuffler"} | _DEALT),
        ),
        "hole_card": _choice("Hole card", _HOLE_CARD),
        "hit_soft_17": Wording("Dealer hits soft 17"),
        "original_bets_only": _only_if(
            lambda rules: rules.has_blackjacks and rules.hole_card in ("none", "unchecked"),
            "Lose original bets only",
        ),
    },
    "Doubling and splitting": {
        "double_on": _choice(
            "Double down on", {"any": "Any total"} | _TOTALS | {"none": "Nothing"}
        ),
        "max_hands": _choice(
            "Split to", {"4": "4 hands", "3": "3 hands", "2": "2 hands", "1": "No splitting"}
        ),
        "double_after_split": _only_if(
            lambda rules: _doubles(rules) and _splits(rules), "Double after split"
        ),
        "double_any_cards": _only_if(_doubles, "Double on any number of cards"),
        "resplit_aces": _only_if(lambda rules: rules.max_hands > 2, "Resplit aces"),
        "hit_split_aces": _only_if(_splits, "Hit split aces"),
    },
    "Surrender and insurance": {
        "surrender": Wording("Surrender allowed"),
        "surrender_against_ace": _only_if(
            lambda rules: rules.surrender, "Surrender against an ace"
        ),
        "insurance": _only_if(
            lambda rules: rules.has_blackjacks and not rules.exposes_hole_card,
            "Insurance pays 2 to 1",
        ),
    },
    "Bets": {
        "min_bet": Wording("Table minimum", "text"),
        "max_bet": Wording("Table maximum", "text"),
        "starting_cash": Wording("Your buy-in", "text"),
        "side_bets": Wording(
            "Side bets", "ticks", tuple((name, bet.title) for name, bet in SIDE_BETS.items())
        ),
    },
    "Unusual rules": {
        "charlie": _choice(
            "Charlie", {"0": "None"} | {f"{cards}": f"{cards} cards win" for cards in (5, 6, 7)}
        ),
        "charlie_pays": _only_if(lambda rules: rules.charlie > 0, _choice("Charlie pays", _PAYS)),
        "spanish_decks": Wording("Spanish decks, without the 10s"),
        "blackjack_always_wins": Wording("Player's blackjack always wins"),
        "player_21_wins": Wording("Player's 21 always wins"),
        "bonus_21": Wording("Bonuses for 21"),
        "double_rescue": _only_if(_doubles, "Double down rescue"),
        "free_double": _only_if(_doubles, "Free doubles"),
        "free_double_on": _only_if(
            lambda rules: rules.free_double, _choice("Free on", {"any": "Any total"} | _TOTALS)
        ),
        "free_split": _only_if(_splits, "Free splits, except tens"),
        "dealer_22_pushes": Wording("Dealer's 22 pushes"),
        "dealer_wins_ties": Wording("Dealer wins ties"),
        "dealer_blackjack_beats_21": Wording("Dealer's blackjack beats 21"),
    },
}
# Where the table file's own help speaks of its values.
HELP = {
    "blackjack_pays": "What an ace and a ten-value card win, as your first two cards.",
    "decks": "How many decks the shoe holds. With infinite decks, no card is ever used up.",
    "penetration": "How much of the shoe is dealt. A continuous shuffler reshuffles every round.",
    "double_on": "The totals on which you may double. The ranges are hard totals.",
    "max_hands": "The most hands that splitting can make.",
    "charlie": "This many cards without busting win at once.",
    "free_double": "The house puts up the second stake. In casinos, the dealer's 22 then pushes.",
    "free_double_on": "The hard totals on which a double is free. Others are paid for.",
    "dealer_blackjack_beats_21": "Without this, the dealer's blackjack is an ordinary 21.",
    "starting_cash": "The cash that you start with, and that a buy-in brings you back to.",
}
RARE = "Unusual rules"
WORDINGS = {key: wording for section in FORM.values() for key, wording in section.items()}
