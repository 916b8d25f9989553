import pytest

from benchmarks.review import KEYS, expected_luck, gamblers
from benchmarks.review import play as gamble
from tests.game.coach.coaching import LOW_ROUND, adds_up, coached, play, reviewed, said
from tests.support import examples
from upcard import Move, load_table, parse_cards
from upcard.counting import I18, Count, indices_csv
from upcard.game.coach import backlog
from upcard.game.coach.coach import Coach
from upcard.game.coach.review import start_review
from upcard.game.seat import Seat
from upcard.game.settings import indices_folder
from upcard.solver.answers import answers_for
from upcard.store import SaveError, Store, review_sums
from upcard.strategy.player import observe

DEEP = load_table("single", KEYS)
# Stands on 16 against a ten, first with only low cards gone and then with many high ones.
SIXTEENS = f"{LOW_ROUND}  T T 6 9  A T T T  A T T T  A T T T  T T 6 9"
SIXTEENS_MOVES = ("hit stand", "stand", "", "", "", "stand")


def robot(table, rounds, choose):
    seat = Seat.practice(load_table(table, ["starting_cash=1000000", "bank_breaks_at=none"]), 7)
    answers_for(seat.table.rules)
    for _ in range(rounds):
        view = seat.bet()
        while view.offers:
            view = seat.play(choose(observe(seat.position.round)))
    return seat


def saved_seat(store, table, cards):
    seat = Seat(store, store.profile(), load_table(table))
    seat.known_cards = parse_cards(cards)
    return seat


def ask_nothing(lookup, records):
    pass


def waiting(seat):
    return review_sums.backlog(seat.store.database, seat.profile.id)[0]


@pytest.mark.parametrize(("table", "bet"), [("vegas", 1000), ("ti83", 1000), ("ts2068", 100)])
def test_a_robot_on_the_chart_makes_no_mistakes_and_leaves_nothing_waiting(solver, table, bet):
    answers = answers_for(load_table(table).rules)
    seat = robot(table, 80, answers.chart.choose)
    assert not waiting(seat)
    page = reviewed(seat, solver)
    assert adds_up(seat, page)
    assert (page.cents("mistakes"), page.habits) == (0, [])
    assert page.cents("edge") == round(80 * bet * answers.basic)
    assert bool(page.cents("counting")) == bool(answers.rules.cut)


def test_the_timexs_review_says_stop(solver):
    seat = robot("ts2068", 5, lambda _: Move.HIT)
    habits = start_review(seat.store, seat.profile, seat.table, solver).result().habits
    assert {(habit.made, habit.right) for habit in habits} == {("hit", "stop")}


def test_a_bad_robots_losses_are_its_own(solver):
    def hit_to_the_end(observation):
        return next(m for m in (Move.INSURE, Move.HIT, Move.STAND) if m in observation.legal_moves)

    rounds = examples(80)
    seat = robot("vegas", rounds, hit_to_the_end)
    page = reviewed(seat, solver)
    assert adds_up(seat, page)
    assert page.cents("mistakes") < -0.5 * rounds * 1000
    assert abs(page.deviations) < 3
    worst = page.habits[0]
    assert "20" in worst.spot or "T,T" in worst.spot
    assert (worst.made, worst.right) == ("hit", "stand")


@pytest.mark.parametrize("name", ["spreads, by the chart", "spreads, plays perfectly"])
def test_a_counters_luck_averages_zero(solver, name):
    luck, error, with_counting = expected_luck(
        DEEP, gamblers(DEEP.rules)[name], examples(48), solver, 6
    )
    assert abs(luck) < (1e-4 if "chart" in name else 3 * error)  # to the cent, on the chart
    assert with_counting > 0.01


def test_a_wild_redouble_is_named_and_not_put_down_to_luck(solver):
    seat, _ = coached(solver, "vegas", "6 6 5 T 9 K", "max_doubles=2")
    play(seat, "double double")
    page = reviewed(seat, solver)
    assert [(habit.made, habit.right) for habit in page.habits] == [("redouble", "stand")]
    assert page.verdict == "This rests on too few bets to say how unusual your luck was."


def test_a_counters_right_plays_are_not_mistakes_by_default(solver):
    seat = Seat.practice(DEEP, 1)
    gamble(seat, gamblers(DEEP.rules)["spreads, plays perfectly"], examples(80))
    assert waiting(seat) > 5
    page = reviewed(seat, solver)
    assert (page.cents("mistakes"), page.habits) == (0, [])
    assert page.cents("counting") > 0
    assert adds_up(seat, page)


@pytest.mark.parametrize("judge", ["chart", "perfect", "count"])
def test_the_review_prices_a_mistake_as_the_coach_did(solver, judge):
    seat, coach = coached(solver, "downtown", SIXTEENS, judge=judge, indices="i18", mistakes="on")
    play(seat, *SIXTEENS_MOVES)
    (habit,) = (each for each in reviewed(seat, solver).habits if each.spot == "hard 16 v T")
    assert habit.times == 1
    assert f"It cost {habit.cost.text} for the cards seen" in said(coach)


def test_a_verdict_never_changes_with_the_index_file(solver):
    sixteen = next(each for each in I18 if each.label == "16 v T")
    indices_folder().mkdir(parents=True)
    path = indices_folder() / "mine.csv"
    pages = []
    for then, now in [(-20, 20), (20, -20)]:
        path.write_text(indices_csv([sixteen._replace(index=then)], Count()))
        seat, _ = coached(solver, "downtown", SIXTEENS, judge="count", indices="mine.csv")
        play(seat, *SIXTEENS_MOVES)
        path.write_text(indices_csv([sixteen._replace(index=now)], Count()))
        pages.append({habit.spot for habit in reviewed(seat, solver).habits})
    assert ["hard 16 v T" in spots for spots in pages] == [False, True]


def test_moves_left_waiting_by_one_program_are_entered_once_by_the_next(solver):
    with Store.open() as store:
        play(saved_seat(store, "downtown", SIXTEENS), *SIXTEENS_MOVES)
    with Store.open() as store:
        seat = saved_seat(store, "downtown", "")
        stale = review_sums.records(store.database, seat.profile.id, None)
        assert waiting(seat)
        first = reviewed(seat, solver)
        assert not waiting(seat)
        backlog.with_valued(store, stale, solver, ask_nothing).result()
        assert reviewed(seat, solver) == first


@pytest.mark.parametrize(("old", "new"), [('"6"', '"Z"'), ('"hit","stand"', '"hit"'), ("[", "[7,")])
def test_nonsense_in_a_waiting_move_is_called_damage(solver, old, new):
    seat, _ = coached(solver, "vegas", "6 6 5 T T")
    play(seat, "stand")
    seat.store.database.sql.execute("UPDATE unvalued SET body = replace(body, ?, ?)", [old, new])
    with pytest.raises(SaveError, match="damaged"):
        reviewed(seat, solver)


def test_the_solver_is_started_for_a_batch_of_moves_and_not_for_one(solver, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_WAITING", 3)
    answers_for(load_table("vegas").rules)
    with Store.open() as store:
        seat = saved_seat(store, "vegas", "6 6 5 T T " * 6)
        coach, counts = Coach(seat, solver), []
        for _ in range(6):
            play(seat, "stand")
            coach.steps()
            counts.append(waiting(seat))
    assert counts == [1, 2, 0, 1, 2, 0]


def test_few_bets_are_left_for_a_review_to_wait_for_at_one_deck(solver):
    answers_for(load_table("single").rules)
    with Store.open() as store:
        seat = Seat(store, store.profile(), load_table("single", starting_cash=100_000))
        coach, counts = Coach(seat, solver), []
        for _ in range(50):
            view = seat.bet()
            while view.offers:
                view = seat.play("decline" if view.offers[0].move == "insure" else "stand")
            coach.steps()
            counts.append(waiting(seat))
    assert 20 < max(counts) < 30


def test_side_bets_are_a_part_of_their_own(solver):
    pages = []
    for sides in ({}, {"perfect-pairs": "5"}):
        seat, _ = coached(solver, "vegas", "Kh 9c 7s Kh 8c Td")
        seat.set_company(spots=2)
        seat.bet("10", sides)
        seat.play("stand")
        seat.play("stand")
        pages.append(reviewed(seat, solver))
        assert adds_up(seat, pages[-1])
    assert [page.cents("side_bets") for page in pages] == [0, 125_00 - 5_00]
    assert pages[0].cents("luck") == pages[1].cents("luck")
    assert pages[1].parts[-2].note == "$10 bet; from a full shoe, -$0.61 on average"


def test_a_double_that_could_not_be_paid_for_is_not_bad_luck(solver):
    edges = []
    for cash in (15, 20):
        seat, _ = coached(solver, "vegas", "6 6 5 T T T", f"starting_cash={cash}")
        play(seat, "hit" if cash < 20 else "double")
        page = reviewed(seat, solver)
        assert not page.habits
        edges.append(page.cents("edge"))
    assert edges[1] - edges[0] == pytest.approx(341, abs=3)


def test_a_table_that_the_solver_refuses_is_played_and_reviewed_all_the_same(solver):
    keys = "player_21_wins=true", "original_bets_only=true", "hole_card=none"
    seat, coach = coached(solver, "vegas", "T 7 6 T", *keys, mistakes="on")
    play(seat, "stand")
    assert "original_bets_only" in said(coach, "note")
    page = reviewed(seat, solver)
    assert adds_up(seat, page) and "not solved" in page.verdict


def test_rounds_without_money_are_reviewed_in_bets_and_apart(solver, tmp_path):
    path, pages = tmp_path / "mine.toml", []
    with Store(None) as store:
        for money in ("false", "true", "false"):
            path.write_text(f"money = {money}\ninsurance = false\n")
            seat = Seat(store, store.profile(), load_table(path))
            view = seat.bet()
            while view.offers:
                view = seat.play("stand")
            pages.append(start_review(store, seat.profile, seat.table, solver).result())
        everywhere = reviewed(seat, solver)
    assert [(page.rounds, page.has_money) for page in pages] == [(1, False), (1, True), (2, False)]
    assert everywhere == pages[1]
    assert everywhere.result.amount.cents == seat.totals.money_won - seat.totals.money_lost
    assert "$" not in str(pages[2]) and pages[2].result.amount.text.endswith(" bets")


def test_rare_luck_is_called_rare(solver):
    seat, _ = coached(solver, "ti83", "A 9 K 7 " * 40)
    play(seat, *[""] * 40)
    assert "rare" in reviewed(seat, solver).verdict


def test_a_forfeit_is_a_mistake_and_not_bad_luck(solver):
    seat, _ = coached(solver, "ti83", "T 6 T 7")
    seat.bet()
    seat.leave()
    page = reviewed(seat, solver)
    assert page.habits[0].made == "leave"
    assert page.cents("mistakes") < -1500


def test_the_command(cli):
    assert "No rounds" in cli("review").out
    cli("play", "european", stdin="bet 10\ndecline\nstand\n" * 5)
    page = cli("review", "european", "--json").json
    assert page["rounds"] == 5
    parts = (page[name] for name in ("edge", "counting", "mistakes", "side_bets", "luck"))
    assert sum(parts) == pytest.approx(page["result"])
    assert {"deviations", "habits"} < set(page)
    assert "Counting" in cli("review").out
