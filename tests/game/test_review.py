import pytest

from upcard import Move, load_table, parse_cards
from upcard.game.coach.review import records_of, review
from upcard.game.seat import Seat
from upcard.game.settings import change_setting
from upcard.solver.study import basic_chart, edge


def robot(table, rounds, choose):
    seat = Seat.practice(load_table(table, ["starting_cash=1000000", "bank_breaks_at=none"]), 7)
    for _ in range(rounds):
        view = seat.bet()
        while view.offers:
            view = seat.play(choose(seat.position.round))
    return seat, review(records_of(seat.store, seat.profile, seat.table))


def adds_up(seat, page):
    parts = sum(part.amount.cents for part in (page.edge, page.mistakes, page.luck))
    return parts == page.result.amount.cents == seat.totals.winnings


@pytest.mark.parametrize(("table", "bet"), [("vegas", 1000), ("ti83", 1000), ("ts2068", 100)])
def test_a_perfect_robot_makes_no_mistakes(table, bet):
    chart = basic_chart(table)
    seat, page = robot(table, 600, lambda r: chart.move(r.hand, r.upcard.value, r.legal_moves))
    assert adds_up(seat, page)
    assert (page.mistakes.amount.cents, page.habits) == (0, [])
    assert page.edge.amount.cents == round(600 * bet * edge(table, "basic"))
    assert abs(page.deviations) < 3


def test_a_bad_robots_losses_are_its_own():
    def hit_to_the_end(round):
        return next(m for m in (Move.INSURE, Move.HIT, Move.STAND) if m in round.legal_moves)

    seat, page = robot("vegas", 1000, hit_to_the_end)
    assert adds_up(seat, page)
    assert page.mistakes.amount.cents < -0.5 * 1000 * 1000
    assert abs(page.deviations) < 3
    worst = page.habits[0]
    assert ("20" in worst.spot or "T,T" in worst.spot, worst.made, worst.right) == (
        True,
        "hit",
        "stand",
    )


def test_rare_luck_is_called_rare():
    seat = Seat.practice(load_table("ti83"), 1, parse_cards("A 9 K 7 " * 40))
    for _ in range(40):
        seat.bet()
    assert "rare" in review(records_of(seat.store, seat.profile, None)).verdict


def test_a_forfeit_is_a_mistake_and_not_bad_luck():
    seat = Seat.practice(load_table("ti83"), 1, parse_cards("T 6 T 7"))
    seat.bet()
    seat.leave()
    page = review(records_of(seat.store, seat.profile, None))
    assert page.habits[0].made == "leave"
    assert page.mistakes.amount.cents < -1500


def test_the_command(cli):
    assert "No rounds" in cli("review").out
    cli("play", "european", stdin="bet 10\ndecline\nstand\n" * 5)
    page = cli("review", "european", "--json").json
    assert page["rounds"] == 5
    assert page["edge"] + page["mistakes"] + page["luck"] == pytest.approx(page["result"])
    assert "Luck" in cli("review").out


def sixteens(judge, **chosen):
    """Stands on 16 against a ten, first with only low cards gone and then with many high ones."""
    cards = "2 3 4 5 6 2 3 4  T T 6 9  A T T T  A T T T  A T T T  T T 6 9"
    seat = Seat.practice(load_table("downtown"), 1, parse_cards(cards))
    for name, value in {"judge": judge, **chosen}.items():
        change_setting(seat.store, seat.profile, name, value)
    for moves in ("hit stand", "stand", "", "", "", "stand"):
        seat.bet()
        for move in moves.split():
            seat.play(move)
    habits = review(records_of(seat.store, seat.profile, None)).habits
    return sum(habit.times for habit in habits if habit.spot == "hard 16 v T")


@pytest.mark.parametrize(
    ("judge", "indices", "mistakes"),
    [("chart", "i18", 2), ("count", "none", 2), ("count", "i18", 1), ("perfect", "i18", 1)],
)
def test_leaving_the_chart_is_no_mistake_when_the_chosen_judge_agrees(judge, indices, mistakes):
    assert sixteens(judge, indices=indices) == mistakes
