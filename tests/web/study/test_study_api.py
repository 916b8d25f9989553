import time
from concurrent.futures import CancelledError

import pytest

import upcard
from upcard.game.settings import load_settings
from upcard.web.api import study_work
from upcard.web.api.study.planner_form import EXAMPLES


def cells(chart):
    for block in (block for part in chart["parts"] for block in part["blocks"]):
        for line in block["lines"]:
            for column, square in zip(block["columns"], line["squares"], strict=True):
                yield ",".join(line["rows"]), column, square


def number(text):
    return float(text.replace("−", "-"))


@pytest.mark.parametrize("table", ["atlantic", "spanish", "freebet", "exposure"])
def test_a_cell_explains_its_own_move(student, table):
    for rows, column, square in [*cells(student.get("chart", table)["chart"])][::7]:
        found = student.get("cell", table, rows=rows, column=column)
        move = found["move"].lower().replace("free ", "").replace("rescue", "surrender")
        assert square["said"].replace("rescue", "surrender").startswith(move.split(",")[0]), found
        assert found["why"].endswith(".")
        values = [number(bar["text"]) for bar in found["values"]]
        assert values == sorted(values, reverse=True), found


def test_a_cell_that_is_not_there(student):
    assert "no cell" in student.refusal("cell", rows="hard-99", column="10")


def test_a_pairs_title_keeps_its_capitals(student):
    assert student.get("cell", rows="pair-T", column="6")["title"] == "T,T against a 6"


def test_a_counters_card_has_the_players_indices_and_bets(student):
    card = student.get("card")
    marked = {(rows, column): square["indices"] for rows, column, square in cells(card)}
    assert marked["hard-16", "10"] == ["S≥0"]
    assert card["strips"][0]["boxes"][-1] == ["+4 or more", "$120"]
    assert "nothing to count" in student.refusal("card", "ti83")


@pytest.mark.parametrize("hand", ["6 8s", "6h 8", "6 8", "7 7s"])
def test_a_card_with_no_suit_is_drawn_in_mixed_suits_as_it_is_valued(student, hand):
    drawn = student.get("cards", "spanish", hand=hand, dealer="4")["cards"]["hand"]
    spelled = " ".join(map("".join, drawn))
    assert student.get("values", "spanish", hand=hand, dealer="4") == student.get(
        "values", "spanish", hand=spelled, dealer="4"
    )


@pytest.mark.parametrize(("dealer", "chance"), [("A", 95 / 309), ("K", 23 / 309), ("9", 0)])
def test_a_blackjack_is_valued_before_the_peek(student, dealer, chance):
    found = student.get("values", hand="A K", dealer=dealer)
    assert f"wins ${15 * (1 - chance):.2f} on" in found["sentence"]
    endings = {bar["label"]: bar["text"] for bar in found["dealer"]}
    assert endings.get("Blackjack", "0.0%") == f"{chance:.1%}"


def test_a_22_that_pushes_is_told_from_the_other_busts(student):
    found = student.get("values", "freebet", hand="T 6", dealer="6")
    assert [bar["label"] for bar in found["dealer"]][-2:] == ["22", "Over 22"]


@pytest.mark.parametrize(
    ("table", "hand", "dealer", "seen"),
    [
        ("single", "T 6", "T", "5 5 4"),
        ("spanish", "6s 7s", "9", ""),
        ("exposure", "9 9", "T 6", ""),
    ],
)
def test_the_calculator_gives_the_solvers_values(student, table, hand, dealer, seen):
    exact = upcard.hand_values(table, hand, dealer, seen)
    found = student.get("values", table, hand=hand, dealer=dealer, seen=seen)
    assert found["move"].lower() == exact.best
    shown = {bar["label"].lower(): number(bar["text"]) for bar in found["values"]}
    assert shown == pytest.approx(exact.ev, abs=5e-5)
    assert {bar["label"]: bar["text"] for bar in found["dealer"]}[
        "Bust"
    ] == f"{exact.dealer['bust']:.1%}"


@pytest.mark.parametrize(
    ("table", "asked", "field", "said"),
    [
        ("vegas", {"hand": "T X"}, "hand", "not a card"),
        ("vegas", {"hand": "T T T"}, "hand", "bust"),
        ("vegas", {"dealer": "5 6"}, "dealer", "one card"),
        ("single", {"seen": "A A A A A"}, "seen", "one deck holds only 4"),
        ("spanish", {"dealer": "10h"}, "dealer", "no 10s"),
    ],
)
def test_a_bad_card_is_named_by_its_field(student, table, asked, field, said):
    problems = student.get("cards", table, **{"hand": "9 7", "dealer": "5"} | asked)["problems"]
    assert list(problems) == [field]
    assert said in problems[field]


def test_the_builder_follows_the_rules_ticked(student):
    keys = {"blackjack_pays": "6:5", "surrender": "true"}
    found = student.get("preview", keys=keys)
    exact = upcard.edge(upcard.load_table("vegas", keys), "basic")
    assert found["edge"]["figure"] == f"{-exact:.2%}"
    assert "worse for you than Vegas Classic" in found["change"]
    assert "Rh" in {square["code"] for _, _, square in cells(found["chart"])}
    worths = {rule["rule"]: rule["worth"] for rule in student.get("worths", keys=keys)}
    assert worths == {"Blackjack pays: 6 to 5": "−1.36%", "Surrender allowed": "+0.07%"}


def test_the_builder_asks_before_it_replaces_a_table(student):
    assert student.post("table", keys={"decks": "2"}, title="Mine")["name"] == "mine"
    assert student.post("table", keys={"decks": "4"}, title="Mine")["exists"] == "mine"
    assert upcard.load_table("mine").rules.decks == 2
    student.post("table", keys={"decks": "4"}, title="Mine", over="mine")
    assert upcard.load_table("mine").rules.decks == 4
    assert "Table minimum" in student.refusal(
        "table", method="POST", keys={"min_bet": "x"}, title="A"
    )


def planned(student, **keys):
    ticket = student.post("plan", keys=keys)["ticket"]
    return ticket, student.get("plan", ticket=ticket)["result"]


def test_a_counters_plan_goes_to_the_coach_and_onto_a_card(student):
    ticket, result = planned(
        student, tables="downtown", bankroll="5000", count="hilo", bets="0:10,2:40"
    )
    assert result["plans"][0]["bets"] == [["+1 or less", "$10"], ["+2 or more", "$40"]]
    assert "coach" in student.post("adopt", ticket=ticket)
    store = student.api.open_seats.store
    settings = load_settings(store, store.profile())
    assert (settings.judge, settings.unit, settings.ramp) == ("count", "10", "1:1,2:4")
    boxes = [
        box for strip in student.get("plan-card", ticket=ticket)["strips"] for box in strip["boxes"]
    ]
    assert ["+2 or more", "$40"] in boxes
    plays = dict(student.get("plan-plays", ticket=ticket)["plays"])
    assert set(plays) == set(result["plans"][0]["index_plays"])
    ranked = upcard.generate_indices("downtown", ramp="2:4", others=2)
    in_100_rounds = 100 * 10 * ranked.worth[ranked[0]]
    assert next(iter(plays.items())) == ("insure +3", f"${in_100_rounds:.2f}")


def test_other_stakes_are_answered_without_simulating_again(student, monkeypatch):
    keys = {"games": "6D S17 DAS 4.5/6 min5", "bankroll": "9000", "count": "hilo", "hours": "1"}
    ticket, first = planned(student, **keys)
    monkeypatch.setattr("upcard.analysis.planning.planner.simulate_setup", None)
    keys |= {"bankroll": "40000", "steps": "2", "chip": "25"}
    (at_once,) = student.post("what-if", keys=keys, earlier=ticket)["result"]["plans"]
    assert at_once["trip"] is None
    assert len(at_once["bets"]) == 2
    assert at_once["bets"] != first["plans"][0]["bets"]
    later = student.post("plan", keys=keys, earlier=ticket)["ticket"]
    (whole,) = student.get("plan", ticket=later)["result"]["plans"]
    assert whole["trip"]
    assert (whole["bets"], whole["figures"][0]) == (at_once["bets"], at_once["figures"][0])
    assert student.post("what-if", keys=keys | {"count": "ko"}, earlier=ticket) == {}


def test_a_plan_as_me_goes_by_the_visitors_own_drills(student):
    _, result = planned(student, tables="vegas", bets="0:10,2:40", hours="1", as_me="yes")
    assert "too few of your answers" in " ".join(result["lead"])


def test_the_page_calls_options_by_their_labels(student):
    keys = {"tables": "vegas", "count": "hilo", "bets": "0:10,2:40", "chip": "5"}
    assert "“Your own bets”" in student.post("plan", keys=keys)["problems"]["chip"]
    too_low = student.post("plan", keys={"tables": "strip", "bet": "10"})["problems"]["bet"]
    assert too_low.endswith("use the Builder to save it with a lower “Table minimum”.")


@pytest.mark.parametrize(
    ("keys", "fields"),
    [
        ({"bankroll": "lots", "hours": "-1"}, {"bankroll", "hours"}),
        ({"tables": ""}, {"tables"}),
        ({"tables": "ts2068"}, {"tables"}),
        ({"count": "tags.csv", "indices": "plays.csv"}, {"count", "indices"}),
        ({"count": "hilo", "games": "6D H17; ./mine.toml"}, {"games"}),
        ({"side": "21+3", "side_dollars": "900", "trip_risk": "x"}, {"side_dollars", "trip_risk"}),
        ({"hours": "2000"}, {"hours"}),
    ],
)
def test_the_planners_bad_input_is_named_by_its_field(student, keys, fields):
    found = student.post("plan", keys={"tables": "vegas", "bankroll": "300"} | keys)
    assert set(found["problems"]) == fields


def test_the_planners_examples_are_plans_that_it_takes(student, monkeypatch):
    monkeypatch.setattr(study_work.StudyWork, "start", lambda *_: "taken")
    for _, address in EXAMPLES:
        keys = dict(pair.split("=") for pair in address.split("&"))
        assert student.post("plan", keys=keys) == {"ticket": "taken"}


@pytest.fixture
def work():
    work = study_work.in_processes()
    yield work
    work.close()


def test_long_work_is_one_piece_each_and_limited(work):
    first, second = (work.start(1, time.sleep, 600) for _ in range(2))
    assert [work.long_job(ticket).job.is_stopped for ticket in (first, second)] == [True, False]
    for owner in range(2, study_work.MOST_LONG_JOBS + 1):
        work.start(owner, time.sleep, 600)
    with pytest.raises(upcard.BadInput, match="busy"):
        work.start(99, time.sleep, 600)
    assert work.ask(abs, -1).result() == 1


def test_long_work_stops_when_nobody_asks_after_it(work, monkeypatch):
    monkeypatch.setattr(study_work, "UNWATCHED_SECONDS", 0.05)
    with pytest.raises(CancelledError):
        work.long_job(work.start(1, time.sleep, 600)).job.result()
