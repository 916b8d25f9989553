import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from upcard import BadInput, load_table
from upcard.game.builder.form import draft, field_in_words
from upcard.game.builder.saving import TableExists, delete_table, is_own, save_table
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
    assert field_in_words("blackjack_pays", "6:5") == "Blackjack pays: 6 to 5"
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
    save_table(built().table, "JOES casino", over=asked.value.name)
    assert load_table("joes-casino").rules.decks == 6


def write(home, name, text):
    (home / "tables").mkdir(parents=True, exist_ok=True)
    (home / "tables" / f"{name}.toml").write_text(text)
    return home / "tables" / f"{name}.toml"


def test_a_new_title_makes_a_new_table():
    old = save_table(built(decks="2").table, "Old")
    new = save_table(draft(old, {"decks": "4"}).table, "New", over=old.name)
    assert (load_table("old").rules.decks, new.name, new.rules.decks) == (2, "new", 4)


@pytest.mark.parametrize("text", ['title = "The Mirage"\ndecks = 2', "decks = 99"])
def test_a_table_that_only_shares_the_files_name_is_left_alone(home, text):
    path = write(home, "mine", text)
    assert save_table(built(decks="4").table, "Mine", over="mine").name != "mine"
    assert path.read_text() == text


def test_a_replacement_names_every_table_that_it_would_change(home):
    write(home, "a", 'title = "Home"\ndecks = 2')
    write(home, "b", 'title = "Away"\nextends = "a"')
    with pytest.raises(TableExists, match=r"called Home\. Away would change with it"):
        save_table(built().table, "home")


def test_saving_keeps_a_files_comments_and_what_it_extends(home):
    text = """# Seen on Friday.
extends = "downtown"
Hit-Soft-17 = true  # the sign says so

[side_bet_pays."21+3"]
flush = 9  # generous
"""
    path = write(home, "mine", text)
    changed = draft(load_table("mine"), {"hit_soft_17": "false", "min_bet": "7.50"}).table
    assert save_table(changed, "mine") == changed
    kept = text.replace("true", "false").splitlines()
    assert [line for line in path.read_text().splitlines() if line not in kept] == [
        "min_bet = 7.50"
    ]


def test_only_an_own_table_that_none_extends_is_deleted(home):
    write(home, "a", "decks = 2")
    write(home, "b", 'extends = "a"')
    for name, cause in [("vegas", "not a table of your own"), ("a", "b is built on it")]:
        with pytest.raises(BadInput, match=cause):
            delete_table(load_table(name))
    delete_table(load_table("b"))
    assert [path.name for path in (home / "tables").iterdir()] == ["a.toml"]


@pytest.mark.parametrize(
    ("table", "key", "typed", "said"),
    [
        ("ts2068", "min_bet", "10", "“Play for money”"),
        ("hp48", "starting_cash", "20000", "“The bank breaks at”"),
        ("ti83", "min_bet", "1.50", "“Whole-dollar bets”"),
    ],
)
def test_a_problem_names_only_fields_that_are_shown(table, key, typed, said):
    shown = fields(draft(load_table(table), {key: typed}))
    assert said in shown[key].problem
    assert said.strip("“”") in [field.label for field in shown.values()]


def test_only_the_tables_folder_is_written(home, tmp_path):
    table = built().table
    assert save_table(table, "../../away").name == "away"
    for title, over in [("Vegas", ""), ("...", ""), ("x" * 41, ""), ("Vegas Classic", "vegas")]:
        with pytest.raises(BadInput):
            save_table(table, title, over)
    outside = tmp_path / "outside.toml"
    outside.write_text("decks = 1")
    (home / "tables" / "linked.toml").symlink_to(outside)
    save_table(table, "Outside", over="linked")
    assert outside.read_text() == "decks = 1"
    assert sorted(path.name for path in home.rglob("*.toml")) == ["away.toml", "linked.toml"]
