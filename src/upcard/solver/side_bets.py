"""A side bet's exact return, by counting the deals that win it. Plain Python, so it loads fast."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import fsum, perm, prod
from typing import NamedTuple

from upcard.engine import BadInput, Card, Hand, Rules, SideBet, card_of, dealer_draws
from upcard.engine.cards import check_in_shoe
from upcard.engine.side_bets import Lines

_CARDS_DEALT = 4
_NATURAL, _NO_NATURAL = Hand.of(1, 10), Hand.of(10, 10)
_THIN = "The shoe is too thin: its cards could run out. List fewer cards as seen."


class LineOdds(NamedTuple):
    name: str
    label: str
    pays: int | Fraction  # to 1
    chance: float


class SideBetOdds(NamedTuple):
    ev: float  # the expected gain for each unit bet
    lines: list[LineOdds]  # the highest first; what is left of the chance loses


class _FirstCards(NamedTuple):
    """Two first cards that can win. Each card is given by its place in the deck."""

    one: int
    other: int
    won: Lines  # unless the dealer's cards say otherwise
    against_natural: Lines
    against_upcards: dict[Lines, list[int]]


class _Draw(NamedTuple):
    """One more card for the dealer."""

    cards: tuple[Card, ...]  # with this one
    copies_held: int  # of this one, before it
    result: int | Lines  # the place of the longer hand if it draws again, or else what it wins


_Deal = tuple[tuple[Card, ...], Lines, float]  # the cards that decide it, what they win, its chance


def side_bet_odds(rules: Rules, side_bet: SideBet, seen: Iterable[Card] = ()) -> SideBetOdds:
    """The side bet's return in the next round, and each line's chance, with `seen` cards gone."""
    seen = tuple(seen)
    check_in_shoe(seen, rules.decks, rules.deck)
    side_bet.check_suits(seen)
    find_wins = _dealer_wins if side_bet.needs_dealer_to_play else _first_card_wins
    chances: dict[Lines, float] = defaultdict(float)
    for made, chance in find_wins(rules, side_bet, seen if rules.shoe_size else ()):
        chances[made] += chance
    for name in side_bet.pay_table:
        chances.setdefault((name,), 0.0)
    lines = [
        LineOdds("+".join(won), side_bet.label(won), side_bet.gain(won), chance)
        for won, chance in chances.items()
        if won
    ]
    lines.sort(key=lambda line: (-line.pays, line.chance))
    # Not `sum`, whose last digit differs between versions of Python, and so on the site.
    return SideBetOdds(fsum(line.chance * (line.pays + 1) for line in lines) - 1, lines)


def paybacks_by_group(
    rules: Rules, side_bet: SideBet, group_of: Callable[[Card], int]
) -> dict[tuple[int, ...], float]:
    """What the side bet pays back from a full shoe, stake included, by the cards that decide it.

    Each key holds the groups of those cards, sorted. The values add up to one more than its return.
    """
    if side_bet.needs_dealer_to_play:
        stands_for = {(card.value, group_of(card)): card for card in rules.deck}
        shoe = Counter(
            stands_for[card.value, group_of(card)] for card in rules.deck * _decks(rules)
        )
        deals = _final_hands(rules, side_bet, shoe)
    else:
        deals = _first_card_deals(rules, side_bet)
    paybacks: dict[tuple[int, ...], float] = defaultdict(float)
    for cards, made, chance in deals:
        payback = side_bet.gain(made) + 1
        paybacks[tuple(sorted(map(group_of, cards)))] += chance * payback
    return paybacks


def _first_card_wins(
    rules: Rules, side_bet: SideBet, seen: tuple[Card, ...]
) -> Iterator[tuple[Lines, float]]:
    """The lines that the first cards can make, each with its chance. A line may come up often."""
    deck, gone = rules.deck, Counter(seen)
    used_up = 1 if rules.shoe_size else 0  # by drawing a card; infinite decks lose none
    left = [_decks(rules) - gone[card] for card in deck]
    size = sum(left)
    if size < _CARDS_DEALT:
        raise BadInput(_THIN)
    for one, other, won, against_natural, against_upcards in _winning_first_cards(rules, side_bet):
        ways = left[one] * (left[one] - used_up) if one == other else 2 * left[one] * left[other]
        if ways <= 0:
            continue
        chance = ways / (size * (size - used_up))
        rest = left.copy()
        rest[one] -= used_up
        rest[other] -= used_up
        for lines, upcards in against_upcards.items():
            yield lines, chance * sum([rest[upcard] for upcard in upcards]) / (size - 2 * used_up)
        if against_natural != won:
            natural = _natural_chance(deck, rest, used_up)
            yield against_natural, chance * natural
            chance *= 1 - natural
        yield won, chance


def _natural_chance(deck: tuple[Card, ...], left: list[int], used_up: int) -> float:
    by_value: Counter[int] = Counter()
    for card, copies in zip(deck, left, strict=True):
        by_value[card.value] += copies
    return 2 * by_value[1] * by_value[10] / (sum(left) * (sum(left) - used_up))


@lru_cache(16)
def _winning_first_cards(rules: Rules, side_bet: SideBet) -> list[_FirstCards]:
    deck = rules.deck
    upcards = [Hand((card,)) for card in deck]
    found = []
    for one, other in combinations_with_replacement(range(len(deck)), 2):
        cards = deck[one], deck[other]
        won = against_natural = Lines()
        against_upcards = defaultdict(list)
        if side_bet.kind.reads_dealer == "upcard":
            for place, dealer in enumerate(upcards):
                if lines := side_bet.paying(side_bet.kind.won(rules, cards, dealer)):
                    against_upcards[lines].append(place)
        else:
            won = side_bet.won(rules, cards, _NO_NATURAL)
            against_natural = side_bet.won(rules, cards, _NATURAL)
        if won or against_natural or against_upcards:
            found.append(_FirstCards(one, other, won, against_natural, dict(against_upcards)))
    return found


def _first_card_deals(rules: Rules, side_bet: SideBet) -> Iterator[_Deal]:
    """Each deal of first cards that can win from a full shoe."""
    deck, decks = rules.deck, _decks(rules)
    aces, tens = ([card for card in deck if card.value == value] for value in (1, 10))

    def in_order(*cards: Card) -> float:
        ways = prod(decks - cards[:place].count(card) for place, card in enumerate(cards))
        return max(ways, 0) / perm(rules.shoe_size, len(cards))

    for one, other, won, against_natural, against_upcards in _winning_first_cards(rules, side_bet):
        first, orders = (deck[one], deck[other]), 1 if one == other else 2
        yield first, won, orders * in_order(*first)
        for lines, upcards in against_upcards.items():
            for upcard in upcards:
                yield (*first, deck[upcard]), lines, orders * in_order(*first, deck[upcard])
        if against_natural != won:
            for natural in product(aces, tens):
                chance = 2 * orders * in_order(*first, *natural)
                yield (*first, *natural), against_natural, chance
                yield (*first, *natural), won, -chance  # these were counted with the two cards


def _dealer_wins(
    rules: Rules, side_bet: SideBet, seen: tuple[Card, ...]
) -> Iterator[tuple[Lines, float]]:
    """The lines that the dealer's final hand can make, each with its chance."""
    left = Counter(card_of(card.value) for card in rules.deck * _decks(rules))
    left.subtract(card_of(card.value) for card in seen)
    return ((lines, chance) for _, lines, chance in _final_hands(rules, side_bet, left))


def _final_hands(rules: Rules, side_bet: SideBet, left: Counter[Card]) -> Iterator[_Deal]:
    """Each final hand of the dealer's that wins, from the cards `left`. One may come up often.

    The players' cards are unknown, so they change nothing: the dealer may as well draw first.
    """
    used_up = 1 if rules.shoe_size else 0
    chances: dict[int, float] = defaultdict(float, {0: 1.0})  # by place in `_dealer_draws`
    cards_left = left.total()
    for place, (held, draws) in enumerate(_dealer_draws(rules, side_bet, tuple(left))):
        so_far, size = chances[place], cards_left - used_up * held
        if not so_far:
            continue
        if size <= 0:
            raise BadInput(_THIN)
        for copies, (cards, copies_held, result) in zip(left.values(), draws, strict=True):
            chance = so_far * (copies - used_up * copies_held) / size
            if isinstance(result, int):
                chances[result] += chance
            elif result and chance:
                yield cards, result, chance


@lru_cache(16)
def _dealer_draws(
    rules: Rules, side_bet: SideBet, cards: tuple[Card, ...]
) -> list[tuple[int, list[_Draw]]]:
    """Each hand that the dealer draws to, the shortest first, as its size and its draws."""
    hands: list[tuple[Card, ...]] = [()]
    places: dict[tuple[Card, ...], int] = {}
    found = []
    for held in hands:  # the list grows as hands are met
        draws = []
        for card in cards:
            longer = tuple(sorted((*held, card)))
            result: int | Lines
            if not dealer_draws(rules, Hand(longer)):
                result = side_bet.won(rules, (), Hand(longer))
            elif (result := places.setdefault(longer, len(hands))) == len(hands):
                hands.append(longer)
            draws.append(_Draw(longer, held.count(card), result))
        found.append((len(held), draws))
    return found


def _decks(rules: Rules) -> int:
    """How many of each card the shoe holds. Infinite decks deal as one that is never used up."""
    return rules.decks_in_shoe or 1
