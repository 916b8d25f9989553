"""Strategies that split, double and bust far more often than any player, to reach rare paths."""

from upcard import Move, Outcome
from upcard.counting import IndexPlay
from upcard.engine import payout
from upcard.engine.payout import Ruling
from upcard.strategy.chart import Chart, cell_from
from upcard.strategy.rows import columns_of, rows_of

CODES = {
    "hard": "H H S Dh Ds Rh",
    "soft": "H S Dh Ds Rs",
    "pair": "P P P P P Rp H",
    "rescue": "S Rs Ds Drs",
    "doubled soft": "S Rs Ds Drs",
}


def wild_chart(random, rules, parts=(), codes=CODES):
    """`parts` adds rows for those numbers of cards."""
    rows, columns = [*rows_of(rules)], columns_of(rules)
    rows += [row._replace(cards=cards) for row in rows if row.kind == "hard" for cards in parts]
    cells = {kind: [*map(cell_from, some.split())] for kind, some in codes.items()}
    return Chart({row: random.choices(cells[row.kind], k=len(columns)) for row in rows}, columns)


def wild_indices(random, rules):
    plays = [IndexPlay(None, 1, random.randint(-2, 2), Move.INSURE, Move.DECLINE)]
    rows, columns = [*rows_of(rules)], columns_of(rules)
    for row in random.choices(rows, k=25 * len(columns)):
        moves = [Move.STAND, Move.SURRENDER]
        if row.is_doubled and rules.max_doubles > 1:
            moves += [Move.DOUBLE]
        if not row.is_doubled:
            moves += [Move.HIT, Move.DOUBLE] + [Move.SPLIT] * (row.kind == "pair")
        row = row._replace(cards=random.choice([0, 0, 0, 2, 3]))
        index = random.randint(-4, 4)
        plays.append(IndexPlay(row, random.choice(columns), index, *random.sample(moves, 2)))
    return plays


def five_dealer_cards_push(engine):
    """A new rule, with a class that gives the dealer more hands to draw to than a word has bits."""

    def ruling_on(usual, rules, hand, dealer):
        pushes = len(dealer.cards) >= 5 and payout.awaits_dealer(rules, hand)
        return Ruling(Outcome.PUSH, "Five cards push.") if pushes else usual(rules, hand, dealer)

    engine.change(payout.ruling_on, ruling_on)
    engine.tell_apart(dealer=lambda dealer: min(len(dealer.cards), 5))
    return engine.rules(decks=5)
