"""A side bet's exact return, by counting the deals that win it. Plain Python, so it loads fast."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from upcard.engine import VALUES, BadInput, Card, Hand, Rules, SideBet, card_of, dealer_draws
from upcard.engine.cards import check_in_shoe
from upcard.engine.side_bets import SIDE_BETS, Lines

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


def side_bet_odds(rules: Rules, side_bet: SideBet, seen: Iterable[Card] = ()) -> SideBetOdds:
    """For the next round, with the `seen` cards gone."""
    seen = tuple(seen)
    check_in_shoe(seen, rules.decks, rules.deck)
    side_bet.check_suits(seen)
    chances: dict[Lines, float] = defaultdict(float)
    count = _dealer_endings if side_bet.needs_dealer_to_play else _first_cards
    for won, chance in count(rules, side_bet.name, seen):
        chances[side_bet.paying(won)] += chance
    for name in side_bet.pay_table:
        chances.setdefault((name,), 0.0)
    lines = [
        LineOdds("+".join(won), side_bet.label(won), side_bet.gain(won), chance)
        for won, chance in chances.items()
        if won
    ]
    lines.sort(key=lambda line: (-line.pays, line.chance))
    return SideBetOdds(sum(line.chance * (line.pays + 1) for line in lines) - 1, lines)


def _first_cards(rules: Rules, name: str, seen: tuple[Card, ...]) -> Iterator[tuple[Lines, float]]:
    deck, drain, gone = rules.deck, int(rules.shoe_size > 0), Counter(seen)
    left = [(rules.shoe_size or len(deck)) // len(deck) - drain * gone[card] for card in deck]
    size = sum(left)
    if size < _CARDS_DEALT:
        raise BadInput(_THIN)
    for one, other, wins in _winning_pairs(rules, name):
        if (ways := left[one] * (left[other] - drain * (one == other))) <= 0:
            continue
        chance, rest = ways * (1 + (one != other)) / (size * (size - drain)), left.copy()
        rest[one] -= drain
        rest[other] -= drain
        for won, dealer in wins:
            if dealer is None:
                yield won, chance
            elif isinstance(dealer, bool):
                natural = _natural_chance(deck, rest, drain)
                yield won, chance * (natural if dealer else 1 - natural)
            else:
                yield won, chance * sum([rest[up] for up in dealer]) / (size - 2 * drain)


def _natural_chance(deck: tuple[Card, ...], left: list[int], drain: int) -> float:
    aces, tens = (
        sum(count for card, count in zip(deck, left, strict=True) if card.value == value)
        for value in _NATURAL.values
    )
    return 2 * aces * tens / (sum(left) * (sum(left) - drain))


# What a line needs of the dealer: nothing, a natural or none, or one of these upcards.
_Needs = None | bool | list[int]


@lru_cache(16)
def _winning_pairs(rules: Rules, name: str) -> list[tuple[int, int, list[tuple[Lines, _Needs]]]]:
    """The first two cards that can win, as places in the deck."""
    kind, deck = SIDE_BETS[name], rules.deck
    upcards, found = [Hand((card,)) for card in deck], []
    for one, other in combinations_with_replacement(range(len(deck)), 2):
        cards = deck[one], deck[other]
        wins: list[tuple[Lines, _Needs]]
        if kind.reads_dealer == "upcard":
            by_line = defaultdict(list)
            for up, dealer in enumerate(upcards):
                by_line[kind.won(rules, cards, dealer)].append(up)
            wins = [*by_line.items()]
        else:
            lucky, plain = (kind.won(rules, cards, dealer) for dealer in (_NATURAL, _NO_NATURAL))
            wins = [(plain, None)] if lucky == plain else [(lucky, True), (plain, False)]
        if wins := [(won, needs) for won, needs in wins if won]:
            found.append((one, other, wins))
    return found


def _dealer_endings(
    rules: Rules, name: str, seen: tuple[Card, ...]
) -> Iterable[tuple[Lines, float]]:
    """The players' cards are unknown, so they change nothing: the dealer may as well draw first."""
    drain = int(rules.shoe_size > 0)
    left = Counter(card.value for card in rules.deck * (rules.shoe_size // len(rules.deck) or 1))
    left.subtract(card.value for card in seen * drain)
    reach: dict[int | Lines, float] = defaultdict(float, {0: 1.0})
    for place, (held, after) in enumerate(_dealer_draws(rules, name)):
        if chance := reach.pop(place, 0.0):
            if (size := left.total() - drain * len(held)) <= 0:
                raise BadInput(_THIN)
            for value, longer in zip(VALUES, after, strict=True):
                reach[longer] += chance * (left[value] - drain * held.count(value)) / size
    return [(won, chance) for won, chance in reach.items() if isinstance(won, tuple)]


@lru_cache(16)
def _dealer_draws(rules: Rules, name: str) -> list[tuple[tuple[int, ...], list[int | Lines]]]:
    """Each set of values that the dealer draws to, shortest first, and where each card leads."""
    places: dict[tuple[int, ...], int] = {(): 0}
    hands, found = [Hand()], []
    for hand in hands:
        after: list[int | Lines] = []
        for longer in map(hand.add, map(card_of, VALUES)):
            if not dealer_draws(rules, longer):
                after.append(SIDE_BETS[name].won(rules, (), longer))
            else:
                after.append(places.setdefault(tuple(sorted(longer.values)), len(hands)))
                hands += [longer] * (after[-1] == len(hands))
        found.append((tuple(hand.values), after))
    return found
