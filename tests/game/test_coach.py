from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules
from upcard import BadInput, Move, Rules, Table, load_table, parse_cards
from upcard.counting import I18, SYSTEMS, Count, indices_csv
from upcard.engine import Hand, legal_moves
from upcard.game.coach.advice import Judge, advise, criticise
from upcard.game.coach.coach import Coach
from upcard.game.coach.decision import Decision
from upcard.game.coach.method import _generated, method_of
from upcard.game.seat import Seat
from upcard.game.settings import Settings, change_setting
from upcard.solver.study import basic_chart
from upcard.tables import House


def coached(solver, table, cards, *keys, **chosen):
    seat = Seat.practice(load_table(table, keys), 1, parse_cards(cards))
    for name, value in chosen.items():
        change_setting(seat.store, seat.profile, name, value)
    return seat, Coach(seat, solver)


def test_a_hint_gives_the_move_its_values_in_dollars_and_a_reason(solver):
    seat, coach = coached(solver, "ti83", "T T 6 9")
    seat.bet("100")
    hint = coach.hint().result()
    assert [(worth.move, worth.text) for worth in hint.values] == [
        ("double", "-$38.43"),
        ("surrender", "-$50.00"),
        ("hit", "-$56.93"),
        ("stand", "-$57.58"),
    ]
    assert (hint.move, "free" in hint.why) == (Move.DOUBLE, True)


@pytest.mark.parametrize(("cards", "move"), [("6 5 5 T", "hit"), ("A 9 A T", "hit")])
def test_a_hint_needs_no_cash_that_the_player_lacks(solver, cards, move):
    seat, coach = coached(solver, "vegas", cards, "starting_cash=15")
    seat.bet()
    assert coach.hint().result().move == move


@pytest.mark.parametrize(("key", "move"), [("false", "hit"), ("true", "double")])
def test_the_chart_is_the_tables_own(solver, key, move):
    seat, coach = coached(solver, "vegas", "6 A 5 5", f"hit_soft_17={key}", "insurance=false")
    seat.bet()
    assert coach.hint().result().move == move


@pytest.mark.parametrize("judge", ["chart", "perfect", "count"])
def test_a_hint_does_not_depend_on_the_hole_card(solver, judge):
    hints = []
    for hole in "5T":
        seat, coach = coached(solver, "vegas", f"T T 6 {hole}", judge=judge, count="shown")
        seat.bet()
        hints.append((coach.hint().result(), coach.count_line()))
    assert hints[0] == hints[1]


def test_perfect_play_may_leave_the_chart_and_neither_is_called_wrong(solver):
    def remark(judge, move):
        seat, coach = coached(solver, "vegas", "7 T 4 T 5", mistakes="on", judge=judge)
        seat.bet()
        seat.play("hit")
        seat.play(move)
        return coach.remark().result()

    assert remark("chart", "hit") == remark("chart", "stand") == remark("perfect", "stand") == ""
    assert "stand, not hit" in remark("perfect", "hit")


def test_a_mistake_is_priced_once_and_only_when_asked_for(solver):
    for mistakes, said in [("on", "It cost $"), ("off", "")]:
        seat, coach = coached(solver, "vegas", "6 6 5 T", mistakes=mistakes)
        seat.bet()
        seat.play("stand")
        remark = coach.remark().result()
        assert said in remark and bool(remark) == bool(said)
        assert coach.remark().result() == ""


@settings(max_examples=12)
@given(any_rules(), st.sampled_from(["chart", "perfect"]), st.integers(0, 999))
def test_hints_are_legal_and_following_them_is_never_a_mistake(solver, rules, judge, seed):
    seat = Seat.practice(Table("any", rules, House(starting_cash=3000)), seed)
    change_setting(seat.store, seat.profile, "judge", judge)
    change_setting(seat.store, seat.profile, "mistakes", "on")
    coach, random = Coach(seat, solver), Random(seed)
    for _ in range(20):
        view = seat.bet() if seat.view().limits else seat.buy_in()
        while view.offers:
            legal, hint = [offer.move for offer in view.offers], coach.hint().result()
            assert sorted(worth.move for worth in hint.values) == sorted(legal)
            move = hint.move if random.random() < 0.7 else legal[-1]
            view = seat.play(move)
            assert move is not hint.move or coach.remark().result() == ""


@pytest.mark.parametrize("play", I18, ids=str)
@pytest.mark.parametrize("offset", [-1, 0, 1])
def test_each_index_is_judged_below_at_and_above_its_threshold(play, offset):
    rules = load_table("vegas", {"surrender": play.move is Move.SURRENDER}).rules
    kind, total, _ = play.row or ("hard", 16, 0)
    first = min(10, total - 2)
    hand = Hand.of(10, 10) if kind == "pair" else Hand.of(first, total - first)
    legal = legal_moves(rules, hand, play.upcard) if play.row else (Move.INSURE, Move.DECLINE)
    decision = Decision(rules, hand, play.upcard, legal, bet=1000)
    judge = Judge(method=method_of(Settings()), true_count=play.index + offset)
    right, wrong = (play.move, play.otherwise)[:: 1 if offset >= 0 else -1]
    assert advise(decision, judge).move is right
    assert criticise(decision, judge, right) == ""
    assert "Mistake" in criticise(decision, judge, wrong)
    assert advise(decision, Judge()).move is basic_chart(rules).move(hand, play.upcard, legal)


def test_the_hole_card_is_counted_when_the_peek_ends_the_round(solver):
    seat, coach = coached(solver, "vegas", "5 T 4 A", count="shown")
    assert seat.bet().result
    assert coach.count_line() == "Hi-Lo: running 0, decks left 6, true 0"


def test_bets_are_judged_by_the_ramp(solver):
    cards = "2 3 4 5 6 2 3 4  T T T 9"
    seat, coach = coached(solver, "downtown", cards, judge="count", mistakes="on", unit="$5")
    seat.bet("5")
    assert coach.remark().result() == ""
    seat.play("hit")
    seat.play("stand")
    assert coach.hint().result().headline == "Bet $60"  # +8 over two decks
    seat.bet("5")
    assert "the bet was $60" in coach.remark().result()


def test_the_count_is_asked_for_now_and_then(solver):
    seat, coach = coached(solver, "vegas", "T 5 T 6 9 " * 8, quiz="often", count="shown")
    asked = 0
    for played in range(1, 9):
        seat.bet()
        assert not coach.quiz()
        seat.play("stand")
        if coach.quiz():
            asked += 1
            assert coach.count_line() == ""
            assert coach.answer(str(played % 2)).startswith("No" if played % 2 else "Right")
            assert not coach.quiz()
    assert 0 < asked < 8


@pytest.mark.parametrize(
    ("name", "value"),
    [("speed", "warp"), ("ramp", "1"), ("unit", "0"), ("indices", "../x.csv"), ("system", "x")],
)
def test_a_bad_setting_is_refused(name, value):
    seat = Seat.practice(load_table("vegas"))
    with pytest.raises(BadInput):
        change_setting(seat.store, seat.profile, name, value)


def test_a_setting_names_no_file(tmp_path):
    path = tmp_path / "tags.csv"
    path.write_text("card,tag\nA,-1\n2-6,1\n7-9,0\nT,-1\n")
    seat = Seat.practice(load_table("vegas"))
    with pytest.raises(BadInput):
        change_setting(seat.store, seat.profile, "system", str(path))


@pytest.mark.parametrize(
    ("system", "decks", "ramp"),
    [
        ("hilo", 6, "1:2,2:4,3:8,4:12"),
        ("halves", 2, "1:2,2:4,3:8,4:12"),
        ("zen", 6, "2:2,3:4,5:8,7:12"),
        ("ko", 6, "-5:2,-2:4,1:8,4:12"),
        ("ko", 2, "1:2,2:4,3:8,4:12"),
        ("1 -1 -1 -1 -1 -1 0 0 0 1", 6, ""),
    ],
)
def test_the_first_ramp_suits_the_system(system, decks, ramp):
    assert str(method_of(Settings(system=system)).ramp_at(Rules(decks=decks))) == ramp


def test_indices_made_for_another_system_are_refused(home):
    (home / "indices").mkdir(parents=True)
    (home / "indices" / "mine.csv").write_text(indices_csv(I18, SYSTEMS["hilo"]))
    assert method_of(Settings(indices="mine.csv")).indices == I18
    with pytest.raises(BadInput, match="for the system"):
        method_of(Settings(system="ko", indices="mine.csv"))


def test_generated_indices_are_kept_for_the_next_program(home, monkeypatch):
    plays, asked = I18[:3], []
    monkeypatch.setattr(
        "upcard.indices.generate.generate_indices", lambda *args: asked.append(args) or plays
    )
    zen, omega = Count(SYSTEMS["zen"]), Count(SYSTEMS["omega2"])
    assert [_generated(Rules(), count) for count in (zen, zen, omega)] == [plays] * 3
    assert len(asked) == 2
    for path in (home / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    assert _generated(Rules(), zen) == plays


@pytest.mark.parametrize(
    ("keys", "values", "move"),
    [
        ("charlie=5 charlie_pays=3:1", (2, 3, 4, 7), "double"),
        ("charlie=5 charlie_pays=3:1", (2, 4, 7), "hit"),
        ("charlie=7 charlie_pays=50:1", (1, 2, 3, 5), "hit"),
    ],
)
def test_a_move_made_for_a_charlie_says_so(keys, values, move):
    rules, hand = load_table("hp48", keys).rules, Hand.of(*values)
    advice = advise(Decision(rules, hand, 6, legal_moves(rules, hand, 6)), Judge())
    assert (advice.move, "Charlie" in advice.why) == (move, True)
