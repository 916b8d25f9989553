"""One rule in a few words, for a list of how two tables differ."""

from upcard.tables.values import written

# For true, then for false.
_SWITCHES = {
    "spanish_decks": ("decks without 10s", "full decks"),
    "hit_soft_17": ("dealer hits soft 17", "dealer stands on soft 17"),
    "blackjack_always_wins": ("blackjack always wins", "two blackjacks push"),
    "dealer_blackjack_beats_21": ("dealer's blackjack beats 21", "dealer's blackjack is just 21"),
    "original_bets_only": ("dealer's blackjack takes one bet", "dealer's blackjack takes all bets"),
    "double_any_cards": ("double after hitting", "double on two cards only"),
    "double_after_split": ("double after split", "no double after split"),
    "free_double": ("free doubles", "no free doubles"),
    "double_rescue": ("double down rescue", "no rescue"),
    "free_split": ("free splits", "no free splits"),
    "resplit_aces": ("resplit aces", "no resplitting aces"),
    "hit_split_aces": ("hit split aces", "one card on split aces"),
    "surrender": ("surrender", "no surrender"),
    "surrender_against_ace": ("surrender against an ace", "no surrender against an ace"),
    "insurance": ("insurance", "no insurance"),
    "stand_on_21": ("21 stands by itself", "21 may be hit"),
    "dealer_always_plays": ("dealer plays on after you bust", "dealer stops when you bust"),
    "player_21_wins": ("your 21 always wins", "your 21 can push"),
    "bonus_21": ("bonuses for 21", "no bonuses for 21"),
    "dealer_22_pushes": ("dealer's 22 pushes", "dealer's 22 busts"),
    "dealer_wins_ties": ("dealer wins ties", "ties push"),
}
_PHRASES = {
    "decks": "{} decks",
    "penetration": "{:.0%} of the shoe dealt",
    "blackjack_pays": "blackjack pays {}",
    "double_on": "double on {}",
    "free_double_on": "free double on {}",
    "max_hands": "split to {} hands",
    "charlie": "{}-card Charlie",
    "charlie_pays": "a Charlie pays {}",
}
_SPECIAL: dict[tuple[str, object], str] = {
    ("decks", 1): "1 deck",
    ("penetration", 0): "shuffled every round",
    ("hole_card", "peek"): "dealer peeks",
    ("hole_card", "unchecked"): "dealer does not peek",
    ("hole_card", "none"): "no hole card",
    ("hole_card", "exposed"): "dealer's cards face up",
    ("blackjack_pays", "none"): "no blackjack bonus",
    ("double_on", "any"): "double on any total",
    ("double_on", "none"): "no doubling",
    ("max_hands", 1): "no splitting",
    ("charlie", 0): "no Charlie",
}


def rule_in_words(key: str, value: object) -> str:
    """A key that has no words here is given as it stands in a table file."""
    if key in _SWITCHES:
        return _SWITCHES[key][not value]
    if (key, value) in _SPECIAL:
        return _SPECIAL[key, value]
    return _PHRASES[key].format(value) if key in _PHRASES else f"{key} = {written(key, value)}"
