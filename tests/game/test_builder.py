import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard import BadInput, load_table
from upcard.game.builder.form import draft, rule_in_words
from upcard.game.builder.saving import TableExists, is_own, save_table
from upcard.tables import BUILT_IN
from upcard.tables.values import KEYS


def fields(made):
    return {field.key: field for section in made.sections for field in section.fields}


def built(**typed):
    return draft(load_table("vegas"), typed)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_table_comes_through_the_form_and_its_file_unchanged(name):
    base = load_table(name)
    shown = fields(draft(base, {}))
    assert all(
        field.value in dict(field.choices) for field in shown.values() if field.kind == "choice"
    )
    made = draft(base, {key: field.value for key, field in shown.items()})
    assert (made.table, made.changes) == (base, {})
    saved = save_table(made.table, "A copy")
    assert (saved.rules, saved.screen, saved.side_bets) == (base.rules, base.screen, base.side_bets)


def test_every_choice_on_offer_is_one_that_a_table_takes():
    for key, field in fields(built()).items():
        for value, _ in field.choices:
            assert fields(made := built(**{key: value}))[key].value == value
            assert made.table


def test_the_casinos_words():
    made = built(penetration="0", blackjack_pays="6:5", side_bets="buster,21+3", min_bet="$15")
    assert ("0", "Continuous shuffler") in fields(made)["penetration"].choices
    assert (made.table.rules.penetration, made.table.house.min_bet) == (0, 1500)
    assert rule_in_words("blackjack_pays", "6:5") == "Blackjack pays: 6 to 5"
    assert not built(side_bets="").table.side_bets
    assert not fields(built(max_hands="1"))["hit_split_aces"].matters


@pytest.mark.parametrize(
    ("typed", "blamed", "said"),
    [
        ({"min_bet": "ten", "decks": "2"}, "min_bet", "It cannot be 'ten'"),
        ({"min_bet": "600"}, "min_bet", "“Table maximum” ($500) is below"),
        ({"bonus_21": "true"}, "bonus_21", "needs “Player's 21 always wins” on"),
        ({"dealer_blackjack_beats_21": "false"}, "dealer_blackjack_beats_21", "or “No hole card”"),
    ],
)
def test_a_problem_stands_by_its_field_and_the_rest_stays(typed, blamed, said):
    made = built(**typed)
    assert made.table is None
    assert [key for key, field in fields(made).items() if field.problem] == [blamed]
    assert said in fields(made)[blamed].problem
    assert {key: fields(made)[key].value for key in typed} == typed


@settings(max_examples=100)
@given(
    st.dictionaries(
        st.sampled_from([*KEYS]), st.text(max_size=6) | st.sampled_from(["true", "0", "none"])
    )
)
def test_anything_typed_gives_a_table_or_a_problem(typed):
    made = built(**typed)
    assert bool(made.table) != any(field.problem for field in fields(made).values())


def test_a_table_is_replaced_only_on_request():
    saved = save_table(built(decks="2").table, "Joe's  Casino")
    assert (saved.name, saved.title, is_own(saved)) == ("joes-casino", "Joe's Casino", True)
    with pytest.raises(TableExists) as asked:
        save_table(built().table, "JOES casino")
    assert load_table("joes-casino").rules.decks == 2
    save_table(built().table, "Another title", over=asked.value.name)
    assert load_table("joes-casino").rules.decks == 6


def test_only_the_tables_folder_is_written(home, tmp_path):
    table = built().table
    assert save_table(table, "../../away").name == "away"
    for title, over in [("Vegas", ""), ("...", ""), ("x" * 41, ""), ("x", "../x"), ("x", "vegas")]:
        with pytest.raises(BadInput):
            save_table(table, title, over)
    outside = tmp_path / "outside.toml"
    outside.write_text("decks = 1")
    (home / "tables" / "linked.toml").symlink_to(outside)
    save_table(table, "Linked", over="linked")
    assert outside.read_text() == "decks = 1"
    assert sorted(path.name for path in home.rglob("*.toml")) == ["away.toml", "linked.toml"]
