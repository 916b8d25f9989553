"""Keys and clicks at random moments: what is staked is what was on the screen."""

import re
from random import Random

import pytest

from tests.support import examples
from upcard.engine.money import parse_money
from upcard.game.view.pacing import GLANCE

ROUNDS = examples(3)
KEYS = [*"1255", "backspace", "up", "down", " ", *"sssnnwx", *["enter"] * 6]


def slip_on(screen):
    """The bet in each field, in the order dealt, and the total if one is given."""
    row = next((row for row in screen.splitlines() if re.search(r"Bet \[.*Deal", row)), "")
    fields = re.findall(r"\[(.*?)▏? *\]", row)
    total = re.search(r"(\S+) in all", screen)
    return fields[::-1], total and total[1]


@pytest.mark.parametrize(("seed", "spots", "sides"), [(1, 1, {}), (2, 2, {"21+3": "100"})])
def test_what_is_staked_is_what_was_shown(practice, seed, spots, sides):
    rules = ["starting_cash=100000"]
    game = practice("vegas", rules=rules, company=(1, spots), speed="fast", quiz="sometimes")
    seat, random, dealt, shown_since = game.page.seat, Random(seed), 0, game.clock.now
    seat.set_sides(sides)
    game.press("?", "escape")
    for _ in range(200 * ROUNDS):
        (fields, total), last_act = slip_on(game.text), seat.last_act
        game.clock.now += random.choice([0.12, 0.15, 1.1])
        roll = random.random()
        if roll < 0.15:
            game.click_at(random.randrange(80), 22)
        elif roll < 0.3:
            game.beat()
        else:
            game.press(random.choice(KEYS), gap=0)
        if not fields:
            shown_since = game.clock.now
        act = seat.last_act
        if act and act is not last_act and not act.before.round:
            dealt += 1
            assert act.bets == tuple(map(parse_money, fields))
            staked = sum(act.bets) + spots * sum(cents for _, cents in act.sides)
            assert staked == parse_money(total or fields[0])
            assert round(game.clock.now - shown_since, 3) >= GLANCE
        if dealt == ROUNDS:
            break
    assert dealt == ROUNDS
