"""Each rule's words, in one record. Every text that speaks of a rule is made from these."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from upcard.engine import Rules
from upcard.engine.bonus import BONUS_BY_SIZE, MIXED_PAYS, SPADES_PAYS, SUITED_PAYS
from upcard.engine.errors import all_of
from upcard.engine.payout import INSURANCE_PAYS
from upcard.engine.rules import MAX_DOUBLES
from upcard.engine.totals import Total, parse_totals, totals_in_words

OTHERWISE = object()

# A wording is one of three things. In each text, {} stands for the rule's value.
#   - a text, which is said unless the rule is off (false, 0 or "none")
#   - a text for each value, with OTHERWISE for the rest; a value that has none goes unsaid
#   - a function, where the words hang on other rules too
FixedWording = str | Mapping[object, str]
Wording = FixedWording | Callable[[Rules], str]


class Topic(Enum):
    """The sentences of one topic make a paragraph."""

    SHOE = auto()
    BLACKJACK = auto()
    DEALER = auto()
    DOUBLING = auto()
    SPLITTING = auto()
    OTHER_MOVES = auto()
    WINNING = auto()


class RuleWords(NamedTuple):
    topic: Topic
    label: str  # in the table builder
    short: FixedWording  # a few words for each of its values, in a list of how tables differ
    sentence: Wording  # in a table's rules
    summary: Wording = ""  # its part of the one line that sums a table up
    felt: Wording = ""  # the felt's large print
    small_print: Wording = ""  # the felt's small print, with a newline between lines
    makes_another_game: tuple[object, ...] = ()  # the values at which it is no longer blackjack
    advice: Wording = ""  # what it means for play, in the drill on another game's differences
    matters: Callable[[Rules], bool] = lambda _: True  # if false, the rule goes unsaid
    choices: Mapping[str, str] = {}  # the builder's, as typed and in words; none for a tick
    help: str = ""  # the builder's, where the table file's own help would not do
    is_rare: bool = False  # the builder folds it away


def say(wording: Wording, key: str, rules: Rules) -> str:
    """What a wording of the rule `key` says under these rules. It may be nothing."""
    return wording(rules) if callable(wording) else _for_value(wording, getattr(rules, key))


def rule_in_words(key: str, value: object) -> str:
    """One rule in a few words. A rule that has no record yet is given as key = value."""
    return _for_value(RULE_WORDS[key].short, value) if key in RULE_WORDS else f"{key} = {value}"


def makes_another_game(key: str, rules: Rules) -> bool:
    words = RULE_WORDS[key]
    return getattr(rules, key) in words.makes_another_game and words.matters(rules)


def is_another_game(rules: Rules) -> bool:
    """Whether this is a game such as Spanish 21, where what holds for blackjack does not.

    Such a game is kept off the vintage screens, has a drill on its differences, and is refused
    the published index plays.
    """
    return any(makes_another_game(key, rules) for key in _GAME_CHANGERS)


def _for_value(wording: FixedWording, value: object) -> str:
    if isinstance(wording, str):
        return wording.format(value) if value not in (0, "none") else ""
    return wording.get(value, wording.get(OTHERWISE, "")).format(value)


def _doubles(rules: Rules) -> bool:
    return rules.double_on != "none"


def _splits(rules: Rules) -> bool:
    return rules.max_hands > 1


def _blackjack_found_late(rules: Rules) -> bool:
    """Whether a player can double or split, and then lose to a dealer's blackjack."""
    beats_21 = rules.has_blackjacks and rules.dealer_blackjack_beats_21
    return beats_21 and not rules.blackjack_ends_round


def _decks(rules: Rules) -> str:
    kind = "Spanish deck" if rules.spanish_decks else "deck"
    return f"1 {kind}" if rules.decks == 1 else f"{rules.decks} {kind}s"


def _shuffle(rules: Rules) -> str:
    if not rules.penetration:
        return "Shuffled every round."
    return f"Shuffled once {rules.penetration * 100:g}% is dealt."


def _blackjack_on_felt(rules: Rules) -> str:
    odds = rules.blackjack_pays.replace(":", " to ")
    return f"Blackjack pays {odds}" if rules.has_blackjacks else ""


def _hole_card(rules: Rules) -> str:
    if rules.hole_card == "none":
        return "There is no hole card."
    if rules.exposes_hole_card:
        return "Both of the dealer's cards are face up."
    return "The dealer peeks for blackjack." if rules.peeks else "The dealer does not peek."


def _doubling(rules: Rules) -> str:
    if not _doubles(rules):
        return "No doubling."
    return f"Double on {totals_in_words(parse_totals(rules.double_on))}."


def _free_totals(rules: Rules) -> frozenset[Total]:
    """The totals on which a double would be both free and allowed."""
    return parse_totals(rules.double_on) & parse_totals(rules.free_double_on)


def _free_doubling(rules: Rules) -> str:
    if not rules.free_double:
        return ""
    double = "A first double" if rules.max_doubles > 1 else "A double"
    totals = totals_in_words(_free_totals(rules))
    return f"{double} on {totals} is free: it wins two bets and loses one."


def _surrender(rules: Rules) -> str:
    if not rules.surrender:
        return "No surrender."
    return f"{'Late' if rules.blackjack_ends_round else 'Early'} surrender for half the bet."


def _ties(rules: Rules) -> str:
    if not rules.dealer_wins_ties:
        return ""
    if rules.has_blackjacks and not rules.blackjack_always_wins:
        return "The dealer wins a tie, except between two blackjacks."
    return "The dealer wins a tie."


_TOTALS = {"any": "Any total", "9-11": "9, 10 or 11 only", "10-11": "10 or 11 only"}
_RATIOS = {"3:2": "3 to 2", "6:5": "6 to 5", "7:5": "7 to 5", "1:1": "Even money", "2:1": "2 to 1"}
_BONUS_SIZES = list(BONUS_BY_SIZE)
_BONUS_PAYS = [bonus.pays for bonus in BONUS_BY_SIZE.values()]

RULE_WORDS = {
    "decks": RuleWords(
        Topic.SHOE,
        "Decks",
        short={1: "1 deck", OTHERWISE: "{} decks"},
        sentence={
            1: "1 deck.",
            "infinite": "Infinite decks: every card is drawn at random.",
            OTHERWISE: "{} decks.",
        },
        summary=_decks,
        choices={str(decks): str(decks) for decks in range(1, 9)} | {"infinite": "Infinite"},
        help="How many decks the shoe holds. With infinite decks, no card is ever used up.",
    ),
    "penetration": RuleWords(
        Topic.SHOE,
        "Shuffle",
        short={0: "shuffled every round", OTHERWISE: "{:.0%} of the shoe dealt"},
        sentence=_shuffle,
        matters=lambda rules: rules.shoe_size > 0,
        choices={"0": "Continuous shuffler"}
        | {f"{share / 100:g}": f"Cut card at {share}%" for share in range(50, 91, 5)},
        help="How much of the shoe is dealt. A continuous shuffler reshuffles every round.",
    ),
    "spanish_decks": RuleWords(
        Topic.SHOE,
        "Spanish decks, without the 10s",
        short={True: "decks without 10s", False: "full decks"},
        sentence="A Spanish deck has no 10s, but keeps J, Q and K.",
        makes_another_game=(True,),
        advice="That helps the house. With fewer tens both sides bust less, so you hit more.",
        is_rare=True,
    ),
    "blackjack_pays": RuleWords(
        Topic.BLACKJACK,
        "Blackjack pays",
        short={"none": "no blackjack bonus", OTHERWISE: "blackjack pays {}"},
        sentence={
            "none": "There is no blackjack bonus: a two-card 21 is just 21.",
            OTHERWISE: "Blackjack pays {}.",
        },
        summary="pays {}",
        felt=_blackjack_on_felt,
        advice={"3:2": "", "none": "", OTHERWISE: "The usual pay is 3:2. It changes no play."},
        choices=_RATIOS | {"none": "No blackjacks"},
        help="What an ace and a ten-value card win, as your first two cards.",
    ),
    "blackjack_always_wins": RuleWords(
        Topic.BLACKJACK,
        "Player's blackjack always wins",
        short={True: "blackjack always wins", False: "two blackjacks push"},
        sentence="Yours wins at once, whatever the dealer holds.",
        matters=lambda rules: rules.has_blackjacks,
        is_rare=True,
    ),
    "dealer_blackjack_beats_21": RuleWords(
        Topic.BLACKJACK,
        "Dealer's blackjack beats 21",
        short={True: "dealer's blackjack beats 21", False: "dealer's blackjack is just 21"},
        sentence={False: "The dealer's is just 21."},
        matters=lambda rules: rules.has_blackjacks,
        help="Without this, the dealer's blackjack is an ordinary 21.",
        is_rare=True,
    ),
    "original_bets_only": RuleWords(
        Topic.BLACKJACK,
        "Lose original bets only",
        short={
            True: "dealer's blackjack takes one bet",
            False: "dealer's blackjack takes all bets",
        },
        sentence={
            True: "The dealer's takes only your original bet.",
            False: "The dealer's takes doubles and splits too.",
        },
        matters=_blackjack_found_late,
    ),
    "hit_soft_17": RuleWords(
        Topic.DEALER,
        "Dealer hits soft 17",
        short={True: "dealer hits soft 17", False: "dealer stands on soft 17"},
        sentence={True: "The dealer hits soft 17.", False: "The dealer stands on every 17."},
        summary="hits soft 17",
        felt={True: "Dealer hits soft 17", False: "Dealer stands on all 17s"},
    ),
    "hole_card": RuleWords(
        Topic.DEALER,
        "Hole card",
        short={
            "peek": "dealer peeks",
            "unchecked": "dealer does not peek",
            "none": "no hole card",
            "exposed": "dealer's cards face up",
        },
        sentence=_hole_card,
        summary={"none": "no hole card", "exposed": "dealer's cards face up"},
        makes_another_game=("exposed",),
        advice={
            "exposed": "There is no insurance, and the chart has a column for each dealer's hand. "
            "Hit even 19 when the dealer has 20."
        },
        choices={
            "peek": "Dealer peeks",
            "unchecked": "Dealer does not peek",
            "none": "No hole card",
            "exposed": "Both cards face up",
        },
    ),
    "dealer_always_plays": RuleWords(
        Topic.DEALER,
        "Dealer plays on after you bust",
        short={True: "dealer plays on after you bust", False: "dealer stops when you bust"},
        sentence="The dealer plays on after you bust.",
        is_rare=True,
    ),
    "double_on": RuleWords(
        Topic.DOUBLING,
        "Double down on",
        short={"any": "double on any total", "none": "no doubling", OTHERWISE: "double on {}"},
        sentence=_doubling,
        summary={"any": "", "none": "", OTHERWISE: "double {}"},
        choices=_TOTALS
        | {"8-11": "8 to 11 only", "9-11, soft 19-20": "9-11, soft 19-20", "none": "Nothing"},
        help="The totals on which you may double. They are hard totals, unless marked soft.",
    ),
    "double_after_split": RuleWords(
        Topic.DOUBLING,
        "Double after split",
        short={True: "double after split", False: "no double after split"},
        sentence={True: "Split hands may double.", False: "Split hands may not double."},
        matters=lambda rules: _doubles(rules) and _splits(rules),
    ),
    "double_any_cards": RuleWords(
        Topic.DOUBLING,
        "Double on any number of cards",
        short={True: "double after hitting", False: "double on two cards only"},
        sentence={True: "You may double after a hit.", False: "No double after a hit."},
        summary="double any time",
        matters=_doubles,
    ),
    "free_double": RuleWords(
        Topic.DOUBLING,
        "Free doubles",
        short={True: "free doubles", False: "no free doubles"},
        sentence=_free_doubling,
        summary="free double",
        advice="The house puts up the second bet, so take it where you would never pay for it.",
        matters=lambda rules: bool(_free_totals(rules)),
        help="The house puts up the second stake. In casinos, the dealer's 22 then pushes.",
        is_rare=True,
    ),
    "free_double_on": RuleWords(
        Topic.DOUBLING,
        "Free on",
        short="free double on {}",
        sentence="",  # free_double's sentence names the totals
        small_print=lambda rules: f"Free double on {totals_in_words(_free_totals(rules))}",
        matters=lambda rules: rules.free_double and bool(_free_totals(rules)),
        choices=_TOTALS,
        help="The hard totals on which a double is free. Others are paid for.",
        is_rare=True,
    ),
    "double_rescue": RuleWords(
        Topic.DOUBLING,
        "Double down rescue",
        short={True: "double down rescue", False: "no rescue"},
        sentence="After a double's card, a rescue takes that double back and loses the rest.",
        small_print="Double down rescue",
        makes_another_game=(True,),
        advice="Rescue a hand that would lose more than that on average. The chart lists them.",
        matters=_doubles,
        is_rare=True,
    ),
    "max_doubles": RuleWords(
        Topic.DOUBLING,
        "Double again",
        short={1: "no redoubling", OTHERWISE: "double up to {} times"},
        sentence={
            1: "",
            OTHERWISE: "A hand may double up to {} times, each for all that is on it.",
        },
        summary={1: "", OTHERWISE: "redoubling"},
        small_print={1: "", OTHERWISE: "Double up to {} times"},
        makes_another_game=tuple(range(2, MAX_DOUBLES + 1)),
        advice={
            1: "",
            OTHERWISE: "A small card no longer ends the hand, so you double more. The chart has "
            "rows for doubled hands.",
        },
        matters=_doubles,
        choices={"1": "No", "2": "Once more", "3": "Twice more"},
        is_rare=True,
    ),
    "max_hands": RuleWords(
        Topic.SPLITTING,
        "Split to",
        short={1: "no splitting", OTHERWISE: "split to {} hands"},
        sentence={1: "No splitting.", OTHERWISE: "Split to {} hands."},
        choices={"4": "4 hands", "3": "3 hands", "2": "2 hands", "1": "No splitting"},
        help="The most hands that splitting can make.",
    ),
    "hit_split_aces": RuleWords(
        Topic.SPLITTING,
        "Hit split aces",
        short={True: "hit split aces", False: "one card on split aces"},
        sentence={True: "Split aces may be hit.", False: "Split aces take one card."},
        matters=_splits,
    ),
    "resplit_aces": RuleWords(
        Topic.SPLITTING,
        "Resplit aces",
        short={True: "resplit aces", False: "no resplitting aces"},
        sentence="Aces may be split again.",
        matters=lambda rules: rules.max_hands > 2,
    ),
    "free_split": RuleWords(
        Topic.SPLITTING,
        "Free splits, except tens",
        short={True: "free splits", False: "no free splits"},
        sentence="Splitting is free, except for tens: the new hand can win a bet, but loses none.",
        summary="free split",
        small_print="Free split on all pairs but tens",
        makes_another_game=(True,),
        advice="A free hand gains nothing from a push, so it has its own part of the chart.",
        matters=_splits,
        is_rare=True,
    ),
    "surrender": RuleWords(
        Topic.OTHER_MOVES,
        "Surrender allowed",
        short={True: "surrender", False: "no surrender"},
        sentence=_surrender,
        summary="surrender",
    ),
    "surrender_against_ace": RuleWords(
        Topic.OTHER_MOVES,
        "Surrender against an ace",
        short={True: "surrender against an ace", False: "no surrender against an ace"},
        sentence={False: "No surrender against an ace."},
        matters=lambda rules: rules.surrender,
    ),
    "insurance": RuleWords(
        Topic.OTHER_MOVES,
        f"Insurance pays {INSURANCE_PAYS} to 1",
        short={True: "insurance", False: "no insurance"},
        sentence={True: f"Insurance pays {INSURANCE_PAYS}:1.", False: "No insurance."},
        felt=f"Insurance pays {INSURANCE_PAYS} to 1",
        matters=lambda rules: rules.has_blackjacks and not rules.exposes_hole_card,
    ),
    "stand_on_21": RuleWords(
        Topic.OTHER_MOVES,
        "21 stands by itself",
        short={True: "21 stands by itself", False: "21 may be hit"},
        sentence={False: "You may hit 21."},
        matters=lambda rules: not rules.player_21_wins,
        is_rare=True,
    ),
    "charlie": RuleWords(
        Topic.WINNING,
        "Charlie",
        short={0: "no Charlie", OTHERWISE: "{}-card Charlie"},
        sentence="{} cards without busting win at once.",
        summary="{}-card Charlie",
        choices={"0": "None"} | {str(cards): f"{cards} cards win" for cards in (5, 6, 7)},
        help="This many cards without busting win at once.",
        is_rare=True,
    ),
    "charlie_pays": RuleWords(
        Topic.WINNING,
        "Charlie pays",
        short="a Charlie pays {}",
        sentence="Such a Charlie pays {}.",
        small_print=lambda rules: f"{rules.charlie}-card Charlie pays {rules.charlie_pays}",
        matters=lambda rules: rules.charlie > 0,
        choices=_RATIOS,
        is_rare=True,
    ),
    "player_21_wins": RuleWords(
        Topic.WINNING,
        "Player's 21 always wins",
        short={True: "your 21 always wins", False: "your 21 can push"},
        sentence="Your 21 wins at once.",
        summary="21 always wins",
        small_print="Player's 21 always wins",
        makes_another_game=(True,),
        advice="A 21 is never tied, so drawing to it is worth a little more.",
        is_rare=True,
    ),
    "bonus_21": RuleWords(
        Topic.WINNING,
        "Bonuses for 21",
        short={True: "bonuses for 21", False: "no bonuses for 21"},
        sentence=f"A 21 pays {all_of(_BONUS_PAYS)} with {all_of(_BONUS_SIZES)} or more "
        f"cards. 6-7-8 and 7-7-7 pay {MIXED_PAYS}, or {SUITED_PAYS} in one suit, or {SPADES_PAYS} "
        "in spades. A doubled hand gets no bonus.",
        summary="bonuses",
        small_print=f"Undoubled 21 of {', '.join(map(str, _BONUS_SIZES))}+ cards: "
        f"{', '.join(_BONUS_PAYS)}\n"
        f"Undoubled 678, 777: {MIXED_PAYS}, suited {SUITED_PAYS}, spades {SPADES_PAYS}",
        makes_another_game=(True,),
        advice="So the chart goes by how many cards you hold, and by suits on 6-7, 6-8, 7-8 and "
        "7-7.",
        is_rare=True,
    ),
    "dealer_22_pushes": RuleWords(
        Topic.WINNING,
        "Dealer's 22 pushes",
        short={True: "dealer's 22 pushes", False: "dealer's 22 busts"},
        sentence="A dealer's 22 is a push, not a bust.",
        summary="22 pushes",
        small_print="Dealer's 22 pushes",
        makes_another_game=(True,),
        advice="That helps the house. Waiting for the dealer to bust is worth less than in "
        "blackjack.",
        is_rare=True,
    ),
    "dealer_wins_ties": RuleWords(
        Topic.WINNING,
        "Dealer wins ties",
        short={True: "dealer wins ties", False: "ties push"},
        sentence=_ties,
        summary="ties lose",
        small_print="Dealer wins ties",
        makes_another_game=(True,),
        advice="That helps the house. Matching the dealer's total is as bad as falling short.",
        is_rare=True,
    ),
}
_GAME_CHANGERS = [key for key, words in RULE_WORDS.items() if words.makes_another_game]
