import pytest

from upcard import Rules, load_table
from upcard.analysis.planning.plan import Estimate, Plan
from upcard.analysis.planning.request import read_requests
from upcard.counting import I18, Count, indices_csv, parse_system
from upcard.game.coach.handover import hand_over
from upcard.game.counter import betting_of, chosen_plays
from upcard.game.seat import Seat
from upcard.game.settings import indices_folder, load_settings
from upcard.store import Store


def plan_at(table, **options):
    (request,) = read_requests(table, **options)
    return Plan(request, None, (), Estimate(0), bets=request.bets)


@pytest.fixture
def handed():
    """Gives a function that hands over a plan with these options, and returns the settings."""
    with Store(None) as store:

        def settings_after(**options):
            hand_over(store, store.profile(), plan_at("vegas", **options))
            return load_settings(store, store.profile())

        yield settings_after


@pytest.mark.parametrize(
    "bets",
    [
        {0: 25, 2: 100},
        {0: 15, 1: 40, 3: 1250},
        {0: 0, 1: 25, 2: 110},
        {-1: 7.5, 4: 20},
        {0: 50, 3: 25},
        {0: 10},
    ],
)
def test_a_plans_bets_become_the_ramp_to_the_cent(handed, bets):
    settings = handed(bets=bets, indices="Illustrious 18")
    betting = betting_of(settings, Rules())
    assert (settings.judge, settings.indices) == ("count", "i18")
    for true in range(-30, 30):
        step = max((count for count in bets if count <= true), default=min(bets))
        assert betting.at(true).cents == bets[step] * 100


def test_a_plans_own_tags_and_index_file_are_handed_over(handed, tmp_path):
    count, path = Count(parse_system("A:-1 2-4:0 5:1 6-9:0 T:0")), tmp_path / "mine.csv"
    for plays in (I18[:2], I18[:3]):
        path.write_text(indices_csv(plays, count))
        settings = handed(count=count, indices=path, bets="0:10")
        assert parse_system(settings.system).tags == count.system.tags
        assert chosen_plays(settings, Rules(), None) == plays
    assert len([*indices_folder().iterdir()]) == 2
    assert handed(bets="0:10").indices == "auto"
    assert handed(bets="0:10", indices="none").indices == "none"


def test_all_of_a_plan_is_handed_over_and_nothing_of_an_earlier_one_stays(handed):
    counting = {"count": "red7", "start_count": 10, "rounding": "round", "leave_below": 5}
    settings = handed(bets="10:2x25,20:50,24:3x100", deck_estimate="whole", **counting)
    assert (settings.system, settings.start_count) == ("red7", "10")
    assert (settings.rounding, settings.deck_estimate) == ("round", "whole")
    betting = betting_of(settings, Rules())
    assert betting.at(4).leaves
    bets = [tuple(betting.at(count)) for count in (5, 19, 20, 30)]
    assert bets == [(2500, 2, False), (2500, 2, False), (5000, 1, False), (10_000, 3, False)]
    later = handed(bets="0:10")
    assert (later.start_count, later.leave_below, later.rounding) == ("auto", "never", "floor")


@pytest.mark.parametrize(
    ("table", "options", "others", "spots"),
    [
        ("vegas", {"bets": "0:0,2:50"}, 2, 1),
        ("vegas", {"bets": "0:10,2:50", "spots": 3, "others": 4}, 4, 3),
        ("6D H17 DAS 75% min25", {"bets": "0:25,2:2x100", "others": 0}, 0, 1),
    ],
)
def test_the_plans_other_players_and_spots_are_seated_at_its_table(table, options, others, spots):
    with Store(None) as store:
        Seat(store, store.profile(), load_table(table)).set_company(others=5, spots=2)
        said = hand_over(store, store.profile(), plan_at(table, **options))
        company = Seat(store, store.profile(), load_table(table)).view().company
    assert (company.others, company.spots) == (others, spots)
    assert f"you start on {spots} spot" in said


def test_a_machine_is_given_no_company():
    with Store(None) as store:
        plan = plan_at("ti83 decks=1 penetration=0.5", bets="0:10,2:50", others=2)
        assert "you start on" not in hand_over(store, store.profile(), plan)
        assert load_settings(store, store.profile()).judge == "count"


def test_the_plans_side_bets_take_the_place_of_those_on_the_table():
    with Store(None) as store:
        seat = Seat(store, store.profile(), load_table("strip"))
        seat.set_sides({"lucky-lucky": 100})
        said = hand_over(store, store.profile(), plan_at("strip", bets="0:15", side="21+3=5"))
        sides = {side.name: side.stake.cents for side in seat.view().slip.sides if side.stake}
    assert sides == {"21+3": 500}
    assert "side bets are on the table" in said


@pytest.mark.parametrize(
    ("table", "options", "left_out"),
    [
        ("strip", {"side": "buster=5"}, "side bets are not carried over"),
        ("hp48", {"side": "buster=5"}, "side bets are not carried over"),
        ("strip", {"chart": "mine.csv"}, "chart is not carried over"),
        ("strip", {"chart": "Basic"}, None),
    ],
)
def test_what_cannot_be_carried_over_is_named(table, options, left_out):
    with Store(None) as store:
        said = hand_over(store, store.profile(), plan_at(table, bets="0:15", **options))
    assert left_out in said if left_out else "not carried" not in said
