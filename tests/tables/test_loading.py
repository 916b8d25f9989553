from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import any_rules
from upcard import BadInput, Rules, Table, load_table
from upcard.tables import BUILT_IN, House, list_tables
from upcard.tables.describe import describe
from upcard.tables.saving import save_copy
from upcard.tables.values import KEYS


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def test_the_casino_tables():
    assert {name: load_table(name).rules for name in BUILT_IN[:7]} == {
        "vegas": Rules(),
        "strip": Rules(hit_soft_17=True, blackjack_pays="6:5"),
        "shoe": Rules(hit_soft_17=True, resplit_aces=True),
        "atlantic": Rules(decks=8, surrender=True),
        "downtown": Rules(decks=2, penetration=0.65, hit_soft_17=True),
        "single": Rules(
            decks=1,
            penetration=0.6,
            hit_soft_17=True,
            blackjack_pays="6:5",
            double_after_split=False,
        ),
        "european": Rules(hole_card="none", double_on="9-11", max_hands=2),
    }


def test_a_file_as_a_windows_editor_saves_it(tmp_path):
    text = (
        '\ufeffExtends = "Atlantic"\r\n\r\nHit-Soft-17 = "Yes"\r\nblackjack_pays = "6 to 5"\r\n'
        'penetration = "50%"\r\ndecks = 2.0\r\nmax_bet = "$1,000"\r\ndouble_on = "9 – 11"\r\n'
    )
    table = load_table(write(tmp_path / "Mine.TOML", text))
    assert table.rules == Rules(
        decks=2,
        surrender=True,
        hit_soft_17=True,
        blackjack_pays="6:5",
        penetration=0.5,
        double_on="9-11",
    )
    assert (table.title, table.house.max_bet) == ("Mine", 100_000)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("deks = 2", "Did you mean decks?"),
        ("decks = 9", "1 to 8"),
        ("decks = true", "1 to 8"),
        ("penetration = nan", "0 to 0.9"),
        ("blackjack_pays = 3:2", "line 1"),
        ("decks = 2\nDecks = 4", "twice"),
        ('extends = "vegs"', "Did you mean vegas?"),
        ('extends = "mine.toml"', "circle"),
        ("dealer_blackjack_beats_21 = false", "dealer_blackjack_beats_21.*hole_card"),
        ("min_bet = 600", "max_bet"),
        ('title = "\\u001b[2J"', "one line"),
        ("#" * 300_000, "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_files_name_the_cause(tmp_path, text, said):
    with pytest.raises(BadInput, match=said):
        load_table(write(tmp_path / "mine.toml", text))


def test_extends_is_found_beside_the_file(tmp_path):
    write(tmp_path / "a" / "base.toml", "decks = 2")
    assert load_table(write(tmp_path / "a" / "top.toml", 'extends = "base.toml"')).rules.decks == 2


def test_only_real_changes_make_another_table():
    assert load_table("VEGAS", ["decks=6"]).name == "vegas"
    assert load_table("vegas", ["surrender=on", "decks=2"]).name == "vegas decks=2 surrender=true"


def test_a_users_file_never_takes_a_built_in_tables_name(home):
    write(home / "tables" / "vegas.toml", "decks = 1")
    write(home / "tables" / "broken.toml", "decks =")
    tables, problems = list_tables()
    assert {table.name: table.rules.decks for table in tables if "vegas" in table.name} == {
        "vegas": 6,
        "vegas.toml": 1,
    }
    assert "broken.toml" in problems[0]


@pytest.mark.parametrize(
    ("table", "key", "screen"),
    [
        ("hp48", "decks=6", "hp48"),
        ("hp48", "charlie=5", "hp48"),
        ("hp48", "insurance=true", "casino"),
        ("hp48", "max_hands=2", "casino"),
        ("ti83", "money=false", "casino"),
        ("ts2068", "double_on=any", "casino"),
    ],
)
def test_rules_without_keys_go_to_the_casino_screen(table, key, screen):
    assert load_table(table, [key]).screen == screen


@given(any_rules())
def test_a_saved_copy_reads_back(rules):
    table = Table("any", rules, House(min_bet=250, max_bet="none"))
    path = save_copy(table, "copy")
    copy = load_table("copy")
    path.unlink()
    assert (copy.rules, copy.house.min_bet, copy.house.max_bet) == (rules, 250, "none")
    assert describe(copy) == describe(table)


def test_a_copy_overwrites_nothing():
    save_copy(load_table("vegas"), "mine")
    for name in ("Mine", "vegas", "../mine"):
        with pytest.raises(BadInput):
            save_copy(load_table("single"), name)
    assert load_table("mine").rules == Rules()


@given(st.sampled_from(list(KEYS)), st.text() | st.text("0123456789:/.%-$e to"))
def test_any_override_is_read_or_refused(key, value):
    with suppress(BadInput):
        assert describe(load_table("vegas", [f"{key}={value}"]))


@pytest.mark.parametrize("name", ["a\x1b[31m", "bell\a", "line\nbreak", "caf\udce9"])
def test_an_odd_file_name_reaches_no_terminal(home, tmp_path, name):
    try:
        outside = write(tmp_path / f"{name}.toml", "decks = 2")
    except OSError:
        pytest.skip("this file system refuses the name")
    write(home / "tables" / f"{name}.toml", "decks = 2")
    write(home / "tables" / f"bad {name}.toml", "decks")
    (*_, own), (problem,) = list_tables()
    assert (own.name + own.title + load_table(outside).name + problem).isprintable()
    assert load_table(own.name) == own


@pytest.mark.parametrize("key", ["title", "decks", "hole_card", "min_bet", "charlie_pays"])
def test_a_value_that_is_not_text_is_refused(key):
    with pytest.raises(BadInput, match=f"{key} cannot be"):
        load_table("vegas", [f"{key}=\udce9"])


def test_a_nul_names_no_table():
    with pytest.raises(BadInput, match="no table"):
        load_table("~a\0")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ("\ufeff\n# decks = 2\n", "is empty"),
        ("a." * 60_000 + "a = 1", "too long"),
        ("[" + "a." * 900 + "a]\n" + "".join(f"k{n}=1\n" for n in range(20_000)), "too long"),
    ],
    ids=["nothing", "a comment", "a long key", "a deep section"],
)
def test_a_file_that_is_no_table_is_refused_at_once(tmp_path, text, said):
    (tmp_path / "table.toml").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=said):
        load_table(tmp_path / "table.toml")
