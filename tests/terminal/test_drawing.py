import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import examples
from upcard.engine import DECK, Card
from upcard.game.records import Statistics
from upcard.game.view.chips import stake_of
from upcard.game.view.model import Felt, HandView, SpotView, Tray
from upcard.terminal.draw.cards import LARGE, NORMAL, draw_card
from upcard.terminal.draw.exhibits import draw_discards
from upcard.terminal.draw.felt import FeltCanvas
from upcard.terminal.draw.plot import draw_bankroll
from upcard.terminal.toolkit.canvas import Canvas

LONGEST = 22  # twenty-one aces, and the card that busts them


def text_of(canvas):
    return "\n".join(canvas.strip(y).text for y in range(canvas.height))


@pytest.mark.parametrize("size", [NORMAL, LARGE])
@pytest.mark.parametrize("card", DECK[1:10], ids=str)
def test_a_card_has_as_many_pips_as_it_counts(card, size):
    canvas = Canvas(*size)
    draw_card(canvas, 0, 0, card, size)
    assert text_of(canvas).count(card.suit) == card.value + 2


@settings(max_examples=examples(20))
@given(
    st.lists(st.integers(1, LONGEST), min_size=1, max_size=4),
    st.integers(1, 17),
    st.tuples(st.integers(80, 200), st.integers(23, 60)),
    st.sampled_from(["full", "none"]),
)
def test_every_card_of_the_longest_hands_shows_its_rank_and_suit(lengths, dealt, size, depth):
    def hand(length, card):
        return HandView((card,) * length, words="blackjack", stake=stake_of(50_000))

    cards = [Card(rank, suit) for rank, suit in zip(("10", "2", "3", "4"), "♥♠♥♠", strict=True)]
    hands = tuple(map(hand, lengths, cards))
    canvas = Canvas(*size, depth)
    felt = Felt(hand(dealt, Card("6", "♣")), spots=(SpotView(4, True, "You", hands),))
    FeltCanvas(canvas, felt).hands(felt)
    rows = text_of(canvas).splitlines()
    corners = Counter(
        found[0]
        for y, row in enumerate(rows[:-1])
        for found in re.finditer("10|[2346]", row)
        if {row[found.end() : found.end() + 1], rows[y + 1][found.start()]} & set("♥♠♣")
    )
    assert corners == {"6": dealt} | {held.cards[0].rank: len(held.cards) for held in hands}


@given(st.text(max_size=60), st.integers(-5, 25), st.text(max_size=5), st.integers(0, 20))
def test_any_text_keeps_a_row_its_width_and_sends_no_control_character(text, x, over, at):
    canvas = Canvas(20, 1)
    canvas.text(x, 0, text)
    canvas.text(at, 0, over)
    assert canvas.strip(0).cell_length == 20
    assert canvas.strip(0).text.isprintable()


@settings(max_examples=examples(15))
@given(st.lists(st.floats(-1e100, 1e100), min_size=2, max_size=241))
def test_a_plot_has_a_bar_in_every_column(values):
    canvas = Canvas(76, 12)
    draw_bankroll(canvas, canvas.area, Statistics([], "", list(enumerate(values))), has_money=True)
    floor, axis = text_of(canvas).splitlines()[-3:-1]
    assert set(floor[axis.index("└") + 1 :]) <= set("▄▅▆▇█")


def test_the_plot_rises_with_the_bankroll():
    canvas = Canvas(40, 10)
    rising = Statistics([], "", [(0, 1000), (50, 2000)])
    draw_bankroll(canvas, canvas.area, rising, has_money=True)
    rows = text_of(canvas).splitlines()
    assert rows[1].startswith("$2,000")
    assert rows[-3].startswith("$1,000")
    heights = [column.count("█") for column in zip(*rows, strict=True)]
    assert heights == sorted(heights)
    assert heights[-1] == 6


def test_one_spanish_deck_is_as_tall_as_48_discards():
    canvas = Canvas(80, 24, "none")
    draw_discards(canvas, canvas.area, Tray.of(96, 48, 48, 72, False, deck=48))
    deck, discards = ([row[x][0] for row in canvas.rows[:-1]] for x in (15, 40))
    assert deck == discards
