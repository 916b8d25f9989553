"""Company, several spots and side bets."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import examples
from upcard.engine import Card
from upcard.engine.side_bets import SIDE_BETS
from upcard.game.view.chips import stake_of
from upcard.game.view.model import Felt, HandView, SpotView
from upcard.terminal.draw.arc import seat_places
from upcard.terminal.draw.cards import NORMAL
from upcard.terminal.draw.felt import FeltCanvas
from upcard.terminal.screens.table.forms import SeatsPage
from upcard.terminal.toolkit.canvas import Canvas

TWO_OTHERS = "Kc 9d 2h 6s Qs Jd 3d Kh"


def bets(game):
    return [spot.hands[0].stake.text for spot in game.page.view.felt.spots if spot.own]


def test_one_key_brings_company_and_it_is_remembered(lobby):
    game = lobby()
    game.press("enter")
    assert "Seat 1" not in game.text
    game.press("c", "escape", "enter")
    assert re.findall(r"Seat (\d)", game.words).count("1") == 1
    assert game.text.count("Seat ") == 6
    game.press("c")
    assert "Seat 1" not in game.text


def test_one_amount_goes_on_every_spot_and_spaces_part_several(practice):
    game = practice("vegas", "Ah Ad As 9c Kh Kd Ks 8c " * 3, company=(0, 3))
    game.press(*"15", "enter")
    assert bets(game) == ["$15"] * 3
    game.press(*"10 25 50", "enter")
    assert bets(game) == ["$50", "$25", "$10"]  # the first dealt lies at the right
    game.press(" ", " ", "up", "enter")
    assert bets(game) == ["$50", "$30", "$10"]


def test_bets_over_the_cash_stake_nothing(practice):
    game = practice("vegas", company=(0, 3))
    step = game.page.view.step
    game.press(*"400", "enter")
    assert "$1,200" in game.page.problem
    assert game.page.seat.view().step == step


def test_the_others_play_in_their_turn_and_a_key_hurries_them(practice):
    game = practice("vegas", TWO_OTHERS, company=(2, 1), speed="slow")
    game.press("enter")
    assert "Space Hurry" in game.text
    game.wait_for(lambda: re.search(r"Seat \d stands", game.text))
    game.press(" ")
    assert "▶ 5" in game.text
    assert not game.page.is_dealing


def test_watching_deals_a_round_and_stakes_nothing(practice):
    game = practice("vegas", "Kc 9d 6s Qs Jd Kh 5c", company=(2, 1), count="shown")
    game.press("w")
    assert "Cash $1,000" in game.text
    assert "running -2" in game.text
    assert "You sat that one out" in game.text


def test_a_side_bet_shows_its_pays_and_cost_and_its_win_is_announced(practice):
    game = practice("vegas", "8h 9s 8d 8c", speed="fast")
    game.click("Perfect Pairs")
    game.press("down")
    assert re.search(r"Pair of one suit +25 to 1", game.text)
    assert "loses 6.11%" in game.text
    game.type_ahead(*"500", "enter")
    assert "$100" in game.page.problem
    game.type_ahead("backspace", "enter")
    game.press("enter", "enter")
    game.wait_for("Side bet Perfect Pairs wins $600")


def test_history_holds_the_whole_round(practice):
    game = practice("vegas", TWO_OTHERS + " 5c", company=(2, 1))
    game.press("b", "right", "enter", "enter", "s", "tab", "tab")
    assert "Side bets: 21+3 lost $1." in game.words
    assert re.search(r"Seat \d: K♣ Q♠; Seat \d: 9♦ J♦", game.words)


def spots_of(lengths, own):
    def spot(seat, hands):
        card = Card("2" if seat <= own else "3", "♥")
        views = [HandView((card,) * length, 20, "20", stake_of(1000)) for length in hands]
        return SpotView(seat, seat <= own, "You" if seat <= own else f"Seat {seat}", tuple(views))

    return tuple(spot(seat, hands) for seat, hands in enumerate(lengths, 1))


TABLES = st.lists(st.lists(st.integers(2, 6), min_size=1, max_size=4), min_size=2, max_size=7)


@settings(max_examples=examples(20))
@given(TABLES, st.integers(1, 3), st.sampled_from([(80, 23), (80, 24), (120, 40)]))
def test_every_card_of_the_players_shows_however_many_spots_have_split(lengths, own, size):
    felt, canvas = Felt(spots=spots_of(lengths, own)), Canvas(*size)
    FeltCanvas(canvas, felt).hands(felt)
    text = "\n".join(canvas.strip(y).text for y in range(canvas.height))
    # A corner has its suit beside its rank, or under it.
    rows = text.splitlines()
    corners = Counter(
        char
        for y, row in enumerate(rows[:-1])
        for x, char in enumerate(row[:-1])
        if "♥" in (row[x + 1], rows[y + 1][x]) and row[x - 1] != "♥"
    )
    assert corners["2"] == sum(map(sum, lengths[:own]))
    if sum(map(len, lengths)) <= 14:
        assert corners["3"] == sum(map(sum, lengths[own:]))


@settings(max_examples=examples(40))
@given(TABLES, st.integers(1, 3))
def test_the_players_own_cards_are_the_largest(lengths, own):
    places = seat_places(spots_of(lengths, own), 79, 7, NORMAL)
    sizes = {True: [], False: [(0, 0)]}
    for place in places:
        if place.spot:
            sizes[place.spot.own] += [hand.look.card for hand in place.hands]
    assert min(sizes[True]) > max(sizes[False])
    assert places[-1].x + places[-1].width <= 79


def test_a_stray_letter_does_not_block_company_and_a_word_does_not_call_it(practice):
    game = practice("vegas")
    game.type_ahead(*"twice", "enter")
    assert "'twice' is not an amount" in game.words
    game.press("q", "c")
    assert "Seat 1" in game.text


@pytest.mark.parametrize("name", SIDE_BETS)
def test_a_side_bets_circle_holds_its_whole_title(practice, name):
    game = practice("vegas", "", rules=[f"side_bets={name}"])
    assert SIDE_BETS[name].title in game.text


def test_practice_is_under_nobodys_name(practice):
    game = practice("vegas", "")
    game.press("b")
    assert "practice" in game.text
    assert "player" not in game.text


def test_a_stray_letter_does_not_swallow_a_key_that_is_no_letter(practice):
    game = practice("vegas")
    game.press("x", "+", gap=0.5)
    assert isinstance(game.page, SeatsPage)
